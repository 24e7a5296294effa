"""Mana, and the lands that make it. `notation/mana_words.py` reads and writes these records as text."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from xlhyper.odds.mana.costs import FIVE_COLORS, Colors, Traits

# An entry for each mana, with the colors that it can be: Sol Ring's is ({C}, {C}).
Mana = tuple[Colors, ...]

# What other cards notice of a land: its basic land types by their colors, "basic", and any of SORTS.
Signs = frozenset[str]

# A spell is of these kinds if it has all the traits of any one: instant or sorcery is ({instant}, {sorcery}).
SpellKinds = tuple[Traits, ...]

NO_COLORS: Colors = frozenset()
SORTS = ("tower", "mine", "plant", "gate", "desert", "cave", "town", "sphere", "lair", "locus")
PLENTY = 8  # a land with so many copies is taken never to run out


def suits(only_for: SpellKinds, traits: Traits) -> bool:
    """Whether a spell with these traits may use mana that is only for those kinds. With no kinds, any may."""
    return not only_for or any(kind <= traits for kind in only_for)


class Way(NamedTuple):
    """A way to tap for mana that is not always open."""

    mana: Mana
    beside: tuple[Signs, ...] = ()  # for each, you need a land with one of those signs
    only_for: SpellKinds = ()
    borrowed: bool = False  # each color only if a land of yours can make it
    new: bool = False  # on the turn that the land enters, in place of its other ways

    def suits(self, traits: Traits) -> bool:
        return suits(self.only_for, traits)

    def by_color(self) -> list[Way]:
        """With `borrowed` spelled out."""
        if not self.borrowed:
            return [self]
        return [Way((frozenset(color),), (frozenset({f"makes {color}"}),)) for color in sorted(self.mana[0])]


class Sought(NamedTuple):
    """The cards of the library that a search may take."""

    signs: Signs = NO_COLORS  # any of these, or any land if there are none
    basic: bool = False

    def among(self, lands: Iterable[Land], colors: Colors) -> list[Land]:
        """Those that it finds, and that make none of the five colors but these."""
        return [land for land in lands if land.colors & set(FIVE_COLORS) <= colors and self._finds(land)]

    def _finds(self, land: Land) -> bool:
        # A land that takes its type in play, as Urborg does, has none in the library.
        types = {face.types for face in land.faces if face.types and not face.spreads}
        signs = land.faces[0].sorts.union(*types) if len(types) == 1 else land.faces[0].sorts
        is_basic = all(face.basic for face in land.faces)
        return not land.fetches and (is_basic or not self.basic) and bool(signs & self.signs or not self.signs)


class Face(NamedTuple):
    """One way to play a land. It enters untapped only if each of its conditions holds."""

    mana: Mana
    types: Colors = NO_COLORS  # its basic land types, by their colors
    basic: bool = False
    tapped: bool = False
    fast: int | None = None  # with at most so many other lands
    slow: int = 0  # with at least so many
    check: Colors = NO_COLORS  # beside a land with one of these types
    battle: int = 0  # beside so many basic lands
    reveal: Colors = NO_COLORS  # while the hand holds a land with one of these types
    verge: Colors = NO_COLORS  # it makes all of these, and not just `mana`, beside a land with one of their types
    ways: tuple[Way, ...] = ()  # besides `mana`
    fetches: Sought | None = None  # it becomes a card of the library, which has no color that `mana` lacks
    bounce: bool = False  # as it enters, a land goes back to the hand
    spreads: bool = False  # every land gains its types
    sorts: Signs = NO_COLORS

    @property
    def colors(self) -> Colors:
        """All that it can ever make."""
        colors = self.verge.union(*self.mana)
        return colors.union(*(mana for way in self.ways for mana in way.mana)) if self.ways else colors

    @property
    def most(self) -> int:
        """The most mana that it can ever make."""
        return max([len(self.mana), *(len(way.mana) for way in self.ways)])

    @property
    def signs(self) -> Signs:
        own = self.verge.union(*self.mana, *(mana for way in self.ways if not way.borrowed for mana in way.mana))
        spread = (f"spreads {color}" for color in self.types if self.spreads)
        return self.types.union(self.sorts, ["basic"] * self.basic, spread, (f"makes {color}" for color in own))

    @property
    def entry(self) -> Face:
        """Only the conditions on which it enters untapped."""
        return Face((), NO_COLORS, False, self.tapped, self.fast, self.slow, self.check, self.battle, self.reveal)

    @property
    def needs_types(self) -> bool:
        """Whether it matters which other lands there are, and not just how many."""
        return bool(self.check or self.battle or self.reveal or self.verge)

    @property
    def can_be_counted(self) -> bool:
        """Whether it makes one mana at most, and minds nothing but how many other lands there are."""
        is_special = self.ways or self.fetches or self.bounce or self.spreads
        return len(self.mana) <= 1 and not self.needs_types and not is_special

    def tapped_beside(self, lands: int) -> bool:
        """Whether the number of other lands alone makes it enter tapped."""
        return self.tapped or lands < self.slow or (self.fast is not None and lands > self.fast)

    def every_way(self, spread: Colors) -> list[Way]:
        """To tap it, in a deck whose lands may spread these types."""
        ways = [Way(self.mana), *(each for way in self.ways if not way.new for each in way.by_color())]
        ways += [Way((self.colors,), (self.verge,))] if self.verge else []
        return ways + [Way((frozenset(color),), (frozenset({f"spreads {color}"}),)) for color in sorted(spread)]


def spread_by(lands: Iterable[Land]) -> Colors:
    return NO_COLORS.union(*(face.types for land in lands for face in land.faces if face.spreads))


class Land(NamedTuple):
    faces: tuple[Face, ...]  # one is chosen as it is played

    @property
    def colors(self) -> Colors:
        """All that it can ever make."""
        return NO_COLORS.union(*(face.colors for face in self.faces))

    @property
    def can_be_counted(self) -> bool:
        return all(face.can_be_counted for face in self.faces)

    @property
    def searches(self) -> list[tuple[Sought, Colors]]:
        """What it may find, and the colors that such a land may have."""
        return [(face.fetches, face.colors) for face in self.faces if face.fetches]

    @property
    def fetches(self) -> bool:
        return any(face.fetches for face in self.faces)

    @property
    def ways(self) -> list[Way]:
        return [way for face in self.faces for way in face.ways]

    @property
    def at_most(self) -> Mana:
        """No less than it can add to any one turn."""
        return (self.colors,) * max(len(face.mana) for face in self.faces)

    @property
    def is_slow(self) -> bool:
        """Whether it can give no mana on the turn that it is drawn."""
        return all(face.tapped for face in self.faces)


class Find(NamedTuple):
    """A land that a spell searches for."""

    mana: Mana
    tapped: bool = False
    to_hand: bool = False
    fetches: Sought | None = None  # a card of the library, as for a Face. Otherwise `land`, which never runs out

    @property
    def land(self) -> Land:
        """A basic that has the types of its colors."""
        return Land((Face(self.mana, NO_COLORS.union(*self.mana) & set(FIVE_COLORS), basic=True),))
