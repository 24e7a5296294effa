"""Putting the named LAMBDAs into a workbook, and taking them out."""

import re
from xml.etree.ElementTree import Element, SubElement

from xlhyper.errors import XlhyperError
from xlhyper.formulas.catalogue import CATALOGUE
from xlhyper.formulas.portable.lambdas import LAMBDAS
from xlhyper.version import __version__
from xlhyper.xlsx.dynamic_arrays import let_spill
from xlhyper.xlsx.lite.traces import lite_parts
from xlhyper.xlsx.markup import insert_after
from xlhyper.xlsx.package import MAIN, Package
from xlhyper.xlsx.workbook.spellings import is_ours

_CALL = re.compile(rf"""(?:"[^"]*"|'[^']*')|(?<![\w.!])({"|".join(LAMBDAS)})\(""", re.IGNORECASE)


def embed(package: Package) -> None:
    """Add the LAMBDAs, in place of those of any other release."""
    _refuse_lite(package)
    _refuse_clashes(package)
    remove(package)
    names = _section(package, "definedNames", after="sheets functionGroups externalReferences")
    for name, definition in LAMBDAS.items():
        comment = f"{CATALOGUE[name].help} (xlhyper {__version__})"
        SubElement(names, MAIN + "definedName", name=name, comment=comment).text = definition
    callers = []
    for part in package.sheets().values():
        sheet = package.read(part)
        cells = [cell for cell in sheet.iter(MAIN + "c") if any(_CALL.findall(cell.findtext(MAIN + "f", "")))]
        if cells:
            package.edit(part, sheet)
            callers += cells
    let_spill(package, callers)
    if callers:  # they may have been saved showing #NAME?
        _section(package, "calcPr", after="definedNames").set("fullCalcOnLoad", "1")


def remove(package: Package) -> bool:
    """Take out the LAMBDAs of any release, and say whether there were any. Cells that call them stay as they are."""
    workbook = package.read(package.workbook)
    names = workbook.find(MAIN + "definedNames")
    if names is None or not any(map(is_ours, names)):
        return False
    package.edit(package.workbook, workbook)
    names[:] = [name for name in names if not is_ours(name)]
    if not len(names):
        workbook.remove(names)
    return True


def _section(package: Package, tag: str, after: str) -> Element:
    """A child of the workbook's root. One that is missing is added after the last of the tags in `after`."""
    workbook = package.edit(package.workbook)
    section = workbook.find(MAIN + tag)
    if section is None:
        section = Element(MAIN + tag)
        earlier = [child for child in workbook if child.tag.removeprefix(MAIN) in after.split()]
        insert_after(workbook, earlier[-1], section)
    return section


def _refuse_clashes(package: Package) -> None:
    defined = package.read(package.workbook).iter(MAIN + "definedName")
    taken = [("name", name.get("name", "")) for name in defined if not is_ours(name)]
    taken += [
        ("table", package.read(link.target).get("displayName", ""))
        for sheet in package.sheets().values()
        for link in package.links(sheet)
        if link.kind == "table"
    ]
    for kind, name in taken:
        if name.upper() in LAMBDAS:
            raise XlhyperError(
                f"{package.name} already has a {kind} {name} of its own; rename it under Formulas > Name Manager"
            )


def _refuse_lite(package: Package) -> None:
    if lite_parts(package):
        raise XlhyperError(
            f"{package.name} holds xlwings Lite code, and a LAMBDA with a function's name would stop all of "
            "its Python functions; add xlhyper to its requirements.txt instead"
        )
