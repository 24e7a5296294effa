"""The cells of a sheet, and the values that the file holds for them."""

import math
import re
from datetime import datetime, timedelta
from enum import Enum
from functools import cached_property
from xml.etree.ElementTree import Element

from xlhyper.xlsx.areas import Area, Position, read_area, read_position
from xlhyper.xlsx.package import MAIN, Package
from xlhyper.xlsx.parts import damaged
from xlhyper.xlsx.unchanged import AnError, Held

FORMULA, VALUE = MAIN + "f", MAIN + "v"

_DAY_ZERO = datetime(1899, 12, 30)
_ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")


class Missing(Enum):
    """The value of a formula that no program has worked out."""

    VALUE = "missing"


Value = Held | Missing | None  # None is a blank


class Values:
    """Reads the value in a cell's XML."""

    def __init__(self, package: Package) -> None:
        self._package = package
        settings = package.read(package.workbook).find(MAIN + "calcPr")
        # XlsxWriter puts 0 in every formula, and asks for a recalculation. A spreadsheet's own save clears the request.
        self.zero_is_a_placeholder = settings is not None and settings.get("fullCalcOnLoad") in ("1", "true")
        self.out_of_date = settings is not None and settings.get("calcCompleted") in ("0", "false")

    @cached_property
    def _strings(self) -> list[str]:
        parts = [link.target for link in self._package.links(self._package.workbook) if link.kind == "sharedStrings"]
        return [_rich_text(item) for part in parts for item in self._package.read(part).iter(MAIN + "si")]

    def of(self, cell: Element) -> Value:
        kind = cell.get("t", "n")
        written = None
        is_formula = False
        for child in cell:
            if child.tag == VALUE:
                written = child.text or ""
            elif child.tag == FORMULA:
                is_formula = bool(child.text) or child.get("t") is not None
            elif child.tag == MAIN + "is":
                return _rich_text(child)
        if written is None or (not written and kind != "str"):
            return Missing.VALUE if is_formula else None
        try:
            value = self._read(kind, written)
        except (ValueError, IndexError):
            raise damaged(self._package.name, f"a cell holds the unreadable value {written[:20]!r}") from None
        is_placeholder = is_formula and self.zero_is_a_placeholder and kind == "n" and not value
        return Missing.VALUE if is_placeholder else value

    def _read(self, kind: str, written: str) -> Held:
        match kind:
            case "n":
                number = float(written)
                return number if math.isfinite(number) else AnError.OTHER
            case "s":
                return self._strings[int(written)]
            case "b":
                return written in ("1", "true")
            case "e":
                return AnError.NA if written == "#N/A" else AnError.OTHER
            case "d":
                return _days(written)
        return _unescaped(written)


def _days(moment: str) -> float:
    """A date or time, which a few writers give as ISO text, as the number that formulas see."""
    dated = moment if "-" in moment[:5] else f"{_DAY_ZERO:%Y-%m-%d}T{moment.removeprefix('T')}"
    return (datetime.fromisoformat(dated).replace(tzinfo=None) - _DAY_ZERO) / timedelta(days=1)


def _rich_text(item: Element) -> str:
    runs = (*item.iterfind(MAIN + "t"), *item.iterfind(f"{MAIN}r/{MAIN}t"))  # not the phonetic guides
    return _unescaped("".join(run.text or "" for run in runs))


def escaped(words: str) -> str:
    """Text as a cell's value spells it, since XML cannot hold most control characters."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)", lambda m: f"_x{ord(m[0]):04X}_", words)


def _unescaped(written: str) -> str:
    decoded = _ESCAPE.sub(lambda match: chr(int(match[1], 16)), written)
    return decoded.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


class Sheet:
    """One sheet of a user's workbook, with its cells by position."""

    def __init__(self, package: Package, name: str, part: str, values: Values) -> None:
        self.name, self.part = name, part
        self.root = package.read(part)
        self._values = values
        self._read: dict[Position, Value] = {}
        self.cells: dict[Position, Element] = {}
        self.rows: dict[int, Element] = {}
        row = 0
        for line in self.root.iterfind(f"{MAIN}sheetData/{MAIN}row"):
            number = line.get("r", "")
            row = int(number) if number.isdecimal() else row + 1
            self.rows[row] = line
            position = (row, 0)
            for cell in line.findall(MAIN + "c"):
                position = read_position(cell.get("r", "")) or (row, position[1] + 1)  # addresses are optional
                self.cells[position] = cell

    @cached_property
    def extent(self) -> Position:
        """The last row and the last column in use."""
        last_row = max((row for row, _ in self.cells), default=1)
        last_column = max((column for _, column in self.cells), default=1)
        return last_row, last_column

    @cached_property
    def arrays(self) -> dict[Position, Area]:
        """The cells that each array formula fills, by the cell that holds the formula."""
        areas = (read_area(self.name, f.get("ref", "")) for f in self.root.iter(FORMULA) if f.get("t") == "array")
        return {(area.top, area.left): area for area in areas if area}

    def value(self, position: Position) -> Value:
        if position not in self._read and position in self.cells:
            self._read[position] = self._values.of(self.cells[position])
        return self._read.get(position)

    def values_in(self, area: Area) -> dict[Position, Held | Missing]:
        """The value of each of an area's cells that is not blank."""
        positions = area.positions() if area.size <= len(self.cells) else filter(area.holds, self.cells)
        values: dict[Position, Held | Missing] = {}
        for position in positions:
            value = self.value(position)
            if value is not None:
                values[position] = value
        return values
