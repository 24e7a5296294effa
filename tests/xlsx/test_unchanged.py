"""The check is TRUE on the cells as they were, and FALSE after any edit, in both engines."""

import io
import random

import ironcalc
import openpyxl
import pytest

from tests.support.schema import schema_errors
from tests.xlsx.share.books import SHEET, replaced
from xlhyper.xlsx.areas import read_area, split_sheet
from xlhyper.xlsx.unchanged import AnError, all_hold
from xlhyper.xlsx.unchanged import tests as conditions

PLAIN = [None, None, 0, 1, 4, -3, "R", "r", "Fire // Ice", "a*", "ab", 'say "hi"']
FRACTIONS = [0.5, 0.5000001, 1 / 3, -2.5e-20, 4, 10**12, 10**12 + 1000]
AWKWARD = ["4", "0.5", " 4", "", "TRUE", "x" * 300, "x" * 299 + "y", "two\nlines", *AnError]
POOLS = [PLAIN, PLAIN, FRACTIONS, [None, 0, 1], PLAIN + FRACTIONS + AWKWARD]


def unchanged(reference, rows):
    sheet, cells = split_sheet(reference)
    area = read_area(sheet or "", cells)
    held = {
        (row, column): value
        for row, values in enumerate(rows, area.top)
        for column, value in enumerate(values, area.left)
        if value is not None
    }
    return all_hold(conditions(reference, area, held))


def cases():
    """What was held, and what is there now: the same, one cell retyped, or two swapped."""
    rng = random.Random(6)
    for number in range(600):
        pool, height, width = rng.choice(POOLS), rng.choice([1, 2, 5]), rng.choice([1, 1, 3])
        held = [[rng.choice(pool) for _ in range(width)] for _ in range(height)]
        now = [list(row) for row in held]
        (a, b), (c, d) = ((rng.randrange(height), rng.randrange(width)) for _ in range(2))
        if number % 3 == 1:
            now[a][b] = rng.choice(rng.choice(POOLS))
        elif number % 3 == 2:
            now[a][b], now[c][d] = now[c][d], now[a][b]
        yield held, now
    yield from (([[old]], [[new]]) for old in (True, False) for new in (True, False, 1, 0, None, "TRUE"))
    yield from (([[True, 2, 3]], [now]) for now in ([True, 2, 3], [False, 2, 3], [True, "2", 3]))
    yield [[4, "4"]], [["4", 4]]
    yield [[None, ""]], [["", None]]


@pytest.fixture(scope="module")
def sheet_of_cases():
    book = openpyxl.Workbook()
    sheet, expected = book.active, []
    for number, (held, now) in enumerate(cases()):
        top = 5 * number + 1
        for row, values in enumerate(now, top):
            for column, value in enumerate(values, 2):
                cell = sheet.cell(
                    row, column, {"": '=""', AnError.OTHER: "=1/0", AnError.NA: "=NA()"}.get(value, value)
                )
                if not isinstance(value, bool):
                    cell.number_format = ("General", "0.00%")[number % 2]
        last = sheet.cell(top + len(held) - 1, len(held[0]) + 1).coordinate
        reference = f"B{top}" if last == f"B{top}" else f"Sheet!B{top}:{last}"
        sheet.cell(number + 1, 1, f'=IF({unchanged(reference, held)},"same","changed")')
        expected.append((held, now, "same" if repr(held) == repr(now) else "changed"))
    book.save(out := io.BytesIO())
    # IronCalc loads openpyxl's formatted blanks as 0, but not a spreadsheet's, which have no type.
    return replaced(out.getvalue(), SHEET, ' t="n"', ""), expected


def test_in_libreoffice(sheet_of_cases, calc):
    content, expected = sheet_of_cases
    shown = calc.recalculate(content).rows(f"A1:A{len(expected)}")
    assert [case for case, (answer,) in zip(expected, shown, strict=True) if answer != case[2]] == []


def test_in_ironcalc(sheet_of_cases, tmp_path):
    content, expected = sheet_of_cases
    (tmp_path / "book.xlsx").write_bytes(content)
    model = ironcalc.load_from_xlsx(str(tmp_path / "book.xlsx"), "en", "UTC")
    model.evaluate()
    assert [case for row, case in enumerate(expected, 1) if model.get_cell_value(0, row, 1) != case[2]] == []


def test_within_excels_limits(sheet_of_cases):
    assert [error for error in schema_errors(sheet_of_cases[0]) if "styles.xml" not in error] == []


def test_no_and_has_more_than_255_arguments():
    assert all_hold(["x"] * 256) == f"IFERROR(AND(AND({','.join('x' * 255)}),AND(x)),FALSE)"
