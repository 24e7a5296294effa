"""The deck workbook: its figures, and how it follows its table."""

import io
from dataclasses import replace
from functools import cache
from random import Random

import openpyxl
import pytest

import xlhyper as x
from tests.books.deck.places import HEADER_ROW, place, two_colors
from tests.odds.mana.decks import CONDITIONAL, RAMP, SIMPLE, TYPED
from tests.support.books import answer, beside, cached, close, deck_book, example, table
from xlhyper.books.deck import build
from xlhyper.books.deck import table as deck_table
from xlhyper.books.deck.workings import mana_rows
from xlhyper.books.kit.book import Book
from xlhyper.books.kit.editions import finish
from xlhyper.books.kit.table import Table
from xlhyper.decks import Card, Deck
from xlhyper.notation.loose_mana import tidy_cost
from xlhyper.notation.mana_words import read_source
from xlhyper.odds.mana.costs import parse_cost, spelled
from xlhyper.odds.mana.sources import Land


@cache
def book():
    return build(two_colors())


def at(name, head):
    return place(book(), name, head)


def castability_row(deck, card, going):
    """What the formulas themselves give."""
    counts, paid = [c.count for c in deck.library], parse_cost(card.cost).paid

    def chance(words, cost, turn):
        return x.mana_castable(deck.main, counts, words, cost, turn, going) if turn else "–"

    words, letters, turn = [c.mana for c in deck.library], [c.produces for c in deck.library], card.turn or paid.mana
    by_turn = [chance(words, card.cost, turn + late) for late in (-1, 0, 1, 2)]
    enough, colors = chance(letters, paid.mana, turn), chance(letters, card.cost, turn)
    why_late = [1 - enough, enough - colors, colors - by_turn[1], 0, 0, *["the turn that you typed"] * bool(card.turn)]
    return [card.name, str(paid), card.count, turn, *by_turn, *why_late]


def check_castability(sheets, deck, going="play"):
    *main, spare = (castability_row(deck, card, going) for card in deck.cards if card.cost)
    assert sheets.errors() == []
    assert table(sheets["Castability"], "Spell") == close(main)
    assert table(sheets["Castability"], "Spell", 1) == close([spare])
    means = [
        sum(row[2] * row[column] for row in main) / sum(row[2] for row in main) for column in (5, 8, 9, 10, 11, 12)
    ]
    assert table(sheets["Summary"], "Where the games go") == close([["The average spell", *means]])
    assert f"{means[0]:.1%}" in answer(sheets["Summary"])
    assert [row[0] for row in table(sheets["Summary"], "Spell")] == [
        row[0] for row in sorted(main, key=lambda row: -row[9] - row[10])
    ]
    lands = sum(card.count for card in deck.library if card.land)
    assert f"You play {lands}." in str(sheets["Summary"])
    on_curve = x.mana_castable(deck.main, [4, lands - 4], ["C tapped", "C"], range(1, 7), going=going)
    assert table(sheets["Summary"], "Turn") == close([["Enough mana", *on_curve]])


def test_a_fresh_workbook_agrees_with_the_formulas(calc):
    for sheets in (cached(book()), calc.recalculate(book())):
        check_castability(sheets, two_colors())
        usual = round(x.lands_suggested(60, 7 / 3))
        assert f"play {usual - 2} to {usual + 2} lands" in str(sheets["Summary"])
        assert answer(sheets["Trades"]).startswith("Change ")


def test_the_trades_are_the_formulas_until_a_wish_is_typed(calc):
    rows = [[*row[:3], 100 * row[3], row[4], 0] for row in x.list_trades(two_colors())[1:]]
    assert table(cached(book())["Trades"], "Take out") == close(rows)
    sheets = calc.recalculate(book(), {"locked": [["Forest"]]})
    assert "out of date" in answer(sheets["Trades"]) and "out of date" not in answer(sheets["Castability"])
    assert "The advice is out of date" in str(sheets["Summary"])


@pytest.mark.parametrize("name", ["red-green", "five-color-commander"])
def test_the_examples_recalculate_to_what_they_hold(calc, name):
    held, sheets = cached(deck_book(name)), calc.recalculate(deck_book(name))
    assert sheets.errors() == []
    rows = table(sheets["Castability"], "Spell")
    assert rows == close(table(held["Castability"], "Spell"))
    rows = [row[:-1] if isinstance(row[-1], str) else row for row in rows]  # some say why they have their cost
    assert max(row[-1] for row in rows) > 0
    assert all(row[5] == pytest.approx(1 - sum(row[8:11]) + row[11], abs=2 * row[-1] + 1e-9) for row in rows)
    deck, tags = example(name), {row[0]: row[1] for row in table(sheets["Tags"], "Tag or card")}
    for tag in ("land", "Creature"):
        assert tags[tag] == sum(card.count for card in deck.library if tag in card.labels) > 0
    for commander in (card.name for card in deck.cards if card.zone == "commander"):
        assert sheets["Summary"][0][1] == commander == rows[0][0]
        assert f"{commander} is on time, on turn 5, in {rows[0][5]:.1%} of games, and a turn early" in answer(
            sheets["Summary"]
        )


@pytest.mark.parametrize("going", ["draw", "average"])
def test_choosing_a_seat_and_sorting_the_table_put_nothing_out_of_date(calc, going):
    rows = list(openpyxl.load_workbook(io.BytesIO(book()))["Deck"].values)[HEADER_ROW : HEADER_ROW + 7]
    backwards = {f"Deck!B{HEADER_ROW + 1}:L{HEADER_ROW + 7}": [list(row[1:12]) for row in rows[::-1]]}
    sheets = calc.recalculate(book(), {**backwards, "going": going})
    check_castability(sheets, two_colors(), going)
    assert "out of date" not in answer(sheets["Trades"])


@pytest.mark.parametrize(
    "typed",
    [
        {"game": "brawl"},
        {"keep_magic": [[1, 5]]},
        {("Mountain", "Count"): 8},
        {("Bear", "Cost"): "{G}"},
        {("Bear", "Turn"): 3},
        {("Gate", "Mana"): "RG"},
        {("Bear", "Zone"): "sideboard"},
        {("Bear", "Name"): "Wolf"},
        {("New", "Count"): 1, ("New", "Name"): "Forest"},
    ],
)
def test_any_change_that_matters_leaves_no_held_figure_showing(calc, typed):
    sheets = calc.recalculate(
        book(), {at(*key) if isinstance(key, tuple) else key: value for key, value in typed.items()}
    )
    assert sheets.errors() == []
    for name in ("Summary", "Castability", "Trades"):
        assert "out of date" in answer(sheets[name])
    assert not any(
        isinstance(cell, float) and cell % 1
        for name in ("Castability", "Trades")
        for row in sheets[name]
        for cell in row
    )


def test_a_typed_basic_is_known_at_once_and_a_renamed_row_is_not(calc):
    sheets = calc.recalculate(book(), {at("New", "Count"): 1, at("New", "Name"): "snow-covered island"})
    assert (
        answer(sheets["Deck"])
        == "The library has 61 cards, with 25 lands. Check the list: 61 is not the usual 40, 60 or 80."
    )
    assert sheets["Deck"][2][1] == ""
    sheets = calc.recalculate(book(), {at("Spark", "Name"): "Counterspell", at("Gate", "Name"): "Island"})
    assert "renamed: 12" in sheets["Deck"][2][1] and "with 24 lands" in answer(sheets["Deck"])
    assert beside(sheets["Colors"], "Red") == 6


@pytest.mark.parametrize(
    ("cell", "value", "words"),
    [
        (("Bear", "Count"), "four", "Row 7: Count must be a whole number."),
        (("Bear", "Count"), None, "Row 7: Count must"),
        (("Drake", "Cost"), "{1}{1}R", "Row 8: write the Cost like"),
        (("Drake", "Turn"), "soon", "Row 8: Turn must"),
        (("Gate", "Mana"), "RG taped", "Row 10: write Mana like"),
        (("Bear", "Zone"), "binder", "Row 7: Zone must"),
        (("Bear", "Count"), 999, "The library must have 20 to 1,000 cards."),
        ("Deck!B60", 4, "beyond the table's spare rows"),
        ("Deck!B60", "4 ", "beyond the table's spare rows"),
    ],
)
def test_a_bad_row_is_named_and_no_figure_shows(calc, cell, value, words):
    sheets = calc.recalculate(book(), {at(*cell) if isinstance(cell, tuple) else cell: value})
    assert sheets.errors() == []
    for name in ("Summary", "Deck", "Lands", "Castability", "Trades", "Tags"):
        assert words in answer(sheets[name])
        assert not any(isinstance(cell, float) and cell % 1 for row in sheets[name] for cell in row)


def test_over_60_lands_are_explained_on_colors_alone(calc):
    sheets = calc.recalculate(book(), {at("Forest", "Count"): 60})
    assert "limit" in answer(sheets["Colors"]) and "limit" not in answer(sheets["Lands"])


def read_by_the_sheet(cards):
    """The workings that read each row, in a workbook of their own."""
    made = Book("Rows", {}, portable=True)
    rows = Table(made.workings, deck_table.add(made, Deck("Rows", "magic", tuple(cards)), {}).height)
    number = rows.column("Row", range(1, len(cards) + 1))
    mana = mana_rows.add(made, number, rows.column("Name", f'INDEX(Deck[Name],{number.row})&""'))
    values = finish(made)[1].values
    return zip(
        *(
            values(block.all)[: len(cards)]
            for block in (mana.cost, mana.paid, mana.value, mana.words, mana.letters, mana.problem)
        ),
        strict=True,
    )


def test_the_sheet_reads_a_cost_as_the_parser_does_or_refuses_it(monkeypatch):
    monkeypatch.setattr(deck_table, "grouped", lambda deck: deck.cards)  # which would parse the costs
    rng = Random(11)
    pieces = [
        *"WUGCSX123",
        "10",
        "{1}",
        "{2}",
        "{12}",
        "{R}",
        "{X}",
        "{S}",
        "{W/U}",
        "{2/G}",
        "{B/P}",
        "{G/W/P}",
        "{C/W}",
        "{C/P}",
    ]
    typed = ["".join(rng.choices(pieces + [*"{}/P r"] * (n % 2), k=rng.randint(1, 4))) for n in range(300)]
    tidied = {cost for cost in map(tidy_cost, typed) if cost}
    read = {
        row[0]: row
        for row in read_by_the_sheet(
            [Card(f"Spell {n}", 1, cost=c, land=False) for n, c in enumerate([*typed, *tidied])]
        )
    }
    assert len(tidied) > 100 and not any(read[cost][-1] for cost in tidied)
    for cost, paid, value, _, _, problem in read.values():
        assert problem or (paid, value) == (parse_cost(cost).paid.mana, parse_cost(cost).value), cost


def test_the_sheet_reads_a_lands_colors_as_the_parser_does():
    every = [*SIMPLE, *TYPED, *CONDITIONAL, *RAMP[1], "draw U: 1", "GS basic", "U check RG or B tapped", "ANY  Tapped"]
    for *_, words, letters, problem in read_by_the_sheet(
        [Card(f"Card {n}", 1, land=False, mana=w) for n, w in enumerate(every)]
    ):
        source = read_source(words)
        assert (letters, problem) == ((spelled(source.colors) or "none") if isinstance(source, Land) else "", ""), words


def test_the_curve_goes_by_mana_value_and_a_tables_cost_is_tidied(tmp_path):
    (tmp_path / "deck.csv").write_text(
        "Count,Name,Cost,Land\n20,Hack,{1}{B/P}{B/P},no\n16,Odd,{1}{1}R,no\n24,Mountain,,\n"
    )
    sheets = cached(build(x.read_deck(tmp_path / "deck.csv", offline=True)))
    assert sheets.errors() == [] and table(sheets["Summary"], "Mana value")[0][1:] == [0, 0, 0, 36, 0, 0, 0, 0]
    assert [row[1:4] for row in table(sheets["Castability"], "Spell")] == [["{1}{B/P}{B/P}", 20, 1], ["2R", 16, 3]]


def test_unknown_cards_put_a_warning_on_every_sheet_that_they_affect(calc):
    content = build(Deck("Gaps", "magic", (Card("Mystery", 36), Card("Island", 24, land=True, produces="U"))))
    warned = {name for name, rows in cached(content).items() if "not yet known" in str(rows[2][1])}
    assert warned == {"Summary", "Deck", "Lands", "Mulligans", "Colors", "Castability", "Trades", "Tags"}
    filled = calc.recalculate(content, {place(content, "Mystery", "Cost"): "1U"})
    assert not any("not yet known" in str(rows[2][1]) for rows in filled.values())


ODD_NAMES = ["=1+1", "*", "?", "~", "@home", "#N/A", '"Ach! Hans, Run!"', "+2 Mace", "1996", "a|b", "<b>&", "‹x›"]


@pytest.mark.parametrize("game", ["magic", "lorcana"])
def test_names_and_tags_stay_text(calc, tmp_path, game):
    cost = "{0}" if game == "magic" else None
    cards = tuple(Card(name, n + 2, tags=(name,) * (n < 5), cost=cost, land=False) for n, name in enumerate(ODD_NAMES))
    content = build(Deck("=2+2", game, cards), {"tags": [[name] for name in ODD_NAMES]})
    for sheets in (cached(content), calc.recalculate(content)):
        assert [row[:2] for row in table(sheets["Tags"], "Tag or card")] == [[c.name, c.count] for c in cards]
        assert [row[1] for row in table(sheets["Deck"], "Count")] == ODD_NAMES
        assert not cost or "100.0%" in answer(sheets["Summary"])
    (tmp_path / "odd.xlsx").write_bytes(content)
    again = x.read_deck(tmp_path / "odd.xlsx", offline=True)
    assert (again.name, again.game, again.cards) == ("=2+2", game, cards)


def test_a_commander_whose_count_is_0_is_not_in_the_title():
    giant, wizard = (
        Card(name, count, "commander", cost=cost, land=False)
        for name, count, cost in (("Giant", 1, "{2}{R}"), ("Wizard", 0, "{5}{G}"))
    )
    sheets = cached(build(replace(two_colors(), cards=(*two_colors().cards, giant, wizard))))
    assert sheets.cell("Summary!B1") == "Giant"
