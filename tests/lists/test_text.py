import pytest

from tests.decks.helpers import named, parse, rows_of, singles, totals, warned
from xlhyper.decks import Card, DeckError
from xlhyper.lists.reader import read_pasted


@pytest.mark.parametrize(
    "line",
    [
        "4 Cinder Quip",
        "4x Cinder Quip",
        "4X Cinder Quip",
        "4 x Cinder Quip",
        "4× Cinder Quip",
        "x4 Cinder Quip",
        "Cinder Quip x4",
        "Cinder Quip (x4)",
        "  4\tCinder\xa0 Quip ",
        "- 4 Cinder Quip",
        '"4 Cinder Quip",,',
        "\x1b[31m4 Cinder Quip\x1b[0m",
        "4 Cinder Quip (ABC) 12",
        "4 Cinder Quip (PLST) ABC-12 *F*",
        "4 Cinder Quip (abc) 12★",
        "4x Cinder Quip (000) *F*",
        "4 Cinder Quip <borderless> [ABC] (F)",
        "4 Cinder Quip|ABC|2",
        "4 [ABC:12*] Cinder Quip",
        "4 [ABC#12] Cinder Quip # the best one",
        "4 [] Cinder Quip",
        "[ ] [ ] [x] [ ]  Cinder Quip",
        "☐☐☐☐ Cinder Quip",
        "- [ ] 4 Cinder Quip",
        "4&nbsp;Cinder Quip",
    ],
)
def test_ways_to_write_a_line(line):
    deck = parse(f"{line}\n56 Forest")
    assert (deck.cards, deck.warnings) == ((Card("Cinder Quip", 4), Card("Forest", 56)), ())


@pytest.mark.parametrize(
    "name",
    ["=1+1", "*", "X Marks It", "Xorn Tamer", "1996 Champion", "Ebb // Flow", 'Bo "Tin" Ash', "Ward: Red",
     "Odd Hat (Not That One)", "Hakon, Selfless Commander", "+2 Club"],
)  # fmt: skip
def test_names_stay_whole(name):
    assert rows_of(parse(f"2 {name}")) == [(2, name, "main")]


@pytest.mark.parametrize(
    ("line", "zone", "tags"),
    [
        ("1 Ash (ABC) 5 *F* #!Card Draw #Ramp #ramp", "main", ("Card Draw", "Ramp")),
        ("1x Ash (abc) 5 [Tokens,Draw] ^Have,#37d67a^", "main", ("Tokens", "Draw", "Have")),
        ("1x Ash (abc) 5 [Commander{top}]", "commander", ()),
        ("1x Ash (abc) 5 [Maybeboard{noDeck}{noPrice},Ramp]", "maybeboard", ("Ramp",)),
        ("1x Ash (abc) 5 [Upgrades{noDeck},Land]", "maybeboard", ("Upgrades", "Land")),
        ("1x Ash (abc) 5 [Ramp,Upgrades{noDeck}]", "main", ("Ramp", "Upgrades")),
        ("1x Ash (abc) 5 [Sideboard]", "sideboard", ()),
        ("1x Ash (abc) 5 [General]", "main", ("General",)),
        ("1x Ash (ABC) *F* *CMDR*", "commander", ()),
        ("1 Ash # !Commander", "commander", ()),
        ("Commander: Ash", "commander", ()),
        ("SB:  1 [ABC] Ash", "sideboard", ()),
    ],
)
def test_tags_and_zones_on_a_line(line, zone, tags):
    assert parse(f"{line}\n9 Forest").cards[0] == Card("Ash", 1, zone, tags)


@pytest.mark.parametrize(
    "heading",
    ["Sideboard", "SIDEBOARD:", "Sideboard (2)", "// Sideboard", "//2 Sideboard", "[Sideboard]", "# Side",
     "** Sideboard **", "Sideboard: 2", "2 sideboard cards", "Réserve", "Sideboard (2/15):", "Side [2 of 15]",
     "2 card sideboard", "サイドボード", "사이드보드", "Сайдборд", "备牌"],
)  # fmt: skip
def test_sideboard_headings(heading):
    deck = parse(f"60 Forest\n{heading}\n2 Ash")
    assert (rows_of(deck), deck.warnings) == ([(60, "Forest", "main"), (2, "Ash", "sideboard")], ())


def test_arena_lists_a_companion_twice():
    deck = parse("About\nName Sky\n\nCompanion\n1 Yak\n\nDeck\n3 Yak\n57 Forest\n\nSideboard\n1 Yak\n14 Ash")
    assert rows_of(deck) == [
        (1, "Yak", "companion"),
        (3, "Yak", "main"),
        (57, "Forest", "main"),
        (14, "Ash", "sideboard"),
    ]
    assert (deck.name, totals(deck), deck.warnings) == ("Sky", (60, 15, 0), ())


@pytest.mark.parametrize(
    "text",
    [
        "[metadata]\nName=Elves\nDeck Type=x\n[Main]\n60 Forest|ABC\n[Sideboard]\n2 Ash|ABC\n[Planes]\n1 Moon",
        "NAME:Elves\n60 [A:1] Forest\nSB: 2 [A:2] Ash\nLAYOUT MAIN:(1,1)" + "([A:1])," * 200,
        "// NAME : Elves\n// FORMAT :\n   60 [ABC] Forest\nSB:  2 [ABC] Ash",
    ],
    ids=["Forge", "XMage", "MWS"],
)
def test_clients(text):
    deck = parse(text)
    assert (deck.name, totals(deck), deck.warnings) == ("Elves", (60, 2, 0), ())


@pytest.mark.parametrize(
    ("blocks", "expected"),
    [
        ([60, 15], (60, 15, 0)),
        ([61, 3], (61, 3, 0)),
        ([80, 15], (80, 15, 0)),
        ([24, 20, 16, 15], (60, 15, 0)),
        ([60, 8, 7], (60, 15, 0)),
        ([40, 28], (40, 28, 0)),
        ([39, 28], (67, 0, 0)),
        ([42, 28], (42, 28, 0)),
        ([43, 28], (71, 0, 0)),
        ([40, 21], (61, 0, 0)),
        ([60, 16], (76, 0, 0)),
        ([99, 10], (99, 10, 0)),
        ([45, 15], (60, 0, 0)),
        ([40, 20], (60, 0, 0)),
        ([17, 16, 7], (40, 0, 0)),
        ([85, 15], (100, 0, 0)),
        ([62, 37], (99, 0, 0)),
        ([99, 1], (99, 0, 1)),
        ([1, 62, 37], (99, 0, 1)),
        ([98, 2], (98, 0, 2)),
        ([59, 1], (59, 0, 1)),
    ],
)
def test_what_a_blank_line_means(blocks, expected):
    deck = parse("\n".join(singles(count, f"Block {'ABCD'[n]}") for n, count in enumerate(blocks)))
    assert totals(deck) == expected
    assert warned(deck, "aken as the") == (expected[0] != sum(blocks))


def test_a_lone_last_card_is_no_commander_in_a_deck_of_playsets():
    assert totals(parse("4 Ash\n55 Forest\n\n1 Elm")) == (60, 0, 0)


def test_an_odd_size_with_blank_lines_is_doubted():
    assert warned(parse("58 Forest\n\n15 Ash"), "73", "Sideboard")


def test_a_commander_after_a_labelled_sideboard():
    deck = parse("99 Forest\n\nSIDEBOARD:\n3 Ash\n\n1 Elm")
    assert (totals(deck), named(deck, "Elm").zone) == ((99, 3, 1), "commander")


@pytest.mark.parametrize("after", ["\n", "Deck\n", "Lands (99)\n"])
def test_the_commander_section_ends(after):
    assert totals(parse(f"Commander\n1 Elm\n{after}99 Forest")) == (99, 0, 1)


def test_headings_become_tags():
    deck = parse("Ramp (5)\n4 Ash\n1 Elm\n\nDraw:\n2 Oak\n\n24 LANDS\n24 Forest\n\n29 Yew")
    assert [card.tags for card in deck.cards] == [("Ramp",), ("Ramp",), ("Draw",), ("LANDS",), ()]
    assert (deck.main, len(deck.warnings)) == (60, 1)
    assert warned(deck, "line 8 (24 LANDS)")


def test_counted_types_with_no_cards_below_are_cards():
    assert rows_of(parse("30 Lands\n30 Spells")) == [(30, "Lands", "main"), (30, "Spells", "main")]


def test_cards_that_are_named_like_zones():
    assert parse("1 Acquire\n1 Conspiracy\n1 Ash\n[Conspiracy]\n1 Elm").main == 3


def test_a_line_of_near_misses_is_read_to_the_end():
    name = "Ash" + " (AB) 1111" * 45 + " !"
    assert rows_of(parse(f"1 {name}")) == [(1, name, "main")]


@pytest.mark.parametrize(("before", "expected"), [(60, (60, 12, 0)), (50, (60, 2, 0))])
def test_a_group_after_the_sideboard(before, expected):
    deck = parse(f"{before} Forest\n\nSideboard\n2 Ash\n\nSorceries\n10 Elm")
    assert totals(deck) == expected
    assert warned(deck, "Line 6", "Sorceries")


@pytest.mark.parametrize("line", ["what else?", "2.5 Ash", "-1 Ash", "4", "0 Ash", "1. Ash", "4 " + "a" * 600])
def test_a_line_that_gives_no_card_is_reported(line):
    deck = parse(f"4 Elm\n{line}\n20 Forest")
    assert deck.main == 24
    assert warned(deck, "Line 2 was left out", line[:20])


def test_a_wrong_total_is_reported():
    assert warned(parse("56 Forest\nTotal: 60"), "Line 2", "56")
    assert parse("60 cards\n60 Forest").warnings == ()


def test_names_with_no_counts():
    deck = parse(singles(12).replace("1 ", "") + "8 Forest")
    assert deck.main == 20
    assert warned(deck, "12 lines have no count")


def test_counts_at_the_end():
    assert rows_of(parse("Ash 4\nElm (2)\nForest: 20")) == [
        (4, "Ash", "main"),
        (2, "Elm", "main"),
        (20, "Forest", "main"),
    ]


def test_counts_that_follow_a_bracket():
    deck = parse("Ash (Deep Form) 4\nAsh 3\nElm (red): 2\nOak (OP01-016) (3)", game="other")
    assert [(card.count, card.name) for card in deck.cards] == [
        *((4, "Ash (Deep Form)"), (3, "Ash"), (2, "Elm (red)"), (3, "Oak (OP01-016)"))
    ]


@pytest.mark.parametrize(
    "text",
    [
        "4 Opt, 4 Uro, Titan of Nature's Wrath, 52 Island, Sideboard: 2 Negate",
        "4x Opt; 4x Uro, Titan of Nature's Wrath; 52x Island; SB: 2x Negate",
        "Deck 4 Opt (XLN) 65 4 Uro, Titan of Nature's Wrath (THB) 229 52 Island Sideboard 2 Negate",
        "Opt x4 / Uro, Titan of Nature's Wrath x4 / Island x52\nSideboard\nNegate x2",
        "4 Opt\n4 Uro, Titan of Nature&apos;s Wrath\n52 Island\n\n2 Negate",
        "Count;Name\n4;Opt\n4;Uro&#44; Titan of Nature&#x27;s Wrath\n52;Island\n\n2;Negate",
        '{"main": {"Opt": 4, "Uro, Titan of Nature&amp;#39;s Wrath": 4, "Island": 52}, "side": {"Negate": 2}}',
    ],
)
def test_a_list_from_a_chat_or_a_web_page(text):
    assert rows_of(parse(text)) == [
        *((4, "Opt", "main"), (4, "Uro, Titan of Nature's Wrath", "main"), (52, "Island", "main")),
        (2, "Negate", "sideboard"),
    ]


def test_cards_that_share_a_line_keep_its_number():
    listing = read_pasted("// Mine\n4 Opt 4 Shock 4 Negate 48 Island\nwhat?\n2 Duress")
    assert [card.place for card in listing.cards] == [*["Line 2"] * 4, "Line 4"]
    assert listing.left_out[0].startswith("Line 3")


def test_near_misses_under_a_picklist_are_read_to_the_end():
    assert warned(parse("[ ] Opt\n" + "AB 111, " * 60 + "!"), "Line 2 was left out")


def test_a_remark_is_no_second_card():
    assert parse("4 Opt # or 2 Shock, 2 Negate\n4 Duress\n52 Island").main == 60
    assert parse("4 Salt&nothing\n56 Island").cards[0].name == "Salt&nothing"


def test_spellings_of_a_card_are_merged():
    assert parse("1 Éowyn’s Ride #a\n2 eowyn's ride #b").cards == (Card("Éowyn’s Ride", 3, "main", ("a", "b")),)


@pytest.mark.parametrize(
    "text",
    [
        "Pokémon: 2\n2 Voltmouse ex ABC 1\n1 Voltmouse ex PR-AB 66 PH\n\nEnergy: 1\n57 Fire Energy SVE 2",
        "Pokémon (3)\n3 Voltmouse ex ABC 1\n\nEnergy (9)\n57 Fire Energy 2\n\nTotal Cards: 60",
        "##Pokémon - 3\n\n* 3 Voltmouse ex ABC TG01\n\n##Energy - 9\n\n* 57 Fire Energy Energy 2",
    ],
)
def test_pokemon(text):
    deck = parse(text)
    assert (deck.game, deck.warnings) == ("pokemon", ())
    assert [(card.count, card.name, card.tags, card.land) for card in deck.cards] == [
        (3, "Voltmouse ex", ("Pokémon",), False),
        (57, "Fire Energy", ("Energy",), False),
    ]


def test_ydk():
    deck = parse("#created by me\n#main\n011\n11\n22\nwhat\n#extra\n33\n!side\n11")
    assert rows_of(deck) == [(2, "11", "main"), (1, "22", "main"), (1, "33", "extra"), (1, "11", "sideboard")]
    assert deck.game == "yugioh"
    assert warned(deck, "Line 6")


def test_yugioh_by_name():
    deck = parse("Main Deck:\n3 Pale Dragon\nExtra Deck:\n1 Twin Dragon\nSide Deck:\n2 Pit")
    assert (deck.game, totals(deck)) == ("yugioh", (3, 2, 0))


def test_lorcana_is_told_by_its_names():
    text = "4 Ulf - Mime\n4 Otto - Cook\n2 Food Fight!"
    assert parse(text).game == "lorcana"
    assert parse(text + "\n9 Island").game == "magic"


def test_prose_is_refused():
    with pytest.raises(DeckError, match="Line 1"):
        parse("Dear Sam,\nhere is my deck.")
