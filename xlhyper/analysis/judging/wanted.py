"""A spell, with the cost and the turn at which one deck wants it."""

from dataclasses import dataclass, replace

from xlhyper.lists.model import PLAYED, Card
from xlhyper.odds.mana.costs import Colors, Cost, PrintedCost
from xlhyper.odds.mana.library import Question
from xlhyper.odds.mana.sources import NO_COLORS


@dataclass(frozen=True)
class Wanted:
    """A card with a cost, as this deck casts it."""

    card: Card
    written: PrintedCost
    turn: int
    why: str = ""
    """In a few words, unless it is simply cast for its cost on curve."""
    judged: bool = True
    is_cast: bool = True
    """False for cycling and the like, which mana for spells of its kind cannot pay."""
    needs_set_up: bool = False
    """So it has no such cost a turn early."""
    splashed: bool = False
    """The turn was put later for that reason."""
    lacks: Colors = NO_COLORS
    """The colors that it needs, and that no land makes."""

    @property
    def cost(self) -> Cost:
        return self.written.paid._replace(traits=self.card.traits if self.is_cast else frozenset())

    @property
    def question(self) -> Question:
        return self.cost, self.turn

    @property
    def copies(self) -> int:
        """Those that the measure counts."""
        return self.card.count if self.judged and self.card.zone in PLAYED else 0

    @property
    def reason(self) -> str:
        return self.why if self.judged else f"not judged: {self.why}"

    def on_turn(self, turn: int | None) -> "Wanted":
        return replace(self, turn=turn) if turn else self
