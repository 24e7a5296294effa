"""The steps from a deck's lands to the best that it may have."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cache
from itertools import accumulate, groupby, islice
from math import hypot
from typing import NamedTuple

from xlhyper.analysis.advice.lands_to_try import LandsToTry, is_drafted
from xlhyper.analysis.advice.wishes import Wishes
from xlhyper.analysis.chances.gains import Measured, between_measures, measured
from xlhyper.analysis.judging.deck_colors import SPLASH_SOURCES, DeckColors, sources_to_bring_in
from xlhyper.analysis.judging.spells import library_of, measure_of, needs, sources, splashes, wanted_spells
from xlhyper.analysis.judging.wanted import Wanted
from xlhyper.cards.lookup import Progress
from xlhyper.lists.deck_mana import with_mana
from xlhyper.lists.model import Card, Deck
from xlhyper.odds.mana.exact.simpler_lands import SimplerLands, roughly
from xlhyper.odds.mana.figures import Figure
from xlhyper.odds.mana.library import Library, Row
from xlhyper.odds.mana.player.on_time import Measure
from xlhyper.odds.mana.sources import Land

WORTHWHILE, WORTHWHILE_IN_COMMANDER, WORTHWHILE_IN_DRAFT = 0.005, 0.002, 0.0002  # for each swap
MOST_SWAPS = 40

_CLOSE = 0.001  # a gain within this is sure enough to decide on
_LOOKS = 3  # swaps that are weighed at each step

Swap = tuple[str, str]  # out, and in


@dataclass(frozen=True)
class Trade:
    """Copies of one land out, and as many of another in. The gain is over the deck after the trades before it."""

    out: str
    into: Card
    gain: Figure
    copies: int = 1
    kind: str = ""
    """Where the land comes from, or its kind if it is only an example: "an untapped white-blue dual"."""

    @property
    def costs_life(self) -> bool:
        return bool(self.into.printed and self.into.printed.land and self.into.printed.land.costs_life)

    @property
    def note(self) -> str:
        return "; ".join(filter(None, (self.kind, "costs life" * self.costs_life)))


class Refusal(NamedTuple):
    """A candidate that stays out, with its best trade if it has any."""

    name: str
    best: Trade | None
    is_full: bool


@dataclass(frozen=True)
class Trades:
    """In order, so their gains add up."""

    swaps: tuple[Trade, ...]
    refusals: tuple[Refusal, ...]
    worthwhile: float

    @property
    def merged(self) -> list[Trade]:
        """With each run of like ones as one. Their order stays, since a gain holds only after the swaps before it."""
        rows = []
        for _, run in groupby(self.swaps, key=lambda swap: (swap.out, swap.into.name)):
            like = list(run)
            rows.append(replace(like[0], copies=len(like), gain=_total(*(swap.gain for swap in like))))
        return rows

    def on_time(self, average: float) -> list[float]:
        """The deck's average after each of the merged trades."""
        return [min(1, share) for share in accumulate((row.gain.value for row in self.merged), initial=average)][1:]


def _total(*gains: Figure) -> Figure:
    """Each swap changes another card, and so other games."""
    return Figure(sum(gain.value for gain in gains), hypot(*(gain.margin for gain in gains)))


def find_trades(deck: Deck, library: Library, wishes: Wishes, tell: Progress | None = None) -> Trades:
    """The swaps that bring in each missing color, and then all that are worth making."""
    climb = _Climb(deck.by_name(), library, wishes)
    swaps: list[Trade] = []
    while len(swaps) < MOST_SWAPS and (swap := climb.bring_in_a_color() or climb.step()):
        swaps.append(swap)
        if tell:
            tell(f"Weighing trades of lands: {len(swaps)} so far")
    used = {swap.into.name for swap in swaps}
    refusals = (climb.refusal(card.name) for card in wishes.candidates if card.name not in used)
    return Trades(tuple(swaps), tuple(refusals), climb.worthwhile)


class _Option(NamedTuple):
    """The deck after one more swap."""

    swap: Swap
    deck: Deck
    measured: Measured
    """By the spells as they were judged before it."""
    measure: Measure
    """The spells as they would be judged after it. A color may stop being a splash, say."""


class _Climb:
    """One swap at a time. A quick count of the lands alone ranks them, and the first few are then weighed in full."""

    def __init__(self, deck: Deck, library: Library, wishes: Wishes) -> None:
        spells = wanted_spells(deck)
        self._lands = LandsToTry(deck, wishes)
        self._deck, self._library, self._spells = self._lands.deck, library, spells
        self.worthwhile = (
            WORTHWHILE_IN_DRAFT
            if is_drafted(deck)
            else WORTHWHILE_IN_COMMANDER
            if deck.rules.has_commander
            else WORTHWHILE
        )
        ways = (way for card in self._lands.cards.values() if card.source for way in card.source.ways)
        self._asked = library.asks.union(*(kind for way in ways for kind in way.only_for))
        every_land = [card.source for card in self._lands.cards.values() if isinstance(card.source, Land)]
        self._is_counted = not library.spells and all(land.can_be_counted for land in every_land)
        self._measure: Measure = measure_of(self._spells, library)
        self._now = measured(library, self._measure, self._asked, self._is_counted)
        self._colors = DeckColors(deck)
        self._missing = sources_to_bring_in(deck, self._spells)
        self._splashes = splashes(deck, self._spells).union(*self._missing)  # a color that comes in may be one
        self._sources = sources(deck)
        self._needed = needs(card for card in deck.cards if card.zone != "maybeboard")
        self._change: Counter[str] = Counter()  # copies more or fewer, by name
        self._after, self._guess = cache(self._option), cache(self._simply)

    def bring_in_a_color(self) -> Trade | None:
        """Makes the best swap for a color that the lands lacked, whatever it gains, while that has too few sources."""
        for symbol, fewest in self._missing.items():
            if self._colors.sources(symbol) >= fewest:
                continue
            paying = {name for name, card in self._lands.cards.items() if symbol.intersection(card.produces)}
            allowed = self._lands.swaps(self._change)
            swaps = [(out, into) for out, into in allowed if into in paying and out not in paying]
            if option := self._best_one(swaps):
                return self._make(option, self._gain(option))
        return None

    def step(self) -> Trade | None:
        """Makes the best swap, if that gains enough."""
        for like_for_like, option in self._best_of(list(self._lands.swaps(self._change))):
            # Judging a spell more kindly is no better mana, so the swap must be worth it both ways.
            if not self._is_worthwhile(like_for_like):
                continue
            gain = _total(like_for_like, self._by_judging_afresh(option))
            if self._is_worthwhile(gain):
                return self._make(option, gain)
        return None

    def refusal(self, name: str) -> Refusal:
        option = self._best_one([swap for swap in self._lands.swaps(self._change) if swap[1] == name])
        trade = self._trade(option, self._gain(option)) if option else None
        return Refusal(name, trade, not self._lands.has_spare(name, self._change))

    def _is_worthwhile(self, gain: Figure) -> bool:
        """Whether a swap gains enough. Sound lands are left alone, unless the first swap is sure to be worth it."""
        doubt = 0 if self._change else gain.margin
        return gain.value - doubt >= self.worthwhile and gain.value > gain.margin

    def _make(self, option: _Option, gain: Figure) -> Trade:
        out, into = option.swap
        self._change.update({out: -1, into: 1})
        self._now, self._colors = option.measured, DeckColors(option.deck)
        if option.measure != self._measure:
            self._measure = option.measure
            self._now = measured(option.measured.library, option.measure, self._asked, self._is_counted)
        self._after.cache_clear()
        self._guess.cache_clear()
        return self._trade(option, gain)

    def _trade(self, option: _Option, gain: Figure) -> Trade:
        out, into = option.swap
        return Trade(out, self._lands.cards[into], gain, 1, self._lands.kinds.get(into, ""))

    def _gain(self, option: _Option) -> Figure:
        """What typing the swap in does to the deck's average."""
        return _total(self._like_for_like(option), self._by_judging_afresh(option))

    def _like_for_like(self, option: _Option) -> Figure:
        def is_sure(gain: Figure) -> bool:
            return gain.margin <= max(_CLOSE, min(abs(gain.value - self.worthwhile), 2 * _CLOSE, abs(gain.value) / 2))

        return self._now.gain(option.measured, is_sure)

    def _by_judging_afresh(self, option: _Option) -> Figure:
        return between_measures(option.measured.library, self._measure, option.measure)

    def _best_one(self, swaps: list[Swap]) -> _Option | None:
        return next((option for _, option in self._best_of(swaps)), None)

    def _best_of(self, swaps: list[Swap]) -> list[tuple[Figure, _Option]]:
        """The few that are worth weighing, each with its gain, and the best first."""
        weighed: list[tuple[Figure, _Option]] = []
        for option in islice(filter(None, map(self._after, self._ranked(swaps))), _LOOKS):
            gain = self._like_for_like(option)
            weighed.append((gain, option))
            # A singleton deck has many lands that are much alike, so one that clearly gains will do.
            if self._deck.rules.has_commander and gain.value > self.worthwhile + _CLOSE:
                break
        return sorted(weighed, key=lambda tried: -round(tried[0].value, 12))

    def _ranked(self, swaps: list[Swap]) -> list[Swap]:
        """Every pair would be hundreds. A land that is good in one place is good in most, so each side is ranked."""
        if not swaps:
            return []
        ins = {into: self._guess(swaps[0][0], into) for _, into in swaps}
        strongest = max(ins, key=ins.__getitem__)
        outs = {out: self._guess(out, strongest) for out, _ in swaps}
        return sorted(swaps, key=lambda swap: -round(outs[swap[0]] + ins[swap[1]], 12))

    def _simply(self, out: str, into: str) -> float:
        """The measure with the lands alone, and with conditions on their types taken as met."""
        library, sources = self._now.library, self._lands.cards
        rows = [row._replace(copies=row.copies - (row.name == out)) for row in library.rows]
        chance = SimplerLands(library._replace(rows=(*rows, Row(1, sources[into].source))), roughly).chance
        return sum(weight * chance(cost.only(frozenset()), turn) for (cost, turn), weight in self._now.measure.items())

    def _option(self, swap: Swap) -> _Option | None:
        """The deck after this swap, or None if no strong player would make it, whatever the measure says."""
        change = self._change.copy()
        change.update({swap[0]: -1, swap[1]: 1})
        cards = (
            replace(card, count=card.count + change[card.name]) if card.zone == "main" and change[card.name] else card
            for card in self._deck.cards
        )
        deck = with_mana(replace(self._deck, cards=tuple(cards)))
        made, spells = sources(deck), wanted_spells(deck, self._spells)
        # A color is not given up for the sake of an average, nor a land type that makes a spell cheaper.
        if (
            not splashes(deck, self._spells) <= self._splashes
            or any(made[color] < min(SPLASH_SOURCES, self._sources[color]) for color in self._needed)
            or any(map(_is_dearer, self._spells, spells))
        ):
            return None
        library = library_of(deck, self._library.going, self._library.keep)
        return _Option(swap, deck, self._now.changed_to(library), measure_of(spells, library))


def _is_dearer(before: Wanted, after: Wanted) -> bool:
    """Whether it has lost a discount. With other symbols, it is cast in another way."""
    return after.cost.symbols == before.cost.symbols and after.cost.mana > before.cost.mana
