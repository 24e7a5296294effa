"""Workings that ask the add-in about the list. Its answers are saved too, for a spreadsheet that has no add-in."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from xlhyper.analysis.parts.catalogue import HEADINGS
from xlhyper.books.kit import style
from xlhyper.books.kit.book import Book
from xlhyper.books.kit.cells import Block
from xlhyper.books.kit.page import LEFT, Formula
from xlhyper.books.kit.table import Table
from xlhyper.formulas import in_cells
from xlhyper.formulas.catalogue import CATALOGUE
from xlhyper.lists.format_3 import ERROR
from xlhyper.notation.errors import CODES
from xlhyper.notation.ranges import as_rows
from xlhyper.xlsx.syntax import quoted

Cells = list[list[Any]]

NO_ADDIN = "The xlhyper add-in is not running, so there are no figures for this list. About says how to get it."
_OF_THE_DECK = ("decklist", "game", "going", "keep")
_PROBE = 'LIST_COUNT("60 Forest")'


class Term(NamedTuple):
    """Formula text, and its value while the file is made."""

    formula: str
    value: Any = None


LEFT_OUT = Term("")


def text(words: str) -> Term:
    return Term(quoted(words), words)


def across(numbers: Sequence[int]) -> Term:
    return Term("{" + ",".join(map(str, numbers)) + "}", [list(numbers)])


def call(name: str, *arguments: Term, otherwise: str | None = None, only_for: Term | None = None) -> Term:
    """An error becomes its reason, or `otherwise`. There is no call while `only_for` is blank."""
    formula = f"IFERROR({name}({','.join(term.formula for term in arguments).rstrip(',')}),"
    formula += "HYPER_WHY())" if otherwise is None else f"{quoted(otherwise)})"
    if only_for:
        formula = f'IF({only_for.formula}="","",{formula})'
        if not only_for.value:
            return Term(formula, [[""]])
    rows = as_rows(in_cells.call(CATALOGUE[name], [term.value for term in arguments]), name)
    instead = in_cells.hyper_why.compute() if otherwise is None else otherwise
    return Term(formula, [[instead if cell in CODES else cell for cell in row] for row in rows])


@dataclass(frozen=True)
class Answers:
    """A block of Workings. If a call failed, each of its cells has the reason."""

    block: Block
    saved: Cells

    def term(self, row: int, column: int = 0) -> Term:
        return Term(self.block.at(row, column), self.saved[row][column])

    def beside(self, table: Table, column: int = 0, skipped: int = 0) -> str:
        """Formula text for the answer in the same place as a table's row, even once other rows are deleted."""
        return f"INDEX({self.block.all},{table.position}{f'+{skipped}' * bool(skipped)},{column + 1})"


@dataclass(frozen=True)
class Part(Answers):
    """One of LIST_REPORT's tables. `why` is a cell with the reason, while there is none."""

    heads: Sequence[str]
    why: str

    def value(self, head: str, row: int = 0) -> Term:
        cell, saved = self.term(row + 1, self.heads.index(head))
        return Term(f'IF({self.why}="",{cell},"")', saved)

    def words(self, head: str) -> str:
        """Formula text for the first row's entry, or else the reason."""
        return self.block.at(1, self.heads.index(head))

    def cells(self, head: str) -> Block:
        return self.block.rows(1, self.block.height - 1).columns(self.heads.index(head))

    def column(self, head: str) -> Term:
        return Term(self.cells(head).all, [[row[self.heads.index(head)]] for row in self.saved[1:]])

    def shown(self, table: Table, head: str, skipped: int = 0) -> str:
        return f'IF({self.why}="",IFERROR({self.beside(table, self.heads.index(head), skipped + 1)},""),"")'


class Asking:
    """The calls read copies of the inputs, so that they outlive an error in a cell, and cutting or deleting cells."""

    def __init__(self, book: Book, typed: dict[str, Cells]) -> None:
        self.book, self._page, self.typed = book, book.workings, typed
        self._changed: dict[str, str] = {}
        self._first_call = ""
        self.copies: dict[str, Block] = {}
        self.stop = self._page.figure("Why there are no figures", '""', role="problem")
        self._runs = self._page.figure("The add-in runs", "TRUE", role="figure")
        self._page.row += 1
        self.list = self.going = self.game = self.keep = self.candidates = self.locked = LEFT_OUT

    def copy(self, name: str, above: Cells | None = None) -> Answers:
        """`above` are fixed rows to put on top."""
        page, rows = self._page, self.typed[name]
        page.heading(f"The input {name}, as it is and as it was saved")
        whole = Block(page.name, page.row, LEFT + 1, len(rows) + len(above or ()), len(rows[0]))
        self._write(whole, above or [])
        now = whole.rows(len(above or ()), len(rows))
        row, column = f"ROWS($A${now.top}:$A{now.top})", "COLUMNS($C$1:C$1)"
        cell = name if len(now.places) == 1 else f"INDEX({name},{row},{column})"
        page.fill(now, f'IF({row}>ROWS({name}),"",IFERROR(IF({cell}="","",{cell}),"{ERROR}"))', "figure", style.GENERAL)
        self._write(then := now.columns(now.width, now.width), rows)
        self._changed[name] = f'SUMPRODUCT(1-EXACT({now.all}&"",{then.all}&""))'
        page.row += whole.height + 1
        self.copies[name] = whole
        return Answers(whole, [*(above or ()), *rows])

    def term(self, name: str, above: Cells | None = None) -> Term:
        block, saved = (copy := self.copy(name, above)).block, copy.saved
        return Term(block.all, saved if len(block.places) > 1 else saved[0][0])

    def _write(self, block: Block, rows: Cells) -> None:
        for down, row in enumerate(rows, block.top):
            for across, value in enumerate(row, block.left):
                if value not in (None, ""):
                    self._page.put(down, across, value, "figure")

    def answers(self, heading: str, calls: Sequence[Term], height: int = 1, width: int = 1) -> Answers:
        """Each call fills so many cells, below the last. Beside them are those saved, and those in use."""
        page = self._page
        page.heading(heading, "From the add-in, as saved, and in use.")
        live = Block(page.name, page.row, LEFT + 1, height * len(calls), width)
        saved, used = live.columns(width, width), live.columns(2 * width, width)
        rows: Cells = []
        for formula, value in calls:
            page.fill(live.rows(len(rows), height), formula, "figure", style.GENERAL, one_call=True)
            rows += value if len(value) * len(value[0]) > 1 else [value[0] * width] * height
        self._write(saved, rows)
        self._first_call = self._first_call or live.at(0)
        for place, held in zip(live.places, saved.places, strict=True):
            self.book.stand_ins[page.name, place] = f'IF({held}="","",{held})'
        # To Calc's =, text in an add-in's array equals no other, until it has been joined to something.
        now, then = (f'IF(ISNUMBER({block.cell}),{block.cell},{block.cell}&"")' for block in (live, saved))
        either = f"IF({self._runs.all},{now},{then})"
        page.fill(used, f'IF({self.stop.all}="",{either},{self.stop.all})', "figure", style.GENERAL)
        page.row += live.height + 1
        return Answers(used, rows)

    def part(self, name: str, rows: int = 1, *, with_wishes: bool = False, hand: Term = LEFT_OUT) -> Part:
        heads, wishes = HEADINGS[name], (self.candidates, self.locked) if with_wishes else (LEFT_OUT,) * 2
        height = Term(str(rows + 1), rows + 1)
        arguments = self.list, text(name), self.going, self.game, self.keep, *wishes, height, hand
        asked = self.answers(f"LIST_REPORT: {name}", [call("LIST_REPORT", *arguments)], rows + 1, len(heads))
        first = asked.block.at(0)
        why = self._page.figure("Why there is none", f'IF({first}="{heads[0]}","",{first})', role="problem")
        self._page.row += 1
        return Part(asked.block, asked.saved, heads, why.all)

    def held(self, label: str, formula: str, stand_in: str) -> str:
        """A cell whose formula cannot be worked out while the file is made."""
        cell = self._page.figure(label, formula, role="figure")
        self.book.stand_ins[cell.sheet, cell.area] = stand_in
        return cell.all

    def complete(self, out_of_shape: str) -> str:
        """`out_of_shape` is formula text for a sentence while the list does not fit its cells.

        Gives whether the add-in runs now. The figures ask that only after an edit, so that they stay as they were saved
        in a spreadsheet that does not recalculate on opening.
        """
        page = self._page
        page.heading("Is the add-in running?")
        changed = self.held("Cells changed", "+".join(self._changed.values()), "0")
        of_the_deck = "+".join(cells for name, cells in self._changed.items() if name.startswith(_OF_THE_DECK))
        in_the_deck = self.held("Of those, in the deck", of_the_deck, "0")
        self.book.name("fresh", page.figure("The deck is as it was made", f"{in_the_deck}=0", role="figure"))
        after_an_edit = self.held("Asked after an edit", f"{_PROBE}+0*{changed}", "1")
        on_opening = self.held("Asked on opening", f"{_PROBE}+0*TODAY()", '""')
        # On opening, Calc works out every array formula afresh, and trusts the saved value of any other.
        runs = f"AND(ISNUMBER({after_an_edit}),NOT(ISERROR({self._first_call})))"
        page.put(self._runs.top, self._runs.left, Formula(runs), "figure")
        stop = f'IF(OR({self._runs.all},{changed}=0),{out_of_shape},"{NO_ADDIN}")'
        page.put(self.stop.top, self.stop.left, Formula(stop), "problem")
        page.row += 1
        return f"ISNUMBER({on_opening})"
