"""All that is worked out about a Magic deck."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from xlhyper.analysis.advice.trades import Trades, find_trades
from xlhyper.analysis.advice.wishes import NO_WISHES, Wishes
from xlhyper.analysis.chances import castability, casting
from xlhyper.analysis.chances.castability import Timing, mean_timing
from xlhyper.analysis.judging.spells import lasts, library_of, measure_of, wanted_spells
from xlhyper.analysis.judging.wanted import Wanted
from xlhyper.analysis.labels import ListLabels
from xlhyper.analysis.unknown import unknown_cards
from xlhyper.cards.caveats import GROWS, MORE_MANA, Bias
from xlhyper.lists.model import Card, Deck
from xlhyper.odds.games import Going, KeepRule
from xlhyper.odds.mana.costs import Cost
from xlhyper.odds.mana.library import Library, Question
from xlhyper.odds.mana.sampling.estimates import Progress
from xlhyper.odds.mana.sampling.figures import Figure, mean

# The chart of mana by turn asks for so much generic mana, as if for spells.
AMOUNTS = range(1, 8)
HELD_BACK = 0.005  # a smaller loss to colors and tapped lands is not worth naming

_CENTRAL_COPIES, _CENTRAL_SHARE = 4, 0.12
_EARLY = 3  # mana


@dataclass(frozen=True)
class Analysis:
    """One deck, played by one keep rule. `going` in the library is the seat that the advice is for."""

    deck: Deck
    library: Library
    spells: tuple[Wanted, ...]
    chances: Mapping[Question, Figure]
    """Each spell on time, unless the library runs out first."""
    trades: Trades | None
    """None while cards are unknown, or no card has a cost."""
    timings: Mapping[bool, Mapping[Question, Timing]]
    """By whether on the play. Only an analysis `in_full` has them."""
    wishes: Wishes

    @cached_property
    def average(self) -> Figure | None:
        """The one measure."""
        return mean((weight, self.chances[asked]) for asked, weight in measure_of(self.spells, self.library).items())

    @cached_property
    def curve_out(self) -> casting.CurveOut | None:
        return casting.curve_out(ListLabels(self.deck, self.spells), self.library.going, self.library.keep)

    def timing(self, spell: Wanted) -> Timing | None:
        seats = [self.timings[seat] for seat in self.library.going if spell.question in self.timings.get(seat, ())]
        return mean_timing((1, timings[spell.question]) for timings in seats)

    @property
    def loss(self) -> float | None:
        """What wrong colors and tapped lands cost the average spell."""
        timed = ((spell.copies, self.timing(spell)) for spell in self.spells)
        average = mean_timing((copies, timing) for copies, timing in timed if timing)
        return average.wrong_colors + average.tapped_lands if average else None

    @property
    def commanders(self) -> list[Wanted]:
        timed = (spell for spell in self.spells if spell.copies and spell.question in self.chances)
        return [spell for spell in timed if spell.card.zone == "commander"]

    @property
    def held_back(self) -> list[tuple[Wanted, float]]:
        """The spells that lose most to wrong colors and tapped lands, with that loss."""
        timed = ((spell, self.timing(spell)) for spell in self.spells if spell.copies)
        losses = [(spell, timing.wrong_colors + timing.tapped_lands) for spell, timing in timed if timing]
        return sorted((pair for pair in losses if pair[1] >= HELD_BACK), key=lambda pair: -pair[1])


def analyze(
    deck: Deck, going: Going, keep: KeepRule, tell: Progress | None = None, *, in_full: bool, wishes: Wishes = NO_WISHES
) -> Analysis:
    """`in_full` adds both seats, other turns and the split, and changes no other figure."""
    library, spells = library_of(deck, going, keep), wanted_spells(deck)
    measure = measure_of(spells, library)
    advisable = measure and not unknown_cards(deck)
    asked = list(dict.fromkeys(spell.question for spell in spells if lasts(library, spell.turn)))
    timings: dict[bool, dict[Question, Timing]] = {}
    if in_full:
        amounts = [(Cost(mana), mana) for mana in AMOUNTS]
        for seat in library._replace(going=(False, True)).seats:
            timings[seat] = castability.timings(library._replace(going=(seat,)), asked, amounts, tell)
        timings.setdefault(False, timings[True])
        by_seat = [{question: timings[seat][question].on_time for question in asked} for seat in library.seats]
        chances = castability.over_seats(by_seat, asked)
    else:
        chances = castability.on_time_chances(library, asked, tell)
    trades = find_trades(deck, library, wishes, tell) if advisable else None
    return Analysis(deck, library, tuple(spells), chances, trades, timings, wishes)


def not_modelled(deck: Deck) -> list[Card]:
    """The cards that are left out or approximated, the most played first."""
    return sorted((card for card in deck.played if card.caveats), key=lambda card: (-card.count, card.name))


def central_gaps(deck: Deck) -> list[Card]:
    """Those of them that the deck is built around, so that its figures are far too low."""

    great = [
        card for card in not_modelled(deck) if any(each.effect is Bias.UNDERSTATES_GREATLY for each in card.caveats)
    ]
    if sum(card.count for card in great) >= _CENTRAL_COPIES:
        return great
    more = [card for card in not_modelled(deck) if not set(MORE_MANA).isdisjoint(card.caveats)]
    # A card that is counted in part loses much only if its mana grows. A dear one, or one with X, comes too late.
    early = (card for card in more if not card.land and card.least_mana <= _EARLY and "X" not in (card.cost or ""))
    lost = [card for card in early if card.left_out or GROWS in card.caveats]
    return lost if sum(card.count for card in lost) >= _CENTRAL_SHARE * deck.main else []
