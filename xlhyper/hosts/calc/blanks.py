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
_CELL = re.compile(r"(?P<sheet>\$?(?:'(?:[^']|'')*'|\w+)\.)?\$?[A-Z]{1,3}\$?[0-9]+")
_NUMBER = re.compile(r"-?[0-9]+\.?[0-9]*")
_FRESH = 0.2  # seconds: long enough for the next cell of a recalculation, and too short for an edit

_UNKNOWN = object()  # what a formula gives: asking for that in the middle of a recalculation is not safe


class _Blank(NamedTuple):
    """An argument that refers to a blank cell."""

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
    blanks = set()
    doubtful = []
    for place in zeros:
        argument = function.arguments[place]
        # Where 0 means nothing, or is the default, there is no need to look.
        if argument.kind.choices or argument.kind.is_text:
            blanks.add(place)
        elif argument.default != 0:
            doubtful.append(place)
    if doubtful:
        scan = _scanned(function, document)
        # Most tables have no blank at all, and to go through every call for each of their cells would be slow.
        for place in sorted(scan.blank_places.intersection(doubtful)):
            alike = [call for call in scan.calls if _could_give(call, values)]
            if _is_blank_in_each(alike, place, function.arguments[place].name):
                blanks.add(place)
    return [None if place in blanks else value for place, value in enumerate(values)]


def _is_blank_in_each(calls: Sequence[Sequence[Any]], place: int, name: str) -> bool:
    """Whether these calls have a blank cell for an argument. It is an error if only some of them do."""
    cells = [call[place].cell for call in calls if isinstance(call[place], _Blank)]
    if 0 < len(cells) < len(calls):
        reason = f"{name} may be the blank cell {cells[0]}, which LibreOffice cannot tell from 0; fill it in"
        raise FormulaError(VALUE, f"{reason}, or write it as a range, like B2:B2")
    return bool(cells)


def _could_give(call: Sequence[Any], values: Sequence[Any]) -> bool:
    """Whether these values could have come from a call."""
    for given, value in zip(call, values):
        arrives_as = 0 if isinstance(given, _Blank) else given
        if given is not _UNKNOWN and value != arrives_as:
            return False
    return True


def _calls(function: Function, document: Any) -> Iterator[list[Any]]:
    """What is known of the arguments of each call of a function. Those that are left out are None."""
    opening = f"{IMPLEMENTATION}.{method_name(function.name)}(".upper()
    for sheet in document.Sheets:
        for formula in _formulas(sheet, function.name):
            for texts in _arguments(formula, opening):
                given = [_given(text.strip(), sheet, document) for text in texts]
                left_out = [None] * (len(function.arguments) - len(texts))
                yield given + left_out


def _scanned(function: Function, document: Any) -> _Scan:
    """A document's calls of a function, which are looked through again only once they may have changed."""
    key = document.RuntimeUID, function.name
    if key not in _scans or time.monotonic() > _scans[key].fresh_until:
        calls = list(_calls(function, document))
        blank_places = {place for call in calls for place, given in enumerate(call) if isinstance(given, _Blank)}
        _scans[key] = _Scan(calls, blank_places, time.monotonic() + _FRESH)
    return _scans[key]


def _formulas(sheet: Any, word: str) -> set[str]:
    """The different formulas of a sheet that have a word in them."""
    search = sheet.createSearchDescriptor()
    search.SearchString = word
    return {formula for area in sheet.findAll(search) or () for row in area.getFormulaArray() for formula in row}


def _arguments(formula: str, opening: str) -> Iterator[list[str]]:
    """The text of each argument, for each call that opens so."""
    tokens = _TOKEN.findall(formula.removeprefix("{"))
    starts = [place for place, token in enumerate(tokens) if token.upper() == opening]
    for start in starts:
        texts = [""]
        depth = 0
        for token in tokens[start + 1 :]:
            if token.endswith("("):
                depth += 1
            elif token == ")":
                depth -= 1
            if depth < 0:
                break
            if token == ";" and not depth:
                texts.append("")
            else:
                texts[-1] += token
        yield texts


def _given(text: str, sheet: Any, document: Any) -> Any:
    """What an argument's text stands for: None, a number, a text, a `_Blank`, or `_UNKNOWN`."""
    if not text:
        return None
    if _NUMBER.fullmatch(text):
        return float(text)
    if re.fullmatch(r'"[^"]*"', text):
        return text[1:-1]
    cells = _referred_to(text, sheet, document)
    if cells is None:
        return _UNKNOWN
    cell = cells.getCellByPosition(0, 0)
    kind = cell.Type.value
    if kind == "EMPTY":
        return _Blank(text)
    return cell.Value if kind == "VALUE" else _UNKNOWN


def _referred_to(text: str, sheet: Any, document: Any) -> Any:
    """The range of the one cell that an address or a name refers to, or None if the text is neither."""
    address = _CELL.fullmatch(text)
    if address and address["sheet"]:
        return document.Sheets.getCellRangesByName(text)[0]
    if address:
        return sheet.getCellRangeByName(text)
    for names in (sheet.NamedRanges, document.NamedRanges):
        if names.hasByName(text):
            named = names.getByName(text)
            # A relative name is another cell for each caller. An absolute one is like $Sheet1.$B$2.
            is_one_fixed_cell = _CELL.fullmatch(named.Content) and named.Content.count("$") > 2
            return named.ReferredCells if is_one_fixed_cell else None
    return None
