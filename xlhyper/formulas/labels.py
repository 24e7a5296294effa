"""The labels on a deck's rows: names and tags."""

from __future__ import annotations

import re
import unicodedata

from xlhyper.formulas import cells
from xlhyper.formulas.ranges import Rows

LabelRows = list[list[frozenset[str]]]


def normal(label: str) -> str:
    return unicodedata.normalize("NFC", label.strip().casefold())


def read(rows: Rows, name: str) -> LabelRows:
    return [[frozenset() if cells.is_blank(cell) else _in_cell(cell, name) for cell in row] for row in rows]


def _in_cell(cell: object, name: str) -> frozenset[str]:
    whole = normal(cells.text(cell, name))
    return frozenset(piece.strip() for piece in (whole, *re.split("[,;]", whole))) - {""}


def per_count(table: LabelRows, counts: int) -> list[frozenset[str] | None]:
    """The labels for each count, or None where blank. A single row of labels may lie along a row of counts."""
    rows = [[cell] for cell in table[0]] if len(table) == 1 and counts > 1 else table
    return [frozenset().union(*row) or None for row in rows]
