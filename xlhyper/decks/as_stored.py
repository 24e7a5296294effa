"""Writing cards as a deck workbook holds them: a line for each, and a correction for what no line can say."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from xlhyper.cards import lookup
from xlhyper.cards.names import name_key
from xlhyper.cards.printed import basic_land
from xlhyper.decks.stored import FIRST_ROW, NOTE, CorrectionRow, Stored, filled_cells
from xlhyper.lists.headings import format_line
from xlhyper.lists.inferred.corrections import DESCRIBED
from xlhyper.lists.inferred.whole_deck import settle
from xlhyper.lists.listing import unique_tags
from xlhyper.lists.model import NO_MANA, NOT_JUDGED, ZONES, Card, Deck
from xlhyper.lists.text.card_lines import read_card_line

COMMENT = "// When the list was read:"

_ZONE_ORDER = tuple(dict.fromkeys(("commander", "companion", *ZONES)))
_ABOUT_MANA = ("Cost", "Turn", "Mana")


class Listed(NamedTuple):
    """A card's count, name, zone and tags, and its other cells by header."""

    card: Card
    cells: CorrectionRow


def with_deck(stored: Stored, deck: Deck) -> Stored:
    """The workbook with this deck as its list. The deck has its card data, so that only corrections are written."""
    rows = [Listed(replace(card, tags=_tags(card)), _corrections(card, deck.is_magic)) for card in deck.cards]
    return with_cards(stored, rows, format_line(deck.format) if deck.format else "")


def with_cards(stored: Stored, rows: Sequence[Listed], title: str = "") -> Stored:
    """The workbook with these cards as its list, under a line with the `title`."""
    lines: list[list[object]] = [[title]] if title else []
    by_row: dict[int, Listed] = {}
    for zone in _ZONE_ORDER:
        in_zone = [row for row in rows if row.card.zone == zone]
        if in_zone:
            if lines:
                lines.append([])
            lines.append(["Deck" if zone == "main" else zone.title()])
        for row in in_zone:
            by_row[FIRST_ROW - 1 + len(lines)] = row
            lines.append([_line(row.card)])
    stored = replace(stored, lines=lines)

    # A correction must have the name that its line is read as, and the tags that the line could not carry.
    listing = replace(stored, corrections=[]).listing()
    settle(listing, stored.name, None, None)
    as_read = {listing.row_of(entry.place): entry for entry in listing.cards}
    corrected = []
    for at, (card, cells) in by_row.items():
        read = as_read.get(at, replace(card, tags=()))
        lacking = unique_tags([*read.tags, *card.tags])[len(read.tags) :]
        corrected.append(Listed(read, {**cells, "Tags": ", ".join(lacking)}))
    return with_corrections(stored, by_name(corrected))


def _line(card: Card) -> str:
    """A card's line, with those of its tags that read back as they are."""
    line = f"{card.count} {card.name}"
    for tag in card.tags:
        read = read_card_line(f"{line} #{tag}")
        if read and read.tags[-1:] == (tag,):
            line += f" #{tag}"
    return line


def by_name(rows: Iterable[Listed]) -> list[CorrectionRow]:
    """Each card's cells as a correction. It holds in every zone, so one that only a later zone had becomes a note."""
    corrections: list[CorrectionRow] = []
    firsts: dict[str, Listed] = {}
    for row in rows:
        cells = filled_cells(row.cells)
        first = firsts.setdefault(name_key(row.card.name), row)
        if first.card.zone != row.card.zone:
            cells = _as_a_note(cells, first.cells, row.card.zone)
        if cells:
            corrections.append({"Card": row.card.name, **cells})
    return corrections


def _as_a_note(cells: CorrectionRow, first: CorrectionRow, zone: str) -> CorrectionRow:
    differing = [f"{head} {cells[head]}" for head in _ABOUT_MANA if head in cells and cells[head] != first.get(head)]
    rest = {head: cell for head, cell in cells.items() if head not in _ABOUT_MANA}
    if differing:
        notes = [rest.get(NOTE), f"In the {zone}: {', '.join(differing)}"]
        rest[NOTE] = "; ".join(str(note) for note in notes if note)
    return rest


def with_corrections(stored: Stored, corrections: Iterable[CorrectionRow]) -> Stored:
    """The workbook with each of these rows added, unless it has that row already."""
    rows = list(stored.corrections)
    for row in corrections:
        if row not in rows:
            rows.append(row)
    return replace(stored, corrections=rows)


def with_remarks(stored: Stored, warnings: Iterable[str]) -> Stored:
    """The workbook with a comment below its list for each warning about something that is missing from it."""
    missing = (warning for warning in warnings if "was left out" in warning or "was ignored" in warning)
    comments: list[list[object]] = [[f"{COMMENT} {warning}"] for warning in missing]
    return replace(stored, lines=[*stored.lines, [], *comments])


def _tags(card: Card) -> tuple[str, ...]:
    """The card's tags, with its table's labels but for those that card data gives anyway."""
    labels = card.columns.labels
    if card.printed:
        type_lines = " ".join(face.type_line for face in card.printed.faces)
        labels = tuple(label for label in labels if label not in type_lines and not label.endswith("-drop"))
    return unique_tags([*card.tags, *labels])


def _corrections(card: Card, is_magic: bool) -> CorrectionRow:
    if not is_magic:
        return {NOTE: card.note}
    printed_cost = card.printed.cost if card.printed else None
    is_only_known_as_no_land = card.land is False and not (card.printed or card.cost or card.mana)
    typed_mana = card.mana if card.has_typed_mana else None
    return {
        "Cost": card.cost if card.cost_is_typed or card.cost != printed_cost else None,
        "Turn": str(card.turn or "") if card.judged else NOT_JUDGED,
        "Mana": NO_MANA if is_only_known_as_no_land else typed_mana,
        NOTE: card.note,
    }


def with_descriptions(stored: Stored, deck: Deck) -> Stored:
    """The workbook with a correction for each card that only a file of card data knows, as no cell can read that."""
    cards = {card.name: card for card in deck.cards if card.printed and not basic_land(card.name)}
    known = lookup.find(list(cards)).cards
    corrected: dict[str, set[str]] = defaultdict(set)  # by card, the columns that are filled already
    for row in stored.corrections:
        corrected[name_key(str(row.get("Card")))].update(row)
    rows: list[CorrectionRow] = []
    for name, card in cards.items():
        mana = str(card.mana) or ("" if card.cost else NO_MANA)
        cells = {"Cost": card.cost, "Mana": mana}
        lacking = {head: cell for head, cell in cells.items() if cell and head not in corrected[name_key(name)]}
        if lacking and name not in known:
            rows.append({"Card": name, **lacking, "Tags": ", ".join(card.types), NOTE: DESCRIBED})
    return with_corrections(stored, rows)
