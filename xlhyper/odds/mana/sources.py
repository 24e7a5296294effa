"""Lands, and the searches that find them. `notation/` reads and writes these records as words."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from xlhyper.odds.mana.costs import FIVE_COLORS, Colors, Cost, Signs
from xlhyper.odds.mana.ways import ANY_LAND, NO_COLORS, Among, LandHelp, Mana, SpellKinds, Way, makes

LAND_TYPES = ("tower", "mine", "plant", "gate", "desert", "cave", "town", "sphere", "lair", "locus", "urza")
CARD_SORTS = ("snow", "artifact", "enchantment", "creature")  # which a spell can be too
SORTS = (*LAND_TYPES, *CARD_SORTS)
LAND_DROP = "drop"  # a sign that every land shows on the turn that it is played
LEGEND = "legend"  # with its name after it, the sign of a legend that a deck has several of
PLENTY = 8  # a land with so many copies is taken never to run out
SAGA_TURNS = 3


class Sought(NamedTuple):
    """The cards of the library that a search may take."""

    signs: Signs = NO_COLORS  # any of these, or any land if there are none
    basic: bool = False
    untapped: bool = False  # only one that always enters so

    def among(self, lands: Iterable[Land], colors: Colors) -> list[Land]:
        """The lands that the search finds, of those that make none of the five colors but these."""
        return [land for land in lands if land.colors & set(FIVE_COLORS) <= colors and self._finds(land)]

    def _finds(self, land: Land) -> bool:
        # A land that takes its type in play, as Urborg does, has none in the library.
        types = {face.types for face in land.faces if face.types and not face.spreads}
        signs = land.faces[0].sorts.union(*types) if len(types) == 1 else land.faces[0].sorts
        is_basic = all(face.basic for face in land.faces)
        if self.untapped and any(face.entry != Face(()) for face in land.faces):
            return False
        if is_basic:
            signs |= {"basic"}
        if land.fetches or land.is_a_spell:
            return False
        if self.basic and not is_basic:
            return False
        return not self.signs or bool(signs & self.signs)


class Toll(NamedTuple):
    """What it costs to play a land. One whose toll cannot be paid would be lost, and so is not played."""

    mana: int = 0
    lands: int = 0  # that are sacrificed, or returned by a bounce land
    types: Colors = NO_COLORS  # each of those must have one of these basic land types
    untapped: bool = False  # so they cannot be tapped for mana first
    exiles: SpellKinds = ()  # such a card from the hand


class PaidSearch(NamedTuple):
    """A search for which a land is tapped and sacrificed, as Myriad Landscape is, or discarded, as Ash Barrens is."""

    cost: Cost
    finds: tuple[Find, ...]
    from_hand: bool = False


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
    checks: int = 1  # the lands that `check` asks for
    early: int = 0  # untapped only up to this turn
    shows: SpellKinds = ()  # untapped while the hand holds such a card
    toll: Toll | None = None
    search: PaidSearch | None = None
    helps: LandHelp | None = None
    discount: Way | None = None  # spells that its mana suits cost so much less
    legend: str = ""  # its sign. A second copy makes mana on the turn that it is played, and no more
    saga: bool = False  # it is gone after its third turn, on which it finds a trinket
    fleeting: bool = False  # it is gone once another land is played
    needs: Signs = NO_COLORS  # it is gone after a turn that ends with no such card of yours

    @property
    def colors(self) -> Colors:
        """The colors that it can ever make, but for a color that costs an extra mana."""
        colors = self.verge.union(*self.mana)
        if not self.ways:
            return colors
        return colors.union(*(way.colors for way in self.ways if way.gain > 0 or way.each))

    @property
    def most(self) -> int:
        """The most mana that it adds. One that counts your cards is taken to count one."""
        return max([len(self.mana), *(1 if way.each else way.gain for way in self.ways)])

    @property
    def signs(self) -> Signs:
        """What other cards notice of it, once it is in play."""
        own = self.verge.union(*self.mana, *(way.colors for way in self.ways if not way.borrowed))
        signs = {ANY_LAND, LAND_DROP, *self.types, *self.sorts}
        signs |= {makes(sort, color) for sort in (ANY_LAND, *self.sorts) for color in own}
        signs |= {f"spreads {color}" for color in self.types if self.spreads}
        if self.basic:
            signs.add("basic")
        if self.helps:
            signs.add(self.helps.sign)
        if self.legend:
            signs.add(self.legend)
        return frozenset(signs)

    @property
    def entry(self) -> Face:
        """A face with only the conditions on which this one enters untapped. `Face(())` has none."""
        entry = Face((), NO_COLORS, False, self.tapped, self.fast, self.slow, self.check, self.battle, self.reveal)
        return entry._replace(checks=self.checks, early=self.early, shows=self.shows)

    @property
    def terms(self) -> Face:
        """A face with only this one's terms: what it costs to play, how long it stays, and its discount.

        A bounce land's toll is spelled out.
        """
        toll = self.toll or (Toll(lands=1) if self.bounce else None)
        stays = Face((), legend=self.legend, saga=self.saga, fleeting=self.fleeting, needs=self.needs)
        return stays._replace(bounce=self.bounce, toll=toll, discount=self.discount)

    @property
    def may_leave(self) -> bool:
        """Whether its own text takes it out of play, sooner or later."""
        is_given_up = any(way.sacrifices for way in self.ways) or (self.search and not self.search.from_hand)
        return bool(self.saga or self.fleeting or self.needs or is_given_up)

    @property
    def needs_types(self) -> bool:
        """Whether it matters which other lands there are, and not just how many."""
        return bool(self.check or self.battle or self.reveal or self.verge)

    @property
    def can_be_counted(self) -> bool:
        """Whether it makes one mana at most, and minds nothing but how many other lands there are."""
        plain = Face(self.mana[:1], self.types, self.basic, self.tapped, self.fast, self.slow, sorts=self.sorts)
        return self == plain

    def tapped_beside(self, lands: int) -> bool:
        """Whether it enters tapped beside so many other lands, in a game that has made one land drop a turn."""
        is_late = (self.fast is not None and lands > self.fast) or 0 < self.early <= lands
        return self.tapped or lands < self.slow or is_late

    def every_way(self, spread: Colors, helps: Iterable[LandHelp] = ()) -> list[Way]:
        """Every way to tap it, in a deck whose cards may spread these types and give this help."""
        ways = [Way(self.mana), *(each for way in self.ways if not way.new for each in way.spelled_out())]
        ways += [Way((self.colors,), (self.verge,))] if self.verge else []
        ways += [Way((frozenset(color),), (frozenset({f"spreads {color}"}),)) for color in sorted(spread)]
        for land_help in helps:
            if not land_help.colors:
                continue
            sign = frozenset({land_help.sign})
            if land_help == self.helps:  # it takes a second copy to help the first
                ways.append(Way((land_help.colors,), among=(Among(sign, 2),)))
            elif land_help.sort in self.signs:
                ways.append(Way((land_help.colors,), beside=(sign,)))
        return ways


def legend_among(signs: Signs) -> Signs:
    """The one of a card's signs that only its other copies have, if there is one."""
    return frozenset(sign for sign in signs if sign.startswith(f"{LEGEND} "))


def spread_by(lands: Iterable[Land]) -> Colors:
    """The basic land types that these lands give to every land, as Urborg does."""
    return NO_COLORS.union(*(face.types for land in lands for face in land.faces if face.spreads))


class Land(NamedTuple):
    """A card that can be played as a land."""

    faces: tuple[Face, ...]  # one is chosen as it is played
    is_a_spell: bool = False  # it is a land only on its back, so no search finds it

    @property
    def colors(self) -> Colors:
        """The colors that it can ever make."""
        return NO_COLORS.union(*(face.colors for face in self.faces))

    @property
    def can_be_counted(self) -> bool:
        return all(face.can_be_counted for face in self.faces)

    @property
    def searches(self) -> list[tuple[Sought, Colors]]:
        """What it may find, and the colors that such a land may have."""
        finds = [find for face in self.faces if face.search for find in face.search.finds]
        paid_for = [(find.fetches, find.mana[0]) for find in finds if find.fetches]
        return [(face.fetches, face.colors) for face in self.faces if face.fetches] + paid_for

    @property
    def fetches(self) -> bool:
        return any(face.fetches for face in self.faces)

    @property
    def ways(self) -> list[Way]:
        return [way for face in self.faces for way in (*face.ways, face.discount) if way]

    @property
    def at_most(self) -> Mana:
        """An upper bound on the mana that it can add to any one turn."""
        colors = self.colors.union(*(way.colors for way in self.ways))
        return (colors,) * max(face.most for face in self.faces)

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
    alike: bool = False  # it is of the same kind as the land that was found just before

    @property
    def land(self) -> Land:
        """A basic that has the types of its colors."""
        return Land((Face(self.mana, NO_COLORS.union(*self.mana) & set(FIVE_COLORS), basic=True),))
