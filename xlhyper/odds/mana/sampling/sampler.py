"""Numbered games of one deck, each dealt and then searched. It takes any deck."""

from collections.abc import Collection, Iterable, Iterator
from functools import partial

from xlhyper.odds import work
from xlhyper.odds.games import Game, Going, KeepRule
from xlhyper.odds.mana.library import Question
from xlhyper.odds.mana.sampling.card_draw import PlainPlayer
from xlhyper.odds.mana.sampling.deals import Deal, Pile, PileDealer
from xlhyper.odds.mana.sampling.lines import GameLines
from xlhyper.odds.mana.sampling.rare_cards import ByRareCards


class Sampler:
    """Plays numbered games with one deck. An outcome has a bit for each question: `bits[question]`."""

    def __init__(self, pile: Pile, questions: Iterable[Question], game: Game, keep: KeepRule, seed: int) -> None:
        self._dealer, self._game, self._kinds = PileDealer(pile, game, keep, seed), game, len(pile.rows)
        questions = list(dict.fromkeys(questions))
        costs = list(dict.fromkeys(cost for cost, _ in questions))
        self.bits = {(cost, turn): 1 << turn * len(costs) + costs.index(cost) for cost, turn in questions}
        self.ask_only(questions)
        self._lines = ByRareCards(pile.rows, partial(GameLines, costs=costs))
        self._player = PlainPlayer(pile.rows)

    def ask_only(self, questions: Collection[Question]) -> None:
        """From now on, just these of the questions. That changes no answer to them."""
        self._asked = sum(self.bits[cost, turn] for cost, turn in questions if turn)
        # Nothing is played on turn 0.
        self._free = sum(self.bits[cost, turn] for cost, turn in questions if not (turn or cost.mana))
        self._last = max(turn for _, turn in questions)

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
        drawn, digs = self._player.seen(deal, self._dealer.library(deal), self._game.drawless(on_the_play), self._last)
        work.spend(10 + self._last * (2 + self._kinds / 2))  # with more kinds of card, every step is slower
        return self._lines.for_game(deal, drawn, digs).won(deal, drawn, digs, self._asked) | self._free
