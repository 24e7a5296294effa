"""The spells that a goal names. The rules of a turn cast them as they cast ramp, and each adds to a tally."""

from collections.abc import Mapping
from dataclasses import dataclass

from tests.support.search.castings import Casting
from tests.support.search.positions import Target
from tests.support.search.turns import Turns
from xlhyper.odds.mana.costs import Colors
from xlhyper.odds.mana.library import Kinds
from xlhyper.odds.mana.sources import Find, Land
from xlhyper.odds.mana.spells import Spell, Step
from xlhyper.odds.mana.ways import NO_COLORS


@dataclass(frozen=True)
class NamedSpell(Spell):
    """A spell whose casting counts for the goal."""

    does: Step
    tally: int
    may_wait: bool = False  # as a spell may that does not count on the first turns
    is_commander: bool = False

    @property
    def step(self) -> Step:
        return self.does

    @property
    def ramps(self) -> bool:
        return True


class GoalTurns(Turns):
    """Each end of a turn has that turn's tally on top, so the lines that cast the most come first."""

    def __init__(self, rows: Kinds, found: Mapping[Land, int], to_hand: Mapping[Land, int]) -> None:
        """The tallies are those of the lands that count when a spell puts them into play, or into the hand."""
        self._found_tallies, self._hand_tallies = found, to_hand
        super().__init__(rows, [])

    def _casting(self, spell: Spell) -> Casting:
        casting = super()._casting(spell)
        if not isinstance(spell, NamedSpell):
            return casting
        adds = casting.adds + (spell.tally << self.tallies_at)
        return casting._replace(adds=adds, lasts=True, never_waits=casting.never_waits and not spell.may_wait)

    def _colors_for_a_mox(self, spell: Spell) -> Colors:
        return NO_COLORS if isinstance(spell, NamedSpell) and spell.is_commander else super()._colors_for_a_mox(spell)

    def _found_by(self, find: Find) -> list[Target]:
        tallies = self._hand_tallies if find.to_hand else self._found_tallies
        named = find.fetches.among(tallies, find.mana[0]) if find.fetches else []
        counted = (self.target_of[land]._replace(tally=tallies[land] << self.tallies_at) for land in named)
        return [*counted, *super()._found_by(find)]
