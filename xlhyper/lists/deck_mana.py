"""Writing on a deck's cards what each does for mana there."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from xlhyper.cards.facts import ANY, TRIBE, Company
from xlhyper.cards.mana_base import URZAS, DeckFacts, LibraryLand, ManaBase, library_land
from xlhyper.cards.names import listed
from xlhyper.lists.model import Card, Deck
from xlhyper.odds.mana.costs import LETTERS, Colors
from xlhyper.odds.mana.sources import Land

# Trading one basic for another seldom changes the kinds of land, so the same base and its readings serve again.
_base = lru_cache(maxsize=64)(ManaBase)
_library_land = lru_cache(maxsize=1024)(library_land)


def with_mana(deck: Deck) -> Deck:
    """Work out afresh what each card that is `from_card_data` does for mana. Nothing is looked up."""
    if not deck.is_magic:
        return deck
    base = mana_base(deck)
    return replace(deck, cards=tuple(_renewed(card, base) for card in deck.cards))


def mana_base(deck: Deck) -> ManaBase:
    """The kinds of land in a deck's library, beside which each card is read."""
    identity, doubt = _commander_colors(deck)
    wanted = ANY.intersection("".join(card.cost or "" for card in deck.cards))
    known = [card.printed for card in deck.cards if card.printed]
    searches = [
        search for card in known for search in (card.land.searches if card.land else [card.spell.search]) if search
    ]
    asked = {card.land.in_company[0] if card.land and card.land.in_company else card.spell.company for card in known}
    companies = frozenset(company for company in asked if company and _usually_has(deck, company))
    legends = (card.cost or "" for card in deck.played if companies and "legendary" in card.traits)
    facts = DeckFacts(
        identity,
        bool(doubt and identity),
        wanted,
        deck.game == "commander",
        URZAS.union(*(search.sought.signs for search in searches)),
        companies,
        ANY.intersection("".join(legends)),
        _tribe(deck)
        if any(TRIBE in kind for card in known for kind in getattr(card.spell.spell, "only_for", ()))
        else "",
    )
    lands = (_as_land(card, facts) for card in deck.library if card.count)
    return _base(facts, frozenset(filter(None, lands)))


def _usually_has(deck: Deck, company: Company) -> bool:
    return round(deck.usual_count(company.kinds, turn=2)) >= company.cards


def _tribe(deck: Deck) -> str:
    creatures = (card for card in deck.played if card.printed and "Creature" in card.types)
    copies: Counter[str] = Counter()
    for card in creatures:
        subtypes = card.printed.faces[0].type_line.partition("—")[2].lower().split() if card.printed else []
        copies.update(dict.fromkeys(subtypes, card.count))
    return max(sorted(copies), key=copies.__getitem__, default=TRIBE)


def _renewed(card: Card, base: ManaBase) -> Card:
    if not (card.from_card_data and card.printed):
        return card
    reading = base.reading(card.printed, card.cost or card.printed.cost)
    if card.reading == reading and card.source == reading.source:
        return card
    return replace(card, reading=reading).making(reading.source)


def _as_land(card: Card, facts: DeckFacts) -> LibraryLand | None:
    if card.from_card_data and card.printed:
        return _library_land(card.printed, card.printed.land, facts) if card.printed.land else None
    if not card.land:
        return None
    source = card.source
    types = frozenset(card.printed.faces[0].types if card.printed else {"Land"})
    letters = frozenset(LETTERS).intersection(card.produces)
    return LibraryLand(types, letters, source.faces if isinstance(source, Land) else ())


def doubts(deck: Deck) -> list[str]:
    """Warnings about the lands whose colors depend on the rest of the deck."""
    base, (_, about_commander) = mana_base(deck), _commander_colors(deck)
    unseen = any(card.land is not False and not card.printed for card in deck.library)
    found: dict[str, list[str]] = defaultdict(list)
    for card in deck.library:
        if not (card.from_card_data and card.printed and card.printed.land):
            continue
        land = card.printed.land.colors
        if land.follows_commander and about_commander:
            found[about_commander].append(card.name)
        if unseen and (land.borrows or any(not search.basic for search in land.searches)):
            found["These may make more colors through cards with no card data"].append(card.name)
        elif land.searches and not base.reached(land.searches):
            found["There is no land in this deck for these to find"].append(card.name)
    return [f"{doubt}: {listed(names)}." for doubt, names in found.items()]


def _commander_colors(deck: Deck) -> tuple[Colors, str]:
    """The commanders' color identity, and what to say if that is in doubt."""

    def identity(cards: Sequence[Card]) -> Colors:
        return ANY.intersection("".join(card.printed.identity if card.printed else card.cost or "" for card in cards))

    commanders = [card for card in deck.cards if card.zone == "commander" and card.count]
    if commanders and all(card.printed for card in commanders):
        return identity(commanders), ""
    if not commanders and deck.game == "magic" and deck.main not in (98, 99, 100):
        return frozenset(), "With no commander, these make no colored mana"
    why = "There is no card data for the commander" if commanders else "No commander is marked"
    return identity([*commanders, *deck.library]), f"{why}, so these were given the colors of the deck's cards"
