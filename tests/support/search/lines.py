"""Which costs some line of one dealt game pays. Question (cost i, turn t) is bit t × the number of costs + i.

A search of every line would be slow, so each game is bounded first. One greedy line wins most questions. Most of
the rest are out of reach, by `bounds.py`. Only what lies between is searched.

A search that drags on is begun again, for one cost's colors and with this game's cards alone. Most of the choices then
vanish: for RRRR, a fetchland finds a land that is red or one that is not.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from math import inf

from tests.support.search.bounds import ColorsSeen, MostMana
from tests.support.search.rare_cards import only, rows_seen, within_reach
from tests.support.search.single_games import Deal, Drawn, opening_position
from tests.support.search.turns import Turns
from xlhyper.odds.mana.costs import Colors, Cost
from xlhyper.odds.mana.library import Kinds
from xlhyper.odds.mana.ways import NO_COLORS

_PATIENCE = 1_200  # positions, for one turn's questions


class GameLines:
    """For one deck and some costs."""

    def __init__(self, rows: Kinds, costs: Sequence[Cost], patience: float = _PATIENCE) -> None:
        self._rows, self._costs, self._step, self._patience = rows, costs, len(costs), patience
        self._turns = Turns(rows, costs)
        self._colors_seen = ColorsSeen(rows, self._turns, len(costs))

    @cached_property
    def _most_mana(self) -> MostMana:
        return MostMana(self._rows, self._costs)

    def won(self, deal: Deal, drawn: Drawn, asked: int) -> int:
        hand = deal.hand[: deal.lands + deal.kept.spells]
        start = position = opening_position(self._turns, deal.hand, deal.lands, deal.kept)
        wanted = possible = asked & self._colors_seen.bound(hand, drawn)
        for turn in range(1, len(drawn) + 1):
            if not wanted >> turn * self._step:
                break
            wanted, (position, *_) = self._turn(turn, position, drawn, wanted, True)
        if not wanted:
            return possible
        in_doubt = wanted & self._most_mana.bound(deal, drawn, (wanted.bit_length() - 1) // self._step)
        lost, left = self._lost(start, drawn, in_doubt)
        return possible ^ wanted | in_doubt ^ lost ^ left | (left and self._afresh(deal, drawn, left))

    def _turn(
        self, turn: int, position: int, drawn: Drawn, wanted: int, one_line: bool = False
    ) -> tuple[int, list[int]]:
        """The questions that are still wanted after it, and the positions that it can end in."""
        turns, card, shift = self._turns, drawn[turn - 1], turn * self._step
        paid, ends = turns.play(position if card is None else turns.draw(position, card), one_line)
        wanted &= ~(paid << shift)
        if wanted >> (shift := shift + self._step):  # what is in play will pay as much on any later turn
            lasting = turns.paid_by(ends[0] >> turns.pool_at & turns.pool)
            while lasting and wanted >> shift:
                wanted, shift = wanted & ~(lasting << shift), shift + self._step
        return wanted, ends

    def _lost(self, start: int, drawn: Drawn, wanted: int) -> tuple[int, int]:
        """The questions that no line wins, and those that are left open. Each turn's are searched for, depth first."""
        if not wanted:
            return 0, 0
        step, is_possible = self._step, self._colors_seen.from_later_turns(drawn)
        lost = left = 0
        while wanted:
            last = ((wanted & -wanted).bit_length() - 1) // step
            due = (1 << step) - 1 << last * step
            waiting, seen, played = [(1, start)], set[tuple[int, int]](), 0
            while waiting and wanted & due and played < self._patience:
                turn, position = waiting.pop()
                if turn == 1 or is_possible(wanted & due, position, turn - 1):
                    wanted, ends = self._turn(turn, position, drawn, wanted)
                    played += len(ends)
                    if turn < last and wanted & due:
                        new = [end for end in reversed(ends) if (turn, end) not in seen]
                        if len(new) > 1:
                            new.sort(key=self._turns.nearness(wanted >> last * step))
                        seen.update([(turn, end) for end in new])
                        waiting += [(turn + 1, end) for end in new]
            lost, left = (lost, left | wanted & due) if waiting else (lost | wanted & due, left)
            wanted &= ~due
        return lost, left

    def _afresh(self, deal: Deal, drawn: Drawn, wanted: int) -> int:
        """Those of the wanted questions that some line wins."""
        last = (wanted.bit_length() - 1) // self._step
        drawn = drawn[:last]
        rows = only(self._rows, within_reach(self._rows, rows_seen(deal, drawn)))
        by_colors: dict[Colors, list[tuple[int, int]]] = defaultdict(list)
        for turn, place in (divmod(bit, self._step) for bit in range(wanted.bit_length()) if wanted >> bit & 1):
            by_colors[NO_COLORS.union(*self._costs[place].symbols)].append((turn, place))
        won = 0
        for questions in by_colors.values():
            bits = [1 << turn * len(questions) + at for at, (turn, _) in enumerate(questions)]
            costs = [self._costs[place] for _, place in questions]
            theirs = GameLines(rows, costs, inf).won(deal, drawn, sum(bits))
            won |= sum(1 << turn * self._step + place for (turn, place), bit in zip(questions, bits) if theirs & bit)
        return won
