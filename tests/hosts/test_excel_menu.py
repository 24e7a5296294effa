"""The add-in's tab, from its buttons through its VBA to xlwings' server.

On Windows, or under tools/wine.sh, the DLL, the server and the clipboard are real. Elsewhere they are stood in for.
"""

import io
import sys
from types import SimpleNamespace

import openpyxl
import pytest

from tests.books.deck.lists import BEARS
from tests.hosts.fake_excel import FakeWindows
from tests.hosts.fake_ribbon import NO, YES, ExcelWithRibbon, buttons
from tests.hosts.real_windows import RealWindows
from tests.support.schema import schema_errors
from tests.support.shared import ROOT
from tests.xlsx.share.books import build, formulas, parts_of
from xlhyper.books.deck.workbook import EXAMPLE
from xlhyper.decks.reader import read_stored

FIXTURES = ROOT / "tests/books/fixtures"
AWKWARD = ["=1+1", "+4 Opt", "- 4 Opt", "@home", "'Tis a line", "4-4", "007"]


@pytest.fixture
def system(request):
    if sys.platform != "win32":
        yield FakeWindows()
        return
    request.getfixturevalue("profile")
    assert request.getfixturevalue("xlhyper")("install", "excel")[0] == 0
    windows = RealWindows()
    yield windows
    windows.stop_python()


@pytest.fixture
def copy(monkeypatch):
    """Put text on the clipboard, or with None empty it."""

    def on_windows(text):
        import win32clipboard as clipboard

        clipboard.OpenClipboard()
        clipboard.EmptyClipboard()
        if text is not None:
            clipboard.SetClipboardText(text, clipboard.CF_UNICODETEXT)
        clipboard.CloseClipboard()

    def elsewhere(text):
        clipboard = SimpleNamespace(CF_UNICODETEXT=13, OpenClipboard=lambda: None, CloseClipboard=lambda: None)
        clipboard.IsClipboardFormatAvailable = lambda _: text is not None
        clipboard.GetClipboardData = lambda _: text
        monkeypatch.setitem(sys.modules, "win32clipboard", clipboard)

    return on_windows if sys.platform == "win32" else elsewhere


def with_workbook(system, path, content):
    path.write_bytes(content)
    return ExcelWithRibbon(system, path)


def column(excel, letter, last_row):
    """From row 2 down."""
    return [excel.model.sheet(1).value(f"{letter}{row}") for row in range(2, last_row + 1)]


def is_live(content):
    return any(b"LIST_REPORT(" in part for part in parts_of(content).values())


def small_deck_workbook(deck_format="4"):
    """Only what a paste looks at: a list of 12 rows, with a split line, and a line below its last row."""

    def as_text(book, sheet):
        sheet.set_column("B:B", None, book.add_format({"num_format": "@"}))

    names = {"xlhyper_deck_format": f"={deck_format}", "pasted_cells": "=Odds!$B$3:$D$14"}
    return build(
        {"B2": "Your list", "B3": "4 Opt", "B4": 4, "C4": "Shock", "B16": "9 Island", "E4": "mine"},
        names=names,
        more=as_text,
    )


def test_the_tab_has_the_four_commands():
    assert list(buttons()) == ["New deck workbook", "Paste list", "Save a copy for friends", "Update this workbook"]


def test_new_opens_a_live_deck_workbook_and_leaves_no_file(system):
    excel = ExcelWithRibbon(system)
    assert excel.press("Paste list") == ["Open a workbook first, and enable editing if you are asked to."]
    assert excel.press("New deck workbook") == []
    ((path, content),) = excel.templates
    stored = read_stored(content)
    assert stored.lines == [[line] for line in EXAMPLE] and is_live(content)
    assert excel.full_calculations == 1 and not path.parent.exists() and schema_errors(content) == []


def test_paste_replaces_the_whole_list_with_text_and_can_be_undone(system, copy, tmp_path):
    excel = with_workbook(system, tmp_path / "deck.xlsx", small_deck_workbook())
    sheet = excel.model.sheet(1)
    before = sheet.value("A1:E16")
    copy("\r\n".join(["", *AWKWARD, "", "1 Lim-Dûl's 遊戯", ""]))
    assert excel.press("Paste list") == []
    assert column(excel, "B", 16) == ["Your list", *AWKWARD, None, "1 Lim-Dûl's 遊戯", *[None] * 5]
    assert sheet.value("C4:E4") == [[None, None, "mine"]]
    excel.undo()
    assert sheet.value("A1:E16") == before


def test_a_paste_that_cannot_be_made_leaves_the_list(system, copy, tmp_path):
    excel = with_workbook(system, tmp_path / "deck.xlsx", small_deck_workbook())
    before = column(excel, "B", 16)
    for text, reason in ((None, "holds no text"), ("\n".join(BEARS * 2), "has 14 lines and there is room for 12")):
        copy(text)
        (message,) = excel.press("Paste list")
        assert reason in message
    copy("4 Opt")
    excel.model.sheet(1).sheet.Protect()
    (message,) = excel.press("Paste list")
    assert "protected" in message and column(excel, "B", 16) == before and excel.on_undo is None


def test_elsewhere_paste_fills_the_column_and_asks_before_it_overwrites(system, copy, tmp_path):
    cells = {"B4": ("=1+1", 2), "B6": 4, "B9": "mine"}
    content = build(cells, more=lambda _, sheet: sheet.write_string("B2", "=x"))
    excel = with_workbook(system, tmp_path / "own.xlsx", content)
    sheet = excel.model.sheet(1)
    copy("4 Opt\n=2+2")
    sheet.sheet.vba_get("Range", ["A2"]).Select()
    assert excel.press("Paste list") == [] and column(excel, "A", 4) == ["4 Opt", "=2+2", None]

    sheet.sheet.vba_get("Range", ["B2"]).Select()
    assert excel.press("Paste list", NO) == ["Replace what is in B2:B6 with your list?"]
    assert sheet.value("B2") == "=x"
    excel.press("Paste list", YES)
    assert column(excel, "B", 9) == ["4 Opt", "=2+2", *[None] * 5, "mine"]
    excel.undo()
    assert (sheet.value("B2"), sheet.formula("B4"), sheet.value("B6")) == ("=x", "=1+1", 4)


def test_a_copy_for_friends_is_of_the_screen_and_replaces_nothing_unasked(system, tmp_path):
    content = build(
        {"A1": 24, "B1": ("=HYPER_ATLEAST(60,A1,7,2)", 0.857), "B2": ("=HYPER_DRAWS_NEEDED(60,4,1,0.5)", 10)}
    )
    original = tmp_path / "Zoë's v1.2.xlsx"
    excel = with_workbook(system, original, content)
    excel.model.sheet(1).set_value("C1", "not saved")
    assert excel.press("Save a copy for friends") == []
    assert excel.offered == (str(tmp_path / "Zoë's v1.2 for friends.xlsx"), "Excel workbook (*.xlsx),*.xlsx")

    excel.save_as, saved = original, tmp_path / "copy.xlsx"
    assert "never changed" in excel.press("Save a copy for friends")[0]
    saved.write_text("mine")
    excel.save_as = tmp_path / "copy"
    assert excel.press("Save a copy for friends", NO) == ["There is already a file copy.xlsx. Replace it?"]
    assert saved.read_text() == "mine"
    _, message = excel.press("Save a copy for friends", YES)
    assert "1 cell stayed live" in message and "Odds!B2: HYPER_DRAWS_NEEDED needs the add-in" in message
    assert "HYPGEOM.DIST" in formulas(saved.read_bytes())["B1"] and excel.calculations == 1
    assert openpyxl.load_workbook(io.BytesIO(saved.read_bytes())).active["C1"].value == "not saved"
    assert original.read_bytes() == content


def test_update_opens_an_earlier_workbook_whole(system, copy):
    old = FIXTURES / "deck_format_3.xlsx"
    excel = ExcelWithRibbon(system, old)
    copy("4 Opt")
    assert "choose Update this workbook first" in excel.press("Paste list")[0]
    assert "The old one is unchanged" in excel.press("Update this workbook")[0]
    ((path, content),) = excel.templates
    before, after = read_stored(old.read_bytes()), read_stored(content)
    assert (after.lines, after.corrections) == (before.lines, before.corrections) and is_live(content)
    assert after.inputs.items() >= before.inputs.items() and path.name == "deck_format_3 updated.xlsx"


def test_a_python_that_cannot_start_is_a_message():
    excel = ExcelWithRibbon(FakeWindows())
    del excel.system.files[FakeWindows.PYTHON]
    (message,) = excel.press("New deck workbook")
    assert message.startswith(f"Python did not start: {FakeWindows.PYTHON} is gone.") and excel.templates == []
