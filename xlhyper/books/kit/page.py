"""One sheet, written from the top down."""

import re
from collections.abc import Mapping, Sequence
from copy import copy
from datetime import datetime, time
from math import ceil
from typing import Any

from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, TIME_FORMATS
from openpyxl.chart.data_source import NumRef
from openpyxl.formatting.rule import ColorScaleRule, FormulaRule
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.properties import PageSetupProperties
from openpyxl.worksheet.worksheet import Worksheet

from xlhyper.books.kit import style
from xlhyper.books.kit.cells import Block, sheet_prefix
from xlhyper.books.kit.phrases import sentence
from xlhyper.xlsx.syntax import QUOTED_SHEET, STRING

LEFT = 2  # column A is a margin
ANSWER_ROW = 4
BODY_ROW = 6

# A label and thirteen figures fill a laptop's screen.
WIDTHS = (27.0, 11.5, *[10.0] * 12)


_NAME = re.compile(rf"{STRING}|{QUOTED_SHEET}|\w+")


class Formula(str):
    """Formula text, without its "=". Any other string is stored as text, whatever it starts with."""


class Page:
    """One sheet of a Book, filled from the top down and styled by role. Row 4 is for its one-sentence answer."""

    def __init__(
        self,
        sheet: Worksheet,
        title: str,
        widths: Sequence[float],
        problems: Mapping[str, str],
        in_use: Mapping[str, str],
    ) -> None:
        """Set up an empty sheet under its title. `problems` and `in_use` are those of its Book."""
        self.sheet, self.name = sheet, sheet.title
        self.widths, self._problems, self._in_use = widths, problems, in_use
        self.right = LEFT + len(widths) - 1
        self.row = BODY_ROW  # the first free row
        self.gate: str | None = None  # the name that must be TRUE for this page's figures to show
        self.figures: list[Block] = []
        self.filled: list[Block] = []
        self.one_call: set[Block] = set()  # those of them that the xlhyper edition may write as an array formula
        self.heated: list[Block] = []
        self.last_printed: int | None = None  # the last row, unless all are printed
        self.sections: list[int] = []  # the row of each heading, where a printed page may begin
        self.lines: list[tuple[NumRef, Block]] = []  # each line of its charts, and the cells that it plots
        self._looks: dict[tuple[str, str], Any] = {}
        for column, width in enumerate((2.0, *widths), 1):
            sheet.column_dimensions[get_column_letter(column)].width = width
        sheet.conditional_formatting.max_priority = 1000  # leaves the first places to warnings
        sheet.sheet_view.showGridLines = False
        sheet.sheet_format.defaultRowHeight = 17
        sheet.sheet_format.customHeight = True
        sheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
        sheet.page_setup.orientation = "portrait"
        sheet.page_setup.fitToHeight = 0
        sheet.page_margins.left = sheet.page_margins.right = sheet.page_margins.top = sheet.page_margins.bottom = 0.4
        self.put(1, LEFT, title, "title")
        self.height(1, 34)

    def height(self, row: int, points: float) -> None:
        self.sheet.row_dimensions[row].height = points

    def put(self, row: int, column: int, value: Any, role: str, format: str = style.GENERAL) -> Block:
        """Write one cell, in the look of one of `style.ROLES`, and give it as a block."""
        cell = self.sheet.cell(row, column)
        if isinstance(value, Formula):
            cell.value = "=" + self.local(value)
        elif isinstance(value, str):
            cell.value = ILLEGAL_CHARACTERS_RE.sub("", value) or None
            cell.data_type = "s" if cell.value else "n"
        else:
            cell.value = value
        if (role, format) not in self._looks:
            for aspect, look in style.ROLES[role].items():
                setattr(cell, aspect, look)
            cell.number_format = format
            self._looks[role, format] = copy(cell._style)  # type: ignore[union-attr]
        # Setting each aspect of each cell would take most of the build's time.
        cell._style = copy(self._looks[role, format])  # type: ignore[union-attr]
        return Block(self.name, row, column)

    def local(self, formula: str) -> str:
        """A formula as this sheet holds it: without the sheet's own name, and reading each input that is in use."""
        if self._in_use:
            formula = _NAME.sub(lambda name: self._in_use.get(name[0], name[0]), formula)
        return formula.replace(sheet_prefix(self.name), "")

    def gated(self, formula: str, gate: str | None = None) -> Formula:
        """The formula, made blank while its gate is FALSE. That is the page's own gate, unless another is given."""
        gate = gate or self.gate
        return Formula(f'IF({gate},{formula},"")' if gate else formula)

    def fill(self, block: Block, formula: str, role: str, format: str, *, one_call: bool = False) -> None:
        """Write the formula in the first cell. Finishing the file fills it down and across."""
        self.filled.append(block)
        if one_call:
            self.one_call.add(block)
        if role.endswith("figure"):
            self.figures.append(block)
        self.put(block.top, block.left, Formula(formula), role, format)
        look = self._looks[role, format]
        for row in range(block.top, block.top + block.height):
            for column in range(block.left, block.left + block.width):
                self.sheet.cell(row, column)._style = copy(look)  # type: ignore[union-attr]

    def say(self, row: int, words: str, role: str = "note", column: int = LEFT) -> None:
        """Write fixed words, or a sentence with live figures between ‹ and ›."""
        self.put(row, column, self.gated(sentence(words)) if "‹" in words else words, role)

    def subtitle(self, words: str) -> None:
        self.say(2, words)

    def answer(self, formula: str) -> None:
        """The one-sentence result. While an input is impossible, it says so instead."""
        for column in range(LEFT, self.right + 1):
            self.put(ANSWER_ROW, column, None, "answer")
        shown = f"IF({self.gate},{formula},{self._problems[self.gate]})" if self.gate else formula
        cell = self.put(ANSWER_ROW, LEFT, Formula(shown), "answer")
        self.figures.append(cell)
        if self.gate:
            self.mark(cell, f"NOT({self.gate})", font=Font(color=style.WARNING))
        above = 16 if self.sheet.cell(ANSWER_ROW - 1, LEFT).value else 6  # room for a warning
        for row, points in ((ANSWER_ROW - 1, above), (ANSWER_ROW, 30), (ANSWER_ROW + 1, 9)):
            self.height(row, points)

    def heading(self, words: str, note: str = "") -> None:
        self.sections.append(self.row)
        self.say(self.row, words, "heading")
        self.height(self.row, 21)
        self.row += 1
        if note:
            self.note(note)

    def note(self, words: str) -> None:
        self.say(self.row, words)
        self.row += 1

    def entry(self, term: str, words: str) -> Block:
        """A term, with a paragraph beside it."""
        self.put(self.row, LEFT, term, "term")
        cell = self.put(self.row, LEFT + 1, words, "prose")
        # No spreadsheet fits a row to wrapped text on opening.
        texts = (term, "" if isinstance(words, Formula) else words)
        lines = max(ceil(len(text) / width) for text, width in zip(texts, self.widths, strict=False))
        self.height(self.row, min(409, 6 + 15 * lines))
        self.row += 1
        return cell

    def figure(self, label: str, formula: str, format: str = style.GENERAL, role: str = "key figure") -> Block:
        """One labelled result."""
        self.put(self.row, LEFT, label, "label")
        self.figures.append(self.put(self.row, LEFT + 1, self.gated(formula), role, format))
        self.row += 1
        return self.figures[-1]

    def warn(self, when: str, words: str) -> None:
        """While `when` holds, put a warning under the subtitle, and turn every figure to its color."""
        self.put(ANSWER_ROW - 1, LEFT, Formula(f'IF({when},{sentence(words)},"")'), "warning")
        self.height(ANSWER_ROW - 1, 16)
        for priority, block in enumerate(self.figures, 1):
            rule = FormulaRule(formula=[when], font=Font(color=style.WARNING, italic=True))
            rule.priority = priority
            self.sheet.conditional_formatting.add(block.area, rule)

    def skip_to(self, row: int) -> None:
        """Leave a blank row, and go on no higher than `row`."""
        self.row = max(self.row + 1, row)

    def show_dates(self, column: Block) -> None:
        """Give each date in a column a date's format. With none, it would become its serial number."""
        for place in column.places:
            cell = self.sheet[place]
            if isinstance(cell.value, datetime) and cell.value.time() == time.min:
                cell.value = cell.value.date()
            cell.number_format = TIME_FORMATS.get(type(cell.value), cell.number_format)

    def print_to(self, last_row: int, *, on_one_page: bool = False) -> None:
        """Print no further than this row, as spare rows at a sheet's end would print as blank pages."""
        self.sheet.print_area = Block(self.name, 1, 1, last_row, self.right).area
        self.sheet.page_setup.fitToHeight = int(on_one_page)
        self.last_printed = last_row

    def heat(self, block: Block, *, from_lowest: bool = False, color: str = style.HEAT) -> None:
        """Shade a block as a heat map. White is 0, or the lowest figure where they all lie close together."""
        self.heated.append(block)
        start: dict[str, Any] = {"start_type": "min"} if from_lowest else {"start_type": "num", "start_value": 0}
        scale = ColorScaleRule(**start, start_color=style.WHITE, end_type="max", end_color=color)
        self.sheet.conditional_formatting.add(block.area, scale)

    def mark(self, block: Block, when: str, **look: Any) -> None:
        """Give cells this look while the formula `when` holds."""
        self.sheet.conditional_formatting.add(block.area, FormulaRule(formula=[self.local(when)], **look))
