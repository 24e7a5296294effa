"""`LIST_HAND` and the workbook's chart of sevens, on 12 draft decks, 66 tournament winners and 12 Commander precons.

A row of shares is the mean over the decks that get verdicts. It gives the sevens that score below a mulligan, and then
the percentage above it with 0 to 7 lands. 17Lands' players mulligan 16 to 25% of their best-of-three draft hands.
The six Duel Commander winners name no format, so they are dealt as Commander and stand with the precons.

The clear hands are 22 whose verdicts are model-labelled.
"""

import json
from collections import Counter
from collections.abc import Iterator
from statistics import fmean

import xlhyper
from benchmarks import decks
from benchmarks.measuring import Line, skipped

FEWEST_BELOW, MOST_BELOW = 0.15, 0.25  # of a draft deck's sevens

Chart = list[dict[str, float]]


def measure() -> Iterator[Line]:
    if not decks.SHARED.is_dir():
        yield skipped("Every row", decks.OUTSIDE_DATA, "")
        return
    duels = [text for name, text in decks.lists_in("winners").items() if name not in decks.winners()]
    kinds = {
        "Drafts": list(decks.lists_in("drafts").values()),
        "Winners": list(decks.winners().values()),
        "Commander": [*decks.lists_in("precons").values(), *duels],
    }
    for kind, lists in kinds.items():
        charts = list(filter(None, map(_chart, lists)))
        yield Line(f"{kind}: decks that get verdicts", f"{len(charts)} of {len(lists)}", "", None)
        for seat in ("On the play",) if kind == "Commander" else ("On the play", "On the draw"):
            below, by_lands = _shares(charts, seat)
            what, result = f"{kind}, {seat.lower()}", f"{below:.0%} below; {by_lands}"
            if kind == "Drafts":
                yield Line(what, result, f"{FEWEST_BELOW:.0%} to {MOST_BELOW:.0%}", FEWEST_BELOW <= below <= MOST_BELOW)
            else:
                yield Line(what, result, "", None)
    yield _clear_hands()


def _chart(text: str) -> Chart:
    """A row for each number of lands, or none for a deck that gets no verdict."""
    heads, *rows = xlhyper.list_report(text, "sevens", on_error="reason")
    return [dict(zip(heads, row, strict=True)) for row in rows]


def _shares(charts: list[Chart], seat: str) -> tuple[float, str]:
    below = fmean(sum(row["Dealt"] * (1 - row[seat]) for row in chart) for chart in charts)
    by_lands = [fmean(row[seat] for row in rows) for rows in zip(*charts, strict=True)]
    return below, ", ".join(f"{100 * share:.0f}" for share in by_lands)


def _clear_hands() -> Line:
    tally: Counter[str] = Counter()
    for case in json.loads((decks.SHARED / "cases/hands.json").read_text(encoding="utf-8")):
        text = (decks.SHARED / case["deck"]).read_text(encoding="utf-8")
        advice = xlhyper.list_hand(text, case["hand"], case["going"])[1][0]
        if advice in ("Keep", "Mulligan"):
            advice = "the same" if advice == case["verdict"] else "opposite"
        tally[advice] += 1
    result = ", ".join(f"{tally[advice]} {advice}" for advice in ("the same", "Close", "opposite", "No verdict"))
    is_met = not tally["opposite"] and 9 * tally["Close"] <= tally["the same"]
    return Line("Clear hands", result, "none opposite; one in ten Close", is_met)
