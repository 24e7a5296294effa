"""What the cells beside a card say of it: its place, its labels, and corrections to its card data."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

from xlhyper.cards.names import quoted
from xlhyper.lists.listing import MAX_LINE, Listing, unique_tags
from xlhyper.lists.model import NO_MANA, NOT_JUDGED, Card, Columns, DeckError
from xlhyper.lists.tables.columns import Row, column_of, header_key, role_of, whole_number
from xlhyper.lists.tables.contents import NO, YES, zone_in_cell
from xlhyper.lists.text.card_lines import read_categories
from xlhyper.notation.errors import FormulaError
from xlhyper.notation.loose_mana import read_colors, tidy_cost
from xlhyper.notation.mana_words import read_source

C = TypeVar("C", bound=Card)

LAST_TURN = 30
KIND_HEADERS = ("type", "cardtype", "supertype", "subtype", "subtypes", "stage", "evolutionstage")

_UNSAID = ("", "?", "-")
_EXAMPLES = {"cost": "try 1RG", "turn": "try 3", "mana": "try RG tapped", "produces": "try RG", "land": "try yes"}

# By column: the labels that one of its cells gives.
Labelling = Mapping[int, Callable[[str], list[str]]]


def placed(card: C, cells: dict[str, str]) -> C:
    """The card with its zone and tags."""
    tags = read_tags(cells.get("tags", ""))
    if "zone" in cells:
        zone = zone_in_cell(cells["zone"]) or card.zone
    else:
        zone, tags = read_categories(tags, card.zone)
    if place := cells.get("place"):
        zone = zone_in_cell(place) or zone
    if cells.get("main", "").casefold() in NO:
        zone = "sideboard"
    for flag in ("sideboard", "maybeboard", "commander"):
        if cells.get(flag, "").casefold() in YES:
            zone = flag
    return replace(card, zone=zone, tags=unique_tags((*card.tags, *tags)))


def read_tags(cell: str) -> list[str]:
    return [tag.strip().lstrip("#!") for tag in re.split(r"[,;]| (?=#)", cell)]


def with_statements(card: C, cells: Mapping[str, str], place: str, listing: Listing) -> C:
    """The card with what some cells say of its cost, its turn and its mana. A blank cell changes nothing."""
    card = replace(card, note=cells.get("note") or card.note)
    for role, correct in _CORRECTORS.items():
        text = cells.get(role, "")[:MAX_LINE]
        if text in ("", "?"):
            continue
        try:
            card = correct(card, text)
        except (DeckError, FormulaError) as error:
            what = f"{quoted(text)} was ignored for {card.name}; {error}"
            listing.ignore(place, what, f"Its {role.title()} is not understood: {_EXAMPLES[role]}.")
    # A site's export has every printed cost, and no Turn.
    if "turn" in cells and tidy_cost(cells.get("cost", "")[:MAX_LINE]):
        card = replace(card, cost_is_typed=True)
    return card


def _with_cost(card: C, text: str) -> C:
    # Sites give both halves of a split card, which card data reads better.
    if text in _UNSAID or "//" in text:
        return card
    cost = tidy_cost(text)
    if cost is None:
        raise DeckError("write a cost like 1RG or {1}{R}{G}")
    return replace(card, cost=cost)


def _with_turn(card: C, text: str) -> C:
    if text == NOT_JUDGED:
        return replace(card, turn=None, judged=False)
    turn = whole_number(text)
    if not turn or turn > LAST_TURN:
        raise DeckError(f"write a Turn from 1 to {LAST_TURN}, or {NOT_JUDGED} to leave it out of the average")
    return replace(card, turn=turn, judged=True)


def _with_land(card: C, text: str) -> C:
    answer = text.casefold()
    if answer not in (*YES, *NO):
        raise DeckError("write yes or no under Land")
    return replace(card, columns=card.columns._replace(is_land=answer in YES))


def _with_colors_made(card: C, text: str) -> C:
    if text in _UNSAID:
        return card
    colors = read_colors(text)
    if colors is None:
        raise DeckError("write the colors made as letters from WUBRGC, or any, or none")
    if card.columns.is_land is not False:
        return replace(card, mana=colors, columns=card.columns._replace(is_land=True, colors_made=colors))
    if colors != "none":
        raise DeckError("only lands count as sources of mana")
    return card


def _with_mana(card: C, text: str) -> C:
    if text != NO_MANA:
        read_source(text, "Mana")
    return replace(card, mana=text, columns=Columns(card.columns.labels))


# In this order, as Mana beats Land and Colors made.
_CORRECTORS = {
    "cost": _with_cost,
    "turn": _with_turn,
    "land": _with_land,
    "produces": _with_colors_made,
    "mana": _with_mana,
}


def label_columns(heads: Row, body: Sequence[Row], used: Mapping[str, int]) -> Labelling:
    """Columns of types, of yes and no, and of costs that are bare numbers."""
    columns: dict[int, Callable[[str], list[str]]] = {}
    for column, head in enumerate(heads[:100]):
        cells = [cell.casefold() for cell in column_of(body, column)] if head and column not in used.values() else []
        if header_key(head) in KIND_HEADERS:
            columns[column] = kinds_in
        elif cells and role_of(head) == "cost":
            if all(cell in _UNSAID or whole_number(cell) is not None for cell in cells):
                columns[column] = _drops
        elif cells and set(cells) <= {*YES, *NO}:
            columns[column] = partial(_if_yes, head.rstrip("?"))
    return columns


def kinds_in(cell: str) -> list[str]:
    """The types in a cell such as "Creature — Elf" or "Basic, Tera"."""
    return re.split(r"[,;/]| [-–—] ", cell)


def _drops(cell: str) -> list[str]:
    return [] if cell in _UNSAID else [f"{whole_number(cell)}-drop"]


def _if_yes(head: str, cell: str) -> list[str]:
    return [head] if cell.casefold() in YES else []


def with_labels(card: C, row: Row, columns: Labelling) -> C:
    """The card with the labels that its row has in these columns."""
    labels: list[str] = []
    for column, read in columns.items():
        for cell in column_of([row], column):
            labels += read(cell)
    return replace(card, columns=card.columns._replace(labels=unique_tags(labels)))
