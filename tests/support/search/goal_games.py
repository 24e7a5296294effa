"""Whether some line of a dealt game meets a whole goal.

Most games lack a card, or are won by the first line, or lack the mana by `bounds.py`. Only the rest are searched.
"""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import product
from operator import or_

from tests.support.search.bounds import ColorsSeen, MostMana
from tests.support.search.goal_cards import GoalRows
from tests.support.search.goal_tallies import History, Tallies
from tests.support.search.goal_turns import GoalTurns
from tests.support.search.rare_cards import ByRareCards
from tests.support.search.single_games import Deal, Drawn, Kept, opening_position
from tests.support.search.turns import Turns
from xlhyper.odds.mana.library import Kinds
from xlhyper.odds.mana.spells import Step

_Rules = tuple[GoalTurns, list[int]]  # and by turn, the fields of a position that still matter


class GoalGames:
    """Searches single games of one deck, for one goal."""

    def __init__(self, deals, goal, turn: int) -> None:
        self._tallies = tallies = Tallies(goal, turn)
        self.rows = rows = GoalRows(deals, tallies)
        self.last, self._period = tallies.last, tallies.periods()
        self._rules = ByRareCards(rows.in_play, self._rules_for, rows.named | {*rows.other_role.values()})
        self._costs = costs = list(dict.fromkeys(spell.cost for spell, _ in rows.to_cast.values()))
        self._colors_seen = ColorsSeen(rows.plain, Turns(rows.plain, costs), len(costs))
        self._most_mana = MostMana(rows.plain, costs)
        # For each row that may be cast: its tally, and the bit of its cost on each turn on which it may be.
        self._casts = {
            row: (
                spell.tally,
                [(turn, 1 << turn * len(costs) + costs.index(spell.cost)) for turn in range(first, self.last + 1)],
            )
            for row, (spell, first) in rows.to_cast.items()
        }
        self._findable = sum(rows.to_hand.values()) * self.last
        self._counted = list(map(tallies.counted_on, range(self.last + 1)))

    def _rules_for(self, kinds: Kinds) -> _Rules:
        rows = self.rows
        turns = GoalTurns(kinds, rows.found, rows.to_hand)
        # A spell whose time has passed is forgotten, so that more games meet in one position.
        idle = {spell for spell, _ in rows.to_cast.values() if spell.does == Step() and not rows.has_mox}
        to_come = (reduce(or_, self._counted[turn:]) for turn in range(self.last + 1))
        return turns, [~sum(turns.full << turns.fields[s] for s in idle if not s.tally & bits) for bits in to_come]

    def _in_order_of_keeping(self, deal: Deal) -> Deal:
        if sum(deal.kept) == len(deal.hand):
            return deal
        lands = self._best_first(deal.hand[: deal.lands], [])
        return deal._replace(hand=[*lands, *self._best_first(deal.hand[deal.lands :], lands[: deal.kept.lands])])

    def _best_first(self, cards: list[int], kept: list[int]) -> list[int]:
        """What the goal needs goes to the bottom last, and before that its spare cards."""
        left = sorted(cards, key=lambda row: row not in self.rows.named)
        needed: list[int] = []
        while lacking := [row for row in left if row in self.rows.lacking([*kept, *needed])]:
            needed.append(left.pop(left.index(lacking[0])))
        return [*needed, *left]

    def wins(self, deal: Deal, drawn: Drawn) -> bool:
        rows, last, met = self.rows, self.last, self._tallies.met
        deal = self._in_order_of_keeping(deal)
        spells = [*deal.hand[deal.lands :][: deal.kept.spells], *rows.commanders]
        seen = [(row, 0) for row in (*deal.hand[: deal.kept.lands], *spells) if row in rows.named]
        seen += [(row, turn) for turn, row in enumerate(drawn, 1) if row is not None and row in rows.named]
        sure = [0] * (self._period[-1] + 1)
        for row, turn in seen:
            sure[self._period[turn]] += rows.drawn[row]
        history = tuple(sure)
        if not met(self._at_best(history, seen, -1), history, last):
            return False
        hand = [*deal.hand[: deal.lands], *spells]
        deal = deal._replace(hand=hand, kept=Kept(deal.kept.lands, len(spells)))
        if met(history, history, last):
            return True
        # Most games that have the cards are won by the first line, which is quicker than the bounds.
        rules = self._rules.for_game(deal, drawn)
        if self._has_line(rules, *next(self._roles(rules[0], deal, drawn)), history, lines=1):
            return True
        payable = self._colors_seen.bound(hand, drawn) & self._most_mana.bound(deal, drawn, last)
        return met(self._at_best(history, seen, payable), history, last) and any(
            self._has_line(rules, *game, history) for game in self._roles(rules[0], deal, drawn)
        )

    def _at_best(self, sure: History, seen: list[tuple[int, int]], payable: int) -> History:
        """As if each spell were cast as soon as it could be paid for alone."""
        history, period = list(sure), self._period
        if self.last:
            history[period[1]] += self._findable
        for row, since in seen:
            tally, bits = self._casts.get(row, (0, ()))
            for turn, bit in bits:
                if turn >= since and payable & bit:
                    history[period[turn]] += tally
                    break
        return tuple(history)

    def _roles(self, turns: Turns, deal: Deal, drawn: Drawn) -> Iterator[tuple[int, Drawn]]:
        """The opening position and the draws, for each choice of role for the cards that have two."""
        other = self.rows.other_role
        start = opening_position(turns, deal.hand, deal.lands, deal.kept)

        def each_way(rows: Sequence[int | None]) -> list[tuple[int, ...]]:
            return list(product(*((row, other[row]) if row in other else (row,) for row in rows)))

        held = [*deal.hand[: deal.kept.lands], *deal.hand[deal.lands :]]
        others = start - sum(map(turns.cards.__getitem__, held))
        starts = dict.fromkeys(others + sum(map(turns.cards.__getitem__, hand)) for hand in each_way(held))
        return product(starts, each_way(drawn))

    def _has_line(self, rules: _Rules, start: int, drawn: Drawn, history: History, lines: int | None = None) -> bool:
        """Depth first, following so many `lines` from each turn, or all."""
        (turns, live), met, last = rules, self._tallies.met, self.last
        at = turns.tallies_at
        below = (1 << at) - 1
        waiting, seen = [(1, start, history)], set()
        while waiting:
            turn, position, history = waiting.pop()
            if (card := drawn[turn - 1]) is not None:
                position = turns.draw(position, card)
            period, counted = self._period[turn], self._counted[turn]
            ends = turns.play(position & live[turn])[1][:lines]
            for end in reversed(ends):
                after = history
                if tally := end >> at & counted:
                    after = (*history[:period], history[period] + tally, *history[period + 1 :])
                    if met(after, after, last):
                        return True
                if turn < last and (line := (turn + 1, end & below, after)) not in seen:
                    seen.add(line)
                    if met(after, after, turn):
                        waiting.append(line)
        return False
