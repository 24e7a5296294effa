"""The usual benchmarks, or the parts named: `python -m benchmarks [PART...]`. Needs Linux.

Each part prints its section of docs/performance.md: its docstring, which gives its method, and then its table.
"""

import compileall
import os
import sys
from importlib import import_module
from inspect import getdoc

import xlhyper

USUAL = ("peers", "accuracy", "budgets", "limits", "player", "menu", "pyodide", "advice", "hands")
PARTS = (*USUAL, "gaps", "ramp")  # which are slow

if unknown := [name for name in sys.argv[1:] if name not in PARTS]:
    sys.exit(f"There is no part {unknown[0]}. The parts are {', '.join(PARTS)}.")
os.environ["XLHYPER_SCRYFALL_URL"] = "unset:"  # an address that cannot be opened, so no look-up leaves the machine
compileall.compile_dir(xlhyper.__path__[0], quiet=1)  # as installing does, and as the peers have had
missed = 0
for place, name in enumerate(sys.argv[1:] or USUAL):
    part = import_module(f"benchmarks.{name}")
    print("\n" * bool(place) + f"## {name.title()}\n\n{getdoc(part)}\n\n| What | Measured | Goal |\n|---|---|---|")
    for line in part.measure():
        print(f"| {line.what} | {line.result} | {line.goal}{' **missed**' * (line.met is False)} |", flush=True)
        missed += line.met is False
sys.exit(1 if missed else 0)
