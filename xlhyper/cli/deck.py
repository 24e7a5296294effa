"""`xlhyper deck`: from a decklist to a workbook about it."""

import argparse
import json
from pathlib import Path

from xlhyper.cli.options import Commands, add_edition, add_output, workbook_path
from xlhyper.errors import XlhyperError
from xlhyper.files import write_file
from xlhyper.odds.games import GAMES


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
    parser.add_argument("--against", metavar="OTHER", help="add a what-if for another version of the deck")
    parser.add_argument("--cards", metavar="FILE", help="take card data from this Scryfall bulk file")
    parser.add_argument(
        "--offline", action="store_true", help="do not ask Scryfall; use only the cards that xlhyper knows"
    )
    parser.add_argument("--json", action="store_true", help="print the deck as JSON, and write no workbook")
    add_edition(parser, default=None)
    parser.set_defaults(run=_run)


def _run(options: argparse.Namespace) -> None:
    from xlhyper.analysis import as_json
    from xlhyper.cli import deck_console as console
    from xlhyper.cli.deck_request import read_request

    if options.json and options.output:
        raise XlhyperError("--json writes no workbook, so it does not go with -o")
    source = None if options.file == "-" else Path(options.file)
    output = workbook_path(options.output) if options.output else _beside(source)
    stored, report, against, warnings = read_request(options, None if options.json else output)
    goals = stored.texts("questions")
    if options.json:
        data = as_json.as_json(report)
        data["warnings"] = list(dict.fromkeys([*data["warnings"], *warnings]))
        data["goals"] = [as_json.goal_as_json(report, goal) for goal in goals]
        if against:
            data["against"] = as_json.against_as_json(against)
        print(json.dumps(data, indent=2))
        return

    from xlhyper.books.deck.calculated import build
    from xlhyper.decks.stored import LITE, PORTABLE
    from xlhyper.xlsx.lite.edition import for_lite

    lines = console.about_the_deck(report)
    if against:
        lines.append(against.verdict)
    lines += [console.about_a_goal(report, goal) for goal in goals]
    book = build(stored, report.pasted, for_friends=stored.edition == PORTABLE)
    if stored.edition == LITE:
        book = for_lite(book)
    write_file(output, book, force=options.force, source=source)
    print(*lines, *console.notes(report.deck, warnings), f"Wrote {output}", sep="\n")


def _beside(source: Path | None) -> Path:
    """The workbook to write when none is named: in this folder, and named after the list's file."""
    if source is None:
        return Path("deck.xlsx")
    return Path(f"{source.stem}-new.xlsx" if source.suffix.lower() == ".xlsx" else f"{source.stem}.xlsx")
