"""Two quick ways to tell that no line of a game pays a cost. Each takes every card at its best."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import accumulate

from tests.support.search.at_best import at_best, is_slow, without_colors
from tests.support.search.rare_cards import rows_seen
from tests.support.search.single_games import Deal, Drawn, opening_position
from tests.support.search.turns import Turns
from xlhyper.odds.mana.costs import Cost
from xlhyper.odds.mana.library import Kinds
from xlhyper.odds.mana.sources import Land
from xlhyper.odds.mana.spells import Spell
from xlhyper.odds.mana.ways import NO_COLORS


class ColorsSeen:
    """Every source seen by a turn, as if all were in play for nothing."""

    def __init__(self, rows: Kinds, turns: Turns, costs: int) -> None:
        self._turns, self._step = turns, costs
        lands = [card for _, card in rows if isinstance(card, Land)]
        best = {card: at_best(card, lands) for card in (*turns.fields, *turns.spells)}
        pools = {card: turns.pools.of(each.at_most) for card, each in best.items()}
        slow = {card for card, each in best.items() if is_slow(each)}
        if turns.replays_lands:
            # A land that is returned and played again is tapped twice. That is in place of a tapped bounce land's mana.
            faces = [face for each in best.values() if isinstance(each, Land) for face in each.faces]
            colors = NO_COLORS.union(*(face.colors for face in faces))
            again = max((face.most for face in faces if not face.tapped), default=0)
            for land in (land for land in lands if any(face.bounce for face in land.faces)):
                own = len(best[land].at_most)
                pools[land] = turns.pools.of([colors] * (max(own, again) if land.is_slow else own + again))
                slow.discard(land)
        self._at_most = [pools[card] if card else 0 for _, card in rows]
        self._slow = {row for row, (_, card) in enumerate(rows) if card in slow}
        self._by_field = {at: pools[card] for card, at in turns.fields.items()}
        self._in_hand = lru_cache(maxsize=turns.most_remembered // 2)(self._of_hand)

    def bound(self, hand: Sequence[int], drawn: Drawn) -> int:
        at_most, paid_by = self._at_most, self._turns.paid_by
        pool = sum(map(at_most.__getitem__, hand))
        possible = shift = 0
        for card in drawn:
            if card is not None:
                pool += at_most[card]
            shift += self._step
            possible |= paid_by(pool - at_most[card] if card is not None and card in self._slow else pool) << shift
        return possible

    def from_later_turns(self, drawn: Drawn) -> Callable[[int, int, int], bool]:
        """For one game: whether any of some questions is still possible, from a position after a turn."""
        turns, step, at_most = self._turns, self._step, self._at_most
        draws = [0 if card is None else at_most[card] for card in drawn]
        seen = [0, *accumulate(draws)]

        def is_possible(wanted: int, position: int, turn: int) -> bool:
            pool = (position >> turns.pool_at & turns.pool) + self._in_hand(position & turns.hand) - seen[turn]
            if reserves := position & turns.reserves.counts:
                pool += turns.reserves.at_most(reserves)
            while (last := (wanted.bit_length() - 1) // step) > turn:
                if turns.paid_by(pool + seen[last]) & wanted >> last * step:
                    return True
                wanted &= (1 << last * step) - 1
            return False

        return is_possible

    def _of_hand(self, hand: int) -> int:
        return sum([(hand >> at & self._turns.full) * pool for at, pool in self._by_field.items()])


class MostMana:
    """The same game with no colors. Its positions are few, so every line of it is followed, and remembered."""

    def __init__(self, rows: Kinds, costs: Sequence[Cost]) -> None:
        lands = [card for _, card in rows if isinstance(card, Land)]
        plain = [(copies, card and without_colors(at_best(card, lands))) for copies, card in rows]
        self._turns = Turns(plain, [Cost(cost.mana) for cost in costs])
        self._step, self._positions_kept = len(costs), 0
        self._known: dict[tuple[frozenset[int], int | None], tuple[int, frozenset[int]]] = {}
        self._bouncing = {
            row
            for row, (_, card) in enumerate(rows)
            if isinstance(card, Land) and any(face.bounce for face in card.faces)
        }
        steps = {row: card.step for row, (_, card) in enumerate(rows) if isinstance(card, Spell)}
        self._dropping = {row for row, step in steps.items() if step.drops or step.tapped_drops}
        self._same = [self._turns.cards.index(adds) for adds in self._turns.cards]

    def bound(self, deal: Deal, drawn: Drawn, last: int) -> int:
        if self._bouncing and self._dropping:
            # Where a land can be played twice in a turn, every line of this game takes longer than the search.
            seen = rows_seen(deal, drawn[:last])
            if seen & self._bouncing and seen & self._dropping:
                return -1
        positions = frozenset([opening_position(self._turns, deal.hand, deal.lands, deal.kept)])
        possible = shift = 0
        for card in drawn[:last]:
            key = positions, None if card is None else self._same[card]
            known = self._known.get(key)
            if known is None:
                if self._positions_kept > 2 * self._turns.most_remembered:
                    self._known, self._positions_kept = {}, 0
                known = self._known[key] = self._turn(*key)
                self._positions_kept += 3 + len(known[1])
            paid, positions = known
            shift += self._step
            possible |= paid << shift
        return possible

    def _turn(self, positions: frozenset[int], card: int | None) -> tuple[int, frozenset[int]]:
        turns, paid, ends = self._turns, 0, set()
        for position in positions:
            pays, after = turns.play(position if card is None else turns.draw(position, card))
            paid |= pays
            ends.update(after)
        return paid, frozenset(ends)
