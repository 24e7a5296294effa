"""Deck: the editable table that everything else follows."""

from openpyxl.styles import Font
from openpyxl.worksheet.table import Table as SheetTable
from openpyxl.worksheet.table import TableColumn

from xlhyper.books.kit import inputs, phrases, style
from xlhyper.books.kit.book import Book
from xlhyper.books.kit.cells import Block
from xlhyper.books.kit.page import LEFT, Page
from xlhyper.books.kit.table import Table
from xlhyper.decks import ZONES, Card, Deck
from xlhyper.decks.colors import COLORS_MISSING
from xlhyper.decks.lists.tables.own_workbook import COLUMNS
from xlhyper.formulas.checks import LARGEST_DECK
from xlhyper.xlsx.syntax import quoted

SPARE_ROWS = 20
MANA_COLUMNS = ("Cost", "Land", "Colors made")

_WIDTHS = dict(zip(COLUMNS, (9, 30, 16, 8, 14, 24, 13, 44), strict=True))
_WIDEST = 70


def cells(card: Card) -> dict[str, str | int]:
    return {
        "Count": card.count,
        "Name": card.name,
        "Cost": card.cost or "",
        "Land": {True: "yes", False: "no", None: "?"}[card.land],
        "Colors made": "" if card.caveat == COLORS_MISSING else card.produces,
        "Tags": ", ".join(card.tags),
        "Zone": card.zone,
        "Note": card.caveat,
    }


def add(book: Book, deck: Deck) -> Block:
    """The table's rows, spare ones included."""
    listed = [cells(card) for card in deck.cards]
    heads = [head for head in COLUMNS if deck.is_magic or head not in MANA_COLUMNS]
    widths = [min(_WIDEST, max(_WIDTHS[head], *(len(str(row[head])) + 3 for row in listed))) for head in heads]
    page = book.page("Deck", deck.name, widths)
    book.name("deck_name", Block(page.name, 1, LEFT))
    colors = ' Colors made is letters from WUBRGC, "any" or "none".' if deck.is_magic else ""
    page.subtitle(f"Edit any cell, or add cards in the spare rows. Only the main zone is drawn from.{colors}")
    table = Table(page, len(listed) + SPARE_ROWS)
    columns = {
        head: table.column(
            head,
            [*(row[head] for row in listed), *[None] * SPARE_ROWS],
            style.GENERAL if head == "Count" else style.TEXT,
            role="entry" if head in ("Count", "Land", "Colors made", "Zone") else "entry label",
        )
        for head in heads
    }
    named = SheetTable(displayName="Deck", ref=table.body.rows(-1, table.body.height + 1).area)
    named.tableColumns = [TableColumn(id=number, name=head) for number, head in enumerate(heads, 1)]
    page.sheet.add_table(named)
    page.sheet.freeze_panes = f"A{table.body.top}"
    page.sheet.print_title_rows = f"{table.body.top - 1}:{table.body.top - 1}"
    inputs.validate(
        page, columns["Count"], "Count must be a whole number.", type="whole", formula1=0, formula2=LARGEST_DECK
    )
    _offer(page, columns["Zone"], "Zone", ZONES)
    if deck.is_magic:
        land, made = columns["Land"], columns["Colors made"]
        _offer(page, land, "Land", ("yes", "no", "?"))
        unknown = f'OR({land.row}="?",AND({land.row}="yes",{made.row}=""))'
        page.mark(table.body, unknown, font=Font(color=style.WARNING, bold=True), fill=style.fill("FDE3C8"))
    return table.body


def _offer(page: Page, column: Block, head: str, options: tuple[str, ...]) -> None:
    inputs.validate(
        page, column, f"{head} must be one of: {', '.join(options)}.", type="list", formula1=quoted(",".join(options))
    )


def complete(book: Book, deck: Deck) -> None:
    """What the sheet says once the table's rows have been worked through."""
    page = book.pages["Deck"]
    page.gate = book.gate("table_ok", "deck_size")
    words = f"The library has {phrases.counted('deck_size', 'card')}"
    page.answer(
        phrases.sentence(f"{words}, with {phrases.counted('lands', 'land')}." if deck.is_magic else f"{words}.")
    )
    if deck.is_magic:
        page.warn("unknown_cards>0", "Cards not yet known: ‹unknown_cards›. Fill in their Cost, Land and Colors made.")
    elif deck.warnings:
        book.about["When this list was read"] = " ".join(deck.warnings)
