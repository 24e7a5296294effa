"""Mulligans: a hand to try, the one keep rule, and the charts of the mulligans template for this deck."""

from openpyxl.styles import Font

from xlhyper.books.deck import typed
from xlhyper.books.deck.asking import Asking, Part
from xlhyper.books.deck.hand import HandToTry
from xlhyper.books.deck.in_use import only_for_magic
from xlhyper.books.deck.land_counts import say_which_deck
from xlhyper.books.kit import inputs, style
from xlhyper.books.kit.cells import Block
from xlhyper.books.kit.page import LEFT, Formula
from xlhyper.books.sheets import keep_rule, mulligans, starts

_CHART_LEFT, _CHART_ROWS = 9, 16
_WAYS_TO_MULLIGAN = (
    "Choose lands to go by the lands in a Magic hand, none to keep every hand, or best to chase each question too."
)


class MulligansSheet:
    """The Mulligans sheet, which is written in two goes.

    It is begun early, as its inputs serve every other sheet. Its live tables come once Land counts has its own.
    """

    def __init__(self, asking: Asking) -> None:
        self._asking = asking
        book = asking.book
        self._page = page = book.page("Mulligans", "Keep or mulligan?", mulligans.WIDTHS)
        self._hand = HandToTry(asking, page)
        page.heading("The mulligans behind the other sheets")
        inputs.ask(book, page, typed.MULLIGANS)
        page.note(_WAYS_TO_MULLIGAN)
        self._for_magic = page.row  # the first row that another game does not show
        page.heading(
            "Which hands do you keep?", "Until you type over this rule, cheap ramp and cantrips count as lands."
        )
        keep_rule.ask(book, page)

    def complete(self, facts: Part, usual: Part) -> None:
        """Add the live tables, and the questions about the hand to try."""
        asking, book, page = self._asking, self._asking.book, self._page
        page.heading("For the tables below")
        inputs.ask(book, page, *mulligans.INPUTS)
        checks = ("lands", "going", "keep", "mulligans", *(field.name for field in mulligans.INPUTS))
        page.gate = gate = book.gate("mulligans_ok", *checks)
        page.skip_to(self._for_magic + _CHART_ROWS)
        page.heading(mulligans.TITLE)
        say_which_deck(page, facts, page.row)
        answer_row = page.row + 2
        page.row = answer_row + 2
        chart_at = Block(page.name, self._for_magic, _CHART_LEFT, _CHART_ROWS - 1, page.right - _CHART_LEFT + 1)
        start = book.once(starts.add)
        hand_sizes = mulligans.hand_sizes(book, page, start, chart_at)
        answer = page.put(answer_row, LEFT, Formula(f"IF({gate},{hand_sizes},{book.problems[gate]})"), "advice")
        page.mark(answer, f"NOT({gate})", font=Font(color=style.WARNING))
        mulligans.what_a_keep_needs(book, page)
        mulligans.key_card(book, page, start)
        only_for_magic(asking, page, self._for_magic)
        page.gate = None
        self._hand.answer_its_questions(usual)
