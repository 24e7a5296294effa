"""Whether Excel would open a workbook without offering a repair, as far as that can be told without Excel."""

import io
import re
import tempfile
import zipfile
from pathlib import Path

from lxml import etree
from openxml_audit import OpenXmlValidator, ValidationSeverity

MAIN = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"


def schema_errors(content):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "book.xlsx")
        path.write_bytes(_thinned(content))
        errors = OpenXmlValidator().validate(path).errors
    found = [f"{e.part_uri} {e.path}: {e.description}" for e in errors if e.severity is ValidationSeverity.ERROR]
    return found + list(_unnoticed(content))


def _thinned(content):
    """With one cell of each form in each sheet. The validator takes seconds over thousands that are all alike."""
    with zipfile.ZipFile(io.BytesIO(content)) as whole, zipfile.ZipFile(out := io.BytesIO(), "w") as thin:
        for name in whole.namelist():
            part = whole.read(name)
            if re.fullmatch(r"xl/worksheets/\w+\.xml", name):
                root, seen = etree.fromstring(part), set()
                for cell in list(root.iter(MAIN + "c")):
                    form = tuple((e.tag, *(item for item in e.items() if item[0] != "r")) for e in cell.iter())
                    cell.getparent().remove(cell) if form in seen else seen.add(form)
                part = etree.tostring(root, xml_declaration=True, encoding="UTF-8", standalone=True)
            thin.writestr(name, part)
    return out.getvalue()


def _unnoticed(content):
    """What the schema allows and Excel does not."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        parts = {n: etree.fromstring(archive.read(n)) for n in archive.namelist() if n.endswith(".xml")}
    names = [
        (e.get("name").lower(), e.get("localSheetId")) for e in parts["xl/workbook.xml"].iter(MAIN + "definedName")
    ]
    if len(set(names)) < len(names):
        yield "a name is defined twice"
    yield from (f"the name {n} looks like a cell" for n, _ in names if re.fullmatch(r"[a-z]{1,3}\d+|(r\d*)?(c\d*)?", n))
    formula_cells = set()
    for name, root in parts.items():
        for formula in root.iter(MAIN + "f", MAIN + "formula", MAIN + "formula1"):
            formula_cells.add(formula.getparent().get("r"))
            yield from (f"{name}: {fault} in {formula.text[:60]}" for fault in _formula_faults(formula.text or ""))
        for value in root.iter(MAIN + "v"):
            if value.getparent().get("t", "n") == "n" and (value.text or "").lower() in ("nan", "inf", "-inf"):
                yield f"{name}: the value {value.text}"
    for cell in parts.get("xl/calcChain.xml", ()):
        if cell.get("r") not in formula_cells:
            yield f"calcChain lists {cell.get('r')}, which has no formula"


def _formula_faults(formula):
    if len(formula) > 8192:
        yield "more than 8,192 characters"
    depth = deepest = 0
    for token in re.findall(r"""(?:"[^"]*")+|'[^']*'|[(){}]""", formula):
        depth += (token in "({") - (token in ")}")
        deepest = max(deepest, depth)
        if len(token) > 255 and len(token[1:-1].replace('""', '"')) > 255:
            yield "text of more than 255 characters"
    if depth:
        yield "unbalanced parentheses"
    if deepest > 64:
        yield "more than 64 levels of nesting"
