"""Building the add-in for Excel on Windows, from the empty one that comes with xlwings.

The add-in names xlwings' DLL by its version, so it suits only the xlwings that it was built from.
"""

import re
import tempfile
import zipfile
import zlib
from pathlib import Path

import xlwings
from pyopenvba import ExcelFile
from pyopenvba.exceptions import PyOpenVBAError

from xlhyper.errors import XlhyperError
from xlhyper.hosts.windows import server, vba, vba_menu, vba_start
from xlhyper.xlsx.package import Package

_TEMPLATE = Path(xlwings.__file__).with_name("quickstart_addin_ribbon.xlam")
_RIBBON = "customUI/customUI.xml"
_NOT_NEEDED = {"Module1", "RibbonMyAddin", "Dictionary"}  # xlwings' samples, and a class for Macs


def build() -> bytes:
    with tempfile.TemporaryDirectory() as folder, ExcelFile(_TEMPLATE) as addin:
        project = addin.vba_project()
        for name in _NOT_NEEDED & set(addin.module_names()):
            project.delete_module(name)
        for name, source in _modules().items():
            if name in addin.module_names():
                addin.set_module(name, source)
            else:
                project.add_module(name, source)
        built = Path(folder, "xlhyper.xlam")
        addin.save(built)
        package = Package.open(built)
    package.parts[_RIBBON] = vba_menu.ribbon().encode()
    return package.to_bytes()


def built_by(path: Path) -> tuple[str, str] | None:
    """The versions of xlhyper and xlwings that made this file, if it is our add-in."""
    source = _source(path)
    ours = re.search(rf"{vba.BUILT_BY} (\S+)\. ", source)
    theirs = re.search(r'XLWINGS_VERSION As String = "(.*?)"', source)
    return (ours[1], theirs[1]) if ours and theirs else None


def is_current(path: Path) -> bool:
    """Whether this add-in holds the VBA that would be built now."""
    source = _source(path)
    return all(module in source for module in _modules().values())


def _source(path: Path) -> str:
    try:
        with ExcelFile(path) as addin:
            return "".join(map(addin.get_module, addin.module_names()))
    except (PyOpenVBAError, zipfile.BadZipFile, zlib.error):
        return ""


def _modules() -> dict[str, str]:
    with ExcelFile(_TEMPLATE) as template:
        sources = {"xlwings": _notice(template.get_module("xlwings")), **vba.modules()}
    return {name: re.sub(r"\r?\n", "\r\n", source) for name, source in sources.items()}


def _notice(source: str) -> str:
    """xlwings' module, cut down to its licence and version. Any workbook could call its functions to run programs."""
    licence = re.search(r"^'xlwings is distributed.*?SUCH DAMAGE\.", source, re.MULTILINE | re.DOTALL)
    if not licence or f'XLPyDLLActivateAuto Lib "{server.dll_name(64)}" {vba_start.SIGNATURE}' not in source:
        raise XlhyperError(
            f"cannot build the add-in from xlwings {server.XLWINGS_VERSION}; "
            "upgrade xlhyper, or `pip install xlwings==0.37.8`"
        )
    return f'{licence[0]}\n\nPrivate Const XLWINGS_VERSION As String = "{server.XLWINGS_VERSION}"\n'
