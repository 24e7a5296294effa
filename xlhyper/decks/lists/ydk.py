"""Yu-Gi-Oh! .ydk files: one passcode for each copy."""

import re

from xlhyper.decks.lists.listing import Listing
from xlhyper.decks.model import Card
from xlhyper.decks.names import tidy

_SECTIONS = {"#main": "main", "#extra": "extra", "!side": "sideboard", "#side": "sideboard"}
_PASSCODE = re.compile(r"([0-9]{1,10})(?: ?(?:--|#).*)?")


def is_ydk(texts: list[str]) -> bool:
    """Whether a "#main" line has passcodes below it. Other lists use that line as a heading."""
    lines = [text.strip().lower() for text in texts]
    return "#main" in lines and any(map(_PASSCODE.fullmatch, lines))


def read_ydk(texts: list[str]) -> Listing:
    """The file holds no names, so passcodes stand for them."""
    listing = Listing(game="yugioh")
    zone = "main"
    for number, text in enumerate(map(tidy, texts), 1):
        if text.lower() in _SECTIONS:
            zone = _SECTIONS[text.lower()]
        elif match := _PASSCODE.fullmatch(text):
            listing.add(f"Line {number}", Card(str(int(match[1])), 1, zone))
        elif text and not text.startswith("#"):
            listing.leave_out(f"Line {number}", text)
    return listing
