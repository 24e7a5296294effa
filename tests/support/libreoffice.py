"""A real, headless LibreOffice with a private profile."""

import json
import os
import shutil
import subprocess
import tempfile
from itertools import takewhile
from pathlib import Path

import pytest
from openpyxl.utils import range_boundaries

from xlhyper.books.kit.charts import GAPS


def missing(what):
    """Skip for want of a program, except under CI, which must run everything."""
    if os.environ.get("CI"):
        pytest.fail(f"{what}, and under CI these tests may not skip")
    pytest.skip(what)


def python_with_uno(soffice):
    program = Path(soffice).resolve().parent
    for python in (program / "python", program / "python.exe", program / "../Resources/python", "/usr/bin/python3"):
        if Path(python).exists() and not subprocess.run([python, "-c", "import uno"], capture_output=True).returncode:
            return str(python)
    return None


class Sheets(dict):
    """Each sheet's values as rows. A blank is "", and an error is its code."""

    def rows(self, place):
        sheet, _, cells = place.replace("$", "").rpartition("!")
        rows = self[sheet.strip("'")] if sheet else next(iter(self.values()))
        left, top, right, bottom = range_boundaries(cells)
        return [
            [rows[r][c] if r < len(rows) and c < len(rows[r]) else "" for c in range(left - 1, right)]
            for r in range(top - 1, bottom)
        ]

    def cell(self, place):
        return self.rows(place)[0][0]

    def errors(self):
        """But for the #N/A that a chart's line skips."""
        return [
            (sheet, r + 1, c + 1, value)
            for sheet, rows in self.items()
            for r, row in enumerate(takewhile(lambda row: GAPS not in row, rows))
            for c, value in enumerate(row)
            if isinstance(value, str) and len(value) > 1 and value.startswith("#")
        ]


def on_screen(office):
    return Sheets(office.act("sheets"))


def shown_as(value, said):
    """A cell's value, to as many decimals as the page gives."""
    if isinstance(value, str):
        return value
    decimals = len(said.rstrip("%").partition(".")[2])
    return f"{value:.{decimals}{'%' if '%' in said else 'f'}}"


class Calc:
    """It starts on first use, so an extension can be installed in `profile` before that."""

    def __init__(self):
        self.soffice = shutil.which("soffice")
        self._python = self.soffice and python_with_uno(self.soffice)
        if not self._python:
            missing("LibreOffice with its Python bridge is not installed")
        self.home = Path(tempfile.mkdtemp(prefix="xlhyper-calc-"))
        self.profile = self.home / "profile"
        # unopkg refuses root, so root lends the profile to an ordinary user.
        self.as_user = []
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            os.chown(self.home, 65534, 65534)
            self.as_user = ["setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"]
        self.environment = {**os.environ, "HOME": str(self.home), "PATH": os.defpath, "LANG": "C.UTF-8"}
        self._driver = None

    def recalculate(self, book=None, typed=None, save=None, as_opened=False):
        """Open `book` (bytes, a path, or None for a new one), type into it, recalculate everything, and read it.

        `typed` maps a name, "A1" or "Sheet!A1:B2" to a value or rows of values. None clears a cell. Formulas
        take semicolons between arguments, and "{=…}" is an array formula. `save` is a path to export to.
        `as_opened` leaves it to Calc what to recalculate.
        """
        opened = self.home / "book.xlsx"
        if book is not None:
            opened.write_bytes(book if isinstance(book, bytes) else Path(book).read_bytes())
            opened.chmod(0o666)  # in a read-only file, clearing a cell silently does nothing
        saved = save and self.home / f"saved{Path(save).suffix}"
        job = {"open": book and str(opened), "typed": typed or {}, "save": saved and str(saved)}
        job["as opened"] = as_opened
        answer = self._ask(job)
        if save:
            shutil.copyfile(saved, save)
        return Sheets(answer["sheets"])

    def act(self, action, *arguments):
        """Do something in a window, as a user would. The actions are those of calc_screen.py."""
        return self._ask({"action": action, "arguments": arguments})["result"]

    def _ask(self, job):
        driver = self._started()
        print(json.dumps(job, default=str), file=driver.stdin, flush=True)
        answer = json.loads(driver.stdout.readline())
        assert "error" not in answer, answer["error"]
        return answer

    def _started(self):
        if self._driver is None:
            for source in Path(__file__).parent.glob("calc_*.py"):
                Path(shutil.copy(source, self.home)).chmod(0o644)
            self._driver = subprocess.Popen(
                [*self.as_user, self._python, "calc_driver.py", self.soffice, str(self.profile)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                text=True,
                cwd=self.home,
                env=self.environment,
            )
        return self._driver

    def close(self):
        if self._driver:
            self._driver.communicate(timeout=60)
        shutil.rmtree(self.home, ignore_errors=True)
