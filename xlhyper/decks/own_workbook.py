"""Reading back a deck workbook. What this reads is the stored format, so every release must go on reading it.

The defined name `xlhyper_deck_format` gives the format, whose module describes the list. In formats 1 and 2 that is a
table on the sheet that holds `deck_name`, and in format 3 it is `decklist`. `game` and the names in INPUTS refer to
what the user typed. From format 2, `xlhyper_edition` says which edition to make; format 1 says so on its About sheet.
A table has no line for a format such as Duel Commander, so `xlhyper_played_as` holds it, where there is one.
"""

from collections.abc import Callable, Sequence
from typing import Any

from openpyxl import Workbook
from openpyxl.utils import get_column_letter, range_boundaries

from xlhyper.decks import left_behind
from xlhyper.lists import format_3
from xlhyper.lists.inferred.games import game_named
from xlhyper.lists.listing import Listing
from xlhyper.lists.model import DeckError
from xlhyper.lists.start import usual_start
from xlhyper.lists.tables import format_1, format_2
from xlhyper.lists.tables.columns import Row, cell_text, find_header
from xlhyper.lists.tables.own_table import read_own_table
from xlhyper.odds.games import MAGIC_GAMES, RULES

FORMAT_NAME, EDITION_NAME, PLAYED_AS_NAME = "xlhyper_deck_format", "xlhyper_edition", "xlhyper_played_as"
TABLE_FORMAT, LIST_FORMAT = "2", "3"  # those that are written

INPUTS = (
    *("going", "screw_lands", "screw_turn", "flood_lands", "flood_turn", "extra_looks", "key_hits", "target"),
    *("keep_magic", "keep_commander", "keep_brawl", "tags", "tag_hits", "hand_size", "first_turn_draw"),
    *("goals", "goal_down_to", "games", "candidates", "locked", "questions", "changes", "hand", "mulligans", "online"),
)

_COLUMNS = {"1": format_1.COLUMNS, TABLE_FORMAT: format_2.COLUMNS}


def is_own(book: Workbook) -> bool:
    if FORMAT_NAME not in book.defined_names:
        return False
    if _format(book) not in (*_COLUMNS, LIST_FORMAT):
        raise DeckError("this deck workbook is from a newer xlhyper; upgrade xlhyper to read it")
    return True


def _format(book: Workbook) -> str:
    return str(book.defined_names[FORMAT_NAME].attr_text)


def read_listing(book: Workbook, with_formulas: Workbook, rows_of: Callable[[Any], list[Row]]) -> Listing:
    is_a_list = _format(book) == LIST_FORMAT
    sheet, cells = _place(book, "decklist" if is_a_list else "deck_name") or ("Deck", "")
    rows = rows_of(book[sheet]) if sheet in book else []
    values = list(book[sheet].iter_rows(1, len(rows), 1, max(map(len, rows)), values_only=True)) if rows else []
    game, name = _game(book), cell_text(_value(book, "deck_name"))
    if is_a_list:
        listing, above = _read_list(rows, values, cells)
        listing.name = listing.name if name == format_3.TITLE else name
    else:
        ours = _COLUMNS[_format(book)] if game is None or RULES[game].is_magic else format_2.PLAIN_COLUMNS
        listing, above = _read_table(rows, values, ours)
        listing.name = name
    listing.chosen_game = game
    if PLAYED_AS_NAME in book.defined_names:
        listing.format = book.defined_names[PLAYED_AS_NAME].attr_text.strip('"')
    # As the sheet's own formula has it, only "yes" allows a look-up. A workbook with no such switch allows it too.
    if "online" in book.defined_names:
        listing.online = cell_text(_value(book, "online")).lower() == "yes"
    unread = [f"{get_column_letter(column + 1)}{row + 1}" for row, column in sorted(listing.unread)]
    listing.warnings += left_behind.warnings(with_formulas, sheet, above, unread)
    return listing


def _read_list(rows: list[Row], values: format_3.Cells, decklist: str) -> tuple[Listing, int]:
    """With the number of rows above its header."""
    if not decklist:
        raise DeckError("the list on the Deck sheet is missing from this deck workbook")
    left, top, right, _ = (int(edge or 1) - 1 for edge in range_boundaries(decklist))
    if right - left + 1 != len(format_3.COLUMNS):
        raise DeckError(f"mend the Deck sheet first. {format_3.OUT_OF_SHAPE}")
    return format_3.read_sheet(rows, values, top, left), top - 1


def _read_table(rows: list[Row], values: format_3.Cells, ours: Sequence[str]) -> tuple[Listing, int]:
    """With the number of rows above its header."""
    if (header := find_header(rows)) is None:
        raise DeckError("the Deck sheet, or its header row with Count and Name, is missing from this deck workbook")
    return read_own_table(rows, header, ours, values), header.row


def _game(book: Workbook) -> str | None:
    named = cell_text(_value(book, "game"))
    return game_named(named) if named and named.lower() != format_3.ANY_GAME else None


def _edition(book: Workbook) -> str:
    if EDITION_NAME in book.defined_names:
        return "xlhyper" if book.defined_names[EDITION_NAME].attr_text == '"xlhyper"' else "portable"
    about = book["About"].iter_rows(min_col=2, max_col=3, max_row=100, values_only=True) if "About" in book else ()
    return (
        "xlhyper"
        if any(term == "Edition" and str(words).startswith("xlhyper") for term, words in about)
        else "portable"
    )


def read_inputs(book: Workbook) -> dict[str, Any]:
    """And under "formulas", the edition."""
    inputs = {name: _value(book, name) for name in INPUTS if _place(book, name)} | {"formulas": _edition(book)}
    for game, rules in MAGIC_GAMES.items():
        rule = inputs.get(f"keep_{game}", rules.keep)
        if not isinstance(rule, list | tuple) or [len(row) for row in rule] != [2] * len(rules.keep):
            raise DeckError(
                f"the keep rule for {game.title()} must have {len(rules.keep)} rows of two cells, as it came"
            )
    # What the user left as the game has it must not follow the deck into another game.
    usual = usual_start(RULES[_game(book) or "other"])
    return {name: value for name, value in inputs.items() if (name, value) not in usual.items()}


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
