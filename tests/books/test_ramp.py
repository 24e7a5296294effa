"""The ramp template, with its inputs retyped in LibreOffice, against an exact count."""

import io

import openpyxl
import pytest

from tests.support.books import answer, beside, cached, table, template
from tests.support.ramp import DEFAULTS, chance, figures
from xlhyper.books.templates import build
from xlhyper.errors import XlhyperError


def check(rows, typed, every=1):
    shown = list(figures(rows, typed))
    assert len(shown) > 60
    for figure, question in shown[::every]:
        assert figure == pytest.approx(chance(typed, *question), abs=0.001), question


def test_the_named_results_and_cached_values():
    book = openpyxl.load_workbook(io.BytesIO(template("ramp")), data_only=True)
    named = {
        name: book[sheet][cell].value
        for name in (*DEFAULTS, "on_time", "turn_early")
        for sheet, cell in book.defined_names[name].destinations
    }
    results = {"on_time": chance(DEFAULTS, 37, 10, 4, 4), "turn_early": chance(DEFAULTS, 37, 10, 3, 4)}
    assert named == pytest.approx(DEFAULTS | results, abs=0.001)
    check(cached(template("ramp"))["Ramp"], DEFAULTS, every=3)


@pytest.mark.parametrize(
    "changes",
    [
        {"lands": 30, "ramp": 17, "mana": 6},
        {"deck_size": 59, "lands": 24, "ramp": 1, "mana": 2, "game": "Brawl", "going": "average"},
        {"deck_size": 40, "lands": 17, "ramp": 5, "sol_ring": "no", "mana": 3, "game": "magic", "going": "draw"},
        {"lands": 40, "ramp": 8, "mana": 5, "keep_commander": [[2, 4], [1, 5], [2, 7], [1, 4]]},
    ],
)
def test_ramp_is_within_a_tenth_of_a_point(calc, changes):
    sheets = calc.recalculate(template("ramp"), changes)
    assert sheets.errors() == []
    check(sheets["Ramp"], DEFAULTS | changes, every=3)


def test_a_deck_that_cannot_be_counted_closely_gets_a_dash_or_a_sentence(calc):
    # With 62 spells, Sol Ring leaves room for 61 rocks, and more lands leave less.
    crowded = calc.recalculate(template("ramp"), {"lands": 46, "ramp": 48})
    assert crowded.errors() == [] and table(crowded["Ramp"], "Lands", 1)[-1][5] == "–"
    loose = calc.recalculate(template("ramp"), {"lands": 28, "ramp": 20, "keep_commander": [[0, 7]] * 4})
    assert loose.errors() == [] and beside(loose["Ramp"], "On time or sooner") == ""
    assert answer(loose["Ramp"]).startswith("Too many games start on one land or a small hand")
    with pytest.raises(XlhyperError, match=r"cannot take this deck\. Too many games"):
        build("ramp", {"lands": 12})
