"""Lands: what winning decks play, and the opening hands, land drops, screw and flood around the user's count."""

from dataclasses import replace

from xlhyper.books.kit import charts, inputs, phrases, style
from xlhyper.books.kit.book import Book
from xlhyper.books.kit.cells import Block
from xlhyper.books.kit.page import Page
from xlhyper.books.kit.phrases import percent
from xlhyper.books.kit.table import Table
from xlhyper.books.sheets import land_sweep, starts
from xlhyper.books.sheets.land_sweep import TURN_FORMAT, TURNS
from xlhyper.books.sheets.starts import SWEEP, Starts
from xlhyper.notation.checks import LARGEST_DECK
from xlhyper.odds.mana.karsten import CHEAP_MANA, FITTED_DECK, USUAL_MISS

_AVERAGE_MANA = replace(
    inputs.decimal("average_mana", "Spells' average mana value", 2.5, 0, 20, "Average mana"), format=style.DECIMAL
)
_CHEAP = inputs.decimal("cheap", f"Draw and ramp costing 0–{CHEAP_MANA}", 0, 0, LARGEST_DECK)
_CHEAP = replace(
    _CHEAP.also("cheap<=deck_size", "Draw and ramp must be a number, 0 to ‹deck_size›."), needs=("deck_size",)
)
_TAPPED = inputs.whole("tapped_lands", "Lands that enter tapped", 0, 0, "lands", "lands", noun="Tapped lands")


def add(book: Book) -> Page:
    page = book.page("Lands", "How many lands?")
    page.heading("Your deck")
    curve = (_TAPPED, _AVERAGE_MANA, _CHEAP)
    inputs.ask(book, page, *inputs.DECK_INPUTS, *curve)
    suggested_row = page.row
    page.row += 2
    page.heading("What counts as trouble")
    inputs.ask(book, page, *land_sweep.INPUTS)
    start = book.once(starts.add)
    checked = (field.name for field in (*curve, *land_sweep.INPUTS))
    page.gate = book.gate(land_sweep.GATE, "lands", "going", "keep", *checked)
    page.subtitle(phrases.DECK)
    book.about["Winning decks"] = (
        "This is LANDS_SUGGESTED: Frank Karsten's fit of 2022 to winning decks, not the best count for yours. It is "
        "typically 2.75 lands off in 60 cards, and was only scaled to other sizes. The average is over the cards that "
        "are not lands."
    )
    page.row = suggested_row
    fit = "MAX(0,MIN(deck_size,LANDS_SUGGESTED(deck_size,average_mana,cheap,game)))"
    usual = _usual_range(page.figure("Lands in winning decks", fit, "0.0").all)

    page.skip_to(charts.BELOW_FIRST_CHART)
    on_curve = _on_curve(book, page, start)
    page.answer(
        phrases.sentence(
            f"Winning decks with your curve play {usual}. With ‹lands› you have four mana from lands on turn 4 in "
            f"{percent(on_curve.at(0, TURNS.index(4)))} of games."
        )
    )
    land_sweep.screw_and_flood(book, page)
    land_sweep.opening_hands(book, page)
    land_sweep.land_drops(book, page)
    return page


def _usual_range(fit: str) -> str:
    """Words for the lands that winning decks play, from a formula for Karsten's fit."""
    spread = f"ROUND({USUAL_MISS}*deck_size/{FITTED_DECK},0)"
    return f"‹MAX(0,ROUND({fit},0)-{spread})› to ‹ROUND({fit},0)+{spread}› lands"


def _on_curve(book: Book, page: Page, start: Starts) -> Block:
    """The user's own land drops and mana by turn. Gives the row of mana on curve."""
    drop = f"INDEX({book.once(land_sweep.holding).all},(@head-1)*{SWEEP}+MATCH(lands,{start.lands.all},0))"
    lost = _lost_to_tapped_lands(book, start, page).all
    page.heading(
        "Your mana on curve", "As much mana as turns, after mulligans. A land that enters tapped can delay it."
    )
    table = Table(page, 2)
    asked = table.column("Your deck", ["Land drop", "Mana on curve"])
    formula = f"IF({table.position}=1,{drop},MAX(0,{drop}-SUM(INDEX({lost},2*@head-1),INDEX({lost},2*@head))))"
    chances = table.grid(TURNS, formula, head_format=TURN_FORMAT, heat=True)

    # Stacked on the mana, so that each bar is the land drop.
    book.workings.heading("Land drops that give no mana that turn, for the chart")
    gap = f"{chances.rows(0).columns(0).column}-{chances.rows(1).columns(0).column}"
    tapped = Table(book.workings, 1, gate=page.gate).grid(TURNS, gap)
    charts.chart(
        page,
        charts.first_screen(page),
        "stacked",
        title="Your land drops",
        x=("Turn", chances.head),
        y="Chance",
        series={asked.rows(1): chances.rows(1), "The land drop is a tapped land": tapped},
        y_range=(0, 1),
    )
    return chances.rows(1)


def _lost_to_tapped_lands(book: Book, start: Starts, page: Page) -> Block:
    """Workings for the chance that a turn's land drop is made, but with a land that enters tapped.

    Either no land seen is untapped, or the last land came just in time and is tapped. Each turn has two rows, for
    the play and the draw, to be added.
    """
    book.about["Mana on curve"] = (
        "That is a land for every turn, with an untapped one to play on the last. Tapped lands are played first. Rocks "
        "and colors are left out. A land put on the bottom lowers the count, but not the choice of an untapped land."
    )
    book.workings.heading("Land drops that must be a tapped land")
    table = Table(book.workings, 2 * len(TURNS), grouped=True, gate=page.gate)
    turn = table.column("Turn", [turn for turn in TURNS for _ in starts.SIDES]).row
    share, draws = starts.sides(table, turn)
    untapped = table.column("Untapped", "lands-tapped_lands").row
    wanted = f"({turn}-{start.kept.column})"
    all_tapped = f"HYPER_EXACT(lands,{untapped},{{}},0)".format
    rest = f"deck_size-7-{untapped}"
    enough = f"HYPER_EXACT(deck_size-7,{untapped},{draws},0)*HYPER_ATLEAST({rest},tapped_lands-@head,{draws},{wanted})"
    only_tapped = f"IF(OR(@head>tapped_lands,{draws}>{rest}),0,{all_tapped('@head')}*{enough})"
    just_in_time = f"HYPER_EXACT(deck_size-7,lands-@head,{draws},{wanted})*{wanted}/{draws}"
    last_tapped = f"{just_in_time}*(tapped_lands/lands-{all_tapped(f'@head+{wanted}')})"
    can_come = f"AND({wanted}>0,{wanted}<={draws},@head+{wanted}<=lands)"
    chance = start.chances.rows(starts.YOURS - 1).column
    parts = table.grid(
        starts.DEALT,
        f"IF({share}*{chance}*tapped_lands=0,0,{chance}*({only_tapped}+IF({can_come},{last_tapped},0)))",
        group="From each start, by lands dealt",
    )
    return table.column("Chance", f"{share}*SUM({parts.row})", style.PERCENT, role="key figure")
