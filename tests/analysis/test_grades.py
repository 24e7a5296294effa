"""A deck is graded beside its own kind, and is never both poor and sound."""

import pytest

import xlhyper as x
from tests.support.shared import SHARED, needs_shared

COMMANDER = ["Commander", "1 Trostani Discordant", "Deck", "60 Watchwolf", "20 Plains", "19 Forest"]


def summary(listed, game=None):
    return dict(zip(*x.list_report(listed, game=game), strict=True))


@pytest.mark.parametrize(
    ("listed", "game", "kind"),
    [
        (["23 Watchwolf", "8 Plains", "9 Forest"], None, "Strong draft decks"),
        (["36 Watchwolf", "12 Plains", "12 Forest"], None, "Winning 60-card decks of two colors"),
        (["36 Watchwolf", "12 Plains", "12 Forest"], "Pauper", "Winning Pauper decks"),
        (COMMANDER, None, "Commander precons"),
    ],
)
def test_its_own_kind(listed, game, kind):
    told = summary(listed, game)
    assert told["Beside winners"].startswith(kind)


@pytest.mark.parametrize("game", ["Duel Commander", "Brawl"])
def test_with_too_few_of_its_kind_there_is_no_grade(game):
    told = summary(COMMANDER, game)
    assert told["Verdict"].startswith("Colors and tapped lands cost you") and told["Beside winners"] == ""


def test_poor_goes_only_with_a_change_to_make():
    stuck, mendable = (
        summary(["36 Watchwolf", "12 Plains", "12 Forest"]),
        summary(["36 Watchwolf", "22 Forest", "2 Plains"]),
    )
    assert stuck["Change"] == "Your lands are sound." and "poor" not in stuck["Verdict"]
    assert mendable["Change"].startswith("Take out") and "poor" in mendable["Verdict"]


@needs_shared
def test_strong_draft_decks_are_seldom_poor():
    told = [summary(file.read_text(encoding="utf-8")) for file in (SHARED / "drafts").glob("*.txt")]
    poor = [each for each in told if "poor" in each["Verdict"]]
    assert len(told) == 12 and len(poor) <= 1 and not any("sound" in each["Change"] for each in poor)
