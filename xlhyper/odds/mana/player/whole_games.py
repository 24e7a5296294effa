"""Games that are played with no one spell in mind: ramp first, then the dearest spell, and then card draw."""

from collections.abc import Iterator
from typing import NamedTuple

from xlhyper.odds.mana.player.aims import FAR_OFF, Aim, Style, Want, price_to_cast
from xlhyper.odds.mana.player.dealing.deals import Deals
from xlhyper.odds.mana.player.games import Count, Games, at_least, but, count_of, join, one_more
from xlhyper.odds.mana.player.moves import Moves
from xlhyper.odds.mana.player.rules.positions import Position
from xlhyper.odds.mana.player.rules.views import USUAL_MANA, DeckView
from xlhyper.odds.mana.player.turns import play_until

_SPELLS_A_TURN = 2  # a pool counts the colors for so many
_EAGER = Style(gambles=True, holds_nothing_back=True)  # so a ritual is spent on a spell that it makes castable


class TurnPlayed(NamedTuple):
    """What each game did with one turn."""

    worth_cast: Count
    """The worth of its spells, in all."""
    played_a_land: Games


def playing(deals: Deals, last_turn: int) -> Iterator[TurnPlayed]:
    """Play each game's turns in order. The spells to cast are the cards that have a role."""
    costs = list(dict.fromkeys(card.role.cost for card in deals.cards if card.role and card.role.cost))
    dearest = max((cost.mana for cost in costs), default=0)
    view = DeckView(deals, costs, max(USUAL_MANA, dearest + 1), _SPELLS_A_TURN)
    aim = _CastingAll(view, last_turn)
    moves = Moves(view, aim, _EAGER)
    for turn in range(1, last_turn + 1):
        play_until(moves, turn)
        yield TurnPlayed(aim.worth_cast.get(turn, []), moves.position.has_dropped)


class _CastingAll(Aim):
    """The aim of casting every spell as soon as may be. None is ever due, so none is saved up for."""

    def __init__(self, view: DeckView, last_turn: int) -> None:
        self._games = view.deals.games
        self._last_turn = last_turn
        roles = {kind: kind.role for kind in view.kinds if kind.role and kind.role.cost}
        self._roles = dict(sorted(roles.items(), key=lambda pair: -pair[1].worth))
        self._prices = {kind: price_to_cast(kind, view) for kind in roles}
        self._cast_a_free_spell: dict[int, Games] = {}
        self.worth_cast: dict[int, Count] = {}

    def wants(self, position: Position) -> list[Want]:
        """Each spell of the hand. Free ones win no game alone, so they wait for a land, and come one a turn."""
        has_a_land = at_least(position.board.lands, 1)
        may_cast_for_free = but(has_a_land, self._cast_a_free_spell.get(position.turn, 0))
        wants = []
        for kind, role in self._roles.items():
            price = self._prices[kind]
            games = position.holds(kind)
            if not price.mana:
                games &= may_cast_for_free
            if games:
                wants.append(Want(price, FAR_OFF, games, kind if position.turn >= role.first_turn else None))
        return wants

    def unmet(self, turn: int) -> Games:
        return 0

    def going_on(self, turn: int) -> Games:
        return self._games if turn <= self._last_turn else 0

    def note_cast(self, cast: list[Want], turn: int) -> None:
        spells = []
        for price, _, games, kind in cast:
            if kind and price is self._prices.get(kind):
                spells.append((self._roles[kind].worth, games))
                if not price.mana:
                    join(self._cast_a_free_spell, turn, games)
        for games in count_of(spells):
            self.worth_cast[turn] = one_more(self.worth_cast.get(turn, []), games)
