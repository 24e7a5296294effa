"""How many sets of lands can pay a cost, where each land makes one mana and pays once.

Counts are polynomials in the number of lands, each packed into one integer so that a product is one multiplication.

A set that cannot pay has one *shortfall*: the smallest group of the cost's symbols that is as many lands short as
any group is. The lands that cannot pay those symbols can pay all the others. So every set is, in just one way,
some lands that fall short on a group, beside other lands that pay the rest. Sets that pay are what is left over.

Take WU from a Plains, an Island and a dual, with x for a land. All sets are (1+x)³ = 1 + 3x + 3x² + x³.

    short of W:     no white land, and the Island pays U     x
    short of U:     no blue land, and the Plains pays W      x
    left over:                                               1 + x + 3x² + x³

What is left over with fewer than two lands is short of both (no land, or the dual alone). The rest, 3x² + x³, pays.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from math import comb
from typing import NamedTuple

from xlhyper.odds import work
from xlhyper.odds.dealing import Dealer, Tally, combine
from xlhyper.odds.mana.costs import Colors, Cost

_Counts = tuple[int, int]  # packed: sets, and the marked lands in them


class Lands(NamedTuple):
    """Copies of a land that makes one mana of these colors, or none."""

    copies: int
    makes: Colors
    marked: bool = False


class Paying(NamedTuple):
    """For sets of 0, 1, 2… lands."""

    sets: list[int]  # how many can pay
    marked: list[int]  # the marked lands in those, added up


def sets_that_pay(lands: Sequence[Lands], cost: Cost, most: int) -> Paying:
    """For sets of up to `most` of these lands."""
    if cost.mana > most:
        return Paying([0] * (most + 1), [0] * (most + 1))
    symbols = Counter(cost.symbols)
    kinds: dict[int | None, list[int]] = {}  # by the symbols that they pay: all copies, and the marked ones
    for copies, makes, marked in lands:
        pays = sum(1 << i for i, symbol in enumerate(symbols) if symbol & makes) if makes else None
        counts = kinds.setdefault(pays, [0, 0])
        counts[0] += copies
        counts[1] += copies * marked
    # Shortfalls take four times the work for each further symbol. Dealing takes more for each kind of land.
    few_kinds = len(kinds) <= 3 * len(symbols) - 5 and len(cost.symbols) <= len(symbols) + 1
    if len(symbols) > 3 and (few_kinds or len(symbols) > 6) and not any(land.marked for land in lands):
        return Paying(_dealt([(land.copies, land.makes, None) for land in lands], cost, most), [0] * (most + 1))
    sizes = _Sizes(sum(land.copies for land in lands), most)
    work.spend(4 ** len(symbols) * (1 + sizes.bits**2 / 3e6) + 3 ** len(symbols) * len(kinds) / 10)
    blanks, off_color = (sizes.every_set(*kinds.pop(pays, (0, 0))) for pays in (None, 0))
    colored = _without_shortfall({pays or 0: counts for pays, counts in kinds.items()}, list(symbols.values()), sizes)
    _, enough = sizes.split(sizes.times(colored, off_color), cost.mana)
    return Paying(*map(sizes.listed, sizes.times(enough, blanks)))


class _Sizes:
    """Arithmetic on counts by the size of a set."""

    def __init__(self, lands: int, most: int) -> None:
        self._most = most
        # Wide enough for the sizes above `most` that a product holds until they are cut off.
        self._cell = (comb(lands, min(2 * most, lands // 2)) * (2 * most + 1)).bit_length()
        self.bits = self._cell * (most + 1)
        self._kept = (1 << self.bits) - 1
        self._subsets: dict[int, int] = {}

    def subsets(self, lands: int) -> int:
        if lands not in self._subsets:
            work.spend(self._most * (0.2 + self.bits / 10_000))
            self._subsets[lands] = sum(comb(lands, n) << n * self._cell for n in range(min(lands, self._most) + 1))
        return self._subsets[lands]

    def every_set(self, lands: int, marked: int) -> _Counts:
        return self.subsets(lands), marked and (marked * self.subsets(lands - 1) << self._cell) & self._kept

    def times(self, one: _Counts, other: _Counts) -> _Counts:
        return one[0] * other[0] & self._kept, (one[0] * other[1] + one[1] * other[0]) & self._kept

    def split(self, counts: _Counts, size: int) -> tuple[_Counts, _Counts]:
        """The sets under that size, and the others."""
        small = (1 << size * self._cell) - 1
        return (counts[0] & small, counts[1] & small), (counts[0] & ~small, counts[1] & ~small)

    def listed(self, packed: int) -> list[int]:
        return [(packed >> size * self._cell) & ((1 << self._cell) - 1) for size in range(self._most + 1)]


def _without_shortfall(kinds: dict[int, list[int]], wanted: list[int], sizes: _Sizes) -> _Counts:
    """Groups of symbols are bits. Each step is about a `group`, and only the lands that pay nothing in `spent`."""
    everything = (1 << len(wanted)) - 1
    touching = [
        [sum(counts[part] for pays, counts in kinds.items() if pays & group) for part in (0, 1)]
        for group in range(everything + 1)
    ]
    demand = [sum(count for i, count in enumerate(wanted) if group >> i & 1) for group in range(everything + 1)]
    short: dict[tuple[int, int], _Counts] = {}
    paid: dict[tuple[int, int], _Counts] = {(0, 0): (1, 0)}
    for group in range(1, everything + 1):
        for spent in _parts(everything ^ group):
            (lands, marked), (out, out_marked) = touching[spent | group], touching[spent]
            sets, marks = sizes.every_set(lands - out, marked - out_marked)
            for part in _parts(group):
                if 0 < part < group:
                    failing = sizes.times(short[spent, part], paid[spent | part, group ^ part])
                    sets, marks = sets - failing[0], marks - failing[1]
            short[spent, group], paid[spent, group] = sizes.split((sets, marks), demand[group])
    return paid[0, everything]


def _parts(group: int) -> Iterator[int]:
    part = group
    while part:
        yield part
        part = (part - 1) & group
    yield 0


def sets_that_pay_in_time(lands: Sequence[tuple[int, Colors, Colors]], cost: Cost, most: int) -> list[int]:
    """The sets that pay, with one of their lands paying as it enters. A land is copies, colors, and colors at once."""
    return _dealt(lands, cost, most, last=True)


def _dealt(
    lands: Sequence[tuple[int, Colors, Colors | None]], cost: Cost, most: int, *, last: bool = False
) -> list[int]:
    """By dealing the lands into a tally of the symbols. With `last`, it has a slot for the land that enters last."""
    symbols = Counter(cost.symbols)
    slots = [*symbols.values(), *([cost.generic, 1] if last else [])]
    tally = Tally(slots)

    def payable(colors: Colors | None) -> tuple[int, ...]:
        own = tuple(i for i, symbol in enumerate(symbols) if colors and symbol & colors)
        return (*own, len(symbols)) if last and colors else own

    kinds: Counter[tuple[tuple[int, ...], tuple[int, ...]]] = Counter()
    for copies, makes, at_once in lands:
        if makes:
            kinds[payable(makes)[::-1], payable(at_once)] += copies
    dealer = Dealer(sum(land[0] for land in lands), [most])
    hands, idle = {tally.empty: 1}, kinds.pop(((), ()), 0)
    # Taking the kinds in order leaves later symbols untouched for longest, so there are fewer states.
    for (pays, pays_at_once), copies in sorted(kinds.items()):
        moves = [tally.moves[i] for i in pays]
        moves += [
            (tally.moves[i][0] & tally.moves[-1][0], tally.moves[i][1] + tally.moves[-1][1]) for i in pays_at_once
        ]
        hands = dealer.deal(hands, copies, [combine(moves)])
    paid = dealer.deal_blanks(sum(ways for state, ways in hands.items() if state & tally.full), idle)
    paid = dealer.from_cards(paid, cost.mana)
    return dealer.by_cards(dealer.deal_blanks(paid, sum(copies for copies, makes, _ in lands if not makes)))
