"""Format 3: a pasted column, with Cost, Turn, Mana and Tags beside it. Every filled cell is the user's.

Those corrections belonged to their rows. Each now goes to the card that stood on its row when the file was saved.
"""

from dataclasses import replace

from xlhyper.decks.as_stored import Listed, by_name, with_corrections
from xlhyper.decks.migrations.deck_table import SHEETS, TAKEN
from xlhyper.decks.named_cells import NamedCells, below, own_columns
from xlhyper.decks.stored import NOTE, CorrectionRow, Stored, filled_cells
from xlhyper.lists.inferred.whole_deck import settle
from xlhyper.lists.model import DeckError
from xlhyper.lists.ranges import BY_ROW, read_lines
from xlhyper.lists.tables.columns import cell_text

_OUR_HEADS = (NOTE, "As it was read", "Notes")


def with_cards(stored: Stored, book: NamedCells) -> Stored:
    """The workbook with its pasted list, and with the corrections beside that by name."""
    place = book.place("decklist")
    if place is None:
        raise DeckError("the list on the Deck sheet is missing from this deck workbook")
    if len(place.columns) != len(BY_ROW):
        raise DeckError("mend the Deck sheet first. The list must have its five columns. Put your own right of Tags.")
    top = place.rows.start
    heads, *table = book.sheet(place.sheet)[top - 1 :]
    cells = [row[place.columns.start : place.columns.stop] for row in table]
    named = {head: column for column, head in enumerate(map(cell_text, heads)) if head in _OUR_HEADS}
    own = own_columns([heads, *table], [*place.columns, *named.values()], TAKEN)
    own = {NOTE: named[NOTE], **own} if NOTE in named else own

    listing, texts, beside = read_lines(cells, 0)
    listing.chosen_game, listing.keeps_parked = stored.game, True
    settle(listing, stored.name, None, None)
    typed: dict[int, CorrectionRow] = {}
    for at, row in enumerate(table):
        correction: CorrectionRow = dict(zip(BY_ROW[1:], beside.get(at, ()), strict=False))
        correction |= {head: row[column] for head, column in own.items()}
        typed[at] = filled_cells(correction)

    cards = sorted(listing.cards, key=lambda card: card.zone not in ("commander", "main"))
    corrections = by_name(Listed(card, typed.pop(listing.row_of(card.place), {})) for card in cards)
    corrections += filter(None, typed.values())  # those beside no card stay, with no name
    behind = book.left_behind([*SHEETS, place.sheet], [below(place.sheet, top - 1)])
    lines: list[list[object]] = [[text] for text in texts] if texts else cells
    return with_corrections(replace(stored, lines=lines, warnings=behind), corrections)
