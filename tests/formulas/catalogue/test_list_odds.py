"""LIST_COUNT and LIST_ODDS, against dealing every hand."""

from collections import Counter
from fractions import Fraction
from itertools import combinations, combinations_with_replacement
from math import comb, prod

import pytest

import xlhyper as x
from tests.support.brute_force import after_bottoming, keep_rule

# For each game: its hand, the draws by turn 2 going first, a list, and a goal in words and in Python.
GAMES = {
    "MTG": (7, 1, {"Forest": 14, "Stomping Ground": 4, "Llanowar Elves": 4, "Shock": 38},
            "red source AND land>=2 AND elf",
            lambda c: c["Stomping Ground"] and c["Forest"] + c["Stomping Ground"] >= 2 and c["Llanowar Elves"]),
    "Pokémon": (7, 2, {"Pikachu (Basic)": 4, "Ralts (Basic)": 3, "Iono": 4, "Lightning Energy": 49},
                "Pikachu AND Iono", lambda c: c["Pikachu (Basic)"] and c["Iono"]),
    "Yu-Gi-Oh!": (5, 1, {"Ash Blossom & Joyous Spring": 3, "Effect Veiler": 3, "Garnet": 1, "Other": 33},
                  "(Ash Blossom & Joyous Spring OR Effect Veiler) AND NOT Garnet",
                  lambda c: (c["Ash Blossom & Joyous Spring"] or c["Effect Veiler"]) and not c["Garnet"]),
    "Lorcana": (7, 1, {"Ariel - Singer": 4, "Friends on the Other Side": 4, "Be Prepared": 4, "Pete - Referee": 48},
                "Ariel - Singer AND (Be Prepared>=2 OR Friends on the Other Side)",
                lambda c: c["Ariel - Singer"] and (c["Be Prepared"] >= 2 or c["Friends on the Other Side"])),
}  # fmt: skip


def lines(deck):
    return [f"{count} {name}" for name, count in deck.items()]


def hands(deck, size):
    """Each, with its chance."""
    for cards in combinations_with_replacement(+deck, size):
        if ways := prod(comb(deck[name], count) for name, count in Counter(cards).items()):
            yield Counter(cards), Fraction(ways, comb(deck.total(), size))


def onward(deck, seen, kept, draws, met):
    return sum(chance for drawn, chance in hands(deck - seen, draws) if met(kept + drawn))


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("is_changed", [False, True])
@pytest.mark.parametrize("hand_size", [None, 5, 4])
def test_it_agrees_with_brute_force(game, is_changed, hand_size):
    size, draws, listed, goal, met = GAMES[game]
    first, second, _, filler = listed
    bare = [name.removesuffix(" (Basic)") for name in listed]
    deck = Counter(listed)
    if is_changed:
        deck.update({first: -1, second: 3, filler: -2})
    if hand_size:
        hand = Counter({first: 1, filler: hand_size - 1})
        expected = onward(deck, hand, hand, draws, met)
    else:
        legal = [(h, p) for h, p in hands(deck, size) if game != "Pokémon" or h[first] or h[second]]
        expected = sum(p * onward(deck, h, h, draws, met) for h, p in legal) / sum(p for _, p in legal)
    changes = f"-1 {bare[0]}, +3 {bare[1]}" if is_changed else None
    names = [bare[0], *[filler] * (hand_size - 1)] if hand_size else None
    assert x.list_odds(lines(listed), goal, 2, "first", game, None, changes, names) == float(expected)


@pytest.mark.parametrize(("keep", "rule"), [("lands", None), ([[3, 3], [3, 3], [1, 2]], [[3, 3], [3, 3], [1, 2]])])
def test_a_keep_rule_bottoms_lands_by_number_and_the_rest_for_the_goal(keep, rule):
    _, draws, listed, goal, met = GAMES["MTG"]
    deck, total, reached, is_land = Counter(listed), 0, 1, {"Forest", "Stomping Ground"}.__contains__
    for to_bottom, fewest, most in keep_rule("magic", rule):
        thrown = 0
        for hand, chance in hands(deck, 7):
            lands = sum(after_bottoming(map(is_land, hand.elements()), to_bottom))
            keeps = {kept for kept in combinations(hand.elements(), 7 - to_bottom) if sum(map(is_land, kept)) == lands}
            if fewest <= lands <= most:
                total += reached * chance * max(onward(deck, hand, Counter(kept), draws, met) for kept in keeps)
            else:
                thrown += chance
        reached *= thrown
    assert x.list_odds(lines(listed), goal, 2, keep=keep) == float(total)


def test_the_best_mulligans_and_the_default_turn_are_those_of_a_goal():
    listed, by_hand = ["4 Llanowar Elves", "22 Forest", "34 Shock"], (60, [4, 22], ["elf", "land"])
    goal = "elf BY TURN 1 AND land>=3 BY TURN 3"
    assert x.list_odds(listed, goal, keep="best") == x.mulligan_odds(*by_hand, goal, 3)
    assert x.list_odds(listed, "elf") == x.hyper_atleast(60, 4, 7)


LIST = """Commander
1 Thalia, Heretic Cathar

Deck
1 Sol Ring #fast mana
2 Lórien Revealed
3 Opt
4 Bala Ged Recovery
5 Azorius Guildgate
6 Hallowed Fountain
7 Plains
8 Thalia, Guardian of Thraben
9 Fire // Ice
"""


@pytest.mark.parametrize(
    ("label", "copies"),
    [
        *[(None, 45), ("land", 22), ("spell", 27), ("ramp", 3), ("draw", 3), ("tapped", 9), ("Fast Mana", 1)],
        *[("white source", 18), ("blue source", 11), ("red source", 0), ("2-drop", 17), ("9-drop", 0)],
        *[("Plains", 13), ("basic Plains", 7), ("gate", 5), ("human", 8), ("Instant", 12), ("planeswalker", 0)],
        *[("lorien revealed", 2), ("Fire", 9), ("Thalia, Guardian of Thraben", 8), ("Thalia, Heretic Cathar", 0)],
    ],
)
def test_labels(label, copies):
    assert x.list_count(LIST, label) == copies


def test_names_with_commas_need_no_brackets_in_a_goal_or_a_change():
    assert x.list_odds(LIST, "Thalia, Guardian of Thraben>=2") == x.hyper_atleast(45, 8, 7, 2)
    changes = ["-2 Thalia, Guardian of Thraben, +1 Plains", "−1 Plains and +3x Thalia, Guardian of Thraben"]
    assert x.list_odds(LIST, "human", changes=changes) == x.hyper_atleast(45, [6, 11], 7)


def test_a_list_s_own_columns_give_labels_in_any_game():
    rows = [["Qty", "Card", "Cost", "Inkable?", "Type"], [4, "Ariel - Singer", 3, "yes", "Character"]]
    rows += [[3, "Be Prepared", 7, "no", "Song"], [2, "Pete - Referee", 3.0, True, "Character"]]
    labels = ["3-drop", "2-drop", "inkable", "song"]
    assert x.list_count(rows, labels, "Lorcana") == [6, 0, 6, 3]
    assert x.list_count(x.list_cards(rows, "Lorcana"), labels, "Lorcana") == [6, 0, 6, 3]


def test_an_unknown_card_stops_only_what_it_could_change():
    listed = ["4 Goldspun Dragon #threat", "24 Mountain", "32 Shock"]
    assert x.list_odds(listed, "threat AND Shock") == x.multi_hyper_atleast(60, [4, 32], 7)
    assert x.list_count(listed) == 60 and x.list_count(listed, "Goldspun Dragon") == 4
    for label, keep in [("land", None), ("dragon", None), ("1-drop", None), ("Shock", "lands")]:
        with pytest.raises(x.FormulaError, match=r"Goldspun Dragon.*nearest name is Goldspan Dragon") as error:
            x.list_odds(listed, label, keep=keep)
        assert error.value.code == "#N/A"


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        ({"goal": "lnd"}, "#VALUE!", 'nearest is "land"'),
        ({"goal": "Thalia, Heretic Cathar"}, "#VALUE!", "never drawn"),
        ({"changes": "2 Plains"}, "#VALUE!", '"2 Plains" is no change'),
        ({"changes": "-8 Plains"}, "#VALUE!", "takes out 8 of Plains, but the library has 7"),
        ({"changes": "-1 Plans"}, "#VALUE!", "nearest is Plains"),
        ({"changes": "+1 Plans"}, "#N/A", "Plans"),
        ({"changes": "+24 Plains"}, "#NUM!", "too few other cards"),
        ({"changes": "+1 Plains, " * 200}, "#NUM!", "over the limit"),
        ({"hand": ["Opt", "Island"]}, "#VALUE!", '"Island" is not in the library'),
        ({"hand": ["Sol Ring", "Sol Ring"]}, "#NUM!", "copies of Sol Ring"),
        ({"hand": ["Opt", "Plains"]}, "#NUM!", "at least 4 cards, and this has 2"),
        ({"hand": ["Opt", "2 Plains"]}, "#NUM!", "at least 4 cards, and this has 3"),
        ({"hand": ["7 Plains", "Opt"]}, "#NUM!", "cards in hand"),
        ({"hand": "Opt", "keep": "best"}, "#VALUE!", "cannot go with a keep"),
        ({"goal": "Opt", "game": "Lorcana", "keep": "lands"}, "#VALUE!", "no lands to keep by"),
        ({"goal": "Opt", "game": "Pokémon"}, "#N/A", "Tag it basic"),
        ({"goal": "Opt", "game": "Flesh and Blood"}, "#VALUE!", "needs a game's rules"),
        ({"turn": 50}, "#NUM!", "cards seen by turn 50"),
    ],
)
def test_bad_input_names_its_cause(arguments, code, words):
    with pytest.raises(x.FormulaError, match=words) as error:
        x.list_odds(LIST, **{"goal": "land", **arguments})
    assert error.value.code == code


@pytest.mark.parametrize(
    ("hand", "game", "words"),
    [
        (["3 Plains", "4x Opt"], None, "Taken as a whole hand of 7 cards."),
        (["3 Plains", "Opt", "Opt"], None, "Taken as a mulligan to 5 cards, with 2 on the bottom."),
        (["3 Plains"], "hearthstone", "Taken as a whole hand of 3 cards."),
    ],
)
def test_the_size_that_a_hand_is_taken_for(hand, game, words):
    assert x.list_report(["20 Plains", "10 Opt"], "hand", game=game, hand=hand)[1] == [words]
