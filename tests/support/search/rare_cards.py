"""Leaving out the awkward cards that a game never sees.

One Urborg makes every land's mana hang on the others, and one bounce land makes it matter which lands are in play.
A search that allows for them is several times as slow, and most games of a singleton deck see neither.
"""

from collections.abc import Callable, Container, Iterable
from functools import cache
from typing import Generic, TypeVar

from tests.support.search.single_games import Deal, Drawn
from xlhyper.odds.mana.library import Kinds
from xlhyper.odds.mana.sources import Land, spread_by
from xlhyper.odds.mana.spells import Source

T = TypeVar("T")

_RARE = 0.06  # of the library


def rows_seen(deal: Deal, drawn: Drawn) -> set[int]:
    return {row for row in (*deal.hand, *drawn) if row is not None}


def within_reach(rows: Kinds, seen: Iterable[int]) -> set[int]:
    """These rows, and those of the lands that they can find."""
    searches = {search for row in seen if (card := rows[row][1]) for search in card.searches}
    lands = ((row, card) for row, (_, card) in enumerate(rows) if searches and isinstance(card, Land))
    return {*seen, *(row for row, land in lands if any(sought.among([land], to) for sought, to in searches))}


def only(rows: Kinds, kept: Container[int]) -> Kinds:
    """With a blank for each of the others."""
    return [(copies, card if row in kept else None) for row, (copies, card) in enumerate(rows)]


class ByRareCards(Generic[T]):
    """Something that is made for a deck's rows, once for each set of awkward kinds that its games see."""

    def __init__(self, rows: Kinds, make: Callable[[Kinds], T], always: Container[int] = ()) -> None:
        kinds, size = [_awkward(card) for _, card in rows], sum(copies for copies, _ in rows)
        rare = {kind for kind in kinds if sum(n for (n, _), each in zip(rows, kinds) if each == kind) <= _RARE * size}
        kinds = [kind * (kind in rare and row not in always) for row, kind in enumerate(kinds)]
        self._brings = {
            row: brought
            for row in range(len(rows) * any(kinds))
            if (brought := {kinds[other] for other in within_reach(rows, [row])} - {""})
        }
        self._made = cache(
            lambda seen: make(only(rows, {row for row, kind in enumerate(kinds) if kind in {"", *seen}}))
        )

    def for_game(self, deal: Deal, drawn: Drawn) -> T:
        rows = self._brings and self._brings.keys() & rows_seen(deal, drawn)
        return self._made(frozenset().union(*map(self._brings.__getitem__, rows)))


def _awkward(card: Source | None) -> str:
    if isinstance(card, Land):
        face = card.faces[0]
        return "spreads" if spread_by([card]) else "bounces" if face.bounce else "wants a land" if face.reveal else ""
    if card and card.step.gives_up == "land":
        return "wants a land"
    return "drops" if card and (card.step.drops or card.step.tapped_drops) else ""
