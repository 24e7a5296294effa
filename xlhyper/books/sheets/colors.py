"""Colors: Frank Karsten's table of colored sources, live for the user's deck."""

from openpyxl.styles import Font

from xlhyper.books.kit import charts, inputs, phrases, style
from xlhyper.books.kit.book import Book
from xlhyper.books.kit.cells import Block
from xlhyper.books.kit.page import ANSWER_ROW, LEFT, Formula, Page
from xlhyper.books.kit.phrases import counted
from xlhyper.books.kit.table import Table
from xlhyper.books.sheets import starts
from xlhyper.books.sheets.starts import Starts
from xlhyper.notation.checks import TIE
from xlhyper.odds.mana.costs import COLOR_NAMES

MOST_LANDS, MOST_SYMBOLS, MOST_MANA = 60, 4, 7
GATE = "colors_ok"

# Colored symbols and mana value, in the order of the table.
COSTS = [(symbols, mana) for symbols in range(1, MOST_SYMBOLS + 1) for mana in range(symbols, MOST_MANA + 1)]

_SEEN = range(1, 7 + MOST_MANA + 1)
_TARGET = inputs.target("Target (blank: 89% + mana)", None)
_LANDS = inputs.LANDS.also(f"lands<={MOST_LANDS}", f"Lands must be a whole number, 0 to ‹MIN(deck_size,{MOST_LANDS})›.")


def _cost_name(symbols: int, mana: int, letter: str) -> str:
    """A cost as players write it: two symbols of W in three mana are 1WW."""
    return f"{mana - symbols or ''}{letter * symbols}"


def add(book: Book) -> Page:
    letter, color = next(iter(COLOR_NAMES.items()))
    page = book.page("Colors", "How many colored sources?")
    page.heading("Your deck")
    inputs.ask(book, page, inputs.DECK_SIZE, _LANDS, inputs.GAME, inputs.GOING, _TARGET)
    lands = book.values.get("lands", inputs.LANDS.default)
    defaults = {"white": round(lands * 0.7), "blue": round(lands * 0.55)}
    sources = [
        inputs.whole(f"{name}_sources", name.title(), defaults.get(name, 0), 0, "lands", "lands")
        for name in COLOR_NAMES.values()
    ]
    page.row += 1
    page.heading("Lands that make each color")
    inputs.ask(book, page, *sources)
    yours = Block(page.name, page.row - len(sources), LEFT + 1, len(sources))
    start = book.once(starts.add)
    page.gate = book.gate(GATE, "lands", "going", "keep", "target")
    sources_gate = book.gate("sources_ok", *(source.name for source in sources))
    page.subtitle(phrases.DECK)
    book.about["Colored sources"] = (
        "Each chance is that of having the colors on the turn of the spell's mana value, given enough lands, after "
        "mulligans. A land makes one mana and enters untapped, and the spell itself need not be drawn. A land put on "
        f"the bottom lowers the land count but not the colors. The table takes up to {MOST_LANDS} lands."
    )
    book.about["Credit"] = (
        "The model and the default target, 89% plus the mana value, are Frank Karsten's (2022). He simulated; this "
        "counts exactly. One of his 76 figures differs: 4W in 80 cards with 35 lands needs 13 sources, not 14."
    )
    chances = _chances(book, start, letter)

    page.skip_to(charts.BELOW_FIRST_CHART)
    page.heading(
        "Sources needed, and how safe yours are",
        f"Every color needs the same as {color}. The shaded cells meet the target.",
    )
    page.note("For turn 1, only a source that enters untapped counts. Your chances here take them all as untapped.")
    table = Table(page, len(COSTS), grouped=True, head_lines=2)
    costs = table.column("Cost", [_cost_name(*cost, letter) for cost in COSTS])
    turn = table.column("Turn", [mana for _, mana in COSTS])
    target = table.column("Target", f'IF(target="",(89+{turn.row})/100,target)', style.PERCENT)
    bar = f"{target.row}*(1-{TIE:.0E})"
    curve = f"INDEX({chances.all},0,{table.position})"
    possible = f"ISNUMBER(INDEX({chances.all},1,{table.position}))"
    needed = table.column("Sources needed", f'IF({possible},COUNTIF({curve},"<"&{bar}),"–")', role="key figure")
    table.column(
        "Chance with those", f'IF({possible},INDEX({chances.all},{needed.row}+1,{table.position}),"–")', style.PERCENT
    )
    count = f"INDEX({yours.all},@place)"
    safe = table.grid(
        [name.title() for name in COLOR_NAMES.values()],
        f'IF({sources_gate},IF({count}=0,"",INDEX({chances.all},{count}+1,{table.position})),"")',
        group="The chance with your sources",
    )
    meets = f"IF(ISNUMBER({safe.cell}),{safe.cell}>={bar},FALSE)"
    page.mark(safe, meets, font=Font(bold=True), fill=style.fill(style.SHADES[-1]))
    page.mark(safe, f"NOT({meets})", font=Font(color=style.MUTED))

    first, double, triple = (needed.at(COSTS.index(cost)) for cost in ((1, 1), (2, 3), (3, 4)))
    words = (
        f"A cost of {letter} on turn 1 needs {counted(first, f'untapped {color} source')}. "
        f"1{letter * 2} on turn 3 needs {counted(double, 'source')}, and 1{letter * 3} on turn 4 needs ‹{triple}›."
    )
    too_few = '"A dash marks a cost that so few lands can never pay."'
    page.answer(f"IF(COUNT({needed.all})<{len(COSTS)},{too_few},{phrases.sentence(words)})")
    charts.chart(
        page,
        charts.first_screen(page),
        "bars",
        title="Sources that each cost needs",
        x=("Cost", costs),
        y="Sources",
        series={"Sources": needed},
        y_format="0",
        named=True,
    )
    return page


def _lands_seen(book: Book, start: Starts) -> Block:
    """A row per mana value: the chance of each number of lands seen, given enough held on that turn."""
    page = book.workings
    page.heading("Lands seen, with enough of them held")
    # By turn n at most 7 + n lands are seen, and fewer than n are not enough.
    cases = [(mana, seen) for mana in range(1, MOST_MANA + 1) for seen in range(mana, mana + 8)]
    table = Table(page, len(cases), grouped=True, gate=GATE)
    mana = table.column("Mana value and turn", [mana for mana, _ in cases])
    seen = table.column("Seen", [seen for _, seen in cases])
    at_least = start.holding(table, str(starts.YOURS), mana.row, mana.row, seen.row)

    table = Table(page, MOST_MANA, grouped=True, gate=GATE)
    mana = table.column("Mana value", range(1, MOST_MANA + 1))
    enough = table.column("Enough", f"INDEX({at_least.all},8*{mana.row}-7)", style.PERCENT)
    place = f"7*{mana.row}-7+@head"
    exactly = f"INDEX({at_least.all},{place})-IF(@head={mana.row}+7,0,INDEX({at_least.all},{place}+1))"
    shares = table.grid(
        _SEEN,
        f"IF(OR({enough.row}=0,@head<{mana.row},@head>{mana.row}+7),0,({exactly})/{enough.row})",
        group="Given enough, the chance of having seen this many lands",
    )
    total = table.column("Sum", f'IF({enough.row}=0,"",SUM({shares.row}))', style.PERCENT)
    book.sums_to_one("Lands seen", total.all, f"AND({GATE},COUNT({total.all})>0)")
    return shares


def _chances(book: Book, start: Starts, letter: str) -> Block:
    """The Chances sheet: a row per number of sources, and a column per cost."""
    shares = _lands_seen(book, start)
    paying = []
    for symbols in range(1, MOST_SYMBOLS + 1):
        book.workings.heading(f"Paying {letter * symbols} with random lands")
        table = Table(book.workings, MOST_LANDS + 1, grouped=True, gate=GATE)
        sources = table.column("Sources", range(MOST_LANDS + 1))
        formula = f'IF(MAX({sources.row},@head)>lands,"",HYPER_ATLEAST(lands,{sources.row},@head,{symbols}))'
        paying.append(table.grid(_SEEN, formula, group="Lands seen"))

    page = book.page("Chances", "The chance behind each figure", (9, *[7.6] * len(COSTS)))
    page.gate = GATE
    page.subtitle(f"The chance of the right colors on curve, given enough lands. {phrases.DECK}")
    page.put(ANSWER_ROW - 1, LEFT, Formula(book.problems[GATE]), "problem")
    page.row = ANSWER_ROW
    table = Table(page, MOST_LANDS + 1, grouped=True, gate=GATE, lined=False)
    sources = table.column("Sources", f'IF({table.position}>lands+1,"",{table.position}-1)')
    for symbols, pays in enumerate(paying, 1):
        seen = f"INDEX({shares.all},{symbols - 1}+@place,0)"
        table.grid(
            [_cost_name(*cost, letter) for cost in COSTS if cost[0] == symbols],
            f'IF({sources.row}="","",IF(SUM({seen})=0,"–",SUMPRODUCT({pays.row},{seen})))',
            group="1 colored symbol" if symbols == 1 else f"{symbols} colored symbols",
        )
    chances = table.body.columns(1, len(COSTS))
    page.heat(chances)
    page.sheet.freeze_panes = chances.rows(0).columns(0).area
    return chances
