"""What wrong colors and tapped lands cost decks that win tournaments. `python -m benchmarks advice` works it out."""

from collections.abc import Iterable

from xlhyper.analysis.judging import Wanted
from xlhyper.odds.mana.costs import FIVE_COLORS

# By a deck's colors: the median loss, and that which nine in ten stay under.
LOSSES = {1: (0.044, 0.158), 2: (0.032, 0.058), 3: (0.049, 0.120)}
KINDS = {1: "one color", 2: "two colors", 3: "three colors or more"}
NEAR = 0.005  # a loss within this of another is no worse


def colors_of(spells: Iterable[Wanted]) -> int:
    """Those that the judged spells cannot do without, as a key of LOSSES."""
    symbols = {symbol for spell in spells if spell.copies for symbol in spell.cost.symbols}
    return min(max(LOSSES), max(1, sum(frozenset(color) in symbols for color in FIVE_COLORS)))
