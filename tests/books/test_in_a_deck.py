"""The template sheets with inputs that a deck's table sets, which may lie beyond a sheet's range."""

import io
from functools import cache

import openpyxl
import pytest

from tests.support.books import answer, cached, table
from xlhyper.books.kit.book import Book
from xlhyper.books.kit.editions import finish
from xlhyper.books.kit.page import LEFT, Formula
from xlhyper.books.sheets import colors, lands, mulligans, ramp

DECK = {"deck_size": 99, "lands": 37, "blue_sources": 20, "red_sources": 18, "average_mana": 3.1, "cheap": 9}
DECK |= {"tapped_lands": 6, "ramp": 8, "sol_ring": "no", "mana": 5}
SHEETS = ("Lands", "Mulligans", "Colors", "Ramp")


@cache
def workbook():
    book = Book("Deck", {"game": "commander"}, portable=True)
    page = book.page("Deck", "Deck")
    sound = page.put(2, LEFT, Formula('""'), "problem").all
    for row, (name, value) in enumerate(DECK.items(), page.row):
        book.name(name, page.put(row, LEFT, value, "figure"))
        book.checks[name], book.needs[name], book.homes[name] = sound, (), "Deck"
    pages = [lands.add(book), mulligans.add(book), colors.add(book, only="UR"), ramp.add(book)]
    assert tuple(page.name for page in pages) == SHEETS
    return finish(book)[0]


def test_colors_shows_only_the_decks_colors_and_no_verdict():
    rows = cached(workbook())["Colors"]
    words = {cell for row in rows for cell in row}
    assert words & {"White", "Blue", "Black", "Red", "Green"} == {"Blue", "Red"}
    assert table(rows, "Cost")[0][0] == "U" and "untapped blue sources" in answer(rows)
    formats = openpyxl.load_workbook(io.BytesIO(workbook()))["Colors"].conditional_formatting
    assert [str(one.sqref) for one in formats] == ["B4"]


@pytest.mark.parametrize(
    ("typed", "refusals"),
    [
        ({"mana": 12, "average_mana": '=""'}, {"Ramp": "2 to 10.", "Lands": "0 to 20."}),
        ({"lands": 90}, {"Colors": "0 to 60.", "Ramp": "4 to 54."}),
    ],
)
def test_a_value_beyond_one_sheets_range_stops_only_that_sheet(calc, typed, refusals):
    sheets = calc.recalculate(workbook(), typed)
    assert sheets.errors() == []
    for name in SHEETS:
        said = answer(sheets[name])
        assert said.startswith("This sheet has a limit.") == (name in refusals), said
        assert said.endswith(refusals.get(name, ".")) and "Mend" not in said
