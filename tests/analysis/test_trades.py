"""Which lands should change: the rules that a tournament player would hold the advice to."""

import json

import pytest

import xlhyper as x
from tests.support.books import report_on
from tests.support.shared import SHARED, needs_shared
from xlhyper.analysis import sentences
from xlhyper.analysis.advice import land_count
from xlhyper.analysis.judging.spells import wanted_spells
from xlhyper.cli import main
from xlhyper.decks import parse_deck, with_card_data

SPELLS = "12 Kird Ape\n12 Grizzly Bears\n12 Centaur Courser\n"
GATES = SPELLS + "8 Gruul Guildgate\n12 Forest\n4 Mountain\n"
SOUND = SPELLS + "4 Stomping Ground\n4 Karplusan Forest\n8 Forest\n8 Mountain\n"
COMMANDER = "Commander\n1 Borborygmos\n\nDeck\n31 Kird Ape\n31 Grizzly Bears\n"


def deck_of(text):
    return with_card_data(parse_deck(text.encode(), "List"), offline=True)


def steps(text, *wishes):
    return [row for row in x.list_trades(text, *wishes)[1:] if row[2]]


def outs(text, *wishes):
    return {row[0] for row in steps(text, *wishes)}


def ins(text, *wishes):
    return {row[1] for row in steps(text, *wishes)}


def as_changes(rows):
    return ", ".join(f"-{copies} {out}, +{copies} {into}" for out, into, copies, *_ in rows)


def test_the_climb_ends_within_one_small_swap_of_the_best_lands():
    def average(gates, mountains):
        lands = [gates, 24 - gates - mountains, mountains], ["RG tapped", "G", "R"]
        return sum(x.mana_castable(60, *lands, ["R", "1G", "2G"])) / 3

    best = max(average(gates, mountains) for gates in range(9) for mountains in range(4, 25 - gates))
    head, *rows = x.list_trades(GATES)
    assert head == ["Out", "In", "Copies", "Gain", "On time"]
    assert best - 0.01 < rows[-1][4] <= best + 1e-12 and best > average(8, 4) + 0.1
    assert len({(out, into) for out, into, *_ in rows}) == len(rows), "like swaps are one row"


@pytest.mark.parametrize("text", [GATES, GATES.replace("12 Grizzly Bears", "8 Grizzly Bears\n4 Manamorphose")])
def test_the_gains_add_up_to_the_same_changes(text):
    rows, noise = steps(text), 1e-12 if text == GATES else 0.005
    for last in range(1, len(rows) + 1):
        after = x.list_castable(text, changes=as_changes(rows[:last]))
        assert rows[last - 1][4] == pytest.approx(after, abs=noise)
        assert sum(row[3] for row in rows[:last]) == pytest.approx(after - x.list_castable(text), abs=noise)


def test_sound_lands_are_left_alone():
    assert x.list_trades(SOUND)[1:] == [["Your lands are sound", "", 0, 0, x.list_castable(SOUND)]]


def test_only_basics_and_the_lists_own_lands_come_in_and_no_fifth_copy():
    assert ins(GATES) == {"Mountain"}
    rows = steps(GATES + "\nSideboard\n1 Karplusan Forest")
    assert sum(copies for _, into, copies, *_ in rows if into == "Karplusan Forest") == 4


def test_a_singleton_list_with_no_commander_gets_no_second_copy():
    lands = "1 Kird Ape\n1 Grizzly Bears\n1 Taiga\n48 Forest\n48 Island"
    assert "Taiga" not in ins(lands) and "Taiga" in ins(lands.replace("1 Kird Ape", "2 Kird Ape"))


def test_a_locked_land_stays():
    assert "Gruul Guildgate" in outs(GATES) and outs(GATES, None, ["4 gruul guildgate"]) == {"Forest"}


@pytest.mark.parametrize(
    "land", ["Raging Ravine", "Kessig Wolf Run", "Gruul Turf", "Lotus Field", "Vesuva", "Sunken Citadel"]
)
def test_a_land_that_does_more_stays(land):
    assert land not in outs(GATES.replace("8 Gruul Guildgate", f"4 {land}\n4 Gruul Guildgate"))


def test_gates_stay_beside_a_gate_that_counts_them():
    assert outs(GATES.replace("12 Forest", "10 Forest\n2 Basilisk Gate")) == {"Forest"}


def test_a_tapped_land_with_a_gift_goes_for_a_candidate_alone():
    temples = SOUND.replace("4 Karplusan Forest", "4 Temple of Abandon")
    assert not steps(temples)
    assert steps(temples, "Karplusan Forest")[0][:2] == ["Temple of Abandon", "Karplusan Forest"]


@pytest.mark.parametrize("search", ["Wooded Foothills", "Generous Ent", "Silverglade Elemental"])
def test_a_nonbasic_that_can_be_searched_for_stays(search):
    lands = "8 Wooded Ridgeline\n8 Forest\n8 Mountain\n\nSideboard\n4 Karplusan Forest"
    assert "Wooded Ridgeline" in outs(SPELLS + lands)
    assert "Wooded Ridgeline" not in outs(f"{SPELLS}1 {search}\n{lands}")


def test_two_of_each_basic_stay_for_a_search_that_is_not_counted():
    def mountains_left(utility):
        text = f"36 Leatherback Baloth\n1 {utility}\n17 Forest\n6 Mountain\n\nSideboard\n1 Craw Wurm"
        return 6 - sum(copies for out, _, copies, *_ in steps(text) if out == "Mountain")

    assert (mountains_left("Mutavault"), mountains_left("Field of Ruin")) == (0, 2)


def test_one_basic_stays_for_a_fetchland_that_has_a_dual_to_find():
    text = "36 Leatherback Baloth\n4 Wooded Foothills\n1 Taiga\n13 Forest\n6 Mountain"
    assert sum(copies for out, _, copies, *_ in steps(text) if out == "Mountain") == 5


def test_a_deck_with_more_searches_than_basics_trades_none_for_a_dual():
    lands = "\n3 Forest\n3 Mountain\n4 Taiga\n4 Stomping Ground\n1 Copperline Gorge\n1 Karplusan Forest"
    assert ins(SPELLS + "8 Mutavault" + lands) - {"Forest", "Mountain"}
    assert not ins(SPELLS + "4 Field of Ruin\n4 Demolition Field" + lands) - {"Forest", "Mountain"}


def test_a_land_that_costs_life_comes_in_for_a_painless_dual_only_as_a_candidate():
    text = "18 Kird Ape\n18 Llanowar Elves\n4 Rockfall Vale\n1 Karplusan Forest\n10 Forest\n9 Mountain"
    basics = ["Forest", "Mountain"]
    assert "Karplusan Forest" not in ins(text, None, basics)
    assert steps(text, "Karplusan Forest", basics)[0][:2] == ["Rockfall Vale", "Karplusan Forest"]


def test_in_commander_a_dual_replaces_a_tapped_land_before_a_basic():
    text = COMMANDER + "1 Gruul Guildgate\n1 Temple of Abandon\n20 Forest\n15 Mountain"
    assert {row[0] for row in steps(text)[:2]} == {"Gruul Guildgate", "Temple of Abandon"}


def test_a_few_basics_are_traded_only_for_one_another():
    lands = "4 Forest\n4 Stomping Ground\n4 Karplusan Forest\n4 Taiga\n4 Copperline Gorge\n1 Grove of the Burnwillows\n"
    assert all(into == "Mountain" for out, into, *_ in steps(SPELLS + lands + "3 Mutavault") if out == "Forest")


def test_the_last_copy_of_a_basic_is_not_traded_for_a_dual():
    lands = "1 Forest\n19 Mountain\n4 Mutavault"
    assert "Forest" not in outs("32 Kird Ape\n4 Grizzly Bears\n" + lands, "Taiga", "Mountain")


def test_a_candidate_that_is_no_gain_is_answered():
    *_, (why, name, copies, _, _) = x.list_trades(SOUND, "Gruul Guildgate")
    assert (name, copies) == ("Gruul Guildgate", 0) and why.startswith("Not worth a trade, at -")
    assert "all the copies" in x.list_trades(SOUND, "Stomping Ground")[-1][0]


@pytest.mark.parametrize(
    ("text", "wishes", "code", "words"),
    [
        (SOUND, ["Stomping Grond"], "#N/A", "Stomping Ground"),
        (SOUND, ["Lightning Bolt"], "#VALUE!", "is no land"),
        (SOUND, [None, "Island"], "#VALUE!", "Island"),
        (SOUND, [[f"Land {n}" for n in range(21)]], "#N/A", "Land 0"),
        (COMMANDER + "20 Forest\n17 Mountain", ["Steam Vents"], "#VALUE!", "outside your commander's colors"),
    ],
)
def test_a_wish_that_will_not_do_gets_its_reason(text, wishes, code, words):
    with pytest.raises(x.FormulaError, match=words) as error:
        x.list_trades(text, *wishes)
    assert error.value.code == code


def test_a_commander_deck_is_offered_one_copy_of_each_dual_by_kind():
    told = x.analyze_deck(deck_of(COMMANDER + "20 Forest\n17 Mountain"))
    kinds = {trade["in"]: trade["kind"] for trade in told["trades"] if trade["in"] not in ("Mountain", "Forest")}
    assert kinds == {
        "Command Tower": "",
        "Karplusan Forest": "an untapped red-green dual",
        "Stomping Ground": "a red-green shockland",
    }
    assert sum(trade["in"] in kinds for trade in told["trades"]) == 3
    assert told["advice"][1] == "Karplusan Forest and Stomping Ground cost life, which these figures do not count."


def test_the_console_the_json_and_the_formula_give_one_answer(tmp_path, capsys):
    (tmp_path / "gates.txt").write_text(GATES)
    command = ["deck", str(tmp_path / "gates.txt"), "--offline", "--try", "stomping ground", "--lock", "Forest"]
    rows = steps(GATES, "Stomping Ground", "Forest")
    assert main([*command, "--json"]) == 0
    told = json.loads(capsys.readouterr().out)
    assert [(t["out"], t["in"]) for t in told["trades"]] == [(r[0], r[1]) for r in rows for _ in range(r[2])]
    assert told["advice"][0].endswith(f"{x.list_castable(GATES):.1%} becomes {rows[-1][4]:.1%}.")
    assert main([*command, "-o", str(tmp_path / "gates.xlsx")]) == 0
    assert "\n".join(told["advice"]) in capsys.readouterr().out

    assert main(["deck", str(tmp_path / "gates.xlsx"), "--offline", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["trades"] == told["trades"], "the workbook keeps both wishes"
    assert main([*command, "--json", "--try", "Stomping Grond"]) == 1
    assert '--try "Stomping Grond"' in capsys.readouterr().err


@pytest.mark.parametrize(("text", "verdict"), [(SOUND, "good"), (GATES, "poor")])
def test_the_headline_is_set_beside_winning_decks(text, verdict):
    deck = deck_of(text)
    words = " ".join(sentences.verdict(report_on(deck)))
    assert words.startswith(f"Your mana is {verdict}:") and "two colors" in words


@pytest.mark.parametrize(
    ("text", "fits"),
    [
        (SOUND, True),
        ("48 Centaur Courser\n12 Forest", True),
        ("20 Centaur Courser\n14 Llanowar Elves\n14 Craw Wurm\n12 Forest", False),
    ],
)
def test_the_usual_land_count_is_left_out_only_where_a_deck_has_a_reason(text, fits):
    assert land_count.fits(deck_of(text), wanted_spells(deck_of(text))) is fits


@needs_shared
@pytest.mark.parametrize("name", ["modern-01", "pioneer-03", "standard-01", "legacy-02"])
def test_winning_lists_are_sound(name):
    assert not steps((SHARED / f"winners/{name}.txt").read_text(encoding="utf-8"))
