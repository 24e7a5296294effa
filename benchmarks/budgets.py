"""The mana rows are `MANA_CASTABLE`, but for all the costs of a deck, which is `MANA_SIMULATE` at 40,000 games.
Among the 37 lands, a fetchland is a land of every color.
The queries are over 20 rows of three cards, with up to three labels each.
The goals are for turn 3, in 60 cards, and down to four in Magic.
The first look-up includes importing all that reads cards.

`new`, `deck` and `share` run from file to file.
The decks that are not called real are those in `examples/`; the library of 1,000 is the
Commander deck ten times over. A margin is the widest of the deck's sampled figures, at 95% confidence.
"""

import random
from collections.abc import Iterator

import xlhyper
from benchmarks import goals, mana, sharing, workbooks
from benchmarks.measuring import Line, python, seconds_each, within

QUERIES = (
    ("A query of four labels", "abcd", "a>=2 AND b AND (c OR d>=2)", 7, 0.002),
    ("A query of eight labels", "abcdefgh", "a>=2 AND b AND (c OR d>=2) AND e AND f<=2 AND (g>=2 OR h=0)", 10, 0.03),
    (
        "Eight labels, three deadlines",
        "abcdefgh",
        "a>=2 BY CARD 7 AND b BY CARD 7 AND (c BY CARD 10 OR d>=2 BY CARD 10) AND e AND f<=2 AND (g>=2 OR h=0)",
        13,
        0.15,
    ),
)

_FIRST_LOOK_UP = """
import time, xlhyper
start = time.process_time()
xlhyper.card_fact("Steam Vents", "mana")
print(time.process_time() - start)
"""


def measure() -> Iterator[Line]:
    rng = random.Random(1)
    yield from mana.budgets()
    for what, labels, query, draws, budget in QUERIES:
        # Twenty rows of three cards, with one to three labels each.
        decks = (
            [", ".join({labels[row % len(labels)], *rng.sample(labels, row % 3)}) for row in range(20)]
            for _ in range(10)
        )
        yield within(
            what, seconds_each(xlhyper.deck_odds, [(60, [3] * 20, rows, query, draws) for rows in decks]), budget
        )
    yield from goals.budgets()
    look_ups = (float(python("-c", _FIRST_LOOK_UP)) for _ in range(5))
    yield within("The first look-up of a card, in a new process", min(look_ups), 0.3)
    yield from workbooks.measure()
    for what, figure, budget, unit in sharing.measure():
        yield Line(what, f"{figure:.3g}{unit}", f"{budget}{unit}", figure <= budget)
