"""The sampled figures of a whole deck, against exact counts."""

from math import inf
from random import Random
from statistics import fmean

import pytest
from xlhyper.odds.mana.sampling import estimates, rare_cards
from xlhyper.odds.mana.sampling.both_players import BothPlayers
from xlhyper.odds.mana.sampling.deals import Pile
from xlhyper.odds.mana.sampling.differences import Version
from xlhyper.odds.mana.sampling.estimates import sampled
from xlhyper.odds.mana.sampling.lines import GameLines
from xlhyper.odds.mana.sampling.rough.batches import cards_in
from xlhyper.odds.mana.sampling.rough.player import RoughDeck
from xlhyper.odds.mana.sampling.sampler import Sampler
from xlhyper.odds.mana.sampling.shuffles import BATCH, EVERY_GAME

import xlhyper as x
from xlhyper.notation.mana_words import read_source
from xlhyper.odds import work
from xlhyper.odds.games import GAMES
from xlhyper.odds.mana import turns
from xlhyper.odds.mana.costs import parse_cost
from xlhyper.odds.mana.library import Library, Row

ELVES = {"G basic": 8, "R basic": 6, "RG tapped": 5, "RG check": 3, "creature G: G": 6, "": 32}
ASKED = [("R", 1), ("1RR", 2), ("1RR", 3), ("2RG", 3), ("2RG", 4), ("RR", 4)]
QUESTIONS = [(parse_cost(cost).paid, turn) for cost, turn in ASKED]
MEASURE = dict.fromkeys(QUESTIONS, 1 / len(QUESTIONS))
LUCK = Random(1).getrandbits(BATCH)
EVERY_EFFECT = {
    **{"G basic": 6, "R basic": 4, "RG typed": 2, "RG from RG": 3, "RG verge": 2, "R+G tapped bounce": 2, "RG fast": 2},
    **{"draw G: 2": 4, "rock 2: C+C": 2, "search 1G: RG tapped": 3, "once R: R+R+R": 2, "": 28},
}


def library(deck, on_the_play=True):
    rows = tuple(Row(count, read_source(words) if words else None) for words, count in deck.items())
    return Library(rows, (on_the_play,), GAMES["magic"], GAMES["magic"].keep)


def exact(deck):
    return [x.mana_castable(sum(deck.values()), [*deck.values()], [*deck], *asked) for asked in ASKED]


def within(margin, questions=QUESTIONS):
    return dict.fromkeys(questions, margin)


def errors_in_margins(seeds, margin):
    truths = dict(zip(QUESTIONS, exact(ELVES), strict=True))
    figures = [item for seed in range(seeds) for item in sampled(library(ELVES), within(margin), seed=seed).items()]
    assert all(0 < figure.margin <= margin for _, figure in figures)
    return [(figure.value - truths[question]) / figure.margin for question, figure in figures]


def test_no_more_than_one_figure_in_twenty_is_outside_its_margin():
    errors = errors_in_margins(20, 0.005)
    assert fmean(abs(error) > 1 for error in errors) <= 0.05 and abs(fmean(errors)) < 0.12


@pytest.mark.parametrize("wins", [lambda won: won & LUCK, lambda won: won | LUCK, lambda _: 0])
def test_a_bad_rough_player_costs_games_and_adds_no_bias(wins, monkeypatch):
    """It makes so many mistakes that none are missed, so the margin is no wider than it must be."""
    play = RoughDeck.play
    monkeypatch.setattr(RoughDeck, "play", lambda *args: {asked: wins(won) for asked, won in play(*args).items()})
    monkeypatch.setattr(estimates, "_BATCHES", 1)
    errors = errors_in_margins(40, 0.035)
    assert 0.015 < fmean(abs(error) > 1 for error in errors) < 0.09 and abs(fmean(errors)) < 0.15


def test_a_figure_is_the_same_whatever_else_is_asked():
    deck = library(EVERY_EFFECT)
    together = sampled(deck, within(0.01))
    assert all(sampled(deck, within(0.01, [asked])) == {asked: together[asked]} for asked in QUESTIONS[::2])


@pytest.mark.parametrize("on_the_play", [True, False])
@work.apart()
def test_both_players_are_dealt_the_same_games(on_the_play):
    """With untapped lands of one color and no mulligan to choose for, the rough player makes no mistake."""
    lands = library({"R": 9, "G": 8, "": 23}, on_the_play)._replace(keep=((0, 7),))
    players = BothPlayers(lands, Pile.of(lands.kinds), QUESTIONS, 3)
    searched = players.searched(range(1024), QUESTIONS)
    assert {asked: won % 2**1024 for asked, won in players.rough(0).items()} == searched


@work.apart()
def test_a_batch_has_the_cards_of_its_single_deals_after_mulligans():
    deck = library(EVERY_EFFECT)._replace(keep=((3, 4), (3, 3), (2, 4)))
    players = BothPlayers(deck, Pile.of(deck.kinds), QUESTIONS, 1)
    by_place = [cards_in(players.batch(1).slot(place), players.pile.slots, EVERY_GAME) for place in range(11)]
    for game in range(0, BATCH, 97):
        rows = [next(row for row, games in cards.items() if games >> game & 1) for cards in by_place]
        deal = players.sampler.deal(BATCH + game)
        assert (sorted(rows[:7]), rows[7:]) == (deal.hand, deal.library)


@work.apart()
def test_leaving_out_unseen_cards_and_beginning_again_change_no_game(monkeypatch):
    awkward = {"R spreads": 1, "RG reveal": 1, "drop G: 1": 2, "mox 0: any takes land": 1, "search 2: RG from any": 2}
    deck = library(EVERY_EFFECT | awkward)
    pile, questions = Pile.of(deck.kinds), [(cost, turn) for cost, _ in QUESTIONS for turn in range(1, 5)]

    def outcomes(rare, patience, wide):
        monkeypatch.setattr(rare_cards, "_RARE", rare)
        monkeypatch.setattr(turns, "_WIDE", wide)
        monkeypatch.setattr(GameLines.__init__, "__defaults__", (patience,))
        return [won for _, won in Sampler(pile, questions, deck.game, deck.keep, 0).games(range(400), (True,))]

    assert outcomes(1, 3, 1) == outcomes(0, inf, inf)


def gain(after, margin=0.001):
    before = Version(library(ELVES), MEASURE)
    return before.gain(before.changed_to(library(after)), lambda figure: figure.margin < margin)


@pytest.mark.parametrize("change", [{"G basic": 7, "R basic": 7}, {"RG tapped": 4, "RG": 1}, {"R basic": 7}, {"": 30}])
def test_a_gain_on_the_same_deals_is_the_exact_difference(change):
    found = gain(ELVES | change, 0.002)
    assert found.value == pytest.approx(fmean(exact(ELVES | change)) - fmean(exact(ELVES)), abs=1.5 * found.margin)


def test_a_gain_does_not_depend_on_work_that_came_before():
    after, before = ELVES | {"G basic": 7, "R basic": 7}, Version(library(ELVES), MEASURE)
    work.start()
    work.spend(work.MOST - 1)
    before.gain(before.changed_to(library(ELVES | {"RG tapped": 4, "RG": 1})), lambda figure: figure.margin < 0.0005)
    assert before.gain(before.changed_to(library(after)), lambda figure: figure.margin < 0.001) == gain(after)
    work.start()


def test_a_deck_whose_games_are_far_too_slow_is_refused():
    colors = ("W", "U", "B", "R", "G", "WU", "UB", "BR", "RG", "GW", "WB", "UR", "BG", "RW", "GU")
    lines = {f"{kind}: {made}": 1 for made in colors for kind in ("once 0", "search 0", "search 1")}
    deck = library(lines | {f"{made} basic": 4 for made in "WUBRG"} | {"draw 0: 7": 20})
    with pytest.raises(work.TooMuchWork):
        sampled(deck, within(0.005, [(parse_cost("9WWWUUUBBBRRRGGG").paid, 9)]))
