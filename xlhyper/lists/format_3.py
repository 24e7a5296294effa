"""The list of deck format 3: a pasted column, with corrections beside it. Every release must go on reading it.

Nothing in it is ours, so a filled cell is always the user's correction.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from xlhyper.cards import table
from xlhyper.cards.names import quoted
from xlhyper.lists.headings import format_line
from xlhyper.lists.listing import MAX_LINE, Listing
from xlhyper.lists.model import NO_MANA, NOT_JUDGED, ZONES, Card, Deck
from xlhyper.lists.reader import read_pasted, read_rows
from xlhyper.lists.tables.columns import Row, cell_text, find_header, whole_number
from xlhyper.lists.tables.format_2 import own_note
from xlhyper.lists.tables.own_table import keep_own_columns
from xlhyper.lists.tables.statements import placed, with_statements
from xlhyper.lists.text.card_lines import read_card_line
from xlhyper.notation.errors import CODES

COLUMNS = ("Your list", "Cost", "Turn", "Mana", "Tags")
NOTE, REMARKS, NOTES = "Note", "As it was read", "Notes"  # the user's own columns lie between COLUMNS and REMARKS
TITLE, ANY_GAME = "Your deck", "auto"  # as the workbook comes
OUT_OF_SHAPE = "The list must have its five columns. Put any of your own to the right of Tags."
ERROR = "(an error)"  # in place of a cell's, whose # would begin a comment
EXAMPLES = ("land>=4", "land>=2 AND 2-drop", "ramp BY TURN 1 AND land>=3", "CAST(3-drop) BY TURN 3")
"""The questions that the workbook comes with. They are for Magic."""

Cells = Sequence[Sequence[object]]

_COUNT = re.compile(r"(?i)\d+x?")
_SPLIT = (
    "The paste split each line at its spaces, which can cut long names short. Undo it, paste again, and choose "
    '"Separated by" with only Tab ticked.'
)
_ZONE_ORDER = tuple(dict.fromkeys(("commander", "companion", *ZONES)))


def read_if_ours(cells: Cells) -> Listing | None:
    """A range of those five columns, with their header or without."""
    if len(cells[0]) != len(COLUMNS):
        return None
    rows = [list(map(cell_text, row)) for row in cells]
    if list(COLUMNS) in rows:
        top = rows.index(list(COLUMNS)) + 1
        return read_list([*[[""] * len(COLUMNS)] * top, *cells[top:]])
    lines, beside = ([cell for row in rows for cell in row[part] if cell] for part in (slice(1), slice(1, None)))
    if any(list(map(str.title, row[1:])) == list(COLUMNS[1:]) for row in rows):
        return None  # the user's own header, which says what each column is
    if not beside or find_header(rows) or 2 * sum(map(_is_a_card, lines)) <= len(lines) or any(map(_is_a_card, beside)):
        return None
    listing = read_list(cells)
    listing.warnings.append(f"The columns beside the list were taken as {', '.join(COLUMNS[1:])}.")
    return listing


def _is_a_card(line: str) -> bool:
    return bool(read_card_line(line[:MAX_LINE]))


def read_list(cells: Cells) -> Listing:
    """`cells` begin at the top of the sheet, so that a line's number is that of its row."""
    cells = [[ERROR if cell in CODES else cell for cell in row] for row in cells]
    rows = [list(map(cell_text, row)) for row in cells]
    if find_header(rows):  # a whole table was pasted
        return read_rows(rows)
    lines, is_split = _take_lines(cells, rows)
    listing = read_pasted("\n".join(lines))
    listing.warnings[:0] = [_SPLIT] * is_split
    listing.is_by_row = len("\n".join([*lines, "end"]).splitlines()) == len(lines) + 1
    beside = {at: dict(zip(map(str.lower, COLUMNS[1:]), row[1:], strict=True)) for at, row in enumerate(rows)}
    beside = {at: said for at, said in beside.items() if any(said.values())}
    for index, card in enumerate(listing.cards):
        if said := beside.pop(listing.row_of(card.place), None):
            tagged = replace(placed(card, said), tags_are_typed=bool(said["tags"]))
            listing.cards[index] = with_statements(tagged, said, card.place, listing)
    for at, said in beside.items():
        if lines[at].lstrip().startswith("0 "):  # a card that is out for now keeps its corrections
            continue
        typed = quoted(next(filter(None, said.values())))
        listing.ignore(f"Line {at + 1}", f"{typed} stands beside no card", "This correction is beside no card.")
    return listing


def _take_lines(cells: Cells, rows: Sequence[Row]) -> tuple[list[str], bool]:
    """Each row's line, and whether they were split at spaces. A cell that is part of a line is blanked in `rows`."""
    lines = [first if isinstance(first, str) else cell_text(first) for first, *_ in cells]
    names_come_first = not any(map(_is_a_card, lines))
    # Unless it is told otherwise, Calc pastes each word in a cell of its own. No Turn is a word.
    is_split = any(_COUNT.fullmatch(row[0]) and row[2][:1].isalpha() and " " not in row[1] for row in rows)
    for at, row in enumerate(rows):
        if is_split and " " not in row[0]:
            whole = table.completed(" ".join(row[1:])) if row[-1] else ""  # its last words lie beyond our columns
            lines[at], row[1:] = " ".join([row[0], whole] if whole else row).strip(), [""] * len(row[1:])
        # A tab between a count and a name puts them in two cells.
        elif (count := whole_number(row[0])) and row[1]:
            lines[at], row[1] = f"{count} {row[1]}", ""
        elif (count := whole_number(row[1])) and names_come_first:
            lines[at], row[1] = f"{count} {row[0]}", ""
    return lines, is_split


def read_sheet(rows: Sequence[Row], values: Cells, top: int, left: int) -> Listing:
    """The Deck sheet, whose list begins at this row and column. It is read to the end of the sheet."""
    ours = range(left, left + len(COLUMNS))
    listing = read_list([row[left : ours.stop] if at >= top else [""] * len(ours) for at, row in enumerate(values)])
    heads = rows[top - 1]
    named = {head: column for column, head in enumerate(heads) if head in (NOTE, REMARKS, NOTES)}
    keep_own_columns(listing, rows, values, top - 1, {*ours, *named.values()})
    notes = {at: row[named[NOTE]] for at, row in enumerate(rows) if NOTE in named and at >= top and row}
    for index, card in enumerate(listing.cards):
        if note := notes.pop(listing.row_of(card.place), ""):
            listing.cards[index] = replace(card, note=note, caveat=card.caveat or note)
    listing.unread += [(at, named[NOTE]) for at, note in notes.items() if note]
    return listing


def written(deck: Deck) -> list[dict[str, object]]:
    """The deck as such a list, by header. A card that the table lacks is described by its corrections."""
    known = table.find([card.name for card in deck.cards if deck.is_magic])
    rows: list[dict[str, object]] = [{COLUMNS[0]: format_line(deck)}] if deck.format else []
    for zone in _ZONE_ORDER:
        if cards := [card for card in deck.cards if card.zone == zone]:
            rows += [{}] * bool(rows) + [{COLUMNS[0]: "Deck" if zone == "main" else zone.title()}]
            rows += [_row(card, deck.is_magic and card.name not in known) for card in cards]
    return rows


def _row(card: Card, is_new: bool) -> dict[str, object]:
    printed = card.printed
    is_stated = bool(card.mana) and (is_new or not card.from_card_data)
    mana = str(card.mana) if is_stated else NO_MANA * (is_new and card.land is False and not card.cost)
    has_cost = is_new or card.cost_is_typed or (printed and card.cost != printed.cost) or (mana and card.land)
    types = (kind for kind in card.types if is_new or (printed and kind not in printed.faces[0].types))
    tags = ", ".join(dict.fromkeys((*card.tags, *card.column_labels, *types)))
    turn = card.turn if card.judged else NOT_JUDGED
    cells = (
        f"{card.count} {card.name}",
        card.cost if has_cost else None,
        turn,
        None if card.land is None and not card.mana else mana,
        tags,
    )
    return {**dict(zip(COLUMNS, cells, strict=True)), NOTE: own_note(card), **dict(card.added)}
