"""Calculator: one kind of card, in any game."""

from xlhyper.books.kit import charts, inputs, phrases, style
from xlhyper.books.kit.book import Book
from xlhyper.books.kit.cells import Block
from xlhyper.books.kit.page import Page
from xlhyper.books.kit.phrases import counted, percent
from xlhyper.books.kit.table import Table
from xlhyper.notation.checks import LARGEST_DECK

MOST_HITS = 100
_BARS, _PRINTED = 11, 50

DECK_SIZE = inputs.whole("deck_size", "Cards in the deck", 60, 1, LARGEST_DECK, noun="Cards")
COPIES = inputs.whole("copies", "Copies that count as a hit", 4, 0, "deck_size", "deck_size", noun="Copies")
HITS = inputs.whole("hits", "Hits wanted", 1, 0, LARGEST_DECK, noun="Hits")
_MOST_DRAWS = f"IF(copies>{MOST_HITS},{MOST_HITS},deck_size)"
_DRAWS = inputs.whole("draws", "Cards drawn", 7, 0, _MOST_DRAWS, "copies", noun="Draws")

_HAND = "deck_size,copies,draws"


def cards(book: Book) -> int:
    """The deck size that the workbook is made with, which every default must fit."""
    return int(book.values.get("deck_size", DECK_SIZE.default))


def add(book: Book) -> Page:
    page = book.page("Calculator", "What are the odds of drawing it?")
    page.subtitle("For any deck in any game. The other sheets go turn by turn, and combine up to three kinds of card.")
    page.heading("Your draw")
    inputs.ask(book, page, DECK_SIZE, COPIES.at_most(cards(book)), _DRAWS.at_most(cards(book)), HITS)
    page.gate = book.gate("calculator_ok", "draws", "hits")
    book.about["Calculator"] = (
        "Cards are drawn from a shuffled deck and not put back: the hypergeometric distribution. The shortcut is the "
        f"binomial, which puts each card back. The limits are {LARGEST_DECK:,} cards and {MOST_HITS} hits. "
        f"The table prints up to {_PRINTED} hits."
    )
    page.row += 1
    page.heading("The answer")
    page.figure("Exactly that many", f"HYPER_EXACT({_HAND},hits)", style.PERCENT)
    at_least = page.figure("At least that many", f"HYPER_ATLEAST({_HAND},hits)", style.PERCENT)
    page.figure("At most that many", f"HYPER_ATMOST({_HAND},hits)", style.PERCENT)
    page.figure("More than that", f"HYPER_ATLEAST({_HAND},hits+1)", style.PERCENT)
    page.figure("Fewer than that", f"HYPER_ATMOST({_HAND},hits-1)", style.PERCENT)
    mean = page.figure("Average hits", f"HYPER_MEAN({_HAND})", style.DECIMAL)
    spread = page.figure("Standard deviation", f"HYPER_STDEV({_HAND})", style.DECIMAL)
    page.figure("Variance", f"HYPER_VARIANCE({_HAND})", style.DECIMAL)
    page.answer(
        phrases.sentence(
            f"Drawing ‹draws› of {counted('deck_size', 'card')}, with ‹copies› that count, "
            f"the chance of ‹hits› or more is {percent(at_least.all)}."
        )
    )

    page.skip_to(charts.BELOW_FIRST_CHART)
    heading = page.row
    page.heading("Every number of hits", " ")
    table = Table(page, MOST_HITS + 1, grouped=True, lined=False)
    # One call takes the whole column, so it reads these numbers, and not the blanks below the last that is possible.
    book.workings.heading("Every number of hits")
    number = Table(book.workings, MOST_HITS + 1).column("Hits", range(MOST_HITS + 1))
    hits = table.column("Hits", f'IF({number.row}>MIN(copies,draws),"",{number.row})')
    shown = f'IF({hits.row}="","",{{}})'.format

    def chances(head: str, function: str) -> Block:
        return table.column(head, shown(f"{function}({_HAND},{number.row})"), style.PERCENT, one_call=True)

    exact = chances("Exactly", "HYPER_EXACT")
    chances("At least", "HYPER_ATLEAST")
    at_most = chances("At most", "HYPER_ATMOST")
    shortcut = chances("Exactly", "HYPER_BINOMIAL_EXACT")
    error = table.column("Its error", shown(f"{shortcut.row}-{exact.row}"), style.SIGNED_PERCENT)
    table.group("Exact", exact, at_most)
    table.group("Binomial shortcut", shortcut, error)
    page.heat(exact.columns(0, 3))
    table.mark_row(f"AND({page.gate},{hits.row}=hits)")
    page.print_to(hits.top + _PRINTED, on_one_page=True)
    page.say(heading + 1, f"The exact chances sum to ‹FIXED(100*SUM({exact.all}),1)›%.")
    book.sums_to_one("Every number of hits", f"SUM({exact.all})", page.gate)

    workings = book.workings
    workings.heading("The likely numbers of hits, for the chart")
    first = workings.figure("First", f'IF({page.gate},MAX(0,INT({mean.all}-3*{spread.all})),"")', role="figure").all
    width = f"MAX(1,ROUNDUP(({mean.all}+3*{spread.all}-{first})/{_BARS - 1},0))"
    step = workings.figure("Step", f'IF({page.gate},{width},"")', role="figure").all
    bars = Table(workings, _BARS, gate=page.gate)
    at = bars.column("Hits", f"{first}+{step}*({bars.position}-1)")
    charts.chart(
        page,
        charts.first_screen(page),
        "bars",
        title="The chance of each number of hits",
        x=("Hits", at),
        y="Chance",
        series={
            "Exact": bars.column("Exact", f"HYPER_EXACT({_HAND},{at.row})", style.PERCENT),
            "Binomial shortcut": bars.column("Shortcut", f"HYPER_BINOMIAL_EXACT({_HAND},{at.row})", style.PERCENT),
        },
    )
    return page
