"""The effects that are only sampled, game by game against a separate search."""

from random import Random

import pytest
from xlhyper.odds.mana.sampling.deals import Pile
from xlhyper.odds.mana.sampling.sampler import Sampler

import xlhyper as x
from tests.support import wide_search
from tests.support.shared import cases
from xlhyper.notation.mana_words import read_cost, read_source, split_traits, write_source
from xlhyper.odds import work
from xlhyper.odds.games import GAMES
from xlhyper.odds.mana.library import Library, Row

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


def check(name, seed, games, turns=TURNS):
    """Gives how many questions were won, and how many were asked."""
    rng = Random(f"{name} {seed}")
    cards = [
        *EFFECTS[name],
        *rng.sample(LANDS, 3),
        "G basic",
        rng.choice(RAMP),
        rng.choice(rng.choice(list(EFFECTS.values()))),
    ]
    deck = {card: rng.randint(1, 2) for card in cards} | {"(artifact)": 4}
    split = {card: split_traits(card) for card in deck}
    rows = [
        Row(deck[card], read_source(words) if words else None, card, traits) for card, (words, traits) in split.items()
    ]
    library = Library(tuple(rows), (True,), GAMES["commander"], ())
    pile, named = Pile.of(library.kinds), {}
    for row, (_, source) in zip(rows, library.kinds, strict=True):
        named[source] = row.name if source else "(artifact)"
    asked = {(spell, turn): (read_cost(spell, "cost"), turn) for spell in SPELLS for turn in range(1, turns + 1)}
    sampler, total = Sampler(pile, asked.values(), library.game, (), seed), 0
    for deal, won in sampler.games(range(games), (True,)):
        hand, draws = ([named[pile.rows[row][1]] for row in part] for part in (deal.hand, deal.library[:turns]))
        expected = wide_search.wins(deck, hand, draws, SPELLS)
        ours = [{spell for spell in SPELLS if won & sampler.bits[asked[spell, turn]]} for turn in range(1, turns + 1)]
        assert ours == expected, ([a ^ b for a, b in zip(ours, expected, strict=True)], deck, hand, draws)
        total += sum(map(len, ours))
    return total, games * len(asked)


@pytest.mark.parametrize("name", EFFECTS)
@work.apart()
def test_each_dealt_game_is_won_as_a_plain_search_wins_it(name):
    won, asked = map(sum, zip(*(check(name, seed, 6) for seed in range(3)), strict=True))
    assert 0.1 < won / asked < 0.9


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


def test_a_fetchland_that_cannot_run_dry_is_counted_and_another_is_refused():
    def castable(mountains, fetch):
        return x.mana_castable(60, [mountains, 10, 4], ["R basic", "G basic", fetch], "1RR")

    assert castable(8, "RG from basic tapped") == castable(8, "RG basic tapped")
    with pytest.raises(x.FormulaError, match="use MANA_SIMULATE"):
        castable(7, "RG from basic tapped")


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
