"""Mulligans: the hands that games start with, digging for a key card, and what a land-light hand needs."""

from xlhyper.books.kit import charts, inputs, phrases, style
from xlhyper.books.kit.book import Book
from xlhyper.books.kit.cells import Block
from xlhyper.books.kit.page import WIDTHS as USUAL_WIDTHS
from xlhyper.books.kit.page import Formula, Page
from xlhyper.books.kit.phrases import counted, percent
from xlhyper.books.kit.table import Table
from xlhyper.books.sheets import starts
from xlhyper.books.sheets.land_sweep import row_sums, sweep, yours
from xlhyper.books.sheets.starts import Starts
from xlhyper.xlsx.syntax import quoted

TITLE = "How often will you mulligan?"
WIDTHS = (29, *USUAL_WIDTHS[1:])

# Lands in hand, and the land drop that it hopes to make.
GOALS = ((1, 2), (1, 3), (1, 4), (2, 3), (2, 4), (2, 5), (3, 4), (3, 5), (3, 6))
_HANDS = {1: "One land", 2: "Two lands", 3: "Three lands"}
_ORDINALS = {2: "second", 3: "third", 4: "fourth", 5: "fifth", 6: "sixth"}
_PART = "MOD(extra_looks,1)"  # the fraction of an extra card

INPUTS = (
    inputs.decimal("extra_looks", "Extra cards: scry, cantrips", 1, 0, 7, "Extra cards"),
    inputs.whole("key_hits", "Key cards wanted in hand", 1, 1, 7, noun="Key cards"),
)


def add(book: Book) -> Page:
    page = book.page("Mulligans", TITLE, WIDTHS)
    page.heading("Your deck")
    inputs.ask(book, page, *inputs.DECK_INPUTS)
    page.row += 1
    page.heading("For the tables below")
    inputs.ask(book, page, *INPUTS)
    page.row += 1
    page.note("Which hands to keep is set on the Keep rule sheet.")
    start = book.once(starts.add)
    page.gate = book.gate("mulligans_ok", "lands", "going", "keep", *(field.name for field in INPUTS))
    page.subtitle(phrases.DECK)
    page.skip_to(charts.BELOW_FIRST_CHART)
    page.answer(hand_sizes(book, page, start, charts.first_screen(page, 9)))
    what_a_keep_needs(book, page)
    key_card(book, page, start)
    return page


def hand_sizes(book: Book, page: Page, start: Starts, chart_at: Block) -> str:
    """The hands that games start with, by land count. Gives formula text for a sentence about the user's own."""
    page.heading("The hand that you start with")
    table, lands = sweep(page, start, head_lines=2)
    # A free seven and the seven after it are the same size.
    formula = f"{start.started.columns(1).cell}+IF(@head=7,{start.started.columns(0).row},0)"
    sizes = table.grid((7, 6, 5, 4), formula, head_format=style.CARDS, heat=True)
    mean = table.column("Average cards", f"SUMPRODUCT({sizes.row},{sizes.head.all})", style.DECIMAL, role="key figure")
    table.mark_row(f"{lands.row}=lands")
    book.sums_to_one("Starting hand sizes", row_sums(book, page, sizes).all, page.gate)
    charts.chart(
        page,
        chart_at,
        "stacked",
        title="Games that start short of seven cards",
        x=("Lands in the deck", lands),
        y="Share of games",
        series={f"{7 - n} cards": sizes.columns(n) for n in (1, 2, 3)},
        colors=style.SHADES[2::-1],
    )
    charts.chart(
        page,
        charts.beside(page, table.body),
        "lines",
        title="Average starting hand",
        x=("Lands in the deck", lands),
        y="Cards",
        series={"Cards": mean},
        y_format="0.00",
        y_range=(None, None),
    )
    return phrases.sentence(
        f"With {counted('lands', 'land')} you start {percent(yours(sizes.columns(0), lands))} of games on seven "
        f"cards, and keep ‹FIXED({yours(mean, lands)},2)› cards on average."
    )


def what_a_keep_needs(book: Book, page: Page) -> None:
    book.about["What a keep needs"] = (
        "That table does not say whether to keep: the spells in the hand, and the card that a mulligan costs, are not "
        "weighed. An extra card is one more seen, and 1.5 is the mean of one and two. That is the players' rule of "
        "thumb, not a model of scry."
    )
    book.workings.heading("What a kept hand hopes for")
    goals = Table(book.workings, len(GOALS))
    held = goals.column("Lands in hand", [held for held, _ in GOALS]).row
    turn = goals.column("Turn", [turn for _, turn in GOALS]).row
    shown = f'IF(AND({held}<=lands,7-{held}<=deck_size-lands),{{}},"–")'.format

    page.heading(
        "If you keep it, do the lands come?",
        "For a hand of seven. This is the risk of keeping, not advice to mulligan, which has its own cost.",
    )
    table = Table(page, len(GOALS), grouped=True, head_lines=2)
    hopes = [f"{_HANDS[held]}, {_ORDINALS[turn]} by turn {turn}" for held, turn in GOALS]
    table.column("Hand and goal", hopes)
    for side in starts.SIDES:
        going = quoted(side)
        needs = f"{counted(f'{turn}-{held}', 'land')} in {counted(starts.draws_by(turn, going), 'draw')}"
        first = table.column("It needs", phrases.sentence(needs), span=2)
        call = f"HYPER_FROM_HAND(deck_size,lands,{held},{turn},{turn},{going},game,{{}})".format
        alone = table.column("By your draws", shown(call(0)), style.PERCENT)
        blend = f"(1-{_PART})*{call('INT(extra_looks)')}+{_PART}*{call('ROUNDUP(extra_looks,0)')}"
        head = Formula(phrases.sentence(f"With {counted('extra_looks', 'extra card')}"))
        table.group(f"On the {side}", first, table.column(head, shown(blend), style.PERCENT))
        page.heat(alone.columns(0, 2))


def key_card(book: Book, page: Page, start: Starts) -> None:
    book.about["Key card"] = "That table mulligans for the card alone, whatever the lands, down to the size shown."
    page.heading("Mulliganing for a key card", "The chance that some hand holds ‹key_hits› or more of the copies.")
    table = Table(page, 12, grouped=True)
    copies = table.column("Copies in the deck", range(1, 13), style.COPIES)
    hands = f"8-IF(@head>key_hits,@head,key_hits)+{start.free}"
    chances = table.grid(
        range(7, 1, -1),
        f"1-(1-HYPER_ATLEAST(deck_size,{copies.row},7,key_hits))^({hands})",
        one_call=True,
        head_format=style.CARDS,
        group="Willing to go down to",
        heat=True,
    )
    place = charts.beside(page, table.body)
    charts.chart(
        page,
        place.rows(-1, place.height + 1),
        "lines",
        title="Finding the key card",
        x=("Copies in the deck", copies),
        y="Chance",
        series={f"Down to {7 - n}": chances.columns(n) for n in range(4)},
        colors=style.SHADES[::-1],
        y_range=(0, 1),
    )
