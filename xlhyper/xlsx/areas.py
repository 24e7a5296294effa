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
        """Its address with no sheet, such as B2:C3, or $B$2:$C$3 with a `fix` of "$"."""
        corners = dict.fromkeys([(self.top, self.left), (self.bottom, self.right)])
        return ":".join(f"{fix}{column_letters(column)}{fix}{row}" for row, column in corners)

    def reference(self, seen_from: str | None = None) -> str:
        """Its address with $ signs, and with its sheet unless that is the one it is seen from."""
        if self.sheet in ("", seen_from):
            return self.cells("$")
        return "'" + self.sheet.replace("'", "''") + "'!" + self.cells("$")


def around(sheet: str, positions: Iterable[Position]) -> Area:
    """The smallest area that holds all these positions."""
    rows, columns = zip(*positions, strict=True)
    return Area(sheet, min(rows), min(columns), max(rows), max(columns))


@cache
def column_number(letters: str) -> int:
    return sum((ord(letter) - 64) * 26**place for place, letter in enumerate(reversed(letters.upper())))


@cache
def column_letters(number: int) -> str:
    if not number:
        return ""
    earlier, last = divmod(number - 1, 26)
    return column_letters(earlier) + chr(ord("A") + last)


def split_sheet(reference: str) -> tuple[str | None, str]:
    """What stands before the !, without its quotes, and what follows."""
    match = "!" in reference and _SHEET.fullmatch(reference)
    if not match:
        return None, reference
    sheet, cells = match.groups()
    if sheet.startswith("'"):
        sheet = sheet[1:-1].replace("''", "'")
    return sheet, cells


@lru_cache(maxsize=4096)
def read_position(cell: str) -> Position | None:
    """The row and column of an address such as $B2, or None if it names no cell."""
    if match := _CELL.fullmatch(cell):
        row = int(match[2])
        column = column_number(match[1])
        if 1 <= row <= LAST_ROW and column <= LAST_COLUMN:
            return row, column
    return None


def read_area(sheet: str, cells: str) -> Area | None:
    """The area that B2, B2:C3, B:C or 2:3 stands for, or None for any other text."""
    first, colon, last = cells.partition(":")
    if start := read_position(first):
        if not colon:
            return Area(sheet, *start, *start)
        end = read_position(last)
        return around(sheet, (start, end)) if end else None
    if match := _COLUMNS.fullmatch(cells):
        left, right = sorted(map(column_number, match.groups()))
        return Area(sheet, 1, left, LAST_ROW, right) if right <= LAST_COLUMN else None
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
    """The formula with a field for each relative row and column, and then those rows and columns.

    B2+$C3 gives "{2}{0}+$C{1}", [2, 3] and [2]. It is cached, as filling a block shifts one formula many times.
    """
    addresses = [match for match in _ADDRESS.finditer(formula) if match[1] and read_area("", match[1])]
    moving: list[re.Match[str]] = []
    for address in addresses:
        coordinates = _COORDINATE.finditer(formula, *address.span(1))
        moving += [coordinate for coordinate in coordinates if coordinate[1] != "$"]
    rows = list(dict.fromkeys(coordinate[2] for coordinate in moving if coordinate[2].isdigit()))
    columns = list(dict.fromkeys(coordinate[2] for coordinate in moving if not coordinate[2].isdigit()))
    fields = {written: f"{{{number}}}" for number, written in enumerate(rows + columns)}
    edges = [0, *(edge for coordinate in moving for edge in coordinate.span()), len(formula)]
    pieces = (formula[start:end] for start, end in pairwise(edges))
    template = "".join(
        fields[piece] if number % 2 else piece.replace("{", "{{").replace("}", "}}")
        for number, piece in enumerate(pieces)
    )
    return template, list(map(int, rows)), list(map(column_number, columns))
