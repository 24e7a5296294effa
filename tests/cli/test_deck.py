"""`xlhyper deck`: its goals, what-ifs and warnings, on the console, as JSON and in the workbook."""

import json

import pytest

import xlhyper as x
from tests.books.deck.lists import BEARS
from tests.support.books import cached, table, under
from xlhyper.cli import main
from xlhyper.decks.reader import read_stored
from xlhyper.odds import work
from xlhyper.xlsx.lite.traces import lite_parts
from xlhyper.xlsx.package import Package

INKS = "4 Ace #early\n6 Ballad #song\n50 Chorus\n\nSideboard\n2 Spare\n"
ELVES = "4 Stomping Ground\n20 Forest\n8 Llanowar Elves\n16 Grizzly Bears\n12 Centaur Courser\n"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for name, text in (("inks", INKS), ("elves", ELVES), ("bears", "\n".join(BEARS))):
        (tmp_path / f"{name}.txt").write_text(text)

    def deck(*arguments):
        return main(["deck", "--offline", *arguments]), *capsys.readouterr()

    return deck


def test_goals_reach_the_console_and_json_and_are_kept(run):
    none, best = (x.mulligan_odds(60, [6], ["song"], "song", 3, game="lorcana", keep=k) for k in ("none", "best"))
    _, out, _ = run("inks.txt", "--game", "lorcana", "--goal", "song")
    assert f"Goal song: by turn 3 going first, {none:.1%} with no mulligan, {best:.1%} with the best mulligans." in out
    kept, added = json.loads(run("inks.xlsx", "--json", "--goal", "ace BY TURN 1", "--goal", "song")[1])["goals"]
    assert (kept["goal"], kept["no_mulligan"][3], kept["best"][3], added["best"][0]) == ("song", none, best, None)


@pytest.mark.parametrize(
    ("file", "game", "goal", "cause"),
    [
        ("inks.txt", "lorcana", "song AND", "expected a label"),
        ("inks.txt", "lorcana", " ", "goal"),
        ("inks.txt", "lorcana", "snog", 'the nearest is "song"'),
        ("inks.txt", "lorcana", "Spare", "not in the library"),
        ("inks.txt", "lorcana", "song BY TURN 9", "turn 8"),
        ("inks.txt", "other", "song", "--game"),
        ("elves.txt", "magic", "CAST(Forest)", "without CAST"),
    ],
)
def test_a_bad_goal_stops_with_one_line(run, tmp_path, file, game, goal, cause):
    code, out, error = run(file, "--game", game, "--goal", goal)
    assert code and not out and len(error.splitlines()) == 1 and cause in error
    assert not list(tmp_path.glob("*.xlsx"))


def test_a_goal_is_list_odds_and_says_which_cards_forest_took_in(run):
    fast = "CAST(Centaur Courser) BY TURN 2"
    forest, cast = json.loads(run("elves.txt", "--json", "--goal", "Forest", "--goal", fast)[1])["goals"]
    assert forest["no_mulligan"][0] == pytest.approx(x.hyper_atleast(60, 24, 7))
    assert forest["note"].startswith("Forest takes in: Stomping Ground; Forest. Or write basic Forest.")
    assert cast["no_mulligan"][:3] == [None, None, x.list_odds(ELVES, fast)]
    assert cast["by_lands"][8] == x.list_odds(ELVES, fast, keep="usual") and set(cast["best"]) == {None}


def test_a_goal_that_is_too_much_work_keeps_the_turns_that_could_be_counted(monkeypatch):
    monkeypatch.setattr(work, "OPEN_ENDED", 20_000)
    listed = [f"4 Card {name}" + (" #piece" if name < "H" else "") for name in "ABCDEFGHIJKLMNO"]
    *chances, note, _ = x.list_report(listed, "goal", game="lorcana", asked="NAMES(piece)>=4", mulligans="best")[1]
    assert note.startswith("Too much work") and chances[-1] in ("", "–")


def test_house_rules_and_a_game_with_no_rules():
    def by_turn_1(game, **rules):
        return x.list_report(INKS, "goal", game=game, asked="song", **rules)[1][1]

    assert by_turn_1("other") == "" and by_turn_1("other", hand_size=4) == pytest.approx(x.hyper_atleast(60, 6, 4))
    assert by_turn_1("yugioh", first_turn_draw=True) == pytest.approx(x.hyper_atleast(60, 6, 6))


def test_against_becomes_a_what_if(run, tmp_path):
    earlier = "\n".join(BEARS).replace("6 Mountain", "8 Mountain").replace("14 Forest", "12 Forest")
    (tmp_path / "earlier.txt").write_text(earlier)
    now, before = x.list_castable(BEARS), x.list_castable(earlier)
    assert (
        f"on time in {now:.1%} of games, against {before:.1%} before" in run("bears.txt", "--against", "earlier.txt")[1]
    )
    changes, _, _, on_time = table(cached((tmp_path / "bears.xlsx").read_bytes())["Lands"], "Changes")[0]
    assert (changes, on_time) == ("-2 Forest, +2 Mountain", pytest.approx(before))


def test_a_version_of_another_size_is_compared_but_is_no_what_if(run, tmp_path):
    larger = "\n".join([*BEARS, "4 Shock"])
    (tmp_path / "larger.txt").write_text(larger)
    out = run("bears.txt", "--against", "larger.txt")[1]
    assert f"against {x.list_castable(larger):.1%} before" in out and "There is no what-if for larger" in out
    assert read_stored((tmp_path / "bears.xlsx").read_bytes()).texts("changes") == []


def test_a_file_against_itself_and_an_open_one_are_warned_of(run, tmp_path):
    (tmp_path / ".~lock.bears.txt#").touch()
    warnings = " ".join(json.loads(run("bears.txt", "--json", "--against", "bears.txt")[1])["warnings"])
    assert "with itself" in warnings and "bears.txt is open" in warnings


def test_the_live_workbook_leaves_the_game_to_its_list_and_stays_live(run, tmp_path):
    assert run("bears.txt", "--formulas", "xlhyper")[0] == run("bears.xlsx")[0] == 0
    first, second = (read_stored((tmp_path / name).read_bytes()) for name in ("bears.xlsx", "bears-new.xlsx"))
    assert first == second and first.edition == "xlhyper" and first.inputs["game"] == "auto"


def test_a_line_that_was_left_out_is_named_in_the_copy_too(run, tmp_path):
    (tmp_path / "slip.txt").write_text("\n".join(BEARS).replace("12 Shock", "8 Shock\nfour Opt"))
    assert "Note: Line 3 was left out" in run("slip.txt")[1]
    deck = cached((tmp_path / "slip.xlsx").read_bytes())["Deck"]
    assert "Check the list" in deck[1][1] and '"four Opt"' in str(under(deck, "Your list"))


def test_a_workbook_for_lite_is_read_back_like_any_other_and_stays_one(run, tmp_path):
    assert run("bears.txt", "--formulas", "lite")[0] == run("bears.xlsx")[0] == 0
    first, second = ((tmp_path / name).read_bytes() for name in ("bears.xlsx", "bears-new.xlsx"))
    assert read_stored(first) == read_stored(second) and lite_parts(Package(second))
