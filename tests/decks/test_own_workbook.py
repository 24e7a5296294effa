"""Reading a deck workbook back, in every format. Each fixture was written by the release that had its format, and then
edited. Never rebuild one."""

import io
import json
from datetime import datetime
from itertools import pairwise

import openpyxl
import pytest

import xlhyper as x
from tests.decks.helpers import named, warned
from tests.support.books import cached, table
from tests.support.shared import ROOT
from xlhyper.cli import main
from xlhyper.decks import DeckError, parse_deck, with_card_data
from xlhyper.decks.reader import read_stored

FIXTURES = ROOT / "tests/books/fixtures"
USUAL = {"screw_lands": 3, "screw_turn": 4, "flood_lands": 8, "flood_turn": 7}
KEEPS = {"keep_magic": [[2, 5], [2, 4], [2, 4]], "keep_commander": [[3, 5], [2, 5], [2, 4], [2, 4]]}
KEEPS["keep_brawl"] = KEEPS["keep_commander"]
TABLES = {**USUAL, **KEEPS, "target": None, "extra_looks": 1, "key_hits": 1}
EDITED = {**TABLES, "game": "commander", "going": "draw", "flood_turn": 6}
EDITED["keep_commander"] = [[2, None], [2, 5], [2, 4], [1, 4]]
GRUUL_LANDS = "4 Stomping Ground|2 Gruul Guildgate|2 Evolving Wilds"

# Each fixture's name, lines, corrections and inputs.
WHOLE = {
    "deck_format_1": (
        "Format one",
        "Commander|1 Old Captain||Deck|4 Spark #Burn #Early play|2 Crossing|20 Mountain|3 Mystery|0 Parked||Sideboard|"
        "2 Spare",
        [
            {"Card": "Old Captain", "Cost": "{2}{R}"},
            {"Card": "Spark", "Cost": "{R}", "Note": "a note"},
            {"Card": "Crossing", "Mana": "RG tapped"},
            {"Card": "Parked", "Cost": "{1}"},
            {"Card": "Spare", "Cost": "{G}"},
        ],
        {**EDITED, "questions": []},
    ),
    "deck_format_2": (
        "Format two",
        "Commander|1 Old Captain #Creature||Deck|4 Thistledown Forager #Ramp #Early play #Creature|4 Slagpit Brawler|"
        "4 Cinder Quip #Instant|3 Mystery|0 Parked|2 Emberwood Hollow #Land|2 Surveyor's Crossroads #Land|"
        "2 Crossing #Land|10 Mountain|8 Forest||Sideboard|2 Rust to Mulch #Instant",
        [
            {"Card": "Old Captain", "Cost": "{2}{R}"},
            {"Card": "Thistledown Forager", "Cost": "{G}", "Mana": "creature G: G", "Price": 0.25},
            {"Card": "Cinder Quip", "Cost": "1R", "Turn": "4", "Note": "a note"},
            {"Card": "Parked", "Cost": "{1}"},
            {"Card": "Emberwood Hollow", "Mana": "G tapped"},
            {"Card": "Surveyor's Crossroads", "Mana": "RG basic tapped"},
            {"Card": "Crossing", "Mana": "RG"},
            {"Card": "Rust to Mulch", "Cost": "{1}{G}"},
        ],
        {**EDITED, "goal_down_to": 4, "questions": ["land>=3"], "mulligans": "best"},
    ),
    "deck_format_2_edited": (
        "Edited two",
        "Deck|4 Llanowar Elves #mana dork|4 Kird Ape|4 Zhur-Taa Goblin|4 Shock|4 Gruul Spellbreaker #Ogre #Wall|"
        f"4 Questing Beast|4 Goldspan Dragon #finisher|4 Lightning Strike #burn|0 Domri's Ambush|{GRUUL_LANDS}|"
        "9 Forest|5 Mountain|2 Snow-Covered Forest|4 Homemade Rock #Artifact||Sideboard|2 Abrade|2 Lightning Strike||"
        "Maybeboard|1 Rootbound Crag",
        [
            {"Card": "Llanowar Elves", "Mana": "-", "Price": 0.25},
            {"Card": "Kird Ape", "Turn": "2", "Note": "wants a Forest"},
            {"Card": "Zhur-Taa Goblin", "Cost": "1R", "Note": "riot is not counted"},
            {"Card": "Questing Beast", "Turn": "-"},
            {"Card": "Goldspan Dragon", "Tags": "5-star", "Lent by": "Ana"},
            {"Card": "Lightning Strike", "Price": 1.5},
            {"Card": "Gruul Guildgate", "Mana": "RG"},
            {"Card": "Homemade Rock", "Cost": "2", "Mana": "rock 2: C", "Note": "my own card"},
            {"Card": "Forest", "Tags": "just Forest"},
        ],
        {
            **KEEPS,
            **{"game": "magic", "going": "draw", "target": 0.8, "extra_looks": 1.5, "key_hits": 2, "goal_down_to": 5},
            **{"screw_lands": 2, "screw_turn": 3, "flood_lands": 7, "flood_turn": 6, "mulligans": "best"},
            **{"keep_magic": [[1, None], [2, 5], [1, 4]], "candidates": ["Karplusan Forest"], "locked": ["Mountain"]},
            "questions": [
                *("just Forest>=2", "CAST(Kird Ape) BY TURN 1", "2-drop AND Mountain", "mana dork>=2", "burn>=2"),
                *("land>=2", "ramp>=2", "Creature>=2", "Instant>=2", "Sorcery>=2", "basic Mountain>=2"),
            ],
        },
    ),
    "deck_format_2_pokemon": (
        "poke",
        "Deck|4 Dreepy #Pokémon #basic|4 Drakloak #Pokémon|3 Budew #Pokémon #basic|4 Iono #supporter #Trainer|"
        "4 Ultra Ball #Trainer|41 Psychic Energy #Energy|0 Boss's Orders #supporter",
        [{"Card": "Drakloak", "Note": "evolves"}],
        {"game": "pokemon", "going": "draw", "hand_size": 6, "first_turn_draw": "no", "questions": ["Iono AND Dreepy"]},
    ),
    "deck_format_3": (
        "Format three",
        "Commander|1 Tatyova, Benthic Druid||Deck|20 Grizzly Bears|10 Opt (XLN) 65|5 Homemade Rock|4 Simic Guildgate|"
        "20 Forest||Sideboard|2 Negate",
        [
            {"Card": "Grizzly Bears", "Cost": "G", "Turn": "3", "Tags": "bear, early play", "Price": 0.25},
            {"Card": "Opt", "Turn": "-", "Mana": "-"},
            {"Card": "Homemade Rock", "Cost": "2", "Mana": "rock 2: C"},
            {"Card": "Simic Guildgate", "Mana": "UG"},
        ],
        {
            **USUAL,
            **{
                "game": "brawl",
                "going": "draw",
                "online": "no",
                "flood_turn": 6,
                "mulligans": "lands",
                "hand": ["Opt"],
            },
            **{"candidates": ["Breeding Pool"], "locked": ["Forest"], "changes": ["-1 Opt, +1 Island"]},
            "questions": ["bear>=2", "land>=2 AND 2-drop", "ramp BY TURN 1 AND land>=3", "CAST(3-drop) BY TURN 3"],
        },
    ),
    "deck_format_3_edited": (
        "Edited three",
        "Deck|4 Llanowar Elves|4 Kird Ape|4 Lightning Strike|4 Zhur-Taa Goblin|4 Legion Warboss|4 Gruul Spellbreaker|"
        f"4 Questing Beast|4 Goldspan Dragon|0 Domri's Ambush|{GRUUL_LANDS}|5 Mountain|9 Forest|2 Snow-Covered Forest|"
        "4 Shock (M21) 159 #burn|Sideboard|2 Abrade|2 Lightning Strike|// bring these in against control",
        [
            {"Card": "Llanowar Elves", "Tags": "mana dork", "Price": 0.25},
            {"Card": "Kird Ape", "Turn": "2"},
            {"Card": "Lightning Strike", "Tags": "burn"},
            {"Card": "Zhur-Taa Goblin", "Cost": "1R"},
            {"Card": "Questing Beast", "Turn": "-"},
            {"Card": "Goldspan Dragon", "Tags": "finisher"},
            {"Card": "Domri's Ambush", "Turn": "3"},
            {"Card": "Gruul Guildgate", "Mana": "RG"},
        ],
        {
            **USUAL,
            **KEEPS,
            **{"game": "magic", "going": "average", "online": "no", "target": 0.85, "flood_lands": 9, "key_hits": 2},
            **{"mulligans": "best", "keep_magic": [[2, 4], [2, 4], [1, None]], "extra_looks": 2, "goal_down_to": 6},
            **{"candidates": ["Karplusan Forest"], "locked": ["Mountain"], "changes": ["-2 Shock, +2 Abrade"]},
            "hand": ["Forest", "Forest", "Mountain", "Kird Ape", "Shock", "Shock"],
            "questions": ["Forest>=2", "finisher BY TURN 5"],
        },
    ),
    "deck_format_4": (
        "Format four",
        "Commander|1 Tatyova, Benthic Druid||Deck|20 Grizzly Bears #bear|10 Opt (XLN) 65|5 Homemade Rock|0 Divination|"
        "4 Simic Guildgate|20 Forest||Sideboard|2 Negate",
        [
            {"Card": "Grizzly Bears", "Cost": "G", "Turn": "3", "Tags": "early play", "Price": 0.25},
            {"Card": "Opt", "Turn": "-", "Mana": "-", "Note": "for now"},
            {"Card": "Homemade Rock", "Cost": "2", "Mana": "rock 2: C"},
            {"Card": "Shock", "Cost": "1R"},
        ],
        {
            **TABLES,
            **{"game": "brawl", "going": "draw", "online": "no", "target": 0.8, "flood_turn": 6, "lands": 26},
            **{"mulligans": "best", "goal_down_to": 5, "key_hits": 2, "hand_size": None, "first_turn_draw": None},
            **{"keep_brawl": [[2, None], [2, 5], [2, 4], [1, 4]], "questions": ["bear>=2"], "locked": ["Forest"]},
            **{"candidates": ["Breeding Pool"], "changes": ["-1 Opt, +1 Island"], "hand": ["2 Opt", "2 Forest"]},
        },
    ),
}


def fixture(name):
    return (FIXTURES / f"{name}.xlsx").read_bytes()


def edited(name, cells=(), change=lambda book: None):
    """A fixture with these cells of its Deck sheet retyped."""
    book = openpyxl.load_workbook(io.BytesIO(fixture(name)))
    for place, value in dict(cells).items():
        sheet, _, cell = place.rpartition("!")
        book[sheet or "Deck"][cell] = value
    change(book)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def corrections(content, card):
    return [row for row in read_stored(content).corrections if row.get("Card") == card]


@pytest.mark.parametrize("name", WHOLE)
def test_it_opens_whole_field_by_field(name):
    stored = read_stored(fixture(name))
    lines = "|".join("".join(line) for line in stored.lines)
    assert (stored.name, lines, stored.corrections, stored.inputs) == WHOLE[name]
    assert stored.edition == ("xlhyper" if name == "deck_format_3_edited" else "portable") and not any(
        "your own" in each for each in stored.warnings
    )


@pytest.mark.parametrize("name", WHOLE)
def test_its_new_workbook_holds_all_of_it_and_a_second_reading_changes_nothing(name, tmp_path):
    files = [FIXTURES / f"{name}.xlsx", tmp_path / "first.xlsx", tmp_path / "second.xlsx"]
    for source, target in pairwise(files):
        assert main(["deck", str(source), "--offline", "-o", str(target)]) == 0
    old, new = (read_stored(file.read_bytes()) for file in files[:2])
    assert (new.name, new.lines, new.corrections, new.edition) == (old.name, old.lines, old.corrections, old.edition)
    assert new.inputs.items() >= old.inputs.items() and new.warnings == []
    assert files[1].read_bytes() == files[2].read_bytes()


@pytest.mark.parametrize("name", ["deck_format_2_edited", "deck_format_3_edited"])
def test_the_corrections_give_the_figure_that_the_release_gave(name):
    released = {"deck_format_2_edited": 0.8732, "deck_format_3_edited": 0.8777}[name]  # by `--json` at 06b4c9e
    stored = read_stored(fixture(name))
    deck = x.read_deck(FIXTURES / f"{name}.xlsx", offline=True)
    average = x.list_castable(deck, going=stored.inputs["going"], keep=stored.inputs["keep_magic"])
    assert average == pytest.approx(released, abs=0.003) and named(deck, "Domri's Ambush").count == 0


def test_a_stored_goal_keeps_its_figure(tmp_path, capsys):
    file = ROOT / "tests/cases/faults/forest_goal_format_2.xlsx"
    then = [table(cached(file.read_bytes())["Goals"], "Goal", skip)[0][1:10] for skip in (0, 1)]
    assert main(["deck", str(file), "--offline", "-o", str(tmp_path / "new.xlsx")]) == 0
    assert "52.5% with no mulligan" in capsys.readouterr().out
    questions = cached((tmp_path / "new.xlsx").read_bytes())["Questions"]
    for skip, chances in enumerate(then):
        assert table(questions, "Goal", skip)[0] == ["basic Forest>=2", *map(pytest.approx, chances)]


def test_a_goal_about_cards_that_no_label_fits_keeps_its_figure(capsys):
    assert main(["deck", str(FIXTURES / "deck_format_2_edited.xlsx"), "--offline", "--json"]) == 0
    nine_forests = json.loads(capsys.readouterr().out)["goals"][0]
    assert nine_forests["no_mulligan"][3] == pytest.approx(x.hyper_atleast(60, 9, 10, 2))


@pytest.mark.parametrize(
    ("name", "colors", "note", "kept"),
    [
        ("Gruul Guildgate", "RG", "enters tapped", {}),
        ("Gruul Guildgate", "RG", "enters tapped; borrowed", {"Note": "borrowed"}),
        ("Gruul Guildgate", "R", "enters tapped", {"Mana": "R tapped"}),
        ("Evolving Wilds", "RG", "the land that it finds enters tapped; colors follow the deck (RG)", {}),
        ("Evolving Wilds", "G", "colors follow the deck (RG)", {"Mana": "G"}),
    ],
)
def test_format_1_tells_corrections_and_the_users_notes_from_ours(name, colors, note, kept):
    content = edited("deck_format_1", {"C9": name, "F9": colors, "I9": note})
    assert corrections(content, name) == ([{"Card": name, **kept}] if kept else [])


def test_a_land_of_format_1_that_was_said_to_be_none_stays_none():
    assert corrections(edited("deck_format_1", {"E10": "no", "F10": None}), "Mountain")[0]["Mana"] == "-"


def test_format_2_drops_the_cells_of_another_card_and_names_that():
    content = edited("deck_format_2_edited", {"C8": "Llanowar Elves", "C7": "Opt", "F8": None, "G7": "creature G: G"})
    assert corrections(content, "Opt") == [{"Card": "Opt", "Price": 0.25}]


def test_a_correction_that_only_the_sideboard_had_does_not_reach_the_library():
    content = edited("deck_format_2_edited", {"F23": 4})
    assert corrections(content, "Lightning Strike")[1] == {
        "Card": "Lightning Strike",
        "Note": "In the sideboard: Turn 4",
    }


def test_format_2_carries_its_format_and_its_switch():
    def change(book):
        book["About"]["C90"] = "no"
        for name, refers in (("online", "About!$C$90"), ("xlhyper_played_as", '"modern"')):
            book.defined_names[name] = openpyxl.workbook.defined_name.DefinedName(name, attr_text=refers)

    deck = parse_deck(edited("deck_format_2_edited", change=change), "")
    assert (deck.format, deck.online) == ("modern", False)


def test_a_tag_that_was_added_to_the_tags_sheet_becomes_a_question():
    def change(book):
        for name, row, value in (("tag_hits", 0, 1), ("tags", 8, "Ogre Wall")):
            ((sheet, cells),) = book.defined_names[name].destinations
            book[sheet][cells.split(":")[0]].offset(row).value = value

    assert read_stored(edited("deck_format_2_edited", change=change)).texts("questions")[3:] == [
        "basic Mountain",
        "Ogre Wall",
    ]


def test_format_3_with_no_mulligans_for_its_questions_still_mulligans_for_its_spells():
    stored = read_stored(edited("deck_format_3", {"Questions!C6": "none"}))
    assert stored.inputs["mulligans"] == "lands" and "With no mulligan" in stored.warnings[0]


def test_a_correction_of_format_3_beside_no_card_stays_with_no_name():
    assert read_stored(edited("deck_format_3", {"C30": "1R"})).corrections[-1] == {"Cost": "1R"}


@pytest.mark.parametrize(
    ("cell", "value", "words"),
    [
        ("B8", "some", "its count"),
        ("E8", "one red", "write a cost"),
        ("F8", 0, "Turn"),
        ("G8", "R taped", "character 3"),
    ],
)
def test_a_row_that_cannot_be_read_stops_the_command_rather_than_vanish(cell, value, words):
    with pytest.raises(DeckError, match=f"mend the Deck table first. Row 8.* cannot be read.*{words}"):
        read_stored(edited("deck_format_2_edited", {cell: value}))


def test_a_renamed_column_is_reported():
    assert warned(parse_deck(edited("deck_format_2_edited", {"I6": "Board"}), ""), "read as blank: Zone.")


@pytest.mark.parametrize("name", ["deck_format_2_edited", "deck_format_3", "deck_format_4"])
def test_what_a_new_workbook_has_no_place_for_is_named(name):
    content = edited(name, {"About!H2": "mine"}, lambda book: book.create_sheet("Matchups"))
    assert warned(parse_deck(content, ""), 'the sheet "Matchups"; About!H2')


def test_cells_beside_the_list_and_dates_beside_a_correction_are_kept(tmp_path):
    bought = datetime(2024, 1, 2, 15, 30)
    (tmp_path / "mine.xlsx").write_bytes(edited("deck_format_4", {"J14": "foil", "Corrections!I10": bought}))
    assert main(["deck", str(tmp_path / "mine.xlsx"), "--offline", "-o", str(tmp_path / "new.xlsx")]) == 0
    stored = read_stored((tmp_path / "new.xlsx").read_bytes())
    assert stored.lines[4] == ["20 Grizzly Bears #bear", None, "foil"] and stored.corrections[0]["Price"] == bought


def test_a_card_gets_its_corrections_and_an_idle_one_does_nothing():
    deck = with_card_data(parse_deck(fixture("deck_format_4"), ""), offline=True)
    assert [(c.count, c.name, c.cost, c.turn, c.judged, c.mana, c.tags, c.note) for c in deck.library] == [
        (20, "Grizzly Bears", "{G}", 3, True, "", ("bear", "early play"), ""),
        (10, "Opt", "{U}", None, False, "-", (), "for now"),
        (5, "Homemade Rock", "{2}", None, True, "rock 2: C", (), ""),
        (0, "Divination", "{2}{U}", None, True, "", (), ""),
        (4, "Simic Guildgate", None, None, True, "UG tapped", (), ""),
        (20, "Forest", None, None, True, "G basic", (), ""),
    ]


@pytest.mark.parametrize(
    ("name", "refers", "words"),
    [
        ("xlhyper_deck_format", "5", "newer xlhyper"),
        ("keep_magic", "Mulligans!$C$12:$D$13", "keep rule for Magic must have 3 rows"),
        ("decklist", "#REF!", "decklist have been deleted"),
    ],
)
def test_a_workbook_that_cannot_be_read_whole_is_refused(name, refers, words):
    with pytest.raises(DeckError, match=words):
        read_stored(edited("deck_format_4", change=lambda book: setattr(book.defined_names[name], "attr_text", refers)))


def test_the_deck_sheet_saved_as_text_is_refused():
    with pytest.raises(DeckError, match="save that workbook"):
        parse_deck(b",Mana value,Cards,,As it was read,Your list\n,0,0,,land: green,60 Forest", "Mine")


@pytest.mark.parametrize("name", ["deck_format_3_edited", "deck_format_4"])
def test_a_workbook_that_has_lost_its_names_is_refused(name):
    with pytest.raises(DeckError, match="lost its named cells"):
        parse_deck(edited(name, change=lambda book: book.defined_names.clear()), "Mine")


def test_the_usual_screw_follows_the_game_until_it_is_typed_over():
    book = openpyxl.load_workbook(ROOT / "workbooks/deck.xlsx")
    ((sheet, cell),) = book.defined_names["screw_lands"].destinations
    assert "screw_lands" not in read_stored((ROOT / "workbooks/deck.xlsx").read_bytes()).inputs
    book[sheet][cell] = 3
    typed_over = io.BytesIO()
    book.save(typed_over)
    assert read_stored(typed_over.getvalue()).inputs["screw_lands"] == 3
