"""Corrections by name, beside a pasted list."""

from itertools import zip_longest

import pytest

import xlhyper as x

HEADS = ["Your list", "Card", "Cost", "Turn", "Mana", "Tags"]
LINES = ["4 Shock", "4 Fire // Ice", "0 Opt", "52 Mountain", "Sideboard", "2 Shock"]


def corrected(*corrections, lines=LINES):
    rows = zip_longest(lines, corrections, fillvalue="")
    return [HEADS, *([line, *row, *[""] * (5 - len(row))] for line, row in rows)]


def costs(listed):
    return [(row[1], row[3]) for row in x.list_cards(listed)[1:] if row[0] and row[3]]


def statuses(listed):
    return [words for (words,) in x.list_report(listed, "corrections")[1:]]


@pytest.mark.parametrize("name", ["Shock", " shock ", "4 Shock (M21) 159", "SHOCK"])
def test_a_correction_holds_in_every_zone_however_its_name_is_typed(name):
    assert costs(corrected([name, "2r"])) == [("Shock", "{2}{R}"), ("Fire // Ice", "{1}{R}"), ("Shock", "{2}{R}")]


def test_a_front_face_will_do():
    assert costs(corrected(["Fire", "RR"]))[1] == ("Fire // Ice", "{R}{R}")


def test_each_row_says_whether_it_is_in_force():
    listed = corrected(["Shock", "1R"], [], ["Shock", "2R", 3], ["Negate", "nonsense"], ["", "1R"], ["Opt", "1"])
    assert statuses(listed) == [
        "In force",
        "",
        "A row above gives its Cost, and wins",
        "Idle: that card is not in the list",
        "Idle: choose its card",
        "Idle: the list has no copies",
    ]
    assert x.list_cards(listed)[1][3:5] == ["{1}{R}", 3]


def test_one_that_cannot_be_read_stops_the_figures():
    listed = corrected(["Shock", "", "soon"])
    assert statuses(listed) == ["Its Turn is not understood: try 3."]
    with pytest.raises(x.FormulaError, match='"soon" was ignored for Shock'):
        x.list_castable(listed)


def test_tags_add_up_and_are_all_that_another_game_takes():
    lines = ["Pokémon: 8", "8 Tandemaus #mouse", "Energy: 52", "52 Fire Energy"]
    listed = corrected(["Tandemaus", "", "", "", "basic, small"], ["Fire Energy", "1R"], lines=lines)
    assert x.list_count(listed, ["mouse", "basic", "small"]) == [8, 8, 8]
    assert statuses(listed) == ["In force", "Only Tags count in this game"]


@pytest.mark.parametrize(
    "lines",
    [
        ["4¦Lightning¦Strike¦¦", "56¦Mountain¦¦¦"],
        ["4¦Lightning Strike¦¦", "56¦Mountain¦¦"],
        ["Lightning Strike¦4¦", "Mountain¦56¦"],
        ["Name¦Set¦Count", "Lightning Strike¦M19¦4", "Mountain¦M19¦56"],
    ],
)
def test_a_paste_that_fills_several_columns_gives_the_same_list(lines):
    assert costs(corrected(["Lightning Strike", "RR"], lines=lines)) == [("Lightning Strike", "{R}{R}")]
    assert x.list_count(corrected(lines=lines), "land") == 56


@pytest.mark.parametrize(
    ("land", "words"),
    [
        ("Rootbound Crag", "red or green; tapped unless you have a Mountain or Forest"),
        ("Cinder Glade", "red or green; tapped unless you have 2 basics"),
        ("Copperline Gorge", "red or green; tapped after 3 lands"),
        ("Evolving Wilds", "finds red; tapped"),
        ("Ancient Tomb", "2 mana, colorless"),
    ],
)
def test_a_land_is_read_back_in_a_players_words(land, words):
    assert x.list_report([f"4 {land}", "56 Mountain"], "lines")[1][0] == words
