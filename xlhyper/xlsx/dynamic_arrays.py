"""Marking a cell's formula as a dynamic array, so that Excel shows it with neither @ nor braces, and spills it."""

from xml.etree.ElementTree import Element, SubElement

from xlhyper.xlsx.markup import written
from xlhyper.xlsx.package import MAIN, RELATIONSHIPS, Package

_PART = "xl/metadata.xml"
_CONTENT_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheetMetadata+xml"
_DYNAMIC = "http://schemas.microsoft.com/office/spreadsheetml/2017/dynamicarray"
_PROPERTIES = f"{{{_DYNAMIC}}}dynamicArrayProperties"
_EXTENSION = "{bdbb8cdc-fa1e-496e-a857-3c3f30c029c3}"
_TYPE = "XLDAPR"
_TYPE_FLAGS = "copy pasteAll pasteValues merge splitFirst rowColShift clearFormats clearComments assign coerce cellMeta"
_ORDER = "metadataTypes metadataStrings mdxMetadata futureMetadata cellMetadata valueMetadata extLst"


def let_spill(package: Package, cells: list[Element]) -> None:
    """Mark these cells' formulas, in sheets that are being edited. An array keeps the cells that it covers."""
    # A shared formula cannot be an array. It gave one value before, and still does.
    unmarked = [
        (cell, formula)
        for cell in cells
        for formula in cell.findall(MAIN + "f")
        if formula.get("t") != "shared" and cell.get("r") and not cell.get("cm")
    ]
    if not unmarked:
        return
    mark = str(_mark(_metadata(package)))
    for cell, formula in unmarked:
        cell.set("cm", mark)
        formula.set("t", "array")
        formula.set("ref", formula.get("ref") or cell.get("r", ""))


def _metadata(package: Package) -> Element:
    for link in package.links(package.workbook):
        if link.kind == "sheetMetadata":
            return package.edit(link.target)
    empty = written(Element(MAIN + "metadata"), {"": MAIN[1:-1], "xda": _DYNAMIC})
    package.add_part(_PART, empty, _CONTENT_TYPE, f"{RELATIONSHIPS}/sheetMetadata")
    return package.edit(_PART)


def _mark(metadata: Element) -> int:
    """The number that a cell's `cm` must hold. The part may already serve pictures in cells, or other spills."""
    types = _section(metadata, "metadataTypes")
    kind = types.find(f"{MAIN}metadataType[@name='{_TYPE}']")
    if kind is None:
        flags = dict.fromkeys(_TYPE_FLAGS.split(), "1")
        kind = SubElement(types, MAIN + "metadataType", {"name": _TYPE, "minSupportedVersion": "120000", **flags})

    values = _section(metadata, "futureMetadata", name=_TYPE)
    value = next((block for block in values if _spills(block)), None)
    if value is None:
        value = _block(values)
        extension = SubElement(SubElement(value, MAIN + "extLst"), MAIN + "ext", uri=_EXTENSION)
        SubElement(extension, _PROPERTIES, fDynamic="1", fCollapsed="0")

    marks = _section(metadata, "cellMetadata")
    record = {"t": str(list(types).index(kind) + 1), "v": str(list(values).index(value))}
    mark = next((block for block in marks if [dict(entry.items()) for entry in block] == [record]), None)
    if mark is None:
        mark = _block(marks)
        SubElement(mark, MAIN + "rc", record)
    types.set("count", str(len(types)))
    return list(marks).index(mark) + 1


def _spills(block: Element) -> bool:
    return any(
        properties.get("fDynamic") in ("1", "true") and properties.get("fCollapsed") not in ("1", "true")
        for properties in block.iter(_PROPERTIES)
    )


def _block(section: Element) -> Element:
    count = len(section.findall(MAIN + "bk"))
    block = Element(MAIN + "bk")
    section.insert(count, block)
    section.set("count", str(count + 1))
    return block


def _section(metadata: Element, tag: str, **attributes: str) -> Element:
    """The section of the metadata with this tag and attributes. One that is missing is added in its place."""
    for section in metadata.findall(MAIN + tag):
        if all(section.get(key) == value for key, value in attributes.items()):
            return section
    order = [MAIN + name for name in _ORDER.split()]
    earlier = order[: order.index(MAIN + tag) + 1]
    section = Element(MAIN + tag, attributes)
    metadata.insert(sum(child.tag in earlier for child in metadata), section)
    return section
