"""What lands make and spells cost, on invented cards in Scryfall's wording."""

import pytest

from tests.decks.helpers import faces, land, looked_up, named, spell, warned
from xlhyper.cards import caveats as why

FIND = "{T}, Sacrifice this land: Search your library for %s card, put it onto the battlefield%s, then shuffle."
SHOCK = "As this land enters, you may pay 2 life. If you don't, it enters tapped."
REVEAL = "As this land enters, you may reveal %s card from your hand. If you don't, this land enters tapped."
CARDS = [
    land("Passage", FIND % ("a basic land", " tapped") + " Then if you control four or more lands, untap that land."),
    land(
        "Barrens",
        "{T}: Add {C}.\nBasic landcycling {1} ({1}, Discard this card: "
        "Search your library for a basic land card, reveal it, put it into your hand.)",
    ),
    land("Vents", SHOCK, "Land — Island Mountain"),
    land("Stream", "This land enters tapped unless you control two or more basic lands.", "Land — Plains Island"),
    land("Lounge", "This land enters tapped unless you have two or more opponents.\n{T}: Add {W} or {B}."),
    land("Heath", "This land enters tapped.\n{T}: Add {U} or one mana of the chosen color."),
    land("Fort", "This land enters tapped unless you control a Plains or an Island.\n{T}: Add {W} or {U}."),
    land("Brink", "{T}: Add {B}.\n{T}: Add {U}. Activate only if you control an Island or a Swamp."),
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


@pytest.mark.parametrize(
    ("name", "others", "mana"),
    [
        ("Wilds", "1 Mountain\n1 Plains\n1 Quay", "WR from basic tapped"),
        ("Wilds", "1 Quay", "none"),
        ("Passage", "1 Mountain", "R from basic slow 3"),
        ("Delta", "1 Island\n1 Forest", "U from UB"),
        ("Delta", "1 Quay", "UR from UB"),
        ("Delta", "1 Swamp\n1 Stream", "WUB from UB"),
        ("Delta", "1 Island\n1 Vents\n1 Stream", "WUR from UB"),
        ("Barrens", "1 Plains", "C cycles 1: W from basic to hand"),
        ("Tower", "Commander: Queen\n1 Forest", "WB"),
        ("Pool", "1 Springs", "UG borrowed"),
        ("Lounge", "Commander: Queen", "WB"),
        ("Lounge", "1 Plains", "WB tapped"),
        ("Heath", "1 King\n1 Queen", "WU tapped or UG tapped"),
        ("Fort", "1 Quay", "WU check"),
        ("Fort", "1 Springs\nSB: 1 Island", "WU tapped"),
        ("Brink", "1 Island", "BU verge"),
        ("Brink", "1 Springs", "B"),
    ],
)
def test_words_that_depend_on_the_deck(tmp_path, name, others, mana):
    assert named(looked_up(tmp_path, f"1 {name}\n{others}", CARDS), name).mana == mana


UNLESS = "{T}: Add {G}.\nThis land enters tapped unless "
PLAIN = "{T}: Add {C}.\n"
GREEN = "{T}: Add {G}.\n"
ANY = "Add one mana of any color."


@pytest.mark.parametrize(
    ("text", "produces", "mana", "caveat"),
    [
        (PLAIN + "{T}: Add {W} or {U}. Glade deals 1 damage to you.", "WUC", "WUC", None),
        (GREEN + "Glade enters the battlefield tapped.", "G", "G tapped", None),
        (GREEN + SHOCK, "G", "G", None),
        (UNLESS + "you control a Swamp.", "G", "G check B", None),
        (UNLESS + "you control two or fewer other lands.", "G", "G fast", None),
        (UNLESS + "it's your first, second, or third turn of the game.", "G", "G early 3", None),
        (UNLESS + "you control two or more other lands.", "G", "G slow", None),
        (UNLESS + "you control a basic land.", "G", "G battle 1", None),
        (UNLESS + "you control three or more other Forests.", "G", "G check 3", None),
        (UNLESS + "you control a Wolf.", "G", "G tapped", why.MAY_BE_UNTAPPED),
        (GREEN + "If you control two or more other lands, this land enters tapped.", "G", "G fast 1", None),
        (GREEN + REVEAL % "a Forest", "G", "G reveal", None),
        (GREEN + REVEAL % "an Elf", "G", "G shows elf", None),
        ("{T}: Add {C}{C}.", "C", "C+C", None),
        ("{T}: Add {C}. If you control a Mill and a Weir, add {C}{C} instead.", "C", "C", why.MAKES_MORE),
        ("{T}: Add {G} for each creature you control.", "G", "G each creature", why.COUNTS_CARDS),
        ("{T}: Add {C}{C}. Activate only if you control five or more lands.", "C", "C+C with 5 lands", None),
        (GREEN + "{T}: Add {R}. Activate only if you control a Forest.", "RG", "G, R with G", None),
        (GREEN + "{T}: Add {R}. Activate only if you control an artifact.", "RG", "G, R with artifact", why.NO_TOKENS),
        (PLAIN + f"{{T}}: {ANY} Spend this mana only to cast an Elf spell.", "WUBRGC", "C, any for elf", None),
        (PLAIN + f"{{T}}, Sacrifice a creature: {ANY}", "WUBRGC", "C", why.CONDITIONAL),
        (PLAIN + f"{{T}}, Remove a dew counter from Glade: {ANY}", "WUBRGC", "C", why.CONDITIONAL),
        (
            "Glade enters with two dew counters on it.\n{T}, Remove a dew counter from Glade: Add {G}.",
            "G",
            "G 2 times",
            None,
        ),
        (PLAIN + f"{{2}}, {{T}}: {ANY}", "WUBRGC", "C, any paying 2", None),
        (PLAIN + "{U/R}, {T}: Add {U}{U}, {U}{R}, or {R}{R}.", "URC", "C, UR+UR paying {U/R}", None),
        ("{1}, {T}: Add {W}{U}.", "WU", "W+U paying 1", None),
        (
            "{T}: Add one mana of any color that a land an opponent controls could produce.",
            "WUBRG",
            "any",
            why.OPPONENTS_COLORS,
        ),
        (PLAIN + "{2}, " + FIND % ("a basic land", ""), "GC", "C search 2: G from basic", None),
        ("Glade enters tapped.\n" + FIND % ("a Forest", ""), "G", "G from G tapped", None),
        (
            "If Glade would enter, sacrifice an untapped Forest instead.\n" + GREEN,
            "G",
            "G sacrifices 1 untapped G",
            None,
        ),
        (GREEN + "{T}, Sacrifice Glade: Add {G}{G}.", "G", "G, G+G once sacrificed", None),
        (GREEN + "{G}, {T}, Exert Glade: Add {G}{G}.", "G", "G", None),
        (
            GREEN + "At the beginning of the end step, if you control no artifacts, sacrifice Glade.",
            "G",
            "G needs artifact",
            None,
        ),
        ("{T}: Add {U}. If you played a land this turn, add {B} instead.", "UB", "U, B with drop, B when new", None),
        (PLAIN + "Gates you control enter untapped.", "C", "C helps gate untap", None),
        (PLAIN + f"{{T}}: {ANY} Spend this mana only to cast a spell with devoid.", "WUBRGC", "C", why.CONDITIONAL),
        (
            PLAIN + "{T}: Destroy target land. Its controller may search their library for a basic land card.",
            "C",
            "C",
            None,
        ),
        (
            "Glade enters tapped.\nWhen Glade enters, return a land you control to its owner's hand.\n{T}: Add {W}{U}.",
            "WU",
            "W+U tapped bounce",
            None,
        ),
        (
            "When Glade enters, sacrifice two lands.\n{T}: Add three mana of any one color.",
            "WUBRG",
            "any+any+any alike sacrifices 2",
            None,
        ),
        (GREEN + "When Glade enters, sacrifice it unless you pay {1}.", "G", "G costs 1", None),
        (GREEN + "Glade doesn't untap during your untap step.", "G", "G once", why.USED_ONCE),
        ("{T}: Add {G}. Glade doesn't untap during your next untap step.", "G", "G once sacrificed", why.USED_ONCE),
        (GREEN + "When you play another land, sacrifice Glade.", "G", "G fleeting", None),
        (PLAIN + f'{{T}}: Create a Treasure. (It has "{{T}}: {ANY}")', "C", "C", why.TOKENS),
        (PLAIN + "Elf spells you cast cost {1} less to cast.", "C", "C, 1 less for elf", None),
        (PLAIN + "{T}: You may put a land card from your hand onto the battlefield.", "C", "C", why.EXTRA_LANDS),
        (PLAIN + "Glade is every nonbasic land type.", "C", "C tower mine plant", None),
        ("Each land is a Swamp in addition to its other land types.", "B", "B spreads", None),
        ("This land enters tapped.\n{T}: Untap target creature.", "none", "none tapped", None),
    ],
)
def test_rules_text(tmp_path, text, produces, mana, caveat):
    card = looked_up(tmp_path, "1 Glade\n1 Forest", [land("Glade", text)]).cards[0]
    assert (card.land, card.produces, card.mana) == (True, produces, mana)
    assert (card.caveats, card.caveat) == (((caveat,), caveat.phrase) if caveat else ((), ""))


@pytest.mark.parametrize(
    ("type_line", "text", "mana"),
    [
        ("Land Creature — Forest Dryad", "", "G typed tapped"),
        ("Snow Land — Forest Plains", "", "WGS typed"),
        ("Land — Forest", "{T}: Add {W}.", "G typed or WG"),
    ],
)
def test_type_lines(tmp_path, type_line, text, mana):
    assert looked_up(tmp_path, "1 Glade", [land("Glade", text, type_line)]).cards[0].mana == mana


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
    deck = looked_up(tmp_path, "60 Front", [card])
    assert (deck.cards[0].cost, deck.cards[0].land, deck.cards[0].produces) == (cost, bool(produces), produces)
    assert deck.warnings == ()


@pytest.mark.parametrize(
    ("card", "back", "types"),
    [
        (faces("modal_dfc", FRONT, land("Back", GREEN + SHOCK)), "G", ("Sorcery",)),
        (faces("modal_dfc", FRONT, land("Back", GREEN + "Back enters tapped.")), "G tapped", ("Sorcery",)),
        (faces("modal_dfc", BLUE_FRONT, RED_BACK), None, ("Land",)),
        (
            faces("transform", spell("Front", "{2}", "Artifact Creature — Elk"), RED_BACK),
            None,
            ("Creature", "Artifact"),
        ),
    ],
)
def test_a_land_on_the_back_and_the_types_on_the_front(tmp_path, card, back, types):
    read = looked_up(tmp_path, "60 Front", [card]).cards[0]
    assert (read.mana if read.land and read.cost else None, read.printed.card_types) == (back, types)
    assert bool(read.caveats) == (card["layout"] == "transform")  # the land that it becomes is not counted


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
        "Robot": ("{4}", False, ""),
        "Queen": ("{W}", False, ""),
    }
    assert warned(deck, "fill in the colors", "Homemade")
    assert warned(deck, "Taken as spells", "Brew")


def test_a_table_with_no_costs_takes_them_from_card_data(tmp_path):
    assert looked_up(tmp_path, "Count,Name,Land\n4,King,no", CARDS).cards[0].cost == "{G}"
