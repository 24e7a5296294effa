"""What a player waits for in Pyodide, the Python of xlwings Lite, by the clock, for the lists of Menu.

The calls are `LIST_CASTABLE` and then the list's first usual question. Each list is new to it.
"""

import json
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.decks import ONE_OF_EACH_KIND, OUTSIDE_DATA, ROOT, SHARED
from benchmarks.measuring import Line, duration, skipped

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
    if not (SHARED.is_dir() and (PYODIDE / "node_modules").is_dir()):
        yield skipped("Every row", f"Pyodide and {OUTSIDE_DATA}", "")
        return
    texts = [path.read_text(encoding="utf-8") for path in ONE_OF_EACH_KIND.values()]
    for what, (spells, goal) in zip(ONE_OF_EACH_KIND, _in_pyodide(texts), strict=True):
        yield Line(what, f"{duration(spells)} and {duration(goal)}", "", None)


def _in_pyodide(texts: list[str]) -> list[list[float]]:
    with tempfile.TemporaryDirectory() as folder:
        package = shutil.make_archive(str(Path(folder, "xlhyper")), "zip", ROOT, "xlhyper")
        script = _IN_PYODIDE.format(lists=json.dumps(texts))
        done = subprocess.run(
            ["node", PYODIDE / "run.mjs", package], input=script, capture_output=True, text=True, check=True
        )
    return json.loads(done.stdout)
