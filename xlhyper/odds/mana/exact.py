"""The chance that some line of play pays a cost, by the quickest count that is right for the deck."""

from __future__ import annotations

from fractions import Fraction

from xlhyper.odds.mana import conditional_lands, ramp
from xlhyper.odds.mana.costs import Cost
from xlhyper.odds.mana.last_turn import LandsSeen, LastTurn, chance_with_tapped_lands
from xlhyper.odds.mana.library import Library
from xlhyper.odds.mana.payments import Lands


def castable(library: Library, cost: Cost, turn: int) -> Fraction:
    """For a library with no card draw."""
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
