"""Every formula, command, Python example and link that the manual shows."""

import ast
import io
import re
import shlex
import shutil
from itertools import zip_longest

import openpyxl
import pytest

from tests.support.books import EXAMPLES, template
from tests.support.libreoffice import shown_as
from tests.support.shared import ROOT
from xlhyper.cli import build_parser, main

PAGES = {
    path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
    for path in [ROOT / "README.md", ROOT / "CHANGELOG.md", *ROOT.glob("docs/*.md")]
}
PAGES = dict(sorted(PAGES.items()))
STEP_BY_STEP = ("README.md", "docs/guide.md")  # test_guide.py follows these
# As docs/recipes.md has them typed into columns C, E and H.
HAND = ["Forest", "Forest", "Kird Ape", "Kird Ape", "Lightning Strike", "Questing Beast", "Goldspan Dragon"]
TRON_HAND = [
    "Urza's Tower",
    "Urza's Mine",
    "Forest",
    "Ancient Stirrings",
    "Karn Liberated",
    "Dismember",
    "Oblivion Stone",
]
SEEN = ["3 Forest", "1 Mountain", "4 Kird Ape", "4 Lightning Strike"]


def blocks(text, language=""):
    return [
        code for tag, code in re.findall(r"^```(\w*)\n(.*?)^```", text, re.MULTILINE | re.DOTALL) if tag == language
    ]


def test_every_formula_gives_what_the_manual_says(addin_calc):
    shown = [
        found
        for page, text in PAGES.items()
        if page not in STEP_BY_STEP
        for found in re.findall(r"`(=[A-Z][^`]*)`(?:(?:(?:, which)? gives| \|) ([\d.]*\d%?))?", text)
    ]
    book, out = openpyxl.Workbook(), io.BytesIO()
    formulas = [formula for formula, _ in shown]
    gruul, tron = ((EXAMPLES / name).read_text().splitlines() for name in ("gruul.txt", "tron.txt"))
    for row in zip_longest(gruul, (), HAND, (), SEEN, formulas, tron, TRON_HAND):
        book.active.append(row)
    book.save(out)
    sheets = addin_calc.recalculate(out.getvalue())
    assert len(shown) > 60 and sheets.errors() == []
    for (formula, said), (value,) in zip(shown, sheets.rows(f"F1:F{len(shown)}"), strict=True):
        if said:
            assert not isinstance(value, str), formula
            assert shown_as(value, said) == said, formula


def commands(text):
    lines = (
        re.sub(r"^python run\.py (?!test|lint|release)", "xlhyper ", line)
        for line in "".join(blocks(text)).splitlines()
    )
    return [shlex.split(line, comments=True)[1:] for line in lines if line.startswith("xlhyper ") and "[" not in line]


@pytest.mark.parametrize("page", [page for page, text in PAGES.items() if commands(text)])
def test_every_command_runs(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(EXAMPLES, "examples")
    (tmp_path / "deck.xlsx").write_bytes(template("poker", portable=False))
    for command in commands(PAGES[page]):
        if command[0] == "install" and "--output" not in command:
            assert build_parser().parse_args(command).target  # tests/hosts runs these on profiles of their own
        else:
            assert main(command) == 0, command


@pytest.mark.parametrize("page", [page for page, text in PAGES.items() if blocks(text, "python")])
def test_every_python_example_gives_what_its_comment_says(page, monkeypatch):
    monkeypatch.chdir(ROOT)
    names = {}
    for line in "".join(blocks(PAGES[page], "python")).splitlines():
        code, _, said = line.partition("  # ")
        exec(code, names)
        if said:
            assert eval(code.partition(" = ")[0], names) == ast.literal_eval(said)


@pytest.mark.parametrize("page", PAGES)
def test_every_link_leads_somewhere(page):
    for target, heading in re.findall(r'(?:\]\(|src=")(?!https:)([^)"#]*)#?([^)"]*)', PAGES[page]):
        path = (ROOT / page).parent / target if target else ROOT / page
        assert path.exists(), target
        if heading:
            headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
            assert heading in [re.sub(r"[^\w -]", "", words.lower()).replace(" ", "-") for words in headings]
