"""A spell, with the cost and the turn at which one deck wants it."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property

from xlhyper.lists.model import PLAYED, Card
from xlhyper.odds.mana.costs import Colors, Cost, Feeding, PrintedCost
from xlhyper.odds.mana.library import Question
from xlhyper.odds.mana.sources import Land
from xlhyper.odds.mana.ways import NO_COLORS


class Shortcut(Enum):
    """How a deck gets a spell without paying its whole cost, in a way that cannot be judged."""

    FREE = auto()
    DISCOUNT = auto()
    PUT_INTO_PLAY = auto()


@dataclass(frozen=True)
class Wanted:
    """A card with a cost, as this deck casts it."""

    card: Card
    written: PrintedCost
    turn: int
    why: str = ""
    """The reason for that cost and turn, in a few words. It is empty for a spell that is simply cast on curve."""
    judged: bool = True
    is_cast: bool = True
    """Whether it is cast at all. False for cycling and the like, which mana for spells of its kind cannot pay."""
    needs_set_up: bool = False
    """Whether it waits for other cards, and so cannot be had at this cost a turn early."""
    splashed: bool = False
    """Whether its turn was put later because its color is a splash."""
    lacks: Colors = NO_COLORS
    """The colors that it needs, and that no land makes."""
    feeding: Feeding | None = None
    """How other cards make it cheaper, in the games that have them."""
    shortcut: Shortcut | None = None

    @cached_property
    def cost(self) -> Cost:
        """The cost as the mana engines take it."""
        cost = self.written.paid
        traits = self.card.traits if self.is_cast else frozenset()
        own_card = self.card.name if self._could_pay_for_itself(cost) else ""
        return cost._replace(traits=traits, feeding=self.feeding, own_card=own_card)

    def _could_pay_for_itself(self, cost: Cost) -> bool:
        """Whether a copy in the library could help to pay this cost.

        Ramp that is judged at its own cost cannot, as a game that casts one copy has paid that cost already.
        """
        source = self.card.source
        if not source or self.card.zone != "main":
            return False
        return isinstance(source, Land) or (source.ramps and source.cost != cost)

    @property
    def mana(self) -> int:
        """The mana that it usually takes. A spell that other cards make cheaper is on curve on its turn."""
        return self.cost.usual_on(self.turn).mana

    @property
    def value(self) -> int:
        """The mana value of what is usually paid."""
        return self.mana if self.feeding else self.written.value

    @property
    def question(self) -> Question:
        return self.cost, self.turn

    @property
    def copies(self) -> int:
        """The copies that count towards the deck's average."""
        return self.card.count if self.judged and self.card.zone in PLAYED else 0

    @property
    def reason(self) -> str:
        return self.why if self.judged else f"not judged: {self.why}"

    def on_turn(self, turn: int | None) -> "Wanted":
        """The spell as wanted on another turn, if one is given."""
        return replace(self, turn=turn) if turn else self
