"""Timing, and the lines of the report."""

import json
import resource
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple


class Line(NamedTuple):
    what: str
    result: str
    goal: str
    met: bool | None  # None if it could not be measured


def cpu_seconds() -> float:
    """This thread's, and those of the finished commands that it ran. Waiting for a busy machine does not count."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.thread_time() + children.ru_utime + children.ru_stime


def timed(work: Callable[..., Any], *arguments: Any) -> tuple[Any, float]:
    """Its answer, and its seconds."""
    start = cpu_seconds()
    return work(*arguments), cpu_seconds() - start


def seconds_each(work: Callable[..., Any], cases: Sequence[tuple[Any, ...]], rounds: int = 5) -> float:
    """The mean over cases that all differ, in the best of some rounds: the others measure the machine's other work."""
    best = float("inf")
    for _ in range(rounds):
        start = cpu_seconds()
        for case in cases:
            work(*case)
        best = min(best, cpu_seconds() - start)
    return best / len(cases)


def in_turns(
    one: Callable[..., Any], other: Callable[..., Any], cases: Sequence[tuple[Any, ...]], rounds: int = 5
) -> tuple[float, float]:
    """`seconds_each` for two rivals, round by round, so that a slow spell of the machine falls on both."""
    ones, others = zip(*([seconds_each(work, cases, 1) for work in (one, other)] for _ in range(rounds)), strict=True)
    return min(ones), min(others)


def python(*arguments: Any) -> str:
    return subprocess.run([sys.executable, *arguments], check=True, capture_output=True, text=True).stdout


def timing_script(definition: str, calls: Sequence[Any]) -> str:
    """A script that prints the seconds of each call, by the clock. `definition` defines `call(name, values)`."""
    return f"""
import json, time
{definition}
seconds = []
for name, values in json.loads({json.dumps(calls)!r}):
    start = time.perf_counter()
    call(name, values)
    seconds.append(time.perf_counter() - start)
print(json.dumps(seconds))
"""


def duration(seconds: float) -> str:
    unit, scale = ("s", 1) if seconds >= 1 else ("ms", 1e3) if seconds >= 1e-3 else ("µs", 1e6)
    return f"{_figure(seconds * scale)} {unit}"


def _figure(number: float) -> str:
    return f"{float(f'{number:.3g}'):,g}"


def against(what: str, ours: float, peer: str, theirs: float, goal: int) -> Line:
    result = f"{duration(ours)}; {peer} {duration(theirs)}: {_figure(theirs / ours)}×"
    return Line(what, result, f"{goal:,}×", theirs / ours >= goal)


def near(what: str, ours: float, peer: str, theirs: float, goal: int) -> Line:
    """Where the other is quicker, and the goal is to stay within so many times its time."""
    result = f"{duration(ours)}; {peer} {duration(theirs)}: {ours / theirs:.1f}× as long"
    return Line(what, result, f"{goal}× as long", ours / theirs <= goal)


def within(what: str, seconds: float, budget: float) -> Line:
    return Line(what, duration(seconds), duration(budget), seconds <= budget)


def skipped(what: str, lacking: str, goal: str) -> Line:
    return Line(what, f"Skipped: needs {lacking}", goal, None)


def peak_megabytes() -> float:
    """This process's own. getrusage would give the parent's peak, which a child inherits on Linux."""
    return int(Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]) / 1000
