"""Libraries that two decks can shuffle alike, and the deal of one game."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeVar

from xlhyper.odds.games import Game, KeepRule
from xlhyper.odds.mana.castings import Dig
from xlhyper.odds.mana.library import Kinds
from xlhyper.odds.mana.openings import Kept, in_order, keeps
from xlhyper.odds.mana.sampling.shuffles import RUN, picks_of_run
from xlhyper.odds.mana.sources import Land
from xlhyper.odds.mana.spells import Source, Spell

T = TypeVar("T", bound=Hashable)


class Deal(NamedTuple):
    """One game's cards, as rows of a pile."""

    number: int
    hand: list[int]  # in order, so lands first
    lands: int
    kept: Kept
    library: list[int]  # the top of it
    rest: list[int]  # not yet shuffled


# By turn: its card, if it has one, and its card draw.
Drawn = Sequence[int | None]
Digs = Sequence[tuple[Dig, ...]]


class Pile(NamedTuple):
    """A library with each card in a numbered slot. A seed and a game's number shuffle the slots, not the cards.

    So two piles that differ in a few slots get the same deals but for those cards, and the difference between
    them is measured far more closely than either.
    """

    rows: Kinds  # in order
    slots: list[int]  # the row of each

    @classmethod
    def of(cls, rows: Kinds) -> Pile:
        """Lands fill the slots from one end and ramp from the other, so that a small change moves few cards."""
        return cls._holding(sorted(_cards(rows), key=lambda card: isinstance(card, Spell)))

    @classmethod
    def _holding(cls, cards: Sequence[Source | None]) -> Pile:
        rows = in_order([(1, card) for card in cards])
        row_of = {card: row for row, (_, card) in enumerate(rows)}
        return cls(rows, [row_of[card] for card in cards])

    @property
    def cards(self) -> list[Source | None]:
        return [self.rows[row][1] for row in self.slots]

    @property
    def land_rows(self) -> int:
        return sum(isinstance(card, Land) for _, card in self.rows)

    def changed_to(self, rows: Kinds) -> Pile:
        return self._holding(in_the_same_slots(self.cards, _cards(rows)))


def _cards(rows: Kinds) -> list[Source | None]:
    return [card for copies, card in in_order(rows) for _ in range(copies)]


def in_the_same_slots(before: Sequence[T], after: Sequence[T]) -> list[T]:
    """The cards of `after`, with each that the two share left where it was."""
    wanted, slots, freed = Counter(after), list(before[: len(after)]), []
    for slot, card in enumerate(slots):
        if wanted[card]:
            wanted[card] -= 1
        else:
            freed.append(slot)
    newcomers = list(wanted.elements())
    for slot, card in zip(freed, newcomers):
        slots[slot] = card
    return slots + newcomers[len(freed) :]


class PileDealer:
    """Deals numbered games from one pile, by a keep rule."""

    def __init__(self, pile: Pile, game: Game, keep: KeepRule, seed: int) -> None:
        self._slots, self._land_rows, self._seed = pile.slots, pile.land_rows, seed
        self._hand_size, self._keeps = game.hand_size, keeps(game, keep)
        self._picks = lru_cache(maxsize=16)(self._by_game)

    def _by_game(self, run: int, mulligans: int, first: int, cards: int) -> list[tuple[int, ...]]:
        size = len(self._slots)
        places = range(first, min(size, first + cards))
        return list(zip(*(picks_of_run(self._seed, run, mulligans, place, size) for place in places))) or [()] * RUN

    def deal(self, number: int, draws: int) -> Deal:
        run, at = divmod(number, RUN)
        for mulligans, by_lands in enumerate(self._keeps):
            rest = self._slots.copy()
            hand = sorted(map(rest.pop, self._picks(run, mulligans, 0, self._hand_size)[at]))
            lands = bisect_left(hand, self._land_rows)
            if kept := by_lands[lands]:
                top = list(map(rest.pop, self._picks(run, 0, self._hand_size, draws)[at]))
                return Deal(number, hand, lands, kept, top, rest)
        raise AssertionError("the last hand is always kept")

    def library(self, deal: Deal) -> Iterator[int]:
        """All of it. Dealing more never changes the order."""
        yield from deal.library
        (run, at), rest, size = divmod(deal.number, RUN), deal.rest.copy(), len(self._slots)
        for place in range(size - len(rest), size):
            yield rest.pop(picks_of_run(self._seed, run, 0, place, size)[at])
