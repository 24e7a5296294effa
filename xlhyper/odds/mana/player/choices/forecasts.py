"""What one more land would do. Most of the player's choices rest on this.

A *test* asks something of a pool and of some more mana, such as whether they pay a cost. A `Forecast` turns a test into
the games in which a land would pass it.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from xlhyper.odds.mana.costs import Signs
from xlhyper.odds.mana.player.aims import Want, by_colors
from xlhyper.odds.mana.player.choices.hopes import hoped_from, with_hopes
from xlhyper.odds.mana.player.games import (
    EVERY_GAME,
    Count,
    Games,
    Preference,
    at_least,
    both,
    but,
    in_any,
    join,
    nowhere,
)
from xlhyper.odds.mana.player.rules.boards import ManaBoard, Saving
from xlhyper.odds.mana.player.rules.kinds import LandPlay, LandSide, Tapper, Taps
from xlhyper.odds.mana.player.rules.pools import Letters, Made, Manas, Pool
from xlhyper.odds.mana.player.rules.positions import Position
from xlhyper.odds.mana.ways import NO_COLORS


class ManaTest(NamedTuple):
    """A question about mana. `passes` gives the games in which a pool and some added mana pass.

    It minds only these `letters`.
    """

    passes: Callable[[Pool, Manas], Games]
    letters: Letters


def pays_for(wants: Sequence[Want], board: ManaBoard) -> ManaTest:
    """The test that one of these wants can be paid."""
    discounted = [(want, board.discount(want.price)) for want in wants]

    def passes(pool: Pool, added: Manas) -> Games:
        return in_any([pool.pays(want.price, want.games, added, discount) for want, discount in discounted])

    return ManaTest(passes, in_any([want.price.colors | board.view.alphabet.every_generic for want in wants]))


def brings_a_color(wants: Sequence[Want], before: Pool) -> ManaTest:
    """The test that more of one want's colored symbols can be paid than `before`."""
    shortfalls = [(want.price, before.short_by(want.price, want.games)) for want in by_colors(wants)]
    shortfalls = [(price, short) for price, short in shortfalls if any(short)]

    def passes(pool: Pool, added: Manas) -> Games:
        improved = []
        for price, short in shortfalls:
            if pool is not before or in_any(added) & price.colors:
                still_short = pool.short_by(price, short[0], added)
                improved += [but(was, now) for was, now in zip(short, still_short)]
        return in_any(improved)

    return ManaTest(passes, in_any([price.colors for price, _ in shortfalls]))


def brings_mana(mana: int, wants: Sequence[Want], before: Pool) -> ManaTest:
    """The test that these wants can use so many mana more than `before`."""
    by_lane: dict[Letters, Games] = {}
    for want in wants:
        join(by_lane, want.price.anything, want.games)

    def passes(pool: Pool, added: Manas) -> Games:
        gaining = []
        for lane, games in by_lane.items():
            still_needed = mana - len([letters for letters in added if letters & lane])
            if still_needed <= 0:
                gaining.append(games)
            elif pool is not before:  # the sources that it wakes may make up the rest
                for had, has in enumerate(pool.lanes[lane][still_needed - 1 :]):
                    gaining.append(but(games & has, at_least(before.lanes[lane], had + 1)))
        return in_any(gaining)

    return ManaTest(passes, in_any(by_lane))


def saving_for(wants: Sequence[Want]) -> Saving:
    """What a board must know of these wants, to tap a land such as Eldrazi Temple for them."""
    return [(want.price.traits, want.games) for want in wants]


class Forecast:
    """A board's mana, as one more land would leave it. That land may also wake others, as a Swamp does a verge."""

    def __init__(self, board: ManaBoard, saving: Saving, *, trusts_filters: bool = True) -> None:
        """Forecast from a board.

        A filter may take in the very mana that a spell needs. Untrusted, it gives only what it makes alone.
        """
        self._trusts_filters = trusts_filters
        self.board = board
        self._saving = saving
        self._pools: dict[Signs, Pool] = {}
        self._made: dict[tuple[Taps, Signs], Made] = {}

    def pool(self, joined_by: Signs = NO_COLORS) -> Pool:
        """The mana of the sources that are there already, beside a new land with these signs."""
        if joined_by not in self._pools:
            self._pools[joined_by] = self._work_out_pool(joined_by)
        return self._pools[joined_by]

    def _work_out_pool(self, joined_by: Signs) -> Pool:
        return self._with_hopes(self.board.untapped(self._saving, joined_by), self.board.tappers, joined_by)

    def _with_hopes(self, pool: Pool, tappers: Mapping[Tapper, Count], joined_by: Signs) -> Pool:
        return with_hopes(pool, tappers, self.board, joined_by, self._trusts_filters)

    def _hoped_from(self, tapper: Tapper, games: Games, joined_by: Signs) -> Made:
        return hoped_from(tapper, games, self.board, joined_by, self._trusts_filters)

    def made_by(self, taps: Taps, joined_by: Signs) -> Made:
        """What a new source would make, beside a new land with these signs."""
        if len(taps) == 1:
            return {taps[0].mana: EVERY_GAME}
        if (taps, joined_by) not in self._made:
            self._made[taps, joined_by] = self.board.made_by(taps, EVERY_GAME, self._saving, joined_by)
        return self._made[taps, joined_by]

    def mana_of(self, side: LandSide) -> Made:
        """What a new land would add. A bounce land adds one mana fewer than it makes, as it takes another land away."""
        toll = side.terms.toll
        if toll and toll.lands:
            return {(side.letters,) * (side.most - toll.lands): EVERY_GAME}
        if side.tapper:
            return self._hoped_from(side.tapper, EVERY_GAME, side.signs)
        return self._with_its_discount(self.made_by(side.taps, side.signs), side)

    def _with_its_discount(self, made: Made, side: LandSide) -> Made:
        """A land's mana, and its discount as more mana for the spells that it suits. A second legend adds neither."""
        discount = side.terms.discount
        if not discount:
            return made
        less = self.board.view.alphabet.mana(discount.mana, discount.only_for)
        has_it = self.board.has(frozenset({side.terms.legend}))
        return {mana + less: but(games, has_it) for mana, games in made.items()}

    def tester(self, test: ManaTest) -> Callable[[Signs, Manas], Games]:
        """A function from the signs of a new land, and some added mana, to the games that pass a test."""
        awaited = self.board.awaited_signs(test.letters)
        known: dict[tuple[Signs, Manas], Games] = {}

        def passing(signs: Signs, added: Manas) -> Games:
            signs &= awaited
            added = tuple([letters & test.letters for letters in added])
            if (signs, added) not in known:
                known[signs, added] = test.passes(self.pool(signs), added)
            return known[signs, added]

        return passing

    def where(self, test: ManaTest) -> Preference[LandPlay]:
        """Prefer a new land with which a game passes a test."""
        if not test.letters:
            return nowhere
        passing = self.tester(test)
        known: dict[LandSide, Games] = {}

        def with_land(play: LandPlay) -> Games:
            side = play.side
            if side not in known:
                by_mana = self.mana_of(side).items()
                known[side] = in_any([both(games, passing(side.signs, mana)) for mana, games in by_mana])
            return known[side]

        return with_land


class ThisTurn(Forecast):
    """A forecast of the mana that is left on this turn. A source wakes only in games that have not yet spent any."""

    def __init__(self, position: Position, *, lands_enter_tapped: bool = False, trusts_filters: bool = True) -> None:
        super().__init__(position.board, position.saving, trusts_filters=trusts_filters)
        self._position = position
        self._lands_enter_tapped = lands_enter_tapped
        self.enters_untapped = cache(position.enters_untapped)
        self._untapped: dict[LandPlay, Games] = {}  # a cached method would be a cycle, which holds on to the pools

    def _work_out_pool(self, joined_by: Signs) -> Pool:
        return self._with_hopes(self._real_pool(joined_by), self._position.tappers_ready, joined_by)

    def _real_pool(self, joined_by: Signs) -> Pool:
        """The mana that is left, with no hopes of tappers, once a land with these signs has woken what it can."""
        position = self._position
        if not (joined_by and self.board.changing):
            return position.pool
        woken = self.board.untapped(self._saving, joined_by)
        return position.pool.with_games_of(woken, but(EVERY_GAME, position.has_spent))

    def mana_of(self, side: LandSide) -> Made:
        """What a new land would add if it entered untapped. A filter adds nothing where there is no mana to put in."""
        tapper, toll = side.tapper, side.terms.toll
        if toll and toll.untapped:
            return super().mana_of(side)
        if not tapper:
            return self._with_its_discount(self.made_by(side.taps_when_new, side.signs), side)
        can_pay = [self.pool().pays(option.price, EVERY_GAME) for option in tapper.options[:1]]
        return self._hoped_from(tapper, in_any(can_pay), side.signs)

    def untapped(self, play: LandPlay) -> Games:
        """The games in which a land would enter untapped."""
        if play not in self._untapped:
            self._untapped[play] = self._work_out_untapped(play)
        return self._untapped[play]

    def _work_out_untapped(self, play: LandPlay) -> Games:
        games = 0 if self._lands_enter_tapped else EVERY_GAME
        for entry in play.entries:
            games = both(games, self.enters_untapped(entry))
        return games | self.board.has(play.side.untapped_by) if play.side.untapped_by else games

    def where_its_filter(self, test: ManaTest) -> Preference[LandPlay]:
        """Prefer a new land that is a filter, where a game passes a test once mana has really gone through it."""

        @cache
        def through(tapper: Tapper) -> Games:
            pool = self.pool()
            passing = []
            for option in tapper.options:
                games = pool.pays(option.price, self.board.allows(option)) if option.price.mana else 0
                if games:
                    passing.append(games & test.passes(pool.filtered(option.price, option.mana, games), ()))
            return in_any(passing)

        return lambda play: through(play.side.tapper) & self.untapped(play) if play.side.tapper else 0

    def where(self, test: ManaTest) -> Preference[LandPlay]:
        """Prefer a new land with which a game passes a test. One that enters tapped adds no mana of its own."""
        if not test.letters:
            return nowhere
        if_untapped = super().where(test)
        if_tapped = self.tester(test)

        @cache
        def with_land(play: LandPlay) -> Games:
            untapped = self.untapped(play)
            if untapped is EVERY_GAME:
                return if_untapped(play)
            passing = untapped & if_untapped(play) if untapped else 0
            return in_any([passing, if_tapped(play.side.signs, ())])

        return with_land
