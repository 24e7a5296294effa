import pytest

from tests.decks.helpers import named, parse, singles, totals, warned
from xlhyper.decks import DeckError

HUNDRED = "1 Ysolde, Lamp Keeper\n1 Otto the Cook\n98 Forest"


@pytest.mark.parametrize(("library", "game"), [(99, "commander"), (59, "brawl"), (97, "commander")])
def test_a_commander_sets_the_game(library, game):
    deck = parse(f"Commander\n1 Elm\nDeck\n{library} Forest")
    assert deck.game == game
    assert warned(deck, "97 cards") == (library == 97)


def test_a_lone_sideboard_card_is_the_commander():
    deck = parse(singles(99) + "SB: 1 Elm")
    assert totals(deck) == (99, 0, 1)
    assert warned(deck, "commander", "Elm")
    assert totals(parse("60 Forest\nSB: 1 Elm")) == (60, 1, 0)
    assert totals(parse("98 Forest\nSB: 2 Elm")) == (98, 2, 0)


def test_an_unknown_commander_is_not_guessed():
    deck = parse(HUNDRED)
    assert (deck.game, totals(deck)) == ("commander", (100, 0, 0))
    assert warned(deck, "No commander is marked", "--commander")


@pytest.mark.parametrize("name", ["Ysolde, Lamp Keeper", "ysolde lamp keeper", "Ysolde"])
def test_naming_the_commander(name):
    deck = parse(HUNDRED, commander=name)
    assert (deck.game, deck.main, named(deck, "Ysolde, Lamp Keeper").zone) == ("commander", 99, "commander")


def test_naming_partners():
    assert totals(parse(HUNDRED, commander=["Ysolde", "Otto"])) == (98, 0, 2)


def test_the_named_commander_replaces_an_inferred_one():
    deck = parse("1 Otto\n98 Forest\n\n1 Elm", commander="Otto")
    assert (totals(deck), named(deck, "Elm").zone) == ((99, 0, 1), "main")
    assert not warned(deck, "Taken as the commander")


def test_a_commander_that_the_list_lacks_is_added():
    deck = parse("99 Forest", commander="Elm")
    assert totals(deck) == (99, 0, 1)
    assert warned(deck, "Elm", "added")


def test_a_misspelled_commander_is_refused():
    with pytest.raises(DeckError, match="did you mean Ysolde, Lamp Keeper"):
        parse(HUNDRED, commander="Ysold, Lamp Keeper")


def test_the_game_can_be_overridden():
    assert parse("Commander: Elm\n59 Forest", game="Commander").game == "commander"
    assert parse("60 Thing", game="Yu-Gi-Oh!").game == "yugioh"
    assert totals(parse("99 Thing\nSB: 1 Elm", game="other")) == (99, 1, 0)
    with pytest.raises(DeckError, match="choose from magic"):
        parse("60 Thing", game="chess")
