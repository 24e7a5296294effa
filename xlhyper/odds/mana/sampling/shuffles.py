"""The luck of numbered games, a batch at a time.

A shuffle is a run of *picks*: the first card is one of all the cards, the second one of those that are left, and so
on. Each hand of a run of mulligans has its own picks, and whichever is kept, the library goes on with the same ones.

A batch's picks at one place are a few long integers, one for each binary digit, in which bit g belongs to game g. So
one operation works on every game at once. Three games that pick 2, 0 and 3 are (0b100, 0b101).
"""

import struct
from functools import lru_cache
from random import Random

BATCH = 1 << 15  # games
EVERY_GAME = (1 << BATCH) - 1
RUN = 512  # games whose picks are spelled out together

Digits = tuple[int, ...]  # the lowest first


@lru_cache(maxsize=512)
def picks(seed: int, batch: int, mulligans: int, place: int, size: int) -> Digits:
    """One that is too high is picked again. So libraries of nearly one size share most of their picks."""
    random, highest = Random(f"{seed} {batch} {mulligans} {place}"), size - place - 1
    digits, waiting = [0] * highest.bit_length(), EVERY_GAME
    while waiting:
        tried, too_high = [random.getrandbits(BATCH) for _ in digits], 0
        for at, digit in enumerate(tried):
            too_high = too_high & digit if highest >> at & 1 else too_high | digit
        too_high &= waiting
        good, waiting = waiting ^ too_high, too_high
        digits = [digit | new & good for digit, new in zip(digits, tried)]
    return tuple(digits)


@lru_cache(maxsize=2048)
def picks_of_run(seed: int, run: int, mulligans: int, place: int, size: int) -> tuple[int, ...]:
    """The same, as a number for each game."""
    batch, first = divmod(run * RUN, BATCH)
    numbers = 0
    for at, digit in enumerate(picks(seed, batch, mulligans, place, size)):
        numbers += int("000".join(f"{digit >> first & (1 << RUN) - 1:b}"), 16) << at  # each bit becomes sixteen
    return struct.unpack(f"<{RUN}H", numbers.to_bytes(2 * RUN, "little"))
