import operator
from itertools import permutations
from math import comb

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import xlhyper as x
from tests.support.brute_force import deals, share
from tests.support.queries import CARD, queries, table

BOUND = st.integers(-1, 3)
GROUPS = st.lists(st.tuples(st.integers(0, 3), st.integers(0, 5), BOUND, st.none() | BOUND), min_size=1, max_size=3)


@given(GROUPS, st.booleans(), st.integers(0, 2))
def test_groups_equal_every_deal(groups, one_deadline, spare):
    copies, draws, low, high = map(list, zip(*groups, strict=True))
    draws = draws[:1] * len(draws) if one_deadline else draws
    deck = [group for group, count in enumerate(copies) for _ in range(count)]
    deck += [None] * max(spare, max(draws) - len(deck))
    dealt = [[seen[by].count(group) for group, by in enumerate(draws)] for seen in deals(deck, draws)]
    given = (len(deck), copies, draws[0] if one_deadline else draws)
    tops = [9 if top is None else top for top in high]
    assert x.multi_hyper(*given, low) == float(share(hits == low for hits in dealt))
    assert x.multi_hyper_atleast(*given, low) == float(share(all(map(operator.ge, hits, low)) for hits in dealt))
    within = (all(map(operator.ge, hits, low)) and all(map(operator.le, hits, tops)) for hits in dealt)
    assert x.multi_hyper_between(*given, low, high) == float(share(within))


@settings(max_examples=25)
@given(st.lists(st.tuples(st.integers(1, 12), st.integers(0, 2)), min_size=2, max_size=5), st.integers(5, 15))
def test_groups_and_queries_equal_icepool(groups, draws):
    copies, hits = map(list, zip(*groups, strict=True))
    deck = icepool.Deck({**dict(enumerate(copies)), 99: 61 - sum(copies)})
    expected = float((deck.deal(draws) >= dict(enumerate(hits))).probability(True))
    assert x.multi_hyper_atleast(61, copies, draws, hits) == expected
    query = " AND ".join(f"g{group}>={wanted}" for group, wanted in enumerate(hits))
    assert x.deck_odds(61, copies, [f"g{group}" for group in range(len(copies))], query, draws) == expected


PLACES = {
    "": None,
    " By Card 0": slice(0),
    " BY CARD 2": slice(2),
    " by card 4": slice(4),
    " in cards 2 to 3": slice(1, 3),
    " IN CARDS 5 TO 5": slice(4, 5),
}
QUERIES = queries(PLACES)


@settings(max_examples=300)
@given(QUERIES, st.none() | QUERIES, st.lists(CARD, min_size=5, max_size=6), st.integers(1, 5))
def test_queries_equal_every_deal(query, known, deck, draws):
    def meets(query, deal):
        return query.holds(lambda places: deal[places or slice(draws)])

    counted = [deal for deal in set(permutations(deck)) if known is None or meets(known, deal)]
    call = (len(deck), *table(deck), query.text, draws, known and known.text)
    if counted:
        assert x.deck_odds(*call) == float(share(meets(query, deal) for deal in counted))
    else:
        with pytest.raises(x.FormulaError, match="no deal meets given") as raised:
            x.deck_odds(*call)
        assert raised.value.code == "#N/A"


@pytest.mark.parametrize(
    "label",
    ["Leyline of the Void", "Lost in the Woods", "names", "of", "2 of", "in", "turn", "card", "a in cards 1 to 2"],
)
def test_the_newer_keywords_are_still_bare_labels(label):
    for query in (label, f"{label}>=1", f"({label}) AND {label} BY CARD 1", f"1 OF ({label})", f"NAMES({label})"):
        assert x.deck_odds(20, [3, 4], [label, "a"], query, 1) == 3 / 20
    assert x.deck_odds(20, [3, 4], [label, "a"], f"[{label}] IN CARDS 9 TO 9", 7) == 3 / 20


def test_names_tells_apart_rows_with_the_same_labels():
    assert x.deck_odds(40, [3, 3], ["trap", "trap"], "NAMES(trap)=2", 5) == x.multi_hyper_atleast(40, [3, 3], 5)


def test_names_over_a_whole_singleton_deck_stays_within_the_work_limit():
    lands = x.deck_odds(99, [1] * 30 + [7], ["land"] * 31, "NAMES(land)>=7", 20)
    with_a_basic = x.multi_hyper_between(99, [30, 7], 20, [6, 1], [6, 7])
    assert lands == pytest.approx(x.hyper_atleast(99, 30, 20, 7) + with_a_basic, abs=1e-15)


def odds(query):
    labels = [["Lightning Bolt", "Burn; card draw"], ["Borborygmos, Enraged", None], ["[odd]", 2]]
    return x.deck_odds(20, [4, 3, 2], labels, query, 1)


@pytest.mark.parametrize(
    ("query", "cards"),
    [
        ("[ lightning BOLT ]", 4),
        ("card draw", 4),
        ("[Borborygmos, Enraged]", 3),
        ("enraged", 3),
        ("[[odd]]]", 2),
        ("2", 2),
        ("NOT burn AND enraged OR 2", 5),
        ("burn OR enraged AND 2", 4),
        ("not not (burn or enraged)", 7),
    ],
)
def test_labels_and_binding(query, cards):
    assert odds(query) == cards / 20


@pytest.mark.parametrize(
    ("query", "code", "reason"),
    [
        ("brun", "#VALUE!", 'no row has the label "brun"; the nearest is "burn"'),
        ("burn BY 10", "#VALUE!", "character 9 of the query: write BY CARD"),
        ("burn by turn 3", "#VALUE!", "BY TURN is for MULLIGAN_ODDS"),
        ("burn IN CARDS 8", "#VALUE!", "expected TO"),
        ("burn IN CARDS 0 TO 3", "#NUM!", "counting from 1"),
        ("burn IN CARDS 4 TO 3", "#NUM!", "the first card and then the last"),
        ("burn IN CARDS 4 TO 21", "#NUM!", "IN CARDS (21) is more than deck_size (20)"),
        ("(burn) IN CARDS 1 TO 2", "#VALUE!", "IN CARDS goes after each condition"),
        ("1 OF (burn, 2) BY CARD 3", "#VALUE!", "BY CARD goes after each condition"),
        ("1 OF (burn, 2", "#VALUE!", "expected a comma or )"),
        ("NAMES(burn, 2)", "#VALUE!", "the one label of NAMES"),
        ("NAMES(brun)>=2", "#VALUE!", 'no row has the label "brun"'),
        ("[Row 1]", "#VALUE!", 'no row has the label "row 1"'),
        ("1 OF (" * 31 + "burn" + ")" * 31, "#NUM!", "nested more than 30"),
        ("(burn) BY CARD 3", "#VALUE!", "after each condition"),
        ("burn>=1.5", "#VALUE!", 'character 7 of the query: expected a whole number, not "1.5"'),
        ("burn AND", "#VALUE!", "the end of the query: expected a label"),
        ("(burn", "#VALUE!", "expected AND, OR or )"),
        ("[burn", "#VALUE!", "never closed"),
        ("burn != 1", "#VALUE!", "character 6"),
        ("DISTINCT(burn)>=2", "#VALUE!", "character 15"),
        ("burn BY CARD 21", "#NUM!", "BY CARD (21) is more than deck_size (20)"),
        ("(" * 31 + "burn" + ")" * 31, "#NUM!", "nested more than 30"),
        ("burn" + " " * 1997, "#NUM!", "2,001 characters"),
    ],
)
def test_a_bad_query_names_the_place_and_cause(query, code, reason):
    with pytest.raises(x.FormulaError) as raised:
        odds(query)
    assert raised.value.code == code
    assert reason in str(raised.value)


def test_queries_at_the_limits_are_answered():
    assert odds("(" * 30 + "burn" + ")" * 30) == odds("NOT " * 498 + "burn    ") == 4 / 20


WORDS = ["burn", "2", "AND", "or", "NOT", "(", ")", "[", "]", ",", ">=", "<>", "=", "BY", "CARD", "DISTINCT", "9" * 30]
WORDS += ["OF", "2 OF (", "²", "NAMES", "NAMES(", "IN CARDS", "IN", "TO", "TURN", "BY TURN"]


@settings(max_examples=500)
@given(st.text() | st.lists(st.sampled_from(WORDS)).map(" ".join))
def test_any_query_gives_a_chance_or_our_error(query):
    for function in (odds, lambda goal: x.mulligan_odds(20, [4, 2], ["burn", 2], goal, 2)):
        try:
            assert 0 <= function(query) <= 1
        except x.FormulaError as error:
            assert "\n" not in str(error)


def test_many_labels_that_do_not_overlap_stay_within_the_work_limit():
    names = [f"card{n}" for n in range(25)]
    assert x.deck_odds(100, [4] * 25, names, " AND ".join(names), 40) == x.multi_hyper_atleast(100, [4] * 25, 40)


@pytest.mark.parametrize("combos", [14, 40])
def test_any_of_many_combos_that_share_no_card(combos):
    names = [f"{half}{number}" for half in "ab" for number in range(combos)]
    query = " OR ".join(f"a{number} AND b{number}" for number in range(combos))
    # Inclusion and exclusion, over the hands of 20 that hold some of the combos whole.
    hands = sum((-1) ** (k + 1) * comb(combos, k) * comb(99 - 2 * k, 20 - 2 * k) for k in range(1, 11))
    assert x.deck_odds(99, [1] * len(names), names, query, 20) == pytest.approx(hands / comb(99, 20), rel=1e-12)
