"""`xlhyper share` on 10,000 calls, and how its time and memory grow at ten times as many."""

import json
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import fmean

from openpyxl import Workbook

CALLS = 10_000
RUNS = 3  # averaged, with the two sizes in turn: a short run can fall in a quiet moment, and a long one cannot


def write_book(path: Path, calls: int) -> None:
    """Four columns of calls, filled down beside their inputs. None is 0, which Calc is slow to tell from a blank."""
    book = Workbook(write_only=True)
    sheet = book.create_sheet("Odds")
    sheet.append([60, "draw"])
    for row in range(2, calls // 4 + 2):
        sheet.append(
            [
                1 + row % 30,
                1 + row % 9,
                f"=HYPER_ATLEAST($A$1,A{row},7,2)",
                f"=1-HYPER_EXACT($A$1,A{row},7+B{row},1)",
                f"=HYPER_BY_TURN($A$1,A{row},B{row},2,$B$1)",
                f"=ROUND(HYPER_BETWEEN($A$1,A{row},7,2,4),3)",
            ]
        )
    book.save(path)


def share_once(book: Path) -> tuple[float, float]:
    """Seconds from file to file, and the process's peak memory in the system's own unit."""
    from xlhyper.cli import main

    start = time.process_time()
    if main(["share", str(book), "--force", "--strict"]):
        raise SystemExit(1)
    return time.process_time() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss


def in_child(book: Path) -> tuple[float, float]:
    done = subprocess.run([sys.executable, __file__, str(book)], stdout=subprocess.PIPE, text=True, check=True)
    seconds, memory = json.loads(done.stdout.splitlines()[-1])
    return seconds, memory


def measure() -> list[tuple[str, float, float, str]]:
    """What was measured, its figure, its budget and its unit."""
    with tempfile.TemporaryDirectory() as folder:
        small, large = Path(folder, "small.xlsx"), Path(folder, "large.xlsx")
        write_book(small, CALLS)
        write_book(large, 10 * CALLS)
        runs = [(*in_child(small), *in_child(large), *in_child(small)) for _ in range(RUNS)]
    before, memory, more_seconds, more_memory, after, _ = map(fmean, zip(*runs, strict=True))
    seconds = (before + after) / 2
    return [
        ("share: 10,000 calls", seconds, 2, " s"),
        ("share: time for ten times the calls", more_seconds / seconds, 12, "×"),
        ("share: memory for ten times the calls", more_memory / memory, 12, "×"),
    ]


if __name__ == "__main__":
    print(json.dumps(share_once(Path(sys.argv[1])) if sys.argv[1:] else measure()))
