"""Cached values, so that previews, phones and Protected View show numbers."""

import tempfile
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TypeAlias
from xml.etree.ElementTree import Element, SubElement

import ironcalc
from openpyxl.utils import coordinate_to_tuple, range_to_tuple, rows_from_range

from xlhyper.notation.errors import CODES, VALUE
from xlhyper.xlsx.markup import named
from xlhyper.xlsx.package import MAIN, Package

Value: TypeAlias = str | float | bool | None

_CHART = "{http://schemas.openxmlformats.org/drawingml/2006/chart}"


class Error(str):
    """An error value, as opposed to text that looks like one."""


class Calculation:
    """A workbook's values, as IronCalc works them out. Saving through IronCalc would drop the charts."""

    def __init__(self, package: Package) -> None:
        self._sheets = {name: index for index, name in enumerate(package.sheets())}
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "book.xlsx")
            path.write_bytes(package.to_bytes(compressed=False))
            self._model = ironcalc.load_from_xlsx(str(path))
        self._model.evaluate()

    def value(self, sheet: str, row: int, column: int) -> Value:
        place = (self._sheets[sheet], row, column)
        value = self._model.get_cell_value(*place)
        if isinstance(value, str) and value and self._model.get_cell_type(*place) == ironcalc.CellType.ErrorValue:
            return Error(value if value in CODES else VALUE)  # IronCalc has errors that Excel would not load
        return value

    def values(self, reference: str) -> list[Value]:
        """The values of a range such as Lands!$B$2:$B$9, row by row."""
        sheet, (left, top, right, bottom) = range_to_tuple(reference)
        assert left and top and right and bottom
        return [self.value(sheet, r, c) for r in range(top, bottom + 1) for c in range(left, right + 1)]


def store_values(package: Package, calculation: Calculation, instead: Mapping[tuple[str, str], Value]) -> None:
    """Give every formula and chart its values. `instead` overrides them by sheet and cell."""
    for sheet, part in package.sheets().items():
        for cell in _calculated(package.edit(part)):
            place = cell.get("r", "")
            _store(cell, instead.get((sheet, place), calculation.value(sheet, *coordinate_to_tuple(place))))
    for part in package.parts:
        if part.startswith("xl/charts/chart"):
            for source in list(named(package.edit(part), "numRef", "strRef")):
                _store_series(source, calculation.values(source.findtext(_CHART + "f") or ""))


def _calculated(sheet: Element) -> Iterator[Element]:
    """The cells that hold a formula, and the rest of each array formula's area."""
    in_arrays: set[str] = set()
    for cell in sheet.iter(MAIN + "c"):
        if len(cell) and cell[0].tag == MAIN + "f":
            formula = cell[0]
            if formula.get("t") == "array":
                in_arrays.update(*rows_from_range(formula.get("ref", "")))
            yield cell
        elif cell.get("r") in in_arrays:
            yield cell


def _store(cell: Element, value: Value) -> None:
    stored = cell[-1] if len(cell) and cell[-1].tag == MAIN + "v" else SubElement(cell, MAIN + "v")
    cell.set("t", {bool: "b", Error: "e", str: "str"}.get(type(value), "n"))
    stored.text = _written(value)


def _written(value: Value) -> str:
    return value if isinstance(value, str) else repr(float(value or 0)).removesuffix(".0")


def _store_series(source: Element, values: list[Value]) -> None:
    is_text = source.tag.endswith("strRef")
    cache = SubElement(source, _CHART + ("strCache" if is_text else "numCache"))
    if not is_text:
        SubElement(cache, _CHART + "formatCode").text = "General"
    SubElement(cache, _CHART + "ptCount", val=str(len(values)))
    for index, value in enumerate(values):
        if is_text or isinstance(value, float):
            point = SubElement(cache, _CHART + "pt", idx=str(index))
            SubElement(point, _CHART + "v").text = _written(value)
