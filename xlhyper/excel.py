"""Every function as an xlwings UDF. This is the module to name in xlwings' settings, and xlwings Lite's plugin."""

import sys
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import xlwings as xw

from xlhyper.formulas import in_cells, in_python
from xlhyper.formulas.catalogue import CATALOGUE, COMMON
from xlhyper.formulas.declarations import Function
from xlhyper.notation.ranges import filled_part

__all__ = list(CATALOGUE)

# COM hands over an error as this plus Excel's number for it. xlwings turns only the older ones into text.
_COM_ERROR = -2146828288
ERROR_NUMBERS = {
    "#NULL!": 2000,
    "#DIV/0!": 2007,
    "#VALUE!": 2015,
    "#REF!": 2023,
    "#NAME?": 2029,
    "#NUM!": 2036,
    "#N/A": 2042,
    "#GETTING_DATA": 2043,
    "#SPILL!": 2045,
    "#CONNECT!": 2046,
    "#BLOCKED!": 2047,
    "#UNKNOWN!": 2048,
    "#FIELD!": 2049,
    "#CALC!": 2050,
    "#BUSY!": 2051,
}
_ERROR_CODES = {number: code for code, number in ERROR_NUMBERS.items()}

_LONGEST_IN_AN_ARRAY = 255  # VBA fails the whole array for one longer text
_PROSE = ("MULLIGAN_ADVICE", "LIST_NOTES", "HYPER_ERRORS")  # other tables must keep their rows


def _cells(value: Any) -> Any:
    """Values as xlwings gives them, with each of COM's errors as its code."""
    if isinstance(value, list | tuple):
        return [_cells(item) for item in value]
    if isinstance(value, int) and 2000 <= value - _COM_ERROR < 2100:
        return _ERROR_CODES.get(value - _COM_ERROR, "#VALUE!")
    return value


def _call(function: Function, values: list[Any]) -> Any:
    """A function's answer, in a shape that VBA can take."""
    trimmed = [
        filled_part(value) if argument.kind.is_list else value
        for argument, value in zip(function.arguments, values, strict=True)
    ]
    answer = in_cells.call(function, _cells(trimmed))
    if not isinstance(answer, list) or sys.platform == "emscripten":  # xlwings Lite has no VBA
        return answer
    if len(answer) == len(answer[0]) == 1:  # outside an array, a text may have any length
        return answer[0][0]
    return [line for row in answer for line in _within_vba(row, runs_on=function.name in _PROSE)]


def _within_vba(row: list[Any], *, runs_on: bool) -> Iterator[list[Any]]:
    """The row with its long texts cut. If it `runs_on`, the rest of the last one follows below."""
    parts = [_split(cell) if isinstance(cell, str) else (cell, "") for cell in row]
    yield [start for start, _ in parts]
    _, rest = parts[-1]
    if runs_on and rest:
        yield from _within_vba([*[""] * (len(row) - 1), rest], runs_on=True)


def _split(text: str) -> tuple[str, str]:
    """The start of a text that fits in an array, and the rest. VBA counts in UTF-16, where an emoji is two."""
    units = text.encode("utf-16-le", "surrogatepass")
    if len(units) <= 2 * _LONGEST_IN_AN_ARRAY:
        return text, ""
    start = units[: 2 * (_LONGEST_IN_AN_ARRAY - 1)].decode("utf-16-le", "ignore")
    start = start.rpartition(" ")[0] or start
    return f"{start}…", text[len(start) :].lstrip()


def category_of(function: Function) -> str:
    """Where the Function Wizard lists a function. It sorts by name, so only a category can put the common first."""
    return "xlhyper" if function.name in COMMON else "xlhyper: more"


def _udf(function: Function) -> Callable[..., Any]:
    """A function as xlwings wants it: with a real signature, and help for each argument."""
    # No type hints: xlwings would take them for converters.
    udf = in_python.define(
        function.name,
        [argument.name if argument.required else f"{argument.name}=None" for argument in function.arguments],
        [f"return call([{', '.join(argument.name for argument in function.arguments)}])"],
        __name__=__name__,
        call=partial(_call, function),
    )
    udf.__doc__ = function.help
    for argument in function.arguments:
        # ndim keeps a row apart from a column, and err_to_str keeps an error apart from a blank.
        udf = xw.arg(argument.name, doc=argument.tip, ndim=2, err_to_str=True)(udf)
    return xw.func(category=category_of(function))(udf)


globals().update({name: _udf(function) for name, function in CATALOGUE.items()})
