"""Spells: each one's cost, turn and chance, and why it is late."""

from openpyxl.styles import Font

from xlhyper.analysis.parts.catalogue import LOSSES
from xlhyper.books.kit import style
from xlhyper.books.kit.page import ANSWER_ROW, LEFT, Formula
from xlhyper.books.kit.table import Table
from xlhyper.books.live.asking import Asking, Part

_ROWS, _PRINTED = 200, 85
_FORMATS = dict.fromkeys(("On time", *LOSSES, "Ramp and draw add"), style.PERCENT) | {"Margin": style.MARGIN}
_ROLES = {"Spell": "label", "On time": "key figure", "Why": "hint"}


def add(asking: Asking, summary: Part, listed: int) -> None:
    """`listed` is how many cards the saved list has."""
    page = asking.book.page("Spells", "Can you cast it on time?", (36, 8, 14, 7, *[10.5] * 6, 42))
    page.subtitle("On time is 100%, less the three reasons to be late, plus what ramp and card draw win back.")
    spells = asking.part("spells", rows := max(_ROWS, listed + 20))
    page.answer(f'IF({spells.why}="",{summary.words("Verdict")},{spells.why})')
    page.put(ANSWER_ROW + 1, LEFT, Formula(summary.value("Beside winners").formula), "bare label")
    page.height(ANSWER_ROW + 1, 22)
    table = Table(page, rows, grouped=True, head_lines=2, lined=False)
    columns = {
        head: table.column(
            "Why this cost" if head == "Why" else head,
            spells.shown(table, head),
            _FORMATS.get(head, style.GENERAL),
            role=_ROLES.get(head, "figure"),
        )
        for head in spells.heads
    }
    losses = columns[LOSSES[0]].columns(0, len(LOSSES))
    table.group("Why it is late", losses)
    page.heat(losses, color=style.TROUBLE)
    page.mark(table.body.rows(0).columns(0, 2), "TRUE", font=Font(bold=True, color=style.NAVY))
    page.sheet.freeze_panes = f"A{table.body.top}"
    page.print_one_page(table.body.top + max(_PRINTED, listed))
