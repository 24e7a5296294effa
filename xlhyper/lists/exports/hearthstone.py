"""What Hearthstone and Marvel Snap copy to the clipboard: cards in comments, and a code."""

import re

from xlhyper.lists.listing import MAX_LINE, Listing
from xlhyper.lists.model import Card
from xlhyper.lists.text.lines import unwrap

_CARD = re.compile(r"(?:# ?)?(\d{1,3}) ?[xX×] \(\d{1,2}\) (.+)")
_SNAP_CARD = re.compile(r"# ?()\(\d{1,2}\) (.+)")
_INDENTED = re.compile(r'[\s"]*#(\s*)')
DECK_CODE = re.compile(r"[A-Za-z0-9+/]{30,}={0,2}")


def read_hearthstone(texts: list[str]) -> Listing | None:
    """The deck in lines like "# 2x (3) Moss Bear", or None if most lines are not like that."""
    lines = [unwrap(text[:MAX_LINE]) for text in texts]
    others = sum(line[:1].isdigit() and not _CARD.fullmatch(line) for line in lines)
    game, pattern = ("hearthstone", _CARD) if any(map(_CARD.fullmatch, lines)) else ("snap", _SNAP_CARD)
    matches = map(pattern.fullmatch, lines)
    cards = {number: match for number, match in enumerate(matches) if match}
    if len(cards) <= others:
        return None
    listing = Listing(game=game)
    indents = {number: _indent(texts[number]) for number in cards}
    margin = max(min(indents.values()), 1)
    for number, line in enumerate(lines):
        place = f"Line {number + 1}"
        if match := cards.get(number):
            # An indented card belongs to the one above it, as a band member or a module, and is not drawn.
            zone = "sideboard" if indents[number] > margin else "main"
            listing.add(place, Card(match[2], int(match[1] or 1), zone))
        elif line.startswith("###"):
            listing.title(place, line.lstrip("# "))
        elif line and not line.startswith("#") and not DECK_CODE.fullmatch(line):
            listing.leave_out(place, line)
    return listing


def _indent(text: str) -> int:
    """The number of spaces after a line's #."""
    match = _INDENTED.match(text)
    return len(match[1]) if match else 0
