"""Deck: the pasted list, under the headline and the change to make, and beside the deck at a glance.

The list is the last column. A paste that splits its lines then spills into free cells, and is still read.
"""

from openpyxl.styles import Font

from xlhyper.analysis.parts.overview import COUNTED, CURVE_ROWS
from xlhyper.books.deck import typed
from xlhyper.books.deck.asking import Asking, Part
from xlhyper.books.deck.in_use import IS_MAGIC, blank_out
from xlhyper.books.kit import charts, inputs, style
from xlhyper.books.kit.cells import Block
from xlhyper.books.kit.page import ANSWER_ROW, BODY_ROW, LEFT, Formula, Page
from xlhyper.books.kit.table import Table
from xlhyper.decks.as_stored import COMMENT
from xlhyper.decks.stored import BESIDE, FIRST_ROW, PASTED_CELLS
from xlhyper.lists.ranges import AS_READ, LIST

_AT_A_GLANCE = (20, 18, 10, 34)  # the widths of the columns to the left of the list
_GAP = 2
_AS_READ_WIDTH, _LIST_WIDTHS = 46, (36, 70)
_REMARKS = LEFT + len(_AT_A_GLANCE) + 1
_COLORS = 6
_FLAG = " →"
_ABOUT_NEEDED = "Needed is for about 9 games in 10, by lands alone. Few decks have that in every color."


def add(asking: Asking, facts: Part, summary: Part, printed: int) -> None:
    """Write the Deck sheet. `printed` is the fewest lines of the list to print."""
    book, stored = asking.book, asking.stored
    narrowest, widest = _LIST_WIDTHS
    texts = (str(line[0]) for line in stored.lines if line)
    longest = max(len(text) for text in texts if not text.startswith(COMMENT))
    page = book.page("Deck", stored.name, (*_AT_A_GLANCE, _GAP, _AS_READ_WIDTH, min(widest, max(narrowest, longest))))
    book.name("deck_name", Block(page.name, 1, LEFT))
    _headline(page, facts, summary)
    _inputs(asking, page)
    _list(asking, page)

    page.row = FIRST_ROW - 1
    _curve(asking, page)
    top = page.row
    _counts(asking, page)
    _colors(asking, page, facts)
    blank_out(page, Block(page.name, top, LEFT, page.row - top, len(_AT_A_GLANCE)), f"NOT({IS_MAGIC})")
    last_note = _notes(asking, page)
    page.sheet.freeze_panes = f"A{BODY_ROW}"
    page.sections.clear()
    page.print_to(max(last_note, FIRST_ROW + max(printed, len(stored.lines))), on_one_page=bool(printed))


def _headline(page: Page, facts: Part, summary: Part) -> None:
    page.subtitle(f"‹{facts.cell('Totals')}›")
    trouble = facts.or_why("Trouble")
    page.answer(f'IF({trouble}="",{summary.or_why("Headline")},{trouble})')
    page.mark(Block(page.name, ANSWER_ROW, LEFT), f'{summary.why}<>""', font=Font(color=style.WARNING))
    page.put(ANSWER_ROW + 1, LEFT, Formula(summary.cell("Change")), "advice")
    page.height(ANSWER_ROW + 1, 24)


def _inputs(asking: Asking, page: Page) -> None:
    """The inputs of one cell, above the list, where deleting its rows cannot take them too."""
    places = ((typed.GAME, BODY_ROW, LEFT), (typed.GOING, BODY_ROW + 1, LEFT), (typed.ONLINE, BODY_ROW, _REMARKS))
    for given, row, column in places:
        page.put(row, column, given.label, "prompt")
        inputs.place(asking.book, page, given, row, column + 1)
    page.say(
        FIRST_ROW - 2,
        "For another deck, choose Paste list from the xlhyper menu, or clear these lines and paste.",
        "hint",
        _REMARKS,
    )


def _list(asking: Asking, page: Page) -> None:
    lines = asking.part("lines", FIRST_ROW - 1 + asking.lines)
    page.row = FIRST_ROW - 1
    table = Table(page, asking.lines, left=_REMARKS)
    words, to_mend = (lines.beside(table, head, FIRST_ROW - 1) for head in lines.heads)
    said = table.column(AS_READ, f'{words}&IF({to_mend}="","","{_FLAG}")', role="remark")
    typed_lines = [*asking.stored.lines, *[[]] * (asking.lines - len(asking.stored.lines))]
    # As text, so that a pasted "- 4 Opt" is not taken for a formula.
    cells = table.column(LIST, [line[0] if line else None for line in typed_lines], style.TEXT, role="entry label")
    for row, line in enumerate(typed_lines, cells.top):
        for column, cell in enumerate(line[1:], cells.left + 1):
            page.put(row, column, cell, "bare label")
    page.mark(table.body, f'RIGHT({said.row},{len(_FLAG)})="{_FLAG}"', font=Font(color=style.WARNING, bold=True))
    asking.book.name("decklist", cells)
    asking.book.name(PASTED_CELLS, cells.columns(0, 1 + BESIDE))


def _curve(asking: Asking, page: Page) -> None:
    curve = asking.part("curve", CURVE_ROWS)
    table = Table(page, CURVE_ROWS)
    kinds = table.column("Mana value, or kind", curve.beside(table, "Mana value"), role="label")
    cards = table.column("Cards", curve.beside(table, "Cards"))
    page.row += 2
    place = Block(page.name, table.body.top - 1, LEFT + 2, page.row - table.body.top, 2)
    charts.chart(
        page,
        place,
        "bars",
        title="The shape of your deck",
        x=("Mana value, or kind", kinds),
        y="Cards",
        series={"Cards": cards},
        y_format="0",
        named=True,
    )


def _counts(asking: Asking, page: Page) -> None:
    counts = asking.part("counts")
    table = Table(page, 1)
    for head in COUNTED:
        table.column(head, counts.cell(head), role="figure")


def _colors(asking: Asking, page: Page, facts: Part) -> None:
    colors = asking.part("colors", _COLORS, **asking.played, target=asking.single(typed.TARGET))
    table = Table(page, _COLORS, lined=False)
    table.column("Color", colors.beside(table, "Color"))
    table.column("Lands that make it", colors.beside(table, "Sources"), role="key figure")
    table.column("Needed", colors.beside(table, "Needed"))
    table.column("By the hardest spell", colors.beside(table, "For"), role="fitted hint")
    # The headline gives any reason that is the whole list's.
    has_own_reason = f'AND({colors.why}<>"",{facts.or_why("Trouble")}="")'
    page.put(page.row - 1, LEFT, Formula(f'IF({has_own_reason},{colors.why},"{_ABOUT_NEEDED}")'), "note")
    inputs.ask(asking.book, page, typed.TARGET)
    page.row += 1


def _notes(asking: Asking, page: Page) -> int:
    """The notes on how the list was taken. Gives the last row that has one, as the file is made."""
    rows = FIRST_ROW + asking.lines - page.row - 1
    notes = asking.part("notes", rows)
    page.heading(f'‹IF({notes.cell("Notes")}="","","Notes")›')
    page.row -= 1
    table = Table(page, rows, lined=False, headed=False)
    table.column(None, notes.beside(table, "Notes"), role="hint")
    return table.body.top + notes.filled_rows
