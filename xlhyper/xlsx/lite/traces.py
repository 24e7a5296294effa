"""Finding xlwings Lite in a user's workbook, and taking it out."""

import re
from xml.etree.ElementTree import Element

from xlhyper.xlsx.markup import named
from xlhyper.xlsx.package import MAIN, RELATIONSHIP_ID, Package

STORE_ID = "wa200008175"
PREFIX = "_xldudf_"  # of a call to any Office add-in

# A file as Lite stores it, in JSON. It matches "# a note\n\n# another", and not "# a note\nimport pandas".
_ONLY_COMMENTS = re.compile(r'"(?:(?:#[^\\]*)?(?:\\r)?\\n)*(?:#[^\\]*)?"')


def lite_parts(package: Package) -> list[str]:
    """The parts in which Lite keeps Python files for this workbook."""
    add_ins = (part for part in package.parts if re.search(r"webextensions/[^/]+\.xml$", part, re.IGNORECASE))
    return [part for part in add_ins if _is_lite(package.read(part))]


def _is_lite(add_in: Element) -> bool:
    stored = [setting.get("name", "") for setting in named(add_in, "property")]
    has_files = any(name.endswith(".py") or name == "requirements.txt" for name in stored)
    is_from_the_store = any(source.get("id", "").lower() == STORE_ID for source in named(add_in, "reference"))
    # A self-hosted Lite has another id, but stores its code in the same way.
    return has_files and (is_from_the_store or any(name.startswith("xlwings") for name in stored))


def remove_idle_lite(package: Package) -> None:
    """Take Lite out of a workbook that no longer needs it, so that Excel does not ask a friend to add it.

    It stays if the user has written code there, or if any cell still calls an Office add-in.
    """
    for part in lite_parts(package):
        if not _holds_code(package.read(part)) and not _calls_an_add_in(package):
            _drop_panes(package, part)
            package.drop_part(part)


def _holds_code(add_in: Element) -> bool:
    """Whether any of its Python files has more than comments."""
    files = (setting for setting in named(add_in, "property") if setting.get("name", "").endswith(".py"))
    return any(not _ONLY_COMMENTS.fullmatch(file.get("value", "")) for file in files)


def _calls_an_add_in(package: Package) -> bool:
    formulas = (formula for part in package.sheets().values() for formula in package.read(part).iter(MAIN + "f"))
    return any(PREFIX in (formula.text or "").lower() for formula in formulas)


def _drop_panes(package: Package, add_in: str) -> None:
    """Remove an add-in's task panes. Those of other add-ins stay."""
    for part in (link.target for link in package.links("") if link.kind == "webextensiontaskpanes"):
        its_links = {link.id for link in package.links(part) if link.target == add_in}
        panes = package.edit(part)
        for pane in list(panes):
            if any(reference.get(RELATIONSHIP_ID) in its_links for reference in pane):
                panes.remove(pane)
        if not len(panes):
            package.drop_part(part)
