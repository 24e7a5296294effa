"""A deck as it is counted or played."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from xlhyper.odds import mulligans
from xlhyper.odds.games import Game, Going, KeepRule
from xlhyper.odds.mana.costs import COLOR_NAMES, UNCAST, Cost, Signs, Traits, traits_of
from xlhyper.odds.mana.noticed import Noticed, noticed_by
from xlhyper.odds.mana.sources import LEGEND, Land
from xlhyper.odds.mana.spells import Creature, Feeder, PlainCard, Source, Spell

Question = tuple[Cost, int]  # a cost, and the turn on which to pay it


def earliest_first(question: Question) -> tuple[int, str, list[str]]:
    """A sort key: the earliest turn first, and ties in the same order in every process."""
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
    cost: Cost | None = None
    """The cost at which it is cast to make another card cheaper or better, if it can be."""


class Library(NamedTuple):
    """Every card that is shuffled, and the rules that it is dealt by."""

    rows: tuple[Row, ...]
    going: Going
    game: Game
    keep: KeepRule | None
    """The rule for mulligans. None is a list's usual mulligans: the game's own rule, in which cheap mana counts too."""
    feeds: Signs = frozenset()
    """The signs of the cards that make some spell of this deck cheaper."""

    @property
    def _sources(self) -> list[Source]:
        return [row.source for row in self.rows if row.copies and row.source]

    @property
    def asks(self) -> Traits:
        """The traits of a spell that make a difference to what can pay for it."""
        return frozenset().union(*(kind for card in self._sources for way in card.ways for kind in way.only_for))

    @property
    def _noticed(self) -> Noticed:
        return noticed_by(self._sources, self.feeds)

    @property
    def traits_that_matter(self) -> Traits:
        """The traits that any card asks of another."""
        return self.asks | self._noticed.traits

    @property
    def kinds(self) -> Kinds:
        """Each card as the others see it. A spell's cost has those of its card's traits that matter here."""
        noticed, asked = self._noticed, self.traits_that_matter
        return [(row.copies, _as_seen(row, asked, noticed)) for row in self.rows if row.copies]

    def without_one(self, name: str) -> Library:
        """The library with a blank in place of one copy of a card: the copy that is being cast."""
        if not name or not any(row.copies and row.name == name for row in self.rows):
            return self
        rows = (row._replace(copies=row.copies - 1) if row.name == name else row for row in self.rows)
        return self._replace(rows=(*rows, Row(1, None)))

    @property
    def lands(self) -> list[tuple[int, Land]]:
        """The copies of each land."""
        return [
            (row.copies, _named(row.source, row)) for row in self.rows if row.copies and isinstance(row.source, Land)
        ]

    @property
    def spells(self) -> list[Spell]:
        """The library's ramp and card draw."""
        return [card for card in self._sources if isinstance(card, Spell)]

    def of_lands(self, lands: Iterable[tuple[int, Land]]) -> Library:
        """A library of the same size, in which only these lands do anything for mana."""
        rows = [Row(copies, land) for copies, land in lands]
        blanks = self.size - sum(row.copies for row in rows)
        return self._replace(rows=(*rows, Row(blanks, None)))

    @property
    def seats(self) -> Going:
        """The seats to average over, where True is on the play. If the two draw alike, one stands for both."""
        by_drawless_turns = {self.game.drawless(on_the_play): on_the_play for on_the_play in self.going}
        return tuple(by_drawless_turns.values())

    @property
    def from_each_seat(self) -> list[Library]:
        """The same library once for each of its seats."""
        return [self._replace(going=(seat,)) for seat in self.seats]

    @property
    def size(self) -> int:
        return sum(row.copies for row in self.rows)

    @property
    def rule(self) -> KeepRule:
        """The lands to keep in each hand."""
        return self.game.keep if self.keep is None else self.keep

    def opening(self) -> mulligans.Start:
        """How its games start, where hands are kept by their lands alone."""
        return mulligans.start(self.size, sum(copies for copies, _ in self.lands), self.game, self.rule)


def by_library(library: Library, questions: Iterable[Question]) -> dict[Library, dict[Question, Question]]:
    """Group questions by the library that pays for them, which lacks the copy that is cast.

    Within a group, each question maps to the one to ask of that library, which names no card of its own.
    """
    by_card: dict[str, dict[Question, Question]] = {}
    for cost, turn in questions:
        by_card.setdefault(cost.own_card, {})[cost, turn] = cost._replace(own_card=""), turn
    groups: dict[Library, dict[Question, Question]] = {}
    for name, asked in by_card.items():
        groups.setdefault(library.without_one(name), {}).update(asked)
    return groups


def _as_seen(row: Row, asked: Traits, noticed: Noticed) -> Source | None:
    """A card with what sets it apart in this library, and no more."""
    card = row.source
    if isinstance(card, Land):
        has_known_types = bool(row.traits & {"creature", "noncreature"})
        return _named(card, row)._replace(is_a_spell=has_known_types and "land" not in row.traits)
    legend = {_legend(row)} - {""} if "legendary" in row.traits else set()
    if isinstance(card, Spell):
        types = ["creature"] if isinstance(card, Creature) else []
        all_traits = row.traits or traits_of(chain(*card.cost.symbols), types)
        mattering = asked | {UNCAST} if asked else asked
        traits = (all_traits & mattering) | legend
        return replace(card, cost=card.cost._replace(traits=traits)) if traits else card
    if row.cost and row.traits & noticed.once_played:
        return Feeder(row.cost._replace(traits=(row.traits & asked) | legend))
    colors = frozenset(COLOR_NAMES.values()) if noticed.has_mox else frozenset()
    traits = (row.traits or colors) & noticed.in_hand  # a card that is not named may have any color
    return PlainCard(Cost(0, (), traits)) if traits - {"artifact"} or noticed.fits(traits) else None


def _named(land: Land, row: Row) -> Land:
    """A legendary land with the name of its row, which its words lack."""
    if land.faces[0].legend != LEGEND:
        return land
    return Land(tuple(face._replace(legend=_legend(row)) for face in land.faces))


def _legend(row: Row) -> str:
    """The sign by which the copies of a legend know each other. A single copy needs none."""
    return f"{LEGEND} {row.name}" if row.copies > 1 else ""
