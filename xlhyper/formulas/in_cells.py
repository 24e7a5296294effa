"""Calling a function as a cell does: errors come back as their codes, and the reasons are kept for HYPER_WHY."""

from collections import deque
from collections.abc import Sequence
from typing import Any, NamedTuple

from xlhyper.formulas.declarations import Argument, Example, Function, Kind, Plain, Topic
from xlhyper.formulas.runner import Grid, run
from xlhyper.notation.cells import as_sentence
from xlhyper.notation.errors import FormulaError

TOPIC = Topic("Errors")


class _RecentError(NamedTuple):
    """A row of HYPER_ERRORS."""

    function: str
    code: str
    reason: str


_KEPT = 10
_recent: deque[_RecentError] = deque(maxlen=_KEPT)  # the newest first


def call(function: Function, values: Sequence[Any]) -> Any:
    """A function's answer for a sheet: a number, an error code such as "#NUM!", or rows of those.

    Each value is a cell or rows of cells: a number, text, a bool, None for a blank, or an error code.
    """
    if function is hyper_errors:
        return function.compute(None)
    try:
        answer = run(function, values)
    except FormulaError as error:
        remember(function, error)
        return error.code
    if not isinstance(answer, Grid):
        return answer
    if not answer.errors:
        return answer.rows
    for failure in answer.errors[-_KEPT:]:
        remember(function, failure)
    return [[cell.code if isinstance(cell, FormulaError) else cell for cell in row] for row in answer.rows]


def remember(function: Function, error: FormulaError) -> None:
    """Keep an error for HYPER_WHY and HYPER_ERRORS."""
    # Without its signs, so that no host turns the listed text back into an error.
    code = error.code.strip("#!?")
    entry = _RecentError(function.name, code, str(error))
    if entry in _recent:
        _recent.remove(entry)
    _recent.appendleft(entry)


@TOPIC.function(
    returns="text",
    example=Example("Why the formula before it failed", ()),
    plain=Plain(lambda: '"An input is not possible."', list),
)
def hyper_why() -> str:
    """The reason for the last error of these functions, as a sentence. Write =IFERROR(formula,HYPER_WHY()).

    In a shared copy, or as a LAMBDA, it only says that an input is not possible.
    """
    if not _recent:
        return "No errors so far."
    return as_sentence(_recent[0].reason)


@TOPIC.function(
    Argument(
        "watch",
        Kind(lambda rows, name: None, "object", is_group=True),
        "A cell or range. The list is refreshed whenever it changes.",
    ).optional(),
    returns="table",
    example=Example("Why a cell shows an error", ()),
)
def hyper_errors(watch: None) -> list[list[str]]:
    """The last ten errors of these functions, newest first, each with its reason in plain words.

    It has no Python twin, since there the error itself carries the reason.
    """
    rows = [list(error) for error in _recent] or [["", "", "No errors so far."]]
    return [["Function", "Error", "Reason"], *rows]
