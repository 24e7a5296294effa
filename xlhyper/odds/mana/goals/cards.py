"""A deck as a goal that casts spells sees it."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from xlhyper.odds.conditions import Labels
from xlhyper.odds.mana.costs import Cost
from xlhyper.odds.mana.goals.named import NamedSpell
from xlhyper.odds.mana.goals.tallies import Tallies
from xlhyper.odds.mana.library import Library, Row
from xlhyper.odds.mana.openings import rank
from xlhyper.odds.mana.sources import Land
from xlhyper.odds.mana.spells import PlainCard, Source, Spell, Step


class GoalCard(NamedTuple):
    """One card."""

    row: Row
    labels: Labels = frozenset()
    cost: Cost | None = None  # that this deck pays
    first_turn: int = 1  # on which it has that cost
    when_found: Labels = frozenset()  # those of its labels that count if a spell searches for it


class _Alike(NamedTuple):
    """Cards that do the same for mana and for the goal."""

    source: Source | None
    drawn: int
    found: int
    cast: NamedSpell | None
    first_turn: int


class GoalRows:
    """The rows of a deck, and then of its commanders. What each is for mana alone is in `plain`.

    A card may be cast or be used for mana in another way, as a spell with a land on its back is. It has a further
    row, `other_role`, in which it is only a spell.
    """

    def __init__(
        self, library: Library, cards: Sequence[GoalCard], commanders: Sequence[GoalCard], tallies: Tallies
    ) -> None:
        every = [*cards, *commanders]
        library = library._replace(rows=tuple(card.row._replace(copies=1) for card in every))
        self._tallies, self._traits, self.has_mox = tallies, library.traits_that_matter, library.has_mox
        kinds = [
            self._kind(card, source, is_commander=place >= len(cards))
            for place, (card, (_, source)) in enumerate(zip(every, library.kinds))
        ]
        copies = Counter(kinds[: len(cards)])
        drawn = sorted(copies, key=lambda kind: (rank(kind.source), kind.cast.cost.mana if kind.cast else 0))
        self._kinds = [*drawn, *(kind for kind in kinds[len(cards) :] if kind.cast)]
        self.of_card = list(map({kind: row for row, kind in enumerate(drawn)}.__getitem__, kinds[: len(cards)]))
        self.commanders = list(range(len(drawn), len(self._kinds)))
        self.plain = [(copies[kind] or 1, kind.source) for kind in self._kinds]
        self.in_play: list[tuple[int, Source | None]] = list(self.plain)
        self.other_role: dict[int, int] = {}
        for row, kind in enumerate(self._kinds):
            if kind.cast and _has_two_roles(kind.source, kind.cast.cost) and row not in self.commanders:
                self.other_role[row] = len(self.in_play)
                self.in_play.append((copies[kind], kind.cast))
            elif kind.cast:
                self.in_play[row] = self.plain[row][0], kind.cast
        self.drawn = [self._kinds[row].drawn for row in (*range(len(self._kinds)), *self.other_role)]
        self.found = {kind.source: kind.found for kind in drawn if kind.found and isinstance(kind.source, Land)}
        self.to_cast = {row: (kind.cast, kind.first_turn) for row, kind in enumerate(self._kinds) if kind.cast}
        self.at_best = [kind.drawn + (kind.cast.tally if kind.cast else 0) for kind in self._kinds]
        self.named = {row for row, tally in enumerate(self.at_best) if tally}
        self._always_held = sum(self.at_best[row] for row in self.commanders)
        self._helping = cache(lambda held: tallies.helping(held, self.at_best))

    def _kind(self, card: GoalCard, source: Source | None, *, is_commander: bool) -> _Alike:
        tallies, cast = self._tallies, None
        if card.cost is not None and (tally := tallies.one(card.labels, card.first_turn)):
            cost = card.cost.only(self._traits)
            step = source.step if isinstance(source, Spell) and not _has_two_roles(source, cost) else Step()
            cast = NamedSpell(cost, step, tally, bool(step.takes) or card.first_turn > 1, is_commander)
        if is_commander:  # it is never drawn, so the plain player cannot draw cards with it
            return _Alike(cast and NamedSpell(cast.cost, cast.step, 0), 0, 0, cast, card.first_turn)
        return _Alike(
            source, tallies.one(card.labels), tallies.one(card.when_found), cast, card.first_turn * bool(cast)
        )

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
