"""Which cards get their words from card data, and which keep what the user said."""

from dataclasses import replace

import pytest

from tests.decks.helpers import land, looked_up, named, parse, spell
from tests.support.shared import ROOT
from xlhyper.cards.cache import Cache
from xlhyper.decks import Card, Deck, read_deck, with_card_data
from xlhyper.lists.deck_mana import with_mana

FIND = "Search your library for a basic land card, put it onto the battlefield tapped, then shuffle."
CARDS = [
    land("Wilds", f"{{T}}, Sacrifice this land: {FIND}"),
    land("Quay", "This land enters tapped.", "Land — Island Mountain"),
    land("Gate", "This land enters tapped.\n{T}: Add {W} or {U}."),
    spell("Growth", "{1}{G}", text=FIND),
    spell("Cruise", "{7}{U}", text="Draw three cards."),
    spell("Elder", "{1}{G}", "Legendary Creature", "{T}: Add {G}.", color_identity=["G"]),
]
HEADER = "Count,Name,Cost,Land,Colors made,Note\n"


def words(deck):
    return {card.name: card.mana for card in deck.cards}


def again(folder, deck):
    looked_up(folder, "1 Forest", CARDS)
    return with_card_data(deck, cards=folder / "cards.jsonl")


def test_every_zone_gets_the_words_of_this_library(tmp_path):
    deck = looked_up(tmp_path, "Commander: Elder\n9 Forest\nSideboard\n1 Wilds\n1 Island\nMaybeboard\n1 Growth", CARDS)
    assert words(deck) == {
        "Elder": "creature 1G: G",
        "Forest": "G basic",
        "Wilds": "G from basic tapped",
        "Island": "U basic",
        "Growth": "search 1G: G from basic tapped",
    }
    assert all(card.printed and card.from_card_data for card in deck.cards)


def test_trading_the_last_basic_changes_what_finds_it(tmp_path):
    deck = looked_up(tmp_path, "4 Wilds\n4 Growth\n9 Forest\n1 Island", CARDS)
    assert with_mana(deck).cards == deck.cards
    traded = with_mana(replace(deck, cards=(*deck.cards[:3], replace(deck.cards[3], count=0))))
    assert [(card.produces, card.mana) for card in traded.cards[:2]] == [
        ("G", "G from basic tapped"),
        ("", "search 1G: G from basic tapped"),
    ]
    assert words(with_mana(replace(traded, cards=(*traded.cards[:3], deck.cards[3])))) == words(deck)


def test_a_users_table(tmp_path):
    rows = (
        "4,Quay,,yes,RU,foil\n4,Gate,,yes,W,\n4,Homemade,,yes,BG,\n4,Blank,,yes,,\n4,Island,,no,,\n4,Forest,,yes,G,\n"
    )
    deck = looked_up(tmp_path, HEADER + rows + "4,Growth,G,no,,\n4,Cruise,U,no,,\n4,Elder,1G,no,,", CARDS)
    assert words(deck) == {
        "Quay": "UR typed tapped",
        "Gate": "W",
        "Homemade": "BG",
        "Blank": "",
        "Island": "-",
        "Forest": "G basic",
        "Growth": "search G: G from basic tapped",
        "Cruise": "draw U: 3",
        "Elder": "creature 1G: G",
    }
    assert (named(deck, "Quay").caveat, named(deck, "Island").land) == ("foil", False)
    assert named(deck, "Gate").printed and not named(deck, "Gate").from_card_data


def test_a_users_words_and_notes_are_kept(tmp_path):
    cards = (
        Card("Quay", 4, mana="UR fast"),
        Card("Gate", 4, mana="B tapped"),
        Card("Elder", 4, cost="{G}", mana="rock 1: C"),
        Card("Growth", 4, cost="{1}{G}", note="try this"),
    )
    deck = again(tmp_path, again(tmp_path, Deck("test", "magic", cards)))
    assert list(words(deck).values()) == ["UR fast", "B tapped", "rock 1: C", ""]
    assert named(deck, "Gate").produces == "B"
    assert named(deck, "Growth").caveat == "try this; has no land to find in this deck"


def test_words_that_replace_ours_are_kept_with_no_more_ado(tmp_path):
    deck = looked_up(tmp_path, "4 Wilds\n9 Forest", CARDS)
    wilds = replace(deck.cards[0], mana="B tapped")
    wilds = again(tmp_path, replace(deck, cards=(wilds, deck.cards[1]))).cards[0]
    assert (wilds.mana, wilds.produces, wilds.from_card_data) == ("B tapped", "B", False)
    assert again(tmp_path, replace(deck, cards=(replace(wilds, mana=""), deck.cards[1]))).cards == deck.cards


@pytest.mark.parametrize(("cached", "mana"), [(False, "WU"), (True, "WU tapped")])
def test_a_table_that_states_everything_waits_for_nobody(tmp_path, scryfall, cached, mana):
    if cached:
        Cache().put("Gate", looked_up(tmp_path, "1 Gate", CARDS).cards[0].printed)
    deck = with_card_data(parse(HEADER + "56,Gate,,yes,WU,\n4,Growth,1G,no,,"))
    assert (deck.cards[0].mana, deck.warnings, scryfall.requests) == (mana, (), [])


@pytest.mark.parametrize("file", ["red-green.txt", "five-color-commander.txt"])
def test_the_examples_have_tapped_lands_and_ramp(file):
    deck = read_deck(ROOT / "examples" / file, cards=ROOT / "examples/cards.jsonl")
    assert any(card.land and card.mana.endswith("tapped") for card in deck.library)
    assert any(card.mana.startswith("creature") for card in deck.library)
