"""The link to our add-in, which holds the user's folder name and makes Excel ask to update links."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element

from xlhyper.xlsx.markup import named
from xlhyper.xlsx.package import MAIN, RELATIONSHIP_ID, Package
from xlhyper.xlsx.syntax import BRACKETS, QUOTED_SHEET, STRING
from xlhyper.xlsx.workbook.spellings import is_our_add_in

# Formulas name a linked file by its place in the workbook's list: [2]Sheet!A1, '[2]My sheet'!A1 or [2]!name.
_NUMBERED = re.compile(
    rf"""(?<![\w\].]) (?P<opening>'?\[) (?P<number>[0-9]{{1,6}}) (?P<rest>\](?:(?:[^']|'')*'|[\w.:]*)!)
    | {STRING} | {QUOTED_SHEET} | {BRACKETS}""",
    re.VERBOSE,
)
FORMULA_TAGS = "f formula formula1 formula2 definedName calculatedColumnFormula totalsRowFormula".split()  # noqa: SIM905
_FORMULA_ATTRIBUTES = ("macro", "link", "textlink", "fmlaLink", "fmlaRange", "fmlaTxbx", "linkedCell", "listFillRange")
_OLD_CONTROL = re.compile(r"(?<=<x:Fmla)\w+>[^<]*")
_MAY_BE_NUMBERED = re.compile(rb"\[\x00?[0-9]")


class OutsideLink(NamedTuple):
    """A link to another file, by the number that formulas know it by."""

    number: int
    part: str
    is_ours: bool


def outside_links(package: Package) -> list[OutsideLink]:
    parts = {link.id: link.target for link in package.links(package.workbook)}
    listed = package.read(package.workbook).iter(MAIN + "externalReference")
    listed_parts = [parts.get(entry.get(RELATIONSHIP_ID, ""), "") for entry in listed]
    return [
        OutsideLink(number, part, any(is_our_add_in(link.target) for link in package.links(part)))
        for number, part in enumerate(listed_parts, 1)
    ]


def remove_our_links(package: Package) -> bool:
    """Take out the links to our add-in, and say whether one had to stay.

    It stays, without its folder, if something other than our calls still uses it.
    """
    links = outside_links(package)
    ours = {link.number for link in links if link.is_ours}
    if not ours:
        return False
    used: set[int] = set()

    def note(number: int) -> int:
        used.add(number)
        return number

    _renumber(package, note)
    unused = ours - used
    if unused and max(used, default=0) > min(unused):
        _renumber(package, lambda number: number - sum(gone < number for gone in unused))
    for link in reversed(links):
        if link.number in unused:
            _unlist(package, link)
        elif link.is_ours:
            _forget_folder(package, link.part)
    return bool(ours & used)


def _unlist(package: Package, link: OutsideLink) -> None:
    workbook = package.edit(package.workbook)
    for listing in workbook.findall(MAIN + "externalReferences"):
        listing.remove(listing.findall(MAIN + "externalReference")[link.number - 1])
        if not len(listing):
            workbook.remove(listing)
    package.drop_part(link.part)


def _forget_folder(package: Package, part: str) -> None:
    for link in package.links(part):
        if link.target != "xlhyper.xlam":
            package.retarget(part, link.id, "xlhyper.xlam")


def _renumber(package: Package, new_number: Callable[[int], int]) -> None:
    """Change the number of each link wherever a formula uses it."""

    def in_reference(match: re.Match[str]) -> str:
        if not match["number"]:
            return match[0]
        return f"{match['opening']}{new_number(int(match['number']))}{match['rest']}"

    def in_formula(formula: str) -> str:
        return _NUMBERED.sub(in_reference, formula)

    for part, content in package.parts.items():
        if not _MAY_BE_NUMBERED.search(content):
            continue
        if part.endswith(".vml"):  # often not sound XML
            controls = _OLD_CONTROL.sub(lambda match: in_formula(match[0]), content.decode("latin-1"))
            package.parts[part] = controls.encode("latin-1")
        elif part.endswith(".xml") and not part.startswith(("customXml/", "docProps/")):
            root = package.read(part)
            for element, attribute, formula in _formulas(root):
                if "[" not in formula:
                    continue
                renumbered = in_formula(formula)
                if renumbered != formula:
                    package.edit(part, root)
                    if attribute:
                        element.set(attribute, renumbered)
                    else:
                        element.text = renumbered


def _formulas(root: Element) -> Iterator[tuple[Element, str | None, str]]:
    for element in named(root, *FORMULA_TAGS):
        yield element, None, element.text or ""
    for element in root.iterfind(".//" + MAIN + "cfvo"):
        yield element, "val", element.get("val", "")
    for attribute in _FORMULA_ATTRIBUTES:
        for element in (root, *root.iterfind(f".//*[@{attribute}]")):
            yield element, attribute, element.get(attribute, "")
