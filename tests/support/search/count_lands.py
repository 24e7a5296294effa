"""The count for lands that mind which others there are (check, battle, reveal, verge), or that make two mana.

A win needs only a few lands: those in play, the one played last, and perhaps one to reveal. So sets of lands are
grown a land at a time. Small ones are tried by the rules of a turn, a larger one wins as its parts do, and
a set that wins whatever is drawn is grown no further.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache, reduce
from math import comb
from operator import or_
from typing import NamedTuple

from tests.support.search.positions import Entering
from tests.support.search.turns import Moment, Turns
from xlhyper.odds.mana.costs import Cost
from xlhyper.odds.mana.exact.last_turn import LastTurn
from xlhyper.odds.mana.sources import Land

# Sets of last draws are bits: one for each kind of land, and the lowest for a card that is no land.
_NO_LAND = 1


class _LandKind(NamedTuple):
    copies: int
    at: int  # its field in the hand
    bit: int
    in_play: tuple[Entering, ...]  # the faces worth having there


class _Set(NamedTuple):
    """Some lands, as they would lie in a hand."""

    hand: int
    ways: int
    kinds: tuple[_LandKind, ...]  # in order


class _InPlay(NamedTuple):
    """What some lands in play can do, by the kind of land that is played next."""

    untapped: int
    pays: int
    pays_tapped: int  # as a typed land may, by waking a verge
    pays_revealing: list[tuple[int, int]]  # a kind, and those of which it must reveal one


def chance(last: LastTurn, lands: Sequence[tuple[int, Land]], cost: Cost) -> Fraction:
    sets = _Sets(lands, cost)
    most_seen: dict[tuple[int, int], int] = {}
    for start in last.no_land:
        key = start.played, min(start.in_hand, sets.most_in_hand)
        most_seen[key] = max(start.seen, most_seen.get(key, 0))
    losses = {key: list(sets.losses(*key, seen)) for key, seen in most_seen.items()}
    ways = 0
    for start, weight in last.no_land.items():
        no_land, one_land = losses[start.played, min(start.in_hand, sets.most_in_hand)][start.seen]
        every = comb(sets.lands, start.seen)
        ways += weight * (every - no_land) + last.one_land[start] * (every * (sets.lands - start.seen) - one_land)
    return Fraction(ways, last.denominator)


class _Sets:
    """The sets of one deck's lands, and the last draws with which each pays one cost."""

    def __init__(self, lands: Sequence[tuple[int, Land]], cost: Cost) -> None:
        self._turns = turns = Turns(lands, [cost])
        self._price = turns.pools.price(cost)
        copies: Counter[int] = Counter()
        for (count, _), card in zip(lands, turns.cards):
            copies[turns.field_of(card)] += count
        self._kinds = [
            _LandKind(count, at, 2 << place, turns.best_of(turns.faces[at]))
            for place, (at, count) in enumerate(sorted(copies.items()))
        ]
        self.lands = sum(copies.values())
        self.most_in_hand = 2 if turns.revealing else 1
        self._any_draw = (2 << len(self._kinds)) - 1
        self._showing = {
            types: sum(kind.bit for kind in self._kinds if fields >> kind.at & 1)
            for types, fields in turns.revealing.items()
        }
        self._by_size = [[_Set(0, 1, ())]]
        self._in_play = {0: {0}}  # the positions that each set can make
        self._boards: dict[int, list[_InPlay] | None] = {}  # None if it pays with no further land

    def _grown(self, sets: Sequence[_Set]) -> Iterator[tuple[_Set, _Set]]:
        """Each set, with each way to add a land that keeps its kinds in order."""
        full = self._turns.full
        for smaller in sets:
            hand, ways, kinds = smaller
            first = kinds[-1].bit.bit_length() - 2 if kinds else 0
            for kind in self._kinds[first:]:
                had = hand >> kind.at & full
                if had < kind.copies:
                    more_ways = ways * (kind.copies - had) // (had + 1)
                    yield smaller, _Set(hand + (1 << kind.at), more_ways, kinds if had else (*kinds, kind))

    def _of_size(self, size: int) -> list[_Set]:
        while len(self._by_size) <= size:
            grown = list(self._grown(self._by_size[-1]))
            for smaller, (hand, _, kinds) in grown:
                before = self._in_play[smaller.hand]
                self._in_play[hand] = {(old + face.adds) | face.marks for old in before for face in kinds[-1].in_play}
            self._by_size.append([larger for _, larger in grown])
        return self._by_size[size]

    def _boards_of(self, hand: int) -> list[_InPlay] | None:
        if hand not in self._boards:
            starts = [self._turns.untap(position) for position in self._in_play[hand]]
            self._boards[hand] = None if any(map(self._pays, starts)) else list(map(self._board, starts))
        return self._boards[hand]

    def _pays(self, moment: Moment) -> bool:
        return self._turns.pools.pays(self._turns.pool_of(moment), self._price)

    def _board(self, start: Moment) -> _InPlay:
        turns, position = self._turns, start[0]
        full_hand = position | turns.hand
        untapped, pays, pays_tapped, revealing = 0, 0, 0, []
        for kind in self._kinds:
            for face in turns.faces[kind.at]:
                if start[2] and self._pays(turns.enter(start, face, True)):
                    pays_tapped |= kind.bit
                if face.rule is None or not turns.enters_tapped(face, position):
                    untapped |= kind.bit
                    pays |= kind.bit * self._pays(turns.enter(start, face, False))
                elif face.rule.reveal and self._pays(turns.enter(start, face, turns.enters_tapped(face, full_hand))):
                    revealing.append((kind.bit, self._showing[face.rule.reveal]))
        return _InPlay(untapped, pays | pays_tapped, pays_tapped, revealing)

    def losses(self, played: int, in_hand: int, most_seen: int) -> Iterator[tuple[int, int]]:
        """For each number of lands seen: the sets that lose with no land drawn, and the losing pairs with one."""
        yield from [(0, 0)] * played  # fewer than were played are never seen
        wins = {hand: self._wins_in_play(hand) for hand, _, _ in self._of_size(played)}
        sets = self._of_size(played)
        for seen in range(played, most_seen + 1):
            if seen > played:
                sets = [larger for _, larger in self._grown(sets)]
                wins = {lands.hand: self._wins(lands, wins, seen - played, in_hand) for lands in sets}
            sets = [lands for lands in sets if wins[lands.hand] != self._any_draw]
            yield self._tallied(sets, wins)

    def _wins_in_play(self, hand: int) -> int:
        boards = self._boards_of(hand)
        return self._any_draw if boards is None else reduce(or_, (board.pays for board in boards))

    def _wins(self, lands: _Set, smaller: dict[int, int], spare: int, in_hand: int) -> int:
        """For a set with `spare` more lands than are in play, of which the hand really has `in_hand`."""
        any_draw, wins = self._any_draw, 0
        for kind in lands.kinds:
            wins |= smaller.get(lands.hand - (1 << kind.at), any_draw)
        if wins == any_draw or spare > self.most_in_hand:
            return wins
        any_land = any_draw - _NO_LAND
        for kind in lands.kinds:
            rest = lands.hand - (1 << kind.at)
            if spare == 1:
                for board in self._boards[rest] or ():
                    if board.pays & kind.bit:  # with none in_hand, it was bottomed, and stands in for the land drawn
                        wins |= any_draw if in_hand else any_land if board.pays_tapped & kind.bit else board.untapped
                    for revealer, shown in board.pays_revealing if in_hand else ():
                        wins |= shown * (revealer == kind.bit) | revealer * bool(shown & kind.bit)
            elif in_hand:
                for other in lands.kinds:
                    for board in (
                        self._boards.get(rest - (1 << other.at)) or () if rest >> other.at & self._turns.full else ()
                    ):
                        if any(revealer == kind.bit and shown & other.bit for revealer, shown in board.pays_revealing):
                            wins |= any_draw if in_hand > 1 else any_land
        return wins

    def _tallied(self, sets: Sequence[_Set], wins: dict[int, int]) -> tuple[int, int]:
        no_land = one_land = 0
        losing_copies = lru_cache(maxsize=None)(lambda won: sum(k.copies for k in self._kinds if not won & k.bit))
        full = self._turns.full
        for hand, ways, kinds in sets:
            won = wins[hand]
            no_land += ways * (not won & _NO_LAND)
            seen = sum([hand >> kind.at & full for kind in kinds if not won & kind.bit])
            one_land += ways * (losing_copies(won) - seen)
        return no_land, one_land
