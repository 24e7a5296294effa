"""Calls that stay live: retype an input in a LibreOffice with no add-in, and get what Python gives."""

import io
import random

import openpyxl
import pytest
from openpyxl.workbook.defined_name import DefinedName
from pytest import approx

import xlhyper
from tests.support.schema import schema_errors
from tests.xlsx.share.books import SHEET, build, column, formulas, parts_of, replaced, shared
from xlhyper.errors import XlhyperError
from xlhyper.xlsx.embed.lambdas import embed
from xlhyper.xlsx.package import Package

INPUTS = {"A1": 60, "A2": 24, "A3": "draw"}
CALLS = {
    "B1": "=HYPER_ATLEAST(A1,A2,7,2)",
    "B2": "=1-hyper_exact(A1, A2, CARDS_SEEN(3), 0)",
    "B3": "=HYPER_BY_TURN(A1,A2,3,,A3)",
    "B4": '=IF(A2>0,HYPER_BETWEEN(A1,A2-1,7,2,4),"HYPER_ATLEAST(1,2,3)")',
}


def answers(lands):
    return [
        [approx(xlhyper.hyper_atleast(60, lands, 7, 2))],
        [approx(1 - xlhyper.hyper_exact(60, lands, 9, 0))],
        [approx(xlhyper.hyper_by_turn(60, lands, 3, 1, "draw"))],
        [approx(xlhyper.hyper_between(60, lands - 1, 7, 2, 4))],
    ]


def by_openpyxl(cells, names=None):
    book = openpyxl.Workbook()
    for place, content in cells.items():
        book.active[place] = content
    for name, formula in (names or {}).items():
        book.defined_names[name] = DefinedName(name, attr_text=formula)
    book.save(out := io.BytesIO())
    return out.getvalue()


@pytest.mark.parametrize("writer", ["openpyxl", "XlsxWriter", "LibreOffice"])
def test_each_writers_file_follows_a_retyped_input(writer, calc, request, tmp_path):
    if writer == "LibreOffice":
        seen = request.getfixturevalue("addin_calc").recalculate(
            by_openpyxl({**INPUTS, **CALLS}), save=tmp_path / "a.xlsx"
        )
        assert seen.rows("B1:B4") == answers(24)
        original = (tmp_path / "a.xlsx").read_bytes()
    else:
        cells = {**INPUTS, **CALLS}
        original = by_openpyxl(cells) if writer == "openpyxl" else build(cells, calculated=False)
    copy, report = shared(original, strict=True)
    assert report.live_cells == 4
    assert calc.recalculate(copy, {"A2": 17}).rows("B1:B4") == answers(17)
    assert '"HYPER_ATLEAST(1,2,3)"' in formulas(copy)["B4"]
    assert schema_errors(copy) == schema_errors(original)
    assert shared(copy)[0] == copy


def test_a_workbook_typed_in_libreoffice(addin_calc, calc, tmp_path):
    typed = {**INPUTS, "B1": "=org.xlhyper.AddIn.hyperAtleast(A1;A2;7;2)"}
    typed["D1:G4"] = "{=org.xlhyper.AddIn.hyperTable(A1;2;7)}"
    addin_calc.recalculate(typed=typed, save=tmp_path / "typed.xlsx")
    copy, _ = shared((tmp_path / "typed.xlsx").read_bytes())
    sheets = calc.recalculate(copy, {"A2": 17})
    assert sheets.cell("B1") == approx(xlhyper.hyper_atleast(60, 17, 7, 2))
    assert sheets.rows("D1:G4") == [approx(row) for row in xlhyper.hyper_table(60, 2, 7)]
    assert calc.recalculate(copy, {"A1": 40}).rows("D1:G4") == [["#N/A"] * 4] * 4


def test_names_tables_and_other_sheets(calc):
    def table(book, sheet):
        odds = {"header": "Odds", "formula": "=HYPER_ATLEAST(deck,Cards[[#This Row],[Copies '#]],7)"}
        sheet.add_table("E1:F3", {"name": "Cards", "data": [[4], [8]], "columns": [{"header": "Copies #"}, odds]})

    original = build(
        {
            "My deck!A1": 60,
            "My deck!A2": 24,
            "A1": "=HYPER_ATLEAST(deck,'My deck'!A2,hand,2)",
            "A2": "=opening*100",
            "A3": "=HYPER_ATLEAST(deck,SUM(Cards[Copies '#]),7)",
            "A4": "=HYPER_MEAN(deck,INDEX(E2:E3,MATCH(8,E2:E3,0)),VLOOKUP(8,E2:E3,1,FALSE))",
            "C5": 3,
            "B5": "=HYPER_MEAN(deck,to_the_right,7)",
        },
        names={
            "deck": "='My deck'!$A$1",
            "hand": "=7",
            "opening": "=HYPER_ATLEAST(deck,'My deck'!$A$2,7)",
            "to_the_right": "=Odds!B1",
        },
        more=table,
    )
    copy, report = shared(original, strict=True)
    assert (report.live_cells, report.live_others) == (7, 2)
    sheets = calc.recalculate(copy, {"deck": 40, "E2": 3})
    assert [sheets.cell(place) for place in ("A1", "A2", "A3", "A4", "B5", "F2", "F3")] == approx(
        [
            xlhyper.hyper_atleast(40, 24, 7, 2),
            xlhyper.hyper_atleast(40, 24, 7) * 100,
            xlhyper.hyper_atleast(40, 11, 7),
            8 * 8 / 40,
            3 * 7 / 40,
            xlhyper.hyper_atleast(40, 3, 7),
            xlhyper.hyper_atleast(40, 8, 7),
        ]
    )
    assert not any(b"HYPER_" in part for part in parts_of(copy).values())
    assert not schema_errors(copy)


def test_each_cell_of_a_shared_formula_is_judged_on_its_own_inputs(calc):
    call = "HYPER_BY_TURN(60,A1,$C$1)"
    book = build({**column("A", [4, 8, 8.5]), "C1": 3, "B1": (f"={call}", 0.1), "B2": ("=2", 0.2), "B3": ("=2", 0.3)})
    book = replaced(book, SHEET, f"<f>{call}", f'<f t="shared" ref="B1:B3" si="0">{call}')
    copy, report = shared(replaced(book, SHEET, "<f>2</f>", '<f t="shared" si="0"/>'))
    assert (report.live_cells, [loss.where for loss in report.frozen]) == (2, ["Odds!B3"])
    expected = [[approx(xlhyper.hyper_by_turn(60, copies, 3))] for copies in (4, 12)]
    assert calc.recalculate(copy, {"A2": 12}).rows("B1:B3") == [*expected, [0.3]]
    assert not schema_errors(copy)


def rules(formula):
    def add(book, sheet):
        sheet.conditional_format("A1:A3", {"type": "formula", "criteria": formula, "format": book.add_format()})
        sheet.data_validation("A1:A3", {"validate": "custom", "value": formula})

    return add


def test_conditional_formats_and_validations(calc):
    original = build(column("A", [24, 20, 2]), more=rules("=HYPER_ATLEAST(60,A1,7)>0.9"))
    newer = (
        '<extLst><ext uri="{78C0D931-6437-407d-A8EE-F0AAD7539E65}" '
        'xmlns:x14="http://schemas.microsoft.com/office/spreadsheetml/2009/9/main"><x14:conditionalFormattings>'
        '<x14:conditionalFormatting xmlns:xm="http://schemas.microsoft.com/office/excel/2006/main">'
        '<x14:cfRule type="expression" priority="2" id="{00000000-0000-0000-0000-000000000001}">'
        "<xm:f>HYPER_ATLEAST(60,A1,7)&gt;0.9</xm:f><x14:dxf/></x14:cfRule><xm:sqref>A1:A3</xm:sqref>"
        "</x14:conditionalFormatting></x14:conditionalFormattings></ext></extLst></worksheet>"
    )
    copy, report = shared(replaced(original, SHEET, "</worksheet>", newer))
    assert report.live_others == 3
    assert b"HYPER_" not in parts_of(copy)[SHEET]
    assert not schema_errors(copy)
    sheet = openpyxl.load_workbook(io.BytesIO(shared(original)[0])).active
    (highlight,) = (rule.formula[0] for cells in sheet.conditional_formatting for rule in cells.rules)
    in_cells = {"B1": f"={highlight}", "B2": f"={sheet.data_validations.dataValidation[0].formula1}"}
    for lands, holds in ((24, 1), (2, 0)):
        assert calc.recalculate(by_openpyxl({"A1": lands, **in_cells})).rows("B1:B2") == [[holds], [holds]]


@pytest.mark.parametrize(
    ("formula", "reason"),
    [
        ("=MULTI_MULLIGAN_FIND(60,A1,3)>0.9", "needs the add-in"),
        ("=HYPER_BY_TURN(60,A1,3)>0.9", "not a whole number"),
        ("=LAND_DROPS(60,A1,3)>0.9", "array constant"),
    ],
)
def test_a_rule_that_cannot_stay_live_stops_the_command(formula, reason):
    with pytest.raises(XlhyperError, match=f"conditional format on Odds!A1:A3.*{reason}"):
        shared(build(column("A", [24, 20, 20.5]), more=rules(formula)))


def validated(formula, bound):
    rule = {"validate": "decimal", "criteria": "between", "minimum": 0, "maximum": 1, bound: formula}
    return lambda book, sheet: sheet.data_validation("A1", rule)


@pytest.mark.parametrize("bound", ["minimum", "maximum"])
def test_a_validation_stays_within_255_characters(bound):
    def plain(padding):
        copy, _ = shared(build({"A1": 24}, more=validated(f'=HYPER_MEAN(60,A1,7)+N("{"x" * padding}")', bound)))
        (rule,) = openpyxl.load_workbook(io.BytesIO(copy)).active.data_validations.dataValidation
        return max(rule.formula1, rule.formula2, key=len)

    room = 255 - len(plain(0))
    assert len(plain(room)) == 255
    with pytest.raises(XlhyperError, match=r"validation on Odds!A1 .* 255 characters; put .* in a cell"):
        plain(room + 1)


def test_a_validation_may_not_outgrow_its_limit_by_naming_a_spills_cells():
    def more(book, sheet):
        sheet.write_dynamic_array_formula("C1:C2", "=HYPER_MEAN(60,{6;12},10)", None, 1)
        sheet.write("C2", 2)
        validated(f"=SUM({','.join(['C1#'] * 50)})", "minimum")(book, sheet)

    with pytest.raises(XlhyperError, match=r"validation on Odds!A1 .* 255 characters"):
        shared(build({}, more=more))


def test_a_long_call_in_a_name_can_serve_a_validation():
    names = {"odds": "=HYPER_ATLEAST(Odds!$B$1,Odds!$B$2,Odds!$B$3)"}
    copy, report = shared(build(column("B", [60, 24, 7]), names=names, more=validated("=odds", "minimum")), strict=True)
    assert report.live_others == 1 and b"<formula1>odds<" in parts_of(copy)[SHEET]


def test_formats_and_names_have_the_limit_of_a_cell():
    def book(calls, in_name):
        formula = "=" + "+".join(["HYPER_ATLEAST(60,Odds!$A$1,7)"] * calls)
        rule = {"type": "formula", "criteria": formula}
        if in_name:
            return build({"A1": 24}, names={"odds": formula})
        return build({"A1": 24}, more=lambda _, sheet: sheet.conditional_format("A1", rule))

    assert [shared(book(5, in_name))[1].live_others for in_name in (True, False)] == [1, 1]
    assert "8,192" in shared(book(50, True))[1].switched_off["the name odds"]
    with pytest.raises(XlhyperError, match=r"conditional format on Odds!A1 .*8,192"):
        shared(book(50, False))


@pytest.mark.parametrize(
    "spelling",
    [
        "Hyper_Atleast",
        "_xludf.HYPER_ATLEAST",
        "_xll.hyper_atleast",
        "_xldudf_HYPER_ATLEAST",
        "_xldudf_XLWINGS_HYPER_ATLEAST",
        "[1]!HYPER_ATLEAST",
        "xlhyper.xlam!HYPER_ATLEAST",
        r"'C:\Users\O''Neil (home)\XLSTART\xlhyper.xlam'!HYPER_ATLEAST",
        "ORG.XLHYPER.ADDIN.HYPERATLEAST",
        "org.xlhyper.AddIn.hyperAtleast",
    ],
)
def test_every_hosts_spelling(spelling):
    copy, _ = shared(build({"A1": f"={spelling}(60,B1,7)", "A2": "=HYPER_ATLEAST(60,B1,7)"}))
    assert formulas(copy)["A1"] == formulas(copy)["A2"]
    assert "HYPGEOM.DIST" in formulas(copy)["A1"]


def test_a_longer_name_is_not_taken_for_a_namespace():
    _, report = shared(build({"A1": ("=_xldudf_MULTI_HYPER_ATLEAST(60,4,7)", 0.4)}))
    assert report.frozen[0].reason == "MULTI_HYPER_ATLEAST needs the add-in"


def test_what_only_looks_like_a_call_is_left_alone():
    lookalikes = [
        '="HYPER_ATLEAST(60,4,7)"&"say ""POKER_OUTS(9)"""',
        "=MY_HYPER_ATLEAST(60,4,7)",
        "=HYPER_ATLEAST2(60,4,7)",
        "=HYPER_MEAN(1,2,3)",
        "=CARDS_SEEN+1",
        "='HYPER_EXACT(1)'!A1",
        "=other.xlam!POKER_OUTS(9)",
        "=_xldudf_XLWINGS_MY_POKER_OUTS(9)",
        "=_xlfn.LET(_xlpm.poker_outs,_xlfn.LAMBDA(_xlpm.x,_xlpm.x),_xlpm.poker_outs(9))",
        "HYPER_ATLEAST(60,4,7)",
    ]
    own = {"HYPER_MEAN": "=_xlfn.LAMBDA(_xlpm.a,_xlpm.b,_xlpm.c,42)", "CARDS_SEEN": "=9"}
    original = build(column("A", lookalikes), names=own)
    copy, report = shared(original, strict=True)
    assert parts_of(copy) == parts_of(original)
    assert report.live_cells == 0
    assert [line.split()[0] for line in report.warnings] == ["OTHER.XLAM!POKER_OUTS", "_XLDUDF_XLWINGS_MY_POKER_OUTS"]


def test_a_name_hides_our_function_only_on_its_own_sheet():
    cells = {"A1": "=POKER_OUTS(9)", "My deck!A1": "=POKER_OUTS(9)"}
    copy, _ = shared(build(cells, names={"Odds!POKER_OUTS": "=_xlfn.LAMBDA(_xlpm.a,1)"}))
    assert formulas(copy)["A1"] == "POKER_OUTS(9)"
    assert "HYPGEOM" in formulas(copy, "xl/worksheets/sheet2.xml")["A1"]


def test_embedded_lambdas_go_and_their_callers_become_ordinary_formulas(calc):
    cells = {"A1": 24, "B1": "=HYPER_ATLEAST(60,A1,7)", "B2": "=SUM(_xlfn.ANCHORARRAY(B1))"}
    package = Package(build({**cells, "B3": ("=HYPER_COPIES_NEEDED(60,9,2,0.9)", 21)}, names={"mine": "=1"}))
    embed(package)
    copy, _ = shared(package.to_bytes())
    assert list(openpyxl.load_workbook(io.BytesIO(copy)).defined_names) == ["mine"]
    assert b'<c r="B1"><f>' in parts_of(copy)[SHEET]
    chance = approx(xlhyper.hyper_atleast(60, 4, 7))
    assert calc.recalculate(copy, {"A1": 4}).rows("B1:B3") == [[chance], [chance], [21]]
    assert not schema_errors(copy)


@pytest.mark.parametrize(
    ("argument", "stays_live"),
    [
        ("A1:A1", True),
        ("-(-A1)+50%*2", True),
        ("SUMPRODUCT(A1:A2*2)", True),
        ('COUNTIF(A:A,">0")', True),
        ("_xlfn.XLOOKUP(4,A1:A2,A1:A2)", True),
        ("_xlfn.LET(_xlpm.x,A1,_xlpm.x+1)", True),
        ("ROW()", True),
        ("A1:A2", False),
        ("A:A", False),
        ("{4,8}", False),
        ("both", False),
        ("both+1", False),
        ("ROUND(both,0)", False),
        ("IF(A1>0,A1,both)", False),
        ("(A1,A2)", False),
        ("'Odds:My deck'!A1", False),
        ("A1:INDEX(A1:A2,2)", False),
        ("INDEX(A1:A2,A1-4)", False),
        ("INDEX(A1:B2,1)", False),
        ("_xlfn.XLOOKUP(4,A1:A2,A1:B2)", False),
        ("COUNTIF(A1:A2,A1:A2)", False),
        ("_xlfn.LET(_xlpm.x,both,_xlpm.x)", False),
        ("_xlfn.ANCHORARRAY(A1)", False),
        ("SOMEONES_MACRO(A1)", False),
        ("RANDBETWEEN(1,4)", False),
        ("SUM(A1,dice)", False),
        ('INDIRECT("A1")', False),
    ],
)
def test_an_argument_must_be_provably_one_steady_value(argument, stays_live):
    cells = {"A1": 4, "A2": 8, "D5": (f"=HYPER_ATLEAST(60,{argument},7)", 0.4)}
    _, report = shared(build(cells, names={"both": "=Odds!$A$1:$A$2", "dice": "=RANDBETWEEN(1,6)"}))
    assert (report.live_cells, report.frozen_cells) == ((1, 0) if stays_live else (0, 1))


def random_chance(rng, inputs, depth):
    """A formula, and its value by Python."""

    def count(depth):
        kind = rng.randrange(6 if depth else 2)
        if kind == 0:
            return str(number := rng.randrange(9)), number
        if kind == 1:
            return rng.choice(list(inputs.items()))
        if kind == 2:
            return f"cards_seen({(turn := rng.randrange(5))})", xlhyper.cards_seen(turn)
        if kind == 3:
            text, value = random_chance(rng, inputs, 0)
            return f"IF({text}>0.4321,2,1)", 2 if value > 0.4321 else 1
        (left, a), (right, b) = count(depth - 1), count(0)
        return (f"{left} + {right}", a + b) if kind == 4 else (f"MAX({left},{right})", max(a, b))

    kind = rng.randrange(5) if depth else 0
    if kind >= 2:
        (left, a), (right, b) = random_chance(rng, inputs, depth - 1), random_chance(rng, inputs, 0)
        return [(f"(1-{left}*{right})", 1 - a * b), (f"(-{left}^2/2)", a * a / 2), (f"MIN({left},{right})", min(a, b))][
            kind - 2
        ]
    name, counts = rng.choice(
        [
            ("hyper_exact", 3),
            ("hyper_atleast", 2),
            ("hyper_atleast", 3),
            ("hyper_atmost", 3),
            ("hyper_between", 4),
            ("hyper_mean", 2),
            ("hyper_stdev", 2),
            ("hyper_binomial_atleast", 3),
            ("hyper_by_turn", 3),
        ]
    )
    texts, values = zip(*(count(depth) for _ in range(counts)), strict=True)
    spelled = rng.choice([str.upper, str.lower, str.title])(name)
    return f"{spelled}(60,{rng.choice([',', ', ']).join(texts)})", getattr(xlhyper, name)(60, *values)


def test_random_nested_formulas_keep_their_value(calc):
    def sample(inputs):
        rng = random.Random(6)
        return [random_chance(rng, inputs, depth=row % 3) for row in range(300)]

    before = sample({"$A$1": 4, "'My deck'!B2": 7, "named": 2})
    after = sample({"$A$1": 9, "'My deck'!B2": 0, "named": 3})
    cells = {"A1": 4, "My deck!B2": 7, "A2": 2, **column("C", [(f"={text}", value) for text, value in before])}
    copy, report = shared(build(cells, names={"named": "=Odds!$A$2"}))
    assert report.live_cells > 250
    assert all("longer than" in loss.reason for loss in report.frozen)
    assert [row[0] for row in calc.recalculate(copy).rows("C1:C300")] == approx([v for _, v in before], rel=1e-9)
    frozen = {loss.where for loss in report.frozen}
    retyped = calc.recalculate(copy, {"A1": 9, "My deck!B2": 0, "A2": 3})
    for row, (text, value) in enumerate(after, 1):
        shown = retyped.cell(f"C{row}")
        assert shown == approx(value, rel=1e-9) or (shown == "#N/A" and f"Odds!C{row}" in frozen), text
    assert not schema_errors(copy)
    assert shared(copy)[0] == copy
