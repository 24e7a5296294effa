"""The exact chance of paying a cost, for lands that are plain, tapped, fast, slow or a choice."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from fractions import Fraction

from xlhyper.odds import work
from xlhyper.odds.mana.costs import Cost
from xlhyper.odds.mana.exact.last_turn import LandsSeen, LastTurn, chance_with_tapped_lands
from xlhyper.odds.mana.exact.payments import Lands
from xlhyper.odds.mana.library import Library, Question, by_library
from xlhyper.odds.mana.sources import PLENTY, Face, Land

_MOST_WORK = 300_000  # for one question. Playing is quicker than any more


def countable(library: Library) -> Library | None:
    """The library as the count takes it, or None if it must be played.

    A fetchland that cannot run dry is a choice of the lands that it finds.
    """
    if library.spells:
        return None
    copies: Counter[Land] = Counter()
    for count, land in library.lands:
        copies[land] += count
    plain = [(count, _without_searches(land, copies)) for land, count in copies.items()]
    return library.of_lands(plain) if all(land.can_be_counted for _, land in plain) else None


def _without_searches(land: Land, copies: Counter[Land]) -> Land:
    """The land with each face that fetches replaced by what it finds, where that comes to the same."""
    return Land(tuple(choice for face in land.faces for choice in _choices(face, copies)))


def _choices(face: Face, copies: Counter[Land]) -> list[Face]:
    """The faces that a fetchland comes to, if all that it finds are plentiful and untapped. Otherwise its own."""
    found = face.fetches.among(copies, face.colors) if face.fetches else []
    sides = [side for land in found for side in land.faces]
    is_plentiful = all(copies[land] >= PLENTY for land in found)
    is_plain = all(side.can_be_counted and side.entry == Face(()) for side in sides)
    if not (found and is_plentiful and is_plain):
        return [face]
    return [face.entry._replace(mana=side.mana) for side in sides]


def castable(library: Library, cost: Cost, turn: int) -> Fraction:
    """The chance that some line of play pays a cost on a turn, for a library that `countable` gave."""
    if not cost.mana:
        return Fraction(1)
    seats, game, lands = library.seats, library.game, library.lands
    faces = [face for _, land in lands for face in land.faces]
    if turn < cost.mana or not any(face.mana for face in faces):
        return Fraction(0)
    opening = library.opening()
    if all(face.entry == Face(()) for face in faces):
        untapped = [Lands(copies, land.colors) for copies, land in lands]
        seen = LandsSeen(opening, [game.draws_by(turn, seat) for seat in seats], cost.mana)
        return seen.chance(untapped, cost)
    draws = [(game.draws_by(turn - 1, seat), game.draws_by(turn, seat)) for seat in seats]
    return chance_with_tapped_lands(LastTurn(opening, turn, draws, fewest=cost.mana - 1), lands, cost)


@work.apart()
def counted(library: Library, questions: Iterable[Question]) -> dict[Question, float]:
    """The chance of each question that can be counted quickly."""
    answers = {}
    for paying, asked in by_library(library, questions).items():
        plain = countable(paying)
        for question, (cost, turn) in asked.items():
            work.start(most=_MOST_WORK)
            if plain and cost.is_fixed:
                with suppress(work.TooMuchWork):
                    answers[question] = float(castable(plain, cost, turn))
    return answers
