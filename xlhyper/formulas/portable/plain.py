"""Turning one call into built-in formulas, with guards so that bad input gives an error and never a number."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

from xlhyper.errors import XlhyperError
from xlhyper.formulas.arguments import KEEP
from xlhyper.formulas.catalogue import builtin
from xlhyper.formulas.catalogue.builtin_mulligans import NO_MULLIGANS
from xlhyper.formulas.declarations import Argument, Function
from xlhyper.notation.cells import NOISE
from xlhyper.notation.checks import LARGEST_DECK

_DIGITS = re.compile(r"[0-9]{1,15}")
_CELL = re.compile(r"(?:'[^']+'!|\w+!)?\$?[A-Z]{1,3}\$?[0-9]+")
_WORD = re.compile(r'"([A-Za-z ]*)"')

# What a blank means in the optional arguments that have no default of their own.
_WHEN_BLANK = {"high": str(LARGEST_DECK), "unseen": "-1"}
_SAME_AS = {"wanted": "turn"}

Options = Mapping[str, Sequence[str]]


class NoPlainForm(XlhyperError):
    """The call cannot be written in built-in formulas. The message says why."""


def plain_form(
    function: Function, operands: Sequence[str | None], *, guarded: bool = True, options: Options | None = None
) -> str:
    """The call as formula text that is safe as an operand.

    Each operand is text for one value that is itself safe as an operand, or None where omitted.
    Without guards, the caller answers for the arguments being possible, whole and not blank.
    `options` lists the only words that some operands can be, which makes for a shorter form.
    """
    plain = function.plain
    if plain is None:
        raise NoPlainForm(f"{function.name} has no plain form")
    function.check_argument_count(len(operands))
    guards: list[str] = []
    values: dict[str, str | None] = {}
    for position, argument in enumerate(function.arguments):
        operand = operands[position] if position < len(operands) else None
        fallback = values[_SAME_AS[argument.name]] if argument.name in _SAME_AS else _default(argument)
        values[argument.name], checks = _read(argument, operand, fallback, guarded, options or {})
        guards += checks
    answer = plain.answer(*values.values())
    if guarded:
        guards += [test for test in plain.possible(*values.values()) if not _always_holds(test)]
    return f"IF(AND({','.join(guards)}),{answer},#NUM!)" if guards else answer


def words_for(argument: Argument) -> tuple[str, ...]:
    """The words that a plain form takes for it, if it takes words. A blank is the first of them."""
    return ("", NO_MULLIGANS) if argument is KEEP else argument.kind.choices


def _default(argument: Argument) -> str | None:
    if words := words_for(argument):
        return _word(words[0])
    return None if argument.default is None else str(argument.default)


def _read(
    argument: Argument, operand: str | None, fallback: str | None, guarded: bool, options: Options
) -> tuple[str | None, list[str]]:
    """The argument's value as formula text, and the tests that it must pass."""
    kind = argument.kind
    if operand is None or operand == '""':
        return ("0", ["#VALUE!"]) if argument.required else (fallback, [])
    if words := words_for(argument):
        quoted_word = _WORD.fullmatch(operand)
        if quoted_word:
            word = quoted_word[1].strip().lower()
            if word in words:
                return _word(word), []
        if not guarded:
            return builtin.Choice(operand, options.get(operand, words)), []
        typed = builtin.Choice(f"TRIM({operand})", words)
        return typed, [typed.is_valid()]
    if not guarded or _DIGITS.fullmatch(operand):
        return operand, []
    if operand.upper() in ("TRUE", "FALSE"):
        return "0", ["#VALUE!"]
    value = operand if kind.is_measure else f"ROUND({operand},0)"  # built-ins would truncate 2.9999999999999996
    # In LibreOffice TRUE is also a number, and ISLOGICAL can be trusted only on a cell.
    logical = f">ISLOGICAL({operand})" if _CELL.fullmatch(operand) else ""
    tests = [f"ISNUMBER({operand}){logical}"]
    if not kind.is_measure:
        tests.append(f"ABS({operand}-{value})<={NOISE:.0E}")
    if kind.lowest == 0:
        tests.append(f"{value}>=0")
    if argument.required:
        return value, tests
    when_blank = fallback or _WHEN_BLANK[argument.name]
    return f'IF({operand}="",{when_blank},{value})', [f'IF({operand}="",TRUE,AND({",".join(tests)}))']


def _word(option: str) -> str:
    return builtin.Choice(f'"{option}"', [option])


@lru_cache(maxsize=1024)
def _always_holds(test: str) -> bool:
    """Whether a guard compares two constants and is TRUE, as 7<=60 is."""
    low, _, high = test.partition("<=")
    return bool(_DIGITS.fullmatch(low) and _DIGITS.fullmatch(high) and int(low) <= int(high))
