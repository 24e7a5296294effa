"""The player beside perfect play, on real lists. `python -m benchmarks gaps` does this for every list."""

from functools import cache
from random import Random

import pytest

import xlhyper
from tests.support import gaps
from tests.support.shared import SHARED, needs_shared
from xlhyper.analysis import pasted

pytestmark = needs_shared

GAMES = 3_000
LUCK = 0.15  # points, by which so few games may overstate a list's gap
FEW_GAMES = 30  # for a list that needs the full search. They show a broken rule, or very poor play
# Those that are hardest to play: Tron, four lands and rituals, five colors, and bounce lands beside fetchlands.
HARD = ["winners/modern-10", "winners/pauper-07", "winners/pioneer-08", "precons/drc-eternal-might"]


def drawn(folder, count):
    names = sorted(f"{folder}/{path.stem}" for path in (SHARED / folder).glob("*.txt"))
    return Random(35).sample(names, count) if names else []


WINNERS = drawn("winners", 10)
LISTS = list(dict.fromkeys([*HARD, *WINNERS, *drawn("precons", 2), *drawn("drafts", 3)]))


@cache
def read(name):
    return pasted.read(xlhyper.read_deck(SHARED / f"{name}.txt", offline=True), None)


def is_quick(name):
    return not gaps.has_rarer_effects(read(name))


@cache
def on_time(name):
    return gaps.on_time_gaps(read(name), GAMES if is_quick(name) else FEW_GAMES)


@pytest.mark.parametrize("name", LISTS)
def test_a_list_is_played_by_the_rules_and_nearly_perfectly(name):
    average = sum(gap.weight * gap.points for gap in on_time(name))
    assert not any(gap.denied for gap in on_time(name))
    if is_quick(name):
        assert average <= 0.5 + LUCK and max(gap.points for gap in on_time(name)) <= 3
    else:
        assert average <= 100 / FEW_GAMES


def test_nearly_every_cost_of_the_drawn_lists_is_within_a_point():
    points = [gap.points for name in LISTS if name not in HARD and is_quick(name) for gap in on_time(name)]
    assert len([gap for gap in points if gap > 1]) <= 0.02 * len(points) > 0


@pytest.mark.parametrize("name", WINNERS)
def test_curving_out_is_played_by_the_rules_and_nearly_perfectly(name):
    gap = gaps.curve_gap(read(name), GAMES if is_quick(name) else FEW_GAMES)
    if gap is None:
        pytest.skip("this list has no curve")
    assert not gap.denied and gap.points <= (1.5 if is_quick(name) else 200 / FEW_GAMES)
