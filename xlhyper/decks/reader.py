"""Reading a decklist, whatever its format."""

import os
import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

from xlhyper.decks.card_data import with_card_data
from xlhyper.decks.files import LINE_BREAK, check_size, decode, load_bytes
from xlhyper.decks.lists.exports.hearthstone import DECK_CODE, read_hearthstone
from xlhyper.decks.lists.exports.json import read_json
from xlhyper.decks.lists.exports.ydk import is_ydk, read_ydk, read_ydke
from xlhyper.decks.lists.listing import NO_NAMES, Listing, is_number
from xlhyper.decks.lists.tables.columns import cell_text, find_header
from xlhyper.decks.lists.tables.csv import read_csv
from xlhyper.decks.lists.tables.rows import read_table
from xlhyper.decks.lists.text import read_text
from xlhyper.decks.lists.whole_deck import settle
from xlhyper.decks.model import Deck, DeckError

_MAX_LINES = 50_000
_JSON = re.compile(r'((?:\s*+(?:```|//|#).*+)*+\s*+)(?:\[\s*)?\{\s*"')  # perhaps under a comment or in a code fence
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
    `cards` if there is one, and otherwise from the cache and, unless `offline`, from Scryfall.
    `progress` is given a line of text before each slow step. Raises DeckError.
    """
    deck = parse_deck(load_bytes(source), name_of(source), commander=commander, game=game)
    return with_card_data(deck, cards=cards, offline=offline, progress=progress)


def read_inputs(data: bytes) -> dict[str, Any]:
    """What the user has typed in a deck workbook's named inputs. Any other file has none."""
    if not data.startswith(b"PK"):
        return {}
    from xlhyper.decks.lists.tables import xlsx  # openpyxl is slow to import

    return xlsx.read_inputs(data)


def name_of(source: str | os.PathLike[str]) -> str:
    """What a deck from this file is called, unless it names itself."""
    return "Deck" if os.fspath(source) == "-" else Path(source).stem


def parse_deck(
    data: bytes, name: str, *, commander: str | Sequence[str] | None = None, game: str | None = None
) -> Deck:
    """The deck in a file's content, with no card data. It is called `name` unless it names itself."""
    check_size(data)
    return settle(_read_any(data), name, commander, game)


def deck_from_rows(
    rows: Iterable[Sequence[object]],
    name: str,
    *,
    commander: str | Sequence[str] | None = None,
    game: str | None = None,
) -> Deck:
    """The deck in a header row and the rows of cell values below it. Warnings number the rows from 1."""
    texts = [[cell_text(value) for value in row] for row in rows]
    header = find_header(texts)
    if header is None:
        raise DeckError("the table has no header row with Count and Name")
    return settle(read_table(texts, header), name, commander, game)


def _read_any(data: bytes) -> Listing:
    for start, kind in _NOT_LISTS.items():
        if data.startswith(start):
            raise DeckError(f"this is {kind}; save the list as plain text, CSV or .xlsx")
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        from xlhyper.decks.lists.tables.xlsx import read_xlsx  # openpyxl is slow to import

        return read_xlsx(data)
    text, warnings = decode(data)
    listing = _read_decoded(text)
    listing.warnings[:0] = warnings
    return listing


def _read_decoded(text: str) -> Listing:
    content = text.strip()
    if not content:
        raise DeckError("the file is empty")
    if re.match(r"<[?!a-zA-Z]", content):
        from xlhyper.decks.lists.exports.xml import read_xml  # and so is lxml

        return read_xml(text)
    if start := _JSON.match(text):
        return read_json("\n" * start[1].count("\n") + text[start.end(1) :].rstrip().removesuffix("```"))
    if DECK_CODE.fullmatch(content):
        raise DeckError("this deck code holds no card names; use the whole text that the game or the site exports")
    if re.fullmatch(r"https?://\S+", content):
        raise DeckError("this is a link to a deck; export the deck itself and use that file")
    texts = LINE_BREAK.split(text.rstrip(), _MAX_LINES)
    if len(texts) > _MAX_LINES:
        raise DeckError("the file has too many lines for a decklist; a deck may have at most 1,000 cards")
    if is_number(" ".join(content.split())) and not re.match(r"\d \d{6}", content):  # "3 89631139" is a passcode
        raise DeckError(NO_NAMES)
    if is_ydk(texts):
        return read_ydk(texts)
    return read_ydke(text) or read_hearthstone(texts) or read_csv(texts) or read_text(texts)
