"""Calling a function as Python does: by its real signature, with errors raised."""

from collections.abc import Callable, Sequence
from typing import Any

from xlhyper.formulas.declarations import Function
from xlhyper.formulas.in_cells import remember
from xlhyper.formulas.runner import Grid, run
from xlhyper.notation.errors import FormulaError
from xlhyper.notation.ranges import SINGLE, is_range
from xlhyper.odds import work


def call(function: Function, values: Sequence[Any]) -> Any:
    """A function's answer for Python. A grid is a list of rows, or a flat list if every range in it was flat."""
    try:
        answer = run(function, values)
        if isinstance(answer, Grid) and answer.errors:
            raise answer.errors[0]
    except FormulaError as error:
        remember(function, error)
        raise
    maybe_ranges = [
        value
        for argument, value in zip(function.arguments, values)
        if type(value) not in SINGLE and not argument.kind.is_group
    ]
    if not maybe_ranges:
        return answer
    without_numpy = [value.tolist() if hasattr(value, "tolist") else value for value in maybe_ranges]
    ranges = [value for value in without_numpy if is_range(value)]
    if not ranges or function.returns == "table":
        return answer
    rows = answer.rows if isinstance(answer, Grid) else [[answer]]
    any_has_rows = any(is_range(value[0]) for value in ranges)
    return rows if any_has_rows else rows[0]


def define(name: str, parameters: Sequence[str], body: Sequence[str], **names: Any) -> Callable[..., Any]:
    """A real function, made as dataclasses make theirs. Only the catalogue's own names go into the source."""
    signature = f"def {name}({', '.join(parameters)}):"
    source = "\n    ".join([signature, *body])
    exec(source, names)
    made: Callable[..., Any] = names[name]
    return made


def python_function(function: Function) -> Callable[..., Any]:
    """A catalogue function as `xlhyper` exports it, with its own signature and docstring."""
    arguments = function.arguments
    names = ", ".join(argument.name for argument in arguments)
    body = []
    if arguments and all(argument.kind.lowest is not None for argument in arguments):
        # Plain counts need no reading, which would take longer than the answer.
        counts = " and ".join(f"type({argument.name}) is int and {argument.name} >= 0" for argument in arguments)
        body += [
            f"if {counts}:",
            "    start()",
            f"    try: return compute({names})",
            "    except (FormulaError, TooMuchWork): pass  # the full call raises it, and keeps its reason",
        ]
    body.append(f"return call(function, [{names}])")
    made = define(
        function.name.lower(),
        [argument.name if argument.required else f"{argument.name}={argument.default!r}" for argument in arguments],
        body,
        __name__="xlhyper",
        function=function,
        call=call,
        compute=function.compute,
        start=work.start,
        TooMuchWork=work.TooMuchWork,
        FormulaError=FormulaError,
    )
    made.__doc__ = docstring(function)
    return made


def docstring(function: Function) -> str:
    arguments = "\n".join(f"{argument.name}: {argument.help}" for argument in function.arguments)
    return "\n\n".join(filter(None, (function.help, function.details, arguments)))
