"""The games that meet a goal, such as a two-drop on turn 2 and a three-drop on turn 3, when they are played for it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from copy import copy

from xlhyper.odds.conditions import Condition, tests_in
from xlhyper.odds.mana.player.aims import COLORS_FIRST, FAR_OFF, TAPPED_FIRST, USUAL, Aim, Style, Want, price_to_cast
from xlhyper.odds.mana.player.choices.spell_order import SpellOrder
from xlhyper.odds.mana.player.dealing.deals import Deals
from xlhyper.odds.mana.player.games import (
    Count,
    Games,
    Preference,
    all_or_none,
    at_least,
    avoiding,
    in_any,
    join,
    one_more,
)
from xlhyper.odds.mana.player.moves import Moves
from xlhyper.odds.mana.player.progress import Counting, GoalProgress, when_cast
from xlhyper.odds.mana.player.rules.kinds import CardKind, Cards, LandKind, SpellKind
from xlhyper.odds.mana.player.rules.positions import Position
from xlhyper.odds.mana.player.rules.stocks import Hand
from xlhyper.odds.mana.player.rules.views import USUAL_MANA, DeckView
from xlhyper.odds.mana.player.tallies import CardTally
from xlhyper.odds.mana.player.turns import play_until

_MOST_SPELLS_A_TURN = 3  # no more are planned for on one turn


def meeting(deals: Deals, goal: Condition, turns: Sequence[int]) -> list[Games]:
    """The games that meet a goal by each of these turns, which are in order. A test's `among` ends at its turn."""
    casts = len([test for test in tests_in(goal) if test.cast])
    costs = [card.role.cost for card in deals.cards if card.role and card.role.cost]
    dearest = max((cost.mana for cost in costs), default=0)
    spells_a_turn = min(casts, _MOST_SPELLS_A_TURN)
    view = DeckView(deals, costs, max(USUAL_MANA, casts * dearest + 1), spells_a_turn)
    if not casts:
        return list(_drawing(view, goal, turns))
    own_turns = max(spells_a_turn + 1, view.longest_stay)
    by_line = [_casting(view, goal, turns, style, own_turns) for style in (USUAL, TAPPED_FIRST, COLORS_FIRST)]
    return [in_any(won) for won in zip(*by_line)]


def _drawing(view: DeckView, goal: Condition, turns: Sequence[int]) -> Iterator[Games]:
    """The games that meet a goal with no CAST by each turn. It saves no mana, so one line answers for all."""
    aim = GoalAim(view, goal, USUAL)
    moves = Moves(view, aim)
    for turn in turns:
        play_until(moves, turn)
        yield aim.progress.met()


def _casting(view: DeckView, goal: Condition, turns: Sequence[int], style: Style, own_turns: int) -> list[Games]:
    """The games that meet a goal with CAST by each turn, in one style.

    Each turn has a line of its own. The lines are the same until their last `own_turns` begin.
    """
    shared = GoalAim(view, goal, style)
    early = Moves(view, shared, style)
    won = []
    for turn in turns:
        play_until(early, turn - own_turns)
        aim = shared.ending_on(turn)
        play_until(early.branch(aim, style), turn)
        won.append(aim.progress.met())
    return won


class GoalAim(Aim):
    """The aim of meeting a condition. The games go after every card that it asks for, also under OR."""

    def __init__(self, view: DeckView, condition: Condition, style: Style) -> None:
        self._view = view
        self._style = style
        self._order = SpellOrder(view)
        self._games = view.deals.games
        self._last_turn = FAR_OFF
        self._roles = {kind: kind.role for kind in view.kinds if kind.role}
        self._prices = {kind: price_to_cast(kind, view) for kind, role in self._roles.items() if role.cost}
        self.progress = GoalProgress(condition, self._roles.values(), self._games)
        self._wants: list[Want] = []
        self._moment: tuple[int, int] | None = None  # the turn and the hand for which `_wants` holds

    def ending_on(self, turn: int) -> GoalAim:
        """An aim that goes its own way from here, and for which that turn is the last."""
        other = copy(self)
        other._last_turn = turn
        other.progress = self.progress.copy()
        return other

    def _due_on(self, deadline: int) -> int:
        return min(deadline, self._last_turn)

    # What to cast

    def wants(self, position: Position) -> list[Want]:
        moment = position.turn, position.hand_changes
        if moment != self._moment:
            wants = [want for kind in self._prices for want in self._wants_for(kind, position)]
            self._wants = sorted(wants, key=lambda want: self._first_to_cast_first(want, position.turn))
            self._moment = moment
        return self._wants

    def _wants_for(self, kind: CardKind, position: Position) -> Iterator[Want]:
        """The wants for one card of the hand: in each game, by the first deadline that it would help to meet."""
        games = position.holds(kind)
        if not games:
            return
        card = when_cast(self._roles[kind], position.turn)
        for tally in self.progress.cast:
            for deadline in tally.deadlines:
                due = self._due_on(deadline)
                helped = games & tally.helped_by(card, deadline) if card.turn <= due else 0
                if helped:
                    # One that cannot be cast yet is a want with no card, which is only planned for.
                    yield Want(self._prices[kind], due, helped, kind if card.turn == position.turn else None)
                    games ^= helped

    def _first_to_cast_first(self, want: Want, turn: int) -> tuple[int, ...]:
        """A sort key: the soonest due, the cheapest, and then the want that leaves the most mana for those after it."""
        order, spell = self._order, want.spell
        mana = want.price.mana
        if spell is None:
            is_also_mana = isinstance(want.card, LandKind | SpellKind)  # and better kept for that
            mana_left = -1 if is_also_mana else 0
        elif turn == self._last_turn or self._style.gambles:
            mana -= order.at_once[spell]
            mana_left = 1 + order.lasting(spell)
        elif spell in order.bursts:
            mana_left = -1
        else:
            mana_left = 1 + order.lasting(spell)
        # While there is time, the harder colors go first. When there is none, the easier leave more for the rest.
        symbols = len(want.price.symbols)
        return want.turn, mana, -mana_left, symbols if want.turn == turn else -symbols

    def unmet(self, turn: int) -> Games:
        unmet = []
        for tally in [*self.progress.cast, *self.progress.to_draw]:
            if turn in map(self._due_on, tally.deadlines):
                unmet.append(at_least(self._short_by(turn, tally), 1))
        return in_any(unmet)

    def has_several(self, turn: int) -> Games:
        spells: Count = []
        for tally in self.progress.cast:
            for games in self._short_by(turn, tally)[:2]:
                spells = one_more(spells, games)
        return at_least(spells, 2)

    def _short_by(self, turn: int, tally: CardTally) -> Count:
        """How many of the slots that are due by a turn each game has no card for."""
        return tally.short([slot for slot in tally.slots if self._due_on(slot.turn) <= turn])

    def going_on(self, turn: int) -> Games:
        return self._games if turn < self._last_turn else 0

    # Which cards to take, and to keep

    def lacks(self, kind: CardKind, turn: int) -> Games:
        role = kind.role
        if not role:
            return 0
        return in_any([tally.helped_by(counting(role, turn)) for tally, counting in self.progress.chased])

    def needs(self, kind: CardKind, position: Position) -> Games:
        if kind not in self._prices:
            return 0
        # Another card can stand in for it only if the game has that card's colors.
        hand = {other: self._with_their_colors(other, position) for other in self._prices}
        hand[kind] = position.hand[kind]
        card = when_cast(self._roles[kind], position.turn)
        with_hand = [self._with_hand(tally, when_cast, hand, position.turn) for tally in self.progress.cast]
        return in_any([tally.would_miss(card) for tally in with_hand])

    def _with_their_colors(self, kind: CardKind, position: Position) -> Count:
        """The copies in hand, in games that have a source for each of its symbols, in play or in hand."""
        games = self._games
        for symbol in set(self._prices[kind].symbols):
            in_hand = [position.holds(land) for land in self._view.lands if land.letters & symbol]
            games &= in_any([at_least(position.pool.lanes[symbol], 1), *in_hand])
        return [copies & games for copies in position.hand[kind]]

    def _with_hand(self, tally: CardTally, counting: Counting, hand: Hand, turn: int) -> CardTally:
        """A tally as it would be if every card of a hand counted."""
        tally = tally.copy()
        for kind, role in self._roles.items():
            for games in hand.get(kind, []):
                tally.add({counting(role, turn): games})
        return tally

    def to_bottom(self, position: Position) -> list[Preference[CardKind]]:
        """Prefer any card that the goal can spare, and of those, one that it wants none of."""
        chased = self.progress.chased
        with_hand = [(self._with_hand(tally, counting, position.hand, 0), counting) for tally, counting in chased]

        def missed(kind: CardKind) -> Games:
            role = kind.role
            return in_any([tally.would_miss(counting(role, 0)) for tally, counting in with_hand]) if role else 0

        def unwanted(kind: CardKind) -> Games:
            return all_or_none(kind.role and kind.role.labels & self.progress.unwanted)

        return [avoiding(missed), unwanted]

    # What has happened

    def note_drawn(self, cards: Cards, turn: int) -> None:
        self.progress.note_drawn(cards, turn)

    def note_found(self, cards: Cards, turn: int) -> None:
        self.progress.note_found(cards, turn)

    def note_cast(self, cast: list[Want], turn: int) -> None:
        cards: Cards = {}
        for price, _, games, kind in cast:
            if kind and price is self._prices.get(kind) and turn >= self._roles[kind].first_turn:
                join(cards, kind, games)
        self.progress.note_cast(cards, turn)
