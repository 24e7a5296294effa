"""The extension, installed by our command in a real LibreOffice."""

import ast
import io
import json
import os
import shlex
import sys
import zipfile
from itertools import pairwise
from math import comb

import openpyxl
import pytest
from lxml import etree
from openpyxl.utils import get_column_letter
from openpyxl.workbook.defined_name import DefinedName

import xlhyper
from tests.support.examples import ANSWERING, NUMERIC, list_questions
from tests.support.extension import run_xlhyper
from tests.support.libreoffice import Calc
from tests.support.shared import ROOT
from xlhyper.formulas import in_cells
from xlhyper.formulas.catalogue import CATALOGUE
from xlhyper.hosts.calc import oxt
from xlhyper.notation.ranges import as_rows

HEIGHT, WIDTH = 12, 10  # the room for each argument and each answer
TWO_LANDS = 1 - (comb(36, 7) + 24 * comb(36, 6)) / comb(60, 7)


def place(top, left, rows):
    corner = f"{get_column_letter(left + len(rows[0]) - 1)}{top + len(rows) - 1}"
    return corner if len(rows) == len(rows[0]) == 1 else f"{get_column_letter(left)}{top}:{corner}"


def assert_agrees_with_python(office, calls):
    typed, checks = {}, []
    for number, (function, values) in enumerate(calls):
        top, operands = 1 + number * HEIGHT, []
        for position, value in enumerate(values, 1):
            rows = [list(row) for row in as_rows(value, "a test value")]
            operands.append("" if value is None else place(top, 1 + position * WIDTH, rows))
            if value is not None:
                typed[operands[-1]] = rows
        expected = in_cells.call(function, values)
        formula = f"={function.name}({';'.join(operands)})"
        rows = expected if isinstance(expected, list) else [[expected]]
        typed[place(top, 1, rows)] = f"{{{formula}}}" if isinstance(expected, list) else formula
        checks.append((place(top, 1, rows), rows, (function.name, values)))
    sheets = office.recalculate(typed=typed)
    for cells, rows, call in checks:
        assert sheets.rows(cells) == rows, call


def test_every_function_gives_pythons_answer_to_the_last_digit(addin_calc):
    assert_agrees_with_python(addin_calc, [(function, function.example.arguments) for function in ANSWERING])


@pytest.mark.parametrize(("bad", "code"), [(-1, "#NUM!"), (2.5, "#NUM!"), ("many", "#VALUE!"), (None, "#VALUE!")])
def test_every_function_gives_real_errors(addin_calc, bad, code):
    calls = [(function, [bad, *function.example.arguments[1:]]) for function in NUMERIC]
    assert {in_cells.call(*call) for call in calls} == {code}
    assert_agrees_with_python(addin_calc, calls)


def test_a_grid_spoils_only_its_bad_cells(addin_calc):
    calls = [
        (function, [[[first], [-1], [None], [first + 1]], *others])
        for function in NUMERIC
        for first, *others in [function.example.arguments]
    ]
    assert_agrees_with_python(addin_calc, calls)


def test_sweeps_blanks_and_text(addin_calc):
    calls = [
        ("HYPER_ATLEAST", [60, [[20], [24], [70]], [[7, 8, "x"]], 3]),
        ("HYPER_ATLEAST", [60, [[20], [24], [26]], [[7], [8]]]),
        ("HYPER_ATLEAST", [" 60 ", 24, 7, [[None, 2]]]),
        ("HYPER_BETWEEN", [60, 24, 7, None, 3]),
        ("HYPER_COPIES_NEEDED", [60, 1, [[1, 2]], "90%"]),
        ("HYPER_COPIES_NEEDED", [60, 1, 2, 0.9]),
        ("MULTI_HYPER_BETWEEN", [60, [[24], [None], [8]], 7, [[2, None, 1]], [[4], [None], [None]]]),
        ("DECK_ODDS", [60, [[4], [3]], [["Lim-Dûl's Vault", "tutor"], ["Opt", None]], "[lim-dûl's vault] OR opt", 7]),
        ("LAND_DROPS", [99, 37, 4, None, "Draw", "commander", [[3, None], [2, 4]]]),
    ]
    assert_agrees_with_python(addin_calc, [(CATALOGUE[name], values) for name, values in calls])


def test_answers_and_errors_work_inside_other_formulas(addin_calc):
    sheets = addin_calc.recalculate(
        typed={
            "A1": "=1-HYPER_ATLEAST(60;24;CARDS_SEEN(0);2)",
            "A2": '=IFERROR(HYPER_ATLEAST(60;70;7);"caught")',
            "A3": '=IFNA(HYPER_COPIES_NEEDED(60;1;2;0.5);"none")',
            "A4": "=HYPER_ATLEAST(60;1/0;7)",
            "A5": "=HYPER_ATLEAST(60;HYPER_MEAN(1;2;3);7)",
        }
    )
    assert [row[0] for row in sheets.rows("A1:A5")] == [
        pytest.approx(1 - TWO_LANDS),
        "caught",
        "none",
        "#DIV/0!",
        "#NUM!",
    ]


def test_the_reason_for_an_error_is_listed(addin_calc):
    addin_calc.recalculate(typed={"A1": "=HYPER_ATLEAST(60;71;7)"})
    assert addin_calc.recalculate(typed={"A1:C2": "{=HYPER_ERRORS()}"}).rows("A1:C2") == [
        ["Function", "Error", "Reason"],
        ["HYPER_ATLEAST", "NUM", "copies (71) is more than deck_size (60)"],
    ]


def test_questions_about_a_pasted_list(addin_calc):
    column, calls = list_questions()
    typed = {f"A1:A{len(column)}": column, "C2:C3": calls[-1][1][-1]}
    for row, (name, values) in enumerate(calls[:-1], 1):
        typed[f"E{row}"] = f"={name}({';'.join(['A:A', *map(json.dumps, values)])})"
    typed["E5:E6"] = "{=LIST_CASTABLE(A1:A300;;;;;;C2:C3)}"
    typed["E7"] = '=LIST_COUNT(LIST_CARDS(A1:A300);"land")'
    *figures, grid = (in_cells.call(CATALOGUE[name], [column, *values]) for name, values in calls)
    assert addin_calc.recalculate(typed=typed).rows("E1:E7") == [*([figure] for figure in figures), *grid, figures[:1]]


def test_a_reason_stands_in_place_of_its_error_and_text_stays_text(addin_calc):
    sheets = addin_calc.recalculate(
        typed={
            "A1:A2": [["4 =1+1"], ["20 Forest"]],
            "C1": "=IFERROR(HYPER_ATLEAST(60;72;7);HYPER_WHY())",
            "C2": '=IFERROR(LIST_COUNT(A1:A9;"land");HYPER_WHY())',
            "C3": "=IFERROR(LIST_COUNT(A1:A9;Z1);HYPER_WHY())",
            "C4": "=INDEX(LIST_CARDS(A1:A9);2;2)",
        }
    )
    too_many, unknown, every_card, name = (row[0] for row in sheets.rows("C1:C4"))
    assert too_many == "Copies (72) is more than deck_size (60)." and unknown.startswith(
        'There is no card data for "=1+1"'
    )
    assert (every_card, name) == (24, "=1+1")


def test_a_fact_can_be_compared_and_fills_a_grid(addin_calc):
    typed = {"A1:A3": [["Opt"], ["Shock"], ["Nobody Knows"]], "B1:B3": '{=CARD_FACT(A1:A3;"mana value")}'}
    typed |= {"C1": '=IF(CARD_FACT(A1;"type")="Instant";1;0)', "C2": '=CARD_FACT(A9;"cost")', "C3": "=SUM(B1:B2)"}
    assert addin_calc.recalculate(typed=typed).rows("B1:C3") == [[1, 1], [1, "#VALUE!"], ["#N/A", 2]]


def test_a_blank_cell_means_what_it_does_in_excel(addin_calc):
    book, out = openpyxl.Workbook(), io.BytesIO()
    book.create_sheet("My inputs")["B2"] = 0
    book.defined_names["some_turn"] = DefinedName("some_turn", attr_text="'My inputs'!$B$1")
    book.save(out)
    drops, one_land = xlhyper.land_drops(60, 24, 4), xlhyper.hyper_atleast(60, 24, 7)
    cases = {
        '=MANA_CASTABLE(60;{12;12};{"B";"G"};Z1)': "#VALUE!",
        "=LAND_DROPS(60;24;4;Z1)": drops,
        "=LAND_DROPS(60;25;4;0)": 1,
        "=LAND_DROPS(60;24;4;;;;FALSE())": "#VALUE!",
        '=LAND_DROPS(60;24;4;;"play";;$Z$1)': drops,
        "=HYPER_ATLEAST(60;24;7;$'My inputs'.B1)": one_land,
        "=HYPER_ATLEAST(60;24;8;$'My inputs'.B2)": 1,
        '=SUM(MANA_CASTABLE(60;24;"G";"1G";some_turn))': xlhyper.mana_castable(60, 24, "G", "1G"),
        "=HYPER_MEAN(60;Z1;30)": "#VALUE!",
        # These two cannot be told apart, so neither gives a number.
        "=HYPER_BETWEEN(60;24;7;0;Z1)": "#VALUE!",
        "=HYPER_BETWEEN(60;24;7;0;0)": "#VALUE!",
    }
    sheets = addin_calc.recalculate(out.getvalue(), typed={f"A1:A{len(cases)}": [[formula] for formula in cases]})
    assert dict(zip(cases, (row[0] for row in sheets.rows(f"A1:A{len(cases)}")), strict=True)) == cases


def test_the_differences_that_the_manual_names(addin_calc):
    sheets = addin_calc.recalculate(
        typed={
            "B1:B3": [[True], ["=1/0"], [4]],
            "A1": "=HYPER_MEAN(60;INDEX(C1:C2;1);31)",  # a blank cell that a function picks is 0
            "A2": "=HYPER_MEAN(60;B1;30)",  # TRUE is 1
            "A3": "=HYPER_ATLEAST(60;24;7;C1:C1)",  # as a range, the blank is the default
            "A4": "=MULTI_HYPER_ATLEAST(60;B2:B3;7)",  # Calc refuses a range that holds an error
            "A5": "=CARDS_SEEN(3;C1;C1)",  # where 0 means nothing, it is taken for a blank
            "A6": "=IF(HYPER_MEAN(60;4;7)<1;IF(B3=4;1;2);0)",  # Calc takes every answer for an array
            "A7": "=IF(SUM(HYPER_MEAN(60;4;7))<1;IF(B3=4;1;2);0)",
        }
    )
    one_land = pytest.approx(1 - comb(36, 7) / comb(60, 7))
    assert [row[0] for row in sheets.rows("A1:A7")] == [0, 0.5, one_land, "#Err:504", 9, "#Err:509", 1]


def test_calls_keep_their_names_in_a_saved_workbook(addin_calc, tmp_path):
    typed = {"A1": "=HYPER_ATLEAST(60;24;7;2)"}
    addin_calc.recalculate(typed=typed, save=tmp_path / "deck.xlsx")
    assert openpyxl.load_workbook(tmp_path / "deck.xlsx").active["A1"].value == "=HYPER_ATLEAST(60,24,7,2)"
    assert addin_calc.recalculate(tmp_path / "deck.xlsx").cell("A1") == pytest.approx(TWO_LANDS)
    addin_calc.recalculate(typed=typed, save=tmp_path / "deck.ods")
    assert b"ORG.XLHYPER.ADDIN.HYPERATLEAST(" in zipfile.ZipFile(tmp_path / "deck.ods").read("content.xml").upper()


def test_install_again_then_uninstall():
    office = Calc()
    try:
        steps = [
            ("doctor", "the extension is not installed"),
            ("install libreoffice", "Installed"),
            ("install libreoffice", "Installed"),
            ("doctor", "the extension is installed and current"),
            ("uninstall libreoffice", "Removed"),
            ("uninstall libreoffice", "not installed"),
        ]
        for command, expected in steps:
            done = run_xlhyper(office, *command.split())
            assert (done.returncode, done.stderr) == (0, "")
            assert expected in done.stdout
        assert office.recalculate(typed={"A1": "=HYPER_ATLEAST(60;24;7;2)"}).cell("A1") == "#NAME?"
    finally:
        office.close()


def test_the_extension_holds_help_and_only_code_that_python_3_10_reads():
    extension = zipfile.ZipFile(io.BytesIO(oxt.build()))
    for name in extension.namelist():
        if name.endswith(".py"):
            ast.parse(extension.read(name), name, feature_version=(3, 10))
    texts = [value.text for value in etree.fromstring(extension.read("CalcAddIns.xcu")).iter("value")]
    for function in CATALOGUE.values():
        help = texts[texts.index(function.name) + 1]
        assert help.startswith(function.help)
        assert ("Ctrl+Shift+Enter" in help) == (function.returns == "table")
        for argument in function.arguments:
            assert (argument.name, argument.tip) in pairwise(texts)


def test_the_extension_states_its_licence_and_the_libreoffice_that_it_needs():
    extension = zipfile.ZipFile(io.BytesIO(oxt.build()))
    description = etree.fromstring(extension.read("description.xml"))
    assert description.find(".//{*}LibreOffice-minimal-version").get("value") == "25.2"
    licence = description.find(".//{*}license-text").get("{http://www.w3.org/1999/xlink}href")
    assert extension.read(licence).decode().startswith((ROOT / "LICENSE").read_text(encoding="utf-8"))
    with_licences = {name.split("/")[1] for name in extension.namelist() if "/LICEN" in name}
    assert with_licences == {"truststore", "openpyxl", "et_xmlfile"}


@pytest.fixture
def unopkg_says(tmp_path, monkeypatch):
    if sys.platform == "win32":
        pytest.skip("the stand-in for unopkg is a shell script")

    def prepare(words, status=0):
        (tmp_path / "unopkg").write_text(f"#!/bin/sh\nprintf %s {shlex.quote(words)}\nexit {status}\n")
        (tmp_path / "unopkg").chmod(0o755)
        monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")

    return prepare


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("ERROR: Cannot run unopkg as root without --shared or --bundled option.", "without sudo"),
        ("ERROR: unopkg cannot be started. The lock file indicates it is already running.", "close it"),
        ("ERROR: cannot instantiate com.sun.star.loader.Python\nunopkg failed.", "cannot run Python"),
        ("ERROR: the disk\nis full", "unopkg failed: ERROR: the disk is full"),
    ],
)
def test_a_refusal_is_one_plain_line(xlhyper, unopkg_says, words, reason):
    unopkg_says(words, status=1)
    status, said = xlhyper("install", "libreoffice")
    assert status == 1 and reason in said


def test_doctor_sees_a_stale_or_disabled_extension(xlhyper, unopkg_says):
    listing = (
        "Identifier: org.xlhyper.other\n  Version: 9\nIdentifier: org.xlhyper\n  Version: {}\n  is registered: {}\n{}"
    )
    unopkg_says(listing.format("0.0.1", "yes", "Build 0123456789ab."))
    status, said = xlhyper("doctor")
    assert status == 1 and "stale: it comes from xlhyper 0.0.1" in said and "xlhyper install libreoffice" in said
    unopkg_says(listing.format("0.0.1", "no", oxt.stamp()))
    status, said = xlhyper("doctor")
    assert status == 1 and "switched off" in said


def test_without_libreoffice_the_file_can_still_be_built(xlhyper, tmp_path, monkeypatch):
    monkeypatch.setattr("shutil.which", lambda *_, **__: None)
    status, said = xlhyper("install", "libreoffice")
    assert status == 1 and "--output xlhyper.oxt" in said
    output = tmp_path / "xlhyper.oxt"
    assert xlhyper("install", "libreoffice", "--output", output)[0] == 0
    assert zipfile.ZipFile(output).testzip() is None
    assert "already exists" in xlhyper("install", "libreoffice", "--output", output)[1]
    assert xlhyper("install", "libreoffice", "--output", output, "--force")[0] == 0
    assert "must end in .oxt" in xlhyper("install", "libreoffice", "--output", tmp_path / "xlhyper.zip")[1]
    assert list(tmp_path.iterdir()) == [output]
