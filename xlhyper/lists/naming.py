"""Finding the card of a list that a player means by a name."""

import re
from collections.abc import Iterable
from difflib import get_close_matches

from xlhyper.cards import table
from xlhyper.cards.names import front_face, loose_key, name_key, quoted
from xlhyper.lists.model import Card, DeckError
from xlhyper.notation.cells import one_of
from xlhyper.notation.goals import MULLIGANS, USUAL
from xlhyper.notation.labels import with_singulars
from xlhyper.odds.games import GOINGS, RULES
from xlhyper.odds.mana.costs import COLOR_NAMES

# Players use these for a kind of card, so "red" is never short for Red Elemental Blast, nor "mana" for Mana Leak.
_KINDS_OF_CARD = {
    *COLOR_NAMES.values(),
    *("colorless", "mana", "card", "burn", "counter", "discard", "dual", "fetch", "rock", "sweeper", "threat", "tutor"),
    *("one", "two", "three", "four", "five", "hand", "ink", "song", "starter"),
}
# These belong in other arguments, so "play" is never short for Play with Fire, nor "commander" for Commander's Sphere.
_SETTINGS = {*GOINGS, *RULES, *MULLIGANS, USUAL}


def names_of(card: Card) -> list[str]:
    """All of a card's names: as the list spells it, as it is printed, its front alone, and its passcode."""
    names = [card.name]
    if card.printed:
        names.append(card.printed.name)
    names += [front_face(name) for name in names]
    if card.kind:
        names += card.kind.names
    return list(dict.fromkeys(names))


def card_named(cards: Iterable[Card], name: str) -> Card | None:
    """The first card with this whole name, in the library if it is there. "Islands" will do for Island."""
    cards = _library_first(cards)
    for spelling in with_singulars(loose_key(name)):
        for card in cards:
            if spelling in map(loose_key, names_of(card)):
                return card
    return None


def card_meant(cards: Iterable[Card], words: str) -> Card | None:
    """The card with this name, or else the one whose name starts with these words, as "Kird" is Kird Ape.

    Raises DeckError if they could be two cards.
    """
    cards = _library_first(cards)
    named = card_named(cards, words)
    if named:
        return named
    before_a_comma = [card for card in cards if loose_key(card.name.partition(",")[0]) == loose_key(words)]
    by_name: dict[str, Card] = {}
    for card in before_a_comma or _starting_with(cards, words):
        by_name.setdefault(loose_key(front_face(card.name)), card)
    if len(by_name) > 1:
        raise DeckError(f"{quoted(words)} could be {one_of(quoted(card.name) for card in by_name.values())}")
    return next(iter(by_name.values()), None)


def not_in(place: str, cards: Iterable[Card], name: str) -> DeckError:
    """The error for a name that none of these cards has."""
    reason = f"{quoted(name)} is not in the {place}"
    nearest = get_close_matches(name, [card.name for card in cards], n=1, cutoff=0.5)
    if nearest:
        reason += f"; the nearest is {nearest[0]}"
    return DeckError(reason)


def _library_first(cards: Iterable[Card]) -> list[Card]:
    return sorted(cards, key=lambda card: card.zone != "main")


def _starting_with(cards: list[Card], words: str) -> list[Card]:
    """The cards that have a name which starts with these whole words, or with their singular."""
    spellings = with_singulars(loose_key(words))
    if (_KINDS_OF_CARD | _SETTINGS).intersection(spellings):
        return []
    for spelling in spellings:
        starting = [card for card in cards if spelling in _beginnings(card)]
        if starting and not (starting[0].printed and _is_a_magic_card(spelling)):
            return starting
    return []


def _is_a_magic_card(key: str) -> bool:
    """Whether this is a card's own name, as Shock is, which is then not short for Shock Troops.

    A second half does not count, so "Blood" may be Blood Crypt in spite of Flesh // Blood.
    """
    return any(loose_key(front_face(card.name)) == key for card in table.find([key]).values())


def _beginnings(card: Card) -> set[str]:
    """The first words of its names, run together: "domri", "domris" and "domrisambush" for Domri's Ambush."""
    beginnings = set()
    for name in names_of(card):
        key = name_key(name)
        beginnings |= {loose_key(key[: word.end()]) for word in re.finditer(r"\w+", key)}
    return beginnings
