"""What `xlhyper deck` says: its progress, and then the headline and the advice."""

import sys
import time

from xlhyper.analysis import sentences
from xlhyper.analysis.labels import NO_BASICS, basics
from xlhyper.analysis.report import Analysis
from xlhyper.analysis.unknown import unknown_cards
from xlhyper.decks import Deck
from xlhyper.odds.mana.sampling.figures import Figure, mean

_PATIENCE = 2  # seconds
_HELD_BACK = 3


def tell(words: str) -> None:
    print(words, file=sys.stderr, flush=True)


class Progress:
    """Tells how it is going, but only once the user has been kept waiting, and then not too often."""

    def __init__(self) -> None:
        self._last = time.monotonic() - _PATIENCE / 2

    def __call__(self, words: str) -> None:
        if time.monotonic() - self._last >= _PATIENCE:
            self._last = time.monotonic()
            tell(words)


def about_the_list(deck: Deck) -> str:
    return f"{deck.name} ({deck.format or deck.game}): {sentences.totals(deck)}"


def about_the_rules(deck: Deck) -> list[str]:
    return list(filter(None, (sentences.rules_in_force(deck.rules), sentences.ask_for_the_commander(deck))))


def notes(deck: Deck) -> list[str]:
    sentences = list(deck.warnings)
    if basics(deck) == 0:
        sentences.append(NO_BASICS)
    if unknown_cards(deck) and not deck.online:
        sentences.append('Nothing was looked up, as this workbook says no to "Look new cards up online".')
    return [f"Note: {words}" for words in sentences]


def about_the_mana(analysis: Analysis) -> list[str]:
    """For an analysis in full."""
    deck, spells = analysis.deck, analysis.spells
    # With unknown cards, some of which may be lands, any figure would be plausible and wrong.
    if unknown_cards(deck):
        return []
    lines = [
        sentences.missing_colors(deck, spells),
        *(sentences.on_time(analysis, commander) for commander in analysis.commanders),
    ]
    timed = ((spell.copies, analysis.timing(spell)) for spell in spells)
    average = mean((copies, Figure(timing.on_time.value, timing.margin)) for copies, timing in timed if timing)
    if average:
        lines.append(
            f"Your average spell is on time in {sentences.share(average)} of games. {sentences.far_too_low(deck)}".strip()
        )
    lines += [] if sentences.warnings(deck, spells) else [sentences.beside_its_kind(analysis)]
    if curve := analysis.curve_out:
        lines.append(f"You curve out in {sentences.share(curve.chance)} of games: {sentences.curving_out(curve)}.")
    lines += [sentences.about_splashes(deck, spells), *sentences.about_each_spell(spells)]
    if held_back := analysis.held_back[:_HELD_BACK]:
        losses = "; ".join(f"{spell.card.name} {100 * loss:.1f}" for spell, loss in held_back)
        lines.append(f"Points lost to wrong colors and tapped lands: {losses}.")
    return [*filter(None, lines), sentences.what_to_change(analysis), *sentences.about_the_trades(analysis)]
