"""Each spell at the cost and on the turn that its deck casts it. The expected ones are read from the cards' text."""

import io

import openpyxl
import pytest

import xlhyper as x
from tests.decks.helpers import deck_from_rows
from tests.support.books import book_of, report_on
from tests.support.shared import SHARED, needs_shared
from xlhyper.analysis import sentences
from xlhyper.analysis.judging.judge import judge
from xlhyper.cli.deck_console import about_the_deck
from xlhyper.decks import parse_deck, with_card_data

LANDS = "5 Plains\n5 Island\n5 Swamp\n5 Mountain\n4 Forest\n"


def deck_of(lines, size=60):
    filler = size - sum(int(line.split()[0]) for line in lines.splitlines())
    return with_card_data(parse_deck(f"{lines}\n{filler} Steel Wall".encode(), "Test"), offline=True)


def analyzed(lines):
    return report_on(deck_of(lines))


@pytest.mark.parametrize(
    ("name", "beside", "cost", "turn"),
    [
        ("Quantum Riddler", LANDS, "1U", 2),
        ("Lórien Revealed", LANDS, "1", 1),
        ("Fiery Temper", LANDS, "R", 2),
        ("Leyline Binding", LANDS, "W", 2),
        ("Scion of Draco", LANDS, "2", 2),
        ("Scion of Draco", "12 Island\n12 Forest\n", "8", 8),
        ("Murktide Regent", LANDS, "5UU", 7),
        ("Fatal Push", LANDS, "B", 2),
        ("Rancor", LANDS, "G", 2),
        ("Shock", LANDS, "R", 1),
        ("Griselbrand", LANDS + "3 Reanimate\n", "4BBBB", 8),
    ],
)
def test_a_spell_is_judged_as_it_is_cast(name, beside, cost, turn):
    spell = judge(deck_of(f"4 {name}\n{beside.strip()}"))[0]
    assert (spell.judged, str(spell.cost), spell.turn) == (True, cost, turn)


@pytest.mark.parametrize(
    ("name", "beside", "why"),
    [
        *((name, LANDS, "no mana") for name in ("Force of Will", "Solitude", "Fireblast", "Daze")),
        ("Leyline of the Void", LANDS, "start in play"),
        ("Sunderflock", LANDS, "cannot be estimated"),
        ("Sneaky Snacker", "24 Mountain", "blue or black"),
        ("Griselbrand", LANDS + "4 Reanimate", "Reanimate"),
    ],
)
def test_a_spell_that_is_not_cast_for_mana_is_not_judged(name, beside, why):
    spell = judge(deck_of(f"4 {name}\n{beside.strip()}"))[0]
    assert not spell.judged and not spell.copies and why in spell.why


def test_one_that_is_not_judged_keeps_its_figure_and_stays_out_of_the_average():
    report = x.analyze_deck(deck_of("4 Force of Will\n24 Island"))
    force = report["cards"][0]
    assert (force["cost"], force["turn"], force["judged"]) == ("{3}{U}{U}", 5, False)
    assert force["on_curve"] == pytest.approx(x.land_drops(60, 24, 5))
    assert report["average"] == pytest.approx(x.land_drops(60, 24, 1))
    assert report["lands_suggested"] == pytest.approx(x.lands_suggested(60, 1))


TYPED = [
    ["Count", "Name", "Cost", "Turn"],
    [4, "Force of Will", None, 5],
    [4, "Quantum Riddler", "3UU", None],
    [4, "Counterspell", None, "-"],
    [4, "Thoughtcast", None, 3],
    [4, "Daze", None, None],
    [16, "Steel Wall", None, None],
    [24, "Island", None, None],
]
AS_TYPED = [("3UU", 5, True), ("3UU", 5, True), ("UU", 2, False), ("4U", 3, True), ("1U", 2, False), ("1", 1, True)]


def how_judged(deck):
    spells = {spell.card.name: (str(spell.cost), spell.turn, spell.judged) for spell in judge(deck)}
    return [spells[row[1]] for row in TYPED[1:-1]]


def test_what_is_typed_wins_and_survives_a_read_back(tmp_path):
    deck = with_card_data(deck_from_rows(TYPED, "Typed"), offline=True)
    assert how_judged(deck) == AS_TYPED
    (tmp_path / "deck.xlsx").write_bytes(book_of(deck, for_friends=False))
    deck = x.read_deck(tmp_path / "deck.xlsx", offline=True)
    assert how_judged(deck) == AS_TYPED
    heads, *rows = x.list_report(deck, "spells")
    spells = {row[0]: dict(zip(heads, row, strict=True)) for row in rows}
    reasons = [spells[name]["Why"] for name in ("Quantum Riddler", "Counterspell", "Thoughtcast")]
    assert reasons[:2] == ["the cost that you typed", "not judged: your choice"]
    assert reasons[2] == "made cheaper by affinity; the turn that you typed"
    assert spells["Force of Will"]["A turn early"] == 0


def test_list_cards_shows_each_reason_and_gives_the_same_average():
    shown = x.list_cards(TYPED)
    assert [row[3:5] for row in shown[3:6]] == [["{U}{U}", "-"], ["", 3], ["{1}{U}", "-"]]
    assert "affinity" in shown[4][-1] and x.list_castable(shown) == x.list_castable(TYPED)


def test_a_missing_color_is_said_first():
    *_, headline, first, _, last = about_the_deck(analyzed("24 Island\n4 Shock"))
    assert "on time" in headline and first == "No land makes red mana, which is needed for Shock."
    assert last == "Your lands are sound, unless you need them to pay for Shock."


def test_the_headline_says_when_much_mana_is_not_counted():
    assert "too low" in sentences.far_too_low(deck_of("4 Gaea's Cradle\n20 Forest"))
    assert not sentences.far_too_low(deck_of("4 Cloudpost\n4 Amulet of Vigor\n20 Island"))
    assert "many hands are thrown back" in sentences.far_too_low(deck_of("4 Land Grant\n4 Forest"))
    assert not sentences.far_too_low(deck_of("4 Ragavan, Nimble Pilferer\n20 Mountain"))


def test_such_a_deck_gets_no_grade_and_no_trades():
    lands = "12 Forest\n8 Island\n4 Leatherback Baloth\n"
    assert analyzed(lands + "4 Forest").trades.swaps
    cradle = analyzed(lands + "4 Gaea's Cradle")
    assert not cradle.trades.swaps and "Your mana is" not in " ".join(about_the_deck(cradle))


def test_a_verges_missing_color_is_not_blamed_on_tapped_lands():
    analysis = analyzed("4 Duress\n12 Gloomlake Verge\n4 Swamp\n8 Wastes")
    timing = analysis.timings(analysis.spells)[analysis.spells[0].question]
    assert timing.tapped_lands == pytest.approx(0, abs=1e-9) and timing.wrong_colors > 0.4


def test_a_search_finds_a_land_that_only_the_user_has_described():
    def on_turn_three(land, mana):
        rows = [["Count", "Name", "Mana"], [20, land, mana], [12, "Rampant Growth"], [28, "Giant Spider"]]
        return x.list_castable([[*row, None][:3] for row in rows], "Giant Spider", 3)

    assert on_turn_three("Newest Glade", "G basic") == on_turn_three("Forest", None) > 0.5


def test_a_commander_has_one_figure_under_the_names_of_the_ramp_template():
    deck = deck_of("1 Omnath, Locus of Mana *CMDR*\n37 Forest", size=100)
    book = openpyxl.load_workbook(io.BytesIO(book_of(deck)), data_only=True)
    ((sheet, cell),) = book.defined_names["on_time"].destinations
    assert "Ramp" not in book.sheetnames and "turn_early" in book.defined_names
    assert book[sheet][cell].value == pytest.approx(x.land_drops(99, 37, 3, game="commander"))


@needs_shared
def test_nine_in_ten_of_the_winners_spells_are_judged():
    decks = (x.read_deck(file, offline=True) for file in (SHARED / "winners").glob("*.txt"))
    spells = [spell for deck in decks for spell in judge(deck) if spell.card in deck.played]
    assert sum(spell.copies for spell in spells) >= 0.9 * sum(spell.card.count for spell in spells) > 2_000
