"""How far the player is under perfect play, which knows the draws to come and searches every line.

Both play the same 10,000 games of each of 66 tournament winners, 12 Commander precons and 12 draft decks, on the play
and with mulligans for lands. Card draw is left out on both sides. The costs are those of each list's average spell.
A game counts as denied if the player wins it and the search does not. Games with a mulligan are left out of that row,
as the two put other cards on the bottom.

Goals have 5,000 games. Curving out is the goal that a winner's workbook asks. Three spells is
`CAST(spell) AND CAST(spell) AND CAST(2-drop)` by turn 3, which leaves no mana to waste. The small decks of real cards
were answered by a separate search of 20,000 other games, so luck is part of their gap.

A list with rarer effects, such as filters, Sagas or affinity, needs the full search, which is far slower. It has 200
games, so one game is half a point. Where that search gives up, the game is taken as won, which widens the gap.
"""

import gc
from collections.abc import Iterator
from multiprocessing import Pool
from statistics import fmean
from typing import NamedTuple

import xlhyper
from benchmarks import decks
from benchmarks.measuring import Line, skipped
from tests.support import gaps
from tests.support.shared import cases
from xlhyper.analysis import pasted

GAMES, GOAL_GAMES, FULL_SEARCH_GAMES = 10_000, 5_000, 200
THREE_SPELLS = "CAST(spell) AND CAST(spell) AND CAST(2-drop)"


class _ListGaps(NamedTuple):
    has_rarer_effects: bool
    costs: list[gaps.Gap]
    curve: gaps.Gap | None
    three_spells: gaps.Gap | None


def measure() -> Iterator[Line]:
    yield _real_cards()
    if not decks.SHARED.is_dir():
        yield skipped("Every other row", decks.OUTSIDE_DATA, "")
        return
    winners = decks.lists_in("winners")
    lists = winners | decks.lists_in("precons") | decks.lists_in("drafts")
    with Pool() as pool:
        found = pool.starmap(_gaps_of, [(text, name in winners) for name, text in lists.items()], chunksize=1)
    every_gap = [gap for each in found for gap in (*each.costs, each.curve, each.three_spells) if gap]
    denied = sum(gap.denied for gap in every_gap)
    yield Line("Games won that the rules deny", f"{denied}", "0", not denied)
    yield from _rows([each for each in found if not each.has_rarer_effects], "")
    yield from _rows([each for each in found if each.has_rarer_effects], ", with rarer effects")


def _rows(found: list[_ListGaps], which: str) -> Iterator[Line]:
    averages = [sum(gap.weight * gap.points for gap in each.costs) for each in found]
    yield _points(f"A list's average spell{which} ({len(averages)})", averages, 0.5)
    points = [gap.points for each in found for gap in each.costs]
    yield _points(f"A cost{which} ({len(points):,})", points, 3)
    near = fmean(gap <= 1 for gap in points)
    yield Line(f"Costs within 1 point{which}", f"{near:.1%}", "98%", near >= 0.98)
    curves = [each.curve.points for each in found if each.curve]
    yield _points(f"Curving out{which} ({len(curves)})", curves, 1.5)
    threes = [each.three_spells.points for each in found if each.three_spells]
    yield _points(f"Three spells{which} ({len(threes)})", threes, None)


def _gaps_of(text: str, is_a_winner: bool) -> _ListGaps:
    gc.set_threshold(500_000)  # or it goes over all that the search remembers, again and again
    listed = pasted.read(tuple((line,) for line in text.splitlines()), None)
    is_rare = gaps.has_rarer_effects(listed)
    costs = gaps.on_time_gaps(listed, FULL_SEARCH_GAMES if is_rare else GAMES)
    if not is_a_winner:
        return _ListGaps(is_rare, costs, None, None)
    games = FULL_SEARCH_GAMES if is_rare else GOAL_GAMES
    return _ListGaps(is_rare, costs, gaps.curve_gap(listed, games), gaps.goal_gap(listed, THREE_SPELLS, 3, games))


def _real_cards() -> Line:
    points = []
    for case in cases("real_cards.json"):
        if "goal" in case:
            ours = xlhyper.list_odds(case["list"], case["goal"], case["turn"])
        else:
            ours = xlhyper.list_castable(case["list"], case["card"], case["turn"], keep="none")
        points.append(100 * abs(ours - case["chance"]))
    return _points(f"Small decks of real cards ({len(points)})", points, 1.5)


def _points(what: str, points: list[float], most: float | None) -> Line:
    result = f"mean {fmean(points):.2f} points, worst {max(points):.2f}"
    return Line(what, result, f"worst {most}", max(points) <= most) if most else Line(what, result, "", None)
