"""The add-in's VBA, calling xlwings' real Windows code. Excel, Windows and xlwings' DLL are stood in for."""

import re
from math import comb
from pathlib import PureWindowsPath

import pytest
import xlwings
from pyopenvba import ExcelFile
from pyopenvba.interpreter import MISSING, parse_module

from tests.hosts.fake_excel import (
    DIV0,
    NA,
    NUM,
    SPILL,
    VALUE,
    Excel,
    FakeWindows,
    Formula,
    Range,
    built_modules,
    without_events,
)
from tests.support.examples import ANSWERING
from xlhyper.errors import XlhyperError
from xlhyper.formulas import in_cells
from xlhyper.formulas.catalogue import CATALOGUE, COMMON
from xlhyper.hosts.windows import python_settings, server, xlam

ONE_LAND = pytest.approx(1 - comb(36, 7) / comb(60, 7))
ADVICE = (
    " Open Check xlhyper in the Start menu, or run xlhyper doctor."
    " To try again, restart Excel, or press Alt+F8 and run XlhyperRetry."
)


@pytest.fixture
def windows():
    return FakeWindows()


@pytest.fixture
def excel(windows):
    return Excel(windows)


@pytest.mark.parametrize("name", [function.name for function in ANSWERING])
def test_each_wrapper_gives_pythons_answer_or_a_real_error(excel, name):
    first, *others = values = CATALOGUE[name].example.arguments
    expected = in_cells.call(CATALOGUE[name], values)
    assert excel.formula(name, *values) == expected
    assert excel.formula(name, *map(Range, values)) == expected
    assert not isinstance(first, int) or excel.formula(name, -first, *others) == NUM
    assert excel.formula(name, Range(None), *others) == VALUE
    assert excel.formula(name, Range(DIV0), *others) == DIV0


def test_errors_are_real_inside_rows_columns_and_grids(excel):
    assert excel.formula("HYPER_ATLEAST", 60, Range([[24, 70, "x"]]), 7) == [ONE_LAND, NUM, VALUE]
    assert excel.formula("HYPER_ATLEAST", 60, [24, 70], 7) == [ONE_LAND, NUM]
    assert excel.formula("HYPER_ATLEAST", 60, Range([[24], [SPILL]]), 7) == [[ONE_LAND], [SPILL]]
    assert excel.formula("HYPER_COPIES_NEEDED", 60, Range([[1], [61]]), Range([[1, 2]]), 0.5) == [[30, NA], [NUM, NUM]]


def test_a_blank_or_skipped_argument_is_the_default(excel):
    assert excel.formula("HYPER_ATLEAST", 60, 24, 7, Range(None)) == ONE_LAND
    assert excel.formula("CARDS_SEEN", 3, MISSING, "commander") == 10


def test_only_the_used_part_of_a_whole_column_is_sent(excel):
    column = Range(
        [["4 Opt"], ["20 Island"], *[[None]] * 3, ["9 Plains"]], used_rows=5
    )  # the Plains would show if sent
    assert excel.formula("LIST_COUNT", column, "land") == 20


def test_a_reason_in_a_sentence(excel):
    assert excel.formula("HYPER_ATLEAST", 60, 73, 7) == NUM
    assert excel.formula("HYPER_WHY") == "Copies (73) is more than deck_size (60)."


def test_a_range_of_several_areas_is_refused(excel):
    assert excel.formula("MULTI_HYPER_ATLEAST", 60, Range(4, areas=2), 7) == VALUE


def test_the_list_of_errors_stays_text(excel):
    excel.formula("HYPER_COPIES_NEEDED", 60, 1, 2, 0.5)
    assert excel.formula("HYPER_ERRORS")[1][:2] == ["HYPER_COPIES_NEEDED", "N/A"]


@pytest.mark.parametrize(
    "cells", [Formula(), [[Formula(4), Formula()]], [[4, None], [Formula(), 4]]], ids=["one", "formulas", "mixed"]
)
def test_a_cell_that_is_not_yet_calculated_does_not_reach_python(excel, windows, cells):
    assert excel.formula("HYPER_ATLEAST", 60, 70, 7) == NUM
    assert excel.formula("HYPER_ATLEAST", 60, Range(cells), Range(7)) == VALUE
    assert excel.formula("HYPER_ATLEAST", 60, 24, 7, Range(cells)) == VALUE  # not the default's answer
    assert excel.formula("HYPER_ERRORS", Range(cells)) == VALUE
    assert windows.calls == 1
    assert excel.formula("HYPER_ERRORS")[1][2] == "copies (70) is more than deck_size (60)"


def test_calculated_cells_and_true_blanks_do(excel):
    assert excel.formula("HYPER_ATLEAST", 60, Range(Formula(24)), 7, Range(Formula(""))) == ONE_LAND
    assert excel.formula("HYPER_ATLEAST", 60, 24, 7, Range([[Formula(1), None]])) == [ONE_LAND] * 2
    assert excel.formula("HYPER_ATLEAST", 60, 24, 7, Range([[1, None]])) == [ONE_LAND] * 2


@pytest.mark.parametrize(
    ("can_start_a_workbook", "dialogs", "shown"),
    [
        (False, [["EDTBX"], ["EDTBX", "ScrollBar"]], NA),
        (False, [], 9),
        (False, [["EDTBX"]], 9),
        (True, [["ScrollBar"]], 9),
    ],
    ids=["the Function Wizard", "opening a workbook", "Goal Seek", "a dialog of another Excel"],
)
def test_only_the_function_wizard_stops_a_calculation(excel, can_start_a_workbook, dialogs, shown):
    excel.can_start_a_workbook, excel.dialogs = can_start_a_workbook, dialogs
    assert excel.formula("CARDS_SEEN", 3) == shown
    assert len(excel.launches) == (0 if shown is NA else 1)


def test_python_starts_once_and_again_after_it_is_closed(excel, windows):
    assert [excel.formula("CARDS_SEEN", turn) for turn in (1, 2, 3)] == [7, 8, 9]
    assert len(excel.launches) == 1
    windows.running = False
    assert (excel.formula("CARDS_SEEN", 3), len(set(excel.launches))) == (9, 2)


@pytest.mark.parametrize("conda", [None, PureWindowsPath(r"C:\mini conda")])
def test_the_vba_and_doctor_start_python_alike(excel, windows, monkeypatch, conda):
    monkeypatch.setattr("locale.getencoding", lambda: "cp1252")
    monkeypatch.setenv("COMSPEC", r"C:\Windows\cmd.exe")
    python = python_settings.Python(PureWindowsPath(windows.PYTHON), conda)
    windows.files[windows.SETTINGS] = '\r\n"SHOW CONSOLE","True"\r\n' + python_settings.content(python).decode("cp1252")
    assert excel.formula("CARDS_SEEN", 3) == 9
    assert excel.launches == [server.command(python)]


TIMED_OUT = "Could not activate Python COM server, hr = -2147221164"
EXITED = "Python process exited before it was possible to create the interface object.\nCommand: python"
NO_MODULE = "ModuleNotFoundError: No module named 'xlhyper'"


@pytest.mark.parametrize(
    ("fault", "reason", "launches"),
    [
        (lambda windows: windows.files.pop(windows.SETTINGS), "The add-in's settings name no Python", 0),
        (lambda windows: windows.files.pop(windows.PYTHON), f"{FakeWindows.PYTHON} is gone", 0),
        (
            lambda windows: windows.files.pop(windows.DLL),
            f"xlwings64-{xlwings.__version__}.dll is not beside {FakeWindows.PYTHON}",
            0,
        ),
        (lambda windows: setattr(windows, "refusal", EXITED), f"{FakeWindows.PYTHON} stopped as it started", 1),
        (lambda windows: setattr(windows, "refusal", TIMED_OUT), TIMED_OUT, 1),
        (lambda windows: setattr(windows, "import_error", f"{NO_MODULE}\n  File x.py"), NO_MODULE, 1),
    ],
    ids=["no settings", "no Python", "no DLL", "Python stops", "Python hangs", "no xlhyper"],
)
def test_a_failed_start_is_remembered_with_its_reason_until_a_retry(excel, windows, fault, reason, launches):
    fault(windows)
    assert [excel.formula("CARDS_SEEN", turn) for turn in (1, 2, 3)] == [VALUE] * 3
    assert excel.formula("HYPER_ERRORS") == f"Python did not start: {reason}.{ADVICE}"
    assert excel.formula("LIST_REPORT", "20 Forest", *[MISSING] * 14, "reason") == excel.formula("HYPER_ERRORS")
    assert excel.formula("LIST_REPORT", "20 Forest") == VALUE
    assert len(excel.launches) == launches

    excel.system = FakeWindows()
    assert excel.formula("CARDS_SEEN", 3) == VALUE
    excel.vba.run("XlhyperRetry")
    assert (excel.full_calculations, excel.formula("CARDS_SEEN", 3)) == (1, 9)
    assert excel.formula("HYPER_ERRORS")[0] == ["Function", "Error", "Reason"]


def test_one_failed_call_does_not_stop_the_others(excel, windows):
    windows.call_error = "MemoryError\n  File x.py"
    assert excel.formula("CARDS_SEEN", 3) == VALUE
    assert excel.formula("HYPER_ERRORS") == f"Python did not answer: MemoryError.{ADVICE}"
    windows.call_error = None
    assert (excel.formula("CARDS_SEEN", 3), len(excel.launches)) == (9, 1)


def test_help_is_registered_once_a_workbook_shows(excel):
    excel.vba.run("Workbook_Open", module="ThisWorkbook")
    assert excel.described == []
    excel.has_window = True
    for _ in range(2):
        excel.vba.run("host_WorkbookActivate", [excel], module="ThisWorkbook")
    assert [(macro, summary, arguments) for macro, summary, _, arguments in excel.described] == [
        (f"'xlhyper.xlam'!{name}", function.help, [argument.tip for argument in function.arguments] or [""])
        for name, function in CATALOGUE.items()
    ]
    categories = {macro.partition("!")[2]: category for macro, _, category, _ in excel.described}
    assert {name for name in categories if categories[name] == "xlhyper"} == set(COMMON)
    assert sorted(set(categories.values())) == ["xlhyper", "xlhyper: more"]
    assert all(len(text) <= 255 for _, summary, _, arguments in excel.described for text in (summary, *arguments))
    assert excel.saved  # or Excel would ask whether to save the add-in


def test_the_source_keeps_vbas_rules():
    assert "Module1" not in built_modules()
    for name, source in built_modules().items():
        parse_module(without_events(source), name=name)
        assert max(map(len, source.splitlines())) <= 1023
        assert not re.search(r"(.* _\r?\n){25}", source)
        assert source.startswith(f'Attribute VB_Name = "{name}"')


def test_it_uses_this_xlwings_and_takes_no_orders_from_a_workbook():
    modules = built_modules()
    assert all(f'Lib "xlwings{bits}-{xlwings.__version__}.dll"' in modules["xlhyper_start"] for bits in (32, 64))
    assert "BSD 3-clause license" in modules["xlwings"]
    assert not re.search(r"\b(Function|Sub)\b", modules["xlwings"])
    assert not re.search(r"(?m)^ *(Public )?Declare", "".join(modules.values()))
    assert [name for name, source in modules.items() if "ActiveWorkbook" in source] == ["xlhyper_menu"]


def test_an_xlwings_with_other_vba_is_refused(tmp_path, monkeypatch):
    with ExcelFile(xlam._TEMPLATE) as template:
        template.set_module("xlwings", template.get_module("xlwings").replace("mode As Long", "mode As String"))
        template.save(tmp_path / "future.xlam")
    monkeypatch.setattr(xlam, "_TEMPLATE", tmp_path / "future.xlam")
    with pytest.raises(XlhyperError, match="cannot build the add-in from xlwings"):
        xlam.build()
