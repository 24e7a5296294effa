"""Saying where a text belongs, when a formula fails because it is in the wrong argument.

In =LIST_CASTABLE(A1:A300,"Opt","draw") the word "draw" has landed in `turn`, and was meant for `going`.
This only changes the reason of a call that has failed. No text is ever moved, as that would be a guess.
"""

import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from xlhyper.formulas.declarations import Argument, Function
from xlhyper.notation import queries
from xlhyper.notation.cells import PassedOn, show
from xlhyper.notation.errors import FormulaError
from xlhyper.notation.game_names import usual_game
from xlhyper.notation.goals import MULLIGANS, USUAL
from xlhyper.odds.games import GAMES, GOINGS

_CHANGE = re.compile(r"(?i)[-+−–] ?\d+x? +(?!mace$)\w")  # +2 Mace is a card
_GOAL = re.compile(r"(?i)[^/]*([<>=] ?\d|\bBY TURN \d|\bCAST\()[^/]*")  # a slash is for a link, or XML
_JOINED = re.compile(r"\b(AND|OR|NOT)\b")
_COST = re.compile(r"(\{[^{}]+\})+|\d*[WUBRG]+")
_LABEL = re.compile(r"(?i)lands?|creatures?|spells?|\w+[- ]drops?|\w+ sources?")
_QUERIES = ("query", "given", "asked", "keep")
_EASIER = {("LIST_CASTABLE", "changes"): "; LIST_TRY takes them 2nd"}


class _Look(NamedTuple):
    """What some texts look like, and the arguments that take them."""

    fits: Callable[[str], object]
    arguments: tuple[str, ...]
    function: str = ""  # the one to use, if the function that failed has none of those arguments
    also_in: tuple[str, ...] = ()  # arguments that may hold it, though it is seldom meant for them
    is_sure: bool = False  # it is told by signs, which no card's name or label has


def _is_a_card(text: str) -> bool:
    from xlhyper.cards import table  # on first use, as in the catalogue

    return bool(table.find([text]))


# The first that fits, and that the function has a place for, is named. So the narrow ones come first.
_LOOKS = (
    _Look(lambda text: text.lower() in GOINGS, ("going",)),
    _Look(lambda text: usual_game(text) in GAMES, ("game",)),
    _Look(_LABEL.fullmatch, ("goal", "query", "label"), "LIST_ODDS", also_in=(*_QUERIES, "labels")),
    _Look(lambda text: text.lower() in (*MULLIGANS, USUAL), ("keep",)),
    _Look(_COST.fullmatch, ("cost",), also_in=("produces",)),
    _Look(_is_a_card, ("card", "goal", "label", "candidates", "locked", "hand", "name"), also_in=("labels", *_QUERIES)),
    _Look(_CHANGE.match, ("changes",), "LIST_TRY", also_in=("asked",), is_sure=True),
    _Look(_GOAL.fullmatch, ("goal", "query"), "LIST_ODDS", also_in=_QUERIES, is_sure=True),
    _Look(_JOINED.search, ("goal", "query"), "LIST_ODDS", also_in=_QUERIES),
    _Look(lambda text: text.count(",") >= 2, ("hand",), "LIST_HAND"),
)


def explained(error: FormulaError, function: Function, values: Sequence[Any]) -> FormulaError:
    """The same error, with a reason that names the call's first misplaced text, if it has one."""
    if isinstance(error, PassedOn):
        return error
    for argument, value in zip(function.arguments, values):
        text = _single_text(value)
        if not text:
            continue
        reason = _reason_for(text, argument, function, str(error))
        if reason:
            return FormulaError(error.code, reason)
    return error


def _reason_for(text: str, argument: Argument, function: Function, failure: str) -> str:
    """Where a text landed and where it belongs, or nothing if it may be where it should be."""
    _, _, complaint = failure.rpartition(", not ")  # past any choices that it lists
    is_blamed = show(text).casefold() in complaint.casefold()
    # A text that the failure does not quote may be innocent, so only its signs can give it away.
    to_try = _LOOKS if is_blamed else [look for look in _LOOKS if look.is_sure]
    looks = [look for look in to_try if look.fits(text)]
    if any(argument.name in look.arguments + look.also_in for look in looks):
        return ""
    for look in looks:
        belongs = _where_it_belongs(look, function)
        if not belongs:
            continue
        reason = f"{show(text)} is in {_with_place(argument, function)} argument, but looks like {belongs}"
        takes_any_text = argument.kind.python_type != "float" and not argument.kind.choices
        if takes_any_text and not look.is_sure:  # it may be in the right place, and misspelled
            reason += f". If it is meant there, {failure}"
        return reason
    return ""


def _single_text(value: Any) -> str:
    """The one line of text that an argument holds, or nothing. xlwings hands over a cell as a range of one."""
    while isinstance(value, list | tuple) and len(value) == 1:
        (value,) = value
    if not isinstance(value, str) or len(value) > queries.LONGEST or "\n" in value:
        return ""
    return value.strip()


def _where_it_belongs(look: _Look, function: Function) -> str:
    """Words for the argument that a text looks like, such as "going, the 4th"."""
    by_name = {argument.name: argument for argument in function.arguments}
    fitting = [by_name[name] for name in look.arguments if name in by_name]
    if fitting:
        advice = _EASIER.get((function.name, fitting[0].name), "")
        return _with_place(fitting[0], function) + advice
    if look.function and "list" in by_name:
        return f"the {look.arguments[0]} of {look.function}"
    return ""


def _with_place(argument: Argument, function: Function) -> str:
    """An argument's name and its place in the formula: "turn, the 3rd"."""
    place = function.arguments.index(argument) + 1
    ending = {1: "st", 2: "nd", 3: "rd"}.get(place, "th")
    return f"{argument.name}, the {place}{ending}"
