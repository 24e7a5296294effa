"""Finding cards by name, with no bulk file."""

import os
from collections.abc import Callable, Sequence

from xlhyper.decks.cards.matcher import has_every_face
from xlhyper.decks.names import listed
from xlhyper.decks.printed import Printed

Progress = Callable[[str], None]


def ask(
    names: Sequence[str],
    offline: bool,
    progress: Progress,
    url: str | None,
    cache_dir: str | os.PathLike[str] | None,
    warnings: list[str],
) -> dict[str, Printed]:
    """From the cache, then from Scryfall. An old answer is better than none."""
    from xlhyper.decks.cards.cache import Cache

    cache = Cache(cache_dir)
    answers = {name: cache.get(name) for name in names}
    found = {name: answer.card for name, answer in answers.items() if answer and answer.card}
    due = [name for name, answer in answers.items() if not (answer and answer.fresh)]
    if due and not offline:
        from xlhyper.decks.cards.scryfall import Scryfall, Unavailable  # the HTTP modules are slow to import

        try:
            for name, card in (Scryfall(url) if url else Scryfall()).find(due, progress):
                cache.put(name, card or found.get(name))
                if card:
                    found[name] = card
        except Unavailable as trouble:
            warnings.append(
                f"Scryfall {trouble}, so only basic lands and cards seen before are known. "
                f"{trouble.remedy}, or give a bulk file with --cards."
            )
    if guesses := [f"{name} as {card.name}" for name, card in found.items() if not has_every_face(card, name)]:
        warnings.append(f"Only the part before the slash was found, so check these readings: {listed(guesses)}.")
    return found
