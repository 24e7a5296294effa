"""What each game will have once it has played the lands that it holds, and so which further land would help."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from copy import copy
from functools import cached_property

from xlhyper.odds.mana.player.aims import Want, wants_of
from xlhyper.odds.mana.player.choices.forecasts import Forecast, ManaTest, brings_a_color, brings_mana, saving_for
from xlhyper.odds.mana.player.games import EVERY_GAME, Games, Preference, at_least, but, in_any, join
from xlhyper.odds.mana.player.rules.boards import ManaBoard
from xlhyper.odds.mana.player.rules.kinds import Cards, LandKind, LandPlay, SpellKind, Taps
from xlhyper.odds.mana.player.rules.pools import Letters, Price, empty_pool
from xlhyper.odds.mana.player.rules.positions import Position
from xlhyper.odds.mana.player.rules.views import DeckView
from xlhyper.odds.mana.sources import LAND_TYPES

_DROPS_AHEAD = 2  # a player likes to hold the lands for so many more turns


class Outlook:
    """A board that also has the lands of the hand. One that leaves a choice joins it only once it has been played."""

    def __init__(self, view: DeckView) -> None:
        prices = view.alphabet.prices.values()
        asked = [lane for price in prices for lane in (*price.needs, price.anything)]
        # Nothing is ever spent from it, so it needs none of the wider lanes.
        self.board = ManaBoard(view, empty_pool({lane: view.no_mana.most[lane] for lane in asked}))

    def copy(self) -> Outlook:
        """An outlook that can go its own way from here."""
        other = copy(self)
        other.board = self.board.copy()
        return other

    def see(self, cards: Cards) -> None:
        """Count the lands among some cards that have come to the hand."""
        lands = {kind: games for kind, games in cards.items() if isinstance(kind, LandKind) and kind.is_settled}
        self.add({land.plays[0]: games for land, games in lands.items() if games})

    def add(self, plays: dict[LandPlay, Games]) -> None:
        """Count some lands that were not counted before."""
        if plays:
            self.board.add_lands(plays)

    def forget(self, lands: dict[LandKind, Games]) -> None:
        """Leave out the mana of lands that have been discarded."""
        sources: dict[Taps, Games] = {}
        for land, games in lands.items():
            if land.is_settled:
                side = land.plays[0].side
                join(sources, side.taps, games)
                if side.tapper and side.tapper in self.board.tappers:
                    self.board.remove_tapper(side.tapper, games)
        self.board.remove_sources(sources)


class Lacks:
    """What an outlook lacks at one moment. Each preference gives the games to which a land would bring it."""

    def __init__(self, outlook: Outlook, position: Position, wants: Sequence[Want], games: Games) -> None:
        """Look at an outlook for some `games`. What it says of any others is of no use."""
        self._position = position
        self._games = games
        self.wants = wants_of(games, wants)
        self._forecast = Forecast(outlook.board, saving_for(self.wants))

    @cached_property
    def _color_test(self) -> ManaTest:
        return brings_a_color(self.wants, self._forecast.pool())

    @cached_property
    def wanted_color(self) -> Preference[LandPlay]:
        """Prefer a land with a color for what the games want to cast."""
        return self._forecast.where(self._color_test)

    def wanted_among(self, letters: Letters) -> Games:
        """The games to which one mana of these letters would bring a wanted color."""
        return self._color_test.passes(self._forecast.pool(), (letters,))

    @cached_property
    def color_for_spells(self) -> Preference[LandPlay]:
        """Prefer a land with a color for the ramp and card draw in hand."""
        colored = [spell for spell in self._position.view.spells if spell.price.symbols]
        in_hand = wants_of(self._games, held(colored, self._position))
        return self._forecast.where(brings_a_color(in_hand, self._forecast.pool()))

    @cached_property
    def two_mana(self) -> Preference[LandPlay]:
        """Prefer a land that brings more than one mana, as the last of Urza's lands does."""
        return self._forecast.where(brings_mana(2, self.wants, self._forecast.pool()))

    def new_sort(self, play: LandPlay) -> Games:
        """Prefer a land that is a step towards `two_mana`, as a first Urza's Mine is."""
        return new_sort(play, self._forecast.board)

    @cached_property
    def _unseen_colors(self) -> dict[Letters, Games]:
        """The games that have seen no source of each symbol."""
        lanes = self._forecast.pool().lanes
        symbols = self._position.view.alphabet.symbols
        return {symbol: but(EVERY_GAME, at_least(lanes[symbol], 1)) for symbol in symbols}

    def new_color(self, play: LandPlay) -> Games:
        """Prefer a land with a color of which the games have no source, and which a later draw may want."""
        return in_any([games for symbol, games in self._unseen_colors.items() if symbol & play.side.letters])

    @cached_property
    def short_of_lands(self) -> Games:
        """The games that may miss a land drop soon, or before a want is due."""
        lands = self._forecast.board.lands
        soon = but(EVERY_GAME, at_least(lands, self._position.turn + _DROPS_AHEAD))
        return in_any([soon, *(but(want.games, at_least(lands, want.turn)) for want in self.wants)])

    def would_miss(self, land: LandKind) -> Games:
        """The games that have no source of a wanted color to spare, if they lose this land."""
        lanes = self._forecast.pool().lanes
        tight = []
        for want in self.wants:
            for lane, symbols in want.price.needs.items():
                if lane & land.letters:
                    tight.append(but(want.games, at_least(lanes[lane], symbols + 1)))
        return in_any(tight)

    def only_source(self, land: LandKind) -> Games:
        """The games in which it is the only source of some color."""
        lanes = self._forecast.pool().lanes
        symbols = [symbol for symbol in self._position.view.alphabet.symbols if symbol & land.letters]
        return in_any([but(EVERY_GAME, at_least(lanes[symbol], 2)) for symbol in symbols])


def new_sort(play: LandPlay, board: ManaBoard) -> Games:
    """The games for which a land is the first of a sort that other lands ask for."""
    sorts = play.side.signs.intersection(LAND_TYPES)
    return but(EVERY_GAME, board.has(sorts)) if sorts else 0


def held(spells: Iterable[SpellKind], position: Position) -> list[Want]:
    """The prices of these spells, each wanted at once by the games that hold one."""
    holders: dict[Price, Games] = {}
    for spell in spells:
        join(holders, spell.price, position.holds(spell))
    return [Want(price, position.turn, games) for price, games in holders.items()]
