"""Each command of the menu in Calc, by the clock, from choosing it until every tab has been worked out and read.

There is one list of each kind, and Pauper Tron is our own. Each is pasted into a deck workbook and saved for friends.
A second LibreOffice, to which that list is new, then updates the copy. The first command also loads the extension.
The last rows are a land table of one's own, already on the screen, which Calc must first write as a file.
"""

import shutil
import time
from collections.abc import Iterator
from contextlib import closing

from benchmarks import sharing
from benchmarks.decks import ONE_OF_EACH_KIND, OUTSIDE_DATA, SHARED
from benchmarks.measuring import Line, duration, skipped
from tests.support.extension import calc_with_extension
from tests.support.libreoffice import Calc
from xlhyper.hosts.menu.entries import NEW, PASTE, SHARE, UPDATE, MenuEntry


def measure() -> Iterator[Line]:
    if not (SHARED.is_dir() and shutil.which("soffice")):
        yield skipped("Every row", f"LibreOffice and {OUTSIDE_DATA}", "")
        return
    with closing(calc_with_extension()) as mine, closing(calc_with_extension()) as friends:
        mine.act("open")
        yield Line("New deck workbook, as the first command", duration(choosing(mine, NEW)), "", None)
        yield Line("New deck workbook, again", duration(choosing(mine, NEW)), "", None)
        for number, (what, path) in enumerate(ONE_OF_EACH_KIND.items()):
            copy = mine.home / f"{number}.xlsx"
            mine.act("copy", path.read_text(encoding="utf-8"))
            pasting, saving = choosing(mine, PASTE), choosing(mine, SHARE, copy)
            friends.act("open", shutil.copy(copy, friends.home))
            updating = choosing(friends, UPDATE)
            yield Line(
                what, f"paste {duration(pasting)}; save {duration(saving)}; update {duration(updating)}", "", None
            )
        small, large = (_saving_a_table(mine, calls) for calls in (sharing.CALLS, 10 * sharing.CALLS))
    yield Line(f"Save a copy: {sharing.CALLS:,} calls", duration(small), "", None)
    yield Line("Save a copy: time for ten times the calls", f"{large / small:.3g}×", "12×", large / small <= 12)


def choosing(calc: Calc, entry: MenuEntry, *save_as: object) -> float:
    """The seconds from choosing an entry until its work is on the screen."""
    start = time.perf_counter()
    worked, message = calc.act("choose", entry.label, *save_as)
    assert worked, message
    if entry is not SHARE:
        calc.act("sheets")
    return time.perf_counter() - start


def _saving_a_table(calc: Calc, calls: int) -> float:
    table = calc.home / f"table-{calls}.xlsx"
    sharing.write_book(table, calls)
    calc.act("open", table)
    calc.act("sheets")
    return choosing(calc, SHARE, table.with_stem(f"copy-{calls}"))
