"""A pool of mana as one integer, so that adding a source is one addition and testing a cost one subtraction.

By Hall's theorem a pool pays a cost if, for every set of colors, it has as many mana that can be one of those
colors as the cost has symbols that need one of them. So a pool is a row of *lanes*, one for each set of colors.
Generic counts as one more color, which every mana can be. With white and blue alone:

    lane                    W   U   WU   generic
    a Plains and a dual     2   1   2    2
    the cost WU needs       1   1   2    2         paid
    the cost UU needs       0   2   2    2         short in lane U

Spending never chooses which land to tap. It leaves the lanes of all that could still be paid, whichever is best.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial

from xlhyper.odds.mana.costs import Colors, Cost, spelled


class Pools:
    """The lanes for these letters, with room for `most` mana."""

    def __init__(self, letters: Iterable[str], most: int) -> None:
        self._bit = {letter: 1 << place for place, letter in enumerate(spelled(letters))}
        self._generic = 1 << len(self._bit)
        self._lanes = range(2 * self._generic)
        self._most = most
        self._width = (most + 1).bit_length() + 1  # the top bit of each lane tells whether it was enough
        self.bits = self._width * len(self._lanes)
        self._ones = self._where(lambda lane: 1)
        self.tops = self._ones << (self._width - 1)
        self._with = {
            bit: self._where(partial(_meets, bit)) * ((1 << self._width) - 1)
            for bit in (*self._bit.values(), self._generic)
        }
        self._one_mana: dict[int, int] = {}

    def _where(self, count: Callable[[int], int]) -> int:
        return sum(count(lane) << lane * self._width for lane in self._lanes)

    def _set(self, colors: Colors) -> int:
        return sum(self._bit.get(letter, 0) for letter in colors)

    def of(self, mana: Iterable[Colors]) -> int:
        pool = 0
        for colors in map(self._set, mana):
            if colors not in self._one_mana:
                self._one_mana[colors] = self._where(partial(_meets, colors | self._generic))
            pool += self._one_mana[colors]
        return pool

    def price(self, cost: Cost) -> int:
        """What `pays` and `spend` take for a cost."""
        if cost.mana > self._most:
            return self.tops - self._ones * (self._most + 1)
        symbols = [*map(self._set, cost.symbols), *[self._generic] * cost.generic]
        return self.tops - sum(
            count * self._where(partial(_holds, symbol)) for symbol, count in Counter(symbols).items()
        )

    def pays(self, pool: int, price: int) -> bool:
        return (pool + price) & self.tops == self.tops

    def paid_by(self, pool: int, costs: Iterable[tuple[int, int, int]]) -> int:
        """Each cost is its mana, a mark and its price, the cheapest first. Gives the marks of those that are paid."""
        tops, total, paid = self.tops, pool >> self.bits - self._width, 0
        for mana, mark, price in costs:
            if mana > total:
                break
            if (pool + price) & tops == tops:
                paid |= mark
        return paid

    def symbols(self, cost: Cost) -> list[list[tuple[int, int]]]:
        """What `spend` takes for a cost: for each symbol, the lanes that have each of its colors, and their offset."""
        sets = [*map(self._set, cost.symbols), *[self._generic] * min(cost.generic, self._most)]
        return [[(lanes, bit * self._width) for bit, lanes in self._with.items() if bit & colors] for colors in sets]

    def spend(self, pool: int, symbols: list[list[tuple[int, int]]]) -> int:
        """What is left after a cost that the pool pays. A lane loses a mana unless some other could pay the symbol."""
        ones, tops = self._ones, self.tops
        for colors in symbols:
            wider = pool
            for lanes, offset in colors:
                wider &= lanes
                wider |= wider >> offset
            pool += (((wider - pool + tops - ones) & tops) >> (self._width - 1)) - ones
        return pool

    def size(self, pool: int) -> int:
        return pool >> self.bits - self._width

    def covers(self, pool: int, other: int) -> bool:
        """Whether it pays all that the other does."""
        return self.pays(pool, self.tops - other)

    def lacks(self, pool: int, price: int) -> int:
        """A measure of how far a pool is from a cost: what it is short, in all its lanes."""
        short, lanes = 0, pool + price
        while failing := self.tops & ~lanes:
            short, lanes = short + bin(failing).count("1"), lanes + (failing >> self._width - 1)
        return short

    def colors_in(self, pool: int) -> int:
        """A measure of how many colors a pool reaches."""
        return bin((pool + self.tops - self._ones) & self.tops).count("1")


def _meets(colors: int, lane: int) -> bool:
    return bool(lane & colors)


def _holds(symbol: int, lane: int) -> bool:
    return lane & symbol == symbol
