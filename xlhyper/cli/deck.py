"""`xlhyper deck`: from a decklist to a workbook about it."""

import argparse
import json
import sys
from functools import cache
from pathlib import Path
from typing import Any

from xlhyper.analysis.on_curve import on_curve, spells_of
from xlhyper.cli.calc import percent
from xlhyper.cli.options import Commands, add_edition, add_output, workbook_path
from xlhyper.decks import GAMES, Card, Deck, load_bytes, parse_deck, with_card_data
from xlhyper.decks.reader import name_of
from xlhyper.errors import XlhyperError
from xlhyper.files import check_free, write_file

_HARDEST = 3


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
    parser.add_argument("--game", metavar="G", help=f"{', '.join(GAMES)} (default: told from the list)")
    parser.add_argument("--cards", metavar="FILE", help="take card data from this Scryfall bulk file")
    parser.add_argument("--offline", action="store_true", help="do not ask Scryfall; use only cards seen before")
    parser.add_argument("--json", action="store_true", help="print the deck as JSON, and write no workbook")
    add_edition(parser)
    parser.set_defaults(run=_run)


def _run(options: argparse.Namespace) -> None:
    if options.json and options.output:
        raise XlhyperError("--json writes no workbook, so it does not go with -o")
    data = load_bytes(options.file)
    deck = parse_deck(data, name_of(options.file), commander=options.commander, game=options.game)
    source = None if options.file == "-" else Path(options.file)
    output = workbook_path(options.output) if options.output else _beside(source)
    if not options.json:
        check_free(output, force=options.force, source=source)
    deck = with_card_data(deck, cards=options.cards, offline=options.offline, progress=_tell)
    if options.json:
        print(json.dumps(_as_json(deck), indent=2))
        return
    from xlhyper.books.deck import build
    from xlhyper.decks.lists.tables.xlsx import read_inputs

    values = read_inputs(data)
    write_file(output, build(deck, values, portable=options.formulas == "portable"), force=options.force, source=source)
    print(*_summary(deck, values), f"Wrote {output}", sep="\n")


def _tell(words: str) -> None:
    print(words, file=sys.stderr)


def _beside(source: Path | None) -> Path:
    if source is None:
        return Path("deck.xlsx")
    return Path(f"{source.stem}-new.xlsx" if source.suffix.lower() == ".xlsx" else f"{source.stem}.xlsx")


def _as_json(deck: Deck) -> dict[str, Any]:
    chance = cache(lambda cost: on_curve(deck.library, cost, deck.game))

    def described(card: Card) -> dict[str, Any]:
        spell = {"on_curve": chance(card.cost)} if card.cost else {}
        return {"name": card.name, "count": card.count, "zone": card.zone, **spell}

    totals = {"main": deck.main, "sideboard": deck.sideboard, "commanders": deck.commanders}
    cards = list(map(described, deck.cards))
    return {"name": deck.name, "game": deck.game, **totals, "warnings": deck.warnings, "cards": cards}


def _summary(deck: Deck, values: dict[str, Any]) -> list[str]:
    lands = sum(card.count for card in deck.library if card.land)
    counts = {"cards in the library": deck.main, "lands": lands, "in the sideboard": deck.sideboard}
    parts = [f"{count} {what}" for what, count in counts.items() if count]
    parts += [f"commander {card.name}" for card in deck.cards if card.zone == "commander"]
    lines = [f"{deck.name} ({deck.game}): {', '.join(parts)}"]
    going, keep = values.get("going"), values.get(f"keep_{deck.game}")
    chances = [
        (chance, card.name)
        for card in spells_of(deck)
        if (chance := on_curve(deck.library, card.cost or "", deck.game, going, keep)) is not None
    ]
    # With unknown cards, some of which may be lands, these would be plausible and wrong.
    if chances and all(card.land is not None for card in deck.library):
        hardest = ", ".join(f"{name} {percent(chance)}" for chance, name in sorted(chances)[:_HARDEST])
        lines.append(f"Hardest to cast on curve: {hardest}")
    return [*lines, *(f"Note: {warning}" for warning in deck.warnings)]
