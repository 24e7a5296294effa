"""Games that start from known hands. Many hands lie side by side in one batch, each with a run of games of its own.

>>> runs = Runs(hands=3, games_each=32)
>>> hex(runs.games_of([True, False, True]))
'0xffffffff00000000ffffffff'
>>> runs.sizes_of(0x1_00000000_00000007)
[3, 0, 1]
"""

from array import array
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from xlhyper.odds.mana.player.dealing.deals import SEED, Deals, DealtCard, in_rows
from xlhyper.odds.mana.player.dealing.shuffles import Digits, Shuffles, held_in
from xlhyper.odds.mana.player.games import Games, first_games


class KnownHand(NamedTuple):
    """An opening hand, by the slots of its cards."""

    kept: tuple[int, ...]
    put_back: tuple[int, ...] = ()


class Runs(NamedTuple):
    """How a batch is shared out. A hand's games are a multiple of 32, and so fill whole words."""

    hands: int
    games_each: int

    def games_of(self, is_chosen: Iterable[object]) -> Games:
        """All the games of the chosen hands. `is_chosen` has a truth value for each hand."""
        bytes_each = self.games_each // 8
        every = b"\xff" * bytes_each
        none = bytes(bytes_each)
        return int.from_bytes(b"".join([every if chosen else none for chosen in is_chosen]), "little")

    def sizes_of(self, games: Games) -> list[int]:
        """How many of these games each hand has."""
        words = array("I", games.to_bytes(self.hands * self.games_each // 8, "little"))
        by_word = list(map(int.bit_count, words))
        words_each = len(words) // self.hands
        return list(map(sum, zip(*(by_word[nth::words_each] for nth in range(words_each)))))


def deal_hands(
    slots: Sequence[DealtCard], given: Sequence[DealtCard], hands: Sequence[KnownHand], runs: Runs, drawless_turns: int
) -> Deals:
    """Deal each hand's games, with the rest of the library shuffled afresh in each.

    Every hand must have the same number of cards, counting those that it put back.
    """
    cards, copies, row_of = in_rows(slots, given)
    rows = [row_of[card] for card in slots]
    by_place = list(zip(*(_picks_of((*hand.kept, *hand.put_back)) for hand in hands)))
    shuffled = Shuffles([_digits(picks, runs) for picks in by_place], len(slots), f"{SEED} hands")
    games = first_games(runs.hands * runs.games_each)

    @cache
    def rows_at(place: int) -> dict[int, Games]:
        is_in_hand = place < len(by_place)
        having = runs.games_of(place < len(hand.kept) for hand in hands) if is_in_hand else games
        return held_in(shuffled.slot(place), rows, having)

    return Deals(cards, copies, rows_at, games, len(by_place), drawless_turns, given=[row_of[card] for card in given])


def _picks_of(slots: Sequence[int]) -> list[int]:
    """The picks that come to these slots: each is its place among the slots that are left.

    >>> _picks_of([2, 0, 3])
    [2, 0, 1]
    """
    return [slot - len([earlier for earlier in slots[:place] if earlier < slot]) for place, slot in enumerate(slots)]


def _digits(picks: Sequence[int], runs: Runs) -> Digits:
    """Each hand's pick at one place, in all of its games."""
    return tuple(runs.games_of(pick >> digit & 1 for pick in picks) for digit in range(max(picks).bit_length()))
