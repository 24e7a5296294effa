"""Cards that nothing is known about. Some may be lands, so a figure would be plausible and wrong."""

from collections.abc import Iterable, Sequence

from xlhyper.cards import table
from xlhyper.cards.names import quoted
from xlhyper.lists.model import Card, Deck
from xlhyper.notation.errors import NA, FormulaError

TAGS_TO_GIVE = {
    "pokemon": "basic or evolved, or such as supporter",
    "lorcana": "inkable or uninkable, and such as 2-drop or character",
    "yugioh": "monster, spell or trap",
}


def unknown_cards(deck: Deck) -> list[Card]:
    return [card for card in deck.played if card.is_unknown]


def no_such_card(name: str) -> str:
    """Words for a name that has no card data, with the nearest name that has."""
    nearest = table.nearest(name)
    hint = f"; the nearest name is {nearest}" if nearest else ""
    return f"there is no card data for {quoted(name)}{hint}"


def unknown_card(name: str) -> FormulaError:
    """The error for one card that a formula names."""
    return FormulaError(NA, f'{no_such_card(name)}. If it is new, =LIST_CARDS("1 its name",,TRUE) looks it up online')


def check_known(cards: Iterable[Card]) -> None:
    """Refuse a figure that these cards could change, if any is unknown."""
    unknown = [card.name for card in cards if card.is_unknown and card.count]
    if unknown:
        others = f" (nor for {len(unknown) - 1} more)" if len(unknown) > 1 else ""
        remedy = "Mend its name, give its Cost and Mana beside it, or look it up online with =LIST_CARDS(list,,TRUE)"
        raise FormulaError(NA, f"{no_such_card(unknown[0])}{others}. {remedy}")


def unknown_kind(cards: Sequence[Card], game: str) -> FormulaError:
    """The error for cards of another game, of which it is not known whether they have a label."""
    others = f" (nor {len(cards) - 1} more)" if len(cards) > 1 else ""
    return FormulaError(NA, f"it is not known what {quoted(cards[0].name)} is{others}. Tag it {TAGS_TO_GIVE[game]}")
