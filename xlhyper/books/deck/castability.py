"""Castability: each spell's chance by turn, and where the rest of its games go."""

from xlhyper.analysis import sentences
from xlhyper.analysis.chances.castability import LATENESS
from xlhyper.analysis.report import Analysis, central_gaps
from xlhyper.books.deck.workings.chances import Chances, as_players_write, pick, ranking
from xlhyper.books.deck.workings.stored import GATE, STALE, STALE_SENTENCE, while_fresh
from xlhyper.books.kit import phrases, style
from xlhyper.books.kit.book import Book
from xlhyper.books.kit.cells import Block
from xlhyper.books.kit.page import LEFT, Page
from xlhyper.books.kit.table import Table
from xlhyper.lists.model import PLAYED
from xlhyper.lists.tables.statements import LAST_TURN

LATENESS_HEADS = dict(zip(LATENESS, ("A turn early", "On time", "A turn late", "Two turns late"), strict=True))

_NARROWEST_COST, _NARROWEST_WHY = 13, 14


def begin(book: Book, analysis: Analysis) -> Page:
    why = max(_NARROWEST_WHY, *(0.9 * len(spell.reason) + 2 for spell in analysis.spells), 0)
    cost = max(_NARROWEST_COST, *(1.1 * len(str(spell.written)) + 3 for spell in analysis.spells), 0)
    return book.page("Castability", "Can you cast it on time?", (34, cost, 7.5, 6.5, *[10.5] * 9, why))


def complete(book: Book, page: Page, analysis: Analysis, chances: Chances) -> None:
    page.gate = GATE
    page.subtitle(f"{phrases.DECK}. On time is 100%, less the three losses, plus what ramp and draw add.")
    page.answer(with_figures(chances, average_sentence(chances, analysis)))
    if splash := while_fresh(sentences.about_splashes(analysis.deck, analysis.spells)):
        page.put(page.row, LEFT, splash, "note")
        page.row += 1
    book.workings.heading(
        "The spells in order: commanders, then along the curve with the hardest first, then the unjudged"
    )
    steps = Table(book.workings, chances.name.height, gate=GATE, head_lines=2)
    steps.column("Spell", chances.name.row)
    zone = chances.zone.row
    unjudged = f'IF(AND(OR({zone}="main",{zone}="commander"),N({chances.weight.row})=0),{LAST_TURN},0)'
    value = f'((IF({zone}="commander",0,{chances.turn.row})+{unjudged})*2+N({chances.on_time.row}))'
    lists = {
        "": PLAYED,
        "Sideboard, with the main deck's mana": ("sideboard", "companion"),
        "Maybeboard, with the main deck's mana": ("maybeboard",),
    }
    for heading, zones in lists.items():
        spells = sum(spell.card.zone in zones and spell.card.count > 0 for spell in analysis.spells)
        if spells or not heading:
            in_zones = ",".join(f'{zone}="{name}"' for name in zones)
            order = ranking(steps, f"AND({chances.copies.row}>0,OR({in_zones}))", value)
            if heading:
                page.heading(heading)
            _show(page, chances, order, min(order.height, max(1, spells)))
    page.sheet.page_setup.orientation = "landscape"
    book.about["Castability"] = (
        "On time is the chance that some line of play pays the cost by the turn of its mana, or the Turn on the Deck "
        "sheet, after mulligans. It is a best case: nobody interferes, lands and ramp are played in the best order for "
        "that spell, and the spell itself need not be drawn. Two mana go to X, and Phyrexian mana is paid with life. "
        "Each spell is judged at the cost that this deck pays, as with delve or warp. One that is free, or is "
        "never cast, is not judged: it stays out of the average and the advice. What you type under Cost and Turn wins."
    )
    book.about["Sampled figures"] = (
        "Card draw, and most ramp, cannot be counted exactly, so games are dealt. Margin is that of On time, and holds "
        "19 times in 20. The row's other figures are within 1 point. The same list always gives the same figures."
    )


def average_sentence(chances: Chances, analysis: Analysis) -> str:
    average = phrases.percent(chances.averages["On time"])
    return phrases.sentence(f"Your average spell is on time in {average} of games.{too_low(analysis)}")


def too_low(analysis: Analysis) -> str:
    return " That is too low." * bool(central_gaps(analysis.deck))


def with_figures(chances: Chances, sentence: str) -> str:
    """An answer that needs the chances, or why there are none."""
    return f'IF(fresh,IF({chances.averages["On time"]}="","{sentences.NO_SPELLS}",{sentence}),"{STALE_SENTENCE}")'


def _show(page: Page, chances: Chances, order: Block, count: int) -> None:
    table = Table(page, count, head_lines=2)
    table.column("Spell", pick(order, chances.name))
    table.column("Cost", as_players_write(pick(order, chances.cost)))
    table.column("Copies", pick(order, chances.copies))
    table.column("Turn", pick(order, chances.turn))
    by_turn = []
    for place, (late, head) in enumerate(LATENESS_HEADS.items()):
        figure = pick(order, chances.by_lateness.columns(place))
        shown = figure if late else f'IF(OR({chances.ready},{order.row}=""),{figure},"{STALE}")'
        by_turn.append(table.column(head, shown, style.PERCENT, role="" if late else "key figure"))
    page.heat(by_turn[0].columns(0, len(by_turn)))
    for head, column in chances.split.items():
        table.column(head, pick(order, column), style.PERCENT)
    table.column("Margin", pick(order, chances.margin), style.MARGIN)
    table.column("Why this cost", pick(order, chances.reason), role="label")
