"""Corrections: what the user says of a card, by its name, and which of those are in force."""

from openpyxl.styles import Font

from xlhyper.analysis.parts.reading import IN_FORCE
from xlhyper.books.deck.asking import Asking
from xlhyper.books.kit import inputs, phrases, style
from xlhyper.books.kit.table import Table
from xlhyper.decks.stored import NOTE, STATUS
from xlhyper.lists.ranges import CORRECTIONS

_WIDTHS = dict(zip((*CORRECTIONS, STATUS, NOTE), (34, 14, 7, 24, 20, 38, 30), strict=True))
_OWN_WIDTH, _WIDEST = 14, 60
_NAMES = 200  # in the drop-down
_PRINTED = 20  # rows, at the least
_GUIDE = (
    "Cost is what you pay, as in 1RG. Turn is when you want it cast, or a dash to leave it out of the average.",
    "Mana is what it makes: WU tapped, creature G: any, rock 2: C, or a dash for nothing. Tags are your own labels.",
)


def add(asking: Asking) -> None:
    book, rows = asking.book, asking.stored.corrections
    heads = list(dict.fromkeys([*_WIDTHS, *(head for row in rows for head in row)]))
    longest = {head: max([len(head), *(len(str(row.get(head, ""))) for row in rows)]) for head in heads}
    widths = [min(_WIDEST, max(_WIDTHS.get(head, _OWN_WIDTH), longest[head] + 2)) for head in heads]
    page = book.page("Corrections", "Do you play a card otherwise?", widths)
    page.subtitle("A correction belongs to a card's name, so it stays right when you change the list or paste another.")
    names = asking.part("names", max(_NAMES, len(asking.deck.cards)))
    # Excel opens a drop-down at its first blank entry, so one comes first.
    book.name("card_names", names.block.rows(-1, names.block.height + 1))
    statuses = asking.part("corrections", asking.corrections)
    for words in _GUIDE:
        page.note(words)
    page.row += 1

    table = Table(page, asking.corrections)
    for head in heads:
        if head == STATUS:
            status = table.column(STATUS, statuses.beside(table, STATUS), role="fitted hint")
            continue
        cells = [*(row.get(head) for row in rows), *[None] * (asking.corrections - len(rows))]
        format = style.TEXT if head in _WIDTHS else style.GENERAL  # so that a dash is not taken for a formula
        page.show_dates(table.column(head, cells, format, role="entry label"))
    book.name("corrections", table.body.columns(0, len(CORRECTIONS)))
    inputs.suggest(page, table.body.columns(0), "card_names")
    page.mark(status, f'{status.cell}="{IN_FORCE}"', font=Font(color=style.NAVY, bold=True))
    page.mark(status, f'LEFT({status.cell},4)<>"Idle"', font=Font(color=style.WARNING, bold=True))

    in_force = f'COUNTIF({status.all},"{IN_FORCE}")'
    others = f'(SUMPRODUCT(1*({status.all}<>""))-{in_force})'
    counted = phrases.sentence(f"In force: {phrases.counted(in_force, 'correction')}. Not in force: ‹{others}›.")
    none = '"Choose a card in the first column, and correct it beside its name."'
    page.answer(f'IF({statuses.why}="",IF({in_force}+{others}=0,{none},{counted}),{statuses.why})')
    page.sheet.freeze_panes = f"A{table.body.top}"
    page.print_to(table.body.top + max(_PRINTED, len(rows)))
