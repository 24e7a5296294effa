"""Sampled chances, each played for as many games as it needs to be within the widest margin.

Two exact figures take most of the luck out of a sample. Games are sorted into kinds of hand, by the lands and the
ramp that they see, and each kind of hand is weighed by its true chance, not by how often it came up. What luck is left
within them is measured against the Yardstick. That takes about a third of the games that a plain share would.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import count
from typing import NamedTuple

from xlhyper.analysis.chances.crew import Crew
from xlhyper.analysis.chances.figures import SEED, WIDEST_MARGIN, Figure, margin_of
from xlhyper.analysis.chances.hands import Hands
from xlhyper.analysis.chances.yardstick import Yardstick
from xlhyper.odds import work
from xlhyper.odds.mana.deals import Pile
from xlhyper.odds.mana.library import Library
from xlhyper.odds.mana.sampler import Question, Sampler

_ROUND, _PARTS = 2_000, 4  # games between looks at the margins, and the jobs that they are shared among

# Games, by a turn, their kind of hand then, and the bits of that turn that the deck and the yardstick won.
_Seen = Counter[tuple[int, int, int, int]]


class _Table(NamedTuple):
    sampler: Sampler
    yardstick: Yardstick
    hands: Hands


@dataclass
class _Tally:
    """The games with one kind of hand."""

    games: int = 0
    won: int = 0
    yardstick: int = 0
    both: int = 0


@work.apart()
def sampled(library: Library, questions: Iterable[Question], crew: Crew) -> dict[Question, Figure]:
    """For one seat. A figure does not depend on what else is asked."""
    unsure = {question: defaultdict[int, _Tally](_Tally) for question in questions}
    asked, seat = tuple(unsure), "play" if library.seats[0] else "draw"
    figures: dict[Question, Figure] = {}
    for first in count(0, _ROUND):
        if not unsure:
            break
        crew.tell(f"Playing games on the {seat}: {first:,} so far, with {len(figures)} of {len(asked)} figures settled")
        table = _table(library, asked)
        parts = [crew.start(partial(_play, library, asked, tuple(unsure), games)) for games in _parts(first)]
        by_turn = defaultdict(list)
        for question, tallies in unsure.items():
            by_turn[question[1]].append((table.sampler.bits[question], tallies))
        for part in parts:
            _add(part(), by_turn)
        for question, tallies in list(unsure.items()):
            figure = _estimate(tallies, table.hands.chances(question[1]), table.yardstick.chance(*question))
            if figure.margin <= WIDEST_MARGIN:
                figures[question] = figure
                del unsure[question]
    return figures


def _parts(first: int) -> list[range]:
    return [range(first + part, first + _ROUND, _PARTS) for part in range(_PARTS)]


@lru_cache(maxsize=1)  # each process keeps what it has learnt of the positions, from one round to the next
def _table(library: Library, questions: tuple[Question, ...]) -> _Table:
    pile = Pile.of(library.rows)
    sampler = Sampler(pile, questions, library.game, library.keep, SEED)
    return _Table(sampler, Yardstick(library, pile, sampler.costs), Hands(library, pile))


@work.apart()
def _play(library: Library, questions: tuple[Question, ...], unsure: tuple[Question, ...], games: range) -> _Seen:
    (on_the_play,) = library.seats
    sampler, yardstick, hands = _table(library, questions)
    sampler.ask_only(unsure)
    turns = sorted({turn for _, turn in unsure})
    masks = [sum(sampler.bits[question] for question in unsure if question[1] == turn) for turn in turns]
    seen: _Seen = Counter()
    for number in games:
        deal = sampler.deal(number)
        won, measured = sampler.outcome(deal, on_the_play), yardstick.outcome(deal, turns[-1])
        by_turn = zip(turns, hands.of(deal, turns), masks, strict=True)
        seen.update([(turn, hand, won & bits, measured & bits) for turn, hand, bits in by_turn])
    return seen


def _add(seen: _Seen, by_turn: Mapping[int, list[tuple[int, defaultdict[int, _Tally]]]]) -> None:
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
