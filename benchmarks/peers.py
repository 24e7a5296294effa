"""Each pair must agree on its answers, and each peer has the fastest form that we found.

- **The plain search** tries every line of a dealt game, with no bounds, and remembers each turn. One search answers all
  the costs of the five-color deck in `examples/`. On both sides, card draw is left out and no search runs dry.
  It is timed on 100 games, after 100 to warm up, and scaled to 40,000. That overstates it somewhat, as it would go on
  learning.
- **Trying every hand** counts hands by kind, in integers, and remembers each verdict. The goal is Tron on turn 3.
- **mtgoncurve** plays 100,000 games of a three-color, 60-card list, with no mulligans, in WebAssembly.
  It takes every land as untapped. Its first row asks us the same, and its second asks us the harder question.
  In both, Cavern of Souls pays for any spell.
- **icepool** has a `MultisetEvaluator` that keeps one Boolean.
- **The sweep** is one call through `xlhyper.excel`, without the time that Excel takes to pass the cells.
  SciPy's answers are not exact.
- **The simulation** of Karsten's table is plain Python. It plays 200,000 games for one number of sources, and is scaled
  up to ±0.03 points at 95% confidence. `SOURCES_NEEDED` searches all numbers of sources.
"""

import math
import random
from collections.abc import Iterator

import icepool
import numpy as np
from scipy.stats import hypergeom

import xlhyper
from benchmarks import goals, landlord, mana
from benchmarks.measuring import Line, against, cpu_seconds, in_turns, near, python, seconds_each
from xlhyper import excel

SIMULATED_GAMES = 200_000
GROUPS = 10


def measure() -> Iterator[Line]:
    rng = random.Random(1)
    yield from mana.peers()
    yield goals.peer()
    yield from landlord.measure()
    yield _groups(rng)
    yield _sweep()
    yield _one_call(rng)
    yield _karsten(rng)
    rounds = [[float(python("-c", _IMPORT.format(name))) for name in ("xlhyper", "scipy.stats")] for _ in range(5)]
    ours, theirs = map(min, zip(*rounds, strict=True))
    yield against("Import", ours, "scipy.stats", theirs, 10)


_IMPORT = "import time; start = time.thread_time(); import {}; print(time.thread_time() - start)"


def _scipy(deck: float, copies: object, draws: object, hits: float) -> object:
    return hypergeom.sf(hits - 1, deck, copies, draws)


def _one_call(rng: random.Random) -> Line:
    cases = list(
        {(rng.randint(40, 100), rng.randint(4, 40), rng.randint(7, 15), rng.randint(1, 4)) for _ in range(3000)}
    )
    assert np.allclose([xlhyper.hyper_atleast(*case) for case in cases], [_scipy(*case) for case in cases])
    ours, theirs = in_turns(xlhyper.hyper_atleast, _scipy, cases)
    return against("One deck-sized call", ours, "SciPy", theirs, 10)


def _sweep() -> Line:
    """Copies 1 to 100 against draws 1 to 100, as floats in rows, which is how xlwings hands them over."""
    steps = [float(n) for n in range(1, 101)]
    column, decks = [[n] for n in steps], [(deck,) for deck in (100.0, 101.0, 102.0)]

    def ours(deck: float) -> object:
        return excel.HYPER_ATLEAST([[deck]], column, [steps], [[3.0]])

    def vectorized(deck: float) -> object:
        return _scipy(deck, np.array(column), np.array([steps]), 3)

    assert np.allclose(ours(100.0), vectorized(100.0))
    assert ours(100.0) == [[xlhyper.hyper_atleast(100, copies, draws, 3) for draws in steps] for copies in steps]
    mine, theirs = in_turns(ours, vectorized, decks, 15)
    return near("A 100 × 100 sweep", mine, "SciPy, vectorized,", theirs, 10)


class _OneOfEach(icepool.MultisetEvaluator):
    """The cards of no group are the last outcome."""

    def initial_state(self, *_: object) -> bool:
        return True

    def next_state(self, state: bool, order: object, outcome: int, count: int) -> bool:
        return state and (count > 0 or outcome == GROUPS)


def _groups(rng: random.Random) -> Line:
    def ours(copies: list[int]) -> float:
        return xlhyper.multi_hyper_atleast(60, copies, 20)

    def theirs(copies: list[int]) -> float:
        deck = icepool.Deck({**dict(enumerate(copies)), GROUPS: 60 - sum(copies)})
        return float(evaluator.evaluate(deck.deal(20)).probability(True))

    # icepool remembers its answers, so each round has new decks.
    evaluator = _OneOfEach()
    first, *rounds = ([([rng.randint(2, 5) for _ in range(GROUPS)],) for _ in range(20)] for _ in range(6))
    assert all(ours(*case) == theirs(*case) for case in first)
    mine, others = zip(*(in_turns(ours, theirs, cases, 1) for cases in rounds), strict=True)
    return against("Ten groups, 20 draws", min(mine), "icepool", min(others), 100)


def _karsten(rng: random.Random) -> Line:
    """1RR from 18 of 25 lands. The simulation tries one number of sources, where SOURCES_NEEDED searches them."""
    deck = ["R"] * 18 + ["G"] * 7 + [""] * 35
    enough = cast = 0
    start = cpu_seconds()
    for _ in range(SIMULATED_GAMES):
        for bottomed, (fewest, most) in enumerate([(2, 5), (2, 4), (2, 4), (0, 7)]):
            cards = rng.sample(deck, 9)
            dealt = 7 - cards[:7].count("")
            kept = max(dealt - bottomed, min(dealt, 3))
            if fewest <= kept <= most:
                break
        if kept + 2 - cards[7:].count("") >= 3:
            enough += 1
            cast += cards.count("R") >= 2
    spent, chance = cpu_seconds() - start, cast / enough
    error = 1.96 * math.sqrt(chance * (1 - chance) / enough)
    assert abs(chance - xlhyper.mana_colors(60, [18, 7], ["R", "G"], "1RR")) < 2 * error
    ours = seconds_each(xlhyper.sources_needed, [(60, lands, "1RR") for lands in range(20, 31)])
    return against("One cell of Karsten's table", ours, "simulation", spent * (error / 0.0003) ** 2, 10_000)
