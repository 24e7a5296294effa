"""Reading back a deck workbook. This is format 4, which every later release must go on reading.

The defined name `xlhyper_deck_format` gives the format. `deck_name`, `decklist`, `corrections` and the inputs below
refer to what the user typed. The list and the corrections are read to the ends of their sheets.
"""

from xlhyper.decks import migrations
from xlhyper.decks.named_cells import NamedCells, NamedRange, below, own_columns
from xlhyper.decks.stored import (
    BESIDE,
    EDITION_NAME,
    FORMAT,
    FORMAT_NAME,
    NOTE,
    PORTABLE,
    STATUS,
    TEXTS,
    CorrectionRow,
    Stored,
    filled_cells,
)
from xlhyper.lists.model import DeckError
from xlhyper.lists.ranges import CORRECTIONS
from xlhyper.lists.tables.columns import cell_text

SHEETS = ("Deck", "Spells", "Lands", "Land counts", "Mulligans", "Questions", "Corrections", "About")
INPUTS = (
    *("game", "going", "online", "target", "screw_turn", "flood_lands", "flood_turn", "mulligans"),
    *("keep_magic", "keep_commander", "keep_brawl", "extra_looks", "key_hits", "goal_down_to", "hand_size"),
    *("first_turn_draw", "mulligans_taken", *TEXTS),
)
# Inputs that hold a formula of ours until the user types over it.
_FROM_THE_LIST = ("deck_size", "lands", "screw_lands")


def read(book: NamedCells) -> Stored:
    """What the user typed in a deck workbook of any format."""
    number = book.constant(FORMAT_NAME)
    if number in migrations.FORMATS:
        return migrations.migrated(book, number)
    if number != FORMAT:
        raise DeckError("this deck workbook is from a newer xlhyper; upgrade xlhyper to read it")

    decklist = _place(book, "decklist")
    corrections = _place(book, "corrections")
    left = decklist.columns[0]
    list_cells = below(decklist.sheet, decklist.rows[0], range(left, left + 1 + BESIDE))
    correction_cells = below(corrections.sheet, corrections.rows[0] - 1)
    typed_over = [name for name in _FROM_THE_LIST if book.value(name) is not None and not book.has_a_formula(name)]
    return Stored(
        cell_text(book.value("deck_name")),
        _lines(book, list_cells),
        _corrections(book, correction_cells),
        book.inputs([*INPUTS, *typed_over]),
        edition=book.constant(EDITION_NAME) or PORTABLE,
        warnings=book.left_behind([*SHEETS, decklist.sheet, corrections.sheet], [list_cells, correction_cells]),
    )


def _place(book: NamedCells, name: str) -> NamedRange:
    place = book.place(name)
    if place is None:
        raise DeckError(f"the cells named {name} have been deleted from this deck workbook")
    return place


def _lines(book: NamedCells, place: NamedRange) -> list[list[object]]:
    return [row[place.columns.start : place.columns.stop] for row in book.sheet(place.sheet)[place.rows.start :]]


def _corrections(book: NamedCells, place: NamedRange) -> list[CorrectionRow]:
    """The rows that hold anything. Columns are found by their headers, since the user may have added some."""
    table = book.sheet(place.sheet)[place.rows.start :]
    heads = list(map(cell_text, table[0])) if table else []
    missing = [head for head in CORRECTIONS if head not in heads]
    if missing:
        raise DeckError(f"mend the Corrections sheet first: it has no column headed {missing[0]}")
    ours = {head: heads.index(head) for head in (*CORRECTIONS, NOTE, STATUS) if head in heads}
    own = own_columns(table, ours.values(), ours)
    rows: list[CorrectionRow] = []
    for values in table[1:]:
        cells: CorrectionRow = {head: cell_text(values[column]) for head, column in ours.items() if head != STATUS}
        cells |= {head: values[column] for head, column in own.items()}
        rows.append(filled_cells(cells))
    return list(filter(None, rows))
