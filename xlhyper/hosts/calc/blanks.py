"""Telling a blank cell from 0 in LibreOffice, which hands an add-in 0 for both, whatever the parameter's type.

Nor does it say which cell is calling. So where a 0 arrives, the document's calls of that function are looked through
for those that could have given these arguments. If each has a blank cell there, it is a blank.
"""

import re
import time
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from xlhyper.formulas.declarations import Function
from xlhyper.hosts.calc.names import IMPLEMENTATION, method_name
from xlhyper.notation.errors import VALUE, FormulaError

_TOKEN = re.compile(r"""\{[^{}]*\}|"(?:[^"]|"")*"|'(?:[^']|'')*'|[\w.]*\(|.""", re.DOTALL)
_CELL = re.compile(r"(\$?(?:'(?:[^']|'')*'|\w+)\.)?\$?[A-Z]{1,3}\$?[0-9]+")
_NUMBER = re.compile(r"-?[0-9]+\.?[0-9]*")
_FRESH = 0.2  # seconds: long enough for the next cell of a recalculation, and too short for an edit

_UNKNOWN = object()  # what a formula gives: asking for that in the middle of a recalculation is not safe


class _Blank(NamedTuple):
    cell: str


class _Scan(NamedTuple):
    """A document's calls of one function."""

    calls: list[list[Any]]
    """What is known of the arguments of each."""
    blank_places: set[int]
    """The arguments for which any of them has a blank cell."""
    fresh_until: float


_scans: dict[tuple[str, str], _Scan] = {}


def with_blanks(function: Function, values: Sequence[Any], document: Any) -> list[Any]:
    """The values, with None for each 0 that stands for a blank cell."""
    zeros = [place for place, value in enumerate(values) if value == 0]
    kinds = [function.arguments[place].kind for place in zeros]
    # Where 0 means nothing, or is the default, there is no need to look.
    blanks = {place for place, kind in zip(zeros, kinds) if kind.choices or kind.is_text}
    if doubtful := [place for place in zeros if place not in blanks and function.arguments[place].default != 0]:
        scan = _scanned(function, document)
        # Most tables have no blank at all, and to go through every call for each of their cells would be slow.
        for place in sorted(scan.blank_places.intersection(doubtful)):
            alike = [call for call in scan.calls if _could_give(call, values)]
            cells = [call[place].cell for call in alike if isinstance(call[place], _Blank)]
            if 0 < len(cells) < len(alike):
                name, (cell, *_) = function.arguments[place].name, cells
                reason = f"{name} may be the blank cell {cell}, which LibreOffice cannot tell from 0; fill it in"
                raise FormulaError(VALUE, f"{reason}, or write it as a range, like B2:B2")
            blanks |= {place} if cells else set()
    return [None if place in blanks else value for place, value in enumerate(values)]


def _could_give(call: Sequence[Any], values: Sequence[Any]) -> bool:
    return all(
        given is _UNKNOWN or value == (0 if isinstance(given, _Blank) else given) for given, value in zip(call, values)
    )


def _scanned(function: Function, document: Any) -> _Scan:
    key = document.RuntimeUID, function.name
    if key not in _scans or time.monotonic() > _scans[key].fresh_until:
        spelled = f"{IMPLEMENTATION}.{method_name(function.name)}(".upper()
        calls = [
            [_given(text.strip(), sheet, document) for text in texts] + [None] * (len(function.arguments) - len(texts))
            for sheet in document.Sheets
            for formula in _formulas(sheet, function.name)
            for texts in _arguments(formula, spelled)
        ]
        blank_places = {place for call in calls for place, given in enumerate(call) if isinstance(given, _Blank)}
        _scans[key] = _Scan(calls, blank_places, time.monotonic() + _FRESH)
    return _scans[key]


def _formulas(sheet: Any, word: str) -> set[str]:
    search = sheet.createSearchDescriptor()
    search.SearchString = word
    return {formula for area in sheet.findAll(search) or () for row in area.getFormulaArray() for formula in row}


def _arguments(formula: str, opening: str) -> Iterator[list[str]]:
    """The text of each argument, for each call that opens so."""
    tokens = _TOKEN.findall(formula.removeprefix("{"))
    for start in (place for place, token in enumerate(tokens) if token.upper() == opening):
        texts, depth = [""], 0
        for token in tokens[start + 1 :]:
            depth += token.endswith("(") - (token == ")")
            if depth < 0:
                break
            if token == ";" and not depth:
                texts.append("")
            else:
                texts[-1] += token
        yield texts


def _given(text: str, sheet: Any, document: Any) -> Any:
    if not text:
        return None
    if _NUMBER.fullmatch(text):
        return float(text)
    if re.fullmatch(r'"[^"]*"', text):
        return text[1:-1]
    if match := _CELL.fullmatch(text):
        cells = document.Sheets.getCellRangesByName(text)[0] if match[1] else sheet.getCellRangeByName(text)
    else:
        names = next((names for names in (sheet.NamedRanges, document.NamedRanges) if names.hasByName(text)), None)
        named = names and names.getByName(text)
        # A relative name is another cell for each caller.
        cells = (
            named.ReferredCells if named and _CELL.fullmatch(named.Content) and named.Content.count("$") > 2 else None
        )
    if cells is None:
        return _UNKNOWN
    cell = cells.getCellByPosition(0, 0)
    kind = cell.Type.value
    return _Blank(text) if kind == "EMPTY" else cell.Value if kind == "VALUE" else _UNKNOWN
