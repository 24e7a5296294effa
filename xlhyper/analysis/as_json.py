"""A deck and its analysis as plain data: what `xlhyper deck --json` prints, and `analyze_deck` returns."""

from collections.abc import Callable, Sequence
from typing import Any

from xlhyper.analysis import sentences
from xlhyper.analysis.advice.land_count import lands_suggested
from xlhyper.analysis.advice.wishes import read_wishes
from xlhyper.analysis.report import Analysis, analyze
from xlhyper.analysis.settings import read_settings
from xlhyper.analysis.versions import Versions
from xlhyper.lists.model import Card, Deck
from xlhyper.odds.mana.costs import parse_cost


def analyze_deck(
    deck: Deck,
    *,
    going: str = "play",
    keep: str | Sequence[Sequence[int | None]] | None = None,
    progress: Callable[[str], None] | None = None,
    candidates: Sequence[str] = (),
    locked: Sequence[str] = (),
) -> dict[str, Any]:
    """How often the spells of a deck from `read_deck` are on time, and which trades of lands would help.

    It gives what `xlhyper deck --json` prints. `going` and `keep` are as in `mana_castable`, and `progress` is given
    a line of text now and then. `candidates` and `locked` are names of lands, as in `list_trades`.
    """
    if not deck.is_magic:
        return as_json(deck, None)
    tried, kept = ([names] if isinstance(names, str) else names for names in (candidates, locked))
    wishes = read_wishes(deck, tried, kept)
    return as_json(deck, analyze(deck, *read_settings(deck, going, keep), progress, in_full=False, wishes=wishes))


def as_json(deck: Deck, analysis: Analysis | None) -> dict[str, Any]:
    spells = {(spell.card.name, spell.card.zone): spell for spell in analysis.spells} if analysis else {}
    chances = analysis.chances if analysis else {}
    trades = analysis.trades.swaps if analysis and analysis.trades else ()

    def described(card: Card) -> dict[str, Any]:
        listed = {"name": card.name, "count": card.count, "zone": card.zone, "mana": card.words}
        spell = spells.get((card.name, card.zone))
        if spell is None:
            return {**listed, "mana_value": 0 if deck.is_magic and card.land is not None else None}
        chance = chances.get(spell.question)
        figures = {
            "mana_value": parse_cost(card.cost or "").value,
            "turn": spell.turn,
            "on_curve": chance and chance.value,
        }
        return {**listed, **figures, "cost": str(spell.written), "judged": spell.judged, "why": spell.why}

    return {
        "name": deck.name,
        "game": deck.game,
        "format": deck.format or None,
        "rules": sentences.rules_in_force(deck.rules),
        "main": deck.main,
        "sideboard": deck.sideboard,
        "commanders": deck.commanders,
        "warnings": [*(sentences.warnings(deck, analysis.spells) if analysis else ()), *deck.warnings],
        "average": analysis.average.value if analysis and analysis.average else None,
        "margin": max((chance.margin for chance in chances.values()), default=0),
        "lands_suggested": lands_suggested(deck, analysis.spells) if analysis else None,
        "advice": [sentences.what_to_change(analysis), *sentences.about_the_trades(analysis)] if analysis else [],
        "trades": [
            {"out": t.out, "in": t.into.name, "gain": t.gain.value, "margin": t.gain.margin, "kind": t.kind}
            for t in trades
        ],
        "cards": list(map(described, deck.cards)),
    }


def versions_as_json(versions: Versions) -> dict[str, Any]:
    changes = [*filter(None, [versions.average]), *versions.spells]
    figures = [{"name": c.name, "before": c.before, "after": c.after, "margin": c.margin} for c in changes]
    return {
        "name": versions.other.name,
        "cards": [dict(zip(("name", "zone", "before", "after"), card, strict=True)) for card in versions.cards],
        "average": figures.pop(0) if versions.average else None,
        "spells": figures,
    }
