"""The questions that a deck is offered without asking."""

import pytest

import xlhyper as x

BOTH_COLORS = ["Draw lands of both your colors", "red source AND green source"]


def offered(text, game=None):
    """Each question with its goal, but for curving out."""
    rows = x.list_report(text, "questions", game=game)[1:]
    return [row[:2] for row in rows if row[0] and not row[0].startswith("Curve out")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("36 Shock\n24 Mountain", []),
        ("18 Shock\n18 Grizzly Bears\n12 Mountain\n12 Forest", [BOTH_COLORS]),
        ("12 Shock\n12 Grizzly Bears\n12 Duress\n8 Mountain\n8 Forest\n8 Swamp", []),
        ("4 Llanowar Elves\n32 Grizzly Bears\n24 Forest", [["Draw some ramp", "ramp"]]),
        ("3 Llanowar Elves\n33 Grizzly Bears\n24 Forest", []),
        ("4 Opt\n32 Wind Drake\n24 Island", [["Draw some cheap card draw", "draw"]]),
    ],
)
def test_only_those_that_fit_the_deck(text, expected):
    assert offered(text) == expected


def test_each_tag_gets_one():
    ((question, goal),) = offered("4 Shock #burn\n32 Hill Giant\n24 Mountain")
    assert question == "A card tagged burn"
    assert x.list_count("4 Shock #burn\n56 Mountain", goal.strip("[]")) == 4


def test_another_game_asks_for_the_tag_that_it_lacks():
    rows = x.list_report("3 Ash Blossom #Starters\n3 Garnet #bricks\n34 Kuriboh", "questions", game="yugioh")[1:]
    assert rows == [
        ["A starter", "Starters", ""],
        ["No brick", "bricks=0", ""],
        ["A Monster", "monster", ""],
        ["A starter and a hand trap", "", "Give those cards the tag hand trap."],
        ["A hand trap", "", "Give those cards the tag hand trap."],
    ]
