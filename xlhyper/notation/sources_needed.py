"""How many lands must make a color, by Frank Karsten's measure."""

from xlhyper.notation import checks
from xlhyper.notation.errors import NA, VALUE, FormulaError
from xlhyper.odds import mulligans
from xlhyper.odds.games import Game, Going
from xlhyper.odds.mana import karsten
from xlhyper.odds.mana.costs import FIVE_COLORS, Cost
from xlhyper.odds.mana.exact.last_turn import LandsSeen
from xlhyper.odds.mana.exact.payments import Lands
from xlhyper.odds.mana.ways import NO_COLORS


def fewest_sources(
    start: mulligans.Start,
    deck_size: int,
    lands: int,
    cost: Cost,
    turn: int,
    going: Going,
    game: Game,
    target: float | None,
) -> int:
    """The fewest sources that pay the one color of a cost often enough, in the games that have enough lands."""
    color = NO_COLORS.union(*cost.symbols)
    if len(color) > 1:
        raise FormulaError(VALUE, "cost must have one color and no hybrid; use MANA_COLORS for more")
    seen = LandsSeen(start, checks.draws_by_turn(deck_size, turn, going, game), cost.mana)
    if not color:
        return 0
    enough = seen.chance([Lands(lands, color)], Cost(cost.mana))
    if turn < cost.mana or not enough:
        raise never_enough(cost.mana, turn)
    other = frozenset(FIVE_COLORS) - color
    return checks.fewest(
        lambda sources: float(seen.chance([Lands(sources, color), Lands(lands - sources, other)], cost) / enough),
        karsten.default_target(cost.mana) if target is None else target,
        lands,
        "no number of sources reaches the target",
    )


def never_enough(mana: int, turn: int) -> FormulaError:
    """The error for a cost that no game has the lands for by that turn."""
    cause = "that turn is too early" if turn < mana else "too few lands make mana, or none enters untapped"
    return FormulaError(NA, f"there can never be {mana} mana: {cause}")
