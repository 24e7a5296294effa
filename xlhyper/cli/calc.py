"""`xlhyper calc`: one formula, answered in the terminal."""

import argparse
import os
import re
from typing import Any

from xlhyper.cli.options import Commands
from xlhyper.errors import XlhyperError
from xlhyper.formulas import in_cells
from xlhyper.formulas.catalogue import CATALOGUE, COMMON
from xlhyper.formulas.runner import Grid
from xlhyper.notation.cells import percent
from xlhyper.notation.errors import FormulaError
from xlhyper.xlsx.constants import evaluate


def add_to(commands: Commands) -> None:
    """Add `calc` to the commands."""
    parser = commands.add_parser(
        "calc",
        help="work out one formula",
        description="Work out one formula, with any of + - * / ^ % and parentheses around its calls.\n"
        "Write a range as an array: {4,4} is a row, and {20;22;24} a column. A list may be a file.\n\n"
        '  xlhyper calc "=HYPER_ATLEAST(60,24,7,2)"\n'
        "  xlhyper calc \"=LIST_ODDS('my-deck.txt','land>=3',3)\"\n"
        '  xlhyper calc "=1-HYPER_ATLEAST(60,4,7)"\n'
        '  xlhyper calc "=MULTI_HYPER_ATLEAST(60,{4,4},10)"\n'
        "  xlhyper calc \"=SOURCES_NEEDED(60,25,'1RR')\"",
        epilog=_listing(),
    )
    parser.add_argument("formula", help="the formula, in quotes; text inside it may be in 'single quotes'")
    parser.set_defaults(run=_run)


def _listing() -> str:
    """How each function is written, the common ones first. Here an error brings its reason, and needs no function."""
    for_errors = [function.name for function in in_cells.TOPIC.functions]
    names = [name for name in dict.fromkeys([*COMMON, *CATALOGUE]) if name not in for_errors]
    return "Functions:\n" + "\n".join(f"  {CATALOGUE[name].usage}" for name in names)


def _run(options: argparse.Namespace) -> None:
    try:
        returns, answer = evaluate(options.formula, _open_list)
    except FormulaError as error:
        raise XlhyperError(f"{error.code} {error}") from None
    is_chance = returns != "number"
    if isinstance(answer, Grid):
        print(table(answer.rows, is_chance))
        if answer.errors:
            raise XlhyperError(f"{answer.errors[0].code} {answer.errors[0]}")
    elif returns == "table":
        print(table(answer, is_chance))
    else:
        print(f"{percent(answer)}  ({answer!r})" if returns == "chance" else answer)


def _open_list(given: Any) -> Any:
    """The list in a file, if this is a file's name and not a list itself."""
    if not isinstance(given, str) or not (os.path.isfile(given) or re.fullmatch(r"\D.*\.[a-zA-Z]{2,6}", given)):  # noqa: PTH113
        return given
    from xlhyper.decks.files import decode, load_bytes
    from xlhyper.decks.reader import parse_deck

    data = load_bytes(given)
    return parse_deck(data, given) if data.startswith(b"PK") else decode(data)[0]


def table(rows: list[list[Any]], is_chance: bool) -> str:
    """Rows as lines of text, in columns that line up."""
    cells = [[_cell(value, is_chance) for value in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    # A column of words reads from the left, and one with figures from the right.
    pads = [
        str.ljust if all(isinstance(cell, str) for cell in column) else str.rjust for column in zip(*rows, strict=True)
    ]
    padded = ([pad(cell, width) for pad, cell, width in zip(pads, row, widths, strict=True)] for row in cells)
    return "\n".join("  ".join(row).rstrip() for row in padded)


def _cell(value: Any, is_chance: bool) -> str:
    if isinstance(value, float):
        return percent(value) if is_chance else f"{value:.4f}"
    return value.code if isinstance(value, FormulaError) else str(value)
