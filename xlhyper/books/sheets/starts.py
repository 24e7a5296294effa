"""Workings for mulligans: how games start, for a sweep of land counts.

A *start* is a number of lands dealt and a number kept. Later draws depend on nothing else, so any chance after
mulligans is a sum over the starts.
"""

from dataclasses import dataclass

from xlhyper.books.kit import style
from xlhyper.books.kit.book import Book
from xlhyper.books.kit.cells import Block
from xlhyper.books.kit.page import LEFT
from xlhyper.books.kit.table import Table
from xlhyper.books.sheets import keep_rule
from xlhyper.odds.games import MAGIC_GAMES
from xlhyper.odds.mulligans import LANDS_WORTH_KEEPING, lands_kept

SWEEP = 11
YOURS = SWEEP + 1  # the deck after the sweep, counting from 1
SIDES = ("play", "draw")
GATE = "deck_ok"

# The first hand counts only in games with a free mulligan.
HANDS = {"Free seven": 7, "Seven": 7, "Six": 6, "Five": 5, "Four": 4}
_STARTS = sorted({(dealt, lands_kept(dealt, cards, 7)) for dealt in range(8) for cards in HANDS.values()})
DEALT = [dealt for dealt, _ in _STARTS]

# This ends About's topic on mulligans, which the deck workbook begins in its own words.
ON_THE_BOTTOM = "Lands beyond the third go to the bottom first, then spells, and those cards are never drawn."


@dataclass(frozen=True)
class Starts:
    """The workings on how games start. Each block has a row per deck, unless it says otherwise."""

    free: str  # 1 in a game with a free mulligan
    lands: Block
    keep: Block  # a column per hand: kept once reached
    reached: Block  # a column per hand
    dealt_to_keep: Block  # a row per hand: the fewest and most lands dealt
    started: Block  # a column per hand: the game starts with it
    kept: Block  # one row, under the lands dealt
    chances: Block  # a column per start

    @property
    def dealt(self) -> Block:
        return self.chances.head

    def share(self, deck: str, test: str) -> str:
        """Formula text for the chance of a start that passes a test on the whole rows `dealt` and `kept`."""
        return f"SUMPRODUCT(INDEX({self.chances.all},{deck},0)*({test}))"

    def keeps(self, deck: str, cards: int, dealt: str) -> str:
        """Formula text for the chance of reaching a hand of fewer than seven, if it is kept with `dealt` lands."""
        hand = list(HANDS.values()).index(cards)
        fewest, most = (self.dealt_to_keep.at(hand, side) for side in (0, 1))
        return f"INDEX({self.reached.all},{deck},{hand + 1})*({dealt}>={fewest})*({dealt}<={most})"

    def holding(self, table: Table, deck: str, turn: str, wanted: str, seen: str = "") -> Block:
        """Add to a table of workings the chance of holding `wanted` lands by `turn`, having seen at least `seen`."""
        lands = table.column("Lands", f"INDEX({self.lands.all},{deck})")
        start = f"INDEX({self.chances.column},{deck})"
        hits = f"{wanted}+@head-{self.kept.column}"
        hits = f"MAX({seen},{hits})" if seen else hits
        parts = table.grid(
            DEALT,
            f"IF({start}=0,0,{start}*HYPER_FROM_HAND(deck_size,{lands.row},@head,{turn},{hits},going,game))",
            group="From each start, by lands dealt",
        )
        return table.column("Chance", f"SUM({parts.row})", style.PERCENT, role="key figure")


def sides(table: Table, turn: str) -> tuple[str, str]:
    """Add the play and the draw to workings whose rows take them by turns.

    Gives formula text for each row's weight, and for its draws by `turn`.
    """
    side = table.column("Going", SIDES * (table.body.height // len(SIDES))).row
    share = table.column("Weight", f'IF(going="average",0.5,IF(going={side},1,0))')
    return share.row, table.column("Draws", draws_by(turn, side)).row


def draws_by(turn: str, side: str) -> str:
    """Formula text for the cards drawn by a turn, from turn 1 on."""
    skipped = keep_rule.by_game({game: rules.drawless(on_the_play=True) for game, rules in MAGIC_GAMES.items()})
    return f'{turn}-IF({side}="play",{skipped},0)'


def add(book: Book) -> Starts:
    """Write these workings, and a sheet for the keep rule unless the book already asks for one."""
    if "keep" not in book.checks:
        keep_rule.add(book)
    book.gate(GATE, "deck_size", "lands", "game", "going", "keep")
    book.about["Mulligans"] = (
        f"London mulligans, decided by the number of lands alone, as set on the {book.homes['keep']} sheet. "
        f"{ON_THE_BOTTOM}"
    )
    book.about["Games"] = (
        "In Magic, and in Duel Commander, the player on the play skips the first draw. In multiplayer Commander "
        "everyone draws and the first mulligan is free; its library has 99 cards. Brawl draws as Magic does, with a "
        "free mulligan. Average is the mean of play and draw."
    )
    page = book.workings
    page.heading("The keep rule in force")
    frees = keep_rule.by_game({game: rules.free_mulligans for game, rules in MAGIC_GAMES.items()})
    free = page.figure("Free mulligans", f'IF({GATE},{frees},"")', role="figure").all
    page.row += 1
    rule = Table(page, len(HANDS), grouped=True, gate=GATE, head_lines=2)
    rule.column("Hand", list(HANDS))
    cards = rule.column("Cards", list(HANDS.values()))
    row = rule.column("Row of the rule", f"{rule.position}-1+{free}")
    fewest = rule.column("Fewest", f"IF({row.row}=0,8,IF({cards.row}=4,0,N({_bound(row, 1)})))")
    most = rule.column("Most", f'IF(OR({row.row}=0,{cards.row}=4),7,IF({_bound(row, 2)}="",7,{_bound(row, 2)}))')
    bottomed = f"MIN({cards.row},MAX(@head-7+{cards.row},MIN(@head,{LANDS_WORTH_KEEPING})))"
    after = rule.grid(range(8), bottomed, style.GENERAL, group="Lands after bottoming, by lands dealt")
    low = rule.column("Fewest dealt", f'COUNTIF({after.row},"<"&{fewest.row})')
    high = rule.column("Most dealt", f'COUNTIF({after.row},"<="&{most.row})-1')

    page.heading("Each deck's hands")
    decks = Table(page, YOURS, grouped=True, gate=GATE, head_lines=2)
    decks.column("Deck", [*["Sweep"] * SWEEP, "Yours"])
    first = f"MAX(0,MIN(lands-{SWEEP // 2},deck_size-{SWEEP - 1}))"
    lands = decks.column("Lands", f"IF({decks.position}>{SWEEP},lands,{first}+{decks.position}-1)")
    numbers = range(1, len(HANDS) + 1)
    between = f"HYPER_BETWEEN(deck_size,{lands.row},7,INDEX({low.all},@head),INDEX({high.all},@head))"
    keep = decks.grid(numbers, between, group="Kept once reached, by hand")
    reached = decks.grid(numbers, f"IF(@head=1,1,@left*(1-{keep.columns(-1).cell}))", group="Reached")
    started = decks.grid(numbers, f"{reached.cell}*{keep.cell}", group="The game starts with it")

    page.heading("The starts", "A start is a number of lands dealt and a number kept. 1 marks the hands that give it.")
    for offset, label in enumerate(("Lands dealt", "Lands kept")):
        page.put(page.row + offset, LEFT, label, "label")
        for column, start in enumerate(_STARTS, LEFT + 1):
            page.put(page.row + offset, column, start[offset], "figure")
    kept = Block(page.name, page.row + 1, LEFT + 1, 1, len(_STARTS))
    page.row += 2
    gives = Table(page, len(HANDS), gate=GATE)
    gives.column("Hand", list(HANDS))
    matches = f"AND(@head>={low.row},@head<={high.row},INDEX({after.row},1,@head+1)={kept.column})"
    gives_start = gives.grid(DEALT, f"IF({matches},1,0)", style.GENERAL)

    table = Table(page, YOURS, grouped=True, gate=GATE)
    table.column("Lands in the deck", lands.row)
    ways = "+".join(f"{reached.columns(hand).row}*{gives_start.rows(hand).column}" for hand in range(len(HANDS)))
    chances = table.grid(
        DEALT, f"HYPER_EXACT(deck_size,{lands.row},7,@head)*({ways})", group="The chance of each start"
    )
    total = table.column("Sum", f"SUM({chances.row})", style.PERCENT)
    book.sums_to_one("Every way to start", total.all, GATE)
    return Starts(free, lands, keep, reached, low.columns(0, 2), started, kept, chances)


def _bound(row: Block, column: int) -> str:
    """Formula text for the fewest (column 1) or most (column 2) lands in a row of the chosen game's keep rule."""
    return keep_rule.by_game({game: f"INDEX({name},{row.row},{column})" for game, name in keep_rule.NAMES.items()})
