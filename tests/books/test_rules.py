"""The mechanical rules of a good workbook, over every workbook."""

import io
import re
import zipfile
from functools import partial

import openpyxl
import pytest
from lxml import etree
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.formula import ArrayFormula

from tests.decks.helpers import parse
from tests.support.books import book_of, deck_book, template
from tests.support.schema import schema_errors
from xlhyper import __version__
from xlhyper.cli.new import TEMPLATES
from xlhyper.formulas.catalogue import CATALOGUE

BOOKS = {
    f"{name}-{'portable' if portable else 'xlhyper'}": partial(template, name, portable)
    for name in TEMPLATES
    for portable in (True, False)
}
del BOOKS["deck-portable"]  # it needs the add-in
BOOKS["commander-portable"] = partial(deck_book, "five-color-commander")
BOOKS["zapling-portable"] = lambda: book_of(parse("4 Zapling #basic\n56 Energy", game="pokemon"))

EXCEL_2010 = """ABS AND CHOOSE COLUMNS COMBIN COUNT COUNTA COUNTIF EXACT FIND FIXED IF IFERROR INDEX INT ISBLANK ISERROR
ISNA ISLOGICAL RIGHT ISNUMBER ISTEXT LEFT LEN LOWER MATCH MAX MID MIN MOD N NA NOT OR PROPER REPT ROUND ROUNDUP
ROW ROWS SEARCH SMALL SQRT SUBSTITUTE SUM SUMIF SUMPRODUCT TRIM UPPER VALUE _xlfn.BINOM.DIST _xlfn.HYPGEOM.DIST"""
CHART = {"c": "http://schemas.openxmlformats.org/drawingml/2006/chart"}
INPUT_FILL = "00FFF8DC"
MOST_CALLS = 500  # at over a millisecond each in Excel
INDEX_OF_A_ROW = re.compile(r"INDEX\((?:[^,()!]+!)?\$?[A-Z]+\$?(\d+):\$?[A-Z]+\$?\1,(?:[^,()]|\([^()]*\))*\)")


@pytest.mark.parametrize("name", BOOKS)
def test_the_rules(name):
    content = BOOKS[name]()
    book, values = (openpyxl.load_workbook(io.BytesIO(content), data_only=only) for only in (False, True))
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        parts = {part: archive.read(part) for part in archive.namelist()}
    assert len(content) < (500_000 if name.rpartition("-")[0] in TEMPLATES else 1_000_000)
    assert not any("vba" in part.lower() for part in parts)
    assert any(__version__ in str(row[2]) for row in values["About"].values)
    check_formulas(name, parts)
    check_inputs(book)
    check_arrays(book, values)
    check_highlights(book)
    for sheet in values:
        if not sheet.title.startswith("xlhyper checks"):
            check_looks(sheet)
    if not name.startswith("formulas"):
        check_first_screen(book.worksheets[0])
    for part, xml in parts.items():
        is_idle = name == "zapling-portable" and b"The shape of your deck" not in xml  # it is out of sight
        if part.startswith("xl/charts/chart") and not is_idle:
            check_chart(etree.fromstring(xml), book)
    assert schema_errors(content) == []


def check_formulas(name, parts):
    called, calls = set(), 0
    for part, xml in parts.items():
        if part.startswith("xl/worksheets/sheet"):
            sheet = etree.fromstring(xml)
            for formula in sheet.iter("{*}f"):
                cell = formula.getparent()
                assert cell.get("t") != "e" or formula.text.endswith(",NA())"), cell.get("r")
                assert cell.findtext("{*}v") or cell.get("t") == "str", cell.get("r")
                # Excel misreads a shared formula that refers to another sheet.
                assert formula.text and formula.get("t") != "shared"
                functions = re.findall(r"([\w.]+)\(", re.sub(r'"[^"]*"', "", formula.text))
                called.update(functions)
                calls += sum(function in CATALOGUE for function in functions)
                assert not INDEX_OF_A_ROW.search(formula.text), "Gnumeric needs INDEX(row,1,n)"
            rules = (rule.text for rule in sheet.iter("{*}formula", "{*}formula1", "{*}formula2"))
            assert not any("!" in rule for rule in rules), "only newer files let a rule name another sheet"
    assert calls <= MOST_CALLS
    needs_nothing = name.endswith("portable") and not name.startswith("formulas")
    assert called <= {*EXCEL_2010.split(), *(() if needs_nothing else CATALOGUE)}


def check_arrays(book, values):
    """Workings call only what has no plain form, and every cell of an array formula has its cached value."""
    for sheet in book:
        for formula in (value for row in sheet.values for value in row):
            if isinstance(formula, ArrayFormula) and ":" in formula.ref:
                cells = [cell for row in values[sheet.title][formula.ref] for cell in row]
                assert all(cell.value is not None or cell.data_type == "str" for cell in cells), formula.ref
            if sheet.title == "Workings" and "decklist" not in book.defined_names:
                called = re.findall(r"(\w+)\(", str(getattr(formula, "text", formula)))
                plain = [CATALOGUE[name].plain is not None for name in called if name in CATALOGUE]
                assert not plain or not all(plain), formula


def check_highlights(book):
    """Google Sheets drops a conditional format that reads another sheet, even by a name."""
    for sheet in book:
        for rule in (rule for formats in sheet.conditional_formatting for rule in formats.rules):
            bare = re.sub(r'"[^"]*"', "", "".join(rule.formula))
            assert not re.search(r"[!\[]", bare) and not set(re.findall(r"\w+", bare)) & set(book.defined_names), bare


def check_inputs(book):
    named = {
        (sheet, cell.coordinate): name
        for name, defined in book.defined_names.items()
        if defined.type == "RANGE" and "(" not in defined.attr_text
        for sheet, area in defined.destinations
        for row in book[sheet][area if ":" in area else f"{area}:{area}"]
        for cell in row
    }
    for sheet in book:
        for cell in (cell for row in sheet.iter_rows() for cell in row if cell.fill.start_color.rgb == INPUT_FILL):
            name = named[sheet.title, cell.coordinate]
            assert cell.data_type != "f" or name in ("deck_size", "lands", "screw_lands"), "only those follow the deck"
            if name not in ("candidates", "locked", "questions", "changes", "hand"):
                assert sheet.cell(cell.row, 2).value, "it has a label"
                (rule,) = (rule for rule in sheet.data_validations.dataValidation if cell.coordinate in rule.sqref)
                assert cell.data_type != "s" or rule.type == "list"


def check_looks(sheet):
    assert not sheet.merged_cells.ranges
    assert sheet.sheet_properties.pageSetUpPr.fitToPage and sheet.page_setup.fitToWidth in (None, 1)
    assert sheet.sheet_state == "hidden" or sheet.title != "Workings"
    for row in sheet.iter_rows():
        for position, cell in enumerate(row):
            assert "%" not in cell.number_format or re.fullmatch(r"([+-]?0\.0%;?)+", cell.number_format)
            is_fitted = cell.alignment.wrap_text or cell.alignment.shrink_to_fit
            is_hidden = sheet.title == "Workings" or sheet.column_dimensions[cell.column_letter].hidden
            if isinstance(cell.value, str) and not is_fitted and not is_hidden:
                room = [cell]
                while position + len(room) < len(row) and cell.alignment.horizontal != "center":
                    if row[position + len(room)].value is not None:
                        break
                    room.append(row[position + len(room)])
                width = sum(sheet.column_dimensions[get_column_letter(one.column)].width for one in room)
                # An average letter is narrower than the digit that widths are measured in.
                assert len(cell.value) * 0.87 * cell.font.size / 11 <= width, (sheet.title, cell.coordinate)


def check_first_screen(sheet):
    corner = sheet._charts[0].anchor.to
    pixels = sum(7 * sheet.column_dimensions[get_column_letter(n + 1)].width + 5 for n in range(corner.col))
    points = sum(sheet.row_dimensions[n + 1].height or 17 for n in range(corner.row))
    assert pixels <= 1280 and points * 4 / 3 <= 520
    assert sheet["B1"].value and sheet["B4"].data_type == "f"


def check_chart(chart, book):
    def found(path):
        return chart.xpath(path, namespaces=CHART)

    assert found("c:chart/c:title/c:overlay/@val") == ["0"]
    assert found("//c:catAx/c:delete/@val | //c:valAx/c:delete/@val") == ["0", "0"]
    assert len(found("//c:catAx/c:title | //c:valAx/c:title")) == 2
    assert found("//c:legend/c:overlay/@val") == ["0"] * (len(found("//c:ser")) > 1)
    assert found("//c:lineChart/c:ser/c:smooth/@val") == ["0"] * len(found("//c:lineChart/c:ser"))
    assert all(len(source.findall(".//{*}pt")) for source in found("//c:numRef | //c:strRef"))
    for line in found("//c:lineChart/c:ser/c:val/c:numRef/c:f/text()"):  # Excel would plot "" as 0
        sheet, _, cells = line.partition("!")
        assert all(cell.value.endswith(",NA())") for row in book[sheet][cells] for cell in row)
