"""A list from a formula's argument, with its card data."""

import sys
import time
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

from xlhyper.analysis.judging.spells import wanted_spells
from xlhyper.analysis.judging.wanted import Wanted
from xlhyper.analysis.labels import ListLabels
from xlhyper.cards import lookup, table
from xlhyper.cards.facts import CardFacts
from xlhyper.cards.lookup import Found, Progress
from xlhyper.lists.card_data import filled_in
from xlhyper.lists.changes import changed, read_changes
from xlhyper.lists.inferred.whole_deck import settle
from xlhyper.lists.listing import Listing
from xlhyper.lists.model import Deck, DeckError
from xlhyper.lists.ranges import read_range
from xlhyper.odds.games import RULES

_REST = 30  # seconds before Scryfall is asked again after trouble: pressing on risks a ban


@dataclass(frozen=True, eq=False)
class Pasted:
    """A list as it was understood. What is worked out from it is kept for the next cell."""

    deck: Deck
    faults: tuple[str, ...] = ()
    """What could not be read, and may change a figure."""
    listing: Listing = field(default_factory=Listing)
    """Its lines, if it came from cells."""
    more_facts: Mapping[str, CardFacts] = field(default_factory=dict)
    """Card data from a file, which no cell can look up."""
    tell: Progress | None = None
    """Is given a line of text before each slow step."""

    @cached_property
    def spells(self) -> list[Wanted]:
        return wanted_spells(self.deck)

    @cached_property
    def labels(self) -> ListLabels:
        return ListLabels(self.deck, self.spells)

    @cached_property
    def cards_alone(self) -> "Pasted":
        """This list without its name, lines or warnings, so that lists of the same cards share their slow work."""
        if self.tell:  # a shared list could not tell this caller of its progress
            return self
        return _shared(replace(self.deck, name="", warnings=()))

    def sound(self) -> "Pasted":
        """This list, if it can give figures. One with a fault is refused."""
        if self.faults:
            raise DeckError(f"mend the list first. {self.faults[0]}")
        return self

    def filled(self, deck: Deck) -> Deck:
        """A deck with card data, and with nothing asked online."""

        def find(names: Sequence[str], _is_needed: bool) -> Found:
            known = lookup.find(names).cards if names else {}
            return Found(known | {name: self.more_facts[name] for name in names if name in self.more_facts})

        return filled_in(deck, find)

    def with_changes(self, text: str | None) -> "Pasted":
        """The list after changes such as "-2 Forest, +2 Mountain".

        Its library is not yet back at its size, as that depends on the question.
        """
        if not text:
            return self
        names = [name for _, name in read_changes(text)]
        return _changed(self, text, _known_now(names))


Given = Pasted | Deck | tuple[tuple[object, ...], ...]


def read(given: Given, game: str | None) -> Pasted:
    """The list that a formula was given, by the rules of `game` if there is one."""
    if isinstance(given, Pasted):
        return given
    if isinstance(given, Deck):
        if game and RULES[game].is_magic != given.is_magic:
            raise DeckError(f"this deck was read as {given.rules.title}; give that game to read_deck")
        deck = given.played_as(game) if game else given
        return with_card_data(Pasted(deck))
    parsed, lacking = _parsed(given, game)
    return _with_card_data(parsed, _known_now(lacking))


def understood(listing: Listing, name: str, game: str | None) -> Pasted:
    """A list's deck and its faults, with no card data yet."""
    deck = settle(listing, name, None, game)
    # Where the library is whole without them, lines that were not understood are remarks.
    doubtful = () if deck.main in deck.rules.libraries else listing.doubtful
    return Pasted(deck, (*listing.ignored.values(), *doubtful), listing)


def with_card_data(pasted: Pasted) -> Pasted:
    return replace(pasted, deck=pasted.filled(pasted.deck))


@lru_cache(maxsize=16)
def _parsed(cells: tuple[tuple[object, ...], ...], game: str | None) -> tuple[Pasted, list[str]]:
    """The list in some cells, and the names that the card table lacks."""
    parsed = understood(read_range(cells), "The list", game)
    names = [card.name for card in parsed.deck.cards if parsed.deck.is_magic]
    known = table.find(names)
    return parsed, [name for name in names if name not in known]


def _known_now(names: Iterable[str]) -> frozenset[str]:
    """Which of these names have card data just now.

    Any cell, or the command line, may have added one to the card cache. So the caches below take this as `_known`:
    it is only part of their key, and has a list filled in again once one of its cards is found.
    """
    names = list(names)
    return frozenset(lookup.find(names).cards if names else ())


@lru_cache(maxsize=16)
def _with_card_data(parsed: Pasted, _known: frozenset[str]) -> Pasted:
    return with_card_data(parsed)


@lru_cache(maxsize=16)
def _shared(deck: Deck) -> Pasted:
    return Pasted(deck)


@lru_cache(maxsize=128)
def _changed(pasted: Pasted, text: str, _known: frozenset[str]) -> Pasted:
    return Pasted(pasted.filled(changed(pasted.deck, read_changes(text))))


def look_up(deck: Deck) -> str:
    """Ask Scryfall for the unknown cards, which puts them in the cache. Gives the trouble, if there is any."""
    names = [card.name for card in deck.cards if deck.is_magic and not card.printed]
    if not (names and deck.online):
        return ""
    return trouble_online() or _ask_scryfall(names)


def trouble_online() -> str:
    """Why no card can be looked up just now."""
    if sys.platform == "emscripten":
        return "xlhyper cannot go online in this spreadsheet"
    return _scryfall_rests.why if time.monotonic() < _scryfall_rests.until else ""


@dataclass
class _Rest:
    """A pause in asking Scryfall."""

    why: str = ""
    until: float = -1


_scryfall_rests = _Rest()


def _ask_scryfall(names: Sequence[str]) -> str:
    """Look some cards up. Gives any trouble, after which Scryfall is left alone for a while."""
    from xlhyper.cards.scryfall import TIME_LIMIT, Scryfall

    found = lookup.find(names, lambda: Scryfall(deadline=time.monotonic() + TIME_LIMIT))
    if found.trouble:
        _scryfall_rests.why = found.trouble
        _scryfall_rests.until = time.monotonic() + _REST
    return found.trouble
