"""Cheap mana counts towards the fewest lands, in a list's usual mulligans."""

from itertools import product
from math import comb, prod

import pytest

import xlhyper as x

KARSTENS = [[2, 5], [2, 4], [2, 4]]


def one_land_in_the_opener(helper, can_cast):
    """By trying every hand of 6 Forests, 8 Islands and 12 helpers: the chance that a game starts with a lone land."""
    reaching, lone = 1, 0
    for cards, most in ((7, 5), (6, 4), (5, 4), (4, 7)):
        kept_in_all = 0
        for forests, islands, helpers in product(range(7), range(8), range(8)):
            others, dealt = 7 - forests - islands - helpers, forests + islands
            if others < 0:
                continue
            ways = prod(map(comb, (6, 8, 12, 34), (forests, islands, helpers, others)))
            lands = min(cards, max(dealt - (7 - cards), min(dealt, 3)))
            mana = lands + (helpers if can_cast(forests, islands) else 0)
            if cards == 4 or (mana >= 2 and lands <= most):
                kept_in_all += ways / comb(60, 7)
                lone += reaching * ways / comb(60, 7) if lands == 1 else 0
        reaching *= 1 - kept_in_all
    return ["6 Forest", "8 Island", f"12 {helper}", "34 Craw Wurm"], lone


@pytest.mark.parametrize(
    ("helper", "can_cast"),
    [
        ("Llanowar Elves", lambda forests, islands: forests),
        ("Opt", lambda forests, islands: islands),
        ("Sol Ring", lambda forests, islands: forests + islands),
        ("Generous Ent", lambda forests, islands: forests + islands),
        ("Mox Emerald", lambda forests, islands: True),
        ("Rampant Growth", lambda forests, islands: forests and forests + islands >= 2),
        *((card, lambda forests, islands: False) for card in ("Mox Diamond", "Exploration", "Impulse", "Cultivate")),
    ],
)
def test_a_one_lander_is_kept_with_cheap_mana_that_it_can_cast(helper, can_cast):
    deck, lone = one_land_in_the_opener(helper, can_cast)
    assert x.list_odds(deck, "land=1", keep="usual") == pytest.approx(lone, abs=0.007)


def test_in_commander_two_lands_and_a_signet_are_a_first_seven():
    deck = ["Commander", "1 Borborygmos", "Deck", "20 Gruul Signet", "30 Forest", "49 Craw Wurm"]
    first_seven = sum(x.multi_hyper(99, [30, 20], 7, [2, signets]) for signets in range(1, 6))
    # Such a hand may come later too, after the first was thrown back.
    thrown_back = 1 - x.hyper_between(99, 30, 7, 3, 5) - first_seven
    kept = x.list_odds(deck, "land=2 AND ramp", keep="usual")
    assert first_seven * (1 + thrown_back) < kept < first_seven * (1 + 2 * thrown_back)
    assert x.list_odds(deck, "land=2 AND ramp", keep="lands") < first_seven


def test_a_rule_that_is_given_goes_by_lands_and_the_usual_one_does_not():
    elves = ["12 Llanowar Elves", "32 Centaur Courser", "16 Forest"]
    by_lands = x.mana_castable(60, [12, 16], ["creature G: G", "G"], "2G")
    assert x.list_castable(elves, "Centaur Courser", keep=KARSTENS) == pytest.approx(by_lands, abs=0.005)
    assert x.list_castable(elves, "Centaur Courser") == x.list_castable(elves, "Centaur Courser", keep="usual")
    assert x.list_castable(elves, "Centaur Courser") < by_lands - 0.01


@pytest.mark.parametrize("card", ["Grizzly Bears", "Cultivate", "Dark Ritual"])
def test_a_deck_with_no_cheap_mana_keeps_its_figures(card):
    deck = [f"8 {card}", "28 Centaur Courser", "20 Forest", "4 Swamp"]
    assert x.list_castable(deck) == x.list_castable(deck, keep=KARSTENS)
