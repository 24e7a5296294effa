"""What a piece of a formula comes to, given the values that the file holds for the cells that it reads."""

from typing import Protocol

from xlhyper.errors import XlhyperError
from xlhyper.xlsx.areas import LAST_COLUMN, LAST_ROW, Area, Position
from xlhyper.xlsx.rewriter import rewrite
from xlhyper.xlsx.syntax import literal
from xlhyper.xlsx.unchanged import Held
from xlhyper.xlsx.workbook.book import UserBook
from xlhyper.xlsx.workbook.references import Applied, Cells, Node, Resolved, alone
from xlhyper.xlsx.workbook.sheets import Missing, Value

# These take a reference as their first argument, so no value may be written in its place.
_NEED_CELLS = {"ROW", "COLUMN", "INDEX", "COUNTIF", "SUMIF", "COUNTBLANK", "ISREF", "ISFORMULA"}


Needed = dict[Area, dict[Position, Held]]
"""The areas that a formula reads, each with its cells that are not blank."""


class Engine(Protocol):
    """A spreadsheet engine: IronCalc, or Calc itself inside LibreOffice, where IronCalc cannot go."""

    def work_out(self, formula: str, needed: Needed) -> Value:
        """The value of a formula of built-in functions, spelled as in a file. An error gives Missing."""


class _CannotTell(Exception):
    pass


class Calculator:
    """Works out an argument from the file's saved values, to see whether a plain form would take it."""

    def __init__(self, book: UserBook, engine: Engine) -> None:
        self._book, self._engine = book, engine
        self._answers: dict[str, Value] = {}
        self._read: dict[Area, dict[Position, Held] | None] = {}
        self._needed: Needed = {}

    def value(self, resolved: Resolved) -> Value:
        """The value of a piece of a formula, or Missing where it cannot be told.

        An engine may lack a function, so its errors are Missing too.
        """
        node = alone(resolved)
        if isinstance(node, Cells) and node.area.size == 1:
            return self._cell(node.area)
        if isinstance(node, str) and node.isdecimal():
            return float(node)
        self._needed = {}
        try:
            formula = self._text(resolved)
        except _CannotTell:
            return Missing.VALUE
        if formula not in self._answers:
            self._answers[formula] = self._work_out(formula) if formula.strip() else None
        return self._answers[formula]

    def _cell(self, area: Area) -> Value:
        sheet = self._book.sheets.get(area.sheet)
        return sheet.value((area.top, area.left)) if sheet else Missing.VALUE

    def _work_out(self, formula: str) -> Value:
        try:
            return self._engine.work_out(rewrite(formula), self._needed)
        except XlhyperError:  # it calls a function of ours that has no plain form
            return Missing.VALUE

    def _text(self, resolved: Resolved, *, needs_cells: bool = False) -> str:
        return "".join([self._node(node, needs_cells) for node in resolved])

    def _node(self, node: Node, needs_cells: bool) -> str:
        if isinstance(node, str):
            return node
        if isinstance(node, Cells):
            value = self._cell(node.area) if node.area.size == 1 and not needs_cells else None
            # Written in, a value keeps the scratch workbook small, and lets many rows share one answer.
            return f"({literal(value)})" if isinstance(value, float | str | bool) else self._reference(node.area)
        if not isinstance(node, Applied):
            raise _CannotTell
        if node.name == "LET":  # its variables are already replaced
            return f"({self._text(node.arguments[-1])})"
        if not node.name and len(node.arguments) == 1:
            return f"({self._text(node.arguments[0], needs_cells=needs_cells)})"
        first, *rest = node.arguments
        arguments = [self._text(first, needs_cells=node.name in _NEED_CELLS), *map(self._text, rest)]
        return f"{node.name}({','.join(arguments)})"

    def _reference(self, area: Area) -> str:
        sheet = self._book.sheets.get(area.sheet)
        if sheet is None:
            raise _CannotTell
        # IronCalc would visit every cell of a whole column.
        bottom = max(area.top, sheet.extent[0]) if area.bottom == LAST_ROW else area.bottom
        right = max(area.left, sheet.extent[1]) if area.right == LAST_COLUMN else area.right
        area = area._replace(bottom=bottom, right=right)
        # The engine's sheet gets a name that needs no quotes.
        copy = area._replace(sheet=f"Copy_{list(self._book.sheets).index(area.sheet)}")
        if copy not in self._read:
            self._read[copy] = _all_known(sheet.values_in(area))
        known = self._read[copy]
        if known is None:
            raise _CannotTell
        self._needed[copy] = known
        return f"{copy.sheet}!{copy.cells('$')}"


def _all_known(values: dict[Position, Held | Missing]) -> dict[Position, Held] | None:
    """The values, unless the file lacks any of them."""
    known = {position: value for position, value in values.items() if not isinstance(value, Missing)}
    return known if len(known) == len(values) else None
