"""Formulas that cannot stay live: they show what the user saw, until an input changes."""

import io

import ironcalc
import openpyxl
import pytest
from pytest import approx

import xlhyper
from tests.support.schema import MAIN, schema_errors
from tests.xlsx.share.books import SHEET, build, column, formulas, parts_of, replaced, shared, zipped
from xlhyper.errors import XlhyperError
from xlhyper.xlsx.embed.lambdas import embed
from xlhyper.xlsx.package import Package


def in_ironcalc(content, cell, tmp_path):
    (tmp_path / "book.xlsx").write_bytes(content)
    model = ironcalc.load_from_xlsx(str(tmp_path / "book.xlsx"), "en", "UTC")
    model.evaluate()
    return model.get_cell_value_by_ref(cell)


@pytest.mark.parametrize(
    ("formula", "held", "reason"),
    [
        ("=MULTI_MULLIGAN_FIND(60,A1,3)", 24, "MULTI_MULLIGAN_FIND needs the add-in"),
        ("=HYPER_BY_TURN(60,A1,3)", 25.5, "copies in HYPER_BY_TURN is not a whole number"),
        ("=HYPER_BY_TURN(60,A1,3,1,,,1.5)", 24, "extra_looks in HYPER_BY_TURN is not a whole number"),
        ("=HYPER_BY_TURN(60,SUM(A1:A3)/2,3)", 25, "not a whole number"),
        ("=IFERROR(HYPER_BY_TURN(60,half,3),0)", 25, "not a whole number"),
        ("=HYPER_ATLEAST(60,A1,7)", " 24 ", "a number stored as text"),
        ("=HYPER_ATLEAST(60,LEFT(A1,2),7)", "24 lands", "a number stored as text"),
        ("=HYPER_ATLEAST(60,4,7,A1)", " ", "only spaces"),
        ("=HYPER_BY_TURN(60,4,3,1,A1)", "draw\N{NO-BREAK SPACE}", "hard space"),
        ("=HYPER_ATLEAST(A1*2,24,7)", 600, "deck_size in HYPER_ATLEAST is above 1,000"),
        ("=SUM(HYPER_ATLEAST(60,A1:A2,7))", 24, "is a range"),
        ("=HYPER_BETWEEN(60,24,7,2,HYPER_DRAWS_NEEDED(60,A1,1,0.5))", 24, "HYPER_DRAWS_NEEDED needs the add-in"),
        ("=HYPER_BETWEEN(60,CARDS_SEEN(A1,A2,A3),7,2,4)", 3, "longer than Excel's 8,192 characters"),
        ("=" + "ABS(" * 62 + "HYPER_ATLEAST(60,A1,7)" + ")" * 62, 24, "64 levels"),
    ],
)
def test_it_shows_the_held_value_and_says_why(formula, held, reason, calc, tmp_path):
    copy, report = shared(build({"A1": held, "C1": (formula, 0.625)}, names={"half": "=Odds!$A$1/2"}))
    (loss,) = report.frozen
    assert loss.where == "Odds!C1"
    assert reason in loss.reason
    assert reason in formulas(copy)["C1"]
    assert calc.recalculate(copy).cell("C1") == in_ironcalc(copy, "Odds!C1", tmp_path) == 0.625
    assert calc.recalculate(copy, {"A1": 5}).cell("C1") == "#N/A"
    assert shared(copy)[0] == copy


@pytest.mark.parametrize(
    ("formula", "shown"),
    [('=IF(A1>1000,"too many",HYPER_ATLEAST(A1,4,7))', "too many"), ("=HYPER_ATLEAST(A1,5000,7)", "#NUM!")],
)
def test_an_awkward_input_that_changes_nothing_stays_live(formula, shown, calc):
    copy, report = shared(build({"A1": 2000, "B1": (formula, shown)}), strict=True)
    assert report.live_cells == 1
    assert calc.recalculate(copy).cell("B1") == shown


def test_a_blank_that_libreoffice_read_as_the_default_stays_live(addin_calc, calc, tmp_path):
    calls = [
        "=HYPER_ATLEAST(60,4,7,A1)",
        '=IF(A1="",-1,HYPER_ATLEAST(60,A1,7))',
        '=MANA_CASTABLE(60,D1:D2,E1:E2,"1RG")',
    ]
    book = build({**column("B", calls), "D1": 12, "D2": 12, "E1": "R", "E2": "G"})
    seen = addin_calc.recalculate(book, save=tmp_path / "saved.xlsx")
    assert not seen.errors()
    copy, report = shared((tmp_path / "saved.xlsx").read_bytes())
    assert report.live_cells == 2
    assert calc.recalculate(copy).rows("B1:B3") == [[approx(value)] for (value,) in seen.rows("B1:B3")]
    retyped = calc.recalculate(copy, {"A1": 4, "E1": "U"})
    assert retyped.rows("B1:B3") == [*([approx(xlhyper.hyper_atleast(60, 4, 7, hits))] for hits in (4, 1)), ["#N/A"]]


def lands_table(book, sheet):
    columns = [{"header": "Count"}, {"header": "Makes"}]
    sheet.add_table("A1:B3", {"name": "Lands", "data": [[10, "R"], [14, "G"]], "columns": columns})


@pytest.mark.parametrize(
    "argument",
    [
        "Lands[Count]",
        "A:A",
        "counts",
        "doubled",
        "growing",
        'INDIRECT("A2:A"&3)',
        "A2:INDEX(A2:A9,2)",
        "SUMIF(B2:B3,B3,A2)",
        "SUM('Odds:My deck'!A3)",
        "_xlfn.LET(_xlpm.x,A3,_xlpm.x)",
        "mine(1)",
        "A3+ROWS(D$1:D5)",
    ],
)
def test_it_watches_cells_however_they_are_reached(argument, calc):
    names = {
        "counts": "=Odds!$A$2:$A$3",
        "doubled": "=counts*2",
        "growing": "=OFFSET(Odds!$A$2,0,0,COUNTA(Odds!$B:$B)-1)",
        "mine": "=_xlfn.LAMBDA(_xlpm.x,_xlpm.x*Odds!$A$3)",
    }
    copy, _ = shared(build({"D5": (f"=MULTI_HYPER(60,{argument},7,1)", 0.25)}, names=names, more=lands_table))
    assert calc.recalculate(copy, {"F1": 1}).cell("D5") == 0.25
    assert calc.recalculate(copy, {"A3": 15}).cell("D5") == "#N/A"


def test_it_watches_a_name_that_is_a_constant(calc):
    copy, _ = shared(build({"A1": ("=MULTI_MULLIGAN_FIND(deck,24,3)", 0.25)}, names={"deck": "=60"}))
    assert calc.recalculate(copy).cell("A1") == 0.25
    assert calc.recalculate(replaced(copy, "xl/workbook.xml", ">60<", ">40<")).cell("A1") == "#N/A"


def test_it_may_read_a_cell_that_stays_live(calc):
    live = ("=HYPER_ATLEAST(99,A1,12,3)", xlhyper.hyper_atleast(99, 37, 12, 3))
    copy, _ = shared(build({"A1": 37, "B1": live, "C1": ("=HYPER_COPIES_NEEDED(60,9,2,B1)", 21)}))
    assert calc.recalculate(copy).cell("C1") == 21
    assert calc.recalculate(copy, {"A1": 36}).cell("C1") == "#N/A"


def test_text_and_logical_values(calc):
    words = 'a "long" answer, ' * 30 + "end"
    cells = {
        "A1": 24,
        "B1": ("=MULTI_MULLIGAN_FIND(60,A1,3)>0.5", True),
        "B2": ("=REPT(MULTI_MULLIGAN_FIND(60,A1,3),30)", words),
    }
    copy, _ = shared(build(cells))
    assert calc.recalculate(copy).rows("B1:B2") == [[1], [words]]
    sheet = openpyxl.load_workbook(io.BytesIO(copy), data_only=True).active
    assert (sheet["B1"].value, sheet["B2"].value) == (True, words)
    assert not schema_errors(copy)


TABLE = xlhyper.hyper_table(60, 2, 7)


def spill(book, sheet):
    sheet.write_dynamic_array_formula("C1:F4", "=HYPER_TABLE(60,A1,7)", None, TABLE[0][0])
    sheet.write_row("D1", TABLE[0][1:])
    for row, values in enumerate(TABLE[1:], 1):
        sheet.write_row(row, 2, values)


def with_calc_chain(content):
    kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/calcChain"
    link = f'<Relationship Id="rId99" Type="{kind}" Target="calcChain.xml"/></Relationships>'
    content = replaced(content, "xl/_rels/workbook.xml.rels", "</Relationships>", link)
    media = "application/vnd.openxmlformats-officedocument.spreadsheetml.calcChain+xml"
    override = f'<Override PartName="/xl/calcChain.xml" ContentType="{media}"/></Types>'
    chain = f'<calcChain xmlns="{MAIN[1:-1]}"><c r="C1" i="1" a="1"/></calcChain>'
    return zipped(
        {**parts_of(replaced(content, "[Content_Types].xml", "</Types>", override)), "xl/calcChain.xml": chain}
    )


def test_a_spill_and_the_references_to_it(calc):
    cells = {
        "A1": 2,
        "H1": ("=ROWS(_xlfn.ANCHORARRAY(C1))", 4),
        "H2": ("=COUNT(whole)", 12),
        "H3": ("=MULTI_MULLIGAN_FIND(60,COUNT(_xlfn.ANCHORARRAY(C1)),3)", 0.25),
        "My deck!A1": ("=INDEX(_xlfn.ANCHORARRAY(Odds!$C$1),2,2)", TABLE[1][1]),
    }
    original = build(cells, names={"whole": "=_xlfn.ANCHORARRAY(Odds!$C$1)"}, more=spill)
    copy, report = shared(with_calc_chain(original))
    assert ([loss.where for loss in report.frozen], report.frozen_cells) == (["Odds!C1:F4", "Odds!H3"], 17)
    sheets = calc.recalculate(copy)
    assert sheets.rows("C1:F4") == [approx(row) for row in TABLE]
    assert sheets.rows("H1:H3") == [[4], [12], [0.25]]
    assert sheets.cell("My deck!A1") == approx(TABLE[1][1])
    assert calc.recalculate(copy, {"A1": 3}).rows("C1:F4") == [["#N/A"] * 4] * 4
    assert not any(word in part for part in parts_of(copy).values() for word in (b"ANCHORARRAY", b"calcChain"))
    assert b'<c r="C1" t="str"><f>' in parts_of(copy)[SHEET]
    assert not schema_errors(copy)
    assert shared(copy)[0] == copy


def test_a_check_too_long_for_one_formula_moves_to_a_hidden_sheet(calc, tmp_path):
    cells = {**column("A", range(1, 901)), **column("B", [f"Card number {n}" for n in range(900)])}
    call = ('=DECK_ODDS(999,A1:A900,B1:B900,"x",7)', 0.25)
    copy, _ = shared(build({**cells, "D1": call, "D2": call}))
    assert calc.recalculate(copy).cell("D2") == in_ironcalc(copy, "Odds!D2", tmp_path) == 0.25
    assert calc.recalculate(copy, {"B777": "Another card"}).rows("D1:D2") == [["#N/A"], ["#N/A"]]
    assert openpyxl.load_workbook(io.BytesIO(copy))["xlhyper checks"].sheet_state == "hidden"
    assert not schema_errors(copy)
    assert shared(copy)[0] == copy


def test_a_name_is_switched_off_and_its_users_frozen(calc):
    names = {
        "drops": "=MULTI_MULLIGAN_FIND(60,Odds!$A$1,3)",
        "mine": "=_xlfn.LAMBDA(_xlpm.k,HYPER_ATLEAST(60,_xlpm.k,7))",
    }
    copy, report = shared(build({"A1": 24, "B1": ("=drops*2", 1.5), "B2": ("=mine(A1)", 0.25)}, names=names))
    assert list(report.switched_off) == ["the name drops", "the name mine"]
    assert calc.recalculate(copy, {"C1": "=drops"}).rows("B1:C2") == [[1.5, "#N/A"], [0.25, ""]]
    assert calc.recalculate(copy, {"A1": 20}).rows("B1:B2") == [["#N/A"], ["#N/A"]]
    assert shared(copy)[0] == copy


def test_an_embedded_lambda_used_as_a_value(calc):
    cells = {"A1": 9, "B1": ("=outs(A1)", 0.25), "B2": ("=SUM(_xlfn.MAP(A1:A2,POKER_OUTS))", 0.5)}
    package = Package(build(cells, names={"outs": "=POKER_OUTS"}))
    embed(package)
    copy, _ = shared(package.to_bytes())
    assert calc.recalculate(copy).rows("B1:B2") == [[0.25], [0.5]]
    assert calc.recalculate(copy, {"A1": 8}).rows("B1:B2") == [["#N/A"], ["#N/A"]]


def test_a_charted_name_is_never_switched_off():
    def chart(book, sheet):
        line = book.add_chart({"type": "line"})
        line.add_series({"values": "=Odds!curve"})
        sheet.insert_chart("C1", line)

    with pytest.raises(XlhyperError, match="a chart uses the name curve"):
        shared(build({}, names={"curve": "=HYPER_ATLEAST(60,Odds!$A$1:$A$9,7)"}, more=chart))


def test_a_frozen_table_column_gives_new_rows_no_formula(calc):
    formula = "=MULTI_MULLIGAN_FIND(60,Decks[[#This Row],[Lands]],3)"

    def table(book, sheet):
        columns = [{"header": "Lands"}, {"header": "Drops", "formula": formula}]
        sheet.add_table("A1:B3", {"name": "Decks", "data": [[20], [24]], "columns": columns})

    copy, _ = shared(build({"B2": (formula, 0.25), "B3": (formula, 0.5)}, more=table))
    assert b"MULTI_MULLIGAN_FIND" not in parts_of(copy)["xl/tables/table1.xml"]
    assert calc.recalculate(copy, {"A2": 21}).rows("B2:B3") == [["#N/A"], [0.5]]
    assert not schema_errors(copy)


DROPS = "=MULTI_MULLIGAN_FIND(60,A1,3)"


@pytest.mark.parametrize(
    ("cells", "calculated", "message"),
    [
        ({"B2": DROPS}, True, "has no value in the file"),
        ({"B2": DROPS}, False, "has no value in the file"),  # XlsxWriter's 0 is no answer
        ({"B2": "=HYPER_BY_TURN(60,25.5,3)"}, False, "has no value in the file"),
        ({"B2": (DROPS, "#NAME?")}, True, r"holds the error #NAME\?"),
        ({"B2": ("=HYPER_BY_TURN(60,25.5,3)", "#NAME?")}, True, r"holds the error #NAME\?"),
        ({"A1": "=20+4", "B2": (DROPS, 0.5)}, False, "reads Odds!A1, which has no value"),
        ({"B2": ("=MULTI_MULLIGAN_FIND(60,[1]Deck!A1,3)", 0.5)}, True, "another workbook"),
        ({"B2": ("=MULTI_MULLIGAN_FIND(60,INDIRECT(A1,FALSE),3)", 0.5)}, True, "through INDIRECT"),
        ({"B2": ("=MULTI_MULLIGAN_FIND(60,INDEX(B:B,1),3)", 0.5)}, True, "range that it is part of"),
        ({"B2": ('=MULTI_HYPER(60,GETPIVOTDATA("Count",F1),7,1)', 0.5)}, True, "reads a pivot table"),
        (
            {"A1": ("=SUBTOTAL(9,A2)", 4), "B2": ("=MULTI_HYPER(60,SUBTOTAL(9,A1:A2),7,1)", 0.5)},
            True,
            "other subtotals",
        ),
        ({"B2": "=HYPER_ATLEAST(60,4"}, True, "never closed"),
        ({"B2": "=" + "(" * 2000 + "POKER_OUTS(9)" + ")" * 2000}, True, "nested too deeply"),
    ],
)
def test_it_stops_and_names_the_cell(cells, calculated, message):
    with pytest.raises(XlhyperError, match=f"Odds!B2 .*{message}"):
        shared(build(cells, calculated=calculated))


def test_an_error_written_as_text_is_an_error():
    book = replaced(build({"B2": (DROPS, "#NUM!")}), SHEET, 't="e"', 't="str"')
    with pytest.raises(XlhyperError, match="holds the error #NUM!"):
        shared(book)


def test_a_spill_that_was_never_filled_stops_it():
    def unfilled(book, sheet):
        sheet.write_dynamic_array_formula("C1:C3", "=HYPER_ATLEAST(60,{4;8;12},7)", None, 0.4)

    with pytest.raises(XlhyperError, match=r"Odds!C1 .*no values"):
        shared(build({}, more=unfilled, calculated=False))


def test_a_true_zero_is_frozen(calc):
    assert calc.recalculate(shared(build({"A1": 0, "B2": (DROPS, 0)}))[0]).cell("B2") == 0


def test_names_that_double_at_every_step_are_refused():
    names = {"step_0": "=POKER_OUTS(9)", **{f"step_{n + 1}": f"=step_{n}+step_{n}" for n in range(40)}}
    with pytest.raises(XlhyperError, match="nested too deeply"):
        shared(build({}, names=names))


def with_hidden_row(content, row):
    return replaced(content, SHEET, f'<row r="{row}"', f'<row hidden="1" r="{row}"')


@pytest.mark.parametrize(
    "total", ["SUBTOTAL(109,A2:A3)", "_xlfn.AGGREGATE(9,5,A:A)", "SUBTOTAL(109,Lands[Count])", "shown"]
)
def test_hiding_a_row_under_a_subtotal_is_a_change(total, calc):
    cells = {"D5": (f"=MULTI_HYPER(60,{total},7,1)", 0.25), "D4": "a note"}
    original = build(cells, names={"shown": "=SUBTOTAL(109,Odds!$A$2:$A$3)"}, more=lands_table)
    copy, _ = shared(original)
    assert calc.recalculate(with_hidden_row(copy, 4)).cell("D5") == 0.25
    assert calc.recalculate(with_hidden_row(copy, 3)).cell("D5") == "#N/A"
    with pytest.raises(XlhyperError, match=r"Odds!D5 .*over hidden rows.*in a cell of its own"):
        shared(with_hidden_row(original, 3))


def test_a_subtotal_in_a_cell_of_its_own_is_watched_by_its_value(calc):
    cells = {**column("A", [10, 14, 3]), "C5": ("=SUBTOTAL(109,A1:A3)", 24), "D5": ("=MULTI_HYPER(60,C5,7,1)", 0.25)}
    copy, _ = shared(with_hidden_row(build(cells), 3))
    assert calc.recalculate(copy).cell("D5") == 0.25
    assert calc.recalculate(with_hidden_row(copy, 2)).cell("D5") == "#N/A"
