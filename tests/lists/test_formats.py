"""A list gets the rules of its format, whether it names one or only has the shape of one."""

import json
from math import comb

import pytest

import xlhyper as x
from tests.decks.helpers import parse, singles, totals, warned
from tests.support.books import cached
from tests.support.shared import SHARED, needs_shared
from xlhyper.cli import main
from xlhyper.decks import with_card_data

LED = "Commander\n1 Omnath, Locus of Mana\n\nDeck\n62 Grizzly Bears\n37 Forest\n"
SIXTY = "36 Grizzly Bears\n24 Forest\n"
OATH = "Commander\n1 Garruk Wildspeaker\n1 Giant Growth\n\nDeck\n1 Grizzly Bears\n57 Forest\n"
NO_FREE_MULLIGAN = "Duel Commander rules: no free mulligan, and no draw on turn 1 if you start."
MEREN = "1 Meren of Clan Nel Toth\n"
SPELLS = "1 Duress\n1 Giant Growth\n1 Grizzly Bears\n"


@pytest.mark.parametrize(
    "name",
    ["Duel Commander", "Standard", "pioneer", "MODERN", "Legacy", "Vintage", "Pauper", "Limited", "Draft", "Sealed"],
)
def test_formats_for_two_players_have_no_free_mulligan_and_no_first_draw(name):
    assert x.cards_seen(3, "play", name) == 9
    assert x.land_drops(99, 37, 3, game=name) == x.land_drops(99, 37, 3, game="magic")
    assert x.list_castable(LED, "Omnath, Locus of Mana", game=name) == pytest.approx(x.land_drops(99, 37, 3))


def test_oathbreaker_is_played_by_several():
    assert x.cards_seen(3, "play", "Oathbreaker") == 10
    assert x.land_drops(58, 24, 3, game="Oathbreaker") == x.land_drops(58, 24, 3, game="commander")
    deck = parse(OATH)
    assert (deck.format, deck.game, totals(deck)) == ("oathbreaker", "commander", (58, 0, 2))
    assert x.list_cards(OATH)[2][1:5] == ["Giant Growth", "Instant", "{G}", 5], "a turn after Garruk"


@pytest.mark.parametrize(
    ("text", "game"),
    [(OATH, "Oathbreaker"), (f"{SPELLS}57 Forest", "Oathbreaker"), (f"{SPELLS}97 Forest", "Canadian Highlander")],
)
def test_a_format_of_another_size_is_named_above_the_headline(text, game):
    deck = with_card_data(parse(text, game=game), offline=True)
    subtitle = x.list_report(deck, "list")[1][1]
    assert f"{game} rules" in subtitle and "Check the list" not in subtitle
    assert ("Which card is your commander?" in subtitle) == (deck.main == 60)


def as_json(**about):
    boards = {"commanders": [{"quantity": 1, "name": "Omnath, Locus of Mana"}], "mainboard": {"Forest": 99}}
    return json.dumps({"name": "Mine", **about, **boards})


@pytest.mark.parametrize(
    "text",
    [
        f"Format: Duel Commander\n{LED}",
        f"// FORMAT : duel commander\n{LED}",
        f"{LED}\nformat = Duel",
        f"Duel Commander\n\n{LED}",
        f"Omnath (Duel Commander, 2nd place)\n{LED}",
        f"// Green for Duel-Commander\n{LED}",
        f"About\nName Omnath Duel Commander\n\n{LED}",
        f"---\nformat: 'Duel Commander'\n---\n{LED}",
        "Format:,Duel Commander\nCount,Name,Zone\n1,Omnath,commander\n99,Forest,main",
        as_json(format="duelCommander"),
        as_json(deckFormat=12),
        '<cockatrice_deck><format>duel</format><zone name="main"><card number="99" name="Forest"/></zone>'
        '<zone name="side"><card number="1" name="Omnath, Locus of Mana"/></zone></cockatrice_deck>',
    ],
    ids=range(12),
)
def test_a_list_that_names_its_format_gets_it(text):
    deck = parse(text)
    assert (deck.format, deck.game, totals(deck)) == ("duel commander", "magic", (99, 0, 1))
    assert parse(text, game="commander").game == "commander"


@pytest.mark.parametrize(
    ("text", "game", "format"),
    [
        (f"Format: Pauper\n{SIXTY}", "magic", "pauper"),
        (f"Format: Commander\n{SIXTY}", "magic", ""),
        (f"Format: Standard\n{LED}", "commander", ""),
        (f"Name: Goblin Brawl\n{LED}", "commander", ""),
        (f"Name: A Wizard's Duel\n{LED}", "commander", ""),
        (f"Name: Pauper Commander Bears\n{LED}", "commander", ""),
        (f"Name: Draft 2\n{SIXTY}", "magic", ""),
        (f"Format: Canadian Highlander\n{MEREN}{SPELLS}96 Forest", "magic", "canadian highlander"),
        ("Format: Standard\nPokémon: 4\n4 Dreepy TWM 128\nEnergy: 56\n56 Psychic Energy SVE 5", "pokemon", ""),
    ],
    ids=range(9),
)
def test_but_only_where_its_cards_agree(text, game, format):
    deck = parse(text)
    assert (deck.game, deck.format) == (game, format)


def test_another_games_standard_does_not_get_magics_rules():
    with pytest.raises(x.FormulaError, match="looks like Pokémon"):
        x.list_odds("Pokémon: 4\n4 Dreepy TWM 128\nEnergy: 56\n56 Psychic Energy SVE 5", "Dreepy", 1, game="Standard")


def test_the_rules_stand_beside_the_headline_and_outlive_every_copy(tmp_path, capsys):
    listed = f"Format: Duel Commander\n{LED}"
    assert NO_FREE_MULLIGAN in x.list_report(listed, "list")[1][1]
    assert x.list_castable(x.list_cards(listed)) == x.list_castable(listed) != x.list_castable(LED)
    (tmp_path / "deck.txt").write_text(LED)
    main(["deck", str(tmp_path / "deck.txt"), "--game", "Duel Commander", "-o", str(tmp_path / "portable.xlsx")])
    assert capsys.readouterr().out.splitlines()[1] == NO_FREE_MULLIGAN
    assert NO_FREE_MULLIGAN in cached((tmp_path / "portable.xlsx").read_bytes())["Deck"][1][1]
    assert x.read_deck(tmp_path / "portable.xlsx").format == "duel commander"


@pytest.mark.parametrize(("cards", "game"), [(97, "magic"), (98, "commander"), (99, "commander"), (100, "commander")])
def test_about_a_hundred_singles_are_commander(cards, game):
    deck = parse(singles(60) + f"{cards - 60} Forest")
    assert (deck.game, totals(deck)) == (game, (cards, 0, 0))
    assert parse(singles(59) + f"{cards - 89} Forest\n30 Relentless Rats").game == game
    assert parse(f"{cards - 40} Grizzly Bears\n40 Forest").game == "magic"


def test_a_limited_deck_of_40_and_20_more():
    listed = "23 Shock\n17 Mountain\n\n20 Opt"
    assert totals(parse(listed, game="Sealed")) == totals(parse(f"Draft\n{listed}")) == (40, 20, 0)


def test_they_draw_on_turn_1():
    assert x.list_odds(f"{SPELLS}96 Forest", "Duress", 1) == pytest.approx(1 - comb(98, 8) / comb(99, 8))


@pytest.mark.parametrize(
    ("lines", "commanders"),
    [
        (["1 Duress", MEREN, "1 Giant Growth"], ["Meren of Clan Nel Toth"]),
        (["1 Duress", MEREN, "1 Omnath, Locus of Mana"], ["Meren of Clan Nel Toth"]),
        ([MEREN, "1 Duress", "1 Glissa Sunslayer"], ["Meren of Clan Nel Toth"]),
        (["1 Duress", "1 Glissa Sunslayer", "LANDS", MEREN], ["Meren of Clan Nel Toth"]),
        (["1 Belbe, Corrupted Observer", "LANDS", "1 Putrefy", MEREN], ["Meren of Clan Nel Toth"]),
        (["1 Duress", "1 Lord Windgrace", "1 Shock"], ["Lord Windgrace"]),
        (["1 Tymna the Weaver", "1 Thrasios, Triton Hero", "1 Opt"], ["Tymna the Weaver", "Thrasios, Triton Hero"]),
        (["1 Duress", MEREN, "1 Glissa Sunslayer"], []),
        (["1 Glissa Sunslayer", "1 Duress", "LANDS", "1 Duskwatch Recruiter", MEREN], []),
        (["1 Omnath, Locus of Mana", "1 Duress", MEREN, "1 Glissa Sunslayer"], []),
        (["1 Newest Legend", MEREN, "1 Duress"], []),
        (["1 Opt", "1 Tymna the Weaver", "1 Atraxa, Grand Unifier", "1 Thrasios, Triton Hero"], []),
    ],
)
def test_the_commander_among_a_hundred(lines, commanders):
    lines = lines if "LANDS" in lines else [*lines, "LANDS"]
    text = "\n".join(map(str.strip, lines)).replace("LANDS", f"{101 - len(lines)} Forest")
    deck = parse(text)
    assert [card.name for card in deck.cards if card.zone == "commander"] == commanders
    assert (deck.game, deck.main) == ("commander", 100 - len(commanders))
    assert warned(deck, "Taken as the commander", *commanders) == bool(commanders)
    assert ("Which card is your commander?" in x.list_report(text, "list")[1][1]) == (not commanders)


@needs_shared
def test_precons_with_their_headings_removed():
    for file in (SHARED / "precons").glob("*.txt"):
        text = file.read_text(encoding="utf-8")
        bare = parse("\n".join(line for line in text.splitlines() if line[:1].isdigit()))
        assert with_card_data(bare, offline=True).cards == with_card_data(parse(text), offline=True).cards, file.name
