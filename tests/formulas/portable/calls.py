"""Arguments to try the plain forms and the LAMBDAs on."""

from itertools import product

from xlhyper.odds.games import GAMES, GOINGS, MAGIC_GAMES
from xlhyper.xlsx.syntax import quoted

COSTS = ["R", "1WW", "2u", "{1}{R}{R}", "GGG", "X{B}{B/P}", "{2/W}{2/W}", "1C", 2, "0", "RG", "{R/G}", "R?", "{2R}"]
KEEPS = [[[2, 4]], [[3, None], [None, 4]], [[2, 5], [2, 4], [1, 3], [7, 9], [2, 2]], [[None, None]], [[8, 9], [0, 0]]]
BAD_KEEPS = [[[4, 2]], [[2.5, 4]], [[-1, 4]], [["x", 4]], [[2], [4]], [[2, 4, 5]], [[2, 4]] * 8, [[2, "#N/A"]]]


def literal(value):
    if isinstance(value, list):
        return "{" + ";".join(",".join(literal(cell) or '""' for cell in row) for row in value) + "}"
    if isinstance(value, str):
        return value if value.startswith("#") else quoted(value)
    return "" if value is None else str(value).upper()


def ordinary(argument, deck, rng):
    if argument.kind.choices:
        return rng.choice([*argument.kind.choices, f" {argument.kind.choices[1].upper()} "])
    if argument.name in ("deck_size", "unseen"):
        return deck
    if argument.name == "keep":
        return rng.choice([None, None, "none", " None "])
    if argument.name == "cost":
        return rng.choice(COSTS[: rng.choice([3, len(COSTS)])])
    if argument.name == "target":
        return rng.choice([0, 1, 0.5, 0.9, 0.25, 1e-9, rng.random(), rng.random()])
    if argument.kind.is_measure:
        return rng.choice([0, 3, 2.53, rng.random() * 6])
    if argument.name in ("down_to", "companion"):
        return rng.randint(0, 8 if argument.name == "down_to" else 2)
    small = argument.name in ("turn", "in_hand", "extra_looks", "to_come", "wanted") or rng.random() < 0.4
    return rng.randint(0, 4) if small else rng.choice([0, deck, rng.randint(0, deck + 1), rng.randint(0, deck // 2)])


def in_every_game():
    """Each function's calls in every game and way of going. The decks of 10 run out on turn 3 or 4 of Magic."""
    seats = list(product([None, *GOINGS], [None, *GAMES]))
    magic = list(product(["play", "draw", "average"], MAGIC_GAMES, [None, "none"]))
    lands = [(60, 24, 4, None), (99, 37, 7, 8), (40, 17, 0, 3), (10, 5, 4, 4), (7, 6, 0, 4), (1000, 4, 9, 4)]
    return {
        "CARDS_SEEN": [[turn, *seat] for turn in (0, 1, 5) for seat in seats],
        "HYPER_BY_TURN": [[*call, *seat] for call in ((40, 9, 0, 1), (40, 9, 3, 2), (10, 4, 4, 3)) for seat in seats],
        "HYPER_FROM_HAND": [[*call, *seat] for call in ((40, 9, 1, 3, 2), (10, 7, 0, 1, 1)) for seat in seats],
        "LAND_DROPS": [[*call, *rest] for call in lands for rest in magic],
        "MULLIGAN_HAND_SIZE": [[*call[:2], *rest] for call in lands for rest in product(MAGIC_GAMES, [None, "none"])],
        "MULLIGAN_FIND": [
            [*call, game]
            for call in ((60, 4, 5, 1), (99, 40, 1, 3), (1000, 7, 4, 7), (9, 9, 7, 8))
            for game in MAGIC_GAMES
        ],
        "LANDS_SUGGESTED": [[60, 2.53, 4.5, game, companion] for game in MAGIC_GAMES for companion in (0, 1)],
    }
