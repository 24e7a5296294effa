"""Shuffling a library for a whole batch of games at once.

A library's cards lie in numbered *slots*. A shuffle is a run of *picks*: the first card is one of all the slots, the
second is one of those that are left, and so on. Picks of 2, 0 and 1 are the slots 2, 0 and 3.

A batch's picks or slots at one place of the shuffle are held as binary digits, the lowest first. Each digit is the set
of games in which it is 1. Three games that pick 2, 0 and 3 are (0b100, 0b101).
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import zip_longest
from random import Random
from typing import TypeVar

from xlhyper.odds import work
from xlhyper.odds.mana.player.games import (
    BATCH,
    EVERY_GAME,
    Games,
    join,
)

T = TypeVar("T")

Digits = tuple[Games, ...]

_BYTES_A_PLACE = 100 * BATCH // 8  # its digits, and then the cards that the player makes of them


class Shuffles:
    """The slot at each place of each game. The hand comes first, and then the library."""

    def __init__(self, hand: Sequence[Digits], size: int, name: str) -> None:
        """Shuffle `size` slots. `hand` has the picks of the first places, and the rest come from the seed `name`."""
        self._size = size
        self._name = name
        self._picks = list(hand)
        self._slots: dict[int, Digits] = {}

    def slot(self, place: int) -> Digits:
        """Each game's slot at a place, counted from 0."""
        for next_place in range(len(self._picks), place + 1):
            self._picks.append(_picks(self._name, 0, next_place, self._size))
        if place not in self._slots:
            work.spend(10 * place, memory=place * _BYTES_A_PLACE)
            self._slots[place] = _slot_of(self._picks[: place + 1], self._size)
        return self._slots[place]


@lru_cache(maxsize=32)
def new_hands(name: str, mulligans: int, hand_size: int, size: int) -> tuple[list[Digits], list[Digits]]:
    """The picks and the slots of the hands that come after so many mulligans, in any deck of that size."""
    picks = [_picks(name, mulligans, place, size) for place in range(hand_size)]
    return picks, [_slot_of(picks[: place + 1], size) for place in range(hand_size)]


@lru_cache(maxsize=256)
def _picks(name: str, mulligans: int, place: int, size: int) -> Digits:
    """Each game's pick at one place.

    One that is too high is picked again, so libraries of nearly one size share most of their picks.
    """
    random = Random(f"{name} {mulligans} {place}")
    highest = size - place - 1
    digits: Digits = (0,) * highest.bit_length()
    waiting = EVERY_GAME
    while waiting:
        tried = tuple(random.getrandbits(BATCH) for _ in digits)
        too_high = 0
        for at, digit in enumerate(tried):  # compare with `highest`, where the higher digit has the last word
            too_high = too_high & digit if highest >> at & 1 else too_high | digit
        digits = replaced(digits, tried, waiting)
        waiting &= too_high
    return digits


def _slot_of(picks: Sequence[Digits], size: int) -> Digits:
    """The slot of the last pick. Going back through the earlier ones, it moves up past each that is no higher."""
    slot = list(picks[-1])
    slot += [0] * ((size - 1).bit_length() - len(slot))
    for earlier in reversed(picks[:-1]):
        moving = EVERY_GAME
        for digit, other in zip_longest(slot, earlier, fillvalue=0):
            moving ^= (digit ^ other) & (moving ^ digit)  # where the two differ, the higher digit has the last word
        for at, digit in enumerate(slot):  # add one, with its carry
            slot[at] = digit ^ moving
            moving &= digit
    return tuple(slot)


def replaced(old: Digits, new: Digits, games: Games) -> Digits:
    """The new number in these games, and the old one in the others."""
    return tuple(digit ^ ((digit ^ other) & games) for digit, other in zip_longest(old, new, fillvalue=0))


def held_in(slot: Digits, contents: Sequence[T], games: Games) -> dict[T, Games]:
    """What each of these games finds in its slot, given the contents of every slot.

    The games are halved by one digit after another, until all the slots that they may have hold the same.
    """
    found: dict[T, Games] = {}
    waiting = [(games, 0, len(slot))]
    while waiting:
        games, first, digits = waiting.pop()
        if not games:
            continue
        possible = contents[first : first + 2**digits]
        if possible.count(possible[0]) == len(possible):
            join(found, possible[0], games)
        else:
            upper = games & slot[digits - 1]
            waiting.append((games ^ upper, first, digits - 1))
            waiting.append((upper, first + 2 ** (digits - 1), digits - 1))
    return found
