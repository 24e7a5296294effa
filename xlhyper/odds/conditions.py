"""The chance that a condition on labelled cards holds. Labels may overlap, and each test has its own cards.

Each test gets a tally (see `dealing`), and is true once one bit of it is set. The deck is dealt one kind of card at a
time. When no card to come can change a tally, it is *settled*: hands that have won or lost leave the count, and
those that still need the same things merge. That keeps the states few, however many labels there are.

Say that we want a land in the first two cards, and an elf or a second land in three, from 3 lands, 1 elf and 2 others.

>>> early_land = Has((("land", 1),), among=range(2))
>>> more_mana = any_of(Has((("elf", 1),)), Has((("land", 2),)))
>>> cards = {frozenset({"land"}): 3, frozenset({"elf"}): 1}

The elf is named first, so it is dealt first, which settles its tally. Hands with it then need only the early land,
so they forget how many lands they hold. Hands without it need both tests on lands.

>>> [sorted(labels) for labels, _ in Board(cards, all_of(more_mana, early_land), 3).kinds()]
[['elf'], ['land']]

Of the 60 ways to deal two cards and then one, 30 have two lands or more, one of which must be early. Another 12 have
one early land, the elf and one other card.

>>> chance(6, cards, all_of(more_mana, early_land), 3) == Fraction(30 + 12, 60)
True
"""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from fractions import Fraction
from typing import NamedTuple

from xlhyper.odds import work
from xlhyper.odds.dealing import Dealer, Moves, Tally, combine


class Has(NamedTuple):
    """A different card for each slot, `among` some places in the deal, from 0 (None: the query's draws)."""

    slots: tuple[tuple[str, int], ...]  # label, and how many cards of it
    among: range | None = None
    cast: bool = False  # it must be cast too, which only `mana/goals` can tell


class Not(NamedTuple):
    part: Condition


class AtLeast(NamedTuple):
    """The condition that `count` or more of the parts hold. AND and OR are its two ends."""

    count: int  # type: ignore[assignment]  # hides tuple.count
    parts: tuple[Condition, ...]


Condition = Has | Not | AtLeast
Labels = frozenset[str]
Cards = Mapping[Labels, int]  # the copies that have each set of labels; the rest of the deck has none

# A condition on a state, cheap to compare: a verdict, a bit that must be set (or clear, if negated),
# or (how many must hold, parts).
_Test = bool | int | tuple[int, Collection["_Test"]]


def all_of(*parts: Condition) -> Condition:
    return parts[0] if len(parts) == 1 else AtLeast(len(parts), parts)


def any_of(*parts: Condition) -> Condition:
    return parts[0] if len(parts) == 1 else AtLeast(1, parts)


def tests_in(condition: Condition) -> Iterator[Has]:
    """The tests that a condition is made of, in the order that it names them."""
    if isinstance(condition, Has):
        yield condition
    elif isinstance(condition, Not):
        yield from tests_in(condition.part)
    else:
        for part in condition.parts:
            yield from tests_in(part)


def wants_absence(condition: Condition) -> bool:
    """Whether a further card could make it fail."""
    if isinstance(condition, AtLeast):
        return any(map(wants_absence, condition.parts))
    return isinstance(condition, Not)


def labels_in(condition: Condition) -> Labels:
    return frozenset(label for has in tests_in(condition) for label, _ in has.slots)


def last_place(condition: Condition) -> int:
    """How far into the deal its tests look, of those that say."""
    return max((test.among.stop for test in tests_in(condition) if test.among is not None), default=0)


def chance(deck_size: int, cards: Cards, condition: Condition, draws: int) -> Fraction:
    """The exact chance that a condition holds. A test that does not say when is on the first `draws` cards."""
    board = Board(cards, condition, draws)
    test = board.test(condition)
    if isinstance(test, bool):
        return Fraction(test)
    runs = board.runs()
    dealer = Dealer(deck_size, list(map(len, runs)))
    hands = {board.empty: 1}
    won = 0
    undealt = deck_size
    kinds = board.kinds()
    settled = 0
    for position, (labels, copies) in enumerate(kinds):
        hands = dealer.deal(hands, copies, [board.moves(labels, run.start) for run in runs])
        won = dealer.deal_blanks(won, copies) if won else 0
        undealt -= copies
        now_settled = board.settled_without([later for later, _ in kinds[position + 1 :]])
        if now_settled != settled:
            settled = now_settled
            hands, newly_won = board.sift(hands, test, settled)
            won += newly_won
    return Fraction(dealer.complete(dealer.deal_blanks(won, undealt)), dealer.deals)


class Board:
    """The tallies that a condition needs, side by side in one state."""

    def __init__(self, cards: Cards, condition: Condition, draws: int) -> None:
        self._cards, self._draws = cards, draws
        self._copies: Counter[str] = Counter()
        for labels, copies in cards.items():
            for label in labels:
                self._copies[label] += copies
        wanted: dict[tuple[tuple[str, ...], range], list[int]] = {}
        for has in tests_in(condition):
            if self._verdict(has) is None:
                counts = [count for _, count in has.slots]
                wanted[self._key(has)] = list(map(max, counts, wanted.get(self._key(has), counts)))
        self.tallies: dict[tuple[tuple[str, ...], range], Tally] = {}
        offset = 1  # bit 0 stays unused, as the bit 1 would equal the verdict True
        for key, counts in wanted.items():
            self.tallies[key] = Tally(counts, offset)
            offset += self.tallies[key].width
        self.width = offset
        self.empty = sum(tally.empty for tally in self.tallies.values())

    def _key(self, has: Has) -> tuple[tuple[str, ...], range]:
        return tuple(label for label, _ in has.slots), range(self._draws) if has.among is None else has.among

    def _verdict(self, has: Has) -> bool | None:
        """The answer, where it is the same for every hand."""
        cards = sum(count for _, count in has.slots)
        if cards > len(self._key(has)[1]) or any(count > self._copies[label] for label, count in has.slots):
            return False
        return None if cards else True

    def test(self, condition: Condition, wanted: bool = True) -> _Test:
        """A condition as a test on the bits of a state, or its opposite if it is not `wanted`."""
        if isinstance(condition, Not):
            return self.test(condition.part, not wanted)
        if isinstance(condition, AtLeast):
            count = condition.count if wanted else len(condition.parts) - condition.count + 1
            return _at_least(count, [self.test(part, wanted) for part in condition.parts])
        verdict = self._verdict(condition)
        if verdict is not None:
            return verdict == wanted
        tally = self.tallies[self._key(condition)]
        bit = tally.empty << sum(count * step for (_, count), (_, step) in zip(condition.slots, tally.moves))
        return bit if wanted else -bit

    def runs(self) -> list[range]:
        """The stretches of the deal in which every card counts for the same tallies."""
        stretches = {among for _, among in self.tallies}
        cuts = sorted({cut for among in stretches for cut in (among.start, among.stop)})
        return [range(start, stop) for start, stop in itertools.pairwise(cuts) if any(start in s for s in stretches)]

    def kinds(self) -> list[tuple[Labels, int]]:
        """The cards that matter, in an order that finishes with each part of the condition early.

        In "a AND b OR c AND d", b follows a. That settles the first pair, so no hand need remember half of it.
        Among labels that share cards, the rarest is finished first.
        """
        used = list(dict.fromkeys(label for labels, _ in self.tallies for label in labels))  # as they are named
        left: Counter[Labels] = Counter()
        for labels, copies in self._cards.items():
            if copies and not labels.isdisjoint(used):
                left[labels.intersection(used)] += copies
        work.spend(len(left) * (len(left) + len(used) * len(self.tallies)) / 4)
        order: list[tuple[Labels, int]] = []
        while left:
            spread = Counter(label for labels in left for label in labels)
            unfinished = [label for label in used if label in spread]
            linked = _linked_with(unfinished[0], left)
            rarest = min((label for label in unfinished if label in linked), key=spread.__getitem__)
            order += [(labels, left.pop(labels)) for labels in list(left) if rarest in labels]
        return order

    def moves(self, labels: Labels, place: int) -> Moves:
        """What a card does at that place in the deal."""
        return combine(
            move
            for (slots, among), tally in self.tallies.items()
            if place in among
            for label, move in zip(slots, tally.moves)
            if label in labels
        )

    def settled_without(self, kinds: list[Labels]) -> int:
        """The bits that none of these cards can change."""
        to_come: Labels = frozenset().union(*kinds)
        return sum(tally.bits for (slots, _), tally in self.tallies.items() if to_come.isdisjoint(slots))

    def sift(self, hands: dict[int, int], test: _Test, settled: int) -> tuple[dict[int, int], int]:
        """Drop the hands that have lost, take out those that have won, and merge those that need the same."""
        tests: dict[int, _Test] = {}
        stand_ins: dict[_Test, tuple[int, int]] = {}
        undecided: dict[int, int] = {}
        won = 0
        cost = 3 + size(test)
        work.spend(len(hands) / 2)
        for state, ways in hands.items():
            known = state & settled
            left = tests.get(known)
            if left is None:
                work.spend(cost)
                left = tests[known] = _given(test, known, settled)
            if left is True:
                won += ways
            elif left is not False:
                if left not in stand_ins:
                    work.spend(cost)
                    needed = sum(set(_bits_in(left)))
                    idle = sum(tally.bits for tally in self.tallies.values() if not tally.bits & needed)
                    stand_ins[left] = ~idle, known | (idle & ~settled)
                keep, fill = stand_ins[left]
                merged = state & keep | fill
                undecided[merged] = undecided.get(merged, 0) + ways
        return undecided, won


def _linked_with(label: str, kinds: Collection[Labels]) -> Labels:
    """A label, the labels that share a card with it, those that share a card with them, and so on."""
    linked = frozenset({label})
    while True:
        wider = linked.union(*(labels for labels in kinds if labels & linked))
        if wider == linked:
            return linked
        linked = wider


def holds(test: _Test, state: int) -> bool:
    """Whether a finished deal passes."""
    if isinstance(test, tuple):
        return sum([holds(part, state) for part in test[1]]) >= test[0]
    return test if isinstance(test, bool) else bool(state & abs(test)) == (test > 0)


def size(test: _Test) -> int:
    """How many bits a test looks at, as a measure of its work."""
    return sum(1 for _ in _bits_in(test))


def _at_least(count: int, parts: list[_Test]) -> _Test:
    """The simplest test that says that `count` or more of some parts hold."""
    left = []
    for part in parts:
        if part is True:
            count -= 1
        elif part is not False:
            left.append(part)
    if not 0 < count <= len(left):
        return count <= 0
    if 1 < count < len(left):
        return count, tuple(left)
    # AND and OR ignore order and repeats, so more hands can merge.
    different = frozenset(left)
    return (min(count, len(different)), different) if len(different) > 1 else left[0]


def _given(test: _Test, state: int, settled: int) -> _Test:
    """What is left of `test` once the settled bits are known."""
    if isinstance(test, tuple):
        return _at_least(test[0], [_given(part, state, settled) for part in test[1]])
    return bool(state & abs(test)) == (test > 0) if settled & abs(test) else test


def _bits_in(test: _Test) -> Iterator[int]:
    if isinstance(test, tuple):
        for part in test[1]:
            yield from _bits_in(part)
    else:
        yield abs(test)
