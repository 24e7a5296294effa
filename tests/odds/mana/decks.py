"""Small random decks that use every word."""

import itertools
from random import Random

from tests.support.search import counts

SIMPLE = [
    *("W", "U", "WU", "C", "none", "any", "WU tapped", "W tapped", "C tapped", "WU fast", "W fast 1", "U fast 0"),
    *("WU slow", "U slow 1", "W or U", "W or WU tapped", "C or U tapped", "U or WB slow 1", "none or W fast 1"),
]
TYPED = ["W basic", "U basic", "WU typed", "B basic", "WU typed tapped", "W typed or WU typed tapped"]
CONDITIONAL = [
    *("WU check", "U check B", "WU typed battle", "W battle 1", "WU reveal", "WB reveal", "WU verge", "UB verge"),
    *("UW verge tapped", "C+C", "W+U tapped", "WU verge or B basic"),
]
# By price, since the plain search knows no rule for a tie at the bottom.
RAMP = [
    ["once 0: any", "rock 0: W", "creature 0: U"],
    ["rock 1: C+C", "creature W: any", "once U: U+U+U", "search 1: U to hand", "search W: WU", "rock {W/U}: W tapped"],
    ["rock 2: WU", "search 1W: U", "search 1U: WU tapped", "search 2: W tapped and U to hand", "once 1W: W+W+U"],
]


def small_deck(kind, seed):
    """The copies of each card, and the rest of a call's arguments."""
    rng = Random(f"{kind} {seed}")
    if kind == "simple":
        cards = rng.sample(SIMPLE, rng.randint(2, 4))
    else:
        cards = [rng.choice(TYPED), *rng.sample(CONDITIONAL if kind == "conditional" else SIMPLE + CONDITIONAL, 2)]
        cards += [rng.choice(SIMPLE + TYPED)] if kind == "conditional" else map(rng.choice, rng.sample(RAMP, 2))
    deck = {card: rng.randint(1, 2 if kind == "ramp" else 3) for card in cards}
    turn = rng.choice([1, 2, 2, 3, 3] if kind == "ramp" else [1, 2, 3, 3, 4, 4])
    deck[""] = max(rng.randint(0, 5), 7 + turn - sum(deck.values()))
    mana = max(1, turn + rng.choice([0, 0, 1, 1, 2, -1] if kind == "ramp" else [0, 0, 0, -1]))
    symbols = rng.choices(["W", "W", "U", "U", "{W/U}", "B" if seed % 5 == 0 else "W"], k=rng.randint(0, min(mana, 3)))
    cost = f"{mana - len(symbols)}{''.join(symbols)}"
    keep = rng.choice(["none", None, [[5, 5], [3, 3], [2, 4]]])
    return deck, (cost, turn, rng.choice(["play", "play", "draw", "average"]), rng.choice(["magic", "commander"]), keep)


def arguments(deck, spell):
    return sum(deck.values()), list(deck.values()), list(deck), *spell


def telling_decks(kind, count):
    """The first so many whose answer is neither 0 nor 1, and a few of the others."""
    decks = ((seed, small_deck(kind, seed)) for seed in itertools.count())
    kept = (deck for seed, deck in decks if seed % 10 == 0 or 0 < counts.castable(*arguments(*deck)) < 1)
    return itertools.islice(kept, count)
