"""Every cell that a formula reads, for a frozen value to watch."""

from collections.abc import Iterator

from xlhyper.errors import XlhyperError
from xlhyper.xlsx.areas import LAST_COLUMN, LAST_ROW, Area, around
from xlhyper.xlsx.share.calculator import Calculator
from xlhyper.xlsx.workbook.book import Place
from xlhyper.xlsx.workbook.references import Applied, Cells, Node, Resolved, ResolvedFormula, Unknown, alone
from xlhyper.xlsx.workbook.sheets import FORMULA

_SKIP_HIDDEN_ROWS = ("SUBTOTAL", "AGGREGATE")


class CannotFreeze(XlhyperError):
    """A formula that cannot be frozen. The message ends a sentence that starts with the cell."""


def _own_cell(call: Applied) -> str:
    return f"put the {call.name} in a cell of its own, and refer to that"


class Watcher:
    """Follows one formula back to the cells that it depends on."""

    def __init__(self, formula: ResolvedFormula, calculator: Calculator) -> None:
        self._book, self._place, self._calculator = formula.book, formula.place, calculator
        self._spills: set[Area] = set()
        self.unhidden: list[Cells] = []  # those whose rows must stay on show, as SUBTOTAL skips hidden ones
        self.read = list({cells.area: cells for cells in self._reads(formula.resolved)}.values())

    def _reads(self, resolved: Resolved) -> Iterator[Cells]:
        for index, node in enumerate(resolved):
            if isinstance(node, Cells):
                yield node
                yield from self._behind_spill(node)
            elif isinstance(node, Unknown) and node.is_outside:
                raise CannotFreeze(f"reads {node.written} in another workbook, where a change would go unnoticed")
            elif isinstance(node, Applied):
                yield from self._call_reads(node)
            elif node == ":":  # everything between the two ends
                ends = [self._area_within(end) for end in resolved[max(index - 1, 0) : index + 2] if end != ":"]
                corners = [corner for end in ends for corner in ((end.top, end.left), (end.bottom, end.right))]
                if corners:
                    yield self._cells(around(ends[0].sheet, corners))

    def _call_reads(self, call: Applied) -> Iterator[Cells]:
        arguments = call.arguments
        if call.name in ("ROW", "COLUMN", "ROWS", "COLUMNS", "OFFSET"):
            first = alone(arguments[0])
            if isinstance(first, Cells) and not first.may_grow:  # its place is used, but not what it holds
                arguments = arguments[1:]
        if call.name == "GETPIVOTDATA":
            raise CannotFreeze(f"reads a pivot table, which may be filtered unnoticed; {_own_cell(call)}")
        read = [cells for argument in arguments for cells in self._reads(argument)]
        yield from read
        if call.name in _SKIP_HIDDEN_ROWS:
            self._watch_rows(call, read)
        if call.name in ("OFFSET", "INDIRECT"):
            yield self._cells(self._area_within(call))
        elif call.name in ("SUMIF", "AVERAGEIF") and len(arguments) == 3:  # the last range takes the first's shape
            tested = alone(arguments[0])
            added = alone(arguments[2])
            if isinstance(tested, Cells) and isinstance(added, Cells) and tested.area.size != added.area.size:
                down = tested.area.bottom - tested.area.top
                across = tested.area.right - tested.area.left
                bottom = min(added.area.top + down, LAST_ROW)
                right = min(added.area.left + across, LAST_COLUMN)
                yield self._cells(added.area._replace(bottom=bottom, right=right))

    def _watch_rows(self, call: Applied, read: list[Cells]) -> None:
        """Note the rows that a subtotal reads, which must stay on show. Raises CannotFreeze if it skips any now.

        Only "none is skipped" can be checked: a file does not tell a filtered row from one hidden by hand.
        """
        for cells in read:
            sheet = self._book.sheets[cells.area.sheet]
            for position in sheet.values_in(cells.area):
                cell = sheet.cells[position]
                is_hidden = sheet.rows[position[0]].get("hidden") in ("1", "true")
                if is_hidden or any(name in cell.findtext(FORMULA, "").upper() for name in _SKIP_HIDDEN_ROWS):
                    raise CannotFreeze(f"uses {call.name} over hidden rows or other subtotals; {_own_cell(call)}")
        self.unhidden += [self._cells(cells.area) for cells in read]

    def _behind_spill(self, cells: Cells) -> Iterator[Cells]:
        """The cells that a spill's own formula reads, if these cells are a spill.

        It may grow past the cells that it fills now, but only if one of those changes.
        """
        area = cells.area
        anchor = area.top, area.left
        sheet = self._book.sheets.get(area.sheet)
        if not (cells.may_grow and sheet and sheet.arrays.get(anchor) == area) or area in self._spills:
            return
        self._spills.add(area)
        source = sheet.cells[anchor].findtext(FORMULA) if anchor in sheet.cells else None
        formula = ResolvedFormula(self._book, source or "", Place(area.sheet, *anchor))
        for behind in self._reads(formula.resolved):
            yield behind if "[" in behind.written else self._cells(behind.area)

    def _cells(self, area: Area) -> Cells:
        return Cells(area.reference(self._place.sheet), area)

    def _area_within(self, node: Node | None) -> Area:
        """An area that holds whatever the node refers to."""
        node = alone([node]) if node else None
        if isinstance(node, Cells):
            return node.area
        if isinstance(node, Applied):
            if node.name == "INDEX":
                return self._area_within(alone(node.arguments[0]))
            if node.name == "OFFSET":
                area = self._offset(node.arguments)
                if area:
                    return area
            if node.name == "INDIRECT" and len(node.arguments) == 1:
                address = self._calculator.value(node.arguments[0])
                if isinstance(address, str):
                    target = alone(ResolvedFormula(self._book, address, self._place).resolved)
                    if isinstance(target, Cells):
                        return target.area
        through = f" through {node.name}" if isinstance(node, Applied) else ""
        raise CannotFreeze(f"reads cells{through} that cannot be told in advance; refer to them directly")

    def _offset(self, arguments: list[Resolved]) -> Area | None:
        """The area that OFFSET gives for these arguments now, or None if that cannot be told."""
        start = alone(arguments[0])
        if not isinstance(start, Cells):
            return None
        area = start.area
        numbers = [0, 0, area.bottom - area.top + 1, area.right - area.left + 1]
        for index, argument in enumerate(arguments[1:5]):
            value = self._calculator.value(argument)
            if isinstance(value, float):
                numbers[index] = int(value)
            elif value is not None:
                return None
        down, across, height, width = numbers
        top, left = area.top + down, area.left + across
        if min(top, left, height, width) < 1 or top + height - 1 > LAST_ROW or left + width - 1 > LAST_COLUMN:
            return None
        return Area(area.sheet, top, left, top + height - 1, left + width - 1)
