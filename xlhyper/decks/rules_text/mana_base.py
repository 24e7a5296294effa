"""What a land makes in this deck."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from xlhyper.decks.colors import COLORS_MISSING, spell_colors
from xlhyper.decks.model import Card, Deck
from xlhyper.decks.names import listed
from xlhyper.decks.printed import Printed
from xlhyper.decks.rules_text.land_text import TAPPED, LandText, Search, read_land
from xlhyper.odds.mana.costs import FIVE_COLORS

FOLLOWS = "colors follow the deck"  # deck workbooks store these words, so they never change


@dataclass(frozen=True)
class _Source:
    """A land in the library, as another land sees it."""

    types: set[str]
    """Those of its front, which is all that a search sees."""
    letters: set[str]
    tapped: bool


def needs_colors(card: Card) -> bool:
    """Whether the user has left it to card data to say what this card makes."""
    return card.land is None or card.caveat == COLORS_MISSING or follows_the_deck(card)


def follows_the_deck(card: Card) -> bool:
    """Whether its colors come from other cards. Colors that the user has retyped no longer match the note."""
    return _following(card.produces) in card.caveat


def _following(produces: str) -> str:
    return f"{FOLLOWS} ({produces})"


class ManaBase:
    """A deck's lands and commanders, on which fetchlands and their like depend."""

    def __init__(self, deck: Deck, printed: Mapping[str, Printed]) -> None:
        self._deck, self._printed = deck, printed
        self._identity, self._doubt = _commander_colors(deck, printed)
        self._sources = [source for card in deck.library if card.count and (source := self._source(card))]

    def colors_of(self, card: Card) -> tuple[str, str]:
        """The `produces` and the `caveat` of a land that card data knows."""
        land = read_land(self._printed[card.name])
        letters, caveats = self._own_letters(land), list(land.caveats)
        for source in self._reached(land.borrows):
            letters |= source.letters - {"S"}
        found = self._reached(land.searches)
        at_once = letters.union(*(source.letters for source in found if not source.tapped))
        letters = letters.union(*(source.letters for source in found))
        if letters != at_once and not any(TAPPED in caveat for caveat in caveats):
            caveats.append(f"some colors need a land that {TAPPED}")
        produces = spell_colors(letters)
        if land.follows_commander and self._doubt and self._identity:
            caveats.append("the commander's colors are a guess")
        if produces == "none":
            caveats = []
        if land.searches or land.borrows or land.follows_commander:
            caveats.append(_following(produces))
        return produces, "; ".join(dict.fromkeys(caveats))

    def _own_letters(self, land: LandText) -> set[str]:
        letters = land.colors | (self._identity if land.follows_commander else set())
        return letters | {"S"} if land.snow else letters

    def _source(self, card: Card) -> _Source | None:
        printed = self._printed.get(card.name)
        if printed and printed.land_faces and needs_colors(card):
            land = read_land(printed)
            return _Source(printed.faces[0].types, self._own_letters(land), TAPPED in land.caveats)
        if card.land:
            types = printed.faces[0].types if printed else {"Land"}
            return _Source(types, set(card.produces) & set("WUBRGCS"), TAPPED in card.caveat.split("; "))
        return None

    def _reached(self, searches: Sequence[Search]) -> list[_Source]:
        return [source for source in self._sources if any(search.finds(source.types) for search in searches)]

    def warnings(self, cards: Sequence[Card]) -> list[str]:
        """Doubts about those of these cards whose colors depend on the rest of the deck."""
        unseen = any(card.land is not False and card.name not in self._printed for card in self._deck.library)
        doubts: dict[str, list[str]] = defaultdict(list)
        for card in cards:
            if card.zone != "main" or card.name not in self._printed:
                continue
            land = read_land(self._printed[card.name])
            if land.follows_commander and self._doubt:
                doubts[self._doubt].append(card.name)
            if unseen and (land.borrows or any(not search.basic for search in land.searches)):
                doubts["These may make more colors through cards with no card data"].append(card.name)
            elif land.searches and not self._reached(land.searches):
                doubts["There is no land in this deck for these to find"].append(card.name)
        return [f"{doubt}: {listed(names)}." for doubt, names in doubts.items()]


def _commander_colors(deck: Deck, printed: Mapping[str, Printed]) -> tuple[set[str], str]:
    """The commanders' color identity, and what to say if that is in doubt."""

    def identity(cards: Sequence[Card]) -> set[str]:
        texts = [printed[card.name].identity if card.name in printed else card.cost or "" for card in cards]
        return set("".join(texts)) & set(FIVE_COLORS)

    commanders = [card for card in deck.cards if card.zone == "commander"]
    if commanders and all(card.name in printed for card in commanders):
        return identity(commanders), ""
    if not commanders and deck.game == "magic" and deck.main not in (98, 99, 100):
        return set(), "With no commander, these make no colored mana"
    why = "There is no card data for the commander" if commanders else "No commander is marked"
    return identity([*commanders, *deck.library]), f"{why}, so these were given the colors of the deck's cards"
