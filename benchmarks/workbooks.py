"""Whole commands, from starting Python to the file on disk, and the calls that a workbook asks of Excel."""

import re
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from itertools import takewhile
from pathlib import Path

import openpyxl
from lxml import etree

from benchmarks.decks import EXAMPLES, OUTSIDE_DATA, SHARED
from benchmarks.measuring import Line, python, seconds_each, skipped, timed, within
from xlhyper.cli.new import TEMPLATES
from xlhyper.formulas.catalogue import CATALOGUE

WIDEST_MARGIN = 0.005
MOST_CALLS = 500

_REAL_LISTS = (
    ("deck: a real 60 with eleven cantrips", "mws_ur_delver.mwDeck", 8),
    ("deck: a real five-color Commander", "forge_commander_slivers.dck", 15),
)

_xlhyper = partial(python, "-m", "xlhyper")


def measure() -> Iterator[Line]:
    with tempfile.TemporaryDirectory() as folder:
        book = Path(folder, "book.xlsx")
        templates = {f"new {name}": ("new", name) for name in TEMPLATES}
        for what, command in templates.items():
            yield _written(what, command, book, budget=8 if "deck" in command else 3, rounds=2)
        decks = {
            "deck: 60 cards": (_deck(EXAMPLES / "red-green.txt"), 8),
            "deck: five-color Commander": (_deck(EXAMPLES / "five-color-commander.txt"), 15),
        }
        for what, (command, budget) in decks.items():
            yield _sampled(what, command, book, budget)
        yield _sampled("deck: a library of 1,000", _deck(_thousand_cards(Path(folder))), book, 60)
        for what, name, budget in _REAL_LISTS:
            command = _deck(SHARED / "decklists" / name, SHARED / "cards/all_cards.jsonl.gz")
            yield (
                _sampled(what, command, book, budget) if SHARED.is_dir() else skipped(what, OUTSIDE_DATA, f"{budget} s")
            )
        commands = templates | {what: command for what, (command, _) in decks.items()}
        calls, what = max((_calls(command, book), what) for what, command in commands.items())
        yield Line("Most calls in an xlhyper edition", f"{calls:,} ({what})", f"{MOST_CALLS}", calls <= MOST_CALLS)


def _thousand_cards(folder: Path) -> Path:
    library = (EXAMPLES / "five-color-commander.txt").read_text(encoding="utf-8").partition("Deck\n")[2]
    path = folder / "thousand.txt"
    path.write_text("Deck\n10 Forest\n" + re.sub(r"(?m)^\d+", r"\g<0>0", library), encoding="utf-8")
    return path


def _written(what: str, command: tuple[object, ...], book: Path, budget: float, rounds: int) -> Line:
    line = within(what, seconds_each(_xlhyper, [(*command, "-o", book, "--force")], rounds), budget)
    return line._replace(result=f"{line.result}, {book.stat().st_size // 1000:,} kB")


def _deck(decklist: Path, cards: Path = EXAMPLES / "cards.jsonl") -> tuple[object, ...]:
    return "deck", decklist, "--cards", cards


def _sampled(what: str, command: tuple[object, ...], book: Path, budget: float) -> Line:
    line = within(what, timed(_xlhyper, *command, "-o", book, "--force")[1], budget)
    with closing(openpyxl.load_workbook(book, read_only=True, data_only=True)) as made:
        rows = list(made["Workings"].values)
    spells = next(number for number, row in enumerate(rows) if "LIST_REPORT: spells" in row)
    heads = next(row for row in rows[spells:] if "Margin" in row)
    margins = takewhile(lambda row: "LIST_REPORT: trades" not in row, rows[spells:])
    margin = max(cell for row in margins if isinstance(cell := row[heads.index("Margin")], int | float))
    result = f"{line.result}, {book.stat().st_size // 1000:,} kB, ±{100 * margin:.2f} points"
    return Line(what, result, f"{line.goal}, ±{100 * WIDEST_MARGIN} points", line.met and margin <= WIDEST_MARGIN)


def _calls(command: tuple[object, ...], book: Path) -> int:
    _xlhyper(*command, "--formulas", "xlhyper", "-o", book, "--force")
    with zipfile.ZipFile(book) as parts:
        sheets = [etree.fromstring(parts.read(name)) for name in parts.namelist() if name.startswith("xl/worksheets/s")]
    formulas = (re.sub(r'"[^"]*"', "", formula.text or "") for sheet in sheets for formula in sheet.iter("{*}f"))
    return sum(name in CATALOGUE for formula in formulas for name in re.findall(r"([\w.]+)\(", formula))
