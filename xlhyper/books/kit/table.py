"""A table, built from left to right. Each block in it has one formula, filled down and across."""

from collections.abc import Sequence
from typing import Any

from openpyxl.styles import Border, Font, Side

from xlhyper.books.kit import style
from xlhyper.books.kit.cells import Block
from xlhyper.books.kit.page import LEFT, Formula, Page

_HEADS = {"label": "head label", "hint": "head label", "remark": "head remark"}  # each is aligned as its column is


class Table:
    """A table on a page, from its first free row. Each call of `column` or `grid` adds a block at the right.

    In a formula, @head is the column's header, @place its place in the block, and @above, @left and @above_left are
    cells. With `one_call`, the xlhyper edition may write the block as one formula over ranges (see `arrays`).
    """

    def __init__(
        self,
        page: Page,
        rows: int,
        *,
        grouped: bool = False,
        gate: str | None = None,
        head_lines: int = 1,
        lined: bool = True,
        headed: bool = True,
        left: int = LEFT,
    ) -> None:
        """Take the room for so many rows and their headings.

        `grouped` leaves a row above those for `group`. Leave out the lines where most rows are usually empty.
        """
        self.page, self._gate, self._grouped, self._lined = page, gate, grouped, lined
        self._headed = headed
        self._top = page.row + 2 if grouped else page.row + 1  # the first row of its body
        self._rows = rows
        self._first = left  # its first column
        self._left = left  # and the first that is still free
        page.height(self._top - 1, 4 + 15 * head_lines)
        page.row = self._top + rows + 1

    @property
    def body(self) -> Block:
        return Block(self.page.name, self._top, self._first, self._rows, self._left - self._first)

    @property
    def position(self) -> str:
        """Formula text for the row's place in the table, from 1."""
        return f"ROWS($A${self._top}:$A{self._top})"

    def column(
        self,
        head: Any,
        content: str | Sequence[Any],
        format: str = style.GENERAL,
        *,
        role: str = "",
        span: int = 1,
        one_call: bool = False,
    ) -> Block:
        """Add a column, from a formula or a list of values. Text may run on over `span` columns."""
        role = role or ("label" if self._left == self._first or span > 1 else "figure")
        block = self._take([head], style.GENERAL, _HEADS.get(role.split()[-1], "head"))
        if isinstance(content, str):
            self._fill(block, content, role, format, one_call)
        else:
            for row, value in enumerate(content, block.top):
                self.page.put(row, block.left, value, role if self._lined else f"bare {role}", format)
        if span > 1:
            spare = self._take([None] * (span - 1), style.GENERAL, "head")
            for row in range(spare.top, spare.top + spare.height):
                for column in range(spare.left, spare.left + spare.width):
                    self.page.put(row, column, None, role if self._lined else f"bare {role}")
        return block

    def grid(
        self,
        heads: Sequence[Any],
        formula: str,
        format: str = style.PERCENT,
        *,
        head_format: str = style.GENERAL,
        group: str = "",
        heat: bool = False,
        one_call: bool = False,
    ) -> Block:
        """Add a column for each heading, all filled from one formula."""
        block = self._take(heads, head_format, "head")
        self._fill(block, formula, "figure", format, one_call)
        if group:
            self.group(group, block)
        if heat:
            self.page.heat(block)
        return block

    def group(self, words: str, first: Block, last: Block | None = None) -> None:
        """Words over some columns, centred without merging cells."""
        assert self._grouped
        last = last or first
        for column in range(first.left, last.left + last.width):
            self.page.put(self._top - 2, column, None, "group")
        self.page.say(self._top - 2, words, "group", first.left)
        edge = self.page.sheet.cell(self._top - 2, first.left)
        edge.border = Border(left=Side("thick", color=style.WHITE))

    def mark_row(self, when: str, labels: int = 1) -> None:
        """Pick out the user's own row."""
        self.page.mark(
            self.body.columns(0, labels), when, font=Font(bold=True, color=style.WHITE), fill=style.fill(style.BLUE)
        )
        # LibreOffice cannot lay one conditional format over another, so a heat map stays as it is.
        for column in range(labels, self.body.width):
            cells = self.body.columns(column)
            is_heated = any(
                heat.top == cells.top and 0 <= cells.left - heat.left < heat.width for heat in self.page.heated
            )
            if not is_heated:
                self.page.mark(cells, when, fill=style.fill(style.PALE))

    def _take(self, heads: Sequence[Any], format: str, role: str) -> Block:
        """Write these headings over the next free columns, and give the block below them."""
        block = Block(self.page.name, self._top, self._left, self._rows, len(heads))
        for column, head in enumerate(heads if self._headed else (), self._left):
            shown = self.page.gated(head, self._gate) if isinstance(head, Formula) else head
            self.page.put(self._top - 1, column, shown, role, format)
        self._left += len(heads)
        return block

    def _fill(self, block: Block, formula: str, role: str, format: str, one_call: bool) -> None:
        near = {
            "@above_left": block.head.columns(-1).cell,  # first, or @above would replace a part of it
            "@head": block.head.column,
            "@above": block.head.cell,
            "@left": block.columns(-1).cell,
            "@place": f"COLUMNS({block.head.at(0)}:{block.head.column.rpartition('!')[2]})",
        }
        for word, reference in near.items():
            formula = formula.replace(word, reference)
        role = role if self._lined else f"bare {role}"
        self.page.fill(block, self.page.gated(formula, self._gate), role, format, one_call=one_call)
