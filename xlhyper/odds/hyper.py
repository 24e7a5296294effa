"""One kind of card: the hypergeometric distribution, and the binomial shortcut to it."""

from collections.abc import Iterator, Sequence
from math import comb, isqrt

from xlhyper.odds import work

# Hands that succeed, and all hands. Unreduced, as a Fraction would cost more than the count itself.
Ratio = tuple[int, int]

_CHEAP_MARGIN = 30


def smallest_margin(deck_size: int, copies: int, draws: int) -> int:
    """The least of copies, other cards, draws and undrawn cards: what the work grows with."""
    return min(copies, deck_size - copies, draws, deck_size - draws)


def at_least(deck_size: int, copies: int, draws: int, hits: int) -> Ratio:
    """The chance of drawing `hits` or more of the copies."""
    return between(deck_size, copies, draws, hits, draws)


def between(deck_size: int, copies: int, draws: int, low: int, high: int) -> Ratio:
    """The chance of drawing from `low` to `high` of the copies."""
    # Sweeps call this for every cell, so it spells out min() and max().
    fewest = copies + draws - deck_size
    # Copies and draws can trade places. The one nearer to 0 or the whole deck keeps the numbers small.
    if (copies < draws) == (fewest < 0):
        copies, draws = draws, copies
    most = copies if copies < draws else draws
    if fewest < 0:
        fewest = 0
    if low < fewest:
        low = fewest
    if high > most:
        high = most
    if low > high:
        return 0, 1
    inside = high - low + 1
    margin = most - fewest
    outside = margin + 1 - inside
    if not outside:
        return 1, 1
    if margin > _CHEAP_MARGIN:
        work.spend(_cost(deck_size, margin, min(inside, outside)))
    hands = comb(deck_size, draws)
    if inside <= outside:
        return _hands(deck_size - copies, copies, draws, low, high), hands
    ways = hands
    if low > fewest:
        ways -= _hands(deck_size - copies, copies, draws, fewest, low - 1)
    if high < most:
        ways -= _hands(deck_size - copies, copies, draws, high + 1, most)
    return ways, hands


def _hands(others: int, copies: int, draws: int, low: int, high: int) -> int:
    """Hands with `low` to `high` hits. Each term follows from the last by a ratio that divides exactly."""
    total = term = comb(copies, low) * comb(others, draws - low)
    spare = others - draws
    while low < high:
        rise = (copies - low) * (draws - low)
        low += 1
        term = term * rise // (low * (spare + low))
        total += term
    return total


def _cost(deck_size: int, margin: int, terms: int) -> float:
    """The work of adding up so many terms."""
    bits = margin * ((deck_size // max(margin, 1)).bit_length() + 1)
    return (terms + margin / 10) * (0.2 + bits / 2500)


def between_by_draws(deck_size: int, copies: int, draws: Sequence[int], low: int, high: int) -> list[float]:
    """The chances of `between`, to the last bit, for each number of draws. All take the work of the largest."""
    if low > high:
        return [0.0] * len(draws)
    most = max(draws)
    places = comb(deck_size, copies)
    ways = _reached(deck_size, copies, most, low, places)
    if high < copies:
        ways = [enough - over for enough, over in zip(ways, _reached(deck_size, copies, most, high + 1, places))]
    return [1.0 if ways[seen] is places else ways[seen] / places for seen in draws]


def _reached(deck_size: int, copies: int, most: int, hits: int, places: int) -> list[int]:
    """Count the `places` that the copies can lie in so that `hits` or more are drawn, for 0 to `most` draws.

    Each draw adds the ways in which that very card is the last hit wanted. The second of 3 copies in 5 cards is
    card 2 in 1 × 3 ways, card 3 in 2 × 2 and card 4 in 3 × 1: places for the copy before it, times for the one after.

    >>> _reached(5, 3, 5, 2, places=10)
    [0, 0, 3, 7, 10, 10]
    """
    if not 0 < hits <= min(copies, most):
        return [places if hits <= 0 else 0] * (most + 1)
    certain = deck_size - copies + hits
    ways = [0] * hits
    total = 0
    term = comb(deck_size - hits, copies - hits)
    for card in range(hits, min(most + 1, certain)):
        total += term
        ways.append(total)
        term = term * (card * (certain - card)) // ((card - hits + 1) * (deck_size - card))
    return ways + [places] * (most + 1 - len(ways))


def distribution(deck_size: int, copies: int, draws: int) -> Iterator[Ratio]:
    """The chance of 0 hits, 1 hit and so on up to min(copies, draws), all over the same denominator."""
    fewest = max(0, copies + draws - deck_size)
    if (copies < draws) == (fewest == 0):
        copies, draws = draws, copies
    margin = smallest_margin(deck_size, copies, draws)
    work.spend(fewest * 5 + _cost(deck_size, margin, 3 * margin))
    others = deck_size - copies
    hands = comb(deck_size, draws)
    for _ in range(fewest):
        yield 0, hands
    term = _hands(others, copies, draws, fewest, fewest)
    for hits in range(fewest, min(copies, draws) + 1):
        yield term, hands
        term = term * ((copies - hits) * (draws - hits)) // ((hits + 1) * (others - draws + hits + 1))


def variance(deck_size: int, copies: int, draws: int) -> Ratio:
    """The variance of the number of hits."""
    if deck_size < 2:
        return 0, 1
    return draws * copies * (deck_size - copies) * (deck_size - draws), deck_size**2 * (deck_size - 1)


def square_root(top: int, bottom: int) -> Ratio:
    """The square root of a ratio, close enough to round to the same double as the true one."""
    scale = 1 << (64 + bottom.bit_length())
    root = isqrt(top * scale * scale // bottom)
    if root * root * bottom == top * scale * scale:
        return 2 * root, 2 * scale
    return 2 * root + 1, 2 * scale  # half a unit more, so that a root which was cut short is never taken for a tie


def with_replacement(deck_size: int, copies: int, draws: int, low: int, high: int) -> Ratio:
    """The chance of `low` to `high` hits if each card were put back."""
    others = deck_size - copies
    if not copies or not others:
        sure_hits = draws if copies else 0
        return (1, 1) if low <= sure_hits <= high else (0, 1)
    low = max(low, 0)
    high = min(high, draws)
    if low > high:
        return 0, 1
    by_complement = high == draws and low <= draws - low
    if by_complement:
        low, high = 0, low - 1
    bits = draws * deck_size.bit_length()
    work.spend((high - low + 2) * (0.3 + bits / 2500) + bits**1.6 / 20_000 + min(low, draws - low) ** 2 / 2000)
    total = 0
    term = comb(draws, low) * copies**low * others ** (draws - low)
    for hits in range(low, high + 1):
        total += term
        term = term * ((draws - hits) * copies) // ((hits + 1) * others)
    deals = deck_size**draws
    ways = deals - total if by_complement else total
    return ways, deals
