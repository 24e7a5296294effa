"""What a cell waits for, over the 60 tournament winners that have no commander, on one core.

Each list has been read, and is otherwise new to the process. Its `LIST_CASTABLE` comes first, as in a sheet, and the
later calls may use its games. The nine changes put one to three basics in place of each of its three most played lands.
Curving out is a one-drop, a two-drop and a three-drop on time, with mulligans for lands.
"""

from collections.abc import Iterator
from statistics import median

import xlhyper
from benchmarks.decks import OUTSIDE_DATA, SHARED, winners
from benchmarks.measuring import Line, duration, skipped, timed
from xlhyper.analysis.advice.lands_to_try import basics
from xlhyper.decks import parse_deck, with_card_data

CURVE = "CAST(1-drop) BY TURN 1 AND CAST(2-drop) BY TURN 2 AND CAST(3-drop) BY TURN 3"


def measure() -> Iterator[Line]:
    if not SHARED.is_dir():
        yield skipped("Every row", OUTSIDE_DATA, "")
        return
    first, trades, changes, curves = zip(*map(_waits, winners().values()), strict=True)
    yield Line("A new list: `LIST_CASTABLE`", _spread(first), "median 0.5 s", median(first) <= 0.5)
    slow = sum(seconds > 3 for seconds in first)
    yield Line("Lists for which that takes over 3 s", f"{slow} of {len(first)}", "0", not slow)
    for what, later in (("`LIST_TRADES`", trades), ("A column of nine `changes`", changes)):
        quick = sum(seconds <= max(1, 4 * before) for before, seconds in zip(first, later, strict=True))
        result = f"{_spread(later)}; {quick} of {len(later)} meet the goal"
        yield Line(what, result, "each 4× its `LIST_CASTABLE`, or 1 s", quick == len(later))
    yield Line("Curving out over three turns", _spread(curves), "median 2 s", median(curves) < 2)


def _waits(text: str) -> list[float]:
    xlhyper.list_cards(text)
    calls = (
        (xlhyper.list_castable, text),
        (xlhyper.list_trades, text),
        (xlhyper.list_castable, text, None, None, "play", None, None, _nine_changes(text)),
        (xlhyper.list_odds, text, CURVE, 3, "play", None, "lands"),
    )
    return [timed(*call)[1] for call in calls]


def _nine_changes(text: str) -> list[str]:
    deck = with_card_data(parse_deck(text.encode(), "List"), offline=True)
    lands = sorted((card for card in deck.library if card.land), key=lambda card: -card.count)[:3]
    names = [*(card.name for card in basics(deck)), "Wastes"]
    return [
        f"-{copies} {land.name}, +{copies} {next(name for name in names if name != land.name)}"
        for land in lands
        for copies in (min(more, land.count) for more in (1, 2, 3))
    ]


def _spread(seconds: tuple[float, ...]) -> str:
    return f"median {duration(median(seconds))}, worst {duration(max(seconds))}"
