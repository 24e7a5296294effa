"""A table with a row for each goal, and a column for each turn."""

from openpyxl.styles import Font

from xlhyper.analysis.questions import TURNS
from xlhyper.books.deck.asking import Part
from xlhyper.books.deck.in_use import LAST_TURN
from xlhyper.books.kit import style
from xlhyper.books.kit.page import Formula
from xlhyper.books.kit.table import Table
from xlhyper.books.sheets.turns import TURN_FORMAT


def goals_by_turn(table: Table, answers: Part, note: str, *, shown_elsewhere: str = '""', span: int = 1) -> None:
    """Add the chance by each of the game's turns, and a note.

    A row that has no answer gives its reason, unless that is the one `shown_elsewhere`.
    """
    chance = f'IFERROR(INDEX({answers.block.all},{table.position},@place),"")'
    heads = [Formula(f'IF({turn}<={LAST_TURN},{turn},"")') for turn in TURNS]
    chances = table.grid(heads, f'IF(@head="","",{chance})', head_format=TURN_FORMAT, heat=True)
    why = answers.why_beside(table)
    words = f'{note}&IF({why}={shown_elsewhere},"",{why})'
    notes = table.column("Note", words, role="wrapped hint" if span == 1 else "hint", span=span)
    table.page.mark(notes, f"COUNT({chances.row})=0", font=Font(color=style.WARNING, bold=True))
