"""What a player waits for in Pyodide, the Python of xlwings Lite, by the clock, for the lists of Menu.

Each list is pasted into the Lite workbook, and a new Pyodide answers all of its calls, in the workbook's order.
The second figure is the longest of those calls. Office may restart an add-in that is silent for 5 seconds.
"""

import json
import shutil
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from benchmarks.decks import ONE_OF_EACH_KIND, OUTSIDE_DATA, ROOT, SHARED
from benchmarks.measuring import Line, duration, skipped, timing_script
from tests.books.deck.lists import pasted
from tests.hosts.fake_lite import Workbook
from xlhyper import excel
from xlhyper.xlsx.lite.edition import for_lite

PYODIDE = ROOT / "tests/hosts/pyodide"
OFFICES_PATIENCE = 5  # seconds
_IN_PYODIDE = """
from xlhyper.formulas import in_cells
from xlhyper.formulas.catalogue import CATALOGUE
def call(name, values):
    in_cells.call(CATALOGUE[name], values)
"""


class _ThisPython:
    """Answers a workbook's calls here, only to learn what they are."""

    def answers(self, calls: list[Any]) -> list[Any]:
        return [getattr(excel, name)(*values) for name, values in calls]


def measure() -> Iterator[Line]:
    if not (SHARED.is_dir() and (PYODIDE / "node_modules").is_dir()):
        yield skipped("Every row", f"Pyodide and {OUTSIDE_DATA}", "")
        return
    for what, path in ONE_OF_EACH_KIND.items():
        seconds = seconds_for(calls_of_the_workbook(path))
        result = f"{duration(sum(seconds))} and {duration(max(seconds))}"
        yield Line(what, result, f"no call over {OFFICES_PATIENCE} s", max(seconds) <= OFFICES_PATIENCE)


def calls_of_the_workbook(decklist: Path) -> list[Any]:
    """The calls that the deck workbook makes, once this list is pasted."""
    book = Workbook(for_lite((ROOT / "workbooks/deck.xlsx").read_bytes()), _ThisPython())
    book.after({"decklist": pasted(decklist.read_text(encoding="utf-8").splitlines())})
    return [call for call in book.made.values() if call]


def seconds_for(calls: Sequence[Any]) -> list[float]:
    """Time each call in a new Pyodide."""
    script = timing_script(_IN_PYODIDE, calls)
    with tempfile.TemporaryDirectory() as folder:
        package = shutil.make_archive(str(Path(folder, "xlhyper")), "zip", ROOT, "xlhyper")
        done = subprocess.run(
            ["node", PYODIDE / "run.mjs", package], input=script, capture_output=True, text=True, check=True
        )
    return json.loads(done.stdout)
