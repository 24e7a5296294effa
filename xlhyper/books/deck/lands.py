"""Lands: the steps to the best lands, and the user's own ideas."""

from math import ceil

from xlhyper.analysis.advice.trades import MOST_SWAPS
from xlhyper.books.deck.asking import Asking, Part
from xlhyper.books.deck.in_use import IS_MAGIC, NOT_MAGIC, sheet_for_magic
from xlhyper.books.kit import phrases, style
from xlhyper.books.kit.cells import Block
from xlhyper.books.kit.page import ANSWER_ROW, BODY_ROW, LEFT, Formula, Page
from xlhyper.books.kit.table import Table

_FIRST_STEPS = 6  # the rest stand at the foot, as few decks have more
_RANKED = 45  # lands, which is as many as a Commander deck has
_WIDTHS = (46, 28, 9, 10, 10, 10, 44)


def add(asking: Asking, summary: Part) -> None:
    page = asking.book.page("Lands", "Which lands should you play?", _WIDTHS)
    page.subtitle(
        "A gain is in how often your average spell is on time. The steps are in order, so their gains add up."
    )
    steps = asking.part("trades", MOST_SWAPS, **asking.played, **asking.wishes)
    page.answer(f'IF({IS_MAGIC},{_answer(steps, summary)},"{NOT_MAGIC}")')
    has_no_swap = f'{steps.cell("Out")}=""'  # and so the summary's own words are above
    page.put(ANSWER_ROW + 1, LEFT, Formula(f'IF({has_no_swap},"",{summary.cell("Splash")})'), "advice")
    page.height(ANSWER_ROW + 1, 20)
    page.heading("The best mana base")
    _steps(page, steps, 0, _FIRST_STEPS)
    has_more = f'{steps.cell("In", _FIRST_STEPS)}<>""'
    page.say(page.row - 1, f'‹IF({has_more},"The steps go on at the foot of this sheet.","")›')
    _wishes(asking, page)
    _what_ifs(asking, page, steps)
    _every_land(asking, page)
    page.heading(f'‹IF({has_more},"The best mana base, continued","")›')
    _steps(page, steps, _FIRST_STEPS, MOST_SWAPS - _FIRST_STEPS)
    page.print_to(page.row, on_one_page=True)
    sheet_for_magic(asking, page, BODY_ROW)


def _answer(steps: Part, summary: Part) -> str:
    lands = f"SUM({steps.column('Copies')})"
    before = f"({steps.cell('On time')}-{steps.cell('Gain')})"
    after = f"MAX({steps.column('On time')})"
    change = f"Change {phrases.counted(lands, 'land')}: {phrases.percent(before)} becomes {phrases.percent(after)}."
    words = f'IF({steps.cell("Out")}="",{summary.or_why("Change")},{phrases.sentence(change)})'
    return f'IF({steps.why}="",{words},{steps.why})'


def _steps(page: Page, steps: Part, skipped: int, count: int) -> None:
    table = Table(page, count, lined=False, headed=not skipped)
    cells = {head: steps.beside(table, head, skipped) for head in steps.heads}
    none = f'IF(AND({table.position}+{skipped}=1,{steps.why}=""),"No swap is suggested.","")'
    table.column("Take out", f'IF({cells["In"]}="",{none},{cells["Out"]})')
    table.column("Put in", cells["In"], role="label")
    table.column("Copies", cells["Copies"])
    table.column("Gain", phrases.points(cells["Gain"]), style.POINTS, role="key figure")
    table.column("On time", cells["On time"], style.PERCENT)
    table.column("Margin", phrases.points(cells["Margin"]), style.POINTS_MARGIN)
    table.column("The land that comes in", cells["Note"], role="label")


def _every_land(asking: Asking, page: Page) -> None:
    costs = asking.part("land costs", _RANKED, **asking.played)
    page.heading(
        "What each land costs you, worst first",
        "The gain if one copy were the best basic. It counts only casting spells on time, so you weigh the rest.",
    )
    table = Table(page, _RANKED, lined=False)
    table.column("Your land", costs.beside(table, "Land"))
    table.column("If one were a", costs.beside(table, "Basic"), role="label")
    table.column("You have", costs.beside(table, "Copies"))
    table.column("Gain", phrases.points(costs.beside(table, "Cost")), style.POINTS, role="key figure")
    table.column("Margin", phrases.points(costs.beside(table, "Margin")), style.POINTS_MARGIN)
    table.column("What the gain leaves out", costs.beside(table, "Note"), role="label", span=2)


def _typed(asking: Asking, table: Table, name: str, head: str, role: str = "input label") -> Block:
    """Add the input `name`, a column of texts, to a table."""
    block = table.column(head, asking.texts(name), style.TEXT, role=role)
    asking.book.name(name, block)
    return block


def _wishes(asking: Asking, page: Page) -> None:
    """Write the table of lands to try and lands to keep, each row with what came of them."""
    rows = len(asking.texts("candidates"))
    answers = asking.part("wishes", 2 * rows, **asking.played, **asking.wishes)
    page.heading(
        "Lands to try, and lands to keep",
        "Basics and the lands of your list come in, and in Commander a few duals. Name any others here.",
    )
    table = Table(page, rows)
    candidates = _typed(asking, table, "candidates", "A land to try").row
    locked = _typed(asking, table, "locked", "A land that must stay").row
    replies = (
        f'IFERROR(INDEX({answers.column("Answer")},MATCH(TRIM({land}),{answers.column("Land")},0))&" ","")'
        for land in (candidates, locked)
    )
    table.column(None, f"TRIM({'&'.join(replies)})", role="hint", span=5)


def _what_ifs(asking: Asking, page: Page, steps: Part) -> None:
    changes = asking.column("changes")
    tries = asking.each("what-if", changes, **asking.played)
    page.heading(
        "Your own what-ifs, and sideboard plans",
        "Type one in each row, like  -2 Forest, +2 Stomping Ground.  A gain is good to a quarter of a point.",
    )
    table = Table(page, len(changes))
    _typed(asking, table, "changes", "Changes", "wrapped input label")
    table.column(None, [None] * len(changes), role="label")
    table.column("Lands", tries.beside(table, "Lands"))
    table.column("Gain", phrases.points(tries.beside(table, "Gain")), style.POINTS, role="key figure")
    table.column("On time", tries.beside(table, "On time"), style.PERCENT)
    table.column(None, [None] * len(changes), role="label")
    why = tries.why_beside(table)
    table.column(None, f'IF({why}={steps.why},"",{why})', role="wrapped problem")
    for row, change in enumerate(changes, table.body.top):
        lines = max(2, ceil(len(change.value or "") / (_WIDTHS[0] - 4)))
        page.height(row, min(409, 15 * lines))
