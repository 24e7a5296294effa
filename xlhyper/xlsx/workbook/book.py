"""What a workbook's formulas can refer to: sheets, names, tables and functions."""

from dataclasses import dataclass
from typing import NamedTuple
from xml.etree.ElementTree import Element

from xlhyper.formulas.catalogue import CATALOGUE
from xlhyper.formulas.declarations import Function
from xlhyper.xlsx.areas import Area, Position, read_area, split_sheet
from xlhyper.xlsx.package import MAIN, Package
from xlhyper.xlsx.workbook.links import outside_links
from xlhyper.xlsx.workbook.sheets import Sheet, Values
from xlhyper.xlsx.workbook.spellings import function_spelled, is_ours
from xlhyper.xlsx.workbook.tables import NamedTable


class Place(NamedTuple):
    """Where a formula is worked out. A name of the whole workbook has "" for its sheet."""

    sheet: str
    row: int
    column: int

    @property
    def position(self) -> Position:
        return self.row, self.column

    @property
    def area(self) -> Area:
        return Area(self.sheet, self.row, self.column, self.row, self.column)

    def __str__(self) -> str:
        return f"{self.sheet}!{self.area.cells()}"


@dataclass(eq=False)
class Name:
    """A defined name."""

    name: str
    scope: str  # its sheet, or "" for the whole workbook
    formula: str
    element: Element
    embedded: bool  # one of our own LAMBDAs


class UserBook:
    """A user's workbook as its formulas see it. It reads; `edits` writes."""

    def __init__(self, package: Package) -> None:
        self.package = package
        self.root = package.read(package.workbook)
        self.values = Values(package)
        self.sheets = {name: Sheet(package, name, part, self.values) for name, part in package.sheets().items()}
        self._sheet_names = {name.lower(): name for name in self.sheets}
        tabs = {str(index): tab.get("name", "") for index, tab in enumerate(self.root.iter(MAIN + "sheet"))}
        self.names: list[Name] = []
        for element in self.root.iter(MAIN + "definedName"):
            scope = tabs.get(element.get("localSheetId", ""), "")
            self.names.append(Name(element.get("name", ""), scope, element.text or "", element, is_ours(element)))
        self._names = {(name.scope, name.name.lower()): name for name in self.names}
        self.tables: dict[str, NamedTable] = {}
        for sheet in self.sheets.values():
            for part in (link.target for link in package.links(sheet.part) if link.kind == "table"):
                root = package.read(part)
                if area := read_area(sheet.name, root.get("ref", "")):
                    self.tables[root.get("displayName", "").lower()] = NamedTable(part, root, area)
        self._other_links = {link.number for link in outside_links(package) if not link.is_ours}
        self._functions: dict[tuple[str, str], Function | None] = {}
        version = self.root.find(MAIN + "fileVersion")
        self.saved_by_libreoffice = version is not None and version.get("appName") == "Calc"

    def is_hidden(self, sheet: str) -> bool:
        tabs = self.root.iter(MAIN + "sheet")
        return any(tab.get("name") == sheet and tab.get("state", "visible") != "visible" for tab in tabs)

    def sheet_named(self, name: str) -> str | None:
        """A sheet's name as its tab spells it, from that name in any letter case."""
        return self._sheet_names.get(name.lower())

    def name(self, written: str, scope: str) -> Name | None:
        """The defined name that a formula on the sheet `scope` means. [0] stands for this workbook."""
        sheet, name = split_sheet(written)
        if sheet:
            named_scope = "" if sheet == "[0]" else self.sheet_named(sheet.removeprefix("[0]"))
            if named_scope is None:
                return None
            scope = named_scope
        return self._names.get((scope, name.lower())) or self._names.get(("", name.lower()))

    def function(self, written: str, scope: str) -> Function | None:
        """Which of our functions a call is, if any. A name of the user's own comes before ours."""
        if (written, scope) not in self._functions:
            name = self.name(written, scope)
            if name and name.embedded:
                function = CATALOGUE.get(name.name.upper())
            elif name and name.formula not in ("", "#NAME?"):
                function = None
            else:
                function = function_spelled(written, self._other_links)
            self._functions[written, scope] = function
        return self._functions[written, scope]

    def table_at(self, place: Place) -> NamedTable | None:
        on_sheet = (table for table in self.tables.values() if table.area.sheet == place.sheet)
        return next((table for table in on_sheet if table.area.holds(place.position)), None)
