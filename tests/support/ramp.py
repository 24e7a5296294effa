"""Each figure of the Ramp sheet, and what an exact count says of it."""

from tests.support.books import table
from tests.support.search import counts

DEFAULTS = {
    "deck_size": 99,
    "lands": 37,
    "ramp": 10,
    "sol_ring": "yes",
    "mana": 4,
    "game": "commander",
    "going": "play",
}


def chance(typed, lands, rocks, turn, mana, ring=True):
    copies = [int(lands), int(rocks), int(ring and typed["sol_ring"] == "yes")]
    game, makes = typed["game"].lower(), ["C", "rock 2: C", "rock 1: C+C"]
    rules = typed["going"], game, typed.get(f"keep_{game}")
    return float(counts.castable(typed["deck_size"], copies, makes, str(mana), int(turn), *rules))


def figures(rows, typed):
    """Each chance that is shown, with the arguments for `chance`."""
    lands, rocks, mana = typed["lands"], typed["ramp"], typed["mana"]
    heads = next(row for row in rows if row[1] == row[7] == "Lands")[2:7]
    for row in table(rows, "Lands", 1):
        for early in (0, 1):
            for count, figure in zip(heads, row[1 + 6 * early :], strict=False):
                if figure != "–":
                    yield figure, (row[0], count, mana - early, mana)
    for turn, drop, on_curve, ahead in table(rows, "Turn"):
        yield on_curve, (lands, rocks, turn, int(turn))
        yield ahead, (lands, rocks, turn, int(turn) + 1)
        yield drop, (lands, 0, turn, int(turn), False)
