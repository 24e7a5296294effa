"""The lands that the user wants tried, and those that must stay."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from xlhyper.analysis.pasted import Pasted
from xlhyper.analysis.unknown import unknown_card
from xlhyper.cards.facts import ANY
from xlhyper.lists.inferred.card_names import magic_name
from xlhyper.lists.model import Card, Deck, DeckError
from xlhyper.lists.naming import card_meant, card_named, not_in
from xlhyper.lists.text.card_lines import read_card_line
from xlhyper.notation.errors import NUM, VALUE, FormulaError

MOST_CANDIDATES = 20


class Wishes(NamedTuple):
    """The lands to try, and the names of those that must stay. A name that will not do has its reason in `faults`."""

    candidates: tuple[Card, ...] = ()
    locked: frozenset[str] = frozenset()
    faults: tuple[tuple[str, FormulaError], ...] = ()


def read_wishes(pasted: Pasted, candidates: Iterable[str], locked: Iterable[str]) -> Wishes:
    """The lands that the user's names stand for."""
    to_try: dict[str, Card] = {}
    to_keep = set()
    faults = []
    for place, text in enumerate(dict.fromkeys(candidates)):
        try:
            if place >= MOST_CANDIDATES:
                raise FormulaError(NUM, f"up to {MOST_CANDIDATES} lands can be tried at once")
            land = _land_to_try(pasted, text)
            to_try[land.name] = land
        except FormulaError as fault:
            faults.append((text, fault))
    for text in locked:
        try:
            to_keep.add(_land_to_keep(pasted.deck, text).name)
        except FormulaError as fault:
            faults.append((text, fault))
    return Wishes(tuple(to_try.values()), frozenset(to_keep), tuple(faults))


def _land_to_try(pasted: Pasted, text: str) -> Card:
    """The land that a text names, whether the list has it or not."""
    deck = pasted.deck
    name = land_named(deck, text)
    land = _listed(deck.cards, name) or _new_card(pasted, name)
    if land.is_unknown:
        raise unknown_card(land.name)
    if not land.land:
        raise FormulaError(VALUE, f"{land.name} is no land, so it cannot be traded for one")
    if not in_the_commanders_colors(deck, land):
        raise FormulaError(VALUE, f"{land.name} is outside your commander's colors")
    return land


def _land_to_keep(deck: Deck, text: str) -> Card:
    """The card of the library that a text names."""
    land = _listed(deck.library, land_named(deck, text))
    if not land:
        lands = [card for card in deck.library if card.land]
        raise FormulaError(VALUE, str(not_in("library", lands, text)))
    return land


def land_named(deck: Deck, text: str) -> str:
    """The name in what the user typed. A pasted line, such as "4 Steam Vents", will do."""
    line = None if card_named(deck.cards, text) else read_card_line(text)
    return magic_name(line.name if line else text)


def _listed(cards: Sequence[Card], name: str) -> Card | None:
    """The one of these cards that has a name. Its first words will do for a land."""
    try:
        return card_named(cards, name) or card_meant([card for card in cards if card.land], name)
    except DeckError as error:
        raise FormulaError(VALUE, str(error)) from None


def _new_card(pasted: Pasted, name: str) -> Card:
    """A card that the list lacks, with its card data and its printed name."""
    with_it = replace(pasted.deck, cards=(*pasted.deck.cards, Card(name, 1, "maybeboard")))
    card = pasted.filled(with_it).cards[-1]
    return replace(card, name=card.printed.name) if card.printed else card


def in_the_commanders_colors(deck: Deck, land: Card) -> bool:
    commanders = [card for card in deck.played if card.zone == "commander"]
    colors = "".join(card.printed.identity if card.printed else card.cost or "" for card in commanders)
    return not commanders or ANY.intersection(land.printed.identity if land.printed else land.produces) <= set(colors)
