import random
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import xlhyper as x
from tests.support import brute_force as brute
from tests.support.brute_force import share

GOING = st.sampled_from(["play", "draw", "average"])
GAME = st.sampled_from(["magic", "commander", "brawl"])
ROW = st.tuples(st.none() | st.integers(0, 3), st.none() | st.integers(3, 7)).map(list)
KEEP = st.none() | st.just("none") | st.lists(ROW, min_size=1, max_size=6)


def finding(deck, copies, draws, hits):
    return share(sum(card < copies for card in hand) >= hits for hand in combinations(range(deck), draws))


def either_side(halves):
    return [halves // 2, (halves + 1) // 2]


@given(st.integers(4, 16), st.integers(0, 3), st.integers(0, 5), GOING, GAME, st.integers(0, 4))
def test_by_turn_and_from_hand(half_copies, turn, hits, going, game, half_looks):
    cases = [
        (copies, draws + looks)
        for copies in either_side(half_copies)
        for looks in either_side(half_looks)
        for draws in brute.draws_after_the_seven(turn, going, game)
    ]
    rest = (turn, hits, going, game, half_looks / 2)
    by_turn = share(finding(13, copies, 7 + draws, hits) for copies, draws in cases)
    assert x.hyper_by_turn(13, half_copies / 2, *rest) == float(by_turn)
    from_hand = share(finding(6, copies - 2, draws, hits - 2) for copies, draws in cases)
    assert x.hyper_from_hand(13, half_copies / 2, 2, *rest) == float(from_hand)


@given(st.integers(0, 9), st.sampled_from(["play", "draw"]), GAME)
def test_cards_seen(turn, going, game):
    expected = 7 + brute.draws_after_the_seven(turn, going, game)[0]
    synonym = {"play": " First", "draw": "SECOND"}[going]
    assert x.cards_seen(turn, going, game) == x.cards_seen(turn, synonym, game) == expected


@settings(max_examples=60)
@given(st.integers(0, 10), GAME, KEEP)
def test_mulligan_table_and_hand_size(lands, game, keep):
    chances = Counter()
    for chance, taken, _, _ in brute.starts(["land"] * lands + [None] * (10 - lands), game, keep):
        chances[taken] += chance
    table = x.mulligan_table(10, lands, game, keep)[1:]
    sizes = [7 - to_bottom for to_bottom, _, _ in brute.keep_rule(game, keep)]
    assert [row[0] for row in table] == sizes
    total = Fraction(0)
    for taken, (_, once_reached, start, running) in enumerate(table):
        assert total == 1 or once_reached == float(chances[taken] / (1 - total))
        total += chances[taken]
        assert (start, running) == (float(chances[taken]), float(total))
    assert x.mulligan_hand_size(10, lands, game, keep) == float(sum(sizes[n] * p for n, p in chances.items()))


@settings(max_examples=60)
@given(st.integers(0, 10), st.integers(0, 3), st.none() | st.integers(-1, 6), GOING, GAME, KEEP)
def test_land_drops(lands, turn, wanted, going, game, keep):
    deck = ["land"] * lands + [None] * (10 - lands)
    expected = brute.by_turn(
        deck, turn, going, game, keep, lambda _, held: held >= (turn if wanted is None else wanted)
    )
    assert x.land_drops(10, lands, turn, wanted, going, game, keep) == float(expected)


@given(st.lists(st.tuples(st.integers(0, 5), st.integers(-1, 4)), min_size=1, max_size=2), st.integers(1, 7), GAME)
def test_mulliganing_for_cards(groups, down_to, game):
    copies, hits = map(list, zip(*groups, strict=True))
    deck = [group for group, count in enumerate(copies) for _ in range(count)]
    deck += [None] * (11 - len(deck))
    found = share(all(hand.count(g) >= k for g, k in enumerate(hits)) for hand in combinations(deck, 7))
    missed = Fraction(1)
    for size in [7] * (game != "magic") + list(range(7, down_to - 1, -1)):
        missed *= 1 - found * (size >= sum(max(k, 0) for k in hits))
    assert x.multi_mulligan_find(11, copies, down_to, hits, game) == float(1 - missed)
    assert len(groups) > 1 or x.mulligan_find(11, copies[0], down_to, hits[0], game) == float(1 - missed)


@pytest.mark.parametrize(("deck_size", "lands", "game"), [(60, 24, "magic"), (99, 33, "commander")])
def test_shuffled_games_agree_within_their_sampling_error(deck_size, lands, game):
    shuffle, games = random.Random(1).sample, 30_000
    deck = [True] * lands + [False] * (deck_size - lands)
    (draws,) = brute.draws_after_the_seven(4, "play", game)
    kept_seven = four_lands = 0
    for _ in range(games):
        for to_bottom, fewest, most in brute.keep_rule(game, None):
            top = shuffle(deck, 7 + draws)
            hand = brute.after_bottoming(top[:7], to_bottom)
            if fewest <= sum(hand) <= most:
                break
        kept_seven += len(hand) == 7
        four_lands += sum(hand + top[7:]) >= 4
    on_seven = sum(row[2] for row in x.mulligan_table(deck_size, lands, game)[1:] if row[0] == 7)
    for seen, exact in ((kept_seven, on_seven), (four_lands, x.land_drops(deck_size, lands, 4, game=game))):
        assert abs(seen / games - exact) < 4 * (exact * (1 - exact) / games) ** 0.5


# Each symbol, with the colors that pay it. None takes no mana.
SYMBOLS = {"{1}": "WUBRGCS", "R": "R", "G": "G", "{U}": "U", "{R/G}": "RG", "{U/R}": "UR", "C": "C", "{S}": "S"}
SYMBOLS |= {"X": None, "{R/P}": None}
MAKES = {"R": "R", "G": "G", "u": "U", "RG": "RG", "UR": "UR", "any": "WUBRG", "C": "C", "GS": "GS", "none": ""}


@settings(max_examples=120)
@given(
    st.lists(st.sampled_from([*MAKES, None, None]), min_size=10, max_size=10),
    st.lists(st.sampled_from(list(SYMBOLS)), min_size=1, max_size=3),
    st.none() | st.integers(0, 3),
    GOING,
    GAME,
    KEEP,
)
def test_mana_equals_every_game(rows, symbols, turn, going, game, keep):
    deck = [row and MAKES[row] for row in rows]
    slots = tuple(SYMBOLS[symbol] for symbol in symbols if SYMBOLS[symbol])
    on_turn = max(1, len(slots)) if turn is None else turn

    def chance(slots):
        pays = cache(lambda lands: brute.can_fill(lands, slots))
        succeeds = lambda seen, held: min(held, on_turn) >= len(slots) and pays(tuple(sorted(seen)))  # noqa: E731
        return brute.by_turn(deck, on_turn, going, game, keep, succeeds)

    counts = Counter(rows)
    arguments = (10, [*counts.values(), 0], [*counts, "R"], "".join(symbols), turn, going, game, keep)
    castable, enough = chance(slots), chance(("WUBRGCS",) * len(slots))
    assert x.mana_castable(*arguments) == float(castable)
    if enough:
        assert x.mana_colors(*arguments) == float(castable / enough)
    else:
        with pytest.raises(x.FormulaError, match="there can never be"):
            x.mana_colors(*arguments)


@settings(max_examples=20)
@given(st.integers(3, 7), st.integers(1, 2), st.integers(0, 1), st.integers(50, 100), GOING, GAME)
def test_sources_needed_is_the_first_that_meets_the_target(lands, symbols, generic, percent, going, game):
    mana = symbols + generic

    def chance(sources, wanted):
        deck = ["R"] * sources + ["G"] * (lands - sources) + [None] * (10 - lands)
        return brute.by_turn(
            deck, mana, going, game, None, lambda seen, held: held >= mana and seen.count("R") >= wanted
        )

    bar = chance(0, 0) * Fraction(percent, 100)
    expected = next(sources for sources in range(lands + 1) if chance(sources, symbols) >= bar)
    assert x.sources_needed(10, lands, f"{generic}{'R' * symbols}", None, going, game, None, percent / 100) == expected


@pytest.mark.parametrize(("cost", "slots"), [("1RG", ["RGU", "R", "G"]), ("UU{R/G}", ["U", "U", "RG"])])
def test_mana_equals_icepool(cost, slots):
    lands = {"R": 5, "G": 4, "U": 6, "RG": 4, "UR": 3, "GU": 2}
    hands = icepool.Deck({**lands, "": 36}).deal(9).expand()
    expected = hands.map(lambda hand: brute.can_fill([card for card in hand if card], slots), star=False)
    assert x.mana_castable(60, [*lands.values()], [*lands], cost, keep="none") == float(expected.probability(True))


@settings(max_examples=500)
@given(st.text() | st.text("{}/0123WUBRGCSXPrg "))
def test_any_cost_gives_a_chance_or_our_error(cost):
    try:
        assert 0 <= x.mana_castable(60, [12, 12], ["R", "GS"], cost) <= 1
    except x.FormulaError as error:
        assert "\n" not in str(error)
