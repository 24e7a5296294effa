"""The moves that cast no spell: keeping a hand, drawing, and playing a land."""

from __future__ import annotations

from xlhyper.odds import work
from xlhyper.odds.mana.costs import FETCHLAND
from xlhyper.odds.mana.player.aims import USUAL, Aim, Style, Want, wanting
from xlhyper.odds.mana.player.choices import other_cards
from xlhyper.odds.mana.player.choices.land_drop import LandDrop
from xlhyper.odds.mana.player.choices.outlooks import Lacks, Outlook
from xlhyper.odds.mana.player.choices.spell_order import SpellOrder
from xlhyper.odds.mana.player.games import (
    EVERY_GAME,
    Games,
    at_least,
    but,
    choose,
    in_any,
    join,
)
from xlhyper.odds.mana.player.rules.kinds import CardKind, Cards, LandPlay
from xlhyper.odds.mana.player.rules.positions import Position
from xlhyper.odds.mana.player.rules.views import DeckView
from xlhyper.odds.mana.sources import Face


class LandMoves:
    """One line of play from the deal on, as far as its cards and lands go. `Moves` adds the spells."""

    def __init__(self, view: DeckView, aim: Aim, style: Style = USUAL) -> None:
        self.view = view
        self.aim = aim
        self.style = style
        self.order = SpellOrder(view)
        self.position = Position(view)
        self._outlook = Outlook(view)
        self._game_count = view.deals.games.bit_count()
        self._work_of_a_move = 50 * (len(view.alphabet.lanes) + len(view.plays) + len(view.spells))
        self._keep_hands()

    def wants(self) -> list[Want]:
        """What the games would now like to pay for."""
        return self.aim.wants(self.position)

    def lacks(self, games: Games) -> Lacks:
        """What these games lack, even with the lands that they hold."""
        return Lacks(self._outlook, self.position, self.wants(), games)

    def _spare(self, kind: CardKind) -> Games:
        """The games that hold such a card, and whose aim can do without casting it."""
        holding = self.position.holds(kind)
        if not (holding and kind.role):
            return holding
        return but(holding, self.aim.needs(kind, self.position))

    def _for_mana(self, kind: CardKind) -> Games:
        """The games that hold such a card, and in this line would use it for mana. A goal may want it cast instead."""
        position = self.position
        holding = position.holds(kind)
        spare = self._spare(kind)
        if spare is holding:
            return holding
        if self.style.holds_nothing_back:
            due = [want for want in self.wants() if want.card is kind and want.turn == position.turn]
            return spare | but(holding, wanting(due))
        if self.style.gambles:
            return spare | but(holding, at_least(position.board.lands, 1))
        return spare

    # Cards

    def _keep_hands(self) -> None:
        """Take up the opening hands, and put a card on the bottom for each mulligan."""
        work.spend(5 * self._work_of_a_move)
        position, view = self.position, self.view
        deals = view.deals
        for place in range(deals.hand_size):
            self._outlook.see(position.draw(view.cards_at(place)))
        for row in deals.given:
            position.add_to_hand(view.kind_of_row[row], deals.games)
            self._outlook.see({view.kind_of_row[row]: deals.games})
        for games in deals.lands_to_bottom:
            self._discard_lands(games)
        for games in deals.spells_to_bottom:
            for kind, losing in other_cards.spells_to_bottom(position, games, self.aim).items():
                position.remove_from_hand(kind, losing)
        for kind, count in position.hand.items():
            for games in count:
                self.aim.note_drawn({kind: games}, 0)

    def begin_turn(self) -> None:
        """Go on to the next turn, and draw its card."""
        self._note_drawn(self.position.begin_turn())

    def _note_drawn(self, cards: Cards) -> None:
        """Tell the aim of these cards, and the outlook too if a later turn matters."""
        self.aim.note_drawn(cards, self.position.turn)
        if self.aim.going_on(self.position.turn):
            self._outlook.see(cards)

    def _discard_lands(self, games: Games) -> None:
        """Each of these games gives up the land that it will miss least."""
        chosen = other_cards.lands_to_discard(self.position, games, self.aim, self.lacks(games))
        for land, losing in chosen.items():
            self.position.remove_from_hand(land, losing)
        self._outlook.forget(chosen)

    # Lands

    def land_drop(self, games: Games, *, tapped: bool = False) -> LandDrop:
        """The lands that these games could play now."""
        position, view = self.position, self.view
        holding = {land: self._for_mana(land) & games for land in view.lands}
        options = {}
        for play in view.plays:
            able = in_any([holding[land] for land in play.played_from])
            if play.is_found and play.land.runs_out:
                able &= position.stock.has_left(play.land)
            if able and play.side.terms.toll:
                able &= self._can_afford(play)
            if able:
                options[play] = able
        return LandDrop(games, options, position, self.aim, self.order, self.style, tapped=tapped)

    def _can_afford(self, play: LandPlay) -> Games:
        """The games that can pay the toll of a land."""
        toll = play.side.terms.toll
        if not toll:
            return EVERY_GAME
        games = self.position.can_afford(toll)
        if toll.exiles:
            games &= in_any(map(self._spare, self.view.of_kinds(toll.exiles)))
        return games

    def play_the_turns_land(self, games: Games) -> None:
        """Make the land drop in those of these games that have not yet."""
        self.position.has_dropped |= self.play_land(but(games, self.position.has_dropped))

    def play_land(self, games: Games, *, tapped: bool = False) -> Games:
        """Play one land in each of these games that can, and give those games."""
        position = self.position
        games &= position.holds_a_land()
        if not games:
            return 0
        work.spend(self._work_of_a_move)
        going_on = games & self.aim.going_on(position.turn)
        chosen = self.land_drop(games, tapped=tapped).chosen(going_on, self.lacks(games))
        for play, playing in chosen.items():
            self._take_from_hand(play, playing)
        if going_on:
            self._outlook.add({play: games for play, games in chosen.items() if not play.is_settled})
        playing = in_any(chosen.values())
        fleeting = position.board.lands_where(lambda side: side.terms.fleeting)
        self._put_into_play(chosen, tapped=tapped)
        position.lose_lands(fleeting, playing)
        if self.view.grows_with:
            fetching = in_any([games for play, games in chosen.items() if play.is_found])
            position.board.add_card(frozenset({FETCHLAND}), fetching)
        return playing

    def _take_from_hand(self, play: LandPlay, games: Games) -> None:
        """Take a play's land from the hand: in each game, the least flexible that can be played so."""
        *others, last = play.played_from
        for land in others:
            using = games & self._for_mana(land)
            self.position.remove_from_hand(land, using)
            games ^= using
        self.position.remove_from_hand(last, games)

    def _put_into_play(self, plays: dict[LandPlay, Games], *, tapped: bool = False) -> None:
        """Put lands into play, and pay their tolls, which each game must be able to."""
        self.position.put_into_play(plays, tapped=tapped)
        tolls: dict[Face, Games] = {}
        for play, games in plays.items():
            if play.side.terms.toll:
                join(tolls, play.side.terms, games)
        for terms, games in tolls.items():
            self._pay_toll(terms, games)

    def _pay_toll(self, terms: Face, games: Games) -> None:
        """Pay the toll of a land that has entered: its mana, its lands, and its card from the hand."""
        position, toll = self.position, terms.toll
        assert toll
        if toll.mana:
            position.pool = position.pool.filtered(self.view.generic(toll.mana), (), games)
        for _ in range(toll.lands):
            position.give_up_lands(other_cards.lands_to_give_up(position.board, toll, games), terms)
        exiled = choose({kind: self._spare(kind) & games for kind in self.view.of_kinds(toll.exiles)})
        for kind, exiling in exiled.items():
            position.remove_from_hand(kind, exiling)
