"""LANDS_SUGGESTED and HYPER_DRAWS_MEAN."""

from fractions import Fraction
from itertools import combinations

import pytest

import xlhyper as x


@pytest.mark.parametrize(
    ("arguments", "published"),
    [
        ((60, 3), 19.59 + 5.7),
        ((80, 2.5, 6, "magic", 1), 80 / 60 * (19.59 + 4.75 + 0.27) - 1.68),
        ((59, 3, 0, "brawl"), 59 / 60 * (19.59 + 5.7 + 0.27)),
        ((99, 3.2, 10, "commander", 1), 99 / 60 * (19.59 + 6.08 + 0.27) - 2.8 - 1.35),
    ],
)
def test_karstens_fit(arguments, published):
    assert x.lands_suggested(*arguments) == pytest.approx(published, abs=1e-12)


@pytest.mark.parametrize(("copies", "hits"), [(1, 1), (3, 1), (4, 3), (9, 9)])
def test_the_mean_draws_equal_every_shuffle(copies, hits):
    places = [shuffle[hits - 1] for shuffle in combinations(range(1, 10), copies)]
    assert x.hyper_draws_mean(9, copies, hits) == float(Fraction(sum(places), len(places)))


def test_too_few_copies_are_never_found():
    with pytest.raises(x.FormulaError) as raised:
        x.hyper_draws_mean(60, 1, 2)
    assert raised.value.code == "#N/A"
