"""Reading back a deck workbook. What this reads is the stored format, so every release must go on reading it.

Format 1: the defined name `xlhyper_deck_format` is 1. The sheet that holds `deck_name` has the table, under the
headers in COLUMNS. `game` and the names in INPUTS refer to what the user typed. A land's Note holds our own
phrases, and whatever the user has added, between semicolons.
"""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from openpyxl import Workbook

from xlhyper.decks.colors import COLORS_MISSING
from xlhyper.decks.lists.games import game_named
from xlhyper.decks.lists.listing import Entry, Listing
from xlhyper.decks.lists.tables.columns import Row, cell_text, find_header
from xlhyper.decks.lists.tables.rows import read_table
from xlhyper.decks.model import Caveat, DeckError, Effect
from xlhyper.decks.names import listed
from xlhyper.odds.games import MAGIC_GAMES

FORMAT_NAME, FORMAT = "xlhyper_deck_format", 1
COLUMNS = ("Count", "Name", "Cost", "Land", "Colors made", "Tags", "Zone", "Note")

INPUTS = (
    *("going", "screw_lands", "screw_turn", "flood_lands", "flood_turn", "extra_looks", "key_hits", "target"),
    *("keep_magic", "keep_commander", "keep_brawl", "tags", "tag_hits", "hand_size", "first_turn_draw"),
)

_FOLLOWS = re.compile(r"colors follow the deck \((\w+)\)")
_OUR_PHRASES = (
    *("enters tapped", "enters tapped unless you pay life", "may enter tapped", "cannot tap on the turn it enters"),
    *("the land that it finds enters tapped", "some colors need a land that enters tapped", "costs mana to search"),
    *("some of its mana is only for certain spells", "has a condition", "depends on your opponents' lands"),
    *("one color is chosen for good", "one side is chosen for good", "counted as a land, though you may cast it"),
    *("not usable every turn", "costs you another land", "must be paid for", "may not stay in play"),
    *("needs a land to copy", "needs another land of that color", "needs other mana to make some colors"),
    *("some colors have an extra cost", "some colors come only once", "the commander's colors are a guess"),
)


def is_own(book: Workbook) -> bool:
    if FORMAT_NAME not in book.defined_names:
        return False
    if book.defined_names[FORMAT_NAME].attr_text != str(FORMAT):
        raise DeckError("this deck workbook is from a newer xlhyper; upgrade xlhyper to read it")
    return True


def read_listing(book: Workbook, rows_of: Callable[[Any], list[Row]]) -> Listing:
    title = _place(book, "deck_name")
    sheet = title[0] if title else "Deck"
    rows = rows_of(book[sheet]) if sheet in book else []
    header = find_header(rows)
    if header is None:
        raise DeckError("the Deck sheet, or its header row with Count and Name, is missing from this deck workbook")
    # Above the table stand our own title and notes.
    listing = read_table([[]] * header.row + rows[header.row :], header, is_own=True)
    if listing.left_out:
        raise DeckError(f"mend the Deck table first. {listing.left_out[0].replace('was left out', 'cannot be read')}")
    listing.cards = [_with_note_read(card) for card in listing.cards]
    if added := [head for head in rows[header.row] if head and head not in COLUMNS]:
        listing.warnings.append(f"Columns that you added are not carried into a new workbook: {listed(added)}.")
    listing.name = cell_text(_value(book, "deck_name"))
    listing.game = game_named(game) if (game := cell_text(_value(book, "game"))) else None
    return listing


def _with_note_read(card: Entry) -> Entry:
    """Tell our phrases from the user's. Colors that the user has retyped no longer match the note that follows them."""
    if not card.land or card.caveat == COLORS_MISSING:
        return card
    parts = [part for part in map(str.strip, _FOLLOWS.sub("", card.caveat).split(";")) if part]
    return replace(
        card,
        from_card_data=card.produces in _FOLLOWS.findall(card.caveat),
        caveat="; ".join(parts),
        caveats=tuple(Caveat(part, Effect.FLATTERS) for part in parts if part in _OUR_PHRASES),
        note="; ".join(part for part in parts if part not in _OUR_PHRASES),
    )


def read_inputs(book: Workbook) -> dict[str, Any]:
    inputs = {name: _value(book, name) for name in INPUTS if _place(book, name)}
    for game, rules in MAGIC_GAMES.items():
        rule = inputs.get(f"keep_{game}", rules.keep)
        if not isinstance(rule, list | tuple) or [len(row) for row in rule] != [2] * len(rules.keep):
            raise DeckError(
                f"the keep rule for {game.title()} must have {len(rules.keep)} rows of two cells, as it came"
            )
    return inputs


def _place(book: Workbook, name: str) -> tuple[str, str] | None:
    """The sheet and cells of a name, unless the user has deleted them."""
    defined = book.defined_names.get(name)
    if defined is None or "#REF!" in defined.attr_text:
        return None
    return next(((sheet.replace("''", "'"), cells) for sheet, cells in defined.destinations), None)


def _value(book: Workbook, name: str) -> Any:
    """One value, or rows of them."""
    place = _place(book, name)
    if place is None:
        return None
    cells = book[place[0]][place[1].replace("$", "")]
    return [[cell.value for cell in row] for row in cells] if isinstance(cells, tuple) else cells.value
