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
from xlhyper.odds.games import Game, KeepRule
from xlhyper.odds.mana.player.games import BATCH, EVERY_GAME, Count, Games, at_least, but, join, one_more
from xlhyper.odds.mulligans import lands_kept

T = TypeVar("T")

Digits = tuple[Games, ...]

_BYTES_A_PLACE = 100 * BATCH // 8  # its digits, and then the cards that the player makes of them


class Shuffles:
    """The slot at each place of each game, after its mulligans. The hand comes first, and then the library.

    It knows only which slots hold lands, so decks that differ in other ways can share it.
    """

    def __init__(self, is_land: tuple[bool, ...], game: Game, keep: KeepRule, seed: int, batch: int) -> None:
        self._is_land = is_land
        self._size = len(is_land)
        self._hand_size = game.hand_size
        self._name = f"{seed} {batch}"
        self._picks: list[Digits] = [()] * game.hand_size
        self._slots: dict[int, Digits] = {}
        self.lands_to_bottom: Count = []
        self.spells_to_bottom: Count = []
        undecided = EVERY_GAME
        always_kept = (0, game.hand_size)
        for mulligans, (fewest, most) in enumerate((*keep, always_kept)):
            if undecided:
                undecided ^= self._deal(undecided, mulligans, game.cards_kept(mulligans), range(fewest, most + 1))

    def _deal(self, games: Games, mulligans: int, cards_kept: int, lands_wanted: range) -> Games:
        """Deal these games a new hand, and give those that keep it."""
        hand = [_picks(self._name, mulligans, place, self._size) for place in range(self._hand_size)]
        lands: Count = []
        for place in range(self._hand_size):
            slot = _slot_of(hand[: place + 1], self._size)
            lands = one_more(lands, held_in(slot, self._is_land, games).get(True, 0))
        keeping = 0
        for dealt in range(self._hand_size + 1):
            kept = lands_kept(dealt, cards_kept, self._hand_size)
            if kept in lands_wanted:
                hands = but(games & at_least(lands, dealt), at_least(lands, dealt + 1))
                keeping |= hands
                self._bottom(hands, lands=dealt - kept, cards=self._hand_size - cards_kept)
        self._picks = [_replaced(old, new, keeping) for old, new in zip(self._picks, hand)]
        return keeping

    def _bottom(self, games: Games, lands: int, cards: int) -> None:
        """Note that these games must put so many cards on the bottom, of which so many are lands."""
        for _ in range(lands):
            self.lands_to_bottom = one_more(self.lands_to_bottom, games)
        for _ in range(cards - lands):
            self.spells_to_bottom = one_more(self.spells_to_bottom, games)

    def slot(self, place: int) -> Digits:
        """Each game's slot at a place, counted from 0."""
        for next_place in range(len(self._picks), place + 1):
            self._picks.append(_picks(self._name, 0, next_place, self._size))
        if place not in self._slots:
            work.spend(10 * place, memory=place * _BYTES_A_PLACE)
            self._slots[place] = _slot_of(self._picks[: place + 1], self._size)
        return self._slots[place]


shuffles = lru_cache(maxsize=8)(Shuffles)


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
        for at, digit in enumerate(tried):
            too_high = too_high & digit if highest >> at & 1 else too_high | digit
        digits = _replaced(digits, tried, waiting)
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


def _replaced(old: Digits, new: Digits, games: Games) -> Digits:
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
