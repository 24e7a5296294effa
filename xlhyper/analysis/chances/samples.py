"""Sampled chances, each played for as many games as it needs to be within the widest margin.

Two exact figures take most of the luck out of a sample. Games are sorted into kinds of hand, by the lands and the
ramp that they see, and each kind of hand is weighed by its true chance, not by how often it came up. What luck is left
within them is measured against the Yardstick. That takes about a third of the games that a plain share would.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count

from xlhyper.analysis.chances.figures import SEED, WIDEST_MARGIN, Figure, margin_of
from xlhyper.analysis.chances.hands import Hands
from xlhyper.analysis.chances.yardstick import Yardstick
from xlhyper.odds import work
from xlhyper.odds.mana.deals import Pile
from xlhyper.odds.mana.library import Library
from xlhyper.odds.mana.sampler import Question, Sampler

_ROUND = 1_000  # games between looks at the margins
_FEWEST = 2_000


@dataclass
class _Tally:
    """The games with one kind of hand."""

    games: int = 0
    won: int = 0
    yardstick: int = 0
    both: int = 0


@work.apart()
def sampled(library: Library, questions: Iterable[Question]) -> dict[Question, Figure]:
    """For one seat. A figure does not depend on what else is asked."""
    unsure = {question: defaultdict[int, _Tally](_Tally) for question in questions}
    if not unsure:
        return {}
    (on_the_play,) = library.seats
    pile = Pile.of(library.rows)
    sampler = Sampler(pile, unsure, library.game, library.keep, SEED)
    yardstick, hands = Yardstick(library, pile, sampler.costs), Hands(library, pile)
    step, figures = len(sampler.costs), {}
    for first in count(0, _ROUND):
        sampler.ask_only(unsure)
        asked = sum(sampler.bits[question] for question in unsure)
        turns = {turn: asked & ((1 << step) - 1) << turn * step for turn in sorted({turn for _, turn in unsure})}
        seen: Counter[tuple[int, int, int, int]] = Counter()
        for number in range(first, first + _ROUND):
            deal = sampler.deal(number)
            won, measured = sampler.outcome(deal, on_the_play), yardstick.outcome(deal, max(turns))
            by_turn = zip(turns.items(), hands.of(deal, list(turns)), strict=True)
            seen.update([(turn, hand, won & bits, measured & bits) for (turn, bits), hand in by_turn])
        _add(seen, {turn: [(sampler.bits[q], t) for q, t in unsure.items() if q[1] == turn] for turn in turns})
        for question, tallies in list(unsure.items()) if first + _ROUND >= _FEWEST else ():
            figure = _estimate(tallies, hands.chances(question[1]), yardstick.chance(*question))
            if figure.margin <= WIDEST_MARGIN:
                figures[question] = figure
                del unsure[question]
        if not unsure:
            break
    return figures


def _add(
    seen: Counter[tuple[int, int, int, int]], by_turn: dict[int, list[tuple[int, defaultdict[int, _Tally]]]]
) -> None:
    for (turn, hand, won, measured), games in seen.items():
        for bit, tallies in by_turn[turn]:
            tally = tallies[hand]
            tally.games += games
            if won & bit:
                tally.won += games
            if measured & bit:
                tally.yardstick += games
                tally.both += games * bool(won & bit)


def _estimate(tallies: dict[int, _Tally], chances: list[float], true_yardstick: float) -> Figure:
    """The share won, less `slope` times the yardstick's luck. The slope is fitted within the kinds of hand."""
    kinds = tallies.values()
    games = sum(tally.games for tally in kinds)
    spread = sum(tally.won - tally.won**2 / tally.games for tally in kinds)
    spread_of_yardstick = sum(tally.yardstick - tally.yardstick**2 / tally.games for tally in kinds)
    together = sum(tally.both - tally.won * tally.yardstick / tally.games for tally in kinds)
    slope = together / spread_of_yardstick if spread_of_yardstick > 10 else 0
    weighed = sum(chances[hand] * (t.won - slope * t.yardstick) / t.games for hand, t in tallies.items())
    share = weighed / sum(map(chances.__getitem__, tallies)) + slope * true_yardstick
    return Figure(min(1, max(0, share)), margin_of((spread - slope * together) / (games - len(kinds)), games))
