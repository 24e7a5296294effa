"""The parts of Mulligans that are about one hand: its verdict, how often a seven is a keep, and its questions."""

from openpyxl.styles import Font

from xlhyper.books.deck import typed
from xlhyper.books.deck.asking import Asking, Part, Term, constant
from xlhyper.books.deck.goal_rows import goals_by_turn
from xlhyper.books.deck.in_use import IS_MAGIC, blank_out
from xlhyper.books.kit import charts, inputs, phrases, style
from xlhyper.books.kit.cells import Block
from xlhyper.books.kit.page import ANSWER_ROW, BODY_ROW, LEFT, Formula, Page
from xlhyper.books.kit.table import Table
from xlhyper.odds.games import GAMES
from xlhyper.xlsx.syntax import quoted

_SEVENS_LEFT = LEFT + 2
_LAND_COUNTS = GAMES["magic"].hand_size + 1
_LANDS = {"Three lands": "land>=3", "Four lands": "land>=4"}
_ANOTHER_GAME = "Name an opening hand here, and its odds are at the foot of this sheet. Questions has the rest."
_ABOUT_THE_SCORE = "A hand scores for the mana that it spends, and how early. Your average seven scores 100."


class HandToTry:
    """The hand that the user names, at the top of a page. Its questions come at the foot."""

    def __init__(self, asking: Asking, page: Page) -> None:
        self._asking, self._page = asking, page
        cards = asking.column("hand")
        self._is_typed = Term(f'{"&".join(card.formula for card in cards)}<>""', any(card.value for card in cards))
        self._dealt = {
            "going": asking.going,
            "hand": asking.whole_column("hand"),
            "mulligans_taken": asking.single(typed.MULLIGANS_TAKEN),
        }
        self._size = asking.part("hand", **self._dealt, **asking.house_rules)
        sevens = asking.part("sevens", _LAND_COUNTS)
        self._give_the_verdict(asking.part("verdict", **self._dealt), sevens)
        self._ask_for_the_hand()
        below_the_hand = page.row
        self._chart(sevens)
        page.skip_to(below_the_hand)

    def _give_the_verdict(self, verdict: Part, sevens: Part) -> None:
        """The page's answer. Until a hand is named, it is about all sevens."""
        page, is_typed = self._page, self._is_typed.formula
        page.subtitle(f'‹IF({IS_MAGIC},"{_ABOUT_THE_SCORE}","")›')
        page.answer(f'IF({IS_MAGIC},IF({is_typed},{_on_the_hand(verdict)},{_on_all_sevens(sevens)}),"{_ANOTHER_GAME}")')
        has_no_answer = f'AND({IS_MAGIC},IF({is_typed},{verdict.why},{sevens.why})<>"")'
        page.mark(Block(page.name, ANSWER_ROW, LEFT), has_no_answer, font=Font(color=style.WARNING, size=11))
        page.put(ANSWER_ROW + 1, LEFT, Formula(verdict.cell("Why")), "advice")
        page.height(ANSWER_ROW + 1, 24)

    def _ask_for_the_hand(self) -> None:
        asking, page = self._asking, self._page
        page.heading("Try a hand", "Choose each card as it was dealt.")
        texts = asking.texts("hand")
        hand = Table(page, len(texts)).column("Your hand", texts, style.TEXT, role="input label")
        asking.book.name("hand", hand)
        inputs.suggest(page, hand, "card_names")
        blank_out(page, Block(page.name, page.row, LEFT, 1, 2), f"NOT({IS_MAGIC})")
        inputs.ask(asking.book, page, typed.MULLIGANS_TAKEN)
        page.row += 1

    def _chart(self, sevens: Part) -> None:
        """A table and its chart, beside the hand."""
        page = self._page
        page.say(BODY_ROW, "How often is a seven a keep?", "heading", _SEVENS_LEFT)
        page.say(BODY_ROW + 1, "Those that score more than a mulligan, in a sample.", "note", _SEVENS_LEFT)
        page.row = BODY_ROW + 2
        table = Table(page, _LAND_COUNTS, left=_SEVENS_LEFT)
        lands = table.column("Lands", sevens.beside(table, "Lands"), role="figure")
        shares: dict[str | Block, Block] = {}
        for seat in ("play", "draw"):
            head = f"On the {seat}"
            shares[head] = table.column(seat.title(), sevens.beside(table, head), style.PERCENT, role="key figure")
            table.column("Margin", phrases.points(sevens.beside(table, f"Margin on the {seat}")), style.WIDE_MARGIN)
        whole = Block(page.name, BODY_ROW, _SEVENS_LEFT, page.row - BODY_ROW - 1, table.body.width)
        blank_out(page, whole, f'OR(NOT({IS_MAGIC}),{sevens.why}<>"")')
        left = whole.left + whole.width
        charts.chart(
            page,
            Block(page.name, BODY_ROW, left, whole.height + 1, page.right - left + 1),
            "bars",
            title="Sevens that are keeps",
            x=("Lands in the hand", lands),
            y="Share of those hands",
            series=shares,
            y_range=(0, 1),
        )

    def answer_its_questions(self, usual: Part) -> None:
        """Each question from that hand, once it has been kept."""
        asking, page = self._asking, self._page
        top = page.row
        page.heading("If you keep the hand at the top")
        page.put(page.row, LEFT, Formula(f'IF({self._is_typed.formula},{self._size.or_why("Hand")},"")'), "note")
        page.row += 1
        # Lands come first, as they are what a hand most often waits for.
        is_magic = Term(IS_MAGIC, asking.deck.is_magic)
        asked = {quoted(words): constant(goal).only_while(is_magic) for words, goal in _LANDS.items()}
        asked |= {usual.cell("Question", row): usual.term("Goal", row) for row in range(usual.block.height)}
        asked |= {goal.formula: goal for goal in asking.column("questions")}
        goals = [goal.only_while(self._is_typed) for goal in asked.values()]
        heads = Block(page.name, page.row, LEFT, 1, len(page.widths))
        table = Table(page, len(goals), lined=False)
        labels = [Formula(f'IF({goal.formula}="","",{words})') for words, goal in zip(asked, goals, strict=True)]
        table.column("From that hand", labels, role="fitted label")
        answers = asking.each("goal", goals, **self._dealt, **asking.house_rules)
        goals_by_turn(table, answers, answers.beside(table, "Note"), shown_elsewhere=self._size.why, span=4)
        blank_out(page, Block(page.name, top, LEFT), f"NOT({self._is_typed.formula})")
        blank_out(page, heads, f'{self._size.cell("Hand")}=""')


def _on_the_hand(verdict: Part) -> str:
    """Formula text for the verdict, in sentences."""
    advice, score, put_back = (verdict.cell(head) for head in ("Advice", "Score", "Put back"))
    scores = phrases.sentence(f" This hand scores ‹{score}›, and a mulligan ‹{verdict.cell('After a mulligan')}›.")
    to_the_bottom = phrases.sentence(f" If you keep it, put back ‹{put_back}›.")
    words = f'{advice}&"."&IF({score}="","",{scores})&IF({put_back}="","",{to_the_bottom})'
    return f'IF({verdict.why}="",{words},{verdict.why})'


def _on_all_sevens(sevens: Part) -> str:
    """Formula text for a sentence on the share of seven-card hands that are keeps."""

    def kept(seat: str) -> str:
        return f"‹FIXED(100*SUMPRODUCT({sevens.column('Dealt')},{sevens.column(seat)}),0)›%"

    play = kept("On the play")
    draw = kept("On the draw")
    by_seat = f"About {play} of your sevens are keeps on the play, and {draw} on the draw."
    choosy = f"Your first mulligan is free, so be choosy: about {play} of your sevens beat it."
    words = f'IF(game="magic",{phrases.sentence(by_seat)},{phrases.sentence(choosy)})'
    return f'IF({sevens.why}="",{words},{sevens.why})'
