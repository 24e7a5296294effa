"""Making a move in every game at once: each is a choice, and then what the rules say follows from it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from copy import copy

from xlhyper.odds import work
from xlhyper.odds.mana.player.aims import Aim, Style, Want
from xlhyper.odds.mana.player.choices import other_cards
from xlhyper.odds.mana.player.choices.tapping import ManaNeeds
from xlhyper.odds.mana.player.games import (
    EVERY_GAME,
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
from xlhyper.odds.mana.player.land_moves import LandMoves
from xlhyper.odds.mana.player.rules.boards import Saving
from xlhyper.odds.mana.player.rules.kinds import CardKind, Cards, LandPlay, SpellKind, as_sources
from xlhyper.odds.mana.player.rules.pools import Made, Price
from xlhyper.odds.mana.player.rules.stocks import Hand
from xlhyper.odds.mana.sources import Find
from xlhyper.odds.mana.spells import Step

# A round of spells takes as long for one game as for all. So one that fewer than this share would play is left out.
_TOO_FEW = 1 / 2_000


class Moves(LandMoves):
    """One line of play, from the deal on."""

    def branch(self, aim: Aim, style: Style) -> Moves:
        """A line that goes its own way from here."""
        other = copy(self)
        other.aim = aim
        other.style = style
        other.position = self.position.copy()
        other._outlook = self._outlook.copy()
        return other

    def untap(self, saving: Saving) -> None:
        """Fill the pool. Each Saga that ends then finds a trinket."""
        position = self.position
        position.untap(saving)
        for games in position.end_sagas():
            options = {}
            for spell in self.order.trinkets:
                options[spell] = self._can_follow(spell, games & self._is_worth_finding(spell))
            found = other_cards.trinkets_to_find(options, position, self.aim, self.order)
            for spell, finding in found.items():
                position.stock.take_out(spell, finding)
            if found:
                self._resolve(found, then_drop=False)

    def _is_worth_finding(self, trinket: SpellKind) -> Games:
        return but(self.position.stock.has_left(trinket), self.position.has_a_copy_of(trinket))

    def casting(self, spells: Iterable[SpellKind], games: Games) -> list[Want]:
        """Wants for these spells, in those of these games that hold them."""
        return [Want(spell.price, self.position.turn, self._usable(spell) & games, spell) for spell in spells]

    def _usable(self, spell: SpellKind) -> Games:
        """The games that may use it for its mana or its cards. To a goal, landcycling is not casting."""
        return self.position.holds(spell) if spell.casts_its_role else self._for_mana(spell)

    def cast_first(self, wants: Sequence[Want], *, then_drop: bool = True, are_due: bool = False) -> Games:
        """One round of spells: each game casts the first of these that it can. Gives the games that cast one.

        With `then_drop`, a game that gains a land plays it, if it has played none this turn.
        """
        position = self.position
        if position.tappers_ready:
            self._tap_for(wants, are_due)
        chosen = choose({nth: self._able(want) for nth, want in enumerate(wants) if want.games})
        busy = in_any(chosen.values())
        if not busy or (not are_due and busy.bit_count() < _TOO_FEW * self._game_count):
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

    def _tap_for(self, wants: Sequence[Want], are_due: bool) -> None:
        """Use each tapper in the games where that helps these wants."""
        work.spend(self._work_of_a_move / 2)
        ManaNeeds(wants, self.position.board, are_due).use_tappers(self.position, self.position.tappers_ready)

    def search_with_lands(self, games: Games, *, if_free: bool = False) -> None:
        """Let these games sacrifice each land that searches, where they can pay and there is a land to find.

        With `if_free`, only the searches that cost no mana are made.
        """
        position, view = self.position, self.view
        for tapper in list(position.tappers_ready):
            search = tapper.search
            able = games & at_least(position.tappers_ready[tapper], 1)
            if not (search and able) or (if_free and search.cost.mana):
                continue
            price = view.alphabet.prices[search.cost]
            others = position.tappers_ready | {tapper: one_fewer(position.tappers_ready[tapper], able)}
            ManaNeeds([Want(price, position.turn, able)], position.board, are_due=False).use_tappers(position, others)
            targets = view.finds[search.finds[0]]
            able &= in_any([position.stock.has_left(play.land) & self._can_take(play) for play in targets])
            able = position.pool.pays(price, able)
            if able:
                work.spend(self._work_of_a_move)
                position.pay_for_a_search(tapper, price, able)
                self._search({search.finds: able})

    def _able(self, want: Want) -> Games:
        """The games that can pay for a want, and that have what else its card asks for."""
        games = self.position.can_pay(want.price, want.games)
        return self._can_follow(want.spell, games) if games and want.spell else games

    def _can_follow(self, spell: SpellKind, games: Games) -> Games:
        """The games that have what else a spell asks for, among these: a land to enchant, say, or a card to give up."""
        if spell.step.enchants:
            games &= self.position.board.has(spell.step.enchants)
        if spell.step.landless:
            games = but(games, self.position.holds_a_land())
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
        for spell, games in spells.items():
            if spell.colors_to_name:
                self._name_a_color(spell, games)
        self._feed_moxes(casting(lambda step: step.gives_up == "card"))
        discarding = casting(lambda step: step.gives_up == "land")
        if discarding:
            self._discard_lands(discarding)
        searches: dict[tuple[Find, ...], Games] = {}
        for spell, games in spells.items():
            join(searches, spell.step.finds, games)
        self._search(searches)
        self._dig({spell: games for spell, games in spells.items() if spell.step.takes})
        for games in count_of((spell.step.discards, games) for spell, games in spells.items()):
            self._discard(games)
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
            if spell.tapper:
                self._outlook.board.add_tapper(spell.tapper, games)
        self._outlook.board.add_sources(as_sources(later))

    def _name_a_color(self, spell: SpellKind, games: Games) -> None:
        """Each of these games names the color that a card such as Utopia Sprawl is to make."""
        options = dict.fromkeys(spell.colors_to_name, games)
        for reserve, naming in other_cards.colors_to_name(options, self.position, self.aim, self.lacks(games)).items():
            self.position.add_reserve(reserve, naming, is_ready=not spell.step.waits)
            self._outlook.board.add_sources({self.view.taps(reserve.ways): naming})

    def _discard(self, games: Games) -> None:
        """Each of these games gives up the card that it will miss least."""
        chosen = other_cards.spells_to_discard(self.position, games, self.aim, self.lacks(games))
        for kind, losing in chosen.items():
            self.position.remove_from_hand(kind, losing)
        self._discard_lands(but(games, in_any(chosen.values())))

    def _for_a_mox(self, games: Games, but_one: CardKind | None = None) -> Cards:
        """The cards that these games could give to Chrome Mox. `but_one` is the Mox, which cannot take itself."""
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

    def _search(self, searches: dict[tuple[Find, ...], Games]) -> None:
        """Find the lands of these searches, one after another."""
        found: Cards = {}
        for nth in range(max(map(len, searches))):
            found = self._find(searches, nth, found)

    def _find(self, searches: dict[tuple[Find, ...], Games], nth: int, before: Cards) -> Cards:
        """Find the nth land of each search that finds so many, and give those lands.

        `before` has the land that each game found just before, for a search whose lands must be alike.
        """
        position = self.position
        options: dict[LandPlay, Games] = {}
        for finds, games in searches.items():
            if nth >= len(finds):
                continue
            find = finds[nth]
            for play in self.view.finds[find]:
                able = games & before.get(play.land, 0) if find.alike else games
                join(options, play, able & position.stock.has_left(play.land) & self._can_take(play))
        lacks = self.lacks(in_any(options.values()))
        chosen = other_cards.lands_to_find(options, position, self.aim, lacks, self.style)
        for_hand = _lands_of({play: games for play, games in chosen.items() if play.to_hand})
        for_play = {play: games for play, games in chosen.items() if not play.to_hand}
        if for_hand:
            self._note_drawn(position.draw(for_hand))
        if for_play:
            self.aim.note_found(_lands_of(for_play), position.turn)
            self._outlook.add(for_play)
            self._put_into_play(for_play)
        return _lands_of(chosen)

    def _can_take(self, play: LandPlay) -> Games:
        """The games that can pay what it costs to find a land."""
        return EVERY_GAME if play.to_hand else self._can_afford(play)

    def _dig(self, spells: dict[SpellKind, Games]) -> None:
        """Look at the cards of each card draw, take as many as it allows, and put the rest on the bottom."""
        if not spells:
            return
        position = self.position
        choosy = [
            (self.view.of_kinds(spell.step.takes_only), games)
            for spell, games in spells.items()
            if spell.step.takes_only
        ]

        def barred(kind: CardKind) -> Games:
            """The games whose spell takes only other kinds of card."""
            return in_any([games for allowed, games in choosy if kind not in allowed])

        seen: Hand = {}
        for looking in count_of((spell.step.looks, games) for spell, games in spells.items()):
            for kind, games in position.stock.next_card(looking).items():
                seen[kind] = one_more(seen.get(kind, []), both(games, position.stock.has_left(kind)))
        for taking in count_of((spell.step.takes, games) for spell, games in spells.items()):
            options = {kind: at_least(copies, 1) & but(taking, barred(kind)) for kind, copies in seen.items()}
            if any(spell.step.looks > spell.step.takes for spell in spells):
                taken = other_cards.cards_to_take(options, position, self.aim, self.lacks(taking))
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
