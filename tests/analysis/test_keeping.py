"""LIST_HAND, and the sevens that are keeps."""

import json
from functools import cache
from random import Random
from statistics import fmean

import pytest

import xlhyper as x
from tests.support.shared import SHARED, needs_shared

# With one color and no ramp, a few lines can play the same games.
COSTS = {"Forest": 0, "Grizzly Bears": 2, "Centaur Courser": 3, "Craw Wurm": 6}
COPIES = {"Forest": 17, "Grizzly Bears": 9, "Centaur Courser": 10, "Craw Wurm": 4}
GREEN = [f"{copies} {name}" for name, copies in COPIES.items()]
LIBRARY = [COSTS[name] for name, copies in COPIES.items() for _ in range(copies)]
TURNS = fmean(mana for mana in LIBRARY if mana) + 4

SELESNYA = ["4 Llanowar Elves", "4 Ajani, Nacatl Pariah", "4 Ajani, Sleeper Agent", "4 Thalia, Guardian of Thraben"]
SELESNYA += ["8 Grizzly Bears", "8 Centaur Courser", "4 Craw Wurm", "4 Selesnya Guildgate", "12 Forest", "8 Plains"]


def score_of(hand, draws):
    """One game on the play. A card is its mana, and a land is 0."""
    hand, lands, score = list(hand), 0, 0
    for turn in range(1, 9):
        hand += draws[turn - 2 : turn - 1] if turn > 1 else []
        if 0 in hand:
            hand.remove(0)
            lands += 1
        left = lands
        for mana in sorted(filter(None, hand), reverse=True):
            if mana <= left:
                hand.remove(mana)
                left -= mana
                score += mana * max(0, TURNS + 1 - turn)
    return score


@cache
def mean_score(dealt, cards=7, games=400):
    rest, hand, random = list(LIBRARY), sorted(dealt), Random(str(dealt))
    for mana in dealt:
        rest.remove(mana)
    while len(hand) > cards:
        hand.remove(0 if hand.count(0) > 3 else max(hand))
    return fmean(score_of(hand, random.sample(rest, 7)) for _ in range(games))


@cache
def sevens():
    random = Random(1)
    return [tuple(sorted(random.sample(LIBRARY, 7))) for _ in range(20_000)]


@cache
def average_seven():
    return fmean(map(mean_score, sevens()))


def points(dealt, cards=7, games=400):
    return 100 * mean_score(dealt, cards, games) / average_seven() - 4 * (7 - cards)


@cache
def going_to(cards):
    return fmean(max(points(seven, cards, 60), going_to(cards - 1)) for seven in sevens()) if cards > 3 else 0


def hand_of(deck, hand, *more):
    head, row = x.list_hand(deck, hand, *more)
    assert head == ["Advice", "Score", "After a mulligan", "Put back", "Why"]
    return dict(zip(head, row, strict=True))


@pytest.mark.parametrize(
    ("counts", "mulligans", "advice"),
    [
        ((3, 2, 2, 0), 0, "Keep"),
        ((1, 2, 3, 1), 0, "Mulligan"),
        ((2, 0, 3, 2), 0, "Close"),
        ((7, 0, 0, 0), 0, "Mulligan"),
        ((4, 1, 1, 1), 1, "Keep"),
        ((2, 2, 1, 2), 2, "Keep"),
    ],
)
def test_the_scores_are_those_of_games_played_one_by_one(counts, mulligans, advice):
    names = [name for name, count in zip(COSTS, counts, strict=True) for _ in range(count)]
    told = hand_of(GREEN, names, "play", mulligans)
    assert told["Score"] == pytest.approx(points(tuple(map(COSTS.get, names)), 7 - mulligans, 3_000), abs=3)
    assert told["After a mulligan"] == pytest.approx(going_to(6 - mulligans), abs=3)
    assert told["Advice"] == advice


def test_the_chart_is_within_its_margins_of_those_games():
    for lands, dealt, on_the_play, margin, *_ in x.list_report(GREEN, "sevens")[1:7]:
        kept = [points(seven) >= going_to(6) for seven in sevens() if seven.count(0) == lands]
        assert dealt == pytest.approx(x.hyper_exact(40, 17, 7, lands))
        assert on_the_play == pytest.approx(fmean(kept), abs=1.5 * margin)


@needs_shared
def test_the_chart_keeps_no_seven_without_mana():
    """Some of this deck's landless sevens outscore a mulligan on the draw, but a verdict never keeps them."""
    deck = (SHARED / "winners/standard-09.txt").read_text(encoding="utf-8")
    _, no_lands, *_ = x.list_report(deck, "sevens")
    _, _, on_the_play, _, on_the_draw, _ = no_lands
    assert on_the_play == on_the_draw == 0


def test_why_gives_the_chance_of_the_next_land_and_the_missing_color():
    why = hand_of(SELESNYA, "2 Plains, 3 Grizzly Bears, 2 Craw Wurm", "draw")["Why"]
    start, share = why[: why.index("%")].rsplit(" ", 1)
    assert start == "Two lands. A third land by turn 3 in" and "No green source yet." in why
    assert int(share) == pytest.approx(100 * x.hyper_atleast(53, 22, 3), abs=2)


@pytest.mark.parametrize(
    ("hand", "mulligans", "put_back"),
    [
        ("3 Forest, Plains, Thalia, 2 Grizzly Bears", 1, "Forest"),
        ("2 Forest, Plains, Selesnya Guildgate, Thalia, 2 Grizzly Bears", 1, "Selesnya Guildgate"),
        ("2 Forest, Plains, Craw Wurm, 3 Grizzly Bears", 1, "Craw Wurm"),
        ("3 Forest, Thalia, Craw Wurm, 2 Grizzly Bears", 1, "Thalia, Guardian of Thraben"),
        ("3 Forest, 2 Llanowar Elves, 2 Craw Wurm", 1, "Forest"),
        ("Plains, Llanowar Elves, 5 Grizzly Bears", 2, "Grizzly Bears; Grizzly Bears"),
    ],
)
def test_what_goes_to_the_bottom(hand, mulligans, put_back):
    assert hand_of(SELESNYA, hand, "play", mulligans)["Put back"] == put_back


def test_a_hand_may_be_typed_in_any_way():
    names = ["Forest", "Forest", "Plains", "Ajani, Nacatl Pariah", "Thalia, Guardian of Thraben", "Craw Wurm"]
    names.append("Llanowar Elves")
    expected = hand_of(SELESNYA, names)
    texts = [", ".join(names), "; ".join(reversed(names)).upper(), "\n".join(names)]
    texts.append("2 forests,Plains x1, ajani nacatl pariah, Thalia, 1 Craw Wurm (M10) 173, Llanowar Elves,")
    assert all(hand_of(SELESNYA, text) == expected for text in texts)
    assert hand_of(SELESNYA[::-1], [[name, None] for name in names]) == expected


def test_the_first_mulligan_is_free_in_commander_whose_commander_is_always_at_hand():
    deck = ["Commander", "1 Yeva, Nature's Herald", "Deck", "60 Craw Wurm", "39 Forest"]
    first, second, third = (hand_of(deck, "4 Forest, 3 Craw Wurm", "play", taken) for taken in range(3))
    assert first["After a mulligan"] > max(100, second["After a mulligan"])
    assert second["After a mulligan"] > third["After a mulligan"]
    assert (first["Score"], second["Put back"], third["Put back"]) == (second["Score"], "", "Forest")
    assert "usually on turn 4" in first["Why"]


def test_cards_that_the_user_describes_get_a_verdict_too():
    typed = [["Count", "Name", "Cost", "Mana"], [17, "Glade", None, "G"]]
    typed += [[COPIES[name], f"My {name}", f"{COSTS[name] - 1}G", None] for name in list(COSTS)[1:]]
    own, real = hand_of(typed, "3 Glade, 4 My Grizzly Bears"), hand_of(GREEN, "3 Forest, 4 Grizzly Bears")
    assert own["Advice"] == real["Advice"] == "Keep" and own["Score"] == pytest.approx(real["Score"], abs=3)


def test_free_spells_make_no_keep_of_a_hand_without_mana():
    deck = ["20 Force of Will", "20 Delver of Secrets", "20 Island"]
    assert hand_of(deck, "7 Force of Will", "draw")["Advice"] == "Mulligan"


@pytest.mark.parametrize(
    ("cards", "sign"),
    [
        (["4 Reanimate", "4 Archon of Cruelty", "28 Walking Corpse", "24 Swamp"], "put 4 of its spells into play"),
        (["4 Dark Ritual", "4 Lotus Petal", "28 Walking Corpse", "24 Swamp"], "8 of its cards are one-shot mana"),
        (["36 Walking Corpse", "12 Swamp", "4 Urza's Mine", "4 Urza's Tower", "4 Urza's Power Plant"], "Urza's lands"),
        (["19 Walking Corpse", "41 Swamp"], "only 19 of its spells"),
        (["33 Walking Corpse", "20 Fell the Profane", "7 Swamp"], "backs of spells"),
        (["36 Grizzly Bears", "24 Swamp"], "cast none of them"),
    ],
)
def test_a_deck_that_does_not_play_on_curve_gets_no_verdict(cards, sign):
    told = hand_of(cards, "7 Swamp")
    assert (told["Advice"], told["Score"]) == ("No verdict", "") and sign in told["Why"] and "goal" in told["Why"]


@pytest.mark.parametrize(
    ("hand", "more", "code", "words"),
    [
        ("6 Forest", (), "#NUM!", "all 7 cards as they were dealt, and this hand has 6"),
        ("8 Forest", (), "#NUM!", "this hand has 8"),
        ("5 Craw Wurm, 2 Forest", (), "#NUM!", "copies of Craw Wurm"),
        ("6 Forest, Craw Worm", (), "#VALUE!", "the nearest is Craw Wurm"),
        ("6 Forest, Ajani", (), "#VALUE!", 'could be "Ajani, Nacatl Pariah" or "Ajani, Sleeper Agent"'),
        ("7 Forest", ("play", 4), "#NUM!", "from 0 to 3, which leaves 4 cards"),
        ([[None], [None]], (), "#VALUE!", "hand is blank"),
    ],
)
def test_a_hand_that_the_list_cannot_deal_gets_its_reason(hand, more, code, words):
    with pytest.raises(x.FormulaError, match=words) as error:
        x.list_hand(SELESNYA, hand, *more)
    assert error.value.code == code


def test_another_game_and_an_unknown_card_get_no_figure():
    with pytest.raises(x.FormulaError, match="Pokémon"):
        x.list_hand(["60 Pikachu"], "7 Pikachu", game="pokemon")
    with pytest.raises(x.FormulaError, match="no card data"):
        x.list_hand([*GREEN, "1 Nonesuch Glade"], "7 Forest")


@needs_shared
def test_clear_hands_get_the_verdict_of_a_strong_player():
    cases = json.loads((SHARED / "cases/hands.json").read_text(encoding="utf-8"))
    for case in cases:
        deck = (SHARED / case["deck"]).read_text(encoding="utf-8")
        expected = "No verdict" if "pauper-07" in case["deck"] else case["verdict"]
        assert hand_of(deck, case["hand"], case["going"])["Advice"] == expected, case["why"]
