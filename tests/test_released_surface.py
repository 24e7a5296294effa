"""What the manual shows, and users' workbooks and programs rely on. A name leaves `released.json` only with its step
in the changelog."""

import argparse
import contextlib
import inspect
import io
import json
from dataclasses import fields
from functools import cache
from pathlib import Path

import openpyxl
import pytest

import xlhyper
from tests.support.books import EXAMPLES, template
from xlhyper import decks, excel
from xlhyper.cli import build_parser, main
from xlhyper.lists.model import GAMES, ZONES

RELEASED = json.loads(Path(__file__).with_name("released.json").read_text(encoding="utf-8"))
INPUT_INK = "000B3FA8"


def arguments(function):
    """In order, with the default of each optional one."""
    return [str(p.replace(annotation=p.empty)) for p in inspect.signature(function).parameters.values()]


def find(path):
    module, _, name = path.rpartition(".")
    return getattr({"xlhyper": xlhyper, "xlhyper.decks": decks, "xlhyper.excel": excel}[module], name)


@cache
def commands():
    (subcommands,) = (action for action in build_parser()._actions if isinstance(action, argparse._SubParsersAction))
    return {
        name: [
            spelling + (f" {choice}" if choice else "")
            for action in parser._actions
            for spelling in action.option_strings or [action.dest]
            for choice in action.choices or [""]
        ]
        for name, parser in subcommands.choices.items()
    }


def json_keys():
    with contextlib.redirect_stdout(io.StringIO()) as out:
        main(
            [
                "deck",
                str(EXAMPLES / "red-green.txt"),
                "--cards",
                str(EXAMPLES / "cards.jsonl"),
                "--json",
                "--goal",
                "land",
            ]
        )
    deck = json.loads(out.getvalue())
    return {"deck": deck, "spell": deck["cards"][0], "goal": deck["goals"][0], "trade": deck["trades"][0]}


@pytest.mark.parametrize("module", [xlhyper, decks, excel], ids=lambda module: module.__name__)
def test_exported_names(module):
    assert set(RELEASED["names"][module.__name__]) <= set(module.__all__)
    assert all(hasattr(module, name) for name in module.__all__)


def test_arguments_keep_their_names_order_and_defaults():
    for path, released in RELEASED["arguments"].items():
        now = arguments(find(path))
        assert now[: len(released)] == released, path
        assert all("=" in added for added in now[len(released) :]), f"{path} has a new required argument"


@pytest.mark.parametrize("record", [decks.Deck, decks.Card])
def test_attributes(record):
    assert set(RELEASED["attributes"][record.__name__]) <= {*dir(record), *(field.name for field in fields(record))}


def test_headings_facts_and_labels():
    assert xlhyper.list_cards("20 Forest")[0][: len(RELEASED["headings"])] == RELEASED["headings"]
    assert xlhyper.list_trades("20 Forest\n20 Grizzly Bears")[0] == RELEASED["trade headings"]
    for part, heads in RELEASED["report headings"].items():
        assert xlhyper.list_report("20 Forest\n20 Grizzly Bears", part)[0][: len(heads)] == heads
    assert xlhyper.card_fact("Opt", RELEASED["facts"]) == ["Opt", "{U}", 1, "Instant", "draw U: 1 of 2"]
    assert set(xlhyper.list_count("20 Forest", RELEASED["labels"])) == {0, 20}


def test_games_and_zones():
    assert set(RELEASED["games"]) <= set(GAMES) and set(RELEASED["zones"]) <= set(ZONES)


@pytest.mark.parametrize("command", RELEASED["commands"])
def test_commands_and_flags(command):
    assert set(RELEASED["commands"][command]) <= set(commands()[command])


def test_json_keys():
    for part, keys in json_keys().items():
        assert set(RELEASED["json"][part]) <= set(keys)


@pytest.mark.parametrize("name", RELEASED["inputs"])
def test_named_inputs(name):
    book = openpyxl.load_workbook(io.BytesIO(template(name)))
    for given in RELEASED["inputs"][name]:
        ((sheet, cells),) = book.defined_names[given].destinations
        assert book[sheet][cells.split(":")[0]].font.color.rgb == INPUT_INK, f"{given} can no longer be typed in"
