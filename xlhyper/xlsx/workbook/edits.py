"""Putting new formulas into a sheet's XML."""

from collections.abc import Container, Sequence
from xml.etree.ElementTree import Element

from xlhyper.xlsx.package import MAIN, Package
from xlhyper.xlsx.syntax import literal
from xlhyper.xlsx.unchanged import AnError, Held
from xlhyper.xlsx.workbook.book import Place
from xlhyper.xlsx.workbook.sheets import FORMULA, VALUE, escaped
from xlhyper.xlsx.workbook.sites import CellFormula


def write_formulas(
    package: Package, sites: Sequence[CellFormula], texts: Sequence[str | None], ended_arrays: Container[Place] = ()
) -> None:
    """Give each of these cells its new text. Their values stay, for previews.

    Once one cell of a shared formula changes, each gets its own text. The `ended_arrays` become ordinary formulas.
    """
    edits = list(zip(sites, texts, strict=True))
    changed = {(site.sheet, site.element.get("si")) for site, text in edits if text != site.formula}
    for site, text in edits:
        element = site.element
        is_unshared = element.get("t") == "shared" and (site.sheet, element.get("si")) in changed
        if is_unshared or site.place in ended_arrays:
            unset(element, "t", "ref", "si", "aca")
            unset(site.cell, "cm")
        elif text == site.formula:
            continue
        element.text = text
        package.edit(site.sheet.part, site.sheet.root)


def write_frozen(cell: Element, formula: str, value: Held) -> None:
    """Give a cell this formula, and this value to show."""
    for child in [child for child in cell if child.tag in (FORMULA, VALUE, MAIN + "is")]:
        cell.remove(child)
    unset(cell, "t", "cm", "vm")
    cell.insert(0, Element(VALUE))
    if isinstance(value, str):
        cell.set("t", "str")
        cell[0].text = escaped(value)
    elif isinstance(value, AnError):
        cell.set("t", "e")
        cell[0].text = value.value
    else:
        cell.set("t", "b" if isinstance(value, bool) else "n")
        cell[0].text = literal(float(value))
    cell.insert(0, Element(FORMULA))
    cell[0].text = formula


def unset(element: Element, *attributes: str) -> None:
    for attribute in attributes:
        element.attrib.pop(attribute, "")
