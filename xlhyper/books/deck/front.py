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
# Each has its heading, the part's column and its role.
_COLOR_COLUMNS = (
    ("Color", "Color", "label"),
    ("Lands that make it", "Sources", "key figure"),
    ("Needed", "Needed", "figure"),
    ("By the hardest spell", "For", "fitted hint"),
)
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
    colors = asking.part("colors", _COLORS, **asking.played, target=asking.single(typed.TARGET))
    _colors_or_glance(asking, page, colors)
    top = page.row - 1
    _about_the_colors(asking, page, colors, facts)
    _counts(asking, page)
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
    for field, row, column in places:
        page.put(row, column, field.label, "prompt")
        inputs.place(asking.book, page, field, row, column + 1)
    page.say(
        FIRST_ROW - 2,
        "For another deck, choose Paste list from the xlhyper menu, or clear these lines and paste.",
        "hint",
        _REMARKS,
    )


def _list(asking: Asking, page: Page) -> None:
    lines = asking.part("lines", FIRST_ROW - 1 + asking.lines, hand_size=asking.hand_size)
    page.row = FIRST_ROW - 1
    table = Table(page, asking.lines, left=_REMARKS)
    words, to_mend = (lines.beside(table, head, FIRST_ROW - 1) for head in lines.heads)
    as_read = table.column(AS_READ, f'{words}&IF({to_mend}="","","{_FLAG}")', role="remark")
    typed_lines = [*asking.stored.lines, *[[]] * (asking.lines - len(asking.stored.lines))]
    # As text, so that a pasted "- 4 Opt" is not taken for a formula.
    cells = table.column(LIST, [line[0] if line else None for line in typed_lines], style.TEXT, role="entry label")
    for row, line in enumerate(typed_lines, cells.top):
        for column, cell in enumerate(line[1:], cells.left + 1):
            page.put(row, column, cell, "bare label")
    page.mark(table.body, f'RIGHT({as_read.row},{len(_FLAG)})="{_FLAG}"', font=Font(color=style.WARNING, bold=True))
    asking.book.name("decklist", cells)
    asking.book.name(PASTED_CELLS, cells.columns(0, 1 + BESIDE))


def _curve(asking: Asking, page: Page) -> None:
    curve = asking.part("curve", CURVE_ROWS)
    table = Table(page, CURVE_ROWS)
    head = Formula(f'IF({IS_MAGIC},"Mana value",IF(game="lorcana","Cost","Cost, or kind"))')
    kinds = table.column(head, curve.beside(table, "Mana value"), role="label")
    cards = table.column("Cards", curve.beside(table, "Cards"))
    page.row += 2
    place = Block(page.name, table.body.top - 1, LEFT + 2, page.row - table.body.top, 2)
    charts.chart(
        page,
        place,
        "bars",
        title="The shape of your deck",
        x=("Cost, or kind", kinds),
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


def _colors_or_glance(asking: Asking, page: Page, colors: Part) -> None:
    """Write the one table that serves every game: a Magic deck's colors, or another game's first figures."""
    glance = asking.part("glance", 1 + _COLORS, going=asking.going, **asking.house_rules)
    heads = Block(page.name, page.row, LEFT, 1, len(_AT_A_GLANCE))
    table = Table(page, _COLORS, lined=False)
    for (head, column, role), other in zip(_COLOR_COLUMNS, glance.heads, strict=True):
        cell = f"IF({IS_MAGIC},{colors.beside(table, column)},{glance.beside(table, other, 1)})"
        table.column(Formula(f'IF({IS_MAGIC},"{head}",{glance.cell(other)})'), cell, role=role)
    blank_out(page, heads, f'AND(NOT({IS_MAGIC}),{glance.cell("What")}="")')


def _about_the_colors(asking: Asking, page: Page, colors: Part, facts: Part) -> None:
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
