"""A deck's sources of each color, beside those that its hardest spell needs."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from xlhyper.analysis.judging.spells import sources
from xlhyper.analysis.judging.wanted import Wanted
from xlhyper.lists.model import Deck
from xlhyper.notation.errors import FormulaError
from xlhyper.notation.sources_needed import fewest_sources
from xlhyper.odds import mulligans, work
from xlhyper.odds.mana.costs import FIVE_COLORS, Cost
from xlhyper.odds.mana.library import Library


class ColorNeed(NamedTuple):
    """One color that a deck's spells cannot do without."""

    color: str
    sources: int
    needed: int
    hardest: Wanted


def color_needs(deck: Deck, spells: Iterable[Wanted], library: Library, target: float | None) -> Iterator[ColorNeed]:
    """SOURCES_NEEDED for each color, as if a spell's other colors were generic mana."""
    start = mulligans.start(library.size, deck.lands, library.game, library.rule)
    judged = sorted((spell for spell in spells if spell.copies), key=lambda spell: (-spell.copies, spell.card.name))
    for color in FIVE_COLORS + "C":
        needs: dict[Wanted, int] = {}
        for (cost, turn), spell in _costs_in(color, judged).items():
            work.start()
            with suppress(FormulaError):  # too few lands ever to pay it
                needs[spell] = fewest_sources(
                    start, library.size, deck.lands, cost, turn, library.going, library.game, target
                )
        if needs:
            hardest = max(needs, key=lambda spell: needs[spell])
            yield ColorNeed(color, sources(deck)[color], needs[hardest], hardest)


def _costs_in(color: str, spells: Iterable[Wanted]) -> dict[tuple[Cost, int], Wanted]:
    """What each spell asks of one color, and when. In red, 1RRG on turn 4 is 2RR."""
    costs: dict[tuple[Cost, int], Wanted] = {}
    for spell in spells:
        symbols = tuple(symbol for symbol in spell.cost.symbols if symbol == {color})
        if not symbols:
            continue
        # With ramp, a spell may be wanted before there could be as many lands as it costs.
        mana = max(len(symbols), min(spell.cost.mana, spell.turn))
        cost = Cost(mana - len(symbols), symbols)
        turn = max(spell.turn, mana)
        costs.setdefault((cost, turn), spell)
    return costs
