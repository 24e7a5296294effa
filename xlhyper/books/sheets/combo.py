"""Combo: up to three kinds of card at once, beside the wrong answer from multiplying."""

from itertools import product

from xlhyper.books.kit import charts, inputs, phrases, style
from xlhyper.books.kit.book import Book
from xlhyper.books.kit.cells import Block
from xlhyper.books.kit.page import Formula, Page
from xlhyper.books.kit.phrases import counted, percent
from xlhyper.books.kit.table import Table
from xlhyper.books.sheets import calculator

MOST_WANTED = 7
_SWEEP = 11

_DRAWS = inputs.whole("combo_draws", "Cards drawn", 10, 0, "deck_size", "deck_size", noun="Draws")
_KINDS = (
    inputs.whole("copies_a", "Copies of card A", 4, 0, "deck_size", "deck_size", noun="Copies"),
    inputs.whole("hits_a", "…wanted, at least", 1, 0, MOST_WANTED, noun="Wanted"),
    inputs.whole("copies_b", "Copies of card B", 4, 0, "deck_size-copies_a", "copies_a", noun="Copies"),
    inputs.whole("hits_b", "…wanted, at least", 1, 0, MOST_WANTED, noun="Wanted"),
    inputs.whole("copies_c", "Copies of card C", 24, 0, "deck_size-copies_a-copies_b", "copies_b", noun="Copies"),
    inputs.whole("hits_c", "…wanted, at least", 3, 0, MOST_WANTED, noun="Wanted"),
)


def add(book: Book) -> Page:
    page = book.page("Combo", "Will you draw the whole combo?")
    page.subtitle("No card may count as two kinds. For a two-card combo, set the wanted number of card C to 0.")
    page.heading("Your draw")
    inputs.ask(book, page, calculator.DECK_SIZE, _DRAWS.at_most(calculator.cards(book)))
    page.row += 1
    page.heading("The pieces")
    size = calculator.cards(book)
    most = {"copies_a": size // 4, "copies_b": size // 4, "copies_c": size * 2 // 5}
    inputs.ask(book, page, *(field.at_most(most.get(field.name, MOST_WANTED)) for field in _KINDS))
    page.gate = book.gate("combo_ok", _DRAWS.name, *(field.name for field in _KINDS))
    book.about["Combo"] = (
        "Multiplying the chance of each piece treats them as independent. They are not: each piece drawn takes up a "
        "draw that the others needed, so the product is too high."
    )
    draws, totals = _exact(book, page.gate)

    page.skip_to(charts.BELOW_FIRST_CHART)
    page.heading("Exact against multiplied")
    table = Table(page, _SWEEP, grouped=True)
    drawn = table.column("Cards drawn", f"INDEX({draws.all},1,{table.position})", style.CARDS)
    shown = f'IF({drawn.row}="","",{{}})'.format
    alone = [
        table.column(
            f"Card {kind.upper()}",
            shown(f"HYPER_ATLEAST(deck_size,copies_{kind},{drawn.row},hits_{kind})"),
            style.PERCENT,
        )
        for kind in "abc"
    ]
    exact = table.column("Exact", f"INDEX({totals.all},1,{table.position})", style.PERCENT, role="key figure")
    multiplied = table.column("Multiplied", shown("*".join(one.row for one in alone)), style.PERCENT)
    error = table.column("Its error", shown(f"{multiplied.row}-{exact.row}"), style.SIGNED_PERCENT)
    table.group("Each piece alone", alone[0], alone[-1])
    table.group("All together", exact, error)
    page.heat(exact)
    table.mark_row(f"AND({page.gate},{drawn.row}=combo_draws)")
    right, wrong = (f"INDEX({figures.all},MATCH(combo_draws,{drawn.all},0))" for figures in (exact, multiplied))
    page.answer(
        phrases.sentence(
            f"In {counted('combo_draws', 'card')} you have every piece {percent(right)} of the time. "
            f"Multiplying the separate chances would say {percent(wrong)}."
        )
    )
    charts.chart(
        page,
        charts.first_screen(page),
        "lines",
        title="The chance of every piece",
        x=("Cards drawn", drawn),
        y="Chance",
        series={"Exact": exact, "Multiplied": multiplied},
    )
    return page


def _exact(book: Book, gate: str) -> tuple[Block, Block]:
    """Workings for the exact chance of the combo. Gives two rows: cards drawn, and that chance."""
    page = book.workings
    page.heading(
        "The combo, exactly",
        "Hands with enough of C, less those short of A, less those short of B, plus those short of both.",
    )
    cases = list(product(["any", *range(MOST_WANTED)], repeat=2))
    table = Table(page, len(cases), grouped=True, gate=gate)
    of_a = table.column("Exactly this many of A", [a for a, _ in cases])
    of_b = table.column("And of B", [b for _, b in cases])
    # "Any number" is exactly none of a kind that has no copies.
    a = f"N({of_a.row})"
    b = f"N({of_b.row})"
    copies_a = table.column("Copies of A", f'IF({of_a.row}="any",0,copies_a)').row
    copies_b = table.column("Copies of B", f'IF({of_b.row}="any",0,copies_b)').row
    signs = (
        f'IF({held.row}="any",1,IF({held.row}<MIN(hits_{kind},copies_{kind}+1),-1,0))'
        for held, kind in ((of_a, "a"), (of_b, "b"))
    )
    sign = table.column("Sign", "*".join(signs)).row
    rest = f"deck_size-{copies_a}-{copies_b}"  # the cards that are neither
    left = f"@head-{a}-{b}"  # and the draws that come from them
    chance = (
        f"HYPER_EXACT(deck_size,{copies_a},@head,{a})*HYPER_EXACT(deck_size-{copies_a},{copies_b},@head-{a},{b})"
        f"*HYPER_ATLEAST({rest},copies_c,{left},hits_c)"
    )
    first = f"MAX(0,MIN(combo_draws-{_SWEEP // 2},deck_size-{_SWEEP - 1}))"
    terms = table.grid(
        [Formula(f'IF({first}+{n}>deck_size,"",{first}+{n})') for n in range(_SWEEP)],
        f'IF(OR(@head="",{sign}=0),"",IF(OR({left}<0,{left}>{rest}),0,{sign}*{chance}))',
        group="Cards drawn",
    )
    totals = terms.rows(len(cases))
    page.put(totals.top, of_a.left, "Exact", "label")
    # An impossible combo is exactly 0, where the sum would leave a rounding error.
    possible = f"AND({terms.head.column}>=hits_a+hits_b+hits_c,hits_a<=copies_a,hits_b<=copies_b)"
    total = f'IF({terms.head.column}="","",IF({possible},MAX(0,SUM({terms.column})),0))'
    page.fill(totals, page.gated(total, gate), "key figure", style.PERCENT)
    page.row += 1
    return terms.head, totals
