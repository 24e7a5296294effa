"""When each game uses a tapper, and in which way.

Mana that costs nothing for good, as a Signet's does, is taken unless that spends a color which a spell needs. Any other
is taken only where it brings a spell nearer: a Grotto's color wastes a mana, and a Gemstone Mine wears out.
"""

from collections.abc import Mapping, Sequence
from functools import partial

from xlhyper.odds.mana.player.aims import Want, by_colors, wanting
from xlhyper.odds.mana.player.choices.hopes import with_hopes
from xlhyper.odds.mana.player.games import (
    EVERY_GAME,
    Count,
    Games,
    Preference,
    at_least,
    both,
    but,
    choose,
    in_any,
    one_fewer,
    one_more,
)
from xlhyper.odds.mana.player.rules.boards import ManaBoard
from xlhyper.odds.mana.player.rules.kinds import TapOption, Tapper
from xlhyper.odds.mana.player.rules.pools import Pool
from xlhyper.odds.mana.player.rules.positions import Position

_FEW_USES = 3  # a tapper with more is not worth sparing


def _first_to_use(tapper: Tapper) -> tuple[int, ...]:
    """A sort key: tappers that give mana, then those that need it, and last those that only change its color."""
    needs_mana = all(option.price.mana for option in tapper.options)
    return needs_mana, tapper.gain <= 0, tapper.is_a_filter, tapper.uses > 0, -tapper.gain


def _is_for_its_color(tapper: Tapper, option: TapOption) -> bool:
    """Whether it gains no mana, or wears the tapper out for no more than its plain way gives."""
    plain = tapper.options[0]
    return option.gain <= 0 or (option.wears and not plain.wears and option.gain <= plain.gain)


class ManaNeeds:
    """The spells of one round, for which tappers are used. Those not due are ramp and card draw, and worth less."""

    def __init__(self, wants: Sequence[Want], board: ManaBoard, are_due: bool) -> None:
        self._wants = [want for want in wants if want.games and want.price.mana]
        self._colored = [want for want in by_colors(self._wants) if want.price.symbols]
        self._colors = in_any([want.price.colors for want in self._colored])
        self._board = board
        self._are_due = are_due
        self._games = wanting(self._wants)

    def _paying(self, pool: Pool, games: Games) -> Games:
        """The games that can pay for one of the spells, among these."""
        paying = []
        for price, _, wanted, _ in self._wants:
            if wanted & games:
                paying.append(pool.pays(price, wanted & games, (), self._board.discount(price)))
        return in_any(paying)

    def use_tappers(self, position: Position, ready: Mapping[Tapper, Count]) -> None:
        """Choose for each of these untapped tappers in turn, and tap it."""
        to_come = {
            tapper: ready[tapper]
            for tapper in sorted(ready, key=_first_to_use)
            if at_least(ready[tapper], 1) & self._games
        }
        for tapper, copies in list(to_come.items()):
            for having in copies:
                to_come[tapper] = one_fewer(to_come[tapper], having)
                for option, using in self._options_for(tapper, having & self._games, position.pool, to_come).items():
                    position.tap(tapper, option, using)

    def _options_for(
        self, tapper: Tapper, games: Games, pool: Pool, to_come: Mapping[Tapper, Count]
    ) -> dict[TapOption, Games]:
        """The games that use a tapper in each way. Of several ways, each takes the one that leaves it least short."""
        options: dict[TapOption, Games] = {}
        short: dict[TapOption, Count] = {}
        for option in tapper.options:
            able = both(games, self._board.allows(option))
            if able and option.price.mana:
                able = pool.pays(option.price, able)
            if not able or (option.gain <= 0 and not self._colors & in_any(option.mana)):
                continue
            after = pool.filtered(option.price, option.mana, able)
            is_plain_gain = len(tapper.options) == 1 and option.gain > 0 and not (option.price.mana and self._are_due)
            if is_plain_gain:
                nearer = further = 0
                short[option] = []
            else:
                nearer, further, short[option] = self._compared(pool, after, able)
            able = but(able, further)
            if _is_for_its_color(tapper, option):
                able &= nearer
            if able and self._has_a_drawback(tapper, option):
                able = self._cannot_do_without(tapper, option, pool, to_come, able)
            options[option] = able

        def short_by_less_than(symbols: int, option: TapOption) -> Games:
            return but(EVERY_GAME, at_least(short[option], symbols))

        def is_enough(option: TapOption) -> Games:
            return self._has_enough(self._hoped_for(option, options[option], pool, to_come))

        most = max(map(len, short.values()), default=0)
        preferences: list[Preference[TapOption]] = [is_enough] if self._are_due and tapper.uses else []
        preferences += [partial(short_by_less_than, symbols) for symbols in range(1, most + 1)]
        return choose(options, preferences)

    def _compared(self, before: Pool, after: Pool, games: Games) -> tuple[Games, Games, Count]:
        """The games that come nearer to a spell's colors, those that go further, and the symbols that they lack."""
        nearer: list[Games] = []
        further: list[Games] = []
        short: Count = []
        for price, _, wanted, _ in self._colored:
            if wanted & games:
                was = before.short_by(price, wanted & games)
                now = after.short_by(price, wanted & games)
                nearer += map(but, was, now)
                further += map(but, now, was)
                for lacking in now:
                    short = one_more(short, lacking)
        return in_any(nearer), in_any(further), short

    def _has_a_drawback(self, tapper: Tapper, option: TapOption) -> bool:
        """Whether something is lost by taking an option: mana, a use that may be missed, or the tapper's other ways."""
        has_other_uses = tapper.search or (self._are_due and tapper.is_a_filter and not option.price.mana)
        return option.gain <= 0 or (option.wears and tapper.uses <= _FEW_USES) or bool(has_other_uses)

    def _cannot_do_without(
        self, tapper: Tapper, option: TapOption, pool: Pool, to_come: Mapping[Tapper, Count], games: Games
    ) -> Games:
        """The games, among these, that cannot pay yet but may with this mana and their other tappers'."""
        games = but(games, self._paying(pool, games))
        hoped_for = self._hoped_for(option, games, pool, to_come)
        if not self._are_due:
            return 0 if option.wears and tapper.uses == 1 else self._paying(hoped_for, games)
        if option.gain > 0 and option.wears:
            return games
        games &= self._has_enough(hoped_for)
        if option.gain <= 0:
            return games
        # The plain mana of a Grotto or a Panorama waits while a color is missing, unless a filter may need it.
        filters = [at_least(copies, 1) for other, copies in to_come.items() if other.is_a_filter]
        return self._paying(hoped_for, games) | (games & in_any(filters))

    def _hoped_for(self, option: TapOption, games: Games, pool: Pool, to_come: Mapping[Tapper, Count]) -> Pool:
        """The pool once these games have taken an option, and then used their other tappers."""
        return with_hopes(pool.filtered(option.price, option.mana, games), to_come, self._board)

    def _has_enough(self, pool: Pool) -> Games:
        """The games that have as much mana as one of the spells costs, whatever its colors."""
        enough = []
        for price, _, wanted, _ in self._wants:
            enough.append(wanted & pool.has_mana(price, price.mana, self._board.discount(price)))
        return in_any(enough)
