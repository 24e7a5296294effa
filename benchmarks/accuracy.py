"""The worst error of the chance of at least so many hits, in units in the last place, against exact fractions.
There are 500 deck-sized cases, 200 far tails in 1,000 cards, and 50 in a million. LibreOffice's is `HYPGEOM.DIST`.
"""

import math
import random
import shutil
from collections.abc import Iterator
from fractions import Fraction
from math import comb

from scipy.stats import hypergeom

import xlhyper
from benchmarks.measuring import Line
from tests.support.libreoffice import Calc

Case = tuple[int, int, int, int]


def _truth(deck: int, copies: int, draws: int, hits: int) -> Fraction:
    ways = sum(comb(copies, k) * comb(deck - copies, draws - k) for k in range(hits, min(copies, draws) + 1))
    return Fraction(ways, comb(deck, draws))


def _cases() -> Iterator[tuple[str, list[Case]]]:
    rng = random.Random(1)
    yield (
        "decks",
        [(rng.randint(40, 100), rng.randint(4, 30), rng.randint(7, 10), rng.randint(1, 4)) for _ in range(500)],
    )
    tails = ((rng.randint(20, 200), rng.randint(20, 200)) for _ in range(200))
    yield "far tails", [(1000, copies, draws, min(copies, draws) - rng.randint(0, 5)) for copies, draws in tails]
    large = ((rng.randint(10**4, 5 * 10**5), rng.randint(100, 400)) for _ in range(50))
    yield "a million cards", [(10**6, copies, draws, copies * draws // 10**6 + 3) for copies, draws in large]


def _worst(answers: list[object], truths: list[Fraction]) -> float:
    return max(
        float(abs(Fraction(answer) - truth) / Fraction(math.ulp(truth))) if isinstance(answer, float) else math.inf
        for answer, truth in zip(answers, truths, strict=True)
    )


def measure() -> Iterator[Line]:
    calc = Calc() if shutil.which("soffice") else None
    try:
        for name, cases in _cases():
            truths = [_truth(*case) for case in cases]
            ours = _worst([xlhyper.hyper_atleast(*case) for case in cases], truths)
            scipy = _worst([float(hypergeom.sf(k - 1, deck, copies, n)) for deck, copies, n, k in cases], truths)
            result = f"{ours:.3f}; SciPy {scipy:.2g}"
            if calc:
                formulas = [[f"=HYPGEOM.DIST({n - k};{n};{deck - copies};{deck};1)"] for deck, copies, n, k in cases]
                cells = f"A1:A{len(cases)}"
                answers = [row[0] for row in calc.recalculate(typed={cells: formulas}).rows(cells)]
                worst = _worst(answers, truths)
                result += f"; LibreOffice {'gives errors' if worst == math.inf else f'{worst:.2g}'}"
            yield Line(f"Worst error, {name}", result, "0.5", ours <= 0.5)
    finally:
        if calc:
            calc.close()
