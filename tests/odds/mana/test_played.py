"""Played figures, their margins and their gains, against exact counts."""

from statistics import fmean

import pytest

import xlhyper as x
from tests.support import card_draw
from tests.support.search import counts
from xlhyper.odds import work
from xlhyper.odds.games import GAMES
from xlhyper.odds.mana import played
from xlhyper.odds.mana.costs import parse_cost
from xlhyper.odds.mana.player.dealing.cheap_mana import HandCard
from xlhyper.odds.mana.player.dealing.keeps import KeptHands
from xlhyper.odds.mana.player.dealing.shuffles import held_in
from xlhyper.odds.mana.player.games import BATCH, EVERY_GAME

ELVES = {"G basic": 8, "R basic": 6, "RG tapped": 5, "RG check": 3, "creature G: G": 6, "": 32}
ASKED = [("R", 1), ("1RR", 2), ("1RR", 3), ("2RG", 3), ("2RG", 4), ("RR", 4)]
QUESTIONS = [(parse_cost(cost).paid, turn) for cost, turn in ASKED]
MEASURE = dict.fromkeys(QUESTIONS, 1 / len(QUESTIONS))
EVERY_EFFECT = {
    **{"G basic": 6, "R basic": 4, "RG typed": 2, "RG from RG": 3, "RG verge": 2, "R+G tapped bounce": 2, "RG fast": 2},
    **{"draw G: 2": 4, "rock 2: C+C": 2, "search 1G: RG tapped": 3, "once R: R+R+R": 2, "": 28},
}


@pytest.fixture(autouse=True)
def _no_limit_on_work():
    with work.apart():
        yield


def arguments(deck):
    return sum(deck.values()), [*deck.values()], [*deck]


def library(deck):
    return counts.library_of(*arguments(deck))


def exact(deck):
    return [float(counts.castable(*arguments(deck), *asked)) for asked in ASKED]


def test_a_shuffle_has_each_card_once_and_each_as_often_at_every_place():
    size = 13
    shuffled = KeptHands((HandCard(is_land=False),) * size, GAMES["magic"], (), 0, 0).shuffles
    by_place = [held_in(shuffled.slot(place), range(size), EVERY_GAME) for place in range(size)]
    for slot in range(size):
        assert sum(cards[slot] for cards in by_place) == EVERY_GAME
    shares = [games.bit_count() / BATCH for cards in by_place for games in cards.values()]
    assert shares == pytest.approx([1 / size] * size**2, abs=0.005)


def test_mulligans_are_as_often_as_a_count_has_them():
    magic = GAMES["magic"]
    shuffled = KeptHands((HandCard(is_land=True),) * 20 + (HandCard(is_land=False),) * 40, magic, magic.keep, 0, 0)
    bottoming = shuffled.lands_to_bottom[0] | shuffled.spells_to_bottom[0]
    assert bottoming.bit_count() / BATCH == pytest.approx(1 - x.hyper_between(60, 20, 7, 2, 5), abs=0.005)


def test_about_one_figure_in_twenty_is_outside_its_margin():
    """With untapped lands of one color, the player can make no mistake."""
    deck = {"R": 17, "": 23}
    questions = [(parse_cost(str(turn)).paid, turn) for turn in (3, 4, 5, 6)]
    truths = [x.mana_castable(*arguments(deck), turn) for _, turn in questions]
    errors = []
    for seed in range(60):
        figures = played.chances(library(deck), questions, 2_000, seed).values()
        errors += [(figure.value - truth) / figure.margin for figure, truth in zip(figures, truths, strict=True)]
    assert 0.01 < fmean(abs(error) > 1 for error in errors) < 0.1 and abs(fmean(errors)) < 0.12


def test_a_deck_with_ramp_is_within_half_a_point_of_its_count():
    figures = played.chances(library(ELVES), QUESTIONS).values()
    assert max(figure.margin for figure in figures) <= 0.005
    assert [figure.value for figure in figures] == pytest.approx(exact(ELVES), abs=0.006)


def test_a_figure_is_the_same_whatever_else_is_asked():
    deck = library(EVERY_EFFECT)
    together = played.chances(deck, [*QUESTIONS, (parse_cost("9RR").paid, 9)])
    assert all(played.chances(deck, [asked]) == {asked: together[asked]} for asked in QUESTIONS)


def gain(after, margin):
    before = played.Version(library(ELVES), MEASURE)
    return before.gain(before.changed_to(library(after)), lambda figure: figure.margin < margin)


@pytest.mark.parametrize("change", [{"G basic": 7, "R basic": 7}, {"RG tapped": 4, "RG": 1}, {"R basic": 7}, {"": 30}])
def test_a_gain_on_the_same_deals_is_the_exact_difference(change):
    found = gain(ELVES | change, 0.002)
    assert found.value == pytest.approx(fmean(exact(ELVES | change)) - fmean(exact(ELVES)), abs=1.5 * found.margin)


def test_no_change_gains_nothing():
    assert gain(ELVES, 0.002).value == 0


@pytest.mark.parametrize(
    ("library", "price", "takes", "looks", "mana", "turn"),
    [
        ((9, 8, 13), 1, 1, 1, 3, 3),
        ((9, 8, 13), 1, 1, 3, 4, 4),
        ((10, 6, 14), 2, 2, 2, 4, 4),
        ((8, 6, 16), 1, 2, 3, 3, 3),
        ((7, 8, 15), 0, 1, 1, 3, 3),
        ((6, 8, 16), 1, 1, 2, 2, 3),  # with mana to spare on the spell's own turn
    ],
)
def test_card_draw_in_a_small_deck_agrees_with_a_count(library, price, takes, looks, mana, turn):
    words = f"draw {price}: {takes} of {looks}"
    chance = x.mana_castable(sum(library), list(library[:2]), ["U", words], mana, turn, keep="none")
    assert chance == pytest.approx(float(card_draw.best_chance(library, price, takes, looks, mana, turn)), abs=0.006)


@pytest.mark.parametrize("ramp", ["treasure 1G: C", "rock 2: W", "search 1G: W tapped", "drop 1G: 1", "once G: G+G"])
@pytest.mark.parametrize("digs", ["1", "1 of 4"])
def test_a_spell_that_also_digs_never_lowers_a_figure(ramp, digs):
    def figures(words):
        deck = [6, 5, 4, 4, 4, 4], ["G basic", "W basic", "GW tapped", "GW check", "creature G: G", words]
        return x.mana_castable(60, *deck, ["3W", "1WW", "4GW", "1W", "5"], [4, 3, 5, 4, 4])

    for plain, digging in zip(figures(ramp), figures(f"{ramp} and draw {digs}"), strict=True):
        assert digging >= plain


def test_a_deck_whose_games_are_far_too_slow_is_refused(monkeypatch):
    monkeypatch.setattr(work, "MOST_PLAYED", 2_000)
    with pytest.raises(x.FormulaError, match="too long to play"):
        x.list_castable(["20 Forest", "4 Llanowar Elves", "4 Rampant Growth", "32 Craw Wurm"], turn=9)


def test_a_deck_with_hundreds_of_different_sources_is_refused():
    rocks = [f"rock {mana}: {color}" for mana in range(1, 42) for color in "WUBRG"]
    with pytest.raises(x.FormulaError, match="too long"):
        x.mana_castable(500, [200, *[1] * len(rocks)], ["G", *rocks], "2G")
