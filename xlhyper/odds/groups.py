"""Several kinds of card that do not overlap, each wanted within its own number of draws."""

from collections.abc import Sequence
from fractions import Fraction
from math import comb
from typing import NamedTuple

from xlhyper.odds import work

_LARGEST_PACKED = 128  # in a larger deck, the integers grow too long to gain by it


class Group(NamedTuple):
    """One kind of card: so many copies, of which `low` to `high` are wanted within so many draws."""

    draws: int
    copies: int
    low: int
    high: int


def all_within_bounds(deck_size: int, groups: Sequence[Group]) -> Fraction:
    """The chance that every group has from `low` to `high` of its copies among its draws."""
    draws = {group.draws for group in groups}
    if len(draws) == 1 and deck_size <= _LARGEST_PACKED:
        return _in_one_hand(deck_size, groups, *draws)
    # ways[n] / scale weighs the hands that satisfy the groups so far and hold n of their cards.
    ways, scale, counted = [1], 1, 0
    seen = min(draws)
    for group in sorted(groups):
        if group.draws > seen:
            ways = _see_more(ways, counted, seen, group.draws)
            scale *= comb(group.draws, seen)
            seen = group.draws
        ways = _add_group(ways, group)
        counted += group.copies
    rest = deck_size - counted
    work.spend(len(ways) * (1 + seen / 20))
    hands = sum(weight * comb(rest, seen - held) for held, weight in enumerate(ways) if weight)
    return Fraction(hands, scale * comb(deck_size, seen))


def _in_one_hand(deck_size: int, groups: Sequence[Group], draws: int) -> Fraction:
    """The chance where all the groups have the same draws, which is quicker to count.

    The hands are counted by how many cards they hold beyond the fewest. Those counts are the digits of one integer,
    so that a group is one multiplication.

    In base 100, three copies are 101³ = 1 03 03 01: the ways to draw 3, 2, 1 and 0 of them. To want one or two is to
    cut off both ends, which leaves 03 03.
    """
    work.spend(5 + len(groups) * (0.5 + draws / 20))
    digit = deck_size + 1  # bits: no count passes 2 ** deck_size
    base = 1 << digit
    kept = (1 << digit * (draws + 1)) - 1  # the digits that a hand has room for
    ways = 1
    spare = draws  # those beyond the fewest that the groups so far must have
    rest = deck_size  # the cards of no group so far
    for _, copies, low, high in groups:
        choices = (base + 1) ** copies
        if high < copies:
            choices &= (1 << digit * max(high + 1, 0)) - 1
        if low > 0:
            if low > spare:
                return Fraction(0)
            choices >>= digit * low
            kept >>= digit * low
            spare -= low
        ways = ways * (choices & kept) & kept
        rest -= copies
    hands = 0
    while ways:
        hands += (ways & (base - 1)) * comb(rest, spare)
        ways >>= digit
        spare -= 1
    return Fraction(hands, comb(deck_size, draws))


def _add_group(ways: list[int], group: Group) -> list[int]:
    """The weights by cards held, once the hands must satisfy one more group."""
    low = max(group.low, 0)
    high = min(group.high, group.copies, group.draws)
    if low > high or not ways:
        return []
    work.spend(2 + len(ways) * (high - low + 1) * (0.1 + max(ways).bit_length() * group.copies / 1e6))
    product = [0] * min(len(ways) + high, group.draws + 1)
    for hits in range(low, high + 1):
        choices = comb(group.copies, hits)
        for held, weight in enumerate(ways[: len(product) - hits], hits):
            product[held] += weight * choices
    return product


def _see_more(ways: list[int], counted: int, seen: int, draws: int) -> list[int]:
    """The weights by cards held, once the cards `seen` have grown to `draws`.

    Cards of the groups already settled may turn up among the further draws, and take up room there.
    """
    steps = min(draws - seen, counted) + 1
    work.spend(len(ways) * (draws / 20 + steps * (0.3 + (max(ways, default=0).bit_length() + draws) / 2500)))
    later = [0] * (min(counted, draws) + 1)
    for held, weight in enumerate(ways):
        # weight × C(counted − held, more) × C(draws − held − more, seen − held), each from the last.
        term = weight * comb(draws - held, seen - held)
        later[held] += term
        for more in range(min(counted - held, draws - seen) if weight else 0):
            term = term * ((counted - held - more) * (draws - seen - more)) // ((more + 1) * (draws - held - more))
            later[held + more + 1] += term
    return later
