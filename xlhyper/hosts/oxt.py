"""Building the LibreOffice extension. It holds its own copy of the maths and the cards, so it needs no other Python."""

import hashlib
import io
import zipfile
from importlib.metadata import distribution
from pathlib import Path
from xml.sax.saxutils import escape

from xlhyper.formulas.catalogue import CATALOGUE
from xlhyper.formulas.declarations import Function
from xlhyper.hosts.calc_names import IDENTIFIER, IMPLEMENTATION, method_name
from xlhyper.version import __version__

_PACKAGE = Path(__file__).parents[1]
_BUNDLED = (
    *("errors.py", "files.py", "version.py", "system_certificates.py"),
    *("hosts/calc_blanks.py", "hosts/calc_names.py"),
    *(f"{layer}/**/*.py" for layer in ("odds", "notation", "cards", "lists", "analysis", "formulas")),
    *("cards/*.gz", "lists/**/*.txt"),
)
_XML = '<?xml version="1.0" encoding="UTF-8"?>\n'
_REGISTERED = {
    "functions.idl": "application/vnd.sun.star.uno-typelibrary;type=RDB",  # text will do, so no SDK is needed
    "calc_addin.py": "application/vnd.sun.star.uno-component;type=Python",
    "CalcAddIns.xcu": "application/vnd.sun.star.configuration-data",
}


def build() -> bytes:
    parts = {
        **_working_parts(),
        "description.xml": _description(),
        "description.txt": f"Exact card-draw odds as Calc functions, such as HYPER_ATLEAST. {stamp()}",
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
    """Tells this build from any other, even one made from a clone with the same version number."""
    return f"Build {hashlib.sha256(repr(_working_parts()).encode()).hexdigest()[:12]}."


def _working_parts() -> dict[str, str | bytes]:
    return {
        "functions.idl": _interface(),
        "calc_addin.py": (_PACKAGE / "hosts/calc_addin.py").read_text("utf-8"),
        "CalcAddIns.xcu": _help(),
        # Empty, as the real one imports what is not bundled.
        "pythonpath/xlhyper/__init__.py": "",
        "pythonpath/xlhyper/hosts/__init__.py": "",
        **{
            f"pythonpath/xlhyper/{path.relative_to(_PACKAGE).as_posix()}": path.read_bytes()
            for pattern in _BUNDLED
            for path in sorted(_PACKAGE.glob(pattern), key=Path.as_posix)
        },
        **_truststore(),
    }


def _truststore() -> dict[str, bytes]:
    """The library that reads the system's certificates, with its licence."""
    files = sorted(distribution("truststore").files or ())
    kept = (file for file in files if file.suffix == ".py" or file.name == "LICENSE")
    return {f"pythonpath/truststore/{file.name}": file.read_binary() for file in kept}


def _interface() -> str:
    methods = "".join(map(_signature, CATALOGUE.values()))
    return f"module org {{ module xlhyper {{ interface XFunctions {{\n{methods}}}; }}; }};\n"


def _signature(function: Function) -> str:
    # `any` takes a number, text, a range or nothing, and only a declared sequence can return a grid. But to Calc's `=`,
    # text in a sequence equals no other. So text comes alone, and for a range Calc makes a call for each `string`.
    gives, takes = ("any", "string") if function.returns == "text" else ("sequence< sequence< any > >", "any")
    arguments = "".join(f", [in] {takes} {method_name(argument.name)}" for argument in function.arguments)
    # Calc fills in a parameter of the type XPropertySet itself, with the document.
    return f"  {gives} {method_name(function.name)}([in] com::sun::star::beans::XPropertySet document{arguments});\n"


def _help() -> str:
    functions = "\n".join(map(_function_help, CATALOGUE.values()))
    return (
        f'{_XML}<oor:component-data xmlns:oor="http://openoffice.org/2001/registry" '
        'oor:name="CalcAddIns" oor:package="org.openoffice.Office"><node oor:name="AddInInfo">'
        f'<node oor:name="{IMPLEMENTATION}" oor:op="replace"><node oor:name="AddInFunctions">\n{functions}\n'
        "</node></node></node></oor:component-data>\n"
    )


def _function_help(function: Function) -> str:
    arguments = "".join(
        _entry(method_name(argument.name), _english(DisplayName=argument.name, Description=argument.tip))
        for argument in function.arguments
    )
    return _entry(
        method_name(function.name),
        # CompatibilityName is the name in an .xlsx file.
        _english(DisplayName=function.name, Description=function.help, CompatibilityName=function.name)
        + '<prop oor:name="Category"><value>Add-In</value></prop>'
        + f'<node oor:name="Parameters">{arguments}</node>',
    )


def _entry(name: str, content: str) -> str:
    return f'<node oor:name="{name}" oor:op="replace">{content}</node>'


def _english(**properties: str) -> str:
    return "".join(
        f'<prop oor:name="{name}"><value xml:lang="en-US">{escape(text)}</value></prop>'
        for name, text in properties.items()
    )


def _description() -> str:
    return (
        f'{_XML}<description xmlns="http://openoffice.org/extensions/description/2006" '
        f'xmlns:xlink="http://www.w3.org/1999/xlink"><identifier value="{IDENTIFIER}"/>'
        f'<version value="{__version__}"/><display-name><name lang="en">xlhyper</name></display-name>'
        '<extension-description><src xlink:href="description.txt" lang="en"/></extension-description></description>\n'
    )


def _manifest() -> str:
    entries = "".join(
        f'<manifest:file-entry manifest:full-path="{name}" manifest:media-type="{kind}"/>'
        for name, kind in _REGISTERED.items()
    )
    namespace = "http://openoffice.org/2001/manifest"
    return f'{_XML}<manifest:manifest xmlns:manifest="{namespace}">{entries}</manifest:manifest>\n'
