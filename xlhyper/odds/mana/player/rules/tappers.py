"""Sources that a game taps when it chooses to, as their mana cannot simply wait in the pool.

A *tapper* has a price, as a Signet does; or wears out, as Gemstone Mine does; or counts cards, as Mox Opal does; or has
another use, as Myriad Landscape does. None of its mana is in the pool until it has been tapped.
"""

from collections.abc import Sequence

from xlhyper.odds.mana.costs import Colors, Cost
from xlhyper.odds.mana.player.rules.kinds import TapOption, Tapper
from xlhyper.odds.mana.player.rules.letters import Alphabet
from xlhyper.odds.mana.sources import PaidSearch
from xlhyper.odds.mana.ways import Way

_FREE = Cost(0)


def ways_of_use(ways: Sequence[Way], asked: Colors) -> tuple[Way, ...]:
    """A source's plain way, and those that give more than it, or another color that some spell asks for.

    So where no spell is blue or white, Mystic Gate is no tapper, but a land that makes C.
    """
    plain, *others = ways
    new_colors = asked - plain.colors

    def is_of_use(way: Way) -> bool:
        doubles_a_color = len(way.mana) > 1 and way.colors & asked
        return bool(way.gain > len(plain.mana) or way.colors & new_colors or doubles_a_color)

    return plain, *filter(is_of_use, others)


def is_a_tapper(ways: Sequence[Way]) -> bool:
    """Whether a source with these ways is tapped only by choice."""
    return any(way.takes_a_choice for way in ways)


def costs_of(ways: Sequence[Way]) -> list[Cost]:
    """The price of each way, which may be nothing."""
    return [way.price or _FREE for way in ways]


class Tappers:
    """Makes the tappers of one view. Sources that it cannot tell apart share one."""

    def __init__(self, alphabet: Alphabet) -> None:
        self._alphabet = alphabet
        self.known: dict[object, Tapper] = {}

    def of(self, ways: Sequence[Way], search: PaidSearch | None = None) -> Tapper:
        """The tapper of a source. Once it has no uses left, it keeps any ways that do not wear out."""
        uses = max(way.uses for way in ways)
        sacrifices = any(way.sacrifices for way in ways)
        lasting = [way for way in ways if way.mana and not way.uses]
        tapper = None
        if lasting and uses and not sacrifices:
            tapper = self._tapper(lasting, uses=0, sacrifices=False, search=search, after_use=None)
        # Each tapper names the one that it wears down to, so the most worn is made first.
        for uses_left in range(min(1, uses), uses + 1):
            tapper = self._tapper(ways, uses_left, sacrifices, search, after_use=tapper)
        assert tapper
        return tapper

    def _tapper(
        self, ways: Sequence[Way], uses: int, sacrifices: bool, search: PaidSearch | None, after_use: Tapper | None
    ) -> Tapper:
        options = []
        for way, cost in zip(ways, costs_of(ways)):
            mana = self._alphabet.mana(way.mana, way.only_for)
            if mana:
                options.append(TapOption(self._alphabet.prices[cost], mana, way.beside, way.among, way.uses > 0))
        best_first = sorted(dict.fromkeys(options), key=lambda option: (option.wears, -option.gain, option.price.mana))
        fields = tuple(best_first), uses, sacrifices, search, after_use
        if fields not in self.known:
            self.known[fields] = Tapper(*fields)
        return self.known[fields]
