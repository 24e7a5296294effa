"""xlhyper-setup.exe under Wine, on a Windows that has no Python, for a user whose name is outside the code page.

tools/wine.sh makes that Windows, and runs these. Each test leaves it with xlhyper uninstalled.
"""

import io
import json
import os
import shutil
import subprocess
import sys
import tarfile
import time
from contextlib import contextmanager
from importlib.metadata import distributions
from pathlib import Path

import pytest

from tests.decks.helpers import land
from tests.support.books import cached
from tests.support.examples import ANSWERING, list_questions
from tests.support.shared import ROOT
from tests.xlsx.share.books import build
from tools.release import downloads, installer
from xlhyper.books.deck.workbook import EXAMPLE
from xlhyper.decks.reader import read_stored
from xlhyper.formulas import in_cells
from xlhyper.formulas.catalogue import CATALOGUE
from xlhyper.hosts.windows import server, xlam

pytestmark = pytest.mark.skipif("XLHYPER_BARE_WINDOWS" not in os.environ, reason="tools/wine.sh installer runs these")

LAST_RELEASE = "06b4c9e"
STOPPED, FAILED = 2, 3  # exit statuses
IN_SETTINGS = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\xlhyper"
# A window of Excel's class, until its input ends.
AN_OPEN_EXCEL = """
import sys, win32gui
kind = win32gui.WNDCLASS()
kind.lpszClassName = "XLMAIN"
win32gui.CreateWindow(win32gui.RegisterClass(kind), "Book1 - Excel", 0, 0, 0, 9, 9, 0, 0, 0, None)
"""


class Windows:
    """The Wine prefix, and its one user's files."""

    def __init__(self, setup):
        self.setup = setup
        self.drive = Path(os.environ["XLHYPER_BARE_WINDOWS"], "drive_c")
        self.profile = self.drive / "users" / os.environ["USER"]
        self.folder = self.profile / "AppData/Local/Programs/xlhyper"
        self.addin = self.profile / "AppData/Roaming/Microsoft/Excel/XLSTART/xlhyper.xlam"
        self.settings = self.profile / ".xlhyper/xlhyper.conf"

    @property
    def python(self):
        return self.folder / "xlhyper-python/python.exe"

    def path(self, path):
        """As Windows spells it."""
        spelled = f"C:/{path.relative_to(self.drive)}" if path.is_relative_to(self.drive) else f"Z:{path}"
        return spelled.replace("/", "\\")

    def run(self, *command):
        words = [self.path(word) if isinstance(word, Path) else word for word in command]
        return subprocess.run(["wine", *words], stdin=subprocess.DEVNULL, capture_output=True, cwd=self.drive)

    def install(self, *options):
        return self.run(self.setup, "/S", *options).returncode

    def check(self):
        return self.run(self.folder / "Check xlhyper.exe", "/S").returncode

    def uninstall(self):
        """The uninstaller goes on in a copy of itself, so its status is not known."""
        self.run(self.folder / "Uninstall xlhyper.exe", "/S")
        subprocess.run(["wineserver", "--wait"], check=True)

    def is_listed_under_apps(self):
        return self.run("reg", "query", IN_SETTINGS).returncode == 0

    def files(self):
        """All of the user's, but for temporary ones."""
        paths = (path for path in self.profile.rglob("*") if path.is_file() and "Temp" not in path.parts)
        return {path: path.read_bytes() for path in paths}

    def in_excel(self, job, folder):
        (folder / "job.json").write_text(json.dumps(job))
        done = self.run(self.python, Path(__file__).with_name("as_excel.py"), folder / "job.json", self.addin)
        assert done.returncode == 0, done.stderr.decode(errors="replace")[-2000:]
        return json.loads((folder / "job.json").read_bytes())

    @contextmanager
    def running(self, python, code=""):
        command = ["wine", self.path(python), "-c", f"{code}\nprint(flush=True); input()"]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as it:
            assert it.stdout.readline().strip() == b""
            yield
            it.communicate(b"\n")


@pytest.fixture(scope="module")
def setup(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    return installer.build(downloads.build_wheel(folder), folder)


@pytest.fixture
def windows(setup, monkeypatch):
    monkeypatch.delenv("XLHYPER_CACHE_DIR")
    windows = Windows(setup)
    assert not list(windows.drive.rglob("python*.exe")) and not windows.addin.exists()
    yield windows
    if windows.python.exists():
        windows.uninstall()


@pytest.fixture
def other_python(windows):
    """A Python of the user's own, with the last release of xlhyper in it."""
    home = windows.drive / "My Python"
    packages = home / "Lib/site-packages"
    assert windows.install() == 0
    shutil.copytree(windows.python.parent, home)
    windows.uninstall()
    shutil.rmtree(packages / "xlhyper")
    release = subprocess.check_output(["git", "archive", LAST_RELEASE, "xlhyper"], cwd=ROOT)
    with tarfile.open(fileobj=io.BytesIO(release)) as archive:
        archive.extractall(packages, filter="data")
    for_windows = ("--platform", "win_amd64", "--python-version", "3.11", "--only-binary", ":all:")
    downloads.run(sys.executable, "-m", "pip", "install", *for_windows, "--target", packages, "lxml")
    yield home / "python.exe"
    shutil.rmtree(home)


def put(path, content=b"mine"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)


def test_every_example_and_a_winner_answer_through_the_real_dll(windows, tmp_path, scryfall, monkeypatch):
    # Settings for another Python would break this one, if it heeded them.
    monkeypatch.setenv("PYTHONHOME", r"C:\nowhere")
    stranger = windows.profile / "AppData/Roaming/Python/Python311/site-packages/xlwings.py"
    put(stranger, b"raise SystemExit(9)")
    assert windows.install() == 0 and windows.is_listed_under_apps()

    column, questions = list_questions()
    calls = [(function.name, function.example.arguments) for function in ANSWERING]
    calls += [(name, [column, *values]) for name, values in [*questions, ("LIST_TRADES", []), ("LIST_REPORT", [])]]
    scryfall.cards.append(land("Newest Crossing", "{T}: Add {R} or {G}."))
    new_card = "4 Newest Crossing\n20 Forest\n36 Grizzly Bears"
    look_up = [("LIST_CARDS", [new_card, None, True]), ("LIST_COUNT", [new_card, "red source"])]
    results = windows.in_excel({"calls": calls + look_up}, tmp_path)
    *answers, _, red_sources = results["answers"]
    for (name, values), answer in zip(calls, answers, strict=True):
        assert answer == in_cells.call(CATALOGUE[name], values), name
    assert red_sources == 4 and len(results["launches"]) == 1
    stranger.unlink()


def test_the_menu_works_with_only_what_it_holds(windows, tmp_path):
    assert windows.install() == 0
    files = {name: tmp_path / f"{name}.xlsx" for name in ("workbook", "copy", "deck")}
    files["workbook"].write_bytes(build({"A1": 24, "B1": ("=HYPER_ATLEAST(60,SUM(A1:A2),7,2)", 0.857)}))
    results = windows.in_excel({"calls": [], **{name: windows.path(path) for name, path in files.items()}}, tmp_path)
    (said,) = results["said"]
    assert "1 cell stayed live" in said and cached(files["copy"].read_bytes()).cell("B1") == 0.857
    assert read_stored(files["deck"].read_bytes()).lines == [[line] for line in EXAMPLE]
    imports = "import bs4, bz2, ftfy, lzma, ssl, truststore, win32clipboard, xlhyper.cli"
    assert windows.run(windows.python, "-c", imports).returncode == 0


def test_it_has_a_notice_for_all_that_it_holds_and_nothing_of_xlwings_pro(windows):
    assert windows.install() == 0
    notices = (windows.folder / "xlhyper licences.txt").read_text(encoding="utf-8-sig")
    packages = windows.python.parent / "Lib/site-packages"
    titles = [f"\n{library.name} {library.version}\n" for library in distributions(path=[str(packages)])]
    words = ["PYTHON SOFTWARE FOUNDATION LICENSE", "MICROSOFT VISUAL C++", "Nullsoft", "Fan Content Policy"]
    words += [f"\n{name} " for name in ("bzip2", "libexpat", "libffi", "liblzma", "libzlib", "openssl")]
    assert len(titles) > 10 and [each for each in titles + words if each not in notices] == []
    assert not (packages / "xlwings/pro").exists()
    assert all(windows.python.with_name(server.dll_name(bits)).exists() for bits in (32, 64))


def test_an_upgrade_and_an_uninstall_leave_the_users_own_files(windows):
    mine = [
        windows.profile / ".xlwings/xlwings.conf",
        windows.addin.with_name("xlwings.xlam"),
        windows.folder / "a.txt",
    ]
    for path in mine:
        put(path)
    before = windows.files()
    assert windows.install() == 0
    put(outdated := windows.python.parent / "Lib/site-packages/xlhyper/gone_since.py")
    assert windows.install() == 0 and not outdated.exists() and windows.check() == 0
    windows.uninstall()
    assert windows.files() == before and not windows.is_listed_under_apps() and not windows.python.parent.exists()
    for path in mine:
        path.unlink()


def test_an_upgrade_to_another_folder_empties_the_old_one(windows):
    assert windows.install() == 0
    old, windows.folder = windows.folder, windows.drive / "xlhyper"
    assert windows.install(r"/D=C:\xlhyper") == 0 and not old.exists()
    assert windows.install() == 0 and windows.check() == 0 and not old.exists()
    windows.uninstall()
    assert not windows.folder.exists()


def test_it_takes_over_from_the_command_and_never_touches_that_python(windows, other_python):
    def install_by_the_command():
        assert windows.run(other_python, "-B", "-m", "xlhyper", "install", "excel").returncode == 0
        assert "My Python" in windows.settings.read_text() and not xlam.is_current(windows.addin)

    install_by_the_command()
    its_files = sorted(other_python.parent.rglob("*"))
    assert windows.install() == 0 and xlam.is_current(windows.addin)
    assert "My Python" not in windows.settings.read_text() and sorted(other_python.parent.rglob("*")) == its_files

    install_by_the_command()
    assert windows.check() == FAILED
    windows.uninstall()
    assert windows.addin.exists() and "My Python" in windows.settings.read_text() and not windows.folder.exists()
    assert windows.run(other_python, "-m", "xlhyper", "uninstall", "excel").returncode == 0


def test_nothing_changes_while_excel_or_its_python_runs(windows, other_python):
    before = windows.files()
    with windows.running(other_python, AN_OPEN_EXCEL):
        assert windows.install() == STOPPED and windows.files() == before
    assert windows.install() == 0
    for python, code in ((other_python, AN_OPEN_EXCEL), (windows.python, "")):
        with windows.running(python, code):
            before = windows.files()
            in_place = f"_?={windows.path(windows.folder)}"  # so that it is waited for
            assert windows.install() == STOPPED
            assert windows.run("cmd", "/C", windows.folder / "Uninstall xlhyper.exe", "/S", in_place).returncode
            assert windows.files() == before


def test_nothing_changes_while_the_checks_window_is_open(windows):
    assert windows.install() == 0
    with subprocess.Popen(["wine", windows.path(windows.folder / "Check xlhyper.exe")]):
        time.sleep(5)  # until it has surely started
        status = windows.install()
        subprocess.run(["wineserver", "--kill"], check=True)
    assert status == STOPPED and windows.check() == 0


def test_the_check_finds_damage_and_the_installer_mends_it(windows):
    assert windows.install() == 0
    (engine,) = windows.python.parent.glob("Lib/site-packages/ironcalc/*.pyd")
    for part in (windows.addin, windows.python.with_name("python311.dll"), engine):
        part.unlink()
        assert windows.check() == FAILED
        assert windows.install() == 0


def test_a_file_of_the_users_in_the_add_ins_place_is_kept(windows):
    put(windows.addin)
    assert windows.install() == FAILED and windows.addin.read_bytes() == b"mine"
    windows.addin.unlink()
    windows.uninstall()
    assert not windows.folder.exists()
