"""The cards whose mana the figures leave out, or count only in part."""

from xlhyper.cards.caveats import GROWS, MORE_MANA, Bias
from xlhyper.lists.model import Card, Deck

_CENTRAL_COPIES, _CENTRAL_SHARE = 3, 0.12
_EARLY = 3  # mana


def not_modelled(deck: Deck) -> list[Card]:
    """The cards that are left out or approximated, the most played first."""
    return sorted((card for card in deck.played if card.caveats), key=lambda card: (-card.count, card.name))


def central_gaps(deck: Deck) -> list[Card]:
    """The cards not modelled that the deck is built around, so that its figures are far too low."""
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


def gaps_that_stop_trades(deck: Deck) -> list[Card]:
    """The central gaps for which a deck is offered no trades.

    A trade could take out the land that such a deck is built on. A drafted one needs its basics all the same.
    """
    return [] if deck.is_drafted else central_gaps(deck)
