"""The lands that the user wants tried, and those that must stay."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from xlhyper.analysis.unknown import unknown_card
from xlhyper.cards import lookup
from xlhyper.cards.facts import ANY
from xlhyper.lists.card_data import filled_in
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


NO_WISHES = Wishes()


def typed(values: Mapping[str, Any], name: str, added: Iterable[str] = (), *, each_once: bool = True) -> list[str]:
    """The texts in one of a workbook's inputs, and then those added."""
    kept = values.get(name)
    cells = [row[0] if isinstance(row, list) else row for row in (kept if isinstance(kept, list) else [kept])]
    texts = tidied((*cells, *added))
    return list(dict.fromkeys(texts)) if each_once else texts


def tidied(cells: Iterable[object]) -> list[str]:
    return list(filter(None, (" ".join(str(cell).split()) for cell in cells if cell is not None)))


def _offline(deck: Deck) -> Deck:
    return filled_in(deck, lambda names, _: lookup.find(names))


def read_wishes(
    deck: Deck, candidates: Iterable[str], locked: Iterable[str], fill: Callable[[Deck], Deck] = _offline
) -> Wishes:
    """`fill` gives a deck its card data."""
    names = {text: _name(deck, text) for text in candidates}
    new = [name for name in dict.fromkeys(names.values()) if not card_named(deck.cards, name)][:MOST_CANDIDATES]
    known = fill(replace(deck, cards=(*deck.cards, *(Card(name, 1, "maybeboard") for name in new)))) if new else deck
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
        if card := card_named(deck.library, _name(deck, text)):
            kept.add(card.name)
        else:
            faults.append((text, FormulaError(VALUE, str(not_in("library", lands, text)))))
    return Wishes(tuple({card.name: card for card in cards}.values()), frozenset(kept), tuple(faults))


def _name(deck: Deck, text: str) -> str:
    """A pasted line, such as "4 Steam Vents", will do."""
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
