"""Each [limit](model.md#limits) is tried under and over, in a process capped at 500 MB and 20 seconds.
The goals are for the answer and for the refusal. The limit on work has no sharp edge, so those rows pair a hard call
with one that is too hard. `MANA_SIMULATE` may take two minutes, as its user chooses how many games to wait for.
"""

import json
import random
import resource
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path
from subprocess import CalledProcessError

import xlhyper as x
from benchmarks import decks
from benchmarks.measuring import Line, duration, peak_megabytes, python

MEMORY, SECONDS = 500_000_000, 20  # the caps, beyond which the process is stopped
ANSWER_SECONDS, REFUSAL_SECONDS = 5, 2
SAMPLING_SECONDS = 120  # both the cap and the goal, for MANA_SIMULATE

HYBRIDS = "{W/U}{U/B}{B/R}{R/G}{G/W}{W/B}{U/R}{B/G}{R/W}{G/U}"


def _tangle(labels: int, query: Callable[[list[str]], str]) -> float:
    """99 cards with four labels each, which is the hardest kind of deck to count."""
    rng, names = random.Random(1), [f"t{n}" for n in range(24)]
    return x.deck_odds(99, [1] * 99, [", ".join(rng.sample(names, 4)) for _ in range(99)], query(names[:labels]), 30)


def _goal(kinds: int, game: str) -> float:
    labels = [f"card{n}" for n in range(kinds)]
    return x.mulligan_odds(60, [4] * kinds, labels, f"{kinds // 2} OF ({','.join(labels)})", 3, "play", game)


def _decklist(text: str) -> object:
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "deck.txt")).write_text(text)
        return x.read_deck(path, offline=True)


def _past_a_gigabyte(folder: Path) -> Path:
    with zipfile.ZipFile(path := folder / "huge.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("[Content_Types].xml", "<Types/>")
        with archive.open("xl/media/filler.bin", "w") as part:
            for _ in range(1025):
                part.write(bytes(2**20))
    return path


# For each limit, a call that takes 0 to stay just under it and 1 to go just over.
SAMPLED: dict[str, Callable[[int], object]] = {
    "1,000,000 games": lambda over: x.mana_simulate(60, [20, 4], ["G", "G tapped"], "G", games=10**6 + over),
    "Work: games of Commander": lambda over: decks.every_cost(*decks.commander(), 10**6 if over else decks.GAMES),
}
LIMITS: dict[str, Callable[[int], object]] = {
    "A deck of 10^7": lambda over: x.hyper_atleast(10**7 + over, 5 * 10**6, 10_000, 5000),
    "A margin of 10,000, as a table": lambda over: x.hyper_table(10**7, 5 * 10**6, 10_000 + over),
    "A deck of 1,000, in 250 groups": lambda over: x.multi_hyper_between(1000 + over, [4] * 250, 500, 0, 3),
    # With a column of deck sizes, each cell is counted by itself.
    "A grid of 250,000": lambda over: x.hyper_atleast(
        [[600]] * (500 + over), [[n] for n in range(500 + over)], range(500), 3
    ),
    "A query of 2,000 characters": lambda over: x.deck_odds(60, 4, "a", " OR ".join(["a"] * 400).ljust(2000 + over), 7),
    "A query nested 30 deep": lambda over: x.deck_odds(60, 4, "a", "(" * (30 + over) + "a" + ")" * (30 + over), 7),
    "Work: tangled labels": lambda over: _tangle(
        24 if over else 10, lambda names: " AND ".join(f"{n}>=2" for n in names)
    ),
    "Work: deadlines": lambda over: _tangle(
        7 if over else 4, lambda names: " AND ".join(f"{name} BY CARD {7 + 3 * n}" for n, name in enumerate(names))
    ),
    "Work: DISTINCT": lambda over: _tangle(14 if over else 7, lambda names: f"DISTINCT({','.join(names)})"),
    "Work: symbols": lambda over: x.mana_castable(
        99,
        [3] * 15,
        [*"WUBRG", "WU", "UB", "BR", "RG", "GW", "WB", "UR", "BG", "RW", "GU"],
        "WUBRG" * 2 + HYBRIDS[: 50 if over else 15],
        25,
    ),
    "Turn 100 of a played deck": lambda over: x.mana_castable(250, [90, 10], ["G", "creature G: G"], "9G", 100 + over),
    "Work: a goal in Magic": lambda over: _goal(14 if over else 10, "magic"),
    "Work: a goal in Lorcana": lambda over: _goal(8 if over else 5, "lorcana"),
    "A goal that sees 300 cards": lambda over: x.mulligan_odds(1000, [4, 4], ["a", "b"], "a AND b", 294 + over),
    "Work: a grid of large calls": lambda over: x.hyper_atleast(10**6, range(5000, 5002 + 900 * over), 5000, 2500),
    "Work: trials": lambda over: x.hyper_simulate(60, 24, 7, 2, 3_900_000 if over else 3_800_000),
    **SAMPLED,
    "A decklist of 5 MB": lambda over: _decklist("60 Forest\n".ljust(5_000_000 + 300_000 * over)),
    "A library of 1,000": lambda over: _decklist(f"{1000 + over} Forest\n"),
}


def _attempt(what: str, over: int) -> tuple[bool, float, float]:
    """Whether it was refused, its seconds and its megabytes."""
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (SAMPLING_SECONDS if what in SAMPLED else SECONDS,) * 2)
    start, refused = time.thread_time(), False
    try:
        LIMITS[what](over) if what in LIMITS else _open_workbook(Path(what))
    except x.XlhyperError:
        refused = True
    return refused, time.thread_time() - start, peak_megabytes()


def _open_workbook(path: Path) -> None:
    from xlhyper.xlsx.package import Package

    Package.open(path)


def _try(what: str, over: int) -> tuple[str, bool]:
    try:
        refused, seconds, megabytes = json.loads(python("-m", "benchmarks.limits", what, str(over)))
    except CalledProcessError:
        return "stopped by the cap", False
    words = f"{'refused' if refused else 'answered'} in {duration(seconds)}, {megabytes:.0f} MB"
    return words, refused == bool(over) and seconds <= (REFUSAL_SECONDS if over else _answer_seconds(what))


def _answer_seconds(what: str) -> int:
    return SAMPLING_SECONDS if what in SAMPLED else ANSWER_SECONDS


def measure() -> Iterator[Line]:
    for what in LIMITS:
        (under, answers), (over, refuses) = _try(what, 0), _try(what, 1)
        yield Line(what, f"{under}; {over}", f"{_answer_seconds(what)} s; {REFUSAL_SECONDS} s", answers and refuses)
    with tempfile.TemporaryDirectory() as folder:
        over, refuses = _try(str(_past_a_gigabyte(Path(folder))), 1)
    yield Line("A workbook past 1 GB", over, f"{REFUSAL_SECONDS} s", refuses)


if __name__ == "__main__":
    print(json.dumps(_attempt(sys.argv[1], int(sys.argv[2]))))
