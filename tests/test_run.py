"""When run.py installs, and what it runs. The programs that it starts are stood in for."""

import runpy
import shutil
import subprocess

import pytest

from tests.support.shared import ROOT


class Clone:
    """A copy of run.py that notes each program that it would start."""

    def __init__(self, folder):
        shutil.copy(ROOT / "run.py", folder)
        self.project = folder / "pyproject.toml"
        self.project.write_text("first")
        self.script = runpy.run_path(str(folder / "run.py"))
        self.failing = None

    def call(self, command, **_):
        self.started.append(" ".join(map(str, command[1:])))
        if "venv" in command:
            self.script["PROGRAMS"].mkdir(parents=True)
            self.script["PYTHON"].touch()
        return 3 if self.failing in command else 0

    def run(self, *arguments):
        """The exit status, and the last word of each command."""
        self.started = []
        return self.script["main"](list(arguments)), [command.split()[-1] for command in self.started]


@pytest.fixture
def clone(tmp_path, monkeypatch):
    clone = Clone(tmp_path)
    monkeypatch.setattr(subprocess, "call", clone.call)
    monkeypatch.setattr(subprocess, "run", lambda command, **_: subprocess.CompletedProcess(command, 0))
    return clone


def test_it_installs_only_what_is_missing_or_changed(clone):
    assert clone.run("new", "lands")[1][1:] == [".", "lands"]
    assert clone.run("new", "poker") == (0, ["poker"])
    assert clone.run("test") == (0, [".[test]", "auto"])
    assert clone.run("test", "-x") == (0, ["-x"])
    assert clone.run("release") == (0, ["tools.release"])
    clone.project.write_text("second")
    assert clone.run("doctor") == (0, [".", "doctor"])
    assert clone.run("test") == (0, [".[test]", "auto"])


def test_failures_are_passed_on_and_a_failed_install_is_tried_again(clone):
    clone.failing = "pip"
    with pytest.raises(SystemExit, match="pip could not install"):
        clone.run("test")
    clone.failing = "pytest"
    assert clone.run("test") == (3, [".[test]", "auto"])
