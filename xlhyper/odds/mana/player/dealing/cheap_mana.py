"""The cheap mana that stands in for a land, when a list's usual mulligans judge a hand.

A Forest and Llanowar Elves are two lands to that rule. An Island and Llanowar Elves are one.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from xlhyper.odds.mana.costs import Colors, Cost
from xlhyper.odds.mana.karsten import CHEAP_MANA
from xlhyper.odds.mana.player.games import Count, Games, at_least, in_any, one_more
from xlhyper.odds.mana.sources import Land
from xlhyper.odds.mana.spells import Source, Spell
from xlhyper.odds.mana.ways import NO_COLORS

_GENERIC: Colors = frozenset("*")  # which every land that makes mana can pay


class HandCard(NamedTuple):
    """All that a keep rule sees of a card."""

    is_land: bool
    makes: Colors = NO_COLORS
    """For a land, those of its colors that some cheap mana asks for."""
    cost: Cost | None = None
    """For cheap mana, what the hand's lands must pay."""


def by_lands_alone(cards: Sequence[Source | None]) -> tuple[HandCard, ...]:
    """These cards, to a rule that counts only lands."""
    return tuple(HandCard(isinstance(card, Land)) for card in cards)


def with_cheap_mana(cards: Sequence[Source | None]) -> tuple[HandCard, ...]:
    """These cards, to a rule that counts cheap mana too. Decks that it cannot tell apart share their shuffles."""
    costs = {card: cheap_cost(card) for card in set(cards)}
    if not any(costs.values()):
        return by_lands_alone(cards)
    asked = [symbol for cost in costs.values() if cost for symbol in cost.symbols]
    colors = _GENERIC.union(*asked)
    seen = {card: HandCard(isinstance(card, Land), _sure_colors(card) & colors, cost) for card, cost in costs.items()}
    return tuple(seen[card] for card in cards)


def cheap_cost(card: Source | None) -> Cost | None:
    """What it takes to use ramp or a land search of up to two mana, or a one-mana cantrip. None for any other card."""
    if not isinstance(card, Spell):
        return None
    ability = card.step.leaves
    cost = ability.cost if ability and ability.cost.mana > card.cost.mana else card.cost
    is_cheap_ramp = _adds_mana(ability or card) and cost.mana <= CHEAP_MANA
    is_a_cantrip = _may_draw_a_land(card) and cost.mana == 1
    return Cost(cost.generic, cost.symbols) if is_cheap_ramp or is_a_cantrip else None


def _adds_mana(spell: Spell) -> bool:
    """Whether it helps a hand that is short of lands. A ritual does not, nor Mox Diamond, Mox Opal or Exploration."""
    step = spell.step
    by_itself = any(way.gain > 0 and not way.among for way in spell.ways)
    return bool(step.later or step.finds or by_itself) and step.gives_up != "land"


def _may_draw_a_land(spell: Spell) -> bool:
    """Whether it is card draw that is allowed to take a land."""
    only = spell.step.takes_only
    return spell.draws and (not only or any(kind <= {"land", "permanent", "colorless"} for kind in only))


def _sure_colors(card: Source | None) -> Colors:
    """What a land makes with no help from other cards."""
    faces = card.faces if isinstance(card, Land) else ()
    colors = NO_COLORS.union(*(mana for face in faces for mana in face.mana))
    return colors | _GENERIC if colors else NO_COLORS


def castable_in(hand: Sequence[Mapping[HandCard, Games]]) -> list[Games]:
    """The games that have cheap mana which their lands can cast, for each place of a hand."""

    @cache
    def lands_that_make(colors: Colors) -> Count:
        lands: Count = []
        for place in hand:
            making = in_any(games for card, games in place.items() if card.makes & colors)
            lands = one_more(lands, making, most=CHEAP_MANA)
        return lands

    @cache
    def paying(cost: Cost) -> Games:
        games = at_least(lands_that_make(_GENERIC), cost.mana)
        games &= at_least(lands_that_make(NO_COLORS.union(*cost.symbols)), len(cost.symbols))
        for symbol in cost.symbols:
            games &= at_least(lands_that_make(symbol), 1)
        return games

    return [in_any(games & paying(card.cost) for card, games in place.items() if card.cost) for place in hand]
