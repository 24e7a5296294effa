"""The spells that a goal names. The rules of a turn cast them as they cast ramp, and each adds to a tally."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from xlhyper.odds.mana.castings import Casting, Dig
from xlhyper.odds.mana.costs import Colors
from xlhyper.odds.mana.library import Kinds
from xlhyper.odds.mana.positions import Target
from xlhyper.odds.mana.sources import NO_COLORS, Find, Land
from xlhyper.odds.mana.spells import Spell, Step
from xlhyper.odds.mana.turns import Turns


@dataclass(frozen=True)
class NamedSpell(Spell):
    """Card draw that is named may also be cast where the plain player does not. It then draws nothing."""

    does: Step
    tally: int
    may_wait: bool = False  # as card draw may, and a spell that does not count on the first turns
    is_commander: bool = False

    @property
    def step(self) -> Step:
        return self.does._replace(takes=0, looks=0)

    @property
    def ramps(self) -> bool:
        return True


class GoalTurns(Turns):
    """Each end of a turn has that turn's tally on top, so the lines that cast the most come first."""

    def __init__(self, rows: Kinds, drawn: Sequence[int], found: Mapping[Land, int]) -> None:
        """The tallies: of each row as it is drawn, and of the lands that count when a spell searches for them."""
        self._drawn, self._found_tallies = drawn, found
        super().__init__(rows, [])
        for row, (_, card) in enumerate(rows):
            if isinstance(card, NamedSpell) and card.does.takes:
                # It is taken from the hand as a Mox's card is, so that it cannot be cast both ways.
                casting, one = self.ramp[self.fields[card]], self.in_hand(card)
                self._draws[row] = casting._replace(adds=casting.adds + one, fodder=[(self.fields[card], -one, 0)])

    def _casting(self, spell: Spell) -> Casting:
        casting = super()._casting(spell)
        if not isinstance(spell, NamedSpell):
            return casting
        adds = casting.adds + (spell.tally << self.tallies_at)
        return casting._replace(adds=adds, lasts=True, never_waits=casting.never_waits and not spell.may_wait)

    def _colors_for_a_mox(self, spell: Spell) -> Colors:
        return NO_COLORS if isinstance(spell, NamedSpell) and spell.is_commander else super()._colors_for_a_mox(spell)

    def _found_by(self, find: Find) -> list[Target]:
        named = find.fetches.among(self._found_tallies, find.mana[0]) if find.fetches else []
        counted = (self.target_of[land]._replace(tally=self._found_tallies[land] << self.tallies_at) for land in named)
        return [*counted, *super()._found_by(find)]

    def _with_cards(self, dig: Dig) -> Casting:
        casting = super()._with_cards(dig)
        return casting._replace(adds=casting.adds + (sum(self._drawn[row] for row in dig.cards) << self.tallies_at))
