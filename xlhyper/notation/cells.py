"""Reading what one cell holds. Each reader takes a cell that is not blank, and the argument's name."""

import math
import re
from collections.abc import Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from numbers import Integral, Real
from typing import TypeVar

from xlhyper.notation.errors import CODES, NUM, VALUE, FormulaError

T = TypeVar("T")

# A sum in a sheet can land a hair beside the whole number that it means.
NOISE = 1e-9

_NUMBER = re.compile(r"(?P<digits>[+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]{1,4})?) *(?P<percent>%?)")


def is_blank(cell: object) -> bool:
    return cell is None or (isinstance(cell, str) and not cell.strip())


def pass_on_error(cell: object, name: str) -> None:
    """Raise the error that a cell holds, if it holds one."""
    if isinstance(cell, str) and cell in CODES:
        raise PassedOn(cell, f"{name} holds the error {cell}")


class PassedOn(FormulaError):
    """An error that was already in an argument. It outranks any complaint of ours."""


def show(cell: object) -> str:
    """A cell's content, for a message."""
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, int) and abs(cell) >= 10**15:
        return f"{Decimal(cell):.3g}"
    if isinstance(cell, (float, Fraction)):
        return f"{float(cell):.15g}"
    if isinstance(cell, str):
        line = " ".join(cell.split())
        return f'"{line}"' if len(line) <= 40 else f'"{line[:39]}…"'
    return str(cell)


def number(cell: object, name: str) -> float:
    """A cell's number, which may be typed as text or as a percentage. TRUE and FALSE are no numbers."""
    if not isinstance(cell, bool):
        if isinstance(cell, Integral):
            return int(cell)
        if isinstance(cell, (Real, Decimal)):
            return _finite(float(cell), name)
        typed = _NUMBER.fullmatch(cell.strip()) if isinstance(cell, str) else None
        if typed:
            value = Decimal(typed["digits"]) / 100 if typed["percent"] else typed["digits"]
            return _finite(float(value), name)
    raise FormulaError(VALUE, f"{name} must be a number, not {show(cell)}")


def _finite(value: float, name: str) -> float:
    if not math.isfinite(value):
        raise FormulaError(NUM, f"{name} ({value}) is not a finite number")
    return value


def whole(cell: object, name: str) -> int:
    """A whole number, of either sign."""
    if type(cell) is int or (type(cell) is float and cell.is_integer()):
        return int(cell)
    value = number(cell, name)
    nearest = round(value)
    if abs(value - nearest) > NOISE:
        raise FormulaError(NUM, f"{name} ({show(value)}) must be a whole number")
    return nearest


def count(cell: object, name: str) -> int:
    """A whole number from 0 up."""
    value = cell if type(cell) is int else whole(cell, name)
    if value < 0:
        raise FormulaError(NUM, f"{name} ({show(value)}) cannot be negative")
    return value


def amount(cell: object, name: str) -> Fraction | int:
    """A count that may be fractional."""
    value = number(cell, name)
    if abs(value - round(value)) <= NOISE:
        return count(value, name)
    if value < 0:
        raise FormulaError(NUM, f"{name} ({show(value)}) cannot be negative")
    return Fraction(value)


def chance(cell: object, name: str) -> float:
    """A number from 0 to 1."""
    value = number(cell, name)
    if not -1e-15 <= value <= 1 + 1e-15:
        raise FormulaError(NUM, f"{name} ({show(value)}) must be from 0 to 1, such as 0.9 or 90%")
    return min(max(value, 0), 1)


def text(cell: object, name: str) -> str:
    """Text, where a sheet may have turned it into a number: the cost 3, or the label 2."""
    if isinstance(cell, str):
        return cell
    if isinstance(cell, bool) or not isinstance(cell, (Real, Decimal)):
        raise FormulaError(VALUE, f"{name} must be text, not {show(cell)}")
    return show(number(cell, name))


def choice(options: Mapping[str, T], cell: object, name: str) -> T:
    """What a cell's word stands for among these options, in any letter case."""
    if isinstance(cell, str):
        word = cell.strip().lower()
        if word in options:
            return options[word]
    raise FormulaError(VALUE, f"{name} must be {one_of(map(show, options))}, not {show(cell)}")


def one_of(words: Iterable[str]) -> str:
    """Alternatives for a sentence: "white, red or green"."""
    *others, last = words
    return f"{', '.join(others)} or {last}" if others else last


def percent(chance: float) -> str:
    """A chance as a percentage with one decimal, but never 0.0% for what can happen, nor 100.0% for what can fail."""
    shown = f"{chance:.1%}"
    if shown == "0.0%" and chance:
        return "<0.1%"
    if shown == "100.0%" and chance < 1:
        return ">99.9%"
    return shown


def as_sentence(reason: str) -> str:
    """An error's reason, with a capital and a full stop."""
    if "_" not in reason.split()[0]:  # an argument's name, such as deck_size, keeps its spelling
        reason = reason[0].upper() + reason[1:]
    return reason if reason[-1] in ".?!" else f"{reason}."
