"""Spelling costs and mana in letters.

Mana that is only for some spells has letters of its own. Cavern of Souls makes no W, but "W for creatures", and the W
in a creature's cost can be paid with either. So a pool needs no rule for such mana.
"""

from collections.abc import Collection, Iterable, Mapping
from functools import cache

from xlhyper.odds.mana.costs import LETTERS, Colors, Cost, Traits
from xlhyper.odds.mana.player.games import in_any
from xlhyper.odds.mana.player.rules.kinds import Tap, Taps
from xlhyper.odds.mana.player.rules.pools import Letters, Manas, Price, unions_of
from xlhyper.odds.mana.ways import Mana, SpellKinds, Way, suits

# One set of letters is a bit for each color, and one that all mana has, by which it pays generic costs.
GENERIC = 1 << len(LETTERS)
_WIDTH = len(LETTERS) + 1
_WHOLE_SET = (1 << _WIDTH) - 1

# Past so many lanes, ramp and card draw are paid only with mana that any spell may use. That can only understate.
_MOST_LANES_FOR_HELPERS = 128


class Alphabet:
    """The letters of one deck. Those that none of the given costs asks for are left out of all mana."""

    def __init__(self, ways: Iterable[Way], wanted: Collection[Cost], helpers: Collection[Cost]) -> None:
        """Spell the `wanted` costs, and the `helpers`, which are those of the deck's ramp and card draw."""
        any_spell: SpellKinds = ()
        # Each use that mana may be kept to has its own set of letters, in this order.
        self._uses = list(dict.fromkeys([any_spell, *(way.only_for for way in ways)]))
        paid_as = {cost: cost.traits for cost in [*wanted, *helpers]}
        self.lanes = self._lanes(paid_as)
        if len(self.lanes) > _MOST_LANES_FOR_HELPERS:
            paid_as |= {cost: frozenset() for cost in helpers if cost not in wanted}
            self.lanes = self._lanes(paid_as)
        self.prices = {cost: self._price(cost, traits) for cost, traits in paid_as.items()}
        symbols = {symbol for price in self.prices.values() for symbol in price.symbols}
        generic = {price.anything for price in self.prices.values()}
        self.symbols = sorted(symbols)
        self.every_generic = in_any([GENERIC << _WIDTH * nth for nth in range(len(self._uses))])
        self._colors_asked = in_any(symbols)
        self._uses_asked = in_any(generic)

    def _lanes(self, paid_as: Mapping[Cost, Traits]) -> list[Letters]:
        """Each union of the costs' colors, for each kind of spell. Unions across kinds would be far too many."""
        colors = [*unions_of(_bits(symbol) for cost in paid_as for symbol in cost.symbols), _WHOLE_SET]
        traits = {frozenset(), *paid_as.values()}
        return sorted({self._for_spell(bits, spell_traits) for bits in colors for spell_traits in traits})

    def _price(self, cost: Cost, traits: Traits) -> Price:
        """A cost in the letters that a spell with these traits may use."""

        def spelled(symbols: Iterable[Colors]) -> list[Letters]:
            return sorted(self._for_spell(_bits(symbol), traits) for symbol in symbols)

        firm = Price(spelled(cost.firm_symbols)) if cost.or_two else None
        return Price(spelled(cost.symbols), cost, self._for_spell(_WHOLE_SET, traits), firm)

    def _for_spell(self, bits: int, traits: Traits) -> Letters:
        """These colors, in each set of letters that such a spell may use."""
        suiting = [nth for nth, only_for in enumerate(self._uses) if suits(only_for, traits)]
        return in_any([bits << _WIDTH * nth for nth in suiting])

    def mana(self, mana: Mana, only_for: SpellKinds = ()) -> Manas:
        """The letters of some mana, or nothing if no cost may use it."""
        shift = _WIDTH * self._uses.index(only_for)
        generic = (GENERIC << shift) & self._uses_asked
        if not generic:
            return ()
        return tuple((_bits(colors) << shift) & self._colors_asked | generic for colors in mana)

    def taps(self, ways: Iterable[Way]) -> Taps:
        """The ways to tap a source that add something, the least mana first."""
        spelled = [(self.mana(way.mana, way.only_for), way) for way in ways]
        spelled = [(mana, way) for mana, way in spelled if mana]
        spelled.sort(key=lambda pair: (len(pair[0]), bool(pair[1].beside)))
        is_for_any_spell = any(not way.only_for for _, way in spelled)
        taps: list[Tap] = []
        always: Manas = ()
        for mana, way in spelled:
            if better_of(always, mana) == always:
                continue
            is_a_trade = is_for_any_spell and len(mana) > 1
            tap = Tap(mana, way.beside, way.only_for if is_a_trade else ())
            if tap.beside or tap.only_for:
                taps.append(tap)
            else:
                always = better_of(always, mana)
        return (Tap(always), *taps)


def better_of(one: Manas, other: Manas) -> Manas:
    """What a source gives that can be tapped in both ways: the more mana, or one mana of either's colors."""
    if len(one) == len(other) == 1:
        return (one[0] | other[0],)
    return other if len(other) > len(one) else one


@cache
def _bits(colors: Colors) -> int:
    return sum(1 << LETTERS.index(color) for color in colors)
