"""Sheets that have several blocks of cards beside each other."""

from collections.abc import Sequence
from itertools import pairwise

from xlhyper.lists.headings import is_card_type, is_heading, without_sizes
from xlhyper.lists.listing import MAX_LINE, Listing
from xlhyper.lists.tables.columns import (
    ALMOST_NONE,
    VAGUE_COUNTS,
    Header,
    Row,
    are_codes,
    column_of,
    find_header,
    header_key,
    magic_share,
    role_of,
    whole_number,
)
from xlhyper.lists.text.card_lines import read_card_line
from xlhyper.lists.text.reader import read_text

_WIDEST = 60
_Pair = list[tuple[str, list[str]]]  # the header and the cells of a block's counts, and of its names


def split_blocks(rows: Sequence[Row], header: Header) -> list[tuple[Sequence[Row], Header]]:
    """The table cut between its blocks of cards. "Qty, Card, , #, Lands" is cut before "#". Nothing, if it is one."""
    below = rows[max(header.row, 0) :]
    heads = rows[header.row] if header.row >= 0 else []
    width = min(max(map(len, below), default=0), _WIDEST)
    columns = [column_of(below, index) for index in range(width)]
    heads = [*heads, *[""] * (width + 1)]
    first = next((index for index, cells in enumerate(columns) if cells), 0)
    names_first = header.columns["name"] < header.columns.get("count", 0)
    to_count, to_name = (1, 0) if names_first else (0, 1)  # from a block's first column

    def may_start(index: int) -> bool:
        count_head = heads[index + to_count]
        repeated = bool(heads[index]) and header_key(heads[index]) == header_key(heads[first])
        counted = role_of(count_head) == "count"
        sure = counted and header_key(count_head) not in VAGUE_COUNTS
        named = is_heading(without_sizes(heads[index + to_name]))
        return bool(columns[index]) and (not columns[index - 1] or repeated or sure or (counted and named))

    edges = [0, *(index for index in range(first + 2, width) if may_start(index)), width]
    headers = {start: _cards_in(columns[start:end], heads[start:end]) for start, end in pairwise(edges)}
    guesses = {start: guess for start, guess in headers.items() if guess}
    pairs = {
        start: [(heads[start + at], columns[start + at]) for at in (guess.columns["count"], guess.columns["name"])]
        for start, guess in guesses.items()
    }
    starts = [start for start in pairs if not any(_describes(pairs[start], other) for other in pairs.values())]
    if len(starts) < 2:
        return []
    blocks: list[tuple[Sequence[Row], Header]] = []
    for start, end in pairwise([*starts, width]):
        block = [row[start:end] for row in rows]
        named = find_header(block)
        blocks.append((block, named if named and "count" in named.columns else guesses[start]))
    return blocks


def _describes(block: _Pair, other: _Pair) -> bool:
    """Whether words and numbers beside most of another block's cards are no cards, but their sets or the like."""
    (count, _), (head, names) = block
    (other_count, _), (other_head, cards) = other
    if role_of(head) == "name" or is_heading(without_sizes(head)) or len(names) < 0.75 * len(cards):
        return False
    is_vague = header_key(count) in VAGUE_COUNTS and count != other_count and role_of(other_head) == "name"
    is_unlike = magic_share(cards) > 0.5 or (are_codes(names) and not are_codes(cards))
    return (is_vague or is_unlike) and magic_share(names) <= ALMOST_NONE


def _cards_in(columns: list[list[str]], heads: Row) -> Header | None:
    """The first column of counts and the first of names. A mana curve or a tally of card types has no names."""
    roles: dict[str, int] = {}
    for index, (cells, head) in enumerate(zip(columns, heads, strict=True)):
        cells = cells[1:] if head else cells
        names = {cell for cell in cells if any(map(str.isalpha, cell)) and not is_card_type(cell)}
        if sum(whole_number(cell) is not None for cell in cells) * 2 >= len(cells) > 0:
            if not head or role_of(head) == "count" or is_heading(without_sizes(head)):
                roles.setdefault("count", index)
        elif len(names) * 2 >= len(cells) > 0:
            roles.setdefault("name", index)
    return Header(-1, roles) if len(roles) == 2 else None


def read_stacked(rows: Sequence[Row]) -> Listing | None:
    """Several columns of cells like "4 Opt", read as one text list. None if there are fewer than two."""
    lists = []
    for index in range(min(max(map(len, rows), default=0), _WIDEST)):
        cells = column_of(rows, index)
        sample = cells[:200]
        readings = (read_card_line(cell[:MAX_LINE]) for cell in sample)
        cards = [card for card in readings if card]
        names = {card.name for card in cards if card.name[0].isalpha()}
        if len(cards) * 2 > len(sample) and len(names) > 1:
            lists.append([row[index] if index < len(row) else "" for row in rows])
    if len(lists) < 2:
        return None
    listing = read_text([cell for cells in lists for cell in (*cells, "")])
    listing.warnings.append(f"{len(lists)} columns of cards were read as one list, and its lines numbered so.")
    return listing
