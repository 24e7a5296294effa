"""A chance that knows how sure it is."""

from collections.abc import Iterable
from math import sqrt
from typing import NamedTuple

WIDEST_MARGIN = 0.005
_ERRORS = 1.96  # standard errors in a margin, which then holds 19 times in 20
_UNSEEN = 2  # games that are taken to have gone each way, or a run of nothing but wins would pass for sure


class Figure(NamedTuple):
    """A chance, or the difference between two. The margin is at 95%, and 0 where it is exact."""

    value: float
    margin: float = 0.0


def share_of(won: int, games: int) -> Figure:
    """The chance of winning, from the games that were won of so many."""
    cautious = (won + _UNSEEN) / (games + 2 * _UNSEEN)
    return Figure(won / games, _ERRORS * sqrt(cautious * (1 - cautious) / games))


def gain_of(gained: int, lost: int, games: int) -> Figure:
    """What a change gains, from the games that it turned into wins and into losses."""
    return Figure((gained - lost) / games, _ERRORS * sqrt(gained + lost + _UNSEEN) / games)


def mean(weighted: Iterable[tuple[float, Figure]]) -> Figure | None:
    """The weighted mean of some figures. They share their games, so their margins are not taken to cancel."""
    pairs = list(weighted)
    total = sum(weight for weight, _ in pairs)
    if not total:
        return None
    value = sum(weight * figure.value for weight, figure in pairs)
    margin = sum(weight * figure.margin for weight, figure in pairs)
    return Figure(value / total, margin / total)


def over_seats(figures: Iterable[Figure]) -> Figure:
    """The mean of the figures on the play and on the draw, or the only one."""
    return mean((1, figure) for figure in figures) or Figure(0)
