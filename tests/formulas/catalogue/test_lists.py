"""The forms that a list may take in cells, and the formulas that need its cards' mana."""

import json
import time

import pytest

import xlhyper as x
from tests.decks.helpers import spell
from tests.support.books import EXAMPLES, example
from xlhyper.analysis import pasted
from xlhyper.analysis.chances import castability
from xlhyper.cli import main
from xlhyper.formulas import in_cells
from xlhyper.formulas.catalogue import CATALOGUE

LINES = ["4 Goldspan Dragon", "8 Kird Ape", "24 Grizzly Bears", "4 Gruul Guildgate", "8 Mountain", "12 Forest"]
LANDS = (60, [4, 8, 12], ["RG tapped", "R", "G"])
PAIRS = [[int(count), name] for count, name in (line.split(" ", 1) for line in LINES)]


def refused(function, *arguments, **more):
    with pytest.raises(x.FormulaError) as error:
        function(*arguments, **more)
    return f"{error.value.code} {error.value}"


@pytest.mark.parametrize(
    "given",
    [
        "\n".join(LINES),
        [["\r\n".join(LINES)]],
        LINES,
        [[line] for line in ["My Gruul deck", None, *LINES, "", "Sideboard", "4 Abrade"]] + [[None]] * 1_000_000,
        [[None, line.upper(), ""] for line in LINES],
        PAIRS,
        [[name, float(count)] for count, name in PAIRS],
        [["Gruul", None], [None, None], ["Qty", "Card"], *PAIRS, [60, "Total"]],
        [[f"{count};{name}"] for count, name in [["Count", "Name"], *PAIRS]],
        [["Decklist", "Cost", "Turn"], *([line, None, None] for line in LINES)],
    ],
    ids=range(10),
)
def test_every_form_of_a_list_gives_the_same(given):
    assert x.list_count(given, ["land", "1-drop"]) == [24, 8]
    assert x.list_castable(given, "Goldspan Dragon") == x.mana_castable(*LANDS, "3RR")


def test_the_average_other_turns_and_other_rules():
    each = x.mana_castable(*LANDS, ["3RR", "R", "1G"])
    assert x.list_castable(LINES) == pytest.approx((4 * each[0] + 8 * each[1] + 24 * each[2]) / 36, abs=1e-15)
    rules = "draw", "brawl", [[3, 4]]
    grid = x.list_castable(LINES, [["8 Kird Ape"], ["goldspan dragon"]], [[1, 6]], *rules)
    assert grid == x.mana_castable(*LANDS, [["R"], ["3RR"]], [[1, 6]], *rules)


def test_changes_keep_the_size_of_the_library():
    changes = ["+1 Mountain", "-2 Forests", "-4 Gruul Guildgate, +4 Stomping Ground", "+2 Island", None]
    counts = [[4, 9, 12, 0, 0], [4, 8, 10, 0, 0], [0, 8, 12, 4, 0], [4, 8, 12, 0, 2], [4, 8, 12, 0, 0]]
    expected = [x.mana_castable(60, each, [*LANDS[2], "RG", "U"], "3RR") for each in counts]
    assert x.list_castable(LINES, "Goldspan Dragon", changes=changes) == pytest.approx(expected, abs=1e-15)
    assert x.list_castable(LINES, "Shock", changes="+1 Shock") == pytest.approx(x.mana_castable(*LANDS, "R"))


def test_sampled_figures_are_those_of_the_deck_command(tmp_path, capsys):
    text = (EXAMPLES / "gruul.txt").read_text()
    changed = text.replace("5 Mountain\n11 Forest", "7 Mountain\n9 Forest")
    (tmp_path / "new.txt").write_text(changed)

    def deck(*arguments):
        assert main(["deck", *map(str, arguments), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    old, new = deck(EXAMPLES / "gruul.txt"), deck(tmp_path / "new.txt", "--against", EXAMPLES / "gruul.txt")
    spells = {card["name"]: card["on_curve"] for card in old["cards"] if "on_curve" in card}
    assert old["margin"] > 0 and x.list_castable(text, [None, *spells]) == [old["average"], *spells.values()]
    assert x.list_castable(x.list_cards(text)) == old["average"]
    for change in (new["against"]["average"], *new["against"]["spells"]):
        card = change["name"] if change["name"] in spells else None
        figures = x.list_castable(changed, card, changes=["+2 Forest, -2 Mountain", None])
        assert figures == pytest.approx([change["before"], change["after"]])


def test_a_list_is_worked_out_once_and_an_edit_is_seen(monkeypatch):
    runs, real = [], castability.counted
    monkeypatch.setattr(castability, "counted", lambda *given: runs.append(given) or real(*given))
    listed = [*LINES[:-1], "13 Forest"]
    first = [x.list_castable(listed, name) for _, name in PAIRS[:3] * 10]
    listed[-1] = "14 Forest"
    assert len(runs) == 1 and x.list_castable(listed, "Grizzly Bears") != first[-1] and len(runs) == 2


def test_columns_beside_pasted_lines_correct_the_cards():
    rows = [["Deck", "Cost", "Turn", "Mana", "Tags"], *([line, None, None, None, None] for line in LINES)]
    rows[1][1:], rows[4][3] = [4, 6, None, "finisher"], "RG"
    rows[2][:2] = "8 Kird Aep", "1r"
    lands = (60, [4, 8, 12], ["RG", "R", "G"])
    for given in (rows, x.list_cards(rows)):
        assert x.list_castable(given, ["Goldspan Dragon", "Kird Aep"]) == x.mana_castable(*lands, [4, "1R"], [6, 2])
        assert x.list_count(given, ["finisher", "tapped"]) == [4, 0]
    rows[4][3] = "RG taped"
    assert 'Line 5: "RG taped" was ignored for Gruul Guildgate' in refused(x.list_castable, rows)


def test_a_mana_column_of_costs_is_not_taken_for_lands():
    rows = [
        ["Count", "Name", "Mana"],
        *([*pair, cost] for pair, cost in zip(PAIRS, ["3RR", "R", "1G", "", "", ""], strict=True)),
    ]
    assert x.list_count(rows, "land") == 24


def test_a_deck_and_its_table_are_lists():
    deck = example("red-green")
    labels = ["land", "ramp", "removal", "creature", "red source"]
    assert x.list_count(x.list_cards(deck), labels) == x.list_count(deck, labels) == [24, 4, 7, 29, 13]


def test_the_list_as_it_was_understood():
    rows = x.list_cards(["4 Llanowar Elves #Ramp", "4 =1+1", "20 Forest", "Sideboard", "1 Steam Vents"])
    assert rows[:2] == [
        ["Count", "Name", "Type", "Cost", "Turn", "Mana", "Tags", "Zone", "Note"],
        [4, "Llanowar Elves", "Creature — Elf Druid", "{G}", 1, "creature G: G", "Ramp", "main", ""],
    ]
    assert rows[2][:3] == [4, "=1+1", ""] and rows[2][-1].startswith("not known")
    assert rows[4][5:8] == ["UR typed", "", "sideboard"]


def test_a_line_that_may_be_a_card_is_never_dropped_in_silence():
    listed = [LINES[0], "eight Kird Apes?", *LINES[2:]]
    assert refused(x.list_count, listed).startswith("#VALUE! mend the list first. Line 2")
    notes = [line for (line,) in x.list_notes(listed)]
    assert notes[0] == "Magic: 52 cards in the library, 24 lands." and "eight Kird Apes?" in notes[1]
    assert "Not read, Line 2" in refused(x.list_count, x.list_cards(listed))


@pytest.mark.parametrize("count", ["n/a", "about 4", None])
def test_the_first_row_below_a_header_is_no_title(count):
    above = [["My deck", None], ["Count", "Name"]]
    assert x.list_count([*above, *PAIRS[1:]]) == 56
    listed = [*above, [count, "Goldspan Dragon"], *PAIRS[1:]]
    assert refused(x.list_odds, listed, "land>=2").startswith("#VALUE! mend the list first. Row 3")


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ((LINES, "Goldspan Dargon"), '#VALUE! "Goldspan Dargon" is not in the list; the nearest is Goldspan Dragon'),
        ((LINES, "Forest"), "#N/A Forest has no mana cost"),
        ((LINES, None, 31), "#NUM! turn (31)"),
        ((LINES, None, None, None, "Lorcana"), "#VALUE! this list is Lorcana"),
        (([*LINES, "1 Stem Vents"],), '#N/A there is no card data for "Stem Vents"'),
        ((["1001 Forest"],), "#NUM! line 1 has 1,001 copies"),
        (([["1 Forest"]] * 20_000,), "#NUM! list has something below its row 10,000"),
        (([["1 Forest"], *[[None]] * 20_000, ["1 Opt"], [None]],), "#NUM! list has something below its row 10,000"),
        (([["1 Forest"], ["#REF!"]],), "#REF! list holds the error"),
        (([[None], [""]],), "#VALUE! "),
        ((LINES, *[None] * 5, [f"+{n} Forest" for n in range(101)]), "#NUM! changes has over 100"),
    ],
    ids=range(11),
)
def test_refusals(arguments, reason):
    assert refused(x.list_castable, *arguments).startswith(reason)


def test_facts_about_a_card():
    facts = ["name", "cost", "mana value", "type", "mana"]
    assert x.card_fact("birds of paradise", facts) == [
        "Birds of Paradise",
        "{G}",
        1,
        "Creature — Bird",
        "creature G: any",
    ]
    assert x.card_fact("Fire/Ice", facts[:3]) == ["Fire // Ice", "{1}{R}", 4]
    assert x.card_fact("Glacial Fortress", facts[1:]) == ["", 0, "Land", "WU check"]
    assert refused(x.card_fact, "Stem Vents", "cost").startswith("#N/A") and "Steam Vents" in x.hyper_why()


def test_produces_takes_names_beside_words():
    named = x.mana_castable(60, [10, 4, 4, 4], ["Swamp", "steam vents", "Drowned Catacomb", "Shock"], "UB")
    assert named == x.mana_castable(60, [10, 4, 4], ["B basic", "UR typed", "UB check"], "UB")
    assert x.mana_castable(60, [10, 4], ["B basic", "Drowned Catacomb"], "B") == x.mana_castable(
        60, [10, 4], ["B basic", "UB check"], "B"
    )
    assert x.mana_castable(60, 24, "Grub", "G") == x.mana_castable(60, 24, "UBRG", "G"), "where it can be words, it is"
    assert "such as Steam Vents" in refused(x.mana_castable, 60, 4, "Stem Vents", "U")


def test_the_last_reason_is_a_sentence():
    assert in_cells.call(CATALOGUE["HYPER_ATLEAST"], [60, 70, 7]) == "#NUM!"
    assert in_cells.call(CATALOGUE["HYPER_WHY"], []) == "Copies (70) is more than deck_size (60)."
    refused(x.hyper_atleast, 60, 71, 7)
    assert x.hyper_why() == "Copies (71) is more than deck_size (60)."


def test_games_go_by_the_names_that_players_use():
    assert x.cards_seen(1, "first", ["Yu-Gi-Oh!", "Pokémon", "EDH", "MTG", "Star Wars: Unlimited"]) == [5, 8, 8, 7, 6]
    assert x.land_drops(99, 37, 4, game="edh") == x.land_drops(99, 37, 4, game="commander")


@pytest.fixture
def online(scryfall, monkeypatch):
    monkeypatch.setattr(pasted, "_scryfall_rests", pasted._Rest())
    scryfall.cards = [spell("Ash's Quip", "{R}")]
    return ["4 Ash's Quip", *LINES[1:]]


def test_only_list_cards_goes_online_and_every_function_reads_what_it_found(scryfall, online):
    assert refused(x.list_castable, online).startswith("#N/A") and x.list_cards(online)[1][3] == ""
    assert scryfall.requests == []
    assert x.list_cards(online, None, True)[1][3] == "{R}" == x.card_fact("Ash's Quip", "cost")
    assert x.list_castable(online, "Ash's Quip") == x.mana_castable(*LANDS, "R")
    assert x.list_cards(online, None, 1.0)[1][3] == "{R}" and scryfall.requests == [["Ash's Quip"]]


@pytest.mark.parametrize(("answer", "why"), [("hang", "did not answer in time"), ((429, {}, b""), "refusing")])
def test_it_gives_up_with_what_it_knows_and_does_not_press_on(scryfall, online, monkeypatch, answer, why):
    monkeypatch.setattr("xlhyper.cards.scryfall.TIME_LIMIT", 0.3)
    monkeypatch.setattr(time, "sleep", pytest.fail)
    scryfall.catalog_script = [answer]
    for _ in range(2):
        _, unknown, known, *_ = x.list_cards(online, None, True)
        assert why in unknown[-1] and known[3] == "{R}" and len(scryfall.log) == 1


@pytest.mark.parametrize(
    "faulty", [{"part": "what-if"}, {"going": "sideways"}, {"target": "#DIV/0!"}, {"rows": [[2], [3]]}]
)
def test_a_report_can_give_its_own_reason_and_then_keeps_it_from_other_cells(faulty):
    refused(x.list_report, LINES, **faulty)
    reason = x.hyper_why()
    refused(x.hyper_atleast, 60, 71, 7)
    assert x.list_report(LINES, on_error="Reason", **faulty) == [[reason]]
    assert "Copies (71)" in x.hyper_why()


def test_blank_rows_that_arrive_as_zeros_still_part_the_sideboard():
    with_blanks = [[line] for line in (*LINES, None, "4 Shock", None, None)]
    with_zeros = [[line or 0] for (line,) in with_blanks]
    assert x.list_count(with_zeros) == 60 and x.list_notes(with_zeros) == x.list_notes(with_blanks)
