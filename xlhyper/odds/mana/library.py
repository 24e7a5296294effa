"""A deck as it is counted or played."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from xlhyper.odds import mulligans
from xlhyper.odds.games import Game, Going, KeepRule
from xlhyper.odds.mana.costs import COLOR_NAMES, Cost, Traits, traits_of
from xlhyper.odds.mana.sources import Land
from xlhyper.odds.mana.spells import Creature, PlainCard, Source, Spell

Question = tuple[Cost, int]  # and the turn


def earliest_first(question: Question) -> tuple[int, str, list[str]]:
    """A key that sorts alike in every process."""
    cost, turn = question
    return turn, str(cost), sorted(cost.traits)


# Copies of all the cards that do the same for mana. The engines know such a kind of card by its place.
Kinds = Sequence[tuple[int, Source | None]]


class Row(NamedTuple):
    """The copies of one card."""

    copies: int
    source: Source | None
    name: str = ""
    traits: Traits = frozenset()


class Library(NamedTuple):
    """Every card that is shuffled, and the rules that it is dealt by."""

    rows: tuple[Row, ...]
    going: Going
    game: Game
    keep: KeepRule

    @property
    def asks(self) -> Traits:
        """The traits of a spell that make a difference to what can pay for it."""
        ways = (way for copies, card, _, _ in self.rows if copies and card for way in card.ways)
        return frozenset().union(*(kind for way in ways for kind in way.only_for))

    @property
    def has_mox(self) -> bool:
        """One that takes a colored card."""
        return any(spell.step.gives_up == "card" for spell in self.spells)

    @property
    def traits_that_matter(self) -> Traits:
        return self.asks | {*COLOR_NAMES.values(), "artifact"} if self.has_mox else self.asks

    @property
    def kinds(self) -> Kinds:
        """Each spell's cost has those of its card's traits that matter here."""
        has_mox, asked = self.has_mox, self.traits_that_matter
        return [
            (row.copies, _with_traits(row, asked, has_mox) if asked else row.source) for row in self.rows if row.copies
        ]

    @property
    def lands(self) -> list[tuple[int, Land]]:
        return [(copies, card) for copies, card, _, _ in self.rows if copies and isinstance(card, Land)]

    @property
    def spells(self) -> list[Spell]:
        """Its ramp and card draw."""
        return [card for copies, card, _, _ in self.rows if copies and isinstance(card, Spell)]

    def of_lands(self, lands: Iterable[tuple[int, Land]]) -> Library:
        """As many cards, of which only these do anything for mana."""
        rows = [Row(copies, land) for copies, land in lands]
        return self._replace(rows=(*rows, Row(self.size - sum(row.copies for row in rows), None)))

    @property
    def seats(self) -> Going:
        """`going`, but only one seat where the two draw alike."""
        return tuple({self.game.drawless(on_the_play): on_the_play for on_the_play in self.going}.values())

    @property
    def from_each_seat(self) -> list[Library]:
        """The same library once for each of its seats."""
        return [self._replace(going=(seat,)) for seat in self.seats]

    @property
    def size(self) -> int:
        return sum(row.copies for row in self.rows)

    def opening(self) -> mulligans.Start:
        return mulligans.start(self.size, sum(copies for copies, _ in self.lands), self.game, self.keep)


def _with_traits(row: Row, asked: Traits, has_mox: bool) -> Source | None:
    card = row.source
    if isinstance(card, Spell):
        types = ["creature"] * isinstance(card, Creature)
        traits = row.traits or traits_of(chain(*card.cost.symbols), types)
        return replace(card, cost=card.cost._replace(traits=traits & asked))
    if card or not has_mox or "artifact" in row.traits:
        return card
    colors = (row.traits or asked).intersection(COLOR_NAMES.values())  # a card that is not named may have any
    return PlainCard(Cost(0, (), colors)) if colors else None
