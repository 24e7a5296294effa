"""Ramp: lands against two-mana rocks, for casting a commander on time or a turn early."""

from dataclasses import replace

from openpyxl.styles import Font

from xlhyper.books.kit import charts, inputs, phrases, style
from xlhyper.books.kit.book import Book
from xlhyper.books.kit.page import Formula, Page
from xlhyper.books.kit.phrases import percent
from xlhyper.books.kit.table import Table
from xlhyper.books.sheets import starts
from xlhyper.books.sheets.land_sweep import LANDS_FORMAT, TURN_FORMAT, TURNS
from xlhyper.books.sheets.ramp import decks
from xlhyper.books.sheets.ramp.decks import DECKS, REACH, SIDE, RampDecks
from xlhyper.books.sheets.ramp.mana import MOST_MANA, ManaOdds
from xlhyper.books.sheets.starts import Starts
from xlhyper.notation.checks import LARGEST_DECK

_SMALLEST_DECK = 40
_FEWEST_SPELLS = 7 + MOST_MANA + REACH  # so that no deck of the heat map runs out of them
_MOST_LANDS = f"MIN(deck_size-{_FEWEST_SPELLS},INT(deck_size*0.55))"  # the bound on the error is fitted up to here
_ROCKS_FORMAT = '[=1]0" rock";0" rocks"'

_DECK_SIZE = inputs.whole("deck_size", inputs.DECK_SIZE.label, 99, _SMALLEST_DECK, LARGEST_DECK, noun="Cards")
_LANDS = inputs.whole("lands", "Lands", 37, REACH, _MOST_LANDS, "deck_size")
_RAMP = inputs.whole("ramp", "Two-mana rocks", 10, 0, "deck_size-lands-1", "lands", noun="Rocks")
_SOL_RING = inputs.choice("sol_ring", "Sol Ring, as well", ["yes", "no"], "Sol Ring")
_MANA = inputs.whole("mana", "The commander's mana value", 4, 2, MOST_MANA, noun="Commander cost")
_TOO_ROUGH = "Too many games start on one land or a small hand for this sheet to be accurate."


def add(book: Book) -> Page:
    page = book.page("Ramp", "Lands or rocks?")
    page.heading("Your deck")
    deck = (_DECK_SIZE, _LANDS, _RAMP, _SOL_RING, _MANA)
    inputs.ask(book, page, *deck, replace(inputs.GAME, default="commander"), inputs.GOING)
    asked = [field.name for field in deck]
    start = book.once(starts.add)
    possible = book.gate("ramp_inputs_ok", *asked, "going", "keep")
    compared = decks.add(book, start, possible)
    usable = f"INDEX({compared.usable.all},{compared.yours})=1"
    page.gate = book.gate("ramp_ok", inputs.limit(book, "Ramp: accuracy", usable, _TOO_ROUGH, *asked, "going", "keep"))
    page.subtitle(f"{phrases.DECK}. Colors, tapped lands and other ramp are left out.")
    book.about["Ramp"] = (
        "Each chance is that of enough mana, after mulligans by land count, if you cast every rock as soon as you can. "
        "Lands and rocks enter untapped and make one mana, Sol Ring makes two, and colors are left out. Blank spells "
        "go to the bottom before rocks. The figures are within 0.1 points of an exact count. A dash marks a deck "
        "that does not fit in the library, or that starts too often on one land or a small hand to be that accurate."
    )
    # Each is a deck, a turn and the mana wanted: every deck on time, every deck a turn early, and then the user's
    # own on each turn, on curve and a mana ahead. The tables below ask for an answer by its place in this list.
    questions = [(str(deck), turn, "mana") for turn in ("mana", "mana-1") for deck in range(1, DECKS + 1)]
    questions += [(compared.yours, str(turn), str(turn + ahead)) for ahead in (0, 1) for turn in TURNS]
    mana = ManaOdds(book, start, compared, page.gate, questions)

    page.row += 1
    page.heading("Casting your commander")
    for name, label, skipped in (("on_time", "On time or sooner", 0), ("turn_early", "A turn early or sooner", DECKS)):
        book.name(name, page.figure(label, mana.chance(f"{skipped}+{compared.yours}"), style.PERCENT))
    page.answer(
        phrases.sentence(
            f"You have the mana for your commander by turn ‹mana› in {percent('on_time')} of games, "
            f"and by turn ‹mana-1› in {percent('turn_early')}."
        )
    )
    page.skip_to(charts.BELOW_FIRST_CHART)
    _heat_maps(page, compared, mana)
    _by_turn(book, page, start, mana)
    return page


def _heat_maps(page: Page, compared: RampDecks, mana: ManaOdds) -> None:
    page.heading(
        "Lands against rocks",
        "More of either always helps here, and costs you spells. To trade lands for rocks, step up and to the right.",
    )
    page.note(
        "The figures flatter rocks: unlike a land, a rock takes mana from your other plays, and is often destroyed."
    )
    table = Table(page, SIDE, grouped=True)
    heads = [Formula(compared.rocks.at(column)) for column in range(SIDE)]
    first = f"{SIDE}*({table.position}-1)"
    deck = f"{first}+@place"
    for skipped, group in ((0, "On time: by turn ‹mana›"), (DECKS, "A turn early: by turn ‹mana-1›")):
        lands = table.column("Lands", f"INDEX({compared.lands.all},{first}+1)", LANDS_FORMAT)
        formula = f'IF(INDEX({compared.usable.all},{deck})=1,{mana.chance(f"{skipped}+{deck}")},"–")'
        chances = table.grid(heads, formula, head_format=_ROCKS_FORMAT, group=group)
        page.heat(chances, from_lowest=True)
        for cells, yours in ((lands, f"{lands.cell}=lands"), (chances.head, f"{chances.head.cell}=ramp")):
            page.mark(cells, yours, font=Font(bold=True, color=style.WHITE), fill=style.fill(style.BLUE))


def _by_turn(book: Book, page: Page, start: Starts, mana: ManaOdds) -> None:
    book.workings.heading("Ramp: land drops")
    steps = Table(book.workings, len(TURNS), grouped=True, gate=page.gate)
    turn = steps.column("Turn", TURNS)
    drops = start.holding(steps, str(starts.YOURS), turn.row, turn.row)

    page.heading("Mana by turn", "Enough is as much mana as the turn's number: four on turn 4.")
    table = Table(page, len(TURNS), head_lines=3)
    turn = table.column("Turn", TURNS, TURN_FORMAT)
    series = {"Enough from lands alone": drops.row}
    series["Enough, with ramp"] = mana.chance(f"{2 * DECKS}+{turn.row}")
    series["A mana ahead, or more"] = mana.chance(f"{2 * DECKS + len(TURNS)}+{turn.row}")
    charts.chart(
        page,
        charts.first_screen(page),
        "lines",
        title="Your mana, turn by turn",
        x=("Turn", turn),
        y="Chance",
        series={head: table.column(head, formula, style.PERCENT) for head, formula in series.items()},
        colors=(style.SERIES[2], style.BLUE, style.ORANGE),
        y_range=(0, 1),
    )
