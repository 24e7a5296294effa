"""Lists to paste, and what the deck workbook should show of one."""

import pytest

import xlhyper as x
from tests.support.books import close, table, under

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
# With no ramp and no card draw, every figure is exact.
BEARS = ["Deck", "12 Shock", "12 Grizzly Bears", "12 Hill Giant", "4 Gruul Guildgate", "6 Mountain", "14 Forest"]


def pasted(lines):
    """Rows for `decklist` that also clear the example."""
    return [[line or None] for line in [*lines, *[""] * 20]]


def by_turn(listed, goal, **more):
    def chance(turn):
        try:
            return x.list_odds(listed, goal, turn, **more)
        except x.FormulaError:
            return "–"

    return [goal, *map(chance, TURNS)]


def goal_rows(rows, head, skip=0):
    """Each goal with its chances, and without its note."""
    return [row[: 1 + len(TURNS)] for row in table(rows, head, skip)]


def check_spells(sheets, listed, **more):
    """The Spells sheet and the steps to the best lands agree with Python."""
    names, chances = under(sheets["Spells"], "Spell"), under(sheets["Spells"], "On time")
    expected = [x.list_castable(listed, name, **more) for name in (None, *names[1:])]
    assert len(names) > 2 and [chance for chance in chances if chance != "–"] == pytest.approx(
        [chance for chance, shown in zip(expected, chances, strict=True) if shown != "–"]
    )
    steps = [[*row[:3], 100 * row[3], row[4]] for row in x.list_trades(listed, **more)[1:] if row[2]]
    assert [row[:5] for row in table(sheets["Lands"], "Take out")] == close(steps[:6] or [["No swap is suggested."]])


def check_live_tables(sheets, size, lands, going="play", game="magic", keep=None):
    """Land counts and Mulligans are about this count, and agree with Python."""
    sweep = table(sheets["Land counts"], "Lands in the deck")
    assert [row[0] for row in sweep] == list(range(lands - 5, lands + 6))
    enough = 4 if game == "commander" else 3
    for count, screw, flood, _ in sweep:
        assert [1 - screw, flood] == pytest.approx(x.land_drops(size, count, [4, 7], [enough, 8], going, game, keep))
    hands = table(sheets["Mulligans"], "Lands in the deck")
    assert [row[-1] for row in hands] == pytest.approx(
        [x.mulligan_hand_size(size, row[0], game, keep) for row in sweep]
    )
