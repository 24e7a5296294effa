"""A spreadsheet's arithmetic, on numbers and on grids of them."""

import math
import operator
from collections.abc import Callable, Sequence
from enum import Enum
from typing import Any

from xlhyper.notation import cells
from xlhyper.notation.errors import NA, NUM, FormulaError
from xlhyper.notation.ranges import as_rows
from xlhyper.xlsx.syntax import BadFormula

_NAME = "a value in arithmetic"


class Sign(Enum):
    """An operator, as opposed to text that looks like one."""

    PLUS = "+"
    MINUS = "-"
    TIMES = "*"
    OVER = "/"
    POWER = "^"
    PERCENT = "%"


def _power(base: float, exponent: float) -> float:
    return math.pow(base, exponent) if base or exponent else math.nan


# Tightest first. Each runs left to right, so 2^3^2 is 64.
_LEVELS: tuple[dict[Sign, Callable[[float, float], float]], ...] = (
    {Sign.POWER: _power},
    {Sign.TIMES: operator.mul, Sign.OVER: operator.truediv},
    {Sign.PLUS: operator.add, Sign.MINUS: operator.sub},
)


def work_out(pieces: Sequence[Any]) -> Any:
    """What these values and signs come to. A leading minus binds tightest, so -2^2 is 4."""
    values: list[Any] = []
    signs: list[Sign] = []
    leading: list[Sign] = []
    for piece in pieces:
        after_value = len(values) > len(signs)
        if not isinstance(piece, Sign):
            if after_value:
                raise BadFormula("two values stand side by side; put a comma or one of + - * / ^ between them")
            values.append(_applied(operator.mul, (-1) ** leading.count(Sign.MINUS), piece) if leading else piece)
            leading = []
        elif after_value and piece is Sign.PERCENT:
            values[-1] = _applied(operator.truediv, values[-1], 100)
        elif after_value:
            signs.append(piece)
        elif piece in (Sign.PLUS, Sign.MINUS):
            leading.append(piece)
        else:
            raise BadFormula(f"a value is missing before {piece.value}")
    if len(values) == len(signs):
        raise BadFormula(f"a value is missing after {pieces[-1].value}")
    for level in _LEVELS:
        done, looser = values[:1], []
        for sign, value in zip(signs, values[1:], strict=True):
            if sign in level:
                done[-1] = _applied(level[sign], done[-1], value)
            else:
                done.append(value)
                looser.append(sign)
        values, signs = done, looser
    return values[0]


def _applied(operation: Callable[[float, float], float], left: Any, right: Any) -> Any:
    """An operation on two values or grids, cell by cell. A single row or column repeats."""
    if not isinstance(left, list) and not isinstance(right, list):
        return _one(operation, left, right)
    return [
        [_one(operation, *pair) for pair in _paired(*rows)]
        for rows in _paired(as_rows(left, _NAME), as_rows(right, _NAME))
    ]


def _paired(left: Sequence[Any], right: Sequence[Any]) -> list[tuple[Any, Any]]:
    size = max(len(left), len(right))
    if {len(left), len(right)} - {1, size}:
        raise FormulaError(NA, "the arrays in the arithmetic differ in size")
    return [(left[place % len(left)], right[place % len(right)]) for place in range(size)]


def _one(operation: Callable[[float, float], float], *operands: Any) -> float:
    for operand in operands:
        cells.pass_on_error(operand, _NAME)
    numbers = [float(cells.number(operand, _NAME)) for operand in operands]
    try:
        answer = operation(*numbers)
    except ZeroDivisionError:
        raise FormulaError("#DIV/0!", "the formula divides by zero") from None
    except (OverflowError, ValueError):
        answer = math.nan
    if not math.isfinite(answer):
        raise FormulaError(NUM, "the arithmetic has no answer, or one too large to hold")
    return answer + 0.0  # never -0
