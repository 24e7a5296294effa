"""The best mulligans for a goal: their budgets, and their speed beside trying every choice."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement
from math import comb, perm, prod
from operator import add, sub

import xlhyper
from benchmarks.measuring import Line, against, in_turns, seconds_each, within

Counts = tuple[int, ...]

# The label a is the lands, and each other label is a four-of.
BUDGETS = (
    ("A goal over five kinds of card", "abcde", "a>=2 AND b AND c BY TURN 2 AND (d OR e BY TURN 1)", "magic", 1),
    (
        "A goal over seven kinds",
        "abcdefg",
        "4 OF (a>=3, b>=2, c>=2 BY TURN 1, d, e BY TURN 2, f=1, g<2)",
        "magic",
        5,
    ),
    ("A Lorcana goal over three kinds", "abc", "a>=3 AND b AND c BY TURN 2", "lorcana", 1),
)
TRON = "3 OF (tower, mine, plant) OR (2 OF (tower BY TURN 2, mine BY TURN 2, plant BY TURN 2) AND map BY TURN 1)"


def budgets() -> Iterator[Line]:
    for what, labels, goal, game, budget in BUDGETS:
        cases = [(60, [lands] + [4] * (len(labels) - 1), list(labels), goal, 3, "play", game) for lands in (20, 24)]
        yield within(what, seconds_each(xlhyper.mulligan_odds, cases, 3), budget)


def peer() -> Line:
    decks = [((4, 4, 4, maps),) for maps in (2, 3, 4)]
    assert all(_our_tron(*deck) == _every_hand_and_bottom(*deck) for deck in decks)
    ours, theirs = in_turns(_our_tron, _every_hand_and_bottom, decks)
    return against("The best keeps for four kinds of card", ours, "trying every hand and bottom", theirs, 5)


def _our_tron(copies: Counts) -> float:
    return xlhyper.mulligan_odds(60, copies, ["tower", "mine", "plant", "map"], TRON, 3)


def _every_hand_and_bottom(copies: Counts) -> float:
    """Tron on the play, down to four. It counts hands by kind, in integers, and remembers each verdict."""
    deck = (*copies, 60 - sum(copies))
    kinds = range(len(deck))

    def piles(cards: int) -> list[Counts]:
        return [tuple(map(pile.count, kinds)) for pile in combinations_with_replacement(kinds, cards)]

    @cache
    def winning_draws(kept: Counts) -> list[tuple[int, int]]:
        def has_tron(first: int, second: int) -> bool:
            by_two = tuple(map(add, kept, one[first]))
            return all(map(add, by_two[:3], one[second])) or (kept[3] > 0 and by_two[:3].count(0) < 2)

        return [(first, second) for first in kinds for second in kinds if has_tron(first, second)]

    def keeping(hand: Counts, bottoms: list[Counts]) -> int:
        left = tuple(map(sub, deck, hand))
        keeps = (kept for bottom in bottoms if min(kept := tuple(map(sub, hand, bottom))) >= 0)
        return max(sum(left[a] * (left[b] - (a == b)) for a, b in winning_draws(kept)) for kept in keeps)

    one, chance = piles(1), Fraction(0)
    hands = [(hand, ways) for hand in piles(7) if (ways := prod(map(comb, deck, hand)))]
    for bottoms in map(piles, (3, 2, 1, 0)):
        onward, scale = (chance * perm(53, 2)).as_integer_ratio()
        won = sum(ways * max(keeping(hand, bottoms) * scale, onward) for hand, ways in hands)
        chance = Fraction(won, scale * perm(53, 2) * comb(60, 7))
    return float(chance)
