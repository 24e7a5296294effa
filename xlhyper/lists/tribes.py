"""The creature types that a deck would name for a card such as Cavern of Souls."""

from collections import Counter

from xlhyper.cards.mana_base import Tribes
from xlhyper.lists.model import Card, Deck

# Each type that may be named makes the games slower to play. A singleton deck has dozens, and few such lands.
_MOST_NAMED = 8
_MOST_NAMED_IN_COMMANDER = 2


def tribes_of(deck: Deck) -> Tribes:
    """The commonest type, then the commonest among the creatures that it leaves out, and so on."""
    cards = [card for card in deck.cards if card.count and card.zone in ("main", "commander", "companion", "sideboard")]
    left = [card for card in cards if "Creature" in card.types and _subtypes(card)]
    most = _MOST_NAMED_IN_COMMANDER if deck.rules.has_commander else _MOST_NAMED
    named: list[str] = []
    while left and len(named) < most:
        named.append(_commonest(left, deck))
        left = [card for card in left if named[-1] not in _subtypes(card) and _needs_a_color(card)]
    return Tribes(tuple(named), not left, frozenset().union(*map(_subtypes, cards)))


def _commonest(creatures: list[Card], deck: Deck) -> str:
    """The commonest type among these creatures.

    The sideboard only breaks a tie. A commander is in every game, so it counts as a tenth of the library.
    """
    copies: Counter[str] = Counter()
    for card in creatures:
        weight = {"main": card.count * deck.main, "commander": deck.main**2 // 10}.get(card.zone, 1)
        copies.update(dict.fromkeys(_subtypes(card), weight))
    return max(sorted(copies), key=copies.__getitem__)


def _subtypes(card: Card) -> frozenset[str]:
    type_line = card.printed.faces[0].type_line if card.printed else ""
    return frozenset(word for word in type_line.partition("—")[2].lower().split() if word.isalpha())


def _needs_a_color(card: Card) -> bool:
    return any(color in (card.cost or "") for color in "WUBRG")
