"""Tables, and the cells that a reference such as Deck[[#This Row],[Copies]] stands for."""

import re
from xml.etree.ElementTree import Element

from xlhyper.xlsx.areas import Area
from xlhyper.xlsx.package import MAIN

_ITEM = re.compile(r"\[((?:[^\[\]']|'.)*)\]")
_LINE_BREAK = re.compile("_x000a_", re.IGNORECASE)


class NamedTable:
    """A range that the user has formatted as a table, so that formulas can name its columns."""

    def __init__(self, part: str, root: Element, area: Area) -> None:
        self.part, self.root, self.area = part, root, area
        self.name = root.get("displayName", "")
        self.columns = list(root.iter(MAIN + "tableColumn"))
        self._numbers = {_key(column.get("name", "")): number for number, column in enumerate(self.columns, area.left)}
        has_headers = root.get("headerRowCount") != "0"
        has_totals = root.get("totalsRowCount", "0") != "0"
        self.first_row = area.top + 1 if has_headers else area.top
        self.last_row = area.bottom - 1 if has_totals else area.bottom

    def select(self, brackets: str, row: int) -> Area | None:
        """What the bracketed part of a reference stands for, in a formula on `row`."""
        inside = brackets[1:-1].strip()
        items = ["#This Row"] if inside.startswith("@") else []
        inside = inside.removeprefix("@")
        if inside.startswith("["):
            items += _ITEM.findall(inside)
        elif inside:
            items.append(inside)
        spans = {
            "#all": (self.area.top, self.area.bottom),
            "#data": (self.first_row, self.last_row),
            "#headers": (self.area.top, self.area.top),
            "#totals": (self.area.bottom, self.area.bottom),
            "#this row": (row, row),
        }
        rows: list[int] = []
        columns: list[int] = []
        for item in items:
            if item.lower() in spans:
                rows += spans[item.lower()]
                continue
            column_name = re.sub("'(.)", r"\1", item)  # an apostrophe escapes the next character
            number = self._numbers.get(_key(column_name))
            if not number:
                return None
            columns.append(number)
        rows = rows or [*spans["#data"]]
        columns = columns or [self.area.left, self.area.right]
        return Area(self.area.sheet, min(rows), min(columns), max(rows), max(columns))


def is_this_row(reference: str) -> bool:
    return "[@" in reference or "[#this row]" in reference.lower()


def _key(column_name: str) -> str:
    return _LINE_BREAK.sub("\n", column_name).strip().lower()
