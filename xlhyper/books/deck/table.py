"""Deck: the editable table that everything else follows."""

from collections.abc import Iterable
from typing import Any

from openpyxl.styles import Border, Font, Side
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.table import Table as SheetTable
from openpyxl.worksheet.table import TableColumn

from xlhyper.analysis.judging.wanted import Wanted
from xlhyper.books.deck.workings.mana_rows import TURN_RULE
from xlhyper.books.kit import inputs, phrases, style
from xlhyper.books.kit.book import Book
from xlhyper.books.kit.cells import Block
from xlhyper.books.kit.page import LEFT, Page
from xlhyper.books.kit.table import Table
from xlhyper.cards.printed import BASIC_COLORS, CARD_TYPES
from xlhyper.decks import ZONES, Card, Deck
from xlhyper.lists.model import NOT_JUDGED
from xlhyper.lists.tables import format_2
from xlhyper.lists.tables.format_2 import AS_WRITTEN
from xlhyper.lists.tables.statements import LAST_TURN
from xlhyper.notation.checks import LARGEST_DECK
from xlhyper.odds.mana.costs import parse_cost
from xlhyper.xlsx.syntax import quoted

SPARE_ROWS = 20

_WIDTHS = {"Count": 8, "Name": 28, "Turn": 7, "Mana": 16, "Tags": 16, "Zone": 12, "Note": 14}
_NARROWEST, _WIDEST = 12, 90
_ZONE_ORDER = ("commander", "companion", "main")
_TYPE_ORDER = (*CARD_TYPES[1:], "", CARD_TYPES[0])  # lands last


def grouped(deck: Deck) -> list[Card]:
    """By zone, then by type, then along the curve."""

    def place(card: Card) -> tuple[int, int, int]:
        zone = (*_ZONE_ORDER, *ZONES).index(card.zone)
        kind = next((kind for kind in card.types if kind in CARD_TYPES), "Land" if card.land else "")
        return zone, _TYPE_ORDER.index(kind), parse_cost(card.cost or "").value

    return sorted(deck.cards, key=place) if deck.is_magic else list(deck.cards)


def _cells(card: Card, spell: Wanted | None) -> dict[str, str | int]:
    if spell is None:
        return format_2.cells(card)
    turn = NOT_JUDGED if not spell.judged else spell.turn if spell.turn != spell.cost.on_curve else None
    return format_2.cells(card, str(spell.written), turn)


def add(book: Book, deck: Deck, spells: Iterable[Wanted] = ()) -> Block:
    """The table's rows, spare ones included."""
    cards, wanted = grouped(deck), {spell.card: spell for spell in spells}
    listed: list[dict[str, Any]] = [_cells(card, wanted.get(card)) | dict(card.added) for card in cards]
    added = list(dict.fromkeys(head for card in cards for head, _ in card.added))
    heads = [*(format_2.COLUMNS if deck.is_magic else format_2.PLAIN_COLUMNS), *added]
    lengths = [max(len(str(text)) for text in (head, *(row.get(head) or "" for row in listed))) for head in heads]
    widths = [min(_WIDEST, max(_WIDTHS.get(h, _NARROWEST), 0.95 * n + 3)) for h, n in zip(heads, lengths, strict=True)]
    widths[-1] += max(0, 100 - sum(widths))  # room for the answer
    page = book.page("Deck", deck.name, widths)
    book.name("deck_name", Block(page.name, 1, LEFT))
    hint = " Cost and Turn are as you cast it; a dash as Turn leaves it out of the average." * deck.is_magic
    page.subtitle(f"Edit any cell, or add cards in the spare rows. Only the main zone is drawn from.{hint}")
    table = Table(page, len(listed) + SPARE_ROWS)
    columns = {
        head: table.column(
            head,
            [*(row.get(head) for row in listed), *[None] * SPARE_ROWS],
            style.GENERAL if head in ("Count", "Turn", *added) else style.TEXT,
            role="hint"
            if head in ("Not counted", AS_WRITTEN)
            else "entry"
            if head in ("Count", "Turn", "Zone")
            else "entry label",
        )
        for head in heads
    }
    for head in added:
        page.show_dates(columns[head])
    named = SheetTable(displayName="Deck", ref=table.body.rows(-1, table.body.height + 1).area)
    named.tableColumns = [TableColumn(id=number, name=head) for number, head in enumerate(heads, 1)]
    page.sheet.add_table(named)
    page.sheet.freeze_panes = f"A{table.body.top}"
    page.sheet.print_title_rows = f"{table.body.top - 1}:{table.body.top - 1}"
    whole = {"type": "whole", "formula1": 0, "formula2": LARGEST_DECK}
    inputs.validate(page, columns["Count"], "Count must be a whole number.", **whole)
    zones = {"type": "list", "formula1": quoted(",".join(ZONES))}
    inputs.validate(page, columns["Zone"], f"Zone must be one of: {', '.join(ZONES)}.", **zones)
    if deck.is_magic:
        _for_magic(book, page, table.body, columns)
    return table.body


def _for_magic(book: Book, page: Page, body: Block, columns: dict[str, Block]) -> None:
    page.sheet.column_dimensions[get_column_letter(columns[AS_WRITTEN].left)].hidden = True
    page.sheet.page_setup.orientation = "landscape"
    turn = columns["Turn"].places[0]
    is_turn = (
        f'OR({turn}="{NOT_JUDGED}",IF(ISNUMBER({turn}),AND({turn}>=1,{turn}<={LAST_TURN},{turn}=INT({turn})),FALSE))'
    )
    inputs.validate(page, columns["Turn"], TURN_RULE, type="custom", formula1=is_turn)
    name, kind, cost, mana, zone = (columns[head].row for head in ("Name", "Type", "Cost", "Mana", "Zone"))
    is_basic = f'ISNUMBER(SEARCH("|"&SUBSTITUTE(TRIM({name}),"Snow-Covered ","")&"|","|{"|".join(BASIC_COLORS)}|"))'
    blank = f'AND({mana}="",OR({kind}&{cost}="",{kind}="Land"),NOT({is_basic}))'
    written, cells = columns[AS_WRITTEN], f'"|"&{cost}&"|"&{mana}&"|"&{columns["Turn"].row}&"|"&{kind}&"|"'
    is_listed = f'SUMPRODUCT(1*(RIGHT({written.all},LEN(TRIM({name}))+1)="|"&TRIM({name})))>0'
    is_left_over = f'OR({written.row}<>"",SUMPRODUCT(1*(LEFT({written.all},LEN({cells}))={cells}))>0)'
    doubtful = f'AND({name}<>"",OR(AND({is_left_over},NOT({is_listed}),NOT({is_basic})),{blank}))'
    page.mark(body, doubtful, font=Font(color=style.WARNING, bold=True), fill=style.fill("FDE3C8"))
    kind_above, zone_above = (columns[head].head.row for head in ("Type", "Zone"))
    new_group = f'AND({name}<>"",LEFT({kind},4)&{zone}<>LEFT({kind_above},4)&{zone_above})'
    page.mark(body, new_group, border=Border(top=Side("thin", color=style.NAVY)))
    book.about["Mana, on the Deck sheet"] = (
        "A land is its colors, as in WU, any or none, with C+C for two mana. Add tapped, fast, slow, check, battle, "
        "reveal or verge for how it enters; basic or typed if it has land types; and or between two ways to play it. "
        "A spell is like rock 2: WU, creature G: any, once B: B+B+B, search 1G: WG tapped, search 1: U to hand, or "
        "draw U: 1 of 2. The manual has more. A dash says that a card does nothing for mana. "
        "Clear a cell to have it looked up again."
    )


def complete(book: Book, deck: Deck) -> None:
    """What the sheet says once the table's rows have been worked through."""
    page = book.pages["Deck"]
    page.gate = book.gate("table_ok", "deck_size")
    words = f"The library has {phrases.counted('deck_size', 'card')}"
    if deck.is_magic:
        words += f", with {phrases.counted('lands', 'land')}"
    page.answer(phrases.sentence(f"{words}.‹{odd_size(deck)}›"))
    if deck.is_magic:
        page.warn(
            "unknown_cards>0",
            "Cards not yet known, or renamed: ‹unknown_cards›. "
            "Run xlhyper deck on this file, or fill in their Cost and Mana.",
        )
    elif deck.warnings:
        book.about["When this list was read"] = " ".join(deck.warnings)


def odd_size(deck: Deck) -> str:
    """Formula text for a remark on a library that is not a size that this deck is played at."""
    sizes = deck.rules.libraries
    if not sizes:
        return '""'
    if deck.rules.has_commander:  # 98 is right only beside two commanders
        sizes = [size for size in sizes if size + max(1, deck.commanders) in (60, 100)] or sizes
    listed = ", ".join(map(str, sorted(sizes)[:-1]))
    usual = (
        f"{sizes[0]} to {sizes[-1]}"
        if isinstance(sizes, range)
        else " or ".join(filter(None, (listed, str(max(sizes)))))
    )
    is_usual = ",".join(f"deck_size={size}" for size in sizes)
    return f'IF(OR({is_usual}),""," Check the list: "&deck_size&" is not the usual {usual}.")'
