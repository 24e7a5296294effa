"""London mulligans."""

from fractions import Fraction

from xlhyper.formulas.arguments import (
    COPIES,
    COUNT,
    DECK_SIZE,
    GOING,
    GROUP_COPIES,
    GROUP_HITS,
    HITS,
    KEEP,
    LANDS,
    MAGIC_GAME,
    TURN,
    WHOLE,
)
from xlhyper.formulas.catalogue import builtin_mulligans
from xlhyper.formulas.catalogue.groups import Line, read_groups
from xlhyper.formulas.declarations import Argument, Example, Plain, Topic
from xlhyper.notation import checks
from xlhyper.notation.cells import show
from xlhyper.notation.errors import NUM, FormulaError
from xlhyper.odds import hyper, mulligans
from xlhyper.odds.games import Game, Going, KeepRule
from xlhyper.odds.groups import all_within_bounds

TOPIC = Topic("Mulligans")

_DOWN_TO = Argument("down_to", COUNT, "The smallest hand that you would go to: 5 is two mulligans in Magic.")


def opening(deck_size: int, lands: int, game: Game, keep: KeepRule | None) -> mulligans.Start:
    """How games start with a possible deck and keep rule."""
    checks.opening_hand(deck_size, game)
    checks.fits("lands", lands, deck_size)
    return mulligans.start(deck_size, lands, game, checks.keep_rule(game, keep))


@TOPIC.function(
    DECK_SIZE, LANDS, MAGIC_GAME, KEEP, returns="table", example=Example("Mulligans with 24 lands in 60", (60, 24))
)
def mulligan_table(deck_size: int, lands: int, game: Game, keep: KeepRule | None) -> list[list[str | float]]:
    """A table with a row for each hand: cards kept, the chance to keep it once reached, the chance to start
    the game with it, and the running total."""
    table: list[list[str | float]] = [["Cards kept", "Keep once reached", "Start with it", "Running total"]]
    total = Fraction(0)
    for hand in mulligans.hands(opening(deck_size, lands, game, keep)):
        total += hand.start
        table.append([hand.cards, float(hand.keep), float(hand.start), float(total)])
    return table


@TOPIC.function(
    DECK_SIZE,
    LANDS,
    MAGIC_GAME,
    KEEP,
    returns="number",
    example=Example("The average starting hand with 24 lands in 60", (60, 24)),
    plain=Plain(builtin_mulligans.hand_size, builtin_mulligans.possible_hand),
)
def mulligan_hand_size(deck_size: int, lands: int, game: Game, keep: KeepRule | None) -> float:
    """The average number of cards kept after mulligans."""
    hands = mulligans.hands(opening(deck_size, lands, game, keep))
    return float(sum(hand.cards * hand.start for hand in hands))


def _find(in_one_hand: Fraction, cards_needed: int, down_to: int, game: Game) -> float:
    if not 1 <= down_to <= game.hand_size:
        raise FormulaError(NUM, f"down_to ({show(down_to)}) must be from 1 to {game.hand_size}")
    return float(mulligans.find(in_one_hand, cards_needed, down_to, game))


@TOPIC.function(
    DECK_SIZE,
    COPIES,
    _DOWN_TO,
    HITS.optional(1),
    MAGIC_GAME,
    example=Example("A four-of, willing to go to five cards", (60, 4, 5)),
    plain=Plain(builtin_mulligans.find, builtin_mulligans.possible_find),
)
def mulligan_find(deck_size: int, copies: int, down_to: int, hits: int, game: Game) -> float:
    """The chance of finding this many hits or more in one hand by mulliganing for them.

    A hand too small to keep all the hits does not count.
    """
    checks.opening_hand(deck_size, game)
    checks.fits("copies", copies, deck_size)
    ways, hands = hyper.at_least(deck_size, copies, game.hand_size, hits)
    return _find(Fraction(ways, hands), hits, down_to, game)


@TOPIC.function(
    DECK_SIZE,
    GROUP_COPIES,
    _DOWN_TO,
    GROUP_HITS.optional(1),
    MAGIC_GAME,
    example=Example("Two combo pieces and two lands, willing to go to five", (60, [8, 8, 20], 5, [1, 1, 2])),
)
def multi_mulligan_find(deck_size: int, copies: Line, down_to: int, hits: Line, game: Game) -> float:
    """The chance of finding the hits from every group in one hand by mulliganing for them.

    A hand too small to keep all the hits does not count.
    """
    checks.opening_hand(deck_size, game)
    groups = read_groups(deck_size, copies, [game.hand_size], hits=hits)
    cards_needed = sum(max(0, group.low) for group in groups)
    return _find(all_within_bounds(deck_size, groups), cards_needed, down_to, game)


@TOPIC.function(
    DECK_SIZE,
    LANDS,
    TURN,
    Argument("wanted", WHOLE, "Lands wanted, in hand or in play. Default: the same as turn.").optional(),
    GOING,
    MAGIC_GAME,
    KEEP,
    example=Example("Four lands on turn 4, with 24 in 60", (60, 24, 4)),
    plain=Plain(builtin_mulligans.land_drops, builtin_mulligans.possible_drops),
)
def land_drops(
    deck_size: int, lands: int, turn: int, wanted: int | None, going: Going, game: Game, keep: KeepRule | None
) -> float:
    """The chance of holding this many lands or more by a turn, after mulligans."""
    start = opening(deck_size, lands, game, keep)
    draws = checks.draws_by_turn(deck_size, turn, going, game)
    return float(mulligans.land_drops(start, draws, turn if wanted is None else wanted))
