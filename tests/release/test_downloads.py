"""The parts of `python run.py release` that need neither NSIS nor Wine."""

import re
import runpy
import shutil
import subprocess
from importlib.metadata import version

import pytest

from tests.support.shared import ROOT
from tools.release import downloads, installer
from tools.release.windows_python import needed_on_windows
from xlhyper.hosts.windows import setup


def test_without_the_installers_programs_it_names_them_and_builds_the_rest(tmp_path, monkeypatch):
    (tmp_path / "workbooks").mkdir()
    (tmp_path / "dist").mkdir()
    (tmp_path / "dist" / installer.NAME).write_text("an earlier one")
    monkeypatch.setattr("tools.rebuild.ROOT", tmp_path)
    monkeypatch.setattr(downloads, "TEMPLATES", ["deck"])
    monkeypatch.setattr(downloads.templates, "build", lambda name: (ROOT / f"workbooks/{name}.xlsx").read_bytes())
    monkeypatch.setattr(downloads, "build_wheel", lambda folder: folder / "tested with Pyodide.whl")
    with monkeypatch.context() as bare, pytest.raises(SystemExit, match=r"but xlhyper-setup.exe: .*nsis.*micromamba"):
        bare.setenv("PATH", "")
        runpy.run_module("tools.release", run_name="__main__")

    assert (tmp_path / "workbooks/xlhyper.oxt").read_bytes() == (tmp_path / "dist/xlhyper.oxt").read_bytes()
    listed = (tmp_path / "dist/SHA256SUMS.txt").read_text().split()[1::2]
    assert (
        listed == ["deck-lite.xlsx", "deck.xlsx", "xlhyper.oxt"] and not (tmp_path / "dist" / installer.NAME).exists()
    )
    if shutil.which("sha256sum"):
        subprocess.run(["sha256sum", "--check", "--strict", "SHA256SUMS.txt"], cwd=tmp_path / "dist", check=True)


def test_the_installer_gets_what_windows_needs_at_the_tested_versions():
    needed = set(needed_on_windows("xlhyper"))
    assert {f"{name}=={version(name)}" for name in ("xlwings", "ironcalc", "soupsieve")} <= needed
    names = {re.match(r"[\w-]+", each)[0] for each in needed}
    assert "pywin32" in names and not names & {"appscript", "pytest", "lxml"}


def test_the_installer_takes_each_step_and_leaves_the_add_ins_place_to_them():
    scripts = "".join(path.read_text() for path in installer.SCRIPTS.glob("*.ns?"))
    assert set(re.findall(r'TakeStep "\S+" (\w+)', scripts)) == set(setup.STEPS)
    assert not re.search(r"XLSTART|\.xlam|\.conf", scripts)
