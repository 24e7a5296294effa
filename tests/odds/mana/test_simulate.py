"""MANA_SIMULATE, against the count and against a separate search."""

from math import sqrt
from random import Random
from statistics import fmean

import pytest

import xlhyper as x
from tests.odds.mana.decks import CONDITIONAL, RAMP, SIMPLE, TYPED, arguments, telling_decks
from tests.support import plain_search
from tests.support.search import counts, perfect_play
from tests.support.search.single_games import one_by_one
from tests.support.shared import cases
from xlhyper.notation.mana_words import read_source
from xlhyper.odds import work
from xlhyper.odds.mana.costs import parse_cost
from xlhyper.odds.mana.player import on_time
from xlhyper.odds.mana.player.dealing.deals import deal_pile
from xlhyper.odds.mana.player.dealing.piles import pile_of
from xlhyper.odds.mana.player.games import first_games

CANTRIPS = (60, [8, 8, 4, 4, 4, 2], ["U basic", "R basic", "UR tapped", "draw U: 1 of 2", "draw 1R: 2", "rock 2: C"])


def error(chance, games):
    return sqrt(chance * (1 - chance) / games)


@pytest.mark.parametrize("deck", cases("mana_sampled.json"), ids=lambda deck: deck["deck"])
def test_whole_decks(deck):
    costs, turns, known = ([figure[key] for figure in deck["figures"]] for key in ("cost", "turn", "chance"))
    rules = deck["going"], deck["game"], None, 10_000
    ours = x.mana_simulate(deck["deck_size"], deck["counts"], deck["produces"], costs, turns, *rules)
    slack = 0.02 if "note" in deck else 0.003
    assert ours == [pytest.approx(p, abs=3 * error(p, 1 / (1 / 10_000 + 1 / deck["games"])) + slack) for p in known]


@pytest.mark.parametrize("kind", ["simple", "conditional", "ramp"])
def test_it_is_never_over_the_count_and_is_mostly_the_same(kind):
    """These decks have a dozen odd cards, so knowing the draws is worth more than in a real one."""
    gaps = []
    for deck, spell in telling_decks(kind, 30):
        exact = float(counts.castable(*arguments(deck, spell)))
        gaps.append(exact - x.mana_simulate(*arguments(deck, spell), 10_000))
        assert gaps[-1] >= -4 * error(exact, 10_000), (deck, spell)
    assert fmean(gaps) < 0.01


def test_its_error_shrinks_with_the_root_of_the_games():
    call = (60, [12, 10, 6], ["G", "RG tapped", "creature G: G"], "3R", 3, "play", "magic", None)
    exact = float(counts.castable(*call))
    for games in (50, 800):
        typical = sqrt(fmean((share - exact) ** 2 for share in x.mana_simulate(*call, games, range(100))))
        assert 0.7 < typical / error(exact, games) < 1.3


def test_a_cell_of_a_range_is_what_it_would_be_alone_in_any_order_of_rows():
    size, copies, produces = CANTRIPS
    grid = x.mana_simulate(*CANTRIPS, [["UR"], ["2RR"], ["0"]], [[0, 2, 4, 6]], "average", games=300)
    alone = [
        [x.mana_simulate(size, copies[::-1], produces[::-1], cost, turn, "average", games=300) for turn in (0, 2, 4, 6)]
        for cost in ("UR", "2RR", "0")
    ]
    assert grid == alone and grid[2] == [1, 1, 1, 1]
    assert x.mana_simulate(*CANTRIPS, "2RR", games=300, seed=1) != x.mana_simulate(*CANTRIPS, "2RR", games=300)


def test_free_card_draw_is_a_smaller_deck():
    """With no mulligan, a card that replaces itself at no cost might as well not be there."""
    thinned = x.mana_castable(48, 16, "U", "2U", keep="none")
    sampled = x.mana_simulate(60, [16, 12], ["U", "draw 0: 1"], "2U", keep="none", games=5000)
    assert sampled == pytest.approx(thinned, abs=3 * error(thinned, 5000))


def test_card_draw_must_be_paid_for():
    """With no blue mana it is a blank."""
    blank = x.mana_castable(60, 20, "R", "3R")
    sampled = x.mana_simulate(60, [20, 20], ["R", "draw U: 3"], "3R", games=4000)
    assert sampled == pytest.approx(blank, abs=3 * error(blank, 4000))


def test_a_library_may_be_drawn_to_its_end():
    assert x.mana_simulate(12, [4, 8], ["U", "draw 0: 2 of 5"], "3U", 5, keep="none", games=200) > 0.95


@pytest.mark.parametrize(("games", "words"), [(0, "1 or more"), (10**9, "fewer games")])
def test_impossible_numbers_of_games(games, words):
    with pytest.raises(x.FormulaError, match=words):
        x.mana_simulate(60, 24, "U", "U", games=games)


@work.apart()
def test_each_dealt_game_is_won_only_if_a_plain_search_wins_it():
    """With mulligans, in decks with too many kinds of card to count. The tests' quick search loses no line either."""
    asked = {(cost, turn): (parse_cost(cost).paid, turn) for cost in ("W", "1UU", "2WU", "4B") for turn in range(1, 5)}
    for seed in range(4):
        rng = Random(seed)
        cards = [*rng.sample(SIMPLE, 3), *rng.sample(TYPED, 3), *rng.sample(CONDITIONAL, 3), *map(rng.choice, RAMP), ""]
        words = {read_source(card) if card else None: card for card in cards}
        library = counts.library_of(2 * len(cards), [2] * len(cards), cards, "play", "commander")
        deals = deal_pile(library, pile_of(library.kinds), seed, games=first_games(8))
        played, searched = on_time.paying(deals, asked.values()), perfect_play.paying(deals, list(asked.values()))
        named = [words[card.source] for card in deals.cards]
        for game, (deal, drawn) in enumerate(one_by_one(deals, 4)):
            hand = [named[row] for row in deal.hand[: deal.lands + deal.kept.spells]]
            start, draws = plain_search.start(hand, deal.kept.lands), [named[row] for row in drawn]
            for (cost, turn), question in asked.items():
                wins = plain_search.wins(start, draws[:turn], cost)
                assert played[question] >> game & 1 <= searched[question] >> game & 1 == wins, (hand, draws, cost, turn)
