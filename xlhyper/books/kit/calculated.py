"""From a Book to a file that carries its values, as IronCalc works them out."""

from collections.abc import Callable
from copy import deepcopy
from itertools import chain

from xlhyper.books.kit import editions
from xlhyper.books.kit.book import Book
from xlhyper.xlsx.cached import Calculation, store_values
from xlhyper.xlsx.package import MAIN, Package
from xlhyper.xlsx.syntax import literal


def finish(book: Book, extend: Callable[[Package], None] | None = None) -> tuple[Package, Calculation]:
    """The book's file, and its values. `extend` adds to the portable edition what openpyxl cannot write."""
    book.workbook.calculation.fullCalcOnLoad = bool(book.cached)  # any other cached value is the true one
    written = editions.written(book)
    portable = editions.edition(book, written, portable=True)
    if extend:
        extend(portable)
    calculation = Calculation(_with_answers(book, portable) if book.answers else portable)
    package = portable if book.portable else editions.edition(book, written, portable=False)
    editions.write_out_shared(book, package)
    store_values(package, calculation, book.cached)
    return package, calculation


def _with_answers(book: Book, package: Package) -> Package:
    """A copy to work out, with the add-in's answers in place of the calls that need it."""
    copy = deepcopy(package)
    for sheet, part in copy.sheets().items():
        cells = {cell.get("r", ""): cell for cell in copy.edit(part).iter(MAIN + "c")}
        for block, rows in book.answers.items():
            if block.sheet == sheet:
                for place, value in zip(block.places, chain.from_iterable(rows), strict=True):
                    formula = editions.formula_of(cells[place])
                    formula.attrib.clear()
                    formula.text = literal(value)
    return copy
