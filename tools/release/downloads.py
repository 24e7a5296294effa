"""The downloads that need nothing but Python to build. Each is written to a folder."""

import hashlib
import subprocess
import sys
from pathlib import Path

from tools.rebuild import ROOT
from xlhyper.books import templates
from xlhyper.cli.new import TEMPLATES
from xlhyper.errors import XlhyperError
from xlhyper.hosts.calc import oxt
from xlhyper.xlsx.lite.edition import for_lite


def run(*command: str | Path) -> None:
    """Run a program. What it says is shown only if it fails."""
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace")
    if done.returncode:
        raise XlhyperError(f"`{' '.join(map(str, command))}` failed:\n{done.stdout[-2000:]}")


def build_workbooks(folder: Path) -> None:
    """Every template, and the deck workbook's edition for xlwings Lite."""
    for template in TEMPLATES:
        (folder / f"{template}.xlsx").write_bytes(templates.build(template))
    (folder / "deck-lite.xlsx").write_bytes(for_lite((folder / "deck.xlsx").read_bytes()))


def build_extension(folder: Path) -> Path:
    """The extension for LibreOffice."""
    extension = folder / "xlhyper.oxt"
    extension.write_bytes(oxt.build())
    return extension


def build_wheel(folder: Path) -> Path:
    """The wheel, which xlwings Lite imports and the installer holds."""
    run(sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", folder, ROOT)
    (wheel,) = folder.glob("xlhyper-*.whl")
    return wheel


def write_checksums(folder: Path) -> None:
    """List the folder's files, as `sha256sum --check` reads them."""
    lines = [f"{hashlib.sha256(path.read_bytes()).hexdigest()}  {path.name}\n" for path in sorted(folder.iterdir())]
    (folder / "SHA256SUMS.txt").write_text("".join(lines), encoding="utf-8", newline="\n")
