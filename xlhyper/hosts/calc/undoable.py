"""Writing a list's lines into Calc's cells, as one step that can be undone.

Cell by cell, Calc would work out every half-pasted list. Its own undo of `setDataArray` leaves the new text in each
cell that was empty. So the old cells are cleared in a step of Calc's, and the new ones are written in a step of ours.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import unohelper
from com.sun.star.document import XUndoAction
from com.sun.star.sheet import CellFlags
from com.sun.star.uno import RuntimeException

from xlhyper.errors import XlhyperError
from xlhyper.hosts.menu.entries import LOCKED_CELLS, PASTE

_CONTENTS = CellFlags.VALUE | CellFlags.DATETIME | CellFlags.STRING | CellFlags.FORMULA


class _Writing(unohelper.Base, XUndoAction):  # type: ignore[misc]
    """Filling an empty block of cells, in the form that Calc keeps for Undo and Redo."""

    Title = PASTE.label

    def __init__(self, steps: Any, block: Any, lines: list[str]) -> None:
        blanks = ("",) * (block.Columns.Count - 1)
        self._steps = steps
        self._block = block
        self._rows = tuple((line, *blanks) for line in lines)

    def redo(self) -> None:
        with self._unrecorded():
            self._block.setDataArray(self._rows)

    def undo(self) -> None:
        with self._unrecorded():
            self._block.clearContents(_CONTENTS)

    @contextmanager
    def _unrecorded(self) -> Iterator[None]:
        """Keep Calc from adding steps of its own to the list for Undo."""
        self._steps.lock()
        try:
            yield
        finally:
            self._steps.unlock()


def write_lines(workbook: Any, block: Any, lines: list[str]) -> None:
    """Put the lines in the block's first column as text, and clear its other columns."""
    steps = workbook.UndoManager
    writing = _Writing(steps, block, lines)
    steps.enterUndoContext(PASTE.label)
    try:
        block.clearContents(_CONTENTS)  # in locked cells this does nothing, and the writing then fails
        writing.redo()
        steps.addUndoAction(writing)
    except RuntimeException:
        raise XlhyperError(LOCKED_CELLS) from None
    finally:
        steps.leaveUndoContext()
