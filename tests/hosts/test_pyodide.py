"""The built wheel and the Lite workbook in Pyodide, the Python of xlwings Lite. Lite itself runs only inside Excel."""

import zipfile
from functools import cache
from importlib.metadata import PathDistribution

import pytest
from packaging.requirements import Requirement

import xlhyper as x
from tests.books.deck.lists import BEARS, by_turn, check_live_tables, check_spells, goal_rows, pasted
from tests.hosts.fake_lite import Pyodide, Workbook
from tests.support.books import answer, close, figures, table, template
from tests.support.examples import ANSWERING, list_questions
from tests.support.shared import SHARED, needs_shared
from tools.release.downloads import build_wheel
from xlhyper.formulas import in_cells
from xlhyper.formulas.catalogue import CATALOGUE
from xlhyper.xlsx.lite.edition import WHEEL, for_lite


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    return build_wheel(tmp_path_factory.mktemp("dist"))


@pytest.fixture(scope="module")
def pyodide(wheel, tmp_path_factory):
    return Pyodide(wheel, tmp_path_factory.mktemp("pyodide"))


@cache
def lite_workbook():
    return for_lite(template("deck"))


def test_it_is_the_wheel_that_the_workbook_asks_for(wheel):
    assert wheel.name == WHEEL


def test_in_pyodide_it_needs_only_xlwings(wheel):
    (metadata,) = (folder for folder in zipfile.Path(wheel).iterdir() if folder.name.endswith(".dist-info"))
    pyodide = {"sys_platform": "emscripten", "platform_system": "Emscripten", "extra": ""}
    needs = map(Requirement, PathDistribution(metadata).requires)
    assert [need.name for need in needs if not need.marker or need.marker.evaluate(pyodide)] == ["xlwings"]


def test_the_plugin_loads_and_computes(pyodide):
    calls = [(function.name, function.example.arguments) for function in ANSWERING]
    column, questions = list_questions()
    calls += [(name, [column, *values]) for name, values in questions]
    calls += [("HYPER_ATLEAST", [[[60]], [[24], [70]], [[7, "x"]], None]), ("HYPER_EXACT", [10**7, 5000, 5000, 2])]
    *answers, unknown = pyodide.answers([*calls, ("LIST_CARDS", ["4 Ash's Quip", None, True])])
    assert unknown[1][-1] == "not known: xlhyper cannot go online in this spreadsheet"
    for (name, values), given in zip(calls, answers, strict=True):
        expected = in_cells.call(CATALOGUE[name], values)
        # Since Python 3.12, a sum of floats may differ in its last digit, and so may a deck's average.
        is_average = name == "LIST_CASTABLE"
        assert flat(given) == (pytest.approx(flat(expected), abs=1e-14) if is_average else flat(expected)), name


def flat(given):
    return [cell for row in given for cell in row] if isinstance(given, list) else [given]


@needs_shared
@pytest.mark.parametrize(
    ("name", "game"), [("winners/premodern-02.txt", "magic"), ("precons/soc-silverquill-influence.txt", "commander")]
)
def test_a_pasted_list_gets_pythons_figures(pyodide, name, game):
    lines = (SHARED / name).read_text(encoding="utf-8").splitlines()
    sheets = Workbook(lite_workbook(), pyodide).after({"decklist": pasted(lines), "questions": [["land>=4"]]})
    assert sheets.errors() == []
    check_spells(sheets, lines)
    check_live_tables(sheets, x.list_count(lines), x.list_count(lines, "land"), game=game)
    assert goal_rows(sheets["Questions"], "Goal") == close([by_turn(lines, "land>=4", keep="usual")])
    assert answer(sheets["Deck"]) == x.list_report(lines)[1][0]


def test_each_bad_goal_and_what_if_gets_its_own_reason(pyodide):
    goals = {"lnad": 'the nearest is "land"', "land>=": "number", "(Shock OR Forest": "expected AND, OR or )"}
    changes = {"-9 Mountain": "Mountain", "-1 Plains": "Plains", "+1 Forrest Gump": "Gump"}
    typed = {"questions": [[goal] for goal in (*goals, "Shock")], "changes": [[change] for change in changes]}
    sheets = Workbook(lite_workbook(), pyodide).after({"decklist": pasted(BEARS), **typed})
    *bad, good = table(sheets["Questions"], "Goal")
    shown = dict(bad + table(sheets["Lands"], "Changes"))
    for asked, words in (goals | changes).items():
        assert words in shown[asked], asked
    assert [good[:10]] == close([by_turn(BEARS, "Shock", keep="lands", played=True)]) and sheets.errors() == []
    check_spells(sheets, BEARS)


def test_a_card_that_cannot_be_looked_up_gets_one_sentence_and_no_figure(pyodide):
    sheets = Workbook(lite_workbook(), pyodide).after({"decklist": pasted([*BEARS[:-1], "14 Newest Crossing"])})
    assert "Not known: Newest Crossing" in answer(sheets["Deck"]) and "cannot go online" in answer(sheets["Deck"])
    assert figures(sheets["Deck"]) == figures(sheets["Spells"]) == [] == sheets.errors()
