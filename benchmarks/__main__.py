"""The usual benchmarks, or the parts named: `python -m benchmarks [PART...]`. Needs Linux.

Each part prints its section of docs/performance.md: its docstring, which gives its method, and then its table.
"""

import compileall
import os
import sys
from importlib import import_module
from inspect import getdoc

import xlhyper

USUAL = ("interfaces", "peers", "accuracy", "budgets", "limits", "player", "menu", "pyodide", "advice", "hands")
PARTS = (*USUAL, "gaps", "ramp")  # which are slow

if unknown := [name for name in sys.argv[1:] if name not in PARTS]:
    sys.exit(f"There is no part {unknown[0]}. The parts are {', '.join(PARTS)}.")
os.environ["XLHYPER_SCRYFALL_URL"] = "unset:"  # an address that cannot be opened, so no look-up leaves the machine
compileall.compile_dir(xlhyper.__path__[0], quiet=1)  # as installing does, and as the peers have had
has_missed = False
for name in sys.argv[1:] or USUAL:
    part = import_module(f"benchmarks.{name}")
    columns = ["What", *getattr(part, "INTERFACES", ["Measured"]), "Goal"]
    print(f"## {name.title()}\n\n{getdoc(part)}\n")
    print(f"| {' | '.join(columns)} |\n|{'---|' * len(columns)}")
    for line in part.measure():
        goal = line.goal
        if line.met is False:
            goal += " **missed**"
            has_missed = True
        print(f"| {line.what} | {line.result} | {goal} |", flush=True)
    print()
sys.exit(1 if has_missed else 0)
