"""What the cells beside a card say of it: its place, its labels, and corrections to its card data."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

from xlhyper.cards.names import quoted
from xlhyper.lists.listing import MAX_LINE, Listing, unique_tags
from xlhyper.lists.model import COLORS_MISSING, NO_MANA, NOT_JUDGED, Card
from xlhyper.lists.tables.columns import Row, column_of, header_key, role_of, whole_number
from xlhyper.lists.tables.contents import NO, YES, zone_in_cell
from xlhyper.lists.text.card_lines import read_categories
from xlhyper.notation.errors import FormulaError
from xlhyper.notation.loose_mana import read_colors, spell_colors, tidy_cost
from xlhyper.notation.mana_words import read_source
from xlhyper.odds.mana.sources import Land

C = TypeVar("C", bound=Card)

LAST_TURN = 30
KIND_HEADERS = ("type", "cardtype", "supertype", "subtype", "subtypes", "stage", "evolutionstage")

_UNSAID = ("", "?", "-")
_EXAMPLES = {"cost": "try 1RG", "turn": "try 3", "mana": "try RG tapped", "produces": "try RG", "land": "try yes"}

# By column: the labels that one of its cells gives.
Labelling = Mapping[int, Callable[[str], list[str]]]


def placed(card: C, cells: dict[str, str]) -> C:
    """The card with its zone and tags."""
    tags = [tag.strip().lstrip("#!") for tag in re.split(r"[,;]| (?=#)", cells.get("tags", ""))]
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


def with_statements(card: C, cells: dict[str, str], place: str, listing: Listing) -> C:
    """The card with what its row says of its cost, its turn and its mana."""

    def ignore(role: str, why: str) -> None:
        what = f"{quoted(cells[role])} was ignored for {card.name}; {why}"
        listing.ignore(place, what, f"Its {role.title()} is not understood: {_EXAMPLES[role]}.")

    said = {role: text for role, text in cells.items() if text not in _UNSAID}
    # Sites give both halves of a split card, which card data reads better.
    cost = tidy_cost(said.get("cost", "")[:MAX_LINE])
    if "cost" in said and cost is None and "//" not in said["cost"]:
        ignore("cost", "write a cost like 1RG or {1}{R}{G}")
    turn = read_turn(said.get("turn", ""))
    if "turn" in said and turn is None:
        ignore("turn", f"write a Turn from 1 to {LAST_TURN}, or {NOT_JUDGED} to leave it out of the average")
    # A site's export has every printed cost, and no Turn.
    is_typed = True if cost and "turn" in cells else None
    card = replace(card, turn=turn, judged=cells.get("turn") != NOT_JUDGED, cost_is_typed=is_typed)
    note = cells.get("note", "")
    if words := cells.get("mana", "").strip("?"):
        try:
            return with_words(replace(card, cost=cost, caveat=note), words)
        except FormulaError as error:
            ignore("mana", str(error))
    produces = read_colors(said.get("produces", "")[:MAX_LINE])
    if "produces" in said and produces is None:
        ignore("produces", "write the colors made as letters from WUBRGC, or any, or none")
    answer = cells.get("land", "").casefold()
    land = True if answer in YES else False if answer in NO else None
    if "land" in said and land is None:
        ignore("land", "write yes or no under Land")
    if land is False and produces not in (None, "none"):
        ignore("produces", "only lands count as sources of mana")
    if land is False or (land is None and produces is None):
        return replace(card, cost=cost, land=land, caveat=note)
    if produces is None:
        remark = "" if note == COLORS_MISSING else note
        return replace(card, cost=cost, land=True, produces="none", caveat=COLORS_MISSING, note=remark)
    # Once the colors are typed, the note that asked for them is out of date.
    caveat = "" if note == COLORS_MISSING and produces != "none" else note
    return replace(card, cost=cost, land=True, produces=produces, caveat=caveat)


def read_turn(text: str) -> int | None:
    turn = whole_number(text)
    return turn if turn and turn <= LAST_TURN else None


def with_words(card: C, words: str) -> C:
    """The card as its Mana says. Raises FormulaError."""
    source = None if words == NO_MANA else read_source(words, "Mana")
    if isinstance(source, Land):
        return replace(card, mana=words, land=True, produces=spell_colors(source.colors))
    return replace(card, mana=words, land=False)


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
    return re.split(r"[,;/]| [-–—] ", cell)


def _drops(cell: str) -> list[str]:
    return [] if cell in _UNSAID else [f"{whole_number(cell)}-drop"]


def _if_yes(head: str, cell: str) -> list[str]:
    return [head] if cell.casefold() in YES else []


def with_labels(card: C, row: Row, columns: Labelling) -> C:
    labels = (label for column, read in columns.items() for cell in column_of([row], column) for label in read(cell))
    return replace(card, column_labels=unique_tags(labels))
