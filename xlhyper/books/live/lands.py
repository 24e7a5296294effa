"""Lands: the best mana base, the user's own ideas, and how many lands to play."""

from xlhyper.analysis.advice.trades import MOST_SWAPS
from xlhyper.analysis.parts.tuning import MORE_LANDS
from xlhyper.books.kit import charts, inputs, phrases, style
from xlhyper.books.kit.cells import Block
from xlhyper.books.kit.page import Page
from xlhyper.books.kit.table import Table
from xlhyper.books.live.asking import LEFT_OUT, Asking, Part, Term, call
from xlhyper.books.sheets.lands import INPUTS, LANDS_FORMAT

_FIRST_STEPS = 6  # the rest stand at the foot, as few decks have more


def add(asking: Asking, facts: Part, summary: Part) -> Page:
    page = asking.book.page("Lands", "Which lands should you play?", (40, 28, 9, 10, 10, 10, 26, 36))
    page.subtitle(
        "A gain is in how often your average spell is on time. The steps are in order, so their gains add up."
    )
    steps = asking.part("trades", MOST_SWAPS, with_wishes=True)
    page.heading("The best mana base")
    _steps(page, steps, 0, _FIRST_STEPS)
    _wishes(asking, page)
    now = _what_ifs(asking, page, summary.why)
    lands, after = f"SUM({steps.column('Copies').formula})", f"MAX({steps.column('On time').formula})"
    change = f"Change {phrases.counted(lands, 'land')}: {phrases.percent(now)} becomes {phrases.percent(after)}."
    page.answer(f'IF({steps.why}="",IF({lands}=0,{summary.words("Change")},{phrases.sentence(change)}),{steps.why})')
    _land_counts(asking, page, facts, summary)
    page.heading(f'‹IF({steps.value("Out", _FIRST_STEPS).formula}="","","The best mana base, continued")›')
    _steps(page, steps, _FIRST_STEPS, MOST_SWAPS - _FIRST_STEPS)
    page.print_one_page(page.row)
    return page


def _steps(page: Page, steps: Part, skipped: int, count: int) -> None:
    table = Table(page, count, lined=False, headed=not skipped)

    def points(head: str) -> str:
        return f'IFERROR(100*{steps.shown(table, head, skipped)},"")'

    out = steps.shown(table, "Out", skipped)
    none = f'IF(AND({table.position}={1 - skipped},{steps.why}=""),"No swap is worth making.","")'
    table.column("Take out", f'IF({out}="",{none},{out})')
    table.column("Put in", steps.shown(table, "In", skipped), role="label")
    table.column("Copies", steps.shown(table, "Copies", skipped))
    table.column("Gain", points("Gain"), style.POINTS, role="key figure")
    table.column("On time", steps.shown(table, "On time", skipped), style.PERCENT)
    table.column("Margin", points("Margin"), style.POINTS_MARGIN)
    table.column("The land that comes in", steps.shown(table, "Note", skipped), role="label", span=2)


def _typed(asking: Asking, table: Table, name: str, head: str) -> Block:
    block = table.column(head, [cell for (cell,) in asking.typed[name]], style.TEXT, role="input label")
    asking.book.name(name, block)
    return block


def _wishes(asking: Asking, page: Page) -> None:
    rows = len(asking.typed["candidates"])
    answers = asking.part("wishes", 2 * rows, with_wishes=True)
    page.heading(
        "Lands to try, and lands to keep", "Only basics and the lands of your list come in, unless you name others."
    )
    table = Table(page, rows)
    for name, head, span in (("candidates", "A land to try", 5), ("locked", "A land that must stay", 1)):
        typed = _typed(asking, table, name, head).row
        found = f"INDEX({answers.column('Answer').formula},MATCH(TRIM({typed}),{answers.column('Land').formula},0))"
        table.column(
            None, f'IF(TRIM({typed})="","",IFERROR({found},""))', role="hint" if span > 1 else "fitted hint", span=span
        )


def _on_time(asking: Asking, changes: Term, *, otherwise: str | None = None, only_for: Term | None = None) -> Term:
    arguments = asking.list, LEFT_OUT, LEFT_OUT, asking.going, asking.game, asking.keep, changes
    return call("LIST_CASTABLE", *arguments, otherwise=otherwise, only_for=only_for)


def _what_ifs(asking: Asking, page: Page, why_not: str) -> str:
    """Gives the cell with the list's own average."""
    typed = asking.copy("changes")
    tries = [_on_time(asking, typed.term(row), only_for=typed.term(row)) for row in range(typed.block.height)]
    answers = asking.answers("The list as it is, and each what-if", [_on_time(asking, LEFT_OUT), *tries])
    page.heading(
        "Your own what-ifs",
        "Type one in each row, like  -2 Forest, +2 Stomping Ground.  A gain is good to a quarter of a point.",
    )
    table, now = Table(page, len(tries)), answers.block.at(0)
    _typed(asking, table, "changes", "Changes")
    table.column(None, [None] * len(tries), role="label")
    tried = f'IFERROR({answers.beside(table, skipped=1)},"")'
    table.column("On time", f'IF(ISNUMBER({tried}),{tried},"")', style.PERCENT)
    table.column("Gain", f'IF(ISNUMBER({tried}),100*({tried}-{now}),"")', style.POINTS, role="key figure")
    table.column(None, f'IF(OR(ISNUMBER({tried}),{why_not}<>""),"",{tried})', role="problem", span=4)
    return now


def _land_counts(asking: Asking, page: Page, facts: Part, summary: Part) -> None:
    book, rows = asking.book, len(MORE_LANDS)
    counts = asking.part("land counts", rows)
    on_time = asking.answers("Each count of lands", [_on_time(asking, counts.column("Changes"), otherwise="")], rows)
    screw_lands, screw_turn, flood_lands, flood_turn = (asking.term(given.name) for given in INPUTS)
    deck, rules = (facts.value("Cards"), counts.column("Lands")), (asking.going, facts.value("Game"), asking.keep)
    enough, flood = (
        asking.answers(heading, [call("LAND_DROPS", *deck, turn, lands, *rules, otherwise="")], rows)
        for heading, turn, lands in (("No screw", screw_turn, screw_lands), ("Flood", flood_turn, flood_lands))
    )
    page.heading(
        "How many lands?",
        f"‹{summary.value('Land count').formula}› More lands tend to raise On time, and cost you spells.",
    )
    table = Table(page, rows)
    lands = table.column("Lands", counts.shown(table, "Lands"), LANDS_FORMAT)
    table.column("With these changes", counts.shown(table, "Changes"), role="fitted hint")

    def figure(cell: str, sign: str = "") -> str:
        return f'IF(AND(ISNUMBER({lands.row}),ISNUMBER({cell})),{sign}{cell},"")'

    table.column("On time", figure(on_time.beside(table)), style.PERCENT)
    series: dict[str | Block, Block] = {
        "Screw": table.column("Screw", figure(enough.beside(table), "1-"), style.PERCENT, role="key figure"),
        "Flood": table.column("Flood", figure(flood.beside(table)), style.PERCENT, role="key figure"),
    }
    table.mark_row(f"AND(ISNUMBER({lands.row}),{table.position}={MORE_LANDS.index(0) + 1})")
    inputs.ask(book, page, *INPUTS)
    page.row += 1
    place = charts.beside(page, table.body, page.row - table.body.top)
    charts.chart(page, place, "bars", title="Screw beside flood", x=("Lands", lands), y="Share of games", series=series)
