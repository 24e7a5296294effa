"""Remake the package's table of cards: `python -m tools.card_table FILE...`.

Each file is a Scryfall bulk file, or a .tsv of the names that Arena and MTGO use, under printed_name and name.
A card keeps the other names that the table has for it, since Oracle Cards has only one printing of each.
"""

import csv
import sys
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

from xlhyper.cards import table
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


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    cards = every_card(*map(Path, sys.argv[1:]))
    print(f"{len(cards):,} cards in {table.FILE.write_bytes(table.written(cards)):,} bytes")
