"""Filling in costs, lands and ramp from card data."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from xlhyper.cards.facts import CardFacts
from xlhyper.cards.lookup import Found
from xlhyper.cards.mana_base import ManaBase
from xlhyper.cards.names import listed
from xlhyper.cards.rules_text.reader import basic_facts
from xlhyper.lists.card_kinds import with_kinds
from xlhyper.lists.deck_mana import doubts, mana_base, with_mana
from xlhyper.lists.model import NO_MANA, PLAYED, Card, Deck
from xlhyper.odds.mana.spells import MakesMana

# Takes names, and whether they are worth going online for: a table that states everything is not kept waiting.
Finder = Callable[[Sequence[str], bool], Found]


def filled_in(deck: Deck, find: Finder) -> Deck:
    """The deck with what card data says of its cards. What the user has stated stays."""
    if not deck.is_magic:
        return with_kinds(deck)
    facts: dict[str, CardFacts] = {}
    for card in deck.cards:
        if known := basic_facts(card.name) or card.printed:
            facts[card.name] = known
    lacking = [card for card in deck.cards if card.name not in facts]
    is_worth_going_online = not all(map(_is_stated_in_full, lacking))
    found = find(list(dict.fromkeys(card.name for card in lacking)), is_worth_going_online)
    facts = found.cards | facts

    deck = replace(deck, cards=tuple(_with_facts(card, facts.get(card.name)) for card in deck.cards))
    base = mana_base(deck)
    deck = replace(deck, cards=tuple(_without_needless_mana(card, base) for card in deck.cards))
    deck = with_mana(deck)

    warnings = [*deck.warnings, *found.warnings, *_gaps(deck.cards), *_mistakable(deck.cards), *doubts(deck)]
    return replace(deck, warnings=tuple(dict.fromkeys(warnings)))


def _is_stated_in_full(card: Card) -> bool:
    if card.land:
        return bool(card.mana)
    return bool(card.cost) and (bool(card.mana) or card.columns.is_land is False)


def _with_facts(card: Card, facts: CardFacts | None) -> Card:
    if facts is None:
        return card
    card = replace(card, printed=facts)
    if facts.land and card.columns.is_land is False and not card.mana:
        card = replace(card, mana=NO_MANA)
    if _is_a_spell_made_a_land(card):
        card = _as_its_own_kind(card, facts)
    if card.cost is None and (facts.land or not card.land):
        card = replace(card, cost=facts.cost)
    return card


def _is_a_spell_made_a_land(card: Card) -> bool:
    """Whether its Mana makes a land of it, though neither the card nor the user calls it one."""
    is_called_one = card.columns.is_land or "land" in map(str.lower, (*card.tags, *card.columns.labels))
    return bool(card.land and card.printed and not card.printed.land and not is_called_one)


def _as_its_own_kind(card: Card, facts: CardFacts) -> Card:
    """The card with its Mana as a spell's words, not a land's. G, typed for Llanowar Elves, is "creature G: G"."""
    spell = facts.cast_for(card.cost or facts.cost).spell
    if not isinstance(spell, MakesMana):
        return card
    made = replace(card, mana=f"{spell.word} {spell.cost}: {card.mana}")
    return made if made.source else card


def _without_needless_mana(card: Card, base: ManaBase) -> Card:
    """The card without typed Mana that agrees with card data, so that it gets its full words and follows the deck."""
    if not (card.printed and card.has_typed_mana) or card.mana == NO_MANA:
        return card
    reading = base.reading(card.printed, card.cost or card.printed.cost)
    colors_made = card.columns.colors_made
    agrees = reading.produces == colors_made if colors_made else reading.source == card.source
    return replace(card, mana="") if agrees else card


def _mistakable(cards: Sequence[Card]) -> list[str]:
    """Warnings about corrections that make a land of a spell, or the reverse."""
    lands = (card.name for card in cards if _is_a_spell_made_a_land(card))
    spells = (card.name for card in cards if card.land is False and "Land" in card.types and card.words)
    names_by_doubt = {
        "Counted as lands, since their Mana is a land's. A spell's is like creature 1G: G, or rock 2: C": listed(lands),
        "Not counted as lands, since their Mana is a spell's": listed(spells),
    }
    return [f"{doubt}: {names}." for doubt, names in names_by_doubt.items() if names]


def _gaps(cards: Sequence[Card]) -> list[str]:
    """A warning for each kind of card that is still not fully known."""
    gaps: dict[str, list[str]] = {}
    for card in cards:
        if gap := _gap(card):
            gaps.setdefault(gap, []).append(card.name)
    return [f"{gap}: {listed(names)}." for gap, names in gaps.items()]


def _gap(card: Card) -> str:
    if card.land is None and card.zone in PLAYED:
        return "No card data, so the figures for lands and colors may be wrong until you fill in"
    if card.land is None:
        return "No card data for these cards outside the library"
    if card.is_unknown:
        return "These lands make no mana until you fill in the colors made"
    if card.printed is None and not card.mana and card.columns.is_land is None:
        return "Taken as spells, since they have a cost and no card data"
    should_have_a_cost = card.printed.printed_cost if card.printed else not (card.types or card.mana == NO_MANA)
    if should_have_a_cost and card.cost is None and not card.land:
        return "No usable mana cost is known for"
    return ""
