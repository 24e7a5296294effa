"""install, uninstall and doctor, against a stand-in Windows profile with spaces and accents in its path."""

import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
import xlwings
from pyopenvba import ExcelFile

from tests.support import fake_com
from xlhyper.errors import XlhyperError
from xlhyper.hosts.windows import python_settings, server, setup, vba, xlam


@pytest.fixture
def windows(tmp_path, monkeypatch):
    profile = tmp_path / "Users" / "Zoë de la Peña"
    start = profile / "AppData" / "Roaming" / "Microsoft" / "Excel" / "XLSTART"

    def use_python(prefix, *files, python="Scripts/python.exe"):
        for name in (python, f"xlwings64-{xlwings.__version__}.dll", *files):
            (prefix / name).parent.mkdir(parents=True, exist_ok=True)
            (prefix / name).touch()
        monkeypatch.setattr(sys, "prefix", str(prefix))
        monkeypatch.setattr(sys, "executable", str(prefix / python))
        return prefix / python

    fake_com.install()
    monkeypatch.setattr(server, "call_once", lambda _python, name, arguments: fake_com.call_udf(name, *arguments))
    monkeypatch.setattr(python_settings, "_short_name", str)  # as on a drive that keeps none
    monkeypatch.setattr("platform.system", lambda: "Windows")
    monkeypatch.setattr(sys, "base_prefix", str(tmp_path / "Python311"))
    monkeypatch.setattr("locale.getencoding", lambda: "cp1252")
    monkeypatch.setattr("shutil.which", lambda *_, **__: None)  # no LibreOffice
    monkeypatch.setenv("USERPROFILE", str(profile))
    monkeypatch.setenv("APPDATA", str(profile / "AppData" / "Roaming"))
    monkeypatch.delenv("CONDA_EXE", raising=False)
    return SimpleNamespace(
        profile=profile,
        addin=start / "xlhyper.xlam",
        settings=profile / ".xlhyper" / "xlhyper.conf",
        python=use_python(profile / "pipx" / "venvs" / "xlhyper"),
        use_python=use_python,
        files=lambda: {path: path.read_bytes() for path in profile.rglob("*") if path.is_file()},
    )


def put(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)


def test_uninstall_undoes_install_and_xlwings_own_files_are_left_alone(xlhyper, windows):
    put(windows.profile / ".xlwings" / "xlwings.conf", b'"INTERPRETER_WIN","C:\\other\\python.exe"\r\n')
    put(windows.addin.with_name("xlwings.xlam"), b"theirs")
    before = windows.files()
    assert "the add-in is not installed" in xlhyper("doctor")[1]

    assert xlhyper("install", "excel")[0] == 0
    after = windows.files()
    assert after.pop(windows.settings) == f'"INTERPRETER_WIN","{windows.python}"\r\n'.encode("cp1252")
    assert after.pop(windows.addin) and after == before
    with ExcelFile(windows.addin) as addin:
        assert "Function HYPER_ATLEAST(deck_size, copies, draws, Optional hits)" in addin.get_module(
            "xlhyper_functions"
        )
    status, said = xlhyper("doctor")
    assert status == 0 and "the add-in is installed and current" in said

    assert xlhyper("uninstall", "excel")[0] == 0
    assert windows.files() == before and not windows.settings.parent.exists()
    assert xlhyper("uninstall", "excel") == (0, "The add-in is not installed.\n")


@pytest.mark.parametrize("folder", ["mini conda", "mini conda/envs/my cards", "../../cards"])
def test_a_conda_python_is_activated(xlhyper, windows, monkeypatch, folder):
    base, prefix = windows.profile / "mini conda", (windows.profile / folder).resolve()
    put(base / "condabin" / "conda.bat", b"")
    monkeypatch.setenv("CONDA_EXE", str(base / "Scripts" / "conda.exe"))
    python = windows.use_python(prefix, "conda-meta/history", python="python.exe")
    assert xlhyper("install", "excel")[0] == 0
    assert windows.settings.read_text("cp1252") == f'"INTERPRETER_WIN","{python}"\n"CONDA PATH","{base}"\n'
    assert "installed and current" in xlhyper("doctor")[1]


def test_a_conda_python_that_conda_cannot_activate_is_started_directly(xlhyper, windows):
    put(windows.profile / "conda" / "condabin" / "conda.bat", b"")
    python = windows.use_python(windows.profile / "conda/envs/d&d", "conda-meta/history", python="python.exe")
    xlhyper("install", "excel")
    assert windows.settings.read_text("cp1252") == f'"INTERPRETER_WIN","{python}"\n'


def test_installing_again_moves_to_this_python(xlhyper, windows):
    put(windows.settings, b'"CONDA PATH","C:\\conda"\r\n"CONDA ENV","old"\r\n')
    xlhyper("install", "excel")
    python = windows.use_python(windows.profile / "My Documents" / "venv")
    assert "it starts another Python" in xlhyper("doctor")[1]
    assert xlhyper("install", "excel")[0] == 0
    assert windows.settings.read_text("cp1252") == f'"INTERPRETER_WIN","{python}"\n'


def test_doctor_says_why_an_install_is_stale(xlhyper, windows, monkeypatch):
    def diagnosis():
        status, said = xlhyper("doctor")
        assert status == 1 and "run `xlhyper install excel`" in said
        return said

    with monkeypatch.context() as earlier:
        earlier.setattr(vba, "__version__", "0.0.1")
        xlhyper("install", "excel")
    assert "it comes from xlhyper 0.0.1" in diagnosis()
    (windows.python.parents[1] / f"xlwings64-{xlwings.__version__}.dll").unlink()
    assert "DLL is not beside" in diagnosis()
    monkeypatch.setattr(server, "XLWINGS_VERSION", "1.0.0")
    assert f"built for xlwings {xlwings.__version__}, and this is 1.0.0" in diagnosis()
    windows.python.unlink()
    assert "is gone" in diagnosis()
    windows.settings.unlink()
    assert "name no Python" in diagnosis()


def test_doctor_says_why_python_does_not_answer(xlhyper, windows, monkeypatch):
    def stop(*_):
        raise XlhyperError("ImportError: no pywin32")

    xlhyper("install", "excel")
    for call, reason in ((stop, "ImportError: no pywin32"), (lambda *_: "#NUM!", "HYPER_ATLEAST gave '#NUM!'")):
        monkeypatch.setattr(server, "call_once", call)
        status, said = xlhyper("doctor")
        assert status == 1 and f"its Python does not answer: {reason}" in said


def test_a_venv_of_the_microsoft_stores_python_is_refused(xlhyper, windows, monkeypatch):
    store = Path("C:/Program Files/WindowsApps/PythonSoftwareFoundation.Python.3.12_3.12.2800.0_x64__qbz5n2kfra8p0")
    with monkeypatch.context() as earlier:
        earlier.setattr(sys, "base_prefix", str(store))
        status, said = xlhyper("install", "excel")
        assert status == 1 and "Microsoft Store" in said and "python.org" in said
        assert not windows.addin.exists() and not windows.settings.exists()
        status, said = xlhyper("doctor")
        assert status == 0 and "Microsoft Store" in said
    xlhyper("install", "excel")
    monkeypatch.setattr(sys, "base_prefix", str(store))
    assert (xlhyper("doctor")[0], xlhyper("uninstall", "excel")[0]) == (1, 0)


@pytest.mark.parametrize("content", [b"not a zip", xlam._TEMPLATE.read_bytes()], ids=["damaged", "another add-in"])
def test_another_file_of_that_name_needs_force(xlhyper, windows, content):
    put(windows.addin, content)
    before = windows.files()
    assert "add --force" in xlhyper("install", "excel")[1]
    assert "delete it yourself" in xlhyper("uninstall", "excel")[1]
    assert "with --force" in xlhyper("doctor")[1]
    assert windows.files() == before
    assert xlhyper("install", "excel", "--force")[0] == xlhyper("doctor")[0] == 0


def test_an_open_excel_stops_both_commands_before_any_change(xlhyper, windows, monkeypatch):
    xlhyper("install", "excel")
    windows.use_python(windows.profile / "venv")
    before, replace, unlink = windows.files(), Path.replace, Path.unlink

    def locked():
        raise PermissionError

    monkeypatch.setattr(Path, "replace", lambda path, to: locked() if to == windows.addin else replace(path, to))
    monkeypatch.setattr(Path, "unlink", lambda path, **how: locked() if path == windows.addin else unlink(path, **how))
    assert "open in another program" in xlhyper("install", "excel")[1]
    assert "close Excel" in xlhyper("uninstall", "excel")[1]
    assert windows.files() == before


def test_a_python_that_xlwings_could_not_start_is_refused(xlhyper, windows):
    windows.use_python(windows.profile / "遊戯王")
    assert "a plainer name" in xlhyper("install", "excel")[1]
    python = windows.use_python(windows.profile / "Python313", python="python.exe")
    python.with_name(f"xlwings64-{xlwings.__version__}.dll").unlink()
    assert "in a venv or with pipx" in xlhyper("install", "excel")[1]
    assert not windows.addin.exists() and not windows.settings.exists()


def test_other_systems_can_only_build_the_file(xlhyper, windows, monkeypatch, tmp_path):
    monkeypatch.setattr("platform.system", lambda: "Darwin")
    before = windows.files()
    for command in ("install", "uninstall"):
        status, said = xlhyper(command, "excel")
        assert status == 1 and "only on Windows" in said and "xlhyper embed" in said
    assert xlhyper("install", "excel", "--output", tmp_path / "xlhyper.xlam")[0] == 0
    with ExcelFile(tmp_path / "xlhyper.xlam") as addin:
        assert "xlhyper_functions" in addin.module_names()
    assert windows.files() == before


@pytest.fixture
def installers_step(windows, tmp_path):
    """Take a step as xlhyper-setup.exe does. Gives its exit status and its message."""

    def take(step):
        return setup.main(step, tmp_path / "message.txt"), (tmp_path / "message.txt").read_text("utf-16-le")

    return take


def test_the_installer_takes_over_from_the_command_and_leaves_a_later_one(xlhyper, windows, installers_step):
    xlhyper("install", "excel")
    own = windows.use_python(windows.profile / "Programs" / "xlhyper-python", python="python.exe")
    status, said = installers_step("install")
    assert status == 0 and "gave the right answer" in said and str(own) in windows.settings.read_text("cp1252")
    assert installers_step("uninstall")[0] == 0 and not windows.addin.exists()

    windows.use_python(windows.profile / "venv")
    xlhyper("install", "excel")
    windows.use_python(own.parent, python="python.exe")
    before = windows.files()
    assert "The add-in stays" in installers_step("uninstall")[1] and windows.files() == before


def test_the_installers_messages_need_no_terminal(windows, installers_step, monkeypatch):
    failures = [installers_step("check")]
    put(windows.addin, b"mine")
    failures.append(installers_step("install"))
    windows.addin.unlink()
    monkeypatch.setitem(sys.modules, "xlhyper.hosts.windows.menu_calls", None)
    failures.append(installers_step("install"))
    monkeypatch.setattr(server, "call_once", lambda *_: "#NUM!")
    failures.append(installers_step("install"))
    causes = ("is not installed", "delete it yourself", "menu cannot be loaded", "gave '#NUM!'")
    for (status, said), cause in zip(failures, causes, strict=True):
        assert status == 1 and cause in said and "`" not in said and "--force" not in said
    assert "run xlhyper-setup.exe again" in failures[0][1]
