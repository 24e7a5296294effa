"""Each template, with its inputs retyped in LibreOffice, against Python."""

import io
import json
import shutil
import subprocess
from math import prod

import ironcalc
import openpyxl
import pytest

import xlhyper as x
from tests.support.books import answer, beside, cached, close, or_dash, table, template
from tests.support.libreoffice import missing
from tests.support.shared import SHARED, needs_shared
from xlhyper.books.templates import build
from xlhyper.formulas.catalogue import CATALOGUE
from xlhyper.formulas.portable.lambdas import LAMBDAS
from xlhyper.xlsx.package import Package
from xlhyper.xlsx.share import share
from xlhyper.xlsx.share.ironcalc_engine import IronCalcEngine

STANDARD = {"deck_size": 60, "lands": 24, "game": "magic", "going": "play"}
DECKS = [
    STANDARD,
    {**STANDARD, "deck_size": 40, "lands": 17, "going": "draw"},
    {**STANDARD, "deck_size": 99, "lands": 37, "game": "commander"},
    {**STANDARD, "game": "Brawl", "going": "average", "keep_brawl": [[4, 4], [None, 3], [1, None], [0, 2]]},
    {**STANDARD, "deck_size": 20, "lands": 20, "keep_magic": [[3, 3], [5, 7], [4, 4]]},
    {**STANDARD, "deck_size": 1000, "lands": 3, "keep_magic": [[None, None]] * 3},
    {**STANDARD, "lands": 0},
]


def parts(typed):
    keep = typed.get(f"keep_{typed['game'].lower()}")
    return typed["deck_size"], typed["lands"], typed["going"], typed["game"], keep


def recalculated(calc, name, typed, portable=True):
    sheets = calc.recalculate(template(name, portable), typed)
    assert sheets.errors() == []
    assert not any("Does not sum" in str(row[2]) for row in sheets["About"])
    return sheets


def swept(rows, lands):
    counts = [row[0] for row in rows]
    assert counts == list(range(int(counts[0]), int(counts[0]) + 11)) and lands in counts
    return counts


def check_lands(rows, typed, screw=None, flood=(8, 7)):
    size, lands, going, game, keep = parts(typed)
    screw = screw or ((4, 4) if game == "commander" else (3, 4))
    trouble, hands, after, without = (table(rows, "Lands in the deck", skip) for skip in range(4))
    counts = swept(hands, lands)

    def screw_and_flood(n):
        screwed = 1 - x.land_drops(size, n, screw[1], screw[0], going, game, keep)
        flooded = x.land_drops(size, n, flood[1], flood[0], going, game, keep)
        keepable = x.mulligan_table(size, n, game, keep)[1][1]
        return [n, screwed, flooded, keepable]

    turns = range(1, 8)
    suggested = x.lands_suggested(size, typed.get("average_mana", 2.5), typed.get("cheap", 0), game)
    assert beside(rows, "Lands in winning decks") == pytest.approx(suggested)
    assert f"play {round(suggested) - round(size / 30)} to {round(suggested) + round(size / 30)} lands" in answer(rows)
    tapped = typed.get("tapped_lands", 0)
    on_curve = [
        x.mana_castable(size, [lands - tapped, tapped], ["C", "C tapped"], str(t), t, going, game, keep) for t in turns
    ]
    drops = x.land_drops(size, lands, turns, None, going, game, keep)
    assert table(rows, "Your deck") == close([["Land drop", *drops], ["Mana on curve", *on_curve]])
    assert trouble == close(map(screw_and_flood, counts))
    assert hands == close([n, *x.hyper_exact(size, n, 7, range(8))] for n in counts)
    assert after == close([n, *x.land_drops(size, n, turns, None, going, game, keep)] for n in counts)
    assert without == close([n, *x.hyper_by_turn(size, n, turns, turns, going, game)] for n in counts)


@pytest.mark.parametrize("typed", DECKS)
def test_lands(calc, typed):
    typed = {**typed, "tapped_lands": min(typed["lands"], 17)}
    check_lands(recalculated(calc, "lands", typed)["Lands"], typed)


def test_lands_with_other_screw_and_flood(calc):
    typed = {**STANDARD, "screw_lands": 2, "screw_turn": 0, "flood_lands": 20, "flood_turn": 53}
    typed |= {"average_mana": 1.8, "cheap": 7.5}
    check_lands(recalculated(calc, "lands", typed)["Lands"], typed, screw=(2, 0), flood=(20, 53))


def test_the_cached_values_of_both_editions_are_pythons():
    for portable in (True, False):
        rows = cached(template("lands", portable))["Lands"]
        check_lands(rows, STANDARD)
        assert "on turn 4 in 71.3% of games" in answer(rows)


def check_mulligans(rows, typed):
    size, lands, _, game, keep = parts(typed)
    looks, hits = typed.get("extra_looks", 1), typed.get("key_hits", 1)

    def hand_sizes(n):
        hands = x.mulligan_table(size, n, game, keep)[1:]
        shares = [sum(row[2] for row in hands if row[0] == cards) for cards in (7, 6, 5, 4)]
        return [n, *shares, x.mulligan_hand_size(size, n, game, keep)]

    def if_kept(label):
        held, turn = ["One", "Two", "Three"].index(label.split()[0]) + 1, int(label[-1])
        row = [label]
        for side, draws in (("play", turn - (game != "commander")), ("draw", turn)):
            row.append(f"{turn - held} land{'s' * (turn - held > 1)} in {draws} draw{'s' * (draws > 1)}")
            row += [or_dash(x.hyper_from_hand, size, lands, held, turn, turn, side, game, n) for n in (0, looks)]
        return row

    sizes, goals = table(rows, "Lands in the deck"), table(rows, "Hand and goal")
    assert sizes == close(map(hand_sizes, swept(sizes, lands)))
    assert len(goals) == 9 and goals == close(if_kept(row[0]) for row in goals)
    digs = ([copies, *x.mulligan_find(size, copies, range(7, 1, -1), hits, game)] for copies in range(1, 13))
    assert table(rows, "Copies in the deck") == close(digs)


@pytest.mark.parametrize("typed", [*DECKS, {**DECKS[2], "extra_looks": 1.25, "key_hits": 3}])
def test_mulligans(calc, typed):
    check_mulligans(recalculated(calc, "mulligans", typed)["Mulligans"], typed)


def check_colors(sheets, typed, sources):
    size, lands, going, game, keep = parts(typed)
    target = typed.get("target")
    needs = table(sheets["Colors"], "Cost")
    costs = [row[0] for row in needs]

    def chance(cost, count):
        return or_dash(x.mana_colors, size, [count, lands - count], ["W", "G"], cost, None, going, game, keep)

    def need(cost):
        mana = cost.count("W") + int(cost.strip("W") or 0)
        needed = or_dash(x.sources_needed, size, lands, cost, None, going, game, keep, target)
        with_those = "–" if needed == "–" else chance(cost, needed)
        bar = (89 + mana) / 100 if target is None else target
        return [cost, mana, bar, needed, with_those, *(chance(cost, count) for count in sources if count)]

    assert len(costs) == 22 and needs == close(map(need, costs))
    assert table(sheets["Chances"], "Sources") == close([n, *(chance(c, n) for c in costs)] for n in range(lands + 1))


@pytest.mark.parametrize("typed", [*DECKS, *({**STANDARD, "lands": 60, "target": t} for t in (0.5, 1, 0))])
def test_colors(calc, typed):
    sources = {"white_sources": typed["lands"] // 2, "blue_sources": 0, "green_sources": typed["lands"]}
    check_colors(recalculated(calc, "colors", {**typed, **sources}), typed, sources.values())


@needs_shared
def test_colors_gives_karstens_table(calc):
    published = json.loads((SHARED / "cases/karsten_2022_sources.json").read_text())
    for size, lands, game in {(row["deck_size"], row["lands"], row["game"]) for row in published}:
        sheets = recalculated(calc, "colors", {"deck_size": size, "lands": lands, "game": game})
        ours = {row[0].replace("W", "C"): row[3] for row in table(sheets["Colors"], "Cost")}
        expected = {row["cost"]: row["computed"] for row in published if row["deck_size"] == size}
        assert {cost: ours[cost] for cost in expected} == expected


CALCULATOR = {"deck_size": 60, "copies": 4, "draws": 7, "hits": 1, "hand_size": 7, "first_turn_draw": "no"}
CALCULATOR |= {"going": "play", "extra_looks": 0, "target": 0.9, "combo_draws": 10}
CALCULATOR |= {"copies_a": 4, "hits_a": 1, "copies_b": 4, "hits_b": 1, "copies_c": 24, "hits_c": 3}


def check_calculator(sheets, typed):
    hand, hits = (typed["deck_size"], typed["copies"], typed["draws"]), typed["hits"]
    rows = sheets["Calculator"]
    expected = {
        "Exactly that many": x.hyper_exact(*hand, hits),
        "At least that many": x.hyper_atleast(*hand, hits),
        "At most that many": x.hyper_atmost(*hand, hits),
        "More than that": 1 - x.hyper_atmost(*hand, hits),
        "Fewer than that": 1 - x.hyper_atleast(*hand, hits),
        "Average hits": x.hyper_mean(*hand),
        "Standard deviation": x.hyper_stdev(*hand),
        "Variance": x.hyper_variance(*hand),
    }
    assert {label: beside(rows, label) for label in expected} == pytest.approx(expected, abs=1e-10)
    shortcuts = ((row, x.hyper_binomial_exact(*hand, row[0])) for row in x.hyper_table(*hand)[1:])
    assert table(rows, "Hits") == close([*row, shortcut, shortcut - row[1]] for row, shortcut in shortcuts)


def check_turns(rows, typed):
    size = typed["deck_size"]

    def chance(copies, turn, going):
        looks = typed["extra_looks"] if turn else 0
        if typed["hand_size"] + turn + looks > size:
            return "–"
        skipped = {"play": [1], "draw": [0], "average": [0, 1]}[going if typed["first_turn_draw"] == "no" else "draw"]
        seen = [typed["hand_size"] + max(0, turn - skip) + int(looks) for skip in skipped]
        blend = [(1 - looks % 1, n) for n in seen] + [(looks % 1, n + 1) for n in seen if looks % 1]
        return sum(weight * x.hyper_atleast(size, copies, n, typed["hits"]) for weight, n in blend) / len(seen)

    def needed(turn):
        chances = ((copies, chance(copies, turn, typed["going"])) for copies in range(size + 1))
        return next((copies for copies, p in chances if p != "–" and p >= typed["target"] * (1 - 1e-12)), "–")

    turns = range(11)
    sides = ([chance(typed["copies"], turn, going) for turn in turns] for going in ("play", "draw", "average"))
    assert [row[1:] for row in table(rows, "Going")] == close(sides)
    assert table(rows, "Target") == [["Fewest copies", *map(needed, turns)]]
    sweep = table(rows, "Copies in the deck")
    assert typed["copies"] in [row[0] for row in sweep]
    assert sweep == close([row[0], *(chance(row[0], turn, typed["going"]) for turn in turns)] for row in sweep)


def check_combo(rows, typed):
    copies, hits = ([typed[f"{what}_{kind}"] for kind in "abc"] for what in ("copies", "hits"))

    def combo(draws):
        alone = x.hyper_atleast(typed["deck_size"], copies, draws, hits)
        exact = x.multi_hyper_atleast(typed["deck_size"], copies, draws, hits)
        return [draws, *alone, exact, prod(alone), prod(alone) - exact]

    sweep = table(rows, "Cards drawn", skip=1)
    assert typed["combo_draws"] in [row[0] for row in sweep]
    assert sweep == close(combo(row[0]) for row in sweep)


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"deck_size": 40, "copies": 17, "hits": 3, "hand_size": 5, "going": "average", "extra_looks": 1.5, "hits_c": 0},
        {"deck_size": 1000, "copies": 500, "draws": 100, "hits": 9, "first_turn_draw": "yes", "combo_draws": 1000},
        {"deck_size": 99, "hits": 5, "going": "draw", "target": 1, "combo_draws": 30, "copies_b": 9, "hits_b": 7},
        {"deck_size": 9, "copies": 9, "draws": 9, "combo_draws": 4, "copies_c": 1, "hits_c": 1, "hits_a": 2},
        {"copies": 0, "draws": 0, "hits": 0, "hand_size": 0, "combo_draws": 0, "copies_a": 0, "hits_a": 0},
    ],
)
def test_calculator(calc, changes):
    typed = CALCULATOR | changes
    typed["copies_c"] = min(typed["copies_c"], typed["deck_size"] - typed["copies_a"] - typed["copies_b"])
    sheets = recalculated(calc, "calculator", typed)
    check_calculator(sheets, typed)
    check_turns(sheets["Turns"], typed)
    check_combo(sheets["Combo"], typed)


def test_extra_looks_leave_the_opening_hand_alone():
    rows = cached(build("calculator", {"extra_looks": 2}))["Turns"]
    assert "39.9% of opening hands" in answer(rows)


@pytest.mark.parametrize(
    ("unseen", "outs", "pot", "bet", "to_come", "verdict"),
    [(47, 9, 150, 50, 1, "Fold"), (47, 9, 150, 50, 2, "Call"), (46, 9, 37, 9, 1, "Call"), (2, 0, 0, 0, 2, "Call")],
)
def test_poker(calc, unseen, outs, pot, bet, to_come, verdict):
    typed = {"unseen": unseen, "outs": outs, "pot": pot, "bet": bet, "to_come": to_come}
    rows = recalculated(calc, "poker", typed)["Poker"]
    assert beside(rows, "Chance to hit") == pytest.approx(x.poker_outs(outs, to_come, unseen), abs=1e-10)
    assert answer(rows).startswith(verdict)

    def line(n):
        if n > unseen:
            return [n, *["–"] * 10]
        hit = x.poker_outs(n, [1, 2], unseen)
        figures = [f for cards, p in enumerate(hit, 1) for f in (p, 1 - p, n * cards / 50, n * cards / 50 - p)]
        pays = hit[to_come - 1] * (pot + bet) >= bet - 1e-9
        return [n, *figures, or_dash(x.poker_outs, n, 1, unseen - 1), "Call" if pays else "Fold"]

    assert [row[-11:] for row in table(rows, "A common draw")] == close(map(line, range(1, 22)))


@pytest.mark.parametrize(
    ("name", "sheet", "typed", "words"),
    [
        ("lands", "Lands", {"lands": 70}, "Lands must be a whole number, 0 to 60."),
        ("lands", "Lands", {"lands": 23.5}, "Lands must"),
        ("lands", "Lands", {"lands": None}, "Lands must"),
        ("lands", "Lands", {"lands": True}, "Lands must"),
        ("lands", "Lands", {"deck_size": "sixty"}, "Cards must be a whole number, 20 to 1,000."),
        ("lands", "Lands", {"game": "chess"}, "Game must be magic, commander or brawl."),
        ("lands", "Lands", {"going": 1}, "Going must"),
        ("lands", "Lands", {"flood_turn": 54}, "Flood turn must be a whole number, 0 to 53."),
        ("mulligans", "Mulligans", {"keep_magic": [[5, 2]]}, "Fewest lands cannot be more than most."),
        ("mulligans", "Mulligans", {"keep_magic": [[2, "2-5"]]}, "Lands to keep must"),
        ("mulligans", "Mulligans", {"extra_looks": -1}, "Extra cards must"),
        ("colors", "Colors", {"deck_size": 250, "lands": 100}, "Lands must be a whole number, 0 to 60."),
        ("colors", "Colors", {"target": 90}, "Target must"),
        ("calculator", "Calculator", {"draws": 61}, "Draws must be a whole number, 0 to 60."),
        ("calculator", "Calculator", {"deck_size": 500, "copies": 200, "draws": 200}, "0 to 100."),
        ("calculator", "Turns", {"hand_size": 61}, "The hand must"),
        ("calculator", "Combo", {"copies_c": 53}, "Copies must be a whole number, 0 to 52."),
        ("poker", "Poker", {"outs": 48}, "Outs must"),
        ("poker", "Poker", {"bet": "all in"}, "Bet must"),
        ("poker", "Poker", {"pot": 20}, "Bet must be 0 to 20: the pot includes it."),
        ("lands", "Lands", {"tapped_lands": 25}, "Tapped lands must be a whole number, 0 to 24."),
        ("lands", "Lands", {"average_mana": None}, "Average mana must"),
        ("ramp", "Ramp", {"mana": 11}, "Commander cost must be a whole number, 2 to 10."),
        ("ramp", "Ramp", {"ramp": 62}, "Rocks must be a whole number, 0 to 61."),
        ("ramp", "Ramp", {"sol_ring": 1}, "Sol Ring must be yes or no."),
    ],
)
def test_an_impossible_input_gives_one_sentence_and_no_figures(calc, name, sheet, typed, words):
    sheets = recalculated(calc, name, typed)
    assert words in answer(sheets[sheet])
    shown = [row for title, rows in sheets.items() if title != "Workings" for row in rows[4:]]
    assert sum(words in str(cell) for row in shown for cell in row) == 1
    assert not any(isinstance(cell, float) and 0 < cell % 1 < 1 for row in sheets[sheet] for cell in row[3:])


@pytest.mark.parametrize("name", ["lands", "mulligans", "colors", "ramp"])
def test_a_game_with_a_commander_doubts_sixty_cards(calc, name):
    def warning(game, size):
        return recalculated(calc, name, {"game": game, "deck_size": size, "lands": 24}).cell("B3")

    assert warning("commander", 60).startswith("A Commander library usually has 99 cards, and this has 60.")
    assert warning("Brawl", 60).startswith("A Brawl library usually has 59 cards, and this has 60.")
    assert [warning("commander", 99), warning("brawl", 99), warning("magic", 60)] == [""] * 3


def plotted(calc, name, sheet, typed):
    """The figures of each series of a sheet's first chart."""
    chart, sheets = (
        openpyxl.load_workbook(io.BytesIO(template(name)))[sheet]._charts[0],
        recalculated(calc, name, typed),
    )
    return [[cell for row in sheets.rows(series.val.numRef.f) for cell in row] for series in chart.series]


@pytest.mark.parametrize("tapped", [0, 8])
def test_the_first_chart_of_lands_splits_each_land_drop(calc, tapped):
    turns = range(1, 8)
    mana = [x.mana_castable(60, [24 - tapped, tapped], ["C", "C tapped"], str(turn), turn) for turn in turns]
    rest = [drop - untapped for drop, untapped in zip(x.land_drops(60, 24, turns), mana, strict=True)]
    assert plotted(calc, "lands", "Lands", {"tapped_lands": tapped}) == close([mana, rest])


def test_a_line_has_a_gap_where_there_is_no_figure(calc):
    _, on_the_draw = plotted(calc, "calculator", "Turns", {"deck_size": 9, "copies": 1})
    assert [on_the_draw] == close([[7 / 9, 8 / 9, 1, *["#N/A"] * 8]])
    assert plotted(calc, "calculator", "Combo", {"deck_size": None}) == [["#N/A"] * 11] * 2


def test_the_calculator_prints_each_sheet_on_one_page(calc, tmp_path):
    if not shutil.which("pdftotext"):
        missing("poppler is not installed")
    calc.recalculate(template("calculator"), save=tmp_path / "printed.pdf")
    text = subprocess.check_output(["pdftotext", "-layout", tmp_path / "printed.pdf", "-"], encoding="utf-8")
    pages, titles = text.split("\f")[:-1], ["What are", "How soon", "Will you", "About"]
    assert len(pages) == len(titles) and all(map(str.startswith, map(str.strip, pages), titles))


def test_an_error_typed_into_an_input_goes_no_further(calc):
    sheets = calc.recalculate(template("colors"), {"deck_size": "=1/0", "target": "=NA()", "game": "=1/0"})
    assert len(sheets.errors()) == 3
    assert "Cards must" in answer(sheets["Colors"])


def test_the_xlhyper_editions_recalculate_through_the_extension(addin_calc):
    typed = {**DECKS[2], "white_sources": 20, "blue_sources": 0}
    check_lands(recalculated(addin_calc, "lands", DECKS[2], False)["Lands"], DECKS[2])
    check_mulligans(recalculated(addin_calc, "mulligans", DECKS[3], False)["Mulligans"], DECKS[3])
    check_colors(recalculated(addin_calc, "colors", typed, False), typed, [20])
    sheets = recalculated(addin_calc, "calculator", CALCULATOR, False)
    check_calculator(sheets, CALCULATOR)
    check_turns(sheets["Turns"], CALCULATOR)
    check_combo(sheets["Combo"], CALCULATOR)
    assert answer(recalculated(addin_calc, "poker", {"bet": 50}, False)["Poker"]).startswith("Fold")


def test_the_self_check_passes_with_the_extension_and_fails_without(addin_calc, calc):
    book = template("formulas", portable=False)
    assert answer(cached(book)["Formulas"]).startswith("Not checked yet")
    assert answer(addin_calc.recalculate(book)["Formulas"]).startswith(f"All {len(CATALOGUE)} functions agree")
    assert answer(calc.recalculate(book)["Formulas"]).startswith(f"{len(CATALOGUE)} of the {len(CATALOGUE)}")


def test_the_self_check_of_the_lambdas_passes_in_ironcalc(tmp_path):
    (tmp_path / "formulas.xlsx").write_bytes(template("formulas"))
    model = ironcalc.load_from_xlsx(str(tmp_path / "formulas.xlsx"))
    model.evaluate()
    assert model.get_cell_value(0, 4, 2).startswith(f"All {len(LAMBDAS)} functions agree")


def test_an_xlhyper_edition_can_be_shared_and_stays_live(calc):
    package = Package(template("lands", portable=False))
    share(package, IronCalcEngine(), strict=True)
    sheets = calc.recalculate(package.to_bytes(), DECKS[2])
    assert sheets.errors() == []
    check_lands(sheets["Lands"], DECKS[2])
