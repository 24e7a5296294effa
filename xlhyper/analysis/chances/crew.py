"""Who plays the games: this process, or one on each core. The figures are the same either way."""

import os
import signal
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from typing import TypeVar

T = TypeVar("T")

_MOST_CORES = 5  # a round of games has four parts, and the trades are one job more


class Crew:
    """Starts jobs, and tells the user how it is going."""

    def __init__(self, progress: Callable[[str], None] | None = None, pool: Executor | None = None) -> None:
        self.tell = progress or (lambda _: None)
        self._pool = pool

    def start(self, job: Callable[[], T]) -> Callable[[], T]:
        """Gives a function that waits for the result. Where no other process can be had, the job is done here."""
        if self._pool is None:
            return job
        try:
            return partial(self._result, self._pool.submit(job).result, job)
        except (OSError, BrokenExecutor):
            self._pool = None
            return job

    def _result(self, wait: Callable[[], T], job: Callable[[], T]) -> T:
        try:
            return wait()
        except BrokenExecutor:
            return job()


@contextmanager
def on_every_core(progress: Callable[[str], None]) -> Iterator[Crew]:
    """For the command line only: on Windows, each new process would run a user's script again."""
    cores = min(_MOST_CORES, os.cpu_count() or 1)
    try:
        pool = ProcessPoolExecutor(cores, initializer=_leave_interrupts) if cores > 1 else None
    except (OSError, NotImplementedError):
        pool = None
    try:
        yield Crew(progress, pool)
    finally:
        if pool:
            pool.shutdown(cancel_futures=True)


def _leave_interrupts() -> None:
    """Ctrl+C reaches every process, and each would print a traceback."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
