"""Real exports and real cards, which live outside the project."""

import json

import pytest

from tests.decks.helpers import named, parse, totals, warned
from tests.support.shared import SHARED, needs_shared
from xlhyper.cards.printed import read_printed
from xlhyper.cards.rules_text.land_colors import read_land_colors
from xlhyper.decks import read_deck, with_card_data
from xlhyper.notation.mana_words import read_cost

pytestmark = needs_shared

LISTS = SHARED / "decklists"
CARDS = SHARED / "cards" / "cards.jsonl"
EXPECTED = json.loads((LISTS / "expected.json").read_bytes()) if LISTS.is_dir() else []


@pytest.mark.parametrize("expected", EXPECTED, ids=lambda expected: expected["file"])
def test_real_list(expected):
    deck = read_deck(LISTS / expected["file"], offline=True)
    assert totals(deck) == (expected["main"], expected["sideboard"], expected["commanders"])
    assert ("magic" if deck.is_magic else deck.game) == expected["game"]
    if expected["commanders"]:
        assert deck.game == ("brawl" if expected["main"] == 59 else "commander")
    assert not warned(deck, "left out")
    assert warned(deck, "is played with") == (expected["main"] == 445)


@pytest.mark.parametrize(
    "file",
    [
        "apprentice_blank_lines.dec",
        "article_uwr_flash.txt",
        "cockatrice_commander_side.cod",
        "forge_commander_slivers.dck",
        "mtgo_commander_sharuum.dek",
        "mws_ur_delver.mwDeck",
        "sections_bogles.dec",
        "tappedout_atraxa.txt",
        "xmage_jeskai.dck",
    ],
)
def test_every_name_is_found(file):
    assert [card.name for card in read_deck(LISTS / file, cards=CARDS).cards if card.land is None] == []


def test_an_unmarked_commander_is_taken_and_named():
    deck = read_deck(LISTS / "plain_commander_first.txt", offline=True)
    assert warned(deck, "Taken as the commander", "Henzie")


@pytest.mark.parametrize(
    ("others", "name", "produces"),
    [
        ("", "Riverglide Pathway", "UR"),
        ("20 Mountain\n4 Opt", "Evolving Wilds", "R"),
        ("20 Mountain", "Shatterskull Smashing", "R"),
        ("", "Arguel's Blood Fast", ""),
        ("1 Steam Vents\n1 Forest", "Polluted Delta", "UR"),
        ("1 Steam Vents\n1 Forest", "Fabled Passage", "G"),
        ("1 Swamp\n1 Island", "Flagstones of Trokair", "W"),
        ("1 Swamp", "Field of Ruin", "C"),
        ("Commander: Brago, King Eternal", "Command Tower", "WU"),
        ("", "Maze of Ith", "none"),
        ("", "Dark Depths", "none"),
        ("", "Karakas", "W"),
        ("", "Urborg, Tomb of Yawgmoth", "B"),
        ("", "Faceless Haven", "CS"),
    ],
)
def test_real_land(others, name, produces):
    card = named(with_card_data(parse(f"4 {name}\n{others}"), cards=CARDS), name)
    assert (card.land, card.produces) == (bool(produces), produces)


def test_rules_text_agrees_with_scryfalls_produced_mana():
    differing, compared = set(), 0
    for line in CARDS.read_text(encoding="utf-8").splitlines():
        data = json.loads(line)
        card = read_printed(data)
        if card.printed_cost:
            assert read_cost(card.cost, "cost") == read_cost(card.printed_cost, "cost")
        if card.land_faces and data.get("produced_mana"):
            # Without the field, so that the answer can only come from the text.
            land = read_land_colors(read_printed({**data, "produced_mana": None}))
            compared += 1
            if land.own - {"S"} != set(data["produced_mana"]) and not (land.borrows or land.follows_commander):
                differing.add(card.faces[0].name)
    assert compared > 1000
    assert differing == {
        *("Cabal Stronghold", "Cascading Cataracts", "Crystal Quarry"),  # for three mana or more
        *("Drowner of Truth", "Forgotten Monument", "Riftstone Portal"),  # through other permanents
        "Havengul Laboratory",  # once it has transformed
    }


def test_every_real_name_survives_a_line():
    names = [json.loads(line)["name"] for line in CARDS.read_text(encoding="utf-8").splitlines()]
    for start in range(0, len(names), 1000):
        some = names[start : start + 1000]
        assert [card.name for card in parse("".join(f"1 {name}\n" for name in some), game="magic").cards] == some
