"""The exact chance that some line pays a cost, for a small mana base of plain cards."""

from fractions import Fraction

from tests.support.search import count_lands, count_ramp
from xlhyper.notation.mana_words import read_cost, read_source
from xlhyper.odds import work
from xlhyper.odds.games import GAMES, GOINGS
from xlhyper.odds.mana.exact.last_turn import LastTurn
from xlhyper.odds.mana.library import Library, Row


def library_of(deck_size, counts, produces, going="play", game="magic", keep=None):
    """The library that these arguments of MANA_CASTABLE describe."""
    rows = [Row(count, read_source(words) if words else None) for count, words in zip(counts, produces, strict=True)]
    rule = GAMES[game].keep if keep is None else () if keep == "none" else tuple(map(tuple, keep))
    return Library((*rows, Row(deck_size - sum(counts), None)), GOINGS[going], GAMES[game], rule)


@work.apart()
def castable(deck_size, counts, produces, cost, turn=None, *rules):
    """It takes the arguments of MANA_CASTABLE."""
    library, cost = library_of(deck_size, counts, produces, *rules), read_cost(cost, "cost")
    turn = cost.on_curve if turn is None else turn
    seats, game = library.seats, library.game
    if not cost.mana or not turn:
        return Fraction(not cost.mana)
    if library.spells:
        return sum(count_ramp.chance(library, cost, turn, seat) for seat in seats) / len(seats)
    most = max((len(face.mana) for _, land in library.lands for face in land.faces), default=0)
    if most * turn < cost.mana:
        return Fraction(0)
    draws = [(game.draws_by(turn - 1, seat), game.draws_by(turn, seat)) for seat in seats]
    last = LastTurn(library.opening(), turn, draws, fewest=(cost.mana - 1) // most)
    return count_lands.chance(last, library.lands, cost)
