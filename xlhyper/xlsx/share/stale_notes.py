"""A sentence beside frozen cells, which shows once they have turned to #N/A."""

import re
from collections.abc import Iterable, Iterator
from xml.etree.ElementTree import Element

from xlhyper.xlsx.areas import LAST_COLUMN, Area, Position, around, read_area
from xlhyper.xlsx.markup import insert_after
from xlhyper.xlsx.package import MAIN
from xlhyper.xlsx.syntax import STRING, quoted
from xlhyper.xlsx.workbook.book import UserBook
from xlhyper.xlsx.workbook.edits import write_frozen
from xlhyper.xlsx.workbook.sheets import Sheet
from xlhyper.xlsx.workbook.sites import cell_formulas

WORDS = "Out of date: its inputs have changed. Undo that, or ask the sender for a new copy."

_FARTHEST = 12  # columns to the right
_REFERENCE = re.compile(
    rf"{STRING}|(?:'((?:[^']|'')+)'!|([\w.]+)!)?(?<![\w.])([$A-Z]+[$0-9]*:[$A-Z]+[$0-9]*|[$A-Z]+[$0-9]+|[$0-9]+:[$0-9]+)(?![\w(])"
)


class StaleNotes:
    """Writes "Out of date" notes in cells that are free: empty, and no part of anything that a formula reads."""

    def __init__(self, book: UserBook) -> None:
        self._book = book
        self._taken = {table.area for table in book.tables.values()}
        texts = {(name.scope, name.formula) for name in book.names}
        for sheet in book.sheets.values():
            texts |= {(sheet.name, site.formula) for site in cell_formulas(sheet, bool)}
            texts |= {(sheet.name, merged.get("ref", "")) for merged in sheet.root.iter(MAIN + "mergeCell")}
            self._taken |= set(sheet.arrays.values())
        self._taken |= {area for sheet, text in texts for area in self._areas_in(text, sheet)}
        self._single = {area for area in self._taken if area.size == 1}
        self._taken -= self._single

    def _areas_in(self, text: str, own: str) -> Iterator[Area]:
        for in_quotes, bare, cells in _REFERENCE.findall(text):
            if not cells:
                continue
            sheet = in_quotes.replace("''", "'") or bare or own
            area = read_area(sheet, cells)
            if area:
                yield area

    def add(self, frozen: Iterable[Area]) -> None:
        """Put a note in the nearest free cell at the top right of each area. Areas may share a note."""
        beside: dict[tuple[str, Position], list[Position]] = {}
        for area in frozen:
            if free := self._free(area):
                beside.setdefault((area.sheet, free), []).append((area.top, area.left))
        for (name, position), anchors in beside.items():
            stale = ",".join(f"ISNA({around(name, [anchor]).cells()})" for anchor in anchors)
            self._write(self._book.sheets[name], position, f'IF(OR({stale}),{quoted(WORDS)},"")')

    def _free(self, area: Area) -> Position | None:
        sheet = self._book.sheets[area.sheet]
        taken = [other for other in self._taken if other.sheet == area.sheet and other.top <= area.top <= other.bottom]
        for column in range(area.right + 1, min(area.right + _FARTHEST, LAST_COLUMN) + 1):
            position = area.top, column
            is_read = around(area.sheet, [position]) in self._single or any(other.holds(position) for other in taken)
            if sheet.value(position) is None and not is_read:
                return position
        return None

    def _write(self, sheet: Sheet, position: Position, formula: str) -> None:
        row, column = position
        if position not in sheet.cells:
            before = next(sheet.cells[row, left] for left in range(column - 1, 0, -1) if (row, left) in sheet.cells)
            sheet.cells[position] = Element(MAIN + "c", r=around(sheet.name, [position]).cells())
            insert_after(sheet.rows[row], before, sheet.cells[position])
            # Both only speed up reading, and would now be too small.
            sheet.rows[row].attrib.pop("spans", "")
            for dimension in sheet.root.findall(MAIN + "dimension"):
                sheet.root.remove(dimension)
        write_frozen(sheet.cells[position], formula, "")
