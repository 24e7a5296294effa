"""The deals of a whole batch of games. They are those that `deals.py` gives one by one."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import zip_longest

from xlhyper.odds.games import Game, KeepRule
from xlhyper.odds.mana.openings import keeps
from xlhyper.odds.mana.sampling.rough.counts import Count, at_least, but, more
from xlhyper.odds.mana.sampling.shuffles import EVERY_GAME, Digits, picks

Cards = dict[int, int]  # one card of each game: the games, by its row


class Batch:
    """The slots that each game sees, after its mulligans. Piles whose lands lie in the same slots share it."""

    def __init__(self, is_land: tuple[bool, ...], game: Game, keep: KeepRule, seed: int, number: int) -> None:
        self._size, self._seed, self._number, self._hand_size = len(is_land), seed, number, game.hand_size
        self._picks: list[Digits] = [()] * game.hand_size
        self.lands_kept: Count = []
        self._mulligans: Count = []
        waiting = EVERY_GAME
        for mulligans, by_lands in enumerate(keeps(game, keep)):
            tried = [picks(seed, number, mulligans, place, self._size) for place in range(game.hand_size)]
            lands: Count = []
            for place in range(game.hand_size):
                lands = more(lands, cards_in(self._slot(tried[: place + 1]), is_land, waiting).get(True, 0))
            kept_now = 0
            for dealt, kept in enumerate(by_lands):
                if kept:
                    games = but(at_least(lands, dealt) & waiting, at_least(lands, dealt + 1))
                    self.lands_kept, kept_now = more(self.lands_kept, games, kept.lands), kept_now | games
            self._picks = [either(old, new, kept_now) for old, new in zip(self._picks, tried)]
            if not (waiting := waiting ^ kept_now):
                break
            self._mulligans.append(waiting)
        self._slots: list[Digits] = []

    def _slot(self, picked: Sequence[Digits]) -> Digits:
        """The last pick, moved past each card that was taken before it: picks of 2, 0 and 1 are slots 2, 0 and 3."""
        slot = [*picked[-1], *[0] * ((self._size - 1).bit_length() - len(picked[-1]))]
        for earlier in picked[-2::-1]:
            carry = EVERY_GAME  # becomes the games whose slot is no lower
            for digit, other in zip_longest(slot, earlier, fillvalue=0):
                carry ^= (digit ^ other) & (carry ^ digit)
            for at, digit in enumerate(slot):
                slot[at], carry = digit ^ carry, digit & carry
        return tuple(slot)

    def slot(self, place: int) -> Digits:
        """From 0, the hand first. The last card stands in for any beyond it."""
        place = min(place, self._size - 1)
        while len(self._slots) <= place:
            if (next_place := len(self._slots)) >= self._hand_size:
                self._picks.append(picks(self._seed, self._number, 0, next_place, self._size))
            self._slots.append(self._slot(self._picks[: next_place + 1]))
        return self._slots[place]

    def dealt(self, wanted: Sequence[bool], draws: int, other: Batch) -> int:
        """The games that see one of those slots, and those whose mulligans end otherwise in the other batch."""
        games = 0
        for place in range(self._hand_size + draws):
            games |= cards_in(self.slot(place), wanted, EVERY_GAME).get(True, 0)
        for ours, theirs in zip_longest(self._mulligans, other._mulligans, fillvalue=0):
            games |= ours ^ theirs
        return games


batch = lru_cache(maxsize=16)(Batch)


def either(digits: Digits, others: Digits, games: int) -> Digits:
    """The others in those games."""
    return tuple(digit ^ (digit ^ other) & games for digit, other in zip_longest(digits, others, fillvalue=0))


def cards_in(slot: Digits, rows: Sequence[int], games: int) -> Cards:
    """The games are halved by each digit, until all the slots that they may have hold one row."""
    cards: Cards = defaultdict(int)
    waiting = [(games, 0, len(slot))]
    while waiting:
        games, first, digits = waiting.pop()
        if games and (held := rows[first : first + (1 << digits)]).count(held[0]) == len(held):
            cards[held[0]] |= games
        elif games:
            high = games & slot[digits - 1]
            waiting += [(games ^ high, first, digits - 1), (high, first + (1 << digits - 1), digits - 1)]
    return cards
