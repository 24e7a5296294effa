"""The table of games is the only place that knows them."""

import shutil
import subprocess
import sys
from math import comb

from tests.support.shared import ROOT

ROW = '    "skirmish": Game("Skirmish", (25,), 5, drawless_turns=(2, 0), draws_a_turn=3, extra_card=2),\n'
PLAY = """
import ironcalc, xlhyper
from xlhyper.decks import parse_deck
from xlhyper.xlsx.rewriter import rewrite

deck = parse_deck(b"4 Scout\\n21 Soldier", "Raid", game="Skirmish")
sheet = ironcalc.create("book", "en", "UTC", "en")
sheet.set_user_input(0, 1, 1, "skirmish")
sheet.set_user_input(0, 1, 2, "=" + rewrite('CARDS_SEEN(3,"draw",A1)'))
sheet.evaluate()
print(repr([
    deck.game, deck.is_magic, sheet.get_cell_value(0, 1, 2),
    xlhyper.cards_seen([0, 2, 3], "play", "skirmish"), xlhyper.cards_seen([0, 1], "draw", "skirmish"),
    xlhyper.hyper_by_turn(25, 4, 3, game="skirmish"), xlhyper.hyper_from_hand(25, 4, 0, 3, 1, game="skirmish"),
]))
"""


def test_a_game_added_as_one_row_works_in_the_turn_functions_and_the_deck_reader(tmp_path):
    shutil.copytree(ROOT / "xlhyper", tmp_path / "xlhyper")
    table = tmp_path / "xlhyper/odds/games.py"
    source = table.read_text(encoding="utf-8")
    table.write_text(source.replace('    "snap": ', ROW + '    "snap": '), encoding="utf-8")
    printed = subprocess.run([sys.executable, "-c", PLAY], cwd=tmp_path, capture_output=True, text=True, check=True)
    by_turn, from_hand = (comb(25, 8) - comb(21, 8)) / comb(25, 8), (comb(20, 3) - comb(16, 3)) / comb(20, 3)
    assert printed.stdout.strip() == repr(["skirmish", False, 16.0, [5, 5, 8], [7, 10], by_turn, from_hand])
