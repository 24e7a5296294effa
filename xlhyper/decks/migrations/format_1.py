"""Format 1: a table that does not tell our costs and colors from the user's corrections.

So those that agree with card data are taken as ours. A land's Note holds our own phrases, and whatever the user has
added, between semicolons.
"""

import re

from xlhyper.analysis.pasted import Pasted, with_card_data
from xlhyper.decks.migrations.deck_table import DeckTable, TableRow
from xlhyper.decks.named_cells import NamedCells
from xlhyper.decks.stored import NOTE, CorrectionRow, Stored
from xlhyper.lists.model import NO_MANA, NOT_JUDGED, Card, Deck
from xlhyper.lists.tables.contents import NO
from xlhyper.notation.loose_mana import read_colors, tidy_cost

COLUMNS = ("Count", "Name", "Cost", "Land", "Colors made", "Tags", "Zone", "Note")

_FOLLOWS = re.compile(r"colors follow the deck \((\w+)\)")
_TAPPED = ("enters tapped", "the land that it finds enters tapped", "cannot tap on the turn it enters")
OUR_PHRASES = (
    *_TAPPED,
    *("enters tapped unless you pay life", "may enter tapped", "some colors need a land that enters tapped"),
    *("some of its mana is only for certain spells", "has a condition", "depends on your opponents' lands"),
    *("one color is chosen for good", "one side is chosen for good", "counted as a land, though you may cast it"),
    *("not usable every turn", "costs you another land", "must be paid for", "may not stay in play"),
    *("needs a land to copy", "needs another land of that color", "needs other mana to make some colors"),
    *("some colors have an extra cost", "some colors come only once", "the commander's colors are a guess"),
    *("costs mana to search", "colors not filled in"),
)


def with_cards(stored: Stored, book: NamedCells) -> Stored:
    """The workbook with the list and the corrections of its Deck table."""
    table = DeckTable(stored, book, COLUMNS)
    rows = table.rows
    if not table.is_magic:
        return table.stored([row.listed({NOTE: row.cells.get("Note")}) for row in rows])
    pairs = zip(rows, as_card_data_has(rows), strict=True)
    return table.stored([row.listed(_corrections(row, card)) for row, card in pairs])


def as_card_data_has(rows: list[TableRow]) -> tuple[Card, ...]:
    """The table's cards with no correction at all."""
    return with_card_data(Pasted(Deck("", "magic", tuple(row.card for row in rows)))).deck.cards


def _corrections(row: TableRow, plain: Card) -> CorrectionRow:
    """What differs from the `plain` card."""
    cost, colors, is_land, note = (
        row.cells.get(head, "").strip("?") for head in ("Cost", "Colors made", "Land", "Note")
    )
    phrases = [phrase.strip() for phrase in _FOLLOWS.sub("", note).split(";")]
    cells: CorrectionRow = {NOTE: "; ".join(phrase for phrase in phrases if phrase and phrase not in OUR_PHRASES)}
    if cost and (tidy_cost(cost) or cost) != plain.cost:
        cells["Cost"] = cost
    if is_land.casefold() in NO:
        if plain.land or not (cost or plain.printed):
            cells["Mana"] = NO_MANA
        if not cost and plain.cost:  # which left a spell out of the average
            cells["Turn"] = NOT_JUDGED
    elif colors:
        made = read_colors(colors) or colors
        if not (plain.land and made in (plain.produces, *_FOLLOWS.findall(note))):
            cells["Mana"] = f"{made} tapped" if set(phrases) & set(_TAPPED) else made
    return cells
