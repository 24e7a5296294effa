"""The lands that the user wants tried, and those that must stay."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from xlhyper.analysis.pasted import Pasted
from xlhyper.analysis.unknown import unknown_card
from xlhyper.cards.facts import ANY
from xlhyper.lists.changes import card_named, not_in
from xlhyper.lists.inferred.card_names import magic_name
from xlhyper.lists.model import Card, Deck
from xlhyper.lists.text.card_lines import read_card_line
from xlhyper.notation.errors import NUM, VALUE, FormulaError

MOST_CANDIDATES = 20


class Wishes(NamedTuple):
    """By the names that the user typed. One that will not do has its reason in `faults`."""

    candidates: tuple[Card, ...] = ()
    locked: frozenset[str] = frozenset()
    faults: tuple[tuple[str, FormulaError], ...] = ()


def read_wishes(pasted: Pasted, candidates: Iterable[str], locked: Iterable[str]) -> Wishes:
    """The lands that these names stand for."""
    deck = pasted.deck
    names = {text: land_named(deck, text) for text in candidates}
    new = [name for name in dict.fromkeys(names.values()) if not card_named(deck.cards, name)][:MOST_CANDIDATES]
    with_new = replace(deck, cards=(*deck.cards, *(Card(name, 1, "maybeboard") for name in new)))
    known = pasted.filled(with_new) if new else deck
    cards, kept, faults = [], set(), []
    for place, (text, name) in enumerate(names.items()):
        card = card_named(known.cards, name)
        if place >= MOST_CANDIDATES or not card:
            faults.append((text, FormulaError(NUM, f"up to {MOST_CANDIDATES} lands can be tried at once")))
        elif fault := _fault(deck, card):
            faults.append((text, fault))
        else:
            cards.append(replace(card, name=card.printed.name) if card.name in new and card.printed else card)
    lands = [card for card in deck.library if card.land]
    for text in locked:
        if card := card_named(deck.library, land_named(deck, text)):
            kept.add(card.name)
        else:
            faults.append((text, FormulaError(VALUE, str(not_in("library", lands, text)))))
    return Wishes(tuple({card.name: card for card in cards}.values()), frozenset(kept), tuple(faults))


def land_named(deck: Deck, text: str) -> str:
    """The name in what the user typed. A pasted line, such as "4 Steam Vents", will do."""
    line = None if card_named(deck.cards, text) else read_card_line(text)
    return magic_name(line.name if line else text)


def _fault(deck: Deck, card: Card) -> FormulaError | None:
    if card.is_unknown:
        return unknown_card(card.name)
    if not card.land:
        return FormulaError(VALUE, f"{card.name} is no land, so it cannot be traded for one")
    if not in_the_commanders_colors(deck, card):
        return FormulaError(VALUE, f"{card.name} is outside your commander's colors")
    return None


def in_the_commanders_colors(deck: Deck, land: Card) -> bool:
    commanders = [card for card in deck.played if card.zone == "commander"]
    colors = "".join(card.printed.identity if card.printed else card.cost or "" for card in commanders)
    return not commanders or ANY.intersection(land.printed.identity if land.printed else land.produces) <= set(colors)
