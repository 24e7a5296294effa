"""Changes to a library, as in "-2 Forest, +2 Stomping Ground"."""

import re
from collections.abc import Iterable
from dataclasses import replace
from difflib import get_close_matches

from xlhyper.cards.names import front_face, loose_key, quoted, tidy
from xlhyper.lists.model import Card, Columns, Deck, DeckError, TooBig

LONGEST = 2_000

# A name may hold commas, so it runs up to the next sign and number.
_CHANGE = re.compile(r"([+-]) ?(\d{1,4})x? (.+?)(?:[ ,;]+(?:and )?(?=[+-] ?\d+x? )|[ ,;.]*$)")
_DASHES = str.maketrans("−–", "--")


def read_changes(text: str) -> list[tuple[int, str]]:
    """Copies more or fewer, and a name."""
    if len(text) > LONGEST:
        raise TooBig(f"changes has {len(text):,} characters, over the limit of {LONGEST:,}")
    left, changes = tidy(text).translate(_DASHES), []
    while left:
        if not (match := _CHANGE.match(left)):
            raise DeckError(f'{quoted(left)} is no change; write it like "-2 Forest, +2 Stomping Ground"')
        changes.append((int(match[1] + match[2]), match[3]))
        left = left[match.end() :]
    return changes


def names_of(card: Card) -> list[str]:
    """As the list spells it, as it is printed, by its front alone, and by its passcode."""
    names = [card.name, *([card.printed.name] if card.printed else [])]
    return list(dict.fromkeys([*names, *map(front_face, names), *(card.kind.names if card.kind else ())]))


def card_named(cards: Iterable[Card], name: str) -> Card | None:
    """The first that has this name, in the library if it is there. "Islands" will do for Island."""
    key, cards = loose_key(name), sorted(cards, key=lambda card: card.zone != "main")
    for spelling in (key, key.removesuffix("s")):
        for card in cards:
            if spelling in map(loose_key, names_of(card)):
                return card
    return None


def not_in(place: str, cards: Iterable[Card], name: str) -> DeckError:
    nearest = get_close_matches(name, [card.name for card in cards], n=1, cutoff=0.5)
    return DeckError(f"{quoted(name)} is not in the {place}" + "".join(f"; the nearest is {near}" for near in nearest))


def changed(deck: Deck, changes: Iterable[tuple[int, str]]) -> Deck:
    """The library may change its size here. A card that is new to the list has no card data yet."""
    cards = list(deck.cards)
    for more, name in sorted(changes, key=lambda change: change[0] < 0):
        card = card_named(cards, name)
        if card and card.zone == "main":
            if card.count + more < 0:
                raise DeckError(f"changes takes out {-more} of {card.name}, but the library has {card.count}")
            cards[cards.index(card)] = replace(card, count=card.count + more)
        elif more < 0:
            raise not_in("library", deck.library, name)
        else:
            new = card or Card(name, more, columns=Columns(is_land=None if deck.is_magic else False))
            cards.append(replace(new, count=more, zone="main"))
    return replace(deck, cards=tuple(cards))
