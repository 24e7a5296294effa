"""MULLIGAN_ODDS and MULLIGAN_ADVICE, against trying every hand and choice."""

import json
import random
from collections import Counter
from itertools import product

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import xlhyper as x
from tests.support.brute_force import DEALS, Player, hand_and_draws, mean
from tests.support.queries import CARD, Query, queries, rows, table
from tests.support.shared import ROOT
from xlhyper.odds.games import GAMES

CASES = json.loads((ROOT / "tests/cases/goals.json").read_text(encoding="utf-8"))
REDEALING = ("magic", "commander", "brawl", "onepiece", "starwars")
GOALS = queries({"": None, " BY TURN 0": 0, " by turn 1": 1})
KEEPS = queries({"": None})
GOING = st.sampled_from(["play", "draw"])

# Goals for which the choice is never obvious. The second and third want a card absent.
HARD_GOALS = [
    Query("a>=2 AND b BY TURN 1", lambda seen: seen(None).count("a") >= 2 and "b" in seen(1)),
    Query("a AND c=0", lambda seen: "a" in seen(None) and "c" not in seen(None)),
    Query("b=1 AND NOT a BY TURN 0", lambda seen: seen(None).count("b") == 1 and "a" not in seen(0)),
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["question"])
def test_worked_cases_hold_to_the_last_bit(case):
    assert getattr(x, case["function"].lower())(*case["args"]) == case["value"]


def test_the_brute_force_knows_every_game():
    assert list(DEALS) == list(GAMES)


def ask(deck, game, going, turn, goal, down_to):
    """A player who tries everything, and the same question as arguments. In Pokémon, "b" is a Basic."""

    def meets(held, drawn):
        return goal.holds(lambda by: held + drawn[: None if by is None else hand_and_draws(game, going, by)[1]])

    counts, labels = table(deck)
    labels = [[row, "basic" if "b" in row else None] for row in labels]
    arguments = {"going": going, "game": game, "down_to": down_to}
    player = Player(deck, game, going, turn, meets, down_to, is_basic=lambda card: "b" in card)
    return player, (len(deck), counts, labels, goal.text, turn), arguments


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=20)
@given(GOALS, KEEPS, GOING, st.integers(1, 2), st.integers(3, 7), st.data())
def test_each_kind_of_mulligan_equals_trying_every_hand_and_choice(game, goal, keep, going, turn, down_to, data):
    size = sum(hand_and_draws(game, going, turn)) + (2 if game == "riftbound" else 1)
    deck = ["b", *data.draw(st.lists(CARD, min_size=size - 1, max_size=size))]
    player, question, options = ask(deck, game, going, turn, goal, down_to)
    best, first_hand = (x.mulligan_odds(*question, keep=word, **options) for word in ("best", " None"))
    assert (best, first_hand) == (float(player.chance()), float(player.first_hand()))
    assert best >= first_hand
    if game in REDEALING:
        by_rule = x.mulligan_odds(*question, keep=keep.text, **options)
        assert best >= by_rule == float(player.chance(keeps=lambda hand: keep.holds(lambda _: hand)))


@pytest.mark.parametrize(("game", "goal"), list(product(GAMES, HARD_GOALS)), ids=lambda it: getattr(it, "text", it))
def test_following_the_advice_over_every_hand_gives_the_odds(game, goal):
    going = random.Random(game + goal.text).choice(["play", "draw"])
    deck = ["a", "a", "a", "b", "b", "c", *[""] * 6]
    player, question, options = ask(deck, game, going, 2, goal, down_to=5)
    names = {**dict(zip(table(deck)[1], rows(deck), strict=True)), "unlisted card": ""}

    def follow(taken):
        onward = follow(taken + 1) if taken + 1 < len(player.bottoms) else None

        def one_hand(hand):
            in_hand = [hand.count(row) for row in rows(deck)]
            _, (verdict, keeping, going_on, words) = x.mulligan_advice(*question, in_hand, mulligans=taken, **options)
            assert keeping == float(player.keeping(hand, taken))
            other = player.best_swap(hand) if player.most_swapped else onward
            assert going_on == ("Not allowed" if other is None else float(other))
            if verdict == "Mulligan":
                return onward
            pieces = [piece.split(" × ") for piece in words.split("; ") if words != "Nothing"]
            back = tuple(names[name] for count, name in pieces for _ in range(int(count)))
            assert Counter(back) <= Counter(hand)
            if verdict == "Swap":
                return player.swapping(hand, back)
            assert len(back) == player.bottoms[taken]
            return player.bottoming(hand, back)

        return mean(player.hands(), one_hand)

    followed = follow(0)
    assert 0 < followed == player.chance() and float(followed) == x.mulligan_odds(*question, **options)


@pytest.mark.parametrize("game", GAMES)
def test_each_seat_has_its_own_best(game):
    first, second, both = x.mulligan_odds(40, [4, 4], ["a", "basic"], "a", 2, ["play", "draw", "average"], game)
    assert both == pytest.approx((first + second) / 2, abs=1e-15)


@given(st.sampled_from(["magic", "commander", "brawl"]), st.integers(0, 30), st.integers(1, 7), st.integers(1, 3))
@settings(max_examples=30)
def test_a_goal_for_the_opening_hand_equals_mulligan_find(game, copies, down_to, hits):
    assume(hits <= down_to)
    found = x.mulligan_find(60, copies, down_to, hits, game)
    assert x.mulligan_odds(60, copies, "a", f"a>={hits}", 0, game=game, down_to=down_to) == found


def test_advice_names_cards_as_typed_and_puts_back_those_that_do_not_matter_first():
    deck = (60, [4, None, 20, 4], [["Llanowar Elves", "elf"], [None, None], ["Forest", "land"], ["Opt", None]])
    question = (*deck, "elf AND land>=2", 0)
    assert x.mulligan_advice(*question, [1, None, 3, 2], mulligans=2)[1][::3] == ["Keep", "1 × Opt; 1 × unlisted card"]
    assert x.mulligan_advice(*question, [1, None, 6, None], mulligans=1)[1][::3] == ["Keep", "1 × Forest"]
    assert x.mulligan_advice(*question, [0, None, 6, 0])[1][::3] == ["Mulligan", "The whole hand"]


def test_a_pokemon_hand_with_no_basic_cannot_be_kept():
    question = (60, [4, 11], ["arven", "basic"], "arven", 0)
    _, advice = x.mulligan_advice(*question, [2, 0], game="pokemon", mulligans=5)
    assert advice == ["Mulligan", "Not allowed", x.mulligan_odds(*question, game="pokemon"), "The whole hand"]


@pytest.mark.parametrize(
    ("in_hand", "taken"), [([1, 1, 0, 0], 0), ([1, 0, 0, 1], 0), ([1, 1, 0, 1], 0), ([1, 0, 0, 1], 2)]
)
def test_the_tron_recipe_shows_the_advice(in_hand, taken):
    recipes = (ROOT / "docs/recipes.md").read_text(encoding="utf-8")
    tron = next(case["args"][:5] for case in CASES if "Expedition Map" in case["question"])
    _, (verdict, keeping, going_on, _) = x.mulligan_advice(*tron, in_hand, mulligans=taken)
    assert tron[3] in recipes and f"| {verdict} | {keeping:.1%} | {going_on:.1%} |" in recipes


def test_other_games_ignore_down_to():
    assert len(set(x.mulligan_odds(50, 4, "a", "a", 1, game="onepiece", down_to=[0, 4, 9]))) == 1


QUESTION = {"deck_size": 60, "counts": [4, 20], "labels": ["Elf", "land"], "goal": "elf", "turn": 2}
MANY = [f"card{n}" for n in range(30)]


@pytest.mark.parametrize(
    ("changes", "code", "reason"),
    [
        ({"goal": "elv"}, "#VALUE!", 'no row has the label "elv"; the nearest is "elf"'),
        ({"goal": "elf BY CARD 8"}, "#VALUE!", "character 8 of the goal: write BY TURN"),
        ({"goal": "elf IN CARDS 8 TO 13"}, "#VALUE!", "IN CARDS is for DECK_ODDS"),
        ({"goal": "(elf) BY TURN 1"}, "#VALUE!", "BY TURN goes after each condition"),
        ({"goal": "elf BY TURN 3"}, "#NUM!", "BY TURN (3) is more than turn (2)"),
        ({"keep": "land BY TURN 1"}, "#VALUE!", "keep looks at the dealt hand alone"),
        ({"keep": "land", "game": "lorcana"}, "#VALUE!", 'keep must be "best" or "none" in Lorcana'),
        ({"keep": "land", "game": "yugioh"}, "#VALUE!", 'keep must be "best" or "none" in Yu-Gi-Oh!'),
        ({"game": "pokemon"}, "#VALUE!", 'give each Basic Pokémon the label "basic"'),
        ({"game": "pokemon", "counts": [4, 0], "labels": ["elf", "basic"]}, "#NUM!", "no Basic"),
        ({"down_to": 0}, "#NUM!", "down_to (0) must be from 1 to 7"),
        ({"down_to": 8}, "#NUM!", "down_to (8) must be from 1 to 7"),
        ({"turn": 55}, "#NUM!", "cards seen by turn 55 (61)"),
        ({"turn": 55, "game": "riftbound"}, "#NUM!", "cards seen by turn 55 (61)"),
        ({"counts": [40, 40]}, "#NUM!", "the sum of counts (80)"),
        ({"deck_size": 1000, "turn": 900}, "#NUM!", "too long"),
        ({"counts": [2] * 30, "labels": MANY, "goal": f"3 OF ({','.join(MANY)})"}, "#NUM!", "too long"),
        ({"in_hand": [5, 0]}, "#NUM!", 'in_hand for "Elf" (5) is more than its count (4)'),
        ({"in_hand": [4, 4]}, "#NUM!", "the sum of in_hand (8) is more than the opening hand (7)"),
        ({"in_hand": [1]}, "#VALUE!", "counts has 2 cells but in_hand has 1"),
        ({"in_hand": [1, 5], "counts": [4, 56]}, "#NUM!", "in_hand has 6 of the 7 cards dealt"),
        ({"in_hand": [1, 2], "going": "average"}, "#VALUE!", "who starts"),
        ({"in_hand": [1, 2], "mulligans": 4}, "#NUM!", "at most 3 with down_to 4"),
        ({"in_hand": [1, 2], "mulligans": 1, "game": "lorcana"}, "#NUM!", "at most 0 in Lorcana"),
    ],
)
def test_bad_input_names_its_cause(changes, code, reason):
    with pytest.raises(x.FormulaError) as raised:
        (x.mulligan_advice if "in_hand" in changes else x.mulligan_odds)(**{**QUESTION, **changes})
    assert raised.value.code == code
    assert reason in str(raised.value)
