"""Building xlhyper-setup.exe, which gives Excel on Windows the add-in and a Python of its own."""

import shutil
import tempfile
from pathlib import Path

from tools.release import windows_python
from tools.release.downloads import run
from tools.release.notices import NSIS_LICENCE, notices
from xlhyper.errors import XlhyperError
from xlhyper.version import __version__

NAME = "xlhyper-setup.exe"
SCRIPTS = Path(__file__).parent


def build(wheel: Path, folder: Path) -> Path:
    """The installer, holding this wheel."""
    _check_programs()
    with tempfile.TemporaryDirectory() as spare:
        conda, files = Path(spare, "conda"), Path(spare, "files")
        home = files / "xlhyper-python"
        windows_python.assemble(wheel, conda, home)
        (files / "xlhyper licences.txt").write_text(notices(conda, home), encoding="utf-8-sig", newline="\r\n")
        _compile("check.nsi", files, files / "Check xlhyper.exe")
        _compile("setup.nsi", files, folder / NAME)
    return folder / NAME


def _check_programs() -> None:
    lacking = []
    # Other builds of NSIS make only 32-bit installers, and the tests' Wine cannot run those.
    if not (shutil.which("makensis") and NSIS_LICENCE.is_file()):
        lacking.append("the package nsis of Debian or Ubuntu (sudo apt install nsis)")
    if not shutil.which("micromamba"):
        lacking.append("micromamba, which fetches Python for Windows (see mamba.readthedocs.io)")
    if lacking:
        raise XlhyperError(f"it needs {', and '.join(lacking)}")


def _compile(script: str, files: Path, program: Path) -> None:
    defines = {"VERSION": __version__, "FILES": files, "PROGRAM": program.resolve()}
    run("makensis", "-WX", *(f"-D{name}={value}" for name, value in defines.items()), SCRIPTS / script)
