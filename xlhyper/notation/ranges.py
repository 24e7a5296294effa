"""Reading ranges that describe groups of cards, and lining up parallel ones."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

from xlhyper.notation.cells import is_blank
from xlhyper.notation.errors import VALUE, FormulaError

T = TypeVar("T")
Rows = Sequence[Sequence[Any]]

# The limits of a decklist.
MOST_ROWS = 10_000
MOST_TEXT = 5_000_000  # characters

SINGLE = frozenset({int, float, str, type(None)})  # the usual types of one cell, which need no closer look


def is_range(value: object) -> bool:
    return isinstance(value, (list, tuple, range))


def as_rows(value: Any, name: str) -> Rows:
    """Any argument as a rectangle. A flat list is one row."""
    if hasattr(value, "tolist"):  # NumPy and pandas
        value = value.tolist()
    if not is_range(value):
        return ((value,),)
    if value and not is_range(value[0]):
        return (value,)
    rows: Rows = value
    if not rows or not rows[0]:
        raise FormulaError(VALUE, f"{name} is an empty range")
    if not all(is_range(row) and len(row) == len(rows[0]) for row in rows):
        raise FormulaError(VALUE, f"the rows of {name} are not all the same length")
    return rows


def filled_part(value: Any) -> Any:
    """Rows without their blank end. Of a whole column's million, only the first are looked at one by one."""
    if not (is_range(value) and value and is_range(value[-1])):
        return value
    blank = value[-1] if all(map(is_blank, value[-1])) else None
    rows = list(value[:MOST_ROWS])
    if len(value) > MOST_ROWS:
        blanks_below = value.count(blank) - rows.count(blank)
        if blanks_below < len(value) - MOST_ROWS:
            first_below = next(row for row in value[MOST_ROWS:] if row != blank)
            return [*rows, first_below]  # enough to be refused
    while len(rows) > 1 and rows[-1] == blank:
        rows.pop()
    return rows


def line(read: Callable[[object, str], T], rows: Rows, name: str) -> list[T | None]:
    """Read each cell of one row or one column. Blanks stay in place as None."""
    if len(rows) > 1 and len(rows[0]) > 1:
        raise FormulaError(VALUE, f"{name} must be one row or one column")
    # The tests for int and None only spare most cells a call.
    return [
        read(cell, name) if type(cell) is int or not (cell is None or is_blank(cell)) else None
        for row in rows
        for cell in row
    ]


def aligned(
    counts_name: str, counts: Sequence[int | None], *, one_for_all: bool, **others: Sequence[Any]
) -> Iterator[tuple[Any, ...]]:
    """Each count with its entries in the other lines, skipping the positions that are blank throughout.

    With `one_for_all`, a line of one cell stands beside every count. So copies of [4, 8] and hits of [1] give
    (4, 1) and (8, 1).
    """
    columns: list[Sequence[Any]] = [counts]
    parallel: dict[str, Sequence[Any]] = {}
    for name, cells in others.items():
        if one_for_all and len(cells) == 1:
            columns.append([cells[0]] * len(counts))
        elif len(cells) == len(counts):
            columns.append(cells)
            parallel[name] = cells
        else:
            raise FormulaError(VALUE, f"{counts_name} has {len(counts)} cells but {name} has {len(cells)}")
    return _without_blanks(counts_name, columns, parallel) if None in counts else zip(*columns)


def _without_blanks(
    counts_name: str, columns: Sequence[Sequence[Any]], parallel: Mapping[str, Sequence[Any]]
) -> Iterator[tuple[Any, ...]]:
    """The entries at each position that has a count. A blank count beside a filled cell is refused."""
    for position, entries in enumerate(zip(*columns)):
        if entries[0] is not None:
            yield entries
            continue
        for name, cells in parallel.items():
            if cells[position] is not None:
                raise FormulaError(VALUE, f"cell {position + 1} of {counts_name} is blank, but not in {name}")
    if all(count is None for count in columns[0]):
        raise FormulaError(VALUE, f"{counts_name} is blank")
