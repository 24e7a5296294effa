import gzip
import json

import pytest

from tests.decks.helpers import copies, outside, parse, totals, warned
from xlhyper.cards.game_tables import file_of
from xlhyper.lists.model import GAMES

RUNES = "6 Calm Rune\n6 Mind Rune\n"
FIELDS = "1 Ford\n1 Hill\n1 Gate\n"
CODES = copies(50, 4, "{count} Sailor (OP01-{n:03})")
CODE_ROWS = copies(50, 4, "{count},Bo,OP01-{n:03},Event")
EACH_COPY = [f"OP01-{10 + n // 4:03}" for n in range(50)]
PICKLIST = copies(50, 2, "[ ] [ ]  {name}\n   ABC {n:03}, DEF 3{n:02}\n")
PITCH_ROWS = "".join(copies(20, 2, "{count},{name}," + pitch) for pitch in "123")
PITCHED = "".join(copies(20, 2, "{count}x {name} (" + pitch + ")") for pitch in ("red", "Yellow", "blue"))


@pytest.mark.parametrize(
    ("text", "game", "expected", "aside"),
    [
        (f"Leader\n1 Captain (OP01-001)\n\nCharacter (50)\n{CODES}", "onepiece", (50, 0), 1),
        (f"1 Captain (OP01-001)\n{CODES}\n10 DON!!", "onepiece", (50, 0), 2),
        (copies(50, 4, "{count} OP01-{n:03} Sailor") + "1 ST01-001 Captain", "onepiece", (50, 0), 1),
        (f"Leader: Captain\n{copies(50, 4)}", "onepiece", (50, 0), 1),
        (f"Qty,Name,Id,Type\n1,Bo,OP01-001,Leader\n{CODE_ROWS}", "onepiece", (50, 0), 1),
        (f"Leader: Orrel, Smuggler\nBase: Harbour\n\n{copies(50, 3)}\nSideboard\n2 Ash", "starwars", (50, 2), 2),
        (f"1 Orrel | Smuggler\n1 Harbour\n\n{copies(50, 3, '{count} Wing | {name}')}\n3 Ash", "starwars", (50, 3), 2),
        (f"Leader\n1 Orrel\nBase\n1 Harbour\nUnits\n{copies(50, 3)}", "starwars", (50, 0), 2),
        (
            f"Legend:\n1 Ahn, Fox\nChampion:\n1 Ahn, Kit\nMainDeck:\n{copies(39, 3)}Battlefields:\n{FIELDS}"
            f"Rune Pool:\n{RUNES}Sideboard:\n2 Rune Prison",
            "riftbound", (39, 2), 7,
        ),
        (f"1 Ahn, Fox\n\n1 Ahn, Kit\n\n{copies(39, 3)}\n{FIELDS}\n{RUNES}\n3 Ash\n3 Elm", "riftbound", (39, 6), 7),
        (f"Legend\n1 Fox\nChampion\n3 Kit\nDeck\n{copies(37, 3)}SB\n2 Ash\nRunes\n{RUNES}", "riftbound", (39, 2), 4),
        (f"Hero: Ilsa\nWeapons: Knife\nEquipment: Hood, Boots\n\n{PITCHED}", "other", (60, 0), 3),
        (f"1x Ilsa\n1x Hood\n{PITCHED}", "other", (60, 0), 2),
        (f"Count,Name,Pitch\n{PITCH_ROWS}", "other", (60, 0), 0),
        (copies(30, 2), "hearthstone", (30, 0), 0),
        (copies(40, 3), "other", (40, 0), 0),
        (f"Monsters\n{copies(37, 3)}Spells\n1 Forest\nTraps\n2 Pit\nExtra\nXyz:\n1 Twin", "yugioh", (40, 0), 1),
        (copies(50, 4, "{count} Beast BT1-{n:03}"), "other", (50, 0), 0),
        (f"4 Opt\n4 Shock\n{copies(52, 4)}", "other", (60, 0), 0),
        (copies(15, 1, "{name}") * 2, "hearthstone", (30, 0), 0),
        (copies(50, 4, "{count};BT1-{n:03};Beast {n}"), "other", (50, 0), 0),
        ("1xST01-001," + copies(50, 4, "{count}XOP01-{n:03}").replace("\n", ","), "onepiece", (50, 0), 1),
        (copies(50, 4, "{count}xop01-{n:03}").replace("\n", " ") + "1xop02-001", "onepiece", (50, 0), 1),
        (" ".join([*EACH_COPY, "OP02-001"]), "onepiece", (50, 0), 1),
        (json.dumps([*EACH_COPY[:20], "OP02-001", *EACH_COPY[20:]], indent=1), "onepiece", (50, 0), 1),
        (json.dumps(["From a site", *(code.replace("OP0", "BT") for code in EACH_COPY)]), "other", (50, 0), 0),
        (f"[] Orrel | Smuggler\nabc 1\n[] Harbour\nabc 2\n{PICKLIST}", "starwars", (50, 0), 2),
        (f"1 Orrel, Smuggler\n1 Harbour\n{copies(50, 3)}", "starwars", (50, 0), 2),
        (f"1 Card Aa\n{copies(48, 4)}2 Bo (OP01-002)\n10 DON!!", "onepiece", (50, 0), 2),
        (f"// Red deck\n{copies(10, 4, prefix='Cub')}\n{copies(40, 4)}", "other", (50, 0), 0),
        (f"// Digi-Egg Deck\n4 Chick\n// Others\n{copies(50, 4)}", "other", (50, 0), 1),
        (f"# My deck\n{copies(50, 4)}\n# RESOURCE DECK (10)\n10 Coin", "other", (50, 0), 1),
        (f"// Red deck\n4 Ash\n\n{copies(46, 4)}Eggs: 5\n4 Chick\n1 Cub", "other", (50, 0), 2),
        (f"{copies(40, 4)}\n{copies(10, 4, prefix='Trick')}\n4 Chick", "other", (50, 4), 0),
    ],
    ids=lambda value: value if value in GAMES else "",
)  # fmt: skip
def test_the_game_and_its_library(text, game, expected, aside):
    deck = parse(text)
    assert (deck.game, totals(deck)[:2], len(outside(deck))) == (game, expected, aside)
    assert max(card.count for card in deck.library) <= 4
    assert warned(deck, "--game")
    assert not warned(deck, "is played with")


def real(game, cards, most, line="{count} {name}", skipped=0):
    """Lines for so many cards of a game's table, with `most` copies of each."""
    lines = gzip.decompress(file_of(game).read_bytes()).decode().split("\n")
    names = [line.partition("\t")[0] for line in lines[100::40]][skipped:]
    counts = [min(most, cards - dealt) for dealt in range(0, cards, most)]
    return "".join(line.format(count=count, name=names[n], n=n) + "\n" for n, count in enumerate(counts))


@pytest.mark.parametrize(
    ("text", "game", "expected", "aside"),
    [
        (real("yugioh", 40, 3), "yugioh", (40, 0), 0),
        ("\n".join([real("yugioh", 42, 3), *(real("yugioh", 15, most, skipped=20 * most) for most in (1, 3))]),
         "yugioh", (42, 15), 15),
        (f"{real('yugioh', 39, 3)}1 Mountain", "yugioh", (40, 0), 0),
        (real("yugioh", 14, 1) * 3, "yugioh", (42, 0), 0),
        (real("yugioh", 40, 3, "{count} | Lob | {name}"), "yugioh", (40, 0), 0),
        (real("yugioh", 40, 3, "LOB-EN{n:03}\t{name}\t{count}"), "yugioh", (40, 0), 0),
        (real("yugioh", 30, 2), "yugioh", (30, 0), 0),
        ("3 89631139\n3 14558127\n2 97268402", "yugioh", (8, 0), 0),
        (real("lorcana", 60, 3), "lorcana", (60, 0), 0),
        (real("lorcana", 24, 4) + copies(36, 4), "lorcana", (60, 0), 0),
        (real("pokemon", 60, 4), "pokemon", (60, 0), 0),
    ],
    ids=lambda value: value if value in GAMES else "",
)  # fmt: skip
def test_a_games_table_tells_its_lists(text, game, expected, aside):
    deck = parse(text)
    assert (deck.game, totals(deck)[:2], len(outside(deck))) == (game, expected, aside)
    assert not warned(deck, "by the look")


@pytest.mark.parametrize(
    "text",
    [
        f"1 Ahn, Fox\n1 Odd Trick\n3 Ahn, Kit\n{copies(36, 3)}{FIELDS}{RUNES}",
        f"1 Ford\n{copies(36, 3)}3 Ahn - Kit\n1 Hill\n1 Ahn - Fox\n1 Bo - Cub\n{RUNES}1 Gate",
        f"1 Ahn, Fox\n\n{FIELDS}\n{RUNES}\n3 Ahn, Kit\n{copies(37, 1)}\n2 Ash\n3 Elm",
        f"Legend\n1 Ahn, Fox\nBattlefields\n{FIELDS}Runes\n{RUNES}Deck\n{copies(37, 3)}3 Ahn, Kit",
    ],
)
def test_a_riftbound_list_that_does_not_mark_its_champion(text):
    deck = parse(text)
    assert (deck.game, deck.main) == ("riftbound", 39)
    assert {name.split()[-1] for name in outside(deck)} == {"Fox", "Kit", "Ford", "Hill", "Gate", "Rune"}
    assert [card.count for card in deck.library if "Kit" in card.name] == [2]


REAL = ("Opt", "Shock", "Negate", "Duress", "Ponder", "Preordain", "Brainstorm", "Counterspell", "Mutavault", "Fog")


@pytest.mark.parametrize(
    "text",
    [
        "".join(f"3 {name}\n" for name in REAL) + copies(12, 3),
        copies(36, 3) + "24 Forêt",
        f"{copies(60, 4)}\n{copies(15, 3, prefix='Side')}",
        copies(100, 1),
        f"Creatures\n{copies(60, 4)}",
        copies(60, 4, "{count},{name},1R").replace("4,Card Aa", "Count,Name,Cost\n4,Card Aa"),
    ],
)
def test_magic_with_few_known_names_or_no_basics(text):
    assert parse(text).is_magic


def test_a_game_that_is_given_wins():
    assert parse(copies(60, 4), game="magic").game == "magic"
    assert parse("Ash,3\nElm,9", game="yugioh").main == 12


def test_a_magic_deck_shuffles_in_its_equipment():
    deck = parse("Heroes\n18 Ash\nLegends\n4 Oak\nEquipment\n18 Elm\nBase\n20 Plains")
    assert (deck.game, deck.main, deck.warnings) == ("magic", 60, ())
    assert parse("Qty,Name,Type\n1,Pit,Instant — Trap\n1,Elf,Creature — Elf").game == "magic"


@pytest.mark.parametrize(
    "text",
    [
        "Basic Pokémon (4)\n4 Mouse ABC 1\nStage 1\n3 Rat ABC 2\nBasic Energy\n4 Basic Fire Energy SVE 2",
        "Pokémon\n// Basics\n4 Mouse\n// Attackers\n3 Rat\n\nEnergy\nBasic:\n4 Fire Energy",
        "Pokémon: 7\n4 Mouse ABC 1 (Basic)\n3 Rat ABC 2\n\nEnergy: 4\n4 Basic {R} Energy SVE 2 [Basic]",
        "Qty,Name,Type,Stage\n4,Mouse,Pokémon,Basic\n3,Rat,Pokémon,Stage 1\n4,Fire,Energy,Basic",
        "Qty,Name,Basic?\n4,Mouse,yes\n3,Rat,no\n4,Fire Energy,yes",
        '{"cards": [{"count": 4, "name": "Mouse", "supertype": "Pokémon", "subtypes": ["Basic", "ex"]},'
        '{"count": 4, "name": "Fire", "supertype": "Energy", "subtypes": ["Basic"]}]}',
    ],
)
def test_a_pokemon_is_basic_only_where_the_list_says_so(text):
    deck = parse(text)
    assert deck.game == "pokemon"
    assert [(card.name, tag) for card in deck.cards for tag in card.tags if tag.lower() == "basic"] == [
        ("Mouse", "basic")
    ]
