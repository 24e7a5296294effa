"""Cards that nothing is known about. Some may be lands, so a figure would be plausible and wrong."""

from collections.abc import Iterable

from xlhyper.cards import table
from xlhyper.cards.names import quoted
from xlhyper.lists.model import Card, Deck
from xlhyper.notation.errors import NA, FormulaError


def unknown_cards(deck: Deck) -> list[Card]:
    return [card for card in deck.played if card.is_unknown]


def no_such_card(name: str) -> str:
    nearest = table.nearest(name)
    return f"there is no card data for {quoted(name)}" + f"; the nearest name is {nearest}" * bool(nearest)


def unknown_card(name: str) -> FormulaError:
    """The error for one card that a formula names."""
    return FormulaError(NA, f'{no_such_card(name)}. If it is new, =LIST_CARDS("1 its name",,TRUE) looks it up online')


def check_known(cards: Iterable[Card]) -> None:
    """Refuse a figure that these cards could change, if any is unknown."""
    if unknown := [card.name for card in cards if card.is_unknown and card.count]:
        others = f" (nor for {len(unknown) - 1} more)" if len(unknown) > 1 else ""
        remedy = "Mend its name, give its Cost and Mana beside it, or look it up online with =LIST_CARDS(list,,TRUE)"
        raise FormulaError(NA, f"{no_such_card(unknown[0])}{others}. {remedy}")
