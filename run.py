"""Run xlhyper from this clone, with nothing installed but Python. The first run sets up .venv.

python run.py new lands     any xlhyper command
python run.py test          the tests; further arguments go to pytest
python run.py lint          ruff, mypy and import-linter
python run.py release       every download, in dist/
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / ("python.exe" if os.name == "nt" else "python")
INSTALLED = VENV / "xlhyper-installed.txt"
LINTERS = (["ruff", "check", "."], ["ruff", "format", "--check", "."], ["mypy"], ["lint-imports"])


def set_up(extra: str = "") -> None:
    """Install the project in .venv, unless it is there already with these dependencies."""
    digest = hashlib.sha256(os.fsencode(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    wanted = digest + extra
    installed = INSTALLED.read_text().split() if INSTALLED.is_file() and PYTHON.is_file() else []
    if wanted in installed:
        return
    print(f"Setting up {VENV}. This is needed once, and takes a minute or so.", file=sys.stderr)
    if not PYTHON.is_file() or subprocess.run([PYTHON, "-m", "pip", "--version"], capture_output=True).returncode:
        step([sys.executable, "-m", "venv", VENV], f"could not make {VENV}; Debian and Ubuntu need python3-venv")
    step(
        [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable", f".{extra}"],
        f"pip could not install xlhyper; check the connection, or delete {VENV}, and try again",
    )
    # Python 3.11 reads this link in Windows' code page, but it is written in UTF-8. A relative path has no accents.
    for link in VENV.glob("Lib/site-packages/*xlhyper.pth") if os.name == "nt" else ():
        link.write_text(os.path.relpath(ROOT, link.parent))
    INSTALLED.write_text("\n".join({wanted, digest, *(line for line in installed if line.startswith(digest))}))


def step(command: list, failure: str) -> None:
    # Standard output is kept for the command's own answer, which may be JSON.
    if subprocess.call(command, cwd=ROOT, stdout=sys.stderr):
        sys.exit(f"run.py: {failure}")


def main(arguments: list) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (this file is run before pip can say so)
        sys.exit(f"run.py: xlhyper needs Python 3.11 or later, and this is {sys.version.split()[0]}")
    if arguments[:1] == ["test"]:
        set_up("[test]")
        return subprocess.call(
            [PYTHON, "-m", "pytest", *(arguments[1:] or ["--dist", "loadfile", "-n", "auto"])], cwd=ROOT
        )
    if arguments == ["lint"]:
        set_up("[dev]")
        return int(any(subprocess.call([PROGRAMS / name, *options], cwd=ROOT) for name, *options in LINTERS))
    if arguments == ["release"]:
        set_up("[test]")
        return subprocess.call([PYTHON, "-m", "tools.release"], cwd=ROOT)
    set_up()
    return subprocess.call([PYTHON, "-P", "-m", "xlhyper", *arguments])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
