"""A workbook in the making: its pages, names, input checks and workings."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from openpyxl import Workbook
from openpyxl.workbook.defined_name import DefinedName

from xlhyper.books.kit import style
from xlhyper.books.kit.cells import Block
from xlhyper.books.kit.page import ANSWER_ROW, LEFT, WIDTHS, Formula, Page
from xlhyper.books.kit.phrases import sentence

T = TypeVar("T")
Rows = Sequence[Sequence[Any]]

WORKINGS = "Workings"


class Book:
    """One of our workbooks while it is written: its pages, and what they share. `calculated.finish` makes the file.

    A sheet adds a `page`, asks for its inputs, and hides its figures behind a `gate` while any input is impossible.
    """

    def __init__(self, title: str, values: Mapping[str, Any], *, portable: bool) -> None:
        self.title, self.portable = title, portable
        self.values = values  # for the named inputs, in place of their defaults
        self.workbook = Workbook()
        self.workbook.remove(self.workbook.worksheets[0])
        self.pages: dict[str, Page] = {}
        self.names: dict[str, Block] = {}
        self.inputs: set[str] = set()  # the names that can be typed in
        self.checks: dict[str, str] = {}  # for each input, the cell that says what is wrong with it
        self.homes: dict[str, str] = {}  # and the sheet on which to change it, or "" for a limit of one sheet
        self.needs: dict[str, tuple[str, ...]] = {}  # and every other input that its check depends on
        self.options: dict[str, Sequence[str]] = {}  # for each input that is a choice of words
        self.about: dict[str, str] = {}  # topics for the About sheet
        self.sums: dict[str, Formula] = {}  # distributions, and whether each sums to 1
        # By sheet and cell: built-in formulas for calls that have no plain form, and values to cache regardless.
        self.stand_ins: dict[tuple[str, str], str] = {}
        self.cached: dict[tuple[str, str], str] = {}
        self.answers: dict[Block, Rows] = {}  # for each call that needs the add-in, what it gives as the file is made
        self.in_use: dict[str, str] = {}  # for an input that other cells may override, the name that formulas read
        self.problems: dict[str, str] = {}  # for each gate, the cell that says why it is shut
        self._shared: dict[Callable[[Book], Any], Any] = {}

    def page(self, name: str, title: str, widths: Sequence[float] = WIDTHS) -> Page:
        self.pages[name] = Page(self.workbook.create_sheet(name), title, widths, self.problems, self.in_use)
        return self.pages[name]

    def once(self, make: Callable[["Book"], T]) -> T:
        """Workings that several sheets read, made when the first of them asks."""
        if make not in self._shared:
            self._shared[make] = make(self)
        made: T = self._shared[make]
        return made

    @property
    def workings(self) -> Page:
        return self.once(_workings)

    def name(self, name: str, block: Block) -> None:
        """Give a block of cells a defined name."""
        self.names[name] = block
        self.constant(name, block.all)

    def constant(self, name: str, formula: str) -> None:
        """Define a name that stands for this formula."""
        self.workbook.defined_names[name] = DefinedName(name, attr_text=formula)

    def gate(self, name: str, *inputs: str) -> str:
        """Name a cell that is TRUE while these inputs, and those that they need, are possible."""
        page = self.workings
        checked = dict.fromkeys(need for asked in inputs for need in (*self.needs[asked], asked))
        first_problem = '""'
        for input_name in reversed(checked):  # from the innermost IF out
            cell = self.checks[input_name]
            sheet = self.homes[input_name]
            problem = sentence(f"‹{cell}› Mend it on the {sheet} sheet.") if sheet else cell
            first_problem = f'IF({cell}<>"",{problem},{first_problem})'
        self.problems[name] = page.put(page.row, LEFT + 2, Formula(first_problem), "problem").all
        self.name(name, page.figure(f"Inputs possible: {name}", f'{self.problems[name]}=""', role="figure"))
        page.row += 1
        return name

    def sums_to_one(self, label: str, totals: str, gate: str | None) -> None:
        """A live check for the About sheet. `totals` is one sum, or a range of them."""
        worst = f"MAX(MAX({totals})-1,1-MIN({totals}))"
        self.sums[label] = Formula(f'IF({gate},IF({worst}<1E-9,"Sums to 100%.","Does not sum to 100%!"),"")')


def _workings(book: Book) -> Page:
    page = book.page(WORKINGS, "Workings", (34, *[10] * 22))
    page.subtitle("The steps behind the other sheets. There is nothing to type here.")
    page.sheet.sheet_properties.tabColor = style.RULE
    page.sheet.sheet_state = "hidden"
    page.row = ANSWER_ROW
    return page
