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

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from math import comb, prod
from typing import NamedTuple

from xlhyper.odds import work
from xlhyper.odds.dealing import Dealer, Tally, combine
from xlhyper.odds.mana.costs import Colors, Cost

_Counts = tuple[int, int]  # packed: sets, and the marked lands in them

# In units of work: under the first, dealing never gains, and over the second, only dealing may finish in time.
_LEAST_TO_WEIGH, _MOST_FOR_SHORTFALLS = 100, 100_000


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
    kinds: dict[int, list[int]] = {}  # by the symbols that they pay: all copies, and the marked ones
    blanks, total, any_marked, payable = [0, 0], 0, False, 0
    for copies, makes, marked in lands:
        pays = _pays(makes, symbols)
        counts = kinds.setdefault(pays, [0, 0]) if makes else blanks
        counts[0] += copies
        counts[1] += copies * marked
        total, any_marked, payable = total + copies, any_marked or marked, payable | pays
    if payable + 1 < 1 << len(symbols):
        return Paying([0] * (most + 1), [0] * (most + 1))
    sizes, wanted, off_color = _Sizes(total, most), list(symbols.values()), kinds.pop(0, [0, 0])
    shortfalls = sizes.work(len(symbols), len(cost.symbols), len(kinds))
    if not any_marked and _dealing_is_quicker(kinds, wanted, shortfalls):
        dealt = {(pays, 0): copies for pays, (copies, _) in {**kinds, 0: off_color}.items()}
        return Paying(_dealt(dealt, blanks[0], wanted, cost.mana, most), [0] * (most + 1))
    work.spend(shortfalls * (3 if any_marked else 1), memory=32 * 4 ** len(symbols))
    paid = sizes.times(_without_shortfall(kinds, wanted, sizes), sizes.every_set(*off_color))
    sets, marks = sizes.times(sizes.from_size(paid, cost.mana), sizes.every_set(*blanks))
    return Paying(sizes.listed(sets), sizes.listed(marks))


def _pays(colors: Colors, symbols: Iterable[Colors]) -> int:
    """A bit for each of the symbols that those colors can pay."""
    pays, bit = 0, 1
    for symbol in symbols:
        if not symbol.isdisjoint(colors):
            pays |= bit
        bit += bit
    return pays


def _dealing_is_quicker(kinds: dict[int, list[int]], wanted: list[int], shortfalls: float) -> bool:
    """Shortfalls take four times the work for each further symbol. Dealing takes more for each land with a choice."""
    if not _LEAST_TO_WEIGH < shortfalls < _MOST_FOR_SHORTFALLS:
        return shortfalls > _LEAST_TO_WEIGH
    lands, choices = sum(copies for copies, _ in kinds.values()), sum(pays & pays - 1 > 0 for pays in kinds)
    return 80 + lands * prod(count + 1 for count in wanted) * (0.15 + 0.06 * choices) < shortfalls


class _Sizes:
    """Arithmetic on counts by the size of a set."""

    def __init__(self, lands: int, most: int) -> None:
        self._most = most
        # Wide enough for the sizes above `most` that a product holds until they are cut off.
        self._cell = (comb(lands, min(2 * most, lands // 2)) * (2 * most + 1)).bit_length()
        self.bits = self._cell * (most + 1)
        self._kept = (1 << self.bits) - 1
        self._subsets: dict[int, int] = {}

    def work(self, different: int, symbols: int, kinds: int) -> float:
        """Of finding the shortfalls for a cost with so many symbols. One side of each product is short."""
        products: int = 4**different - 2 * 3**different + 2**different
        pairs: int = 3**different
        return products * (0.09 + self.bits * self._cell * symbols / 3e6) + pairs * (0.6 + self.bits / 10_000) + kinds

    def subsets(self, lands: int) -> int:
        if lands not in self._subsets:
            work.spend(self._most * (0.2 + self.bits / 10_000))
            packed = 0
            for size in range(min(lands, self._most), -1, -1):
                packed = packed << self._cell | comb(lands, size)
            self._subsets[lands] = packed
        return self._subsets[lands]

    def every_set(self, lands: int, marked: int) -> _Counts:
        return self.subsets(lands), marked and (marked * self.subsets(lands - 1) << self._cell) & self._kept

    def times(self, one: _Counts, other: _Counts) -> _Counts:
        return one[0] * other[0] & self._kept, (one[0] * other[1] + one[1] * other[0]) & self._kept

    def split(self, size: int) -> tuple[int, int]:
        """The bits of the sets under that size, and of the others."""
        small = (1 << size * self._cell) - 1
        return small, self._kept ^ small

    def from_size(self, counts: _Counts, size: int) -> _Counts:
        _, large = self.split(size)
        return counts[0] & large, counts[1] & large

    def listed(self, packed: int) -> list[int]:
        cell = (1 << self._cell) - 1
        return [packed >> at & cell for at in range(0, self.bits, self._cell)]


def _without_shortfall(kinds: dict[int, list[int]], wanted: list[int], sizes: _Sizes) -> _Counts:
    """Groups of symbols are bits. Each step is about a `group`, and only the lands that pay nothing in `spent`."""
    everything = (1 << len(wanted)) - 1
    groups = range(everything + 1)
    # The lands, and the marked ones, that pay nothing outside each group.
    within, marked_within, demand = [0] * len(groups), [0] * len(groups), [0]
    for pays, (copies, marked) in kinds.items():
        for more in _parts(everything ^ pays):
            within[pays | more] += copies
            marked_within[pays | more] += marked
    for count in wanted:
        demand += [symbols + count for symbols in demand]
    # Each is by what is spent, and then by the group. Marks have their own tables, as most calls have none.
    short, paid, short_marks, paid_marks = ([[0] * len(groups) for _ in groups] for _ in range(4))
    paid[0][0] = 1
    for group in groups[1:]:
        small, large = sizes.split(demand[group])
        parts = _parts(group)[1:-1]
        for spent in _parts(everything ^ group):
            free, shorts = everything ^ spent, short[spent]
            marked = marked_within[free] - marked_within[free ^ group]
            sets, marks = sizes.every_set(within[free] - within[free ^ group], marked)
            for part in parts:
                sets -= shorts[part] * paid[spent | part][group ^ part]
            shorts[group], paid[spent][group] = sets & small, sets & large
            if marked:
                for part in parts:
                    marks -= shorts[part] * paid_marks[spent | part][group ^ part]
                    marks -= short_marks[spent][part] * paid[spent | part][group ^ part]
                short_marks[spent][group], paid_marks[spent][group] = marks & small, marks & large
    return paid[0][everything], paid_marks[0][everything]


@lru_cache(maxsize=1024)
def _parts(group: int) -> tuple[int, ...]:
    """From the whole group down to none of it."""
    parts = [group]
    while parts[-1]:
        parts.append((parts[-1] - 1) & group)
    return tuple(parts)


def sets_that_pay_in_time(lands: Sequence[tuple[int, Colors, Colors]], cost: Cost, most: int) -> list[int]:
    """The sets that pay, with one of their lands paying as it enters. A land is copies, colors, and colors at once."""
    symbols = Counter(cost.symbols)

    def slots(colors: Colors) -> int:
        """Any mana fills the generic slots, which follow the symbols'."""
        return _pays(colors, symbols) | bool(colors) << len(symbols)

    kinds: Counter[tuple[int, int]] = Counter()
    for copies, makes, at_once in lands:
        if makes:
            kinds[slots(makes), slots(at_once)] += copies
    blanks = sum(copies for copies, makes, _ in lands if not makes)
    return _dealt(kinds, blanks, [*symbols.values(), cost.generic, 1], cost.mana, most)


def _dealt(kinds: Mapping[tuple[int, int], int], blanks: int, slots: list[int], mana: int, most: int) -> list[int]:
    """By dealing the lands into a tally. A kind has a bit for each slot that it can fill, and for each that it can
    fill as it enters, when it takes the last slot too. Blanks make no mana.
    """
    tally, dealer = Tally(slots), Dealer(sum(kinds.values()) + blanks, [most])
    hands, (last_room, last_step) = {tally.empty: 1}, tally.moves[-1]
    # Taking the kinds in order leaves later symbols untouched for longest, so there are fewer states.
    for (pays, at_once), copies in sorted(kinds.items()):
        moves = [move for i, move in enumerate(tally.moves) if pays >> i & 1]
        if at_once:
            entering = (move for i, move in enumerate(tally.moves) if at_once >> i & 1)
            moves += [(room & last_room, step + last_step) for room, step in entering]
        if moves:
            hands = dealer.deal(hands, copies, [combine(moves)])
    paid = dealer.deal_blanks(sum([ways for state, ways in hands.items() if state & tally.full]), kinds.get((0, 0), 0))
    return dealer.by_cards(dealer.deal_blanks(dealer.from_cards(paid, mana), blanks))
