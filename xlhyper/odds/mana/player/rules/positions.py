"""The state of each game of a batch, and the moves that change it."""

from __future__ import annotations

from collections import Counter
from copy import copy

from xlhyper.odds.mana.player.games import (
    EVERY_GAME,
    Count,
    Games,
    at_least,
    both,
    but,
    choose,
    in_any,
    join,
    one_fewer,
    one_more,
)
from xlhyper.odds.mana.player.rules.boards import LandInPlay, ManaBoard, Saving
from xlhyper.odds.mana.player.rules.kinds import (
    CardKind,
    Cards,
    LandPlay,
    SpellKind,
    TapOption,
    Tapper,
    Taps,
    as_sources,
)
from xlhyper.odds.mana.player.rules.pools import Letters, Made, ManaChange, Price
from xlhyper.odds.mana.player.rules.stocks import Hand, Stock
from xlhyper.odds.mana.player.rules.views import DeckView
from xlhyper.odds.mana.sources import SAGA_TURNS, Face, Toll, legend_among
from xlhyper.odds.mana.spells import Reserve
from xlhyper.odds.mana.ways import SpellKinds


class Position:
    """A batch of games at one moment."""

    def __init__(self, view: DeckView) -> None:
        self.view = view
        self.turn = 0
        self.hand: Hand = {kind: [] for kind in view.kinds}
        self.hand_changes = 0
        """How often the hand has changed, by which an aim can tell that its wants still stand."""
        self.stock = Stock(view)
        self.board = ManaBoard(view, view.no_mana, keeps_each_land=view.lands_leave)
        self._sagas: tuple[tuple[int, LandInPlay, Games], ...] = ()  # each with the turn that is its last
        # The rest is for this turn alone.
        self.pool = view.no_mana
        self.has_dropped: Games = 0
        """The games that have played the turn's land."""
        self.has_spent: Games = 0
        """The games whose pool is no longer just what their board makes."""
        self.saving: Saving = ()
        self.treasures_ready: dict[Taps, Count] = {}
        self.tappers_ready: dict[Tapper, Count] = {}

    def copy(self) -> Position:
        """A position that can go its own way from here."""
        other = copy(self)
        other.hand = self.hand.copy()
        other.stock = self.stock.copy()
        other.board = self.board.copy()
        other.treasures_ready = self.treasures_ready.copy()
        other.tappers_ready = self.tappers_ready.copy()
        return other

    # Cards

    def holds(self, kind: CardKind) -> Games:
        """The games that have such a card in hand."""
        count = self.hand[kind]
        return count[0] if count else 0

    def holds_a_land(self) -> Games:
        """The games that have any land in hand."""
        return in_any([self.holds(land) for land in self.view.lands])

    def holds_one_of(self, kinds: SpellKinds) -> Games:
        """The games that have a card of one of these kinds in hand."""
        return in_any([self.holds(kind) for kind in self.view.of_kinds(kinds)])

    def add_to_hand(self, kind: CardKind, games: Games) -> None:
        """Put a card into the hand."""
        self._set_copies(kind, one_more(self.hand[kind], games))

    def remove_from_hand(self, kind: CardKind, games: Games) -> None:
        """Take a card out of the hand."""
        self._set_copies(kind, one_fewer(self.hand[kind], games))

    def _set_copies(self, kind: CardKind, copies: Count) -> None:
        self.hand[kind] = copies
        if kind.twin:
            self.hand[kind.twin] = copies
        self.hand_changes += 1

    def draw(self, cards: Cards) -> Cards:
        """Move cards from the library to the hand, and give those that were still there."""
        drawn = {}
        for kind, games in cards.items():
            drawn[kind] = self.stock.take_out(kind, games)
            self.add_to_hand(kind, drawn[kind])
        return drawn

    # Turns

    def begin_turn(self) -> Cards:
        """Go on to the next turn, and give the card that it draws."""
        for land, copies in self.board.lands_where(lambda side: side.terms.needs).items():
            _, side = land
            lacking = but(EVERY_GAME, at_least(self.board.count(side.terms.needs), 1))
            self.lose_lands({land: copies}, lacking)
        self.board.end_turn()
        self.turn += 1
        self.has_dropped = 0
        if self.turn <= self.view.deals.drawless_turns:
            return {}
        return self.draw(self.stock.top_card())

    def untap(self, saving: Saving) -> None:
        """Fill the pool with what the board makes."""
        self.saving = saving
        self.pool = self.board.untapped(saving)
        self.has_spent = 0
        self.treasures_ready = self.board.treasures.copy()
        self.tappers_ready = self.board.tappers.copy()

    def end_sagas(self) -> Count:
        """Sacrifice the Sagas whose last turn this is, once their mana is in the pool. Gives how many each game had."""
        ended: Count = []
        for last_turn, land, games in self._sagas:
            if last_turn == self.turn and games:
                self.board.remove_lands({land: games})
                ended = one_more(ended, games)
        return ended

    # Lands

    def enters_untapped(self, entry: Face) -> Games:
        """The games in which a land with these conditions would enter untapped."""
        if 0 < entry.early < self.turn:
            return 0
        games = self.board.lets_in_untapped(entry)
        if entry.reveal:
            games &= in_any([self.holds(land) for land in self.view.lands if land.types & entry.reveal])
        if entry.shows:
            games &= self.holds_one_of(entry.shows)
        return games

    def lets_in_untapped(self, play: LandPlay, tapped: bool = False) -> Games:
        """The games in which this land would be untapped. With `tapped`, the spell that brings it says otherwise."""
        games = 0 if tapped else EVERY_GAME
        for entry in play.entries:
            games = both(games, self.enters_untapped(entry))
        return games | self.board.has(play.side.untapped_by) if play.side.untapped_by else games

    def can_afford(self, toll: Toll) -> Games:
        """The games that have the mana and the lands for a land's toll."""
        lands: Count = []
        for copies in self.board.lands_for(toll).values():
            for games in copies[: toll.lands]:
                lands = one_more(lands, games, most=toll.lands)
        games = at_least(lands, toll.lands)
        if toll.untapped:
            games = but(games, self.has_spent)
        return self.pool.pays(self.view.generic(toll.mana), games) if toll.mana else games

    def put_into_play(self, plays: dict[LandPlay, Games], *, tapped: bool = False) -> None:
        """Let a land enter in each of these games. One that comes from the hand must have left it."""
        untapped = {}
        staying = {}  # a second copy of a legend gives its mana, and is gone
        for play, games in plays.items():
            terms = play.side.terms
            if play.is_found:
                self.stock.take_out(play.land, games)
            if terms.saga:
                self._sagas += ((self.turn + SAGA_TURNS - 1, (play.land, play.side), games),)
            staying[play] = but(games, self.board.has(frozenset({terms.legend}))) if terms.legend else games
            untapped[play] = both(games, self.lets_in_untapped(play, tapped))
        if self.board.changing:
            self._wake_sources(plays)
        self.board.add_lands(staying)
        made: Made = {}
        for play, games in untapped.items():
            if games and play.side.tapper:
                self._ready_tapper(play.side.tapper, games)
            elif games:
                for mana, making in self.board.made_by(play.side.taps_when_new, games, self.saving).items():
                    join(made, mana, making)
        self.pool = self.pool.plus(made)
        self.has_spent |= in_any(plays.values())

    def _ready_tapper(self, tapper: Tapper, games: Games) -> None:
        self.tappers_ready[tapper] = one_more(self.tappers_ready.get(tapper, []), games)

    def _wake_sources(self, plays: dict[LandPlay, Games]) -> None:
        """Count again the sources that a new land may improve, in games where all are still untapped."""
        waking = but(in_any([games for play, games in plays.items() if play.side.signs]), self.has_spent)
        if waking:
            self.board.add_signs(plays)
            self.pool = self.pool.with_games_of(self.board.untapped(self.saving), waking)

    def give_up_lands(self, leaving: dict[LandInPlay, Games], terms: Face) -> None:
        """Return or sacrifice a land in each of these games, for a toll. It is tapped for mana first, if it may be."""
        if terms.toll and terms.toll.untapped:
            for (_, side), games in leaving.items():
                made = self.board.made_by(side.taps, games, self.saving)
                self.pool = self.pool.after([ManaChange(mana, (), making) for mana, making in made.items()])
        self.board.remove_lands(leaving)
        for (land, side), games in leaving.items():
            if terms.bounce:
                self.add_to_hand(land, games)
            if side.tapper in self.tappers_ready:
                self.tappers_ready[side.tapper] = one_fewer(self.tappers_ready[side.tapper], games)
            if side.terms.saga:
                self._forget_a_saga((land, side), games)

    def _forget_a_saga(self, saga: LandInPlay, games: Games) -> None:
        """Stop counting the turns of the oldest such Saga, in each of these games."""
        left = []
        for last_turn, land, having in self._sagas:
            losing = having & games if land == saga and last_turn > self.turn else 0
            left.append((last_turn, land, having ^ losing))
            games ^= losing
        self._sagas = tuple(left)

    def lose_lands(self, lands: dict[LandInPlay, Count], games: Games) -> None:
        """Let these games sacrifice all of these lands. Their mana for this turn stays in the pool."""
        for land, copies in lands.items():
            for having in copies:
                if having & games:
                    self.board.remove_lands({land: having & games})

    # Tappers

    def tap(self, tapper: Tapper, option: TapOption, games: Games) -> None:
        """Use a tapper in these games. They must have it ready, and have all that this option needs."""
        self.tappers_ready[tapper] = one_fewer(self.tappers_ready[tapper], games)
        self.pool = self.pool.filtered(option.price, option.mana, games)
        self.has_spent |= games
        if any(among.taps for among in option.among):
            self.board.tapped = one_more(self.board.tapped, games)
        if option.wears:
            self.board.remove_tapper(tapper, games)
            if tapper.after_use:
                self.board.add_tapper(tapper.after_use, games)
            elif tapper.sacrifices:
                self._sacrifice_the_land_of(tapper, games)

    def pay_for_a_search(self, tapper: Tapper, price: Price, games: Games) -> None:
        """Tap and sacrifice a land such as Myriad Landscape, and pay its price."""
        self.tappers_ready[tapper] = one_fewer(self.tappers_ready[tapper], games)
        self.pool = self.pool.filtered(price, (), games)
        self.has_spent |= games
        self._sacrifice_the_land_of(tapper, games)

    def _sacrifice_the_land_of(self, tapper: Tapper, games: Games) -> None:
        lands = self.board.lands_where(lambda side: tapper.was(side.tapper))
        self.board.remove_lands(choose({land: copies[0] & games for land, copies in lands.items()}))

    # Spells

    def can_pay(self, price: Price, games: Games) -> Games:
        """The games whose pool pays a price, among these."""
        if not games:
            return 0
        return self.pool.pays(price, games, (), self.board.discount(price))

    def pay(self, prices: dict[Price, Games]) -> None:
        """Let each of these games spend the mana for one price, which it must be able to pay."""
        times: dict[Letters, Count] = {}
        for price, games in prices.items():
            if price.firm:
                self._pay_with_colors_or_two(price, price.firm, games)
                continue
            discount = self.board.discount(price)
            for nth in range(1, price.generic + 1):
                paying = but(games, at_least(discount, nth))
                times[price.anything] = one_more(times.get(price.anything, []), paying)
            for symbol in price.symbols:
                times[symbol] = one_more(times.get(symbol, []), games)
            if price.feeding:
                self.board.use_up(price.feeding, games)
            if price.mana:
                self.has_spent |= games
        for symbol, count in times.items():
            self.pool = self.pool.after_paying(symbol, count)

    def _pay_with_colors_or_two(self, price: Price, firm: Price, games: Games) -> None:
        """Pay a price such as {2/W}{2/W}: each of those symbols with its color while that lasts, and else with two."""
        undiscounted = [but(games, level) for level in self.board.discount(price)]
        # For each generic mana, the games that must pay it.
        generic = [games] * (price.generic - len(undiscounted))
        generic += reversed(undiscounted)
        pool = self.pool.filtered(firm, (), games)
        for symbol in (Counter(price.symbols) - Counter(firm.symbols)).elements():
            with_its_color = games & at_least(pool.lanes[symbol], 1)
            pool = pool.after_paying(symbol, [with_its_color])
            generic += [games ^ with_its_color] * 2
        self.pool = pool.after_paying(price.anything, generic)
        self.has_spent |= games

    def has_a_copy_of(self, spell: SpellKind) -> Games:
        """The games that have such a spell in play, if it is a legend."""
        return self.board.has(legend_among(spell.signs)) if spell.signs else 0

    def resolve(self, spells: dict[SpellKind, Games]) -> None:
        """Do all of each spell's step that needs no choice. No game has more than one of these spells."""
        now: Made = {}
        later: Made = {}
        for spell, games in spells.items():
            step = spell.step
            if step.gives_up != "card":  # that Mox's colors are not known until it has its card
                join(now, spell.now, games)
            if spell.tapper and not step.waits:
                self._ready_tapper(spell.tapper, games)
            games = but(games, self.has_a_copy_of(spell))  # a second copy of a legend leaves nothing more in play
            if step.gives_up != "card":
                join(later, spell.later, games)
            for reserve in step.reserves:
                self.add_reserve(reserve, games, is_ready=not step.waits)
            if spell.tapper:
                self.board.add_tapper(spell.tapper, games)
            if spell.signs:
                self.board.add_card(spell.signs, games)
            for _ in range(step.later_drops):
                self.board.extra_drops = one_more(self.board.extra_drops, games)
            if spell.leaves:
                self.add_to_hand(spell.leaves, games)
        self.add_mana(now, later)

    def add_mana(self, now: Made, later: Made) -> None:
        """Add mana for this turn, and for each turn after it."""
        self.pool = self.pool.plus(now)
        self.board.add_sources(as_sources(later))
        self.has_spent |= in_any([games for made in (now, later) for mana, games in made.items() if mana])

    def add_reserve(self, reserve: Reserve, games: Games, is_ready: bool) -> None:
        """Add a discount, a Treasure, or a source with several ways to tap."""
        if reserve.is_discount:
            self.board.add_discount(reserve.ways[0], games)
            return
        taps = self.view.taps(reserve.ways)
        self.has_spent |= games
        if reserve.once:
            self.board.treasures[taps] = one_more(self.board.treasures.get(taps, []), games)
            if is_ready:
                self.treasures_ready[taps] = one_more(self.treasures_ready.get(taps, []), games)
        else:
            self.board.add_sources({taps: games})
            if is_ready:
                self.pool = self.pool.plus(self.board.made_by(taps, games, self.saving))

    def use_treasure(self, taps: Taps, games: Games) -> Games:
        """Turn one such Treasure into mana, and give the games that had one."""
        games &= at_least(self.treasures_ready[taps], 1)
        if games:
            self.treasures_ready[taps] = one_fewer(self.treasures_ready[taps], games)
            self.board.treasures[taps] = one_fewer(self.board.treasures[taps], games)
            self.add_mana({taps[0].mana: games}, {})
        return games
