"""What the package knows of Pokémon, Lorcana and Yu-Gi-Oh! cards. `python -m tools.card_table` remakes the tables.

A table's first line says how recent it is, and its second whose data it was made from. Each other line has a name,
the labels of a card of that name, and the codes that tell it from others, with tabs between them:

    Iono                    Trainer,Supporter
    Shedinja                Pokémon,Basic               DX 14
    Kuriboh                 Monster                     40640057

The lines are sorted by name, so only those that are asked for are read.
"""

import gzip
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from xlhyper.cards.names import loose_key, name_key

GAMES = ("lorcana", "pokemon", "yugioh")  # the smallest table first
LEVEL_X = "LV.X"

_MOST_ARTWORKS = 10  # of one Yu-Gi-Oh! card. Their passcodes follow its own
_OLD_EX = re.compile(r"[a-z][- ]EX$|-EX$")
_NEW_EX = re.compile(r"[A-Z].* ex$")
_ANY_EX = re.compile("(?i)[- ]ex$")
_STAR = re.compile("[◇☆★*]")


class GameCard(NamedTuple):
    """One card of a table."""

    name: str
    labels: tuple[str, ...]
    codes: tuple[str, ...] = ()
    """Its passcodes. For a Pokémon whose name is both Basic and evolved, its sets and numbers."""


class GameTable:
    """One game's cards. It is read when it is first asked for."""

    def __init__(self, game: str) -> None:
        self.up_to, self.credit, *self._lines = gzip.decompress(file_of(game).read_bytes()).decode().split("\n")

    def _spelled_like(self, name: str) -> list[GameCard]:
        key = loose_key(name)
        first = bisect_left(self._lines, key, key=_key)
        end = bisect_right(self._lines, key, key=_key)
        return list(map(_card, self._lines[first:end]))

    @cached_property
    def _by_code(self) -> dict[str, str]:
        return {code: line for line in self._lines for code in line.rpartition("\t")[2].split(",")}

    def named(self, name: str) -> list[GameCard]:
        """Each card that a name may stand for.

        Charizard-EX is Basic and Charizard ex is not, so there the spelling decides. So it does for Umbreon ☆.
        A LV.X would have that in its name.
        """
        cards = self._spelled_like(name)
        cards = [card for card in cards if bool(_STAR.search(card.name)) == bool(_STAR.search(name))] or cards
        likely = [card for card in cards if LEVEL_X not in card.labels] or cards
        for spelling in (_OLD_EX, _NEW_EX):
            if spelling.search(name):
                return [card for card in likely if spelling.search(card.name)] or likely
        if _ANY_EX.search(name):
            return likely
        return [card for card in likely if name_key(card.name) == name_key(name)] or likely  # Raimei, or Rai-Mei

    def printing(self, name: str, code: str) -> GameCard | None:
        """The Pokémon of a name that has this set and number, if the name alone does not tell what it is."""
        return next((card for card in self._spelled_like(name) if code in card.codes), None)

    def with_passcode(self, passcode: str) -> GameCard | None:
        """The Yu-Gi-Oh! card of a passcode, or the one of which it is another artwork."""
        if not (passcode.isascii() and passcode.isdigit()):
            return None
        codes = (str(int(passcode) - later) for later in range(_MOST_ARTWORKS))
        return next((_card(self._by_code[code]) for code in codes if code in self._by_code), None)


table_of = cache(GameTable)


def file_of(game: str) -> Path:
    return Path(__file__).with_name(f"{game}.tsv.gz")


def _key(line: str) -> str:
    return loose_key(line.partition("\t")[0])


def _card(line: str) -> GameCard:
    name, labels, codes = line.split("\t")
    return GameCard(name, tuple(labels.split(",")), tuple(filter(None, codes.split(","))))


def written(cards: Iterable[GameCard], up_to: str, credit: str) -> bytes:
    """The file for these cards."""
    lines = sorted(f"{name}\t{','.join(labels)}\t{','.join(codes)}" for name, labels, codes in cards)
    lines.sort(key=_key)
    return gzip.compress("\n".join([up_to, credit, *lines]).encode(), mtime=0)
