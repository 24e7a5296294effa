"""A deck's lands with fewer rules, whose chances are always quick to count."""

from collections import Counter
from collections.abc import Callable
from functools import lru_cache

from xlhyper.odds import work
from xlhyper.odds.mana.costs import Colors, Cost
from xlhyper.odds.mana.exact.castable import castable
from xlhyper.odds.mana.library import Library
from xlhyper.odds.mana.sources import Face, Land
from xlhyper.odds.mana.ways import NO_COLORS, Way


def untapped(land: Land) -> Face:
    """A land taken as one mana of any of its colors, which enters untapped."""
    return Face((land.colors,) if land.colors else ())


def roughly(land: Land) -> Face:
    """A land taken as one mana of any of its colors, but tapped, fast or slow as it is.

    A condition on other lands' types is taken as met.
    """
    quickest = min(land.faces, key=lambda face: (face.tapped, face.slow, face.fast is not None))
    fast = quickest.early - 1 if quickest.early else quickest.fast
    return untapped(land)._replace(tapped=quickest.tapped, fast=fast, slow=quickest.slow)


def with_one_mana(land: Land) -> Land:
    """A land without its ramp: a second mana, a land that it finds or gives back, or a discount."""

    def one_way(way: Way) -> Way:
        if way.price and not way.each:  # a filter adds one mana at most
            return way
        return way._replace(mana=(way.colors,), one_color=False, each=NO_COLORS, price=None)

    def one_mana(face: Face) -> Face:
        costs_lands = face.bounce or (face.toll and face.toll.lands)
        mana = (face.colors,) if costs_lands else face.mana[:1]
        ways = () if costs_lands else tuple(way for way in map(one_way, face.ways) if way != Way(mana))
        search = face.search and face.search._replace(finds=face.search.finds[:1])
        toll = None if costs_lands else face.toll
        return face._replace(mana=mana, ways=ways, bounce=False, toll=toll, search=search, discount=None)

    return Land(tuple(map(one_mana, land.faces)))


def at_once(land: Land) -> Land:
    """A land with the conditions on its colors, but none on how it enters, when it works or how long it stays."""

    def without_conditions(face: Face) -> Face:
        ways = face.ways
        if not face.mana:
            ways = tuple(way._replace(among=(), uses=0, sacrifices=False) for way in ways)
        plain = Face(face.mana, face.types, face.basic, verge=face.verge, ways=ways, fetches=face.fetches)
        return plain._replace(spreads=face.spreads, sorts=face.sorts, search=face.search, helps=face.helps)

    return Land(tuple(map(without_conditions, land.faces)))


def lands_alone(library: Library, change: Callable[[Land], Land] = with_one_mana) -> Library:
    """The library with no ramp or card draw, and with a `change` made to each land."""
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
        """The chance that these lands pay a cost on a turn."""
        cost = cost.usual_on(turn)._replace(own_card="")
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
    """A land with only the wanted colors. Mana that has none of them is "*", and pays only generic mana."""
    mana = tuple(colors & wanted or frozenset("*") for colors in face.mana)
    return Land((face._replace(mana=mana),))


@lru_cache(maxsize=8192)
@work.apart()
def _chance(library: Library, cost: Cost, turn: int) -> float:
    return float(castable(library, cost, turn))
