"""The chance that one line of play meets a whole goal, from dealt games.

Most games lack a card, or are won by the first line, or lack the mana by `bounds.py`. Only the rest are searched.
"""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import product
from operator import or_
from typing import NamedTuple

from xlhyper.odds import work
from xlhyper.odds.conditions import Condition, wants_absence
from xlhyper.odds.mana.goals.cards import GoalCard, GoalRows
from xlhyper.odds.mana.goals.named import GoalTurns
from xlhyper.odds.mana.goals.tallies import History, Tallies
from xlhyper.odds.mana.library import Kinds, Library
from xlhyper.odds.mana.openings import Kept, opening_position
from xlhyper.odds.mana.sampling.bounds import ColorsSeen, MostMana
from xlhyper.odds.mana.sampling.card_draw import PlainPlayer
from xlhyper.odds.mana.sampling.deals import Deal, Digs, Drawn, Pile, PileDealer
from xlhyper.odds.mana.sampling.figures import DOUBT, SEED, Figure, margin_of
from xlhyper.odds.mana.sampling.rare_cards import ByRareCards
from xlhyper.odds.mana.spells import Step
from xlhyper.odds.mana.turns import Turns

GAMES = 10_000  # so any chance is within one point, 19 times in 20
MOST_WORK = 30_000_000

_Rules = tuple[GoalTurns, list[int]]  # and by turn, the fields of a position that still matter


class GoalQuestion(NamedTuple):
    """`library` gives the rules alone. A card's place in `cards` is its slot, so two decks can share their deals."""

    library: Library
    cards: tuple[GoalCard, ...]
    commanders: tuple[GoalCard, ...]
    hand: tuple[GoalCard, ...]  # if it is known. Those cards are not among the others
    goal: Condition  # in which a test's `among` ends at a turn


def chances(question: GoalQuestion, turns: Sequence[int]) -> list[Figure]:
    """By each of these turns, which are in order. A figure does not depend on the other turns."""
    seats, lasts = question.library.seats, not wants_absence(question.goal)
    with work.apart(GAMES, MOST_WORK * len(seats)):
        by_turn, won = [GoalGames(question, turn) for turn in turns], [0] * len(turns)
        for number in range(GAMES):
            deal = by_turn[-1].deal(number)
            for seat in seats:
                seen, wins = by_turn[-1].seen(deal, seat), False
                for place, games in enumerate(by_turn):
                    wins = (wins and lasts) or games.wins(deal, *seen)
                    won[place] += wins
            work.advance()
    shares = (games / GAMES / len(seats) for games in won)
    return [Figure(share, margin_of((share * (1 - share) + DOUBT / GAMES) / GAMES)) for share in shares]


class GoalGames:
    """Plays numbered games with one deck, for one goal."""

    def __init__(self, question: GoalQuestion, turn: int) -> None:
        library, shuffled = question.library, len(question.cards)
        self._tallies = tallies = Tallies(question.goal, turn)
        self.rows = rows = GoalRows(library, [*question.cards, *question.hand], question.commanders, tallies)
        self._game, self._last, self._period = library.game, tallies.last, tallies.periods()
        pile = Pile(rows.plain, rows.of_card[:shuffled])
        hand = sorted(rows.of_card[shuffled:])
        lands = sum(row < pile.land_rows for row in hand)
        self._hand = {"hand": hand, "lands": lands, "kept": Kept(lands, len(hand) - lands)} if hand else {}
        rules = (self._game._replace(hand_size=0), ()) if hand else (self._game, library.keep)
        self._dealer, self._player = PileDealer(pile, *rules, SEED), PlainPlayer(rows.plain, rows)
        self._rules = ByRareCards(rows.in_play, self._rules_for, rows.named | {*rows.other_role.values()})
        self._costs = costs = list(dict.fromkeys(spell.cost for spell, _ in rows.to_cast.values()))
        self._colors_seen = ColorsSeen(rows.plain, Turns(rows.plain, costs), len(costs))
        self._most_mana = MostMana(rows.plain, costs)
        # For each row that may be cast: its tally, and the bit of its cost on each turn on which it may be.
        self._casts = {
            row: (
                spell.tally,
                [(turn, 1 << turn * len(costs) + costs.index(spell.cost)) for turn in range(first, self._last + 1)],
            )
            for row, (spell, first) in rows.to_cast.items()
        }
        self._findable = sum(rows.found.values()) * self._last
        self._counted = list(map(tallies.counted_on, range(self._last + 1)))

    def _rules_for(self, kinds: Kinds) -> _Rules:
        rows = self.rows
        turns = GoalTurns(kinds, rows.drawn, rows.found)
        # A spell whose time has passed is forgotten, so that more games meet in one position.
        idle = {spell for spell, _ in rows.to_cast.values() if spell.does == Step() and not rows.has_mox}
        to_come = (reduce(or_, self._counted[turn:]) for turn in range(self._last + 1))
        return turns, [~sum(turns.full << turns.fields[s] for s in idle if not s.tally & bits) for bits in to_come]

    def deal(self, number: int) -> Deal:
        deal = self._dealer.deal(number, self._last)._replace(**self._hand)  # type: ignore[arg-type]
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

    def seen(self, deal: Deal, on_the_play: bool) -> tuple[Drawn, Digs]:
        return self._player.seen(deal, self._dealer.library(deal), self._game.drawless(on_the_play), self._last)

    def wins(self, deal: Deal, drawn: Drawn, digs: Digs) -> bool:
        rows, last, met = self.rows, self._last, self._tallies.met
        work.spend(15 + 3 * last)
        drawn, digs = drawn[:last], digs[:last]
        spells = [*deal.hand[deal.lands :][: deal.kept.spells], *rows.commanders]
        seen = [(row, 0) for row in (*deal.hand[: deal.kept.lands], *spells) if row in rows.named]
        seen += [(row, turn) for turn, row in enumerate(drawn, 1) if row is not None and row in rows.named]
        sure = [0] * (self._period[-1] + 1)
        for row, turn in seen:
            sure[self._period[turn]] += rows.drawn[row]
        history = tuple(sure)
        dug = [(row, turn) for turn, each in enumerate(digs, 1) for dig in each for row in dig.cards]
        if not met(self._at_best(history, seen, dug, -1), history, last):
            return False
        hand = [*deal.hand[: deal.lands], *spells]
        deal = deal._replace(hand=hand, kept=Kept(deal.kept.lands, len(spells)))
        if met(history, history, last):
            return True
        # Most games that have the cards are won by the first line, which is quicker than the bounds.
        rules = self._rules.for_game(deal, drawn, digs)
        if self._has_line(rules, *next(self._roles(rules[0], deal, drawn, digs)), history, lines=1):
            return True
        payable = self._colors_seen.bound(hand, drawn, digs) & self._most_mana.bound(deal, drawn, digs, last)
        return met(self._at_best(history, seen, dug, payable), history, last) and any(
            self._has_line(rules, *game, history) for game in self._roles(rules[0], deal, drawn, digs)
        )

    def _at_best(self, sure: History, seen: list[tuple[int, int]], dug: list[tuple[int, int]], payable: int) -> History:
        """As if each spell were cast as soon as it could be paid for alone."""
        history, period = list(sure), self._period
        if self._last:
            history[period[1]] += self._findable
        for row, turn in dug:
            history[period[turn]] += self.rows.drawn[row]
        for row, since in (*seen, *dug):
            tally, bits = self._casts.get(row, (0, ()))
            for turn, bit in bits:
                if turn >= since and payable & bit:
                    history[period[turn]] += tally
                    break
        return tuple(history)

    def _roles(self, turns: Turns, deal: Deal, drawn: Drawn, digs: Digs) -> Iterator[tuple[int, Drawn, Digs]]:
        """The opening position and the draws, for each choice of role for the cards that have two."""
        other = self.rows.other_role
        start = opening_position(turns, deal.hand, deal.lands, deal.kept)
        if not other:
            yield start, drawn, digs
            return

        def each_way(rows: Sequence[int | None]) -> list[tuple[int, ...]]:
            return list(product(*((row, other[row]) if row in other else (row,) for row in rows)))  # type: ignore[arg-type]

        held = [*deal.hand[: deal.kept.lands], *deal.hand[deal.lands :]]
        others = start - sum(map(turns.cards.__getitem__, held))
        starts = dict.fromkeys(others + sum(map(turns.cards.__getitem__, hand)) for hand in each_way(held))
        by_turn = (
            product(*([dig._replace(cards=cards) for cards in each_way(dig.cards)] for dig in each)) for each in digs
        )
        yield from product(starts, each_way(drawn), product(*by_turn))

    def _has_line(
        self, rules: _Rules, start: int, drawn: Drawn, digs: Digs, history: History, lines: int | None = None
    ) -> bool:
        """Depth first, following so many `lines` from each turn, or all."""
        (turns, live), met, last = rules, self._tallies.met, self._last
        at = turns.tallies_at
        below = (1 << at) - 1
        waiting, seen = [(1, start, history)], set()
        while waiting:
            turn, position, history = waiting.pop()
            if (card := drawn[turn - 1]) is not None:
                position = turns.draw(position, card)
            period, counted = self._period[turn], self._counted[turn]
            ends = turns.play(position & live[turn], digs[turn - 1])[1][:lines]
            work.spend(20 + 15 * len(ends))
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
