"""A spell's chance on curve in a given library."""

from collections.abc import Sequence
from typing import Any

from xlhyper.decks.model import Card, Deck
from xlhyper.formulas import in_python
from xlhyper.formulas.catalogue.mana import mana_castable
from xlhyper.formulas.errors import FormulaError


def spells_of(deck: Deck) -> list[Card]:
    """The cards that the lands must pay for: those with a cost in the library or the command zone."""
    return [card for card in deck.cards if card.cost and card.count and card.zone in ("main", "commander")]


def on_curve(library: Sequence[Card], cost: str, game: str, going: Any = None, keep: Any = None) -> float | None:
    """MANA_CASTABLE, or None where it has no answer, as when the library runs out before the spell's turn."""
    lands = [card for card in library if card.land]
    counts, produces = [0, *(land.count for land in lands)], ["none", *(land.produces for land in lands)]
    size = sum(card.count for card in library)
    try:
        return float(in_python.call(mana_castable, (size, counts, produces, cost, None, going, game, keep)))
    except FormulaError:
        return None
