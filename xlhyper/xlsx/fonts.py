"""Putting each font's properties in the order that the file format's schema wants. openpyxl and Calc use others."""

from xml.etree.ElementTree import Element

from xlhyper.xlsx.package import MAIN, Package

_ORDER = (
    *("b", "i", "strike", "condense", "extend", "outline", "shadow", "u", "vertAlign"),
    *("sz", "color", "name", "family", "charset", "scheme"),
)


def put_in_order(package: Package) -> None:
    """Mend the workbook's styles. Those that need no mending stay as they are, byte for byte."""
    for part in (link.target for link in package.links(package.workbook) if link.kind == "styles"):
        styles = package.read(part)
        for font in styles.findall(f".//{MAIN}font"):
            ordered = sorted(font, key=_place)
            if ordered != list(font):
                font[:] = ordered
                package.edit(part, styles)


def _place(element: Element) -> int:
    name = element.tag.removeprefix(MAIN)
    return _ORDER.index(name) if name in _ORDER else len(_ORDER)
