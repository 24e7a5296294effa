"""CAST in LIST_ODDS. Figures are sampled, so each is held to its margin."""

from math import comb

import pytest

import xlhyper as x
from tests.support.shared import cases

FREE = ["24 Forest", "4 Ornithopter", "4 Memnite", "28 Craw Wurm"]
BEARS = ["24 Forest", "8 Llanowar Elves", "12 Grizzly Bears", "4 Centaur Courser", "12 Craw Wurm"]


def near(chance):
    return pytest.approx(chance, abs=0.015)


@pytest.mark.parametrize("case", [c for c in cases("real_cards.json") if "goal" in c], ids=lambda case: case["shows"])
def test_real_cards(case):
    assert x.list_odds(case["list"], case["goal"], case["turn"]) == near(case["chance"])


@pytest.mark.parametrize(
    ("cast", "drawn", "options"),
    [
        ("CAST(Ornithopter)", "Ornithopter", {}),
        ("cast (Ornithopter) BY TURN 1 AND land>=3", "Ornithopter BY TURN 1 AND land>=3", {"going": "average"}),
        ("CAST(0-drop) AND CAST(Memnite)", "DISTINCT(0-drop, Memnite)", {"going": "draw"}),
        ("CAST(Memnite) AND NOT land>=4", "Memnite AND NOT land>=4", {}),
        (
            "2 OF (CAST(Memnite), CAST(Ornithopter), NAMES(spell)>=3)",
            "2 OF (Memnite, Ornithopter, NAMES(spell)>=3)",
            {},
        ),
        ("CAST(Memnite) AND CAST(Ornithopter)", "Memnite AND Ornithopter", {"keep": [[4, 4], [3, 3], [3, 3]]}),
        ("CAST(Memnite)", "Memnite", {"changes": "+4 Memnite"}),
        ("CAST(Memnite)", "Memnite", {"hand": ["2 Forest", "Ornithopter", "3 Craw Wurm"]}),
    ],
)
def test_where_mana_is_no_trouble_casting_is_drawing(cast, drawn, options):
    assert x.list_odds(FREE, cast, 3, **options) == near(x.list_odds(FREE, drawn, 3, **options))


def test_a_known_hand_needs_only_its_land():
    hand = ["Forest", "Llanowar Elves", "Centaur Courser", "4 Craw Wurm"]
    assert x.list_odds(BEARS, "CAST(Centaur Courser)", 2, hand=hand) == near(23 / 53)
    assert x.list_odds(BEARS, "CAST(Llanowar Elves) BY TURN 1", hand=hand) == 1


def test_a_commander_need_not_be_drawn():
    deck = ["Commander", "1 Thalia, Guardian of Thraben", "Deck", "40 Plains", "59 Serra Angel"]
    two_lands = x.hyper_atleast(99, 40, 9, 2)
    assert x.list_odds(deck, "CAST(Thalia, Guardian of Thraben)", 2) == near(two_lands)
    assert x.list_odds(deck, "CAST(Thalia) AND CAST(2-drop)", 4) == 0


def test_a_land_on_a_spells_back_is_one_or_the_other():
    deck = ["4 Bala Ged Recovery", "56 Craw Wurm"]
    for copies, chance in ((3, 0), (4, 1)):
        hand = [f"{copies} Bala Ged Recovery", f"{7 - copies} Craw Wurm"]
        only = [f"{copies} Bala Ged Recovery", *deck[1:]]
        assert x.list_odds(only, "CAST(Bala Ged Recovery)", 4, game="magic", hand=hand) == chance


def test_card_draw_digs_for_what_the_goal_needs():
    """Impulse on turn 2 looks at four cards, beside that turn's draw. It passes over lands for the Memnite."""
    deck = ["30 Island", "1 Impulse", "4 Memnite", "25 Craw Wurm"]
    hand = ["4 Island", "Impulse", "2 Craw Wurm"]
    assert x.list_odds(deck, "CAST(Memnite)", 2, hand=hand) == near(1 - comb(49, 5) / comb(53, 5))
    assert x.list_odds(deck, "CAST(Impulse) AND CAST(Impulse)", 4, hand=hand) == 0


def test_a_search_finds_a_land_that_is_asked_for_by_name():
    deck = ["4 Urza's Tower", "4 Urza's Mine", "4 Urza's Power Plant", "4 Expedition Map", "44 Karn Liberated"]
    hand = ["Urza's Tower", "Urza's Mine", "Expedition Map", "4 Karn Liberated"]
    assert x.list_odds(deck, "Urza's Power Plant AND CAST(Karn Liberated)", 3, hand=hand) == 1


def test_a_spell_that_needs_a_target_is_not_cast_on_turn_1():
    by_turn = x.list_odds(["30 Swamp", "30 Fatal Push"], "CAST(Fatal Push)", [1, 2])
    assert by_turn == [0, near(1 - 2 * comb(30, 8) / comb(60, 8))]


def test_a_range_has_the_figures_of_single_cells_and_no_bumps():
    goal = "CAST(2-drop) BY TURN 2 AND CAST(Centaur Courser)"
    assert x.list_odds(BEARS, goal, [2, 3])[1] == x.list_odds(BEARS, goal, 3)
    lands = ["-1 Forest", None, "+1 Forest"]
    by_lands = x.list_odds(["14 Forest", "1 Centaur Courser", "45 Craw Wurm"], "CAST(3-drop)", 3, changes=lands)
    assert by_lands == sorted(set(by_lands))


@pytest.mark.parametrize(
    ("goal", "options", "reason"),
    [
        ("NOT (land AND CAST(2-drop))", {"turn": 2}, "cannot stand under NOT"),
        ("CAST(2-drop)>=2", {"turn": 3}, "once for each spell"),
        ("CAST(2-drop BY TURN 2)", {}, "one label of CAST"),
        ("CAST(2-drop)", {}, "give a turn"),
        ("CAST(Forest)", {"turn": 2}, "without CAST"),
        ("CAST(Grizly Bears)", {"turn": 2}, "nearest"),
        ("CAST(2-drop)", {"turn": 2, "keep": "best"}, '"lands"'),
        ("CAST(2-drop)", {"turn": 16}, "up to turn 15"),
        ("CAST(2-drop)", {"turn": 2, "game": "lorcana"}, "LIST_ODDS, with a Magic list"),
        ("CAST(2-drop)", {"turn": 2, "changes": "+1 Grizly Bares"}, "no card data"),
        (" AND ".join(["CAST(spell)"] * 13), {"turn": 2}, "up to 12"),
    ],
)
def test_a_refusal_names_its_cause(goal, options, reason):
    with pytest.raises(x.FormulaError, match=reason):
        x.list_odds(BEARS, goal, **options)


def test_other_functions_point_to_list_odds():
    for function, last in ((x.mulligan_odds, 2), (x.deck_odds, 7)):
        with pytest.raises(x.FormulaError, match="LIST_ODDS"):
            function(60, 4, "elf", "CAST(elf)", last)
    assert x.deck_odds(60, 4, "Cast Down", "Cast Down", 7) == x.hyper_atleast(60, 4, 7)


def test_the_most_casts_by_the_last_turn_are_answered():
    """Free spells are cast as soon as they are drawn."""
    deck = ["24 Forest", "30 Ornithopter", "6 Craw Wurm"]
    assert x.list_odds(deck, " AND ".join(["CAST(0-drop) BY TURN 15"] * 12)) == near(x.hyper_atleast(60, 30, 21, 12))


def test_a_card_that_fits_two_casts_serves_the_one_that_no_other_does():
    deck = ["24 Forest", "4 Ornithopter #a #b", "4 Memnite #a", "4 Phyrexian Walker #b", "24 Craw Wurm"]
    assert x.list_odds(deck, "CAST(a) AND CAST(b)", 3) == near(x.list_odds(deck, "DISTINCT(a, b)", 3))


CANTRIPS = ["20 Island", "4 Opt", "4 Memnite", "32 Craw Wurm"]
ONE_LAND = ["Island", "Opt", "5 Craw Wurm"]


def test_a_played_goal_counts_the_cards_that_card_draw_takes():
    """Opt on turn 1 looks at two cards, and turn 2 draws a third."""
    assert x.list_odds(CANTRIPS, "land>=2", 2, hand=ONE_LAND) == 19 / 53
    only_opt = ["20 Island", "1 Opt", "39 Craw Wurm"]
    played = x.list_odds(only_opt, "land>=2", 2, hand=ONE_LAND, played=True)
    assert played == pytest.approx(1 - comb(34, 3) / comb(53, 3), abs=0.005)


def test_a_land_that_is_cycled_for_is_in_hand():
    deck = ["20 Island", "4 Lórien Revealed", "36 Craw Wurm"]
    assert x.list_odds(deck, "land>=2", 1, hand=["Island", "Lórien Revealed", "5 Craw Wurm"], played=True) == 1


def test_a_played_goal_and_its_opposite_add_up():
    chances = x.list_odds(CANTRIPS, ["land>=3", "land<3"], 3, keep="lands", played=True)
    assert sum(chances) == pytest.approx(1, abs=0.005)


@pytest.mark.parametrize("goal", ["land>=3 AND Memnite", "Memnite=0", "NAMES(spell)>=3", "DISTINCT(spell, Memnite)"])
def test_card_draw_that_cannot_be_paid_for_changes_no_played_goal(goal):
    deck = ["20 Forest", *CANTRIPS[1:]]
    assert x.list_odds(deck, goal, [0, 3], keep="lands", played=True) == [
        pytest.approx(x.list_odds(deck, goal, turn, keep="lands"), abs=0.007) for turn in (0, 3)
    ]


def test_a_list_that_finds_no_cards_is_counted_even_if_played():
    assert x.list_odds(BEARS, "land>=3", 3, played=True) == x.hyper_atleast(60, 24, 9, 3)


def test_a_table_of_changes_uses_one_method_for_all_its_rows():
    """The second row must be played, so the first is too."""
    counted = x.list_odds(BEARS, "land>=3", 3, changes="+1 Forest", played=True)
    played = x.list_odds(BEARS, "land>=3", 3, changes=["+1 Forest", "+1 Forest, +1 Opt"], played=True)
    assert counted != played[0] == pytest.approx(counted, abs=0.005)

    deck = ["12 Forest", "12 Mountain", "20 Grizzly Bears", "16 Shock"]
    tries = ["-2 Forest, +2 Karplusan Forest", "-2 Forest, +2 Rootbound Crag"]
    counted = x.list_castable(deck, changes=tries[0])
    assert counted != x.list_castable(deck, changes=tries)[0] == pytest.approx(counted, abs=0.0025)


def test_the_best_mulligans_cannot_be_played_out():
    with pytest.raises(x.FormulaError, match='"lands"'):
        x.list_odds(CANTRIPS, "land>=2", 2, keep="best", played=True)


def test_tron_leads_with_its_forest_and_digs_for_a_map():
    """Stirrings sees five cards on turn 1, and turns 2 and 3 draw two. A Map drawn on turn 4 is too late."""
    lands = ["1 Urza's Tower", "1 Urza's Mine", "4 Urza's Power Plant", "1 Forest"]
    deck = [*lands, "1 Ancient Stirrings", "4 Expedition Map", "1 Karn Liberated", "47 Shock"]
    hand = ["Urza's Tower", "Urza's Mine", "Forest", "Ancient Stirrings", "Karn Liberated", "Shock", "Shock"]
    goal = "Urza's Power Plant AND CAST(Karn Liberated)"
    misses = comb(45, 7) / comb(53, 7) * 42 / 46
    assert x.list_odds(deck, goal, 4, hand=hand) == near(1 - misses)


def test_exploration_gives_one_more_land_on_the_turn_that_it_is_cast():
    """It is drawn on turn 3 at best. Four lands then cannot pay for it and a four-drop, whichever is played first."""
    deck = ["7 Forest", "1 Exploration", "1 Grizzly Bears", "1 Questing Beast"]
    hand = [*["Forest"] * 5, "Grizzly Bears", "Questing Beast"]
    goal = "CAST(Grizzly Bears) BY TURN 2 AND CAST(Exploration) AND CAST(Questing Beast) AND NOT Exploration BY TURN 2"
    assert x.list_odds(deck, goal, 3, hand=hand, game="magic") == 0
