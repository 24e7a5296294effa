"""A deck with some of its lands swapped, and a quick guess at what one swap would do."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from xlhyper.lists.deck_mana import with_mana
from xlhyper.lists.model import Card, Deck
from xlhyper.odds.mana.exact.simpler_lands import SimplerLands, roughly
from xlhyper.odds.mana.library import Library, Row
from xlhyper.odds.mana.player.on_time import Measure

Swap = tuple[str, str]  # out, and in


def with_rows_for(deck: Deck, lands: Iterable[Card]) -> Deck:
    """The deck with a row in its library for each of these lands. A new one has no copies yet."""
    own = {card.name for card in deck.library}
    new = [replace(land, count=0, zone="main") for land in lands if land.name not in own]
    return with_mana(replace(deck, cards=(*deck.cards, *new)))


def with_copies(deck: Deck, change: Mapping[str, int]) -> Deck:
    """The deck with more or fewer copies of some rows of its library."""
    cards = []
    for card in deck.cards:
        more = change.get(card.name, 0) if card.zone == "main" else 0
        cards.append(replace(card, count=card.count + more) if more else card)
    return with_mana(replace(deck, cards=tuple(cards)))


def roughly_after(library: Library, measure: Measure, out: str, into: Card) -> float:
    """The measure after a swap, with the lands alone, and with conditions on their types taken as met."""
    rows = [row._replace(copies=row.copies - 1) if row.name == out else row for row in library.rows]
    chance = SimplerLands(library._replace(rows=(*rows, Row(1, into.source))), roughly).chance
    return sum(weight * chance(cost.only(frozenset()), turn) for (cost, turn), weight in measure.items())
