"""Bettering a deck's lands, one swap at a time."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice
from math import hypot
from typing import NamedTuple

from xlhyper.analysis.advice.lands_to_try import LandsToTry, costs_life
from xlhyper.analysis.advice.swaps import Swap, roughly_after, with_copies
from xlhyper.analysis.advice.wishes import Wishes
from xlhyper.analysis.chances.gains import Measured, between_measures, measured
from xlhyper.analysis.judging.deck_colors import DeckColors, fewest_sources, sources_to_bring_in
from xlhyper.analysis.judging.spells import library_of, measure_of, needs, sources, splashes, wanted_spells
from xlhyper.analysis.judging.wanted import Wanted
from xlhyper.lists.model import Card, Deck
from xlhyper.odds.mana.figures import Figure
from xlhyper.odds.mana.library import Library
from xlhyper.odds.mana.player.on_time import Measure
from xlhyper.odds.mana.sources import Land

_CLOSE = 0.001  # a gain within this is sure enough to decide on
_LOOKS = 3  # swaps that are weighed at each step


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
        return costs_life(self.into)

    @property
    def note(self) -> str:
        return "; ".join(filter(None, (self.kind, "costs life" if self.costs_life else "")))


class Refusal(NamedTuple):
    """A candidate that stays out, with its best trade if it has any."""

    name: str
    best: Trade | None
    is_full: bool


def total_gain(*gains: Figure) -> Figure:
    """The gain of several swaps together. Each changes other games, so their luck is independent."""
    return Figure(sum(gain.value for gain in gains), hypot(*(gain.margin for gain in gains)))


class _Option(NamedTuple):
    """The deck after one more swap."""

    swap: Swap
    deck: Deck
    measured: Measured
    """Its library, measured by the spells as they were judged before the swap."""
    spells: list[Wanted]
    """Its spells, as they would be judged after the swap. A color may stop being a splash, say."""

    @property
    def measure(self) -> Measure:
        return measure_of(self.spells, self.measured.library)


class Climb:
    """The search for better lands. A quick count ranks the swaps, and the first few are then weighed in full."""

    def __init__(self, deck: Deck, library: Library, wishes: Wishes, worthwhile: float) -> None:
        """Start from a deck's own lands. A swap must gain so much to be `worthwhile`."""
        self._lands = LandsToTry(deck, wishes)
        self._start = self._lands.deck
        self._library = library
        self._spells = wanted_spells(deck)
        self._worthwhile = worthwhile
        self.deck = self._start
        self.made: list[Trade] = []
        ways = (way for card in self._lands.cards.values() if card.source for way in card.source.ways)
        self._asked = library.asks.union(*(kind for way in ways for kind in way.only_for))
        every_land = [card.source for card in self._lands.cards.values() if isinstance(card.source, Land)]
        self._is_counted = not library.spells and all(land.can_be_counted for land in every_land)
        self._measure: Measure = measure_of(self._spells, library)
        self._now = measured(library, self._measure, self._asked, self._is_counted)
        self._missing = sources_to_bring_in(deck, self._spells)
        self._splashes = splashes(deck, self._spells).union(*self._missing)  # a color that comes in may be one
        needed = needs(card for card in deck.cards if card.zone != "maybeboard")
        made = sources(deck)
        self._fewest_sources = {color: min(fewest_sources(deck, self._spells, color), made[color]) for color in needed}
        self._change: Counter[str] = Counter()  # copies more or fewer, by name
        self._after = cache(self._wise_option)
        self._guess = cache(self._roughly_after)

    def bring_in_a_color(self) -> bool:
        """Make the best swap for a color that the lands lacked, whatever it gains, while that has too few sources."""
        for symbol, fewest in self._missing.items():
            if DeckColors(self.deck).sources(symbol) >= fewest:
                continue
            paying = {name for name, card in self._lands.cards.items() if symbol.intersection(card.produces)}
            allowed = self._lands.swaps(self._change)
            swaps = [(out, into) for out, into in allowed if into in paying and out not in paying]
            if option := self._best_one(swaps):
                self._make(option, self._gain(option))
                return True
        return False

    def step(self, *, basics_only: bool = False) -> bool:
        """Make the best swap, if that gains enough."""
        for swaps in self._lands.in_order(self._change, basics_only=basics_only):
            for like_for_like, option in self._best_of(swaps):
                # Judging a spell more kindly is no better mana, so the swap must be worth it both ways.
                if not self._is_worthwhile(like_for_like):
                    continue
                gain = total_gain(like_for_like, self._by_judging_afresh(option))
                if self._is_worthwhile(gain):
                    self._make(option, gain)
                    return True
        return False

    def make_all_or_none(self, swaps: Sequence[Swap]) -> None:
        """Begin with these swaps, if they bring in a missing color or are worthwhile on average."""
        before = self._now, self._measure
        for swap in swaps:
            option = self._option(swap)
            self._make(option, self._gain(option))
        gain = total_gain(*(trade.gain for trade in self.made))
        if not self._missing and gain.value - gain.margin < self._worthwhile * len(swaps):
            self._now, self._measure = before
            self.deck = self._start
            self.made = []
            self._change = Counter()

    def refusal(self, name: str) -> Refusal:
        """Why a land that the user wanted tried stays out."""
        option = self._best_one([swap for swap in self._lands.swaps(self._change) if swap[1] == name])
        trade = self._trade(option, self._gain(option)) if option else None
        return Refusal(name, trade, not self._lands.has_spare(name, self._change))

    def _is_worthwhile(self, gain: Figure) -> bool:
        """Whether a swap gains enough. Sound lands are left alone, unless the first swap is sure to be worth it."""
        doubt = 0 if self._change else gain.margin
        return gain.value - doubt >= self._worthwhile and gain.value > gain.margin

    def _make(self, option: _Option, gain: Figure) -> None:
        out, into = option.swap
        self._change.update({out: -1, into: 1})
        self._now, self.deck = option.measured, option.deck
        if option.measure != self._measure:
            self._measure = option.measure
            self._now = measured(option.measured.library, option.measure, self._asked, self._is_counted)
        self._after.cache_clear()
        self._guess.cache_clear()
        self.made.append(self._trade(option, gain))

    def _trade(self, option: _Option, gain: Figure) -> Trade:
        out, into = option.swap
        return Trade(out, self._lands.cards[into], gain, 1, self._lands.kinds.get(into, ""))

    def _gain(self, option: _Option) -> Figure:
        """What typing the swap in does to the deck's average."""
        return total_gain(self._like_for_like(option), self._by_judging_afresh(option))

    def _like_for_like(self, option: _Option) -> Figure:
        """What a swap gains while every spell keeps its cost and turn."""

        def is_sure(gain: Figure) -> bool:
            return gain.margin <= max(_CLOSE, min(abs(gain.value - self._worthwhile), 2 * _CLOSE, abs(gain.value) / 2))

        return self._now.gain(option.measured, is_sure)

    def _by_judging_afresh(self, option: _Option) -> Figure:
        """What a swap gains by giving some spells another cost or turn."""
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
            if self.deck.rules.has_commander and gain.value > self._worthwhile + _CLOSE:
                break
        return sorted(weighed, key=lambda tried: -round(tried[0].value, 12))

    def _ranked(self, swaps: list[Swap]) -> list[Swap]:
        """Some swaps, with the likeliest first.

        Every pair would be hundreds. A land that is good in one place is good in most, so each side is ranked.
        """
        if not swaps:
            return []
        ins = {into: self._guess(swaps[0][0], into) for _, into in swaps}
        strongest = max(ins, key=ins.__getitem__)
        outs = {out: self._guess(out, strongest) for out, _ in swaps}
        return sorted(swaps, key=lambda swap: -round(outs[swap[0]] + ins[swap[1]], 12))

    def _roughly_after(self, out: str, into: str) -> float:
        return roughly_after(self._now.library, self._now.measure, out, self._lands.cards[into])

    def _option(self, swap: Swap) -> _Option:
        """The deck after this swap."""
        out, into = swap
        change = self._change.copy()
        change.update({out: -1, into: 1})
        deck = with_copies(self._start, change)
        library = library_of(deck, self._library.going, self._library.keep)
        return _Option(swap, deck, self._now.changed_to(library), wanted_spells(deck, self._spells))

    def _wise_option(self, swap: Swap) -> _Option | None:
        """The deck after this swap, or None if no strong player would make it, whatever the measure says.

        A color is not given up for the sake of an average, nor a land type that makes a spell cheaper.
        """
        option = self._option(swap)
        made = sources(option.deck)
        makes_a_splash = not splashes(option.deck, self._spells) <= self._splashes
        starves_a_color = any(made[color] < fewest for color, fewest in self._fewest_sources.items())
        loses_a_discount = any(map(_is_dearer, self._spells, option.spells))
        return None if makes_a_splash or starves_a_color or loses_a_discount else option


def _is_dearer(before: Wanted, after: Wanted) -> bool:
    """Whether a spell has lost a discount. With other symbols, it is cast in another way."""
    return after.cost.symbols == before.cost.symbols and after.cost.mana > before.cost.mana
