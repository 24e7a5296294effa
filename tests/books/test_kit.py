"""What the kit does for every sheet: one call for a grid, and formats that keep to their own sheet."""

import io

import openpyxl
import pytest

from xlhyper.books.kit import inputs, style
from xlhyper.books.kit.arrays import over_ranges
from xlhyper.books.kit.book import Book
from xlhyper.books.kit.calculated import finish
from xlhyper.books.kit.cells import Block


def test_a_format_reads_other_sheets_through_hidden_copies():
    book = Book("Costs", {}, portable=True)
    page = book.page("Costs", "Costs")
    inputs.ask(book, page, inputs.DECK_SIZE, inputs.LANDS, inputs.GAME)
    book.gate("costs_ok", "lands", "game")
    fewest = book.workings.figure("Fewest", "10").all
    page.mark(book.names["lands"], f'AND(costs_ok,lands>{fewest},game<>"lands")', fill=style.fill(style.PALE))
    content = finish(book)[0].to_bytes()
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
