"""The table of cards that the package carries."""

import gzip
import json
import subprocess
import sys
from math import comb

import pytest

from tests.decks.helpers import looked_up, named
from tests.support.shared import ROOT
from tools.card_table import every_card
from xlhyper.cards import table


def test_it_is_small_and_holds_no_rules_text():
    assert table.FILE.stat().st_size < 1_000_000
    content = gzip.decompress(table.FILE.read_bytes())
    assert content.count(b"\n") > 34_000 and b'"text"' not in content and b"{T}" not in content


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("lim-dul’s vault", "Lim-Dûl's Vault"),
        ("Fire/Ice", "Fire // Ice"),
        ("Bind", "Bind"),
        ("Brazen Borrower", "Brazen Borrower // Petty Theft"),
        ("Bala Ged Sanctuary", "Bala Ged Recovery // Bala Ged Sanctuary"),
        ("Old Thrush", "Old Thrush"),
        ("A Trail of Teacups", "Kraven's Last Hunt"),
        ("Nia, Skysail Storyteller", "Gwen Stacy // Ghost-Spider"),
    ],
)
def test_names_as_people_type_them(typed, name):
    assert table.find([typed])[typed].name == name


def test_a_slip_finds_nothing_but_has_a_nearest_name():
    assert table.find(["Goldspun Dragon"]) == {}
    assert (table.nearest("Goldspun Dragon"), table.nearest("qqqqqqqq")) == ("Goldspan Dragon", "")


def test_a_bulk_file_is_used_alone(tmp_path):
    cards = [{"name": "Opt", "mana_cost": "{5}", "type_line": "Instant"}]
    deck = looked_up(tmp_path, "4 Shock\n4 Opt", cards)
    assert (named(deck, "Shock").land, named(deck, "Opt").cost) == (None, "{5}")


def test_a_list_is_analyzed_with_the_standard_library_alone():
    code = """
import json, xlhyper
from xlhyper.cards import lookup
from xlhyper.lists.card_data import filled_in
from xlhyper.lists.inferred.whole_deck import settle
from xlhyper.lists.reader import read_pasted
deck = settle(read_pasted("20 Mountain\\n4 Steam Vents\\n36 Counterspell"), "Pasted", None, None)
print(json.dumps(xlhyper.analyze_deck(filled_in(deck, lambda names, _: lookup.find(names)), keep="none")["average"]))
"""
    said = subprocess.check_output([sys.executable, "-S", "-c", code], cwd=ROOT, text=True)
    assert json.loads(said) == pytest.approx(1 - (comb(56, 8) + 4 * comb(56, 7)) / comb(60, 8))


def test_a_table_made_from_scryfall_alone_keeps_arenas_names(tmp_path):
    card = {"name": "Kraven's Last Hunt", "mana_cost": "{3}{G}", "type_line": "Enchantment — Saga"}
    (tmp_path / "oracle.jsonl").write_text(json.dumps(card))
    assert [card.other_names for card in every_card(tmp_path / "oracle.jsonl")] == [("A Trail of Teacups",)]
