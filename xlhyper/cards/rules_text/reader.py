"""From a card as it is printed to its facts."""

from dataclasses import replace
from functools import lru_cache

from xlhyper.cards.facts import CardFacts
from xlhyper.cards.printed import Printed, basic_land
from xlhyper.cards.rules_text.command_zone import can_command, has_partner, is_companion
from xlhyper.cards.rules_text.extra_costs import extras
from xlhyper.cards.rules_text.land_text import read_land
from xlhyper.cards.rules_text.other_costs import needs_a_target, other_costs, puts_into_play
from xlhyper.cards.rules_text.searches import lands_sought
from xlhyper.cards.rules_text.spell_text import read_spell
from xlhyper.odds.mana.costs import parse_cost


@lru_cache(maxsize=4096)
def read_facts(card: Printed) -> CardFacts:
    front = card.faces[0]
    facts = CardFacts(
        **vars(card),
        other_costs=other_costs(card),
        extras=extras(front),
        needs_a_target=parse_cost(card.cost or "").paid.mana == 1 and needs_a_target(front),
        puts_into_play=puts_into_play(card),
        land_searches=lands_sought(card),
        is_devoid=front.text.startswith("Devoid"),
        can_command=can_command(front),
        has_partner=has_partner(front),
        is_companion=is_companion(front),
    )
    if card.land_faces:
        return replace(facts, land=read_land(card))
    usual = read_spell(card)
    others = read_spell(card, cheap=True), read_spell(card, castable=False)
    when_cheap, with_no_cost = (None if other == usual else other for other in others)
    return replace(facts, spell=usual, when_cheap=when_cheap, with_no_cost=with_no_cost)


def basic_facts(name: str) -> CardFacts | None:
    """Those of a basic land, which is known with no card data."""
    basic = basic_land(name)
    return read_facts(basic) if basic else None
