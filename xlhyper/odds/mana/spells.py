"""What a spell can do for mana: a small class for each effect.

An effect says what casting it does, as a `Step`, which the player then follows.
"""

from __future__ import annotations

from dataclasses import dataclass
from itertools import chain
from typing import ClassVar, NamedTuple

from xlhyper.odds.mana.costs import IDLE, Colors, Cost, Signs, spelled
from xlhyper.odds.mana.sources import Find, Land, Sought
from xlhyper.odds.mana.ways import NO_COLORS, LandHelp, Mana, SpellKinds, Way


class Reserve(NamedTuple):
    """A source that is kept out of the pool until it is tapped, since what it gives may change."""

    ways: tuple[Way, ...]
    once: bool = False  # tapping it uses it up
    is_discount: bool = False  # it is never tapped, and pays generic mana of every spell that it suits

    @property
    def at_most(self) -> Mana:
        """An upper bound on the mana that it can add to any one turn."""
        colors = NO_COLORS.union(*(mana for way in self.ways for mana in way.mana))
        return (colors,) * max(len(way.mana) for way in self.ways)

    def in_each_color(self) -> tuple[Reserve, ...]:
        """The source that it becomes with each color that may be named for it."""
        colors = spelled(color for way in self.ways if way.chosen for color in way.colors - {"S"})
        return tuple(
            Reserve(tuple(way.in_color(color) if way.chosen else way for way in self.ways)) for color in colors
        )


class Step(NamedTuple):
    """What happens once a spell has been paid for."""

    now: Mana = ()  # for this turn
    later: Mana = ()  # for each turn after it
    finds: tuple[Find, ...] = ()
    takes: int = 0  # card draw takes so many
    looks: int = 0  # of so many cards
    reserves: tuple[Reserve, ...] = ()
    waits: bool = False  # those work from the next turn
    drops: int = 0  # more lands that may be played this turn
    tapped_drops: int = 0  # the same, but they enter tapped
    later_drops: int = 0  # and on each turn after it
    gives_up: str = ""  # "land", or a colored "card", whose colors are all that it then makes
    leaves: Spell | None = None  # an ability, to be paid for when you like
    takes_only: SpellKinds = ()  # card draw takes no other cards
    discards: int = 0  # and then you give up so many
    helps: LandHelp | None = None
    enchants: Colors = NO_COLORS  # it can be cast only beside a land with one of these types
    landless: bool = False  # or only with no land in the hand


@dataclass(frozen=True)
class Spell:
    """Ramp or card draw."""

    word: ClassVar[str] = ""  # with which its words begin
    cost: Cost

    @property
    def step(self) -> Step:
        raise NotImplementedError

    @property
    def effects(self) -> list[Spell]:
        """The spell itself, and what else it does at the same cost."""
        also = getattr(self, "also", None)
        return [self, *also.effects] if also else [self]

    @property
    def draws(self) -> bool:
        return self.step.takes > 0

    @property
    def ramps(self) -> bool:
        """Whether it does anything for mana but draw cards."""
        return self.step._replace(takes=0, looks=0, takes_only=(), discards=0) != Step()

    @property
    def ways(self) -> list[Way]:
        return [way for reserve in self.step.reserves for way in reserve.ways]

    @property
    def searches(self) -> list[tuple[Sought, Colors]]:
        """What it may find, and the colors that such a land may have."""
        return [(find.fetches, find.mana[0]) for find in (self.step.leaves or self).step.finds if find.fetches]

    @property
    def signs(self) -> Signs:
        """What other cards notice of it, once it has been cast. A permanent that may be used up shows nothing."""
        step, traits = self.step, self.cost.traits
        if traits & {"instant", "sorcery"}:
            return traits & {"instant", "sorcery"}
        is_a_ritual = step.now and not step.later
        is_used_up = is_a_ritual or step.finds or step.leaves or any(way.uses for way in self.ways)
        if is_used_up or any(reserve.once for reserve in step.reserves):
            return NO_COLORS
        is_idle = not step.later and all(reserve.is_discount for reserve in step.reserves)
        idle = {sign for kind, sign in IDLE.items() if is_idle and kind in traits}
        return traits | idle | ({step.helps.sign} if step.helps else set())

    @property
    def gives(self) -> int:
        """The lasting mana that it adds."""
        step = self.step
        kept = sum(max(way.gain for way in reserve.ways) for reserve in step.reserves if not reserve.once)
        by_its_ability = step.leaves.gives if step.leaves else 0
        return len(step.later) + len(step.finds) + kept + step.later_drops + by_its_ability

    @property
    def at_most(self) -> Mana:
        """An upper bound on the mana that it can add to any one turn."""
        step = self.step
        parts = [*(find.mana for find in step.finds), *(reserve.at_most for reserve in step.reserves)]
        own = step.now or step.later
        by_its_ability = step.leaves.at_most if step.leaves else ()
        return (*own, *chain(*parts), *by_its_ability)


@dataclass(frozen=True)
class PlainCard(Spell):
    """A card that does nothing for mana, but that another may take or ask to see. Its cost only holds its traits."""

    @property
    def step(self) -> Step:
        return Step()


@dataclass(frozen=True)
class Feeder(PlainCard):
    """Ornithopter: it is worth casting only for a card that counts such cards, as affinity does. Its cost is real."""


@dataclass(frozen=True)
class MakesMana(Spell):
    """A spell that makes its own mana."""

    mana: Mana

    def _every_turn(self, other_ways: tuple[Way, ...], *, waits: bool) -> Step:
        if other_ways:
            ways = (Way(self.mana), *(each for way in other_ways for each in way.spelled_out()))
            return Step(reserves=(Reserve(ways),), waits=waits)
        return Step(now=() if waits else self.mana, later=self.mana)


@dataclass(frozen=True)
class Rock(MakesMana):
    """Sol Ring: mana on every turn."""

    word = "rock"
    tapped: bool = False
    other_ways: tuple[Way, ...] = ()
    enchants: Colors = NO_COLORS

    @property
    def step(self) -> Step:
        return self._every_turn(self.other_ways, waits=self.tapped)._replace(enchants=self.enchants)


@dataclass(frozen=True)
class Creature(MakesMana):
    """Llanowar Elves: mana from the next turn."""

    word = "creature"
    other_ways: tuple[Way, ...] = ()

    @property
    def step(self) -> Step:
        return self._every_turn(self.other_ways, waits=True)


@dataclass(frozen=True)
class Mox(MakesMana):
    """Mox Diamond: a rock that takes a land from the hand. Chrome Mox takes a colored card."""

    word = "mox"
    takes: str

    @property
    def step(self) -> Step:
        return Step(now=self.mana, later=self.mana, gives_up=self.takes)


@dataclass(frozen=True)
class Treasures(Spell):
    """Strike It Rich, or Mana Vault: each is used once, on any turn."""

    word = "treasure"
    each: tuple[Mana, ...]
    tapped: bool = False

    @property
    def step(self) -> Step:
        return Step(reserves=tuple(Reserve((Way(mana),), once=True) for mana in self.each), waits=self.tapped)


@dataclass(frozen=True)
class Discount(Spell):
    """Ruby Medallion: spells of some kinds cost less."""

    word = "discount"
    less: int
    only_for: SpellKinds = ()

    @property
    def step(self) -> Step:
        generic_mana = Way((NO_COLORS,) * self.less, only_for=self.only_for)
        return Step(reserves=(Reserve((generic_mana,), is_discount=True),))


@dataclass(frozen=True)
class ExtraDrops(Spell):
    """Exploration on each turn, or Arboreal Grazer once: more lands from the hand."""

    word = "drop"
    lands: int
    each_turn: bool = False
    tapped: bool = False

    @property
    def step(self) -> Step:
        if self.tapped:
            return Step(tapped_drops=self.lands)
        return Step(drops=self.lands, later_drops=self.lands if self.each_turn else 0)


@dataclass(frozen=True)
class Ritual(MakesMana):
    """Dark Ritual: mana on the turn that it is cast."""

    word = "once"

    @property
    def step(self) -> Step:
        return Step(now=self.mana)


@dataclass(frozen=True)
class LandSearch(Spell):
    """Rampant Growth. Expedition Map is cast first, and `then` used."""

    word = "search"
    finds: tuple[Find, ...]
    then: Cost | None = None
    landless: bool = False

    @property
    def step(self) -> Step:
        if self.then:
            return Step(leaves=LandSearch(self.then, self.finds), landless=self.landless)
        return Step(finds=self.finds, landless=self.landless)


@dataclass(frozen=True)
class HelpsLands(Spell):
    """Amulet of Vigor. Chromatic Lantern is a rock `also`, at the same cost."""

    word = "help"
    helps: LandHelp
    also: Spell | None = None

    @property
    def step(self) -> Step:
        return (self.also.step if self.also else Step())._replace(helps=self.helps)


@dataclass(frozen=True)
class CardDraw(Spell):
    """Opt takes 1 of 2. Explore is ramp `also`, at the same cost."""

    word = "draw"
    takes: int
    looks: int
    also: Spell | None = None
    takes_only: SpellKinds = ()
    discards: int = 0

    @property
    def step(self) -> Step:
        ramp = self.also.step if self.also else Step()
        return ramp._replace(takes=self.takes, looks=self.looks, takes_only=self.takes_only, discards=self.discards)


Source = Land | Spell
