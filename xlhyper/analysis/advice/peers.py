"""What wrong colors and tapped lands cost real decks of each kind. `python -m benchmarks advice` works it out."""

from collections.abc import Iterable
from typing import NamedTuple

from xlhyper.analysis.judging.wanted import Wanted
from xlhyper.lists.model import Deck
from xlhyper.odds.mana.costs import FIVE_COLORS

_NEAR = 0.005  # a loss within this of another is no worse


class Peers(NamedTuple):
    """Decks of one kind, and their losses."""

    words: str
    usual: float
    """The median."""
    high: float
    """Nine in ten stay under it."""

    def grade(self, loss: float) -> str:
        """A word for a deck's own loss, beside these decks': "good", "fair" or "poor"."""
        if loss <= self.usual + _NEAR:
            return "good"
        return "fair" if loss <= self.high + _NEAR else "poor"


DRAFTS = Peers("Strong draft decks", 0.069, 0.095)
PRECONS = Peers("Commander precons", 0.069, 0.107)
PAUPER = Peers("Winning Pauper decks", 0.107, 0.256)
BY_COLORS = (
    Peers("Winning 60-card decks of one color", 0.012, 0.090),
    Peers("Winning 60-card decks of two colors", 0.033, 0.113),
    Peers("Winning 60-card decks of three colors or more", 0.054, 0.190),
)


def peers_of(deck: Deck, spells: Iterable[Wanted]) -> Peers | None:
    """The decks of this one's kind. None where we have too few, as of Brawl or Duel Commander."""
    if deck.rules.has_commander:
        return PRECONS if deck.game == "commander" and deck.main >= 95 else None
    if 38 <= deck.main <= 45:
        return DRAFTS
    if not 58 <= deck.main <= 82 or deck.commanders:
        return None
    if deck.format == "pauper":
        return PAUPER
    one, two, more = BY_COLORS
    colors = _count_colors(spells)
    if colors <= 1:
        return one
    return two if colors == 2 else more


def _count_colors(spells: Iterable[Wanted]) -> int:
    """How many colors the judged spells cannot do without."""
    symbols = {symbol for spell in spells if spell.copies for symbol in spell.cost.symbols}
    return len([color for color in FIVE_COLORS if frozenset(color) in symbols])
