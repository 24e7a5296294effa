"""Installing the extension for this user, through LibreOffice's own unopkg."""

import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from xlhyper.errors import XlhyperError
from xlhyper.hosts.calc import oxt
from xlhyper.hosts.calc.names import IDENTIFIER
from xlhyper.hosts.health import Health
from xlhyper.version import __version__

TITLE = "LibreOffice Calc"
SUFFIX = ".oxt"
BY_HAND = "To install it, add it under Tools > Extensions in LibreOffice, then restart LibreOffice."
build = oxt.build

_PATIENCE = 120  # seconds
_TRY_IT = "type =HYPER_ATLEAST(60;24;7;2), which should give 0.857"
_INSTALL = "`xlhyper install libreoffice`"
_WITHOUT_UNOPKG = "run `xlhyper install libreoffice --output xlhyper.oxt` and add that file under Tools > Extensions"
# What unopkg says, and what that means to a player.
_REFUSALS = {
    "unsatisfied dependenc": f"this LibreOffice is too old; install {oxt.OLDEST_LIBREOFFICE} or later",
    "as root": "LibreOffice keeps extensions for each user, and refuses root; run this as yourself, without sudo",
    "already running|lock file": "LibreOffice is running; close it and try again",
    "loader\\.Python|pythonloader|pyuno": "this LibreOffice cannot run Python; add its Python support (python3-uno on "
    "Debian and Ubuntu, libreoffice-pyuno on Fedora) and try again",
}


def install(*, force: bool = False) -> str:
    """Install the extension. Whatever has our identifier is an earlier one, and is replaced even without `force`."""
    with tempfile.TemporaryDirectory() as folder:
        extension = Path(folder, "xlhyper.oxt")
        extension.write_bytes(build())
        _unopkg("add", "--force", "--suppress-license", str(extension))
    return f"Installed the extension. Restart LibreOffice if it is open, then {_TRY_IT}."


def uninstall() -> str:
    if not _find_unopkg():
        raise XlhyperError("cannot find LibreOffice; remove xlhyper under Tools > Extensions")
    if not _listing():
        return "The extension is not installed."
    _unopkg("remove", IDENTIFIER)
    return "Removed the extension. Restart LibreOffice if it is open."


def health() -> Health:
    """The state of the extension, for `xlhyper doctor`."""
    if not _find_unopkg():
        return Health("not found on this computer", f"If you have it as a Flatpak or Snap, {_WITHOUT_UNOPKG}.")
    try:
        listing = _listing()
    except XlhyperError as error:
        return Health(f"cannot be checked: {error}", "Then run `xlhyper doctor` again.")
    if not listing:
        return Health("the extension is not installed", f"Run {_INSTALL}.")
    if oxt.stamp() not in listing:
        version = re.search(r"Version: *(\S+)", listing)
        origin = f"xlhyper {version[1]}" if version and version[1] != __version__ else "another build of xlhyper"
        return Health(f"the extension is stale: it comes from {origin}", f"Run {_INSTALL}.", needs_repair=True)
    if re.search(r"is registered: *(no|unknown)", listing):
        return Health("the extension is installed but switched off", f"Run {_INSTALL}.", needs_repair=True)
    return Health("the extension is installed and current", f"In a cell, {_TRY_IT}.")


def _listing() -> str:
    """What unopkg says of our extension, or nothing."""
    extensions = re.split(r"^Identifier: *", _unopkg("list"), flags=re.MULTILINE)
    return next((text for text in extensions if text.split()[:1] == [IDENTIFIER]), "")


def _find_unopkg() -> str | None:
    """The program unopkg: on the path, beside LibreOffice, or where that is usually installed."""
    launchers = [shutil.which("soffice"), shutil.which("libreoffice")]
    folders = [Path(launcher).resolve().parent for launcher in launchers if launcher]
    folders += [
        Path(os.environ[programs], "LibreOffice", "program")
        for programs in ("PROGRAMW6432", "PROGRAMFILES", "PROGRAMFILES(X86)")
        if programs in os.environ
    ]
    folders += [root / "Applications/LibreOffice.app/Contents/MacOS" for root in (Path("/"), Path.home())]
    folders += sorted(Path("/opt").glob("libreoffice*/program"), reverse=True)
    return shutil.which("unopkg") or shutil.which("unopkg", path=os.pathsep.join(map(str, folders)))


def _unopkg(*arguments: str) -> str:
    """Run unopkg, and give what it said. A failure is put in a player's words."""
    program = _find_unopkg()
    if not program:
        raise XlhyperError(f"cannot find LibreOffice; {_WITHOUT_UNOPKG}")
    # Not a pipe: unopkg may start LibreOffice, which would hold that open for as long as it runs.
    with tempfile.TemporaryFile() as log:
        try:
            done = subprocess.run(
                [program, *arguments],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                env=_environment(),
                timeout=_PATIENCE,
            )
        except subprocess.TimeoutExpired:
            raise XlhyperError("LibreOffice did not answer; close it and try again") from None
        log.seek(0)
        said = log.read().replace(b"\0", b"").decode(errors="replace")  # it may be UTF-16 on Windows
    if done.returncode:
        raise XlhyperError(_why_refused(said))
    return said


def _why_refused(said: str) -> str:
    for words, reason in _REFUSALS.items():
        if re.search(words, said, re.IGNORECASE):
            return reason
    one_line = " ".join(said.split())
    return f"LibreOffice's unopkg failed: {one_line[:300]}"


def _environment() -> dict[str, str]:
    """The environment for unopkg. It lacks our own Python's settings, which would mislead the one in LibreOffice."""
    environment = {name: value for name, value in os.environ.items() if name not in ("PYTHONHOME", "PYTHONPATH")}
    if os.name == "posix":
        # An embedded Python looks for its library beside the first python3 on the path, which may be a venv's.
        environment["PATH"] = os.pathsep.join([os.defpath, environment.get("PATH", "")])
    return environment
