"""Which lists share their slow work."""

from xlhyper.analysis import pasted

HEADER = ("Count", "Name", "Mana")
SPELLS = (36, "Grizzly Bears", None)


def cards_alone(*rows):
    return pasted.read((HEADER, *rows), None).cards_alone


def test_the_same_cards_share_it_however_they_are_laid_out():
    forests = (24, "Forest", None)
    assert cards_alone(SPELLS, forests) is cards_alone(SPELLS, (None, None, None), forests)


def test_other_cards_do_not():
    assert cards_alone(SPELLS, (24, "Forest", None)) is not cards_alone(SPELLS, (24, "Island", None))


def test_nor_does_a_card_with_other_mana():
    assert cards_alone(SPELLS, (24, "Forest", None)) is not cards_alone(SPELLS, (24, "Forest", "G tapped"))
