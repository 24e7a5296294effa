"""What each of a deck's lands costs it, beside the best basic that could take its place."""

from functools import partial
from typing import NamedTuple

from xlhyper.analysis.advice.lands_to_try import basics
from xlhyper.analysis.advice.swaps import roughly_after, with_copies, with_rows_for
from xlhyper.analysis.advice.wishes import in_the_commanders_colors
from xlhyper.analysis.chances import gains
from xlhyper.analysis.judging.spells import library_of
from xlhyper.lists.model import Card, Deck
from xlhyper.odds.mana.figures import Figure
from xlhyper.odds.mana.library import Library
from xlhyper.odds.mana.player.on_time import Measure


class LandCost(NamedTuple):
    """What the average spell would gain if one copy of a land were that basic. For a better land it is below 0."""

    land: Card
    basic: str
    cost: Figure


def land_costs(deck: Deck, library: Library, measure: Measure) -> list[LandCost]:
    """What each land costs a deck, with the worst first.

    The spells keep the costs and turns that they have now. A deck's only basic is left out.
    """
    names = [card.name for card in basics(deck) if in_the_commanders_colors(deck, card)]
    deck = with_rows_for(deck.by_name(), basics(deck))
    choices = [card for card in deck.library if card.name in names]
    best = {}
    for land in deck.library:
        others = [basic for basic in choices if basic is not land]
        if land.land and land.count and others:
            best[land] = max(others, key=partial(roughly_after, library, measure, land.name)).name

    def looks(land: Card) -> object:
        """How a land plays. Lands that play alike cost the same, and are weighed once."""
        return land.source, land.traits & library.traits_that_matter, best[land]

    unlike = {looks(land): land for land in best}
    changed = [with_copies(deck, {land.name: -1, best[land]: 1}) for land in unlike.values()]
    libraries = [library_of(each, library.going, library.keep) for each in changed]
    now = gains.measured(library, measure, library.asks, gains.can_all_be_counted([library, *libraries]))
    cost_of = dict(zip(unlike, now.gains([now.changed_to(after) for after in libraries]), strict=True))
    costs = [LandCost(land, basic, cost_of[looks(land)]) for land, basic in best.items()]
    return sorted(costs, key=lambda each: -round(each.cost.value, 12))
