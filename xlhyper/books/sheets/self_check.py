"""Formulas: a worked example of each function, and whether this spreadsheet gets them all right."""

from typing import Any

from openpyxl.styles import Font

from xlhyper.books.kit import phrases, style
from xlhyper.books.kit.book import Book
from xlhyper.books.kit.page import ANSWER_ROW, LEFT, Formula
from xlhyper.books.kit.table import Table
from xlhyper.formulas import in_cells
from xlhyper.formulas.catalogue import CATALOGUE
from xlhyper.formulas.declarations import Function
from xlhyper.formulas.portable.lambdas import LAMBDAS
from xlhyper.xlsx.constants import example_call
from xlhyper.xlsx.syntax import quoted

_TOLERANCE = "1E-10"
_FITS = 15  # characters in a column of results
_FORMATS = {"chance": style.PERCENT, "table": style.PERCENT, "number": style.DECIMAL}

# A cached "all agree" would vouch for a spreadsheet that has not calculated anything.
_NOT_RUN = "Not checked yet. Enable editing, then recalculate: Ctrl+Alt+F9 in Excel, Ctrl+Shift+F9 in LibreOffice."


def _example(function: Function) -> tuple[str, Any]:
    """One value to check, as a formula and as Python gives it."""
    call = example_call(function)
    answer = in_cells.call(function, function.example.arguments)
    if function is in_cells.hyper_why:  # its words depend on what went before
        return f"IF(ISTEXT({call}),1,0)", 1
    if function.returns != "table":
        return call, answer
    # Only the headings of HYPER_ERRORS are always the same.
    row = 1 if function is in_cells.hyper_errors else min(3, len(answer))
    column = min(3, len(answer[0]))
    call = f"INDEX({call},{row},{column})"
    value = answer[row - 1][column - 1]
    if isinstance(value, str) and len(value) > _FITS:
        return f"LEFT({call},{_FITS})", value[:_FITS]
    return call, value


def add(book: Book) -> None:
    """Add the sheets Formulas and Functions. A portable workbook has only the functions that have a LAMBDA."""
    functions = [function for name, function in CATALOGUE.items() if name in LAMBDAS or not book.portable]
    _add_check(book, functions)
    _add_help(book, functions)


def _add_check(book: Book, functions: list[Function]) -> None:
    calls, exact = zip(*map(_example, functions), strict=True)
    formula_width = max(map(len, calls)) * 0.9 + 4
    page = book.page("Formulas", "Do the formulas work here?", (62, formula_width, 16, 16, 11))
    book.about["The check"] = (
        "Each row calls one function and compares its result with the value that xlhyper counted exactly when it made "
        f"this file. They agree if they are within {_TOLERANCE} of each other."
    )
    if book.portable:
        page.subtitle(
            "This workbook carries the functions as named LAMBDAs. Type them in any cell, in Excel 365 or 2024."
        )
        book.about["Edition"] = (
            "Named LAMBDAs, for Excel 365 and 2024, with nothing to install. LibreOffice and older Excel show errors. "
            "To add them to a workbook of yours, run xlhyper embed on it."
        )
    else:
        page.subtitle("This workbook calls every function through the xlhyper add-in, to confirm that it is installed.")
    table = Table(page, len(functions))
    table.column("Question", [function.example.question for function in functions])
    table.column("Formula", [f"={call}" for call in calls], style.TEXT, role="label")
    live = table.column("Live", list(map(Formula, calls)), role="key figure")
    counted = table.column("Exact", exact)
    for row, (function, value) in enumerate(zip(functions, exact, strict=True)):
        for column in (live, counted):
            page.sheet[column.rows(row).area].number_format = _FORMATS.get(function.returns, style.GENERAL)
        # The add-in cannot run while the file is made. Its LAMBDAs can, and must stay as they are written.
        held = quoted(value) if isinstance(value, str) else repr(value)
        book.stand_ins[page.name, live.rows(row).area] = calls[row] if book.portable else held
    close = f"IF(ISNUMBER({counted.row}),ABS({live.row}-{counted.row})<={_TOLERANCE},{live.row}={counted.row})"
    agrees = table.column("Agrees", f'IF(IFERROR({close},FALSE),"yes","NO")')
    page.mark(agrees, f'{agrees.cell}="NO"', font=Font(color=style.WARNING, bold=True))
    wrong = f'COUNTIF({agrees.all},"NO")'
    failed = phrases.sentence(f"‹{wrong}› of the {len(functions)} functions do not work here. See the rows marked NO.")
    page.answer(f'IF({wrong}=0,"All {len(functions)} functions agree with their exact values.",{failed})')
    book.cached[page.name, page.sheet.cell(ANSWER_ROW, LEFT).coordinate] = _NOT_RUN
    book.cached |= {(page.name, place): "?" for place in agrees.places}


def _add_help(book: Book, functions: list[Function]) -> None:
    page = book.page("Functions", "What each function does", (62, 92))
    page.subtitle("An argument in [brackets] may be left out.")
    page.row = ANSWER_ROW
    for function in functions:
        page.entry(function.usage, function.help)
