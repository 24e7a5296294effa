"""What must hold between arguments, and the limits of size."""

from collections.abc import Callable
from fractions import Fraction

from xlhyper.notation.cells import show
from xlhyper.notation.errors import NA, NUM, FormulaError
from xlhyper.odds import hyper
from xlhyper.odds.games import Game, Going, KeepRule

LARGEST_DECK = 1_000
LARGEST_POPULATION = 10**7
LARGEST_MARGIN = 10_000
LARGEST_GRID = 250_000
NO_LIMIT = 10**9  # stands for a blank most

# A chance this close under a target meets it, so that every host agrees on a tie.
TIE = 1e-12


def fits(name: str, cards: int | Fraction, deck_size: int, deck_name: str = "deck_size") -> None:
    """Refuse more cards than a deck has, or than whatever else `deck_name` names."""
    if cards > deck_size:
        raise FormulaError(NUM, f"{name} ({show(cards)}) is more than {deck_name} ({show(deck_size)})")


def deck(deck_size: int, largest: int = LARGEST_DECK, name: str = "deck_size") -> None:
    """Refuse a deck that is over a function's limit."""
    if deck_size > largest:
        raise FormulaError(NUM, f"{name} ({show(deck_size)}) is over this function's limit of {largest:,}")


def table_size(cells: int) -> None:
    """Refuse an answer of too many cells."""
    if cells > LARGEST_GRID:
        raise FormulaError(NUM, f"the answer would fill {cells:,} cells, over the limit of {LARGEST_GRID:,}")


def one_kind(deck_size: int, copies: int, draws: int) -> None:
    """Refuse a draw that is impossible, or too large to count."""
    if copies <= deck_size <= LARGEST_MARGIN and draws <= deck_size:
        return
    fits("copies", copies, deck_size)
    fits("draws", draws, deck_size)
    deck(deck_size, LARGEST_POPULATION)
    if hyper.smallest_margin(deck_size, copies, draws) > LARGEST_MARGIN:
        reason = f"copies, other cards, draws and undrawn cards are all over the limit of {LARGEST_MARGIN:,}"
        raise FormulaError(NUM, reason)


def opening_hand(deck_size: int, game: Game) -> None:
    """Refuse a deck that is over the limit, or too small to deal a hand from."""
    deck(deck_size)
    fits("the opening hand", game.hand_size, deck_size)


def keep_rule(game: Game, keep: KeepRule | None) -> KeepRule:
    """The rule to keep by: the game's own, unless one is given."""
    rule = game.keep if keep is None else keep
    if game.cards_kept(len(rule)) < 1:
        raise FormulaError(NUM, f"keep has {len(rule)} rows, which would mulligan below one card")
    return rule


def draws_by_turn(deck_size: int, turn: int, going: Going, game: Game, looks: int | Fraction = 0) -> list[int]:
    """Cards drawn after the opening hand, in each case to average, if the deck lasts that long."""
    deck(deck_size)
    draws = [game.draws_by(turn, on_the_play) for on_the_play in going]
    seen = game.hand(going[-1]) + draws[-1] + looks  # the second player sees the most
    if seen > deck_size:
        fits(f"the number of cards seen by turn {show(turn)}", seen, deck_size)
    return draws


def fewest(chance: Callable[[int], float], target: float, most: int, unreachable: str) -> int:
    """The least number, up to `most`, whose chance meets the target. The chance must never fall as it grows."""
    enough = target * (1 - TIE)
    if chance(most) < enough:
        raise FormulaError(NA, unreachable)
    # Doubling first keeps the trials near the answer, where they are cheap.
    too_few = -1
    high = 0
    while high < most and chance(high) < enough:
        too_few = high
        high = min(most, 2 * high + 1)
    while high - too_few > 1:
        middle = (too_few + high) // 2
        if chance(middle) < enough:
            too_few = middle
        else:
            high = middle
    return high
