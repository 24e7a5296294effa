"""Mulligans: the one keep rule, the charts of the mulligans template for this deck, and an opening hand to try."""

from openpyxl.styles import Font

from xlhyper.books.deck import typed
from xlhyper.books.deck.asking import Asking, Part, Term, constant
from xlhyper.books.deck.goal_rows import goals_by_turn
from xlhyper.books.deck.in_use import IS_MAGIC, blank_out, only_for_magic
from xlhyper.books.deck.land_counts import say_which_deck
from xlhyper.books.kit import charts, inputs, style
from xlhyper.books.kit.cells import Block
from xlhyper.books.kit.page import ANSWER_ROW, BODY_ROW, LEFT, Formula, Page
from xlhyper.books.kit.table import Table
from xlhyper.books.sheets import keep_rule, mulligans, starts
from xlhyper.xlsx.syntax import quoted

_CHART_LEFT, _CHART_ROWS = 9, 13
_FOR_MAGIC = BODY_ROW + 2  # the first row that another game does not show
_LANDS = {"Three lands": "land>=3", "Four lands": "land>=4"}
_ANOTHER_GAME = "At the foot of this sheet you can try an opening hand. The Questions sheet has your odds."


def begin(asking: Asking) -> Page:
    """The sheet, with the inputs that every other one goes by."""
    book = asking.book
    page = book.page("Mulligans", mulligans.TITLE, mulligans.WIDTHS)
    inputs.ask(book, page, typed.MULLIGANS)
    page.note(
        "Choose lands to go by the lands in a Magic hand, none to keep every hand, or best to chase each question too."
    )
    page.heading("Which hands do you keep?")
    keep_rule.ask(book, page)
    return page


def complete(asking: Asking, page: Page, facts: Part, usual: Part) -> None:
    book = asking.book
    page.heading("For the tables below")
    inputs.ask(book, page, *mulligans.INPUTS)
    gate = book.gate("mulligans_ok", "lands", "going", "keep", "mulligans", *(given.name for given in mulligans.INPUTS))
    page.gate = gate
    say_which_deck(page, facts)
    start = book.once(starts.add)
    page.skip_to(charts.BELOW_FIRST_CHART)
    chart_at = Block(page.name, _FOR_MAGIC, _CHART_LEFT, _CHART_ROWS, page.right - _CHART_LEFT + 1)
    hand_sizes = mulligans.hand_sizes(book, page, start, chart_at)
    mulligans.what_a_keep_needs(book, page)
    mulligans.key_card(book, page, start)
    only_for_magic(asking, page, _FOR_MAGIC)

    page.gate = None
    page.answer(f'IF({IS_MAGIC},IF({gate},{hand_sizes},{book.problems[gate]}),"{_ANOTHER_GAME}")')
    page.mark(Block(page.name, ANSWER_ROW, LEFT), f"AND({IS_MAGIC},NOT({gate}))", font=Font(color=style.WARNING))
    _try_a_hand(asking, page, usual)


def _try_a_hand(asking: Asking, page: Page, usual: Part) -> None:
    """An opening hand, and each question from that hand."""
    cards = asking.column("hand")
    is_typed = Term(f'{"&".join(card.formula for card in cards)}<>""', any(card.value for card in cards))
    played = {"going": asking.going, "hand": asking.whole_column("hand"), **asking.house_rules}
    size = asking.part("hand", **played)
    page.heading(
        "Try a hand", "Name every card of it. Any that are missing went to the bottom, down to a hand of four."
    )
    hand = Table(page, len(cards)).column("Your hand", asking.texts("hand"), style.TEXT, role="input label")
    asking.book.name("hand", hand)
    inputs.suggest(page, hand, "card_names")
    page.put(hand.top, LEFT + 1, Formula(f'IF({is_typed.formula},{size.or_why("Hand")},"")'), "hint")

    # Lands come first, as they are what a hand most often waits for.
    lands = {words: constant(goal).only_while(Term(IS_MAGIC, asking.deck.is_magic)) for words, goal in _LANDS.items()}
    asked = {quoted(words): goal for words, goal in lands.items()}
    asked |= {usual.cell("Question", row): usual.term("Goal", row) for row in range(usual.block.height)}
    asked |= {goal.formula: goal for goal in asking.column("questions")}
    goals = [goal.only_while(is_typed) for goal in asked.values()]
    top = page.row
    table = Table(page, len(goals), lined=False)
    labels = [Formula(f'IF({goal.formula}="","",{words})') for words, goal in zip(asked, goals, strict=True)]
    table.column("From that hand", labels, role="fitted label")
    answers = asking.each("goal", goals, **played)
    goals_by_turn(table, answers, answers.beside(table, "Note"), said_already=size.why, span=4)
    blank_out(page, Block(page.name, top, LEFT, 1, len(page.widths)), f'{size.cell("Hand")}=""')
