"""Advice and what-ifs give the figure that you get by typing them in, whatever the order of the list's lines.

A seeded few of the outside lists are tried. With XLHYPER_EVERY_LIST=1, all of them are.
"""

import json
import os
import random
from collections import Counter

import pytest

import xlhyper as x
from tests.support.shared import ROOT, SHARED, needs_shared
from xlhyper.cli import main

MARGIN = 0.005  # of a sampled figure, by the manual
DRAFTED = (ROOT / "tests/cases/faults/draft_spells_only.txt").read_text(encoding="utf-8")
EMRAKUL = "Emrakul, the Aeons Torn"
NEWCOMERS = ("Craw Wurm", "Lightning Bolt", "Counterspell", "Fireball", "Sol Ring", "Plains", "Forest")


def outside_lists(**how_many):
    files = []
    for folder, count in how_many.items():
        every = sorted((SHARED / folder).glob("*.txt"))
        is_whole = os.environ.get("XLHYPER_EVERY_LIST") or not every
        files += every if is_whole else random.Random(33).sample(every, count)
    return pytest.mark.parametrize("file", files, ids=lambda file: file.stem)


def zones_of(text):
    zones = {}
    for count, name, *_, zone, _ in x.list_cards(text)[1:]:
        zones.setdefault(zone, Counter())[name] = count
    return zones


def typed(zones, changes=()):
    """The list as a user would write it after these changes."""
    library = zones["main"].copy()
    for name, more in changes:
        library[name] += more
    sections = {**zones, "main": +library}
    return [line for zone, cards in sections.items() for line in (zone, *(f"{n} {name}" for name, n in cards.items()))]


def check_the_advice(text):
    """Each row's figure holds once the rows down to it are typed in."""
    zones, changes = zones_of(text), []
    for out, into, copies, _, promised in x.list_trades(text)[1:]:
        changes += [(out, -copies), (into, copies)] if copies else []
        assert x.list_castable(typed(zones, changes)) == pytest.approx(promised, abs=MARGIN), changes
    return changes


def check_a_what_if(text, changes, card=None):
    words = ", ".join(f"{more:+} {name}" for name, more in changes)
    by_hand = x.list_castable(typed(zones_of(text), changes), card)
    assert x.list_castable(text, card, changes=words) == pytest.approx(by_hand, abs=MARGIN), words
    return by_hand


@needs_shared
@outside_lists(winners=3, precons=1, drafts=4)
def test_real_lists(file):
    text, rng = file.read_text(encoding="utf-8"), random.Random(file.stem)
    check_the_advice(text)
    zones = zones_of(text)
    for _ in range(2):
        outs = rng.sample(list(zones["main"].elements()), rng.randint(1, 4))
        ins = rng.choices([*zones.get("sideboard", ()), *NEWCOMERS], k=len(outs))
        check_a_what_if(text, [*((name, -1) for name in outs), *((name, 1) for name in ins)])


@pytest.mark.parametrize("lands", ["17 Forest", "17 Plains", "6 Forest\n6 Plains\n5 Mountain", "15 Forest\n2 Plains"])
def test_the_advice_for_a_draft_deck_with_the_wrong_lands(lands):
    assert check_the_advice(DRAFTED + lands)


@pytest.mark.parametrize(
    ("listed", "changes", "card"),
    [
        (DRAFTED + "17 Forest", {"Forest": -3, "Plains": 3}, None),
        ("4 Savannah Lions\n32 Watchwolf\n12 Plains\n12 Forest", {"Savannah Lions": -4, EMRAKUL: 4}, None),
        ("4 Shock\n32 Watchwolf\n12 Plains\n12 Forest", {"Forest": -2, "Mountain": 2}, None),  # it joins the average
        ("4 Shock\n32 Grizzly Bears\n20 Forest\n4 Mountain", {"Forest": -4, "Mountain": 4}, "Shock"),  # no splash now
        ("36 Fire // Ice\n24 Island", {"Island": -20, "Mountain": 20}, None),  # as its other half
        ("36 Scion of Draco\n12 Island\n12 Forest", {"Island": -6, "Savai Triome": 6}, None),  # with more domain
    ],
)
def test_a_what_if_judges_the_spells_afresh(listed, changes, card):
    assert check_a_what_if(listed, changes.items(), card) != x.list_castable(listed, card)


def test_a_sideboard_plan():
    listed = "8 Savannah Lions\n28 Watchwolf\n12 Plains\n12 Forest\nSideboard\n4 Wrath of God"
    assert check_a_what_if(listed, [("Savannah Lions", -4), ("Wrath of God", 4)]) < x.list_castable(listed) - 0.01


def test_an_earlier_version_has_its_own_figure(tmp_path, capsys):
    before, after = (f"4 Shock\n32 Grizzly Bears\n{24 - red} Forest\n{red} Mountain" for red in (4, 8))
    (tmp_path / "before.txt").write_text(before)
    (tmp_path / "after.txt").write_text(after)
    main(["deck", str(tmp_path / "after.txt"), "--against", str(tmp_path / "before.txt"), "--json"])
    assert json.loads(capsys.readouterr().out)["against"]["average"]["before"] == pytest.approx(x.list_castable(before))


def shuffled(zones, seed):
    orders = {zone: random.Random(seed).sample(list(cards.items()), len(cards)) for zone, cards in zones.items()}
    return typed({zone: Counter(dict(cards)) for zone, cards in orders.items()})


@pytest.mark.parametrize(
    "listed",
    [
        "36 Watchwolf\n16 Forest\n4 Plains\n2 Brushland\n2 Sunpetal Grove",
        "18 Savannah Lions\n18 Shock\n8 Forest\n8 Island\n4 Plains\n4 Mountain",
    ],
)
def test_the_order_of_the_lines_changes_no_advice(listed):
    lines = listed.splitlines()
    assert x.list_trades(lines) == x.list_trades(lines[::-1])
    assert x.list_report(lines, "land counts") == x.list_report(lines[::-1], "land counts")


@needs_shared
@outside_lists(winners=2, precons=0, drafts=3)
def test_nor_for_real_lists(file):
    zones = zones_of(file.read_text(encoding="utf-8"))
    assert x.list_report(typed(zones)) == x.list_report(shuffled(zones, 1))
