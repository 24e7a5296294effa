"""Counting hands by what they can fill, without listing them.

A *tally* is a list of slots, such as two red symbols and a green one, or three lands. Its state is the set of
part-lists that the cards so far can fill, one card to a slot, held as a bit for each. All tallies share one
integer, so drawing a card is a few shifts. With each state goes a polynomial that counts the hands by how many
cards they hold, also packed in one integer.

Say that two cards must pay for one red symbol and one green, from 2 Mountains, 1 red-green dual and 3 spells.
From the lowest, the tally's four bits stand for "nothing", "red", "green" and "red and green".

>>> tally = Tally([1, 1])
>>> red, green = tally.moves
>>> dealer = Dealer(6, [2])
>>> hands = dealer.deal({tally.empty: 1}, 2, [combine([red])])
>>> hands = dealer.deal(hands, 1, [combine([red, green])])

So far the deck is the three lands. Each state counts its hands of no cards, one card and two. The dual alone
reaches 0111, which is red or green but not both; beside either Mountain, it reaches 1111.

>>> {f"{state:04b}": dealer.by_cards(ways) for state, ways in hands.items()}
{'0001': [1, 0, 0], '0011': [0, 2, 1], '0111': [0, 1, 0], '1111': [0, 0, 2]}

The spells change no state, and only fill up the hands. Two of the 15 hands pay.

>>> paying = sum(ways for state, ways in hands.items() if state & tally.full)
>>> dealer.complete(dealer.deal_blanks(paying, 3)), dealer.deals
(2, 15)
"""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from math import comb, prod

from xlhyper.odds import work

# What a card does to a state: for each (bits, shift), those bits are also set that much higher.
Moves = tuple[tuple[int, int], ...]

_MOST_TALLY_BITS = 1 << 16

# Dealing all the copies at once multiplies, so it is for short integers, and for steps too small to need watching.
_AT_ONCE_BYTES, _AT_ONCE_STEPS = 300, 5000


class Tally:
    """Some slots for cards to fill: `slots[i]` of type i. It has the state's bits from `offset` up."""

    def __init__(self, slots: Sequence[int], offset: int = 0) -> None:
        self.width = prod(count + 1 for count in slots)
        if self.width > _MOST_TALLY_BITS:
            raise work.TooMuchWork
        work.spend(2 + self.width * len(slots) / 50)
        self.empty = 1 << offset
        self.full = self.empty << (self.width - 1)
        self.bits = 2 * self.full - self.empty
        self.moves = [(bits << offset, shift) for bits, shift in _axes(slots, 1)]


def _axes(limits: Sequence[int], cell: int) -> list[tuple[int, int]]:
    """A box of `cell`-bit cells, laid out flat. For each axis: the cells with room to step along it, and the step."""
    size = cell * prod(limit + 1 for limit in limits)
    step = cell
    axes = []
    for limit in limits:
        room = (1 << step * limit) - 1
        period = step * (limit + 1)
        covered = period
        while covered < size:
            room |= room << covered
            covered *= 2
        axes.append((room & ((1 << size) - 1), step))
        step = period
    return axes


def combine(moves: Iterable[tuple[int, int]]) -> Moves:
    """What a card does that can make any one of these moves."""
    by_shift: dict[int, int] = {}
    for bits, shift in moves:
        by_shift[shift] = by_shift.get(shift, 0) | bits
    return tuple(zip(by_shift.values(), by_shift))


def moved(state: int, moves: Moves) -> int:
    """The state after one more card."""
    after = state
    for bits, shift in moves:
        after |= (state & bits) << shift
    return after


class Dealer:
    """Deals a deck, one card at a time, into runs of draws: the first seven, the next three, and so on."""

    def __init__(self, deck_size: int, runs: Sequence[int]) -> None:
        self.runs = runs
        self.deals = 1
        self._cell = 1  # its width in bits
        left = deck_size
        for run in runs:
            self.deals *= comb(left, run)
            # A cell has room for the count of any part-filled deal.
            self._cell += comb(deck_size, min(run, deck_size // 2)).bit_length()
            left -= run
        self._cells = prod(run + 1 for run in runs)
        self._bytes = self._cells * self._cell // 7
        work.spend(0, memory=self._bytes * (len(runs) + 4))
        self._axes = _axes(runs, self._cell)

    def deal(self, hands: dict[int, int], copies: int, moves: Sequence[Moves]) -> dict[int, int]:
        """Add `copies` of a card to the deck. `moves[i]` is what it does when drawn in run i."""
        state_bytes = max([bits.bit_length() for move in moves for bits, _ in move], default=0) // 7
        shifts = sum(map(len, moves))
        if len(moves) == 1 and copies > 2 and self._bytes < _AT_ONCE_BYTES and len(hands) * copies < _AT_ONCE_STEPS:
            work.spend(len(hands) * copies * (0.7 + shifts * state_bytes / 700))
            return self._deal_at_once(hands, copies, moves[0])
        runs: list[tuple[int, int, Moves, dict[int, int]]] = [
            (room, step, move, {}) for (room, step), move in zip(self._axes, moves)
        ]
        for _ in range(copies):
            held = sum(map(int.bit_length, hands.values())) // 7
            work.spend(
                len(hands) * (len(runs) * (0.7 if len(hands) < 20_000 else 1.6) + shifts * state_bytes / 700)
                + len(runs) * held / 600,
                memory=(1 + len(runs)) * (held + len(hands) * (200 + 2 * state_bytes)),
            )
            after = hands.copy()
            for room, step, move, known in runs:
                for state, ways in hands.items():
                    drawn = (ways & room) << step
                    if not drawn:
                        continue
                    then = known.get(state)
                    if then is None:
                        then = state  # `moved`, spelled out for speed
                        for bits, shift in move:
                            then |= (state & bits) << shift
                        known[state] = then
                    after[then] = after.get(then, 0) + drawn
            hands = after
        return hands

    def _deal_at_once(self, hands: dict[int, int], copies: int, move: Moves) -> dict[int, int]:
        """Add all the copies to a deal of one run. Once a state stops changing, any more are counted together."""
        cell = self._cell
        kept = (1 << self._cells * cell) - 1
        exactly = [comb(copies, drawn) << drawn * cell for drawn in range(min(copies, self._cells - 1) + 1)]
        at_least = list(accumulate(reversed(exactly)))[::-1]
        after: dict[int, int] = {}
        known: dict[int, int] = {}
        for state, ways in hands.items():
            for just, or_more in zip(exactly, at_least):
                then = known.get(state) or known.setdefault(state, moved(state, move))
                if drawn := ways * (or_more if then == state else just) & kept:
                    after[state] = after.get(state, 0) + drawn
                if then == state or not drawn:
                    break
                state = then
        return after

    def deal_blanks(self, ways: int, copies: int) -> int:
        """Add cards that change no tally."""
        work.spend(copies * len(self.runs) * (0.2 + self._bytes / 900))
        for _ in range(copies):
            before = ways
            for room, step in self._axes:
                ways += (before & room) << step
        return ways

    def complete(self, ways: int) -> int:
        """The deals that fill every run."""
        return ways >> (self._cells - 1) * self._cell

    def by_cards(self, ways: int) -> list[int]:
        """The hands of no cards, one card, and so on, in a deal of one run."""
        return [(ways >> cards * self._cell) & ((1 << self._cell) - 1) for cards in range(self._cells)]

    def from_cards(self, ways: int, fewest: int) -> int:
        """The hands of `fewest` cards or more, in a deal of one run."""
        return ways >> fewest * self._cell << fewest * self._cell
