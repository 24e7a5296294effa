"""Writing on a deck's cards what each does for mana there."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from xlhyper.cards.facts import ANY, TRIBE, CardFacts
from xlhyper.cards.mana_base import URZAS, DeckFacts, LibraryLand, ManaBase, Tribes, library_land
from xlhyper.cards.names import listed
from xlhyper.lists.model import Card, Deck
from xlhyper.lists.tribes import tribes_of
from xlhyper.odds.mana.costs import LETTERS, Colors, Signs
from xlhyper.odds.mana.noticed import signs_asked_by
from xlhyper.odds.mana.sources import SORTS, Land
from xlhyper.odds.mana.spells import Source
from xlhyper.odds.mana.ways import NO_COLORS

# Trading one basic for another seldom changes the kinds of land, so the same base and its readings serve again.
_base = lru_cache(maxsize=64)(ManaBase)
_library_land = lru_cache(maxsize=1024)(library_land)


def with_mana(deck: Deck, tribes: Tribes | None = None) -> Deck:
    """Work out afresh what each card that is `from_card_data` does for mana. Nothing is looked up.

    A card that names a creature type takes one of these `tribes`, or else one of the deck's own.
    """
    if not deck.is_magic:
        return deck
    base = mana_base(deck, tribes)
    return replace(deck, cards=tuple(_renewed(card, base) for card in deck.cards))


def mana_base(deck: Deck, tribes: Tribes | None = None) -> ManaBase:
    """The kinds of land in a deck's library, beside which each card is read."""
    identity, doubt = _commander_colors(deck)
    wanted = ANY.intersection("".join(card.cost or "" for card in deck.cards))
    known = [card.printed for card in deck.cards if card.printed]
    typed = [card.source for card in deck.cards if card.has_typed_mana and card.source]
    sorts = URZAS.union(*map(_signs_asked_by, known), *map(signs_asked_by, typed)).intersection(SORTS)
    tribes = tribes or (tribes_of(deck) if any(map(_names_a_tribe, known)) else Tribes())
    facts = DeckFacts(identity, bool(doubt and identity), wanted, deck.game == "commander", sorts, tribes)
    lands = (_as_land(card, facts) for card in deck.library if card.count)
    return _base(facts, frozenset(filter(None, lands)))


def _sources_of(card: CardFacts) -> list[Source]:
    """What a card's text says that it does for mana, with stand-ins for what depends on the deck."""
    if card.land:
        return [Land(card.land.faces)]
    return [card.spell.spell] if card.spell.spell else []


@lru_cache(maxsize=4096)
def _signs_asked_by(card: CardFacts) -> Signs:
    """The signs that a card looks for on other cards."""
    searches = card.land.searches if card.land else [card.spell.search]
    asked = [search.sought.signs for search in searches if search]
    if card.fed:
        asked.append(card.fed.feeding.signs)
    return NO_COLORS.union(*asked, *map(signs_asked_by, _sources_of(card)))


@lru_cache(maxsize=4096)
def _names_a_tribe(card: CardFacts) -> bool:
    return any(TRIBE in kind for source in _sources_of(card) for way in source.ways for kind in way.only_for)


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
    base = mana_base(deck)
    _, about_commander = _commander_colors(deck)
    has_unknown_lands = any(card.land is not False and not card.printed for card in deck.library)
    names_by_doubt: dict[str, list[str]] = defaultdict(list)
    for card in deck.library:
        if not (card.from_card_data and card.printed and card.printed.land):
            continue
        land = card.printed.land.colors
        if land.follows_commander and about_commander:
            names_by_doubt[about_commander].append(card.name)
        if has_unknown_lands and (land.borrows or any(not search.basic for search in land.searches)):
            names_by_doubt["These may make more colors through cards with no card data"].append(card.name)
        elif land.searches and not base.reached(land.searches):
            names_by_doubt["There is no land in this deck for these to find"].append(card.name)
    return [f"{doubt}: {listed(names)}." for doubt, names in names_by_doubt.items()]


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
