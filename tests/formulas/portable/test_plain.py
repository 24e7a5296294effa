"""A plain form gives Python's answer or an error, and never another number."""

import io
import random

import ironcalc
import openpyxl
import pytest

from xlhyper.formulas import in_cells
from xlhyper.formulas.catalogue import CATALOGUE
from xlhyper.xlsx.rewriter import rewrite
from xlhyper.xlsx.syntax import quoted

PLAIN = [function for function in CATALOGUE.values() if function.plain]
ODD = [
    None,
    True,
    "x",
    "",
    " 2 ",
    "1/2",
    2.5,
    -1,
    -0.5,
    2.9999999999999996,
    3.0000000000000004,
    1001,
    "#N/A",
    "#DIV/0!",
]
REFUSABLE = (" 2 ", 2.5, 1001)  # a plain form may give an error for these where Python answers
COLUMNS = "BCDEFGHI"


def ordinary(argument, deck, rng):
    if argument.kind.choices:
        return rng.choice([*argument.kind.choices, f" {argument.kind.choices[1].upper()} "])
    if argument.name in ("deck_size", "unseen"):
        return deck
    small = argument.name in ("turn", "in_hand", "extra_looks", "to_come") or rng.random() < 0.4
    return rng.randint(0, 4) if small else rng.choice([0, deck, rng.randint(0, deck + 1), rng.randint(0, deck // 2)])


def literal(value):
    if isinstance(value, str):
        return value if value.startswith("#") else quoted(value)
    return "" if value is None else str(value).upper()


def written(value, cell, rng):
    sums = [f"{cell}+1-1", f"SUM({cell})", f"IF({cell}>0,{cell},{cell})"] if type(value) is int else []
    return rng.choice([literal(value), literal(value), cell, cell, cell, *sums])


@pytest.fixture(scope="module")
def cases():
    """(function, values, formula): arguments in cells or typed in, ordinary or odd, given or omitted."""
    rng, made = random.Random(7), []
    for function in PLAIN:
        for _ in range(330):
            deck = rng.choice([0, 1, 2, 7, 8, 12, 40, 60, 99, 250, 1000])
            given = function.arguments[: rng.randint(function.required, len(function.arguments))]
            values = [rng.choice(ODD) if rng.random() < 0.1 else ordinary(argument, deck, rng) for argument in given]
            row = len(made) + 1
            typed = [written(value, f"{column}{row}", rng) for column, value in zip(COLUMNS, values, strict=False)]
            made.append((function, values, f"={function.name}({','.join(typed)})"))
    return made


@pytest.fixture(scope="module")
def book(cases):
    workbook, out = openpyxl.Workbook(), io.BytesIO()
    for _, values, formula in cases:
        workbook.active.append([rewrite(formula), *(f"={v}" if v in ("#N/A", "#DIV/0!") else v for v in values)])
    workbook.save(out)
    return out.getvalue()


def check(cases, answers):
    numbers = 0
    for (function, values, formula), answer in zip(cases, answers, strict=True):
        expected = in_cells.call(function, values)
        if isinstance(answer, str):
            assert answer.startswith("#")
            assert isinstance(expected, str) or any(v in REFUSABLE for v in values), (formula, values, answer)
        else:
            assert answer == pytest.approx(expected, rel=1e-10, abs=1e-300), (formula, values)
            numbers += 1
    assert numbers > len(cases) / 3


def test_in_libreoffice(cases, book, calc):
    check(cases, [row[0] for row in calc.recalculate(book).rows(f"A1:A{len(cases)}")])


def test_in_ironcalc(cases, book, tmp_path):
    (tmp_path / "plain.xlsx").write_bytes(book)
    model = ironcalc.load_from_xlsx(str(tmp_path / "plain.xlsx"))
    model.evaluate()
    check(cases, [model.get_cell_value(0, row, 1) for row in range(1, len(cases) + 1)])
