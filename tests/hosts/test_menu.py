"""What the menu's commands decide, whichever host runs them."""

import errno

import pytest

from xlhyper.errors import XlhyperError
from xlhyper.hosts.menu import entries, opening, pasting, saving
from xlhyper.xlsx.areas import LAST_ROW


def in_a_column(text, marks, first=(1, 1)):
    return pasting.in_a_column(text, first, [mark == "x" for mark in marks])


@pytest.mark.parametrize("line_break", ["\n", "\r\n", "\r", "\r\r\n", "\u2028"])
def test_a_list_is_the_same_lines_however_it_was_copied(line_break):
    text = line_break.join(["\ufeff", "4 Opt ", "4\tShock", " ", "2 Negate", "", "\0"])
    assert in_a_column(text, "") == (["4 Opt", "4 Shock", "", "2 Negate"], "")


def test_a_table_keeps_its_tabs():
    table = ["Count\tName", "4\tShock"]
    assert in_a_column("\n".join(table), "").lines == table


@pytest.mark.parametrize(
    ("marks", "cells"),
    [("..xx", ""), ("x", "B5:B6"), ("x..x", "B5:B6"), (".xx", "B5:B7"), ("xxx.x..x", "B5:B9")],
)
def test_a_paste_takes_the_rest_of_an_old_list_with_it_and_nothing_below(marks, cells):
    lines, question = in_a_column("a\nb", marks, (5, 2))
    assert question == (cells and f"Replace what is in {cells} with your list?")
    assert lines == ["a", "b", *[""] * (int(cells[-1]) - 6 if cells else 0)]


@pytest.mark.parametrize(
    ("paste", "reason"),
    [
        (lambda: in_a_column("a\nb", "", (LAST_ROW, 1)), "has 2 lines and there is room for 1"),
        (lambda: in_a_column("a" * 9000, ""), "a line has over 8,000 characters"),
        (lambda: pasting.in_the_deck("a", "5", 300, 300), "from a newer xlhyper"),
        (lambda: pasting.in_the_deck("a", "4", 0, 0), "have been deleted"),
    ],
)
def test_a_paste_is_refused_with_its_cause(paste, reason):
    with pytest.raises(XlhyperError, match=reason):
        paste()


def test_a_copy_never_replaces_a_file_that_is_open(tmp_path):
    (tmp_path / "~$copy.xlsx").touch()
    with pytest.raises(XlhyperError, match="is open"):
        saving.destination(tmp_path / "copy", ".xlsx", None)


def test_a_workbook_in_another_format_is_told_what_to_do():
    with pytest.raises(XlhyperError, match="save it as an Excel Workbook"):
        opening.updated(b"4,Opt\n")


@pytest.mark.parametrize(
    ("error", "sentence"),
    [
        (XlhyperError("the list is empty"), "The list is empty."),
        (OSError(errno.ENOSPC, "No space"), "Writing failed part-way (No space); check the space on your disk."),
        (ValueError("a slip\n  in a file"), "That did not work, and nothing was changed (a slip)."),
    ],
)
def test_any_failure_is_one_sentence(error, sentence):
    assert entries.why_it_failed(error) == sentence
