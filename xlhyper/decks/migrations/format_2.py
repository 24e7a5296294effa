"""Format 2: a table whose hidden last column, "As written", records what we put in each row.

A cell that no longer matches is the user's correction. If the name no longer matches, the cells that still do are about
another card, and are dropped. Where card data lacks a card, what we wrote is all that is known of it, and is kept.
"""

from xlhyper.cards import caveats
from xlhyper.decks.as_stored import Listed
from xlhyper.decks.migrations import format_1
from xlhyper.decks.migrations.as_written import Written, origins
from xlhyper.decks.migrations.deck_table import DeckTable, TableRow
from xlhyper.decks.named_cells import NamedCells
from xlhyper.decks.stored import NOTE, CorrectionRow, Stored
from xlhyper.lists.model import NO_MANA, Card
from xlhyper.notation.loose_mana import tidy_cost

COLUMNS = ("Count", "Name", "Type", "Cost", "Turn", "Mana", "Tags", "Zone", "Note", "Not counted", "As written")

_SPELL = "Spell"  # the Type of a card that was known only not to be a land
# The marks of a record.
_FROM_CARD_DATA, _LETTERS_ONLY, _INFERRED_TURN, _INFERRED_COST, _TYPED_COST = "d", "l", "t", "c", "p"
_OUR_PHRASES = {
    *(caveat.phrase for caveat in vars(caveats).values() if isinstance(caveat, caveats.Caveat)),
    *format_1.OUR_PHRASES,
    *("counted as cast and used in one turn", "counted only on the turn you cast it, though its mana can wait"),
    *("needs the right land beside it", "the tapped lands that it could find are not counted"),
    "untapping lands is not counted",
    "counted as untapped, though you need a card to reveal",
    "may enter tapped more often than is counted",
    "counted as a land, though you may cast it",
    "counted as one land, though it gives you back another to play",
    "costs you another land",
    "must be paid for",
    "not usable every turn",
    "may not stay in play",
    "counted for every spell, though some of its mana is only for certain ones",
    "counted for every creature, though you choose one type for good",
    "counted as working from turn 2, as this deck usually has the other cards that it needs",
    "counted as any color, though you choose one for good",
    "its mana must all be of one color",
    "needs other mana to make its colors",
    "counted as making black even on a turn with no land drop",
    "some of its mana runs out",
    "counted as one mana, though it makes none early and more later",
    "counted as one mana, though it makes more with the rest of its set",
    "your tapped lands are still counted as tapped",
    "counted as one mana, though that depends on your other cards",
    "counted as a tapped land, though its search costs mana",
    "what you discard is not counted",
    "counted as taking any card, though it takes only some",
}


def with_cards(stored: Stored, book: NamedCells) -> Stored:
    """The workbook with the list and the corrections of its Deck table."""
    table = DeckTable(stored, book, COLUMNS)
    rows = table.rows
    if not table.is_magic:
        return table.stored([row.listed({NOTE: row.cells.get("Note")}) for row in rows])
    records = {number: Written.read(cells.get("As written", "")) for number, cells in table.cells.items()}
    shown = {row.number: _shown(row) for row in rows}
    found, doubts = origins(shown, {number: record for number, record in records.items() if record.name})
    pairs = zip(rows, format_1.as_card_data_has(rows), strict=True)
    return table.stored([_listed(row, found.get(row.number, Written()), plain) for row, plain in pairs], doubts)


def _shown(row: TableRow) -> Written:
    cells = Written(*(row.cells.get(head, "") for head in ("Cost", "Mana", "Turn", "Type")))
    return cells._replace(name=row.card.name)


def _listed(row: TableRow, written: Written, plain: Card) -> Listed:
    """A row with only the user's own cells. `plain` is its card as card data alone has it."""
    now = _shown(row)
    if not written.is_named(now):
        now = Written(*("" if cell == old else cell for cell, old in zip(now.cells, written.cells, strict=True)))
        written = Written()
    is_inferred_turn = now.turn == written.turn and _INFERRED_TURN in written.marks
    phrases = [phrase.strip() for phrase in row.cells.get("Not counted", "").split(";")]
    notes = [row.cells.get("Note"), *(phrase for phrase in phrases if phrase not in _OUR_PHRASES)]
    cells: CorrectionRow = {
        "Cost": _cost(now, written, plain),
        "Turn": "" if is_inferred_turn else now.turn,
        "Mana": _mana(now, written, plain),
        NOTE: "; ".join(filter(None, notes)),
    }
    return row.listed(cells, [kind for kind in now.type.split() if kind not in (_SPELL, *plain.types)])


def _cost(now: Written, written: Written, plain: Card) -> str:
    if now.cost != written.cost or _TYPED_COST in written.marks or not plain.printed:
        return now.cost
    is_ours = _INFERRED_COST in written.marks or tidy_cost(now.cost) == plain.cost
    return "" if is_ours else now.cost


def _mana(now: Written, written: Written, plain: Card) -> str:
    if not plain.printed:
        is_known_only_as_no_land = now.type and "Land" not in now.type.title() and not now.cost
        return now.mana or (NO_MANA if is_known_only_as_no_land else "")
    agrees = _FROM_CARD_DATA in written.marks or (_LETTERS_ONLY in written.marks and now.mana == plain.produces)
    return "" if now.mana == written.mana and agrees else now.mana
