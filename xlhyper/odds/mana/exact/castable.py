"""The chance that some line of play pays a cost, by the quickest count that is right for the deck."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction

from xlhyper.odds import work
from xlhyper.odds.mana.costs import Cost
from xlhyper.odds.mana.exact import conditional_lands, ramp
from xlhyper.odds.mana.exact.last_turn import LandsSeen, LastTurn, chance_with_tapped_lands
from xlhyper.odds.mana.exact.payments import Lands
from xlhyper.odds.mana.library import Library, Question, earliest_first
from xlhyper.odds.mana.sources import PLENTY, Face, Land

_MOST_KINDS_WITH_RAMP = 8  # with more, even the opening hands are too many to count
_MOST_REFUSALS = 2


def countable(library: Library) -> Library | None:
    """None if it must be sampled. A fetchland that cannot run dry is a choice of the lands that it finds."""
    if all(card.can_be_counted for copies, card, _, _ in library.rows if copies and card):
        return library
    copies: Counter[Land] = Counter()
    for count, land in library.lands:
        copies[land] += count

    def choices(face: Face) -> list[Face]:
        found = face.fetches.among(copies, face.colors) if face.fetches else []
        sides = [side for land in found for side in land.faces]
        if not found or any(copies[land] < PLENTY for land in found) or any(side.entry != Face(()) for side in sides):
            return [face]
        return [
            face.entry._replace(mana=side.mana, types=side.types, basic=side.basic, ways=side.ways) for side in sides
        ]

    plain = {land: Land(tuple(each for face in land.faces for each in choices(face))) for land in copies}
    rows = tuple(row._replace(source=plain[row.source]) if row.source in plain else row for row in library.rows)
    can_be_revealed = any(face.reveal for land in copies for face in land.faces)
    can_be_counted = all(card.can_be_counted for count, card, _, _ in rows if count and card)
    return library._replace(rows=rows) if can_be_counted and not can_be_revealed else None


def castable(library: Library, cost: Cost, turn: int) -> Fraction:
    """For a library that `countable` gave."""
    if not cost.mana or not turn:
        return Fraction(not cost.mana)
    seats, game, lands = library.seats, library.game, library.lands
    if library.spells:
        return sum((ramp.chance(library, cost, turn, seat) for seat in seats), Fraction(0)) / len(seats)
    faces = [face for _, land in lands for face in land.faces]
    most = max((len(face.mana) for face in faces), default=0)
    if most * turn < cost.mana:
        return Fraction(0)
    opening = library.opening()
    simple = most == 1 and not any(face.needs_types for face in faces)
    if simple and not any(face.tapped or face.slow or face.fast is not None for face in faces):
        plain = [Lands(copies, land.colors) for copies, land in lands]
        return LandsSeen(opening, [game.draws_by(turn, seat) for seat in seats], cost.mana).chance(plain, cost)
    draws = [(game.draws_by(turn - 1, seat), game.draws_by(turn, seat)) for seat in seats]
    last = LastTurn(opening, turn, draws, fewest=(cost.mana - 1) // most)
    return (chance_with_tapped_lands if simple else conditional_lands.chance)(last, lands, cost)


@work.apart()
def counted(library: Library, questions: Iterable[Question], budget: float) -> dict[Question, float]:
    """Those that `budget` units of work can count, the earliest first."""
    plain, kinds = countable(library), {card for copies, card, _, _ in library.rows if copies and card}
    if plain is None or (library.spells and len(kinds) > _MOST_KINDS_WITH_RAMP):
        return {}
    answers: dict[Question, float] = {}
    each, refusals = budget / 5, 0
    for cost, turn in sorted(set(questions), key=earliest_first):
        work.start(most=min(each, budget))
        try:
            answers[cost, turn] = float(castable(plain, cost, turn))
        except work.TooMuchWork:
            refusals += 1
            if refusals == _MOST_REFUSALS:
                break
        budget -= work.spent()
    return answers
