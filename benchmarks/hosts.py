"""What a player waits for in a spreadsheet, by the clock, for one list of each kind.

In Calc, the deck workbook is opened with the extension, the list is pasted, and every tab is worked out and read.
Opening it with its own list is the least that this can take. In Pyodide, the Python of xlwings Lite, the calls are
`LIST_CASTABLE` and then the list's first usual question.
Each list is new to its host. Pauper Tron is a list of our own.
"""

import json
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.decks import OUTSIDE_DATA, ROOT, SHARED
from benchmarks.measuring import Line, duration, skipped
from tests.support.extension import calc_with_ready_made_extension
from tests.support.libreoffice import Calc

LISTS = {
    "A draft deck": SHARED / "drafts/mtgo-2024-01-28-place3.txt",
    "A Standard deck": SHARED / "winners/standard-09.txt",
    "Pauper Tron": ROOT / "benchmarks/pauper-tron.txt",
    "Modern Tron": SHARED / "winners/modern-10.txt",
    "A three-color precon": SHARED / "precons/tdc-mardu-surge.txt",
    "A five-color precon": SHARED / "precons/ecc-dance-of-the-elements.txt",
}
PYODIDE = ROOT / "tests/hosts/pyodide"
_IN_PYODIDE = """
import json, time, xlhyper
seconds = []
for text in json.loads({lists!r}):
    goal = xlhyper.list_report(text, "questions")[1][1]
    start = time.time()
    xlhyper.list_castable(text)
    middle = time.time()
    xlhyper.list_odds(text, goal, keep="lands", played=True)
    seconds.append([middle - start, time.time() - middle])
print(json.dumps(seconds))
"""


def measure() -> Iterator[Line]:
    if not (SHARED.is_dir() and shutil.which("soffice") and (PYODIDE / "node_modules").is_dir()):
        yield skipped("Every row", f"LibreOffice, Pyodide and {OUTSIDE_DATA}", "")
        return
    texts = [path.read_text(encoding="utf-8") for path in LISTS.values()]
    calc = calc_with_ready_made_extension()
    try:
        _pasting(calc, None)  # which starts the extension
        yield Line("Opening the workbook in Calc", duration(_pasting(calc, None)), "", None)
        in_calc = [_pasting(calc, text) for text in texts]
    finally:
        calc.close()
    for what, pasting, (spells, goal) in zip(LISTS, in_calc, _in_pyodide(texts), strict=True):
        yield Line(what, f"Calc {duration(pasting)}; Pyodide {duration(spells)} and {duration(goal)}", "", None)


def _pasting(calc: Calc, text: str | None) -> float:
    lines = [*text.splitlines(), *[""] * 20] if text else []  # with blanks over the rest of the old list
    start = time.perf_counter()
    calc.recalculate(ROOT / "workbooks/deck.xlsx", {"decklist": [[line or None] for line in lines]} if text else {})
    return time.perf_counter() - start


def _in_pyodide(texts: list[str]) -> list[list[float]]:
    with tempfile.TemporaryDirectory() as folder:
        package = shutil.make_archive(str(Path(folder, "xlhyper")), "zip", ROOT, "xlhyper")
        script = _IN_PYODIDE.format(lists=json.dumps(texts))
        done = subprocess.run(
            ["node", PYODIDE / "run.mjs", package], input=script, capture_output=True, text=True, check=True
        )
    return json.loads(done.stdout)
