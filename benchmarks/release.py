"""Beside commit 760563e, which knows fewer cards' mana, and has no curving out. Each version has a new process for each
row and deck, in turns, with the deck already read. Each works on one core, and its processor time counts.

The Commander lists are those of `../shared/decklists`, and a ratio over several is their geometric mean. A workbook
is made in memory. The singleton decks have 36% lands and 40% ramp, the most played of each, and three- to six-drops.
Their rows are the whole of `analyze_deck`.
"""

import csv
import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from itertools import chain
from pathlib import Path
from statistics import geometric_mean
from typing import Any, NamedTuple

from benchmarks import landlord
from benchmarks.decks import EXAMPLES, OUTSIDE_DATA, ROOT, SHARED
from benchmarks.measuring import Line, duration, skipped
from xlhyper.cards import table

COMMIT = "760563e"
FIVE, BRAGO, CANTRIPS = "five-color-commander.txt", "mtgo_commander_brago.txt", "mws_ur_delver.mwDeck"
COMMANDER = (
    *(BRAGO, "archidekt_katara.txt", "cockatrice_commander_side.cod", "forge_commander_slivers.dck"),
    *("moxfield_tags_aragorn.txt", "mtgo_commander_sharuum.dek", "plain_commander_first.txt", "tappedout_atraxa.txt"),
)
LANDLORD_GAMES, MOST_MEGABYTES = 38_416, 300

_READ = """
import pathlib, pickle, sys, xlhyper
deck = xlhyper.read_deck(sys.argv[1], cards=sys.argv[2], offline=True)
print(pathlib.Path(pathlib.Path(sys.argv[1]).name + ".deck").write_bytes(pickle.dumps(deck)))
"""
_TIME = """
import json, pathlib, pickle, resource, sys, time, xlhyper
from xlhyper.analysis import castability, spells
from xlhyper.books.deck import build
deck = pickle.loads(pathlib.Path(sys.argv[1] + ".deck").read_bytes())
helpers = [castability.Crew()] if hasattr(castability, "Crew") else []
def on_time(deck):
    asked = list(dict.fromkeys(spell.question for spell in spells.wanted_spells(deck)))
    castability.on_time_chances(spells.library_of(deck, (True,), deck.rules.keep), asked, *helpers)
work = {"on time": on_time, "workbook": build, "analysis": xlhyper.analyze_deck}[sys.argv[2]]
start = time.process_time()
work(deck)
print(json.dumps([time.process_time() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000]))
"""


class Pair(NamedTuple):
    """Seconds and megabytes, now and then."""

    now: list[float]
    then: list[float]

    @property
    def ratio(self) -> float:
        return self.then[0] / self.now[0]


def measure() -> Iterator[Line]:
    archive = subprocess.run(["git", "archive", COMMIT, "xlhyper"], cwd=ROOT, check=False, capture_output=True)
    if archive.returncode or not SHARED.is_dir():
        yield skipped("Every row", f"commit {COMMIT} and {OUTSIDE_DATA}", "")
        return
    with tempfile.TemporaryDirectory() as now, tempfile.TemporaryDirectory() as then:
        Path(now, "xlhyper").symlink_to(ROOT / "xlhyper")
        subprocess.run(["tar", "-x"], cwd=then, input=archive.stdout, check=True)
        _run(then, "import compileall; print(int(compileall.compile_dir('xlhyper', quiet=1)))")
        singletons = [_singleton(Path(now), size) for size in (100, 1_000)]
        for folder in (now, then):
            _run(folder, _READ, EXAMPLES / FIVE, EXAMPLES / "cards.jsonl")
            for path in (*(SHARED / "decklists" / name for name in (*COMMANDER, CANTRIPS)), *singletons):
                _run(folder, _READ, path, SHARED / "cards/all_cards.jsonl.gz")
        yield from _rows(partial(_pair, now, then), [path.name for path in singletons])


def _rows(pair: Any, singletons: list[str]) -> Iterator[Line]:
    on_time = {name: pair(name, "on time") for name in (FIVE, *COMMANDER)}
    yield _faster("Every spell on time: the five-color example and eight Commander lists", list(on_time.values()), 4)
    what, ours = "The same for Brago, beside mtgoncurve's 38,416 games", on_time[BRAGO].now[0]
    if landlord.is_installed():
        theirs = landlord.simulated(f"decklists/{BRAGO}", LANDLORD_GAMES)[0]
        yield Line(what, f"{duration(ours)}; mtgoncurve {duration(theirs)}", "as fast", ours <= theirs)
    else:
        yield skipped(what, landlord.NEEDS, "as fast")
    yield _faster("The five-color example's workbook", [pair(FIVE, "workbook")], 3)
    yield _faster("The Commander lists' workbooks", [pair(name, "workbook") for name in COMMANDER], 2)
    yield _faster("The workbook of a deck with eleven cantrips", [pair(CANTRIPS, "workbook")], 2)
    for name in singletons:
        times = pair(name, "analysis")
        line = _faster(f"A ramp-heavy singleton deck of {int(Path(name).stem):,}", [times], 4)
        result = f"{line.result}; {times.now[1]:.0f} MB, before {times.then[1]:.0f}"
        yield Line(line.what, result, f"{line.goal}, {MOST_MEGABYTES} MB", line.met and times.now[1] < MOST_MEGABYTES)


def _faster(what: str, pairs: list[Pair], goal: int) -> Line:
    ratio = geometric_mean(pair.ratio for pair in pairs)
    now, then = (geometric_mean(pair[side][0] for pair in pairs) for side in (0, 1))
    spread = f" ({min(pair.ratio for pair in pairs):.1f} to {max(pair.ratio for pair in pairs):.1f})" * (len(pairs) > 1)
    return Line(what, f"{duration(now)}; before, {duration(then)}: {ratio:.1f}×{spread}", f"{goal}×", ratio >= goal)


def _singleton(folder: Path, size: int) -> Path:
    with (SHARED / "cards/most_played.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    known = table.find([row["name"] for row in rows])
    lands, ramp = (
        [r["name"] for r in rows if r["name"] in known and (r["group"] == "land") is it] for it in (True, False)
    )
    lines = [f"1 {name}" for name in chain(lands[: size * 36 // 100], ramp[: size * 40 // 100])]
    spells = ("Centaur Courser", "Hill Giant", "Serra Angel", "Craw Wurm")
    lines += [f"{(size - len(lines)) // len(spells)} {name}" for name in spells]
    (path := folder / f"{size}.txt").write_text("\n".join(lines), encoding="utf-8")
    return path


def _pair(now: str, then: str, name: str, work: str) -> Pair:
    return Pair(*(_run(folder, _TIME, name, work) for folder in (now, then)))


def _run(folder: str, code: str, *arguments: Any) -> Any:
    """With the xlhyper that is in the folder."""
    done = subprocess.run([sys.executable, "-c", code, *arguments], cwd=folder, check=True, capture_output=True)
    return json.loads(done.stdout)
