"""A workbook's edition for xlwings Lite, as a file. tests/hosts/test_pyodide.py works it out."""

import json
import re
from functools import cache

import pytest
from lxml import etree

from tests.support.books import answer, cached, template
from tests.support.schema import MAIN, schema_errors
from tests.xlsx.share.books import build, formulas, parts_of, replaced, shared
from xlhyper.cli import main
from xlhyper.decks.reader import read_stored
from xlhyper.version import __version__
from xlhyper.xlsx.lite.edition import for_lite
from xlhyper.xlsx.package import Package

SETTINGS, PANES = "xl/webextensions/webextension1.xml", "xl/webextensions/taskpanes.xml"


@cache
def deck():
    return for_lite(template("deck"))


def small(**more_cells):
    return for_lite(build({"A1": ('=IF(TRUE,CARDS_SEEN(3),"CARDS_SEEN(3)")', 9), **more_cells}))


def test_the_deck_workbook_passes_the_schema_check_and_shows_the_same():
    assert schema_errors(deck()) == []
    assert cached(deck()) == cached(template("deck"))
    assert read_stored(deck()) == read_stored(template("deck"))


def test_each_call_is_spelled_for_lite_as_a_dynamic_array_and_is_listed():
    parts = parts_of(deck())
    sheets = (etree.fromstring(parts[part]) for part in Package(deck()).sheets().values())
    calling = [f for sheet in sheets for f in sheet.iter(MAIN + "f") if re.search(r"LIST_\w+\(|HYPER_", f.text)]
    called = {name for formula in calling for name in re.findall(r"\w*(?:LIST|HYPER)_\w+(?=\()", formula.text)}
    assert {(formula.get("t"), formula.getparent().get("cm")) for formula in calling} == {("array", "1")}
    listed = {each.text for each in etree.fromstring(parts[SETTINGS]).iter("{*}customFunctionIds")}
    assert called == listed == {"_xldudf_LIST_REPORT", "_xldudf_LIST_CARDS"}


def test_lite_is_told_to_take_xlhyper_from_the_wheel_and_never_by_its_name():
    package = Package(deck())
    assert PANES in [link.target for link in package.links("")]
    assert [(link.id, link.target) for link in package.links(PANES)] == [("rId1", SETTINGS)]
    stored = {
        each.get("name"): json.loads(each.get("value")) for each in package.read(SETTINGS).findall(".//{*}property")
    }
    *others, ours = stored["requirements.txt"].split()
    assert ours == f"/data/xlhyper-{__version__}-py3-none-any.whl" and "xlhyper" not in "".join(others)


def test_text_that_looks_like_a_call_is_left():
    assert formulas(small()) == {"A1": 'IF(TRUE,_xldudf_CARDS_SEEN(3),"CARDS_SEEN(3)")'}


def test_a_copy_for_friends_has_the_figures_and_no_trace_of_lite(calc):
    copy, _ = shared(deck())
    assert schema_errors(copy) == []
    assert not [name for name, part in parts_of(copy).items() if re.search(b"webextension|_xldudf_", part)]
    assert answer(calc.recalculate(copy)["Deck"]) == answer(cached(deck())["Deck"])


@pytest.mark.parametrize(
    "in_use",
    [
        lambda: replaced(small(), SETTINGS, "# and choose Restart", "import pandas  #"),
        lambda: small(B1=('=_xldudf_HELLO("World")', "Hello World!")),
    ],
    ids=["the user's code", "another function"],
)
def test_lite_stays_in_a_copy_while_the_user_has_another_use_for_it(in_use):
    assert SETTINGS not in parts_of(shared(small())[0])
    assert parts_of(shared(in_use())[0])[SETTINGS] == parts_of(in_use())[SETTINGS]


def test_another_add_ins_pane_stays():
    another = '<wetp:taskpane dockstate="left" visibility="0" width="9" row="2"><wetp:webextensionref r:id="rId2"/>'
    package = Package(replaced(small(), PANES, "</wetp:taskpanes>", f"{another}</wetp:taskpane></wetp:taskpanes>"))
    package.add_part("xl/webextensions/webextension2.xml", b"<other/>", "application/xml", "urn:x/webextension", PANES)
    copy = Package(shared(package.to_bytes())[0])
    assert [pane.get("row") for pane in copy.read(PANES)] == ["2"] and [link.id for link in copy.links(PANES)] == [
        "rId2"
    ]


def test_the_command_writes_only_the_deck_workbook_for_lite(tmp_path, capsys):
    assert main(["new", "lands", "--formulas", "lite", "-o", str(tmp_path / "lands.xlsx")]) == 1
    assert "only the deck template" in capsys.readouterr().err and not (tmp_path / "lands.xlsx").exists()
    assert main(["new", "deck", "--formulas", "lite", "-o", str(tmp_path / "deck.xlsx")]) == 0
    assert (tmp_path / "deck.xlsx").read_bytes() == deck()
