"""Remake one of the package's tables of cards: `python -m tools.card_table FILE...`.

For Magic, each file is a Scryfall bulk file, or a .tsv of the names that Arena and MTGO use, under printed_name and
name. A card keeps the other names that the table has for it, since Oracle Cards has only one printing of each.

For another game, give one .tsv.gz and then the month that it goes up to, such as "August 2026". Its columns tell the
game, as `tools/game_tables.py` lists them.
"""

import csv
import gzip
import sys
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

from tools.game_tables import BY_COLUMNS
from xlhyper.cards import game_tables, table
from xlhyper.cards.facts import CardFacts
from xlhyper.cards.rules_text.reader import read_facts
from xlhyper.decks.bulk import cards_in


def every_card(*files: Path) -> list[CardFacts]:
    """The first printing of each, with its other names."""
    first, other_names = {}, defaultdict(list)
    for file in files:
        if file.suffix == ".tsv":
            for row in csv.DictReader(file.read_text(encoding="utf-8").splitlines(), delimiter="\t"):
                other_names[row["name"]].append(row["printed_name"])
        else:
            for card in cards_in(file):
                first.setdefault(card.name, card)
    known_already = table.other_names()
    cards = []
    for card in first.values():
        names = (*card.other_names, *other_names[card.faces[0].name], *known_already.get(card.name, ()))
        cards.append(read_facts(replace(card, other_names=tuple(dict.fromkeys(names)))))
    return cards


def remake_magic(*files: Path) -> str:
    cards = every_card(*files)
    return f"{len(cards):,} cards in {table.FILE.write_bytes(table.written(cards)):,} bytes"


def remake_another_game(file: Path, up_to: str) -> str:
    lines = gzip.decompress(file.read_bytes()).decode().splitlines()
    rows = csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)
    source = BY_COLUMNS[tuple(rows.fieldnames or ())]
    cards = source.cards(list(rows))
    size = game_tables.file_of(source.game).write_bytes(game_tables.written(cards, up_to, source.credit))
    return f"{len(cards):,} cards of {source.game} in {size:,} bytes"


if __name__ == "__main__":
    match sys.argv[1:]:
        case [file, up_to] if file.endswith(".tsv.gz"):
            print(remake_another_game(Path(file), up_to))
        case [first, *others] if not first.endswith(".tsv.gz"):
            print(remake_magic(*map(Path, (first, *others))))
        case _:
            sys.exit(__doc__)
