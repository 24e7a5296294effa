"""The openers and pokemon templates, with their inputs retyped in LibreOffice, against Python."""

import pytest

import xlhyper as x
from tests.support.books import answer, cached, close, or_dash, table, template
from xlhyper.odds.games import GAMES

OPENERS = {"deck_size": None, "copies": 4, "turn": 2, "going": "first", "down_to": 4, "is_basic": "no", "basics": 12}
POKEMON = {"deck_size": 60, "basics": 12, "starters": 4, "prizes": 6, "is_basic": "no", "copies": 2}


def recalculated(calc, name, typed, portable=True):
    sheets = calc.recalculate(template(name, portable), typed)
    assert sheets.errors() == []
    assert not any("Does not sum" in str(row[2]) for row in sheets["About"])
    return sheets[name.title()]


def key_and_basics(typed, copies, basics):
    if typed["is_basic"] == "yes":
        return [copies, basics - copies], ["key, basic", "basic"]
    return [copies, basics], ["key", "basic"]


def check_openers(rows, typed):
    game = typed["game"].lower()
    size = typed["deck_size"] or GAMES[game].libraries[0]

    def chances(copies, going, keep):
        deck = key_and_basics(typed, copies, typed["basics"]) if game == "pokemon" else (copies, "key")
        return [or_dash(x.mulligan_odds, size, *deck, "key", t, going, game, keep, typed["down_to"]) for t in range(9)]

    yours = [chances(typed["copies"], going, keep) for going in ("first", "second") for keep in ("best", "none")]
    assert [row[1:] for row in table(rows, "Going", skip=1)] == close(yours)
    for skip, keep in enumerate(("best", "none")):
        grid = table(rows, "Copies in the deck", skip)
        assert len(grid) == 12 and typed["copies"] in [row[0] for row in grid]
        assert grid[::11] == close([row[0], *chances(row[0], typed["going"], keep)] for row in grid[::11])


@pytest.mark.parametrize(
    "changes",
    [
        {"game": "Hearthstone", "going": "second"},
        {"game": "starwars", "going": "second"},
        {"game": "snap", "copies": 12},
        {"game": "pokemon"},
        {"game": "pokemon", "is_basic": "yes", "basics": 9},
        {"game": "commander", "down_to": 7, "deck_size": 1000, "copies": 40},
        {"game": "lorcana", "deck_size": 12, "copies": 1},
    ],
    ids=str,
)
def test_openers(calc, changes):
    typed = {**OPENERS, **changes}
    check_openers(recalculated(calc, "openers", typed), typed)


def check_pokemon(rows, typed):
    size, starters, prizes = typed["deck_size"], typed["starters"], typed["prizes"]

    def prized(copies, basics, test):
        deck = key_and_basics(typed, copies, basics)
        return or_dash(x.deck_odds, size, *deck, f"key{test} IN CARDS 8 TO {7 + prizes}", 7, "basic")

    def start(basics):
        deck, mulligan = (
            (size, [starters, basics - starters], ["it, basic", "other, basic"]),
            x.hyper_exact(size, basics, 7, 0),
        )
        hands = x.deck_odds(*deck, ["basic=1", "it", "other=0"], 7, "basic")
        return [basics, mulligan, mulligan / (1 - mulligan), *hands, prized(typed["copies"], basics, ">0")]

    by_basics = table(rows, "Basic Pokémon", skip=1)
    assert typed["basics"] in [row[0] for row in by_basics]
    assert by_basics == close(start(row[0]) for row in by_basics)
    by_copies = table(rows, "Copies in the deck")
    assert [row[0] for row in by_copies] == list(range(1, 13))
    for copies, *cells, one_in in by_copies:
        exactly = [prized(copies, typed["basics"], f"={n}") if n <= min(copies, prizes) else "–" for n in range(7)]
        assert [cells] == close([[*exactly, prized(copies, typed["basics"], ">0")]])
        every = prized(copies, typed["basics"], f"={copies:.0f}")
        assert one_in == ("–" if every in ("–", 0) else "a million+" if every < 1e-6 else pytest.approx(1 / every))


@pytest.mark.parametrize(
    "changes",
    [
        {"is_basic": "yes", "basics": 4, "copies": 4},
        {"deck_size": 20, "basics": 15, "starters": 1, "prizes": 3},
    ],
    ids=str,
)
def test_pokemon(calc, changes):
    typed = {**POKEMON, **changes}
    check_pokemon(recalculated(calc, "pokemon", typed), typed)


def test_the_cached_values_and_the_xlhyper_editions_agree_too(addin_calc):
    check_openers(cached(template("openers"))["Openers"], {**OPENERS, "game": "magic"})
    check_pokemon(cached(template("pokemon"))["Pokemon"], POKEMON)
    typed = {**OPENERS, "game": "riftbound"}
    check_openers(recalculated(addin_calc, "openers", typed, portable=False), typed)
    check_pokemon(recalculated(addin_calc, "pokemon", POKEMON, portable=False), POKEMON)


@pytest.mark.parametrize(
    ("name", "typed", "words"),
    [
        ("openers", {"game": "starwars", "copies": 3, "turn": 3}, "49.6% of games, or 65.9% by mulliganing"),
        ("openers", {"game": "yugioh", "copies": 3, "turn": 0}, "opening hand in 33.8% of games, with no mulligan"),
        ("openers", {"game": "starwars", "deck_size": 12, "turn": 8}, "The deck runs out"),
        ("openers", {"game": "chess"}, "Choose a game"),
        ("openers", {"game": "snap", "copies": 13}, "Copies must be a whole number, 1 to 12."),
        ("openers", {"down_to": "five"}, "must be a whole number, 1 to 7."),
        ("openers", {"game": "pokemon", "is_basic": "yes", "basics": 3}, "Basics must"),
        ("pokemon", {"basics": 11}, "the one you want in 51.4%"),
        ("pokemon", {"basics": 0}, "Basics must"),
        ("pokemon", {"basics": 59}, "Copies must"),
    ],
)
def test_the_answer_is_one_sentence(calc, name, typed, words):
    assert words in answer(recalculated(calc, name, typed))
