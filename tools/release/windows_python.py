"""The Python that the installer holds: conda-forge's for Windows, with xlhyper and its libraries, and little else."""

import json
import shutil
import sys
from collections.abc import Iterator
from importlib.metadata import PackageNotFoundError, requires, version
from pathlib import Path
from typing import Any

from packaging.requirements import Requirement

from tools.release.downloads import run

VERSION = "3.11"  # 3.12 crashes Wine 8, in which the installer is tested
LIBRARIES = Path("Lib", "site-packages")

# What is taken from each of conda's packages. It goes beside python.exe. Windows 10 has its own C runtime.
_TAKEN = {
    "python": ("python.exe", "python3*.dll", "DLLs", "Lib"),
    "vc14_runtime": ("vcruntime140.dll", "vcruntime140_1.dll"),
    "bzip2": ("Library/bin/libbz2.dll",),
    "libexpat": ("Library/bin/libexpat.dll",),
    "libffi": ("Library/bin/ffi-*.dll",),
    "liblzma": ("Library/bin/liblzma.dll",),
    "libzlib": ("zlib.dll",),
    "openssl": ("Library/bin/libcrypto-*.dll", "Library/bin/libssl-*.dll"),
}
_UNUSED_OF_PYTHON = (
    *("Lib/distutils", "Lib/ensurepip", "Lib/idlelib", "Lib/lib2to3", "Lib/pydoc_data", "Lib/sqlite3", "Lib/test"),
    *("Lib/tkinter", "Lib/turtle*", "Lib/venv", "Lib/*/test", "DLLs/*test*", "DLLs/_sqlite3.pyd", "DLLs/_tkinter.pyd"),
)
_UNUSED_OF_LIBRARIES = (
    *("xlwings/pro", "xlwings/xlwingslib*", "xlwings-*/LICENSE_PRO.txt"),  # these need a licence
    *("adodbapi", "isapi", "pythonwin", "win32comext", "PyWin32.chm", "pywin32.pth", "pywin32_system32", "bin"),
    *("win32*/[Dd]emos", "win32*/test", "win32*/include", "win32*/libs", "win32/scripts", "win32/*.exe"),
    "*.dist-info/direct_url.json",  # a path on the machine that built it
)
# Given this list, Python looks nowhere else: not in PYTHONPATH, the registry or the user's own packages.
_SEARCH_PATH = ("DLLs", "Lib", r"Lib\site-packages", r"Lib\site-packages\win32", r"Lib\site-packages\win32\lib")
_ON_WINDOWS = {"sys_platform": "win32", "platform_system": "Windows", "os_name": "nt", "python_version": VERSION}


def assemble(wheel: Path, conda: Path, home: Path) -> None:
    """Make the Python in `home`. `conda` is a spare folder, for the whole of conda-forge's."""
    channel = ("--override-channels", "--channel", "conda-forge")
    run("micromamba", "create", "--yes", "--platform", "win-64", "--prefix", conda, *channel, f"python={VERSION}")
    home.mkdir(parents=True)
    for patterns in _TAKEN.values():
        for pattern in patterns:
            _copy(conda, pattern, home)
    (python,) = (package for package in conda_packages(conda) if package["name"] == "python")
    _add_libraries(wheel, home, python["version"])
    _remove(home, (*_UNUSED_OF_PYTHON, "**/__pycache__"))
    _remove(home / LIBRARIES, _UNUSED_OF_LIBRARIES)
    (home / "python._pth").write_text("\n".join(_SEARCH_PATH), encoding="utf-8")


def conda_packages(conda: Path) -> list[dict[str, Any]]:
    """Conda's record of each package that something was taken from."""
    records = (json.loads(path.read_bytes()) for path in sorted(conda.glob("conda-meta/*.json")))
    return [record for record in records if record["name"] in _TAKEN]


def _add_libraries(wheel: Path, home: Path, python: str) -> None:
    # pip would choose the dependencies for this system, and not for Windows.
    wanted = sorted(set(needed_on_windows("xlhyper")))
    for_windows = ("--platform", "win_amd64", "--python-version", python, "--only-binary", ":all:", "--no-deps")
    run(sys.executable, "-m", "pip", "install", *for_windows, "--target", home / LIBRARIES, wheel, *wanted)
    for pattern in ("xlwings*.dll", "pywin32_system32/*.dll"):
        for dll in list((home / LIBRARIES).glob(pattern)):
            shutil.move(dll, home)


def needed_on_windows(package: str) -> Iterator[str]:
    """All that a package needs there, at the versions that the tests ran on here."""
    for needed in map(Requirement, requires(package) or ()):
        if needed.marker and not needed.marker.evaluate({**_ON_WINDOWS, "extra": ""}):
            continue
        try:
            yield f"{needed.name}=={version(needed.name)}"
        except PackageNotFoundError:  # pywin32
            yield f"{needed.name}{needed.specifier}"
        else:
            yield from needed_on_windows(needed.name)


def _copy(folder: Path, pattern: str, home: Path) -> None:
    found = list(folder.glob(pattern))
    assert found, f"conda-forge's Python no longer has {pattern}"
    for path in found:
        copy = shutil.copytree if path.is_dir() else shutil.copyfile
        copy(path, home / path.name)


def _remove(folder: Path, patterns: tuple[str, ...]) -> None:
    for pattern in patterns:
        for path in list(folder.glob(pattern)):
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink()
