"""The functions as named LAMBDAs, which Excel 365 and 2024 calculate with nothing installed."""

from __future__ import annotations

import re
from collections.abc import Mapping

from xlhyper.formulas.catalogue import CATALOGUE
from xlhyper.formulas.declarations import Function
from xlhyper.formulas.portable.lambda_bodies import FOR_ONE_CELL, FOR_RANGES, LOWER_TAIL
from xlhyper.formulas.portable.plain import plain_form

# Newer than Excel 2007, so a file has to prefix them.
_NEWER = {"HSTACK", "ISOMITTED", "LAMBDA", "LET", "MAKEARRAY", "MAP", "REDUCE", "SEQUENCE", "TOCOL", "VSTACK"}
_TOKEN = re.compile(r'"[^"]*"|\[\w+\]|[\w.]+|\s+')


def _typed(function: Function) -> str:
    """The definition as one would type it. Whatever is in lower case is a parameter or a LET step."""
    names = [argument.name for argument in function.arguments]
    given = {name: f"given_{name}" for name in names}
    if function.name in FOR_RANGES:
        body = _renamed(FOR_RANGES[function.name], given)
    else:
        # Short names, as a plain form repeats its arguments many times and a definition's length is limited.
        short = dict(zip(names, "abdefghi"))  # Excel reads c and r as references
        one_cell = FOR_ONE_CELL.get(function.name) or _from_plain_form(function, names)
        body = _swept(f"LAMBDA({', '.join(short.values())}, {_renamed(one_cell, short)})", list(given.values()))
    parameters = [argument.name if argument.required else f"[{argument.name}]" for argument in function.arguments]
    # A blank would turn into 0 on its way through IF, MAP or TOCOL.
    steps = [f'{given[name]}, IF(ISOMITTED({name}), "", IF({name} = "", "", {name}))' for name in names]
    return f"LAMBDA({', '.join(parameters)}, LET({', '.join(steps)}, {body}))"


def _from_plain_form(function: Function, names: list[str]) -> str:
    plain = plain_form(function, names)
    counted = _renamed(plain, {"_xlfn.HYPGEOM.DIST": "lower_tail"})
    steps = [] if counted == plain else ["lower_tail", LOWER_TAIL]
    # Each word is tidied once, as a definition's length is limited.
    for step, name in zip("vw", (argument.name for argument in function.arguments if argument.kind.choices)):
        steps += [step, f"LOWER(TRIM({name}))"]
        counted = counted.replace(steps[-1], step)
    return f"LET({', '.join(steps)}, {counted})" if steps else plain


def _swept(one_cell: str, arguments: list[str]) -> str:
    """Given a range, AND, OR, MIN and MAX would boil it down to one value. So each cell is worked out alone."""
    return f"""
        LET(
            one_cell, {one_cell},
            every_cell, 1 + {" + ".join(f'({argument} = "")' for argument in arguments)},
            IF(TYPE(every_cell) = 64,
                MAP({", ".join(f"IF(every_cell, {argument})" for argument in arguments)}, one_cell),
            IF(ISERROR(every_cell), every_cell, one_cell({", ".join(arguments)}))))"""


def _renamed(formula: str, names: Mapping[str, str]) -> str:
    return _TOKEN.sub(lambda token: names.get(token[0], token[0]), formula)


def _stored(match: re.Match[str]) -> str:
    token = match[0].strip()
    if token in _NEWER:
        return f"_xlfn.{token}"
    if token.startswith("["):
        return f"_xlop.{token[1:-1]}"
    return f"_xlpm.{token}" if token[:1].islower() else token


LAMBDAS: dict[str, str] = {
    name: _TOKEN.sub(_stored, _typed(function))
    for name, function in CATALOGUE.items()
    if function.plain or name in FOR_ONE_CELL or name in FOR_RANGES
}
