"""Workings for ramp: the decks around the user's, and whether the sheet is accurate enough for each."""

from dataclasses import dataclass

from xlhyper.books.kit import style
from xlhyper.books.kit.book import Book
from xlhyper.books.kit.cells import Block
from xlhyper.books.kit.table import Table
from xlhyper.books.sheets.starts import Starts
from xlhyper.odds.mulligans import LANDS_WORTH_KEEPING

SIDE, STEP = 5, 2  # a heat map has this many land counts and ramp counts, this far apart
DECKS = SIDE * SIDE
REACH = SIDE // 2 * STEP
TOLERANCE = 0.001

OVERFULL = (5, 6, 7)  # cards for mana that a smaller hand had no room for


@dataclass(frozen=True)
class RampDecks:
    """The decks of a heat map, row by row. Each Block has a row for each."""

    yours: str  # its place among them
    ring: str  # 1 with Sol Ring
    sweep: Block  # its place in the sweep of land counts
    lands: Block
    rocks: Block
    ramp: Block  # with Sol Ring
    no_ramp: Block  # the chance of none, among 0 to 6 spells
    overfull: Block  # a column for each of OVERFULL
    usable: Block  # 1 if its cards fit in the library and its figures are within TOLERANCE


def add(book: Book, start: Starts, gate: str) -> RampDecks:
    page = book.workings
    page.heading("Ramp: the decks to compare", "A small hand may have to put a rock on the bottom.")
    ring = page.figure("Sol Rings", f'IF({gate},IF(sol_ring="yes",1,0),"")', role="figure").all
    fewest = page.figure("Fewest rocks", f'IF({gate},MAX(MOD(ramp,{STEP}),ramp-{REACH}),"")', role="figure").all
    place = f'IF({gate},{SIDE // 2 * SIDE + 1}+(ramp-{fewest})/{STEP},"")'
    yours = page.figure("Your deck's row", place, role="figure").all
    table = Table(page, DECKS, grouped=True, gate=gate, head_lines=2)
    lands = table.column("Lands", f"lands-{REACH}+{STEP}*INT(({table.position}-1)/{SIDE})")
    rocks = table.column("Rocks", f"{fewest}+{STEP}*MOD({table.position}-1,{SIDE})")
    sweep = table.column("Row of the sweep", f"MATCH({lands.row},{start.lands.all},0)")
    spells = f"deck_size-{lands.row}"
    ramp = table.column("Rocks and Sol Ring", f"MIN({rocks.row}+{ring},{spells})")
    no_ramp = table.grid(range(7), f"HYPER_EXACT({spells},{ramp.row},@head,0)", group="No ramp, by spells seen")
    ways = []
    for cards in OVERFULL:
        smaller = "+".join(start.keeps(sweep.row, size, "@head") for size in range(4, cards))
        enough = f"HYPER_ATLEAST({spells},{ramp.row},7-@head,{cards}-MIN(@head,{LANDS_WORTH_KEEPING}))"
        formula = f"({smaller})*HYPER_EXACT(deck_size,{lands.row},7,@head)*{enough}"
        ways.append(table.grid(range(1, 6), formula, group=f"No room for {cards} cards of mana, by lands dealt"))
    totals = [
        table.column(f"No room for {cards}", f"SUM({by_lands.row})", style.PERCENT)
        for cards, by_lands in zip(OVERFULL, ways, strict=True)
    ]
    overfull = totals[0].columns(0, len(OVERFULL))
    doubt = table.column("Error, at most", _doubt(start, sweep, f"{ramp.row}/({spells})", overfull), style.PERCENT)
    usable = table.column("Usable", f"IF(AND({rocks.row}={ramp.row}-{ring},{doubt.row}<={TOLERANCE}),1,0)")
    return RampDecks(yours, ring, sweep, lands, rocks, ramp, no_ramp, overfull, usable)


def _doubt(start: Starts, sweep: Block, ramp_share: str, overfull: Block) -> str:
    """A bound on the error, from the three rare starts that are counted only roughly.

    They are fewer than two lands, two or more lands on the bottom (taken as one), and a rock on the bottom.
    The weights are fitted to lie above the errors against a full count: `python -m benchmarks ramp` checks them.
    """
    few = start.share(sweep.row, f"{start.kept.all}<2")
    bottomed = start.share(sweep.row, f"{start.dealt.all}-{start.kept.all}>1")
    return f"{few}*(0.003+0.25*({ramp_share})^2)+0.17*{bottomed}+0.02*SUM({overfull.row})"
