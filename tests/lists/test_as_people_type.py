"""Other lists of the kinds in tests/cases/faults."""

import pytest

import xlhyper as x
from tests.decks.helpers import copies, named, parse, rows_of, totals, warned
from tests.support.books import stored
from tests.support.shared import ROOT

LIBRARY = "4 Opt\n4 Shock\n26 Island\n26 Mountain\n"
SIDE = "4 Fog\n4 Duress\n4 Negate\n3 Abrade\n"
MEREN = "Meren of Clan Nel Toth"
BARE = "- Duress\n- Circle of Protection: Red\n" + "- Forest\n" * 97


@pytest.mark.parametrize("form", ["SB {}", "sb\t{}", "[SB] {}", "(SB) {}", "SB - {}", "Side {}", "Sideboard {}"])
def test_a_zone_before_the_count_needs_no_colon(form):
    assert totals(parse(LIBRARY + "\n".join(map(form.format, SIDE.splitlines())))) == (60, 15, 0)


def test_nor_before_a_name_whose_count_is_last():
    assert rows_of(parse("Library of Leng x4\nSB Fog x3")) == [(4, "Library of Leng", "main"), (3, "Fog", "sideboard")]


def test_but_a_numbered_title_is_no_card():
    assert totals(parse(f"Deck 2 Mono Blue\n{LIBRARY}")) == (60, 0, 0)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"{SIDE}\n{LIBRARY}", (60, 15, 0)),
        (f"4 Fog\n4 Duress\n\n{LIBRARY}", (60, 8, 0)),
        (f"{SIDE}\n4 Opt\n4 Shock\n\n26 Island\n26 Mountain", (60, 15, 0)),
        (f"Sideboard\n{SIDE}\n{LIBRARY}", (60, 15, 0)),
        (f"{SIDE}\n{LIBRARY}20 Forest", (80, 15, 0)),
        (f"{SIDE}\n20 Island\n25 Mountain", (60, 0, 0)),
        (f"1 Fog\n\n{LIBRARY}", (61, 0, 0)),
        (f"1 Lurrus of the Dream-Den\n\n{LIBRARY}", (60, 1, 0)),
        (f"{SIDE}\nDeck\n{LIBRARY}", (60, 15, 0)),
        (f"{SIDE}\n20 Island\n25 Mountain\n\n15 Forest", (60, 15, 0)),
    ],
    ids=range(10),
)
def test_a_sideboard_on_top(text, expected):
    assert totals(parse(text)) == expected


@pytest.mark.parametrize(
    ("side", "companion", "main", "commanders"),
    [
        (["Umori, the Collector", MEREN], 0, 99, 1),
        (["Tymna the Weaver", "Thrasios, Triton Hero", "Lurrus of the Dream-Den"], 2, 98, 2),
        (["Gyruda, Doom of Depths", "Jegantha, the Wellspring"], 0, 99, 1),
        (["Umori, the Collector", MEREN], 0, 59, 1),
    ],
)
def test_a_companion_beside_the_commander(side, companion, main, commanders):
    deck = parse(f"{main} Forest\nSideboard\n" + "".join(f"1 {name}\n" for name in side))
    assert totals(deck) == (main, 1, commanders)
    assert named(deck, side[companion]).zone == "companion"


@pytest.mark.parametrize(
    "form", ["{0}\n{1}\n\n{2}", "{1}\n\n{2}\n\n{0}", "{2}\n\n{0}\n\n{1}", "Commander\n{0}\n{1}\nDeck\n{2}"]
)
def test_or_anywhere_apart(form):
    deck = parse(form.format(f"1 {MEREN}", "1 Umori, the Collector", "1 Duress\n98 Forest"))
    assert (totals(deck), named(deck, MEREN).zone) == ((99, 1, 1), "commander")


def test_but_a_companion_may_be_the_commander():
    assert totals(parse("Commander\n1 Umori, the Collector\nDeck\n1 Umori, the Collector\n99 Forest")) == (99, 0, 1)


@pytest.mark.parametrize(
    "top",
    [
        f'---\ntitle: "Pals: the sequel"\ncommander: "{MEREN}"\ntags:\n  - graveyard\n  - budget\n---\n',
        f"---\ncommanders:\n  - {MEREN}\ndate: 2026-01-02\nprice: 50\n---\n",
        f'+++\ncommander = ["{MEREN}"]\ncolors = "BG"\n+++\n',
        f"Colors: B, G\nbudget: low\ncommander: {MEREN}\n\n",
        f"---\ncommander: {MEREN}\n---\n- {MEREN}\n",
    ],
    ids=range(5),
)
def test_fields_at_the_top_are_no_cards(top):
    rows = [(1, MEREN, "commander"), (1, "Duress", "main"), (1, "Circle of Protection: Red", "main")]
    assert rows_of(parse(top + BARE)) == [*rows, (97, "Forest", "main")]


def test_a_first_card_may_have_a_colon_and_rules_may_frame_cards():
    assert totals(parse("Circle of Protection: Red\n" + "Plains\n" * 59)) == (60, 0, 0)
    assert totals(parse("Number 39: Utopia\nS:P Little Knight\n" + "Kuriboh\n" * 38, game="yugioh")) == (40, 0, 0)
    assert totals(parse("Summon: Bahamut 4\nOpt 4\nShock 4\nIsland 48")) == (60, 0, 0)
    assert totals(parse(f"---\n{LIBRARY}---\n")) == (60, 0, 0)


@pytest.mark.parametrize(
    "text",
    [
        "Main (60): 4 Opt, 4 Shock, 52 Island\nSideboard (7): 4 Fog, 3 Duress",
        "Deck: 4 Opt, 4 Shock, 52 Island\nSideboard: 4 Fog, 3 Duress",
        "Instants (8): 4x Opt, 4x Shock\nLands (52): 52x Island\nSide - 4x Fog; 3x Duress",
        "Main (60): 4 Opt, 4 Shock, 52 Island. Sideboard (7): 4 Fog, 3 Duress.",
        "4 Opt\n4 Shock\n52 Island\nSideboard: 4 Fog, 3 Duress",
        "Main 60: 4 Opt, 4 Shock, 52 Island\nSideboard (7) 4 Fog, 3 Duress",
        "Main (60): Opt x4, Shock x4, Island x52\nSideboard (7): Fog x4, Duress x3",
    ],
    ids=range(7),
)
def test_a_heading_on_the_line_of_its_cards(text):
    library = [(4, "Opt", "main"), (4, "Shock", "main"), (52, "Island", "main")]
    assert rows_of(parse(text)) == [*library, (4, "Fog", "sideboard"), (3, "Duress", "sideboard")]


@pytest.mark.parametrize(
    ("game", "name", "art"),
    [
        *(("lorcana", "Moana - Of Motunui", art) for art in ("Enchanted", "Epic", "Iconic", "Promo", "Alternate Art")),
        *(("pokemon", "Boss's Orders", art) for art in ("Full Art", "Ghetsis", "Special Illustration Rare")),
        ("yugioh", "Dark Magician", "Ultra Rare"),
        ("starwars", "Vanquish", "Hyperspace"),
        ("onepiece", "Nami (OP01-016)", "Parallel"),
    ],
)
def test_artwork_makes_no_other_card(game, name, art):
    assert named(parse(f"2 {name}\n1 {name} ({art})\n{copies(47, 3)}", game=game), name).count == 3


def test_other_words_in_brackets_are_part_of_the_name():
    name = "Recette de Viande (Meat Recipe)"
    assert named(parse(f"3 {name}\n{copies(37, 3)}", game="yugioh"), name).count == 3


@pytest.mark.parametrize(
    "heads",
    [
        "Quantity,In deck,Name",
        "Count,Copies,Name",
        "Have,Want,Name",
        "Qty,Qty,Name",
        "No.,Mine,Name",
        "Qty,Friday,Name",
        "",
    ],
)
def test_of_two_columns_of_counts_the_one_that_makes_a_deck(heads):
    rows = [
        "7,4,Opt",
        "9,4,Shock",
        "3,3,Fog",
        "1,1,Negate",
        "2,2,Duress",
        "1,1,Abrade",
        "30,22,Island",
        "31,23,Mountain",
    ]
    assert parse("\n".join([heads, *rows, "5,0,Swamp"])).main == 60


@pytest.mark.parametrize("other", ["Owned", "Rating", "Friday"])
def test_a_deck_in_the_making_keeps_its_own_counts(other):
    assert parse(f"Count,{other},Name\n4,4,Opt\n2,4,Shock\n52,52,Island").main == 58


def test_two_that_could_each_be_a_deck_get_a_question():
    with pytest.raises(x.decks.DeckError, match="no column named Count"):
        parse("Old,New,Name\n4,2,Opt\n56,58,Island")


def test_a_note_is_kept():
    deck = x.read_deck(ROOT / "tests/cases/faults/note_column.csv")
    assert x.list_cards(deck)[1][-1] == "keep this" and not warned(deck, "Note")
    assert stored(deck).corrections == [{"Card": "Shock", "Note": "keep this"}]


@pytest.mark.parametrize(
    ("rows", "game"),
    [
        ("Count,Name,Note\n4,Dreepy,mine", "pokemon"),
        ("Count,Name,Note\n4,Newest Card,mine", "magic"),
        ("Count,Name,Note\n2,Shock,\n2,Shock,mine", "magic"),
        ("Count,Name,Land,Note\n4,Steam Vents,yes,mine", "magic"),
        ("Count,Name,Cost,Notes\n4,Shock,R,mine", "magic"),
    ],
)
def test_whatever_else_its_row_says(rows, game):
    assert x.list_cards(rows, game)[1][-1].startswith("mine")
