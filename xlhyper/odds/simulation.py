"""Dealing hands at random: a check that shares no maths with the exact counts."""

from random import Random

from xlhyper.odds import work


def hands_that_hit(deck_size: int, copies: int, draws: int, hits: int, trials: int, seed: int) -> int:
    """Deal so many hands, and count those with `hits` or more of the copies."""
    work.spend(trials * (draws + 2) // 7)
    random = Random(seed).random
    cards_left = range(deck_size, deck_size - draws, -1)
    successes = 0
    for _ in range(trials):
        copies_left = copies
        for cards in cards_left:
            if random() * cards < copies_left:
                copies_left -= 1
        if copies - copies_left >= hits:
            successes += 1
    return successes
