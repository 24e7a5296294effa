"""Everywhere that a workbook keeps a formula."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from xlhyper.errors import XlhyperError
from xlhyper.xlsx.areas import Area, read_area, shift
from xlhyper.xlsx.markup import named
from xlhyper.xlsx.package import MAIN
from xlhyper.xlsx.workbook.book import Place, UserBook
from xlhyper.xlsx.workbook.sheets import FORMULA, Sheet
from xlhyper.xlsx.workbook.spellings import ANY_NAME, mentions

_LONGEST_VALIDATION = 255
_RULES = {"conditionalFormatting": "conditional format", "dataValidation": "validation"}
_RULE_FORMULAS = (
    *(MAIN + name for name in ("formula", "formula1", "formula2", "cfvo")),
    "{http://schemas.microsoft.com/office/excel/2006/main}f",
)


@dataclass(slots=True)
class CellFormula:
    """The formula of one cell, and where it stands."""

    sheet: Sheet
    place: Place
    filled: Area  # more than the one cell, for an array formula
    formula: str
    element: Element

    @property
    def cell(self) -> Element:
        return self.sheet.cells[self.place.position]


@dataclass(slots=True)
class Rule:
    """One formula of a conditional format or a validation, written for the top left of its areas."""

    kind: str
    areas: list[Area]
    element: Element

    @property
    def formula(self) -> str:
        return self.element.get("val", "") if self.element.tag == MAIN + "cfvo" else self.element.text or ""

    @formula.setter
    def formula(self, formula: str) -> None:
        if self.kind == "validation" and len(formula) > _LONGEST_VALIDATION:
            raise XlhyperError(
                f"{self} would be longer than Excel's {_LONGEST_VALIDATION} characters; "
                "put its formula in a cell, and refer to that"
            )
        if self.element.tag == MAIN + "cfvo":
            self.element.set("val", formula)
        else:
            self.element.text = formula

    @property
    def place(self) -> Place:
        return Place(self.areas[0].sheet, min(area.top for area in self.areas), min(area.left for area in self.areas))

    def places(self, sheet: Sheet) -> Iterator[Place]:
        """The cells that it covers, as far as the sheet is in use."""
        rows, columns = sheet.extent
        for area in self.areas:
            bottom = max(area.top, min(area.bottom, rows))
            right = max(area.left, min(area.right, columns))
            yield from (Place(sheet.name, *at) for at in area._replace(bottom=bottom, right=right).positions())

    def __str__(self) -> str:
        return f"the {self.kind} on {self.areas[0].sheet}!{self.areas[0].cells()}"


def caller_check(book: UserBook) -> Callable[[str], bool]:
    """A quick test of a formula. It passes every one that may reach one of our calls, itself or through names."""
    words = [ANY_NAME]
    waiting = [name for name in book.names if not name.embedded]
    while True:
        may_call = mentions("|".join(words))
        callers = {name for name in waiting if may_call(name.formula)}
        if not callers:
            return may_call
        words += [rf"(?<![\w.]){re.escape(name.name.upper())}(?![\w.])" for name in callers]
        waiting = [name for name in waiting if name not in callers]


def cell_formulas(sheet: Sheet, is_wanted: Callable[[str], object]) -> Iterator[CellFormula]:
    """The formulas that are wanted, with each cell of a shared formula given its own text."""
    shared: dict[str | None, tuple[str, int, int]] = {}
    followers = []  # the cells of shared formulas that have no text of their own
    for (row, column), cell in sheet.cells.items():
        element = cell.find(FORMULA)
        if element is None:
            continue
        formula = element.text
        kind = element.get("t")
        if not formula:
            if kind == "shared":
                followers.append((Place(sheet.name, row, column), element))
        elif is_wanted(formula):
            if kind == "shared":
                shared[element.get("si")] = formula, row, column
            place = Place(sheet.name, row, column)
            filled = read_area(sheet.name, element.get("ref", "")) if kind == "array" else None
            yield CellFormula(sheet, place, filled or place.area, formula, element)
    for place, element in followers:
        if element.get("si") in shared:
            formula, row, column = shared[element.get("si")]
            yield CellFormula(sheet, place, place.area, shift(formula, place.row - row, place.column - column), element)


def rules(sheet: Sheet) -> Iterator[Rule]:
    """The formulas of a sheet's conditional formats and validations.

    The kinds that Excel 2010 added keep their cells in a child, and the original ones in an attribute.
    """
    sections = [section for section in sheet.root if section.tag != MAIN + "sheetData"]
    for tag, kind in _RULES.items():
        for holder in (holder for section in sections for holder in named(section, tag)):
            cells = holder.get("sqref") or holder.findtext("{*}sqref") or ""
            areas = list(filter(None, (read_area(sheet.name, written) for written in cells.split())))
            for element in holder.iter():
                if element.tag in _RULE_FORMULAS:
                    yield Rule(kind, areas or [Place(sheet.name, 1, 1).area], element)
