"""Each kind of card, by a real one in a small deck: the player beside the full search, on the same games."""

import pytest

from tests.support import gaps
from xlhyper.analysis import pasted

GAMES = 400
LUCK = 1.0  # points, by which so few games may overstate a gap

# The cards, the spell and its turn. Craw Wurms fill each deck up to 60.
DECKS = [
    ("4 Cascade Bluffs, 10 Island, 10 Mountain", "Cryptic Command", 4),
    ("8 Darkwater Catacombs, 8 Forest, 8 Island", "Counterspell", 3),
    ("4 Study Hall, 4 Crystal Grotto, 16 Forest", "Lightning Helix", 4),
    ("4 Boros Signet, 4 Dimir Signet, 22 Forest", "Absorb", 4),
    ("4 Chromatic Star, 4 Mana Cylix, 22 Forest", "Lightning Helix", 3),
    ("4 Gemstone Mine, 4 Llanowar Elves, 18 Forest", "Serra Angel", 5),
    ("4 Hickory Woodlot, 4 Peat Bog, 16 Forest", "Giant Spider", 3),
    ("4 City of Traitors, 4 Crystal Vein, 16 Wastes", "Juggernaut", 3),
    ("4 Urza's Saga, 1 Sol Ring, 18 Wastes", "Wurmcoil Engine", 5),
    ("4 Urza's Saga, 18 Wastes", "Juggernaut", 5),
    ("4 Vivid Creek, 4 Aether Hub, 16 Island", "Lightning Helix", 2),
    ("4 Glimmervoid, 8 Ornithopter, 16 Island", "Lightning Helix", 3),
    ("4 Lotus Vale, 20 Island", "Ball Lightning", 3),
    ("4 Scorched Ruins, 20 Island", "Wurmcoil Engine", 5),
    ("8 Rupture Spire, 16 Island", "Lightning Helix", 4),
    ("4 Karoo, 4 Rith's Grove, 16 Plains", "Giant Spider", 4),
    ("4 Cloudpost, 4 Vesuva, 4 Glimmerpost, 12 Forest", "Ulamog's Crusher", 5),
    ("4 Cabal Coffers, 22 Swamp", "Ulamog's Crusher", 6),
    ("4 Gaea's Cradle, 16 Memnite, 16 Forest", "Giant Spider", 3),
    ("4 Mox Opal, 12 Ornithopter, 4 Darksteel Citadel, 14 Island", "Lightning Helix", 3),
    ("4 Springleaf Drum, 12 Ornithopter, 18 Island", "Shock", 2),
    ("8 Forgotten Monument, 8 Hidden Volcano, 8 Island", "Serra Angel", 5),
    ("4 Amulet of Vigor, 8 Simic Growth Chamber, 8 Simic Guildgate, 8 Forest", "Giant Spider", 3),
    ("4 Amulet of Vigor, 4 Lotus Field, 20 Forest", "Ulamog's Crusher", 6),
    ("4 Chromatic Lantern, 24 Forest", "Cryptic Command", 4),
    ("4 Ash Barrens, 4 Plains, 16 Island", "Meddling Mage", 2),
    ("4 Myriad Landscape, 20 Forest", "Wurmcoil Engine", 5),
    ("4 Field of Ruin, 2 Mountain, 18 Island", "Shock", 4),
    ("4 Bad River, 2 Watery Grave, 2 Undercity Sewers, 16 Forest", "Baleful Strix", 3),
    ("4 Utopia Sprawl, 20 Forest, 4 Plains", "Lightning Helix", 3),
    ("4 Gilded Lotus, 24 Forest", "Cryptic Command", 6),
    ("4 Secluded Glen, 8 Spellstutter Sprite, 10 Island, 10 Swamp", "Baleful Strix", 2),
    ("4 Eye of Ugin, 4 Eldrazi Temple, 16 Wastes", "Reality Smasher", 3),
    ("12 Mountain, 12 Forest", "Flame Javelin", 4),
    ("8 Ornithopter, 8 Bonesplitter, 4 Seat of the Synod, 16 Island", "Thoughtcast", 2),
    ("8 Ornithopter, 8 Bonesplitter, 20 Island", "Kappa Cannoneer", 3),
    ("12 Savannah Lions, 8 Grizzly Bears, 12 Plains, 12 Forest", "Siege Wurm", 4),
    ("12 Lightning Bolt, 8 Bloodstained Mire, 6 Swamp, 8 Mountain", "Gurmag Angler", 4),
]


@pytest.mark.parametrize(("cards", "spell", "turn"), DECKS, ids=[cards for cards, _, _ in DECKS])
def test_no_game_is_won_that_the_rules_deny_and_few_are_lost(cards, spell, turn):
    lines = [*cards.split(", "), f"4 {spell}"]
    lines.append(f"{60 - sum(int(line.split()[0]) for line in lines)} Craw Wurm")
    listed = pasted.read(tuple((line,) for line in lines), "magic")
    (cost,) = [wanted.cost for wanted in listed.spells if wanted.card.name == spell]
    (gap,) = gaps.gaps_of(listed, {(cost, turn): 1}, (), GAMES)
    assert not gap.denied and gap.points <= 1.5 + LUCK
