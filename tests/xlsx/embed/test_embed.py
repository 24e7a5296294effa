"""`xlhyper embed`: what it adds to a user's workbook, what it leaves alone, and what it refuses."""

import io
import re
import zipfile
from math import comb

import ironcalc
import pytest
import xlsxwriter
from lxml import etree

from tests.support.schema import schema_errors
from xlhyper.cli import main
from xlhyper.formulas.catalogue import CATALOGUE
from xlhyper.formulas.portable.lambdas import LAMBDAS
from xlhyper.xlsx.embed.lambdas import is_ours
from xlhyper.xlsx.package import MAIN, RELATIONSHIPS, Package

SHEET, WORKBOOK, METADATA = "xl/worksheets/sheet1.xml", "xl/workbook.xml", "xl/metadata.xml"
TYPES = "application/vnd.openxmlformats-officedocument.spreadsheetml"


def workbook(fill=lambda book, sheet: None, **cells):
    out = io.BytesIO()
    with xlsxwriter.Workbook(out) as book:
        sheet = book.add_worksheet("Deck")
        for cell, value in cells.items():
            sheet.write(cell, value)
        fill(book, sheet)
    return out.getvalue()


def parts(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def changed(content, part, old, new):
    package = Package(content)
    assert old.encode() in package.parts[part]
    package.parts[part] = package.parts[part].replace(old.encode(), new.encode())
    return package.to_bytes()


def names(content):
    return list(etree.fromstring(parts(content)[WORKBOOK]).iter(MAIN + "definedName"))


def formulas(content):
    """Each formula's text, its mark, its type and its range."""
    return {
        f.getparent().get("r"): (f.text, f.getparent().get("cm"), f.get("t"), f.get("ref"))
        for f in etree.fromstring(parts(content)[SHEET]).iter(MAIN + "f")
    }


@pytest.fixture
def embed(tmp_path):
    def run(content, *flags):
        (book := tmp_path / "deck.xlsx").write_bytes(content)
        assert main(["embed", str(book), "-o", str(tmp_path / "out.xlsx"), "--force", *flags]) == 0
        assert book.read_bytes() == content
        return (tmp_path / "out.xlsx").read_bytes()

    return run


@pytest.fixture
def refusal(tmp_path, capsys):
    def run(content, *flags):
        (book := tmp_path / "deck.xlsx").write_bytes(content)
        before = sorted(tmp_path.iterdir())
        assert main(["embed", str(book), *map(str, flags)]) == 1
        assert sorted(tmp_path.iterdir()) == before and book.read_bytes() == content
        (line,) = capsys.readouterr().err.splitlines()
        return line

    return run


def test_only_the_names_are_added_and_remove_takes_them_out(embed):
    def fill(book, sheet):
        book.define_name("lands", "=Deck!$A$1")
        chart = book.add_chart({"type": "line"})
        chart.add_series({"values": "=Deck!$A$1:$A$2"})
        sheet.insert_chart("D2", chart)
        sheet.add_sparkline("C1", {"range": "A1:A2"})

    original = workbook(fill, A1=24, A2='=LEN("HYPER_ATLEAST(")+MY_HYPER_MEAN(1)')
    embedded = embed(original)
    assert schema_errors(embedded) == schema_errors(original)
    assert {**parts(embedded), WORKBOOK: b""} == {**parts(original), WORKBOOK: b""}
    theirs, *ours = names(embedded)
    assert not is_ours(theirs) and all(map(is_ours, ours))
    assert {name.get("name"): name.text for name in ours} == LAMBDAS
    for name in ours:
        assert name.get("comment").startswith(CATALOGUE[name.get("name")].help) and len(name.get("comment")) <= 255
    removed = embed(embedded, "--remove")
    assert etree.canonicalize(parts(removed)[WORKBOOK].decode()) == etree.canonicalize(
        parts(original)[WORKBOOK].decode()
    )


def test_calling_cells_are_marked_and_calculate(embed, tmp_path):
    def fill(book, sheet):
        book.define_name("duals", "=Deck!$B$1")
        sheet.write_array_formula("D1:G6", "{=HYPER_TABLE(60,4,7)}")

    embedded = embed(workbook(fill, A1="=1-hyper_atleast(60,duals+20,7)", B1=4, B2="=B1+1"))
    assert schema_errors(embedded) == []
    assert formulas(embedded) == {
        "A1": ("1-hyper_atleast(60,duals+20,7)", "1", "array", "A1"),
        "D1": ("HYPER_TABLE(60,4,7)", "1", "array", "D1:G6"),
        "B2": ("B1+1", None, None, None),
    }
    # XlsxWriter's metadata is the same as Excel's own.
    excels = parts(workbook(lambda _, sheet: sheet.write_dynamic_array_formula("A1:A2", "=B1:B2")))[METADATA]
    assert etree.canonicalize(parts(embedded)[METADATA].decode()) == etree.canonicalize(excels.decode())
    model = ironcalc.load_from_xlsx(str(tmp_path / "out.xlsx"), "en", "UTC")
    model.evaluate()
    assert model.get_cell_value_by_ref("Deck!A1") == pytest.approx(comb(36, 7) / comb(60, 7))
    assert model.get_cell_value_by_ref("Deck!E6") == pytest.approx(comb(56, 3) / comb(60, 7))


def test_a_cached_error_is_recalculated_on_opening(embed):
    original = changed(workbook(A1="=CARDS_SEEN(3)"), WORKBOOK, ' fullCalcOnLoad="1"', "")
    assert b'fullCalcOnLoad="1"' in parts(embed(original))[WORKBOOK]


def test_a_shared_formula_stays_shared(embed):
    original = changed(workbook(A1="=CARDS_SEEN(B1)"), SHEET, "<f>", '<f t="shared" ref="A1:A2" si="0">')
    assert formulas(embed(original)) == {"A1": ("CARDS_SEEN(B1)", None, "shared", "A1:A2")}


def test_metadata_that_is_already_there_keeps_its_meaning(embed):
    spilling = workbook(lambda _, sheet: sheet.write_dynamic_array_formula("C1:C2", "=B1:B2"), A1="=CARDS_SEEN(3)")
    assert formulas(embed(spilling))["A1"][1] == "1"
    collapsed = embed(changed(spilling, METADATA, 'fCollapsed="0"', 'fCollapsed="1"'))
    assert (formulas(collapsed)["C1"][1], formulas(collapsed)["A1"][1]) == ("1", "2")
    assert re.findall(rb'<rc t="(.)" v="(.)"', parts(collapsed)[METADATA]) == [(b"1", b"0"), (b"1", b"1")]

    with_picture = Package(workbook(A1="=CARDS_SEEN(3)"))
    picture = (
        f'<metadata xmlns="{MAIN[1:-1]}"><metadataTypes count="1">'
        '<metadataType name="XLRICHVALUE" minSupportedVersion="120000"/></metadataTypes>'
        '<futureMetadata name="XLRICHVALUE" count="1"><bk><extLst><ext uri="{1}"/></extLst></bk></futureMetadata>'
        '<valueMetadata count="1"><bk><rc t="1" v="0"/></bk></valueMetadata></metadata>'
    )
    with_picture.add_part(METADATA, picture.encode(), f"{TYPES}.sheetMetadata+xml", f"{RELATIONSHIPS}/sheetMetadata")
    embedded = embed(with_picture.to_bytes())
    assert schema_errors(embedded) == []
    assert re.findall(rb'<(\w+)Metadata count="1"><bk><rc t="(.)" v="0"', parts(embedded)[METADATA]) == [
        (b"cell", b"2"),
        (b"value", b"1"),
    ]


def test_those_of_another_release_are_replaced(embed):
    older = (
        '<definedNames><definedName name="HYPER_ATLEAST" comment="Old help. (xlhyper 0.0.1)">1</definedName>'
        '<definedName name="HYPER_GONE" localSheetId="0" comment="(xlhyper 0.0.1)">1</definedName></definedNames>'
    )
    embedded = embed(changed(workbook(A1="=HYPER_ATLEAST(60,4,7)"), WORKBOOK, "</sheets>", f"</sheets>{older}"))
    assert {name.get("name"): name.text for name in names(embedded)} == LAMBDAS
    assert parts(embed(embedded)) == parts(embedded)
    assert b"definedName" not in parts(embed(embedded, "--remove"))[WORKBOOK]


def linked_to(address, **cells):
    package = Package(workbook(**cells))
    link = f'<externalLink xmlns="{MAIN[1:-1]}"><externalBook xmlns:r="{RELATIONSHIPS}" r:id="rId1"/></externalLink>'
    part = "xl/externalLinks/externalLink1.xml"
    package.add_part(part, link.encode(), f"{TYPES}.externalLink+xml", f"{RELATIONSHIPS}/externalLink")
    package.parts["xl/externalLinks/_rels/externalLink1.xml.rels"] = (
        '<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"><Relationship Id="rId1" '
        f'Type="{RELATIONSHIPS}/externalLinkPath" Target="{address}" TargetMode="External"/></Relationships>'
    ).encode()
    (number,) = (link.id for link in package.links(WORKBOOK) if link.target == part)
    listed = f'</sheets><externalReferences><externalReference r:id="{number}"/></externalReferences>'
    return changed(package.to_bytes(), WORKBOOK, "</sheets>", listed)


def test_calls_typed_with_an_add_in_move_to_the_lambdas(embed):
    cells = {"A1": "=[1]!HYPER_MEAN(60,4,[1]!CARDS_SEEN(3))", "A2": "=ORG.XLHYPER.ADDIN.CARDSSEEN(3)"}
    embedded = embed(linked_to("file:///C:/Users/Ana/XLSTART/xlhyper.xlam", **cells))
    assert schema_errors(embedded) == []
    assert formulas(embedded) == {
        "A1": ("HYPER_MEAN(60,4,CARDS_SEEN(3))", "1", "array", "A1"),
        "A2": ("CARDS_SEEN(3)", "1", "array", "A2"),
    }
    assert not any("externalLink" in name for name in parts(embedded))
    assert formulas(embed(linked_to("other.xlam", **cells)))["A1"] == (cells["A1"][1:], None, None, None)


def test_functions_with_no_lambda_are_named_and_keep_their_link(embed, capsys):
    embedded = embed(linked_to("xlhyper.xlam", A1="=[1]!MULTI_MULLIGAN_FIND(60,24,3)"))
    assert "still need an add-in or `xlhyper share`: MULTI_MULLIGAN_FIND." in capsys.readouterr().out
    assert formulas(embedded)["A1"][0] == "[1]!MULTI_MULLIGAN_FIND(60,24,3)"
    assert schema_errors(embedded) == [] and "xl/externalLinks/externalLink1.xml" in parts(embedded)


@pytest.mark.parametrize(
    ("fill", "reason"),
    [
        (lambda book, _: book.define_name("Cards_Seen", "=9"), "a name Cards_Seen"),
        (lambda book, _: book.define_name("Deck!poker_outs", "=9"), "a name poker_outs"),
        (lambda _, sheet: sheet.add_table("A1:B3", {"name": "Hyper_Table"}), "a table Hyper_Table"),
    ],
)
def test_a_name_clash_is_refused(refusal, fill, reason):
    assert reason in refusal(workbook(fill))


def with_office_add_in(store_id, *settings):
    package = Package(workbook())
    package.parts["xl/webextensions/webextension1.xml"] = (
        '<we:webextension xmlns:we="http://schemas.microsoft.com/office/webextensions/webextension/2010/11">'
        f'<we:reference id="{store_id}"/><we:properties>'
        + "".join(f'<we:property name="{name}" value="x"/>' for name in settings)
        + "</we:properties></we:webextension>"
    ).encode()
    return package.to_bytes()


def test_xlwings_lite_code_is_refused_but_other_add_ins_are_not(embed, refusal):
    assert "xlwings Lite" in refusal(with_office_add_in("WA200008175", "main.py"))
    assert "xlwings Lite" in refusal(with_office_add_in("self-hosted", "xlwingsWorkbookId", "requirements.txt"))
    assert len(names(embed(with_office_add_in("wa104380862", "theme")))) == len(LAMBDAS)


def test_no_file_is_harmed(refusal, tmp_path):
    book = tmp_path / "deck.xlsx"
    assert "is the original" in refusal(workbook(), "-o", book, "--force")
    assert "must end in .xlsx" in refusal(workbook(), "-o", tmp_path / "deck.xlsm")
    assert "holds none of" in refusal(workbook(), "--remove")
    assert "is not a workbook" in refusal(b"4 Opt")
    book.write_bytes(workbook())
    assert main(["embed", str(book)]) == 0
    assert len(names((tmp_path / "deck-lambdas.xlsx").read_bytes())) == len(LAMBDAS)
    assert "deck-lambdas.xlsx already exists" in refusal(workbook())
