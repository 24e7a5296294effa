"""A table of cards, from CSV, from a workbook or from a caller."""

import re
from collections.abc import Sequence

from xlhyper.cards.names import quoted
from xlhyper.cards.printed import basic_land
from xlhyper.lists.headings import (
    format_stated,
    is_card_type,
    is_heading,
    is_total,
    without_sizes,
    zone_mentioned,
    zone_named,
)
from xlhyper.lists.listing import MAX_LINE, Listing, Section
from xlhyper.lists.model import Card
from xlhyper.lists.tables.columns import DECK_SIZES, VAGUE_COUNTS, Header, Row, header_key, role_of, whole_number
from xlhyper.lists.tables.contents import YES, trusted_columns, zone_in_cell
from xlhyper.lists.tables.side_by_side import split_blocks
from xlhyper.lists.tables.statements import KIND_HEADERS, kinds_in, label_columns, placed, with_labels, with_statements
from xlhyper.lists.text.card_lines import CARD_CODE

_PITCHES = {"1": "red", "2": "yellow", "3": "blue"}
_ONE_PIECE_CODE = re.compile(r"(?:OP|ST|EB|PRB)\d\d-\d{3}")


class Guessed(Listing):
    """A listing from a sheet in which nothing says that it holds cards and their counts, so it may be any sheet."""


def read_table(rows: Sequence[Row], header: Header) -> Listing:
    """The cards below `header`. Every other row that holds something is accounted for."""
    heads = rows[header.row] if header.row >= 0 else []
    says_count = any(role_of(head) == "count" and header_key(head) not in VAGUE_COUNTS for head in heads)
    listing = Listing() if says_count else Guessed()
    blocks = split_blocks(rows, header)
    if blocks:
        listing.warnings.append(f"The table has {len(blocks)} blocks of cards side by side, and all were read.")
    elif header.row < 0:
        listing.warnings.append(
            f"The table has no header: column {header.columns['count'] + 1} was taken as the count "
            f"and column {header.columns['name'] + 1} as the name."
        )
    for number, (block, block_header) in enumerate(blocks or [(rows, header)], 1):
        if number > 1:
            listing.block = Section(kind="unknown", heading=f"Section {number}")
        _read_block(block, block_header, listing)
    return listing


def _read_block(rows: Sequence[Row], header: Header, listing: Listing) -> None:
    columns = trusted_columns(rows, header, listing)
    heads = rows[header.row] if header.row >= 0 else []
    _read_titles(rows[: max(header.row, 0)], listing)
    listing.is_past_title = header.row >= 0
    body = [{role: "".join(row[column : column + 1]) for role, column in columns.items()} for row in rows]
    one_ofs = _blanks_make_a_deck(body[header.row + 1 :])
    is_zoned = any(cells.get(role) for cells in body[header.row + 1 :] for role in ("zone", "place", "sideboard"))
    has_gaps = not is_zoned  # where each row states its zone, a blank row parts nothing
    labelling = label_columns(heads, rows[header.row + 1 :], columns)
    above: list[int] = []  # the counts so far, by which a total is told
    for number, (row, cells) in list(enumerate(zip(rows, body, strict=True), 1))[header.row + 1 :]:
        filled = [cell for cell in row if cell]
        place = f"Row {number}"
        text = ", ".join(filled)
        blank_count = "1" if one_ofs else ""
        count = whole_number(cells.get("count", "1") or blank_count)
        if not filled or filled == [cell for cell in heads if cell]:
            if has_gaps:
                listing.gap(place)
        elif stated := format_stated(text):
            listing.format = stated
        elif label := _heading_in(filled, cells):
            listing.heading(place, label)
        elif _is_a_total(filled, cells, count) or _sums_up(above, count, cells["name"]):
            listing.leave_out(place, text, "it is a total", may_be_a_card=False)
        elif not 0 < len(cells["name"]) <= MAX_LINE:
            listing.leave_out(place, text, "it has no card name")
            if has_gaps and count is None:
                listing.gap(place)
        elif count is None:
            why = "its count is not a whole number" if cells["count"] else "it has no count"
            listing.leave_out(place, text, why)
            if len(filled) == 1:
                listing.heading(place, text, is_tag=False)
        elif cells.get("zone") and not _is_known_zone(cells["zone"]):
            listing.leave_out(place, text, f"its zone {quoted(cells['zone'])} is not known")
        else:
            name = _full_name(cells, row, _ONE_PIECE_CODE if heads else CARD_CODE)
            card = placed(Card(name, count, listing.block.zone), cells)
            card = with_statements(card, cells, place, listing)
            card = with_labels(card, row, labelling)
            listing.add(place, card, kinds=[cells.get("zone", ""), *_kinds(row, heads)])
            above.append(count)


def _heading_in(filled: Row, cells: dict[str, str]) -> str | None:
    """The heading in a row like "Lands (24)", "Qty, Lands" or "Sideboard, 15". "24, Lands" may be cards."""
    words = [cell for cell in filled if role_of(cell) != "count" and whole_number(cell) is None]
    if len(words) != 1:
        return None
    label = without_sizes(words[0])
    if cells["name"] and whole_number(cells.get("count", "")) is not None:
        return label if words[0] == cells["name"] and zone_named(label) in ("sideboard", "maybeboard") else None
    return label if is_heading(label) else zone_mentioned(label)


def _is_a_total(filled: Row, cells: dict[str, str], count: int | None) -> bool:
    label = without_sizes(filled[0])
    return is_total(cells["name"]) or (is_total(label) and (count is None or not cells["name"]))


def _sums_up(above: list[int], count: int | None, name: str) -> bool:
    """Whether a row is a total in any language, as its count is the sum of those above it."""
    return len(above) > 2 and count == sum(above) >= 30 and not (basic_land(name) or is_card_type(name))


def _blanks_make_a_deck(body: Sequence[dict[str, str]]) -> bool:
    """Whether the names with no count are one-ofs: with them, and only with them, the cards come to a deck."""
    named = [cells.get("count") for cells in body if cells["name"] and not is_heading(without_sizes(cells["name"]))]
    total = sum(whole_number(count or "") or 0 for count in named)
    return total not in (40, 60, 75, 80, 100) and total + named.count("") in DECK_SIZES


def _is_known_zone(text: str) -> bool:
    return is_heading(text) or bool(zone_in_cell(text))


def _full_name(cells: dict[str, str], row: Row, code: re.Pattern[str]) -> str:
    """The name with whatever tells cards of one name apart, as a text list would write it."""
    name = cells["name"]
    pitch = cells.get("pitch", "").lower()
    if cells.get("subtitle"):
        name += f" | {cells['subtitle']}"
    mark = _PITCHES.get(pitch, pitch if pitch in _PITCHES.values() else "")
    mark = mark or next(filter(code.fullmatch, row), "")
    return f"{name} ({mark})" if mark not in name else name


def _kinds(row: Row, heads: Row) -> list[str]:
    """What the row says of the card's type: "Leader", "Trap", or "Basic" from "Basic, Tera" or a column Basic."""
    kinds = []
    for head, cell in zip(map(header_key, heads), row, strict=False):
        if head in KIND_HEADERS:
            kinds += kinds_in(cell)
        elif head in ("basic", "isbasic") and cell.casefold() in YES:
            kinds.append("basic")
    return kinds


def _read_titles(rows: Sequence[Row], listing: Listing) -> None:
    for number, row in enumerate(rows, 1):
        text = ", ".join(filter(None, row))
        label = without_sizes(text)
        if is_heading(label):
            listing.heading(f"Row {number}", label)
        elif stated := format_stated(": ".join(cell.rstrip(":") for cell in row if cell)):
            listing.format = stated
        elif text:
            listing.leave_out(f"Row {number}", text, "it is above the header")
