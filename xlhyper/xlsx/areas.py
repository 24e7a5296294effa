"""Rectangles of cells: reading and writing their A1 addresses, and moving a formula's relative ones."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import pairwise, product
from typing import NamedTuple

from xlhyper.xlsx.syntax import BRACKETS, QUOTED_SHEET, STRING

LAST_ROW, LAST_COLUMN = 1_048_576, 16_384

Position = tuple[int, int]  # row and column, from 1

_CELL = re.compile(r"\$?([A-Za-z]{1,3})\$?([0-9]{1,7})")
_COLUMNS = re.compile(r"\$?([A-Za-z]{1,3}):\$?([A-Za-z]{1,3})")
_ROWS = re.compile(r"\$?([0-9]{1,7}):\$?([0-9]{1,7})")
_SHEET = re.compile(rf"({QUOTED_SHEET}|(?:\[[^\]]*\])?[^'!\[]*)!(.*)", re.DOTALL)
_ADDRESS = re.compile(
    rf"""{STRING}|{QUOTED_SHEET}|{BRACKETS}
    | (?<![\w.$\\?\#]) ( \$?[A-Za-z]{{1,3}}(?:\$?[0-9]+|:\$?[A-Za-z]{{1,3}}) | \$?[0-9]+:\$?[0-9]+ ) (?![\w.(!\[?])""",
    re.VERBOSE,
)
_COORDINATE = re.compile(r"(\$?)([A-Za-z]+|[0-9]+)")


class Area(NamedTuple):
    """A rectangle of cells on one sheet."""

    sheet: str
    top: int
    left: int
    bottom: int
    right: int

    @property
    def size(self) -> int:
        return (self.bottom - self.top + 1) * (self.right - self.left + 1)

    def holds(self, position: Position) -> bool:
        return self.top <= position[0] <= self.bottom and self.left <= position[1] <= self.right

    def positions(self) -> Iterator[Position]:
        return product(range(self.top, self.bottom + 1), range(self.left, self.right + 1))

    def cells(self, fix: str = "") -> str:
        """Such as B2:C3, or $B$2:$C$3 with a `fix` of "$"."""
        corners = dict.fromkeys([(self.top, self.left), (self.bottom, self.right)])
        return ":".join(f"{fix}{column_letters(column)}{fix}{row}" for row, column in corners)

    def reference(self, seen_from: str | None = None) -> str:
        """Fixed, and with its sheet unless that is the one it is seen from."""
        if self.sheet in ("", seen_from):
            return self.cells("$")
        return "'" + self.sheet.replace("'", "''") + "'!" + self.cells("$")


def around(sheet: str, positions: Iterable[Position]) -> Area:
    """The least area that holds them all."""
    rows, columns = zip(*positions, strict=True)
    return Area(sheet, min(rows), min(columns), max(rows), max(columns))


@cache
def column_number(letters: str) -> int:
    return sum((ord(letter) - 64) * 26**place for place, letter in enumerate(reversed(letters.upper())))


@cache
def column_letters(number: int) -> str:
    return column_letters((number - 1) // 26) + chr(65 + (number - 1) % 26) if number else ""


def split_sheet(reference: str) -> tuple[str | None, str]:
    """What stands before the !, without its quotes, and what follows."""
    match = "!" in reference and _SHEET.fullmatch(reference)
    if not match:
        return None, reference
    return match[1][1:-1].replace("''", "'") if match[1].startswith("'") else match[1], match[2]


@lru_cache(maxsize=4096)
def read_position(cell: str) -> Position | None:
    if match := _CELL.fullmatch(cell):
        row, column = int(match[2]), column_number(match[1])
        if 1 <= row <= LAST_ROW and column <= LAST_COLUMN:
            return row, column
    return None


def read_area(sheet: str, cells: str) -> Area | None:
    """From B2, B2:C3, B:C or 2:3."""
    first, colon, last = cells.partition(":")
    if start := read_position(first):
        if not colon:
            return Area(sheet, *start, *start)
        end = read_position(last)
        return around(sheet, (start, end)) if end else None
    if (match := _COLUMNS.fullmatch(cells)) and max(map(column_number, match.groups())) <= LAST_COLUMN:
        return around(sheet, [(1, column_number(match[1])), (LAST_ROW, column_number(match[2]))])
    if match := _ROWS.fullmatch(cells):
        return around(sheet, [(int(match[1]), 1), (int(match[2]), LAST_COLUMN)])
    return None


def shift(formula: str, down: int, across: int) -> str:
    """The formula as it reads when copied. It wraps at the sheet's edge, as the relative parts of a name do."""
    if not down and not across:
        return formula
    template, rows, columns = _movable(formula)
    return template.format(
        *[(row + down - 1) % LAST_ROW + 1 for row in rows],
        *[column_letters((column + across - 1) % LAST_COLUMN + 1) for column in columns],
    )


@lru_cache(maxsize=256)
def _movable(formula: str) -> tuple[str, list[int], list[int]]:
    """The formula with a field for each relative row and column. Filling a block shifts one formula many times."""
    moving = [
        coordinate
        for address in _ADDRESS.finditer(formula)
        if address[1] and read_area("", address[1])
        for coordinate in _COORDINATE.finditer(formula, *address.span(1))
        if not coordinate[1]
    ]
    rows = list(dict.fromkeys(found[2] for found in moving if found[2].isdigit()))
    columns = list(dict.fromkeys(found[2] for found in moving if not found[2].isdigit()))
    fields = {written: f"{{{number}}}" for number, written in enumerate(rows + columns)}
    edges = [0, *(edge for found in moving for edge in found.span()), len(formula)]
    pieces = (formula[start:end] for start, end in pairwise(edges))
    template = "".join(
        fields[piece] if number % 2 else piece.replace("{", "{{").replace("}", "}}")
        for number, piece in enumerate(pieces)
    )
    return template, list(map(int, rows)), list(map(column_number, columns))
