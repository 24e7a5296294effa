"""Making a workbook's edition for xlwings Lite.

Excel binds a call to such an add-in only if it is spelled `_xldudf_NAME`, and is listed in the add-in's part of the
file. That part also holds Lite's settings, which say where to find xlhyper.
"""

import json
import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element
from xml.sax.saxutils import quoteattr

from xlhyper.formulas.catalogue import CATALOGUE
from xlhyper.version import __version__
from xlhyper.xlsx.dynamic_arrays import let_spill
from xlhyper.xlsx.lite.traces import PREFIX, STORE_ID
from xlhyper.xlsx.package import MAIN, RELATIONSHIPS, Package
from xlhyper.xlsx.syntax import QUOTED_SHEET, STRING

WHEEL = f"xlhyper-{__version__}-py3-none-any.whl"

_SETTINGS_PART, _PANES_PART = "xl/webextensions/webextension1.xml", "xl/webextensions/taskpanes.xml"
_OFFICE = "http://schemas.microsoft.com/office"
# Text in quotes is matched too, with no group, so that a name inside it is passed over.
_CALL = re.compile(rf"{STRING}|{QUOTED_SHEET}|(?<![\w.!])({'|'.join(CATALOGUE)})\(")

_SETTINGS = {
    "main.py": (
        "# There is nothing to type here: xlhyper's functions come from its wheel.\n"
        f"# If there are no figures, import {WHEEL} under Files,\n"
        "# and choose Restart from the menu.\n"
    ),
    # Lite needs the first four. The wheel is asked for by its file, since the name xlhyper on PyPI is not ours.
    "requirements.txt": f"xlwings>=0.37,<1\npython-dotenv\npyodide-http\nblack\n/data/{WHEEL}\n",
    # These two are as in a workbook that Lite saved.
    "pyodideVersion": "0.27.5",
    "addinVersion": "1.0.0.0-35",
}

_PANES = f"""<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<wetp:taskpanes xmlns:wetp="{_OFFICE}/webextensions/taskpanes/2010/11" xmlns:r="{RELATIONSHIPS}">
  <wetp:taskpane dockstate="right" visibility="0" width="350" row="1">
    <wetp:webextensionref r:id="rId1"/>
  </wetp:taskpane>
</wetp:taskpanes>"""


def for_lite(content: bytes) -> bytes:
    """The deck workbook, with its calls spelled for Lite and Lite's requirements filled in."""
    package = Package(content)
    callers = []
    called = set()
    for cell, formula in _formulas(package):
        written = formula.text or ""
        functions = set(filter(None, _CALL.findall(written)))
        if functions:
            formula.text = _CALL.sub(_spelled, written)
            callers.append(cell)
            called |= functions
    let_spill(package, callers)
    _add(package, _PANES_PART, _PANES, "webextensiontaskpanes", source="")
    _add(package, _SETTINGS_PART, _settings(sorted(called)), "webextension", source=_PANES_PART)
    return package.to_bytes()


def _formulas(package: Package) -> Iterator[tuple[Element, Element]]:
    """Each cell that has a formula, with that formula, to be edited."""
    for part in package.sheets().values():
        for cell in package.edit(part).iter(MAIN + "c"):
            for formula in cell.findall(MAIN + "f"):
                yield cell, formula


def _spelled(match: re.Match[str]) -> str:
    is_a_call = match[1] is not None
    return PREFIX + match[0] if is_a_call else match[0]


def _add(package: Package, part: str, xml: str, kind: str, source: str) -> None:
    content_type = f"application/vnd.ms-office.{kind}+xml"
    package.add_part(part, xml.encode(), content_type, f"{_OFFICE}/2011/relationships/{kind}", source)


def _settings(called: list[str]) -> str:
    properties = (
        f'<we:property name="{name}" value={quoteattr(json.dumps(text))}/>' for name, text in _SETTINGS.items()
    )
    functions = (f"<we:customFunctionIds>{PREFIX}{name}</we:customFunctionIds>" for name in called)
    return f"""<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<we:webextension xmlns:we="{_OFFICE}/webextensions/webextension/2010/11"
    xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main" id="{{5B0C7E1A-6F43-4D0B-9A57-2E8C41D3B960}}">
  <we:reference id="{STORE_ID}" version="1.0.0.0" store="en-US" storeType="OMEX"/>
  <we:alternateReferences>
    <we:reference id="{STORE_ID}" version="1.0.0.0" store="{STORE_ID.upper()}" storeType="OMEX"/>
  </we:alternateReferences>
  <we:properties>{"".join(properties)}</we:properties>
  <we:bindings/>
  <we:snapshot/>
  <we:extLst>
    <a:ext uri="{{D87F86FE-615C-45B5-9D79-34F1136793EB}}"><we:containsCustomFunctions/></a:ext>
    <a:ext uri="{{7C84B067-C214-45C3-A712-C9D94CD141B2}}">
      <we:customFunctionIdList>{"".join(functions)}</we:customFunctionIdList>
    </a:ext>
  </we:extLst>
</we:webextension>"""
