"""What the package knows of Pokémon, Lorcana and Yu-Gi-Oh! cards. `python -m tools.card_table` remakes the tables.

A table's first line says how recent it is, and its second whose data it was made from. Each other line has a name,
the labels of a card of that name, and the codes that tell it from others, with tabs between them:

    Iono                    Trainer,Supporter
    Shedinja                Pokémon,Basic               DX 14
    Kuriboh                 Monster                     40640057
"""

import gzip
import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from xlhyper.cards.names import loose_key, name_key

GAMES = ("lorcana", "pokemon", "yugioh")  # the smallest table first
LEVEL_X = "LV.X"

_MOST_ARTWORKS = 10  # of one Yu-Gi-Oh! card. Their passcodes follow its own
_OLD_EX, _NEW_EX = re.compile(r"[a-z][- ]EX$|-EX$"), re.compile(r"[A-Z].* ex$")
_ANY_EX = re.compile("(?i)[- ]ex$")
_STAR = re.compile("[◇☆★*]")


class Entry(NamedTuple):
    """One card of a table."""

    name: str
    labels: tuple[str, ...]
    codes: tuple[str, ...] = ()
    """Its passcodes. For a Pokémon whose name is both Basic and evolved, its sets and numbers."""


class GameTable:
    """One game's cards. It is read when it is first asked for."""

    def __init__(self, game: str) -> None:
        self.up_to, self.credit, *lines = gzip.decompress(file_of(game).read_bytes()).decode().split("\n")
        self._rows = [line.split("\t") for line in lines]

    @cached_property
    def _by_name(self) -> dict[str, list[list[str]]]:
        rows = defaultdict(list)
        for row in self._rows:
            rows[loose_key(row[0])].append(row)
        return dict(rows)

    @cached_property
    def _by_code(self) -> dict[str, list[str]]:
        return {code: row for row in self._rows for code in row[2].split(",")}

    def named(self, name: str) -> list[Entry]:
        """Each card that a name may stand for.

        Charizard-EX is Basic and Charizard ex is not, so there the spelling decides. So it does for Umbreon ☆.
        A LV.X would have that in its name.
        """
        cards = [_entry(row) for row in self._by_name.get(loose_key(name), ())]
        cards = [card for card in cards if bool(_STAR.search(card.name)) == bool(_STAR.search(name))] or cards
        likely = [card for card in cards if LEVEL_X not in card.labels] or cards
        for spelling in (_OLD_EX, _NEW_EX):
            if spelling.search(name):
                return [card for card in likely if spelling.search(card.name)] or likely
        if _ANY_EX.search(name):
            return likely
        return [card for card in likely if name_key(card.name) == name_key(name)] or likely  # Raimei, or Rai-Mei

    def printing(self, name: str, code: str) -> Entry | None:
        """The Pokémon of a name that has this set and number, if the name alone does not tell what it is."""
        cards = map(_entry, self._by_name.get(loose_key(name), ()))
        return next((card for card in cards if code in card.codes), None)

    def with_passcode(self, passcode: str) -> Entry | None:
        """The Yu-Gi-Oh! card of a passcode, or the one of which it is another artwork."""
        if not (passcode.isascii() and passcode.isdigit()):
            return None
        codes = (str(int(passcode) - later) for later in range(_MOST_ARTWORKS))
        return next((_entry(self._by_code[code]) for code in codes if code in self._by_code), None)


table_of = cache(GameTable)


def file_of(game: str) -> Path:
    return Path(__file__).with_name(f"{game}.tsv.gz")


def _entry(row: list[str]) -> Entry:
    name, labels, codes = row
    return Entry(name, tuple(labels.split(",")), tuple(filter(None, codes.split(","))))


def written(cards: Iterable[Entry], up_to: str, credit: str) -> bytes:
    """The file for these cards."""
    lines = sorted(f"{name}\t{','.join(labels)}\t{','.join(codes)}" for name, labels, codes in cards)
    return gzip.compress("\n".join([up_to, credit, *lines]).encode(), mtime=0)
