"""Real cards, whose text lives outside the project.

most_played.tsv has the 150 most played lands and ramp, model-labelled against their text: the words that each has
beside LIBRARY and COMMANDER, and which way its caveats bend the figures.
"""

import csv
import gzip
import re
from dataclasses import replace
from pathlib import Path

import pytest

from tests.support.shared import SHARED, needs_shared, real_cards
from xlhyper.cards import table
from xlhyper.cards.lookup import Found
from xlhyper.cards.matcher import Matcher
from xlhyper.decks import Card, Deck, parse_deck, read_deck, with_card_data
from xlhyper.lists.card_data import filled_in
from xlhyper.lists.deck_mana import with_mana
from xlhyper.notation.mana_words import read_source

pytestmark = needs_shared

LIBRARY = ("Plains", "Island", "Swamp", "Mountain", "Forest", "Steam Vents", "Savai Triome")
COMMANDER = "Brago, King Eternal"


@pytest.fixture(scope="module")
def cards():
    """Every card, as read in the sideboard of one deck."""
    printed = real_cards()
    places = [
        *((name, "sideboard") for name in printed),
        *((name, "main") for name in LIBRARY),
        (COMMANDER, "commander"),
    ]
    listed = tuple(Card(name, 1, zone, printed=printed[name]) for name, zone in places)
    read = with_mana(Deck("Every card", "commander", listed)).cards
    return {card.printed.faces[0].name: card for card in read} | {card.name: card for card in read}


def test_the_table_is_current():
    made = gzip.decompress(table.written(real_cards().values()))
    assert made == gzip.decompress(table.FILE.read_bytes()), "run: python -m tools.card_table"


def test_the_table_gives_back_what_was_read():
    some = [card for card in real_cards().values() if card.land or card.spell.spell or card.when_cheap]
    found = table.find([card.name for card in some])
    assert [card.name for card in some if found[card.name] != table.without_text(card)] == []


def without_text(deck):
    return [replace(card, printed=card.printed and table.without_text(card.printed)) for card in deck.cards]


def test_real_lists_get_the_same_from_the_table_as_from_rules_text():
    files = [*(SHARED / "winners").glob("*.txt"), *(SHARED / "decklists").iterdir()]
    decks = [parse_deck(file.read_bytes(), "") for file in files if file.name != "expected.json"]
    matcher = Matcher(card.name for deck in decks for card in deck.cards)
    for card in real_cards().values():
        matcher.offer(card)
    found = Found(matcher.found)
    assert len(decks) >= 86
    for deck in decks:
        ours, read = with_card_data(deck, offline=True), filled_in(deck, lambda *_: found)
        assert without_text(ours) == without_text(read)


def rows(path, **options):
    return list(csv.DictReader(path.read_text(encoding="utf-8").splitlines(), **options))


def test_the_most_played_cards_have_their_labels(cards):
    labels = rows(Path(__file__).with_name("most_played.tsv"), delimiter="\t")
    assert len(labels) == 300
    for label in labels:
        card = cards[label["name"]]
        effects = " ".join(sorted({caveat.effect.name.lower() for caveat in card.caveats}))
        assert {"name": label["name"], "mana": card.mana, "effects": effects or "-"} == label


@pytest.mark.parametrize(("group", "share"), [("land", 0.95), ("ramp", 0.72)])
def test_most_of_what_is_played_gets_words(cards, group, share):
    played = [row for row in rows(SHARED / "cards/most_played.csv") if row["group"] == group]
    copies = [(cards[row["name"]], float(row["copies_per_100_decks"])) for row in played]
    counted = sum(number for card, number in copies if not re.fullmatch("|none|draw.*", card.mana))
    assert counted >= share * sum(number for _, number in copies)
    assert [card.name for card, _ in copies if not (card.mana or card.caveats)] == []


def test_the_formulas_take_every_cards_words(cards):
    assert len(cards) > 34_000
    for card in cards.values():
        source = read_source(card.mana) if card.mana or card.land else None
        if card.land:
            assert all(face.colors <= set(card.produces) for face in source.faces), card.name


def played_cards(folder):
    return [read_deck(file, offline=True).played for file in (SHARED / folder).glob("*.txt")]


def test_at_most_one_winner_in_five_has_a_land_that_is_not_counted_in_full():
    has_one = [any(card.land and card.caveats for card in cards) for cards in played_cards("winners")]
    assert 0 < sum(has_one) <= len(has_one) / 5
