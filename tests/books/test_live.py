"""The deck workbook that follows a pasted list, in real LibreOffice with nothing but the ready-made extension."""

from functools import cache
from pathlib import Path

import pytest

import xlhyper as x
from tests.books.deck.editing import figures
from tests.decks.helpers import land
from tests.support.books import answer, cached, close, table
from tests.support.extension import calc_with_ready_made_extension
from tests.support.fake_scryfall import FakeScryfall
from tests.support.shared import ROOT
from xlhyper.books import live
from xlhyper.books.deck import build
from xlhyper.cli import main
from xlhyper.decks import parse_deck, with_card_data
from xlhyper.decks.reader import read_inputs

WORKBOOK = ROOT / "workbooks" / "deck.xlsx"
FIXTURE = Path(__file__).with_name("fixtures") / "deck_format_3.xlsx"
TURNS = range(9)
STANDARD = [
    *("Deck", "4 Burst Lightning (FDN) 192", "4 Opt", "4 Lightning Strike", "4 Stormchaser's Talent", "4 Abrade"),
    *("4 Slickshot Show-Off", "4 Three Steps Ahead", "4 Eddymurk Crab", "4 Spell Pierce", "2 Ral, Crackling Wit"),
    *("4 Spirebluff Canal", "4 Swiftwater Cliffs", "11 Island", "3 Mountain", "", "Sideboard", "3 Negate"),
]
COMMANDER = [
    *("Commander", "1 Tatyova, Benthic Druid", "", "Deck", "1 Sol Ring", "1 Command Tower", "1 Simic Guildgate"),
    *("1 Llanowar Elves", "10 Grizzly Bears", "20 Persistent Petitioners", "29 Slime Against Humanity"),
    *("28 Island", "8 Forest"),
]
POKEMON = [
    *("Pokémon: 11", "4 Dreepy TWM 128", "4 Drakloak TWM 129", "3 Budew PRE 4", "", "Trainer: 8", "4 Iono PAL 185"),
    *("4 Ultra Ball SVI 196", "", "Energy: 41", "41 Psychic Energy SVE 5", "", "Total Cards: 60"),
]


@pytest.fixture(autouse=True)
def _rough_samples():
    """Here Python must sample as the extension does."""


@pytest.fixture(scope="module")
def server():
    with FakeScryfall([land("Newest Crossing", "{T}: Add {R} or {G}.")]) as server:
        yield server


@pytest.fixture(scope="module")
def office(server):
    office = calc_with_ready_made_extension()
    office.environment |= {"XLHYPER_SCRYFALL_URL": server.url, "XLHYPER_CACHE_DIR": str(office.home / "cache")}
    office.environment["no_proxy"] = "*"
    yield office
    office.close()


def pasted(lines):
    """Each line, or a row of it and its corrections."""
    rows = [[line] if isinstance(line, str) else line for line in [*lines, *[""] * len(live.EXAMPLE)]]
    return [[cell or None for cell in row[:5]] for row in rows]


def by_turn(listed, goal, **more):
    def chance(turn):
        try:
            return x.list_odds(listed, goal, turn, **more)
        except x.FormulaError:
            return "–"

    return [goal, *map(chance, TURNS)]


def check_magic(sheets, lines, going="play"):
    assert sheets.errors() == []
    average = x.list_castable(lines, going=going)
    (_, mean), *spells = ([row[0], row[4] if n else row[2]] for n, row in enumerate(table(sheets["Spells"], "Spell")))
    assert mean == pytest.approx(average)
    assert spells and spells == close([name, x.list_castable(lines, name, going=going)] for name, _ in spells)
    steps = [[*row[:3], 100 * row[3], row[4]] for row in x.list_trades(lines, going=going)[1:] if row[2]]
    assert [row[:5] for row in table(sheets["Lands"], "Take out")] == close(steps[:6] or [["No swap is worth making."]])
    size, lands, game = (
        x.list_count(lines),
        x.list_count(lines, "land"),
        "commander" if "Commander" in lines else "magic",
    )
    counts = table(sheets["Lands"], "Lands")
    assert lands in [row[0] for row in counts]
    for count, *changes, on_time, screw, flood in counts:
        assert on_time == pytest.approx(x.list_castable(lines, going=going, changes=next(iter(changes), None)))
        assert [1 - screw, flood] == pytest.approx(x.land_drops(size, count, [4, 7], [3, 8], going, game))


@pytest.mark.parametrize(
    ("lines", "change", "headline"),
    [
        (STANDARD, {"11 Island": "9 Island", "3 Mountain": "5 Mountain"}, None),
        (COMMANDER, {"1 Simic Guildgate": "1 Breeding Pool"}, "Tatyova, Benthic Druid"),
    ],
    ids=["Standard", "Commander"],
)
def test_a_pasted_list_and_a_changed_land_agree_with_python(office, lines, change, headline):
    goal, what_if, hand = "land>=3 AND blue source", "-1 Island, +1 Evolving Wilds", ["4 Island"]
    typed = {"changes": [[what_if]], "questions": [[goal], [None], [None], [None]]}
    changed = [change.get(line, line) for line in lines]
    seen = [
        office.recalculate(WORKBOOK, {**typed, "hand": [hand], "decklist": pasted(each)}) for each in (lines, changed)
    ]
    for sheets, listed in zip(seen, (lines, changed), strict=True):
        check_magic(sheets, listed)
        assert f"{x.list_castable(listed, headline):.1%}" in answer(sheets["Deck"])
        assert table(sheets["Lands"], "Changes")[0][1] == pytest.approx(x.list_castable(listed, changes=what_if))
        assert table(sheets["Questions"], "Goal") == close([by_turn(listed, goal)])
        assert "Taken as a mulligan to 4 cards" in str(sheets["Questions"])
        assert table(sheets["Questions"], "Goal", 1) == close([by_turn(listed, goal, hand=hand)])
    assert answer(seen[0]["Lands"]).startswith("Change ") and answer(seen[0]["Deck"]) != answer(seen[1]["Deck"])


def test_a_pokemon_list_gets_its_own_questions(office):
    assert "the tag basic" in str(office.recalculate(WORKBOOK, {"decklist": pasted(POKEMON)})["Questions"])
    tagged = [[line, None, None, None, "basic" * line.startswith(("4 Dreepy", "3 Budew"))] for line in POKEMON]
    sheets = office.recalculate(WORKBOOK, {"decklist": pasted(tagged), "questions": [["Iono"]]})
    assert sheets.errors() == [] and "Pokémon: 60 cards" in sheets["Deck"][1][1]
    deck = 60, [7, 4], ["basic", "Iono"]
    for row, goal in (
        (table(sheets["Questions"], "Question")[0], "basic>=2"),
        (table(sheets["Questions"], "Goal")[0], "Iono"),
    ):
        assert row[1:] == pytest.approx([x.deck_odds(*deck, goal, 7 + turn, "basic BY CARD 7") for turn in TURNS])
    for name in ("Spells", "Lands"):
        assert "Pokémon" in answer(sheets[name]) and figures(sheets[name]) == []


@pytest.mark.parametrize(
    ("line", "words"),
    [("4 Kird Aep", "Is it Kird Ape?"), ("four Kird Ape", "Left out"), (["4 Kird Ape", "one red"], "Its Cost is not")],
)
def test_a_bad_line_gets_one_sentence_and_no_figure(office, line, words):
    sheets = office.recalculate(WORKBOOK, {"decklist": pasted([*live.EXAMPLE[:2], line, *live.EXAMPLE[3:]])})
    assert sheets.errors() == [] and words in sheets.cell("Deck!G11")
    assert "Kird A" in answer(sheets["Deck"]) and figures(sheets["Spells"]) == []


def test_a_list_that_calc_split_at_its_spaces_is_read_whole(office):
    lines = [line.replace("Abrade", "The Unagi of Kyoshi Island") for line in STANDARD]
    sheets = office.recalculate(WORKBOOK, {"decklist": pasted([line.split() or [""] for line in lines])})
    assert f"{x.list_castable(lines):.1%}" in answer(sheets["Deck"]) and "The paste split" in str(sheets["Deck"])


def test_a_new_card_is_looked_up_unless_that_is_switched_off(office, server):
    typed, earlier = (
        {"Deck!B20": "4 Newest Crossing", "Deck!B24": "Sideboard", "Deck!B25": "2 from Priya"},
        len(server.log),
    )
    sheets = office.recalculate(WORKBOOK, {"online": "no", **typed})
    assert "Not known: Newest Crossing" in answer(sheets["Deck"]) and len(server.log) == earlier
    sheets = office.recalculate(WORKBOOK, typed, as_opened=True)
    assert "on time" in answer(sheets["Deck"]) and sheets.cell("Deck!G20") == "land: RG"
    assert server.requests == [["Newest Crossing"]]


def test_the_game_takes_a_format_whose_rules_show_and_a_short_hand_gets_its_reason(office):
    typed = {"decklist": pasted(COMMANDER), "game": "duel commander", "hand": [["Island"], ["Forest"]]}
    sheets = office.recalculate(WORKBOOK, typed)
    assert sheets.errors() == [] and sheets["Deck"][1][1].startswith("Duel Commander rules: no free mulligan")
    assert f"{x.list_castable(COMMANDER, 'Tatyova, Benthic Druid', game='magic'):.1%}" in answer(sheets["Deck"])
    assert "needs at least 4 cards" in str(sheets["Questions"]) and figures(table(sheets["Questions"], "Goal", 1)) == []


def test_a_bad_goal_or_what_if_spoils_no_other(office):
    sheets = office.recalculate(WORKBOOK, {"questions": [["lnad"], ["land"]], "changes": [["-9 Mountain"]]})
    bad, good, *_ = table(sheets["Questions"], "Goal")
    assert len(bad) == 2 and 'the nearest is "land"' in bad[1] and good[1] == pytest.approx(x.hyper_atleast(60, 24, 7))
    assert sheets.errors() == [] and "Mountain" in table(sheets["Lands"], "Changes")[0][1]


@pytest.mark.parametrize("as_opened", [True, False])
def test_with_no_add_in_it_says_so_and_shows_its_saved_figures_until_an_edit(calc, as_opened):
    sheets, saved = calc.recalculate(WORKBOOK, as_opened=as_opened), cached(WORKBOOK.read_bytes())
    assert "needs the xlhyper add-in" in sheets["Deck"][2][1]
    for name in ("Spells", "Lands", "Questions"):
        assert figures(sheets[name]) == pytest.approx(figures(saved[name])) != []
    sheets = calc.recalculate(WORKBOOK, {"Deck!B10": "3 Llanowar Elves"}, as_opened=as_opened)
    for name in ("Deck", "Spells", "Lands", "Questions"):
        assert "add-in is not running" in answer(sheets[name]) and figures(sheets[name]) == []


def test_a_friend_with_no_add_in_never_sees_the_example_s_figures_beside_your_list(office, calc, tmp_path):
    office.recalculate(WORKBOOK, {"Deck!B21": "6 Mountain"}, save=tmp_path / "mine.xlsx")
    sheets = calc.recalculate(tmp_path / "mine.xlsx", as_opened=True)
    assert {sheet for sheet, *_ in sheets.errors()} <= {"Workings"}
    for name in ("Deck", "Spells", "Lands", "Questions"):
        assert "add-in is not running" in answer(sheets[name]) and figures(sheets[name]) == []


def test_the_deck_sheet_saved_as_text_is_refused():
    with pytest.raises(x.XlhyperError, match="save that workbook"):
        parse_deck(b",Your list,Cost,Turn,Mana,Tags,As it was read\n,60 Forest,,,,,land: G basic", "Mine")


def test_it_is_read_back_to_make_the_copy_for_friends(office, tmp_path, capsys):
    lines = [["20 Grizzly Bears", None, 3, None, "bear"], "16 Shock", ["4 Gruul Guildgate", None, None, "RG"]]
    lines += ["4 Stomping Ground", "8 Forest", "8 Mountain"]
    typed = {"decklist": pasted(lines), "questions": [["bear AND Forest"]], "going": "draw", "hand": [["Shock"]]}
    sheets = office.recalculate(WORKBOOK, typed, save=tmp_path / "mine.xlsx")
    assert main(["deck", str(tmp_path / "mine.xlsx"), "--offline", "-o", str(tmp_path / "friend.xlsx")]) == 0
    assert "no place for your hand" in capsys.readouterr().out
    copy = cached((tmp_path / "friend.xlsx").read_bytes())
    assert answer(copy["Summary"]) == answer(sheets["Deck"])
    assert table(copy["Goals"], "Goal", 1)[:3] == close(table(sheets["Questions"], "Goal")[:3])
    assert read_inputs((tmp_path / "friend.xlsx").read_bytes())["questions"][0] == ["bear AND Forest"]


def test_format_3_opens_whole():
    """The fixture was written by the release that introduced the format, and edited in Calc. Never rebuild it."""
    deck, inputs = x.read_deck(FIXTURE, offline=True), read_inputs(FIXTURE.read_bytes())
    assert (deck.name, deck.game) == ("Format three", "brawl")
    assert [(c.count, c.name, c.zone, c.cost, c.turn, c.judged, c.mana, c.tags) for c in deck.cards] == [
        (1, "Tatyova, Benthic Druid", "commander", "{3}{G}{U}", None, True, "", ()),
        (20, "Grizzly Bears", "main", "{G}", 3, True, "", ("bear", "early play")),
        (10, "Opt", "main", "{U}", None, False, "-", ()),
        (5, "Homemade Rock", "main", "{2}", None, True, "rock 2: C", ()),
        (4, "Simic Guildgate", "main", None, None, True, "UG", ()),
        (20, "Forest", "main", None, None, True, "G basic", ()),
        (2, "Negate", "sideboard", "{1}{U}", None, True, "", ()),
    ]
    assert dict(deck.cards[1].added) == {"Price": 0.25}
    firsts = {name: inputs[name][0] for name in ("questions", "candidates", "locked", "changes", "hand")}
    assert list(firsts.values()) == [["bear>=2"], ["Breeding Pool"], ["Forest"], ["-1 Opt, +1 Island"], ["Opt"]]
    assert (inputs["going"], inputs["mulligans"], inputs["flood_turn"]) == ("draw", "lands", 6)


@cache
def edition():
    deck = with_card_data(parse_deck("\n".join(STANDARD).encode(), "Izzet"), offline=True)
    return build(deck, {"goals": ["land=3"], "games": 100}, portable=False)


def test_the_xlhyper_edition_knows_a_typed_card_at_once_and_keeps_its_inputs(office):
    keep = [[3, 5], [2, 4], [2, 4]]
    typed = {"Deck!B21": "4 Steam Vents", "going": "draw", "keep_magic": keep, "goal_down_to": 6, "mulligans": "best"}
    sheets = office.recalculate(edition(), {**typed, "games": 400, "tags": [["Instant"]], "tag_hits": 2})
    lines = [line.replace("Swiftwater Cliffs", "Steam Vents") for line in STANDARD]
    assert sheets.errors() == [] and f"{x.list_castable(lines, going='draw', keep=keep):.1%}" in answer(sheets["Deck"])
    assert table(sheets["Lands"], "Take out")[0][:3] == x.list_trades(lines, going="draw", keep=keep)[1][:3]
    best = x.mulligan_odds(60, [22], ["land"], "land=3", TURNS, "draw", down_to=6)
    assert table(sheets["Questions"], "Goal") == close([["land=3", *best]])
    assert table(sheets["Tags"], "Tag or card")[0][:3] == close([["Instant", 24, x.hyper_atleast(60, 24, 7, 2)]])[0]
    assert f"{x.mulligan_hand_size(60, 22, keep=keep):.2f} cards" in answer(sheets["Mulligans"])
    assert next(row[2:4] for row in sheets["Mulligans"] if row[1] == "Lands") == [22, "From your list"]
    assert [row[2] for row in sheets["Colors"] if row[1] in ("Blue", "Red")] == [19, 11]
    ((_, first, *_, margin),) = table(sheets["Mana"], "Your deck", 0)
    assert margin == pytest.approx(0.049) and first * 400 == pytest.approx(round(first * 400)) and first > 0.9
