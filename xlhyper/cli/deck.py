"""`xlhyper deck`: from a decklist to a workbook about it."""

import argparse
import json
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from xlhyper.cli.options import Commands, add_edition, add_output, workbook_path
from xlhyper.errors import XlhyperError
from xlhyper.files import check_free, lock_on, write_file
from xlhyper.odds.games import GAMES

if TYPE_CHECKING:
    from xlhyper.analysis.advice.wishes import Wishes
    from xlhyper.decks import Deck


def add_to(commands: Commands) -> None:
    parser = commands.add_parser(
        "deck",
        help="make a workbook from a decklist",
        description="Read a decklist, and write a workbook about that deck to edit and share.\n"
        "Given such a workbook, write a fresh one that keeps your corrections and inputs.\n\n"
        "  xlhyper deck my-deck.txt\n"
        "  xlhyper deck my-deck.xlsx -o my-deck-2.xlsx",
    )
    parser.add_argument("file", metavar="FILE", help="a list exported from a site or client; - is standard input")
    add_output(parser, "the workbook to write (default: named after FILE, in this folder)")
    parser.add_argument(
        "--commander", action="append", metavar="NAME", help="the commander; give it twice for partners"
    )
    parser.add_argument(
        "--game",
        metavar="G",
        help=f'{", ".join(GAMES)}, other, or a format such as "Duel Commander" (default: told from the list)',
    )
    parser.add_argument(
        "--goal", action="append", default=[], metavar="QUERY", help='add a goal, such as "land>=3 AND ramp BY TURN 2"'
    )
    for flag, name, words in (
        ("--try", "candidates", "a land that may come in"),
        ("--lock", "locked", "a land that must stay"),
    ):
        parser.add_argument(
            flag, dest=name, action="append", default=[], metavar="LAND", help=f"{words}; repeat for more"
        )
    parser.add_argument("--against", metavar="OTHER", help="compare with another version of the deck")
    parser.add_argument("--cards", metavar="FILE", help="take card data from this Scryfall bulk file")
    parser.add_argument(
        "--offline", action="store_true", help="do not ask Scryfall; use only the cards that xlhyper knows"
    )
    parser.add_argument("--json", action="store_true", help="print the deck as JSON, and write no workbook")
    add_edition(parser, default=None)
    parser.set_defaults(run=_run)


def _run(options: argparse.Namespace) -> None:
    from xlhyper.analysis import as_json, goals, versions
    from xlhyper.analysis.report import analyze
    from xlhyper.analysis.settings import stored_settings
    from xlhyper.cli import deck_console as console

    if options.json and options.output:
        raise XlhyperError("--json writes no workbook, so it does not go with -o")
    source = None if options.file == "-" else Path(options.file)
    output = workbook_path(options.output) if options.output else _beside(source)
    deck, other, values, wishes = _read(options, output)
    analysis = compared = None
    progress = console.Progress()
    if deck.is_magic:
        going, keep, warnings = stored_settings(deck, values)
        deck = replace(deck, warnings=(*deck.warnings, *warnings))
        analysis = analyze(deck, going, keep, progress, in_full=not options.json, wishes=wishes)
        compared = versions.compare(analysis, other, progress) if other else None
    goals.work_out(deck, values, progress)
    if options.json:
        against = {"against": as_json.versions_as_json(compared)} if compared else {}
        print(
            json.dumps({**as_json.as_json(deck, analysis), "goals": goals.as_json(deck, values), **against}, indent=2)
        )
        return
    progress("Writing the workbook")
    from xlhyper.books.deck import build

    book = build(deck, values, portable=values["formulas"] != "xlhyper", analysis=analysis, versions=compared)
    write_file(output, book, force=options.force, source=source)
    lines = [console.about_the_list(deck), *console.about_the_rules(deck)]
    lines += console.about_the_mana(analysis) if analysis else []
    lines += [*([compared.verdict] if compared else []), *goals.lines(deck, values)]
    print(*lines, *console.notes(deck), f"Wrote {output}", sep="\n")


def _read(options: argparse.Namespace, output: Path) -> tuple["Deck", "Deck | None", dict[str, Any], "Wishes"]:
    """The deck, the one to compare it with, and its inputs. All that can be refused is refused before a look-up."""
    from xlhyper.analysis import goals, versions
    from xlhyper.analysis.advice.wishes import read_wishes, tidied, typed
    from xlhyper.cli.deck_console import tell
    from xlhyper.decks import load_bytes, parse_deck, with_card_data
    from xlhyper.decks.reader import name_of

    files = [options.file, *filter(None, [options.against])]
    contents = list(map(load_bytes, files))
    decks = [
        parse_deck(data, name_of(file), commander=options.commander, game=options.game)
        for file, data in zip(files, contents, strict=True)
    ]
    for file in files * (not options.json):
        check_free(output, force=options.force, source=None if file == "-" else Path(file))
    decks[0], values = _inputs(options, decks[0], contents)
    goals.check_wording(decks[0], options.goal, values)
    if (options.candidates or options.locked) and not decks[0].is_magic:
        raise XlhyperError(f"--try and --lock are for the lands of a Magic deck, and this is {decks[0].rules.title}")
    offline = options.offline or not all(deck.online for deck in decks)
    fill = partial(with_card_data, cards=options.cards, offline=offline, progress=tell)
    deck, *others = map(fill, decks)
    goals.check_labels(deck, options.goal, values)
    for other in others:
        versions.check_comparable(deck, other)
        deck = replace(deck, warnings=(*deck.warnings, *(f"In {other.name}: {warning}" for warning in other.warnings)))
    values |= {name: typed(values, name, getattr(options, name)) for name in ("candidates", "locked")}
    wishes = read_wishes(deck, values["candidates"], values["locked"], fill)
    for text, fault in wishes.faults:  # one that was typed in a workbook is kept there, beside its reason
        for flag, given in (("--try", options.candidates), ("--lock", options.locked)):
            if text in tidied(given):
                raise XlhyperError(f'{flag} "{text}": {fault}')
    return deck, next(iter(others), None), values | {"goals": goals.listed(values, options.goal)}, wishes


def _inputs(options: argparse.Namespace, deck: "Deck", contents: list[bytes]) -> tuple["Deck", dict[str, Any]]:
    """Those for the new workbook, and the deck with warnings about its files."""
    from xlhyper.analysis.advice.wishes import typed
    from xlhyper.analysis.goals import AS_LIST_ODDS, listed
    from xlhyper.decks.reader import read_inputs
    from xlhyper.lists.format_3 import EXAMPLES

    values = read_inputs(contents[0])
    values["formulas"] = options.formulas or values.get("formulas")
    if AS_LIST_ODDS in values or values["formulas"] == "xlhyper":
        asked = [goal for goal in listed(values) if deck.is_magic or goal not in EXAMPLES]
        values |= {"goals": asked, AS_LIST_ODDS: asked}
    files = (Path(file) for file in (options.file, options.against) if file)
    warnings = [f"{file} is open, so anything that you have not saved is missing." for file in files if lock_on(file)]
    if contents[0] in contents[1:]:
        warnings.append(
            "--against compares this file with itself. Name an earlier copy, or the list that it came from."
        )
    if values["formulas"] != "xlhyper" and not options.json:
        lost = (words for name, words in (("changes", "what-ifs"), ("hand", "hand")) if typed(values, name))
        warnings += [f"A portable workbook has no place for your {words}." for words in lost]
    return replace(deck, warnings=(*deck.warnings, *warnings)), values


def _beside(source: Path | None) -> Path:
    if source is None:
        return Path("deck.xlsx")
    return Path(f"{source.stem}-new.xlsx" if source.suffix.lower() == ".xlsx" else f"{source.stem}.xlsx")
