"""Land counts: the sweep of the lands template, about this deck's count. It needs no add-in."""

from dataclasses import replace

from xlhyper.books.deck import typed
from xlhyper.books.deck.asking import Asking, Part
from xlhyper.books.deck.in_use import IS_MAGIC, sheet_for_magic
from xlhyper.books.kit import charts, inputs, phrases
from xlhyper.books.kit.page import ANSWER_ROW, BODY_ROW, LEFT, Formula, Page
from xlhyper.books.sheets import land_sweep, starts
from xlhyper.notation.checks import LARGEST_DECK

_BY_LANDS = "These tables keep hands by their lands alone, and count no ramp or cantrips."


def add(asking: Asking, facts: Part) -> None:
    book = asking.book
    page = book.page("Land counts", "How many lands?")
    page.heading("Your deck", "These follow your list. Type over them to try another count.")
    inputs.ask(book, page, _from_the_list(inputs.DECK_SIZE, facts.cell("Cards")))
    inputs.ask(book, page, _from_the_list(inputs.LANDS, facts.cell("Lands")))
    inputs.ask(book, page, typed.GOING)
    page.row += 1
    page.heading("What counts as trouble")
    inputs.ask(book, page, *land_sweep.INPUTS)
    book.once(starts.add)
    checks = ("lands", "going", "keep", "mulligans", *(field.name for field in land_sweep.INPUTS))
    page.gate = book.gate(land_sweep.GATE, *checks)
    say_which_deck(page, facts, ANSWER_ROW - 2)

    page.skip_to(charts.BELOW_FIRST_CHART - 1)
    screw, flood = land_sweep.screw_and_flood(
        book, page, charts.first_screen(page).rows(0, charts.FIRST_SCREEN_ROWS - 1)
    )
    page.answer(
        phrases.sentence(
            f"With {phrases.counted('lands', 'land')} you are screwed in {phrases.percent(screw)} of games, "
            f"and flooded in {phrases.percent(flood)}."
        )
    )
    page.put(ANSWER_ROW + 1, LEFT, Formula(facts.cell("Land count")), "advice")
    page.height(ANSWER_ROW + 1, 24)
    land_sweep.opening_hands(book, page)
    land_sweep.land_drops(book, page)
    sheet_for_magic(asking, page, BODY_ROW)


def _from_the_list(field: inputs.Input, cell: str) -> inputs.Input:
    """An input that holds the list's own figure until it is typed over."""
    validation = {**field.validation, "formula2": LARGEST_DECK}
    return replace(field, default=Formula(cell), needs=("list", *field.needs), validation=validation)


def say_which_deck(page: Page, facts: Part, row: int) -> None:
    """Name the deck that a sheet's live tables are for. The row below has a warning while that is not the list's."""
    page.say(row, f'{phrases.DECK}. ‹IF(mulligans="none","Every hand is kept.","{_BY_LANDS}")›')
    cards = facts.cell("Cards")
    lands = facts.cell("Lands")
    differs = f"IF(ISNUMBER({lands}),OR({cards}<>deck_size,{lands}<>lands),FALSE)"
    warning = f"Your list has ‹{cards}› cards and ‹{lands}› lands. To follow it, clear those two cells on Land counts."
    page.put(row + 1, LEFT, page.gated(f'IF(AND({IS_MAGIC},{differs}),{phrases.sentence(warning)},"")'), "warning")
