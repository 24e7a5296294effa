"""What a piece of a formula comes to, given the values that the file holds for the cells that it reads."""

import ironcalc

from xlhyper.errors import XlhyperError
from xlhyper.xlsx.areas import LAST_COLUMN, LAST_ROW, Area
from xlhyper.xlsx.rewriter import rewrite
from xlhyper.xlsx.syntax import literal
from xlhyper.xlsx.unchanged import AnError
from xlhyper.xlsx.workbook.book import UserBook
from xlhyper.xlsx.workbook.references import Applied, Cells, Node, Resolved, alone
from xlhyper.xlsx.workbook.sheets import Missing, Value

_MOST_CLUTTER = 200
_NEED_CELLS = {"ROW", "COLUMN", "INDEX", "COUNTIF", "SUMIF", "COUNTBLANK", "ISREF", "ISFORMULA"}


class _CannotTell(Exception):
    pass


class Calculator:
    """Works out an argument from the file's saved values, to see whether a plain form would take it."""

    def __init__(self, book: UserBook) -> None:
        self._book = book
        self._scratch = _Scratch(book)
        self._answers: dict[str, Value] = {}
        self._needed: set[Area] = set()

    def value(self, resolved: Resolved) -> Value:
        """Missing where it cannot be told. IronCalc lacks some functions, so that goes for its errors too."""
        node = alone(resolved)
        if isinstance(node, Cells) and node.area.size == 1:
            return self._cell(node.area)
        if isinstance(node, str) and node.isdecimal():
            return float(node)
        self._needed = set()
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
        if self._scratch.clutter(self._needed) > _MOST_CLUTTER:
            self._scratch = _Scratch(self._book)
        return self._scratch.work_out(formula, self._needed)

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
        self._needed.add(area)
        return f"Copy_{list(self._book.sheets).index(area.sheet)}!{area.cells('$')}"


class _Scratch:
    """An IronCalc workbook with one formula, and the values that formulas have needed so far."""

    def __init__(self, book: UserBook) -> None:
        self._book = book
        self._model = ironcalc.create("scratch", "en", "UTC")
        self._tabs: dict[str, int] = {}
        self._copied: dict[Area, int] = {}  # how many values each has
        self._incomplete: set[Area] = set()
        self._load = 0

    def clutter(self, needed: set[Area]) -> int:
        """The values and old formulas that would only slow the next evaluation."""
        return self._load - 2 * sum(self._copied.get(area, 0) for area in needed)

    def work_out(self, formula: str, needed: set[Area]) -> Value:
        self._load += 1
        try:
            for area in needed:
                if area not in self._copied:
                    self._copy(area)
            if needed & self._incomplete:
                return Missing.VALUE
            self._model.update_cell_with_formula(0, 1, 1, "=" + rewrite(formula))
            self._model.evaluate()
        except (XlhyperError, ironcalc.WorkbookError):
            return Missing.VALUE
        if self._model.get_cell_type(0, 1, 1) == ironcalc.CellType.ErrorValue:
            return Missing.VALUE
        answer: Value = self._model.get_cell_value(0, 1, 1)
        return answer

    def _copy(self, area: Area) -> None:
        if area.sheet not in self._tabs:
            self._tabs[area.sheet] = len(self._tabs) + 1
            self._model.add_sheet(f"Copy_{list(self._book.sheets).index(area.sheet)}")
        tab = self._tabs[area.sheet]
        values = self._book.sheets[area.sheet].values_in(area)
        for position, value in values.items():
            if isinstance(value, Missing):
                self._incomplete.add(area)
            elif isinstance(value, AnError):
                self._model.set_user_input(tab, *position, value.value)
            elif isinstance(value, bool):
                self._model.update_cell_with_bool(tab, *position, value)
            elif isinstance(value, str):
                self._model.update_cell_with_text(tab, *position, value)
            else:
                self._model.update_cell_with_number(tab, *position, value)
        self._copied[area] = len(values)
        self._load += len(values)
