"""The functions as named LAMBDAs, which Excel 365 and 2024 calculate with nothing installed."""

import re
from collections import Counter
from collections.abc import Mapping

from xlhyper.formulas.catalogue import CATALOGUE
from xlhyper.formulas.declarations import Function
from xlhyper.formulas.portable import lambda_bodies, mulligan_bodies
from xlhyper.formulas.portable.plain import plain_form

_FOR_ONE_CELL = {**lambda_bodies.FOR_ONE_CELL, **mulligan_bodies.FOR_ONE_CELL}
_FOR_RANGES = {**lambda_bodies.FOR_RANGES, **mulligan_bodies.FOR_RANGES}

# Newer than Excel 2007, so a file has to prefix them.
_NEWER = {"HSTACK", "ISOMITTED", "LAMBDA", "LET", "MAKEARRAY", "MAP", "REDUCE", "SCAN", "SEQUENCE", "TOCOL", "VSTACK"}
_LETTERS = "abdefghijklmopqsuvwxyz"  # Excel reads c and r as references, and n and t as functions
_SHORT_NAMES = [prefix + letter for prefix in ("", "x", "y", "z") for letter in _LETTERS]
_TOKEN = re.compile(r'"[^"]*"|\[\w+\]|[\w.]+|\s+')


def _typed(function: Function) -> str:
    """The definition as one would type it. Whatever is in lower case is a parameter or a LET step."""
    names = [argument.name for argument in function.arguments]
    if not names:
        return f"LAMBDA({plain_form(function, [])})"
    given = {name: f"given_{name}" for name in names}
    if function.name in _FOR_RANGES:
        body = _renamed(_FOR_RANGES[function.name], given)
    else:
        swept = [argument.name for argument in function.arguments if not argument.kind.is_group]
        one_cell = _FOR_ONE_CELL.get(function.name) or _from_plain_form(function, names)
        one_cell = _renamed(one_cell, {name: given[name] for name in names if name not in swept})
        body = _swept(f"LAMBDA({', '.join(swept)}, {one_cell})", [given[name] for name in swept])
    short = _short_names(" ".join([*given.values(), body]))
    parameters = [argument.name if argument.required else f"[{argument.name}]" for argument in function.arguments]
    # A blank would turn into 0 on its way through IF, MAP or TOCOL.
    steps = [f'{short[given[name]]}, IF(ISOMITTED({name}), "", IF({name} = "", "", {name}))' for name in names]
    return f"LAMBDA({', '.join(parameters)}, LET({', '.join(steps)}, {_renamed(body, short)}))"


def _short_names(formula: str) -> dict[str, str]:
    """A short name for each name that no user types, as a definition's length is limited.

    The commonest get one letter.
    """
    names = Counter(token for token in _TOKEN.findall(formula) if token[0].islower())
    return dict(zip((name for name, _ in names.most_common()), _SHORT_NAMES))


def _from_plain_form(function: Function, names: list[str]) -> str:
    plain = plain_form(function, names)
    counted = _renamed(plain, {"_xlfn.HYPGEOM.DIST": "lower_tail"})
    return plain if counted == plain else f"LET(lower_tail, {lambda_bodies.LOWER_TAIL}, {counted})"


def _swept(one_cell: str, arguments: list[str]) -> str:
    """A body that works out the LAMBDA `one_cell` for each cell of its arguments.

    Given a whole range, AND, OR, MIN and MAX would boil it down to one value.
    """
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
    """A token as a file stores it, with the prefix of a newer function, an optional parameter or a variable."""
    token = match[0].strip()
    if token in _NEWER:
        return f"_xlfn.{token}"
    if token.startswith("["):
        return f"_xlop.{token[1:-1]}"
    return f"_xlpm.{token}" if token[:1].islower() else token


LAMBDAS: dict[str, str] = {
    name: _TOKEN.sub(_stored, _typed(function))
    for name, function in CATALOGUE.items()
    if function.plain or name in _FOR_ONE_CELL or name in _FOR_RANGES
}
