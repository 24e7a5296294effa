"""What a spell must pay in full. The expected costs are read from the cards' text."""

from math import comb

import pytest

import xlhyper as x
from tests.decks.helpers import faces, looked_up, spell
from tests.support.shared import ROOT, cases
from xlhyper.analysis.judging.judge import judge
from xlhyper.decks import parse_deck, with_card_data

DRAFTED = (ROOT / "tests/cases/faults/draft_spells_only.txt").read_text(encoding="utf-8")


def judged(lines, filler="Wurmcoil Engine"):
    """The first card, in a deck that is filled up to 60."""
    spare = 60 - sum(int(line.split()[0]) for line in lines)
    text = "\n".join([*lines, f"{spare} {filler}"])
    return judge(with_card_data(parse_deck(text.encode(), "Test"), offline=True))[0]


@pytest.mark.parametrize("case", cases("rules.json"), ids=lambda case: case["id"])
def test_small_decks_that_were_counted_by_trying_every_deal(case):
    name, *arguments = case["call"]
    assert getattr(x, name.lower())(*arguments) == pytest.approx(case["right"], abs=case["within"] / 100)


@pytest.mark.parametrize(
    ("name", "beside", "cost", "turn"),
    [
        ("Three Steps Ahead", ["24 Island"], "2U", 3),
        ("Insatiable Avarice", ["24 Swamp"], "2B", 3),
        ("Great Train Heist", ["24 Mountain"], "RR", 2),
        ("Fire Magic", ["24 Mountain"], "R", 1),
        ("Water Whip", ["24 Island"], "5UU", 7),
        ("Crashing Wave", ["24 Island"], "2UU", 4),
        ("Annihilating Glare", ["24 Swamp"], "4B", 5),
        ("Annihilating Glare", ["24 Swamp", "24 Steel Wall"], "B", 2),
        ("Eaten Alive", ["24 Swamp"], "3BB", 5),
        ("Silvergill Adept", ["24 Island"], "4U", 5),
        ("Silvergill Adept", ["24 Island", "16 Lord of Atlantis"], "1U", 2),
        ("Lightning Axe", ["24 Mountain"], "R", 2),
        ("Village Rites", ["24 Swamp"], "B", 2),
        ("Blasphemous Edict", ["24 Swamp"], "3BB", 5),
        ("Fireball", ["24 Mountain"], "2R", 3),
        ("Walking Ballista", ["24 Island"], "2", 2),
        ("Astral Cornucopia", ["24 Island"], "3", 3),
        ("March of Otherworldly Light", ["24 Plains"], "2W", 3),
        ("Shark Typhoon", ["24 Island"], "3U", 4),
        ("Fire // Ice", ["24 Mountain"], "1R", 2),
        ("Fire // Ice", ["24 Island"], "1U", 2),
        ("Fire // Ice", ["22 Island", "2 Steam Vents"], "1U", 2),
        ("Wear // Tear", ["24 Mountain"], "1R", 2),
    ],
)
def test_the_whole_cost(name, beside, cost, turn):
    wanted = judged([f"4 {name}", *beside])
    assert (wanted.judged, str(wanted.cost), wanted.turn) == (True, cost, turn)


def test_a_typed_x_is_paid_too():
    listed = [["Count", "Name", "Cost", "Turn"], [36, "Ash's Blast", "XR", None], [24, "Mountain", None, None]]
    assert x.list_castable(listed) == pytest.approx(x.land_drops(60, 24, 3))


@pytest.mark.parametrize("layout", ["adventure", "modal_dfc", "split"])
@pytest.mark.parametrize(
    ("lands", "cost"), [("24 Forest", "1G"), ("24 Mountain", "2R"), ("12 Forest\n12 Mountain", "1G")]
)
def test_the_half_that_the_lands_serve(tmp_path, layout, lands, cost):
    card = faces(layout, spell("Druid", "{1}{G}", "Creature"), spell("Seek", "{2}{R}", "Instant"))
    (wanted,) = judge(looked_up(tmp_path, f"36 Druid\n{lands}", [card]))
    assert (wanted.judged, str(wanted.cost)) == (True, cost)


@pytest.mark.parametrize(
    ("lands", "is_judged"), [("24 Mountain", False), ("22 Mountain\n2 Forest", False), ("24 Forest", True)]
)
def test_a_half_that_the_data_lacks_is_not_judged(tmp_path, lands, is_judged):
    card = spell("Druid", "{1}{G}", "Creature", layout="adventure", color_identity=["G", "R"], faces_incomplete=True)
    (wanted,) = judge(looked_up(tmp_path, f"36 Druid\n{lands}", [card]))
    assert wanted.judged is is_judged


@pytest.mark.parametrize(("red", "counted"), [(6, 0), (7, 7)])
def test_more_than_a_few_spells_of_a_missing_color_count_at_0(red, counted):
    listed = [f"{red} Shock", f"{40 - red} Savannah Lions", "20 Plains"]
    a_land = 1 - comb(40, 7) / comb(60, 7)
    expected = a_land * (40 - red) / (40 - red + counted)
    assert x.list_castable(listed, keep="none") == pytest.approx(expected)


def test_a_commander_is_never_there_for_another_use():
    listed = ["Commander", "1 Krenko, Mob Boss", "Deck", "59 Savannah Lions", "40 Plains"]
    assert x.list_castable(listed) == pytest.approx(59 / 60 * x.land_drops(99, 40, 1, game="commander"))


def test_the_advice_brings_in_each_missing_color():
    forests = DRAFTED + "17 Forest"
    assert x.list_castable(forests) < 9 / 23, "only nine of its 23 spells are green"
    assert {row[1] for row in x.list_trades(forests)[1:]} == {"Plains", "Mountain"}


def test_a_color_comes_in_though_its_first_land_gains_nothing():
    listed = ["18 Benalish Marshal", "18 Steel Leaf Champion", "24 Forest"]  # WWW and GGG
    (out, into, copies, *_), *_ = x.list_trades(listed)[1:]
    assert (out, into) == ("Forest", "Plains") and copies >= 5


def test_lands_that_lack_a_color_are_never_called_sound():
    (words, *_), *_ = x.list_trades(["18 Shock", "18 Opt", "24 Island"], None, "Island")[1:]
    assert words.startswith("No swap can bring in red")
