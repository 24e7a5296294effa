"""Workings for each row's chances, from the stored values."""

from dataclasses import dataclass

from xlhyper.analysis.chances.castability import LATENESS
from xlhyper.analysis.report import AMOUNTS
from xlhyper.books.deck.workings.mana_rows import ManaRows
from xlhyper.books.deck.workings.rows import TableRows
from xlhyper.books.deck.workings.stored import GATE, HEADS, Stored
from xlhyper.books.deck.workings.texts import has, replaced
from xlhyper.books.deck.workings.totals import Totals
from xlhyper.books.kit import style
from xlhyper.books.kit.book import Book
from xlhyper.books.kit.cells import Block
from xlhyper.books.kit.table import Table
from xlhyper.odds.games import GAMES

ON_TIME = LATENESS.index(0)
LOSSES = ("Too few lands", "Wrong colors", "Tapped lands")
WON_BACK = "Ramp and draw add"

_LONG_NAME = 32  # a longer one shows its front face alone


@dataclass(frozen=True)
class Chances:
    """Each block has a row for each row of the Deck table, and then one for each of AMOUNTS."""

    ready: str  # formula text: whether there are figures
    name: Block
    cost: Block
    copies: Block  # 0 for a card that is not listed
    zone: Block
    turn: Block
    reason: Block
    weight: Block  # copies, in the measure
    by_lateness: Block  # a column for each of LATENESS
    split: dict[str, Block]  # LOSSES and WON_BACK
    lands_alone: Block
    margin: Block
    averages: dict[str, str]  # "On time", and the same keys as `split`

    @property
    def on_time(self) -> Block:
        return self.by_lateness.columns(ON_TIME)


def add(book: Book, rows: TableRows, mana: ManaRows, totals: Totals, stored: Stored) -> Chances:
    page, cards = book.workings, rows.name.height
    page.heading("What is asked of the mana base", "The last rows ask for so much generic mana, for the chart.")
    table = Table(page, cards + len(AMOUNTS), grouped=True, gate=GATE, head_lines=2)
    number = table.column("Row", [*range(1, cards + 1), *(-amount for amount in AMOUNTS)])

    def own(head: str, formula: str, amount: str) -> Block:
        return table.column(head, f"IF({number.row}>0,{formula.format(number.row)},{amount})")

    def of(column: Block) -> str:
        return f"INDEX({column.all},{{0}})"

    whole = of(rows.name)
    name = own("Spell", f'IF(LEN({whole})>{_LONG_NAME},LEFT({whole},FIND(" // ",{whole}&" // ")-1),{whole})', '""')
    zone = own("Zone", of(rows.zone), '""')
    copies = own("Copies", f'IF(OR({of(mana.cost)}="",{zone.row}="extra"),0,N({of(rows.count)}))', "0")
    cost = own("Cost", f'IF({copies.row}=0,"0",{of(mana.cost)})', f'(-{number.row})&""')
    turn = own("Turn", of(mana.turn), f"-{number.row}")
    place = own("Stored at", of(stored.place), f"{stored.play.height - len(AMOUNTS)}-{number.row}")
    unjudged = f'IF({of(mana.judged)}=0,"not judged","")'
    reason = own("Why", f'IF({place.row}=0,{unjudged},INDEX({stored.reasons.all},{place.row})&"")', '""')
    set_up = own("Needs a set-up", f"IF({place.row}=0,0,INDEX({stored.set_up.all},{place.row}))", "0")
    last = f"deck_size-{GAMES['magic'].hand_size}"
    asked = f"OR({copies.row}>0,{number.row}<0),OR(@head>=0,{set_up.row}=0)"
    turns = table.grid(
        LATENESS,
        f"IF(AND({asked},{turn.row}<={last},{turn.row}+@head<={last}),{turn.row}+@head,0)",
        style.GENERAL,
        group="The turn asked, or 0",
    )
    ready = f"AND({GATE},fresh)"
    page.heading("Those questions, answered")
    table = Table(page, number.height, gate=ready, head_lines=2)
    table.column("Cost", cost.row)
    played, *_, enough, colors, alone, margin = (
        table.column(head, f"IF({place.row}=0,0,{stored.figure(place.row, column)}+0)", style.PERCENT)
        for column, head in enumerate(HEADS)
    )
    page.heading("Each row's chances")
    table = Table(page, number.height, gate=ready, head_lines=2)
    table.column("Spell", name.row)
    by_lateness = table.grid(LATENESS, f'IF(AND({turns.cell}>0,ISNUMBER({played.cell})),{played.cell},"–")')
    on_time = by_lateness.columns(ON_TIME).row
    steps = ("1", enough.row, colors.row, alone.row)
    formulas = {head: f"{steps[n]}-{steps[n + 1]}" for n, head in enumerate(LOSSES)} | {
        WON_BACK: f"{on_time}-{alone.row}"
    }
    split = {
        head: table.column(head, f'IF(ISNUMBER({on_time}),IFERROR(MAX(0,{formula}),"–"),"–")', style.PERCENT)
        for head, formula in formulas.items()
    }
    weight = table.column(
        "Copies counted",
        f"IF(AND({number.row}>0,ISNUMBER({on_time})),INDEX({totals.spells.all},MAX(1,{number.row})),0)",
    )
    mean = f'IF({ready},IF(SUM({weight.all})=0,"",SUMPRODUCT({weight.all},{{}})/SUM({weight.all})),"")'.format
    columns = {"On time": by_lateness.columns(ON_TIME), **split}
    averages = {
        head: page.figure(f"Average: {head}", mean(column.all), style.PERCENT).all for head, column in columns.items()
    }
    page.row += 1
    return Chances(ready, name, cost, copies, zone, turn, reason, weight, by_lateness, split, alone, margin, averages)


def ranking(workings: Table, listed: str, value: str) -> Block:
    """Add a column that gives the listed rows' places, lowest value first. Ties keep their order."""
    key = workings.column("Sort key", f'IF({listed},ROUND({value}*1E7,0)+{workings.position}/10000,"")', "0.0E+0")
    place = f"MATCH(SMALL({key.all},{workings.position}),{key.all},0)"
    return workings.column("In order", f'IF({workings.position}>COUNT({key.all}),"",{place})')


def pick(order: Block, column: Block) -> str:
    """Formula text for a column's entries in that order."""
    return f'IF({order.row}="","",INDEX({column.all},{order.row}))'


def as_players_write(cost: str) -> str:
    """Formula text for {1}{W}{W} as 1WW. A hybrid keeps its braces."""
    return f"IF({has(cost, '/')},{cost},{replaced(cost, ('{', ''), ('}', ''))})"
