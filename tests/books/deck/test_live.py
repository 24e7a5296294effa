"""The deck workbook in real LibreOffice, with nothing but the extension."""

import pytest

import xlhyper as x
from tests.books.deck.lists import (
    BEARS,
    COMMANDER,
    POKEMON,
    STANDARD,
    by_turn,
    check_live_tables,
    check_spells,
    goal_rows,
    pasted,
)
from tests.decks.helpers import land
from tests.support.books import answer, cached, close, figures, table, under
from tests.support.extension import calc_with_extension
from tests.support.fake_scryfall import FakeScryfall
from tests.support.shared import ROOT
from xlhyper.books.deck.workbook import EXAMPLE
from xlhyper.cli import main
from xlhyper.decks.reader import read_stored

WORKBOOK = ROOT / "workbooks" / "deck.xlsx"
FIXTURES = ROOT / "tests/books/fixtures"
TABS = ["Deck", "Spells", "Lands", "Land counts", "Mulligans", "Questions", "Corrections", "About"]


@pytest.fixture(scope="module")
def server():
    with FakeScryfall([land("Newest Crossing", "{T}: Add {R} or {G}.")]) as server:
        yield server


@pytest.fixture(scope="module")
def office(server):
    office = calc_with_extension()
    office.environment |= {"XLHYPER_SCRYFALL_URL": server.url, "XLHYPER_CACHE_DIR": str(office.home / "cache")}
    office.environment["no_proxy"] = "*"
    yield office
    office.close()


@pytest.mark.parametrize(
    ("lines", "size", "lands", "game", "commander"),
    [(STANDARD, 60, 22, "magic", None), (COMMANDER, 99, 38, "commander", "Tatyova, Benthic Druid")],
    ids=["Standard", "Commander"],
)
def test_a_pasted_list_agrees_with_python_on_every_tab(office, lines, size, lands, game, commander):
    goal, what_if, hand = "land>=3 AND blue source", "-1 Island, +1 Evolving Wilds", ["4 Island"]
    typed = {"decklist": pasted(lines), "changes": [[what_if]], "questions": [[goal]], "hand": [hand]}
    sheets = office.recalculate(WORKBOOK, typed)
    assert sheets.errors() == [] and set(sheets) == {*TABS, "Workings"}
    assert f"{x.list_castable(lines, commander):.1%}" in answer(sheets["Deck"])
    check_spells(sheets, lines)
    check_live_tables(sheets, size, lands, game=game)
    assert table(sheets["Lands"], "Changes")[0][3] == pytest.approx(x.list_castable(lines, changes=what_if))
    assert goal_rows(sheets["Questions"], "Goal") == close([by_turn(lines, goal, keep="usual")])
    assert goal_rows(sheets["Questions"], "Goal", 1) == close([by_turn(lines, goal, played=True)])
    assert "Taken as a mulligan to 4 cards" in str(sheets["Mulligans"])
    from_the_hand = next(row[1:11] for row in sheets["Mulligans"] if row[1] == goal)
    assert [from_the_hand] == close([by_turn(lines, goal, hand=hand, played=True)])


def test_a_hand_gets_its_verdict_and_the_sevens_their_chart(office):
    hand = ["Forest", "Forest", "Forest", "Mountain", "Shock", "Grizzly Bears", "Hill Giant"]
    typed = {"decklist": pasted(BEARS), "hand": [[name] for name in hand], "mulligans_taken": 1, "going": "draw"}
    sheets = office.recalculate(WORKBOOK, typed)
    advice, score, mulligan, put_back, why = x.list_hand(BEARS, hand, "draw", 1)[1]
    scores = f"This hand scores {score}, and a mulligan {mulligan}."
    assert answer(sheets["Mulligans"]) == f"{advice}. {scores} If you keep it, put back {put_back}."
    assert sheets["Mulligans"][4][1] == why and "Taken as a mulligan to 6 cards" in str(sheets["Mulligans"])
    kept = [by_turn(BEARS, "land>=4", going="draw", hand=hand[1:])[1:]]
    assert [goal_rows(sheets["Mulligans"], "From that hand")[1][1:]] == close(kept)
    sevens = [[lands, play, 100 * margin] for lands, _, play, margin, *_ in x.list_report(BEARS, "sevens")[1:]]
    assert [row[3:6] for row in sheets["Mulligans"][8:16]] == close(sevens)
    costs = [[*row[:3], 100 * row[3]] for row in x.list_report(BEARS, "land costs", "draw")[1:]]
    assert [row[:4] for row in table(sheets["Lands"], "Your land")] == close(costs)

    sheets = office.recalculate(WORKBOOK, typed | {"hand": [["5 Gruul Guildgate"], ["2 Shock"]]})
    assert sheets.errors() == [] and "copies of Gruul Guildgate (5)" in answer(sheets["Mulligans"])


def test_a_drafts_spells_get_their_basics(office):
    spells = ["Deck", "12 Grizzly Bears", "9 Savannah Lions", "2 Shock"]
    sheets = office.recalculate(WORKBOOK, {"decklist": pasted(spells)})
    *added, (splash, *_) = x.list_trades(spells)[1:]
    assert sheets.errors() == [] and answer(sheets["Deck"]).startswith("Your 23 spells need more lands")
    assert all(f"{copies} {basic}" in answer(sheets["Lands"]) for _, basic, copies, *_ in added)
    assert splash in answer(sheets["Lands"]) and under(sheets["Lands"], "Put in")[:3] == [row[1] for row in added]


def test_corrections_stay_with_their_cards_whatever_is_pasted(office):
    corrections = [["Grizzly Bears", "1R"], ["gruul guildgate", None, None, "G"]]
    by_row = {"12 Grizzly Bears": ["1R", None], "4 Gruul Guildgate": [None, "G"]}
    green = ["Deck", "12 Runeclaw Bear", "12 Centaur Courser", "12 Craw Wurm", "4 Tranquil Thicket", "20 Forest"]
    longer = [BEARS[0], "1 Giant Growth", *BEARS[1:]]
    for lines, status in ((BEARS, "In force"), (green, "Idle: that card is not in the list"), (longer, "In force")):
        sheets = office.recalculate(WORKBOOK, {"decklist": pasted(lines), "corrections": corrections})
        corrected = [["Card", "Cost", "Mana"], *([line, *by_row.get(line, [None, None])] for line in lines)]
        assert sheets.errors() == [] and f"{x.list_castable(corrected):.1%}" in answer(sheets["Deck"])
        assert (x.list_castable(corrected) == x.list_castable(lines)) == (lines is green)
        check_spells(sheets, corrected)
        assert under(sheets["Corrections"], "In force?") == [status] * 2
        assert ("Mountain" in sheets["Deck"][4][1]) == (lines is not green)


def test_one_mulligan_setting_serves_every_tab(office):
    goal, keep = "CAST(Tatyova) BY TURN 5", [[3, 4], [3, 4], [2, 4], [2, 4]]
    for typed, rule in (({"keep_commander": keep}, keep), ({"mulligans": "none"}, "none")):
        sheets = office.recalculate(WORKBOOK, {"decklist": pasted(COMMANDER), "questions": [[goal]], **typed})
        on_time = x.list_castable(COMMANDER, "Tatyova, Benthic Druid", keep=rule)
        assert f"{on_time:.1%}" in answer(sheets["Deck"])
        assert goal_rows(sheets["Questions"], "Goal")[0][6] == pytest.approx(on_time, abs=0.015)
        check_live_tables(sheets, 99, 38, game="commander", keep=rule)


def test_a_yugioh_file_gets_names_and_its_opening_hands_and_keeps_what_was_typed_by_passcode(office):
    lines = ["#main", *["89631139"] * 3, *["14558127"] * 2, *["10045474"] * 35, "#extra", "23995346"]
    typed = {"corrections": [["89631139", None, None, None, "starter"]], "questions": [["14558127"]]}
    sheets = office.recalculate(WORKBOOK, {"decklist": pasted(lines), **typed})
    five, six = x.hyper_atleast(40, 3, [5, 6])
    assert {cell for *_, cell in sheets.errors()} == {"#main", "#extra"}
    assert f"a starter in {five:.1%} of games going first, and in {six:.1%}" in answer(sheets["Deck"])
    assert sheets.cell("Deck!G11") == f"Blue-Eyes White Dragon · starter · {five:.1%} in five · {six:.1%} in six"
    assert table(sheets["Deck"], "You open")[0][:3] == ["A starter", f"{five:.1%}", f"{six:.1%}"]
    assert table(sheets["Questions"], "Goal")[0][1:] == pytest.approx(x.hyper_atleast(40, 2, [5, 5, 6, 7]))
    tagged = table(sheets["Questions"], "Card")[0]
    assert (tagged[0], tagged[2], tagged[-1]) == ("Tagged starter", pytest.approx(five), pytest.approx(six))


def test_a_pokemon_list_gets_its_own_questions_and_no_figure_about_lands(office):
    goals = [["Iono"], ["PRIZED(Iono)"]]
    sheets = office.recalculate(WORKBOOK, {"decklist": pasted(POKEMON), "questions": goals})
    assert sheets.errors() == [] and "Pokémon: 60 cards" in sheets["Deck"][1][1]
    assert f"With 7 Basics you mulligan {x.hyper_exact(60, 7, 7, 0):.1%}" in answer(sheets["Deck"])
    deck = 60, [7, 4], ["basic", "Iono"]
    drawn = [x.deck_odds(*deck, "Iono", 7 + turn, "basic BY CARD 7") for turn in range(5)]
    prized = [x.deck_odds(*deck, "Iono IN CARDS 8 TO 13", 7, "basic")] * 5
    assert table(sheets["Questions"], "Question")[0] == close([["A Supporter", *drawn]])[0]
    assert [row[1:] for row in table(sheets["Questions"], "Goal")] == close([drawn, prized])
    for name in ("Spells", "Lands", "Land counts"):
        assert "not for Magic" in answer(sheets[name]) and figures(sheets[name]) == []
    assert figures(sheets["Mulligans"]) == []


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ({"decklist": [["Deck"], ["4 Llanowar Elves"], ["4 Kird Aep"]]}, "Is it Kird Ape?"),
        ({"decklist": [["Deck"], ["4 Llanowar Elves"], ["four Kird Ape"]]}, "Left out"),
        ({"corrections": [["Kird Ape", "one red"]]}, "Its Cost is not"),
    ],
)
def test_a_bad_line_or_correction_gets_one_sentence_and_no_figure(office, typed, words):
    sheets = office.recalculate(WORKBOOK, typed)
    assert sheets.errors() == [] and words in sheets.cell("Deck!G12")
    for name in ("Deck", "Spells", "Land counts"):
        assert "Kird A" in answer(sheets[name]) and figures(sheets[name]) == []


def test_a_list_that_calc_split_at_its_spaces_is_read_whole(office):
    lines = [line.replace("Hill Giant", "The Unagi of Kyoshi Island (TLA) 77") for line in BEARS]
    sheets = office.recalculate(WORKBOOK, {"pasted_cells": [*map(str.split, lines), *pasted([])]})
    assert f"{x.list_castable(lines):.1%}" in answer(sheets["Deck"]) and "The paste split" in str(sheets["Deck"])


def test_a_cost_typed_beside_a_line_is_not_passed_over_in_silence(office):
    sheets = office.recalculate(WORKBOOK, {"Deck!I12": "1R"})
    assert f"{x.list_castable(list(EXAMPLE)):.1%}" in answer(sheets["Deck"]) and "Not read" in sheets.cell("Deck!G12")


def test_a_new_card_is_looked_up_unless_that_is_switched_off(office, server):
    typed = {"Deck!H21": "4 Newest Crossing", "Deck!H25": "Sideboard", "Deck!H26": "2 from Priya"}
    earlier = len(server.log)
    sheets = office.recalculate(WORKBOOK, {"online": "no", **typed})
    assert "Not known: Newest Crossing" in answer(sheets["Deck"]) and len(server.log) == earlier
    sheets = office.recalculate(WORKBOOK, typed, as_opened=True)
    assert "on time" in answer(sheets["Deck"]) and sheets.cell("Deck!G21") == "red or green"
    assert server.requests == [["Newest Crossing"]]


def test_the_game_takes_a_format_whose_rules_show_and_a_short_hand_gets_its_reason(office):
    typed = {"decklist": pasted(COMMANDER), "game": "duel commander", "hand": [["Island"], ["Forest"]]}
    sheets = office.recalculate(WORKBOOK, typed)
    assert sheets.errors() == [] and sheets["Deck"][1][1].startswith("Duel Commander rules: no free mulligan")
    assert f"{x.list_castable(COMMANDER, 'Tatyova, Benthic Druid', game='magic'):.1%}" in answer(sheets["Deck"])
    check_live_tables(sheets, 99, 38, game="magic")
    assert (
        "needs at least 4 cards" in str(sheets["Mulligans"])
        and figures(table(sheets["Mulligans"], "From that hand")) == []
    )


def test_a_bad_goal_or_what_if_spoils_no_other(office):
    sheets = office.recalculate(WORKBOOK, {"questions": [["lnad"], ["Forest"]], "changes": [["-9 Mountain"]]})
    bad, good = table(sheets["Questions"], "Goal")
    assert len(bad) == 2 and 'the nearest is "land"' in bad[1]
    assert "takes in: Stomping Ground; Forest" in good[-1]
    _, with_no_mulligan = table(sheets["Questions"], "Goal", 1)
    assert with_no_mulligan[1] == pytest.approx(x.hyper_atleast(60, 15, 7))
    assert sheets.errors() == [] and "Mountain" in table(sheets["Lands"], "Changes")[0][1]


def test_an_error_in_the_keep_rule_is_not_taken_for_a_missing_add_in(office):
    sheets = office.recalculate(WORKBOOK, {"keep_magic": [["=1/0"]]})
    assert "(an error)" in answer(sheets["Deck"]) and figures(sheets["Spells"]) == []


def test_a_count_typed_on_land_counts_says_that_it_is_not_the_lists(office):
    sheets = office.recalculate(WORKBOOK, {"lands": 26})
    check_live_tables(sheets, 60, 26)
    assert all("Your list has 60 cards and 24 lands" in str(sheets[name]) for name in ("Land counts", "Mulligans"))
    check_live_tables(office.recalculate(WORKBOOK, {"lands": None}), 60, 24)


def test_a_formula_of_your_own_gets_the_corrections_too(office):
    typed = {"corrections": [["Kird Ape", "RG"]], "About!E1": '=LIST_CASTABLE(corrected_list;"Kird Ape")'}
    expected = x.list_castable(
        [["Card", "Cost"], *([line, "RG" if "Kird" in line else None] for line in EXAMPLE)], "Kird Ape"
    )
    assert office.recalculate(WORKBOOK, typed).cell("About!E1") == pytest.approx(expected)


@pytest.mark.parametrize("as_opened", [True, False])
def test_with_no_add_in_an_edit_leaves_one_sentence_and_no_figure(calc, as_opened):
    sheets = calc.recalculate(WORKBOOK, {"Deck!H11": "3 Llanowar Elves"}, as_opened=as_opened)
    assert {sheet for sheet, *_ in sheets.errors()} <= {"Workings"}
    for name in TABS[:-1]:
        assert "add-in has not answered" in answer(sheets[name]) and figures(sheets[name]) == []


def test_once_saved_in_calc_it_can_be_shared_or_read_back(office, calc, tmp_path):
    typed = {"decklist": pasted(BEARS), "corrections": [["Shock", None, 2]], "questions": [["Forest"]], "going": "draw"}
    mine = office.recalculate(WORKBOOK, typed | {"changes": [["-1 Forest, +1 Mountain"]]}, save=tmp_path / "mine.xlsx")
    assert main(["share", str(tmp_path / "mine.xlsx")]) == 0
    assert main(["deck", str(tmp_path / "mine.xlsx"), "--offline", "-o", str(tmp_path / "made.xlsx")]) == 0
    for name in ("mine-shared.xlsx", "made.xlsx"):
        assert read_stored((tmp_path / name).read_bytes()).corrections == [{"Card": "Shock", "Turn": "2"}]
        theirs = calc.recalculate(tmp_path / name)
        for tab in TABS[:-1]:
            assert answer(theirs[tab]) == answer(mine[tab]) and figures(theirs[tab]) == pytest.approx(
                figures(mine[tab])
            )


@pytest.mark.parametrize("name", ["deck_format_3.xlsx", "deck_format_3_edited.xlsx"])
def test_a_workbook_of_format_3_works_as_before(office, name):
    before, now = cached((FIXTURES / name).read_bytes()), office.recalculate(FIXTURES / name)
    assert now.errors() == [] and answer(now["Deck"])[:30] == answer(before["Deck"])[:30]
    # Its figures were sampled from other games, whose mulligans counted no cheap mana.
    old, new = (
        [cell for row in book["Spells"] for cell in row if isinstance(cell, int | float)] for book in (before, now)
    )
    assert new == pytest.approx(old, abs=0.02) != []
    assert figures(table(now["Lands"], "Lands")) == pytest.approx(figures(table(before["Lands"], "Lands")), abs=0.01)
    assert goal_rows(now["Questions"], "Goal") == close(goal_rows(before["Questions"], "Goal"))
