"""What a cell waits for, over the 60 tournament winners that have no commander. Each list is new to the process,
but for having been read. Curving out is a one-drop, a two-drop and a three-drop on time, with mulligans for lands.
"""

from collections.abc import Iterator
from statistics import median

import xlhyper
from benchmarks.decks import OUTSIDE_DATA, SHARED, winners
from benchmarks.measuring import Line, duration, skipped, timed

CURVE = "CAST(1-drop) BY TURN 1 AND CAST(2-drop) BY TURN 2 AND CAST(3-drop) BY TURN 3"


def measure() -> Iterator[Line]:
    if not SHARED.is_dir():
        yield skipped("Every row", OUTSIDE_DATA, "")
        return
    lists = winners()
    for text in lists.values():
        xlhyper.list_cards(text)
    seconds = [timed(xlhyper.list_odds, text, CURVE, 3, "play", None, "lands")[1] for text in lists.values()]
    result = f"median {duration(median(seconds))}, worst {duration(max(seconds))}"
    yield Line("Curving out over three turns", result, "median 2 s", median(seconds) < 2)
