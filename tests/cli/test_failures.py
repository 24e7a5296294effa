"""Trouble outside the program gets one line."""

import subprocess
import sys

import pytest

from tests.support.shared import ROOT

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ('ulimit -f 8; "$0" -B -m xlhyper new poker -o "$1"', "File too large"),
        ('ulimit -f 8; echo 60 Forest | "$0" -B -m xlhyper deck - --offline -o "$1"', "File too large"),
        ('"$0" -m xlhyper deck - -o "$1" <&-', "standard input is closed"),
    ],
)
def test_one_line_and_no_file(command, cause, tmp_path):
    arguments = ["sh", "-c", command, sys.executable, str(tmp_path / "out.xlsx")]
    done = subprocess.run(arguments, cwd=ROOT, capture_output=True, text=True)
    assert (done.returncode, len(done.stderr.splitlines()), list(tmp_path.iterdir())) == (1, 1, [])
    assert cause in done.stderr
