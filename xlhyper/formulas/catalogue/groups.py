"""Several kinds of card at once."""

from collections.abc import Sequence

from xlhyper.formulas.arguments import (
    COUNT_PER_GROUP,
    COUNTS,
    DECK_SIZE,
    DRAWS,
    GROUP_COPIES,
    GROUP_HITS,
    LABELS,
    QUERY,
    WHOLE_PER_GROUP,
)
from xlhyper.formulas.declarations import Argument, Example, Topic
from xlhyper.notation import checks, labels, queries
from xlhyper.notation.checks import NO_LIMIT
from xlhyper.notation.errors import NA, VALUE, FormulaError
from xlhyper.notation.ranges import aligned
from xlhyper.odds import conditions
from xlhyper.odds.groups import Group, all_within_bounds

TOPIC = Topic("Several kinds at once")

Line = Sequence[int | None]

_GROUP_DRAWS = Argument(
    "draws", COUNT_PER_GROUP, "Cards seen: one number, or one for each group if some are wanted sooner."
)
_GROUPS = (DECK_SIZE, GROUP_COPIES, _GROUP_DRAWS)


def read_groups(deck_size: int, copies: Line, draws: Line, *, exact: bool = False, **bounds: Line) -> list[Group]:
    """The groups of a possible deck. `bounds` is `hits`, or `low` and `high`."""
    needs_hits = "hits" in bounds
    has_high = "high" in bounds
    groups = []
    listed = 0
    most_seen = 0
    for row in aligned("copies", copies, one_for_all=True, draws=draws, **bounds):
        count, seen, low = row[:3]
        if seen is None or (low is None and needs_hits):
            raise FormulaError(VALUE, f"{'draws' if seen is None else 'hits'} is blank for one of the groups")
        high = None
        if exact:
            high = low
        elif has_high:
            high = row[3]
        groups.append(Group(seen, count, low or 0, NO_LIMIT if high is None else high))
        listed += count
        if seen > most_seen:
            most_seen = seen
    checks.deck(deck_size)
    checks.fits("the sum of copies", listed, deck_size)
    checks.fits("draws", most_seen, deck_size)
    return groups


@TOPIC.function(
    *_GROUPS,
    GROUP_HITS,
    example=Example("Exactly two of one four-of and one of another", (60, [4, 4], 7, [2, 1])),
)
def multi_hyper(deck_size: int, copies: Line, draws: Line, hits: Line) -> float:
    """The chance of drawing exactly this many hits from each group."""
    return float(all_within_bounds(deck_size, read_groups(deck_size, copies, draws, exact=True, hits=hits)))


@TOPIC.function(
    *_GROUPS,
    GROUP_HITS.optional(1),
    example=Example("Both halves of a combo, four copies each, in ten cards", (60, [4, 4], 10)),
)
def multi_hyper_atleast(deck_size: int, copies: Line, draws: Line, hits: Line) -> float:
    """The chance of drawing this many hits or more from each group."""
    return float(all_within_bounds(deck_size, read_groups(deck_size, copies, draws, hits=hits)))


@TOPIC.function(
    *_GROUPS,
    Argument("low", WHOLE_PER_GROUP, "The fewest hits, for each group or for all. A blank is 0.").optional(0),
    Argument("high", WHOLE_PER_GROUP, "The most hits, for each group or for all. A blank is no limit.").optional(),
    example=Example("Two to four lands and a one-drop in the opening hand", (60, [24, 8], 7, [2, 1], [4, 7])),
)
def multi_hyper_between(deck_size: int, copies: Line, draws: Line, low: Line, high: Line | None) -> float:
    """The chance that the hits from each group are within its bounds."""
    return float(all_within_bounds(deck_size, read_groups(deck_size, copies, draws, low=low, high=high or [None])))


@TOPIC.function(
    DECK_SIZE,
    COUNTS,
    LABELS,
    Argument(
        "query",
        QUERY,
        'What the hand must hold, such as "land>=2 AND (ramp OR [Sol Ring])". Also NOT, BY CARD 10, IN CARDS 8 TO 13, '
        "2 OF (a, b, c), NAMES(a)>=2 and DISTINCT(a, b).",
    ),
    DRAWS,
    Argument("given", QUERY, "Another query: count only the deals that meet it. Default: every deal.").optional(),
    example=Example(
        "A starter and a different extender in five of 40 cards",
        (40, [3, 6, 5], ["starter, extender", "starter", "extender"], "DISTINCT(starter, extender)", 5),
    ),
)
def deck_odds(
    deck_size: int, counts: Line, label_cells: labels.LabelRows, query: str, draws: int, given: str | None
) -> float:
    """The chance that a query holds for the cards drawn. A card may have several labels."""
    deck = labels.LabelledDeck(deck_size, counts, label_cells)
    wanted = queries.about_a_deal(query, "query", deck)
    checks.fits("draws", draws, deck_size)
    if given is None:
        return float(conditions.chance(deck_size, deck.cards, wanted, draws))
    known = queries.about_a_deal(given, "given", deck)
    deals = conditions.chance(deck_size, deck.cards, known, draws)
    if not deals:
        raise FormulaError(NA, "no deal meets given")
    return float(conditions.chance(deck_size, deck.cards, conditions.all_of(known, wanted), draws) / deals)
