"""The workbook about one deck: its own sheets, and the template sheets wired to its table."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from xlhyper.analysis.advice import land_count
from xlhyper.analysis.advice.wishes import read_wishes, typed
from xlhyper.analysis.judging.spells import needs
from xlhyper.analysis.report import Analysis, analyze
from xlhyper.analysis.settings import stored_settings
from xlhyper.analysis.versions import Versions
from xlhyper.books.deck import castability, goals, other_games, summary, table, tags, trades, with_addin
from xlhyper.books.deck import versions as versions_sheet
from xlhyper.books.deck.workings import chances, rows, stored, totals
from xlhyper.books.kit import inputs
from xlhyper.books.kit.book import Book
from xlhyper.books.kit.editions import finish
from xlhyper.books.kit.page import Page
from xlhyper.books.live.deck import ONLINE
from xlhyper.books.sheets import about, colors, lands, mulligans
from xlhyper.decks import Deck
from xlhyper.decks.own_workbook import EDITION_NAME, FORMAT_NAME, LIST_FORMAT, PLAYED_AS_NAME, TABLE_FORMAT

_UNKNOWN = "Cards not yet known: ‹unknown_cards›. Figures in this color may be wrong until the Deck sheet has them."


def build(
    deck: Deck,
    values: Mapping[str, Any] | None = None,
    *,
    portable: bool = True,
    analysis: Analysis | None = None,
    versions: Versions | None = None,
) -> bytes:
    """`values` are for the named inputs. An impossible one is kept, with its sentence beside it.

    `analysis` must be in full. It is worked out here if it is needed and not given.
    """
    book = Book(deck.name, {**(values or {}), "game": deck.game}, portable=portable)
    if not deck.online:
        book.values = {**book.values, ONLINE.name: "no"}
    if portable:
        _portable(book, deck, analysis, versions)
    else:
        with_addin.add(book, deck, analysis, versions)
    page = about.add(book)
    if "game" not in book.names:
        book.name("game", page.entry("Game", deck.game))
    if not deck.online and ONLINE.name not in book.names:  # so that reading this copy back asks nobody either
        inputs.ask(book, page, replace(ONLINE, label="Look new cards up online"))
    page.entry("Deck format", TABLE_FORMAT if portable else LIST_FORMAT)
    book.constant(EDITION_NAME, '"portable"' if portable else '"xlhyper"')
    return finish(book)[0]


def _portable(book: Book, deck: Deck, analysis: Analysis | None, versions: Versions | None) -> None:
    if deck.is_magic:
        going, keep, _ = stored_settings(deck, book.values)
        if analysis is None:
            wishes = read_wishes(deck, typed(book.values, "candidates"), typed(book.values, "locked"))
            analysis = analyze(deck, going, keep, in_full=True, wishes=wishes)
        _magic(book, analysis, versions)
    else:
        listed = rows.add(book, deck, table.add(book, deck))
        _in_order(book, [*other_games.add(book, deck, listed), goals.add(book, deck, listed)])
    table.complete(book, deck)
    book.about["Editing"] = (
        "Change the Deck table as you like, and add columns of your own. Run xlhyper deck on this file to look up new "
        "cards and get a fresh workbook that keeps your corrections, columns and inputs."
    )
    book.constant(FORMAT_NAME, TABLE_FORMAT)
    if deck.format:
        book.constant(PLAYED_AS_NAME, f'"{deck.format}"')


def _in_order(book: Book, pages: list[Page | None]) -> None:
    for place, page in enumerate(filter(None, pages)):
        book.workbook.move_sheet(page.name, place - book.workbook.sheetnames.index(page.name))


def _magic(book: Book, analysis: Analysis, versions: Versions | None) -> None:
    deck = analysis.deck
    first = summary.begin(book, deck)
    listed = rows.add(book, deck, table.add(book, deck, analysis.spells))
    assert listed.mana
    sums = totals.add(book, listed, listed.mana)
    second = castability.begin(book, analysis)
    colored = "".join(needs(deck.played))
    templates = [
        lands.add(book, with_usual=land_count.fits(deck, analysis.spells)),
        mulligans.add(book),
        colors.add(book, only=colored),
    ]
    held = stored.add(book, analysis, table.grouped(deck), listed, listed.mana)
    figures = chances.add(book, listed, listed.mana, sums, held)
    castability.complete(book, second, analysis, figures)
    summary.Summary(book, first, analysis, figures).complete(listed.mana, sums)
    advice = [trades.add(book, analysis), *([versions_sheet.add(book, analysis, versions)] if versions else [])]
    tagged, with_goals = tags.add(book, deck, listed), goals.add(book, deck, listed)
    pages = [first, second, *advice, with_goals, book.pages["Deck"], *templates, tagged]
    book.about = {topic: book.about[topic] for topic in ("Castability", "Sampled figures", "Trades")} | book.about
    _in_order(book, pages)
    for page in pages:
        if page and page.name != "Deck":
            page.warn("unknown_cards>0", _UNKNOWN)
