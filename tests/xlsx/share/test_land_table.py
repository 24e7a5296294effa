"""A land table and a mulligan chart, shared with a friend who retypes the inputs."""

import io

import openpyxl
import pytest
from openpyxl.worksheet.formula import ArrayFormula
from pytest import approx

import xlhyper
from tests.support import gnumeric
from tests.support.schema import schema_errors
from tests.xlsx.share.books import build, column, shared

INPUTS = ("B1", "B2", "B3", "B4")
DECK, LANDS, GAME, GOING = (f"'My deck'!$B${row}" for row in range(1, 5))
RETYPED = [(60, 24, "magic", "play"), (99, 37, "Commander", "draw"), (40, 17, "brawl", "average"), (16, 3, None, None)]


def row_of(row):
    lands = f"{LANDS}+$A{row}"
    return {
        f"B{row}": f"=LAND_DROPS({DECK},{lands},4,,{GOING},{GAME})",
        f"C{row}": f"=1-LAND_DROPS({DECK},{lands},7,8,{GOING},{GAME})",
        f"D{row}": f'=LAND_DROPS({DECK},{lands},3,3,{GOING},{GAME},"none")',
        f"E{row}": f"=MULLIGAN_HAND_SIZE({DECK},{lands},{GAME})",
        f"F{row}": f"=MULLIGAN_FIND({DECK},{LANDS},8-ROW(),3,{GAME})",
        f"G{row}": f"=LANDS_SUGGESTED({DECK},2.53+$A{row}/10,,{GAME})",
    }


def expected(deck, lands, game, going):
    return [
        approx(
            [
                xlhyper.land_drops(deck, lands + more, 4, None, going, game),
                1 - xlhyper.land_drops(deck, lands + more, 7, 8, going, game),
                xlhyper.land_drops(deck, lands + more, 3, 3, going, game, "none"),
                xlhyper.mulligan_hand_size(deck, lands + more, game),
                xlhyper.mulligan_find(deck, lands, 8 - row, 3, game),
                xlhyper.lands_suggested(deck, 2.53 + more / 10, None, game),
            ],
            rel=0,
            abs=1e-10,
        )
        for row, more in enumerate(range(-3, 4), 1)
    ]


def typed(inputs):
    return {f"My deck!{place}": value for place, value in zip(INPUTS, inputs, strict=True)}


@pytest.fixture(scope="module")
def copy():
    cells = {place: formula for row in range(1, 8) for place, formula in row_of(row).items()}
    copy, report = shared(build({**typed(RETYPED[0]), **column("A", range(-3, 4)), **cells}), strict=True)
    assert report.live_cells == 42
    assert not schema_errors(copy)
    return copy


@pytest.mark.parametrize("inputs", RETYPED)
def test_in_libreoffice(inputs, copy, calc):
    assert calc.recalculate(copy, typed(inputs)).rows("B1:G7") == expected(*inputs)


def in_gnumeric(copy, inputs, folder, *, as_arrays):
    book = openpyxl.load_workbook(io.BytesIO(copy))
    for place, value in zip(INPUTS, inputs, strict=True):
        book["My deck"][place] = value
    for row in book["Odds"]["B1:D7"] if as_arrays else ():
        for cell in row:
            cell.value = ArrayFormula(cell.coordinate, cell.value)
    book.save(out := io.BytesIO())
    return [[cell.value for cell in row] for row in gnumeric.recalculated(out.getvalue(), folder)["Odds"]["B1:G7"]]


@pytest.mark.parametrize("inputs", RETYPED)
def test_in_gnumeric_once_land_drops_are_entered_as_array_formulas(inputs, copy, tmp_path):
    assert in_gnumeric(copy, inputs, tmp_path, as_arrays=True) == expected(*inputs)


def test_a_program_that_would_take_an_arrays_first_number_shows_an_error(copy, tmp_path):
    assert {cell for row in in_gnumeric(copy, RETYPED[0], tmp_path, as_arrays=False) for cell in row[:3]} == {"#NUM!"}


def test_keep_in_one_cell_stays_live_and_a_range_is_frozen(calc):
    cells = {"A1": 2, "B1": 4, "C1": "=LAND_DROPS(60,24,4,,,,A2)", "C2": ("=LAND_DROPS(60,24,4,,,,A1:B1)", 0.5)}
    copy, report = shared(build({**cells, "C3": ("=MULLIGAN_HAND_SIZE(60,24,,{2,4})", 6.5)}))
    assert [loss.where for loss in report.frozen] == ["Odds!C2", "Odds!C3"]
    assert report.frozen[0].reason == "keep in LAND_DROPS is a range, not one value"
    for keep in (None, "None"):
        assert calc.recalculate(copy, {"A2": keep}).cell("C1") == approx(xlhyper.land_drops(60, 24, 4, keep=keep))
    assert calc.recalculate(copy, {"A2": 2}).cell("C1") == "#VALUE!"


def test_a_fraction_that_is_no_count_stays_live(calc):
    copy, _ = shared(build({"A1": ("=LANDS_SUGGESTED(60,2.53)", 24.397)}), strict=True)
    assert calc.recalculate(copy).cell("A1") == approx(19.59 + 1.9 * 2.53, abs=1e-12)
