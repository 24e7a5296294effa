"""The settings file that tells the Excel add-in which Python to start. It is apart from xlwings' own."""

import csv
import ctypes
import locale
import os
import sys
from pathlib import Path
from typing import NamedTuple

from xlhyper.errors import XlhyperError

FILE = r".xlhyper\xlhyper.conf"  # in the user's profile
PYTHON_KEY = "INTERPRETER_WIN"
CONDA_KEY = "CONDA PATH"


class Python(NamedTuple):
    """A python.exe, and the folder of the conda that must activate it first, if there is one."""

    program: Path
    conda: Path | None = None


def this_python() -> Python:
    prefix = Path(sys.prefix)
    # A conda Python may not find its libraries until it is activated. conda.bat trips on some signs in a path.
    if (prefix / "conda-meta").is_dir() and not set(str(prefix)) & set("&()^"):
        launcher = Path(os.environ.get("CONDA_EXE", prefix))
        for base in (prefix, prefix.parent.parent, launcher.parent.parent):
            if (base / "condabin" / "conda.bat").is_file():
                return Python(Path(sys.executable), base)
    return Python(Path(sys.executable))


def is_this_python(program: Path) -> bool:
    """Whether a python.exe that exists is the one now running. The settings may give its short name."""
    return program.parent.samefile(Path(sys.executable).parent)


def is_from_the_store() -> bool:
    """Whether this Python, or the one under this venv, is the Microsoft Store's. Excel cannot reach into its box."""
    return "windowsapps" in Path(sys.base_prefix.lower()).parts


def read(path: Path) -> Python | None:
    """The Python that a settings file names, if there is such a file and it names one."""
    if not path.is_file():
        return None
    lines = path.read_text(code_page(), errors="replace").splitlines()
    rows = [row for row in csv.reader(lines) if len(row) == 2]
    paths = {key.upper(): Path(os.path.expandvars(value)) for key, value in rows if value}
    return Python(paths[PYTHON_KEY], paths.get(CONDA_KEY)) if PYTHON_KEY in paths else None


def content(python: Python) -> bytes:
    """The bytes of a settings file that names this Python."""
    paths = {PYTHON_KEY: python.program, CONDA_KEY: python.conda}
    return b"".join(b'"%s","%s"\r\n' % (key.encode(), _in_code_page(path)) for key, path in paths.items() if path)


def _in_code_page(path: Path) -> bytes:
    """A path as xlwings' DLL takes it: in Windows' own code page, not in Unicode."""
    for spelling in (str(path), _short_name(path)):
        try:
            return spelling.encode(code_page())
        except UnicodeEncodeError as error:
            letter = error.object[error.start]
    raise XlhyperError(
        f"xlwings cannot start a Python with {letter!r} in its path ({path}); "
        "install xlhyper in a folder with a plainer name, such as C:\\xlhyper"
    )


def _short_name(path: Path) -> str:
    """A path's short name, such as C:\\Users\\5C71~1, or else the path itself. Most system drives keep these."""
    name = ctypes.create_unicode_buffer(32768)
    if sys.platform == "win32":
        ctypes.windll.kernel32.GetShortPathNameW(str(path), name, len(name))
    return name.value or str(path)


def code_page() -> str:
    """The encoding in which xlwings' DLL and VBA read text."""
    encoding: str = locale.getencoding()  # type: ignore[attr-defined]  # new in Python 3.11, which the add-in has
    return encoding
