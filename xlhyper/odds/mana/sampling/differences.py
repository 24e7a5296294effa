"""What changing some cards does, measured on the same deals.

The rough player's gain is corrected by the search's, on some of the same games. Most of those that are searched are
games that are dealt a changed card. The others differ only by what card draw or a search finds, and are thinned out.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import cache
from math import sqrt

from xlhyper.odds import work
from xlhyper.odds.mana.library import Library, Question
from xlhyper.odds.mana.sampling.both_players import USUAL_GAMES, BothPlayers
from xlhyper.odds.mana.sampling.deals import Pile
from xlhyper.odds.mana.sampling.figures import DOUBT, SEED, Figure, margin_of
from xlhyper.odds.mana.sampling.rough.counts import how_many
from xlhyper.odds.mana.sampling.shuffles import BATCH

# A measure of a deck: the sum of these chances, each times its weight.
Measure = Mapping[Question, float]

_ROUND, _MOST_BATCHES = 256, 4
_THINNED = 4  # one such game in so many is searched, and counts for them all
_DUG = 3  # further cards that a deck with card draw is taken to see


class Version(BothPlayers):
    """A library, to compare others with from the same seat. Its own games are played once for all of them."""

    def __init__(self, library: Library, measure: Measure, seed: int = SEED, pile: Pile | None = None) -> None:
        super().__init__(library, pile or Pile.of(library.kinds), list(measure), seed)
        self._measure, self._outcome = measure, cache(self.outcome)

    def changed_to(self, library: Library) -> Version:
        return Version(library, self._measure, self.seed, self.pile.changed_to(library.kinds))

    def guess(self, after: Version) -> float:
        """The rough player's gain alone."""
        return self._rough_gain(after, 0)[0]

    @work.apart(USUAL_GAMES, work.MOST_SAMPLED)
    def gain(self, after: Version, is_sure: Callable[[Figure], bool]) -> Figure:
        """It plays until the gain is sure, or a whole batch has been searched."""
        rough, dealt = [self._rough_gain(after, 0)], self._dealt_a_change(after)
        thinned = _THINNED * any(each.has_draw or each.searches for each in (self.library, after.library))
        games, mistakes, squares = 0, 0.0, DOUBT * max(self._measure.values()) ** 2
        while True:
            changes = self._rough_changes(after, games)
            for number, change in enumerate(changes, games):
                if times := 1 if dealt >> number & 1 else thinned * (number % _THINNED == 0):
                    mistake = times * (self._searched_gain(after, number) - change)
                    mistakes, squares = mistakes + mistake, squares + mistake**2
            games += _ROUND
            doubt = (squares - mistakes**2 / games) / games**2
            while True:
                luck = sum(variance for _, variance in rough) / len(rough) ** 2 / BATCH
                value = sum(gain for gain, _ in rough) / len(rough) + mistakes / games
                if is_sure(figure := Figure(value, margin_of(luck + doubt))) or games == BATCH:
                    return figure
                if luck < doubt or len(rough) == _MOST_BATCHES:
                    break
                rough.append(self._rough_gain(after, len(rough)))

    def _rough_gain(self, after: Version, batch: int) -> tuple[float, float]:
        """In one batch: the mean, and no less than the variance of a game's."""
        gain = spread = 0.0
        for question, weight in self._measure.items():
            old, new = self.rough(batch)[question], after.rough(batch)[question]
            gain += weight * (how_many(new) - how_many(old))
            spread += weight * sqrt(how_many(old ^ new))
        return gain / BATCH, spread**2 / BATCH

    def _dealt_a_change(self, after: Version) -> int:
        """The games of the first batch that are dealt a card that differs. With another size, any may be."""
        old, new = self.pile.cards, after.pile.cards
        if len(old) != len(new):
            return -1
        draws = max(turn for _, turn in self._measure) + _DUG * self.library.has_draw
        return self.batch(0).dealt([one != two for one, two in zip(old, new)], draws, after.batch(0))

    def _rough_changes(self, after: Version, first: int) -> list[float]:
        """The rough player's gain in each game of a round."""
        changes = [0.0] * _ROUND
        for question, weight in self._measure.items():
            old, new = (each.rough(0)[question] >> first & (1 << _ROUND) - 1 for each in (self, after))
            differing = old ^ new
            while differing:
                place = differing.bit_length() - 1
                changes[place] += weight if new >> place & 1 else -weight
                differing ^= 1 << place
        return changes

    def _searched_gain(self, after: Version, number: int) -> float:
        old, new, bits = self._outcome(number), after._outcome(number), self.sampler.bits
        if old == new:
            return 0
        return sum([weight * (bool(new & bits[q]) - bool(old & bits[q])) for q, weight in self._measure.items()])
