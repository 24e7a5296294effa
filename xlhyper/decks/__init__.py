"""Decklists, card data, and what each land makes."""

from xlhyper.decks.card_data import with_card_data
from xlhyper.decks.files import load_bytes
from xlhyper.decks.model import GAMES, ZONES, Card, Deck, DeckError
from xlhyper.decks.reader import deck_from_rows, parse_deck, read_deck

__all__ = [
    "GAMES",
    "ZONES",
    "Card",
    "Deck",
    "DeckError",
    "deck_from_rows",
    "load_bytes",
    "parse_deck",
    "read_deck",
    "with_card_data",
]
