"""The order of a turn: which spells are cast before the land, which to pay for what is due, and which for later."""

from collections.abc import Callable, Iterable

from xlhyper.odds.mana.player.aims import Want, wanting, wants_of
from xlhyper.odds.mana.player.choices.forecasts import brings_a_color, pays_for, saving_for
from xlhyper.odds.mana.player.choices.hopes import with_hopes
from xlhyper.odds.mana.player.choices.outlooks import held
from xlhyper.odds.mana.player.choices.spell_order import gain_of, plays_lands
from xlhyper.odds.mana.player.games import Games, at_least, but, in_any
from xlhyper.odds.mana.player.moves import Moves
from xlhyper.odds.mana.player.rules.kinds import SpellKind
from xlhyper.odds.mana.player.rules.pools import Manas


def play_until(moves: Moves, turn: int) -> None:
    """Play on to the end of that turn."""
    while moves.position.turn < turn:
        moves.begin_turn()
        _Turn(moves).play()


class _Turn:
    """One turn of a line of play, once its card has been drawn."""

    def __init__(self, moves: Moves) -> None:
        self._moves = moves
        self._position = moves.position
        self._order = moves.order
        self._style = moves.style
        self._going_on = moves.aim.going_on(moves.position.turn)
        # A spell that is cast this turn makes its own extra drop.
        self._extra_drops = moves.position.board.extra_drops

    def play(self) -> None:
        """Go through the steps of the turn. Each acts only in the games that have a use for it."""
        self._untap()
        self._moves.search_with_lands(self._going_on | self._unmet(), if_free=True)
        self._cast_free_enablers()
        self._look_for_a_better_land()
        if self._style.casts_before_the_land:
            self._cast_what_is_due(then_drop=False)
        self._feed_mox_diamond()
        self._play_lands()
        self._cast_what_is_due()
        self._stretch_for_what_is_due()
        self._search_for_what_is_due()
        if self._going_on:
            if self._position.view.has_tolls:  # such a land waits until what is due has been paid for
                self._moves.play_the_turns_land(self._going_on)
            self._cast_all(self._for_later, self._going_on)
            self._spend_bursts_on_ramp()
            self._moves.search_with_lands(self._going_on)

    # The steps

    def _untap(self) -> None:
        """Untap, and choose each source's mana with an eye to what is wanted."""
        saving = self._due()
        if self._style.holds_nothing_back:
            saving = saving + self._early()
        elif self._style.gambles:
            saving = saving + [want.without(wanting(saving)) for want in held(self._order.ramp, self._position)]
        self._moves.untap(saving_for(saving))

    def _cast_free_enablers(self) -> None:
        """Cast the free cards that others count, such as Ornithopter, before anything is tapped that counts them."""
        free = [spell for spell in self._order.enablers if not spell.price.mana]
        if free:
            playing = self._going_on | self._unmet()
            self._cast_all(lambda games: self._moves.casting(free, games), playing, then_drop=False)

    def _look_for_a_better_land(self) -> None:
        """Cast card draw and landcyclers before the land, where they are free or the mana has no better use."""
        position, order = self._position, self._order
        seekers = order.finders + order.digs
        if not seekers:
            return
        has_other_uses = in_any([self._unmet(), wanting(self._early()), *map(position.holds, order.ramp)])
        idle = but(self._going_on, has_other_uses)
        stuck = self._stuck_without(seekers)
        landless = but(self._going_on, position.holds_a_land())

        def seeking(games: Games) -> list[Want]:
            wants = []
            for spell in seekers:
                can_spare = stuck & self._hopeful(spell)
                if not spell.leaves:
                    can_spare |= idle
                    if spell in order.finders and spell.price.mana == 1:  # its land gives that mana back
                        can_spare |= landless
                wants += self._seeking(spell, games & can_spare if spell.price.mana else games)
            return wants

        self._cast_all(seeking, self._going_on | self._unmet(), then_drop=False)

    def _feed_mox_diamond(self) -> None:
        """Cast Mox Diamond where it brings a wanted color, before the land drop can take the last land."""
        moves = self._moves
        for spell in self._order.ramp:
            if spell.step.gives_up == "land":
                games = moves.lacks(self._position.holds(spell)).wanted_among(self._order.letters[spell])
                moves.cast_first(moves.casting([spell], games), then_drop=False)

    def _play_lands(self) -> None:
        """Play the turn's land, and one more for each extra land drop."""
        games = self._going_on | self._unmet()
        self._moves.play_the_turns_land(games)
        for has_one_more in self._extra_drops:
            self._moves.play_land(games & has_one_more)

    def _cast_what_is_due(self, then_drop: bool = True) -> None:
        """Cast all that is due and can be paid for."""
        while self._moves.cast_first(self._due(), then_drop=then_drop, are_due=True):
            pass

    def _stretch_for_what_is_due(self) -> None:
        """Where something is still unmet, add mana one source at a time, and try again after each."""
        position = self._position
        while self._unmet():
            for taps in list(position.treasures_ready):
                while position.use_treasure(taps, wanting(self._due())):
                    self._cast_what_is_due()
            if not self._moves.cast_first(self._for_now()):
                return
            self._cast_what_is_due()

    def _search_for_what_is_due(self) -> None:
        """Use a land such as Field of Ruin, which may still find the missing color where there is mana to spare."""
        if any(tapper.search and not tapper.search.finds[0].tapped for tapper in self._position.tappers_ready):
            self._moves.search_with_lands(wanting(self._due()))
            self._cast_what_is_due()

    def _spend_bursts_on_ramp(self) -> None:
        """Cast Chrome Mox where that pays for ramp. A line that gambles spends its rituals and Treasures so too."""
        moves, position = self._moves, self._position
        for spell in self._order.bursts:
            if spell.later or self._style.gambles:
                ramping = self._would_ramp_with(gain_of(spell))
                with_more_mana = moves.cast_first(moves.casting([spell], ramping))
                self._cast_all(self._for_later, with_more_mana)
        if self._style.gambles:
            for taps in list(position.treasures_ready):
                ramping = self._would_ramp_with(taps[0].mana)
                with_more_mana = position.use_treasure(taps, ramping)
                self._cast_all(self._for_later, with_more_mana)

    # The spells of each step, with the first to cast first

    def _for_now(self) -> list[Want]:
        """The spells that may help to pay for what is due.

        First come those that add mana, then those that change its color, and last those that turn up a card.
        """
        moves, position, order = self._moves, self._position, self._order
        due = self._due()
        waiting = wanting(due)
        wants = self._enough_alone(due) if waiting & self._going_on else []
        wants += moves.casting(order.gaining, waiting)
        cheap_enablers = [spell for spell in order.enablers if spell.price.mana <= 1]
        wants += moves.casting(cheap_enablers, waiting & self._has_a_tapper_waiting())
        missing = brings_a_color(due, position.pool)
        for spell in order.fixing:
            loss = order.loss(spell) - len(position.board.discount(spell.price))
            games = position.holds(spell) & self._with_mana_to_spare(due, loss)
            if games:
                wants += moves.casting([spell], games & missing.passes(position.pool, (order.letters[spell],)))
        for spell in order.finders:
            wants += self._seeking(spell, but(self._hopeful(spell), waiting & position.has_dropped))
        for spell in order.digs:
            wants += self._seeking(spell, self._hopeful(spell))
        return wants

    def _enough_alone(self, due: list[Want]) -> list[Want]:
        """A spell that pays for what is due all by itself, which keeps the others for a later turn."""
        pays = pays_for(due, self._position.board).passes
        wants = []
        for spell in sorted(self._order.gaining, key=lambda spell: not spell.later):
            wants += self._moves.casting([spell], pays(self._position.pool, gain_of(spell)))
        return wants

    def _for_later(self, games: Games) -> list[Want]:
        """The spells to cast for the sake of later turns.

        In order: ramp that costs the turn nothing, a land that is needed, other ramp, the aim's spells, and the rest.
        """
        moves, order = self._moves, self._order
        wants = self._ramping([spell for spell in order.ramp if order.loss(spell) <= 0], games)
        wants += self._finding_what_is_needed(games)
        wants += moves.casting(order.enablers, games & self._has_a_tapper_waiting())
        wants += self._ramping([spell for spell in order.ramp if order.loss(spell) > 0], games)
        dearest_first = sorted(self._early(), key=lambda want: -want.price.mana)
        wants += wants_of(games, dearest_first)
        wants += moves.casting(order.treasures, games)
        for spell in order.finders:
            wants += self._seeking(spell, games)
        wants += moves.casting(order.enablers, games)
        for spell in order.digs:
            wants += self._seeking(spell, games)
        return [want.without(self._position.has_a_copy_of(want.spell)) if want.spell else want for want in wants]

    def _ramping(self, spells: Iterable[SpellKind], games: Games) -> list[Want]:
        """Wants for this ramp. A spell that only plays a land from the hand waits until there is one."""
        wants = []
        for spell in spells:
            needs_a_land = plays_lands(spell) and not (spell.step.takes or spell.step.later_drops)
            able = games & self._position.holds_a_land() if needs_a_land else games
            wants += self._moves.casting([spell], able)
        return wants

    def _finding_what_is_needed(self, games: Games) -> list[Want]:
        """Landcyclers and the like, in games that have no land to play or lack a wanted color."""
        lacks = self._moves.lacks(games)
        wants = []
        for spell in self._order.finders:
            if self._position.holds(spell) & games:
                needing = but(games, self._position.has_dropped) | lacks.wanted_among(self._order.letters[spell])
                wants += self._moves.casting([spell], games & needing)
        return wants

    def _seeking(self, spell: SpellKind, games: Games) -> list[Want]:
        """Card draw or a search for a land, in those of these games that do not do better to keep it."""
        position = self._position
        games &= position.holds(spell)
        if not games:
            return []
        if spell in self._order.bursts:  # its mana would be lost to a later want
            games = but(games, wanting([want for want in self._moves.wants() if want.turn > position.turn]))
        elif spell.step.finds and spell in self._order.finders:
            has_no_land_to_play = but(games, position.has_dropped | position.holds_a_land())
            games &= self._have_a_use_for_a_land(spell, games) | has_no_land_to_play
        return self._moves.casting([spell], games)

    def _have_a_use_for_a_land(self, spell: SpellKind, games: Games) -> Games:
        """The games in which a search is worth making now."""
        moves, turn = self._moves, self._position.turn
        wants = moves.wants()
        if self._style.gambles and self._order.finds_a_set:  # the later it is, the better they know what is missing
            wants = [want for want in wants if want.turn <= turn + 1]
            return wanting(wants) | self._unmet()
        if not but(games, wanting(wants)):
            return games
        targets = [play.land for find in spell.step.finds for play in moves.view.finds[find]]
        asked_for = in_any([moves.aim.lacks(land, turn) for land in targets])
        return wanting(wants) | asked_for | moves.lacks(games).short_of_lands

    def _cast_all(self, wants_of: Callable[[Games], list[Want]], games: Games, then_drop: bool = True) -> None:
        """Play rounds of spells, until no game casts one."""
        while games:
            games = self._moves.cast_first(wants_of(games), then_drop=then_drop)

    # Which games have a use for a spell

    def _due(self) -> list[Want]:
        """The wanted spells whose turn this is."""
        return [want for want in self._moves.wants() if want.turn == self._position.turn]

    def _early(self) -> list[Want]:
        """The wanted spells that could be cast before they are due."""
        return [want for want in self._moves.wants() if want.card and want.turn > self._position.turn]

    def _unmet(self) -> Games:
        """The games that still have something to do this turn."""
        return self._moves.aim.unmet(self._position.turn)

    def _has_a_tapper_waiting(self) -> Games:
        """The games with an untapped tapper that makes nothing without other cards, as Springleaf Drum does."""
        ready = self._position.tappers_ready
        return in_any([at_least(copies, 1) for tapper, copies in ready.items() if tapper.at_times and not tapper.usual])

    def _with_mana_to_spare(self, wants: Iterable[Want], spare: int) -> Games:
        """The games that have so many mana more than one of these wants costs, whatever its colors."""
        board = self._position.board
        pool = with_hopes(self._position.pool, self._position.tappers_ready, board)
        enough = []
        for price, _, games, _ in wants:
            needed = price.mana - len(board.discount(price)) + spare
            enough.append(games & at_least(pool.lanes[price.anything], min(needed, pool.most[price.anything])))
        return in_any(enough)

    def _hopeful(self, spell: SpellKind) -> Games:
        """The games that could still do what is unmet after this spell, if it brought just the right card."""
        games = self._unmet() & self._position.holds(spell)
        if not games:
            return 0
        due = self._due()
        lacking_a_card = but(games, wanting(due))
        return lacking_a_card | (games & self._with_mana_to_spare(due, self._order.loss(spell) - self._order.reach))

    def _stuck_without(self, seekers: Iterable[SpellKind]) -> Games:
        """The games whose only hope for this turn is the card that one of these spells brings."""
        position = self._position
        treasures = [at_least(count, 1) for count in position.treasures_ready.values()]
        has_more_mana = in_any([*treasures, *map(position.holds, self._order.gaining)])
        games = but(in_any(map(self._hopeful, seekers)), has_more_mana)
        if not games:
            return 0
        return but(games, wanting(self._due())) | (games & self._moves.land_drop(games).stuck)

    def _would_ramp_with(self, mana: Manas) -> Games:
        """The games in which this much more mana would pay for ramp, for a land drop, or for a wanted spell."""
        position, order = self._position, self._order
        finders = [want.without(position.has_dropped) for want in held(order.finders, position)]
        early = self._early() if self._style.gambles or self._style.holds_nothing_back else []
        test = pays_for([*held(order.ramp, position), *finders, *early], position.board)
        return self._going_on & test.passes(position.pool, mana)
