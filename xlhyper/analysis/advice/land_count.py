"""The deck's lands, beside those that winning decks of its curve play."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from xlhyper.analysis.advice.draft_basics import lacks_its_basics
from xlhyper.analysis.judging.wanted import Wanted
from xlhyper.lists.model import Card, Deck
from xlhyper.odds.mana import karsten
from xlhyper.odds.mana.sources import Land
from xlhyper.odds.mana.spells import Spell

# As shares of the library.
_FAR_OFF = 4 / 60
_OTHER_MANA = 12 / 60


def lands_suggested(deck: Deck, wanted: Iterable[Wanted]) -> float | None:
    """LANDS_SUGGESTED for the library's judged spells, at the costs that it pays, unless it has none."""
    spells = [spell for spell in wanted if spell.copies and spell.card.zone == "main"]
    copies = sum(spell.copies for spell in spells)
    if not copies:
        return None
    average = Fraction(sum(spell.copies * spell.value for spell in spells), copies)
    helping = (spell for spell in spells if isinstance(spell.card.source, Spell))
    cheap = sum(spell.copies for spell in helping if spell.value <= karsten.CHEAP_MANA)
    companion = any(card.zone == "companion" and card.count for card in deck.cards)
    return float(karsten.lands_suggested(deck.main, average, cheap, deck.rules, companion))


def in_words(deck: Deck, wanted: Sequence[Wanted]) -> str:
    """The deck's land count, beside the usual range for its curve."""
    if lacks_its_basics(deck):
        return ""
    words = f"You play {deck.lands} lands."
    usual = lands_suggested(deck, wanted)
    if usual is None or not fits(deck, wanted):
        return f"{words} The usual count for a curve does not fit this deck."
    middle = int(usual + 0.5)
    spread = int(karsten.USUAL_MISS * deck.main / karsten.FITTED_DECK + 0.5)
    usual_range = f"{max(0, middle - spread)} to {middle + spread}"
    if deck.rules.has_commander:
        return f"{words} A fit to winning 60-card decks, scaled to your deck and its curve, gives {usual_range}."
    return f"{words} Winning decks of this curve play {usual_range}."


def fits(deck: Deck, wanted: Sequence[Wanted]) -> bool:
    """Whether the usual land count is a guide for this deck.

    It is no guide for a deck that is far from it and has a reason to be. One that has no reason needs telling.
    With too few lands, a reason is other mana, or spells that are not paid for in full. With too many, it is lands
    that are played for more than their mana, and spells that play further lands.
    """
    usual = lands_suggested(deck, wanted)
    if usual is None:
        return False
    lands = [card for card in deck.library if card.land]
    more = sum(card.count for card in lands) - usual
    if abs(more) <= _FAR_OFF * deck.main:
        return True
    if more > 0:
        reasons = [card for card in lands if _makes_no_color(card) or card.cost or card.caveats]
        reasons += [card for card in deck.library if isinstance(card.source, Spell) and card.source.ramps]
    else:
        reasons = [spell.card for spell in wanted if spell.needs_set_up or spell.feeding or not spell.judged]
        reasons += [card for card in deck.library if isinstance(card.source, Spell) or card.caveats]
        reasons += [card for card in lands if isinstance(card.source, Land) and card.source.faces[0].most > 1]
    copies = sum(card.count for card in set(reasons) if card.zone == "main")
    return copies < _OTHER_MANA * deck.main


def _makes_no_color(land: Card) -> bool:
    return not land.produces.strip("CS")  # colorless and snow
