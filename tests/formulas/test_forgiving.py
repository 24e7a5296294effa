"""Formulas as a newcomer types them: plurals, first words, and texts in the wrong argument."""

from math import comb

import pytest

import xlhyper as x
from tests.support.books import EXAMPLES
from xlhyper.formulas import in_cells
from xlhyper.formulas.catalogue import CATALOGUE

GRUUL = (EXAMPLES / "gruul.txt").read_text()
PROWESS = """4 Slickshot Show-Off
3 Monastery Swiftspear
2 Monastery Mentor
4 Play with Fire
1 Red Elemental Blast
2 Shock Troops
1 Commander's Sphere
4 Llanowar Elves
15 Opt
4 Steam Vents
8 Island
12 Mountain"""
CHANGES = "-2 Forest, +2 Mountain"


def reason(function, *arguments):
    with pytest.raises(x.FormulaError) as error:
        function(*arguments)
    return str(error.value)


def at_least(copies, draws, hits):
    return sum(comb(copies, k) * comb(60 - copies, draws - k) for k in range(hits, draws + 1)) / comb(60, draws)


@pytest.mark.parametrize(
    ("label", "copies"),
    [
        ("lands", 24),
        ("blue sources", 12),
        ("Red Sources", 16),
        ("basic lands", 20),
        ("instants", 20),
        ("sorceries", 0),
        ("elves", 4),
        ("two drops", 4),
        ("2-drops", 4),
        ("Slickshot", 4),
        ("slickshots", 4),
        ("Monastery Swiftspears", 3),
        ("Steam", 4),
    ],
)
def test_a_label_may_be_plural_or_the_first_words_of_one_card(label, copies):
    assert x.list_count(PROWESS, label) == copies
    assert x.list_odds(PROWESS, f"{label}>=2", 3) == pytest.approx(at_least(copies, 9, 2))


def test_first_words_do_wherever_a_card_is_named():
    assert x.list_castable(PROWESS, "Slickshot") == x.list_castable(PROWESS, "Slickshot Show-Off")
    assert x.list_odds(PROWESS, "CAST(Slickshot)", 2) == x.list_odds(PROWESS, "CAST(Slickshot Show-Off)", 2)
    assert x.list_try(GRUUL, "-2 Forests, +2 Mountains", "Goldspan") == x.list_try(GRUUL, CHANGES, "Goldspan Dragon")
    assert x.list_trades(GRUUL, locked="Gruul") == x.list_trades(GRUUL, locked="Gruul Guildgate")
    in_full = x.list_hand(GRUUL, "3 Forest, Kird Ape, Llanowar Elves, Questing Beast, Goldspan Dragon")
    assert x.list_hand(GRUUL, "3 Forests, Kird, Llanowar, Questing, Goldspan") == in_full


@pytest.mark.parametrize("function", [x.list_count, x.list_odds, x.list_castable])
def test_words_that_start_two_cards_name_both(function):
    assert 'could be "Monastery Swiftspear" or "Monastery Mentor"' in reason(function, PROWESS, "Monastery")


@pytest.mark.parametrize("words", ["red", "play", "commander", "Shock", "Slick"])
@pytest.mark.parametrize("function", [x.list_count, x.list_odds, x.list_castable])
def test_a_word_that_means_something_else_is_never_taken_for_a_card(function, words):
    assert words.lower() in reason(function, PROWESS, words).lower()


@pytest.mark.parametrize("label", ["dragon", "dragons"])
def test_a_type_that_the_list_lacks_is_not_the_start_of_a_name(label):
    assert f'has the label "{label}"' in reason(x.list_count, "4 Dragon's Rage Channeler\n56 Mountain", label)


def test_the_second_half_of_another_card_does_not_hide_a_first_word():
    deck = "36 Terminate\n3 Blood Crypt\n11 Swamp\n10 Mountain"
    assert x.list_try(deck, "-1 Swamp, +1 Blood") == x.list_try(deck, "-1 Swamp, +1 Blood Crypt")


@pytest.mark.parametrize("goal", ["Atraxa", "Abrade", "Scavenging"])
def test_first_words_of_a_card_that_is_never_drawn_get_a_reason_and_not_0(goal):
    deck = "Commander\n1 Atraxa, Praetors' Voice\nDeck\n99 Forest\nSideboard\n1 Abrade\n1 Scavenging Ooze"
    assert "not in the library" in reason(x.list_odds, deck, goal, 3)


def test_a_query_on_a_table_may_be_plural_too():
    assert x.deck_odds(60, [24, 4], ["land", "elf"], "lands>=2", 7) == pytest.approx(at_least(24, 7, 2))
    assert x.deck_odds(60, [24, 4], ["land", "elf"], "elves", 7) == pytest.approx(at_least(4, 7, 1))
    assert x.deck_odds(60, [24, 4], ["land", "lands"], "lands", 7) == pytest.approx(at_least(4, 7, 1))


def test_list_try_gives_what_the_changed_list_would():
    changed = GRUUL.replace("11 Forest", "9 Forest").replace("5 Mountain", "7 Mountain")
    for card, going in [(None, "play"), ("Goldspan Dragon", "draw")]:
        tried = x.list_try(GRUUL, CHANGES, card, going)
        assert tried == x.list_castable(GRUUL, card, going=going, changes=CHANGES)
        assert tried == pytest.approx(x.list_castable(changed, card, going=going), abs=0.005)
    table = [CHANGES, "+1 Forest"]
    assert x.list_try(GRUUL, table) == x.list_castable(GRUUL, changes=table)


@pytest.mark.parametrize(
    ("function", "arguments", "landed", "looks_like"),
    [
        (x.list_castable, (GRUUL, "Kird Ape", "draw"), "turn, the 3rd", "going, the 4th"),
        (x.list_castable, (GRUUL, "draw"), "card, the 2nd", "going, the 4th"),
        (x.list_castable, (GRUUL, CHANGES), "card, the 2nd", "changes, the 7th; LIST_TRY"),
        (x.list_castable, (GRUUL, 5, "Goldspan Dragon"), "turn, the 3rd", "card, the 2nd"),
        (x.list_castable, (GRUUL, "land>=3"), "card, the 2nd", "the goal of LIST_ODDS"),
        (x.list_odds, (GRUUL, 3, "lands"), "turn, the 3rd", "goal, the 2nd"),
        (x.list_odds, (GRUUL, "land>=3", 3, "EDH"), "going, the 4th", "game, the 5th"),
        (x.list_odds, (GRUUL, "land>=3", 3, "play", "best"), "game, the 5th", "keep, the 6th"),
        (x.list_odds, ("land>=3", GRUUL, 3), "list, the 1st", "goal, the 2nd"),
        (x.list_try, (GRUUL, "Goldspan Dragon", CHANGES), "changes, the 2nd", "card, the 3rd"),
        (x.list_trades, (GRUUL, CHANGES), "candidates, the 2nd", "the changes of LIST_TRY"),
        (x.list_hand, (GRUUL, "draw", "Forest, Forest, Kird Ape"), "going, the 3rd", "hand, the 2nd"),
        (x.land_drops, (60, [22, 24], 3, "draw"), "wanted, the 4th", "going, the 5th"),
        (x.sources_needed, (60, "1RR", 24), "lands, the 2nd", "cost, the 3rd"),
    ],
    ids=range(14),
)
def test_a_misplaced_text_is_told_where_it_landed_and_where_it_belongs(function, arguments, landed, looks_like):
    assert f"is in {landed} argument, but looks like {looks_like}" in reason(function, *arguments)


def test_a_cell_gets_the_same_reason():
    assert in_cells.call(CATALOGUE["HYPER_BY_TURN"], [60, 4, 3, [["draw"]]]) == "#VALUE!"
    why = in_cells.call(CATALOGUE["HYPER_WHY"], [])
    assert why == '"draw" is in hits, the 4th argument, but looks like going, the 5th.'


@pytest.mark.parametrize(
    ("function", "arguments"),
    [
        (x.list_odds, (GRUUL, "draw", 99)),
        (x.list_castable, (GRUUL, "Snap")),
        (x.list_castable, (GRUUL, "+2 Mace")),
        (x.list_odds, ("https://decks.example/view?id=123", "land")),
        (x.list_odds, (GRUUL, "land>=3", 3, "drew")),
    ],
    ids=range(5),
)
def test_a_text_in_its_own_place_is_not_called_misplaced(function, arguments):
    assert "but looks like" not in reason(function, *arguments)
