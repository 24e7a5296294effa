"""What the kit does for every sheet: one call for a grid, and formats that keep to their own sheet."""

import io

import openpyxl
import pytest

import xlhyper as x
from tests.support.books import cached, close, table
from xlhyper.books.kit import inputs, style
from xlhyper.books.kit.arrays import over_ranges
from xlhyper.books.kit.book import Book
from xlhyper.books.kit.cells import Block
from xlhyper.books.kit.editions import finish
from xlhyper.books.kit.table import Table
from xlhyper.books.sheets import keep_rule

COSTS, TURNS = ["W", "1U", "WUU"], [3, 4]


def chances(lands, game):
    return [[cost, *x.mana_castable(60, [10, lands], ["W", "U"], cost, TURNS, "play", game)] for cost in COSTS]


def castability(portable):
    book = Book("Costs", {}, portable=portable)
    page = book.page("Costs", "Costs")
    inputs.ask(book, page, inputs.DECK_SIZE, inputs.LANDS, inputs.GAME)
    keep_rule.add(book)
    gate = book.gate("costs_ok", "lands", "game")
    base = Table(book.workings, 2)
    makes = base.column("Makes", ["W", "U"])
    counts = base.column("Lands", f'IF({makes.row}="W",10,lands)')
    grid = Table(book.workings, len(COSTS), gate=gate)
    costs = grid.column("Cost", COSTS)
    call = f'MANA_CASTABLE(deck_size,{counts.all},{makes.all},{costs.row},@head,"play",game,{{}})'.format
    calls = keep_rule.by_game({game: call(keep) for game, keep in keep_rule.NAMES.items()})
    block = grid.grid(TURNS, calls, one_call=True)
    values = (value for row in chances(24, "magic") for value in row[1:])
    book.stand_ins |= {(block.sheet, place): repr(value) for place, value in zip(block.places, values, strict=True)}
    page.mark(book.names["lands"], f'AND(costs_ok,lands>{counts.at(0)},game<>"lands")', fill=style.fill(style.PALE))
    return finish(book)[0], block


def test_a_call_with_no_plain_form_is_one_array_formula(addin_calc):
    content, block = castability(portable=False)
    assert openpyxl.load_workbook(io.BytesIO(content))["Workings"][block.places[0]].value.ref == block.area
    for edition in (content, castability(portable=True)[0]):
        assert table(cached(edition)["Workings"], "Cost") == close(chances(24, "magic"))
    live = addin_calc.recalculate(content, {"lands": 12, "game": "brawl"})
    assert table(live["Workings"], "Cost") == close(chances(12, "brawl"))
    assert addin_calc.recalculate(content, {"lands": -1}).rows(block.all) == [["", ""]] * 3


def test_a_format_reads_other_sheets_through_hidden_copies():
    content, _ = castability(portable=True)
    sheet = openpyxl.load_workbook(io.BytesIO(content), data_only=True)["Costs"]
    ((rule,),) = (formats.rules for formats in sheet.conditional_formatting)
    assert rule.formula == ['AND($P$1,$C$7>$Q$1,$C$8<>"lands")']
    assert (sheet["P1"].value, sheet["Q1"].value) == (True, 10)
    assert sheet.column_dimensions["P"].hidden and sheet.column_dimensions["Q"].hidden


def test_only_a_formula_that_works_cell_by_cell_becomes_one_call():
    block = Block("Odds", 5, 3, 5, 3)
    formula = 'IF(Other!C5="A1",MAX($A$1:$A$2),HYPER_EXACT(60,$B5,7,C$4))'
    assert over_ranges(formula, block) == 'IF(Other!C5:E9="A1",MAX($A$1:$A$2),HYPER_EXACT(60,$B5:$B9,7,C$4:E$4))'
    for wrong in ("HYPER_EXACT(60,4,7,MAX(1,C$4))", "MULTI_HYPER_ATLEAST(60,$A5:$B5,7,1)"):
        with pytest.raises(AssertionError):
            over_ranges(wrong, block)
