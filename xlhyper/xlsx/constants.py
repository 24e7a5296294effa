"""Working out a call whose arguments are constants or other such calls, with no spreadsheet."""

import re
from difflib import get_close_matches
from typing import Any

from xlhyper.formulas import cells
from xlhyper.formulas.catalogue import CATALOGUE
from xlhyper.formulas.declarations import Function
from xlhyper.formulas.errors import CODES, FormulaError
from xlhyper.formulas.runner import Grid, run
from xlhyper.xlsx.syntax import DEEPEST, STRING, BadFormula, Call, Expression, literal, parse, quoted, significant, text

_ARRAY_ITEM = re.compile(rf'((?:{STRING}|[^",;])*)([,;]|$)')


def evaluate(formula: str) -> tuple[Function, Any]:
    """The function called, and its answer as `run` gives it."""
    # Shells make double quotes hard to type, so single ones do too.
    formula = re.sub(r""""[^"]*"|'([^']*)'""", lambda m: m[0] if m[1] is None else quoted(m[1]), formula)
    nodes = significant(parse(formula.strip().removeprefix("=")))
    if len(nodes) != 1 or not isinstance(nodes[0], Call) or not nodes[0].name:
        raise BadFormula("give one function with its arguments, such as =HYPER_ATLEAST(60,24,7,2)")
    return _call(nodes[0], 1)


def example_call(function: Function) -> str:
    """The function's example as it is typed, without the "="."""
    return f"{function.name}({','.join(map(_written, function.example.arguments))})"


def _written(value: Any) -> str:
    if isinstance(value, list):
        return "{" + ",".join(map(_written, value)) + "}"
    return literal(value)


def _call(call: Call, depth: int) -> tuple[Function, Any]:
    if depth > DEEPEST:
        raise BadFormula(f"the formula is nested more than {DEEPEST} deep")
    function = CATALOGUE.get(call.name.upper())
    if function is None:
        (nearest,) = get_close_matches(call.name.upper(), CATALOGUE, n=1, cutoff=0)
        raise BadFormula(f"{call.name} is not one of xlhyper's functions; the nearest is {nearest}")
    return function, run(function, [_argument(argument, depth) for argument in call.arguments])


def _argument(argument: Expression, depth: int) -> Any:
    nodes = significant(argument)
    if any(isinstance(node, Call) for node in nodes):
        if len(nodes) > 1 or isinstance(nodes[0], str) or not nodes[0].name:
            raise BadFormula(
                "an argument must be a number, text, an array or one function; there is no arithmetic here"
            )
        answer = _call(nodes[0], depth + 1)[1]
        if isinstance(answer, Grid) and answer.errors:
            raise answer.errors[0]
        return answer.rows if isinstance(answer, Grid) else answer
    written = text(argument).strip()
    if not (written.startswith("{") and written.endswith("}")):
        return _constant(written)
    rows: list[list[Any]] = [[]]
    for item, separator in _ARRAY_ITEM.findall(written[1:-1]):
        rows[-1].append(_constant(item.strip()))
        if not separator:
            break
        if separator == ";":
            rows.append([])
    return rows


def _constant(written: str) -> Any:
    if not written or written in CODES:
        return written
    if re.fullmatch(STRING, written):
        return written[1:-1].replace('""', '"')
    if written.upper() in ("TRUE", "FALSE"):
        return written.upper() == "TRUE"
    try:
        return cells.number(written, "an argument")
    except FormulaError:
        hint = "put commas between arguments" if ";" in written else "text goes in quotes, and there are no cells here"
        raise BadFormula(f"{cells.show(written)} is not a number, text or an array: {hint}") from None
