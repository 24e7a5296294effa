"""Changes to a library, as in "-2 Forest, +2 Stomping Ground"."""

import re
from collections.abc import Iterable
from dataclasses import replace

from xlhyper.cards.names import quoted, tidy
from xlhyper.lists.model import Card, Columns, Deck, DeckError, TooBig
from xlhyper.lists.naming import card_meant, not_in

LONGEST = 2_000

# A name may hold commas, so it runs up to the next sign and number.
_CHANGE = re.compile(r"([+-]) ?(\d{1,4})x? (.+?)(?:[ ,;]+(?:and )?(?=[+-] ?\d+x? )|[ ,;.]*$)")
_DASHES = str.maketrans("−–", "--")


def read_changes(text: str) -> list[tuple[int, str]]:
    """Each change in a text, as the copies to add and a name. A cut is a negative number."""
    if len(text) > LONGEST:
        raise TooBig(f"changes has {len(text):,} characters, over the limit of {LONGEST:,}")
    left = tidy(text).translate(_DASHES)
    changes = []
    while left:
        match = _CHANGE.match(left)
        if not match:
            raise DeckError(f'{quoted(left)} is no change; write it like "-2 Forest, +2 Stomping Ground"')
        changes.append((int(match[1] + match[2]), match[3]))
        left = left[match.end() :]
    return changes


def changed(deck: Deck, changes: Iterable[tuple[int, str]]) -> Deck:
    """The deck after some changes. Its library may have another size, and a new card has no card data yet."""
    cards = list(deck.cards)
    for more, name in sorted(changes, key=lambda change: change[0] < 0):
        card = _card_to_change(cards, name, more)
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


def _card_to_change(cards: list[Card], name: str, more: int) -> Card | None:
    """The list's card that a change names. A cut can only mean one in the library."""
    if more < 0:
        return card_meant([card for card in cards if card.zone == "main"], name)
    return card_meant(cards, name)
