"""A pasted list, with columns of corrections or labels beside its lines."""

from collections.abc import Sequence

from xlhyper.lists.listing import MAX_LINE, Entry, Listing
from xlhyper.lists.tables.columns import HEADER_DEPTH, Row, column_of, role_of
from xlhyper.lists.tables.contents import drop_misleading
from xlhyper.lists.tables.statements import label_columns, placed, with_labels, with_statements
from xlhyper.lists.text.card_lines import read_card_line
from xlhyper.lists.text.reader import read_text

_CORRECTIONS = ("cost", "turn", "mana", "land", "produces", "tags", "zone", "note")


def read_beside_lines(rows: Sequence[Row]) -> Listing | None:
    """The list with its corrections. None unless the first column has lines like "4 Opt", and others have headers."""
    starts = (next(at for at, cell in enumerate(row) if cell) for row in rows if any(row))
    first = min(starts, default=0)  # the column of the lines
    lines = ["".join(row[first : first + 1]) for row in rows]
    top = next((at for at, row in enumerate(rows[:HEADER_DEPTH]) if any(row[first + 1 :])), None)  # the headers' row
    if top is None:
        return None
    cards = sum(map(is_a_card, lines))
    if not cards or 2 * cards < sum(map(bool, lines[top + 1 :])):
        return None
    heads = [head if at > first else "" for at, head in enumerate(rows[top])]
    roles: dict[str, int] = {}
    for at, head in reversed(list(enumerate(heads))):  # so that the leftmost column of a role wins
        if role := role_of(head):
            roles[role] = at
    columns = {"name": first} | {role: at for role, at in roles.items() if role in _CORRECTIONS}
    body = rows[top + 1 :]
    if "count" in roles or (len(columns) == 1 and not label_columns(heads, body, columns)):
        return None
    if role_of(lines[top]):  # a header of its own, such as Card
        lines[top] = ""
    listing = read_text(lines)
    drop_misleading(body, columns, listing)
    labelling = label_columns(heads, body, columns)

    def in_full(card: Entry) -> Entry:
        if card.row <= top:
            return card
        row = rows[card.row]
        cells = {"turn": ""} | {role: "".join(column_of([row], column)) for role, column in columns.items()}
        return with_labels(with_statements(placed(card, cells), cells, card.place, listing), row, labelling)

    listing.cards = list(map(in_full, listing.cards))
    return listing


def is_a_card(line: str) -> bool:
    return bool(read_card_line(line[:MAX_LINE]))
