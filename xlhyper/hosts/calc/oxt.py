"""Building the LibreOffice extension. It holds xlhyper and its libraries, so it needs no other Python."""

import hashlib
import io
import zipfile
from importlib.metadata import distribution
from pathlib import Path

from xlhyper.hosts.calc import declared, menu_bar
from xlhyper.hosts.calc.names import IDENTIFIER
from xlhyper.hosts.calc.settings import XML
from xlhyper.version import __version__

OLDEST_LIBREOFFICE = "25.2"  # the first to load an add-in's calls from an .xlsx file

_PACKAGE = Path(__file__).parents[2]
_BUNDLED = ("**/*.py", "cards/*.gz", "lists/**/*.txt", "hosts/menu/*.xlsx")
_LIBRARIES = ("truststore", "openpyxl", "et_xmlfile")  # all pure Python
_COMPONENT = "application/vnd.sun.star.uno-component;type=Python"
_SETTINGS = "application/vnd.sun.star.configuration-data"
_REGISTERED = {
    "functions.idl": "application/vnd.sun.star.uno-typelibrary;type=RDB",  # text will do, so no SDK is needed
    "calc_addin.py": _COMPONENT,
    "calc_menu.py": _COMPONENT,
    "CalcAddIns.xcu": _SETTINGS,
    "Addons.xcu": _SETTINGS,
    "ProtocolHandler.xcu": _SETTINGS,
}


def build() -> bytes:
    """The .oxt file."""
    about = "Exact card-draw odds as Calc functions, and a deck workbook under the xlhyper menu."
    parts = {
        **_working_parts(),
        "description.xml": _description(),
        "description.txt": f"{about} MIT licence. Needs LibreOffice {OLDEST_LIBREOFFICE} or later. {stamp()}",
        "LICENSE.txt": _licence(),
        "META-INF/manifest.xml": _manifest(),
    }
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for name, text in parts.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system = 0  # the same bytes on every system
            archive.writestr(entry, text, zipfile.ZIP_DEFLATED)
    return out.getvalue()


def stamp() -> str:
    """A sentence that tells this build from any other, even one from a clone with the same version number."""
    digest = hashlib.sha256(repr(_working_parts()).encode()).hexdigest()
    return f"Build {digest[:12]}."


def _working_parts() -> dict[str, str | bytes]:
    """The extension's code, data and settings, by their names in the archive."""
    parts: dict[str, str | bytes] = {
        "functions.idl": declared.interface(),
        "calc_addin.py": (_PACKAGE / "hosts/calc/addin.py").read_bytes(),
        "calc_menu.py": (_PACKAGE / "hosts/calc/dispatcher.py").read_bytes(),
        "CalcAddIns.xcu": declared.function_help(),
        "Addons.xcu": menu_bar.menu(),
        "ProtocolHandler.xcu": menu_bar.handler(),
    }
    for pattern in _BUNDLED:
        for path in sorted(_PACKAGE.glob(pattern), key=Path.as_posix):
            parts[f"pythonpath/xlhyper/{path.relative_to(_PACKAGE).as_posix()}"] = path.read_bytes()
    parts["pythonpath/xlhyper/__init__.py"] = ""  # the real one would load every function just to show the menu
    for library in _LIBRARIES:
        parts |= _library(library)
    return parts


def _library(name: str) -> dict[str, bytes]:
    """A library's code, with its licences beside it."""
    parts = {}
    for file in sorted(distribution(name).files or ()):
        if file.suffix == ".py":
            parts[f"pythonpath/{file.as_posix()}"] = file.read_binary()
        elif file.name.startswith("LICEN"):
            parts[f"pythonpath/{name}/{file.name}"] = file.read_binary()
    return parts


def _licence() -> str:
    ours = distribution("xlhyper").read_text("licenses/LICENSE")
    return f"{ours}\nIt carries these libraries, each with its own licence beside it: {', '.join(_LIBRARIES)}.\n"


def _description() -> str:
    return f"""{XML}<description xmlns="http://openoffice.org/extensions/description/2006"
    xmlns:d="http://openoffice.org/extensions/description/2006"
    xmlns:l="http://libreoffice.org/extensions/description/2011" xmlns:xlink="http://www.w3.org/1999/xlink">
  <identifier value="{IDENTIFIER}"/>
  <version value="{__version__}"/>
  <dependencies>
    <l:LibreOffice-minimal-version value="{OLDEST_LIBREOFFICE}" d:name="LibreOffice {OLDEST_LIBREOFFICE}"/>
  </dependencies>
  <registration>
    <simple-license accept-by="admin" suppress-on-update="true">
      <license-text xlink:href="LICENSE.txt" lang="en"/>
    </simple-license>
  </registration>
  <display-name><name lang="en">xlhyper</name></display-name>
  <extension-description><src xlink:href="description.txt" lang="en"/></extension-description>
</description>
"""


def _manifest() -> str:
    entries = "".join(
        f'<manifest:file-entry manifest:full-path="{name}" manifest:media-type="{kind}"/>'
        for name, kind in _REGISTERED.items()
    )
    namespace = "http://openoffice.org/2001/manifest"
    return f'{XML}<manifest:manifest xmlns:manifest="{namespace}">{entries}</manifest:manifest>\n'
