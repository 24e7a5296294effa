"""The lands and other mana that each game of a batch has, and the costs that they could pay."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache, reduce
from itertools import combinations
from operator import or_

from xlhyper.odds.mana.costs import Colors, Cost, Traits
from xlhyper.odds.mana.sampling.rough.counts import Count, at_least, but, more, plus
from xlhyper.odds.mana.sampling.shuffles import EVERY_GAME
from xlhyper.odds.mana.sources import NO_COLORS, Face, Land, Mana, Signs, Way, spread_by

ByColors = dict[Colors, Count]  # for each set of colors, the mana that can be one of them


@dataclass(eq=False)
class RoughLand:
    """One that may be any of several, as a fetchland may, has the best of each."""

    at_once: list[tuple[Face, Way]]  # its ways on the turn that it is played, each with its conditions for that
    mana: Mana  # on later turns. None of it, if that hangs on its `ways`
    ways: tuple[Way, ...]
    signs: Signs
    amount: int
    bounce: bool

    @classmethod
    def of(cls, faces: Iterable[Face], lands: list[Land]) -> RoughLand:
        faces = [each for face in faces for each in _found_by(face, lands)]
        by_face = [(face.entry, face.every_way(NO_COLORS if face.mana else spread_by(lands))) for face in faces]
        at_once = [(entry, way) for entry, ways in by_face for way in ways if way.mana and not entry.tapped]
        at_once += [(face.entry, way) for face in faces for way in face.ways if way.new]
        ways = tuple(dict.fromkeys(way for _, ways in by_face for way in ways if way.mana))
        mana = max((face.mana for face in faces), key=len, default=())
        mana = mana if len(faces) == 1 else (Land(tuple(faces)).colors,) * len(mana)
        signs, amount = NO_COLORS.union(*(face.signs for face in faces)), max(len(mana), bool(ways))
        changes, bounce = any(way.beside or way.only_for for way in ways), any(face.bounce for face in faces)
        return cls(list(dict.fromkeys(at_once)), () if changes else mana, ways * changes, signs, amount, bounce)


def _found_by(face: Face, lands: list[Land]) -> list[Face]:
    if not face.fetches:
        return [face]
    found = (each for land in face.fetches.among(lands, face.colors) for each in land.faces)
    return [each._replace(tapped=each.tapped or face.tapped, slow=max(each.slow, face.slow)) for each in found]


def any_of(games: Iterable[int]) -> int:
    return reduce(or_, games, 0)


@lru_cache(maxsize=1024)
def needs(cost: Cost) -> dict[Colors, int]:
    """For each set of colors, the symbols that must be one of them. See `pools.py`."""
    symbols = list(dict.fromkeys(cost.symbols))[:6]
    sets = (NO_COLORS.union(*some) for size in range(len(symbols)) for some in combinations(symbols, size + 1))
    return {colors: sum(symbol <= colors for symbol in cost.symbols) for colors in sets}


@lru_cache(maxsize=4096)
def _making(ways: tuple[Way, ...], colors: Colors, traits: Traits) -> list[list[Way]]:
    """For a source's first mana, its second and so on: the ways in which that is of these colors."""
    suited = [way for way in ways if way.suits(traits)]
    places = range(max((len(way.mana) for way in suited), default=0))
    return list(filter(None, ([way for way in suited if way.mana[at:] and way.mana[at] & colors] for at in places)))


class Sources:
    """Every land seen counts for its colors, as the best line plays those that it needs."""

    def __init__(self, costs: Iterable[Cost]) -> None:
        self._most: dict[Colors, int] = {}
        for cost in costs:
            for colors, need in needs(cost).items():
                self._most[colors] = max(need + 1, self._most.get(colors, 0))
        self.now: ByColors = {colors: [] for colors in self._most}
        self.later = self.now
        self.played: Count = []  # lands
        self.signs: dict[str, int] = defaultdict(int)
        self._asked: Traits = frozenset()
        self._making: dict[tuple[Colors, Traits], Count] = {}
        self.changing: dict[tuple[tuple[Way, ...], int], Count] = defaultdict(list)  # by ways, and mana counted anyway

    def with_one(self, counts: ByColors, mana: Iterable[tuple[Colors, int]]) -> ByColors:
        """One mana more, of these colors in these games."""
        letters: dict[str, int] = defaultdict(int)
        for colors, games in mana:
            for letter in colors:
                letters[letter] |= games
        if not letters:
            return counts
        return {
            colors: more(
                count, any_of(letters[letter] for letter in colors if letter in letters), 1, self._most[colors]
            )
            for colors, count in counts.items()
        }

    def with_all(self, counts: ByColors, mana: Mapping[Mana, int]) -> ByColors:
        """No game may be in two of the sets."""
        for place in range(max(map(len, mana), default=0)):
            counts = self.with_one(counts, ((each[place], games) for each, games in mana.items() if len(each) > place))
        return counts

    def _beside(self, signs: Signs) -> int:
        return any_of(self.signs[sign] for sign in signs)

    def spreading(self, colors: Colors) -> int:
        """The games in which every land makes one of these."""
        return any_of(self.signs.get(f"spreads {color}", 0) for color in colors)

    def is_open(self, way: Way) -> int:
        games = at_least(self.played, len(way.beside) + 1) if way.beside else EVERY_GAME
        for signs in way.beside:
            games &= self._beside(signs)
        return games

    def untapped(self, entry: Face) -> int:
        """The games in which such a land would enter untapped now."""
        games = at_least(self.played, max(entry.slow, entry.battle, bool(entry.check)))
        games = games if entry.fast is None else but(games, at_least(self.played, entry.fast + 1))
        for signs in filter(None, (entry.check, entry.reveal, frozenset(["basic"] * bool(entry.battle)))):
            games &= self._beside(signs)
        return games

    def have_colors(self, counts: ByColors, cost: Cost, spent: Colors = NO_COLORS) -> int:
        """The games that could pay its symbols, where one mana of some colors has been spent."""
        games = EVERY_GAME
        for colors, need in needs(cost).items():
            count = plus(counts[colors], self._from_changing(colors, cost.traits), need + 1)
            need += bool(colors & spent)
            games &= at_least(count, need) | self.spreading(colors) & at_least(self.played, need)
        return games

    def _from_changing(self, colors: Colors, traits: Traits) -> Count:
        key = colors, traits & self._asked
        if key not in self._making:
            count: Count = []
            for (ways, _), copies in self.changing.items():
                for unit in _making(ways, *key):
                    making = any_of(map(self.is_open, unit))
                    count = plus(count, [each & making for each in copies], self._most[colors])
            self._making[key] = count
        return self._making[key]

    def add_changing(self, ways: tuple[Way, ...], counted: int, games: int) -> None:
        """A source whose mana hangs on the spell or on other lands, of which so much is counted as any source's is."""
        self.changing[ways, counted] = more(self.changing[ways, counted], games, 1, 4)
        self._asked = self._asked.union(*(kind for way in ways for kind in way.only_for))

    def look_again(self) -> None:
        """What such sources make is remembered until this."""
        self._making.clear()

    def extra(self, cost: Cost | None = None) -> Count:
        """Mana beyond one for each source, and discounts. With no cost, that which any spell can have."""
        count: Count = []
        for (ways, counted), copies in self.changing.items():
            for way in ways:
                if len(way.mana) > counted and way.suits(cost.traits if cost else frozenset()):
                    # Other lands must pay the symbols that this one cannot.
                    others = sum(not symbol & way.mana[0] for symbol in cost.symbols) if cost and counted else 0
                    for place, games in enumerate(copies[: cost.generic if cost and not way.mana[0] else None]):
                        games &= self.is_open(way) & at_least(self.played, place + 1 + max(others, len(way.beside)))
                        count = more(count, games, len(way.mana) - counted)
        return count
