"""Putting the deck workbook's sheets together."""

from collections.abc import Mapping
from typing import Any

from xlhyper.analysis import pasted
from xlhyper.analysis.pasted import Pasted
from xlhyper.books.deck import about, corrections, front, in_use, land_counts, lands, questions, spells
from xlhyper.books.deck.asking import Asking
from xlhyper.books.deck.mulligans import MulligansSheet
from xlhyper.books.kit import style
from xlhyper.books.kit.book import Book
from xlhyper.decks.own_workbook import SHEETS
from xlhyper.decks.stored import EDITION_NAME, FORMAT, FORMAT_NAME, TITLE, Stored
from xlhyper.xlsx.syntax import quoted

EXAMPLE = (
    *("Deck", "4 Llanowar Elves", "4 Kird Ape", "4 Lightning Strike", "4 Zhur-Taa Goblin", "4 Legion Warboss"),
    *("4 Gruul Spellbreaker", "4 Questing Beast", "4 Goldspan Dragon", "4 Domri's Ambush", "4 Stomping Ground"),
    *("4 Gruul Guildgate", "5 Mountain", "11 Forest"),
)

_LONG_LIST = 105  # lines to print, where any list may be pasted


def with_example(inputs: Mapping[str, Any]) -> Stored:
    """What a new deck workbook holds: the example list, and these inputs."""
    return Stored(TITLE, [[line] for line in EXAMPLE], [], dict(inputs))


def book_of(stored: Stored, listed: Pasted | None = None, *, for_friends: bool) -> Book:
    """The workbook that holds what the user typed. An impossible input is kept, with its sentence beside it.

    `listed` is its list with card data, if that is at hand.
    """
    listed = listed or pasted.with_card_data(pasted.understood(stored.listing(), stored.name, None))
    book = Book(stored.name, stored.inputs, portable=True)
    printed = 0 if for_friends else _LONG_LIST
    _add_sheets(Asking(book, stored, listed), printed)
    book.constant(FORMAT_NAME, FORMAT)
    book.constant(EDITION_NAME, quoted(stored.edition))
    return book


def _add_sheets(asking: Asking, printed: int) -> None:
    """Write every sheet, and put the tabs in order. `printed` is the fewest lines of the list to print."""
    book = asking.book
    facts = asking.part("list")
    in_use.add(asking, facts)
    summary = asking.part("summary", **asking.played, **asking.wishes, **asking.house_rules)
    for name, head in (("on_time", "On time"), ("turn_early", "Turn early")):
        figure = book.workings.figure(head, summary.cell(head), style.PERCENT, role="figure")
        book.name(name, figure)
    book.workings.row += 1

    front.add(asking, facts, summary, printed)
    spells.add(asking, summary, printed)
    lands.add(asking, summary)
    mulligans_sheet = MulligansSheet(asking)  # the live tables need its keep rule
    land_counts.add(asking, facts)
    usual = asking.part("questions", questions.USUAL)
    mulligans_sheet.complete(facts, usual)
    questions.add(asking, usual)
    corrections.add(asking)
    about.add(book)
    asking.check_shapes()
    for place, name in enumerate(SHEETS):
        book.workbook.move_sheet(name, place - book.workbook.sheetnames.index(name))
