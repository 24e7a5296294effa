"""A list that was pasted down a column of cells, and the corrections that come with it.

A formula's range may hold them in two ways:

    Your list | Card | Cost | Turn | Mana | Tags     by name: each row of the five is about its Card
    Your list | Cost | Turn | Mana | Tags            by row: they are about the line beside them
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from xlhyper.cards import table
from xlhyper.cards.names import quoted
from xlhyper.lists.listing import Correction, Listing
from xlhyper.lists.reader import read_cells, read_pasted, read_rows
from xlhyper.lists.tables.beside_lines import is_a_card
from xlhyper.lists.tables.columns import Row, cell_text, find_header, whole_number
from xlhyper.lists.tables.statements import placed, with_statements
from xlhyper.notation.errors import CODES

Cells = Sequence[Sequence[object]]

LIST, AS_READ = "Your list", "As it was read"
CORRECTIONS = ("Card", "Cost", "Turn", "Mana", "Tags")
BY_NAME, BY_ROW = [LIST, *CORRECTIONS], [LIST, *CORRECTIONS[1:]]
NEXT_CELL = "¦"  # joins the cells of a line that a paste has split, so that the line fits one column
ERROR = "(an error)"  # in place of a cell's, whose # would begin a comment

_COUNT = re.compile(r"(?i)\d+x?")
_SPLIT = (
    "The paste split each line at its spaces, which can cut long names short. "
    "Choose Paste list from the xlhyper menu instead."
)


class PastedColumn(NamedTuple):
    """A pasted column, once it has been read."""

    listing: Listing
    texts: list[str]
    """Each row's line. A pasted table has none."""
    beside: dict[int, Row]
    """By row, the cells to the right that are no part of its line."""


def read_range(cells: Cells) -> Listing:
    """The list in any range that a formula is given."""
    if len(cells[0]) not in (len(BY_NAME), len(BY_ROW)):
        return read_cells(cells)
    rows = [list(map(cell_text, row)) for row in cells]
    if BY_NAME in rows:
        top = rows.index(BY_NAME) + 1
        lines = [line.split(NEXT_CELL) if isinstance(line, str) else [line] for line, *_ in cells[top:]]
        return read_corrected(lines, [Correction(*row[1:]) for row in rows[top:]], top)
    if BY_ROW in rows:
        top = rows.index(BY_ROW) + 1
        return _corrected_by_row(read_lines(cells[top:], top))
    if len(cells[0]) == len(BY_ROW) and _has_corrections_by_row(rows):
        listing = _corrected_by_row(read_lines(cells, 0))
        listing.warnings.append(f"The columns beside the list were taken as {', '.join(BY_ROW[1:])}.")
        return listing
    return read_cells(cells)


def read_corrected(cells: Cells, corrections: Sequence[Correction], top: int) -> Listing:
    """A deck workbook's list, which has `top` rows above it."""
    listing, _, beside = read_lines(cells, top)
    listing.corrections = list(corrections)
    listing.keeps_parked = True
    for row in beside:
        listing.remarks[f"Line {row + 1}"] = "Not read: what stands to the right of this line.", True
    if beside:
        listing.warnings.append("What stands beside the list is not read. Correct a card on the Corrections sheet.")
    return listing


def read_lines(cells: Cells, top: int) -> PastedColumn:
    """The lines in the first column. With `top` rows above them, a line's number in a message is that of its row."""
    width = max([len(BY_ROW), *map(len, cells)])
    cells = [*[()] * top, *cells]  # blank rows stand for those above
    cells = [[*row, *[None] * (width - len(row))] for row in cells]
    cells = [[ERROR if cell in CODES else cell for cell in row] for row in cells]
    rows = [list(map(cell_text, row)) for row in cells]
    if find_header(rows):
        return PastedColumn(read_rows(rows), [], {})
    texts, is_split = _take_lines(cells, rows)
    listing = read_pasted("\n".join(texts))
    if is_split:
        listing.warnings.insert(0, _SPLIT)
    # A cell with a line break in it puts the lines below it out of step with their rows.
    listing.is_by_row = len("\n".join([*texts, "end"]).splitlines()) == len(texts) + 1
    return PastedColumn(listing, texts, {at: row[1:] for at, row in enumerate(rows) if any(row[1:])})


def _take_lines(cells: Cells, rows: Sequence[Row]) -> tuple[list[str], bool]:
    """Each row's line, and whether they were split at spaces. A cell that is part of a line is blanked in `rows`."""
    lines = [first if isinstance(first, str) else cell_text(first) for first, *_ in cells]
    names_come_first = not any(map(is_a_card, lines))
    # Unless it is told otherwise, Calc pastes each word in a cell of its own. No Turn is a word.
    is_split = any(_COUNT.fullmatch(row[0]) and row[2][:1].isalpha() and " " not in row[1] for row in rows)
    for at, row in enumerate(rows):
        if is_split and " " not in row[0]:
            whole = table.completed(" ".join(row[1:])) if row[-1] else ""  # its last words lie beyond our columns
            lines[at] = " ".join([row[0], whole] if whole else row).strip()
            row[1:] = [""] * len(row[1:])
        elif row[1]:  # a tab between a count and a name puts them in two cells
            count_before = whole_number(row[0])
            count_after = whole_number(row[1]) if names_come_first else None
            if count_before is not None:
                lines[at] = f"{count_before} {row[1]}"
                row[1] = ""
            elif count_after:
                lines[at] = f"{count_after} {row[0]}"
                row[1] = ""
    return lines, is_split


def _has_corrections_by_row(rows: Sequence[Row]) -> bool:
    """Whether five columns with no header are lines of cards, with something other than cards beside them."""
    has_a_header = any(list(map(str.title, row[1:])) == BY_ROW[1:] for row in rows) or find_header(rows)
    lines = [row[0] for row in rows if row[0]]
    beside = [cell for row in rows for cell in row[1:] if cell]
    are_cards = 2 * sum(map(is_a_card, lines)) > len(lines)
    return are_cards and bool(beside) and not has_a_header and not any(map(is_a_card, beside))


def _corrected_by_row(lines: PastedColumn) -> Listing:
    listing = lines.listing
    beside = dict(lines.beside)
    for index, card in enumerate(listing.cards):
        if cells := beside.pop(listing.row_of(card.place), None):
            by_role = dict(zip(map(str.lower, BY_ROW[1:]), cells, strict=True))
            tagged = replace(placed(card, by_role), tags_are_typed=bool(by_role["tags"]))
            listing.cards[index] = with_statements(tagged, by_role, card.place, listing)
    parked = {listing.row_of(card.place) for card in listing.parked}
    for row in sorted(beside.keys() - parked):
        typed = quoted(next(filter(None, beside[row])))
        listing.ignore(f"Line {row + 1}", f"{typed} stands beside no card", "This correction is beside no card.")
    return listing
