"""Working out a formula of our calls, constants and arithmetic, with no spreadsheet."""

import re
from collections.abc import Callable
from difflib import get_close_matches
from typing import Any

from xlhyper.formulas.catalogue import CATALOGUE
from xlhyper.formulas.declarations import Function
from xlhyper.formulas.runner import Grid, run
from xlhyper.notation import cells
from xlhyper.notation.errors import CODES, FormulaError
from xlhyper.xlsx.arithmetic import Sign, work_out
from xlhyper.xlsx.syntax import DEEPEST, STRING, BadFormula, Call, Expression, literal, parse, quoted, significant

_NO_CALL = "give a function with its arguments, such as =HYPER_ATLEAST(60,24,7,2)"
_SIGNS = {sign.value: sign for sign in Sign}
_ARRAY_ITEM = re.compile(rf'((?:{STRING}|[^",;])*)([,;]|$)')


# Gives what a `list` argument stands for, such as the content of a file.
OpenList = Callable[[Any], Any]


def evaluate(formula: str, open_list: OpenList = lambda argument: argument) -> tuple[str, Any]:
    """The kind of a formula's answer, as in `Function.returns`, and the answer as `run` gives it."""
    # Shells make double quotes hard to type, so single ones do too.
    formula = re.sub(r""""[^"]*"|'([^']*)'""", lambda m: m[0] if m[1] is None else quoted(m[1]), formula)
    nodes = significant(parse(formula.strip().removeprefix("=")))
    if not any(isinstance(node, Call) for node in nodes):
        raise BadFormula(_NO_CALL)
    call = _lone_call(nodes)
    while call and not call.name and len(call.arguments) == 1:  # parentheses around all of it
        nodes = significant(call.arguments[0])
        call = _lone_call(nodes)
    if call and call.name:
        return _function(call).returns, _call(call, 1, open_list)
    answer = _value(nodes, 0, open_list)
    if not _kinds(nodes):
        raise BadFormula(_NO_CALL)
    rows = answer if isinstance(answer, list) else [[answer]]
    numbers = [cell for row in rows for cell in row]
    of_chances = _kinds(nodes) == {"chance"} and all(0 <= number <= 1 for number in numbers)
    if not of_chances and all(number.is_integer() and abs(number) < 1e15 for number in numbers):
        rows = [list(map(int, row)) for row in rows]
    kind = "chance" if of_chances else "number"
    if isinstance(answer, list):
        return kind, Grid(rows, [])
    return kind, rows[0][0]


def _lone_call(nodes: Expression) -> Call | None:
    return nodes[0] if len(nodes) == 1 and isinstance(nodes[0], Call) else None


def _kinds(expression: Expression) -> set[str]:
    """What the calls in the arithmetic return."""
    calls = [node for node in expression if isinstance(node, Call)]
    kinds = set()
    for call in calls:
        if call.name:
            kinds.add(_function(call).returns)
        else:
            kinds |= _kinds(call.arguments[0])
    return kinds


def example_call(function: Function) -> str:
    """The function's example as it is typed, without the "="."""
    return f"{function.name}({','.join(map(_written, function.example.arguments))})"


def _written(value: Any) -> str:
    if isinstance(value, list):
        return "{" + ",".join(map(_written, value)) + "}"
    return literal(value)


def _function(call: Call) -> Function:
    function: Function | None = CATALOGUE.get(call.name.upper())
    if function is None:
        (nearest,) = get_close_matches(call.name.upper(), CATALOGUE, n=1, cutoff=0)
        raise BadFormula(f"{call.name} is not one of xlhyper's functions; the nearest is {nearest}")
    return function


def _call(call: Call, depth: int, open_list: OpenList) -> Any:
    if depth > DEEPEST:
        raise BadFormula(f"the formula is nested more than {DEEPEST} deep")
    if call.name:
        function = _function(call)
        values = [_value(argument, depth, open_list) for argument in call.arguments]
        if function.arguments and function.arguments[0].kind.is_list:
            values[0] = open_list(values[0])
        return run(function, values)
    if len(call.arguments) > 1 or not significant(call.arguments[0]):
        raise BadFormula("parentheses with no function before them must hold one value")
    return _value(call.arguments[0], depth, open_list)


def _value(expression: Expression, depth: int, open_list: OpenList) -> Any:
    """One value or the rows of a grid. Nothing at all is a blank."""
    pieces = [_piece(node, depth, open_list) for node in significant(expression)]
    return work_out(pieces) if pieces else ""


def _piece(node: str | Call, depth: int, open_list: OpenList) -> Any:
    if isinstance(node, Call):
        answer = _call(node, depth + 1, open_list)
        if isinstance(answer, Grid) and answer.errors:
            raise answer.errors[0]
        return answer.rows if isinstance(answer, Grid) else answer
    if node in _SIGNS:
        return _SIGNS[node]
    if node in ("<", ">", "=", "&", ","):
        raise BadFormula(f"{node} cannot stand there: the arithmetic is + - * / ^ % and parentheses")
    return _array(node) if node.startswith("{") else _constant(node)


def _array(written: str) -> list[list[Any]]:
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
