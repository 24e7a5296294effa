"""Trades: the steps to the best lands, and the lands that the user wants tried or kept."""

from collections.abc import Sequence
from textwrap import wrap

from xlhyper.analysis import sentences
from xlhyper.analysis.advice.trades import Trade
from xlhyper.analysis.advice.wishes import typed
from xlhyper.analysis.judging.deck_colors import SPLASH_SOURCES
from xlhyper.analysis.report import Analysis
from xlhyper.analysis.settings import seat_in_words
from xlhyper.books.deck.workings.stored import GATE, STALE_SENTENCE, while_fresh
from xlhyper.books.kit import style
from xlhyper.books.kit.book import Book
from xlhyper.books.kit.page import LEFT, Formula, Page
from xlhyper.books.kit.table import Table
from xlhyper.odds.games import GOINGS

FRESH = "advice_fresh"  # the deck is as it was, and so are the lands to try and to keep

_SPARE_ROWS, _LINE = 3, 140
_WISHES = {"candidates": "Lands to try", "locked": "Lands that must stay"}


def seat_of(analysis: Analysis) -> str:
    """Words for the seat that the advice was worked out for."""
    return seat_in_words(next(word for word, going in GOINGS.items() if going == analysis.library.going))


def stored_answer(page: Page, words: str, fresh: str = "fresh") -> None:
    page.answer(f'IF({fresh},{while_fresh(words)},"{STALE_SENTENCE}")')


def add(book: Book, analysis: Analysis) -> Page:
    page = book.page("Trades", "Which lands should you change?", (30, 30, 9, 11, 11, 10, 42))
    page.gate = GATE
    page.subtitle(f"A gain is in how often your average spell is on time, {seat_of(analysis)}.")
    book.about["Trades"] = (
        "Basics may come in, more copies of your own lands, and those that you ask to try. Commander decks are also "
        "offered duals by kind. The measure is only about casting spells, so it never cuts a land that does something "
        f"else, or the last copy of one that you can search for. It leaves each color {SPLASH_SOURCES} sources."
    )
    trades, average = analysis.trades, analysis.average
    stored_answer(page, sentences.in_short(analysis), FRESH)
    if trades and trades.swaps and average:
        _steps(page, trades.merged, trades.on_time(average.value))
    lines = sentences.about_the_trades(analysis)
    lines += [f"No further swap gains {100 * trades.worthwhile:g} points."] if trades else []
    for line in (line for words in lines for line in wrap(words, _LINE)):
        page.put(page.row, LEFT, while_fresh(line, FRESH), "bare label")
        page.row += 1
    page.row += 1
    _wishes(book, page)
    return page


def _steps(page: Page, trades: Sequence[Trade], on_time: Sequence[float]) -> None:
    def column(values: Sequence[str | float]) -> list[Formula | None]:
        return [while_fresh(value, FRESH) for value in values]

    table = Table(page, len(trades))
    table.column("Take out", column([trade.out for trade in trades]))
    table.column("Put in", column([trade.into.name for trade in trades]), role="label")
    table.column("Copies", column([trade.copies for trade in trades]))
    table.column("Gain", column([100 * trade.gain.value for trade in trades]), style.POINTS, role="key figure")
    table.column("On time", column(on_time), style.PERCENT)
    table.column("Margin", column([100 * trade.gain.margin for trade in trades]), style.POINTS_MARGIN)
    notes = [trade.note for trade in trades]
    if any(notes):
        table.column("The land that comes in", column(notes), role="label")


def _wishes(book: Book, page: Page) -> None:
    page.heading("Your own ideas", "Type a land in a yellow cell. Then run xlhyper deck on this file.")
    lists = {name: typed(book.values, name) for name in _WISHES}
    rows = max(map(len, lists.values())) + _SPARE_ROWS
    table = Table(page, rows)
    book.workings.heading("The lands that the trades were asked to try, and to keep")
    then, same = Table(book.workings, rows, head_lines=2), []
    for name, head in _WISHES.items():
        texts = [*lists[name], *[None] * rows][:rows]
        book.name(name, now := table.column(head, texts, style.TEXT, role="input label"))
        before = then.column(head, texts, span=3)
        same.append(then.column("Changed", f'IF(EXACT(TRIM({now.row}),{before.row}&""),0,1)').all)
    book.name(FRESH, book.workings.figure("Still the same", f"AND(fresh,SUM({','.join(same)})=0)", role="figure"))
    book.workings.row += 1
