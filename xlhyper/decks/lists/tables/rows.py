"""A table of cards, from CSV, from a workbook or from a caller."""

import re
from collections.abc import Sequence
from dataclasses import replace

from xlhyper.decks.colors import COLORS_MISSING, read_colors, tidy_cost
from xlhyper.decks.lists.card_lines import read_categories
from xlhyper.decks.lists.headings import is_card_type, is_total, zone_named
from xlhyper.decks.lists.listing import MAX_LINE, Listing, unique_tags
from xlhyper.decks.lists.tables.columns import VAGUE_COUNTS, Header, Row, header_key, is_numbering, whole_number
from xlhyper.decks.model import Card, DeckError
from xlhyper.decks.names import quoted

_YES = ("yes", "y", "true", "1", "x", "land", "✓")
_NO = ("no", "n", "false", "0", "-")
_NOT_COUNTS = ("cmc", "mv", "manavalue", "cost", "manacost", "power", "toughness", "collectornumber", "price")
_UNSAID = ("", "?", "-")


def read_table(rows: Sequence[Row], header: Header, *, is_own: bool = False) -> Listing:
    """The cards below `header`. Every other row that holds something is accounted for."""
    listing = Listing(is_own=is_own)
    columns = _trusted_columns(rows, header, listing)
    _report_titles(rows[: max(header.row, 0)], listing)
    zone = "main"
    for number, row in enumerate(rows[header.row + 1 :], header.row + 2):
        cells = {role: row[column] if column < len(row) else "" for role, column in columns.items()}
        filled = [cell for cell in row if cell]
        if not filled or (header.row >= 0 and filled == [cell for cell in rows[header.row] if cell]):
            continue
        place, text = f"Row {number}", ", ".join(filled)
        label = re.sub(r"[ :]*(?:\(\d+\))?[ :]*$", "", filled[0][:MAX_LINE])
        count = whole_number(cells.get("count", "1"))
        if len(filled) == 1 and (zone_named(label) or is_card_type(label)):
            zone = zone_named(label) or ("main" if zone in ("commander", "companion") else zone)
        elif is_total(cells["name"]) or (is_total(label) and (count is None or not cells["name"])):
            listing.leave_out(place, text, "it is a total")
        elif not 0 < len(cells["name"]) <= MAX_LINE:
            listing.leave_out(place, text, "it has no card name")
        elif count is None:
            why = "its count is not a whole number" if cells["count"] else "it has no count"
            listing.leave_out(place, text, why)
        elif cells.get("zone") and not (zone_named(cells["zone"]) or is_card_type(cells["zone"])):
            listing.leave_out(place, text, f"its zone {quoted(cells['zone'])} is not known")
        else:
            card = _placed(Card(cells["name"], count, zone), cells)
            listing.add(place, _with_statements(card, cells, place, listing))
    return listing


def _trusted_columns(rows: Sequence[Row], header: Header, listing: Listing) -> dict[str, int]:
    """Drop the columns whose content belies their header."""
    columns = dict(header.columns)

    def filled(column: int) -> list[str]:
        return [row[column] for row in rows[header.row + 1 :] if column < len(row) and row[column]]

    if header.row < 0:
        listing.warnings.append(
            f"The table has no header: column {columns['count'] + 1} was taken as the count "
            f"and column {columns['name'] + 1} as the name. No other column was used."
        )
        return columns
    if "count" in columns and header_key(rows[header.row][columns["count"]]) in VAGUE_COUNTS:
        numbers = [whole_number(cell) or 0 for cell in filled(columns["count"])]
        if is_numbering(numbers) or sum(number > 40 for number in numbers) > 2:  # row or collector numbers
            del columns["count"]
    if "count" not in columns:
        for column, title in enumerate(rows[header.row][:100]):
            if header_key(title) not in _NOT_COUNTS and _could_be_counts(filled(column)):
                raise DeckError(
                    f"row {header.row + 1} has no column named Count; if {quoted(title)} holds the counts, "
                    "rename it, and otherwise add one"
                )
        listing.warnings.append("The table has no Count column, so each row was taken as one copy.")
    if "sideboard" in columns and any((whole_number(cell) or 0) > 1 for cell in filled(columns["sideboard"])):
        raise DeckError(
            "the Sideboard column holds counts; give those cards rows of their own, with sideboard in a Zone column"
        )
    costs = filled(columns["cost"]) if "cost" in columns else []
    if costs and not any(tidy_cost(cost) and not cost.isdigit() for cost in costs):
        del columns["cost"]
        listing.warnings.append("The Cost column was not used: it holds no mana cost like {2} or 1RG.")
    return columns


def _could_be_counts(cells: list[str]) -> bool:
    numbers = [number for number in map(whole_number, cells) if number is not None and number <= 60]
    return len(numbers) > 0.8 * len(cells) and not is_numbering(numbers)


def _report_titles(rows: Sequence[Row], listing: Listing) -> None:
    for number, row in enumerate(rows, 1):
        if any(row):
            listing.leave_out(f"Row {number}", ", ".join(filter(None, row)), "it is above the header")


def _placed(card: Card, cells: dict[str, str]) -> Card:
    """The card with its zone and tags."""
    tags = [tag.strip().lstrip("#!") for tag in re.split(r"[,;]| (?=#)", cells.get("tags", ""))]
    if "zone" in cells:
        zone = zone_named(cells["zone"]) or card.zone
    else:
        zone, tags = read_categories(tags, card.zone)
    for flag in ("sideboard", "maybeboard", "commander"):
        if cells.get(flag, "").casefold() in _YES:
            zone = flag
    return replace(card, zone=zone, tags=unique_tags(tags))


def _with_statements(card: Card, cells: dict[str, str], place: str, listing: Listing) -> Card:
    """The card with what its row says of its cost and its mana."""

    def ignore(role: str, why: str) -> None:
        listing.warnings.append(f"{place}: {quoted(cells[role])} was ignored for {card.name}; {why}.")

    said = {role: text for role, text in cells.items() if text not in _UNSAID}
    # Sites give both halves of a split card, which card data reads better.
    cost = tidy_cost(said.get("cost", "")[:MAX_LINE])
    if "cost" in said and cost is None and "//" not in said["cost"]:
        ignore("cost", "write a cost like 1RG or {1}{R}{G}")
    produces = read_colors(said.get("produces", "")[:MAX_LINE])
    if "produces" in said and produces is None:
        ignore("produces", "write the colors made as letters from WUBRGC, or any, or none")
    answer = cells.get("land", "").casefold()
    land = True if answer in _YES else False if answer in _NO else None
    if "land" in said and land is None:
        ignore("land", "write yes or no under Land")
    if land is False and produces not in (None, "none"):
        ignore("produces", "only lands count as sources of mana")
    if land is False or (land is None and produces is None):
        return replace(card, cost=cost, land=land, caveat=cells.get("note", "") if listing.is_own else "")
    if produces is None:
        return replace(card, cost=cost, land=True, produces="none", caveat=COLORS_MISSING)
    # Once the colors are typed, the note that asked for them is out of date.
    note = cells.get("note", "")
    caveat = "" if note == COLORS_MISSING and produces != "none" else note
    return replace(card, cost=cost, land=True, produces=produces, caveat=caveat)
