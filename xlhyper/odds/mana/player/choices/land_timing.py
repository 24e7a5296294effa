"""The right turn for a land that leaves by itself, or that is worth more on the turn that it is played."""

from xlhyper.odds.mana.player.aims import Aim, wanting
from xlhyper.odds.mana.player.games import EVERY_GAME, Games, all_or_none, at_least, but, in_any
from xlhyper.odds.mana.player.rules.kinds import LandPlay
from xlhyper.odds.mana.player.rules.positions import Position
from xlhyper.odds.mana.player.rules.views import stay_of


class LandTiming:
    """The games in which such a land would be early, or just in time, at one land drop."""

    def __init__(self, position: Position, aim: Aim, *, hurries_sagas: bool) -> None:
        self._position = position
        self._aim = aim
        self._hurries_sagas = hurries_sagas
        self._wants = [want for want in aim.wants(position) if want.turn >= position.turn]
        self._later = [want for want in self._wants if want.turn > position.turn]

    def hurries_a_saga(self, play: LandPlay) -> Games:
        """The games that play a Saga at once, for its trinket: all of them, in a line that gambles."""
        return all_or_none(play.side.terms.saga and self._hurries_sagas)

    def ends_on_time(self, play: LandPlay) -> Games:
        """The games in which a Saga would find its trinket on the very turn of a want."""
        if not play.side.terms.saga:
            return 0
        last_turn = self._position.turn + stay_of(play.side.terms) - 1
        return wanting([want for want in self._later if want.turn == last_turn])

    def gone_too_soon(self, play: LandPlay) -> Games:
        """The games in which a land would leave before the turn that it is wanted for."""
        board, terms = self._position.board, play.side.terms
        if terms.saga or terms.fleeting:
            games = EVERY_GAME
        elif terms.needs:
            games = but(EVERY_GAME, at_least(board.count(terms.needs), 1))
        elif terms.legend:
            games = board.has(frozenset({terms.legend}))
        else:
            return 0
        last_turn = self._position.turn + max(1, stay_of(terms)) - 1
        in_time = wanting([want for want in self._wants if want.turn <= last_turn])
        return but(games & self._aim.going_on(last_turn), in_time)

    def is_better_played_last(self, play: LandPlay) -> Games:
        """The games that keep a bounce land or Lotus Field for a want's own turn, as Amulet of Vigor will untap it.

        The lands that it then costs have been tapped already, so all its mana is a gain.
        """
        position, side = self._position, play.side
        toll = side.terms.toll
        if not (toll and toll.lands and side.untapped_by) or toll.untapped:
            return 0
        helpers = [position.holds(spell) for spell in position.view.spells if spell.signs & side.untapped_by]
        return wanting(self._later) & in_any([position.board.has(side.untapped_by), *helpers])
