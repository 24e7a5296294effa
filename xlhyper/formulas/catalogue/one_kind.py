"""One kind of card."""

from collections.abc import Callable

from xlhyper.formulas.arguments import COPIES, COUNT, DECK_SIZE, DRAWS, HITS, TARGET, WHOLE
from xlhyper.formulas.catalogue import builtin
from xlhyper.formulas.catalogue.builtin import possible_deck
from xlhyper.formulas.declarations import Argument, Example, Plain, Sweep, Topic
from xlhyper.notation import checks
from xlhyper.notation.checks import NO_LIMIT
from xlhyper.notation.errors import NA, NUM, VALUE, FormulaError
from xlhyper.notation.ranges import Rows
from xlhyper.odds import hyper, simulation

TOPIC = Topic("One kind of card")

_HAND = (DECK_SIZE, COPIES, DRAWS)

# A sweep steps through every number up to the largest in its row, so it pays only for a row this long and this full.
_SHORTEST_SWEEP = 6
_WIDEST_STEP = 3


def _copies_by_draws(bounds: Callable[..., tuple[int, int]]) -> Sweep:
    """A quick way to fill a grid with copies along one side and draws along the other.

    `bounds` gives the fewest and most hits, from the function's own arguments for hits.
    """

    def sweep(deck: Rows, copies: Rows, draws: Rows, *hits: Rows) -> list[list[float]] | None:
        # Copies and draws can trade places.
        down, across = (copies, draws) if len(draws) == 1 and len(copies[0]) == 1 else (draws, copies)
        is_a_row_and_a_column = len(across) == 1 and len(down[0]) == 1
        others_are_cells = all(len(rows) == len(rows[0]) == 1 for rows in (deck, *hits))
        if not (is_a_row_and_a_column and others_are_cells):
            return None
        steps = across[0]
        if len(steps) < _SHORTEST_SWEEP or max(steps) > _WIDEST_STEP * len(steps):
            return None
        size = deck[0][0]
        column = [cards for (cards,) in down]
        if not max(*steps, *column) <= size <= checks.LARGEST_DECK:
            return None
        low, high = bounds(*(rows[0][0] for rows in hits))
        return [hyper.between_by_draws(size, cards, steps, low, high) for cards in column]

    return sweep


@TOPIC.function(
    *_HAND,
    HITS,
    example=Example("Exactly one of a four-of in the opening hand", (60, 4, 7, 1)),
    plain=Plain(builtin.exactly, possible_deck),
    sweep=_copies_by_draws(lambda hits: (hits, hits)),
)
def hyper_exact(deck_size: int, copies: int, draws: int, hits: int) -> float:
    """The chance of drawing exactly this many hits."""
    checks.one_kind(deck_size, copies, draws)
    ways, hands = hyper.between(deck_size, copies, draws, hits, hits)
    return ways / hands


@TOPIC.function(
    *_HAND,
    HITS.optional(1),
    example=Example("Two or more of 24 lands in the opening hand", (60, 24, 7, 2)),
    plain=Plain(builtin.at_least, possible_deck),
    sweep=_copies_by_draws(lambda hits: (hits, NO_LIMIT)),
)
def hyper_atleast(deck_size: int, copies: int, draws: int, hits: int) -> float:
    """The chance of drawing this many hits or more."""
    checks.one_kind(deck_size, copies, draws)
    ways, hands = hyper.between(deck_size, copies, draws, hits, draws)
    return ways / hands


@TOPIC.function(
    *_HAND,
    HITS,
    example=Example("One land or none, with 17 in 40 cards", (40, 17, 7, 1)),
    plain=Plain(builtin.at_most, possible_deck),
    sweep=_copies_by_draws(lambda hits: (0, hits)),
)
def hyper_atmost(deck_size: int, copies: int, draws: int, hits: int) -> float:
    """The chance of drawing this many hits or fewer."""
    checks.one_kind(deck_size, copies, draws)
    ways, hands = hyper.between(deck_size, copies, draws, 0, hits)
    return ways / hands


@TOPIC.function(
    *_HAND,
    Argument("low", WHOLE, "The fewest hits that will do.").optional(0),
    Argument("high", WHOLE, "The most hits that will do. Default: no limit.").optional(),
    example=Example("Two to five of 24 lands in the opening hand", (60, 24, 7, 2, 5)),
    plain=Plain(builtin.between, possible_deck),
    sweep=_copies_by_draws(lambda low, high: (low, NO_LIMIT if high is None else high)),
)
def hyper_between(deck_size: int, copies: int, draws: int, low: int, high: int | None) -> float:
    """The chance of drawing from low to high hits, both included."""
    checks.one_kind(deck_size, copies, draws)
    ways, hands = hyper.between(deck_size, copies, draws, low, draws if high is None else high)
    return ways / hands


@TOPIC.function(
    *_HAND,
    returns="number",
    example=Example("Lands in an average opening hand, with 17 in 40 cards", (40, 17, 7)),
    plain=Plain(lambda deck, copies, draws: f"({draws}*{copies}/MAX({deck},1))", possible_deck),
)
def hyper_mean(deck_size: int, copies: int, draws: int) -> float:
    """The average number of hits."""
    checks.one_kind(deck_size, copies, draws)
    return draws * copies / max(deck_size, 1)


def _plain_variance(deck: str, copies: str, draws: str) -> str:
    return f"IF({deck}<2,0,{draws}*{copies}*({deck}-{copies})*({deck}-{draws})/({deck}^2*({deck}-1)))"


@TOPIC.function(
    *_HAND,
    returns="number",
    example=Example("The variance of lands in the opening hand, with 17 in 40 cards", (40, 17, 7)),
    plain=Plain(_plain_variance, possible_deck),
)
def hyper_variance(deck_size: int, copies: int, draws: int) -> float:
    """The variance of the number of hits."""
    checks.one_kind(deck_size, copies, draws)
    top, bottom = hyper.variance(deck_size, copies, draws)
    return top / bottom


@TOPIC.function(
    *_HAND,
    returns="number",
    example=Example("The spread of lands in the opening hand, with 17 in 40 cards", (40, 17, 7)),
    plain=Plain(lambda *hand: f"SQRT({_plain_variance(*hand)})", possible_deck),
)
def hyper_stdev(deck_size: int, copies: int, draws: int) -> float:
    """The standard deviation of the number of hits."""
    checks.one_kind(deck_size, copies, draws)
    top, bottom = hyper.square_root(*hyper.variance(deck_size, copies, draws))
    return top / bottom


@TOPIC.function(
    *_HAND,
    HITS,
    example=Example("No lands with 17 in 40 cards, by the shortcut", (40, 17, 7, 0)),
    plain=Plain(
        lambda deck, copies, draws, hits: (
            f"IF(OR({hits}<0,{hits}>{draws}),0,IF({draws}=0,1,_xlfn.BINOM.DIST({hits},{draws},{copies}/{deck},FALSE)))"
        ),
        possible_deck,
    ),
)
def hyper_binomial_exact(deck_size: int, copies: int, draws: int, hits: int) -> float:
    """The chance of exactly this many hits if each card were put back: the common shortcut."""
    checks.one_kind(deck_size, copies, draws)
    ways, deals = hyper.with_replacement(deck_size, copies, draws, hits, hits)
    return ways / deals


@TOPIC.function(
    *_HAND,
    HITS.optional(1),
    example=Example("A two-of in the opening hand, by the shortcut", (60, 2, 7)),
    plain=Plain(
        lambda deck, copies, draws, hits: (
            f"IF({hits}<=0,1,IF({hits}>{draws},0,"
            f"_xlfn.BINOM.DIST({draws}-{hits},{draws},({deck}-{copies})/{deck},TRUE)))"
        ),
        possible_deck,
    ),
)
def hyper_binomial_atleast(deck_size: int, copies: int, draws: int, hits: int) -> float:
    """The chance of this many hits or more if each card were put back: the common shortcut."""
    checks.one_kind(deck_size, copies, draws)
    ways, deals = hyper.with_replacement(deck_size, copies, draws, hits, draws)
    return ways / deals


@TOPIC.function(*_HAND, returns="table", example=Example("Copies of a four-of in the opening hand", (60, 4, 7)))
def hyper_table(deck_size: int, copies: int, draws: int) -> list[list[str | float]]:
    """A table of every number of hits, with the chance of exactly, at least and at most that many."""
    checks.one_kind(deck_size, copies, draws)
    checks.table_size(4 * (min(copies, draws) + 2))
    table: list[list[str | float]] = [["Hits", "Exactly", "At least", "At most"]]
    fewer = 0
    for hits, (ways, hands) in enumerate(hyper.distribution(deck_size, copies, draws)):
        table.append([hits, ways / hands, (hands - fewer) / hands, (fewer + ways) / hands])
        fewer += ways
    return table


@TOPIC.function(
    DECK_SIZE,
    DRAWS,
    HITS,
    TARGET,
    returns="count",
    example=Example("Sources for two hits in nine cards, 90% of the time", (60, 9, 2, 0.9)),
)
def hyper_copies_needed(deck_size: int, draws: int, hits: int, target: float) -> int:
    """The fewest copies that give this many hits or more, at least as often as the target."""
    checks.one_kind(deck_size, 0, draws)
    return checks.fewest(
        lambda copies: hyper_atleast.compute(deck_size, copies, draws, hits),
        target,
        deck_size,
        "no number of copies reaches the target, as hits is more than draws",
    )


@TOPIC.function(
    DECK_SIZE,
    COPIES,
    HITS,
    TARGET,
    returns="count",
    example=Example("Cards to see for a four-of, 90% of the time", (60, 4, 1, 0.9)),
)
def hyper_draws_needed(deck_size: int, copies: int, hits: int, target: float) -> int:
    """The fewest draws that give this many hits or more, at least as often as the target."""
    checks.one_kind(deck_size, copies, 0)
    return checks.fewest(
        lambda draws: hyper_atleast.compute(deck_size, copies, draws, hits),
        target,
        deck_size,
        "no number of draws reaches the target, as hits is more than copies",
    )


@TOPIC.function(
    DECK_SIZE,
    COPIES,
    HITS.optional(1),
    returns="number",
    example=Example("Cards to see for the first of a four-of, on average", (60, 4)),
    plain=Plain(
        lambda deck, copies, hits: f"IF({hits}>{copies},#N/A,MAX(0,{hits})*({deck}+1)/({copies}+1))",
        lambda deck, copies, hits: possible_deck(deck, copies, "0")[:2],
    ),
)
def hyper_draws_mean(deck_size: int, copies: int, hits: int) -> float:
    """The cards that you see, on average, to reach this many hits.

    It is #N/A with too few copies.
    """
    checks.one_kind(deck_size, copies, 0)
    if hits > copies:
        raise FormulaError(NA, "no number of draws finds them, as hits is more than copies")
    return max(0, hits) * (deck_size + 1) / (copies + 1)


@TOPIC.function(
    *_HAND,
    HITS.optional(1),
    Argument("trials", COUNT, "Hands to deal.").optional(50000),
    Argument("seed", WHOLE, "Another whole number deals other hands.").optional(0),
    example=Example("Two or more of 24 lands, in 50,000 dealt hands", (60, 24, 7, 2)),
)
def hyper_simulate(deck_size: int, copies: int, draws: int, hits: int, trials: int, seed: int) -> float:
    """The share of randomly dealt hands with this many hits or more: an independent check on HYPER_ATLEAST.

    A seed deals the same hands every time, within one release.
    """
    checks.one_kind(deck_size, copies, draws)
    if not trials:
        raise FormulaError(NUM, "trials must be 1 or more")
    return simulation.hands_that_hit(deck_size, copies, draws, hits, trials, seed) / trials


_UNSEEN = {2: 47, 1: 46}  # in hold'em, by the cards to come


def _plain_unseen(to_come: str, unseen: str | None) -> str:
    """A formula for the unseen cards, which are the usual number unless they are given."""
    usual = f"IF({to_come}=2,{_UNSEEN[2]},IF({to_come}=1,{_UNSEEN[1]},#VALUE!))"
    if to_come in ("1", "2"):
        usual = str(_UNSEEN[int(to_come)])
    if unseen is None:
        return usual
    return unseen if unseen.isdigit() else f"IF({unseen}<0,{usual},{unseen})"  # a blank cell reads as -1


@TOPIC.function(
    Argument("outs", COUNT, "Unseen cards that make your hand."),
    Argument("to_come", COUNT, "Cards still to be dealt.").optional(2),
    Argument(
        "unseen",
        COUNT,
        "Cards that you have not seen. Default: 47 with two to come, 46 with one (the river). "
        "For the turn card alone, give 47.",
    ).optional(),
    example=Example("A flush draw on the flop", (9,)),
    plain=Plain(
        lambda outs, to_come, unseen: builtin.at_least(_plain_unseen(to_come, unseen), outs, to_come, "1"),
        lambda outs, to_come, unseen: possible_deck(_plain_unseen(to_come, unseen), outs, to_come),
    ),
)
def poker_outs(outs: int, to_come: int, unseen: int | None) -> float:
    """The chance of hitting at least one out."""
    if unseen is None:
        if to_come not in _UNSEEN:
            raise FormulaError(VALUE, "unseen is needed unless to_come is 1 or 2")
        unseen = _UNSEEN[to_come]
    checks.deck(unseen, checks.LARGEST_POPULATION, "unseen")
    checks.fits("outs", outs, unseen, "unseen")
    checks.fits("to_come", to_come, unseen, "unseen")
    return float(hyper_atleast.compute(unseen, outs, to_come, 1))
