"""The state of each game of a batch, and the moves that change it."""

from __future__ import annotations

from copy import copy

from xlhyper.odds.mana.player.games import Count, Games, at_least, both, but, in_any, join, one_fewer, one_more
from xlhyper.odds.mana.player.rules.boards import LandInPlay, ManaBoard, Saving
from xlhyper.odds.mana.player.rules.kinds import CardKind, Cards, LandPlay, SpellKind, Taps, as_sources
from xlhyper.odds.mana.player.rules.pools import Letters, Made, Price
from xlhyper.odds.mana.player.rules.stocks import Hand, Stock
from xlhyper.odds.mana.player.rules.views import DeckView
from xlhyper.odds.mana.sources import Face
from xlhyper.odds.mana.spells import Reserve


class Position:
    """A batch of games at one moment."""

    def __init__(self, view: DeckView) -> None:
        self.view = view
        self.turn = 0
        self.hand: Hand = {kind: [] for kind in view.kinds}
        self.hand_changes = 0
        """How often the hand has changed, by which an aim can tell that its wants still stand."""
        self.stock = Stock(view)
        self.board = ManaBoard(view, view.no_mana, keeps_each_land=view.bounces)
        # The rest is for this turn alone.
        self.pool = view.no_mana
        self.has_dropped: Games = 0
        """The games that have played the turn's land."""
        self.has_spent: Games = 0
        """The games whose pool is no longer just what their board makes."""
        self.saving: Saving = ()
        self.treasures_ready: dict[Taps, Count] = {}

    def copy(self) -> Position:
        """A position that can go its own way from here."""
        other = copy(self)
        other.hand = self.hand.copy()
        other.stock = self.stock.copy()
        other.board = self.board.copy()
        other.treasures_ready = self.treasures_ready.copy()
        return other

    # Cards

    def holds(self, kind: CardKind) -> Games:
        """The games that have such a card in hand."""
        count = self.hand[kind]
        return count[0] if count else 0

    def holds_a_land(self) -> Games:
        """The games that have any land in hand."""
        return in_any([self.holds(land) for land in self.view.lands])

    def add_to_hand(self, kind: CardKind, games: Games) -> None:
        """Put a card into the hand."""
        self.hand[kind] = one_more(self.hand[kind], games)
        self.hand_changes += 1

    def remove_from_hand(self, kind: CardKind, games: Games) -> None:
        """Take a card out of the hand."""
        self.hand[kind] = one_fewer(self.hand[kind], games)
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

    # Lands

    def enters_untapped(self, entry: Face) -> Games:
        """The games in which a land with these conditions would enter untapped."""
        games = self.board.lets_in_untapped(entry)
        if entry.reveal:
            games &= in_any([self.holds(land) for land in self.view.lands if land.types & entry.reveal])
        return games

    def put_into_play(self, plays: dict[LandPlay, Games], *, tapped: bool = False) -> None:
        """Let a land enter in each of these games. One that comes from the hand must have left it."""
        untapped = {}
        for play, games in plays.items():
            if play.is_found:
                self.stock.take_out(play.land, games)
            for entry in play.entries:
                games = both(games, self.enters_untapped(entry))
            untapped[play] = 0 if tapped else games
        if self.board.changing:
            self._wake_sources(plays)
        self.board.add_lands(plays)
        made: Made = {}
        for play, games in untapped.items():
            if games:
                for mana, making in self.board.made_by(play.side.taps_when_new, games, self.saving).items():
                    join(made, mana, making)
        self.pool = self.pool.plus(made)
        self.has_spent |= in_any(plays.values())

    def _wake_sources(self, plays: dict[LandPlay, Games]) -> None:
        """Count again the sources that a new land may improve, in games where all are still untapped."""
        waking = but(in_any([games for play, games in plays.items() if play.side.signs]), self.has_spent)
        if waking:
            self.board.add_signs(plays)
            self.pool = self.pool.with_games_of(self.board.untapped(self.saving), waking)

    def return_lands(self, leaving: dict[LandInPlay, Games]) -> None:
        """Return a land to the hand in each of these games. It is tapped for mana first."""
        self.board.remove_lands(leaving)
        for (land, _), games in leaving.items():
            self.add_to_hand(land, games)

    # Spells

    def can_pay(self, price: Price, games: Games) -> Games:
        """Those of these games whose pool pays a price."""
        if not games:
            return 0
        return self.pool.pays(price, games, (), self.board.discount(price))

    def pay(self, prices: dict[Price, Games]) -> None:
        """Let each of these games spend the mana for one price, which it must be able to pay."""
        times: dict[Letters, Count] = {}
        for price, games in prices.items():
            discount = self.board.discount(price)
            for nth in range(1, price.generic + 1):
                paying = but(games, at_least(discount, nth))
                times[price.anything] = one_more(times.get(price.anything, []), paying)
            for symbol in price.symbols:
                times[symbol] = one_more(times.get(symbol, []), games)
            if price.mana:
                self.has_spent |= games
        for symbol, count in times.items():
            self.pool = self.pool.after_paying(symbol, count)

    def resolve(self, spells: dict[SpellKind, Games]) -> None:
        """Do all of each spell's step that needs no choice. No game has more than one of these spells."""
        now: Made = {}
        later: Made = {}
        for spell, games in spells.items():
            step = spell.step
            if step.gives_up != "card":  # that Mox's colors are not known until it has its card
                join(now, spell.now, games)
                join(later, spell.later, games)
            for reserve in step.reserves:
                self._add_reserve(reserve, games, is_ready=not step.waits)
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

    def _add_reserve(self, reserve: Reserve, games: Games, is_ready: bool) -> None:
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
