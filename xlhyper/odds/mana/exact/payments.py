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
    """Copies of a land that makes one mana of these colors, or none. The marked ones are counted in each set."""

    copies: int
    makes: Colors
    marked: bool = False


class Paying(NamedTuple):
    """The sets of lands that can pay a cost, counted for each size: 0 lands, 1, 2 and so on."""

    sets: list[int]  # how many can pay
    marked: list[int]  # the marked lands in those, added up


def sets_that_pay(lands: Sequence[Lands], cost: Cost, most: int) -> Paying:
    """Count the sets of up to `most` of these lands that can pay a cost."""
    if cost.mana > most:
        return Paying([0] * (most + 1), [0] * (most + 1))
    symbols = Counter(cost.symbols)
    kinds: dict[int, list[int]] = {}  # by the symbols that they pay: all copies, and the marked ones
    blanks = [0, 0]  # the same, for lands that make no mana
    total = payable = 0
    any_marked = False
    for copies, makes, marked in lands:
        pays = _pays(makes, symbols)
        counts = kinds.setdefault(pays, [0, 0]) if makes else blanks
        counts[0] += copies
        if marked:
            counts[1] += copies
            any_marked = True
        total += copies
        payable |= pays
    every_symbol = (1 << len(symbols)) - 1
    if payable != every_symbol:
        return Paying([0] * (most + 1), [0] * (most + 1))
    sizes = _Sizes(total, most)
    wanted = list(symbols.values())
    off_color = kinds.pop(0, [0, 0])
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
    """Whether `_dealt` would take less work than finding the shortfalls.

    Shortfalls take four times the work for each further symbol. Dealing takes more for each land with a choice.
    """
    if not _LEAST_TO_WEIGH < shortfalls < _MOST_FOR_SHORTFALLS:
        return shortfalls > _LEAST_TO_WEIGH
    lands = sum(copies for copies, _ in kinds.values())
    choices = len([pays for pays in kinds if pays.bit_count() > 1])
    return 80 + lands * prod(count + 1 for count in wanted) * (0.15 + 0.06 * choices) < shortfalls


class _Sizes:
    """Arithmetic on packed counts: an integer with a cell of bits for each size of set, the smallest lowest."""

    def __init__(self, lands: int, most: int) -> None:
        self._most = most
        # Wide enough for the sizes above `most` that a product holds until they are cut off.
        self._cell = (comb(lands, min(2 * most, lands // 2)) * (2 * most + 1)).bit_length()
        self.bits = self._cell * (most + 1)
        self._kept = (1 << self.bits) - 1
        self._subsets: dict[int, int] = {}

    def work(self, different: int, symbols: int, kinds: int) -> float:
        """The work of finding the shortfalls for a cost with so many symbols. One side of each product is short."""
        products: int = 4**different - 2 * 3**different + 2**different
        pairs: int = 3**different
        return products * (0.09 + self.bits * self._cell * symbols / 3e6) + pairs * (0.6 + self.bits / 10_000) + kinds

    def subsets(self, lands: int) -> int:
        """All the sets of so many lands: (1 + x) ** lands."""
        if lands not in self._subsets:
            work.spend(self._most * (0.2 + self.bits / 10_000))
            packed = 0
            for size in range(min(lands, self._most), -1, -1):
                packed = packed << self._cell | comb(lands, size)
            self._subsets[lands] = packed
        return self._subsets[lands]

    def every_set(self, lands: int, marked: int) -> _Counts:
        """All the sets of so many lands, and the marked lands in them."""
        sets = self.subsets(lands)
        if not marked:
            return sets, 0
        # Each marked land is in one set for each set of the others, and that set is one land larger.
        marks = (marked * self.subsets(lands - 1)) << self._cell
        return sets, marks & self._kept

    def times(self, one: _Counts, other: _Counts) -> _Counts:
        """The sets that join one of these with one of those, where the two share no land."""
        sets, marks = one
        other_sets, other_marks = other
        return (sets * other_sets) & self._kept, (sets * other_marks + marks * other_sets) & self._kept

    def split(self, size: int) -> tuple[int, int]:
        """The bits of the sets under that size, and of the others."""
        small = (1 << size * self._cell) - 1
        return small, self._kept ^ small

    def from_size(self, counts: _Counts, size: int) -> _Counts:
        """The counts without the sets under that size."""
        _, large = self.split(size)
        return counts[0] & large, counts[1] & large

    def listed(self, packed: int) -> list[int]:
        """The count for each size, unpacked."""
        cell = (1 << self._cell) - 1
        return [packed >> at & cell for at in range(0, self.bits, self._cell)]


def _without_shortfall(kinds: dict[int, list[int]], wanted: list[int], sizes: _Sizes) -> _Counts:
    """The sets that pay every colored symbol, by the method at the top of this file.

    Groups of symbols are bits. Each step is about a `group`, and only the lands that pay nothing in `spent`.
    """
    everything = (1 << len(wanted)) - 1
    groups = range(everything + 1)
    # The lands, and the marked ones, that pay nothing outside each group.
    within = [0] * len(groups)
    marked_within = [0] * len(groups)
    for pays, (copies, marked) in kinds.items():
        for more in _parts(everything ^ pays):
            within[pays | more] += copies
            marked_within[pays | more] += marked
    demand = [0]  # the lands that it takes to pay each group
    for count in wanted:
        demand += [symbols + count for symbols in demand]
    # Each is by what is spent, and then by the group. Marks have their own tables, as most calls have none.
    short, paid, short_marks, paid_marks = ([[0] * len(groups) for _ in groups] for _ in range(4))
    paid[0][0] = 1
    for group in groups[1:]:
        small, large = sizes.split(demand[group])
        parts = _parts(group)[1:-1]
        for spent in _parts(everything ^ group):
            free = everything ^ spent
            shorts = short[spent]
            marked = marked_within[free] - marked_within[free ^ group]
            sets, marks = sizes.every_set(within[free] - within[free ^ group], marked)
            for part in parts:
                sets -= shorts[part] * paid[spent | part][group ^ part]
            shorts[group] = sets & small
            paid[spent][group] = sets & large
            if marked:
                for part in parts:
                    marks -= shorts[part] * paid_marks[spent | part][group ^ part]
                    marks -= short_marks[spent][part] * paid[spent | part][group ^ part]
                short_marks[spent][group] = marks & small
                paid_marks[spent][group] = marks & large
    return paid[0][everything], paid_marks[0][everything]


@lru_cache(maxsize=1024)
def _parts(group: int) -> tuple[int, ...]:
    """Every part of a group, from the whole down to none of it: 0b101 has 0b101, 0b100, 0b001 and 0."""
    parts = [group]
    while parts[-1]:
        parts.append((parts[-1] - 1) & group)
    return tuple(parts)


def sets_that_pay_in_time(lands: Sequence[tuple[int, Colors, Colors]], cost: Cost, most: int) -> list[int]:
    """The sets that pay, with one of their lands paying as it enters. A land is copies, colors, and colors at once."""
    symbols = Counter(cost.symbols)

    def slots(colors: Colors) -> int:
        """A bit for each slot that these colors fill. Any mana fills the generic slots, which follow the symbols'."""
        generic = 1 << len(symbols) if colors else 0
        return _pays(colors, symbols) | generic

    kinds: Counter[tuple[int, int]] = Counter()
    for copies, makes, at_once in lands:
        if makes:
            kinds[slots(makes), slots(at_once)] += copies
    blanks = sum(copies for copies, makes, _ in lands if not makes)
    return _dealt(kinds, blanks, [*symbols.values(), cost.generic, 1], cost.mana, most)


def _dealt(kinds: Mapping[tuple[int, int], int], blanks: int, slots: list[int], mana: int, most: int) -> list[int]:
    """Count the sets that pay, by dealing the lands into a tally.

    A kind has a bit for each slot that it can fill, and for each that it can fill as it enters, when it takes the
    last slot too. Blanks make no mana.
    """
    tally = Tally(slots)
    dealer = Dealer(sum(kinds.values()) + blanks, [most])
    hands = {tally.empty: 1}
    last_room, last_step = tally.moves[-1]
    # Taking the kinds in order leaves later symbols untouched for longest, so there are fewer states.
    for (pays, at_once), copies in sorted(kinds.items()):
        moves = [move for i, move in enumerate(tally.moves) if pays >> i & 1]
        if at_once:
            entering = (move for i, move in enumerate(tally.moves) if at_once >> i & 1)
            moves += [(room & last_room, step + last_step) for room, step in entering]
        if moves:
            hands = dealer.deal(hands, copies, [combine(moves)])
    with_the_colors = sum([ways for state, ways in hands.items() if state & tally.full])
    off_color = kinds.get((0, 0), 0)
    with_the_mana = dealer.from_cards(dealer.deal_blanks(with_the_colors, off_color), mana)
    return dealer.by_cards(dealer.deal_blanks(with_the_mana, blanks))
