"""Every game's rules as a table on Workings, and the row of the game that is chosen."""

from collections.abc import Callable
from dataclasses import dataclass

from xlhyper.books.kit.book import Book
from xlhyper.books.kit.page import Formula
from xlhyper.books.kit.table import Table
from xlhyper.books.sheets.games import key_card
from xlhyper.odds.games import GAMES, Game, Mulligan

Seats = tuple[str, str]  # going first, and second


@dataclass(frozen=True)
class Rules:
    """The cells that hold the chosen game's rules."""

    title: str
    usual_size: str
    hand: Seats
    drawless: Seats
    draws_a_turn: str
    hands: str
    swaps: Seats
    buried: str
    needs_a_basic: str
    mulligan: str  # in words


def mulligan_in_words(game: Game) -> str:
    cards = "any cards" if game.most_swapped is None else f"up to {game.most_swapped} cards"
    free = " The first is free." if game.free_mulligans else ""
    return {
        Mulligan.NONE: "There is no mulligan.",
        Mulligan.LONDON: f"Each mulligan deals a new hand, and puts one more card on the bottom.{free}",
        Mulligan.UNTIL_BASIC: "A hand with no Basic must be dealt again, and no other may be.",
        Mulligan.REDEAL_ONCE: "You may take one whole new hand.",
        Mulligan.SWAP: f"You may swap {cards} once. They are shuffled back after the new ones are drawn.",
        Mulligan.SWAP_TO_BOTTOM: f"You may swap {cards} once. They go to the bottom.",
    }[game.mulligan]


def chosen(book: Book) -> Rules:
    """Write the table of rules, and give the chosen game's cells. It reads the inputs `game` and `down_to`."""
    page = book.workings
    gate = book.gate("game_ok", "game")
    page.heading("Each game's rules", "The last row is the game that you chose.")
    table = Table(page, len(GAMES) + 1, head_lines=3)
    names = table.column("Game", [*GAMES, "Your game"]).rows(0, len(GAMES))

    def column(head: str, rule: Callable[[Game], object], span: int = 1) -> str:
        block = table.column(head, [*map(rule, GAMES.values()), None], span=span)
        yours = page.gated(f"INDEX({block.rows(0, len(GAMES)).all},MATCH(game,{names.all},0))", gate)
        return page.put(block.top + len(GAMES), block.left, yours, "label" if span > 1 else "key figure").all

    def seats(head: str, rule: Callable[[Game, bool], int]) -> Seats:
        first = column(f"{head}, first", lambda game: rule(game, True))
        second = column(f"{head}, second", lambda game: rule(game, False))
        return first, second

    def hands(game: Game) -> Formula:
        return Formula(f'IF({book.checks["down_to"]}="",{key_card.hands(game, "down_to")},"")')

    return Rules(
        title=column("Title", lambda game: game.title, span=2),
        usual_size=column("Usual library", lambda game: game.libraries[0]),
        hand=seats("Hand", Game.hand),
        drawless=seats("Turns with no draw", Game.drawless),
        draws_a_turn=column("Draws a turn", lambda game: game.draws_a_turn),
        hands=column("Hands seen", hands),
        swaps=seats("Swaps", Game.swaps),
        buried=column("Swaps to the bottom", lambda game: game.buried(True)),
        needs_a_basic=column("Needs a Basic", lambda game: int(game.mulligan is Mulligan.UNTIL_BASIC)),
        mulligan=column("Mulligan", mulligan_in_words, span=8),
    )
