"""A hidden sheet for the checks that are too long to fit in the frozen formula itself."""

from itertools import count
from xml.etree.ElementTree import Element, SubElement

from xlhyper.xlsx.areas import Area
from xlhyper.xlsx.markup import written
from xlhyper.xlsx.package import MAIN, RELATIONSHIP_ID, RELATIONSHIPS
from xlhyper.xlsx.share.precedents import CannotFreeze
from xlhyper.xlsx.syntax import LONGEST
from xlhyper.xlsx.unchanged import all_hold
from xlhyper.xlsx.workbook.book import UserBook

_CONTENT_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.worksheet+xml"


class CheckSheet:
    """Collects the long checks, and adds their sheet only if there are any."""

    def __init__(self, book: UserBook) -> None:
        self._book = book
        names = ("xlhyper checks" if number == 1 else f"xlhyper checks {number}" for number in count(1))
        self.name = next(name for name in names if not book.sheet_named(name))
        self._formulas: list[str] = []
        self._held: dict[tuple[str, ...], str] = {}

    def hold(self, conditions: list[str]) -> str:
        """One short condition that stands for all of these, which must mean the same on any sheet."""
        key = tuple(conditions)
        if key not in self._held:
            first = len(self._formulas) + 1
            batch: list[str] = []
            length = 0
            for condition in conditions:
                if batch and length + len(condition) > LONGEST // 2:
                    self._add(batch)
                    batch, length = [], 0
                batch.append(condition)
                length += len(condition) + 1
            self._add(batch)
            cells = Area(self.name, first, 1, len(self._formulas), 1)
            self._held[key] = f"SUM({cells.reference()})={cells.size}"  # AND would pass over a deleted check
        return self._held[key]

    def _add(self, conditions: list[str]) -> None:
        formula = f"IF({all_hold(conditions)},1,0)"
        if len(formula) > LONGEST:
            raise CannotFreeze("reads a text that is too long for a formula to check")
        self._formulas.append(formula)

    def save(self) -> None:
        if not self._formulas:
            return
        sheet = Element(MAIN + "worksheet")
        rows = SubElement(sheet, MAIN + "sheetData")
        for row, formula in enumerate(self._formulas, 1):
            cell = SubElement(SubElement(rows, MAIN + "row", r=str(row)), MAIN + "c", r=f"A{row}")
            SubElement(cell, MAIN + "f").text = formula
            SubElement(cell, MAIN + "v").text = "1"
        package = self._book.package
        taken = {part.lower() for part in package.parts}
        parts = (f"xl/worksheets/sheet{number}.xml" for number in count(1))
        part = next(name for name in parts if name not in taken)
        content = written(sheet, {"": MAIN[1:-1]})
        package.add_part(part, content, _CONTENT_TYPE, f"{RELATIONSHIPS}/worksheet")
        (link,) = (link.id for link in package.links(package.workbook) if link.target == part)
        # Last, because a name gives its sheet by position.
        (tabs,) = package.edit(package.workbook, self._book.root).findall(MAIN + "sheets")
        ids = {tab.get("sheetId") for tab in tabs}
        sheet_id = next(str(number) for number in count(len(ids) + 1) if str(number) not in ids)
        SubElement(
            tabs, MAIN + "sheet", {"name": self.name, "sheetId": sheet_id, "state": "hidden", RELATIONSHIP_ID: link}
        )
