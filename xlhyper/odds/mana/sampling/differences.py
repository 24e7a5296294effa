"""What changing some cards does, measured on the same deals.

The exact difference with simpler lands takes out most of the luck.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from itertools import count
from math import fsum

from xlhyper.odds import work
from xlhyper.odds.mana.library import Library, Question
from xlhyper.odds.mana.sampling.deals import Pile
from xlhyper.odds.mana.sampling.figures import SEED, Figure, margin_of
from xlhyper.odds.mana.sampling.sampler import Sampler
from xlhyper.odds.mana.sampling.simpler_games import SimplerGames

# A measure of a deck: the sum of these chances, each times its weight.
Measure = Mapping[Question, float]

_ROUND, _FEWEST = 500, 2_000


class _DeckGames:
    """One deck's games from one seat."""

    def __init__(self, library: Library, pile: Pile, questions: Sequence[Question]) -> None:
        (self._on_the_play,) = library.seats
        self.pile, self._last = pile, max(turn for _, turn in questions)
        self.sampler = Sampler(pile, questions, library.game, library.keep, SEED)
        self.simpler = SimplerGames(library, pile, self.sampler.costs)
        self._asked = sum(self.sampler.bits.values())
        self.outcomes = cache(self._outcomes)

    def _outcomes(self, number: int) -> tuple[int, int]:
        deal = self.sampler.deal(number)
        return self.sampler.outcome(deal, self._on_the_play), self.simpler.outcome(deal, self._last) & self._asked


class Baseline:
    """A library, to compare others with from the same seat. Its own games are played once for all of them."""

    @work.apart()
    def __init__(self, library: Library, measures: Sequence[Measure]) -> None:
        self._measures = measures
        self._questions = list(dict.fromkeys(question for measure in measures for question in measure))
        self._games = _DeckGames(library, Pile.of(library.kinds), self._questions)
        bits = self._games.sampler.bits
        self._weights = [[(bits[question], weight) for question, weight in measure.items()] for measure in measures]

    @work.apart()
    def gains(self, other: Library, are_sure: Callable[[list[Figure]], bool], budget: float) -> list[Figure]:
        """What each measure gains with the other library. It plays until all are sure, or the work is spent."""
        before = self._games
        after = _DeckGames(other, before.pile.changed_to(other.kinds), self._questions)
        true_gains = [
            fsum(weight * (after.simpler.chance(*q) - before.simpler.chance(*q)) for q, weight in measure.items())
            for measure in self._measures
        ]
        sums = [_Sums(max(map(abs, measure.values()), default=0)) for measure in self._measures]
        figures: list[Figure] = []
        for games in count(_ROUND, _ROUND):
            for number in range(games - _ROUND, games):
                self._add(sums, before.outcomes(number), after.outcomes(number))
            figures = [each.estimate(games, true) for each, true in zip(sums, true_gains)]
            work.spend(_ROUND)
            if work.spent() > budget or (games >= _FEWEST and are_sure(figures)):
                break
        return figures

    def _add(self, sums: list[_Sums], before: tuple[int, int], after: tuple[int, int]) -> None:
        if before != after:
            for each, weights in zip(sums, self._weights):
                each.add(*(_gain(weights, old, new) for old, new in zip(before, after)))


def _gain(weights: list[tuple[int, float]], before: int, after: int) -> float:
    changed = before ^ after
    return sum([weight if after & bit else -weight for bit, weight in weights if changed & bit])


class _Sums:
    """Of the gain in each game, and of that with simpler lands."""

    def __init__(self, step: float) -> None:
        self._step = step
        self.gain = self.simpler = self.gain_squared = self.simpler_squared = self.together = 0.0

    def add(self, gain: float, simpler: float) -> None:
        self.gain, self.simpler = self.gain + gain, self.simpler + simpler
        self.gain_squared += gain * gain
        self.simpler_squared += simpler * simpler
        self.together += gain * simpler

    def estimate(self, games: int, true_simpler: float) -> Figure:
        spread = self.gain_squared - self.gain**2 / games
        spread_of_simpler = self.simpler_squared - self.simpler**2 / games
        together = self.together - self.gain * self.simpler / games
        slope = min(1, max(0, together / spread_of_simpler)) if spread_of_simpler > 0 else 1
        left = spread - 2 * slope * together + slope**2 * spread_of_simpler
        return Figure(
            (self.gain - slope * self.simpler) / games + slope * true_simpler,
            margin_of(left / games, games, self._step),
        )
