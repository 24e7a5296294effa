"""A Yu-Gi-Oh! extra deck with no heading."""

import pytest

from tests.decks.helpers import parse, warned


def lines(copies, names):
    return "".join(f"{copies} {name}\n" for name in names.split("; "))


MONSTERS = lines(3, "Dark Magician; Kuriboh; Summoned Skull; Sangan; Man-Eater Bug; Celtic Guardian; Mystical Elf")
SPELLS = lines(3, "Dark Hole; Mystical Space Typhoon; Book of Moon") + lines(1, "Monster Reborn")
TRAPS = lines(3, "Mirror Force; Trap Hole; Magic Cylinder")
MAIN = MONSTERS + SPELLS + TRAPS  # 21, 10 and 9
EXTRA = lines(2, "Stardust Dragon; Black Rose Dragon; Dark Paladin; Linkuriboh; Accesscode Talker; Decode Talker")
EXTRA += lines(1, "Thousand Dragon; Flame Swordsman; Knightmare Phoenix")
SIDE = lines(3, "Raigeki; Effect Veiler; Solemn Judgment")


@pytest.mark.parametrize(
    "text",
    [
        MAIN + EXTRA,
        MAIN + EXTRA + SIDE,
        f"{MAIN}{EXTRA}\n{SIDE}",
        f"{MONSTERS}\n{SPELLS}\n{TRAPS}\n{EXTRA}",
        MAIN.replace("Book of Moon", "Newest Spell") + EXTRA,
    ],
)
def test_it_stays_out_of_the_library(text):
    deck = parse(text)
    assert deck.main == 40
    assert warned(deck, "extra deck")


@pytest.mark.parametrize(
    ("text", "library"),
    [
        (MAIN + lines(3, "Effect Veiler; Ash Blossom & Joyous Spring; Droll & Lock Bird"), 49),
        (MONSTERS + SPELLS + EXTRA, 46),  # too few would be left
        (f"{MAIN}{EXTRA}\nExtra Deck\n1 Blue-Eyes Ultimate Dragon", 55),
        (f"{MAIN}\nMonsters\n{EXTRA}", 55),
    ],
)
def test_other_monsters_that_come_last_are_shuffled_in(text, library):
    assert parse(text).main == library
