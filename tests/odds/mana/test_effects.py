"""Each effect, game by game against a separate search."""

from random import Random

import pytest

import xlhyper as x
from tests.support.full_search.games import FullSearch
from tests.support.search import perfect_play
from tests.support.search.single_games import one_by_one
from tests.support.shared import cases
from xlhyper.notation.mana_words import read_cost, read_source, split_traits, write_source
from xlhyper.odds import work
from xlhyper.odds.games import GAMES
from xlhyper.odds.mana.costs import Feeding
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
# Only the full search knows these.
RARER_EFFECTS = {
    "filter": ["C, UB+UB paying {U/B}", "U+B paying 1", "C, any paying 1", "rock 2: U+G paying 1 (artifact)"],
    "filter rock": ["rock 1: any paying 1 (artifact)", "rock 1: any paying 1 once (artifact)", "rock 1: C, B paying 1"],
    "leaves": ["C+C fleeting", "C saga", "rock 1: C (artifact trinket)", "U legendary", "any needs artifact"],
    "wears out": ["any 2 times sacrificed", "G+G once sacrificed tapped", "C, any once", "rock G: G 2 times (green)"],
    "toll": ["any+any+any alike tapped sacrifices 2", "any tapped costs 1", "C+U tapped bounce untapped U"],
    "untapped toll": ["C+C+C+C sacrifices 2 untapped", "C+B sacrifices 1 B", "rock 0: any+any alike once (artifact)"],
    "counts lands": [
        "C each locus tapped locus",
        "C locus",
        "C+C with 3 lands",
        "U typed check 2",
        "B each B paying 1",
    ],
    "counts spells": [
        *("rock 0: any with 2 artifact (artifact legendary)", "rock 1: any tapping creature (artifact)"),
        *("G each creature", "C artifact, any with 2 artifact", "plain 0: (artifact creature)", "plain G: (creature)"),
    ],
    "hand": ["C or C+C exiles colorless huge", "(artifact huge)", "UB shows faerie", "(blue faerie)"],
    "tribe": ["C, any for creature elf or C, any for creature wizard", "creature G: G (green creature elf)"],
    "early": ["any early 2", "U borrowed tapped needs U source", "search 0: G from G to hand if landless (green)"],
    "slow fetchland": ["UB from untapped UB tapped or none tapped search 0: UB from UB", "UB typed tapped", "UB typed"],
    "uncast": ["search 1: U from U to hand (blue uncast)", "discount 1: 1 for blue (artifact)"],
    "named color": ["rock G: any chosen with G tapped on G (green)", "rock 1: any chosen (artifact)"],
    "helps": [
        *("C gate helps gate untap, UB borrowed with gate", "UB tapped gate", "help 1: lands untap (artifact)"),
        *("C cave helps cave make any", "G tapped cave"),
    ],
    "lantern": ["rock 2: C and help lands make any (artifact)", "none", "U, B with drop, B when new"],
    "discount land": ["none, 2 less for artifact", "rock 2: U (artifact)"],
    "paid search": [
        *("C cycles 1: UBG from basic to hand", "C search 1: UBG from basic tapped", "C search 1: UBG from basic"),
        "C search 1: UBG from basic tapped and UBG alike from basic tapped",
    ],
    "feeders": [
        *("plain 0: (artifact creature)", "plain 1: (artifact)", "plain U: (blue instant)", "U artifact"),
        "UBG from basic",
    ],
}
FED = {
    "4U (blue)": Feeding(frozenset({"artifact"})),
    "4 (artifact)": Feeding(frozenset({"idle artifact"})),
    "3G (green)": Feeding(frozenset({"idle creature"})),
    "4B (black)": Feeding(frozenset({"instant", "fetchland"}), exiles=True),
}
SPELLS = [
    "U (blue)",
    "BB (black)",
    "1UU (blue creature wizard)",
    "UBG (blue black green creature)",
    "4 (artifact)",
    "5B (black)",
]
TURNS = 3


def random_deck(name, seed):
    """The cards of one effect, among lands, ramp and a card of another effect."""
    rng = Random(f"{name} {seed}")
    cards = [
        *(EFFECTS | RARER_EFFECTS)[name],
        *rng.sample(LANDS, 3),
        "G basic",
        rng.choice(RAMP),
        rng.choice(rng.choice(list(EFFECTS.values()))),
    ]
    return {card: rng.randint(1, 2) for card in cards} | {"(artifact)": 4}


def row_of(card, copies):
    """A card that is "plain 1:" does nothing for mana, but can be cast."""
    words, traits = split_traits(card)
    if words.startswith("plain"):
        return Row(copies, None, card, traits, read_cost(words.split()[1].rstrip(":"), "cost"))
    return Row(copies, read_source(words) if words else None, card, traits)


def library_of(deck):
    feeds = frozenset().union(*(feeding.signs for feeding in FED.values()))
    has_feeders = any(card.startswith("plain") for card in deck)
    return Library(
        tuple(map(row_of, deck, deck.values())), (True,), GAMES["commander"], (), feeds if has_feeders else frozenset()
    )


def played_and_searched(name, seed, games, turns):
    """The deals of a random deck, and for each question, the games that the player and the full search win."""
    library = library_of(random_deck(name, seed))
    deals = deal_pile(library, pile_of(library.kinds), seed, games=first_games(games))
    costs = [read_cost(spell, "cost") for spell in (*SPELLS, "{2/U}{2/B}{2/G}")]
    if library.feeds:
        costs += [read_cost(spell, "cost")._replace(feeding=feeding) for spell, feeding in FED.items()]
    searched = {(cost, turn): 0 for cost in costs for turn in range(1, turns + 1)}
    for game, (deal, drawn) in enumerate(one_by_one(deals, turns)):
        for question in searched:
            searched[question] |= FullSearch(deals, deal, drawn).pays(*question) << game
    return deals, on_time.paying(deals, searched), searched


@pytest.mark.parametrize("name", EFFECTS | RARER_EFFECTS)
@work.apart()
def test_each_dealt_game_is_won_only_if_the_full_search_wins_it(name):
    won = could_win = 0
    for seed in range(3):
        _, played, searched = played_and_searched(name, seed, 8, TURNS)
        assert not [question for question in searched if but(played[question], searched[question])], seed
        won += sum(map(int.bit_count, played.values()))
        could_win += sum(map(int.bit_count, searched.values()))
    assert 20 < 0.85 * could_win < won


@pytest.mark.parametrize("name", EFFECTS)
@work.apart()
def test_the_quick_search_agrees_with_the_full_one(name):
    for seed in range(3):
        deals, _, searched = played_and_searched(name, seed, 4, TURNS)
        quick = perfect_play.paying(deals, list(searched))
        if any("bounce" in card for card in random_deck(name, seed)):  # the quick one returns only the worst land
            quick = {question: games | searched[question] for question, games in quick.items()}
        assert quick == searched, seed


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
    "words",
    [
        card.partition(" (")[0]
        for cards in (EFFECTS | RARER_EFFECTS).values()
        for card in cards
        if not card.startswith(("(", "plain"))
    ],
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


def test_card_draw_takes_only_the_cards_that_it_may():
    def castable(draw):
        return x.mana_castable(60, [20, 12], ["G", draw], "3", keep="none")

    without_draw = x.hyper_atleast(60, 20, 9, 3)
    assert castable("draw 0: 1 of 5 for creature") == pytest.approx(without_draw, abs=0.01)
    assert castable("draw 0: 1 of 5 for land") > without_draw + 0.1


def test_a_land_that_is_drawn_and_then_discarded_is_not_played():
    def castable(draw):
        return x.mana_castable(60, [8, 20], ["G", draw], "G", keep="none")

    in_the_first_seven = x.hyper_atleast(60, 8, 7)
    assert castable("draw 0: 1 discard 7") <= in_the_first_seven + 0.01
    assert castable("draw 0: 1 discard 1") > in_the_first_seven + 0.05


def test_words_that_were_typed_for_a_filter_land_still_mean_a_choice():
    """Alone it makes C, and beside another land, either color. So any two of them pay for 1U."""
    assert x.mana_castable(60, 24, "C or URC slow 1", "1U", keep="none") == pytest.approx(x.hyper_atleast(60, 24, 8, 2))
    assert x.mana_castable(60, 24, "C or URC slow 1", "U", keep="none") == 0


def test_a_cost_may_say_what_it_is_for():
    chances = x.mana_simulate(
        60, 30, "Cavern of Souls", ["UU (creature)", "UU (instant)", "UU"], keep="none", games=400
    )
    assert chances == [pytest.approx(x.hyper_atleast(60, 30, 8, 2), abs=0.03), 0, 0]
