"""How many copies of a card are prized, in games whose hand has a Basic.

It is DECK_ODDS with IN CARDS and `given`, derived again since that has no plain form. From all deals, take away those
with no Basic in the hand; they are split by how many copies that hand leaves in the deck.
"""

from dataclasses import dataclass

from xlhyper.books.kit import style
from xlhyper.books.kit.book import Book
from xlhyper.books.kit.cells import Block
from xlhyper.books.kit.table import Table
from xlhyper.odds.games import GAMES

GAME = GAMES["pokemon"]
MOST_COPIES = 12
PRIZED = range(GAME.prizes + 1)
_LEFT = range(MOST_COPIES + 1)


def no_basic(basics: str) -> str:
    """The chance of a mulligan."""
    return f"HYPER_EXACT(deck_size,{basics},{GAME.hand_size},0)"


def fits(basics: str, copies: str, deck: str = "deck_size") -> str:
    """Formula text for whether a deck has room for both these Basics and these copies."""
    return f'IF(is_basic="yes",AND({copies}<={basics},{basics}<={deck}),{basics}+{copies}<={deck})'


def by_copies_left(book: Book, gate: str) -> Block:
    """Workings: a row for each number of copies that the hand leaves, and a column for each number prized."""
    book.workings.heading("Copies prized, by the copies that the hand leaves in the deck")
    table = Table(book.workings, len(_LEFT), gate=gate)
    left = table.column("Copies left", _LEFT)
    return table.grid(PRIZED, f"HYPER_EXACT(deck_size-{GAME.hand_size},{left.row},prizes,@head)")


@dataclass(frozen=True)
class Decks:
    """A row of Workings for each deck of a table."""

    basics: str
    copies: str
    mulligans: Block  # the chance of no Basic and this many copies left
    prized: Block

    def chance(self, count: int | None = None) -> str:
        """The chance that exactly `count` are prized. With none, for a grid over PRIZED."""
        cells = (self.prized.rows(left).column if count is None else self.prized.at(left, count) for left in _LEFT)
        redealt = "+".join(f"{self.mulligans.columns(left).row}*{cell}" for left, cell in enumerate(cells))
        dealt = f"HYPER_EXACT(deck_size,{self.copies},prizes,{'@head' if count is None else count})"
        return f'IF({fits(self.basics, self.copies)},MAX(0,{dealt}-({redealt}))/(1-SUM({self.mulligans.row})),"–")'


def decks(book: Book, gate: str | None, prized: Block, rows: int, basics: str, copies: str) -> Decks:
    """Write the workings for a table of decks. `basics` and `copies` are a name, or the same row of a column."""
    book.workings.heading("Hands with no Basic, by the copies that they leave in the deck")
    table = Table(book.workings, rows, gate=gate)
    basics = table.column("Basics", basics).row
    copies = table.column("Copies", copies).row
    mulligan = table.column("No Basic", f"IF({fits(basics, copies)},{no_basic(basics)},0)", style.PERCENT).row
    held = f"HYPER_EXACT(deck_size-{basics},{copies},{GAME.hand_size},{copies}-@head)"
    split = f'IF({mulligan}=0,0,{mulligan}*IF(is_basic="yes",IF(@head={copies},1,0),{held}))'
    return Decks(basics, copies, table.grid(_LEFT, split), prized)
