"""Mana, and the ways in which a land or a spell is tapped for it."""

from __future__ import annotations

from typing import NamedTuple

from xlhyper.odds.mana.costs import IDLE, UNCAST, Colors, Cost, Signs, Traits, spelled

# An entry for each mana, with the colors that it can be: Sol Ring's is ({C}, {C}).
Mana = tuple[Colors, ...]

# A spell is of these kinds if it has all the traits of any one: instant or sorcery is ({instant}, {sorcery}).
SpellKinds = tuple[Traits, ...]

NO_COLORS: Colors = frozenset()
ANY_LAND = "land"  # the sign that every land has

_MOST_COUNTED = 8  # cards, for a source that makes mana for each


def suits(only_for: SpellKinds, traits: Traits) -> bool:
    """Whether a spell with these traits may use mana that is only for those kinds. With no kinds, any may."""
    return not only_for or (UNCAST not in traits and any(kind <= traits for kind in only_for))


class Among(NamedTuple):
    """What a way may need in play: so many of your cards, each with one of these signs."""

    signs: Signs
    cards: int = 1

    @property
    def taps(self) -> bool:
        """Whether such a card is tapped, as a creature is for Springleaf Drum."""
        return not self.signs.isdisjoint(IDLE.values())


class Way(NamedTuple):
    """A way to tap for mana that is not always open, or not always wise."""

    mana: Mana
    beside: tuple[Signs, ...] = ()  # for each, you need a land with one of those signs
    only_for: SpellKinds = ()
    borrowed: bool = False  # each color only if a land of yours can make it. With `beside`, a land of that sort
    new: bool = False  # on the turn that the land enters, in place of its other ways
    among: tuple[Among, ...] = ()  # you need all of these
    each: Signs = NO_COLORS  # the mana comes once for each card of yours with one of these signs
    price: Cost | None = None  # what a filter takes in
    one_color: bool = False  # all its mana is of the same color
    chosen: bool = False  # one of its colors is named for good, as its spell is cast
    uses: int = 0  # it works only so many times
    sacrifices: bool = False  # and after the last, its land is gone

    def suits(self, traits: Traits) -> bool:
        return suits(self.only_for, traits)

    @property
    def colors(self) -> Colors:
        """The colors that it can make."""
        return NO_COLORS.union(*self.mana)

    @property
    def gain(self) -> int:
        """The mana that it makes, less what it takes in."""
        return len(self.mana) - (self.price.mana if self.price else 0)

    @property
    def takes_a_choice(self) -> bool:
        """Whether it matters when a source is tapped so, or for what. Such mana cannot simply wait in a pool."""
        return bool(self.price or self.one_color or self.uses or self.among or self.each)

    def spelled_out(self) -> list[Way]:
        """Plainer ways that come to the same: with no `borrowed`, `one_color` or `each`."""
        if self.borrowed:
            sorts = sorted(self.beside[0]) if self.beside else [ANY_LAND]
            makers = {color: frozenset(makes(sort, color) for sort in sorts) for color in sorted(self.colors)}
            return [Way((frozenset(color),), (signs,)) for color, signs in makers.items()]
        if self.one_color:
            plain = self._replace(one_color=False, price=self.price or Cost(0))  # so that it still takes a choice
            return [way for color in spelled(self.colors - {"S"}) for way in plain.in_color(color).spelled_out()]
        if self.each:
            plain = self._replace(each=NO_COLORS)
            counts = range(1, _MOST_COUNTED + 1)
            return [plain._replace(mana=self.mana * n, among=(*self.among, Among(self.each, n))) for n in counts]
        return [self]

    def in_color(self, color: str) -> Way:
        """The way with all its mana of that color."""
        return self._replace(mana=tuple(colors & {color, "S"} for colors in self.mana), chosen=False)


def makes(sort: str, color: str) -> str:
    """The sign of a land of that sort which could make that color."""
    return f"{sort} makes {color}"


class LandHelp(NamedTuple):
    """What a card does for your other lands of one sort: they make these colors too, or with none, enter untapped."""

    sort: str = ANY_LAND
    colors: Colors = NO_COLORS

    @property
    def sign(self) -> str:
        """The sign by which those lands know that the card is in play."""
        return f"helps {self.sort} {spelled(self.colors)}"
