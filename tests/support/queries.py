"""Random queries, each with its meaning as a plain function. A card is the text of its labels, such as "ab"."""

import operator
from collections.abc import Callable
from typing import NamedTuple

from hypothesis import strategies as st

from tests.support.brute_force import can_fill

COMPARE = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
    "<>": operator.ne,
}
CARD = st.sampled_from(["a", "b", "c", "", "ab", "bc", "ac", "abc"])


class Query(NamedTuple):
    text: str
    holds: Callable  # takes a function from a test's time to the cards that it sees


def table(deck):
    """`counts` and `labels`, with a row for each different card. Every label has a row, and "" is unlisted."""
    return [deck.count(row) for row in rows(deck)], [", ".join(row) for row in rows(deck)]


def rows(deck):
    return sorted({*deck, "abc"} - {""})


def queries(times):
    """`times` gives each way to end a test, and what to pass on for it."""

    def test(text, passes, ending):
        return Query(text + ending, lambda seen: passes(seen(times[ending])))

    def copies(label, sign, number, ending):
        return test(
            f"{label}{sign}{number}", lambda cards: COMPARE[sign](sum(label in c for c in cards), number), ending
        )

    def names(label, sign, number, ending):
        text = f"Names({label}){sign}{number}"
        return test(text, lambda cards: COMPARE[sign](len({c for c in cards if label in c}), number), ending)

    def distinct(labels, ending):
        return test(f"distinct({', '.join(labels)})", lambda cards: can_fill(cards, labels), ending)

    label, ending = st.sampled_from("abc"), st.sampled_from(list(times))
    counted = (label, st.sampled_from(list(COMPARE)), st.sampled_from([1, 2, 0, 3]), ending)
    return st.recursive(
        st.builds(copies, *counted)
        | st.builds(names, *counted)
        | st.builds(distinct, st.lists(label, min_size=1, max_size=3), ending),
        lambda part: (
            part.map(lambda query: Query(f"not {query.text}", lambda seen: not query.holds(seen)))
            | st.builds(_joined, st.sampled_from(["AND", "OR"]), st.lists(part, min_size=2, max_size=3))
            | st.builds(_some_of, st.sampled_from([2, 1, 3, 0]), st.lists(part, min_size=2, max_size=4))
        ),
        max_leaves=6,
    )


def _joined(word, parts):
    every = all if word == "AND" else any
    text = f" {word} ".join(part.text for part in parts)
    return Query(f"({text})", lambda seen: every(part.holds(seen) for part in parts))


def _some_of(count, parts):
    text = ", ".join(part.text for part in parts)
    return Query(f"{count} of ({text})", lambda seen: sum(part.holds(seen) for part in parts) >= count)
