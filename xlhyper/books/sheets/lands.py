"""Lands: opening hands, land drops, screw and flood, for land counts around the user's."""

from xlhyper.books.kit import charts, inputs, phrases, style
from xlhyper.books.kit.book import Book
from xlhyper.books.kit.cells import Block
from xlhyper.books.kit.page import Page
from xlhyper.books.kit.phrases import counted, percent
from xlhyper.books.kit.table import Table
from xlhyper.books.sheets import starts
from xlhyper.books.sheets.starts import SWEEP, Starts

TURNS = range(1, 8)
LANDS_FORMAT = '[=1]0" land";0" lands"'
TURN_FORMAT = '"Turn "0'

INPUTS = (
    inputs.whole("screw_lands", "Screw: fewer lands than", 3, 0, 99, noun="Screw lands"),
    inputs.whole("screw_turn", "…by turn", 4, 0, "deck_size-7", "deck_size", noun="Screw turn"),
    inputs.whole("flood_lands", "Flood: at least this many", 8, 0, 99, noun="Flood lands"),
    inputs.whole("flood_turn", "…by turn", 7, 0, "deck_size-7", "deck_size", noun="Flood turn"),
)


def add(book: Book) -> Page:
    page = book.page("Lands", "How many lands?")
    page.heading("Your deck")
    inputs.ask(book, page, *inputs.DECK_INPUTS)
    page.row += 1
    page.heading("What counts as trouble")
    inputs.ask(book, page, *INPUTS)
    start = book.once(starts.add)
    page.gate = book.gate("lands_ok", "lands", "going", "keep", *(given.name for given in INPUTS))
    page.subtitle(phrases.DECK)
    book.about["Screw and flood"] = (
        "Both count the lands that you hold or have played by that turn, after mulligans. A land drop on turn 4 "
        "means four lands by then. No card draws extra cards or fetches lands."
    )
    holding = _holding(book, start, page.gate)

    page.skip_to(charts.BELOW_FIRST_CHART)
    page.heading("Opening hands, screw and flood")
    table, lands = sweep(page, start, grouped=True)
    seven = table.grid(
        range(8),
        f"HYPER_EXACT(deck_size,{lands.row},7,@head)",
        group="Lands in the opening seven",
        heat=True,
        one_call=True,
    )
    total = table.column("Sum", f"SUM({seven.row})", style.PERCENT)
    keepable = table.column("Keepable", f"INDEX({start.keep.row},1,2-{start.free})", style.PERCENT, role="key figure")
    screw = table.column("Screw", f"1-{holding.rows(len(TURNS) * SWEEP).row}", style.PERCENT, role="key figure")
    flood = table.column("Flood", holding.rows((len(TURNS) + 1) * SWEEP).row, style.PERCENT, role="key figure")
    both = table.column("Total", f"{screw.row}+{flood.row}", style.PERCENT, role="key figure")
    table.group("First hand", total, keepable)
    table.group("After mulligans", screw, both)
    table.mark_row(f"{lands.row}=lands")
    book.sums_to_one("Lands in the opening seven", total.all, page.gate)

    page.answer(
        phrases.sentence(
            f"With {counted('lands', 'land')} you keep {percent(yours(keepable, lands))} of first hands, "
            f"are screwed in {percent(yours(screw, lands))} of games, and flood in {percent(yours(flood, lands))}."
        )
    )
    charts.chart(
        page,
        charts.first_screen(page),
        "lines",
        title="Screw against flood",
        x=("Lands in the deck", lands),
        y="Share of games",
        series={"Screw": screw, "Flood": flood, "Screw + flood": both},
    )
    _land_drops(book, page, start, holding, seven)
    return page


def sweep(page: Page, start: Starts, *, grouped: bool = False, head_lines: int = 1) -> tuple[Table, Block]:
    """A table with a row for each land count."""
    table = Table(page, SWEEP, grouped=grouped, head_lines=head_lines)
    return table, table.column("Lands in the deck", start.lands.row, LANDS_FORMAT)


def yours(figures: Block, lands: Block) -> str:
    return f"INDEX({figures.all},MATCH(lands,{lands.all},0))"


def _holding(book: Book, start: Starts, gate: str) -> Block:
    """The chance after mulligans of each land drop, of no screw and of flood, for each land count in turn."""
    book.workings.heading("Holding enough lands, after mulligans")
    questions = [*(f"Land drop {turn}" for turn in TURNS), "No screw", "Flood"]
    table = Table(book.workings, len(questions) * SWEEP, grouped=True, gate=gate)
    asked = table.column("Question", [question for question in questions for _ in range(SWEEP)])
    deck = table.column("Deck", [*range(1, SWEEP + 1)] * len(questions))
    drop = f"ROUNDUP({table.position}/{SWEEP},0)"
    turn, wanted = (
        table.column(head, f'IF({asked.row}="No screw",screw_{name},IF({asked.row}="Flood",flood_{name},{drop}))')
        for head, name in (("Turn", "turn"), ("Wanted", "lands"))
    )
    return start.holding(table, deck.row, turn.row, wanted.row)


def _land_drops(book: Book, page: Page, start: Starts, holding: Block, seven: Block) -> None:
    page.heading("Land drops, after mulligans", "The chance of as many lands as turns.")
    table, lands = sweep(page, start)
    formula = f"INDEX({holding.all},(@head-1)*{SWEEP}+{table.position})"
    after = table.grid(TURNS, formula, head_format=TURN_FORMAT, heat=True)
    table.mark_row(f"{lands.row}=lands")
    upper = charts.beside(page, table.body)

    page.heading("Land drops, keeping every hand", "The same with no mulligans, as most calculators give it.")
    table, lands = sweep(page, start)
    formula = f"HYPER_BY_TURN(deck_size,{lands.row},@head,@head,going,game)"
    without = table.grid(TURNS, formula, head_format=TURN_FORMAT, heat=True, one_call=True)
    table.mark_row(f"{lands.row}=lands")

    workings = book.workings
    workings.heading("Your row of each table, for the charts")
    rows = Table(workings, 8, gate=page.gate, head_lines=2)
    number = rows.column("Turn, or lands", range(8))
    place = f"MATCH(lands,{lands.all},0)"
    in_seven = rows.column("In the seven", f"INDEX({seven.all},{place},{number.row}+1)", style.PERCENT)
    drops = [
        rows.column(head, f"IF({number.row}=0,1,INDEX({grid.all},{place},{number.row}))", style.PERCENT).rows(1, 7)
        for head, grid in (("After mulligans", after), ("Keeping all", without))
    ]
    charts.chart(
        page,
        upper,
        "lines",
        title="Your land drops",
        x=("Turn", number.rows(1, 7)),
        y="Chance",
        series={"After mulligans": drops[0], "Keeping every hand": drops[1]},
        y_range=(0, 1),
    )
    charts.chart(
        page,
        charts.beside(page, table.body),
        "bars",
        title="Your opening seven",
        x=("Lands in hand", number),
        y="Chance",
        series={"Chance": in_seven},
    )
