"""Yu-Gi-Oh! .ydk files and ydke:// codes: one passcode for each copy."""

import base64
import re
import struct
from urllib.parse import unquote

from xlhyper.cards.names import tidy
from xlhyper.lists.listing import Listing
from xlhyper.lists.model import Card, DeckError

_SECTIONS = {"#main": "main", "#extra": "extra", "!side": "sideboard", "#side": "sideboard"}
_PASSCODE = re.compile(r"([0-9]{1,10})(?: ?(?:--|#).*)?")
_YDKE = re.compile(r"(?i)ydke://((?:[a-z0-9+/=\s]*!){0,3})")  # mail may have wrapped it


def is_ydk(texts: list[str]) -> bool:
    """Whether a "#main" line has passcodes below it. Other lists use that line as a heading."""
    lines = [text.strip().lower() for text in texts]
    return "#main" in lines and any(map(_PASSCODE.fullmatch, lines))


def read_ydk(texts: list[str]) -> Listing:
    """The deck in a .ydk file. That holds no names, so passcodes stand for them until the game's table is asked."""
    listing = Listing(game="yugioh")
    for number, text in enumerate(map(tidy, texts), 1):
        if text.lower() in _SECTIONS:
            listing.heading(f"Line {number}", _SECTIONS[text.lower()])
        elif match := _PASSCODE.fullmatch(text):
            listing.add(f"Line {number}", Card(str(int(match[1])), 1, listing.block.zone))
        elif text and not text.startswith("#"):
            listing.leave_out(f"Line {number}", text)
    return listing


def read_ydke(text: str) -> Listing | None:
    """The deck in a ydke:// code, or None if there is none, or the cards are written out beside it."""
    codes = _YDKE.findall(unquote(text))
    if not codes or re.search(r"(?m)^\d+x? ", text):
        return None
    listing = Listing(game="yugioh")
    if len(codes) > 1:
        listing.warnings.append("Only the first ydke code was read; give each deck a file of its own.")
    try:
        for zone, part in zip(("main", "extra", "sideboard"), codes[0].split("!")[:-1][:3], strict=True):
            listing.heading("The code", zone)
            for (passcode,) in struct.iter_unpack("<I", base64.b64decode("".join(part.split()), validate=True)):
                listing.add(f"Card {len(listing.cards) + 1}", Card(str(passcode), 1, zone))
    except (ValueError, struct.error):
        raise DeckError("the ydke code is damaged or cut short; copy it again") from None
    return listing
