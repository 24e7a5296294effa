from decimal import Decimal, localcontext
from fractions import Fraction
from itertools import combinations, product
from math import comb

import pytest
from hypothesis import given
from hypothesis import strategies as st

import xlhyper as x
from tests.support.brute_force import share


@st.composite
def hands(draw, largest=11):
    deck = draw(st.integers(0, largest))
    return deck, draw(st.integers(0, deck)), draw(st.integers(0, deck))


def hits_in_every_hand(deck, copies, draws):
    return [sum(card < copies for card in hand) for hand in combinations(range(deck), draws)]


def test_every_tiny_deck_equals_dealing_every_hand():
    for deck in range(9):
        for hand in product([deck], range(deck + 1), range(deck + 1)):
            dealt = hits_in_every_hand(*hand)
            for k in range(-1, deck + 2):
                assert x.hyper_exact(*hand, k) == float(share(n == k for n in dealt))
                assert x.hyper_atleast(*hand, k) == float(share(n >= k for n in dealt))
                assert x.hyper_atmost(*hand, k) == float(share(n <= k for n in dealt))


@given(hands(), st.integers(-1, 12), st.none() | st.integers(-1, 12))
def test_between(hand, low, high):
    dealt = hits_in_every_hand(*hand)
    assert x.hyper_between(*hand, low, high) == float(share(low <= n and (high is None or n <= high) for n in dealt))


@given(hands(400), st.integers(0, 200), st.integers(0, 200))
def test_large_decks_equal_the_textbook_sum(hand, low, width):
    deck, copies, draws = hand
    ways = sum(comb(copies, k) * comb(deck - copies, draws - k) for k in range(low, min(low + width, draws) + 1))
    assert x.hyper_between(*hand, low, low + width) == ways / comb(deck, draws)


@given(hands())
def test_mean_and_spread(hand):
    dealt = hits_in_every_hand(*hand)
    mean = share(dealt)
    variance = share((n - mean) ** 2 for n in dealt)
    assert (x.hyper_mean(*hand), x.hyper_variance(*hand)) == (float(mean), float(variance))
    with localcontext(prec=60):
        assert x.hyper_stdev(*hand) == float((Decimal(variance.numerator) / variance.denominator).sqrt())


@given(hands(5), st.integers(-1, 6))
def test_the_shortcut_puts_each_card_back(hand, k):
    deck, copies, draws = hand
    dealt = [sum(card < copies for card in cards) for cards in product(range(deck), repeat=draws)]
    assert x.hyper_binomial_exact(*hand, k) == float(share(n == k for n in dealt))
    assert x.hyper_binomial_atleast(*hand, k) == float(share(n >= k for n in dealt))


@given(hands())
def test_table(hand):
    dealt = hits_in_every_hand(*hand)
    rows = [
        [k, *(float(share(map(test, dealt))) for test in (k.__eq__, k.__le__, k.__ge__))]
        for k in range(min(hand[1:]) + 1)
    ]
    assert x.hyper_table(*hand) == [["Hits", "Exactly", "At least", "At most"], *rows]


@given(hands(9), st.integers(-1, 5), st.integers(0, 20))
def test_needed_is_the_first_that_meets_the_target(hand, hits, twentieths):
    deck, other, _ = hand
    target = Fraction(twentieths, 20)
    enough = [n for n in range(deck + 1) if share(k >= hits for k in hits_in_every_hand(deck, n, other)) >= target]
    for needed in (x.hyper_copies_needed, x.hyper_draws_needed):  # copies and draws can trade places
        if enough:
            assert needed(deck, other, hits, float(target)) == enough[0]
        else:
            with pytest.raises(x.FormulaError, match="reaches the target") as raised:
                needed(deck, other, hits, float(target))
            assert raised.value.code == "#N/A"


def test_simulation_agrees_within_its_error_and_repeats_with_its_seed():
    exact = 1 - (comb(36, 7) + 24 * comb(36, 6)) / comb(60, 7)
    first, again, other = (x.hyper_simulate(60, 24, 7, 2, seed=seed) for seed in (1, 1, 2))
    assert first == again != other
    assert abs(first - exact) < 4 * (exact * (1 - exact) / 50_000) ** 0.5


@pytest.mark.parametrize(("arguments", "unseen"), [((9,), 47), ((9, 1), 46), ((9, 1, 47), 47), ((4, 3, 20), 20)])
def test_poker_outs(arguments, unseen):
    outs, to_come = (*arguments, 2)[:2]
    assert x.poker_outs(*arguments) == float(share(n > 0 for n in hits_in_every_hand(unseen, outs, to_come)))
