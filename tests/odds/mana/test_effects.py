"""Each effect, game by game against a separate search."""

from random import Random

import pytest

import xlhyper as x
from tests.support import wide_search
from tests.support.search import perfect_play
from tests.support.search.single_games import one_by_one
from tests.support.shared import cases
from xlhyper.notation.mana_words import read_cost, read_source, split_traits, write_source
from xlhyper.odds import work
from xlhyper.odds.games import GAMES
from xlhyper.odds.mana.library import Library, Row
from xlhyper.odds.mana.player import on_time
from xlhyper.odds.mana.player.dealing.deals import deal_pile
from xlhyper.odds.mana.player.dealing.piles import pile_of
from xlhyper.odds.mana.player.games import but, first_games

TRON = ["C tower, C+C+C with mine and plant", "C mine, C+C with plant and tower", "C plant, C+C with mine and tower"]
LANDS = ["U basic", "B basic", "UB typed", "UB typed tapped", "G basic", "UB check", "UB verge", "UG fast", "C+C"]
RAMP = ["rock 2: C (artifact)", "creature G: G (green creature)", "once B: B+B+B (black)"]
EFFECTS = {
    "fetchland": ["UBG from UB", "UBG from basic tapped", "U from U"],
    "search": [
        *("search G: UBG from basic to hand (green)", "search 1G: UBG from UB (green)"),
        "search 2: UBG from basic tapped and UBG from basic to hand (artifact)",
    ],
    "treasure": ["treasure G: any (green)", "treasure 1: C+C+C (artifact)", "treasure 1: U and C tapped (artifact)"],
    "discount": ["discount 1: 1 for blue (artifact)", "discount G: 1 for black/artifact (green creature)"],
    "mox": ["mox 0: any takes land (artifact)", "mox 0: any takes card (artifact)", "(blue)", "(black green)"],
    "drop": ["drop G: 1 each turn (green)", "drop 1: 1 (green)", "drop G: 1 tapped (green creature)"],
    "tron": [*TRON, "search 1 then 1: UBGC from any to hand (artifact)"],
    "bounce": ["U+B tapped bounce", "UBG bounce"],
    "some spells": ["C, any for creature", "C, C+C for artifact", "creature G: C, any for blue (green creature)"],
    "another land": [
        *("C, UB with B", "C, B with U, U with B", "C, UB with basic, UBC when new", "WUBRGC borrowed"),
        *("creature G: G with G (green creature)", "rock 1: any with G tapped (green)"),
    ],
    "urborg": ["B spreads", "none"],
}
SPELLS = [
    "U (blue)",
    "BB (black)",
    "1UU (blue creature)",
    "UBG (blue black green creature)",
    "4 (artifact)",
    "5B (black)",
]
TURNS = 3
SEEDS = {"tron": (0, 3, 4)}  # the plain search takes over a minute on one of the usual decks


def random_deck(name, seed):
    """The cards of one effect, among lands, ramp and a card of another effect."""
    rng = Random(f"{name} {seed}")
    cards = [
        *EFFECTS[name],
        *rng.sample(LANDS, 3),
        "G basic",
        rng.choice(RAMP),
        rng.choice(rng.choice(list(EFFECTS.values()))),
    ]
    return {card: rng.randint(1, 2) for card in cards} | {"(artifact)": 4}


def library_of(deck):
    split = {card: split_traits(card) for card in deck}
    rows = [
        Row(deck[card], read_source(words) if words else None, card, traits) for card, (words, traits) in split.items()
    ]
    return Library(tuple(rows), (True,), GAMES["commander"], ())


def check(name, seed, games, turns=TURNS):
    """Gives how many questions the player won, and how many the search."""
    deck = random_deck(name, seed)
    library = library_of(deck)
    rows = library.rows
    deals = deal_pile(library, pile_of(library.kinds), seed, games=first_games(games))
    names = {source: row.name if source else "(artifact)" for row, (_, source) in zip(rows, library.kinds, strict=True)}
    named = [names[card.source] for card in deals.cards]
    asked = {(spell, turn): (read_cost(spell, "cost"), turn) for spell in SPELLS for turn in range(1, turns + 1)}
    played, searched = on_time.paying(deals, asked.values()), perfect_play.paying(deals, list(asked.values()))
    for game, (deal, drawn) in enumerate(one_by_one(deals, turns)):
        hand, draws = ([named[row] for row in part] for part in (deal.hand, drawn))
        expected = wide_search.wins(deck, hand, draws, SPELLS)
        for (spell, turn), question in asked.items():
            wins = spell in expected[turn - 1]
            assert played[question] >> game & 1 <= searched[question] >> game & 1 == wins, (spell, turn, hand, draws)
    return [sum(games.bit_count() for games in won.values()) for won in (played, searched)]


@pytest.mark.parametrize("name", EFFECTS)
@work.apart()
def test_each_dealt_game_is_won_only_if_a_plain_search_wins_it(name):
    played, searched = map(sum, zip(*(check(name, seed, 6) for seed in SEEDS.get(name, range(3))), strict=True))
    assert 20 < 0.8 * searched < played


@pytest.mark.parametrize("name", EFFECTS)
@work.apart()
def test_of_many_games_none_is_won_that_the_quick_search_denies(name):
    for seed in range(3, 7):
        library = library_of(random_deck(name, seed))
        deals = deal_pile(library, pile_of(library.kinds), seed, games=first_games(100))
        questions = [
            (read_cost(spell, "cost"), turn)
            for spell in SPELLS
            for turn in range(1, 5 if name not in ("drop", "bounce") else 4)
        ]
        played, searched = on_time.paying(deals, questions), perfect_play.paying(deals, questions)
        assert not [question for question in questions if but(played[question], searched[question])], seed


@pytest.mark.parametrize(
    "words", [card.partition(" (")[0] for cards in EFFECTS.values() for card in cards if card[0] != "("]
)
def test_words_are_written_as_they_are_read(words):
    assert write_source(read_source(words)) == words


@pytest.mark.parametrize(
    "case", [case for case in cases("real_cards.json") if "card" in case], ids=lambda case: case["shows"]
)
def test_real_cards(case):
    chance = x.list_castable(case["list"], case["card"], case["turn"], keep="none")
    assert chance == (pytest.approx(case["chance"], abs=0.015) if case["chance"] else 0)


def test_a_fetchland_that_cannot_run_dry_is_counted_and_another_is_played():
    def castable(mountains, fetch):
        return x.mana_castable(60, [mountains, 10, 4], ["R basic", "G basic", fetch], "1RR")

    assert castable(8, "RG from basic tapped") == castable(8, "RG basic tapped")
    assert castable(7, "RG from basic tapped") == pytest.approx(castable(7, "RG basic tapped"), abs=0.007)


def test_card_draw_that_is_ramp_too_does_both():
    """For two mana on turn 1, the hand needs one, and two lands among the seven cards that are not."""
    sampled = x.mana_simulate(60, [16, 12], ["G", "drop 0: 1 and draw 1"], "GG", 1, keep="none", games=4000)
    # Where the first seven have none of them, they are seven of the other 48.
    assert sampled == pytest.approx(x.hyper_atleast(60, 12, 7) * x.hyper_atleast(48, 16, 7, 2), abs=0.025)


def test_a_cost_may_say_what_it_is_for():
    chances = x.mana_simulate(
        60, 30, "Cavern of Souls", ["UU (creature)", "UU (instant)", "UU"], keep="none", games=400
    )
    assert chances == [pytest.approx(x.hyper_atleast(60, 30, 8, 2), abs=0.03), 0, 0]
