"""The workbook about one deck: its own sheets, and the template sheets wired to its table."""

from collections.abc import Mapping
from typing import Any

from openpyxl.workbook.defined_name import DefinedName

from xlhyper.books.deck import castability, rows, summary, swaps, table, tags
from xlhyper.books.deck.casting import Casting
from xlhyper.books.kit import inputs
from xlhyper.books.kit.book import Book
from xlhyper.books.kit.editions import finish
from xlhyper.books.sheets import about, colors, lands, mulligans
from xlhyper.decks import Deck
from xlhyper.decks.lists.tables.own_workbook import FORMAT, FORMAT_NAME

_UNKNOWN = "Cards not yet known: ‹unknown_cards›. Figures in this color may be wrong until the Deck sheet has them."


def build(deck: Deck, values: Mapping[str, Any] | None = None, *, portable: bool = True) -> bytes:
    """`values` are for the named inputs. An impossible one is kept, with its sentence beside it."""
    book = Book(deck.name, {**(values or {}), "game": deck.game}, portable=portable)
    (_magic if deck.is_magic else _other_game)(book, deck)
    book.about["Editing"] = (
        "Change the Deck table as you like. Run xlhyper deck on this file to look up new cards and get a fresh "
        "workbook that keeps your corrections and inputs."
    )
    page = about.add(book)
    if not deck.is_magic:
        book.name("game", page.entry("Game", deck.game))
    page.entry("Deck format", str(FORMAT))
    book.workbook.defined_names[FORMAT_NAME] = DefinedName(FORMAT_NAME, attr_text=str(FORMAT))
    return finish(book)[0]


def _magic(book: Book, deck: Deck) -> None:
    first = summary.begin(book)
    listed = rows.add(book, deck, table.add(book, deck))
    mana = rows.add_mana(book, listed)
    first.heading("Your game")
    inputs.ask(book, first, inputs.GAME, inputs.GOING)
    pages = [first, lands.add(book), mulligans.add(book)]
    needs = colors.add(book)
    casting = Casting(book, deck, listed, mana)
    spells = castability.add(book, casting)
    trades = swaps.add(book, casting, spells.average)
    tags.add(book, deck, listed)
    summary.complete(first, deck, casting, spells, trades)
    table.complete(book, deck)
    for page in (*pages, needs, book.pages["Chances"], spells.page, trades.page):
        page.warn("unknown_cards>0", _UNKNOWN)


def _other_game(book: Book, deck: Deck) -> None:
    tags.add(book, deck, rows.add(book, deck, table.add(book, deck)))
    table.complete(book, deck)
    book.workbook.move_sheet("Tags", -book.workbook.sheetnames.index("Tags"))
    book.pages["Deck"].sheet.sheet_view.tabSelected = False
