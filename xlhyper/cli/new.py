"""`xlhyper new`: write a template workbook."""

import argparse
from pathlib import Path

from xlhyper.cli.options import Commands, add_edition, add_output, workbook_path
from xlhyper.errors import XlhyperError
from xlhyper.files import check_free, write_file
from xlhyper.notation.game_names import usual_name
from xlhyper.odds.games import FORMATS, GAMES

TEMPLATES = {
    "deck": "Paste a list: its spells, its best lands and any question. Needs an add-in",
    "lands": "How many lands? What winning decks play, land drops, screw and flood",
    "mulligans": "Starting hand sizes, what a keep needs, and digging for a key card",
    "colors": "How many colored sources? Frank Karsten's table, for your deck",
    "ramp": "Lands or rocks? Casting your commander on time, or a turn early",
    "calculator": "Any draw in any game: one card, turn by turn, or a combo",
    "openers": "A key card in any of eleven games, with and without mulligans",
    "pokemon": "Pokémon: mulligans, lone Basics, your starter and prized cards",
    "poker": "Outs, the rule of 4 and 2, and call or fold",
    "formulas": "The functions as LAMBDAs for Excel 365, with examples and a self-check",
}
_ABOUT_GAME = "a game, or a format such as Modern or Draft (default: magic, or commander for ramp)"
_LISTING = "Templates:\n" + "\n".join(f"  {name:<12}{words}" for name, words in TEMPLATES.items())


def add_to(commands: Commands) -> None:
    parser = commands.add_parser(
        "new",
        help="write a template workbook",
        description="Write a template workbook. Its inputs can all be changed later, in the workbook.\n\n"
        "  xlhyper new lands\n"
        "  xlhyper new lands --game commander --lands 36 -o commander.xlsx",
        epilog=_LISTING,
    )
    parser.add_argument("template", nargs="?", type=str.lower, choices=TEMPLATES, metavar="TEMPLATE", help="see below")
    add_output(parser, "the file to write (default: TEMPLATE.xlsx)")
    parser.add_argument(
        "--deck-size", type=int, metavar="N", help="cards in the library (default: 60, or 99 in Commander)"
    )
    parser.add_argument("--lands", type=int, metavar="N", help="lands in it (default: 24 in 60, or 37 in 99)")
    parser.add_argument("--game", type=usual_name, choices=[*GAMES, *FORMATS], metavar="G", help=_ABOUT_GAME)
    add_edition(parser)
    parser.set_defaults(run=_run)


def _run(options: argparse.Namespace) -> None:
    if options.template is None:
        print(f"{_LISTING}\n\nWrite one with: xlhyper new TEMPLATE")
        return
    # The other templates' calls may be given an empty cell, which Lite can take for 0.
    if options.formulas == "lite" and options.template != "deck":
        raise XlhyperError(f"only the deck template needs xlwings Lite; {options.template} works with no --formulas")
    from xlhyper.books.templates import build
    from xlhyper.xlsx.lite.edition import for_lite

    output = workbook_path(options.output or Path(f"{options.template}.xlsx"))
    check_free(output, force=options.force)
    asked = {"deck_size": options.deck_size, "lands": options.lands, "game": options.game}
    values = {name: value for name, value in asked.items() if value is not None}
    book = build(options.template, values, portable=options.formulas == "portable")
    if options.formulas == "lite":
        book = for_lite(book)
    write_file(output, book, force=options.force)
    print(f"Wrote {output}")
