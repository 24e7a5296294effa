import base64
import json
import textwrap

import pytest

from tests.decks.helpers import copies, named, parse, rows_of, totals, warned
from xlhyper.decks import DeckError


def entry(name, count=1, **more):
    return {"quantity": count, "card": {"name": name}, **more}


def board(*entries):
    return {"count": len(entries), "cards": {f"id{n}": card for n, card in enumerate(entries)}}


MOXFIELD = {
    "name": "Pond",
    "main": {"name": "Elm", "cmc": 3},
    "boards": {
        "mainboard": board(entry("Forest", 98), entry("Ash")),
        "commanders": board(entry("Elm")),
        "sideboard": board(entry("Oak", 2)),
        "maybeboard": board(entry("Yew")),
        "planes": board(entry("Moon")),
        "tokens": board(entry("Frog")),
    },
    "authorTags": {"Ash": ["!Ramp"]},
}
ARCHIDEKT = {
    "name": "Pond",
    "categories": [{"name": "Cuts", "includedInDeck": False}, {"name": "Commander", "isPremier": True}],
    "cards": [
        entry("Forest", 98, categories=None),
        entry("Ash", categories=["Ramp", "Cuts"]),
        entry("Elm", categories=["Commander"]),
        entry("Oak", 2, categories=["Sideboard"]),
        entry("Yew", categories=["Cuts"]),
    ],
}
MTGJSON = {
    "meta": {"version": "5"},
    "data": {
        "name": "Pond",
        "commander": [{"count": 1, "name": "Elm"}],
        "displayCommander": [{"count": 1, "name": "Elm"}],
        "mainBoard": [{"count": 99, "name": "Forest"}],
        "sideBoard": [{"count": 2, "name": "Oak"}],
        "sealedProductUuids": ["a"],
        "tokens": [{"count": 1, "name": "Frog"}],
    },
}
SCRYFALL = {
    "name": "Pond",
    "sections": {"primary": ["commanders", "nonlands"], "secondary": ["lands", "outside"]},
    "entries": {
        "commanders": [{"count": 1, "card_digest": {"name": "Elm"}}],
        "lands": [{"count": 99, "card_digest": {"name": "Forest"}}, {"count": 1, "raw_text": "", "card_digest": None}],
        "outside": [{"count": 2, "card_digest": {"name": "Oak"}}],
    },
}
PLAIN = {"name": "Pond", "commander": ["Elm"], "main": {"Forest": 99}, "side": {"Oak": 2}}


@pytest.mark.parametrize("data", [MOXFIELD, ARCHIDEKT, MTGJSON, SCRYFALL, PLAIN, [MOXFIELD, MOXFIELD]])
def test_json(data):
    deck = parse(json.dumps(data, indent=1))
    assert (deck.name, deck.game, totals(deck)) == ("Pond", "commander", (99, 2, 1))
    assert warned(deck, "left out") == isinstance(data, list)


@pytest.mark.parametrize(
    "data",
    [
        {"Deck": {"MainBoard": [{"QTY": "60", "card_name": "Island"}], "Side": [{"Copies": 2, "Card": "Opt"}]}},
        {"Cards": [{"Quantity": 60, "Name": "Island"}, {"Quantity": 2, "Name": "Opt", "Board": "side"}]},
        {
            "main_deck": [{"qty": "60", "card_attributes": {"card_name": "Island"}}],
            "sideboard_deck": [{"qty": "2", "card_attributes": {"card_name": "Opt"}}],
        },
        {"main": [{"count": 60, "raw_text": "60x Island (DOM) 254"}], "side": [{"count": 2, "raw_text": "Opt"}]},
        {"main": ["60 Island"], "side": ["Opt", "Opt"]},
        ["60 Island", "SB: 2 Opt"],
    ],
)
def test_ways_to_spell_a_card_in_json(data):
    assert rows_of(parse(json.dumps(data))) == [(60, "Island", "main"), (2, "Opt", "sideboard")]


def test_json_pasted_from_a_chat():
    assert parse(f"// Mine\n```json\n{json.dumps(PLAIN)}\n```\n").main == 99


def test_tags_in_json():
    assert named(parse(json.dumps(MOXFIELD)), "Ash").tags == ("Ramp",)
    assert named(parse(json.dumps(ARCHIDEKT)), "Ash").tags == ("Ramp", "Cuts")


def test_star_wars_json():
    card = {"id": "ABC_001", "count": 1}
    cards = [{"id": f"ABC_{n}", "count": 2} for n in range(100, 125)]
    deck = parse(json.dumps({"metadata": {"name": "Wings"}, "leader": card, "base": card, "deck": cards}))
    assert (deck.name, deck.game, deck.main) == ("Wings", "starwars", 50)


def test_what_json_cannot_place_is_reported():
    deck = parse(json.dumps({"main": [entry("Ash", 4), entry("Elm", "some"), {"count": 2}], "attic": [entry("Oak")]}))
    assert rows_of(deck) == [(4, "Ash", "main")]
    assert warned(deck, "no count") and warned(deck, "no card name") and warned(deck, "attic")


def ydke(*zones):
    packed = (b"".join(passcode.to_bytes(4, "little") for passcode in zone) for zone in zones)
    return "ydke://" + "".join(base64.b64encode(part).decode() + "!" for part in packed)


CODE = ydke([11] * 39 + [89631139], [33], [11, 44])


@pytest.mark.parametrize("text", [CODE, f'My deck:\n"{CODE}"\n', textwrap.fill(CODE, 60), CODE.replace("=", "%3D")])
def test_ydke(text):
    assert rows_of(parse(text)) == [
        *((39, "11", "main"), (1, "Blue-Eyes White Dragon", "main"), (1, "33", "extra")),
        *((1, "11", "sideboard"), (1, "44", "sideboard")),
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (CODE[:50], "cut short"),
        (CODE[:20] + CODE[24:], "damaged"),
        (json.dumps(MOXFIELD)[:90], "damaged at line 1"),
        ('{"a": ' * 5000, "damaged"),
        ('{"name": "Ash"}\n{"name": "Elm"}', "--cards"),
        ('{"main": [{"id": 7, "count": 4}]}', "no card name"),
    ],
    ids=lambda value: value[:15],
)
def test_a_bad_export_is_refused(text, cause):
    with pytest.raises(DeckError, match=cause):
        parse(text)


def test_hearthstone_keeps_a_band_out_of_the_library():
    text = "### Pond\n# Class: Mage\n#\n" + copies(29, 2, "# {count}x ({n}) {name}")
    deck = parse(
        text + "# 1x (4) Band Manager\n#   1x (2) Drummer\n#\n" + "AAEC" * 10 + "\n# To use this deck, copy it"
    )
    assert (deck.name, deck.game, totals(deck), deck.warnings) == ("Pond", "hearthstone", (30, 1, 0), ())


def test_marvel_snap():
    deck = parse(copies(12, 1, "# (3) {name}") + "#\n" + "eyJD" * 10)
    assert (deck.game, deck.main, deck.warnings) == ("snap", 12, ())
