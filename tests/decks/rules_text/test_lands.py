"""What lands make and spells cost, on invented cards in Scryfall's wording."""

import pytest

from tests.decks.helpers import faces, land, looked_up, named, spell, warned
from xlhyper.decks import Card

FIND = "{T}, Sacrifice this land: Search your library for %s card, put it onto the battlefield%s, then shuffle."
CARDS = [
    land("Wilds", FIND % ("a basic land", " tapped")),
    land("Delta", FIND % ("an Island or Swamp", "")),
    land("Quay", "({T}: Add {U} or {R}.)\nThis land enters tapped.", "Land — Island Mountain"),
    land("Springs", "{T}: Add {U} or {G}."),
    land("Tower", "{T}: Add one mana of any color in your commander's color identity.", produced_mana=[*"WUBRG"]),
    land("Pool", "{T}: Add one mana of any type that a land you control could produce."),
    spell("Queen", "{2}{W}", "Legendary Creature", color_identity=["W", "B"]),
    spell("King", "{G}", "Legendary Creature", color_identity=["G"]),
    spell("Robot", "{4}", "Legendary Creature"),
]


@pytest.mark.parametrize(
    ("name", "others", "produces"),
    [
        ("Wilds", "20 Mountain", "R"),
        ("Wilds", "20 Mountain\n4 Quay\nSB: 1 Island", "R"),
        ("Wilds", "1 Snow-Covered Forest\n1 Wastes", "GCS"),
        ("Wilds", "4 Quay", "none"),
        ("Delta", "1 Quay\n1 Forest\n1 Springs", "UR"),
        ("Delta", "1 Swamp\n1 Mountain", "B"),
        ("Pool", "1 Springs\n1 Snow-Covered Plains", "WUG"),
        ("Tower", "Commander: Queen\n1 Forest", "WB"),
        ("Tower", "Commander: Queen\nCommander: King", "WBG"),
        ("Tower", "Commander: Robot", "none"),
        ("Tower", "59 Forest", "none"),
        ("Tower", "97 Forest\n1 Queen", "WBG"),
    ],
)
def test_lands_that_depend_on_the_deck(tmp_path, name, others, produces):
    card = named(looked_up(tmp_path, f"1 {name}\n{others}", CARDS), name)
    assert (card.land, card.produces) == (True, produces)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("1 Wilds\n4 Quay", ("no land", "Wilds")),
        ("1 Delta\n4 Island\n1 Mystery", ("may make more colors", "Delta")),
        ("1 Tower\n98 Forest", ("No commander is marked", "Tower")),
        ("Commander: Mystery\n1 Tower\n98 Forest", ("no card data for the commander", "Tower")),
    ],
)
def test_doubts_are_reported(tmp_path, text, words):
    assert warned(looked_up(tmp_path, text, CARDS), *words)


def test_a_fetchland_passes_on_a_catch(tmp_path):
    assert named(looked_up(tmp_path, "1 Delta\n1 Island", CARDS), "Delta").caveat == "colors follow the deck (U)"
    assert "enters tapped" in named(looked_up(tmp_path, "1 Delta\n1 Island\n1 Quay", CARDS), "Delta").caveat


@pytest.mark.parametrize(
    ("text", "produces", "caveat"),
    [
        ("{T}: Add {C}.\n{T}: Add {W} or {U}. Glade deals 1 damage to you.", "WUC", ""),
        ("Glade enters the battlefield tapped.\n{T}: Add {G}.", "G", "enters tapped"),
        ("This land enters tapped unless you control a Swamp.\n{T}: Add {B}.", "B", "may enter tapped"),
        ("{T}: Add {R}.\n{T}: Add {G}. Activate only if you control a Forest.", "RG", "has a condition"),
        ("{T}: Add {C}.\n{1}, {T}: Add one mana of any color.", "WUBRGC", "needs other mana to make some colors"),
        ("{T}: Add {C}.\n{5}, {T}: Add five mana in any combination of colors.", "C", ""),
        ("{T}: Add {G}.\n{1}, {T}: Add {G}{G}{G}. Spend this mana only on Elves.", "G", ""),
        ('{T}: Add {C}.\n{T}: Create a Treasure. (It has "{T}: Add one mana of any color.")', "C", ""),
        ("This land enters tapped.\n{T}: Untap target creature.", "none", ""),
        ("Each land is a Swamp in addition to its other land types.", "B", ""),
    ],
)
def test_rules_text(tmp_path, text, produces, caveat):
    deck = looked_up(tmp_path, "1 Glade", [land("Glade", text)])
    assert deck.cards == (Card("Glade", 1, land=True, produces=produces, caveat=caveat),)


FRONT, RED_BACK = spell("Front", "{X}{R}{R}"), land("Back", "{T}: Add {R}.")
BLUE_FRONT = land("Front", "{T}: Add {U}.")


@pytest.mark.parametrize(
    ("card", "cost", "produces"),
    [
        (faces("modal_dfc", BLUE_FRONT, RED_BACK), None, "UR"),
        (faces("modal_dfc", FRONT, RED_BACK), "{X}{R}{R}", "R"),
        (faces(None, FRONT, RED_BACK), "{X}{R}{R}", "R"),
        (faces("transform", FRONT, RED_BACK, produced_mana=["R"]), "{X}{R}{R}", ""),
        (faces(None, FRONT, land("Back", "(Transforms from Front.)\n{T}: Add {R}.")), "{X}{R}{R}", ""),
        (faces("transform", BLUE_FRONT, RED_BACK, produced_mana=["U", "R"]), None, "U"),
        (faces("modal_dfc", FRONT, spell("Back", "{G}")), "{X}{R}{R}", ""),
        (faces("adventure", FRONT, spell("Back", "{G}")), "{X}{R}{R}", ""),
        (faces("adventure", BLUE_FRONT, spell("Back", "{G}")), "{G}", "U"),
        (faces("split", FRONT, spell("Back", "{G}")), "{G}", ""),
        (faces("split", FRONT, spell("Back", "{G}", text="Aftermath (Cast it later.)")), "{X}{R}{R}", ""),
        (spell("Front", "{10}{W/U}{2/B}{G/P}{G/W/P}{S}{C}"), "{10}{W/U}{2/B}{G/P}{G/W/P}{S}{C}", ""),
        (spell("Front", ""), None, ""),
        (spell("Front", "{1}", "Artifact", "{T}: Add {G}.", produced_mana=["G"]), "{1}", ""),
        (land("Front", "", produced_mana=["G", "W"]), None, "WG"),
    ],
)
def test_faces_and_costs(tmp_path, card, cost, produces):
    deck = looked_up(tmp_path, "4 Front", [card])
    assert (deck.cards[0].cost, deck.cards[0].land, deck.cards[0].produces) == (cost, bool(produces), produces)
    assert deck.warnings == ()


def test_a_cost_that_the_formulas_cannot_take_is_reported(tmp_path):
    deck = looked_up(tmp_path, "4 Tiny", [spell("Tiny", "{HW}")])
    assert deck.cards[0].cost is None
    assert warned(deck, "cost", "Tiny")


def test_a_users_statements_beat_card_data(tmp_path):
    table = """Count,Name,Cost,Land,Colors made
        1,Delta,,,
        1,Tower,,?,
        1,Quay,,yes,U
        1,Swamp,,no,
        1,Springs,,yes,
        1,Homemade,,yes,
        1,King,GG,,
        1,Brew,1B,,
        1,Robot,,no,
        Commander
        1,Queen,W,no,"""
    deck = looked_up(tmp_path, table, CARDS)
    assert {card.name: (card.cost, card.land, card.produces) for card in deck.cards} == {
        "Delta": (None, True, "U"),
        "Tower": (None, True, "WB"),
        "Quay": (None, True, "U"),
        "Swamp": (None, False, ""),
        "Springs": (None, True, "UG"),
        "Homemade": (None, True, "none"),
        "King": ("{G}{G}", False, ""),
        "Brew": ("{1}{B}", False, ""),
        "Robot": (None, False, ""),
        "Queen": ("{W}", False, ""),
    }
    assert warned(deck, "fill in the colors", "Homemade")
    assert warned(deck, "Taken as spells", "Brew")


def test_a_table_with_no_costs_takes_them_from_card_data(tmp_path):
    assert looked_up(tmp_path, "Count,Name,Land\n4,King,no", CARDS).cards[0].cost == "{G}"
