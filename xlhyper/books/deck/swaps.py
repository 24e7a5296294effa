"""Swaps: each trade of one basic land for another, ranked by what it does for the spells."""

from collections import Counter
from dataclasses import dataclass, replace

from xlhyper.books.deck.castability import with_spells
from xlhyper.books.deck.casting import GATE, Casting, pick, ranking
from xlhyper.books.kit import phrases, style
from xlhyper.books.kit.book import Book
from xlhyper.books.kit.cells import Block
from xlhyper.books.kit.page import Page
from xlhyper.books.kit.table import Table
from xlhyper.decks import Card
from xlhyper.decks.printed import BASIC_COLORS, basic_land
from xlhyper.decks.rules_text.land_colors import read_land_colors

_POINTS = '+0.00" pts";-0.00" pts";0.00" pts"'
_WORTHWHILE = 0.005  # points: any less shows as 0.00


@dataclass(frozen=True)
class Trades:
    page: Page
    order: Block  # best first
    columns: dict[str, Block]
    advice: str  # formula text for a sentence


def _trades(casting: Casting) -> list[tuple[Card, Card]]:
    """Each basic in the library, against each other basic of a color that the deck has or wants."""
    basics = [card for card in casting.deck.library if card.count and card.land and basic_land(card.name)]
    colors = "".join([*(card.cost or "" for card in casting.spells), *(card.produces for card in basics)])
    trades = []
    for out in basics:
        prefix, snow = ("Snow-Covered ", "S") if "S" in out.produces else ("", "")
        for name, color in BASIC_COLORS.items():
            if color in colors and color not in out.produces:
                trades.append((out, Card(prefix + name, 1, land=True, produces=color + snow)))
    return trades


def _average_after(casting: Casting, out: Card, added: Card) -> float | None:
    library = [added, *(replace(card, count=card.count - (card == out)) for card in casting.deck.library)]
    copies: Counter[str] = Counter()
    for spell in casting.spells:
        copies[spell.cost or ""] += spell.count
    chances = [
        (chance, count) for cost, count in copies.items() if (chance := casting.chance(library, cost)) is not None
    ]
    return sum(chance * count for chance, count in chances) / sum(count for _, count in chances) if chances else None


def add(book: Book, casting: Casting, average: str) -> Trades:
    page = book.page("Swaps", "Which basic land should you change?")
    page.gate = GATE
    page.subtitle(f"{phrases.DECK}. Each row trades one land; the change is in the average spell's chance on curve.")
    book.about["Swaps"] = (
        "Each trade is of one basic that the deck had when this file was made. Fetchlands keep their colors through a "
        "trade, so one that takes out the last basic of a kind, or adds the first, is marked as approximate."
    )
    trades = _trades(casting)
    columns, order = _workings(casting, trades, average) if trades else ({}, casting.rows.number)
    advice = '"The deck has no basic land to trade for another that it wants."'
    if trades:
        out, added, _, change, _ = (f"INDEX({column.all},{order.at(0)})" for column in columns.values())
        words = phrases.sentence(f"Trade one ‹{out}› for one ‹{added}› to gain ‹FIXED({change},2)› points.")
        advice = f'IF(N({change})<{_WORTHWHILE},"No trade of one basic land for another helps.",{words})'
    page.answer(with_spells(casting, average, advice))
    made = Trades(page, order, columns, advice)
    show(page, made, len(trades))
    return made


def show(page: Page, trades: Trades, count: int) -> None:
    """A table of the best trades."""
    if not trades.columns:
        page.note("There are none to weigh.")
        page.row += 1
        return
    table = Table(page, min(count, trades.order.height), head_lines=2)
    looks = {
        "Put in": (style.GENERAL, 2),
        "Average on curve": (style.PERCENT, 1),
        "Change": (_POINTS, 1),
        "Note": (style.GENERAL, 7),
    }
    for head, column in trades.columns.items():
        format, span = looks.get(head, (style.GENERAL, 1))
        shown = table.column(head, pick(trades.order, column), format, span=span)
        if head == "Change":
            page.mark(shown, f"N({shown.cell})>={_WORTHWHILE}", fill=style.fill(style.SHADES[-1]))


def _workings(casting: Casting, trades: list[tuple[Card, Card]], average: str) -> tuple[dict[str, Block], Block]:
    page, rows, mana = casting.book.workings, casting.rows, casting.mana
    size = rows.number.height
    additions = list(dict.fromkeys(added for _, added in trades))
    page.heading("The mana base, with room for the basics that a trade may add")
    base = Table(page, size + len(additions), gate=GATE, head_lines=2)
    offered = base.column("Basic to add", [*[None] * size, *(card.name for card in additions)])
    color = base.column("Its color", [*[None] * size, *(card.produces for card in additions)])
    number = base.column("Row", range(1, size + len(additions) + 1))
    listed = f"IF({number.row}>{size},{{}},{{}})".format

    def own(column: Block) -> str:
        return f"INDEX({column.all},{number.row})"

    lands = base.column("Lands", listed(0, own(mana.lands)))
    makes = base.column("Makes", listed(color.row, own(mana.makes)))
    name = base.column("Land", listed('""', f'IF({lands.row}>0,{own(rows.name)},"")'), span=3)
    copies = base.column("Spells", listed(0, f"IF(N({own(mana.mana)})>deck_size-7,0,{own(mana.spells)})"))
    cost = base.column("Cost", f'IF({copies.row}=0,"0",{own(mana.cost)})', span=2)
    turn = base.column("Turn", f"IF({copies.row}=0,1,MAX(1,{own(mana.mana)}))")

    page.heading("Each trade")
    steps = Table(page, len(trades), gate=GATE, head_lines=2)
    out = steps.column("Take out", [card.name for card, _ in trades])
    added = steps.column("Put in", [card.name for _, card in trades], span=2)
    out_row = steps.column("Its row", f"IFERROR(MATCH({out.row},{name.all},0),0)")
    counts = lands.all
    if not casting.book.portable:  # only live calls read this, and no host would work it out inside one
        page.heading("The lands after each trade")
        traded = Table(page, number.height, gate=GATE)
        traded.column("Row", number.row)
        moved = f"-({number.row}=INDEX({out_row.all},@head))+({offered.row}=INDEX({added.all},@head))"
        grid = traded.grid(range(1, len(trades) + 1), lands.row + moved, style.GENERAL)
        counts = f"INDEX({grid.all},0,{steps.position})"
    live = casting.call(counts, makes.all, cost.all, turn.all, f"SUMPRODUCT({copies.all},{{}})/SUM({copies.all})")
    values = {row: _average_after(casting, *trade) for row, trade in enumerate(trades)}
    after = casting.column(steps, "Average on curve", f'IF({out_row.row}*SUM({copies.all})=0,"–",{live})', values)
    change = steps.column(
        "Change", f"IF(ISNUMBER({after.row}),100*({after.row}-N({average})),{after.row})", style.DECIMAL
    )
    fetches = any(card.printed and read_land_colors(card.printed).searches for card in casting.deck.library)
    changes_kinds = f"OR(SUMIF({name.all},{out.row},{lands.all})=1,COUNTIF({name.all},{added.row})=0)"
    rough = f'IF({changes_kinds},"Approximate: fetchlands would change colors too.","")'
    note = steps.column("Note", rough if fetches else '""', span=5)
    order = ranking(steps, "TRUE", f"IF(ISNUMBER({change.row}),-{change.row}/100,1)")
    return {"Take out": out, "Put in": added, "Average on curve": after, "Change": change, "Note": note}, order
