"""Exact castability, which has no plain form. The portable edition holds it as values that know when they are stale."""

from collections.abc import Mapping, Sequence
from typing import Any

from xlhyper.analysis.on_curve import on_curve, spells_of
from xlhyper.books.deck import table
from xlhyper.books.deck.rows import Mana, Rows
from xlhyper.books.kit import style
from xlhyper.books.kit.book import Book
from xlhyper.books.kit.cells import Block
from xlhyper.books.kit.table import Table
from xlhyper.books.sheets import keep_rule, starts
from xlhyper.decks import Card, Deck
from xlhyper.decks.lists.tables.columns import cell_text
from xlhyper.odds.games import MAGIC_GAMES

STALE = "out of date"
STALE_SENTENCE = "Castability and swaps are out of date since your change. Run xlhyper deck on this file to renew them."
GATE = starts.GATE


class Casting:
    def __init__(self, book: Book, deck: Deck, rows: Rows, mana: Mana) -> None:
        self.book, self.deck, self.rows, self.mana = book, deck, rows, mana
        self._going = book.values.get("going", "play")
        self._keep = book.values.get(keep_rule.NAMES[deck.game], MAGIC_GAMES[deck.game].keep)
        self.spells = spells_of(deck)
        book.about["Castability"] = (
            "On curve is the chance that your lands can pay the cost on the turn of its mana value, after mulligans, "
            "each land paying once. A land makes one mana and enters untapped, rocks and creatures make none, and the "
            "spell itself need not be drawn. X is 0, and Phyrexian mana is paid with life."
        )
        if book.portable:
            book.about["Out of date"] = (
                "Built-in formulas cannot work out castability and swaps, so this edition holds them as values. They "
                f'show "{STALE}" once a card, the game, going or the keep rule changes. Tags and notes do not matter.'
            )
            self._watch()
        self.fresh = "fresh" if book.portable else "TRUE"

    def call(self, counts: str, makes: str, cost: str, turn: str, within: str = "{}") -> str:
        """MANA_CASTABLE with the game's keep rule. Inside SUMPRODUCT, an IF could not choose between ranges."""
        call = f"MANA_CASTABLE(deck_size,{counts},{makes},{cost},{turn},going,game,{{}})"
        return keep_rule.by_game({game: within.format(call.format(keep)) for game, keep in keep_rule.NAMES.items()})

    def chance(self, library: Sequence[Card], cost: str) -> float | None:
        return on_curve(library, cost, self.deck.game, self._going, self._keep)

    def column(self, workings: Table, head: str, formula: str, values: Mapping[int, float | None]) -> Block:
        """A column of calls, with their values by row for the portable edition."""
        block = workings.column(head, formula, style.PERCENT)
        for row in range(block.height):
            value = values.get(row)
            held = '""' if row not in values else '"–"' if value is None else repr(value).upper()
            self.book.stand_ins[block.sheet, block.rows(row).area] = f'IF({GATE},IF({self.fresh},{held},"{STALE}"),"")'
        return block

    def _watch(self) -> None:
        """Name the cell `fresh`, which is TRUE while all that the values were worked out from is unchanged."""
        page, rows, mana = self.book.workings, self.rows, self.mana
        page.heading("What castability was worked out from")
        then: list[Any] = [
            "|".join(
                (
                    str(row["Count"]),
                    str(row["Name"]),
                    str(row["Cost"]),
                    str(row["Land"]),
                    str(row["Colors made"]).upper(),
                    str(row["Zone"]),
                )
            )
            for row in map(table.cells, self.deck.cards)
        ]
        watch = Table(page, rows.number.height)
        watch.column("Row", rows.number.row)
        was = watch.column("Then", then + ["|||||main"] * table.SPARE_ROWS, span=8)
        now = '&"|"&'.join(block.row for block in (rows.count, rows.name, mana.cost, mana.land, mana.made, rows.zone))
        changed = watch.column("Changed", f"IF(EXACT({was.row},{now}),0,1)")
        rule = self.book.names[keep_rule.NAMES[self.deck.game]]
        settings = {"game": self.deck.game, "going": self._going}
        settings |= {rule.at(r, c): self._keep[r][c] for r in range(rule.height) for c in range(rule.width)}
        page.put(page.row, was.left - 1, "Game, going and keep rule", "label")
        held = page.put(page.row, was.left, "|".join(map(cell_text, settings.values())), "label")
        page.row += 1
        same = f"""AND(SUM({changed.all})=0,{'&"|"&'.join(settings)}={held.all})"""
        self.book.name("fresh", page.figure("Still the same", f"IF({GATE},{same},FALSE)", role="figure"))
        page.row += 1


def ranking(workings: Table, listed: str, value: str) -> Block:
    """Add a column that gives the listed rows' places, lowest value first. Ties, and stale rows, keep their order."""
    key = workings.column("Sort key", f'IF({listed},ROUND({value}*1E9,0)+{workings.position}/10000,"")', "0.0E+0")
    place = f"MATCH(SMALL({key.all},{workings.position}),{key.all},0)"
    return workings.column("In order", f'IF({workings.position}>COUNT({key.all}),"",{place})')


def pick(order: Block, column: Block) -> str:
    """Formula text for a column's entries in that order."""
    return f'IF({order.row}="","",INDEX({column.all},{order.row}))'
