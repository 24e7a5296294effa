"""The decks that several benchmarks ask about."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

import xlhyper

ROOT = Path(__file__).resolve().parents[1]
EXAMPLES, SHARED = ROOT / "examples", ROOT.parent / "shared"
OUTSIDE_DATA = "the outside test data in `../shared`"

GAMES = 40_000  # within 0.5 points, 19 times in 20


class ManaBase(NamedTuple):
    """The first three arguments of the MANA_ functions."""

    deck_size: int
    counts: list[int]
    produces: list[str]

    def plainly_without(self, word: str) -> "ManaBase":
        """With a blank for each card whose words hold that one. Every spell's hold a colon.

        The rest is as the count and the plain search take it: no search runs dry, and Cavern pays for any spell.
        """
        kept = ("" if word in words else words for words in self.produces)
        never_dry = (re.sub(r" from \w+", "", words) for words in kept)
        plain = (re.sub("^C, any for .*", "WUBRGC", words) for words in never_dry)
        return self._replace(produces=list(plain))


ONE_OF_EACH_KIND = {
    "A draft deck": SHARED / "drafts/mtgo-2024-01-28-place3.txt",
    "A Standard deck": SHARED / "winners/standard-09.txt",
    "Pauper Tron": ROOT / "benchmarks/lists/pauper-tron.txt",
    "Modern Tron": SHARED / "winners/modern-10.txt",
    "A three-color precon": SHARED / "precons/tdc-mardu-surge.txt",
    "A five-color precon": SHARED / "precons/ecc-dance-of-the-elements.txt",
}


def _read(decklist: Path, cards: Path) -> tuple[ManaBase, list[str]]:
    deck = xlhyper.read_deck(decklist, cards=cards, offline=True)
    base = ManaBase(deck.main, [card.count for card in deck.library], [card.mana for card in deck.library])
    return base, sorted({card.cost for card in deck.cards if card.cost and card.zone in ("main", "commander")})


@cache
def commander() -> tuple[ManaBase, list[str]]:
    """The five-color example, and its different costs."""
    return _read(EXAMPLES / "five-color-commander.txt", EXAMPLES / "cards.jsonl")


def lists_in(folder: str) -> dict[str, str]:
    """The texts of the outside lists in that folder, by their files' names."""
    return {path.stem: path.read_text(encoding="utf-8") for path in sorted((SHARED / folder).glob("*.txt"))}


def winners() -> dict[str, str]:
    """The tournament lists that have no commander."""
    return {name: text for name, text in lists_in("winners").items() if "commander" not in name}


def real(name: str) -> tuple[ManaBase, list[str]]:
    return _read(SHARED / name, SHARED / "cards/all_cards.jsonl.gz")


def every_cost(base: ManaBase, costs: list[str], games: int = GAMES) -> list[float]:
    """On curve, in Commander, from one set of games."""
    return xlhyper.mana_simulate(*base, costs, None, "play", "commander", None, games)
