"""An opening hand that the user names."""

from collections import Counter
from collections.abc import Sequence

from xlhyper.lists.changes import card_named, not_in
from xlhyper.lists.model import Card, Deck
from xlhyper.lists.text.card_lines import read_card_line
from xlhyper.notation import checks
from xlhyper.notation.errors import NUM, FormulaError
from xlhyper.odds.games import Game, Going

SMALLEST = 4  # nobody keeps fewer, so a shorter hand is one that was not typed in full


def read_hand(deck: Deck, names: Sequence[str], game: Game) -> list[Card]:
    """The cards of the library that these names stand for, one entry to a copy. "2 Forest" is two."""
    hand: Counter[Card] = Counter()
    for name in names:
        line = None if card_named(deck.library, name) else read_card_line(name)
        if not (card := card_named(deck.library, line.name if line else name)):
            raise not_in("library", deck.library, name)
        hand[card] += line.count if line else 1
        checks.fits(f"the hand's copies of {card.name}", hand[card], card.count, "the library's")
    fewest = min(SMALLEST, game.hand_size)
    if names and hand.total() < fewest:
        raise FormulaError(NUM, f"a hand needs at least {fewest} cards, and this has {hand.total()}; name all of them")
    return list(hand.elements())


def size_in_words(deck: Deck, names: Sequence[str], going: Going, game: Game) -> str:
    """The hand size that these names are taken for."""
    cards, whole = len(read_hand(deck, names, game)), min(map(game.hand, going))
    checks.fits("the number of cards in hand", cards, whole, "an opening hand")
    if cards == whole:
        return f"Taken as a whole hand of {cards} cards."
    kind = "a mulligan to" if deck.is_magic else "a short hand of"
    return f"Taken as {kind} {cards} cards, with {whole - cards} on the bottom." if names else ""
