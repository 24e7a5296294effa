"""The README and the guide, followed step by step in a real LibreOffice.

A step is a row of a table that is headed "In" and "Type". A table of any other kind that follows a step is its answer.
"""

import re
from contextlib import contextmanager
from itertools import pairwise

import pytest
from openpyxl.utils import get_column_letter, range_boundaries

from tests.support.books import EXAMPLES
from tests.support.libreoffice import on_screen, shown_as
from tests.support.shared import ROOT
from xlhyper.formulas.catalogue import CATALOGUE, COMMON

README = (ROOT / "README.md").read_text(encoding="utf-8")
GUIDE = (ROOT / "docs/guide.md").read_text(encoding="utf-8")
GRUUL = (EXAMPLES / "gruul.txt").read_text()
SECTIONS = {part.partition("\n")[0]: part for part in GUIDE.split("\n## ")}

FIRST_FORMULAS = SECTIONS["2. Your first formula"]
LAND_TABLE = SECTIONS["3. A land table"]
ON_A_LIST = SECTIONS["4. Ask about a decklist"] + SECTIONS["5. Tune the lands"] + SECTIONS["6. Keep or mulligan"]
WORKBOOK = SECTIONS["7. The deck workbook"]
FOR_A_FRIEND = SECTIONS["8. A copy for a friend"]
OTHER_GAMES = SECTIONS["Other games"]


def tables(text):
    found = re.findall(r"^(?:\|.*\n)+", text, re.MULTILINE)
    return [
        [[cell.strip() for cell in line.split("|")[1:-1]] for line in table.splitlines() if "---" not in line]
        for table in found
    ]


def steps(text):
    """Each as its row by heading, with the rows that it should give, if the page shows them."""
    for (headings, *rows), following in pairwise([*tables(text), [["In"]]]):
        if headings[:2] == ["In", "Type"]:
            answer = following if following[0][0] in ("Out", "Advice") else None
            yield from ((dict(zip(headings, row, strict=True)), answer) for row in rows)


def block(place, height, width):
    left, top, _, _ = range_boundaries(place)
    return f"{place}:{get_column_letter(left + width - 1)}{top + height - 1}"


def as_typed(text):
    """What Calc's own interface takes for an entry. It has semicolons between a formula's arguments."""
    if text.isdigit():
        return int(text)
    return re.sub(r'("[^"]*")|,', lambda match: match[1] or ";", text)


def follow(office, text):
    """Take each step of some text, and check what it says that you get."""
    for step, answer in steps(text):
        place = step["In"]
        entries = [as_typed(entry) for entry in re.findall("`([^`]*)`", step["Type"])]
        function = CATALOGUE.get(str(entries[0]).removeprefix("=").partition("(")[0])
        if function and function.returns == "table":
            office.act("type", {block(place, 2, 5): f"{{{entries[0]}}}"})
        else:
            left, _, right, _ = range_boundaries(place)
            office.act("type", {place: [entries] if right > left else [[entry] for entry in entries]})
        if "Then copy it to" in step:
            office.act("copy_cell", place, step["Then copy it to"])
        expected = answer or ([[step["You get"]]] if step.get("You get") else [])
        got = on_screen(office).rows(block(place, len(expected), len(expected[0]))) if expected else []
        assert [list(map(shown_as, *pair)) for pair in zip(got, expected, strict=True)] == expected, step


def says(sheet, words):
    return any(words in str(cell) for row in sheet for cell in row)


def quoted(text, start):
    """The words in quotes that start so."""
    return re.search(f'"({start}[^"]*)"', text)[1]


@contextmanager
def a_copy_for_friends(office):
    copy = office.home / "guide for friends.xlsx"
    worked, message = office.act("choose", "Save a copy for friends", copy)
    assert worked, message
    yield copy, message
    copy.unlink()


@pytest.mark.parametrize("text", [FIRST_FORMULAS, OTHER_GAMES], ids=["first formulas", "other games"])
def test_formulas_with_no_list(office, text):
    follow(office, text)


@pytest.mark.parametrize("text", [README, ON_A_LIST], ids=["README", "guide"])
def test_formulas_on_the_pasted_list(office, text):
    office.act("copy", GRUUL)
    office.act("select", "A1")
    assert office.act("choose", "Paste list") == [True, ""]
    follow(office, text)
    assert not [
        error for error in on_screen(office).errors() if error[-1] != "#N/A"
    ]  # which fills a table's spare cells


def test_the_land_table_stays_live_for_a_friend(office, calc):
    follow(office, LAND_TABLE)
    ((lands, third, fourth, _, flood),) = on_screen(office).rows("A5:E5")
    assert f"row for {lands:.0f} lands" in LAND_TABLE
    assert f"in {third:.1%} of games and your fourth in {fourth:.1%}, and you flood in {flood:.1%}" in LAND_TABLE
    with a_copy_for_friends(office) as (copy, message):
        assert quoted(FOR_A_FRIEND, "24 cells") in message
        theirs = calc.recalculate(copy, {"A2": 24})
    assert theirs.errors() == []
    assert theirs.rows("B2:E2")[0] == pytest.approx(on_screen(office).rows("B5:E5")[0])
    assert theirs.rows("G2:G3") == on_screen(office).rows("G2:G3")


def test_the_deck_is_tuned_and_sent(office, calc):
    assert office.act("choose", "New deck workbook") == [True, ""]
    headline = quoted(WORKBOOK, "Your average spell")
    assert says(on_screen(office)["Deck"], headline)

    land, mountains, forests, goal = re.findall("`([^`]*)`", WORKBOOK)
    office.act("type", {"candidates": [[land]]})
    assert says(on_screen(office)["Lands"], quoted(WORKBOOK, "Change 4 lands"))

    lines = [{"5 Mountain": mountains, "11 Forest": forests}.get(line, line) for line in GRUUL.splitlines()[:14]]
    office.act("type", {"candidates": [[None]], "decklist": [[line] for line in lines], "questions": [[goal]]})
    sheets = on_screen(office)
    sound = quoted(WORKBOOK, "Your lands are")
    assert says(sheets["Deck"], sound)
    asked = next(row for row in sheets["Questions"] if goal in row)
    assert any(isinstance(cell, float) and 0 < cell < 1 for cell in asked)

    with a_copy_for_friends(office) as (copy, _):
        assert says(calc.recalculate(copy)["Deck"], sound)
        assert not says(calc.recalculate(copy, {"decklist": [["4 Shock"]]})["Deck"], sound)
        office.act("open", copy)
        assert office.act("choose", "Update this workbook")[0]
        office.act("type", {"decklist": [[line] for line in GRUUL.splitlines()[:14]]})
        assert says(on_screen(office)["Deck"], headline)


@pytest.mark.parametrize(
    ("page", "followed"),
    [(README, README), (GUIDE, FIRST_FORMULAS + LAND_TABLE + ON_A_LIST + OTHER_GAMES)],
    ids=["README", "guide"],
)
def test_every_formula_is_a_step_with_no_argument_skipped(page, followed):
    formulas = re.findall("`=[^`]*`", page)
    assert formulas == [step["Type"] for step, _ in steps(followed) if step["Type"].startswith("`=")]
    assert not any(re.search(", *,", formula) for formula in formulas)


def test_the_common_functions_are_those_that_the_guide_teaches():
    taught = dict.fromkeys(name for name in re.findall(r"(\w+)\(", GUIDE) if name in CATALOGUE)
    assert tuple(taught) == COMMON
