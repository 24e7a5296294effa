"""Summary: the curve, the colors, the hardest spells and the best trades."""

from textwrap import wrap

from openpyxl.styles import Font

from xlhyper.books.deck import castability, swaps
from xlhyper.books.deck.casting import GATE, Casting, pick, ranking
from xlhyper.books.deck.rows import entry
from xlhyper.books.kit import charts, phrases, style
from xlhyper.books.kit.book import Book
from xlhyper.books.kit.page import LEFT, Formula, Page
from xlhyper.books.kit.table import Table
from xlhyper.books.sheets import colors
from xlhyper.decks import Deck

_TOP_OF_THE_CURVE = 7
_HARDEST, _BEST, _SPARE_LANDS = 5, 3, 4
_NOTE_WIDTH = 170


def begin(book: Book) -> Page:
    page = book.page("Summary", "")
    page.put(1, LEFT, Formula('deck_name&""'), "title")
    return page


def complete(page: Page, deck: Deck, casting: Casting, spells: castability.Spells, trades: swaps.Trades) -> None:
    page.gate = GATE
    page.subtitle(phrases.DECK)
    words = f"Your average spell is on curve {phrases.percent(spells.average)} of the time. ‹{trades.advice}›"
    page.answer(castability.with_spells(casting, spells.average, phrases.sentence(words)))
    page.row += 1
    _colors(page, casting)
    if deck.warnings:
        page.say(page.row, f"Notes from reading the list: {len(deck.warnings)}. They are at the foot of this sheet.")
    page.skip_to(charts.BELOW_FIRST_CHART)
    _curve(page, casting)
    page.heading("The best trades of one basic land", "The Swaps sheet has them all.")
    swaps.show(page, trades, _BEST)
    page.heading("The hardest spells to cast", "The Castability sheet has them all.")
    castability.show(page, spells, _HARDEST)
    _generous_lands(page, deck, casting)
    if deck.warnings:
        page.heading("When this list was read")
        for line in (line for warning in deck.warnings for line in wrap(warning, _NOTE_WIDTH, subsequent_indent="   ")):
            page.put(page.row, LEFT, line, "note")
            page.row += 1


def _colors(page: Page, casting: Casting) -> None:
    rows, mana, workings = casting.rows, casting.mana, casting.book.workings
    workings.heading("The sources that each spell needs, from the Colors sheet")
    steps = Table(workings, rows.number.height, gate=colors.GATE)
    steps.column("Card", rows.name.row)
    symbols = f"MIN({mana.symbols.cell},{colors.MOST_SYMBOLS})"
    generic = f"MIN({mana.mana.row},{colors.MOST_MANA})-{symbols}"
    cost = f'IF({generic}=0,"",{generic})&REPT("C",{symbols})'
    needs = casting.book.names["color_needs"]
    lookup = f'INDEX({needs.all},MATCH(SUBSTITUTE({cost},"C","W"),{needs.columns(-3).all},0))'
    needed = steps.grid(list(colors.COLORS), f'IF({mana.symbols.cell}=0,"",{lookup})', style.GENERAL)
    casting.book.about["Sources needed"] = (
        f"The Summary looks up each color of each spell on the Colors sheet, counting at most {colors.MOST_SYMBOLS} "
        f"symbols and {colors.MOST_MANA} mana. It leaves out hybrid symbols; Castability weighs whole costs exactly."
    )

    page.heading("Sources against what the spells need")
    table = Table(page, len(colors.COLORS), gate=colors.GATE)
    table.column("Color", [color.title() for color in colors.COLORS.values()])
    counts = ",".join(f"{color}_sources" for color in colors.COLORS.values())
    sources = table.column("Sources", f"CHOOSE({table.position},{counts})")
    column = f"INDEX({needed.all},0,{table.position})"
    most = table.column("Needed", f'IF(COUNT({column})=0,"–",MAX({column}))')
    gap = f"{most.row}-{sources.row}"
    verdict = table.column("Verdict", f'IF({most.row}="–","",IF({gap}>0,{gap}&" short","enough"))')
    page.mark(verdict, f"N({most.row})>N({sources.row})", font=Font(color=style.WARNING, bold=True))
    table.column("For", f'IF({most.row}="–","",INDEX({rows.name.all},MATCH({most.row},{column},0)))', span=3)


def _curve(page: Page, casting: Casting) -> None:
    mana = casting.mana
    page.heading("The curve")
    table = Table(page, 1)
    table.column("Mana value", ["Spells"])
    copies = f'SUMIF({mana.mana.all},IF(@head={_TOP_OF_THE_CURVE},">=","")&@head,{mana.spells.all})'
    heads = f'[={_TOP_OF_THE_CURVE}]0"+";0'
    curve = table.grid(range(_TOP_OF_THE_CURVE + 1), copies, style.GENERAL, head_format=heads, heat=True)
    total = f"SUM({mana.spells.all})"
    average = f'IF({total}=0,"–",SUMPRODUCT({mana.mana.all},{mana.spells.all})/{total})'
    table.column("Average", average, style.DECIMAL, role="key figure")
    charts.chart(
        page,
        charts.first_screen(page, 9),
        "bars",
        title="The curve",
        x=(f"Mana value ({_TOP_OF_THE_CURVE} includes all above it)", curve.head),
        y="Spells",
        series={"Spells": curve},
        y_format="General",
    )


def _generous_lands(page: Page, deck: Deck, casting: Casting) -> None:
    rows, mana, workings = casting.rows, casting.mana, casting.book.workings
    workings.heading("Lands with a note")
    steps = Table(workings, rows.number.height, gate=GATE)
    steps.column("Card", rows.name.row)
    note = steps.column(
        "Note", f'IF(OR({mana.lands.row}=0,{mana.makes.row}="none"),"",{entry("Note", rows.number)})', span=10
    )
    order = ranking(steps, f'{note.row}<>""', "0")
    shown = sum(bool(card.land and card.caveat) for card in deck.library) + _SPARE_LANDS
    count = f"COUNT({order.all})"
    more = f'IF({count}>{shown}," The Deck sheet has more.",IF({count}=0," This deck has none.",""))'
    page.heading("Lands counted generously", f"They count in full, as if untapped and with no condition.‹{more}›")
    table = Table(page, shown, lined=False)
    table.column("Land", pick(order, rows.name), span=4)
    table.column("Copies", pick(order, mana.lands))
    table.column("Makes", pick(order, mana.makes))
    table.column("Why", pick(order, note), span=8)
