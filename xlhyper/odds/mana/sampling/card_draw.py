"""Card draw, which may not know the library. A plain player decides when it is cast, and what it takes.

That player makes as much mana as they can for the next turn, and plays tapped lands first. Then they spend what is
left on card draw, the cheapest first, unless they hold two lands and have three sources of each of the deck's colors.
Card draw that is ramp too, they always cast. They take lands first, of the colors that they have least of; then
ramp; then more card draw.

With a goal, they also go on drawing while it lacks a card. They take that card first, unless they hold no land.
"""

from bisect import insort
from collections.abc import Collection, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple, Protocol

from xlhyper.odds.mana.castings import Dig
from xlhyper.odds.mana.costs import FIVE_COLORS
from xlhyper.odds.mana.library import Kinds
from xlhyper.odds.mana.openings import opening_position
from xlhyper.odds.mana.sampling.deals import Deal, Digs, Drawn
from xlhyper.odds.mana.sources import NO_COLORS, Land
from xlhyper.odds.mana.spells import Spell
from xlhyper.odds.mana.turns import Moment, Turns

ENOUGH_LANDS, ENOUGH_SOURCES = 2, 3


class GoalNeeds(Protocol):
    """What a goal asks of the cards, by their rows."""

    @property
    def named(self) -> Collection[int]: ...

    @property
    def to_cast(self) -> Collection[int]: ...

    def lacking(self, seen: Sequence[int]) -> Collection[int]:
        """Those that would bring it nearer."""


class _Knowledge(NamedTuple):
    """What the player knows of one game."""

    sources: list[int]  # of each color
    waiting: list[int]  # card draw in hand
    bottom: list[int]
    named: list[int]  # the cards seen that a goal names


class PlainPlayer:
    """Plays a game without seeing the draws to come. Kinds must be in order, so that cheaper spells come first."""

    def __init__(self, rows: Kinds, needs: GoalNeeds | None = None) -> None:
        cards = [card for _, card in rows]
        self.draws = {row: card for row, card in enumerate(cards) if isinstance(card, Spell) and card.draws}
        if not self.draws:
            return
        self._needs, self._named = needs, needs.named if needs else ()
        made = [card.colors if isinstance(card, Land) else NO_COLORS for card in cards]
        colors = [color for color in FIVE_COLORS if any(color in makes for makes in made)]
        self.turns = turns = Turns(rows, [], "".join(colors))
        self._colors = [[place for place, color in enumerate(colors) if color in makes] for makes in made]
        self._no_sources = [0] * len(colors)
        self._prices = {row: turns.pools.price(card.cost) for row, card in self.draws.items()}
        self._always = {row for row, card in self.draws.items() if card.ramps or (needs and row in needs.to_cast)}
        self._tapped = [at for at, faces in turns.faces.items() if all(face.rule for face in faces)]
        self._worth = [
            3 if isinstance(card, Land) else 1 if row in self.draws else 2 if card and card.ramps else 0
            for row, card in enumerate(cards)
        ]
        self._ties = [(not isinstance(card, Land) or not card.is_slow, -row) for row, card in enumerate(cards)]
        self._started: dict[int, Moment] = {}
        self._after: dict[tuple[Moment, Dig], Moment] = {}

    def seen(self, deal: Deal, library: Iterator[int], drawless: int, last: int) -> tuple[Drawn, Digs]:
        """Each turn's draw, and its card draw. A turn with no draw has None."""
        hand = deal.hand[: deal.lands + deal.kept.spells]
        drawn: list[int | None] = [*[None] * drawless, *deal.library[: last - drawless]][:last]
        if not self.draws or self.draws.keys().isdisjoint([*hand, *drawn]):
            return drawn, [()] * last
        return self._play(opening_position(self.turns, deal.hand, deal.lands, deal.kept), hand, library, drawless, last)

    def _play(
        self, position: int, hand: Sequence[int], library: Iterator[int], drawless: int, last: int
    ) -> tuple[Drawn, Digs]:
        turns, game = self.turns, _Knowledge(self._no_sources.copy(), [], [], [])
        library = chain(library, game.bottom)  # which sees what is put there later
        for row in hand:
            self._take(game, row)
        drawn: list[int | None] = []
        digs: list[tuple[Dig, ...]] = []
        for turn in range(1, last + 1):
            card = next(library, None) if turn > drawless else None
            drawn.append(card)
            if card is not None:
                self._take(game, card)
                position = turns.draw(position, card)
            moment = self._started.get(position) or self._start(position)
            cast: tuple[Dig, ...] = ()
            while game.waiting:
                is_short = self._is_short(moment[0], game.sources) or self._lacking(game)
                if not (wanted := game.waiting if is_short else [row for row in game.waiting if row in self._always]):
                    break
                spell = self._payable(wanted, turns.pool_of(moment))
                if spell is None:
                    break
                cast += (self._dig(game, spell, library, bool(moment[0] & turns.to_play)),)
                moment = self._after.get((moment, cast[-1])) or self._go_on(moment, cast[-1])
            digs.append(cast)
            position = moment[0] & ~turns.fresh
        return drawn, digs

    def _take(self, game: _Knowledge, row: int) -> None:
        if row in self.draws:
            insort(game.waiting, row)
        for color in self._colors[row]:
            game.sources[color] += 1
        if row in self._named:
            game.named.append(row)

    def _lacking(self, game: _Knowledge) -> Collection[int]:
        return self._needs.lacking(game.named) if self._needs else ()

    def _payable(self, waiting: list[int], pool: int) -> int | None:
        for row in waiting if pool else ():
            if self.turns.pools.pays(pool, self._prices[row]):
                return row
        return None

    def _dig(self, game: _Knowledge, row: int, library: Iterator[int], holds_land: bool) -> Dig:
        def worth(row: int) -> tuple[float, tuple[bool, int]]:
            own = self._worth[row] if row not in lacking else 9 if holds_land else max(2.5, self._worth[row] + 0.5)
            return own + sum([4.0 ** -game.sources[color] for color in self._colors[row]]), self._ties[row]

        game.waiting.remove(row)
        spell = self.draws[row]
        seen, taken = list(islice(library, spell.step.looks)), []
        for more in range(min(spell.step.takes, len(seen)), 0, -1):
            lacking = self._lacking(game)
            best = max(seen, key=worth) if len(seen) > more else seen[0]
            seen.remove(best)
            self._take(game, best)
            holds_land = holds_land or bool(self.turns.cards[best] & self.turns.to_play)
            if self.turns.cards[best] or best in self._named:
                taken.append(best)
        game.bottom.extend(seen)
        return Dig(row, tuple(taken))

    def _start(self, position: int) -> Moment:
        if len(self._started) > self.turns.most_remembered // 2:
            self._started.clear()
            self._after.clear()
        best = self._started[position] = self._best(self.turns.untap(position))
        return best

    def _go_on(self, moment: Moment, dig: Dig) -> Moment:
        paid = self.turns.cast(moment, self.turns.drawing(dig))
        best = self._after[moment, dig] = self._best(max(paid, key=lambda end: end[0] & self.turns.reserves.used_up))
        return best

    def _is_short(self, position: int, sources: list[int]) -> bool:
        to_play = position >> self.turns.to_play_at & self.turns.full
        return to_play < ENOUGH_LANDS or min(sources, default=ENOUGH_SOURCES) < ENOUGH_SOURCES

    def _best(self, moment: Moment) -> Moment:
        ends = self.turns.play_on(moment)[1]
        return ends[0] if len(ends) == 1 else max(ends, key=self._promise)

    def _promise(self, end: Moment) -> tuple[int, ...]:
        turns, position = self.turns, end[0]
        slow = sum([position >> at & turns.full for at in self._tapped])
        can_draw = self._payable(list(self._prices), turns.pool_of(end)) is not None
        colors = turns.pools.colors_in(position >> turns.pool_at & turns.pool)
        return position >> turns.mana_at, position & turns.reserves.used_up, -slow, can_draw, colors
