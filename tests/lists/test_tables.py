import io
import zipfile

import pytest

from tests.decks.helpers import deck_from_rows, parse, rows_of, totals, warned, workbook
from xlhyper.decks import DeckError, parse_deck

HEADER = ["Count", "Name", "Cost", "Land", "Colors made", "Tags", "Note", "Zone"]
CALCULATOR = [["Deck size", 60], ["Copies", 4], ["Cards seen", 9], ["Chance", 0.49]]
TWO_CARDS = [(4, "Ash, Elder", "main"), (20, "Forest", "main")]


@pytest.mark.parametrize(
    "text",
    [
        'Count,Name\n4,"Ash, Elder"\n20,Forest',
        "Count,Name\n4,Ash, Elder\n20,Forest",
        "Name,Count\nAsh, Elder,4\nForest,20",
        "sep=;\r\nQty;Card\r\n4,00;Ash, Elder\r\n\r\n;\r\n20;Forest\r\n",
        "My deck\t\n\nCARD NAME\tQuantity\nAsh, Elder\t4x\nForest\t2E+01\nTotal\t24",
        "| # | Card |\n|---|---|\n| 4 | Ash, Elder |\n| 20 | Forest |",
        '"Count","Tradelist Count","Name","Foil"\n"4","0","Ash, Elder",""\n"20","9","Forest","foil"',
        'Count,Name,Notes\n4,"Ash, Elder","good\nvery good"\nCount,Name,Notes\n20,Forest,',
        "4;Ash, Elder;ABC\n20;Forest;ABC",
        "Ash, Elder\t4\nForest\t20",
    ],
)
def test_ways_to_save_a_table(text):
    assert rows_of(parse(text)) == TWO_CARDS


@pytest.mark.parametrize(
    "text",
    [
        "Board,Qty,Name,Commander\nmain,9,Forest,\nside,2,Ash,\nmain,1,Elm,True\nmaybe,5,Oak,",
        "Card Name,Quantity,Sideboarded,Commander\nForest,9,No,\nAsh,2,Yes,\nElm,1,No,yes",
        "Quantity,Name,Category\n9,Forest,Land\n2,Ash,Sideboard\n1,Elm,Commander\n5,Oak,Maybeboard",
        "Count,Name\nCommander,\n1,Elm\nLands,\n9,Forest\n,Sideboard (2)\n2,Ash",
    ],
)
def test_zones(text):
    assert totals(parse(text)) == (9, 2, 1)


@pytest.mark.parametrize("row", ["2.5,Ash,", ",Ash,", "n/a,Ash,", "4,,", "-1,Ash,", "1.000,Ash,", "4,Ash,attic"])
def test_a_row_that_gives_no_card_is_reported(row):
    deck = parse(f"Count,Name,Zone\n9,Forest,\n{row}")
    assert deck.main == 9
    assert warned(deck, "Row 3 was left out")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('Count,Name\n4,"Ash\n20,Forest\n', "row 2 opens a quotation mark"),
        ("Count,Name,Tags\n4,Ash, Elder,Ramp", "row 2 has more cells"),
        ("Count,Name,Name\n4,Ash,Elm", "two columns"),
        ("Name,Main,Side\nAsh,4,0\nElm,2,1", "no column named Count"),
        ("Count,Name,Sideboard\n2,Ash,2", "Sideboard column holds counts"),
        ("Count,Cost,Land\n4,R,no\n2,G,no", "no column named Name"),
        ("Ash,3,4\nElm,2,4", "add a header"),
        ("Count,Name\n", "no cards"),
    ],
)
def test_an_ambiguous_table_is_refused(text, cause):
    with pytest.raises(DeckError, match=cause):
        parse(text)


def test_row_numbers_are_not_counts():
    deck = parse("#,Name,CMC\n" + "".join(f"{n},Card {name},3\n" for n, name in enumerate("ABCDEF", 1)), game="magic")
    assert deck.main == 6
    assert warned(deck, "one copy")


def test_a_users_statements():
    rows = [
        HEADER,
        [4.0, "=1+1", "1rg", "no", None, "Ramp, *", "a remark", "main"],
        [None] * 8,
        ["2", "Glade", None, "Yes", "g, r", None, "enters tapped", None],
        [1, "Maze", None, True, "none", None, None, "main"],
        [1, "City", None, None, "any"],
        [3, "Mystery", None, "?", None, None, "fill this in", "sideboard"],
        [1, 1996, 3, False, None, None, None, "commander"],
    ]
    cards = deck_from_rows(rows, "test").cards
    assert [(c.count, c.name, c.zone, c.tags, c.cost, c.land, c.produces, c.note) for c in cards] == [
        (4, "=1+1", "main", ("Ramp", "*"), "{1}{R}{G}", False, "", "a remark"),
        (2, "Glade", "main", (), None, True, "RG", "enters tapped"),
        (1, "Maze", "main", (), None, True, "none", ""),
        (1, "City", "main", (), None, True, "WUBRG", ""),
        (3, "Mystery", "sideboard", (), None, None, "", "fill this in"),
        (1, "1996", "commander", (), "{3}", False, "", ""),
    ]


@pytest.mark.parametrize(
    ("cells", "bad"),
    [(["2 red", "no"], "2 red"), (["", "maybe"], "maybe"), (["", "yes", "purple"], "purple"), (["", "no", "G"], "G")],
)
def test_a_statement_that_cannot_be_used_is_reported(cells, bad):
    assert warned(deck_from_rows([HEADER, [1, "Elm", "G"], [4, "Ash", *cells]], "test"), "Row 3", f'"{bad}"')


@pytest.mark.parametrize("cost", ["3", "$0.25"])
def test_prices_and_mana_values_are_not_costs(cost):
    deck = parse(f"Count,Name,Cost\n4,Ash,{cost}")
    assert deck.cards[0].cost is None
    assert warned(deck, "Cost column")


def test_rows_that_disagree_are_reported():
    deck = deck_from_rows([HEADER, [1, "Glade", "", "yes", "R"], [2, "Glade", "", "yes", "G"]], "test")
    assert [(card.count, card.name, card.produces) for card in deck.cards] == [(3, "Glade", "R")]
    assert warned(deck, "Glade", "disagree")


@pytest.mark.parametrize(
    "rows",
    [
        [["Count", "Name"], [4, "Ash, Elder"], [20, "Forest"]],
        [["My deck"], [], [None, "Card", "Qty"], [None, "Ash, Elder", "4"], [], [None, "Forest", 20.0]],
        [[4, "Ash, Elder"], [20, "Forest"]],
        [["4 Ash, Elder"], ["20 Forest"]],
    ],
)
def test_xlsx(rows):
    deck = parse_deck(workbook(Notes=[["To do"]], Mine=rows), "test")
    assert rows_of(deck) == TWO_CARDS


def test_other_sheets_are_named():
    table = [["Count", "Name"], [60, "Forest"]]
    deck = parse_deck(workbook(Odds=CALCULATOR, Owned=[*table, [2, "Ash"]], Mine=table), "test")
    assert deck.main == 60
    assert warned(deck, '"Mine" was read', "Odds; Owned")


@pytest.mark.parametrize(
    ("sheets", "expected"),
    [
        ({"SIDE": [["Qty", "Card"], [3, "Opt"]], "Burn": [["60 Mountain"]], "Maybe": [["4 Shock"]]}, (60, 3, 0)),
        ({"Main": [[60, "Island"]], "Sideboard (15)": [["Negate", 2], ["Ash", 9], ["Elm", 4]]}, (60, 15, 0)),
        ({"Main": [[60, "Island"]], "Side deck": [["Ash", 2], ["Elm", 1]]}, (60, 3, 0)),
        ({"Commander": [["Brago, King Eternal"]], "The 99": [["99 Island"]]}, (99, 0, 1)),
        ({"Deck": [["1 Elm"], ["99 Island"]], "Commander": [["Count", "Name"], [1, "Elm"]]}, (99, 0, 1)),
        ({"Deck": [["60 Island"]], "Sideboard guide": [["4 Fog"]], "My sideboard": [["2 Opt"]]}, (60, 2, 0)),
        ({"Spells": [["36 Opt"]], "Lands": [["24 Island"]]}, (60, 0, 0)),
        ({"Deck": [["60 Island"], ["SB: 2 Opt"]], "Sideboard": [["2 Opt"]], "Lands": [["60 Island"]]}, (60, 2, 0)),
        ({"Deck": [["60 Island"]], "Commander": [["99 Forest"]], "General": [["Play on Friday"]]}, (60, 0, 0)),
    ],
)
def test_sheets_that_are_named_after_parts_of_the_deck(sheets, expected):
    assert totals(parse_deck(workbook(**sheets), "test")) == expected


@pytest.mark.parametrize(
    "rows",
    [
        CALCULATOR,
        [["Input", "Value"], ["Cards in deck", 40], ["Starters", 12], ["Hand size", 5], ["Wanted", 3]],
        [[99, "Population"], [37, "Successes"], [7, "Sample"], [2, "Turn"]],
        [["Name", "Number"], ["Library", 60], ["Copies", 4], ["Draws", 10]],
        [["N", 40], ["K", 12], ["n", 5], ["k", 3]],
        [["Deck", 60], ["Islands", 12], ["Mountains", 10], ["Hand", 7]],
        [["2 lands", 0.26], ["3 lands", 0.31], ["4 lands", 0.2]],
        [["Name", "Town"], ["Ann", "Leeds"], ["Bo", "York"]],
    ],
)
def test_a_sheet_that_holds_no_deck_is_refused(rows):
    with pytest.raises(DeckError, match="does not look like a decklist"):
        parse_deck(workbook(Mine=rows), "test")


def zipped(name, content):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as package:
        package.writestr(name, content)
    return saved.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: zipped("xl/workbook.xml", bytes(51 * 1024 * 1024)), "unpacks to over 50 MB"),
        (lambda: zipped("word/document.xml", "4 Ash"), "not an .xlsx"),
        (lambda: workbook(Deck=[[4, "Ash"]])[:900], "damaged"),
        (lambda: workbook(Deck=[]), "empty"),
    ],
)
def test_a_bad_workbook_is_refused(make, cause):
    with pytest.raises(DeckError, match=cause):
        parse_deck(make(), "test")
