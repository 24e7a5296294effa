"""The deck workbook: its figures, how it follows its table, and reading it back."""

import io
from dataclasses import replace
from pathlib import Path

import openpyxl
import pytest

import xlhyper as x
from tests.support.books import EXAMPLES, answer, cached, close, deck_book, example, table
from tests.support.shared import SHARED, needs_shared
from xlhyper.books.deck import build
from xlhyper.decks import Card, Deck, DeckError
from xlhyper.decks.reader import read_inputs

FIRST_ROW = 7
COLUMN = dict(zip(("Count", "Name", "Cost", "Land", "Colors made", "Tags", "Zone", "Note"), "BCDEFGHI", strict=True))


def place(deck, name, column):
    """A card's cell in the Deck table. A name that the deck lacks gets the first spare row."""
    names = [*(card.name for card in deck.cards), name]
    return f"Deck!{COLUMN[column]}{FIRST_ROW + names.index(name)}"


def with_counts(deck, **counts):
    return replace(deck, cards=tuple(replace(card, count=counts.get(card.name, card.count)) for card in deck.cards))


def castable(deck, cost, going="play"):
    counts, produces = zip(*((card.count, card.produces) for card in deck.library), strict=True)
    return x.mana_castable(deck.main, counts, produces, cost, going=going, game=deck.game)


def spells(deck):
    return [card for card in deck.cards if card.cost and card.zone in ("main", "commander")]


def average(deck, going="play"):
    return sum(s.count * castable(deck, s.cost, going) for s in spells(deck)) / sum(s.count for s in spells(deck))


def check_castability(sheets, deck, going="play"):
    rows = table(sheets["Castability"], "Spell")
    chances = [row[4] for row in rows]
    assert chances == pytest.approx(sorted(chances), abs=1e-9)
    expected = {}
    for spell in spells(deck):
        mana = next(row[3] for row in rows if row[0] == spell.name)
        on_curve, enough = castable(deck, spell.cost, going), castable(deck, mana, going)
        expected[spell.name] = [spell.name, spell.cost, spell.count, mana, on_curve, 1 - enough, enough - on_curve]
    assert len(rows) == len(expected) and rows == close(expected[row[0]] for row in rows)
    assert table(sheets["Summary"], "Spell") == rows[:5]


def check_swaps(sheets, deck, trades, going="play"):
    rows = table(sheets["Swaps"], "Take out")
    counts = {card.name: card.count for card in deck.library}
    assert len(rows) == trades
    assert [row[3] for row in rows] == pytest.approx(sorted((row[3] for row in rows), reverse=True), abs=1e-6)
    for out, added, after, points, *_ in rows[:3] + rows[-1:]:
        expected = average(with_counts(deck, **{out: counts[out] - 1, added: counts[added] + 1}), going)
        assert [after, points / 100] == pytest.approx([expected, expected - average(deck, going)], abs=1e-10)


def check_live_figures(sheets, deck):
    assert sheets.errors() == []
    lands = sum(card.count for card in deck.library if card.land)
    drops = next(row for row in table(sheets["Lands"], "Lands in the deck", 1) if row[0] == lands)
    assert drops[1:] == pytest.approx(x.land_drops(deck.main, lands, range(1, 8), game=deck.game), abs=1e-10)
    sources = [sum(card.count for card in deck.library if color in card.produces) for color in "WUBRG"]
    assert [row[1] for row in table(sheets["Summary"], "Color")] == sources
    red = max(x.sources_needed(deck.main, lands, cost, game=deck.game) for cost in ("R", "1RR", "3RR"))
    assert deck.game != "magic" or table(sheets["Summary"], "Color")[3][2] == red
    for tag, cards, *chances in table(sheets["Tags"], "Tag or card"):
        assert cards == sum(card.count for card in deck.library if tag in (card.name, *card.tags))
        assert chances == pytest.approx(x.hyper_by_turn(deck.main, cards, range(11), game=deck.game), abs=1e-10)


@pytest.mark.parametrize(("name", "trades"), [("red-green", 2), ("five-color-commander", 20)])
def test_a_fresh_workbook_agrees_with_python(calc, name, trades):
    deck = example(name)
    for sheets in (cached(deck_book(name)), calc.recalculate(deck_book(name))):
        check_live_figures(sheets, deck)
        check_castability(sheets, deck)
        check_swaps(sheets, deck, trades)


def test_after_a_count_is_retyped_live_figures_follow_and_frozen_ones_say_so(calc):
    deck = example("red-green")
    sheets = calc.recalculate(deck_book("red-green"), {place(deck, "Mountain", "Count"): 8})
    check_live_figures(sheets, with_counts(deck, Mountain=8))
    assert {cell for row in table(sheets["Castability"], "Spell") for cell in row[4:]} == {"out of date"}
    assert {cell for row in table(sheets["Swaps"], "Take out") for cell in row[2:]} == {"out of date"}
    assert all("out of date" in answer(sheets[name]) for name in ("Summary", "Castability", "Swaps"))


@pytest.mark.parametrize(
    "typed",
    [
        {"going": "draw"},
        {"game": "brawl"},
        {"keep_magic": [[1, 5]]},
        {"Deck!D7": "{R}"},
        {"Deck!F17": "R"},
        {"Deck!H7": "sideboard"},
        {"Deck!B45:C45": [[1, "Forest"]]},
    ],
)
def test_any_change_that_matters_makes_castability_stale(calc, typed):
    assert "out of date" in answer(calc.recalculate(deck_book("red-green"), typed)["Summary"])


def test_the_xlhyper_edition_keeps_everything_live(addin_calc):
    deck = example("red-green")
    typed = {place(deck, "Mountain", "Count"): 8, place(deck, "Cinder Quip", "Count"): 1, "going": "average"}
    sheets = addin_calc.recalculate(deck_book("red-green", portable=False), typed)
    changed = with_counts(deck, Mountain=8, **{"Cinder Quip": 1})
    assert sheets.errors() == []
    check_castability(sheets, changed, "average")
    check_swaps(sheets, changed, 2, "average")


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ({"Deck!B8": "four"}, "Row 8: Count must be a whole number."),
        ({"Deck!B8": None}, "Row 8: Count must"),
        ({"Deck!D9": "one red"}, "Row 9: write the Cost like"),
        ({"Deck!E9": "maybe"}, "Row 9: Land must"),
        ({"Deck!F17": "red"}, "Row 17: Colors made must"),
        ({"Deck!H7": "binder"}, "Row 7: Zone must"),
        ({"Deck!B7": 999}, "The library must have 20 to 1,000 cards."),
        ({"Deck!B60": 4}, "beyond the table's spare rows"),
    ],
)
def test_a_bad_row_is_named_and_no_figure_shows(calc, typed, words):
    sheets = calc.recalculate(deck_book("red-green"), typed)
    assert sheets.errors() == []
    for name in ("Summary", "Deck", "Lands", "Castability", "Tags"):
        assert words in answer(sheets[name])
        assert not any(isinstance(cell, float) and cell % 1 for row in sheets[name] for cell in row)


COSTS = {"{2/W}{2/W}": 2, "{X}{R}": 1, "{1}{G}{G/W/P}{W}": 3, "{W/U}{W/U}": 2, "{10}{C}{S}": 12, "{0}": 0, "2rr": 4}


def test_the_sheet_reads_costs_as_the_formulas_do():
    cards = [Card(f"Spell {n}", 1, cost=cost, land=False) for n, cost in enumerate(COSTS)]
    sheets = cached(build(Deck("Costs", "magic", (*cards, Card("Plains", 24, land=True, produces="W")))))
    assert {row[1]: row[3] for row in table(sheets["Castability"], "Spell")} == {c.upper(): n for c, n in COSTS.items()}
    assert table(sheets["Summary"], "Mana value")[0][1:9] == [1, 1, 2, 1, 1, 0, 0, 1]
    assert table(sheets["Summary"], "Color")[0][2] == x.sources_needed(31, 24, "WW")
    assert table(sheets["Summary"], "Color")[1][2] == "–"


def test_unknown_cards_put_a_warning_on_every_sheet_that_they_affect(calc):
    deck = Deck("Gaps", "magic", (Card("Mystery", 36), Card("Island", 24, land=True, produces="U")))
    book = build(deck)
    warned = {name for name, rows in cached(book).items() if "not yet known: 36" in str(rows[2][1])}
    assert warned == {"Summary", "Deck", "Lands", "Mulligans", "Colors", "Chances", "Castability", "Swaps"}
    filled = calc.recalculate(book, {"Deck!D7:E7": [["1U", "no"]]})
    assert not any("not yet known" in str(rows[2][1]) for rows in filled.values())


ODD_NAMES = ["=1+1", "*", "?", "~", "@home", "#N/A", '"Ach! Hans, Run!"', "+2 Mace", "1996", "a|b", "<b>&"]


@pytest.mark.parametrize("game", ["magic", "pokemon"])
def test_names_and_tags_stay_text(calc, tmp_path, game):
    cost = "{1}" if game == "magic" else None
    cards = tuple(Card(name, n + 2, tags=(name,) * (n < 5), cost=cost, land=False) for n, name in enumerate(ODD_NAMES))
    book = build(Deck("=2+2", game, cards), {"tags": [[name] for name in ODD_NAMES]})
    for sheets in (cached(book), calc.recalculate(book)):
        assert [row[:2] for row in table(sheets["Tags"], "Tag or card")] == [[c.name, c.count] for c in cards]
        assert [row[1] for row in table(sheets["Deck"], "Count")] == ODD_NAMES
    (tmp_path / "odd.xlsx").write_bytes(book)
    again = x.read_deck(tmp_path / "odd.xlsx", offline=True)
    assert (again.name, again.game, again.cards) == ("=2+2", game, cards)


def test_another_game_gets_tags_with_its_own_hand_and_first_draw(calc):
    deck = Deck("Duel", "yugioh", (Card("Opener", 9, tags=("starter",), land=False), Card("Other", 31, land=False)))
    for typed, seen in (({}, [5, 5, 6]), ({"hand_size": 7, "first_turn_draw": "yes"}, [7, 8, 9])):
        sheets = calc.recalculate(build(deck), typed)
        assert list(sheets) == ["Tags", "Deck", "Workings", "About"]
        assert table(sheets["Tags"], "Tag or card")[0][2:5] == pytest.approx(x.hyper_atleast(40, 9, seen), abs=1e-10)


def test_reading_back_keeps_corrections_and_inputs(calc, tmp_path):
    deck, saved = example("red-green"), tmp_path / "edited.xlsx"
    inputs = {"going": "draw", "screw_lands": 2, "target": 0.8, "keep_magic": [[1, None], [2, 4], [2, 4]]}
    typed = {
        place(deck, "Mountain", "Count"): 0,
        place(deck, "Emberwood Hollow", "Colors made"): "G",
        place(deck, "Cinder Quip", "Cost"): "1r",
        place(deck, "Cinder Quip", "Note"): "try this",
        "Deck!B26:C26": [[5, "Island"]],
    }
    calc.recalculate(deck_book("red-green"), {**typed, **inputs, "game": "brawl", "deck_name": "Mine"}, save=saved)
    again = x.read_deck(saved, cards=EXAMPLES / "cards.jsonl")
    cards = {card.name: card for card in again.cards}
    assert (again.name, again.game, len(cards), cards["Mountain"].count) == ("Mine", "brawl", 20, 0)
    assert (cards["Emberwood Hollow"].produces, cards["Island"].produces) == ("G", "U")
    assert (cards["Cinder Quip"].cost, cards["Cinder Quip"].caveat) == ("{1}{R}", "try this")
    assert cards["Surveyor's Crossroads"].produces == "UG", "an untouched fetchland follows the basics"
    fresh = build(again, read_inputs(saved.read_bytes()))
    assert read_inputs(fresh).items() >= inputs.items()
    assert "on curve" in answer(cached(fresh)["Summary"])


def edited(change, tmp_path):
    book = openpyxl.load_workbook(io.BytesIO(deck_book("red-green")))
    change(book)
    book.save(tmp_path / "edited.xlsx")
    return x.read_deck(tmp_path / "edited.xlsx", offline=True)


def test_a_row_that_cannot_be_read_back_stops_the_command_rather_than_vanish(tmp_path):
    with pytest.raises(DeckError, match="Row 8 cannot be read because its count"):
        edited(lambda book: book["Deck"].cell(8, 2, "some"), tmp_path)


def test_a_later_format_is_refused(tmp_path):
    with pytest.raises(DeckError, match="newer xlhyper"):
        edited(lambda book: setattr(book.defined_names["xlhyper_deck_format"], "attr_text", "2"), tmp_path)


def test_a_keep_rule_that_has_lost_a_row_is_refused(tmp_path):
    edited(lambda book: setattr(book.defined_names["keep_magic"], "attr_text", "'Keep rule'!$C$6:$D$7"), tmp_path)
    with pytest.raises(DeckError, match="keep rule for Magic must have 3 rows"):
        read_inputs((tmp_path / "edited.xlsx").read_bytes())


def test_format_1_opens_whole():
    """The fixture was written by the release that introduced the format. Never rebuild it."""
    path = Path(__file__).parents[1] / "fixtures" / "deck_format_1.xlsx"
    deck = x.read_deck(path, offline=True)
    assert (deck.name, deck.game) == ("Format one", "commander")
    assert deck.cards == (
        Card("Old Captain", 1, "commander", cost="{2}{R}", land=False),
        Card("Spark", 4, tags=("Burn", "Early play"), cost="{R}", land=False, caveat="a note"),
        Card("Crossing", 2, land=True, produces="RG", caveat="enters tapped"),
        Card("Mountain", 20, land=True, produces="R"),
        Card("Mystery", 3),
        Card("Parked", 0, cost="{1}", land=False),
        Card("Spare", 2, "sideboard", cost="{G}", land=False),
    )
    kept = {"going": "draw", "flood_turn": 6, "keep_commander": [[2, None], [2, 5], [2, 4], [1, 4]]}
    assert read_inputs(path.read_bytes()).items() >= kept.items()


@needs_shared
@pytest.mark.parametrize(
    ("text", "spell", "lands", "wrong_colors"),
    [
        ("24 Riverglide Pathway\n36 Expressive Iteration", "Expressive Iteration", 24, 0),
        ("20 Mountain\n4 Evolving Wilds\n36 Opt", "Opt", 24, 1),
        ("20 Mountain\n4 Shatterskull Smashing\n36 Lightning Bolt", "Lightning Bolt", 24, 0),
    ],
)
def test_real_lands(tmp_path, text, spell, lands, wrong_colors):
    (tmp_path / "list.txt").write_text(text)
    sheets = cached(build(x.read_deck(tmp_path / "list.txt", cards=SHARED / "cards/cards.jsonl")))
    _, _, _, mana, on_curve, *_ = next(row for row in table(sheets["Castability"], "Spell") if row[0] == spell)
    assert f"with {lands} lands" in answer(sheets["Deck"])
    assert on_curve == pytest.approx((1 - wrong_colors) * x.land_drops(60, lands, mana), abs=1e-12)
