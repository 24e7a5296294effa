"""Finding a Yu-Gi-Oh! extra deck that nothing marks.

The card table does not say which monsters belong there. But a list by type runs from monsters to spells and traps,
so monsters that come again after a whole library are its extra deck.
"""

from itertools import groupby

from xlhyper.lists.card_kinds import cards_for
from xlhyper.lists.listing import Entry, Listing, size
from xlhyper.odds.games import RULES

_FEWEST_NAMES = 8  # fewer may be hand traps, which some players list last


def take_unmarked_extra_deck(listing: Listing) -> None:
    """Move an unmarked extra deck out of the library, with any side deck that follows."""
    if any(card.block.zone == "extra" for card in listing.cards):
        return
    main = [card for card in listing.cards if card.zone == "main"]
    monsters = _monsters_that_come_again(main)
    if len({card.name for card in monsters}) < _FEWEST_NAMES:
        return
    first = monsters[0]
    start = main.index(first)
    if "monster" in first.groups or size(main[:start], "main") not in RULES["yugioh"].libraries:
        return
    listing.move(main[start:], "extra")
    listing.warnings.append(
        f"The cards from {first.place.lower()} on were taken as the extra deck, since they start with monsters that "
        "follow the spells and traps of a whole library. If they are shuffled in, list them with the other monsters."
    )


def _monsters_that_come_again(cards: list[Entry]) -> list[Entry]:
    """The second run of monsters, in a list that starts with the first."""
    known = [card for card in cards if cards_for(card.name, "yugioh")]
    runs = [list(run) for _, run in groupby(known, key=_is_a_monster)]
    return runs[2] if len(runs) > 2 and _is_a_monster(known[0]) else []


def _is_a_monster(card: Entry) -> bool:
    return any("Monster" in known.labels for known in cards_for(card.name, "yugioh"))
