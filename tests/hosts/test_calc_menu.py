"""The extension's menu, chosen by its labels in a real LibreOffice."""

import io
import shutil

import openpyxl
import pytest

import xlhyper as x
from tests.books.deck.lists import BEARS, check_live_tables, check_spells
from tests.support.books import answer, cached, figures, template, under
from tests.support.libreoffice import on_screen
from tests.support.schema import schema_errors
from tests.support.shared import ROOT
from tests.xlsx.share.books import formulas, parts_of
from xlhyper.books.deck.workbook import EXAMPLE
from xlhyper.decks.own_workbook import SHEETS
from xlhyper.decks.reader import read_stored
from xlhyper.xlsx.lite.edition import for_lite

NEW, PASTE, SHARE, UPDATE = "New deck workbook", "Paste list", "Save a copy for friends", "Update this workbook"
FIXTURES = ROOT / "tests/books/fixtures"
AWKWARD = ["=1+1", "+4 Opt", "- 4 Opt", "@home", "'Tis a line", "4-4", "007", "1 Lim-Dûl's 遊戯"]


@pytest.fixture
def folder(office, request):
    """One in which LibreOffice's user may write."""
    path = office.home / request.node.originalname
    path.mkdir()
    path.chmod(0o777)
    yield path
    shutil.rmtree(path)


def opened(office, path, content):
    path.write_bytes(content)
    path.chmod(0o666)
    office.act("open", path)
    return path


def paste(office, text):
    office.act("copy", text)
    return office.act("choose", PASTE)


def stored_on_screen(office, folder):
    office.act("save", folder / "screen.xlsx")
    return read_stored((folder / "screen.xlsx").read_bytes())


def test_from_the_clipboard_to_a_friends_copy_and_back(office, calc, folder):
    assert list(office.act("menu")) == [NEW, PASTE, SHARE, UPDATE]
    assert office.act("choose", NEW) == [True, ""] and office.act("windows")[-1][:2] == ["Deck", ""]
    assert paste(office, "\r\n".join(BEARS)) == [True, ""]
    office.act("type", {"going": "draw", "questions": [["land>=3 AND Shock"]]})
    worked, message = office.act("choose", SHARE, folder / "copy.xlsx")
    assert worked and "the tables by land count stay live" in message and "Workings" not in message

    mine, copy = on_screen(office), (folder / "copy.xlsx").read_bytes()
    assert under(mine["Deck"], "Your list") == BEARS and schema_errors(copy) == []
    for friends in (calc.recalculate(copy), cached(copy)):
        check_spells(friends, BEARS, going="draw")
        for name in SHEETS:
            assert answer(friends[name]) == answer(mine[name])
            assert figures(friends[name]) == pytest.approx(figures(mine[name]))
    check_live_tables(calc.recalculate(copy, {"lands": 22}), 60, 22, "draw")

    office.act("save", folder / "deck.ods")  # as Calc offers to
    office.act("open", folder / "deck.ods")
    assert office.act("choose", SHARE, folder / "later.xlsx")[0]
    assert schema_errors((folder / "later.xlsx").read_bytes()) == []
    office.act("open", folder / "later.xlsx")
    worked, message = office.act("choose", UPDATE)
    assert worked and "your own" not in message
    office.act("type", {"decklist": [["Deck"], ["12 Lightning Bolt"]]})
    check_spells(on_screen(office), ["12 Lightning Bolt", *BEARS[2:]], going="draw")
    assert stored_on_screen(office, folder).texts("questions") == ["land>=3 AND Shock"]


def test_paste_replaces_the_whole_list_with_text_and_can_be_undone(office, folder):
    opened(office, folder / "deck.xlsx", (ROOT / "workbooks/deck.xlsx").read_bytes())
    office.act("type", {"Deck!K11": "a split line", "Deck!H312": "4 Opt"})
    before = on_screen(office)["Deck"]
    for text, reason in ((None, "holds no text"), (" \n", "holds no text"), ("1 Opt\n" * 301, "room for 300")):
        worked, message = paste(office, text)
        assert not worked and reason in message
    assert on_screen(office)["Deck"] == before

    lines = [*AWKWARD, "", *AWKWARD]  # longer than the example, so Undo must also empty some cells
    assert paste(office, "\n".join(lines)) == [True, ""]
    assert stored_on_screen(office, folder).lines == [[line] if line else [] for line in lines]
    assert office.act("undo") == PASTE
    office.act("redo")
    assert under(on_screen(office)["Deck"], "Your list") == 2 * AWKWARD
    assert office.act("undo") == PASTE and on_screen(office)["Deck"] == before

    office.act("protect")
    worked, message = paste(office, "4 Opt")
    assert not worked and "protected" in message
    assert under(on_screen(office)["Deck"], "Your list") == [*EXAMPLE, "4 Opt"]


def test_elsewhere_paste_fills_the_column_and_overwrites_nothing_unasked(office):
    office.act("type", {"A1": "Mine", "C1": '=LIST_COUNT(B1:B30;"land")'})
    office.act("select", "B2:C5")
    assert paste(office, "\n".join(BEARS)) == [True, ""]
    office.act("select", "B8")
    assert paste(office, "4 Opt") == [True, ""]  # which asks, and is answered with Cancel
    sheets = on_screen(office)
    assert sheets.rows("B2:B8") == [[line] for line in BEARS] and sheets.rows("A1:C1") == [["Mine", "", 24]]
    assert office.act("choose", UPDATE) == [
        False,
        "This is not a deck workbook, so there is nothing to update; choose New deck workbook.",
    ]


def own_workbook():
    """A land table, a list with a formula on it, and arguments that must be worked out."""
    book, out = openpyxl.Workbook(), io.BytesIO()
    sheet = book.active
    for row, line in enumerate(BEARS, 1):
        sheet.append([line, None, 20 + row, f"=HYPER_ATLEAST($F$1,C{row},7,2)"])
    sheet["F1"], sheet["F2"] = 60, '=LIST_ODDS(A1:A20,"land>=3",3)'
    sheet["F3"] = "=HYPER_ATLEAST(F1,SUM(C1:C2)-19,7,2)"
    sheet["F4"] = "=HYPER_BY_TURN(F1,SUM(C1:C2)/2,3,3)"  # half a card, which only the add-in takes
    book.save(out)
    return out.getvalue()


def test_a_workbook_of_ones_own_is_copied_as_it_is_on_the_screen(office, calc, folder):
    content = own_workbook()
    original = opened(office, folder / "mine.xlsx", content)
    office.act("add_chart", "C1:D7")
    office.act("type", {"H1:J5": "{=HYPER_TABLE(F1;2;7)}"})  # a row more than it fills
    office.act("calculate_by_hand")
    office.act("type", {"A7": "12 Forest", "F1": 58})
    worked, message = office.act("choose", SHARE, folder / "v1.2")
    assert worked and message.splitlines()[2:] == [
        "8 cells stayed live.",
        "Froze 17 cells. Each turns to #N/A once a cell that it read changes:",
        "  Sheet!H1:J5: HYPER_TABLE needs the add-in",
        "  Sheet!F2: LIST_ODDS needs the add-in",
        "  Sheet!F4: copies in HYPER_BY_TURN is not a whole number",
    ]
    copy = (folder / "v1.2.xlsx").read_bytes()
    assert original.read_bytes() == content and schema_errors(copy) == []
    assert "xl/charts/chart1.xml" in parts_of(copy) and "HYPGEOM.DIST" in formulas(copy)["D1"]
    friends = calc.recalculate(copy)
    assert [row[0] for row in friends.rows("D1:D7")] == pytest.approx(x.hyper_atleast(58, list(range(21, 28)), 7, 2))
    assert friends.rows("H4:J5") == [pytest.approx([2, *[x.hyper_exact(58, 2, 7, 2)] * 2]), ["#N/A"] * 3]
    expected = [x.hyper_atleast(58, 22, 9, 3), x.hyper_atleast(58, 24, 7, 2), x.hyper_by_turn(58, 21.5, 3, 3)]
    assert [row[0] for row in friends.rows("F2:F4")] == pytest.approx(expected)


def test_a_copy_that_cannot_be_made_is_one_sentence_and_changes_no_file(office, folder):
    opened(office, folder / "mine.xlsx", own_workbook())
    (folder / "taken.xlsx").write_text("a friend's")
    before = {path: path.read_bytes() for path in folder.iterdir()}
    assert office.act("choose", SHARE) == [True, ""]  # Cancel, in the dialog
    assert office.act("choose", SHARE, folder / "taken.xlsx") == [True, ""]  # and to the question
    for name, reason in (("mine.xlsx", "never changed"), ("gone/copy.xlsx", "there is no folder")):
        worked, message = office.act("choose", SHARE, folder / name)
        assert not worked and reason in message
    office.act("type", {"F2": '=LIST_ODDS(A1:A20;"land>=";3)'})
    worked, message = office.act("choose", SHARE, folder / "copy.xlsx")
    assert not worked and "Sheet!F2" in message and "holds the error" in message and "\n" not in message
    assert {path: path.read_bytes() for path in folder.iterdir()} == before

    office.act("save_with_password", folder / "locked.ods")
    worked, message = office.act("choose", SHARE, folder / "copy.xlsx")
    assert not worked and "has a password" in message


@pytest.mark.parametrize("name", ["deck_format_1", "deck_format_2_edited", "deck_format_3_edited"])
def test_update_opens_an_earlier_workbook_whole(office, folder, name):
    content = (FIXTURES / f"{name}.xlsx").read_bytes()
    old = opened(office, folder / "old.xlsx", content)
    assert paste(office, "4 Opt") == [
        False,
        "This deck workbook is from an earlier release; choose Update this workbook first.",
    ]
    worked, message = office.act("choose", UPDATE)
    assert worked and office.act("windows") == [["old.xlsx", old.as_uri(), False], ["old updated", "", True]]
    before, after = read_stored(content), stored_on_screen(office, folder)
    assert (after.name, after.lines, after.corrections) == (before.name, before.lines, before.corrections)
    assert after.inputs.items() >= before.inputs.items() and all(warning in message for warning in before.warnings)
    assert old.read_bytes() == content


def test_update_makes_a_workbook_for_xlwings_lite_live_here(office, folder):
    opened(office, folder / "lite.xlsx", for_lite(template("deck")))
    worked, _ = office.act("choose", UPDATE)
    assert worked and stored_on_screen(office, folder).lines == read_stored(template("deck")).lines
