"""The command, and what becomes of the rest of the file."""

import pytest

from tests.support.schema import schema_errors
from tests.xlsx.share.books import SHEET, build, formulas, parts_of, replaced, shared, zipped
from xlhyper.cli import main

RELATIONSHIPS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
ADD_IN = "file:///C:/Users/Alice%20Smith/AppData/Roaming/Microsoft/Excel/XLSTART/xlhyper.xlam"
CELLS = {"A1": 24, "B1": ("=HYPER_ATLEAST(60,A1,7)", 0.9), "B2": ("=MULTI_MULLIGAN_FIND(60,A1,3)", 0.8)}


def linked(content, *addresses):
    listed = "".join(f'<externalReference r:id="rId9{n}"/>' for n in range(len(addresses)))
    content = replaced(
        content, "xl/workbook.xml", "</sheets>", f"</sheets><externalReferences>{listed}</externalReferences>"
    )
    for n, address in enumerate(addresses):
        part = f"externalLinks/externalLink{n}.xml"
        link = f'<Relationship Id="rId9{n}" Type="{RELATIONSHIPS}/externalLink" Target="{part}"/>'
        content = replaced(content, "xl/_rels/workbook.xml.rels", "</Relationships>", link + "</Relationships>")
        media = "application/vnd.openxmlformats-officedocument.spreadsheetml.externalLink+xml"
        override = f'<Override PartName="/xl/{part}" ContentType="{media}"/></Types>'
        parts = parts_of(replaced(content, "[Content_Types].xml", "</Types>", override))
        parts[f"xl/{part}"] = (
            '<externalLink xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">'
            f'<externalBook xmlns:r="{RELATIONSHIPS}" r:id="rId1"/></externalLink>'
        )
        parts[f"xl/externalLinks/_rels/externalLink{n}.xml.rels"] = (
            '<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"><Relationship '
            f'Id="rId1" Type="{RELATIONSHIPS}/externalLinkPath" Target="{address}" '
            'TargetMode="External"/></Relationships>'
        )
        content = zipped(parts)
    return content


def test_the_link_to_the_add_in_goes():
    copy, report = shared(linked(build({"A1": "=[1]!POKER_OUTS(9)"}), ADD_IN))
    assert report.live_cells == 1
    assert not any(b"Alice" in content or b"external" in content for content in parts_of(copy).values())
    assert not schema_errors(copy)


def test_later_links_are_renumbered():
    cells = {
        "A1": "=[2]!POKER_OUTS(9)",
        "A2": "=[1]Prices!A1+'[3]My list'!A1+[3]!total&\"[3]Deck!A1\"&Cards[3]",
        "A3": "=[3]!POKER_OUTS(9)",
    }
    original = linked(build(cells, names={"far": "=[3]Deck!$A$1"}), "first.xlsx", ADD_IN, "third.xlsm")
    copy, report = shared(original)
    assert formulas(copy)["A2"] == "[1]Prices!A1+'[2]My list'!A1+[2]!total&\"[3]Deck!A1\"&Cards[3]"
    assert formulas(copy)["A3"] == "[2]!POKER_OUTS(9)"
    workbook = parts_of(copy)["xl/workbook.xml"]
    assert b">[2]Deck!$A$1<" in workbook
    assert b'<externalReference r:id="rId90"/><externalReference r:id="rId92"/>' in workbook
    assert (report.live_cells, len(report.warnings)) == (1, 1)
    assert not schema_errors(copy)


def test_a_link_that_is_still_used_loses_only_its_folder():
    copy, report = shared(linked(build({"A1": "=[1]!SOMETHING_NEWER(9)"}), ADD_IN))
    assert b'Target="xlhyper.xlam"' in parts_of(copy)["xl/externalLinks/_rels/externalLink0.xml.rels"]
    assert "link stays" in report.warnings[0]
    assert shared(copy)[0] == copy


def test_every_other_part_is_the_same_byte_for_byte():
    def extras(book, sheet):
        chart = book.add_chart({"type": "line"})
        chart.add_series({"values": "=Odds!$B$1:$B$2"})
        sheet.insert_chart("D1", chart)
        sheet.insert_textbox("D20", "Notes")
        sheet.write_comment("A1", "Lands")
        sheet.add_sparkline("C1", {"range": "Odds!B1:B2"})

    opaque = {
        "xl/vbaProject.bin": bytes(range(256)),
        "xl/media/image1.png": b"\x89PNG",
        "xl/pivotTables/a.xml": b"<a />",
    }
    before = {**parts_of(build({**CELLS, "My deck!A1": "=1+1"}, more=extras)), **opaque}
    after = parts_of(shared(zipped(before))[0])
    assert list(after) == list(before)
    assert [name for name in before if after[name] != before[name]] == [SHEET]
    assert after[SHEET].partition(b"</sheetData>")[2] == before[SHEET].partition(b"</sheetData>")[2]


def test_the_report_joins_a_filled_block():
    places = [f"{letter}{row}" for letter in "BC" for row in (2, 3, 4)]
    _, report = shared(build(dict.fromkeys([*places, "B6"], CELLS["B2"])))
    assert list(report.lines())[-1] == "  Odds!B2:C4, Odds!B6: MULTI_MULLIGAN_FIND needs the add-in"


@pytest.fixture
def book(tmp_path):
    (tmp_path / "deck.xlsx").write_bytes(build(CELLS))
    return tmp_path / "deck.xlsx"


def test_the_command_reports_what_it_did(book, capsys):
    original = book.read_bytes()
    assert main(["share", str(book)]) == 0
    assert capsys.readouterr().out.splitlines() == [
        f"Wrote {book.with_name('deck-shared.xlsx')}.",
        "1 cell stayed live.",
        "Froze 1 cell. Each turns to #N/A once a cell that it read changes:",
        "  Odds!B2: MULTI_MULLIGAN_FIND needs the add-in",
    ]
    assert book.read_bytes() == original
    assert main(["share", str(book)]) == 1
    assert "--force" in capsys.readouterr().err
    assert main(["share", str(book), "--force"]) == 0


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--strict"], "Odds!B2 cannot stay live"),
        (["-o", "deck.xlsx", "--force"], "is the original"),
        (["-o", "copy.xls"], "must end in .xlsx"),
        (["-o", "nowhere/copy.xlsx"], "no folder"),
    ],
)
def test_a_refusal_is_one_line_and_leaves_no_file(options, message, book, capsys, monkeypatch):
    monkeypatch.chdir(book.parent)
    original = book.read_bytes()
    assert main(["share", "deck.xlsx", *options]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line
    assert [(path, path.read_bytes()) for path in book.parent.iterdir()] == [(book, original)]
