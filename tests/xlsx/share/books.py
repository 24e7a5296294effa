"""Small workbooks to share, and ways to look inside the copies."""

import io
import zipfile

import xlsxwriter
from lxml import etree

from tests.support.schema import MAIN
from xlhyper.xlsx.package import Package
from xlhyper.xlsx.share import share
from xlhyper.xlsx.share.ironcalc_engine import IronCalcEngine

SHEET = "xl/worksheets/sheet1.xml"


def parts_of(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(parts):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return out.getvalue()


def replaced(content, part, old, new):
    parts = parts_of(content)
    assert old.encode() in parts[part]
    return zipped({**parts, part: parts[part].replace(old.encode(), new.encode())})


def build(cells, *, names=None, more=None, calculated=True):
    """A workbook with the sheets Odds and "My deck". A formula with a value is a pair, and `more` adds the rest.

    Unless `calculated`, it is left as XlsxWriter writes it: every formula without a value holds 0.
    """
    out = io.BytesIO()
    with xlsxwriter.Workbook(out, {"in_memory": True}) as book:
        sheets = {name: book.add_worksheet(name) for name in ("Odds", "My deck")}
        if more:
            more(book, sheets["Odds"])
        for place, content in cells.items():
            sheet, _, cell = place.rpartition("!")
            if isinstance(content, tuple):
                sheets[sheet or "Odds"].write_formula(cell, content[0], None, content[1])
            elif isinstance(content, str) and content.startswith("=") and calculated:
                sheets[sheet or "Odds"].write_formula(cell, content, None, "")
            else:
                sheets[sheet or "Odds"].write(cell, content)
        for name, formula in (names or {}).items():
            book.define_name(name, formula)
    return replaced(out.getvalue(), "xl/workbook.xml", ' fullCalcOnLoad="1"', "") if calculated else out.getvalue()


def shared(content, **options):
    package = Package(content)
    report = share(package, IronCalcEngine(), **options)
    return package.to_bytes(), report


def formulas(content, part=SHEET):
    root = etree.fromstring(parts_of(content)[part])
    return {f.getparent().get("r"): f.text for f in root.iter(MAIN + "f")}


def column(letter, values, first=1):
    return {f"{letter}{row}": value for row, value in enumerate(values, first) if value is not None}
