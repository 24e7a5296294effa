"""The words of `produces`."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import xlhyper as x
from tests.odds.mana.decks import CONDITIONAL, RAMP, SIMPLE, TYPED
from xlhyper.notation.mana_words import read_source, write_source
from xlhyper.odds.mana.costs import parse_cost

EVERY_WORD = [
    *SIMPLE,
    *TYPED,
    *CONDITIONAL,
    *(card for cards in RAMP for card in cards),
    "draw U: 1 of 2",
    "draw 1B: 2",
]


@pytest.mark.parametrize("words", EVERY_WORD)
def test_words_are_written_as_they_are_read_in_any_case_and_spacing(words):
    assert write_source(read_source(words)) == words
    loose = "  " + words.swapcase().replace(" ", "   ").replace("+", " + ").replace(":", " :")
    assert read_source(loose) == read_source(words)


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("WU taped", 'character 4 of produces "WU taped": expected one of: typed,'),
        ("WU taped", 'write it like "WU tapped"'),
        ("GG", 'write it like "G+G"'),
        ("WU tapped tapped", "character 11"),
        ("WUB verge", "two colors"),
        ("C check", "some color"),
        ("U or", "the end"),
        ("rock 2 WU", "a colon"),
        ("rok 2: WU", 'like "rock 2: WU"'),
        ("rock 2Q: WU", 'character 7 of produces "rock 2Q: WU": "Q" is not a mana symbol'),
        ("once B: B tapped", "nothing more"),
        ("search 1G: G to", '"hand"'),
        ("draw U: 3 of 2", "no more than it looks at"),
        ("WU check", '"W basic"'),
        ("C+" * 250 + "C", "400 characters"),
    ],
)
def test_an_error_names_the_place_and_shows_how_to_write_it(words, reason):
    with pytest.raises(x.FormulaError) as raised:
        x.mana_castable(60, 24, words, "U")
    assert raised.value.code == "#VALUE!" and reason in str(raised.value)


@given(st.lists(st.sampled_from(sorted({*" ".join(EVERY_WORD).split(), ":", "+", "é", "²", "{", "100"})), max_size=6))
def test_any_text_is_read_or_refused(pieces):
    try:
        source = read_source(" ".join(pieces))
    except x.FormulaError as error:
        assert error.code == "#VALUE!"
    else:
        assert read_source(write_source(source)) == source


@pytest.mark.parametrize(
    ("cost", "value", "paid"),
    [("{1}{B/P}{B/P}", 3, 1), ("{2/W}{2/W}", 4, 2), ("{X}{R}", 1, 1), ("{1}{1}R", 3, 3), ("{G/W/P}{W/U}10", 12, 11)],
)
def test_a_cost_has_a_mana_value_and_the_mana_paid(cost, value, paid):
    assert (parse_cost(cost).value, parse_cost(cost).paid.mana) == (value, paid)
