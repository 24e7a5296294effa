"""A chance that knows how sure it is."""

from collections.abc import Iterable
from math import sqrt
from typing import NamedTuple

WIDEST_MARGIN = 0.005
SEED = 0
DOUBT = 2  # mistakes of the rough player that are taken to have been missed, or a lucky start would pass for sure
_ERRORS = 1.96  # standard errors in a margin, which then holds 19 times in 20


class Figure(NamedTuple):
    """A chance, or the difference between two. The margin is at 95%, and 0 where it is exact."""

    value: float
    margin: float = 0.0


def margin_of(variance: float) -> float:
    return _ERRORS * sqrt(max(variance, 0))


def mean(weighted: Iterable[tuple[float, Figure]]) -> Figure | None:
    """The figures share their games, so their margins are not taken to cancel."""
    pairs = list(weighted)
    total = sum(weight for weight, _ in pairs)
    if not total:
        return None
    return Figure(*(sum(weight * figure[part] for weight, figure in pairs) / total for part in (0, 1)))
