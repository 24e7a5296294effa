"""Chances from played games, with their margins. `player/` plays them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from functools import cache
from math import ceil

from xlhyper.odds.mana.costs import Cost
from xlhyper.odds.mana.figures import Figure, gain_of, over_seats, share_of
from xlhyper.odds.mana.library import Library, Question
from xlhyper.odds.mana.player import on_time
from xlhyper.odds.mana.player.dealing.deals import SEED, Deals, deal_pile
from xlhyper.odds.mana.player.dealing.piles import Pile, changed_pile, pile_of
from xlhyper.odds.mana.player.dealing.side_by_side import shares, side_by_side
from xlhyper.odds.mana.player.games import BATCH, Games, but, first_games
from xlhyper.odds.mana.player.on_time import Measure

_MOST_BATCHES = 8  # for one gain


def chances(
    library: Library, questions: Collection[Question], games: int = BATCH, seed: int = SEED
) -> dict[Question, Figure]:
    """The chance of paying each cost on its turn. Each game is played from each of the library's seats."""
    pile = pile_of(library.kinds)
    by_seat = [_wins(seat, pile, questions, games, seed) for seat in library.from_each_seat]
    return {asked: over_seats([share_of(wins[asked], games) for wins in by_seat]) for asked in questions}


def first_turn_paid(library: Library, cost: Cost, turns: Sequence[int], share: float) -> int | None:
    """The first of these turns on which that share of games pays a cost, for a library with one seat."""
    library = library.without_one(cost.own_card)
    return on_time.first_turn_paid(deal_pile(library, pile_of(library.kinds)), cost, turns, share)


def parts_of_work(library: Library, questions: Collection[Question], games: int = BATCH) -> int:
    """How many like parts `chances` works through. The first few show whether the whole would take too long."""
    return len(questions) * len(library.seats) * ceil(games / BATCH)


def _wins(seat: Library, pile: Pile, questions: Collection[Question], games: int, seed: int) -> Counter[Question]:
    """How many of the games pay each question, from one seat."""
    wins: Counter[Question] = Counter()
    for batch in range(ceil(games / BATCH)):
        in_this_batch = min(BATCH, games - batch * BATCH)
        deals = deal_pile(seat, pile, seed, batch, first_games(in_this_batch))
        for question, won in on_time.paying(deals, questions).items():
            wins[question] += won.bit_count()
    return wins


class Version:
    """A library, to compare others with on the same deals. Its own games are played once for all of them."""

    def __init__(self, library: Library, measure: Measure, seed: int = SEED, pile: Pile | None = None) -> None:
        self.library = library
        self.measure = measure
        self._seed = seed
        self._pile = pile or pile_of(library.kinds)
        self._won = cache(self._play)

    def changed_to(self, library: Library) -> Version:
        """Another library, whose games differ from these only where its cards do."""
        return Version(library, self.measure, self._seed, changed_pile(self._pile, library.kinds))

    def _play(self, batch: int) -> list[Games]:
        """The games of a batch that are won, from each seat."""
        return [self._won_of(deal_pile(seat, self._pile, self._seed, batch)) for seat in self.library.from_each_seat]

    def _won_of(self, deals: Deals) -> Games:
        """The games that pay on time. Each is asked one of the measure's questions."""
        if len(self.measure) > 1:
            return on_time.paying_their_own(deals, self.measure)
        (won,) = on_time.paying(deals, self.measure).values()
        return won

    def gains(self, changes: Sequence[Version]) -> list[Figure]:
        """What the measure gains by each of a few changes. They share one batch, so their margins are wider."""
        own_games = shares(len(changes))
        by_seat = []
        for seat, old in zip(self.library.from_each_seat, self._won(0)):
            versions = [deal_pile(seat, after._pile, self._seed, 0, games) for after, games in zip(changes, own_games)]
            new = self._won_of(side_by_side(versions))
            gained = but(new, old)
            lost = but(old, new)
            by_seat.append(
                [gain_of((gained & own).bit_count(), (lost & own).bit_count(), own.bit_count()) for own in own_games]
            )
        return [over_seats(figures) for figures in zip(*by_seat)]

    def gain(self, after: Version, is_sure: Callable[[Figure], bool]) -> Figure:
        """What the measure gains by a change. More batches are played until that is sure."""
        seats = len(self.library.seats)
        gained = [0] * seats
        lost = [0] * seats
        for batch in range(_MOST_BATCHES):
            for seat, (old, new) in enumerate(zip(self._won(batch), after._won(batch))):
                gained[seat] += but(new, old).bit_count()
                lost[seat] += but(old, new).bit_count()
            games = (batch + 1) * BATCH
            figure = over_seats([gain_of(up, down, games) for up, down in zip(gained, lost)])
            if is_sure(figure):
                break
        return figure
