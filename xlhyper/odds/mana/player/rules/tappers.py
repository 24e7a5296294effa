"""Sources that a game taps when it chooses to, as their mana cannot simply wait in the pool.

A *tapper* has a price, as a Signet does; or wears out, as Gemstone Mine does; or counts cards, as Mox Opal does.

Mystic Gate makes C, or turns W/U into two mana. Its C is its *own* mana, and goes into the pool like any other. Its
tapper then takes that C back as part of the price. So the Gate is never tapped twice, and need not be chosen for early.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from xlhyper.odds.mana.costs import Colors, Cost
from xlhyper.odds.mana.player.rules.kinds import TapOption, Tapper
from xlhyper.odds.mana.player.rules.letters import Alphabet
from xlhyper.odds.mana.player.rules.pools import Manas
from xlhyper.odds.mana.ways import Mana, Way


class Tappers:
    """Makes the tappers of one view. Sources that it cannot tell apart share one."""

    def __init__(self, sources: Iterable[Sequence[Way]], asked: Colors) -> None:
        """Each source is its ways, the plain one first. `asked` are the colors in the costs of the view's spells."""
        sources = [ways for ways in sources if has_a_tapper(ways)]
        self._wanted = asked
        prices = [way.price for ways in sources for way in self._useful(ways) if way.price]
        self._asked = asked.union(*(symbol for price in prices for symbol in price.symbols))
        self.costs = [self.with_own_mana(way.price, ways) for ways in sources for way in self._useful(ways)]
        self._known: dict[object, Tapper] = {}

    def _useful(self, ways: Sequence[Way]) -> list[Way]:
        """Those that give more than its own mana, or another color that some spell asks for."""
        own = own_mana(ways)
        new_colors = self._wanted.difference(*own)
        return [
            way
            for way in ways
            if way.gain > len(own) or way.colors & new_colors or (way.colors & self._wanted and len(way.mana) > 1)
        ]

    def with_own_mana(self, cost: Cost | None, ways: Sequence[Way]) -> Cost:
        """The price of an ability for which a source is tapped, and so gives up its own mana."""
        cost = cost or Cost(0)
        for colors in own_mana(ways):
            if colors & self._asked:
                cost = cost._replace(symbols=(*cost.symbols, colors))
            else:
                cost = cost._replace(generic=cost.generic + 1)
        return cost

    def of(self, ways: Sequence[Way], alphabet: Alphabet) -> Tapper | None:
        """The tapper of a source, unless none of its ways is of use here."""
        options = []
        for way in self._useful(ways):
            price = alphabet.prices[self.with_own_mana(way.price, ways)]
            if mana := alphabet.mana(way.mana, way.only_for):
                options.append(TapOption(price, mana, way.beside, way.among))
        if not options:
            return None
        best_first = tuple(sorted(dict.fromkeys(options), key=lambda option: -option.gain))
        uses = max(way.uses for way in ways)
        return self._tapper(best_first, alphabet.mana(own_mana(ways)), uses, any(way.sacrifices for way in ways))

    def _tapper(self, options: tuple[TapOption, ...], own: Manas, uses: int, sacrifices: bool) -> Tapper:
        looks = options, own, uses, sacrifices
        if looks not in self._known:
            after_use = self._tapper(options, own, uses - 1, sacrifices) if uses > 1 else None
            self._known[looks] = Tapper(*looks, after_use)
        return self._known[looks]


def has_a_tapper(ways: Iterable[Way]) -> bool:
    """Whether a source with these ways is one."""
    return any(way.takes_a_choice for way in ways)


def own_mana(ways: Sequence[Way]) -> Mana:
    """The plain mana of a tapper, if it is one mana of one color. The price could not single out any other."""
    plain = ways[0].mana
    return plain if len(plain) == 1 and len(plain[0] - {"S"}) == 1 else ()
