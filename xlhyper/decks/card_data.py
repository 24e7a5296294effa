"""Card data for a deck, from a bulk file or from wherever else it can be had."""

import os
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from xlhyper.cards import lookup
from xlhyper.cards.lookup import Found, Progress
from xlhyper.cards.rules_text.reader import read_facts
from xlhyper.decks.bulk import find_in_file
from xlhyper.lists.card_data import filled_in
from xlhyper.lists.model import Deck

if TYPE_CHECKING:
    from xlhyper.cards.scryfall import Scryfall


def with_card_data(
    deck: Deck,
    *,
    cards: str | os.PathLike[str] | None = None,
    offline: bool = False,
    progress: Progress | None = None,
    scryfall_url: str | None = None,
    cache_dir: str | os.PathLike[str] | None = None,
) -> Deck:
    """Fill in the Magic cards whose `land` is None, and renew those `from_card_data`. What the user has stated stays.

    Blanks in a user's table are filled as well: the colors of a land that gives none, the costs where the table gives
    no cost at all, and the `mana` of each card whose row agrees with card data.
    """
    tell = progress or (lambda _: None)

    def find(names: Sequence[str], is_needed: bool) -> Found:
        if cards is None:
            may_ask = is_needed and deck.online and not offline
            return lookup.find(names, partial(_scryfall, scryfall_url) if may_ask else None, tell, cache_dir)
        tell(f"Reading card data from {os.fspath(cards)}")
        return Found({name: read_facts(card) for name, card in find_in_file(cards, names).items()})

    return filled_in(deck, find)


def _scryfall(url: str | None) -> "Scryfall":
    from xlhyper.cards.scryfall import Scryfall  # the HTTP modules are slow to import

    return Scryfall(url)
