"""Sources that are kept out of the pool until they are tapped: verges, Urza's lands, Treasures, Cavern of Souls.

A position counts each kind of them, and has a *mark* for each set of signs that some of them ask for. Within a turn,
the untapped ones are the same counts again. Those counts and the marks, in one integer, are a *key*.
"""

from collections.abc import Mapping
from functools import lru_cache
from itertools import product

from tests.support.search.pools import Pools
from xlhyper.odds.mana.costs import Cost, Signs, Traits
from xlhyper.odds.mana.spells import Reserve
from xlhyper.odds.mana.ways import NO_COLORS, Way

_ANY_SPELL: Traits = frozenset()

# What is left of the cost, the mana added to the pool, and the counts that were tapped.
Payment = tuple[Cost, int, int]


class Reserves:
    """Those of one deck, by where each kind is counted."""

    def __init__(
        self, pools: Pools, fields: Mapping[Reserve, int], full: int, marks: Mapping[Signs, int], most_remembered: int
    ) -> None:
        self._pools, self._fields, self._full, self._marks = pools, fields, full, marks
        self.counts = sum(full << at for at in fields.values())
        self.used_up = sum(full << at for reserve, at in fields.items() if reserve.once)
        remembered = lru_cache(maxsize=most_remembered)
        self._in = lru_cache(maxsize=1_000)(self._each_in)
        self.settled, self.sure = remembered(self._settled), remembered(self._sure)
        self.at_most, self._choices = remembered(self._at_most), remembered(self._worth_tapping_for)
        self.pools_for, self.payments = remembered(self._pools_for), remembered(self._payments)

    def _each_in(self, key: int) -> list[tuple[Reserve, int, int]]:
        """Each kind that there is, with how many, and one of it."""
        return [(reserve, count, 1 << at) for reserve, at in self._fields.items() if (count := key >> at & self._full)]

    def asked_by(self, key: int) -> Traits:
        """The traits of a spell that make a difference to them."""
        ways = (way for reserve, _, _ in self._in(key) for way in reserve.ways)
        return _ANY_SPELL.union(*(kind for way in ways for kind in way.only_for))

    def _open(self, reserve: Reserve, key: int, traits: Traits) -> tuple[Way, ...]:
        return tuple(way for way in reserve.ways if way.suits(traits) and all(key & self._marks[s] for s in way.beside))

    def _worth_tapping_for(self, ways: tuple[Way, ...]) -> list[int]:
        """The pools that it is worth tapping for, the largest first. Ways that make one mana are one choice."""
        singles = [way.mana[0] for way in ways if len(way.mana) == 1]
        manas = sorted({way.mana for way in ways if len(way.mana) > 1}, key=len, reverse=True)
        pools = list(dict.fromkeys(map(self._pools.of, [*manas, (NO_COLORS.union(*singles),) * bool(singles)])))
        return [pool for pool in pools if not any(other != pool and self._pools.covers(other, pool) for other in pools)]

    def _settled(self, key: int, *, lands_to_come: bool) -> tuple[int, int]:
        """The pool of those that leave nothing to choose or to wait for, and their counts."""
        pool = counts = 0
        for reserve, count, one in self._in(key):
            if not (reserve.once or reserve.is_discount or any(way.only_for for way in reserve.ways)):
                now = self._choices(self._open(reserve, key, _ANY_SPELL))
                if len(now) == 1 and not (lands_to_come and now != self._choices(reserve.ways)):
                    pool, counts = pool + count * now[0], counts + count * one
        return pool, counts

    def _sure(self, key: int) -> int:
        """A pool that any spell can have of them, with nothing used up."""
        lasting = ((reserve, n) for reserve, n, _ in self._in(key) if not (reserve.once or reserve.is_discount))
        return sum(n * self._choices(self._open(reserve, key, _ANY_SPELL))[0] for reserve, n in lasting)

    def _at_most(self, key: int) -> int:
        return sum(count * self._pools.of(reserve.at_most) for reserve, count, _ in self._in(key))

    def _pools_for(self, key: int, traits: Traits) -> set[int]:
        """Each pool that all of them together can give to the turn's last spell."""
        each = [self._choices(self._open(reserve, key, traits)) for reserve, n, _ in self._in(key) for _ in range(n)]
        return set(map(sum, product(*each)))

    def _payments(self, key: int, cost: Cost) -> list[Payment]:
        """Each way to tap some of them for a spell, tapping none first.

        Mana for certain spells comes straight off the cost, as what was left of it in the pool could pay for any.
        """
        payments = [(cost, 0, 0)]
        for reserve, count, one in self._in(key):
            ways = self._open(reserve, key, cost.traits)
            if reserve.is_discount:
                off = count * sum(len(way.mana) for way in ways)
                payments = [(left.less(off), pool, tapped) for left, pool, tapped in payments]
                continue
            pools = list(filter(None, self._choices(tuple(way for way in ways if not way.only_for))))
            for _ in range(count):
                more = [(left, pool + added, tapped + one) for left, pool, tapped in payments for added in pools]
                more += [
                    (less, pool, tapped + one)
                    for left, pool, tapped in payments
                    for way in ways
                    for less in (_after_paying(left, way) if way.only_for else ())
                ]
                payments = list(dict.fromkeys([*payments, *more]))
        return payments


def _after_paying(cost: Cost, way: Way) -> list[Cost]:
    """What may be left of a cost once all that this mana can pay is paid."""
    costs = [cost]
    for colors in way.mana:
        before, costs = costs, []
        for left in before:
            paid = [at for at, symbol in enumerate(left.symbols) if symbol & colors]
            costs += [left._replace(symbols=left.symbols[:at] + left.symbols[at + 1 :]) for at in paid]
            costs += [] if paid else [left.less(1)]
    return costs
