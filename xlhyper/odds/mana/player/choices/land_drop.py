"""Which land each game plays. It is one list of preferences, from the most pressing to the least."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property

from xlhyper.odds.mana.player.aims import Aim, Style, Want, wanting, wants_of
from xlhyper.odds.mana.player.choices.forecasts import (
    Forecast,
    ThisTurn,
    brings_a_color,
    brings_mana,
    pays_for,
    saving_for,
)
from xlhyper.odds.mana.player.choices.land_timing import LandTiming
from xlhyper.odds.mana.player.choices.next_turn import NextTurn, keeps_its_colors, last_to_reveal
from xlhyper.odds.mana.player.choices.outlooks import Lacks, held, new_sort
from xlhyper.odds.mana.player.choices.spell_order import SpellOrder
from xlhyper.odds.mana.player.games import (
    EVERY_GAME,
    Games,
    Preference,
    all_or_none,
    at_least,
    avoiding,
    but,
    choose,
    in_any,
    nowhere,
)
from xlhyper.odds.mana.player.rules.kinds import LandPlay, LandSide, SpellKind
from xlhyper.odds.mana.player.rules.pools import Price
from xlhyper.odds.mana.player.rules.positions import Position

_Preferences = Iterator[Preference[LandPlay]]


class LandDrop:
    """One land drop, in some games. `options` has those that can make each play."""

    def __init__(
        self,
        games: Games,
        options: dict[LandPlay, Games],
        position: Position,
        aim: Aim,
        order: SpellOrder,
        style: Style,
        *,
        tapped: bool = False,
    ) -> None:
        self._style = style
        self._has_filters = any(tapper.is_a_filter for tapper in position.view.tappers)
        self._position = position
        self._aim = aim
        self._order = order
        self._games = games
        wants = wants_of(games, aim.wants(position))
        self._due = [want for want in wants if want.turn == position.turn]
        self._later = [want for want in wants if want.turn > position.turn]
        self._now = ThisTurn(position, lands_enter_tapped=tapped)
        self._now_without_filters = ThisTurn(position, lands_enter_tapped=tapped, trusts_filters=False)
        self._lasting = Forecast(position.board, saving_for(self._later))
        self._timing = LandTiming(position, aim, hurries_sagas=bool(order.trinkets and style.gambles))
        self._options = {play: but(able, self._held_back(play)) for play, able in options.items()}

    def chosen(self, going_on: Games, lacks: Lacks) -> dict[LandPlay, Games]:
        """The games that make each play. Those that are `going_on` have later turns to think of too."""

        def preferences() -> _Preferences:
            if self._due:
                yield from self._for_what_is_due(lacks)
            if going_on:
                yield from self._for_next_turn()
                yield from self._by_habit(going_on, lacks)
                yield from self._for_colors_in_time()
                yield from self._for_more_mana(going_on, lacks)
                if not self._style.colors_first:
                    yield from self._tapped_lands_early()
                yield self._is_counted
                yield from self._to_keep_options(going_on, lacks)

        return choose(self._options, preferences())

    # The preferences

    def _for_what_is_due(self, lacks: Lacks) -> _Preferences:
        """A land that pays for what is due. Failing that, the one that leaves the least for spells to make up."""
        position = self._position
        pool = self._now.pool()
        if self._has_filters:
            yield self._surely_pays_what_is_due()
            yield self._feeds_a_filter()
        yield self._pays_what_is_due
        several = self._aim.has_several(position.turn)
        if several:
            due = wants_of(several, self._due)
            twice = [want._replace(price=Price([*want.price.symbols] * 2)) for want in due]
            yield from self._most_mana_now(due)
            yield self._now.where(brings_a_color(due, pool))
            yield self._now.where(brings_a_color(twice, pool))
        if (position.view.spells or position.view.tappers or position.view.grows_with) and self.stuck:
            due = wants_of(self.stuck, self._due)
            yield from self._most_mana_now(due)
            yield lambda play: self.stuck & self._is_counted(play)
            yield self._lets_them_pay(self._held(self._order.gaining, self.stuck))
            yield self._now.where(brings_a_color(due, pool))
            yield lambda play: self.stuck & self._searches_in_time(play, lacks)

    def _for_next_turn(self) -> _Preferences:
        """A land after which what is due next turn is sure."""
        wants = [want for want in self._later if want.turn == self._position.turn + 1]
        if wants:
            if self._position.view.bounces:
                yield keeps_its_colors(self._position, self._lasting, wants)
            if any(play.side.tapper and play.side.tapper.is_a_filter for play in self._position.view.plays):
                without_filters = Forecast(self._position.board, saving_for(self._later), trusts_filters=False)
                yield NextTurn(self._position, without_filters, wants).is_sure_after
            yield NextTurn(self._position, self._lasting, wants).is_sure_after

    def _by_habit(self, games: Games, lacks: Lacks) -> _Preferences:
        """What a line of play puts before all the rest."""
        style = self._style
        if self._order.trinkets:
            yield self._timing.hurries_a_saga if style.gambles else self._timing.ends_on_time
        if style.tapped_first:
            yield self._enters_tapped
        if style.colors_first and self._order.finds_a_set:  # Forest first, to dig for the last of Urza's lands
            yield self._lets_them_pay(self._held(self._order.finders + self._order.digs, games))
        if style.colors_first:
            yield lacks.color_for_spells
            yield self._brings_a_color

    def _for_colors_in_time(self) -> _Preferences:
        """Where time is short, a land that brings a wanted color, or pays for ramp that does. Both is best."""
        hurried = self._in_a_hurry()
        if not hurried:
            return
        order = self._order
        pool = self._lasting.pool()
        missing = brings_a_color(self._later, pool)
        helpful_ramp = []
        for spell in order.ramp + order.treasures:
            if not spell.leaves:
                helpful_ramp += self._held([spell], hurried & missing.passes(pool, (order.letters[spell],)))
        by_ramp = self._lets_them_pay(helpful_ramp)
        yield lambda play: by_ramp(play) and by_ramp(play) & self._brings_a_color(play)
        yield lambda play: by_ramp(play) | (hurried & self._brings_a_color(play))

    def _for_more_mana(self, games: Games, lacks: Lacks) -> _Preferences:
        """A land that pays for ramp, or for a wanted spell before it is due. Then the land that makes the most."""
        position, order = self._position, self._order
        early = [want for want in self._later if want.card]
        yield self._lets_them_pay(self._held(order.ramp + order.treasures, games) + early)
        yield avoiding(self._timing.gone_too_soon)
        yield avoiding(self._timing.is_better_played_last)
        for mana in range(1, position.view.most_from_a_land + 1):
            yield self._lasting.where(brings_mana(mana, self._later, self._lasting.pool()))
        if position.view.grows_with:
            yield self._lets_them_pay(self._held(order.enablers, games))
        yield lambda play: self._searches_in_time(play, lacks)
        yield lambda play: new_sort(play, position.board)

    def _tapped_lands_early(self) -> _Preferences:
        """A land that is always tapped, then one that would be on a want's turn, then one that is now.

        But a land that another may have to reveal stays in hand.
        """
        if any(land.types for land in self._position.view.lands):
            yield avoiding(last_to_reveal(self._position))
        yield lambda play: all_or_none(play.entries[0].tapped)
        yield lambda play: wanting([want for want in self._later if play.entries[0].tapped_beside(want.turn - 1)])
        yield self._enters_tapped

    def _to_keep_options(self, games: Games, lacks: Lacks) -> _Preferences:
        """Small gains: mana for card draw, and keeping back the lands that will be of more use later."""
        pool = self._lasting.pool()
        yield self._lets_them_pay(self._held(self._order.finders + self._order.digs, games))
        yield lambda play: all_or_none(play.entries[0].reveal)  # while there is still a land to reveal
        yield avoiding(lambda play: wanting([want for want in self._later if want.card in play.played_from]))
        if self._style.colors_first:
            yield lambda play: all_or_none("basic" in play.side.signs)  # which other lands may want to see
        # A fetchland should not find a color that a land in hand will bring anyway.
        yield lambda play: self._brings_a_color(play) if play.is_settled else lacks.wanted_color(play)
        yield self._may_bring_a_color()
        yield lambda play: all_or_none(play.is_settled)
        for_spells = self._lasting.where(brings_a_color(self._held(self._position.view.spells, EVERY_GAME), pool))
        yield lambda play: for_spells(play) if play.is_settled else lacks.color_for_spells(play)
        yield lacks.new_color

    # The lands that are better kept in hand

    def _held_back(self, play: LandPlay) -> Games:
        """The games that would rather play no land than this one.

        One that would be gone too soon is played only for ramp. One with a toll waits, if that could spoil this turn.
        """
        position, terms = self._position, play.side.terms
        games = 0 if self._timing.hurries_a_saga(play) else self._timing.gone_too_soon(play)
        if games:
            early = [want for want in self._later if want.card]
            games = but(games, self._lets_them_pay(self._held(self._order.ramp, games) + early)(play))
        if terms.toll and (terms.toll.mana or terms.toll.untapped):
            can_pay = in_any([position.can_pay(want.price, want.games) for want in self._due])
            games |= wanting(self._due) if play.entries[-1].tapped else can_pay
        return games

    # What the preferences are made of

    @cached_property
    def _pays_what_is_due(self) -> Preference[LandPlay]:
        """Prefer a land that pays for a spell that is due."""
        test = pays_for(self._due, self._position.board)
        as_hoped = self._now.where(test)
        by_its_filter = self._now.where_its_filter(test)

        def pays(play: LandPlay) -> Games:
            needs_mana = play.side.tapper and all(option.price.mana for option in play.side.tapper.options)
            return by_its_filter(play) if needs_mana else as_hoped(play) | by_its_filter(play)

        return pays

    def _surely_pays_what_is_due(self) -> Preference[LandPlay]:
        """Prefer a land that pays for a spell that is due, with no help from the filters that are in play already."""
        test = pays_for(self._due, self._position.board)
        plainly = self._now_without_filters.where(test)
        by_its_filter = self._now_without_filters.where_its_filter(test)
        return lambda play: plainly(play) | by_its_filter(play)

    def _feeds_a_filter(self) -> Preference[LandPlay]:
        """Prefer a land with a color that a filter in play takes in, and lacks."""
        position = self._position
        due = wanting(self._due)
        inputs = []
        for tapper, copies in position.tappers_ready.items():
            inputs += [Want(option.price, position.turn, due & at_least(copies, 1)) for option in tapper.options]
        return self._now_without_filters.where(brings_a_color(inputs, self._now_without_filters.pool()))

    def _is_counted(self, play: LandPlay) -> Games:
        """Prefer a land that another card counts, as affinity does an artifact land."""
        return all_or_none(any(play.signs_from_the_hand & signs for signs in self._position.view.grows_with))

    @cached_property
    def stuck(self) -> Games:
        """The games that cannot pay for what is due, with any land or with none."""
        paying = [games & self._pays_what_is_due(play) for play, games in self._options.items()]
        paying += [self._position.can_pay(want.price, want.games) for want in self._due]
        return but(wanting(self._due), in_any(paying))

    @cached_property
    def _brings_a_color(self) -> Preference[LandPlay]:
        """Prefer a land with a color that a later want lacks."""
        return self._lasting.where(brings_a_color(self._later, self._lasting.pool()))

    def _may_bring_a_color(self) -> Preference[LandPlay]:
        """Prefer a land with a wanted color that a later land may wake, as a verge has."""
        pool = self._lasting.pool()
        missing = brings_a_color(self._later, pool)

        @cache
        def by_ways(side: LandSide) -> Games:
            letters = [letters for tap in side.taps for letters in tap.mana]
            by_its_tapper = side.tapper.letters if side.tapper else 0
            return missing.passes(pool, (in_any(letters) | by_its_tapper,))

        if all(len(play.side.taps) == 1 and not play.side.tapper for play in self._options):
            return nowhere
        return lambda play: by_ways(play.side)

    def _searches_in_time(self, play: LandPlay, lacks: Lacks) -> Games:
        """The games that want a land in play for its search: for a second land, or for a color that they lack."""
        search = play.side.tapper and play.side.tapper.search
        if not search:
            return 0
        if len(search.finds) > 1:
            return EVERY_GAME
        targets = self._position.view.finds[search.finds[0]]
        return lacks.wanted_among(in_any([target.side.letters for target in targets]))

    def _enters_tapped(self, play: LandPlay) -> Games:
        """Prefer a land that enters tapped by its own text. A fetchland that could find an untapped land does not."""
        return but(EVERY_GAME, self._now.enters_untapped(play.entries[0]))

    def _most_mana_now(self, wants: Sequence[Want]) -> _Preferences:
        """Prefer the land that gives these wants the most mana this turn."""
        for mana in range(1, self._position.view.most_from_a_land + 1):
            yield self._now.where(brings_mana(mana, wants, self._now.pool()))

    def _held(self, spells: Iterable[SpellKind], games: Games) -> list[Want]:
        """These spells as wants, in those of the games that hold them."""
        return wants_of(games & self._games, held(spells, self._position))

    def _lets_them_pay(self, wants: Iterable[Want]) -> Preference[LandPlay]:
        """Prefer a land that makes one of these wants payable at once, where it is not without that land."""
        position = self._position
        out_of_reach = [want.without(position.can_pay(want.price, want.games)) for want in wants]
        return self._now.where(pays_for([want for want in out_of_reach if want.games], position.board))

    def _in_a_hurry(self) -> Games:
        """The games that cannot afford a land drop which brings no wanted color.

        One that has a drop to spare is in a hurry too, unless it holds such a land that can be played last.
        """
        hurried = []
        for want in self._later:
            short = self._lasting.pool().short_by(want.price, want.games)
            drops = want.turn - self._position.turn + 1
            hurried.append(at_least(short, drops))
            one_to_spare = at_least(short, drops - 1)
            if one_to_spare:
                last = [games & self._helps_last(play, want) for play, games in self._options.items()]
                hurried.append(but(one_to_spare, in_any(last)))
        return in_any(hurried)

    def _helps_last(self, play: LandPlay, want: Want) -> Games:
        """The games to which a land brings a wanted color, and in which it would be untapped on the want's own turn."""
        if any(entry.reveal or entry.tapped_beside(want.turn - 1) for entry in play.entries):
            return 0
        own = play.entries[-1]
        untapped = self._now.enters_untapped(own) if own.check or own.battle else EVERY_GAME
        return untapped & self._brings_a_color(play)
