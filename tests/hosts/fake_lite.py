"""Excel with xlwings Lite, at its most awkward: IronCalc for the sheets, and Pyodide for the calls.

The calls come in a shuffled order, and again whenever their arguments change. An error comes back as text, and an
empty cell or an omitted argument arrives as 0.
"""

import io
import json
import random
import re
import shutil
import subprocess
import tempfile
import zipfile
from itertools import count
from pathlib import Path
from typing import NamedTuple

import ironcalc
import openpyxl
import xlwings
from openpyxl.utils import column_index_from_string, range_boundaries

from tests.support.libreoffice import Sheets, missing
from xlhyper.xlsx.package import MAIN, Package
from xlhyper.xlsx.syntax import Call, literal, parse, text

HERE = Path(__file__).parent / "pyodide"
PREFIX = "_xldudf_"
_RANGE = re.compile(r"[$A-Z0-9:]*\$[0-9]+")
_SCRIPT = """
import json, sys
from importlib.metadata import entry_points

assert sys.platform == "emscripten"
(entry,) = entry_points(group="xlwings_lite")
plugin = entry.load()
print(json.dumps([getattr(plugin, name)(*values) for name, values in json.loads({calls!r})]))
"""


class Pyodide:
    """Lite's Python, with our wheel and xlwings' pure Python."""

    def __init__(self, wheel, folder):
        if not shutil.which("node") or not (HERE / "node_modules" / "pyodide").is_dir():
            missing("Pyodide is not installed (npm install --no-package-lock --prefix tests/hosts/pyodide)")
        self.wheels = [folder / "xlwings.whl", wheel]
        installed = Path(xlwings.__file__).parent
        with zipfile.ZipFile(self.wheels[0], "w") as archive:
            for source in installed.rglob("*.py"):
                archive.write(source, source.relative_to(installed.parent))

    def answers(self, calls):
        """Start a new Python, and have it answer these calls. Each is a name and its values."""
        script = _SCRIPT.format(calls=json.dumps(calls))
        done = subprocess.run(["node", HERE / "run.mjs", *self.wheels], input=script, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr[-2000:]
        return json.loads(done.stdout)


class Caller(NamedTuple):
    """A cell that calls the add-in. Its answer spills."""

    sheet: str
    area: str
    formula: str
    function: str
    is_made: str
    """A spare cell that says whether the IF around the call reaches it."""
    arguments: tuple
    """The area of each. One that is no range is worked out in a spare cell."""


class Workbook:
    """An open workbook."""

    def __init__(self, content, pyodide, seed=0):
        self.pyodide, self.random = pyodide, random.Random(seed)
        self.book = openpyxl.load_workbook(io.BytesIO(content))
        package = Package(content)
        calling = list(_take_out_calls(package))
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "book.xlsx").write_bytes(package.to_bytes())
            self.model = ironcalc.load_from_xlsx(str(Path(folder, "book.xlsx")))
        self.spare_rows = count(1)
        self.callers = [self._caller(*cell) for cell in calling]
        self.made = {}

    def _caller(self, sheet, area, formula):
        (outer,) = parse(formula)
        call = next(_calls_in([outer]))
        is_made = "TRUE"
        if outer.name == "IF":
            condition, when_true, _ = map(text, outer.arguments)
            is_made = condition if PREFIX in when_true else f"NOT({condition})"
        written = [text(argument) or "0" for argument in call.arguments]
        areas = tuple(each if _RANGE.fullmatch(each) else self._in_a_spare_cell(sheet, each) for each in written)
        return Caller(
            sheet, area, formula, call.name.removeprefix(PREFIX), self._in_a_spare_cell(sheet, is_made), areas
        )

    def _in_a_spare_cell(self, sheet, formula):
        row = next(self.spare_rows)
        self.model.set_user_input(self.book.sheetnames.index(sheet), row, column_index_from_string("ZZ"), f"={formula}")
        return f"ZZ{row}"

    def after(self, typed):
        """The sheets on show, once these named inputs are typed and every call has been answered."""
        for name, rows in typed.items():
            ((sheet, area),) = self.book.defined_names[name].destinations
            self._put(sheet, area, rows)
        while due := self._due():
            self.random.shuffle(due)
            answers = self.pyodide.answers([self.made[caller] for caller in due])
            for caller, answer in zip(due, answers, strict=True):
                self._spill(caller, answer)
        shown = (sheet for sheet in self.book if sheet.sheet_state == "visible")
        return Sheets({sheet.title: self._rows(sheet.title, f"A1:Z{sheet.max_row}", blank="") for sheet in shown})

    def _due(self):
        """The cells whose calls have new arguments."""
        self.model.evaluate()
        calls = {caller: self._call(caller) for caller in self.callers}
        changed = [caller for caller, call in calls.items() if call != self.made.get(caller, "never")]
        self.made = calls
        for caller in changed:
            if calls[caller] is None:
                self._spill(caller, "")
        due = [caller for caller in changed if calls[caller]]
        return due or (self._due() if changed else [])

    def _call(self, caller):
        """Its function and arguments, unless the IF around it skips it."""
        if self._rows(caller.sheet, caller.is_made, blank=0) != [[True]]:
            return None
        arguments = (self._rows(caller.sheet, area, blank=0) for area in caller.arguments)
        # xlwings turns an empty text into None.
        return caller.function, [[[None if cell == "" else cell for cell in row] for row in rows] for rows in arguments]

    def _spill(self, caller, answer):
        rows = answer if isinstance(answer, list) else [[answer]]
        left, top, right, bottom = range_boundaries(caller.area)
        self._put(caller.sheet, caller.area, [[None] * (right - left + 1)] * (bottom - top + 1))
        self._put(caller.sheet, caller.area, [[len(rows)]] if "ROWS(" in caller.formula else rows)

    def _put(self, sheet, area, rows):
        left, top, *_ = range_boundaries(area.replace("$", ""))
        for row, cells in enumerate(rows, top):
            for column, cell in enumerate(cells, left):
                place = self.book.sheetnames.index(sheet), row, column
                if cell is None:
                    self.model.clear_cell_contents(*place)
                else:
                    self.model.set_user_input(*place, f"={literal(cell)}")

    def _rows(self, sheet, area, blank):
        left, top, right, bottom = range_boundaries(area.replace("$", ""))
        number = self.book.sheetnames.index(sheet)
        rows = (
            [self.model.get_cell_value(number, row, column) for column in range(left, right + 1)]
            for row in range(top, bottom + 1)
        )
        return [[blank if cell is None else cell for cell in row] for row in rows]


def _take_out_calls(package):
    for sheet, part in package.sheets().items():
        for cell in package.edit(part).iter(MAIN + "c"):
            formula = cell.find(MAIN + "f")
            if formula is not None and PREFIX in (formula.text or ""):
                yield sheet, formula.get("ref"), formula.text
                cell.remove(formula)
                del cell.attrib["cm"]


def _calls_in(expression):
    for node in expression:
        if isinstance(node, Call):
            if node.name.startswith(PREFIX):
                yield node
            for argument in node.arguments:
                yield from _calls_in(argument)
