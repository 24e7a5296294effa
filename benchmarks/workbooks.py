"""Whole commands, from starting Python to the file on disk, and the calls that a workbook asks of Excel."""

import json
import re
import tempfile
import zipfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from lxml import etree

from benchmarks.decks import EXAMPLES
from benchmarks.measuring import Line, python, seconds_each, within
from xlhyper.cli.new import TEMPLATES
from xlhyper.formulas.catalogue import CATALOGUE

WIDEST_MARGIN = 0.005
MOST_CALLS = 500

_xlhyper = partial(python, "-m", "xlhyper")


def measure() -> Iterator[Line]:
    with tempfile.TemporaryDirectory() as folder:
        book = Path(folder, "book.xlsx")
        templates = {f"new {name}": ("new", name) for name in TEMPLATES}
        for what, command in templates.items():
            yield _written(what, command, book, budget=3, rounds=2)
        decks = {}
        for what, decklist, budget in (
            ("deck: 60 cards", EXAMPLES / "red-green.txt", 8),
            ("deck: five-color Commander", EXAMPLES / "five-color-commander.txt", 15),
            ("deck: a library of 1,000", _thousand_cards(Path(folder)), 60),
        ):
            decks[what] = ("deck", decklist, "--cards", EXAMPLES / "cards.jsonl")
            yield _with_margin(_written(what, decks[what], book, budget, rounds=1), decks[what])
        decks.popitem()  # the same rows as the Commander deck, and a long wait
        calls, what = max((_calls(command, book), what) for what, command in (templates | decks).items())
        yield Line("Most calls in an xlhyper edition", f"{calls:,} ({what})", f"{MOST_CALLS}", calls <= MOST_CALLS)


def _thousand_cards(folder: Path) -> Path:
    library = (EXAMPLES / "five-color-commander.txt").read_text(encoding="utf-8").partition("Deck\n")[2]
    path = folder / "thousand.txt"
    path.write_text("Deck\n10 Forest\n" + re.sub(r"(?m)^\d+", r"\g<0>0", library), encoding="utf-8")
    return path


def _written(what: str, command: tuple[object, ...], book: Path, budget: float, rounds: int) -> Line:
    line = within(what, seconds_each(_xlhyper, [(*command, "-o", book, "--force")], rounds), budget)
    return line._replace(result=f"{line.result}, {book.stat().st_size // 1000:,} kB")


def _with_margin(line: Line, command: tuple[object, ...]) -> Line:
    margin = json.loads(_xlhyper(*command, "--json")).get("margin")
    found = "no margin given" if margin is None else f"±{100 * margin:.2f} points"
    goal = f"{line.goal}, ±{100 * WIDEST_MARGIN} points"
    return Line(line.what, f"{line.result}, {found}", goal, line.met and margin is not None and margin <= WIDEST_MARGIN)


def _calls(command: tuple[object, ...], book: Path) -> int:
    _xlhyper(*command, "--formulas", "xlhyper", "-o", book, "--force")
    with zipfile.ZipFile(book) as parts:
        sheets = [etree.fromstring(parts.read(name)) for name in parts.namelist() if name.startswith("xl/worksheets/s")]
    formulas = (re.sub(r'"[^"]*"', "", formula.text or "") for sheet in sheets for formula in sheet.iter("{*}f"))
    return sum(name in CATALOGUE for formula in formulas for name in re.findall(r"([\w.]+)\(", formula))
