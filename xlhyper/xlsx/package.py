"""A workbook as its zip of parts. Parts that are not edited are written back byte for byte."""

import io
import posixpath
import zipfile
from itertools import count
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote
from xml.etree.ElementTree import Element, ParseError, SubElement

from xlhyper.xlsx import markup
from xlhyper.xlsx.parts import BadWorkbook, damaged, declares_a_doctype, read_parts, refuse_doctype, unpack

MAIN = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"
RELATIONSHIPS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
RELATIONSHIP_ID = f"{{{RELATIONSHIPS}}}id"

_CONTENT_TYPES = "[Content_Types].xml"
_OVERRIDE = "{http://schemas.openxmlformats.org/package/2006/content-types}Override"
_RELATIONSHIP = "{http://schemas.openxmlformats.org/package/2006/relationships}Relationship"
_NO_LINKS = b'<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"/>'
_STRICT = "{http://purl.oclc.org/ooxml/spreadsheetml/main}"

# One date for every part, so that the same content gives the same file.
_ZIP_DATE = (2020, 1, 1, 0, 0, 0)


class Link(NamedTuple):
    """A relationship from one part to another, or to something outside the file."""

    id: str
    kind: str  # the last word of its type, such as "worksheet"
    target: str  # a part's name, or the outside address as written


class Package:
    """An .xlsx file in memory. `read` gives a part's XML to look at, and `edit` gives it to change and be saved."""

    def __init__(self, content: bytes) -> None:
        self._load(unpack(io.BytesIO(content), "the workbook"), "the workbook")

    @classmethod
    def open(cls, path: Path) -> "Package":
        """A user's file. Anything but a sound .xlsx or .xlsm raises an XlhyperError that names the cause."""
        package = cls.__new__(cls)
        package._load(read_parts(path), str(path))
        return package

    def _load(self, parts: dict[str, bytes], name: str) -> None:
        self.name = name
        self.parts = parts
        self._edited: dict[str, Element] = {}
        self._prefixes: dict[str, markup.Prefixes] = {}
        self._spelling = {part.lower(): part for part in parts}  # part names ignore case
        main = [link.target for link in self.links("") if link.kind == "officeDocument"]
        tag = self.read(main[0]).tag if main else None
        if tag == _STRICT + "workbook":
            raise BadWorkbook(name, "is a Strict Open XML file; save it as an ordinary Excel Workbook (.xlsx) first")
        if tag != MAIN + "workbook":
            raise BadWorkbook(name, "is a zip file, but not a workbook")
        self.workbook = main[0]
        for part in (_CONTENT_TYPES, *self.sheets().values()):
            self._require(part)

    def _require(self, part: str) -> None:
        if part not in self.parts:
            raise damaged(self.name, f"its part {part!r} is missing")

    def read(self, part: str) -> Element:
        if part in self._edited:
            return self._edited[part]
        self._require(part)
        if declares_a_doctype(self.parts[part]):
            refuse_doctype(self.name, part)
        try:
            root, self._prefixes[part] = markup.parse(self.parts[part])
        except (ParseError, LookupError, ValueError):  # the last two are for an encoding that it cannot read
            raise damaged(self.name, f"its part {part!r} is not sound XML") from None
        return root

    def edit(self, part: str, root: Element | None = None) -> Element:
        """The part's XML, which is saved as it then stands. `root` is that XML, where it has been read already."""
        self._edited[part] = self.read(part) if root is None else root
        return self._edited[part]

    def links(self, part: str) -> list[Link]:
        """The relationships from a part, or with "" those from the package itself."""
        if _links_part(part) not in self.parts:
            return []
        return [
            Link(link.get("Id", ""), link.get("Type", "").rpartition("/")[2], self._target(part, link))
            for link in self.read(_links_part(part)).iter(_RELATIONSHIP)
        ]

    def _target(self, source: str, link: Element) -> str:
        target = link.get("Target", "")
        if link.get("TargetMode") == "External":
            return target
        part = posixpath.normpath(posixpath.join("/", posixpath.dirname(source), target)).lstrip("/")
        return self._spelling.get(part.lower()) or self._spelling.get(unquote(part).lower(), part)

    def sheets(self) -> dict[str, str]:
        """Each sheet's name and part, in tab order."""
        targets = {link.id: link.target for link in self.links(self.workbook)}
        parts = {}
        for sheet in self.read(self.workbook).iter(MAIN + "sheet"):
            name = sheet.get("name", "")
            link = sheet.get(RELATIONSHIP_ID, "")
            if link in targets:
                parts[name] = targets[link]
            elif link:  # an old macro module is listed as a sheet with no part
                raise damaged(self.name, f"its sheet {name!r} is missing")
        return parts

    def add_part(
        self, name: str, content: bytes, content_type: str, relationship_type: str, source: str | None = None
    ) -> None:
        """Add a part, in place of any of that name. Both types are given in full.

        The workbook refers to it, unless `source` names another part, or with "" the package itself.
        """
        source = self.workbook if source is None else source
        self.drop_part(name)
        self.parts[name] = content
        self._spelling[name.lower()] = name
        SubElement(self.edit(_CONTENT_TYPES), _OVERRIDE, PartName=f"/{name}", ContentType=content_type)
        self.parts.setdefault(_links_part(source), _NO_LINKS)
        taken = {link.id for link in self.links(source)}
        SubElement(
            self.edit(_links_part(source)),
            _RELATIONSHIP,
            Id=next(f"rId{number}" for number in count(1) if f"rId{number}" not in taken),
            Type=relationship_type,
            Target=posixpath.relpath(f"/{name}", f"/{posixpath.dirname(source)}"),
        )

    def drop_part(self, name: str) -> None:
        """Remove a part, if it is there, with its content type and the relationships to it and from it."""
        if name not in self.parts:
            return
        for source in ("", *self.parts):
            ids = {link.id for link in self.links(source) if link.target == name}
            if ids:
                links = self.edit(_links_part(source))
                links[:] = [link for link in links if link.get("Id") not in ids]
        for part in (name, _links_part(name)):
            self.parts.pop(part, None)
            self._edited.pop(part, None)
            types = self.read(_CONTENT_TYPES)
            for override in types.findall(_OVERRIDE):
                if override.get("PartName", "").lower() == f"/{part.lower()}":
                    self.edit(_CONTENT_TYPES, types).remove(override)

    def retarget(self, part: str, link_id: str, address: str) -> None:
        """Point one of a part's relationships at another address outside the file."""
        for link in self.edit(_links_part(part)):
            if link.get("Id") == link_id:
                link.set("Target", address)

    def to_bytes(self, *, compressed: bool = True) -> bytes:
        out = io.BytesIO()
        with zipfile.ZipFile(out, "w") as archive:
            for name, content in self.parts.items():
                if name in self._edited:
                    content = markup.written(self._edited[name], self._prefixes[name])
                entry = zipfile.ZipInfo(name, _ZIP_DATE)
                entry.create_system = 0
                archive.writestr(entry, content, zipfile.ZIP_DEFLATED if compressed else zipfile.ZIP_STORED)
        return out.getvalue()


def _links_part(part: str) -> str:
    folder, file = posixpath.split(part)
    return posixpath.join(folder, "_rels", f"{file}.rels")
