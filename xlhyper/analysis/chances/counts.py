"""Exact chances: of a deck as it is, while the work lasts, and of simpler lands, which are always quick."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import lru_cache

from xlhyper.odds import work
from xlhyper.odds.mana import exact
from xlhyper.odds.mana.costs import Colors, Cost
from xlhyper.odds.mana.library import Library
from xlhyper.odds.mana.sampler import Question
from xlhyper.odds.mana.sources import NO_COLORS, Face, Land, Source

_MOST_KINDS_WITH_RAMP = 8  # with more, even the opening hands are too many to count
_MOST_REFUSALS = 2


@work.apart()
def counted(library: Library, questions: Iterable[Question], budget: float) -> dict[Question, float]:
    """Those that `budget` units of work can count, the earliest first."""
    kinds = {card for copies, card in library.rows if copies and card}
    if library.has_draw or (library.spells and len(kinds) > _MOST_KINDS_WITH_RAMP):
        return {}
    answers: dict[Question, float] = {}
    each, refusals = budget / 5, 0
    for cost, turn in sorted(set(questions), key=lambda question: (question[1], str(question[0]))):
        work.start(most=min(each, budget))
        try:
            answers[cost, turn] = float(exact.castable(library, cost, turn))
        except work.TooMuchWork:
            refusals += 1
            if refusals == _MOST_REFUSALS:
                break
        budget -= work.spent()
    return answers


def untapped(land: Land) -> Face:
    """One mana of any of its colors."""
    return Face((land.colors,) if land.colors else ())


def tapped_or_not(land: Land) -> Face:
    """The same, but tapped if it always is."""
    return untapped(land)._replace(tapped=all(face.tapped for face in land.faces))


def roughly(land: Land) -> Face:
    """The same, but fast or slow too. A condition on other lands' types is taken as met."""
    quickest = min(land.faces, key=lambda face: (face.tapped, face.slow, face.fast is not None))
    return untapped(land)._replace(tapped=quickest.tapped, fast=quickest.fast, slow=quickest.slow)


def lands_alone(library: Library) -> Library:
    """With no ramp or card draw. A land's second mana is ramp too."""
    lands = [(n, Land(tuple(face._replace(mana=face.mana[:1]) for face in land.faces))) for n, land in library.lands]
    return library._replace(rows=(*lands, (library.size - sum(n for n, _ in lands), None)))


class SimplerLands:
    """A library's lands alone, each taken in one of the three ways above."""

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
            rows: list[tuple[int, Source | None]] = [(n, land) for land, n in kinds.items()]
            rows.sort(key=hash)
            rows.append((self._library.size - kinds.total(), None))
            self._for_colors[wanted] = self._library._replace(rows=tuple(rows))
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
    return float(exact.castable(library, cost, turn))
