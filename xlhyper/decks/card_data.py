"""Filling in costs and lands from card data."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace

from xlhyper.decks.cards.lookup import Progress, ask
from xlhyper.decks.colors import COLORS_MISSING
from xlhyper.decks.model import Card, Deck
from xlhyper.decks.names import listed
from xlhyper.decks.printed import Printed, basic_land
from xlhyper.decks.rules_text.mana_base import ManaBase, follows_the_deck, needs_colors


def with_card_data(
    deck: Deck,
    *,
    cards: str | os.PathLike[str] | None = None,
    offline: bool = False,
    progress: Progress | None = None,
    scryfall_url: str | None = None,
    cache_dir: str | os.PathLike[str] | None = None,
) -> Deck:
    """Fill in the Magic cards whose `land` is None. What the user has stated stays.

    Two blanks in a user's table are filled as well: the colors of a land that gives none,
    and the costs where the table gives no cost at all.
    """
    if not deck.is_magic:
        return deck
    no_costs = not any(card.cost for card in deck.cards)
    open_cards = {card for card in deck.cards if needs_colors(card) or (no_costs and not card.land)}
    printed = {card.name: basic for card in deck.cards if (basic := basic_land(card.name))}
    warnings: list[str] = []
    names: list[str] = []
    if any(card.name not in printed for card in open_cards):
        # Stated lands may be fetched, and a stated commander still colors Command Tower.
        wanted = [card for card in deck.cards if card in open_cards or card.land or card.zone == "commander"]
        names = list(dict.fromkeys(card.name for card in wanted if card.name not in printed))
    progress = progress or (lambda _: None)
    if cards is not None:
        from xlhyper.decks.cards.bulk import find_in_file

        progress(f"Reading card data from {os.fspath(cards)}")
        printed |= find_in_file(cards, names)
    elif names:
        printed |= ask(names, offline, progress, scryfall_url, cache_dir, warnings)
    base = ManaBase(deck, printed)
    filled = tuple(_filled(card, printed, base) if card in open_cards else card for card in deck.cards)
    warnings += _gaps([pair for pair in zip(deck.cards, filled, strict=True) if pair[0] in open_cards], printed)
    warnings += base.warnings([card for card in deck.cards if needs_colors(card)])
    return replace(deck, cards=filled, warnings=tuple(dict.fromkeys([*deck.warnings, *warnings])))


def _filled(card: Card, printed: Mapping[str, Printed], base: ManaBase) -> Card:
    known = printed.get(card.name)
    if known is None:
        return replace(card, land=False) if card.land is None and card.cost else card
    card = replace(card, cost=card.cost or known.cost)
    if not needs_colors(card):
        return card
    if not known.land_faces:
        return card if card.land else replace(card, land=False)
    produces, caveat = base.colors_of(card)
    return replace(card, land=True, produces=produces, caveat=caveat)


def _gaps(changes: Sequence[tuple[Card, Card]], printed: Mapping[str, Printed]) -> list[str]:
    """A warning for each kind of card that is still not fully known."""
    gaps: dict[str, list[str]] = {}
    for before, card in changes:
        known = printed.get(card.name)
        if card.land is None and card.zone in ("main", "commander"):
            gap = "No card data, so the figures for lands and colors may be wrong until you fill in"
        elif card.land is None:
            gap = "No card data for these cards outside the library"
        elif card.caveat == COLORS_MISSING:
            gap = "Counted as lands that make no mana until you fill in the colors made"
        elif known is None and follows_the_deck(card):
            gap = "No card data, so these keep their colors although other lands may have changed"
        elif known is None and before.land is None:
            gap = "Taken as spells, since they have a cost and no card data"
        elif card.cost is None and (known is None or known.printed_cost):
            gap = "No usable mana cost is known for"
        else:
            continue
        gaps.setdefault(gap, []).append(card.name)
    return [f"{gap}: {listed(names)}." for gap, names in gaps.items()]
