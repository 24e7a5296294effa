"""The add-in's VBA with Windows' scripting objects, xlwings' real DLL and a real server. Only Excel is stood in for.

tools/wine.sh runs these on Linux.
"""

import os
import shutil
import sys
from pathlib import Path

import pytest

from tests.hosts.fake_excel import DIV0, NUM, VALUE, Excel, Range
from tests.hosts.real_windows import THIS_PYTHON, RealWindows
from tests.support.examples import ANSWERING, list_questions
from xlhyper.formulas import in_cells
from xlhyper.formulas.catalogue import CATALOGUE
from xlhyper.hosts.windows import python_settings, server

pytestmark = pytest.mark.skipif(
    sys.platform != "win32" or python_settings.is_from_the_store(),
    reason="needs a Windows Python that is not the Store's; tools/wine.sh sets one up",
)


@pytest.fixture
def excel(profile, xlhyper):
    assert xlhyper("install", "excel")[0] == 0
    excel = Excel(RealWindows())
    yield excel
    excel.system.stop_python()


@pytest.fixture
def use_venv(xlhyper, monkeypatch):
    """Install from a new venv, which borrows this one's packages. Gives the folder for packages of its own."""

    def use(folder):
        here, packages = Path(sys.prefix), folder / "Lib" / "site-packages"
        if sys.prefix == sys.base_prefix:
            pytest.skip("needs to be run in a venv")
        packages.mkdir(parents=True)
        (folder / "Scripts").mkdir()
        for name in ("pyvenv.cfg", "Scripts/python.exe", server.dll_name(64), server.dll_name(32)):
            shutil.copy(here / name, folder / name)
        (packages / "borrow.pth").write_text(f"import site; site.addsitedir({str(here / 'Lib/site-packages')!a})")
        monkeypatch.setattr(sys, "executable", str(folder / "Scripts" / "python.exe"))
        assert xlhyper("install", "excel")[0] == 0
        return packages

    return use


def test_every_example_and_its_errors(excel):
    for name, function in CATALOGUE.items():
        if function in ANSWERING:
            first, *others = values = function.example.arguments
            expected = in_cells.call(function, values)
            assert excel.formula(name, *values) == expected, name
            assert excel.formula(name, *map(Range, values)) == expected, name
            assert not isinstance(first, int) or excel.formula(name, -first, *others) == NUM, name
            assert excel.formula(name, Range(DIV0), *others) == DIV0, name
    assert excel.formula("HYPER_MEAN", 10, Range([[1], [11]]), Range([[5, 10]])) == [[0.5, 1], [NUM, NUM]]
    assert excel.formula("HYPER_ERRORS")[1] == ["HYPER_MEAN", "NUM", "copies (11) is more than deck_size (10)"]
    assert excel.formula("HYPER_WHY") == "Copies (11) is more than deck_size (10)."
    column, calls = list_questions()
    for name, values in calls:
        assert excel.formula(name, Range(column), *map(Range, values)) == in_cells.call(
            CATALOGUE[name], [column, *values]
        )
    assert len(excel.launches) == 1


def test_python_starts_again_after_it_is_killed(excel):
    for starts in (1, 2, 3):
        assert (excel.formula("CARDS_SEEN", 3), len(excel.launches)) == (9, starts)
        excel.system.kill_python()


def test_a_python_in_that_users_profile(excel, xlhyper, use_venv, profile, monkeypatch):
    if python_settings._short_name(profile) == str(profile):
        pytest.skip("this drive keeps no short names")
    (profile / "xlwings.py").write_text("raise SystemExit")
    monkeypatch.chdir(profile)  # as Excel does on opening a workbook there
    use_venv(profile / "pipx & more")
    assert excel.formula("CARDS_SEEN", 3) == 9
    status, said = xlhyper("doctor")
    assert status == 0 and "its Python answers" in said


@pytest.mark.parametrize(
    ("package", "shown"), [("xlwings", "stopped as it started"), ("xlhyper", "ImportError: half upgraded")]
)
def test_a_python_that_cannot_start(excel, use_venv, tmp_path, package, shown):
    broken = use_venv(tmp_path / "venv") / f"{package}.py"
    broken.write_text("raise ImportError('half upgraded')")
    assert [excel.formula("CARDS_SEEN", turn) for turn in (1, 2, 3)] == [VALUE] * 3
    assert shown in excel.formula("HYPER_ERRORS")
    assert shown in excel.formula("HYPER_WHY")
    assert len(excel.launches) == 1

    broken.unlink()
    excel.vba.run("XlhyperRetry")
    assert excel.formula("CARDS_SEEN", 3) == 9


@pytest.mark.parametrize("package", ["xlwings", "xlhyper"])
def test_doctor_shows_that_pythons_own_error(profile, xlhyper, use_venv, tmp_path, package):
    (use_venv(tmp_path / "venv") / f"{package}.py").write_text("raise ImportError('half upgraded')")
    status, said = xlhyper("doctor")
    assert status == 1 and "does not answer: ImportError: half upgraded" in said


def test_conda_activates_first(excel, profile, tmp_path):
    conda = tmp_path / "mini conda"
    (conda / "condabin").mkdir(parents=True)
    (conda / "condabin" / "conda.bat").write_text('@echo %1 %~2> "%~dp0said.txt"\n')
    (profile / python_settings.FILE).write_bytes(python_settings.content(THIS_PYTHON._replace(conda=conda)))
    assert excel.formula("CARDS_SEEN", 3) == 9
    said = (conda / "condabin" / "said.txt").read_text("oem").strip()
    assert said == f"activate {os.fspath(THIS_PYTHON.program.parent)}"
