"""The turn functions deal and draw by each game's rules: in Python, as plain forms and as LAMBDAs."""

import io
from itertools import product
from math import comb

import ironcalc
import openpyxl
import pytest

import xlhyper as x
from tests.support.brute_force import DEALS, hand_and_draws
from xlhyper.xlsx.embed.lambdas import embed
from xlhyper.xlsx.package import Package
from xlhyper.xlsx.rewriter import rewrite

SEATS = list(product([0, 1, 2, 5], ["play", "draw"], DEALS))
CALLS = ("CARDS_SEEN(A#,B#,C#)", "HYPER_BY_TURN(40,3,A#,1,B#,C#)", "HYPER_FROM_HAND(40,3,1,A#,2,B#,C#)")


def expected(turn, going, game):
    hand, draws = hand_and_draws(game, going, turn)
    seen, left = hand + draws, 40 - hand
    return pytest.approx([seen, 1 - comb(37, seen) / comb(40, seen), 1 - comb(left - 2, draws) / comb(left, draws)])


def test_in_python():
    for turn, *seat in SEATS:
        by_turn, from_hand = x.hyper_by_turn(40, 3, turn, 1, *seat), x.hyper_from_hand(40, 3, 1, turn, 2, *seat)
        assert [x.cards_seen(turn, *seat), by_turn, from_hand] == expected(turn, *seat)


@pytest.mark.parametrize("form", ["plain", "lambda"])
def test_in_built_in_formulas(form, tmp_path):
    workbook = openpyxl.Workbook()
    for row, seat in enumerate(SEATS, 1):
        calls = ["=" + call.replace("#", str(row)) for call in CALLS]
        workbook.active.append([*seat, *(map(rewrite, calls) if form == "plain" else calls)])
    workbook.save(out := io.BytesIO())
    package = Package(out.getvalue())
    if form == "lambda":
        embed(package)
    (tmp_path / "book.xlsx").write_bytes(package.to_bytes())
    model = ironcalc.load_from_xlsx(str(tmp_path / "book.xlsx"), "en", "UTC")
    model.evaluate()
    for row, seat in enumerate(SEATS, 1):
        assert [model.get_cell_value(0, row, column) for column in (4, 5, 6)] == expected(*seat), seat
