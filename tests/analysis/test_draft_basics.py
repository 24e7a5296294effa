"""A drafted deck's basics, from its spells alone."""

from collections import Counter
from itertools import product

import pytest

import xlhyper as x
from tests.support.shared import SHARED, needs_shared
from xlhyper.cards.printed import basic_land

TWO_COLORS = "12 Grizzly Bears\n5 Savannah Lions\n6 Serra Angel\n"
SPLASH = "12 Grizzly Bears\n9 Savannah Lions\n2 Shock\n"


def basics_after(spells, **basics):
    """The basics that a list ends with, once its advice has been followed."""
    lands = Counter(basics)
    text = spells + "".join(f"{copies} {name}\n" for name, copies in basics.items())
    for out, into, copies, *_ in x.list_trades(text)[1:]:
        lands[into] += copies
        lands[out] -= copies
    return +lands


def test_spells_alone_are_filled_with_the_best_of_all_splits():
    def average(forests):
        chances = x.mana_castable(40, [forests, 17 - forests], ["G", "W"], ["1G", "W", "3WW"])
        return (12 * chances[0] + 5 * chances[1] + 6 * chances[2]) / 23

    best = max(range(18), key=average)
    rows = x.list_trades(TWO_COLORS)[1:]
    assert {(out, into, copies) for out, into, copies, *_ in rows} == {("", "Forest", best), ("", "Plains", 17 - best)}
    assert rows[-1][4] == pytest.approx(average(best))


def test_a_splash_is_wanted_late_gets_its_best_share_and_has_its_cost_told():
    def chances(forests, plains, mountains):
        return x.mana_castable(40, [forests, plains, mountains], ["G", "W", "R"], ["1G", "W", "R"], [2, 1, 5])

    def average(split):
        return sum(copies * chance for copies, chance in zip((12, 9, 2), chances(*split), strict=True))

    splits = [(forests, 17 - forests - reds, reds) for forests, reds in product(range(4, 11), range(1, 5))]
    best = max(splits, key=average)
    assert basics_after(SPLASH) == dict(zip(("Forest", "Plains", "Mountain"), best, strict=True))
    words, basic, copies, *_ = x.list_trades(SPLASH)[-1]
    assert words.startswith("Splashing red costs your other spells") and (basic, copies) == ("Mountain", 0)
    others = [(12 * green + 9 * white) / 21 for green, white, _ in (chances(*best), chances(8, 9, 0), chances(9, 8, 0))]
    assert float(words.split()[-2]) == pytest.approx(100 * (max(others) - others[0]), abs=0.5)


@pytest.mark.parametrize(
    "basics", [{"Forest": 17}, {"Plains": 6, "Forest": 6, "Mountain": 5}, {"Island": 3}, {"Forest": 9, "Plains": 8}]
)
def test_the_first_guess_has_no_say(basics):
    assert basics_after(SPLASH, **basics) == basics_after(SPLASH)


def test_a_lone_spell_gets_as_many_sources_as_it_has_symbols():
    spells = "12 Grizzly Bears\n10 Savannah Lions\n1 Shivan Dragon\n"
    assert basics_after(spells)["Mountain"] == 2 and basics_after(spells, Forest=17) == basics_after(spells)


def test_a_whole_deck_is_not_changed_for_under_half_a_point():
    best = basics_after(TWO_COLORS)
    near = [{"Forest": best["Forest"] + more, "Plains": best["Plains"] - more} for more in (-1, 1)]
    texts = [TWO_COLORS + "".join(f"{copies} {name}\n" for name, copies in lands.items()) for lands in (best, *near)]
    losses = [x.list_castable(texts[0]) - x.list_castable(text) for text in texts[1:]]
    assert 0 < min(losses) < 0.005
    for lands, loss in zip(near, losses, strict=True):
        assert basics_after(TWO_COLORS, **lands) == (lands if loss < 0.005 else best)


def test_a_locked_basic_stays():
    rows = x.list_trades(TWO_COLORS + "15 Forest\n2 Island", None, "Island")[1:]
    assert {row[0] for row in rows} == {"Forest"}


@pytest.mark.parametrize("spells", ["19 Grizzly Bears", "26 Grizzly Bears"])
def test_a_list_with_no_drafts_number_of_spells_is_not_filled(spells):
    assert "" not in [row[0] for row in x.list_trades(spells + "\n10 Forest")[1:]]


@needs_shared
def test_real_spells_get_the_same_basics_from_any_start():
    spells = (SHARED / "faults/draft_spells_only.txt").read_text(encoding="utf-8")
    best = basics_after(spells)
    assert best.total() == 17 and set(best) == {"Plains", "Forest", "Mountain"}
    assert basics_after(spells, Forest=17) == basics_after(spells, Plains=6, Forest=6, Mountain=5) == best


@needs_shared
@pytest.mark.parametrize("name", ["17lands-fdn-03286-wr", "mtgo-2025-07-20-place6", "mtgo-2025-09-27-place3"])
def test_strong_players_chose_the_same_to_within_a_land(name):
    library = x.read_deck(SHARED / f"drafts/{name}.txt", offline=True).library
    own = Counter({card.name: card.count for card in library if basic_land(card.name)})
    rest = "".join(f"{card.count} {card.name}\n" for card in library if card.name not in own)
    assert (own - basics_after(rest)).total() <= 1
