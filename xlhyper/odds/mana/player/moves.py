"""Making a move in every game at once: each is a choice, and then what the rules say follows from it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from copy import copy

from xlhyper.odds import work
from xlhyper.odds.mana.player.aims import USUAL, Aim, Style, Want, wanting
from xlhyper.odds.mana.player.choices import other_cards
from xlhyper.odds.mana.player.choices.land_drop import LandDrop
from xlhyper.odds.mana.player.choices.outlooks import Lacks, Outlook
from xlhyper.odds.mana.player.choices.spell_order import SpellOrder
from xlhyper.odds.mana.player.games import (
    Games,
    at_least,
    both,
    but,
    choose,
    count_of,
    in_any,
    join,
    one_fewer,
    one_more,
)
from xlhyper.odds.mana.player.rules.kinds import CardKind, Cards, LandPlay, SpellKind, as_sources
from xlhyper.odds.mana.player.rules.pools import Made, Price
from xlhyper.odds.mana.player.rules.positions import Position
from xlhyper.odds.mana.player.rules.stocks import Hand
from xlhyper.odds.mana.player.rules.views import DeckView
from xlhyper.odds.mana.spells import Step

# A round of spells takes as long for one game as for all. So one that fewer than this share would play is left out.
_TOO_FEW = 1 / 2_000


class Moves:
    """One line of play, from the deal on."""

    def __init__(self, view: DeckView, aim: Aim, style: Style = USUAL) -> None:
        self.view = view
        self.aim = aim
        self.style = style
        self.order = SpellOrder(view)
        self.position = Position(view)
        self._outlook = Outlook(view)
        self._fewest = _TOO_FEW * view.deals.games.bit_count()
        self._work_of_a_move = 50 * (len(view.alphabet.lanes) + len(view.plays) + len(view.spells))
        self._keep_hands()

    def branch(self, aim: Aim, style: Style) -> Moves:
        """A line that goes its own way from here."""
        other = copy(self)
        other.aim = aim
        other.style = style
        other.position = self.position.copy()
        other._outlook = self._outlook.copy()
        return other

    def wants(self) -> list[Want]:
        """What the games would now like to pay for."""
        return self.aim.wants(self.position)

    def lacks(self) -> Lacks:
        """What the games lack, even with the lands that they hold."""
        return Lacks(self._outlook, self.position, self.wants())

    def _spare(self, kind: CardKind) -> Games:
        """The games that hold such a card, and whose aim can do without casting it."""
        holding = self.position.holds(kind)
        if not (holding and kind.role):
            return holding
        return but(holding, self.aim.needs(kind, self.position))

    def _for_mana(self, kind: CardKind) -> Games:
        """The games that hold such a card, and in this line would use it for mana. A goal may want it cast instead."""
        position = self.position
        holding, spare = position.holds(kind), self._spare(kind)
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
        position, view, deals = self.position, self.view, self.view.deals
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
        chosen = other_cards.lands_to_discard(self.position, games, self.aim, self.lacks())
        for land, losing in chosen.items():
            self.position.remove_from_hand(land, losing)
        self._outlook.forget(chosen)

    # Lands

    def land_drop(self, games: Games, *, tapped: bool = False) -> LandDrop:
        """The lands that these games could play now."""
        position, view = self.position, self.view
        holding = {land: self._for_mana(land) & games for land in view.lands}
        returnable = position.board.returnable.items()
        can_return = in_any([at_least(copies, 1) for (_, side), copies in returnable if not side.bounces])
        options = {}
        for play in view.plays:
            able = in_any([holding[land] for land in play.played_from])
            if play.is_found and play.land.runs_out:
                able &= position.stock.has_left(play.land)
            if play.side.bounces:
                able &= can_return
            if able:
                options[play] = able
        return LandDrop(options, position, self.aim, self.order, tapped=tapped)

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
        chosen = self.land_drop(games, tapped=tapped).chosen(going_on, self.lacks(), self.style)
        for play, playing in chosen.items():
            self._take_from_hand(play, playing)
        if going_on:
            self._outlook.add({play: games for play, games in chosen.items() if not play.is_settled})
        self._put_into_play(chosen, tapped=tapped)
        return in_any(chosen.values())

    def _take_from_hand(self, play: LandPlay, games: Games) -> None:
        """Of the lands that can be played so, each game uses the least flexible that it holds."""
        *others, last = play.played_from
        for land in others:
            using = games & self._for_mana(land)
            self.position.remove_from_hand(land, using)
            games ^= using
        self.position.remove_from_hand(last, games)

    def _put_into_play(self, plays: dict[LandPlay, Games], *, tapped: bool = False) -> None:
        """Put lands into play. A bounce land then takes one back."""
        self.position.put_into_play(plays, tapped=tapped)
        bouncing = in_any([games for play, games in plays.items() if play.side.bounces])
        if bouncing:
            self.position.return_lands(other_cards.lands_to_return(self.position.board, bouncing))

    # Spells

    def casting(self, spells: Iterable[SpellKind], games: Games) -> list[Want]:
        """Wants for these spells, in those of these games that hold them."""
        return [Want(spell.price, self.position.turn, self._usable(spell) & games, spell) for spell in spells]

    def _usable(self, spell: SpellKind) -> Games:
        """The games that may use it for its mana or its cards. To a goal, landcycling is not casting."""
        return self.position.holds(spell) if spell.casts_its_role else self._for_mana(spell)

    def cast_first(self, wants: Sequence[Want], *, then_drop: bool = True, however_few: bool = False) -> Games:
        """One round of spells: each game casts the first of these that it can. Gives the games that cast one.

        With `then_drop`, a game that gains a land plays it, if it has played none this turn.
        """
        position = self.position
        chosen = choose({nth: self._able(want) for nth, want in enumerate(wants) if want.games})
        busy = in_any(chosen.values())
        if not busy or (not however_few and busy.bit_count() < self._fewest):
            return 0
        cast = [wants[nth].only(games) for nth, games in chosen.items()]
        work.spend(self._work_of_a_move)
        prices: dict[Price, Games] = {}
        spells: dict[SpellKind, Games] = {}
        for want in cast:
            if want.card:
                position.remove_from_hand(want.card, want.games)
                join(prices, want.price, want.games)
            if want.spell:
                join(spells, want.spell, want.games)
        position.pay(prices)
        self.aim.note_cast(cast, position.turn)
        if spells:
            self._resolve(spells, then_drop)
        return busy

    def _able(self, want: Want) -> Games:
        """The games that can pay for a want, and that have what else its card asks for."""
        games = self.position.can_pay(want.price, want.games)
        spell = want.spell
        if not (games and spell):
            return games
        if spell.step.gives_up == "land":
            games &= self.position.holds_a_land()
        if spell.step.gives_up == "card":
            games &= in_any(self._for_a_mox(games, but_one=spell).values())
        return games

    def _resolve(self, spells: dict[SpellKind, Games], then_drop: bool) -> None:
        """Follow each spell's step, with the choices that it brings."""

        def casting(does: Callable[[Step], object]) -> Games:
            return in_any([games for spell, games in spells.items() if does(spell.step)])

        self.position.resolve(spells)
        self._expect_mana_of(spells)
        self._feed_moxes(casting(lambda step: step.gives_up == "card"))
        discarding = casting(lambda step: step.gives_up == "land")
        if discarding:
            self._discard_lands(discarding)
        for nth in range(max(len(spell.step.finds) for spell in spells)):
            self._search(spells, nth)
        self._dig({spell: games for spell, games in spells.items() if spell.step.takes})
        if then_drop:
            self.play_the_turns_land(casting(lambda step: step.takes or any(find.to_hand for find in step.finds)))
        for games in count_of((spell.step.drops, games) for spell, games in spells.items()):
            self.play_land(games)
        for games in count_of((spell.step.tapped_drops, games) for spell, games in spells.items()):
            self.play_land(games, tapped=True)

    def _expect_mana_of(self, spells: dict[SpellKind, Games]) -> None:
        """Add the lasting mana of these spells to the outlook."""
        later: Made = {}
        for spell, games in spells.items():
            if spell.step.gives_up != "card":
                join(later, spell.later, games)
        self._outlook.board.add_sources(as_sources(later))

    def _for_a_mox(self, games: Games, but_one: CardKind | None = None) -> Cards:
        """The cards that these games could give to Chrome Mox."""
        kinds = [kind for kind in dict.fromkeys(reversed(self.view.kind_of_row)) if kind.for_a_mox]
        hand = self.position.hand
        return {kind: games & (at_least(hand[kind], 2) if kind is but_one else self._spare(kind)) for kind in kinds}

    def _feed_moxes(self, games: Games) -> None:
        """Each of these games exiles a card for Chrome Mox, which then makes that card's colors."""
        if not games:
            return
        made: Made = {}
        for kind, giving in other_cards.cards_for_a_mox(self._for_a_mox(games), self.position, self.aim).items():
            self.position.remove_from_hand(kind, giving)
            join(made, (kind.for_a_mox,), giving)
        self.position.add_mana(made, made)
        self._outlook.board.add_sources(as_sources(made))

    def _search(self, spells: dict[SpellKind, Games], nth: int) -> None:
        """Find the nth land of each spell that finds so many."""
        position = self.position
        options: dict[LandPlay, Games] = {}
        for spell, games in spells.items():
            for find in spell.step.finds[nth : nth + 1]:
                for play in self.view.finds[find]:
                    join(options, play, games & position.stock.has_left(play.land))
        chosen = other_cards.lands_to_find(options, position, self.aim, self.lacks(), self.style)
        for_hand = _lands_of({play: games for play, games in chosen.items() if play.to_hand})
        for_play = {play: games for play, games in chosen.items() if not play.to_hand}
        if for_hand:
            self._note_drawn(position.draw(for_hand))
        if for_play:
            self.aim.note_found(_lands_of(for_play), position.turn)
            self._outlook.add(for_play)
            self._put_into_play(for_play)

    def _dig(self, spells: dict[SpellKind, Games]) -> None:
        """Look at the cards of each card draw, take as many as it allows, and put the rest on the bottom."""
        if not spells:
            return
        position = self.position
        seen: Hand = {}
        for looking in count_of((spell.step.looks, games) for spell, games in spells.items()):
            for kind, games in position.stock.next_card(looking).items():
                seen[kind] = one_more(seen.get(kind, []), both(games, position.stock.has_left(kind)))
        for taking in count_of((spell.step.takes, games) for spell, games in spells.items()):
            options = {kind: at_least(copies, 1) & taking for kind, copies in seen.items()}
            if any(spell.step.looks > spell.step.takes for spell in spells):
                taken = other_cards.cards_to_take(options, position, self.aim, self.lacks())
            else:
                taken = choose(options)
            self._note_drawn(position.draw(taken))
            for kind, games in taken.items():
                seen[kind] = one_fewer(seen[kind], games)
        position.stock.put_on_bottom(seen)


def _lands_of(plays: dict[LandPlay, Games]) -> Cards:
    """The cards that these plays take."""
    cards: Cards = {}
    for play, games in plays.items():
        join(cards, play.land, games)
    return cards
