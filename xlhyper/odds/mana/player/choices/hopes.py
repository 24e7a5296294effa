"""What to expect of the tappers that a game has not yet used. It serves for planning, and pays for nothing."""

from collections.abc import Mapping

from xlhyper.odds.mana.costs import Signs
from xlhyper.odds.mana.player.games import Count, Games, both, join
from xlhyper.odds.mana.player.rules.boards import ManaBoard
from xlhyper.odds.mana.player.rules.kinds import Tapper
from xlhyper.odds.mana.player.rules.pools import Made, ManaChange, Manas, Pool
from xlhyper.odds.mana.ways import NO_COLORS


def hoped_from(tapper: Tapper, games: Games, board: ManaBoard, joined_by: Signs, trusts_filters: bool) -> Made:
    """The mana of one tapper in each of these games, beside the cards that they have."""

    def trusted(mana: Manas) -> Manas:
        if trusts_filters or not tapper.is_a_filter:
            return mana
        return next((option.mana for option in tapper.options if not option.price.mana), ())

    made: Made = {}
    for option, mana in tapper.at_times:
        allowed = both(games, board.allows(option, joined_by))
        join(made, trusted(mana), allowed)
        games ^= allowed
    join(made, trusted(tapper.usual), games)
    return made


def with_hopes(
    pool: Pool,
    tappers: Mapping[Tapper, Count],
    board: ManaBoard,
    joined_by: Signs = NO_COLORS,
    trusts_filters: bool = True,
) -> Pool:
    """A pool with the mana of these tappers too."""
    changes = []
    for tapper, copies in tappers.items():
        if tapper.gain <= 0:
            continue
        for games in copies:
            made = hoped_from(tapper, games, board, joined_by, trusts_filters)
            changes += [ManaChange((), mana, making) for mana, making in made.items()]
    return pool.after(changes)
