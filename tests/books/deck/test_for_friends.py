"""The copy for friends, in a LibreOffice with no extension and in IronCalc."""

import io
from functools import cache

import ironcalc
import openpyxl
import pytest

import xlhyper as x
from tests.books.deck.lists import BEARS, POKEMON, by_turn, check_live_tables, check_spells, goal_rows
from tests.decks.helpers import parse
from tests.support.books import answer, book_of, cached, close, figures, table, under
from tests.support.libreoffice import Sheets
from xlhyper.books.deck.asking import OUT_OF_DATE
from xlhyper.decks import with_card_data

TABS = ["Deck", "Spells", "Lands", "Land counts", "Mulligans", "Questions", "Corrections", "About"]
GOALS, WHAT_IF = ["land>=3 AND Shock", "red source"], "-2 Forest, +2 Mountain"
HAND = ["Forest", "Forest", "Shock", "Shock", "Shock", "Hill Giant", "Hill Giant"]


@cache
def copy():
    deck = with_card_data(parse("\n".join(BEARS)), offline=True)
    return book_of(deck, questions=GOALS, changes=[WHAT_IF], hand=HAND)


def in_ironcalc(content, typed, folder):
    """As `Calc.recalculate`, for names and cells that take one value."""
    (folder / "book.xlsx").write_bytes(content)
    model = ironcalc.load_from_xlsx(str(folder / "book.xlsx"))
    book = openpyxl.load_workbook(io.BytesIO(content))
    for name, value in typed.items():
        ((sheet, cells),) = book.defined_names[name].destinations
        for down, (one,) in enumerate(value if isinstance(value, list) else [[value]]):
            cell = book[sheet][cells.split(":")[0]]
            model.set_user_input(book.sheetnames.index(sheet), cell.row + down, cell.column, str(one))
    model.evaluate()

    def value(*place):
        held = model.get_cell_value(*place)
        return "" if held is None else held

    return Sheets(
        {
            sheet.title: [
                [value(number, row, column) for column in range(1, sheet.max_column + 1)]
                for row in range(1, sheet.max_row + 1)
            ]
            for number, sheet in enumerate(book)
            if sheet.title in TABS
        }
    )


@pytest.fixture(params=["Calc", "IronCalc"])
def recalculate(request, tmp_path):
    def shown(typed=None):
        if request.param == "IronCalc":
            sheets = in_ironcalc(copy(), typed or {}, tmp_path)
        else:
            sheets = request.getfixturevalue("calc").recalculate(copy(), typed)
        sheets = Sheets({name: sheets[name] for name in TABS})
        assert sheets.errors() == []
        return sheets

    return shown


def test_it_has_eight_tabs_on_show_and_no_call_of_ours():
    book = openpyxl.load_workbook(io.BytesIO(copy()))
    assert [sheet.title for sheet in book if sheet.sheet_state == "visible"] == TABS
    formulas = (str(cell) for sheet in book for row in sheet.values for cell in row)
    assert not any("LIST_REPORT(" in formula or "HYPER_WHY(" in formula for formula in formulas)


def test_it_shows_every_figure(recalculate):
    sheets, saved = recalculate(), cached(copy())
    for name in TABS:
        assert figures(sheets[name]) == pytest.approx(figures(saved[name])) and answer(sheets[name]) == answer(
            saved[name]
        )
    assert f"{x.list_castable(BEARS):.1%}" in answer(sheets["Deck"])
    check_spells(sheets, BEARS)
    check_live_tables(sheets, 60, 24)
    assert table(sheets["Lands"], "Changes")[0][3] == pytest.approx(x.list_castable(BEARS, changes=WHAT_IF))
    assert goal_rows(sheets["Questions"], "Goal") == close(by_turn(BEARS, goal, keep="lands") for goal in GOALS)
    assert (
        goal_rows(sheets["Mulligans"], "From that hand")[0][1:] == close([by_turn(BEARS, "land>=3", hand=HAND)])[0][1:]
    )


def test_the_deck_at_a_glance_and_each_spell_off_its_turn():
    sheets = cached(copy())
    assert under(sheets["Deck"], "Cards")[:8] == [0, 12, 12, 0, 12, 0, 0, 0]
    assert next(row[1:5] for row in sheets["Deck"] if row[1] == 24) == [24, 4, 0, 0]
    colors = [row[1:4] for row in sheets["Deck"] if row[1] in ("Red", "Green")]
    assert colors == [["Red", 10, x.sources_needed(60, 24, "R")], ["Green", 18, x.sources_needed(60, 24, "1G")]]
    giant = next(row for row in sheets["Spells"] if row[1] == "Hill Giant")
    lands = 60, [4, 6, 14], ["RG tapped", "R", "G"]
    assert giant[5:8] == pytest.approx([0, *x.mana_castable(*lands, "3R", [4, 5])])


def test_its_live_tables_follow_a_new_land_count_and_nothing_else_moves(recalculate):
    sheets, saved = recalculate({"lands": 17, "deck_size": 40}), cached(copy())
    check_live_tables(sheets, 40, 17)
    for name in ("Deck", "Spells", "Lands", "Questions"):
        assert answer(sheets[name]) == answer(saved[name]) and figures(sheets[name]) == pytest.approx(
            figures(saved[name])
        )


def test_a_change_of_seat_takes_only_the_figures_that_depend_on_it(recalculate):
    sheets = recalculate({"going": "draw"})
    for name in ("Deck", "Spells", "Lands", "Questions"):
        assert answer(sheets[name]) == OUT_OF_DATE and figures(sheets[name]) == []
    assert sheets["Deck"][4][1] == "" and "Red" not in under(sheets["Deck"], "Color")
    assert figures(table(sheets["Mulligans"], "From that hand")) == []
    check_live_tables(sheets, 60, 24, "draw")
    assert under(sheets["Deck"], "Cards")[:3] == [0, 12, 12] and "Winning decks" in str(sheets["Land counts"])


@pytest.mark.parametrize("typed", [{"decklist": [["Deck"], ["11 Shock"]]}, {"corrections": [["Shock"]]}])
def test_no_figure_survives_a_change_of_list_until_the_counts_are_typed(recalculate, typed):
    sheets = recalculate(typed)
    for name in TABS[:-1]:
        assert answer(sheets[name]).startswith(OUT_OF_DATE) and figures(sheets[name]) == []
    assert under(sheets["Deck"], "As it was read") == [] and "Winning decks" not in str(sheets["Land counts"])
    check_live_tables(recalculate(typed | {"deck_size": 59, "lands": 24}), 59, 24)


def test_a_new_keep_rule_moves_the_live_tables_and_puts_the_rest_out_of_date(calc):
    keep = [[3, 4], [2, 4], [2, 4]]
    sheets = calc.recalculate(copy(), {"keep_magic": keep})
    check_live_tables(sheets, 60, 24, keep=keep)
    assert answer(sheets["Deck"]) == OUT_OF_DATE and figures(table(sheets["Questions"], "Goal")) == []
    assert goal_rows(sheets["Questions"], "Goal", 1) == close(by_turn(BEARS, goal) for goal in GOALS)
    assert answer(calc.recalculate(copy(), {"keep_commander": keep})["Deck"]) == answer(cached(copy())["Deck"])


def test_a_retyped_goal_is_out_of_date_and_no_other(recalculate):
    sheets = recalculate({"questions": [["land>=2"], [GOALS[1]], ["Shock"]]})
    retyped, kept, new = table(sheets["Questions"], "Goal")
    assert [retyped[1:], new[1:]] == [[OUT_OF_DATE]] * 2 and [kept] == close([by_turn(BEARS, GOALS[1], keep="lands")])
    assert answer(sheets["Deck"]) == answer(cached(copy())["Deck"])


def test_another_game_has_no_magic_tabs_and_gets_each_card(calc):
    content = book_of(parse("\n".join(POKEMON)))
    shown = [sheet.title for sheet in openpyxl.load_workbook(io.BytesIO(content)) if sheet.sheet_state == "visible"]
    assert shown == ["Deck", "Mulligans", "Questions", "Corrections", "About"]
    sheets = calc.recalculate(content)
    assert f"mulligan {x.hyper_exact(60, 7, 7, 0):.1%} of deals" in answer(sheets["Deck"])
    name, copies, opener, *_, any_prized, all_prized, forced = table(sheets["Questions"], "Card")[0]
    played = x.hyper_atleast(60, 7, 7)
    assert (name, copies, opener) == ("Dreepy", 4, pytest.approx(x.hyper_atleast(60, 4, 7) / played))
    assert forced == pytest.approx((x.hyper_exact(60, 3, 7, 0) - x.hyper_exact(60, 7, 7, 0)) / played)
    # Of all deals, take away those with no Basic. Such a hand leaves all four copies among 53 cards.
    for shown, least in ((any_prized, 1), (all_prized, 4)):
        all_deals, redealt = x.hyper_atleast(60, 4, 6, least), (1 - played) * x.hyper_atleast(53, 4, 6, least)
        assert shown == pytest.approx((all_deals - redealt) / played)


@pytest.mark.parametrize("game", ["magic", "other"])
def test_names_tags_and_notes_stay_text(calc, game):
    deck = parse("Count,Name,Cost,Tags,Note\n20,=1+1,R,=2+2,=3+3\n20,Mountain,,,", game=game)
    sheets = calc.recalculate(book_of(with_card_data(deck, offline=True)))
    assert "20 =1+1 #=2+2" in under(sheets["Deck"], "Your list")
    assert (under(sheets["Corrections"], "Card"), under(sheets["Corrections"], "Note")) == (["=1+1"], ["=3+3"])
