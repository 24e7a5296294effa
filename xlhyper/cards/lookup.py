"""Finding cards by name: in the table, then in the cache, and then on Scryfall."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from xlhyper.cards import table
from xlhyper.cards.cache import Cache
from xlhyper.cards.facts import CardFacts
from xlhyper.cards.matcher import has_every_face
from xlhyper.cards.names import listed
from xlhyper.cards.rules_text.reader import read_facts

if TYPE_CHECKING:
    from xlhyper.cards.scryfall import Scryfall  # the HTTP modules are slow to import

Progress = Callable[[str], None]


class Found(NamedTuple):
    """Cards by the names that were asked for."""

    cards: dict[str, CardFacts]
    warnings: tuple[str, ...] = ()
    trouble: str = ""
    """Why Scryfall gave no answer, if it was asked."""


def find(
    names: Sequence[str],
    scryfall: "Callable[[], Scryfall] | None" = None,
    progress: Progress = lambda _: None,
    cache_dir: str | os.PathLike[str] | None = None,
) -> Found:
    """The cards of these names. With no `scryfall`, nothing goes online.

    An old answer, or a card's front alone, is better than none.
    """
    found = table.find(names)
    cache = Cache(cache_dir)
    warnings = []
    why = ""
    whole = {name for name, card in found.items() if has_every_face(card, name) and not card.lacks_a_face}
    answers = {name: cache.get(name) for name in names if name not in whole}
    known = {name: answer.card for name, answer in answers.items() if answer and answer.card}
    due = [name for name, answer in answers.items() if not (answer and answer.fresh)]
    if due and scryfall:
        from xlhyper.cards.scryfall import Unavailable

        try:
            client = scryfall()
            catalog = cache.catalog(partial(client.catalog, progress))
            for name, card in client.find(due, catalog, progress):
                cache.put(name, card or known.get(name))
                if card:
                    known[name] = card
        except Unavailable as trouble:
            why = f"Scryfall {trouble}"
            if any(name not in found for name in due):
                warnings.append(
                    f"{why}, so only the cards in xlhyper's table and those seen before are known. {trouble.remedy}."
                )
    found |= {name: read_facts(card) for name, card in known.items()}
    guesses = [f"{name} as {card.name}" for name, card in found.items() if not has_every_face(card, name)]
    if guesses:
        warnings.append(f"Only the part before the slash was found, so check these readings: {listed(guesses)}.")
    return Found(found, tuple(warnings), why)
