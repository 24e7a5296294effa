"""Questions: a goal in each row, by turn, for the deck and for a hand."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from xlhyper.analysis.goals import TOO_MUCH_WORK, TURNS
from xlhyper.analysis.parts.questions import MOST
from xlhyper.books.kit import inputs, phrases, style
from xlhyper.books.kit.cells import Block
from xlhyper.books.kit.page import Page
from xlhyper.books.kit.table import Table
from xlhyper.books.live.asking import LEFT_OUT, Answers, Asking, Part, Term, across, call
from xlhyper.books.sheets.turns import TURN_FORMAT
from xlhyper.formulas.catalogue.builtin import any_equal
from xlhyper.lists.format_3 import EXAMPLES
from xlhyper.odds.games import MAGIC_GAMES

MULLIGANS = inputs.choice("mulligans", "Mulligans", ["none", "lands", "best"])

_TOLD = 4  # the turn of the headline


@dataclass(frozen=True)
class _Odds:
    """LIST_ODDS, with its arguments from `keep` on."""

    asking: Asking
    facts: Part
    rest: Sequence[Term]

    def _call(self, goal: Term, turn: Term, only_for: Term, otherwise: str | None = None) -> Term:
        arguments = self.asking.list, goal, turn, self.asking.going, self.asking.game, *self.rest
        return call("LIST_ODDS", *arguments, otherwise=otherwise, only_for=only_for)

    def _reasons(self, goals: Sequence[Term], by_turn: Answers) -> Answers:
        """A grid's error says nothing of why, so a goal with no figure for the last turn is asked once more."""
        calls = []
        for row, goal in enumerate(goals):
            failed = f'IF(ISNUMBER({by_turn.block.at(row, TURNS[-1])}),"",{goal.formula})'
            has_figures = isinstance(by_turn.saved[row][-1], float)
            calls.append(
                self._call(goal, Term(str(TURNS[-1]), TURNS[-1]), Term(failed, not has_figures and goal.value))
            )
        return self.asking.answers("Why a goal has no figure", calls)

    def show(self, table: Table, goals: Sequence[Term], remark: str = '""') -> Block:
        """A `remark` takes the place of an error's reason."""
        calls = [self._call(goal, across(TURNS), goal, "–") for goal in goals]
        by_turn = self.asking.answers("Each goal by turn", calls, 1, len(TURNS))
        cell = f"INDEX({by_turn.block.all},{table.position},{{}})".format
        figure = f'IFERROR(IF(COUNT({cell(0)})=0,"",{cell("@place")}),"")'
        chances = table.grid(TURNS, figure, head_format=TURN_FORMAT, heat=True)
        why = self._reasons(goals, by_turn).beside(table)
        reason = f'IFERROR(IF(ISNUMBER({why}),"{TOO_MUCH_WORK}",{why}),"")'
        table.column("Note", f'IF({self.facts.why}<>"","",IF({remark}="",{reason},{remark}))', role="wrapped problem")
        return chances


def add(asking: Asking, facts: Part, more: Sequence[inputs.Input] = ()) -> None:
    """`more` is the input for the smallest hand, in a workbook that has it."""
    page = asking.book.page("Questions", "What are the odds?", (40, *[8] * len(TURNS), 52))
    page.subtitle("The chance by each turn. Cards drawn are counted exactly. CAST is sampled, to within 1 point.")
    inputs.ask(asking.book, page, MULLIGANS, *more)
    page.note(
        "Choose none to keep any hand, lands to mulligan as the other sheets do, or best to chase each goal alone."
    )
    page.row += 1
    keep = asking.term(MULLIGANS.name)
    if asking.keep.formula:
        rule = asking.keep.value if keep.value == "lands" else keep.value
        keep = Term(f'IF({keep.formula}="lands",{asking.keep.formula},{keep.formula})', rule)
    odds = _Odds(asking, facts, (keep, LEFT_OUT, LEFT_OUT, *(asking.term(given.name) for given in more)))
    usual = asking.part("questions", MOST)
    page.heading("The usual questions for this deck")
    table = _table(page, MOST)
    first = table.column("Question", usual.shown(table, "Question"), role="wrapped label")
    chances = odds.show(table, [usual.value("Goal", row) for row in range(MOST)], usual.shown(table, "Note"))
    how = 'IF(mulligans="none","with no mulligan",IF(mulligans="best","with the best mulligans","after mulligans"))'
    how = f'IF({facts.words("Game")}="pokemon","with a Basic in hand",{how})'
    answer = f'IF({usual.why}="","Type a goal in a yellow cell.",{usual.why})'
    for row in reversed(range(MOST)):  # the first that has a figure
        chance = chances.at(row, _TOLD)
        when = f'IF({chance}={chances.at(row, TURNS[-1])},""," by turn {_TOLD}")'
        told = f"‹{first.at(row)}›: {phrases.percent(chance)}‹{when}›, {phrases.GOING}, ‹{how}›."
        answer = f"IF(ISNUMBER({chance}),{phrases.sentence(told)},{answer})"
    page.answer(answer)
    typed = asking.copy("questions")
    _your_own(odds, page, typed)
    _from_a_hand(odds, page, typed)


def _table(page: Page, rows: int, *, lined: bool = True) -> Table:
    """With room for two lines in each row."""
    table = Table(page, rows, lined=lined)
    for row in range(rows):
        page.height(table.body.top + row, 28)
    return table


def _your_own(odds: _Odds, page: Page, typed: Answers) -> None:
    goals = [typed.term(row) for row in range(typed.block.height)]
    page.heading("Your own", "Write a goal with your cards' names, types and tags. Join them with AND, OR and NOT.")
    table = _table(page, len(goals))
    yours = table.column("Goal", [goal.value for goal in goals], style.TEXT, role="wrapped input label")
    odds.asking.book.name("questions", yours)
    is_magic = any_equal((odds.facts.words("Game"), name) for name in MAGIC_GAMES)
    is_left_over = f"AND({any_equal((yours.row, goal) for goal in EXAMPLES)},NOT({is_magic}))"
    odds.show(table, goals, f'IF({is_left_over},"An example for Magic. Type your own over it.","")')


def _from_a_hand(odds: _Odds, page: Page, typed: Answers) -> None:
    hand = odds.asking.term("hand")
    names = [cell for (cell,) in hand.value]
    page.heading(
        "Try a hand", "Name every card of it. Any that are missing went to the bottom, down to a hand of four."
    )
    odds.asking.book.name("hand", Table(page, len(names)).column("Your hand", names, style.TEXT, role="input label"))
    cells = odds.asking.copies["hand"]
    held = f'IF({"&".join(map(cells.at, range(cells.height)))}="","",{{}})'.format
    size = odds.asking.part("hand", hand=hand)
    page.heading("Your own questions, from that hand", f"‹{held(size.words('Hand'))}›")
    table = _table(page, typed.block.height, lined=False)
    table.column("Goal", held(f'IFERROR({typed.beside(table)},"")'), role="wrapped label")
    goals = [Term(held(goal.formula), any(names) and goal.value) for goal in map(typed.term, range(table.body.height))]
    replace(odds, rest=(LEFT_OUT, LEFT_OUT, hand)).show(table, goals)
    page.print_one_page(page.row)
