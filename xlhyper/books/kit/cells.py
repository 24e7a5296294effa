"""Blocks of cells, and the ways that a formula can refer to one."""

from dataclasses import dataclass, replace

from openpyxl.utils import get_column_letter


@dataclass(frozen=True)
class Block:
    """A rectangle of cells on one of our sheets.

    Each reference is written for the first cell of a formula that is then filled down and across. For B2:C4, `cell`
    is B2, `row` is $B2:$C2, `column` is B$2:B$4 and `all` is $B$2:$C$4, each after the sheet's name.
    """

    sheet: str
    top: int
    left: int
    height: int = 1
    width: int = 1

    def _reference(self, height: int, width: int, fix_row: str, fix_column: str) -> str:
        corners = [(self.top, self.left), (self.top + height - 1, self.left + width - 1)]
        cells = (f"{fix_column}{get_column_letter(column)}{fix_row}{row}" for row, column in corners)
        return sheet_prefix(self.sheet) + ":".join(dict.fromkeys(cells))

    @property
    def cell(self) -> str:
        """A reference to its first cell, which moves down and across as a formula is filled."""
        return self._reference(1, 1, "", "")

    @property
    def row(self) -> str:
        """A reference to its first row, which moves down as a formula is filled."""
        return self._reference(1, self.width, "", "$")

    @property
    def column(self) -> str:
        """A reference to its first column, which moves across as a formula is filled."""
        return self._reference(self.height, 1, "$", "")

    @property
    def all(self) -> str:
        """A fixed reference to the whole block."""
        return self._reference(self.height, self.width, "$", "$")

    @property
    def area(self) -> str:
        """Its address with no sheet and no $ signs, as formats and validations want it."""
        return self._reference(self.height, self.width, "", "").rpartition("!")[2]

    @property
    def places(self) -> list[str]:
        """Each cell's address, row by row."""
        letters = [get_column_letter(self.left + across) for across in range(self.width)]
        return [f"{letter}{self.top + down}" for down in range(self.height) for letter in letters]

    @property
    def head(self) -> "Block":
        """The row just above it, where a table has its headings."""
        return self.rows(-1)

    def rows(self, first: int, count: int = 1) -> "Block":
        """So many of its rows, from `first`, which counts from 0. They may lie outside the block."""
        return replace(self, top=self.top + first, height=count)

    def columns(self, first: int, count: int = 1) -> "Block":
        """So many of its columns, from `first`, which counts from 0. They may lie outside the block."""
        return replace(self, left=self.left + first, width=count)

    def at(self, row: int, column: int = 0) -> str:
        """A fixed reference to one of its cells, counting from 0."""
        return self.rows(row).columns(column).all


def sheet_prefix(sheet: str) -> str:
    return f"{sheet}!" if sheet.isalpha() else f"'{sheet}'!"
