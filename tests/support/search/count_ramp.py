"""The count with ramp, where the order of the draws matters.

Each position is worked out once, as the set of all the runs of later draws from which some line wins: a bit for
each run. The library comes in only at the end, when each opening hand weighs the runs by the cards that are left.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import comb, perm
from operator import mul

from tests.support.search.single_games import in_order, keeps, opening_position
from tests.support.search.turns import Turns
from xlhyper.odds.mana.costs import Cost
from xlhyper.odds.mana.library import Library
from xlhyper.odds.mana.sources import Land


def chance(library: Library, cost: Cost, turn: int, on_the_play: bool) -> Fraction:
    rows, game = in_order(library.kinds), library.game
    turns = Turns(rows, [cost])
    copies: Counter[int] = Counter()  # by the first row of each kind
    for row, (count, _) in enumerate(rows):
        copies[turns.cards.index(turns.cards[row])] += count
    deck_size, draws = sum(copies.values()), game.draws_by(turn, on_the_play)
    is_land = [isinstance(card, Land) for _, card in rows]
    opening = library.opening()
    runs, lines = _Runs(list(copies.values()), draws), _Lines(turns, list(copies), turn, turn - draws)
    reached = [starts // keepers if keepers else 0 for _, keepers, starts in opening.hands]
    kept_by_hand = keeps(game, library.keep)
    ways = 0
    for hand, sevens, weights in runs.openings(game.hand_size):
        cards = [row for row, count in zip(copies, hand) for _ in range(count)]
        lands = sum(is_land[row] for row in cards)
        starts: Counter[int] = Counter()
        for kept, deals in zip(kept_by_hand, reached):
            if (left := kept[lands]) and deals:
                starts[lines.wins(1, lines.trimmed(1, opening_position(turns, cards, lands, left)))] += deals
        ways += sevens * sum(deals * sum(map(mul, weights, runs.by_cards(wins))) for wins, deals in starts.items())
    return Fraction(ways, opening.deals * perm(deck_size - game.hand_size, draws))


class _Lines:
    """The runs of draws that win. With cards a and b and two draws to come, the bits are aa, ab, ba and bb."""

    def __init__(self, turns: Turns, cards: Sequence[int], last: int, drawless: int) -> None:
        self._turns, self._cards, self._last, self._drawless = turns, cards, last, drawless
        self._runs = [len(cards) ** (last - max(turn, drawless)) for turn in range(last + 1)]  # after that turn's draw
        self._before: list[dict[int, int]] = [{} for _ in self._runs]
        self._after: list[dict[int, int]] = [{} for _ in self._runs]
        self._hands: list[dict[int, int]] = [{} for _ in self._runs]

    def trimmed(self, turn: int, position: int) -> int:
        """Without the cards that there is no time left to use, so that more positions are the same."""
        turns = self._turns
        hand = position & turns.hand
        surplus = self._hands[turn].get(hand)
        if surplus is None:
            drops = self._last - turn + 1
            limits = {turns.to_play_at: drops + 1, **dict.fromkeys(turns.faces, drops + bool(turns.revealing))}
            if turn == self._last:
                limits.update((at, 0) for at, spell in turns.ramp.items() if not turns.helps_at_once(spell))
            surplus = sum(max(0, (hand >> at & turns.full) - limit) << at for at, limit in limits.items())
            self._hands[turn][hand] = surplus
        return position - surplus

    def wins(self, turn: int, position: int) -> int:
        """From the start of a turn."""
        if turn <= self._drawless:
            return self._drawn(turn, position)
        wins = self._before[turn].get(position)
        if wins is None:
            runs = self._runs[turn]
            if self._drawn(turn, position) == (1 << runs) - 1:  # a further card never hurts
                wins = (1 << runs * len(self._cards)) - 1
            else:
                wins = 0
                for place, card in enumerate(self._cards):
                    wins |= self._drawn(turn, self.trimmed(turn, self._turns.draw(position, card))) << place * runs
            self._before[turn][position] = wins
        return wins

    def _drawn(self, turn: int, position: int) -> int:
        wins = self._after[turn].get(position)
        if wins is None:
            if turn == self._last:
                wins = self._turns.pays_now(position)
            else:
                wins, every = 0, (1 << self._runs[turn]) - 1
                for end in self._turns.play(position)[1]:
                    wins |= self.wins(turn + 1, self.trimmed(turn + 1, end))
                    if wins == every:
                        break
            self._after[turn][position] = wins
        return wins


class _Runs:
    """Runs of draws, grouped by how many of each card they hold, since that decides their chance."""

    def __init__(self, copies: Sequence[int], draws: int) -> None:
        self._copies, self._draws = copies, draws
        self._size = len(copies) ** draws
        masks = {(0,) * len(copies): 1}
        for drawn in range(draws):
            longer: dict[tuple[int, ...], int] = {}
            for group, mask in masks.items():
                for card in range(len(copies)):
                    key = (*group[:card], group[card] + 1, *group[card + 1 :])
                    longer[key] = longer.get(key, 0) | mask << card * len(copies) ** drawn
            masks = longer
        self._masks = masks
        self._counted: dict[int, list[int]] = {}

    def by_cards(self, runs: int) -> list[int]:
        """How many of these runs are in each group."""
        if runs not in self._counted:
            self._counted[runs] = [(runs & mask).bit_count() for mask in self._masks.values()] if runs else []
        return self._counted[runs]

    def openings(self, size: int) -> Iterator[tuple[tuple[int, ...], int, list[int]]]:
        """Each hand, as a count of each card; the ways to deal it; and then the ways to draw one run of each group."""
        orders = [
            [[perm(copies - count, group[card]) for group in self._masks] for count in range(min(size, copies) + 1)]
            for card, copies in enumerate(self._copies)
        ]

        def rest(
            hand: tuple[int, ...], ways: int, weights: list[int]
        ) -> Iterator[tuple[tuple[int, ...], int, list[int]]]:
            card, room = len(hand), size - sum(hand)
            if card == len(self._copies):
                yield hand, ways, weights
                return
            for count in range(max(0, room - sum(self._copies[card + 1 :])), min(room, self._copies[card]) + 1):
                more = list(map(mul, weights, orders[card][count]))
                yield from rest((*hand, count), ways * comb(self._copies[card], count), more)

        return rest((), 1, [1] * len(self._masks))
