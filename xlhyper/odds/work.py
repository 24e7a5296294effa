"""Refusing calls that would hang a spreadsheet.

Work is counted, not timed, so a call is answered or refused alike on every machine. A unit is about a microsecond
on a laptop. Each `spend` is the passes of the loop that follows, times what one pass took when it was timed in
CPython 3.11. Where a pass works on long integers, a term such as `bits / 2500` says that 2,500 more bits took a
microsecond more. Within a factor of two is close enough: `python -m benchmarks limits` tries calls on both sides of
each limit, and shows a coefficient that has drifted.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from math import inf

# Work known in advance may run to MOST. Work with no end in sight stops sooner, so that the refusal is quick.
MOST = 5_000_000
OPEN_ENDED = 1_200_000
MOST_PLAYED = 90_000_000  # for one deck's games. The slowest real ones are reckoned at under half of that
MOST_SAMPLED = 120_000_000  # the user has chosen how many games to wait for
MOST_BYTES = 150_000_000


class TooMuchWork(Exception):
    """The answer would take too long, or too much memory."""


class _Meter(threading.local):
    spent: float = 0
    most: float = MOST
    done = 0
    parts = 1


_meter = _Meter()


def start(parts: int = 1, most: float = MOST) -> None:
    """Begin a call. One of many like `parts`, such as cells or games, earns its share of `most` as they are done."""
    meter = _meter.__dict__  # finds this thread's values once, where each attribute would find them again
    meter["spent"] = meter["done"] = 0
    meter["parts"], meter["most"] = parts, most


@contextmanager
def apart(parts: int = 1, most: float = inf) -> Iterator[None]:
    """Work with a limit of its own, or none. It is counted from 0 and then forgotten."""
    meter = _meter
    before = meter.spent, meter.done, meter.parts, meter.most
    meter.spent, meter.done, meter.parts, meter.most = 0, 1, parts, most
    try:
        yield
    finally:
        meter.spent, meter.done, meter.parts, meter.most = before


def spent() -> float:
    return _meter.spent


def advance() -> None:
    """One more part is done."""
    _meter.done += 1


def spend(units: float, memory: int = 0) -> None:
    """Announce work that is about to be done, and the bytes that it will hold."""
    meter = _meter
    spent = meter.spent + units
    if memory > MOST_BYTES or (spent > min(OPEN_ENDED, meter.most) and spent > _allowed(meter)):
        raise TooMuchWork
    meter.spent = spent


def _allowed(meter: _Meter) -> float:
    all_at_once = not meter.spent and meter.parts == 1
    return meter.most if all_at_once else meter.most * min(1, meter.done / meter.parts)
