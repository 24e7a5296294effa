"""Figures that no built-in formula can work out. They are stored as values, beside what they were worked out from."""

from dataclasses import dataclass
from typing import Any

from xlhyper.analysis.chances.castability import LATENESS, Timing
from xlhyper.analysis.judging.wanted import Wanted
from xlhyper.analysis.report import AMOUNTS, Analysis
from xlhyper.books.deck.workings.mana_rows import ManaRows
from xlhyper.books.deck.workings.rows import TableRows
from xlhyper.books.deck.workings.texts import KEY_LENGTH, label_key
from xlhyper.books.kit import style
from xlhyper.books.kit.book import Book
from xlhyper.books.kit.cells import Block
from xlhyper.books.kit.page import Formula
from xlhyper.books.kit.table import Table
from xlhyper.books.sheets import keep_rule, starts
from xlhyper.decks import Card
from xlhyper.notation.checks import NO_LIMIT
from xlhyper.odds.mana.costs import Cost
from xlhyper.xlsx.syntax import quoted

STALE = "out of date"
STALE_SENTENCE = "These figures are out of date since your change. Run xlhyper deck on this file to renew them."
GATE = starts.GATE

# What is stored of each Timing, in order.
HEADS = (*(f"Turn {late:+}" for late in LATENESS), "Enough lands", "Right colors", "Lands alone", "Margin")


@dataclass(frozen=True)
class Stored:
    """`fresh` is named too: it is TRUE while the table, the game and the keep rule are as they were."""

    play: Block  # a row for each card and then for each of AMOUNTS, and a column for each of HEADS
    draw: Block
    place: Block  # of each row of the Deck table among those cards, or 0
    reasons: Block  # for each card, why it has its cost and turn
    set_up: Block  # 1 for a card that has no such cost a turn early

    def figure(self, place: str, column: int) -> str:
        """Formula text, for the chosen seat."""
        play, draw = (f"INDEX({seat.all},{place},{column + 1})" for seat in (self.play, self.draw))
        return f'IF(going="play",{play},IF(going="draw",{draw},({play}+{draw})/2))'


def while_fresh(value: str | float | None, fresh: str = "fresh") -> Formula | None:
    """A value that must not outlive the deck that it is about."""
    if value is None or value == "":
        return None
    written = quoted(value[:KEY_LENGTH]) if isinstance(value, str) else repr(value).upper()
    return Formula(f'IF({fresh},{written},"")')


def add(book: Book, analysis: Analysis, cards: list[Card], rows: TableRows, mana: ManaRows) -> Stored:
    page, cards = book.workings, [card for card in cards if card.count]
    asked = {spell.card: spell for spell in analysis.spells}
    questions = [
        *(asked[card].question if card in asked else None for card in cards),
        *((Cost(amount), amount) for amount in AMOUNTS),
    ]
    page.heading("The deck as it was worked out, and its figures")
    table = Table(page, len(questions), grouped=True, head_lines=2)
    spare = [None] * len(AMOUNTS)
    name = table.column("Card", [*(card.name for card in cards), *(f"{amount} mana" for amount in AMOUNTS)])
    facts = table.column("As it was", [*(_facts(card, asked.get(card)) for card in cards), *spare], span=4)
    then = table.column("Key", _key(facts.row, name.row))
    reasons = table.column("Why", [*(asked[card].reason if card in asked else None for card in cards), *spare], span=3)
    set_up = table.column(
        "Needs a set-up", [*(int(card in asked and asked[card].needs_set_up) for card in cards), *spare]
    )
    seats = []
    for on_the_play, seat in ((True, "On the play"), (False, "On the draw")):
        timings = [analysis.timings[on_the_play].get(question) if question else None for question in questions]
        columns = [
            table.column(head, values, style.PERCENT) for head, *values in zip(HEADS, *map(_row, timings), strict=True)
        ]
        table.group(seat, columns[0], columns[-1])
        seats.append(columns[0].columns(0, len(HEADS)))

    page.heading("Where each row stands in that list", "So the table may be sorted.")
    table = Table(page, rows.name.height)
    table.column("Card", rows.name.row)
    turn = f'IF({mana.cost.row}="","",{mana.turn.row}*{mana.judged.row})'
    now = '&"|"&'.join((rows.count.row, mana.cost.row, turn, mana.words.row, rows.zone.row))
    listed = table.column("Listed", f"IF(N({rows.count.row})>0,1,0)")
    place = table.column("Place", f"IF({listed.row}=0,0,IFERROR(MATCH({_key(now, rows.name.row)},{then.all},0),0))")
    first = table.column(
        "First there", f"IF({place.row}=0,0,IF(MATCH({place.row},{place.all},0)={table.position},1,0))"
    )
    rule = book.names[keep_rule.NAMES[analysis.deck.game]]
    same = [f"SUM({listed.all})={len(cards)}", f"SUM({first.all})={len(cards)}", f'game="{analysis.deck.game}"']
    for row, (fewest, most) in enumerate(analysis.library.keep[: rule.height]):
        same += [f"N({rule.at(row)})={fewest}", f'{rule.at(row, 1)}&""="{"" if most >= NO_LIMIT else most}"']
    book.name("fresh", page.figure("Still the same", f"IF({GATE},AND({','.join(same)}),FALSE)", role="figure"))
    page.row += 1
    book.about["Out of date"] = (
        "Built-in formulas cannot work out castability or trades, so they are kept "
        f'as values. They show "{STALE}" once a card, the game or the keep rule changes. Choosing play or draw, '
        "sorting the table, tags and notes do not matter."
    )
    return Stored(seats[0], seats[1], place, reasons, set_up)


def _words(card: Card) -> str:
    return " ".join(card.words.lower().split())


def _facts(card: Card, spell: Wanted | None) -> str:
    cost = str(spell.written) if spell else ""
    return "|".join((str(card.count), cost, str(spell.turn * spell.judged) if spell else "", _words(card), card.zone))


def _key(facts: str, name: str) -> str:
    return f"LEFT({label_key(f'{facts}&{quoted(chr(124))}&{name}')},{KEY_LENGTH})"


def _row(timing: Timing | None) -> list[Any]:
    if timing is None:
        return [None] * len(HEADS)
    chances = [timing.by_lateness[late].value if late in timing.by_lateness else None for late in LATENESS]
    return [*chances, timing.enough_lands, timing.right_colors.value, timing.lands_alone.value, timing.margin]
