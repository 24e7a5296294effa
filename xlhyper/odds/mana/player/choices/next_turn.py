"""Looking one turn ahead, with the cards that are already in hand.

Say that 1UU is due next turn, an Island is in play, and the hand holds a Forest and a tapped blue land. Playing the
tapped land now leaves the Forest to *finish*: it enters untapped, and the three pay. The other order does not.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from xlhyper.odds.mana.costs import Signs
from xlhyper.odds.mana.player.aims import Want, wanting
from xlhyper.odds.mana.player.choices.forecasts import Forecast, pays_for
from xlhyper.odds.mana.player.choices.other_cards import lands_to_give_up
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
    one_more,
)
from xlhyper.odds.mana.player.rules.kinds import LandKind, LandPlay, LandSide
from xlhyper.odds.mana.player.rules.pools import Made, Manas
from xlhyper.odds.mana.player.rules.positions import Position
from xlhyper.odds.mana.sources import Toll


class _Finishers(NamedTuple):
    """The lands of the hand that would finish, after one land has been played."""

    by_land: dict[LandKind, Games]
    one: Games
    """The games that hold one, which may be the very card that was played."""
    anyhow: Games
    """The games that hold two, or that need none."""


class NextTurn:
    """Which land drops make sure of some wants that are due next turn."""

    def __init__(self, position: Position, forecast: Forecast, wants: Sequence[Want]) -> None:
        self._position = position
        self._forecast = forecast
        test = pays_for(wants, position.board)
        self._letters = test.letters
        self._pays = forecast.tester(test)
        games = wanting(wants)
        self._lands = [land for land in position.view.lands if position.holds(land) & games]
        self._lets_in_untapped = cache(position.board.lets_in_untapped)
        self._offers: dict[Signs, dict[LandKind, Made]] = {}
        self._finishers: dict[tuple[Signs, Manas], _Finishers] = {}

    def is_sure_after(self, play: LandPlay) -> Games:
        """The games that can pay next turn whatever they draw, if they play this land now."""
        sure = []
        for mana, games in self._forecast.mana_of(play.side).items():
            played = play.side.signs, self._as_asked(mana)
            if played not in self._finishers:
                self._finishers[played] = self._work_out_finishers(*played)
            finishers = self._finishers[played]
            plays_its_finisher = in_any([finishers.by_land.get(land, 0) for land in play.played_from])
            sure.append(both(games, finishers.anyhow | but(finishers.one, plays_its_finisher)))
        return in_any(sure)

    def _as_asked(self, mana: Manas) -> Manas:
        """The mana without the letters that no want asks for, so that more lands are alike."""
        return tuple([letters & self._letters for letters in mana])

    def _work_out_finishers(self, signs: Signs, mana: Manas) -> _Finishers:
        """The lands of the hand that would finish, after a land with these signs and this mana."""
        if signs not in self._offers:
            self._offers[signs] = self._work_out_offers(signs)
        by_land = {}
        count: Count = []
        for land, offer in self._offers[signs].items():
            finishing = in_any([games & self._pays(signs, mana + offered) for offered, games in offer.items()])
            by_land[land] = finishing
            if finishing:
                count = one_more(count, finishing, most=2)
                count = one_more(count, finishing & at_least(self._position.hand[land], 2), most=2)
        return _Finishers(by_land, at_least(count, 1), at_least(count, 2) | self._pays(signs, mana))

    def _work_out_offers(self, signs: Signs) -> dict[LandKind, Made]:
        """The mana that each land of the hand could add next turn, after a land with these signs."""
        offers: dict[LandKind, Made] = {}
        for land in self._lands:
            offers[land] = {}
            for play in land.plays:
                ready = both(self._position.holds(land), self._untapped_next_turn(play, signs))
                if ready:
                    for mana, games in self._made_when_new(play.side, signs).items():
                        join(offers[land], self._as_asked(mana), both(ready, games))
        return offers

    def _made_when_new(self, side: LandSide, signs: Signs) -> Made:
        if side.tapper or side.terms.discount:
            return self._forecast.mana_of(side)
        return self._forecast.made_by(side.taps_when_new, signs)

    def _untapped_next_turn(self, play: LandPlay, signs: Signs) -> Games:
        """The games in which this land would enter untapped next turn."""
        position = self._position
        is_too_late = 0 < play.entries[0].early <= position.turn
        games = 0 if is_too_late else self._lets_in_untapped(play.entries[0], signs)
        if games and play.is_found:
            games = both(games, self._lets_in_untapped(play.entries[-1], signs))
            games = both(games, position.stock.has_left(play.land))
        if games and play.entries[-1].reveal:  # it takes two to reveal, as one may be this turn's land
            games &= at_least(_revealable(position, play.entries[-1].reveal), 2)
        if play.side.untapped_by:
            games |= position.board.has(play.side.untapped_by, signs)
        toll = play.side.terms.toll
        if toll and toll.exiles:
            games &= position.holds_one_of(toll.exiles)
        return games


def keeps_its_colors(position: Position, forecast: Forecast, wants: Sequence[Want]) -> Preference[LandPlay]:
    """The preference against a bounce land that would return a wanted color, in a land that must enter tapped again."""
    board = position.board.copy()
    returning = lands_to_give_up(board, Toll(lands=1), position.view.deals.games)
    slow = in_any([games for (land, _), games in returning.items() if land.is_slow])
    board.remove_lands(returning)
    before = forecast.pool()
    after = Forecast(board, ()).pool()

    def keeps(play: LandPlay) -> Games:
        if not play.side.terms.bounce:
            return EVERY_GAME
        worse: list[Games] = []
        for price, _, games, _ in wants:
            short_before = before.short_by(price, games & slow)
            short_after = after.short_by(price, games & slow, play.side.taps[0].mana)
            worse += map(but, short_after, short_before)
        return but(EVERY_GAME, in_any(worse))

    return keeps


def last_to_reveal(position: Position) -> Preference[LandPlay]:
    """Prefer a land that is the only one which another land of the hand could reveal."""
    needing: dict[Signs, Games] = {}
    for land in position.view.lands:
        for play in land.plays:
            if play.entries[0].reveal:
                join(needing, play.entries[0].reveal, position.holds(land))
    only_one = {types: but(games, at_least(_revealable(position, types), 2)) for types, games in needing.items()}
    return lambda play: in_any([games for types, games in only_one.items() if types & play.played_from[0].types])


def _revealable(position: Position, types: Signs) -> Count:
    """The lands in hand that have one of these types, up to two."""
    count: Count = []
    for land in position.view.lands:
        if land.types & types:
            for copies in position.hand[land][:2]:
                count = one_more(count, copies, most=2)
    return count
