"""Files of decks and of card data. This is the public way to read a deck."""

from xlhyper.decks.card_data import with_card_data
from xlhyper.decks.reader import parse_deck, read_deck
from xlhyper.lists.model import Card, Deck, DeckError

__all__ = ["Card", "Deck", "DeckError", "parse_deck", "read_deck", "with_card_data"]
