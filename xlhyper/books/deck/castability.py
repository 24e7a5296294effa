"""Castability: each spell's chance on curve, and why it fails."""

from dataclasses import dataclass
from functools import cache

from xlhyper.books.deck.casting import GATE, STALE_SENTENCE, Casting, pick, ranking
from xlhyper.books.deck.table import SPARE_ROWS
from xlhyper.books.kit import phrases, style
from xlhyper.books.kit.book import Book
from xlhyper.books.kit.cells import Block
from xlhyper.books.kit.page import Page
from xlhyper.books.kit.table import Table
from xlhyper.odds.mana.costs import parse_cost


@dataclass(frozen=True)
class Spells:
    page: Page
    average: str  # over the spells' copies
    order: Block  # hardest first
    columns: dict[str, Block]


def add(book: Book, casting: Casting) -> Spells:
    rows, mana, deck = casting.rows, casting.mana, casting.deck
    book.workings.heading("Each spell on curve")
    steps = Table(book.workings, rows.number.height, gate=GATE, head_lines=2)
    steps.column("Card", rows.name.row)
    turn = f"MAX(1,{mana.mana.row})"
    chance = cache(lambda cost: casting.chance(deck.library, cost))
    costs = {row: card.cost or "" for row, card in enumerate(deck.cards) if card in casting.spells}

    def live(cost: Block) -> str:
        call = casting.call(mana.lands.all, mana.makes.all, cost.row, turn)
        return f'IF({mana.spells.row}=0,"",IF({turn}>deck_size-7,"–",{call}))'

    castable = casting.column(steps, "On curve", live(mana.cost), {row: chance(cost) for row, cost in costs.items()})
    generic = {row: chance(str(parse_cost(cost).paid.mana)) for row, cost in costs.items()}
    enough = casting.column(steps, "Enough mana", live(mana.mana), generic)
    known = f"ISNUMBER({castable.row})"
    short = steps.column("Too few lands", f"IF({known},1-{enough.row},{castable.row})", style.PERCENT)
    off_color = steps.column("Wrong colors", f"IF({known},{enough.row}-{castable.row},{castable.row})", style.PERCENT)
    weight = steps.column("Copies counted", f"IF({known},{mana.spells.row},0)")
    order = ranking(steps, f"{mana.spells.row}>0", f"N({castable.row})")
    mean = f'IF({GATE},IF(SUM({weight.all})=0,"",SUMPRODUCT({weight.all},{{}})/SUM({weight.all})),"")'.format
    average, few, wrong = (
        book.workings.figure(label, mean(column.all), style.PERCENT).all
        for label, column in (("Average on curve", castable), ("Too few lands", short), ("Wrong colors", off_color))
    )
    book.workings.row += 1

    page = book.page("Castability", "Can you cast it on curve?")
    page.gate = GATE
    page.subtitle(f"{phrases.DECK}. The hardest spells come first, and each row's three chances sum to 100%.")
    words = (
        f"Your average spell is on curve {phrases.percent(average)} of the time: {phrases.percent(few)} too few "
        f"lands, {phrases.percent(wrong)} wrong colors."
    )
    page.answer(with_spells(casting, average, phrases.sentence(words)))
    columns = {"Spell": rows.name, "Cost": mana.cost, "Copies": mana.spells, "Mana": mana.mana}
    columns |= {"On curve": castable, "Too few lands": short, "Wrong colors": off_color}
    spells = Spells(page, average, order, columns)
    show(page, spells, min(order.height, len(costs) + SPARE_ROWS), lined=False)
    page.sheet.freeze_panes = "A7"
    return spells


def with_spells(casting: Casting, average: str, formula: str) -> str:
    """An answer that needs castability, or why there is none."""
    return f'IF({casting.fresh},IF({average}="","No card in the deck has a cost yet.",{formula}),"{STALE_SENTENCE}")'


def show(page: Page, spells: Spells, count: int, *, lined: bool = True) -> None:
    """A table of the hardest spells."""
    table = Table(page, count, lined=lined, head_lines=2)
    spans = {"Spell": 4, "Cost": 3}
    for head, column in spells.columns.items():
        is_chance = head in ("On curve", "Too few lands", "Wrong colors")
        format = style.PERCENT if is_chance else style.GENERAL
        shown = table.column(head, pick(spells.order, column), format, span=spans.get(head, 1))
        if head in ("On curve", "Wrong colors"):
            page.heat(shown)
