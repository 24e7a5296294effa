"""How a Pokémon card fares as a game is set up: among the prizes, and as the only Basic to start with."""

from typing import NamedTuple

from xlhyper.analysis.labels import basics, is_basic
from xlhyper.lists.model import Card, Deck
from xlhyper.notation import labels, queries
from xlhyper.odds import conditions, work
from xlhyper.odds.games import Game


class SetUp(NamedTuple):
    """Chances in the games whose hand has a Basic, as any other is dealt again."""

    any_prized: float
    all_prized: float | None
    """None if there are more copies than prizes."""
    forced_start: float | None
    """The hand holds no other kind of Basic. None for a card that is no Basic."""


def of(card: Card, deck: Deck, game: Game) -> SetUp:
    other_basics = (basics(deck) or 0) - (card.count if is_basic(card) else 0)
    rows = [["it, basic" if is_basic(card) else "it"], ["other, basic"]]
    cards = labels.LabelledDeck(deck.main, [card.count, other_basics], labels.read(rows, "labels"))
    dealt = game.hand_size + game.prizes
    in_hand = f"BY CARD {game.hand_size}"
    in_prizes = f"IN CARDS {game.hand_size + 1} TO {dealt}"

    def chance(query: str) -> float:
        work.start()
        condition = queries.about_a_deal(f"basic {in_hand} AND {query}", "query", cards)
        return float(conditions.chance(deck.main, cards.cards, condition, dealt))

    played = chance(f"basic {in_hand}")
    return SetUp(
        chance(f"it {in_prizes}") / played,
        chance(f"it>={card.count} {in_prizes}") / played if card.count <= game.prizes else None,
        chance(f"NOT other {in_hand}") / played if is_basic(card) else None,
    )
