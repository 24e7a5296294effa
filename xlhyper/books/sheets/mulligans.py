"""Mulligans: the hands that games start with, digging for a key card, and whether to keep a land-light hand."""

from xlhyper.books.kit import charts, inputs, phrases, style
from xlhyper.books.kit.book import Book
from xlhyper.books.kit.page import Page
from xlhyper.books.kit.phrases import counted, percent
from xlhyper.books.kit.table import Table
from xlhyper.books.sheets import starts
from xlhyper.books.sheets.lands import sweep, yours
from xlhyper.books.sheets.starts import Starts

# Lands in hand, and the land drop that it hopes to make.
GOALS = ((1, 2), (1, 3), (1, 4), (2, 3), (2, 4), (2, 5), (3, 4), (3, 5), (3, 6))

INPUTS = (
    inputs.decimal("extra_looks", "Extra looks: scry, cantrips", 1, 0, 7, "Extra looks"),
    inputs.whole("key_hits", "Key cards wanted in hand", 1, 1, 7, noun="Key cards"),
)


def add(book: Book) -> Page:
    page = book.page("Mulligans", "How often will you mulligan?")
    page.heading("Your deck")
    inputs.ask(book, page, *inputs.DECK_INPUTS)
    page.row += 1
    page.heading("For the tables below")
    inputs.ask(book, page, *INPUTS)
    page.row += 1
    page.note("Which hands to keep is set on the Keep rule sheet.")
    start = book.once(starts.add)
    page.gate = book.gate("mulligans_ok", "lands", "going", "keep", *(given.name for given in INPUTS))
    page.subtitle(phrases.DECK)
    page.skip_to(charts.BELOW_FIRST_CHART)
    _hand_sizes(book, page, start)
    _keep_or_mulligan(book, page, start)
    _key_card(book, page, start)
    return page


def _hand_sizes(book: Book, page: Page, start: Starts) -> None:
    page.heading("The hand that you start with")
    table, lands = sweep(page, start, head_lines=2)
    # A free seven and the seven after it are the same size.
    formula = f"{start.started.columns(1).cell}+IF(@head=7,{start.started.columns(0).row},0)"
    sizes = table.grid((7, 6, 5, 4), formula, head_format=style.CARDS, heat=True)
    total = table.column("Sum", f"SUM({sizes.row})", style.PERCENT)
    mean = table.column("Average cards", f"SUMPRODUCT({sizes.row},{sizes.head.all})", style.DECIMAL, role="key figure")
    table.mark_row(f"{lands.row}=lands")
    book.sums_to_one("Starting hand sizes", total.all, page.gate)
    page.answer(
        phrases.sentence(
            f"With {counted('lands', 'land')} you start {percent(yours(sizes.columns(0), lands))} of games on seven "
            f"cards, and keep ‹FIXED({yours(mean, lands)},2)› cards on average."
        )
    )
    charts.chart(
        page,
        charts.first_screen(page, 9),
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


def _keep_or_mulligan(book: Book, page: Page, start: Starts) -> None:
    book.about["Keep or mulligan"] = (
        "Only the land drop is weighed: a mulligan also costs a card, unless it is free. An extra look is one more "
        "card seen, and 1.5 looks is the mean of one and two. That is the players' rule of thumb, not a model of scry."
    )
    book.workings.heading("Land drops after throwing back the first hand")
    steps = Table(book.workings, len(GOALS), grouped=True, gate=page.gate)
    name = steps.column("Lands in hand, then turn", [f"{held}, T{turn}" for held, turn in GOALS])
    held = steps.column("In hand", [held for held, _ in GOALS])
    turn = steps.column("Turn", [turn for _, turn in GOALS])
    after_mulligan = start.holding(steps, str(starts.YOURS_AFTER_A_MULLIGAN), turn.row, turn.row)

    def keeping(going: str, with_looks: bool) -> str:
        call = f"HYPER_FROM_HAND(deck_size,lands,{held.row},{turn.row},{turn.row},{going},game,{{}})"
        blend = (
            f"(1-MOD(extra_looks,1))*{call.format('INT(extra_looks)')}"
            f"+MOD(extra_looks,1)*{call.format('ROUNDUP(extra_looks,0)')}"
        )
        possible = f"AND({held.row}<=lands,7-{held.row}<=deck_size-lands)"
        return f'IF({possible},{blend if with_looks else call.format(0)},"–")'

    page.heading(
        "Keep or mulligan?",
        "The chance of making the land drop on time. A mulligan also costs a card, which is not weighed.",
    )
    table = Table(page, len(GOALS), grouped=True, head_lines=2)
    table.column("Hand and goal", [f"{held} land{'s' * (held > 1)}: {turn} by turn {turn}" for held, turn in GOALS])
    kept = []
    for going in ("play", "draw"):
        kept.append(table.column("No looks", keeping(f'"{going}"', False), style.PERCENT))
        table.group(f"On the {going}", kept[-1], table.column("With looks", keeping(f'"{going}"', True), style.PERCENT))
    keep = table.column("Keep, no looks", keeping("going", False), style.PERCENT)
    mulligan = table.column("Mulligan", after_mulligan.row, style.PERCENT)
    table.group("Your game: ‹LOWER(going)›", keep, mulligan)
    page.heat(kept[0].columns(0, 6))
    place = charts.beside(page, table.body, 12)
    charts.chart(
        page,
        place.rows(-1, place.height + 1),
        "bars",
        title="Making the land drop",
        x=("Lands in hand, and the turn", name),
        y="Chance",
        series={"Keep": keep, "Mulligan": mulligan},
        y_range=(0, 1),
        named=True,
    )
    page.skip_to(place.top + place.height)


def _key_card(book: Book, page: Page, start: Starts) -> None:
    book.about["Key card"] = "That table mulligans for the card alone, whatever the lands, down to the size shown."
    page.heading("Mulliganing for a key card", "The chance that some hand holds ‹key_hits› or more of the copies.")
    table = Table(page, 12, grouped=True)
    copies = table.column("Copies in the deck", range(1, 13), style.COPIES)
    hands = f"8-IF(@head>key_hits,@head,key_hits)+{start.free}"
    found = table.grid(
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
        series={f"Down to {7 - n}": found.columns(n) for n in range(4)},
        colors=style.SHADES[::-1],
        y_range=(0, 1),
    )
