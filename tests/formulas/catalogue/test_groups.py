import operator

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import xlhyper as x
from tests.support.brute_force import can_fill, deals, share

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


COMPARE = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
    "<>": operator.ne,
}
LABEL = st.sampled_from("abc")
DEADLINE = st.none() | st.sampled_from([0, 2, 4])


def counted(label, sign, number, deadline):
    return f"{label}{sign}{number}", deadline, lambda cards: COMPARE[sign](sum(label in c for c in cards), number)


def distinct(labels, deadline):
    return f"distinct({', '.join(labels)})", deadline, lambda cards: can_fill(cards, labels)


def timed(test):
    text, deadline, holds = test
    return text + ("" if deadline is None else f" By Card {deadline}"), lambda seen: holds(seen[deadline])


def joined(word, parts):
    every = all if word == "AND" else any
    return f"({f' {word} '.join(text for text, _ in parts)})", lambda seen: every(holds(seen) for _, holds in parts)


QUERIES = st.recursive(
    (
        st.builds(counted, LABEL, st.sampled_from(list(COMPARE)), st.integers(0, 3), DEADLINE)
        | st.builds(distinct, st.lists(LABEL, min_size=1, max_size=3), DEADLINE)
    ).map(timed),
    lambda part: (
        part.map(lambda query: (f"not {query[0]}", lambda seen: not query[1](seen)))
        | st.builds(joined, st.sampled_from(["AND", "OR"]), st.lists(part, min_size=2, max_size=3))
    ),
    max_leaves=6,
)


@settings(max_examples=300)
@given(
    QUERIES, st.lists(st.sampled_from(["a", "b", "c", "ab", "bc", "ac", "abc", ""]), min_size=5, max_size=7), st.data()
)
def test_queries_equal_every_deal(query, deck, data):
    text, holds = query
    draws = data.draw(st.integers(1, 5))
    rows = sorted({*deck, "abc"} - {""})
    expected = share(holds({**seen, None: seen[draws]}) for seen in deals(deck, [0, 2, 4, draws]))
    assert x.deck_odds(len(deck), [deck.count(r) for r in rows], [", ".join(r) for r in rows], text, draws) == float(
        expected
    )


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
        ("burn by turn 3", "#VALUE!", "BY TURN is not supported"),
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


@settings(max_examples=500)
@given(st.text() | st.lists(st.sampled_from(WORDS)).map(" ".join))
def test_any_query_gives_a_chance_or_our_error(query):
    try:
        assert 0 <= odds(query) <= 1
    except x.FormulaError as error:
        assert "\n" not in str(error)


def test_many_labels_that_do_not_overlap_stay_within_the_work_limit():
    names = [f"card{n}" for n in range(25)]
    assert x.deck_odds(100, [4] * 25, names, " AND ".join(names), 40) == x.multi_hyper_atleast(100, [4] * 25, 40)
