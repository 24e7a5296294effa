"""Card draw, which may not know the library. A plain player decides when it is cast, and what it takes.

That player makes as much mana as they can for the next turn, and plays tapped lands first. Then they spend what is
left on card draw, the cheapest first, unless they hold two lands and have three sources of each of the deck's colors.
They take lands first, of the colors that they have least of; then ramp; then more card draw.
"""

from __future__ import annotations

from bisect import insort
from collections.abc import Iterator, Sequence
from itertools import chain, islice

from xlhyper.odds.mana.costs import FIVE_COLORS
from xlhyper.odds.mana.positions import Dig, Rows
from xlhyper.odds.mana.sources import NO_COLORS, Land, Spell
from xlhyper.odds.mana.turns import Moment, Turns

ENOUGH_LANDS, ENOUGH_SOURCES = 2, 3

_MOST_REMEMBERED = 100_000


class PlainPlayer:
    """Plays a game without seeing the draws to come. Rows must be in order, so that cheaper spells come first."""

    def __init__(self, rows: Rows) -> None:
        self._cards = cards = [card for _, card in rows]
        made = [card.colors if isinstance(card, Land) else NO_COLORS for card in cards]
        colors = [color for color in FIVE_COLORS if any(color in makes for makes in made)]
        self.turns = turns = Turns(rows, [], "".join(colors))
        self._colors = [[place for place, color in enumerate(colors) if color in makes] for makes in made]
        self._no_sources = [0] * len(colors)
        self.draws = {row: card for row, card in enumerate(cards) if isinstance(card, Spell) and card.kind == "draw"}
        self._prices = {row: turns.pools.price(card.cost) for row, card in self.draws.items()}
        self._tapped = [at for at, faces in turns.faces.items() if all(face.rule for face in faces)]
        self._quick = [not isinstance(card, Land) or any(not face.tapped for face in card.faces) for card in cards]
        self._chosen: dict[Moment, Moment] = {}

    def play(
        self, position: int, hand: Sequence[int], library: Iterator[int], drawless: int, last: int
    ) -> tuple[list[int | None], list[tuple[Dig, ...]]]:
        """Each turn's draw, and its card draw. The library gives None once it is empty."""
        turns, draws = self.turns, self.draws
        sources = self._no_sources.copy()
        waiting: list[int] = []  # card draw in hand
        bottom: list[int] = []

        def take(row: int) -> None:
            if row in draws:
                insort(waiting, row)
            for color in self._colors[row]:
                sources[color] += 1

        def worth(row: int) -> tuple[float, bool, int]:
            card = self._cards[row]
            if isinstance(card, Land):
                return 3 + sum(4.0 ** -sources[color] for color in self._colors[row]), self._quick[row], -row
            return 0 if card is None else 1 if row in draws else 2, True, -row

        library = chain(library, bottom)  # which sees what is put there later
        for row in hand:
            take(row)
        drawn: list[int | None] = []
        digs: list[tuple[Dig, ...]] = []
        for turn in range(1, last + 1):
            card = next(library, None) if turn > drawless else None
            drawn.append(card)
            if card is not None:
                take(card)
                position = turns.draw(position, card)
            moment, cast = self._best(turns.untap(position)), []
            while waiting and self._is_short(moment[0], sources):
                pool = turns.pool_of(moment)
                payable = [row for row in waiting if turns.pools.pays(pool, self._prices[row])]
                if not payable:
                    break
                waiting.remove(payable[0])
                spell = draws[payable[0]]
                seen = list(islice(library, spell.looks))
                taken = []
                for _ in range(min(spell.takes, len(seen))):
                    taken.append(max(seen, key=worth))
                    seen.remove(taken[-1])
                    take(taken[-1])
                bottom += seen
                cast.append(Dig(spell.cost, tuple(row for row in taken if turns.cards[row])))
                moment = self._best(turns.cast(moment, turns.drawing(cast[-1]))[0])
            digs.append(tuple(cast))
            position = moment[0] & ~turns.fresh
        return drawn, digs

    def _is_short(self, position: int, sources: list[int]) -> bool:
        held = position >> self.turns.held_at & self.turns.full
        return held < ENOUGH_LANDS or min(sources, default=ENOUGH_SOURCES) < ENOUGH_SOURCES

    def _best(self, moment: Moment) -> Moment:
        best = self._chosen.get(moment)
        if best is None:
            if len(self._chosen) > _MOST_REMEMBERED:
                self._chosen.clear()
            ends = self.turns.play_on(moment)[1]
            best = self._chosen[moment] = ends[0] if len(ends) == 1 else max(ends, key=self._promise)
        return best

    def _promise(self, end: Moment) -> tuple[int, ...]:
        turns, position = self.turns, end[0]
        slow = sum([position >> at & turns.full for at in self._tapped])
        pool = turns.pool_of(end)
        can_draw = any(turns.pools.pays(pool, price) for price in self._prices.values())
        return position >> turns.mana_at, -slow, can_draw, turns.pools.colors_in(position >> turns.pool_at & turns.pool)
