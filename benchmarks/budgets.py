"""The mana rows are `MANA_CASTABLE`, but for all the costs of a deck, which is `MANA_SIMULATE` at 40,000 games.
Among the 37 lands, a fetchland is a land of every color.
The queries are over 20 rows of three cards, with up to three labels each.
The goals are for turn 3, in 60 cards, and down to four in Magic.
The first look-up includes importing all that reads cards. So does a first answer, which is `LIST_ODDS` of one label
in a real list of that game, with no game given.

`new`, `deck` and `share` run from file to file.
The decks that are not called real are those in `examples/`; the library of 1,000 is the
Commander deck ten times over. A margin is the widest of the deck's sampled figures, at 95% confidence.
"""

import random
from collections.abc import Iterator

import xlhyper
from benchmarks import decks, goals, mana, sharing, workbooks
from benchmarks.measuring import Line, near, python, seconds_each, skipped, within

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
_FIRST_ANSWER = """
import pathlib, sys, time, xlhyper
text = pathlib.Path(sys.argv[1]).read_text(encoding="utf-8")
start = time.process_time()
xlhyper.list_odds(text, sys.argv[2])
print(time.process_time() - start)
"""
_OTHER_GAMES = {
    "Pokémon": ("ptcgl_iron_hands.txt", "supporter"),
    "Lorcana": ("lorcana_emerald_steel.txt", "inkable"),
    "Yu-Gi-Oh!": ("ygo_blue_eyes.ydk", "trap"),
}


def measure() -> Iterator[Line]:
    rng = random.Random(1)
    yield from mana.budgets()
    for what, labels, query, draws, budget in QUERIES:
        # Twenty rows of three cards, with one to three labels each.
        labelled = (
            [", ".join({labels[row % len(labels)], *rng.sample(labels, row % 3)}) for row in range(20)]
            for _ in range(10)
        )
        yield within(
            what, seconds_each(xlhyper.deck_odds, [(60, [3] * 20, rows, query, draws) for rows in labelled]), budget
        )
    yield from goals.budgets()
    look_ups = (float(python("-c", _FIRST_LOOK_UP)) for _ in range(5))
    yield within("The first look-up of a card, in a new process", min(look_ups), 0.3)
    yield from _first_answers()
    yield from workbooks.measure()
    for what, figure, budget, unit in sharing.measure():
        yield Line(what, f"{figure:.3g}{unit}", f"{budget}{unit}", figure <= budget)


def _first_answers() -> Iterator[Line]:
    if not decks.SHARED.is_dir():
        yield skipped("A first answer in other games", decks.OUTSIDE_DATA, "")
        return
    magic = _first_answer("mtgo_prismari.txt", "land")
    for game, question in _OTHER_GAMES.items():
        yield near(f"A first answer in {game}", _first_answer(*question), "Magic", magic, 1)


def _first_answer(decklist: str, label: str) -> float:
    return min(float(python("-c", _FIRST_ANSWER, decks.SHARED / "decklists" / decklist, label)) for _ in range(5))
