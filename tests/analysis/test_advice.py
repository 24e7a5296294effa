"""Decks that are easy to give bad advice about. Those with real cards need the outside card data."""

from dataclasses import replace
from functools import cache

import pytest

import xlhyper as x
from tests.decks.helpers import land, spell
from tests.support.books import example, report_on
from tests.support.shared import ROOT, SHARED, needs_shared
from xlhyper.analysis import sentences
from xlhyper.analysis.against import Against, check_comparable
from xlhyper.analysis.as_json import against_as_json
from xlhyper.analysis.judging.spells import library_of, wanted_spells
from xlhyper.cards.printed import read_printed
from xlhyper.cards.rules_text.reader import read_facts
from xlhyper.decks import Card, Deck, DeckError, with_card_data
from xlhyper.lists.changes import changed
from xlhyper.odds.mana import played

CARDS = SHARED / "cards/all_cards.jsonl.gz"


@cache
def real(name):
    return x.read_deck(ROOT / f"tests/cases/advice/{name}.txt", cards=CARDS)


@cache
def as_json(name):
    return x.analyze_deck(real(name))


def made(name="Made", **cards):
    """Each card is its count, and then a cost for a spell or words for a land. A count alone is a basic land."""
    listed = [
        Card(card, said) if isinstance(said, int)
        else Card(card, said[0], cost=said[1]) if said[1].startswith("{")
        else Card(card, said[0], mana=said[1])
        for card, said in cards.items()
    ]  # fmt: skip
    return with_card_data(Deck(name, "magic", tuple(listed)), offline=True)


def traded(deck, trade, cards=None):
    return with_card_data(changed(deck, [(-1, trade["out"]), (1, trade["in"])]), cards=cards, offline=True)


def keeps_its_promise(deck, before, cards=None):
    for trade in before["trades"]:
        deck = traded(deck, trade, cards)
    after, gain = x.analyze_deck(deck), sum(trade["gain"] for trade in before["trades"])
    noise = sum(trade["margin"] for trade in before["trades"]) + before["margin"] / 2
    assert after["average"] - before["average"] == pytest.approx(gain, abs=noise + 1e-12)
    return before["trades"] and not after["trades"]


@needs_shared
def test_more_tapped_lands_lower_the_headline():
    names = ("three_colors", "three_colors_more_tapped", "three_colors_mostly_tapped")
    first, second, third = (as_json(name)["average"] for name in names)
    assert first > second + 0.02 > third + 0.2
    assert as_json(names[1])["trades"][0]["out"] in ("Raffine's Tower", "Arcane Sanctum")


@needs_shared
def test_three_colors_keeps_its_plains_and_names_counterspell():
    report = report_on(real("three_colors"))
    assert "Plains" not in [trade.out for trade in report.trades.swaps]
    held_back = [spell.card.name for spell, _ in report.held_back[:3]]
    assert "Counterspell" in held_back and "Solitude" not in held_back


@needs_shared
def test_a_gold_card_is_judged_by_its_whole_cost():
    report = report_on(real("gold"))
    (frog, loss), *_ = report.held_back
    assert (frog.card.name, loss) == (
        "Psychic Frog",
        pytest.approx(1 - x.mana_castable(60, [2, 11, 11], ["UB", "U", "B"], "UB"), abs=1e-3),
    )


@needs_shared
def test_a_splash_is_wanted_late_and_keeps_its_lands():
    assert next(card["turn"] for card in as_json("splash")["cards"] if card["name"] == "Lightning Bolt") == 5
    assert "Mountain" not in [trade["out"] for trade in as_json("splash")["trades"]]
    assert "Red looks like a splash" in sentences.about_splashes(real("splash"), wanted_spells(real("splash")))


@needs_shared
def test_decks_whose_mana_is_counted_are_not_told_that_it_is_too_low():
    assert not any(sentences.far_too_low(real(name)) for name in ("tron", "gold", "three_colors", "progenitus"))


@needs_shared
def test_progenitus_has_a_figure():
    deck = real("progenitus")
    library, question = library_of(deck, (True,), deck.rules.keep), wanted_spells(deck)[0].question
    assert question[1] == 10 and 0.9 < played.chances(library, [question], 2_000)[question].value < 1


@needs_shared
def test_a_sampled_trade_keeps_its_promise():
    assert keeps_its_promise(real("three_colors_more_tapped"), as_json("three_colors_more_tapped"), CARDS)


def test_the_split_is_the_best_of_all_splits():
    spells = {"Cheap": (10, "{W}"), "Double": (7, "{1}{U}{U}"), "Gold": (6, "{2}{W}{U}")}

    def average(plains):
        chance = [x.mana_castable(40, [plains, 17 - plains], ["W", "U"], cost) for _, cost in spells.values()]
        return sum(copies * each for (copies, _), each in zip(spells.values(), chance, strict=True)) / 23

    deck, best = made(**spells, Plains=5, Island=12), max(range(18), key=average)
    (trade,) = report_on(deck).trades.merged
    assert (trade.out, trade.into.name, trade.copies) == ("Island", "Plains", best - 5)
    assert trade.gain == (pytest.approx(average(best) - average(5), abs=1e-12), 0)
    assert keeps_its_promise(deck, x.analyze_deck(deck))


def test_a_sideboard_land_comes_in_for_a_tapped_one_but_not_for_one_that_does_more():
    deck = made(Spell=(23, "{W}{U}"), Plains=6, Island=6, Gate=(3, "WU tapped"), Vault=(2, "C"))
    spare = Card("Haven", 1, "sideboard", mana="WU")
    trades = report_on(replace(deck, cards=(*deck.cards, spare))).trades.swaps
    assert (trades[0].into.name, trades[0].kind) == ("Haven", "from your sideboard")
    assert "Vault" not in [trade.out for trade in trades]


def test_unknown_cards_get_no_advice():
    deck = made(Spell=(30, "{U}"), Plains=20, Island=6, Mystery=4)
    assert x.analyze_deck(deck)["trades"] == [] and "every card is known" in sentences.what_to_change(report_on(deck))


def test_the_json_has_the_formulas_figures():
    deck = made(Hack=(20, "{1}{B/P}{B/P}"), Horror=(16, "{2}{B}{B}"), Swamp=16, Marsh=(8, "B tapped"))
    told = x.analyze_deck(deck, going="average", keep="none")
    chances = [x.mana_castable(60, [16, 8], ["B", "B tapped"], c, going="average", keep="none") for c in ("1", "2BB")]
    assert [card.get("on_curve") for card in told["cards"]] == pytest.approx([*chances, None, None], abs=1e-15)
    assert [(card["mana"], card["mana_value"]) for card in told["cards"]] == [
        ("", 3),
        ("", 4),
        ("B basic", 0),
        ("B tapped", 0),
    ]
    assert told["average"] == pytest.approx((20 * chances[0] + 16 * chances[1]) / 36) and told["margin"] == 0
    assert told["lands_suggested"] == pytest.approx(x.lands_suggested(60, (20 * 3 + 16 * 4) / 36))


def test_the_same_list_gives_the_same_figures_in_any_order():
    deck = example("red-green")
    forwards, backwards = report_on(deck), report_on(replace(deck, cards=deck.cards[::-1]))
    assert backwards.on_time(backwards.spells) == forwards.on_time(forwards.spells)


def test_two_versions_are_compared_spell_by_spell():
    old = made(
        "Old", One=(12, "{R}"), Two=(12, "{1}{G}"), Gone=(12, "{3}"), Mountain=8, Forest=8, Gate=(8, "RG tapped")
    )
    new = made("New", One=(12, "{R}"), Two=(12, "{1}{G}"), Fresh=(12, "{2}"), Mountain=12, Forest=12)
    told = against_as_json(Against(report_on(new), old))
    assert [card["name"] for card in told["cards"]] == ["Forest", "Fresh", "Mountain", "Gate", "Gone"]
    spells = {spell["name"]: (spell["before"], spell["after"]) for spell in told["spells"]}
    before = x.mana_castable(60, [8, 8, 8], ["R", "G", "RG tapped"], "R")
    assert spells["One"] == pytest.approx((before, x.mana_castable(60, [12, 12], ["R", "G"], "R")))
    assert (spells["Fresh"][0], spells["Gone"][1]) == (None, None)


def test_neither_version_may_have_an_unknown_card():
    known, unknown = (
        made("Known", One=(36, "{R}"), Mountain=24),
        made("Unknown", One=(36, "{R}"), Mountain=4, Nowhere=20),
    )
    for pair in ((known, unknown), (unknown, known)):
        with pytest.raises(DeckError, match=r"Unknown cannot be compared.*Nowhere"):
            check_comparable(*pair)


def test_two_splashes_are_told_in_the_plural():
    deck = made(One=(32, "{R}"), Two=(2, "{W}"), Three=(2, "{U}"), Mountain=18, Plains=3, Island=3)
    assert sentences.about_splashes(deck, wanted_spells(deck)).startswith("White and blue look like splashes, so")


def test_a_commander_whose_count_is_0_is_no_commander():
    giant = spell("Giant", "{1}{R}", "Legendary Creature")
    wizard = spell("Wizard", "{1}{U}", "Legendary Creature")
    tower = land("Tower", "{T}: Add one mana of any color in your commander's color identity.")
    cards = (
        Card("Giant", 1, "commander", printed=read_facts(read_printed(giant | {"color_identity": ["R"]}))),
        Card("Wizard", 0, "commander", printed=read_facts(read_printed(wizard | {"color_identity": ["U"]}))),
        Card("Tower", 20, printed=read_facts(read_printed(tower))),
    )
    deck = with_card_data(Deck("Swapped", "commander", cards), offline=True)
    assert deck.library[0].produces == "R"
    assert [wanted.card.name for wanted in report_on(deck).commanders] == ["Giant"]
    assert "Wizard" not in sentences.totals(deck)
