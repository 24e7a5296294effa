"""Weighing a changed deck against the one before it, by a measure."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache

from xlhyper.analysis.chances import castability
from xlhyper.odds.mana.costs import Traits
from xlhyper.odds.mana.exact.castable import countable, counted
from xlhyper.odds.mana.figures import WIDEST_MARGIN, Figure
from xlhyper.odds.mana.library import Library, Question, earliest_first
from xlhyper.odds.mana.played import Version
from xlhyper.odds.mana.player.on_time import Measure

_AVERAGE_MARGIN = 0.0025  # of a change in an average
_SIDE_BY_SIDE = 4  # changes in one batch, which doubles their margins


class Measured:
    """One version of a library. It and all its changed versions are counted, or all are played on the same deals."""

    def __init__(self, version: Version, is_counted: bool) -> None:
        self._version = version
        self._is_counted = is_counted
        self.library = version.library
        self.measure = version.measure

    def changed_to(self, library: Library) -> "Measured":
        """Another version, to weigh against this one."""
        return Measured(self._version.changed_to(library), self._is_counted)

    @cached_property
    def _exact(self) -> float | None:
        chances = counted(self.library, self.measure) if self._is_counted else {}
        if len(chances) < len(self.measure):
            return None
        return sum(weight * chances[question] for question, weight in self.measure.items())

    def gain(self, after: "Measured", is_sure: Callable[[Figure], bool]) -> Figure:
        """What the measure gains by the change."""
        if self._exact is not None and after._exact is not None:
            return Figure(after._exact - self._exact)
        with castability.refusing_slow_games():
            return self._version.gain(after._version, is_sure)

    def gains(self, changes: Sequence["Measured"]) -> list[Figure]:
        """What it gains by each of many changes. Those that are played have a share of a batch each, and no more."""
        exact = [after._exact for after in changes if after._exact is not None]
        if self._exact is not None and len(exact) == len(changes):
            return [Figure(after - self._exact) for after in exact]
        figures = []
        for first in range(0, len(changes), _SIDE_BY_SIDE):
            some = [after._version for after in changes[first : first + _SIDE_BY_SIDE]]
            with castability.refusing_slow_games():
                figures += self._version.gains(some)
        return figures


def can_all_be_counted(libraries: Iterable[Library]) -> bool:
    """Whether a table of these versions is counted. If one must be played, all are, so that its rows compare."""
    return all(countable(library) for library in libraries)


def measured(library: Library, measure: Measure, asked: Traits, is_counted: bool) -> Measured:
    """A first version. Spells of one cost are one question, but for the traits that some version `asked` for."""
    weights: dict[Question, float] = defaultdict(float)
    for (cost, turn), weight in measure.items():
        weights[cost.only(asked), turn] += weight
    in_order = tuple((question, weights[question]) for question in sorted(weights, key=earliest_first))
    return _measured(library, in_order, is_counted)


@lru_cache(maxsize=4)  # a column of changes is measured against the same games
def _measured(library: Library, weights: tuple[tuple[Question, float], ...], is_counted: bool) -> Measured:
    return Measured(Version(library, dict(weights)), is_counted)


def gain(before: Library, after: Library, measure: Measure, is_counted: bool) -> Figure:
    """What a measure gains by a change. An average is sampled more closely than one chance."""
    if len(measure) == 1:  # in an average, what a card does for itself hardly changes, and so is left in
        ((cost, turn),) = measure
        before = before.without_one(cost.own_card)
        after = after.without_one(cost.own_card)
        measure = {(cost._replace(own_card=""), turn): 1.0}
    old = measured(before, measure, before.asks | after.asks, is_counted)
    widest = WIDEST_MARGIN if len(old.measure) == 1 else _AVERAGE_MARGIN
    return old.gain(old.changed_to(after), lambda figure: figure.margin <= widest)


def between_measures(library: Library, before: Measure, after: Measure) -> Figure:
    """What one library's average gains when its spells are judged in another way."""
    shifts = {question: after.get(question, 0) - before.get(question, 0) for question in {*before, *after}}
    shifted = sorted((question for question, shift in shifts.items() if shift), key=earliest_first)
    chances = castability.chances(library, shifted)
    value = sum(shifts[question] * chances[question].value for question in shifted)
    margin = sum(abs(shifts[question]) * chances[question].margin for question in shifted)
    return Figure(value, margin)
