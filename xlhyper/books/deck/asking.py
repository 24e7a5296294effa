"""Workings that ask LIST_REPORT about the list. Each block of answers is a call of its own.

A call reads only the inputs that its answers depend on. So once `share` has frozen it, it turns to #N/A when one of
those changes, and no sooner. The sheets then show one sentence in place of that block.

In xlwings Lite, calls come in any order, an error may be only text, and an empty cell may arrive as 0. So each call
gives its own reason, and a blank is always passed as "".
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from xlhyper.analysis.parts.catalogue import PARTS
from xlhyper.analysis.pasted import Pasted
from xlhyper.books.deck import typed
from xlhyper.books.kit import style
from xlhyper.books.kit.book import Book, Rows
from xlhyper.books.kit.cells import Block
from xlhyper.books.kit.inputs import Input
from xlhyper.books.kit.page import LEFT, Formula
from xlhyper.books.kit.table import Table
from xlhyper.decks.stored import ANY_GAME, BESIDE, FIRST_ROW, PASTED_CELLS, Stored
from xlhyper.formulas import in_cells
from xlhyper.formulas.catalogue import CATALOGUE
from xlhyper.lists.ranges import BY_NAME, CORRECTIONS, ERROR, NEXT_CELL
from xlhyper.xlsx.syntax import quoted

OUT_OF_DATE = "Out of date: this copy cannot follow that change. Undo it, or see About."
NO_ADDIN = "The xlhyper add-in has not answered, so there are no figures. See About, or ask for a copy for friends."

_REPORT = CATALOGUE["LIST_REPORT"]
_WISHES = ("candidates", "locked")  # they share a table, so they have as many rows


class Term(NamedTuple):
    """Formula text, and its value while the file is made."""

    formula: str
    value: Any = None

    def only_while(self, condition: "Term") -> "Term":
        """This term while the condition holds, and otherwise a blank."""
        return Term(f'IF({condition.formula},{self.formula},"")', self.value if condition.value else None)


def constant(value: str | int) -> Term:
    return Term(quoted(value) if isinstance(value, str) else str(value), value)


_BLANK = constant("")


@dataclass(frozen=True)
class Part:
    """One of LIST_REPORT's tables, without its headings. Its cells are blank while it has no answer."""

    block: Block
    heads: Sequence[str]
    saved: Rows
    reasons: Block
    """For each call, why it has no answer."""

    @property
    def why(self) -> str:
        return self.reasons.at(0)

    @property
    def filled_rows(self) -> int:
        """How many of its rows hold anything, as the file is made."""
        return sum(any(cell != "" for cell in row) for row in self.saved)

    def cell(self, head: str, row: int = 0) -> str:
        """A fixed reference to the answer under this heading."""
        return self.block.at(row, self.heads.index(head))

    def term(self, head: str, row: int) -> Term:
        return Term(self.cell(head, row), self.saved[row][self.heads.index(head)])

    def or_why(self, head: str) -> str:
        """Formula text for the first row's entry, or else the reason."""
        return f'IF({self.why}="",{self.cell(head)},{self.why})'

    def column(self, head: str) -> str:
        return self.block.columns(self.heads.index(head)).all

    def beside(self, table: Table, head: str, skipped: int = 0) -> str:
        """Formula text for the answer in the same place as a table's row, even once other rows are deleted."""
        row = f"{table.position}+{skipped}" if skipped else table.position
        return f'IFERROR(INDEX({self.block.all},{row},{self.heads.index(head) + 1}),"")'

    def why_beside(self, table: Table) -> str:
        """Formula text for the reason that goes with a table's row, where each row is a call."""
        return f'IFERROR(INDEX({self.reasons.all},{table.position},1),"")'


class Asking:
    """Writes the calls of LIST_REPORT on Workings, for the sheets to read.

    The calls read copies of the inputs, so that they outlive an error in a cell, and cutting or deleting cells.
    """

    def __init__(self, book: Book, stored: Stored, listed: Pasted) -> None:
        self.book, self.stored, self.deck = book, stored, listed.deck
        self._page = book.workings
        self._stop = self._page.figure("Why there are no figures", '""', role="problem")
        self._page.row += 1
        self._copies: dict[str, Block] = {}
        self.lines = max(typed.LINES, len(stored.lines) + typed.SPARE_ROWS)
        self.corrections = max(typed.CORRECTIONS, len(stored.corrections) + typed.CORRECTIONS // 2)
        self._list = Term(self._corrected_list(), listed)
        self._game = self._game_to_ask_for()

        self.going = self.single(typed.GOING)
        self.mulligans = self.single(typed.MULLIGANS)
        self.hand_size = self.single(typed.HAND_SIZE)
        # Arguments that go together.
        self.played = {"going": self.going}  # `in_use` adds the keep rule
        self.wishes = {name: self.whole_column(name) for name in _WISHES}
        self.house_rules = {"hand_size": self.hand_size, "first_turn_draw": self.single(typed.FIRST_DRAW)}

    def single(self, field: Input) -> Term:
        """A copy of an input of one cell."""
        copy = self._page.figure(field.label, _copied(field.name), role="figure")
        return Term(copy.all, self.book.values.get(field.name, field.default))

    def texts(self, name: str) -> list[str | None]:
        """What a column of texts holds, with its spare rows."""
        side_by_side = _WISHES if name in _WISHES else (name,)
        filled = max(len(self.stored.texts(column)) for column in side_by_side)
        spare = 0 if name == "hand" and self.deck.is_magic else typed.SPARE_ROWS
        rows = max(typed.ROWS[name], filled + spare)
        texts = self.stored.texts(name)
        return [*texts, *[None] * (rows - len(texts))]

    def column(self, name: str) -> list[Term]:
        """A copy of each cell of a column of texts."""
        texts = self.texts(name)
        if name not in self._copies:
            self._page.heading(f"The input {name}")
            self._copies[name] = self._copy(name, Block(self._page.name, self._page.row, LEFT + 1, len(texts)))
            self._page.row += len(texts) + 1
        return [Term(self._copies[name].at(row), text) for row, text in enumerate(texts)]

    def whole_column(self, name: str) -> Term:
        cells = self.column(name)
        return Term(self._copies[name].all, [[cell.value] for cell in cells])

    def _copy(self, name: str, block: Block) -> Block:
        """Fill a block with a copy of the named range, blank below that range's last row."""
        row, column = f"ROWS($A${block.top}:$A{block.top})", "COLUMNS($C$1:C$1)"
        formula = f'IF({row}>ROWS({name}),"",{_copied(f"INDEX({name},{row},{column})")})'
        self._page.fill(block, formula, "figure", style.GENERAL)
        return block

    def _corrected_list(self) -> str:
        """The list beside its corrections, as a range that every LIST_ formula takes."""
        page = self._page
        page.heading(
            "The list and its corrections", "Blank rows come first, so that a line's number is that of its row."
        )
        longer = max(self.lines, self.corrections)
        whole = Block(page.name, page.row, LEFT + 1, FIRST_ROW - 1 + longer, len(BY_NAME))
        self._leave_blank(whole.rows(0, FIRST_ROW - 2))
        for column, head in enumerate(BY_NAME, whole.left):
            page.put(whole.top + FIRST_ROW - 2, column, head, "head")
        lines = whole.rows(FIRST_ROW - 1, self.lines).columns(0)
        self._copies["decklist"] = lines
        row = f"ROWS($A${lines.top}:$A{lines.top})"
        cells = [f"INDEX({PASTED_CELLS},{row},{column + 1})" for column in range(1 + BESIDE)]
        joined = f'&"{NEXT_CELL}"&'.join(cells)
        line = f'IF({"&".join(cells[1:])}="",{cells[0]}&"",{joined})'
        page.fill(lines, f'IF({row}>ROWS({PASTED_CELLS}),"",IFERROR({line},"{ERROR}"))', "figure", style.GENERAL)
        rows = whole.rows(FIRST_ROW - 1, self.corrections).columns(1, len(CORRECTIONS))
        self._copies["corrections"] = self._copy("corrections", rows)
        for filled in (lines, rows):
            below = filled.rows(filled.height, longer - filled.height)
            self._leave_blank(below)
        self.book.name("corrected_list", whole)
        page.row += whole.height + 1
        return whole.all

    def _leave_blank(self, block: Block) -> None:
        """Fill cells with "", so that none of them is empty."""
        if block.height:
            self._page.fill(block, _BLANK.formula, "figure", style.GENERAL)

    def _game_to_ask_for(self) -> Term:
        """The game, in a cell that waits until new cards have been looked up. Every call reads it, and so waits too."""
        page = self._page
        page.heading("The inputs of one cell")
        game = self.single(typed.GAME).formula
        online = self.single(typed.ONLINE).formula
        chosen = f'IF({game}="{ANY_GAME}","",{game})'
        look_up = f'IF({online}="yes",IFERROR(ROWS(LIST_CARDS({self._list.formula},{chosen},"yes")),0),0)'
        looked_up = page.figure("Cards looked up", look_up, role="figure")
        self.book.answers[looked_up] = [[0]]
        cell = page.figure("The game to ask for", f"IF(ISERROR({looked_up.all}),{chosen},{chosen})", role="figure")
        return Term(cell.all)

    def part(self, name: str, rows: int = 1, /, **arguments: Term) -> Part:
        """Ask for one of the report's tables, in so many rows. `arguments` are those of LIST_REPORT."""
        return self._asked(name, rows, [arguments])

    def each(self, name: str, asked: Sequence[Term], **arguments: Term) -> Part:
        """A row for each goal or what-if, from a call of its own. One that is blank makes no call."""
        return self._asked(name, 1, [{**arguments, "asked": term} for term in asked])

    def _asked(self, name: str, rows: int, calls: Sequence[dict[str, Term]]) -> Part:
        """Write these calls one below another, each beside its reason and the tidied copy that the sheets read."""
        page = self._page
        heads = PARTS[name].heads
        page.row += 1
        page.heading(f"LIST_REPORT: {name}", "Why there is no answer, the answers in use, and those of the add-in.")
        reasons = Block(page.name, page.row + 1, LEFT, len(calls))
        used = Block(page.name, page.row + 1, LEFT + 1, rows * len(calls), len(heads))
        saved: list[Sequence[Any]] = []
        for number, arguments in enumerate(calls):
            live = Block(page.name, page.row, used.left + used.width + 1, 1 + rows, len(heads))
            answer = self._call(live, {"part": constant(name), "rows": constant(live.height), **arguments})
            if answer[0][0] == heads[0]:
                saved += answer[1:]
            else:  # it gave a reason, or made no call
                saved += [[""] * len(heads)] * rows
            why = self._why(live, heads[0], arguments.get("asked"))
            page.put(reasons.top + number, reasons.left, Formula(why), "problem")
            # To Calc's =, text in an add-in's array equals no other, until it has been joined to something.
            cell = live.rows(1).cell
            shown = f'IF(OR({reasons.at(number)}<>"",ISERROR({cell})),"",IF(ISNUMBER({cell}),{cell},{cell}&""))'
            page.fill(used.rows(number * rows, rows), shown, "figure", style.GENERAL)
            page.row += live.height
        page.row += 1
        return Part(used, heads, saved, reasons)

    def _call(self, live: Block, arguments: dict[str, Term]) -> Rows:
        """Write a call, and give what it fills its cells with. One that fails fills them all with its reason."""
        arguments = {"list": self._list, "game": self._game, "on_error": constant("reason"), **arguments}
        terms = [arguments.get(argument.name, _BLANK) for argument in _REPORT.arguments]
        formula = f"{_REPORT.name}({','.join(term.formula for term in terms)})"
        asked = arguments.get("asked")
        if asked:
            formula = f'IF({asked.formula}="","",{formula})'
        is_skipped = asked and not asked.value
        answer = [[""]] if is_skipped else in_cells.call(_REPORT, [term.value for term in terms])
        if len(answer) == 1:  # one cell, blank or a reason: a table has its headings and at least one row
            answer = [answer[0] * live.width] * live.height
        self._page.fill(live, formula, "figure", style.GENERAL)
        self.book.answers[live] = answer
        return self.book.answers[live]

    def _why(self, live: Block, first_head: str, asked: Term | None) -> str:
        """Formula text for why a call has no answer, which is blank while it has one."""
        first = live.at(0)
        stop = self._stop.all
        reason = f'IF({first}&""="{first_head}","",{first}&"")'
        why = f'IF({stop}<>"",{stop},IF(ISNA({first}),"{OUT_OF_DATE}",IF(ISERROR({first}),"{NO_ADDIN}",{reason})))'
        return f'IF({asked.formula}="","",{why})' if asked else why

    def check_shapes(self) -> None:
        """Stop every figure while the calls would miss some rows, or take one column for another."""
        stop = '""'
        for name, what in (("decklist", "lines"), ("corrections", "corrections")):
            cells = self.book.names[name]
            copy = self._copies[name].columns(0)
            to_the_end = cells.columns(0).rows(0, 10 * cells.height).all
            too_many = f"There may be up to {cells.height} {what}. Clear the rest."
            stop = f'IF(COUNTA({to_the_end})>SUMPRODUCT(1*({copy.all}<>"")),"{too_many}",{stop})'
        moved = "The corrections must have their five columns. Put any of your own to the right of Note."
        stop = f'IF(COLUMNS(corrections)={len(CORRECTIONS)},{stop},"{moved}")'
        self._page.put(self._stop.top, self._stop.left, Formula(stop), "problem")


def _copied(cell: str) -> str:
    return f'IFERROR(IF({cell}="","",{cell}),"{ERROR}")'
