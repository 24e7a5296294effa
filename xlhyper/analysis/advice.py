"""An analysis in sentences, for the Summary sheet and the console alike."""

from collections.abc import Sequence
from typing import NamedTuple

from xlhyper.analysis.casting import CurveOut
from xlhyper.analysis.judging import Wanted, color_words
from xlhyper.analysis.report import Analysis, central_gaps
from xlhyper.analysis.spells import splashes
from xlhyper.analysis.trades import Trade, Trades
from xlhyper.analysis.unknown import unknown_cards
from xlhyper.cards.names import listed
from xlhyper.lists.model import PLAYED, Deck
from xlhyper.odds.mana.costs import COLOR_NAMES, spelled
from xlhyper.odds.mana.sampling.figures import Figure

MOST_CHANGES = 3
_FEW_LANDS = 0.2  # of the library. Such a deck keeps hands for other cards
NO_SPELLS = "No card in the deck has a cost that is judged."


class Suggestion(NamedTuple):
    """One thing to change, as a sentence."""

    words: str
    gain: Figure


def changes(trades: Trades | None) -> list[Suggestion]:
    """The best few things to change. No two take out the same land, so that all of them can be done."""
    if trades is None:
        return []
    options = [
        (Suggestion(f"Replace one {trade.out} with {newcomer(trade)}", Figure(trade.gain, trade.margin)), {trade.out})
        for trade in trades.replacements
    ]
    if trades.split_gain:
        moved = {name: best for name, (now, best) in trades.basics.items() if now != best}
        fewer = {name for name, best in moved.items() if best < trades.basics[name][0]}
        counts = [f"{best} {name}" for name, best in sorted(moved.items(), key=lambda pair: -pair[1])]
        options.append((Suggestion(f"Change the basics to {_joined(counts)}", trades.split_gain), fewer))
    chosen: list[Suggestion] = []
    taken: set[str] = set()
    for advice, outs in sorted(options, key=lambda option: -option[0].gain.value):
        if taken.isdisjoint(outs):
            chosen.append(advice)
            taken |= outs
    return chosen[:MOST_CHANGES]


def newcomer(trade: Trade) -> str:
    return trade.kind if trade.is_example else f"{trade.into} {trade.kind}" if trade.kind else _one(trade.into)


def why_no_change(analysis: Analysis) -> str:
    if unknown_cards(analysis.deck):
        return "There is no advice until every card is known."
    if missing_colors(analysis.deck, analysis.spells):
        return "If you mean to cast those spells, add lands of their color. No other trade is worth making."
    return "No trade of lands is worth making." if analysis.trades else NO_SPELLS


def totals(deck: Deck) -> str:
    lands = sum(card.count for card in deck.library if card.land)
    counts = {"cards in the library": deck.main, "lands": lands, "in the sideboard": deck.sideboard}
    parts = [f"{count} {what}" for what, count in counts.items() if count]
    parts += [f"commander {card.name}" for card in deck.cards if card.zone == "commander" and card.count]
    return ", ".join(parts)


def warnings(deck: Deck, spells: Sequence[Wanted]) -> list[str]:
    """What to know before trusting the figures."""
    return list(filter(None, (missing_colors(deck, spells), far_too_low(deck))))


def missing_colors(deck: Deck, spells: Sequence[Wanted]) -> str:
    """Those that the deck's spells need, and that no land makes."""
    lacking = {spell.card.name: spell.lacks for spell in spells if spell.lacks and spell.card in deck.played}
    if not lacking:
        return ""
    words = color_words(frozenset().union(*lacking.values()))
    return f"No land makes {words} mana, which is needed for {listed(lacking, most=3)}."


def far_too_low(deck: Deck) -> str:
    """A warning to stand beside the headline, if much of the deck's mana is not counted."""
    cards, lands = central_gaps(deck), sum(card.count for card in deck.library if card.land)
    if 0 < lands < _FEW_LANDS * deck.main and not unknown_cards(deck):
        return f"These figures are too low: hands are kept by their lands, and with only {lands}, most are mulligans."
    names = listed((card.name for card in cards), most=3)
    return f"These figures are too low: the extra mana of {names} is not counted." * bool(cards)


def about_each_spell(spells: Sequence[Wanted]) -> list[str]:
    """A line for each spell of the deck that is not simply cast on curve, or for those that share a reason."""
    names: dict[str, list[str]] = {}
    for spell in spells:
        if spell.why and spell.card.count and spell.card.zone in PLAYED:
            how = f"Judged at {spell.cost} on turn {spell.turn}" if spell.judged else "Not judged"
            names.setdefault(f"{how} ({spell.why})", []).append(spell.card.name)
    return [f"{how}: {listed(cards, most=len(cards))}." for how, cards in sorted(names.items())]


def curving_out(curve: CurveOut) -> str:
    """What it means for this deck."""
    return _joined([f"a {turn}-drop by turn {turn}" for turn in curve.turns])


def about_splashes(deck: Deck, spells: Sequence[Wanted]) -> str:
    late = [spell for spell in spells if spell.splashed and spell.copies]
    if not late:
        return ""
    colors = [COLOR_NAMES[color] for color in spelled(splashes(deck, spells))]
    look = "looks like a splash" if len(colors) == 1 else "look like splashes"
    turns = listed((f"{spell.card.name} on turn {spell.turn}" for spell in late), most=2)
    return f"{_joined(colors).capitalize()} {look}, so a later turn was inferred: {turns}."


def _one(land: str) -> str:
    return f"{'an' if land[0] in 'AEIOU' else 'a'} {land}"


def _joined(words: list[str]) -> str:
    return " and ".join(filter(None, (", ".join(words[:-1]), words[-1])))
