"""MANA_CASTABLE and MANA_COLORS, and the tests' own count, against a plain search of every deal and line."""

from itertools import combinations
from math import comb, prod
from random import Random

import pytest

import xlhyper as x
from tests.odds.mana.decks import RAMP, arguments, small_deck, telling_decks
from tests.support import brute_force, plain_search
from tests.support.search import counts
from tests.support.shared import cases
from xlhyper.odds.mana.costs import parse_cost
from xlhyper.odds.mana.exact.castable import countable
from xlhyper.odds.mana.exact.payments import Lands, sets_that_pay


def is_counted(arguments):
    return countable(counts.library_of(*arguments[:3])) is not None


def test_the_known_cases_hold_to_the_last_bit_where_they_are_counted():
    known = cases("mana_exact.json")
    assert [float(counts.castable(*case["args"])) for case in known] == [case["value"] for case in known]
    assert 5 < sum(is_counted(case["args"]) for case in known) < len(known)
    for case in known:
        expected = case["value"] if is_counted(case["args"]) else pytest.approx(case["value"], abs=0.01)
        assert x.mana_castable(*case["args"]) == expected, case


@pytest.mark.parametrize("kind", ["simple", "conditional", "ramp"])
def test_the_count_equals_every_deal_and_line(kind):
    for deck, spell in telling_decks(kind, 30):
        expected = plain_search.castable(deck, *spell)
        assert counts.castable(*arguments(deck, spell)) == expected, (deck, spell)
        if kind == "simple":
            assert x.mana_castable(*arguments(deck, spell)) == float(expected), (deck, spell)


DOWN_TO_FOUR = [[7, 7], [6, 6], [5, 5]]


@pytest.mark.parametrize(
    ("deck", "spell"),
    [
        # The verge that paid for the search is spent, though the land that was found wakes it.
        ({"UB verge": 3, "search 1: U": 2, "W basic": 1, "": 5}, ("1B", 2, "play", "magic", "none")),
        ({"WU fast": 3, "W": 3, "search W: W tapped": 2, "": 4}, ("3U", 3, "play", "magic", "none")),
        ({"WU reveal": 3, "W basic": 2, "search 1: U to hand": 2, "": 4}, ("1U", 2, "draw", "magic", None)),
        ({"W": 5, "WU tapped": 3, "": 5}, ("3W", 4, "play", "magic", DOWN_TO_FOUR)),
        ({"W": 4, "WU tapped": 3, "rock 2: U": 1, "": 5}, ("4W", 4, "play", "magic", DOWN_TO_FOUR)),
        ({"W basic": 3, "WU reveal": 3, "U tapped": 2, "": 5}, ("2UU", 4, "play", "magic", DOWN_TO_FOUR)),
        ({"W": 3, "rock 1: C+C": 1, "rock 2: U": 2, "": 5}, ("2UU", 2, "play", "magic", DOWN_TO_FOUR)),
    ],
)
def test_corners_of_the_rules(deck, spell):
    expected = plain_search.castable(deck, *spell)
    assert 0 < counts.castable(*arguments(deck, spell)) == expected < 1
    assert x.mana_castable(*arguments(deck, spell)) <= expected + 0.005


def test_colors_divide_by_the_same_generic_mana():
    lands, rest = {"W": 3, "U": 2, "WU tapped": 2, "": 5}, (3, "play", "magic", None)
    for deck, within in ((lands, 0), (lands | {"rock 1: U": 2}, 0.01)):
        expected = plain_search.castable(deck, "1UU", *rest) / plain_search.castable(deck, "3", *rest)
        assert x.mana_colors(*arguments(deck, ("1UU", *rest))) == pytest.approx(float(expected), rel=0, abs=within)


@pytest.mark.parametrize("kind", ["simple", "conditional", "ramp"])
def test_with_no_mulligan_a_tapped_land_never_helps_and_ramp_never_hurts(kind):
    for seed in range(30):
        deck, (*spell, _) = small_deck(kind, seed)
        size, copies, words = arguments(deck, ())
        before = counts.castable(size, copies, words, *spell, "none")
        slower = " or ".join(face.replace(" tapped", "") + " tapped" for face in words[0].split(" or "))
        assert counts.castable(size, copies, [slower, *words[1:]], *spell, "none") <= before
        ramp = Random(seed).choice(RAMP[seed % 3])
        assert counts.castable(size, copies, [*words[:-1], ramp], *spell, "none") >= before


def test_the_worked_example_of_shortfalls():
    lands = [Lands(1, frozenset(colors)) for colors in ("W", "U", "WU")]
    assert sets_that_pay(lands, parse_cost("WU").paid, 3).sets == [0, 0, 3, 1]


@pytest.mark.parametrize("cost", ["WUBRG", "1WWUB", "{W/U}{U/B}{B/R}{R/G}{G/W}", "W{W/U}{W/B}U{U/R}{B/G}G"])
def test_sets_that_pay_many_colors(cost):
    lands = ["W", "U", "G", "WU", "UB", "BR", "RG", "WBG", "URG", "WUBRG", "C"]
    paid = parse_cost(cost).paid
    slots = [*paid.symbols, *["WUBRGC"] * paid.generic]
    counted = sets_that_pay([Lands(1, frozenset(land)) for land in lands], paid, paid.mana).sets[-1]
    assert counted == sum(plain_search_pays(chosen, slots) for chosen in combinations(lands, paid.mana))


def plain_search_pays(lands, slots):
    return bool(plain_search.after_paying(tuple("".join(slot) for slot in slots), tuple(sorted(lands)), ()))


@pytest.mark.parametrize("size", [250, 1000])
def test_tapped_lands_are_counted_in_any_deck(size):
    """Lands that all enter tapped are the same lands a turn later."""
    counts, colors = [size // 10] * 4, ["WU", "UB", "W", "B"]
    tapped = [f"{land} tapped or {land[0]} fast 0" for land in colors]
    late = x.mana_castable(size, counts, tapped, "4WUBB", 9, "draw")
    assert late == x.mana_castable(size, counts, colors, "4WUBB", 8, "draw")


def test_ten_symbols_in_five_colors_are_counted():
    lands = ["".join(colors) for size in (1, 2, 3) for colors in combinations("WUBRG", size)] + ["any"]
    deck = (99, [1] * 25 + [12], [land + " tapped" * (len(land) == 3 and land != "any") for land in lands])
    sampled = x.mana_simulate(*deck, "WWUUBBRRGG", 12, game="commander", games=3000)
    assert x.mana_castable(*deck, "WWUUBBRRGG", 12, game="commander") == pytest.approx(sampled, abs=0.02)


@pytest.mark.parametrize("spells", [["draw U: 1"], [f"rock {n}: C" for n in range(9)], ["UB from U"]])
def test_what_cannot_be_counted_is_played(spells):
    deck = 60, [7, 17] + [2] * len(spells), ["U basic", "B basic", *spells]
    chance, enough = x.mana_simulate(*deck, ["5UU", "7"], games=38_416)
    assert x.mana_castable(*deck, "5UU") == chance and x.mana_colors(*deck, "5UU") == chance / enough


def test_a_range_of_played_cells_has_the_figures_of_single_cells_and_a_slip_spoils_one():
    deck = 60, [20, 4], ["G", "creature G: G"]
    assert x.mana_castable(*deck, "2G", [2, 3]) == [x.mana_castable(*deck, "2G", turn) for turn in (2, 3)]
    with pytest.raises(x.FormulaError, match="up to turn 100"):
        x.mana_castable(250, *deck[1:], "2G", 101)


def test_counting_a_bottomed_lands_color_reads_under_a_quarter_of_a_point_high():
    """docs/mana.md says so of the four-symbol costs of Karsten's table, where the player must really choose."""
    gaps = []
    for row in cases("karsten_2022_sources.json"):
        size, lands, cost, game = (row[key] for key in ("deck_size", "lands", "cost", "game"))
        for sources in range(4, lands) if cost.count("C") == 4 else ():
            ours = x.mana_colors(size, [sources, lands - sources], ["C", "G"], cost, game=game)
            gaps.append(ours - colors_really_kept(size, lands, sources, 4 + int(cost[:-4] or 0), game))
    assert min(gaps) > -1e-12 and 0.002 < max(gaps) < 0.0025


def colors_really_kept(size, lands, sources, mana, game):
    """Four red symbols, given enough lands, for a player who puts the other lands on the bottom first."""
    (draws,) = brute_force.draws_after_the_seven(mana, "play", game)
    deck, reached, enough, paid = (sources, lands - sources, size - lands), 1, 0, 0
    for to_bottom, fewest, most in brute_force.keep_rule(game, None):
        hands, reached_here = list(dealt(deck, 7)), reached
        for hand, chance in hands:
            kept = sum(brute_force.after_bottoming([True] * (7 - hand[2]) + [False] * hand[2], to_bottom))
            if fewest <= kept <= most:
                reached -= reached_here * chance
                for (red, green, _), later in dealt([n - held for n, held in zip(deck, hand, strict=True)], draws):
                    weight = reached_here * chance * later * (kept + red + green >= mana)
                    enough, paid = enough + weight, paid + weight * (min(hand[0], kept) + red >= 4)
    return paid / enough


def dealt(deck, cards):
    for red in range(cards + 1):
        for green in range(cards + 1 - red):
            hand = red, green, cards - red - green
            if ways := prod(map(comb, deck, hand)):
                yield hand, ways / comb(sum(deck), cards)
