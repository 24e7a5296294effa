"""The land counts around the user's own: screw and flood, opening hands and land drops."""

from xlhyper.books.kit import charts, inputs, style
from xlhyper.books.kit.book import Book
from xlhyper.books.kit.cells import Block
from xlhyper.books.kit.page import Formula, Page
from xlhyper.books.kit.table import Table
from xlhyper.books.sheets import starts
from xlhyper.books.sheets.starts import SWEEP, Starts

GATE = "lands_ok"
TURNS = range(1, 8)
LANDS_FORMAT = '[=1]0" land";0" lands"'
TURN_FORMAT = '"Turn "0'

# Commander has a free mulligan and a draw on turn 1, so three lands nearly always come. By that measure every usual
# deck would seem to play too many.
_USUAL_SCREW = Formula('IF(game="commander",4,3)')

INPUTS = (
    inputs.whole("screw_lands", "Screw: fewer lands than", _USUAL_SCREW, 0, 99, noun="Screw lands"),
    inputs.whole("screw_turn", "…by turn", 4, 0, "deck_size-7", "deck_size", noun="Screw turn"),
    inputs.whole("flood_lands", "Flood: at least this many", 8, 0, 99, noun="Flood lands"),
    inputs.whole("flood_turn", "…by turn", 7, 0, "deck_size-7", "deck_size", noun="Flood turn"),
)


def sweep(page: Page, start: Starts, *, head_lines: int = 1) -> tuple[Table, Block]:
    """A table with a row for each land count."""
    table = Table(page, SWEEP, head_lines=head_lines)
    return table, table.column("Lands in the deck", start.lands.row, LANDS_FORMAT)


def yours(figures: Block, lands: Block) -> str:
    """Formula text for the figure beside the user's own land count."""
    return f"INDEX({figures.all},MATCH(lands,{lands.all},0))"


def holding(book: Book) -> Block:
    """Workings: the chance after mulligans of each land drop, of no screw and of flood, for each land count in turn."""
    start = book.once(starts.add)
    book.workings.heading("Holding enough lands, after mulligans")
    questions = [*(f"Land drop {turn}" for turn in TURNS), "No screw", "Flood"]
    table = Table(book.workings, len(questions) * SWEEP, grouped=True, gate=GATE)
    asked = table.column("Question", [question for question in questions for _ in range(SWEEP)])
    deck = table.column("Deck", [*range(1, SWEEP + 1)] * len(questions))
    drop = f"ROUNDUP({table.position}/{SWEEP},0)"
    turn, wanted = (
        table.column(head, f'IF({asked.row}="No screw",screw_{name},IF({asked.row}="Flood",flood_{name},{drop}))')
        for head, name in (("Turn", "turn"), ("Wanted", "lands"))
    )
    return start.holding(table, deck.row, turn.row, wanted.row)


def screw_and_flood(book: Book, page: Page, chart_at: Block | None = None) -> tuple[str, str]:
    """The table, with its chart beside it or at `chart_at`. Gives formula text for the user's own screw and flood."""
    book.about["Screw and flood"] = (
        "Both count the lands that you hold or have played by that turn, after mulligans. A land drop on turn 4 "
        "means four lands by then. No card draws extra cards or fetches lands. The two do not cost you equally, so "
        "neither their sum nor the count at which they meet is the best number of lands."
    )
    start = book.once(starts.add)
    held = book.once(holding)
    page.heading("Screw and flood, after mulligans", "They do not cost you equally, so where they meet is no advice.")
    table, lands = sweep(page, start, head_lines=2)
    screw = table.column("Screw", f"1-{held.rows(len(TURNS) * SWEEP).row}", style.PERCENT, role="key figure")
    flood = table.column("Flood", held.rows((len(TURNS) + 1) * SWEEP).row, style.PERCENT, role="key figure")
    table.column("First hand kept", f"INDEX({start.keep.row},1,2-{start.free})", style.PERCENT)
    table.mark_row(f"{lands.row}=lands")
    charts.chart(
        page,
        chart_at or charts.beside(page, table.body),
        "lines",
        title="Screw against flood",
        x=("Lands in the deck", lands),
        y="Share of games",
        series={"Screw": screw, "Flood": flood},
    )
    return yours(screw, lands), yours(flood, lands)


def opening_hands(book: Book, page: Page) -> None:
    page.heading("Lands in the opening seven")
    table, lands = sweep(page, book.once(starts.add))
    seven = table.grid(range(8), f"HYPER_EXACT(deck_size,{lands.row},7,@head)", heat=True, one_call=True)
    table.mark_row(f"{lands.row}=lands")
    book.sums_to_one("Lands in the opening seven", row_sums(book, page, seven).all, page.gate)
    charts.chart(
        page,
        charts.beside(page, table.body),
        "bars",
        title="Your opening seven",
        x=("Lands in hand", seven.head),
        y="Chance",
        series={"Chance": _your_row(book, page, seven, lands)},
    )


def land_drops(book: Book, page: Page) -> None:
    start = book.once(starts.add)
    page.heading("Land drops, after mulligans", "The chance of as many lands as turns.")
    table, lands = sweep(page, start)
    formula = f"INDEX({book.once(holding).all},(@head-1)*{SWEEP}+{table.position})"
    after = table.grid(TURNS, formula, head_format=TURN_FORMAT, heat=True)
    table.mark_row(f"{lands.row}=lands")

    page.heading("Land drops, keeping every hand", "The same with no mulligans, as most calculators give it.")
    table, lands = sweep(page, start)
    formula = f"HYPER_BY_TURN(deck_size,{lands.row},@head,@head,going,game)"
    without = table.grid(TURNS, formula, head_format=TURN_FORMAT, heat=True, one_call=True)
    table.mark_row(f"{lands.row}=lands")
    series: dict[str | Block, Block] = {
        "After mulligans": _your_row(book, page, after, lands),
        "Keeping every hand": _your_row(book, page, without, lands),
    }
    charts.chart(
        page,
        charts.beside(page, table.body),
        "lines",
        title="What mulligans do for your land drops",
        x=("Turn", without.head),
        y="Chance",
        series=series,
        y_range=(0, 1),
    )


def row_sums(book: Book, page: Page, grid: Block) -> Block:
    """Workings: the sum of each row of a grid."""
    book.workings.heading(f"The sums of {page.name}!{grid.area}")
    return Table(book.workings, grid.height, gate=page.gate).column("Sum", f"SUM({grid.row})", style.PERCENT)


def _your_row(book: Book, page: Page, grid: Block, lands: Block) -> Block:
    """Workings: the row of a grid that has the user's own land count."""
    book.workings.heading(f"Your row of {page.name}!{grid.area}, for its chart")
    table = Table(book.workings, 1, gate=page.gate)
    return table.grid(range(1, grid.width + 1), f"INDEX({grid.all},MATCH(lands,{lands.all},0),@head)")
