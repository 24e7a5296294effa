"""The best chance of so many Islands on a turn, in a deck with one kind of card draw, by trying every draw and choice.

The player sees no card before it is drawn, and cards that go to the bottom are not seen again. There is no mulligan.
It shares no code with the package.
"""

from fractions import Fraction
from functools import cache
from itertools import product
from math import comb, prod


def hands(library, cards):
    """Each way to take so many cards from a library of lands, card draw and blanks: its chance, they, and the rest."""
    for taken in product(*(range(copies + 1) for copies in library)):
        if sum(taken) == cards:
            rest = tuple(copies - count for copies, count in zip(library, taken, strict=True))
            yield Fraction(prod(map(comb, library, taken)), comb(sum(library), cards)), taken, rest


def best_chance(library, price, takes, looks, mana, last_turn):
    """On the play. The card draw costs `price`, and `takes` so many of the cards that it `looks` at."""

    @cache
    def in_a_turn(turn, library, in_play, untapped, has_dropped, lands, spells):
        if turn == last_turn and untapped >= mana:
            return 1
        options = [next_turn(turn, library, in_play, lands, spells) if turn < last_turn else 0]
        if lands and not has_dropped:
            options.append(in_a_turn(turn, library, in_play + 1, untapped + 1, True, lands - 1, spells))
        if spells and untapped >= price:
            after = 0
            for chance, seen, rest in hands(library, looks):
                state = turn, rest, in_play, untapped - price, has_dropped
                picks = [taken for _, taken, _ in hands(seen, takes)]
                after += chance * max(in_a_turn(*state, lands + pick[0], spells - 1 + pick[1]) for pick in picks)
            options.append(after)
        return max(options)

    def next_turn(turn, library, in_play, lands, spells):
        return sum(
            chance * in_a_turn(turn + 1, rest, in_play, in_play, False, lands + card[0], spells + card[1])
            for chance, card, rest in hands(library, 1)
        )

    return sum(chance * in_a_turn(1, rest, 0, 0, False, hand[0], hand[1]) for chance, hand, rest in hands(library, 7))
