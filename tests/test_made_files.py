"""The committed files that `python -m tools.rebuild` makes."""

import io
import re
import subprocess
import sys
import zipfile

from tests.support.shared import ROOT
from tools.rebuild import made_files


def comparable(content):
    """A workbook's parts. Compression, and the last digits of a cached value, differ between systems."""
    if not content.startswith(b"PK"):
        return content
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        number = re.compile(rb"(?<=v>)-?[0-9]+(\.[0-9]+)?(e[+-]?[0-9]+)?(?=</)")
        return {
            name: number.sub(lambda m: b"%.7f" % abs(float(m[0])), archive.read(name)) for name in archive.namelist()
        }


def test_they_are_current():
    stale = [path.name for path, content in made_files() if comparable(path.read_bytes()) != comparable(content)]
    assert stale == [], "run: python -m tools.rebuild"


def test_a_workbook_is_the_same_bytes_each_time(tmp_path):
    for name in ("a.xlsx", "b.xlsx"):  # in separate processes, whose sets and clocks differ
        subprocess.run(
            [sys.executable, "-m", "xlhyper", "new", "mulligans", "-o", tmp_path / name], check=True, cwd=ROOT
        )
    assert (tmp_path / "a.xlsx").read_bytes() == (tmp_path / "b.xlsx").read_bytes()
