"""Spells that other cards make cheaper: affinity, improvise, convoke and delve."""

from math import comb

import pytest

import xlhyper as x

THOPTERS = ["4 Thoughtcast", "16 Ornithopter", "20 Island", "20 Craw Wurm"]


def turn_of_the_first_card(listed):
    headings, first, *_ = x.list_cards(listed)
    return first[headings.index("Turn")]


@pytest.mark.parametrize("turn", [1, 2, 3, 4])
def test_each_game_has_the_discount_of_its_own_artifacts(turn):
    seen = 6 + turn
    hands = sum(
        comb(20, lands) * comb(16, thopters) * comb(24, seen - lands - thopters)
        for lands in range(1, seen + 1)
        for thopters in range(seen - lands + 1)
        if min(lands, turn) + thopters >= 5
    )
    assert x.list_castable(THOPTERS, "Thoughtcast", turn, keep="none") == pytest.approx(
        hands / comb(60, seen), abs=0.01
    )


@pytest.mark.parametrize(
    "listed",
    [
        THOPTERS,
        ["4 Water Whip", "24 Steel Wall", "24 Island", "8 Craw Wurm"],
        ["4 Siege Wurm", "32 Glistener Elf", "24 Forest"],
        ["4 Gurmag Angler", "28 Shock", "12 Bloodstained Mire", "8 Swamp", "8 Mountain"],
    ],
    ids=["affinity", "waterbend", "convoke", "delve"],
)
def test_its_turn_is_the_first_on_which_four_games_in_five_can_pay(listed):
    name = listed[0].removeprefix("4 ")
    turn = turn_of_the_first_card(listed)
    assert x.list_castable(listed, name, turn - 1) < 0.8 <= x.list_castable(listed, name)


def test_the_table_of_its_cards_gives_the_same_figures():
    """There, the Emissary has the cost of its warp."""
    listed = [*THOPTERS, "4 Pinnacle Emissary", "4 Mountain"]
    assert x.list_castable(x.list_cards(listed)) == x.list_castable(listed)


def test_its_turn_is_never_later_than_its_mana_value():
    listed = ["4 Thoughtcast", "1 Ornithopter", "16 Island", "39 Craw Wurm"]
    assert turn_of_the_first_card(listed) == 5
    assert x.list_castable(listed, "Thoughtcast") < 0.5


def test_with_nothing_to_feed_it_it_is_counted_at_its_printed_cost():
    listed = ["4 Thoughtcast", "24 Island", "32 Craw Wurm"]
    assert x.list_castable(listed, "Thoughtcast") == pytest.approx(x.land_drops(60, 24, 5))


def test_a_cost_that_is_typed_gets_no_discount():
    listed = [["Count", "Name", "Cost", "Turn"], [4, "Thoughtcast", "2U", None]]
    listed += [[32, "Ornithopter", None, None], [24, "Island", None, None]]
    assert x.list_castable(listed, "Thoughtcast") == pytest.approx(x.land_drops(60, 24, 3))
