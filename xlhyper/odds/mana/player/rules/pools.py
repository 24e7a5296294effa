"""The mana that each game has, and whether it pays a cost. Paying never chooses which land to tap.

Each color is a *letter*, which is one bit. One mana is the letters that it can be, and a symbol of a cost is the
letters that can pay it. A pool has a *lane* for each union of the symbols that may be asked of it, and there it counts
the mana that could be one of those letters. By Hall's theorem, a cost can be paid if each lane has as many mana as the
cost has symbols that lie within it:

    lane                    W   U   WU
    a Plains and a dual     2   1   2
    the cost WU needs       1   1   2    paid
    the cost UU needs       0   2   2    short in lane U

>>> W, U = 0b01, 0b10
>>> pool = empty_pool(dict.fromkeys([W, U, W | U], 9)).plus({(W, W | U): 0b1})
>>> pool.pays(Price([W, U]), 0b1), pool.pays(Price([U, U]), 0b1)
(1, 0)

Spending leaves all that could still be paid, whichever land is best to tap. After a W, either color is left:

>>> left = pool.after_paying(W, [0b1])
>>> left.pays(Price([W]), 0b1), left.pays(Price([U]), 0b1), left.pays(Price([W, U]), 0b1)
(1, 1, 0)
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

from xlhyper.odds import work
from xlhyper.odds.mana.costs import Cost
from xlhyper.odds.mana.player.games import Count, Games, at_least, both, but, in_any, one_fewer, one_more

MOST_LANES = 255  # the five colors have 31, and eight labels that overlap in every way have this many

_FREE = Cost(0)
_LONGEST_CHAIN = 40  # of pools that wait to be worked out. A shorter one takes less memory, and more time

Letters = int

Manas = tuple[Letters, ...]
"""Some mana: the letters of each."""

Made = dict[Manas, Games]
"""Some mana for each game: the games that get each run of mana. No game is under two of them."""


def unions_of(symbols: Iterable[Letters]) -> list[Letters]:
    """Every union of some of these symbols. Too many are too much work."""
    unions: set[Letters] = set()
    for symbol in set(symbols):
        unions |= {symbol | other for other in unions}
        unions.add(symbol)
        if len(unions) > MOST_LANES:
            raise work.TooMuchWork
    return sorted(unions)


class Price:
    """A cost, in letters. `anything` is all the letters that can pay its generic mana."""

    def __init__(
        self, symbols: Sequence[Letters], cost: Cost = _FREE, anything: Letters = 0, firm: Price | None = None
    ) -> None:
        self.symbols = symbols
        self.generic = generic = cost.generic
        self.traits = cost.traits
        self.feeding = cost.feeding
        self.firm = firm
        """Where any two mana can pay for some of its symbols, a price that has only the others."""
        self.mana = generic + len(symbols)
        self.colors = in_any(symbols)
        self.anything = anything or self.colors
        self.needs = {lane: self.symbols_within(lane) for lane in unions_of(symbols)}

    def symbols_within(self, lane: Letters) -> int:
        """How many of its symbols can be paid only with letters of that lane."""
        return len([symbol for symbol in self.symbols if symbol & lane == symbol])


class ManaChange(NamedTuple):
    """In these games, one source makes `new` in place of `old`."""

    old: Manas
    new: Manas
    games: Games


class _OnDemand(dict[Letters, Count]):
    """Lanes that are worked out when they are first read. A choice looks at many pools, and at few lanes of each."""

    def __init__(self, work_out: Callable[[Letters], Count]) -> None:
        self._work_out = work_out

    def __missing__(self, lane: Letters) -> Count:
        self[lane] = self._work_out(lane)
        return self[lane]


class Pool(NamedTuple):
    """A count for each lane. Each stops at its `most`, which saves work and can only understate."""

    lanes: dict[Letters, Count]
    most: Mapping[Letters, int]
    waits: int = 0
    """How many pools before it have lanes still to be worked out."""

    def plus(self, made: Made) -> Pool:
        """The pool with more mana."""
        most_made = max(map(len, made), default=0)
        # Each game's first mana, then each game's second, and so on.
        each_mana = [
            [(mana[nth], games) for mana, games in made.items() if len(mana) > nth] for nth in range(most_made)
        ]

        def raised(lane: Letters) -> Count:
            count = self.lanes[lane]
            for one_mana in each_mana:
                gaining = in_any([games for letters, games in one_mana if letters & lane])
                if gaining:
                    count = one_more(count, gaining, self.most[lane])
            return count

        return self._next(_OnDemand(raised)) if each_mana else self

    def _next(self, lanes: _OnDemand) -> Pool:
        """The pool that follows from this one. A long chain of them would nest its calls too deeply."""
        pool = Pool(lanes, self.most, self.waits + 1)
        return pool.worked_out() if pool.waits > _LONGEST_CHAIN else pool

    def worked_out(self) -> Pool:
        """A pool with all its lanes worked out, which no longer holds on to the pools before it.

        It is for a pool that lasts from turn to turn. Most lanes of one turn's own pool are never read.
        """
        return Pool({lane: self.lanes[lane] for lane in self.most}, self.most) if self.waits else self

    def after(self, changes: Sequence[ManaChange]) -> Pool:
        """The pool once some of its sources make other mana."""

        def changed(lane: Letters) -> Count:
            count = self.lanes[lane]
            for old, new, games in changes:
                gain = _mana_in(new, lane) - _mana_in(old, lane)
                for _ in range(gain):
                    count = one_more(count, games, self.most[lane])
                for _ in range(-gain):
                    count = one_fewer(count, games)
            return count

        return self._next(_OnDemand(changed)) if changes else self

    def with_games_of(self, other: Pool, games: Games) -> Pool:
        """This pool, raised in these games to another wherever that has more."""

        def raised(lane: Letters) -> Count:
            levels = zip_longest(self.lanes[lane], other.lanes[lane], fillvalue=0)
            return [own | (higher & games) for own, higher in levels]

        return self._next(_OnDemand(raised))

    def pays(self, price: Price, games: Games, added: Manas = (), discount: Sequence[Games] = ()) -> Games:
        """The games that can pay a price, among these, with some `added` mana and a count of generic mana off."""
        mana = price.mana - _mana_in(added, price.anything)
        games = both(games, self.has_mana(price, mana, discount))
        for lane, symbols in (price.firm or price).needs.items():
            if not games:
                break
            games = both(games, at_least(self.lanes[lane], symbols - _mana_in(added, lane)))
        if price.firm and games:  # each symbol that its color cannot pay takes one more mana
            for extra, short in enumerate(self.short_by(price, games, added), 1):
                games = but(games, but(short, self.has_mana(price, mana + extra, discount)))
        return games

    def has_mana(self, price: Price, mana: int, discount: Sequence[Games] = ()) -> Games:
        """The games that have so much mana for a price, whatever its colors, given a count of generic mana off."""
        total = self.lanes[price.anything]
        enough = at_least(total, mana)
        for less, discounted in enumerate(discount, 1):
            enough |= discounted & at_least(total, mana - less)
        return enough

    def short_by(self, price: Price, games: Games, added: Manas = ()) -> Count:
        """How many of a price's colored symbols each of these games cannot pay, with some `added` mana."""
        enough_so_far = [games] * len(price.symbols)  # the games that are short by less than one, two, and so on
        for lane, symbols in price.needs.items():
            count = self.lanes[lane]
            for nth, enough in enumerate(range(symbols - _mana_in(added, lane), 0, -1)):
                enough_so_far[nth] = both(enough_so_far[nth], at_least(count, enough))
        return [games ^ enough if enough is not games else 0 for enough in enough_so_far]

    def after_paying(self, symbol: Letters, times: Count) -> Pool:
        """What is left once each game has paid a symbol so many times.

        A lane that takes in the whole symbol loses that much. Any other loses only the mana that nothing else could
        stand in for. So it keeps what it had, or what is left in its union with the symbol, whichever is less.
        """

        def paid_from(lane: Letters) -> Count:
            count = self.lanes[lane]
            for games in times:
                count = one_fewer(count, games)
            return count

        # These are kept apart, as lanes that read their own pool would hold its memory until Python looks for cycles.
        paying_lanes = _OnDemand(paid_from)

        def left(lane: Letters) -> Count:
            union = lane | symbol
            if union == lane:
                return paying_lanes[lane]
            limits = paying_lanes[union] if union in self.most else self._least_left(union, times)
            return [level & limit for level, limit in zip(self.lanes[lane], limits)]

        return self._next(_OnDemand(left))

    def filtered(self, price: Price, mana: Manas, games: Games) -> Pool:
        """The pool once these games, which can pay a price, have put it into a filter that gives this mana."""
        pool = self
        for symbol in (*price.symbols, *[price.anything] * price.generic):
            pool = pool.after_paying(symbol, [games])
        return pool.after([ManaChange((), mana, games)])

    def _least_left(self, union: Letters, times: Count) -> Count:
        """A lower bound on what is left of a union that has no lane. It had as much as any lane within it."""
        within = [self.lanes[lane] for lane in _widest_within(union, tuple(self.most))]
        left = [in_any(level) for level in zip_longest(*within, fillvalue=0)]
        for games in times:
            left = one_fewer(left, games)
        return left


def empty_pool(most: Mapping[Letters, int]) -> Pool:
    """A pool with these lanes, and no mana."""
    return Pool({lane: [] for lane in most}, most)


@lru_cache(maxsize=4096)
def _widest_within(union: Letters, lanes: tuple[Letters, ...]) -> list[Letters]:
    """The lanes within a union, but for those that lie within another of them."""
    within = [lane for lane in lanes if lane & union == lane]
    widest: list[Letters] = []
    for lane in sorted(within, key=int.bit_count, reverse=True):
        if not any(other & lane == lane for other in widest):
            widest.append(lane)
    return widest


@lru_cache(maxsize=4096)
def _mana_in(mana: Manas, lane: Letters) -> int:
    """How many of these mana could be a letter of the lane."""
    return len([letters for letters in mana if letters & lane])
