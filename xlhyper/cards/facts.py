"""What a card's rules text comes to, whatever the deck. The card table stores these records.

A *stand-in* holds the place of what only a deck can tell, such as the commander's colors. `mana_base.py` settles it.
A *sign* is a word by which one card looks for another: G for a Forest, or basic, gate or artifact.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

from xlhyper.cards.caveats import Caveat
from xlhyper.cards.printed import BASIC_TYPES, Printed
from xlhyper.odds.mana.costs import FIVE_COLORS, Colors, Cost, Feeding, parse_cost
from xlhyper.odds.mana.karsten import CHEAP_MANA
from xlhyper.odds.mana.sources import Face, Sought
from xlhyper.odds.mana.spells import Spell
from xlhyper.odds.mana.ways import SpellKinds

# Stand-ins among the letters of a mana: the commander's colors, those of your other lands, and a color that you choose.
COMMANDERS, BORROWED, CHOSEN = "commander's", "borrowed", "chosen"
TRIBE = "tribe"  # the stand-in among a spell's traits, for a creature type that you choose

ANY: Colors = frozenset(FIVE_COLORS)
FREE = Cost(0)


def sign_of(word: str) -> str:
    """The sign of a word from a type line. Forest is G, Urza's is urza, and Power-Plant is plant."""
    return BASIC_TYPES.get(word) or word.lower().removeprefix("power-").removesuffix("'s")


@dataclass(frozen=True)
class Search:
    """Which lands a card may find, and what becomes of them."""

    kinds: frozenset[str] = frozenset()
    """Words of a type line, such as Forest, Gate or Snow, any of which will do. Empty for any land."""
    basic: bool = False
    into_play: int = 0
    to_hand: int = 0
    tapped: bool = False
    slow: int = 0
    """The other lands that you need, for the one found to be untapped."""
    price: Cost = FREE
    """The mana that the search costs, if it is an ability."""
    one_of_each: bool = False
    """It finds a land of each of its kinds."""
    alike: bool = False
    """The lands that it finds must share a type."""

    @property
    def sought(self) -> Sought:
        return Sought(frozenset(map(sign_of, self.kinds)), self.basic)

    def finds(self, types: frozenset[str]) -> bool:
        """Whether it finds a card with these types."""
        return "Land" in types and (not self.basic or "Basic" in types) and (not self.kinds or bool(self.kinds & types))


@dataclass(frozen=True)
class LandColors:
    """Where a land's colors come from."""

    own: Colors = frozenset()
    """The colors that it makes by itself, with S for a snow land."""
    searches: tuple[Search, ...] = ()
    borrows: tuple[Search, ...] = ()
    """It makes what these other lands of yours make."""
    follows_commander: bool = False


class Company(NamedTuple):
    """The other cards that an additional cost takes."""

    kinds: SpellKinds
    cards: int = 1


@dataclass(frozen=True)
class LandFacts:
    """The ways to play a land, and its caveats."""

    faces: tuple[Face, ...]
    """Each way to play it, but for its searches. Their mana may hold stand-ins."""
    searches: tuple[Search, ...] = ()
    """One with no price makes it a fetchland."""
    bond: bool = False
    """Untapped only with two or more opponents."""
    caveats: tuple[Caveat, ...] = ()
    colors: LandColors = LandColors()
    does_more: bool = False
    """Whether it is played for anything besides its mana."""
    tribes: frozenset[str] = frozenset()
    """The only creature types that it may name, if it has a list."""
    has_a_gift: bool = False
    """Whether it has a small bonus, such as scry, surveil, life or cycling."""
    costs_life: bool = False


@dataclass(frozen=True)
class SpellFacts:
    """A spell's ramp or card draw, and its caveats."""

    spell: Spell | None = None
    """Its mana may hold stand-ins, and its cost leaves out casting it."""
    search: Search | None = None
    is_cast: bool = True
    """False if it works from the hand, as a landcycler does."""
    caveats: tuple[Caveat, ...] = ()


@dataclass(frozen=True)
class Free:
    """A way to play a card for no mana."""

    how: str


@dataclass(frozen=True)
class Cheaper:
    """A lower cost that a card may be played for, such as warp."""

    how: str
    cost: str
    needs_a_turn: bool = False
    """Whether it takes a turn to set up, as madness does."""
    is_cast: bool = True


@dataclass(frozen=True)
class Fed:
    """A discount by which each of some other cards takes generic mana off a cost, as with affinity."""

    how: str
    feeding: Feeding


@dataclass(frozen=True)
class Domain:
    """A discount by which each basic land type takes generic mana off a cost."""

    each: int


@dataclass(frozen=True)
class Unforeseeable:
    """Any other discount, which cannot be counted."""


OtherCost = Free | Cheaper | Fed | Domain | Unforeseeable


@dataclass(frozen=True)
class Extra:
    """One way to pay what a spell asks on top of its mana cost, such as a spree mode or a sacrifice."""

    how: str
    mana: str = ""
    company: Company | None = None
    """The other cards that it takes, where mana could be paid in their place."""
    from_hand: bool = False
    """Whether those are only shown, so that they need not have been played."""


@dataclass(frozen=True)
class CardFacts(Printed):
    """A card, and all that its rules text says of mana. From the table, its faces have no text."""

    land: LandFacts | None = None
    spell: SpellFacts = SpellFacts()
    # A user may type another cost, so these are kept too, where they differ.
    when_cheap: SpellFacts | None = None
    """What it does for a low cost, since only cheap card draw is counted."""
    with_no_cost: SpellFacts | None = None
    """What it does with no cost, or with X in its cost."""
    other_costs: tuple[OtherCost, ...] = ()
    extras: tuple[Extra, ...] = ()
    """One of these must be paid too."""
    needs_a_target: bool = False
    """Whether it needs a creature or a spell to target, of which there is none on the first turn."""
    puts_into_play: SpellKinds = ()
    """The other cards that it puts into play whatever they cost, as Reanimate does."""
    land_searches: tuple[Search, ...] = ()
    """The kinds of land that it can ever search its owner's library for, whether or not that is counted."""
    is_devoid: bool = False
    can_command: bool = False
    has_partner: bool = False
    """It may be one of two commanders."""
    is_companion: bool = False

    def __hash__(self) -> int:
        return hash(self.name)

    @property
    def fed(self) -> Fed | None:
        """How other cards make it cheaper, if they do."""
        return next((way for way in self.other_costs if isinstance(way, Fed)), None)

    def cast_for(self, cost: str | None) -> SpellFacts:
        """What the spell does, with its whole price. A `cost` other than the printed one is taken as that price."""
        typed = parse_cost(cost or "")
        if not cost or "X" in typed.symbols:
            return self.with_no_cost or self.spell
        facts = self.when_cheap if self.when_cheap and typed.value <= CHEAP_MANA else self.spell
        price = typed.paid
        if not facts.spell or (cost == self.cost and not facts.is_cast):
            return facts
        if cost == self.cost:
            extra = facts.spell.cost
            price = price._replace(generic=price.generic + extra.generic, symbols=price.symbols + extra.symbols)
        return replace(facts, spell=replace(facts.spell, cost=price))
