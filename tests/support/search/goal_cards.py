"""A deck as a goal that casts spells sees it."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from tests.support.search.goal_tallies import Tallies
from tests.support.search.goal_turns import NamedSpell
from xlhyper.odds.mana.costs import Cost
from xlhyper.odds.mana.player.dealing.deals import Role
from xlhyper.odds.mana.sources import Land
from xlhyper.odds.mana.spells import PlainCard, Source, Spell, Step


class _Alike(NamedTuple):
    """Cards that do the same for mana and for the goal."""

    source: Source | None
    drawn: int
    found: int
    cast: NamedSpell | None
    first_turn: int


class GoalRows:
    """The rows of a deck and of its commanders. What each is for mana alone is in `plain`.

    A card may be cast or be used for mana in another way, as a spell with a land on its back is. It has a further
    row, `other_role`, in which it is only a spell.
    """

    def __init__(self, deals, tallies: Tallies) -> None:
        self._tallies = tallies
        self.has_mox = any(isinstance(card.source, Spell) and card.source.step.gives_up for card in deals.cards)
        self._kinds = [self._kind(card.source, card.role or Role(frozenset())) for card in deals.cards]
        self.commanders = list(deals.given)
        self.plain = [(copies or 1, kind.source) for copies, kind in zip(deals.copies, self._kinds)]
        self.in_play: list[tuple[int, Source | None]] = list(self.plain)
        self.other_role: dict[int, int] = {}
        for row, kind in enumerate(self._kinds):
            if kind.cast and _has_two_roles(kind.source, kind.cast.cost) and row not in self.commanders:
                self.other_role[row] = len(self.in_play)
                self.in_play.append((self.plain[row][0], kind.cast))
            elif kind.cast:
                self.in_play[row] = self.plain[row][0], kind.cast
        self.drawn = [self._kinds[row].drawn for row in (*range(len(self._kinds)), *self.other_role)]
        self.found = {kind.source: kind.found for kind in self._kinds if kind.found and isinstance(kind.source, Land)}
        self.to_hand = {kind.source: kind.drawn for kind in self._kinds if kind.drawn and isinstance(kind.source, Land)}
        self.to_cast = {row: (kind.cast, kind.first_turn) for row, kind in enumerate(self._kinds) if kind.cast}
        self.at_best = [kind.drawn + (kind.cast.tally if kind.cast else 0) for kind in self._kinds]
        self.named = {row for row, tally in enumerate(self.at_best) if tally}
        self._always_held = sum(self.at_best[row] for row in self.commanders)
        self._helping = cache(lambda held: tallies.helping(held, self.at_best))

    def _kind(self, source: Source | None, role) -> _Alike:
        tallies, cast = self._tallies, None
        if role.cost is not None and (tally := tallies.one(role.labels, role.first_turn)):
            step = source.step if isinstance(source, Spell) and not _has_two_roles(source, role.cost) else Step()
            cast = NamedSpell(role.cost, step, tally, role.first_turn > 1, role.is_commander)
        if role.is_commander:
            return _Alike(cast and NamedSpell(cast.cost, cast.step, 0), 0, 0, cast, role.first_turn)
        return _Alike(source, tallies.one(role.labels), tallies.one(role.when_found), cast, role.first_turn)

    def lacking(self, seen: Sequence[int]) -> frozenset[int]:
        """The rows that would bring the goal nearer."""
        return self._helping(sum(map(self.at_best.__getitem__, seen), self._always_held))


def _has_two_roles(source: Source | None, cost: Cost) -> bool:
    if source is None or isinstance(source, PlainCard):
        return False
    return isinstance(source, Land) or (source.cost.generic, Counter(source.cost.symbols)) != (
        cost.generic,
        Counter(cost.symbols),
    )
