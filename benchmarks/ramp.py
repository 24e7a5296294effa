"""The ramp template's worst error against an exact count, over decks and keep rules to the edge of what it takes."""

import random
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from benchmarks.measuring import Line
from tests.support.books import cached
from tests.support.ramp import chance, figures
from xlhyper import FormulaError, XlhyperError
from xlhyper.books.templates import build
from xlhyper.odds.games import MAGIC_GAMES

DECKS, FIGURES = 80, 6


def _inputs(rng: random.Random) -> dict[str, Any]:
    size, game = rng.choice([40, 59, 60, 98, 99, 99, 250]), rng.choice(list(MAGIC_GAMES))
    typed = {"deck_size": size, "game": game, "going": rng.choice(["play", "draw", "average"])}
    typed |= {"lands": int(size * rng.uniform(0.22, 0.56)), "ramp": int(size * rng.uniform(0, 0.35))}
    typed |= {"sol_ring": rng.choice(["yes", "no"]), "mana": rng.randint(2, 10)}
    if rng.random() < 0.5:
        typed[f"keep_{game}"] = [[rng.choice([0, 1, 2, 2, 3]), rng.randint(4, 7)] for _ in MAGIC_GAMES[game].keep]
    return typed


def measure() -> Iterator[Line]:
    rng, errors, taken = random.Random(1), [], 0
    while taken < DECKS:
        typed = _inputs(rng)
        try:
            rows = cached(build("ramp", typed))["Ramp"]
        except XlhyperError:
            continue
        taken += 1
        for figure, question in rng.sample(list(figures(rows, typed)), FIGURES):
            with suppress(FormulaError):  # too much work to count
                errors.append(100 * abs(figure - chance(typed, *question)))
    what = f"Worst error of `ramp`, {len(errors)} figures of {DECKS} decks"
    yield Line(what, f"{max(errors):.3f} points", "0.1 points", max(errors) <= 0.1)
