"""A deck's lands with fewer rules, whose chances are always quick to count."""

from collections import Counter
from collections.abc import Callable
from functools import lru_cache

from xlhyper.odds import work
from xlhyper.odds.mana.costs import Colors, Cost
from xlhyper.odds.mana.exact.castable import castable
from xlhyper.odds.mana.library import Library
from xlhyper.odds.mana.sources import NO_COLORS, Face, Land


def untapped(land: Land) -> Face:
    """One mana of any of its colors."""
    return Face((land.colors,) if land.colors else ())


def roughly(land: Land) -> Face:
    """The same, but tapped, fast or slow as it is. A condition on other lands' types is taken as met."""
    quickest = min(land.faces, key=lambda face: (face.tapped, face.slow, face.fast is not None))
    return untapped(land)._replace(tapped=quickest.tapped, fast=quickest.fast, slow=quickest.slow)


def with_one_mana(land: Land) -> Land:
    """A land's second mana is ramp, and so is the land that a bounce land gives back."""

    def one_mana(face: Face) -> Face:
        ways = (way._replace(mana=(NO_COLORS.union(*way.mana),)) for way in face.ways)
        mana = (NO_COLORS.union(*face.mana),) if face.bounce else face.mana[:1]
        return face._replace(mana=mana, ways=tuple(way for way in ways if way.new or way.mana != mana), bounce=False)

    return Land(tuple(map(one_mana, land.faces)))


def at_once(land: Land) -> Land:
    """With the conditions on its colors, but with none on how it enters."""
    faces = (face._replace(tapped=False, fast=None, slow=0, battle=0) for face in land.faces)
    return Land(tuple(face._replace(check=NO_COLORS, reveal=NO_COLORS) for face in faces))


def lands_alone(library: Library, change: Callable[[Land], Land] = with_one_mana) -> Library:
    """With no ramp or card draw, and each land changed so."""
    return library.of_lands((copies, change(land)) for copies, land in library.lands)


class SimplerLands:
    """A library's lands alone, each taken as `untapped` or as `roughly` has it."""

    def __init__(self, library: Library, taken: Callable[[Land], Face]) -> None:
        self._library = library
        self._faces: Counter[Face] = Counter()
        for copies, land in library.lands:
            self._faces[_taken(taken, land)] += copies
        self._for_colors: dict[Colors, Library] = {}

    def chance(self, cost: Cost, turn: int) -> float:
        wanted = NO_COLORS.union(*cost.symbols)
        if wanted not in self._for_colors:
            # Most trades leave the lands the same as one cost sees them, and so are not counted again.
            kinds: Counter[Land] = Counter()
            for face, copies in self._faces.items():
                kinds[_as_seen(face, wanted)] += copies
            lands = sorted(((copies, land) for land, copies in kinds.items()), key=hash)
            self._for_colors[wanted] = self._library.of_lands(lands)
        return _chance(self._for_colors[wanted], cost, turn)


@lru_cache(maxsize=4096)
def _taken(taken: Callable[[Land], Face], land: Land) -> Face:
    return taken(land)


@lru_cache(maxsize=4096)
def _as_seen(face: Face, wanted: Colors) -> Land:
    return Land((face._replace(mana=tuple(colors & wanted or frozenset("*") for colors in face.mana)),))


@lru_cache(maxsize=8192)
@work.apart()
def _chance(library: Library, cost: Cost, turn: int) -> float:
    return float(castable(library, cost, turn))
