"""Pokémon, Lorcana and Yu-Gi-Oh! lists with nothing typed, beside a count of every deal."""

import csv
import gzip
import re
import subprocess
import sys
from collections import Counter
from itertools import product
from math import comb, prod

import pytest

import xlhyper as x
from tests.support.books import book_of
from tests.support.brute_force import Player
from tests.support.shared import ROOT, SHARED, needs_shared
from xlhyper.cards import game_tables
from xlhyper.notation.cells import percent

POKEMON = "Pokémon: 3\n4 Dreepy TWM 128\n4 Drakloak TWM 129\n3 Budew PRE 4\n\nTrainer: 2\n4 Iono PAL 185\n"
POKEMON += "4 Ultra Ball SVI 196\n\nEnergy: 1\n41 Basic {P} Energy SVE 5\n"
LORCANA = "20 Ulf - Mime\n20 Food Fight!\n20 Pete - Games Referee\n"


def draws(copies, cards):
    """Every way to draw so many cards of these kinds, with its chance."""
    for hand in product(*(range(min(count, cards) + 1) for count in copies[:-1])):
        hand = (*hand, cards - sum(hand))
        if 0 <= hand[-1] <= copies[-1]:
            yield hand, prod(map(comb, copies, hand)) / comb(sum(copies), cards)


def chance(copies, cards, holds):
    return sum(share for hand, share in draws(copies, cards) if holds(*hand))


def set_ups(copies, basics, other_basics):
    """Each hand with a Basic, and its prizes: the copies in each, the hand's other Basics, and the chance."""
    deck = (copies, other_basics, 60 - copies - other_basics)
    legal = [(hand, share) for hand, share in draws(deck, 7) if hand[1] or (basics and hand[0])]
    in_all = sum(share for _, share in legal)
    for (held, others, _), share in legal:
        for (prized, _), then in draws((copies - held, 53 - copies + held), 6):
            yield held, prized, others, share * then / in_all


def published(game):
    lines = gzip.decompress((SHARED / f"cards/{game}.tsv.gz").read_bytes()).decode().splitlines()
    return list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))


def real_list(name):
    return (SHARED / "decklists" / name).read_text(encoding="utf-8")


@needs_shared
def test_a_real_pokemon_export():
    text, kinds = real_list("ptcgl_iron_hands.txt"), {row["name"]: row["kind"] for row in published("pokemon")}
    copies = Counter()
    for count, name in re.findall(r"(?m)^(\d+) (.+?) [A-Z-]+ \d+", text):
        copies[name] += int(count)
    basics, supporters = (sum(copies[name] for name in copies if kinds.get(name) == k) for k in ("Basic", "Supporter"))
    deck = (basics, supporters, 60 - basics - supporters)
    legal = chance(deck, 7, lambda basic, *_: basic)
    lone = chance(deck, 7, lambda basic, *_: basic == 1) / legal
    supporter = chance(deck, 7, lambda basic, supporter, _: basic and supporter) / legal
    assert f"mulligan {1 - legal:.1%} of deals, and then have a lone Basic in {lone:.1%}" in x.list_report(text)[1][0]
    assert [row[1] for row in x.list_report(text, "glance")[2:5]] == list(map(percent, (1 - legal, lone, supporter)))

    rows = x.list_report(text, "each card")[1:]
    assert {row[0]: row[1] for row in rows} == copies
    for name, count, opener, _, _, _, any_prized, all_prized, forced, _ in rows:
        is_basic = kinds.get(name) == "Basic"
        games = list(set_ups(count, is_basic, basics - count if is_basic else basics))
        assert opener == pytest.approx(sum(share for held, _, _, share in games if held))
        assert any_prized == pytest.approx(sum(share for _, prized, _, share in games if prized))
        every_copy = sum(share for _, prized, _, share in games if prized == count)
        assert all_prized == (pytest.approx(every_copy) if count <= 6 else "–")
        alone = sum(share for _, _, others, share in games if not others)
        assert forced == (pytest.approx(alone) if is_basic else "–")


@needs_shared
def test_a_real_lorcana_list():
    text, cards = real_list("lorcana_emerald_steel.txt"), {row["name"].lower(): row for row in published("lorcana")}
    deck = [cards[name.lower()] for count, name in re.findall(r"(?m)^(\d) (.+?)\s*$", text) for _ in range(int(count))]
    inkable, costs = sum(card["inkable"] == "yes" for card in deck), Counter(int(card["cost"]) for card in deck)
    assert [row[1] for row in x.list_report(text, "curve")[1:8]] == [costs[cost] for cost in range(7)]
    _, goal, _ = x.list_report(text, "questions")[1]
    ink = [chance((inkable, 60 - inkable), 6 + turn, lambda held, _, turn=turn: held >= turn) for turn in range(1, 9)]
    assert x.list_report(text, "goal", asked=goal)[1][1:9] == pytest.approx(ink)

    glance = {row[0]: row[1:3] for row in x.list_report(text, "glance")[2:]}
    assert glance["Uninkables"][0] == percent(chance((inkable, 60 - inkable), 7, lambda _, others: others >= 3))
    # With no two-drop, all seven go back. Seven new cards come first, and turn 2's draw is from a library of 53.
    missing = chance((costs[2], 60 - costs[2]), 7, lambda held, _: not held)
    again = chance((costs[2], 53 - costs[2]), 7, lambda held, _: not held)
    last_draw = 1 - costs[2] / 53
    assert glance["A 2-drop"] == [percent(1 - missing * last_draw), percent(1 - missing * again * last_draw)]
    curve, deck_by_cost = 0, (costs[1], costs[2], costs[3], 60 - costs[1] - costs[2] - costs[3])
    for hand, share in draws(deck_by_cost, 7):
        left = [count - held for count, held in zip(deck_by_cost, hand, strict=True)]
        for second, third in product(range(4), repeat=2):
            if hand[0] and (hand[1] or second == 1) and (hand[2] or 2 in (second, third)):
                curve += share * left[second] / 53 * (left[third] - (second == third)) / 52
    assert glance["The curve"][0] == percent(curve)


def test_altering_for_ink_on_a_deck_small_enough_to_try_every_choice():
    text = "5 Ulf - Mime\n6 Food Fight!"
    player = Player("iiiiiuuuuuu", "lorcana", "first", 3, lambda held, drawn: [*held, *drawn].count("i") >= 3)
    assert x.list_odds(text, "inkable>=TURN", 3, "first", "lorcana", "best") == pytest.approx(float(player.chance()))


@needs_shared
def test_a_real_yugioh_file():
    text, cards = real_list("ygo_blue_eyes.ydk"), {row["passcode"]: row for row in published("yugioh")}
    main = [cards[code] for code in text.partition("#main")[2].partition("#extra")[0].split()]

    def opened(copies):
        return [chance((copies, 40 - copies), cards, lambda held, _: held) for cards in (5, 6)]

    rows = x.list_report(text, "each card")[1:]
    assert {row[0]: row[1] for row in rows} == Counter(card["name"] for card in main)
    assert all([row[2], row[-1]] == pytest.approx(opened(row[1])) for row in rows)
    kinds = Counter(card["type"] for card in main)
    expected = [[f"A {kind}", *map(percent, opened(kinds[kind]))] for kind in ("Monster", "Spell", "Trap")]
    assert [row[:3] for row in x.list_report(text, "glance")[2:]] == expected


def test_yugiohs_roles_come_from_tags_however_they_are_spelled():
    text = "9 Sage with Eyes of Blue #Starters\n6 Effect Veiler #handtrap\n3 Kuriboh #Brick\n22 Infinite Impermanence"
    glance = {row[0]: row[1:3] for row in x.list_report(text, "glance")[2:]}
    for what, holds in {
        "A starter": lambda starter, *_: starter,
        "A hand trap": lambda _, trap, *__: trap,
        "A brick": lambda _, __, brick, ___: brick,
        "Both": lambda starter, trap, *_: starter and trap,
    }.items():
        assert glance[what] == [percent(chance((9, 6, 3, 22), cards, holds)) for cards in (5, 6)]


def test_a_passcode_still_asks_for_its_own_artwork_and_the_name_for_all():
    text = "#main\n" + "14558127\n" * 2 + "14558128\n" + "89631139\n" * 37
    counts = [
        x.list_count(text.splitlines(), label) for label in ("14558127", "14558128", "Ash Blossom & Joyous Spring")
    ]
    assert counts == [2, 1, 3] and x.list_count(text, "monster") == 40
    assert x.list_report(text, "each card")[1][:2] == ["Ash Blossom & Joyous Spring", 3]


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("#main\n14558127\n14558128\n89631139\n77777771", ["14558127", "14558128", "89631139", "77777771"]),
        ("2 Shedinja VIV 66\n1 Shedinja LOT 95\n" + POKEMON, ["basic", "Shedinja", "supporter"]),
        ("Count,Name,Inkable\n4,Ulf - Mime,no\n4,Food Fight!,yes\n4,Pete - Games Referee,yes", ["inkable"]),
    ],
)
def test_a_workbook_keeps_what_each_label_stands_for(text, labels, tmp_path):
    (tmp_path / "deck.xlsx").write_bytes(book_of(x.decks.parse_deck(text.encode(), "Deck")))
    for again in (x.read_deck(tmp_path / "deck.xlsx"), x.list_cards(text)):
        assert [x.list_count(again, label) for label in labels] == [x.list_count(text, label) for label in labels]


@pytest.mark.parametrize(
    ("line", "basics"),
    [
        ("2 Shedinja VIV 066", 2),
        ("2 Shedinja LOT 95", 0),
        ("2 Shedinja VIV 66\n1 Shedinja LOT 95 PH", 2),
        ("2 Charizard ex OBF 125\n1 Charizard ex PAF 54", 0),
        ("2 Charizard ex", 0),
        ("2 Pikachu 30C 21", 2),
        ("2 Darkness Energy SWSHEnergy 7", 0),
        ("2 Charizard-EX", 2),
        ("2 CHARIZARD EX OBF 125", 0),
        ("2 Umbreon", 0),
        ("2 Mewtwo", 2),
        ("2 Tapu Lele-GX GRI 60", 2),
        ("2 Zoroark-GX SLG 53", 0),
        ("2 Basic Fire Energy", 0),
        ("2 Kirlia #basic", 2),
        ("2 Ralts #evolved", 0),
        ("2 Lumineon V #supporter", 2),
    ],
)
def test_which_pokemon_are_basic(line, basics):
    assert x.list_count(f"{line}\n{POKEMON}", "basic") == 7 + basics


def test_a_lorcana_card_may_have_its_set_and_number():
    assert x.list_count("20 Ulf - Mime (5-73)\n20 Food Fight! (5-199)\n20 Pete, Games Referee", "inkable") == 40


def test_what_is_typed_wins_in_lorcana():
    assert [x.list_count(LORCANA, label) for label in ("inkable", "uninkable", "1-drop", "action")] == [40, 20, 20, 20]
    typed = LORCANA.replace("Food Fight!", "Food Fight! #inkable #3-drop")
    assert [x.list_count(typed, label) for label in ("inkable", "uninkable", "1-drop")] == [60, 0, 0]
    table = "Count,Name,Inkable\n20,Ulf - Mime,no\n20,Food Fight!,yes\n20,Pete - Games Referee,no"
    assert [x.list_count(table, label) for label in ("inkable", "uninkable")] == [20, 40]


@pytest.mark.parametrize(
    ("text", "unknown", "stopped", "answered"),
    [
        (POKEMON.replace("4 Ultra Ball", "4 Newest Ball"), "Newest Ball", "supporter", "Dreepy"),
        (LORCANA + "2 Newest - Card", "Newest - Card", "inkable>=3", "Food Fight!"),
        (LORCANA + "2 Newest - Card #inkable", "Newest - Card", "2-drop", "inkable>=3"),
        ("#main\n" + "89631139\n" * 39 + "77777771", "77777771", "monster", "77777771"),
    ],
)
def test_a_card_that_the_table_lacks_is_named_and_stops_only_what_it_could_change(text, unknown, stopped, answered):
    assert any(unknown in note and "2026" in note for (note,) in x.list_notes(text))
    assert 0 < x.list_odds(text, answered) < 1
    with pytest.raises(x.FormulaError, match=unknown) as error:
        x.list_odds(text, stopped)
    assert error.value.code == "#N/A"


def test_every_pokemon_figure_waits_until_each_doubtful_pokemon_has_its_tag():
    text = POKEMON.replace("4 Drakloak TWM 129", "2 Newmon NEW 1\n2 Shedinja")
    for typed, doubtful in ((text, "Newmon"), (text.replace("NEW 1", "NEW 1 #basic"), "Shedinja")):
        with pytest.raises(x.FormulaError, match=doubtful):
            x.list_odds(typed, "Iono")
    assert x.list_count(text.replace("NEW 1", "NEW 1 #basic").replace("Shedinja", "Shedinja #evolved"), "basic") == 9
    by_hand = text.replace("TWM 128", "TWM 128 #basic").replace("PRE 4", "PRE 4 #basic")
    assert x.list_count(by_hand, "basic") == 7, "a list whose every Basic has the tag is taken at its word"


def test_prizes_and_draws_are_different_cards():
    games = list(set_ups(4, False, 7))
    drawn_too = 0
    for held, prized, _, share in games:
        if prized >= 2:
            drawn_too += share * (1 if held else x.hyper_atleast(47, 4 - prized, 2))
    assert x.list_odds(POKEMON, "PRIZED(Iono)>=2 AND Iono", 2) == pytest.approx(drawn_too)
    hand = "Dreepy, Iono, 4 Ultra Ball, Budew"
    assert x.list_odds(POKEMON, "PRIZED(Iono)", 3, hand=hand) == pytest.approx(x.hyper_atleast(53, 3, 6))
    assert x.list_odds(POKEMON, "Iono>=2", 1, hand=hand) == pytest.approx(3 / 53)


@pytest.mark.parametrize(
    ("text", "goal", "words"),
    [
        (LORCANA, "PRIZED(inkable)", "Lorcana has no prizes"),
        (POKEMON, "PRIZED(Iono) BY TURN 1", "takes no BY TURN"),
        ("24 Forest\n36 Grizzly Bears", "land>=TURN", "write the number"),
    ],
)
def test_a_word_of_another_game_gets_its_reason(text, goal, words):
    with pytest.raises(x.FormulaError, match=words):
        x.list_odds(text, goal, 2)


def test_the_tables_are_small_and_dated_and_a_magic_list_loads_none():
    assert sum(game_tables.file_of(game).stat().st_size for game in game_tables.GAMES) < 500_000
    assert all("2026" in game_tables.table_of(game).up_to for game in game_tables.GAMES)
    code = "import xlhyper; xlhyper.list_castable('24 Forest\\n36 Shock'); "
    code += "from xlhyper.cards.game_tables import table_of; print(table_of.cache_info().currsize)"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).strip() == "0"
