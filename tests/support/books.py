"""Reading our workbooks as a user does: by their labels."""

import io
from functools import cache
from itertools import takewhile

import openpyxl
import pytest

import xlhyper
from tests.support.libreoffice import Sheets
from tests.support.shared import ROOT
from xlhyper.analysis.pasted import Pasted
from xlhyper.analysis.report import Report
from xlhyper.analysis.settings import Settings
from xlhyper.books import templates
from xlhyper.books.deck import calculated
from xlhyper.decks import as_stored
from xlhyper.decks.stored import Stored

EXAMPLES = ROOT / "examples"


@cache
def template(name, portable=True):
    return templates.build(name, portable=portable)


@cache
def example(name):
    return xlhyper.read_deck(EXAMPLES / f"{name}.txt", cards=EXAMPLES / "cards.jsonl")


def stored(listed, **inputs):
    """What a deck workbook holds for a deck that has its card data."""
    empty = Stored(listed.name, [], [], {"game": listed.format or listed.game, **inputs})
    return as_stored.with_descriptions(as_stored.with_deck(empty, listed), listed)


def book_of(listed, for_friends=True, **inputs):
    return calculated.build(stored(listed, **inputs), for_friends=for_friends)


@cache
def deck_book(name, for_friends=True):
    return book_of(example(name), for_friends)


def report_on(listed):
    return Report(Pasted(listed), Settings())


def cached(content):
    """The values that a preview shows."""
    book = openpyxl.load_workbook(io.BytesIO(content), data_only=True)
    return Sheets({s.title: [["" if value is None else value for value in row] for row in s.values] for s in book})


def table(rows, first_head, skip=0):
    """The rows under a header, each from its label on and without its empty cells."""
    top = [n for n, row in enumerate(rows) if row[1] == first_head and sum(cell != "" for cell in row) > 1][skip]
    below = ([cell for cell in row[1:] if cell != ""] for row in rows[top + 1 :])
    return list(takewhile(bool, below))


def under(rows, head):
    """The filled cells below a header, in any column."""
    top, column = next((n, row.index(head)) for n, row in enumerate(rows) if head in row)
    return [row[column] for row in rows[top + 1 :] if row[column] != ""]


def figures(rows):
    """Every chance on a sheet."""
    return [cell for row in rows for cell in row if isinstance(cell, float) and cell % 1]


def beside(rows, label):
    return next(row[2] for row in rows if row[1] == label)


def answer(rows):
    return rows[3][1]


def close(rows):
    """Rows of numbers and text, to 1e-10."""
    return [[cell if isinstance(cell, str) else pytest.approx(cell, abs=1e-10) for cell in row] for row in rows]


def or_dash(function, *arguments):
    try:
        return function(*arguments)
    except xlhyper.FormulaError:
        return "–"
