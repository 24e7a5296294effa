"""Each feature through each way to call it, in seconds by the clock: a small question, and then a large one.

The questions are in `benchmarks/features.py`. The small list is a Pioneer deck, and the large one a four-color
Commander deck. Each interface starts afresh for each size, loads the card table, and is asked the rows in order.
So a row may use games that those above it have played. The deck workbook's rows start afresh again.

- **Server** is xlwings' own server code, which Excel calls. Excel and COM are stood in for, so their time is left out.
- **Calc** is a formula entered in LibreOffice, and **Menu** is its xlhyper menu.
- **`A:A`** is slow because Calc copies its million cells before it calls xlhyper. Other lists are in 300 cells.
- **A new deck workbook** is the menu's first command after installing, so it includes loading the extension.
- **Command** is a new process for every figure, so it includes starting Python.
- **A deck's workbook** is every figure of it. In Python, it is `analyze_deck`, which gives fewer.
"""

import json
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from openpyxl.utils import get_column_letter

from benchmarks import menu, pyodide
from benchmarks.decks import ROOT
from benchmarks.features import FEATURES, LARGE_LIST, SMALL_LIST, Call, column
from benchmarks.measuring import Line, python, skipped, timing_script
from tests.support.extension import calc_with_extension
from tests.support.libreoffice import Calc
from xlhyper.formulas.catalogue import CATALOGUE
from xlhyper.hosts.menu.entries import NEW, PASTE, SHARE, UPDATE
from xlhyper.xlsx.syntax import quoted

INTERFACES = ("Python", "Server", "Calc", "Pyodide", "Menu", "Command")
SMALL_GOAL, LARGE_GOAL = 1, 5  # seconds

_NEW, _DECK, _COPY, _UPDATE = "A new deck workbook", "A deck's workbook", "A friend's copy", "Updating a workbook"
_WHOLE_COLUMN = "Counting lands in `A:A`"
_WARM_UP: Call = ("LIST_COUNT", [column("4 Opt", "56 Island"), "land"])

Times = dict[tuple[str, str], float]  # seconds, by row and interface

_AS_PYTHON = """
import xlhyper
def call(name, values):
    if name == "analyze_deck":
        return xlhyper.analyze_deck(xlhyper.read_deck(*values))
    getattr(xlhyper, name.lower())(*values)
"""
_AS_THE_SERVER = """
from tests.support.fake_com import OMITTED, call_udf, com_value, install
from xlhyper.formulas.catalogue import CATALOGUE
install()
def call(name, values):
    if name not in CATALOGUE:
        failure, *_ = call_udf(name, *values, module="xlhyper.hosts.windows.menu_calls")
        assert not failure, failure
        return
    omitted = [OMITTED] * (len(CATALOGUE[name].arguments) - len(values))
    call_udf(name, *map(com_value, values), *omitted)
"""


def measure() -> Iterator[Line]:
    if not (shutil.which("soffice") and (pyodide.PYODIDE / "node_modules").is_dir()):
        yield skipped("Every row", "LibreOffice and Pyodide", "")
        return
    small = _times({feature.what: feature.small for feature in FEATURES}, SMALL_LIST)
    large = _times({feature.what: feature.large for feature in FEATURES}, LARGE_LIST)
    for row in dict.fromkeys(row for row, _ in small):
        places = [(row, interface) for interface in INTERFACES]
        cells = [f"{_figure(small[place])}; {_figure(large[place])}" if place in small else "" for place in places]
        is_met = all(small[place] <= SMALL_GOAL and large[place] <= LARGE_GOAL for place in places if place in small)
        yield Line(row, " | ".join(cells), f"{SMALL_GOAL}; {LARGE_GOAL}", is_met)


def _figure(seconds: float) -> str:
    if seconds < 0.001:
        return "<0.001"
    return f"{float(f'{seconds:.2g}'):g}"


def _times(questions: dict[str, Call], decklist: Path) -> Times:
    """The seconds for one size of question, in every row and interface."""
    calls = [_WARM_UP, *questions.values()]
    with tempfile.TemporaryDirectory() as folder, closing(calc_with_extension()) as calc:
        calc.act("open")
        by_interface = {
            "Python": _in_a_process(_AS_PYTHON, calls),
            "Server": _in_a_process(_AS_THE_SERVER, calls),
            "Calc": [_in_calc(calc, call) for call in calls],
            "Pyodide": pyodide.seconds_for(calls),
            "Command": [_as_a_command(call, Path(folder)) for call in calls],
        }
        times = {
            (row, interface): seconds
            for interface, (_, *each) in by_interface.items()
            for row, seconds in zip(questions, each, strict=True)
        }
        calc.act("type", {"A1:A300": column(*decklist.read_text(encoding="utf-8").splitlines())})
        times[_WHOLE_COLUMN, "Calc"] = calc.act("enter", "C1", '=LIST_COUNT(A:A;"land")')
        return times | _workbook_times(decklist, Path(folder))


def _in_a_process(definition: str, calls: Sequence[Call]) -> list[float]:
    script = timing_script(definition, calls)
    done = subprocess.run([sys.executable], input=script, cwd=ROOT, stdout=subprocess.PIPE, text=True, check=True)
    return json.loads(done.stdout)


def _in_calc(calc: Calc, call: Call) -> float:
    """Type each range into a new sheet, and time the formula that refers to them. A list has rows to spare."""
    name, values = call
    calc.act("open")
    arguments = []
    for place, (argument, value) in enumerate(zip(CATALOGUE[name].arguments, values, strict=False)):
        if not isinstance(value, list):
            arguments.append(_written(value))
            continue
        top = 1 + 300 * place
        height = 300 if argument.kind.is_list else len(value)
        calc.act("type", {f"A{top}:CZ{top + 299}": value})
        arguments.append(f"A{top}:{get_column_letter(len(value[0]))}{top + height - 1}")
    return calc.act("enter", "DA1", f"={name}({';'.join(arguments)})")


def _as_a_command(call: Call, folder: Path) -> float:
    name, values = call
    arguments = list(map(_written, values))
    if CATALOGUE[name].arguments[0].kind.is_list:
        file = folder / "list.txt"
        file.write_text("\n".join(line for (line,) in values[0]), encoding="utf-8")
        arguments[0] = quoted(str(file))
    return _running("calc", f"={name}({','.join(arguments)})")


def _written(value: Any) -> str:
    """A value or a range, as a formula spells it."""
    if isinstance(value, list):
        return "{" + ";".join(",".join(map(_written, row)) for row in value) + "}"
    if isinstance(value, str):
        return quoted(value)
    return "" if value is None else str(value)


def _running(*command: object) -> float:
    start = time.perf_counter()
    python("-m", "xlhyper", *command)
    return time.perf_counter() - start


def _workbook_times(decklist: Path, folder: Path) -> Times:
    """The seconds to make, fill, share and update one list's workbook."""
    times: Times = {}
    with closing(calc_with_extension()) as calc:
        calc.act("open")
        times[_NEW, "Menu"] = menu.choosing(calc, NEW)
        calc.act("copy", decklist.read_text(encoding="utf-8"))
        times[_DECK, "Menu"] = menu.choosing(calc, PASTE)
        times[_COPY, "Menu"] = menu.choosing(calc, SHARE, calc.home / "copy.xlsx")
        calc.act("save", calc.home / "live.xlsx")
        live = shutil.copy(calc.home / "live.xlsx", folder)
        times[_UPDATE, "Menu"] = menu.choosing(calc, UPDATE)

    times[_NEW, "Command"] = _running("new", "deck", "-o", folder / "new.xlsx")
    times[_DECK, "Command"] = _running("deck", decklist, "-o", folder / "deck.xlsx")
    times[_COPY, "Command"] = _running("share", live, "-o", folder / "shared.xlsx")
    times[_UPDATE, "Command"] = _running("deck", live, "-o", folder / "updated.xlsx")

    calls = [_WARM_UP, *pyodide.calls_of_the_workbook(decklist)]
    from_the_menu = [("new_deck", []), ("save_copy", [live, str(folder / "copy.xlsx")]), ("update", [live, "live"])]
    _, *each_call, new, copy, update = _in_a_process(_AS_THE_SERVER, [*calls, *from_the_menu])
    times |= {(_NEW, "Server"): new, (_DECK, "Server"): sum(each_call), (_COPY, "Server"): copy}
    times[_UPDATE, "Server"] = update
    times[_DECK, "Pyodide"] = sum(pyodide.seconds_for(calls)[1:])
    _, times[_DECK, "Python"] = _in_a_process(_AS_PYTHON, [_WARM_UP, ("analyze_deck", [str(decklist)])])
    return times
