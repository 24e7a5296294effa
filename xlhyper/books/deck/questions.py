"""Questions: a goal in each row, by turn. Another game also gets each of its cards."""

from xlhyper.analysis.parts.other_games import CARD_TURNS, PRIZE_HEADS
from xlhyper.analysis.questions import TURNS, has_a_choice
from xlhyper.books.deck import typed
from xlhyper.books.deck.asking import Asking, Part, Term, constant
from xlhyper.books.deck.goal_rows import goals_by_turn
from xlhyper.books.deck.in_use import IS_MAGIC, blank_out
from xlhyper.books.kit import inputs, style
from xlhyper.books.kit.cells import Block
from xlhyper.books.kit.page import LEFT, Formula, Page
from xlhyper.books.kit.table import Table
from xlhyper.books.sheets.turns import TURN_FORMAT
from xlhyper.formulas.catalogue.builtin import any_equal
from xlhyper.odds.games import GAMES

USUAL, _CARDS = 6, 60  # rows
_PLAYED_OUT = "A Magic deck is played out, so the cards that its card draw finds count."
_ABOUT_PRIZES = "For prizes, write PRIZED(Iono), or PRIZED(Iono)>=2."


def add(asking: Asking, usual: Part) -> None:
    page = asking.book.page("Questions", "What are the odds?", (46, *[9.5] * len(TURNS), 50))
    page.subtitle(f'The chance by each turn.‹IF({IS_MAGIC}," {_PLAYED_OUT}","")›')
    inputs.ask(asking.book, page, typed.MULLIGANS, typed.DOWN_TO)
    page.row += 1
    played = {
        **asking.played,
        **asking.house_rules,
        "mulligans": asking.mulligans,
        "down_to": asking.single(typed.DOWN_TO),
    }
    usual_answers = _usual(asking, page, usual, played)
    own_answers = _your_own(asking, page, played)
    page.answer(_headline(asking, usual, usual_answers, own_answers))
    _with_no_mulligan(asking, page, own_answers)
    end_of_magic = page.row - 1
    last_card = _for_another_game(asking, page)
    page.print_to(end_of_magic if asking.deck.is_magic else last_card)


def _headline(asking: Asking, usual: Part, usual_answers: Part, own_answers: Part) -> str:
    """Formula text for the first question that has a figure. The user's own come first."""
    own = [(goal.formula, own_answers.cell("In words", row)) for row, goal in enumerate(asking.column("questions"))]
    others = [(usual.cell("Question", row), usual_answers.cell("In words", row)) for row in range(USUAL)]
    trouble = f"{usual.why}&{usual_answers.why}"
    headline = f'IF({trouble}="","Type a goal in a yellow cell.",{trouble})'
    for question, words in reversed([*own[: typed.ROWS["questions"]], *others]):
        headline = f'IF({words}="",{headline},{question}&": "&{words}&".")'
    return headline


def _usual(asking: Asking, page: Page, usual: Part, played: dict[str, Term]) -> Part:
    answers = asking.each("goal", [usual.term("Goal", row) for row in range(USUAL)], **played)
    top = page.row
    page.heading("The usual questions for this deck")
    table = Table(page, USUAL, lined=False)
    table.column("Question", usual.beside(table, "Question"), role="fitted label")
    note = f"{usual.beside(table, 'Note')}&{answers.beside(table, 'Note')}"
    goals_by_turn(table, answers, note, shown_elsewhere=usual.why)
    blank_out(page, Block(page.name, top, LEFT, 2, len(page.widths)), f'{usual.cell("Question")}=""')
    return answers


def _your_own(asking: Asking, page: Page, played: dict[str, Term]) -> Part:
    answers = asking.each("goal", asking.column("questions"), **played)
    page.heading(
        "Your own",
        "Write a goal with your cards' names, types and tags. Join them with AND, OR and NOT."
        f'‹IF(game="pokemon"," {_ABOUT_PRIZES}","")›',
    )
    table = Table(page, answers.block.height)
    for row in range(table.body.top, page.row - 1):
        page.height(row, 28)  # room for two lines
    goals = table.column("Goal", asking.texts("questions"), style.TEXT, role="wrapped input label")
    asking.book.name("questions", goals)
    goals_by_turn(table, answers, answers.beside(table, "Note"))
    return answers


def _with_no_mulligan(asking: Asking, page: Page, own: Part) -> None:
    """The user's own goals again, wherever the mulligans in force could make a difference."""
    goals = asking.column("questions")
    way = asking.mulligans
    rules = asking.deck.rules
    may_choose = any_equal(("game", name) for name, game in GAMES.items() if has_a_choice(game))
    chosen = str(way.value).lower()
    chases_goals = chosen == "best" and has_a_choice(rules)
    differ_now = chosen != "none" if rules.is_magic else chases_goals
    differ = Term(f'IF({IS_MAGIC},{way.formula}<>"none",AND({way.formula}="best",{may_choose}))', differ_now)
    asked = [goal.only_while(differ) for goal in goals]
    answers = asking.each("goal", asked, going=asking.going, mulligans=constant("none"), **asking.house_rules)
    any_goal = "&".join(goal.formula for goal in goals)
    has_rows = f'AND({differ.formula},{any_goal}<>"")'
    is_shown = asking.book.workings.figure("That table is shown", has_rows, role="figure").all

    top = page.row
    page.heading("With no mulligan")
    table = Table(page, len(goals), lined=False)
    table.column("Goal", f'IF({is_shown},IFERROR(INDEX(questions,{table.position},1)&"",""),"")', role="fitted label")
    goals_by_turn(table, answers, '""', shown_elsewhere=own.why_beside(table))
    blank_out(page, Block(page.name, top, LEFT, 2, len(page.widths)), f"NOT({is_shown})")
    if not has_a_choice(rules):
        for row in range(top, page.row):
            page.sheet.row_dimensions[row].hidden = True


def _for_another_game(asking: Asking, page: Page) -> int:
    """House rules, and each card. Gives the last row that has a card, as the file is made."""
    rows = _CARDS if asking.deck.is_magic else max(_CARDS, len(asking.deck.library))
    cards = asking.part("each card", rows, going=asking.going, **asking.house_rules)
    top = page.row
    page.heading("House rules", "Leave these blank for the game's own rules. A game that is not listed needs its hand.")
    inputs.ask(asking.book, page, typed.HAND_SIZE, typed.FIRST_DRAW)
    page.row += 1
    page.heading("Each card", "The chance of drawing it, with no mulligan by choice.")
    table = Table(page, rows, head_lines=2, lined=False)
    table.column("Card", cards.beside(table, "Card"))
    table.column("Copies", cards.beside(table, "Copies"))
    chance = f'IFERROR(INDEX({cards.block.all},{table.position},2+@place),"")'
    table.grid(CARD_TURNS, chance, head_format=TURN_FORMAT, heat=True)
    has_prizes = f'{cards.cell(PRIZE_HEADS[0])}<>""'
    has_a_sixth_card = f'{cards.cell("Going second")}<>""'
    first, *others = PRIZE_HEADS  # no game has both, so the two share a column
    head = f'IF({has_prizes},"{first}",IF({has_a_sixth_card},"Six, going second",""))'
    cell = f"IF({has_prizes},{cards.beside(table, first)},{cards.beside(table, 'Going second')})"
    table.column(Formula(head), cell, style.PERCENT)
    for head in others:
        table.column(Formula(f'IF({has_prizes},"{head}","")'), cards.beside(table, head), style.PERCENT)
    blank_out(page, Block(page.name, top, LEFT, table.body.top - top, len(page.widths)), IS_MAGIC)
    return table.body.top + cards.filled_rows
