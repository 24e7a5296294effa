import struct
from pathlib import Path

import pytest

from tests.support.schema import schema_errors
from tests.xlsx.share.books import SHEET, build, parts_of, replaced, zipped
from xlhyper.cli import main
from xlhyper.xlsx.package import RELATIONSHIPS, Package

BOOK = build({"A1": "lands", "B1": "=POKER_OUTS(9)"})
COMPOUND_FILE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600)
LAUGHS = '<!DOCTYPE a [<!ENTITY b "ha"><!ENTITY c "&b;&b;&b;">]>'


def patched_listing(offset, form, value):
    """BOOK with one field of the zip's first entry overwritten."""
    content = bytearray(BOOK)
    struct.pack_into(form, content, content.index(b"PK\x01\x02") + offset, value)
    return bytes(content)


def without(part):
    return zipped({name: content for name, content in parts_of(BOOK).items() if name != part})


BAD_FILES = {
    "old .xls": COMPOUND_FILE,
    "has a password": COMPOUND_FILE + "EncryptedPackage".encode("utf-16-le"),
    "password; save": patched_listing(8, "<H", 1),
    "binary .xlsb": zipped({"[Content_Types].xml": "<Types/>", "xl/workbook.bin": "x"}),
    "such as .ods": zipped({"mimetype": "application/vnd.oasis.opendocument.spreadsheet"}),
    "Strict Open XML": replaced(
        BOOK, "xl/workbook.xml", "schemas.openxmlformats.org/spreadsheetml/2006", "purl.oclc.org/ooxml/spreadsheetml"
    ),
    "is empty": b"",
    "is not a workbook": b"4 Lightning Bolt\n",
    "zip file, but not a workbook": zipped({"notes.txt": "hello"}),
    "cut off": BOOK[:-200],
    "damaged or": BOOK[:100] + bytes(50) + BOOK[150:],
    "is damaged or": patched_listing(24, "<I", 5),
    "is missing": without(SHEET),
    "not sound XML": replaced(BOOK, SHEET, "</sheetData>", ""),
    "more than 1 GB": patched_listing(24, "<I", 2 * 10**9),
    "XML entities": replaced(BOOK, "xl/sharedStrings.xml", "<sst", LAUGHS + "<sst"),
    "declares XML entities": zipped({**parts_of(BOOK), "xl/styles.xml": (LAUGHS + "<a>&c;</a>").encode("utf-16")}),
}


def refusal(path, capsys):
    before = set(path.parent.iterdir())
    assert main(["share", str(path)]) == 1
    assert set(path.parent.iterdir()) == before
    (line,) = capsys.readouterr().err.splitlines()
    return line.replace(str(path), "")


@pytest.mark.parametrize("cause", BAD_FILES)
def test_a_bad_file_gets_one_line_and_no_output(cause, tmp_path, capsys):
    (tmp_path / "book.xlsx").write_bytes(BAD_FILES[cause])
    assert cause in refusal(tmp_path / "book.xlsx", capsys)


def test_no_such_file(tmp_path, capsys):
    assert "does not exist" in refusal(tmp_path / "book.xlsx", capsys)
    (tmp_path / "book.xlsx").mkdir()
    assert "is a folder" in refusal(tmp_path / "book.xlsx", capsys)


@pytest.mark.parametrize("lock", ["~$book.xlsx", ".~lock.book.xlsx#"])
def test_a_file_that_is_open(lock, tmp_path, capsys):
    (tmp_path / "book.xlsx").write_bytes(BOOK)
    (tmp_path / lock).touch()
    assert "open and locked" in refusal(tmp_path / "book.xlsx", capsys)


def test_a_file_that_windows_has_locked(tmp_path, capsys, monkeypatch):
    def refuse(*_):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(Path, "open", refuse)
    assert "open and locked" in refusal(tmp_path / "book.xlsx", capsys)


def test_adding_and_dropping_a_part():
    package = Package(BOOK)
    strings = package.parts["xl/sharedStrings.xml"]
    package.drop_part("xl/sharedStrings.xml")
    assert not any(b"sharedStrings" in content for content in parts_of(package.to_bytes()).values())
    media = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    for _ in range(2):
        package.add_part("xl/sharedStrings.xml", strings, media, f"{RELATIONSHIPS}/sharedStrings")
    parts = parts_of(package.to_bytes())
    assert parts["xl/_rels/workbook.xml.rels"].count(b'Target="sharedStrings.xml"') == 1
    assert parts["[Content_Types].xml"].count(b'"/xl/sharedStrings.xml"') == 1
    assert not schema_errors(package.to_bytes())
