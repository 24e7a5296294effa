"""The chance that some line of play pays a cost, from dealt games. It takes any deck.

A search of every line would be slow, so each game is bounded first. One greedy line wins most questions. Most of
the rest are out of reach, by `bounds.py`. Only what lies between is searched.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator

from xlhyper.odds import work
from xlhyper.odds.games import Game, Going, KeepRule
from xlhyper.odds.mana.library import Question
from xlhyper.odds.mana.openings import opening_position
from xlhyper.odds.mana.sampling.bounds import ColorsSeen, MostMana
from xlhyper.odds.mana.sampling.card_draw import PlainPlayer
from xlhyper.odds.mana.sampling.deals import Deal, Digs, Drawn, Pile, PileDealer
from xlhyper.odds.mana.turns import Turns


class Sampler:
    """Plays numbered games with one deck. An outcome has a bit for each question: `bits[question]`."""

    def __init__(self, pile: Pile, questions: Iterable[Question], game: Game, keep: KeepRule, seed: int) -> None:
        self._dealer, self._game, self._kinds = PileDealer(pile, game, keep, seed), game, len(pile.rows)
        questions = list(dict.fromkeys(questions))
        costs = list(dict.fromkeys(cost for cost, _ in questions))
        self._costs = len(costs)
        self.costs = costs
        self.bits = {(cost, turn): 1 << turn * len(costs) + costs.index(cost) for cost, turn in questions}
        self.ask_only(questions)
        self._turns = Turns(pile.rows, costs)
        self._colors_seen, self._most_mana = ColorsSeen(pile.rows, self._turns, len(costs)), MostMana(pile.rows, costs)
        self._player = PlainPlayer(pile.rows)

    def ask_only(self, questions: Collection[Question]) -> None:
        """From now on, just these of the questions. That changes no answer to them."""
        self._asked = sum(self.bits[cost, turn] for cost, turn in questions if turn)
        # Nothing is played on turn 0.
        self._free = sum(self.bits[cost, turn] for cost, turn in questions if not (turn or cost.mana))
        self._last = max(turn for _, turn in questions)
        self._every_turn = sum(1 << turn * self._costs for turn in range(self._last))

    def deal(self, number: int) -> Deal:
        return self._dealer.deal(number, self._last)

    def games(self, numbers: Iterable[int], seats: Going) -> Iterator[tuple[Deal, int]]:
        """Each game's deal, with its outcome from each seat in turn."""
        for deal in map(self.deal, numbers):
            for on_the_play in seats:
                yield deal, self.outcome(deal, on_the_play)
            work.advance()

    def outcome(self, deal: Deal, on_the_play: bool) -> int:
        """The questions that some line wins."""
        hand = deal.hand[: deal.lands + deal.kept.spells]
        drawn, digs = self._player.seen(deal, self._dealer.library(deal), self._game.drawless(on_the_play), self._last)
        work.spend(10 + self._last * (2 + self._kinds / 2))  # with more kinds of card, every step is slower
        start = position = opening_position(self._turns, deal.hand, deal.lands, deal.kept)
        wanted = possible = self._asked & self._colors_seen.bound(hand, drawn, digs)
        for turn in range(1, self._last + 1):
            if not wanted >> turn * self._costs:
                break
            wanted, (position, *_) = self._turn(turn, position, drawn, digs, wanted)
        if not wanted:
            return possible | self._free
        in_doubt = wanted
        if not self._turns.replays_lands:  # with which every line of the colorless game takes longer than the search
            in_doubt &= self._most_mana.bound(deal, drawn, digs, (wanted.bit_length() - 1) // self._costs)
        return possible ^ wanted | in_doubt ^ self._lost(start, drawn, digs, in_doubt) | self._free

    def _turn(self, turn: int, position: int, drawn: Drawn, digs: Digs, wanted: int) -> tuple[int, list[int]]:
        """The questions that are still wanted after it, and the positions that it can end in."""
        turns, card, shift = self._turns, drawn[turn - 1], turn * self._costs
        paid, ends = turns.play(position if card is None else turns.draw(position, card), digs[turn - 1])
        wanted &= ~(paid << shift)
        if wanted >> (shift := shift + self._costs):  # what is in play will pay as much on any later turn
            wanted &= ~(turns.paid_by(ends[0] >> turns.pool_at & turns.pool) * self._every_turn << shift)
        return wanted, ends

    def _lost(self, start: int, drawn: Drawn, digs: Digs, wanted: int) -> int:
        """Those of the wanted questions that no line wins, depth first."""
        if not wanted:
            return 0
        step, is_possible = self._costs, self._colors_seen.from_later_turns(drawn, digs)
        waiting, seen = [(1, start)], set()
        while waiting and wanted:
            turn, position = waiting.pop()
            if wanted >> turn * step and (turn == 1 or is_possible(wanted, position, turn - 1)):
                wanted, ends = self._turn(turn, position, drawn, digs, wanted)
                if wanted >> (turn + 1) * step:
                    for end in reversed(ends):
                        if (line := (turn + 1, end)) not in seen:
                            seen.add(line)
                            waiting.append(line)
        work.spend(3 * len(seen))
        return wanted
