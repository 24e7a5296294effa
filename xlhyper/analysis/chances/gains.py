"""Weighing a changed deck against the one before it, by a measure. It is counted if that is quick."""

from collections import defaultdict
from collections.abc import Callable
from functools import cached_property, lru_cache
from statistics import fmean

from xlhyper.analysis.chances.castability import counting_work, on_time_chances, refusing_slow_games
from xlhyper.odds.mana.costs import Traits
from xlhyper.odds.mana.exact.castable import counted
from xlhyper.odds.mana.library import Library, Question, earliest_first
from xlhyper.odds.mana.sampling.differences import Measure, Version
from xlhyper.odds.mana.sampling.figures import WIDEST_MARGIN, Figure, mean

_AVERAGE_MARGIN = 0.0025  # of a change in an average


class Measured:
    """One library, from each of its seats. All that are changed from it share its deals."""

    def __init__(self, library: Library, measure: Measure, before: "Measured | None" = None) -> None:
        self.library, self.measure, self._before = library, measure, before

    def changed_to(self, library: Library) -> "Measured":
        return Measured(library, self.measure, self)

    @cached_property
    def _versions(self) -> list[Version]:
        seats = [self.library._replace(going=(seat,)) for seat in self.library.seats]
        if self._before is None:
            return [Version(seat, self.measure) for seat in seats]
        before, self._before = self._before._versions, None  # or a run of changes would keep all its games
        return [version.changed_to(seat) for version, seat in zip(before, seats, strict=True)]

    @cached_property
    def exact(self) -> float | None:
        chances = counted(self.library, self.measure, counting_work(self.library))
        if len(chances) < len(self.measure):
            return None
        return sum(weight * chances[question] for question, weight in self.measure.items())

    def guess(self, after: "Measured") -> float:
        """Quick, for choosing what is worth a closer look. It is never shown."""
        return fmean(old.guess(new) for old, new in zip(self._versions, after._versions, strict=True))

    @refusing_slow_games()
    def gain(self, after: "Measured", is_sure: Callable[[Figure], bool]) -> Figure:
        if self.exact is not None and after.exact is not None:
            return Figure(after.exact - self.exact)
        by_seat = (old.gain(new, is_sure) for old, new in zip(self._versions, after._versions, strict=True))
        return mean((1, gain) for gain in by_seat) or Figure(0)


def measured(library: Library, measure: Measure, asked: Traits) -> Measured:
    """Spells of one cost are one question, but for the traits that some version `asked` for."""
    weights: dict[Question, float] = defaultdict(float)
    for (cost, turn), weight in measure.items():
        weights[cost.only(asked), turn] += weight
    return _measured(library, tuple((question, weights[question]) for question in sorted(weights, key=earliest_first)))


@lru_cache(maxsize=2)  # a column of changes is measured against the same games
def _measured(library: Library, weights: tuple[tuple[Question, float], ...]) -> Measured:
    return Measured(library, dict(weights))


def gain(before: Library, after: Library, measure: Measure) -> Figure:
    """An average is sampled more closely than one chance."""
    old = measured(before, measure, before.asks | after.asks)
    widest = WIDEST_MARGIN if len(old.measure) == 1 else _AVERAGE_MARGIN
    return old.gain(old.changed_to(after), lambda figure: figure.margin <= widest)


def between_measures(library: Library, before: Measure, after: Measure) -> Figure:
    """What one library's average gains when its spells are judged in another way."""
    if before == after:
        return Figure(0)
    questions = sorted({*before, *after}, key=earliest_first)
    chances = on_time_chances(library, questions)
    shifts = [(after.get(question, 0) - before.get(question, 0), chances[question]) for question in questions]
    value = sum(shift * chance.value for shift, chance in shifts)
    return Figure(value, sum(abs(shift) * chance.margin for shift, chance in shifts))
