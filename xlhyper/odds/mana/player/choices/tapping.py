"""When each game uses a tapper, and in which way.

One that adds mana on every turn, as a Signet does, is used unless it would take a color that a spell needs. Any other
is used only where it brings a spell nearer: a Grotto wastes a mana, and a Gemstone Mine wears out.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from xlhyper.odds.mana.costs import Signs
from xlhyper.odds.mana.player.aims import Want, by_colors, wanting
from xlhyper.odds.mana.player.games import EVERY_GAME, Count, Games, at_least, both, but, choose, in_any, one_more
from xlhyper.odds.mana.player.rules.boards import ManaBoard
from xlhyper.odds.mana.player.rules.kinds import TapOption, Tapper
from xlhyper.odds.mana.player.rules.pools import Pool
from xlhyper.odds.mana.ways import NO_COLORS


def in_order(ready: Mapping[Tapper, Count], games: Games) -> Iterator[tuple[Tapper, Games]]:
    """Each copy of a tapper that these games have. Those that give mana come before those that need it."""

    def first_to_use(tapper: Tapper) -> tuple[int, ...]:
        return tapper.uses > 0 and tapper.gain <= 0, tapper.options[0].price.mana > 0, -tapper.gain, tapper.uses > 0

    for tapper in sorted(ready, key=first_to_use):
        for having in ready[tapper]:
            if having & games:
                yield tapper, having & games


class Needs:
    """The spells of one round. Those that are not due are ramp and card draw, which are worth less."""

    def __init__(self, wants: Sequence[Want], board: ManaBoard, are_due: bool, joined_by: Signs = NO_COLORS) -> None:
        self._wants = [want for want in wants if want.games]
        self._colored = [want for want in by_colors(self._wants) if want.price.symbols]
        self._board = board
        self._are_due = are_due
        self._joined_by = joined_by
        self.games = wanting(self._wants)

    def paying(self, pool: Pool, games: Games) -> Games:
        """Those of these games that can pay for one of the spells."""
        paying = []
        for price, _, wanted, _ in self._wants:
            if wanted & games:
                paying.append(pool.pays(price, wanted & games, (), self._board.discount(price, self._joined_by)))
        return in_any(paying)

    def paying_with(self, ready: Mapping[Tapper, Count], pool: Pool, games: Games) -> Games:
        """The same, once they have used these tappers. Nothing is really tapped."""
        paying = self.paying(pool, games)
        games ^= paying
        before = pool
        for tapper, having in in_order(ready, games):
            for option, using in self.options_for(tapper, having, pool).items():
                pool = pool.filtered(option.price, option.mana, using)
        return paying if pool is before else paying | self.paying(pool, games)

    def options_for(self, tapper: Tapper, games: Games, pool: Pool) -> dict[TapOption, Games]:
        """The games that use a tapper in each way. Of several ways, each takes the one that leaves it least short."""
        options, short = {}, {}
        for option in tapper.options:
            able = both(games, self._board.allows(option, self._joined_by))
            if able and option.price.mana:
                able = pool.pays(option.price, able)
            if able and (option.gain > 0 or any(want.price.colors & tapper.letters for want in self._colored)):
                after = pool.filtered(option.price, option.mana, able)
                nearer, further, short[option] = self._compared(pool, after, able)
                options[option] = self._worth_it(tapper, option, pool, after, but(able, further), nearer)

        def short_by_less_than(symbols: int, option: TapOption) -> Games:
            return but(EVERY_GAME, at_least(short[option], symbols))

        most = max(map(len, short.values()), default=0)
        return choose(options, [partial(short_by_less_than, symbols) for symbols in range(1, most + 1)])

    def _compared(self, before: Pool, after: Pool, games: Games) -> tuple[Games, Games, Count]:
        """The games that come nearer to a spell's colors, those that go further, and the symbols that they lack."""
        nearer: list[Games] = []
        further: list[Games] = []
        short: Count = []
        for price, _, wanted, _ in self._colored:
            if wanted & games:
                was, now = before.short_by(price, wanted & games), after.short_by(price, wanted & games)
                nearer += map(but, was, now)
                further += map(but, now, was)
                for lacking in now:
                    short = one_more(short, lacking)
        return in_any(nearer), in_any(further), short

    def _worth_it(
        self, tapper: Tapper, option: TapOption, pool: Pool, after: Pool, games: Games, nearer: Games
    ) -> Games:
        """Those of these games that do well to take an option."""
        if option.gain > 0 and not tapper.uses:
            return games
        if option.gain <= 0:
            games &= nearer
        if not games or (tapper.uses == 1 and not self._are_due):
            return 0
        games = but(games, self.paying(pool, games))
        if not self._are_due:
            return self.paying(after, games)
        if option.gain < 0:
            discount = self._board.discount
            enough = [
                want.games & after.has_mana(want.price, want.price.mana, discount(want.price)) for want in self._wants
            ]
            games &= in_any(enough)
        return games
