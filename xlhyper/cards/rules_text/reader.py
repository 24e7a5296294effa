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
    """All that a card's rules text says of mana, whatever the deck."""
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
    when_cheap = read_spell(card, cheap=True)
    with_no_cost = read_spell(card, castable=False)
    return replace(
        facts,
        spell=usual,
        when_cheap=None if when_cheap == usual else when_cheap,
        with_no_cost=None if with_no_cost == usual else with_no_cost,
    )


def basic_facts(name: str) -> CardFacts | None:
    """The facts of a basic land, which is known with no card data. Any other name gives None."""
    basic = basic_land(name)
    return read_facts(basic) if basic else None
