"""Installing the add-in for Excel on Windows, in the folder that Excel loads at every start."""

import os
import platform
from contextlib import suppress
from pathlib import Path, PureWindowsPath

from xlhyper.errors import XlhyperError
from xlhyper.files import write_file
from xlhyper.formulas import in_cells
from xlhyper.formulas.catalogue import CATALOGUE
from xlhyper.hosts.health import Health
from xlhyper.hosts.windows import python_settings, server, xlam
from xlhyper.hosts.windows.python_settings import Python
from xlhyper.version import __version__

TITLE = "Excel on Windows"
SUFFIX = ".xlam"
BY_HAND = (
    f"It needs xlhyper and xlwings {server.XLWINGS_VERSION} on that computer.\n"
    "Put it in %APPDATA%\\Microsoft\\Excel\\XLSTART,\n"
    f'and the line "{python_settings.PYTHON_KEY}","C:\\path\\to\\python.exe" in %USERPROFILE%\\{python_settings.FILE}.'
)
build = xlam.build

_TRY_IT = "type =HYPER_ATLEAST(60,24,7,2), which should give 0.857"
SOUND = Health("the add-in is installed and current, and its Python answers", f"In a cell, {_TRY_IT}.")
_TRIAL = ("HYPER_ATLEAST", (60.0, 24.0, 7.0, 2.0))
_STORE = "Python from the Microsoft Store cannot serve Excel, even from a venv or pipx"
_OTHER_PYTHON = "Python from python.org, then install xlhyper afresh with that one"
_INSTALL = "Close Excel and run `xlhyper install excel`"
_ELSEWHERE = "Excel on a Mac or the web, use xlwings Lite or `xlhyper embed BOOK`"


def install(*, force: bool = False) -> str:
    """Install the add-in, and give the message to show.

    An earlier install is replaced. Another file of the same name needs `force`.
    """
    addin, settings = places()
    python = python_settings.this_python()
    if python_settings.is_from_the_store():
        raise XlhyperError(f"{_STORE}; install {_OTHER_PYTHON}")
    if not server.find_dll(python.program):
        raise XlhyperError(
            f"xlwings' DLL is not beside {python.program}, as happens with `pip install --user`; "
            "install xlhyper in a venv or with pipx"
        )
    pointed_here = python_settings.content(python)
    content = build()
    for path in (addin, settings):
        path.parent.mkdir(parents=True, exist_ok=True)
    # The add-in first: it is the one that an open Excel locks.
    may_replace = force or (addin.is_file() and xlam.built_by(addin) is not None)
    write_file(addin, content, force=may_replace)
    write_file(settings, pointed_here, force=True)
    return f"Installed {addin}\nRestart Excel, then {_TRY_IT}."


def uninstall() -> str:
    addin, settings = places()
    if not addin.exists() and not settings.exists():
        return "The add-in is not installed."
    refuse_a_stranger(addin)
    try:
        addin.unlink(missing_ok=True)
    except PermissionError:
        raise XlhyperError(f"cannot remove {addin}: close Excel and try again") from None
    settings.unlink(missing_ok=True)
    with suppress(OSError):  # it holds something else
        settings.parent.rmdir()
    return "Removed the add-in and its settings."


def refuse_a_stranger(addin: Path) -> None:
    """Stop if the file in the add-in's place is not ours. It may be the user's own, so it is never deleted."""
    if addin.exists() and not xlam.built_by(addin):
        raise XlhyperError(f"{addin} is damaged, or xlhyper did not build it; delete it yourself if you are sure")


def health() -> Health:
    """The state of the install and the next step, for `xlhyper doctor`."""
    if platform.system() != "Windows":
        return Health("this is not Windows", f"For {_ELSEWHERE}.")
    addin, settings = places()
    if python_settings.is_from_the_store():
        return Health(_STORE, f"For the add-in, install {_OTHER_PYTHON}.", needs_repair=addin.is_file())
    if not addin.is_file():
        return Health("the add-in is not installed", f"{_INSTALL}.")
    versions = xlam.built_by(addin)
    if not versions:
        return Health(f"{addin} is damaged, or not xlhyper's", f"{_INSTALL} with --force.", needs_repair=True)
    python = python_settings.read(settings)
    if not python:
        return _stale("its settings name no Python")
    if fault := _why_stale(addin, *versions, python.program):
        return _stale(fault)
    if trouble := _why_no_answer(python):
        return Health(
            f"the add-in is installed, but its Python does not answer: {trouble}",
            "Install xlhyper afresh, in a new venv or with `pipx reinstall xlhyper`, and run `xlhyper install excel`.",
            needs_repair=True,
        )
    return SOUND


def _stale(fault: str) -> Health:
    return Health(f"the add-in is stale: {fault}", f"{_INSTALL}.", needs_repair=True)


def _why_no_answer(python: Python) -> str | None:
    """Start Python as the add-in does, call a function, and give what went wrong, if anything did."""
    name, arguments = _TRIAL
    try:
        answer = server.call_once(python, name, arguments)
    except XlhyperError as error:
        return str(error)
    return None if answer == in_cells.call(CATALOGUE[name], arguments) else f"{name} gave {answer!r}"


def _why_stale(addin: Path, our_version: str, xlwings_version: str, python: Path) -> str | None:
    if not python.is_file():
        return f"its Python, {python}, is gone"
    if not python_settings.is_this_python(python):
        return f"it starts another Python, {python}"
    if xlwings_version != server.XLWINGS_VERSION:
        return f"it was built for xlwings {xlwings_version}, and this is {server.XLWINGS_VERSION}"
    if not server.find_dll(python):
        return f"xlwings' DLL is not beside {python}"
    if not xlam.is_current(addin):
        source = "another build of xlhyper" if our_version == __version__ else f"xlhyper {our_version}"
        return f"it comes from {source}"
    return None


def places() -> tuple[Path, Path]:
    """Where the add-in and its settings go, for the command and the installer alike."""
    if platform.system() != "Windows":
        raise XlhyperError(f"the Excel add-in runs only on Windows; for {_ELSEWHERE}")
    profile = Path(os.environ.get("USERPROFILE") or Path.home())
    roaming = Path(os.environ.get("APPDATA") or profile / "AppData" / "Roaming")
    settings = profile.joinpath(*PureWindowsPath(python_settings.FILE).parts)
    return roaming / "Microsoft" / "Excel" / "XLSTART" / "xlhyper.xlam", settings
