"""Reading a decklist, whatever its format."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path

from xlhyper.decks.card_data import with_card_data
from xlhyper.decks.files import check_size, decode, load_bytes
from xlhyper.decks.stored import Stored
from xlhyper.lists.inferred.whole_deck import settle
from xlhyper.lists.listing import Listing
from xlhyper.lists.model import Deck, DeckError
from xlhyper.lists.ranges import AS_READ, LIST
from xlhyper.lists.reader import read_pasted

_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_NOT_LISTS = {
    b"%PDF": "a PDF",
    b"{\\rtf": "rich text",
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\x1f\x8b": "a compressed file",
}


def read_deck(
    source: str | os.PathLike[str],
    *,
    commander: str | Sequence[str] | None = None,
    game: str | None = None,
    cards: str | os.PathLike[str] | None = None,
    offline: bool = False,
    progress: Callable[[str], None] | None = None,
) -> Deck:
    """Read a decklist file, or standard input for "-", and look up its Magic cards.

    `commander` and `game` override what the list says. Card data comes from the Scryfall bulk file
    `cards` if there is one, and otherwise from xlhyper's table, the cache and, unless `offline`, Scryfall.
    `progress` is given a line of text before each slow step. Raises DeckError.
    """
    deck = parse_deck(load_bytes(source), name_of(source), commander=commander, game=game)
    return with_card_data(deck, cards=cards, offline=offline, progress=progress)


def read_stored(data: bytes) -> Stored | None:
    """What the user has typed in a deck workbook of ours. Any other file gives None."""
    if not data.startswith(_ZIP):
        return None
    from xlhyper.decks import xlsx  # openpyxl is slow to import

    return xlsx.read_stored(data)


def name_of(source: str | os.PathLike[str]) -> str:
    """What a deck from this file is called, unless it names itself."""
    return "Deck" if os.fspath(source) == "-" else Path(source).stem


def parse_deck(
    data: bytes, name: str, *, commander: str | Sequence[str] | None = None, game: str | None = None
) -> Deck:
    """The deck in a file's content, with no card data. It is called `name` unless it names itself."""
    check_size(data)
    return settle(_read_any(data), name, commander, game)


def _read_any(data: bytes) -> Listing:
    for start, kind in _NOT_LISTS.items():
        if data.startswith(start):
            raise DeckError(f"this is {kind}; save the list as plain text, CSV or .xlsx")
    if data.startswith(_ZIP):
        from xlhyper.decks.xlsx import read_xlsx  # openpyxl is slow to import

        return read_xlsx(data)
    text, warnings = decode(data)
    if LIST in text and AS_READ in text:
        raise DeckError("this is the Deck sheet of a deck workbook, saved as text; save that workbook as .xlsx")
    listing = read_pasted(text)
    listing.warnings[:0] = warnings
    return listing
