"""An opening hand that the user names."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from xlhyper.lists.model import Card, Deck
from xlhyper.lists.naming import card_meant, not_in
from xlhyper.lists.text.card_lines import read_card_line
from xlhyper.notation import checks
from xlhyper.notation.errors import NUM, FormulaError
from xlhyper.odds.games import Game, Going

SMALLEST = 4  # nobody keeps fewer, so a shorter hand is one that was not typed in full

_BETWEEN_CARDS = re.compile(r"[,;\r\n]")
_MOST_PIECES = 6  # of one name, between its commas


def read_hand(deck: Deck, names: Sequence[str], game: Game) -> list[Card]:
    """The cards of a hand that was kept."""
    cards = read_cards(deck, names)
    fewest = min(SMALLEST, game.hand_size)
    if names and len(cards) < fewest:
        raise FormulaError(NUM, f"a hand needs at least {fewest} cards, and this has {len(cards)}; name all of them")
    return cards


def read_cards(deck: Deck, texts: Sequence[str]) -> list[Card]:
    """The cards of the library that these texts name, one entry to a copy. "2 Forest, Opt" is three."""
    hand: Counter[Card] = Counter()
    for text in texts:
        for card, copies in _named_in(deck, text):
            hand[card] += copies
            checks.fits(f"the hand's copies of {card.name}", hand[card], card.count, "the library's")
    return list(hand.elements())


def _named_in(deck: Deck, text: str) -> Iterator[tuple[Card, int]]:
    """Each card of one text, with its copies. A name may hold commas itself, so the longest that fits is taken."""
    pieces = [piece.strip() for piece in _BETWEEN_CARDS.split(text) if piece.strip()]
    while pieces:
        for length in range(min(len(pieces), _MOST_PIECES), 0, -1):
            found = _copies_named(deck, ", ".join(pieces[:length]))
            if found:
                break
        else:
            raise not_in("library", deck.library, pieces[0])
        yield found
        pieces = pieces[length:]


def _copies_named(deck: Deck, text: str) -> tuple[Card, int] | None:
    """The card that a name or a pasted line stands for, and how many of it."""
    card = card_meant(deck.library, text)
    if card:
        return card, 1
    line = read_card_line(text)
    card = card_meant(deck.library, line.name) if line else None
    return (card, line.count) if card and line else None


def size_in_words(deck: Deck, names: Sequence[str], going: Going, game: Game) -> str:
    """The hand size that these names are taken for."""
    cards = len(read_hand(deck, names, game))
    whole = min(map(game.hand, going))
    checks.fits("the number of cards in hand", cards, whole, "an opening hand")
    if cards == whole:
        return f"Taken as a whole hand of {cards} cards."
    kind = "a mulligan to" if deck.is_magic else "a short hand of"
    return f"Taken as {kind} {cards} cards, with {whole - cards} on the bottom." if names else ""
