"""A deck as the mana engines take it."""

from __future__ import annotations

from typing import NamedTuple

from xlhyper.odds import mulligans
from xlhyper.odds.games import Game, Going, KeepRule
from xlhyper.odds.mana.sources import Land, Source, Spell


class Library(NamedTuple):
    """Every card that is shuffled, by what it does for mana, and the rules that it is dealt by."""

    rows: tuple[tuple[int, Source | None], ...]
    going: Going
    game: Game
    keep: KeepRule

    @property
    def lands(self) -> list[tuple[int, Land]]:
        return [(copies, card) for copies, card in self.rows if copies and isinstance(card, Land)]

    @property
    def spells(self) -> list[Spell]:
        """Its ramp and card draw."""
        return [card for copies, card in self.rows if copies and isinstance(card, Spell)]

    @property
    def has_draw(self) -> bool:
        return any(spell.kind == "draw" for spell in self.spells)

    @property
    def seats(self) -> Going:
        """`going`, but only one seat where the two draw alike."""
        return tuple({self.game.drawless(on_the_play): on_the_play for on_the_play in self.going}.values())

    @property
    def size(self) -> int:
        return sum(copies for copies, _ in self.rows)

    def opening(self) -> mulligans.Start:
        return mulligans.start(self.size, sum(copies for copies, _ in self.lands), self.game, self.keep)
