"""Spells: each one's cost, turn and chance, and why it is late."""

from openpyxl.styles import Font

from xlhyper.analysis.parts.spells import LOSSES
from xlhyper.books.deck.asking import Asking, Part
from xlhyper.books.deck.in_use import IS_MAGIC, NOT_MAGIC, sheet_for_magic
from xlhyper.books.kit import style
from xlhyper.books.kit.page import ANSWER_ROW, LEFT, Formula
from xlhyper.books.kit.table import Table

_ROWS, _SPARE_ROWS = 160, 20


def add(asking: Asking, summary: Part, printed: int) -> None:
    """Write the Spells sheet. `printed` is the fewest rows to print."""
    page = asking.book.page("Spells", "Can you cast it on time?", (34, 8, 12, 6, *[9.5] * 7, 42))
    rows = max(_ROWS, len(asking.deck.cards) + _SPARE_ROWS)
    spells = asking.part("spells", rows, **asking.played)
    page.subtitle("On time is 100%, less the three reasons to be late, plus what ramp and card draw win back.")
    page.answer(f'IF({IS_MAGIC},IF({spells.why}="",{summary.or_why("Verdict")},{spells.why}),"{NOT_MAGIC}")')
    page.put(ANSWER_ROW + 1, LEFT, Formula(summary.cell("Beside winners")), "bare label")
    page.height(ANSWER_ROW + 1, 22)
    top = page.row
    page.put(top, LEFT, Formula(_margin(spells)), "hint")
    page.row += 1

    table = Table(page, rows, grouped=True, head_lines=2, lined=False)
    table.column("Spell", spells.beside(table, "Spell"))
    for head in ("Copies", "Cost", "Turn"):
        table.column(head, spells.beside(table, head))
    early = table.column("A turn early", spells.beside(table, "A turn early"), style.PERCENT)
    table.column("On time", spells.beside(table, "On time"), style.PERCENT, role="key figure")
    late = table.column("A turn late", spells.beside(table, "A turn late"), style.PERCENT)
    table.group("You can pay for it", early, late)
    losses = [table.column(head, spells.beside(table, head), style.PERCENT) for head in LOSSES]
    table.group("Why it is late", losses[0], losses[-1])
    page.heat(losses[0].columns(0, len(LOSSES)), color=style.TROUBLE)
    table.column("Ramp and draw add", spells.beside(table, "Ramp and draw add"), style.PERCENT)
    table.column("Why this cost", spells.beside(table, "Why"), role="fitted hint")
    page.mark(table.body.rows(0).columns(0, 2), "TRUE", font=Font(bold=True, color=style.NAVY))

    page.sheet.freeze_panes = f"A{table.body.top}"
    page.print_to(table.body.top + max(printed, spells.filled_rows), on_one_page=bool(printed))
    page.row = table.body.top
    sheet_for_magic(asking, page, top)


def _margin(spells: Part) -> str:
    """Formula text for one sentence on how far off the figures may be."""
    widest = f"MAX({spells.column('Margin')})"
    sampled = '"The figures are within 0.5 points, 19 times in 20."'
    words = f'IF({widest}=0,"The figures are counted exactly.",{sampled})'
    return f'IF({spells.why}="",{words},"")'
