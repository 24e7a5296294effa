"""All that a user has typed in a deck workbook. Every format is read into this, and the next workbook is made of it."""

from dataclasses import dataclass, field
from typing import Any

from xlhyper.lists.inferred.games import game_named
from xlhyper.lists.listing import Correction, Listing
from xlhyper.lists.ranges import CORRECTIONS, read_corrected
from xlhyper.lists.tables.columns import cell_text

FORMAT = "4"
FORMAT_NAME, EDITION_NAME = "xlhyper_deck_format", "xlhyper_edition"  # defined names that hold constants
PORTABLE, LIVE, LITE = "portable", "xlhyper", "lite"  # the editions
PASTED_CELLS = "pasted_cells"  # the name of the list with the cells beside it
TITLE, ANY_GAME = "Your deck", "auto"  # as the workbook comes

FIRST_ROW = 10  # of the list
BESIDE = 10  # free cells to the right of each line, for a paste that splits it
STATUS, NOTE = "In force?", "Note"  # the columns after those of the corrections

TEXTS = ("candidates", "locked", "changes", "questions", "hand")
"""The inputs that are a column of texts."""

CorrectionRow = dict[str, object]
"""The filled cells of a row of the Corrections sheet, by header. The user may add columns."""


def filled_cells(cells: CorrectionRow) -> CorrectionRow:
    """A row without its blank cells."""
    return {head: cell for head, cell in cells.items() if cell not in (None, "")}


@dataclass(frozen=True)
class Stored:
    """A deck workbook, without anything that is worked out."""

    name: str
    lines: list[list[object]]
    """A row for each line of the list: its cell, and any to the right of it."""
    corrections: list[CorrectionRow] = field(default_factory=list)
    inputs: dict[str, Any] = field(default_factory=dict)
    """By name. One that is missing has its default."""
    edition: str = PORTABLE
    """What `xlhyper deck` makes of it: the copy for friends, or a workbook that keeps its calls."""
    warnings: list[str] = field(default_factory=list, compare=False)

    def __post_init__(self) -> None:
        """Drop the blanks at the ends, so that two workbooks that differ only in those are equal."""
        for line in self.lines:
            while line and line[-1] in (None, ""):
                line.pop()
        while self.lines and not self.lines[-1]:
            self.lines.pop()

    @property
    def game(self) -> str | None:
        """The game or format that was chosen, if any was."""
        chosen = cell_text(self.inputs.get("game"))
        return None if chosen.lower() in ("", ANY_GAME) else game_named(chosen)

    def texts(self, name: str) -> list[str]:
        """What is typed in one of the inputs of TEXTS."""
        return list(self.inputs.get(name, ()))

    def listing(self) -> Listing:
        """The list with its corrections, as the workbook's own formulas read it."""
        rows = (Correction(*(cell_text(row.get(head)) for head in (*CORRECTIONS, NOTE))) for row in self.corrections)
        listing = read_corrected(self.lines, list(rows), FIRST_ROW - 1)
        listing.name = listing.name if self.name == TITLE else self.name
        listing.chosen_game = self.game
        listing.online = cell_text(self.inputs.get("online", "yes")).lower() == "yes"
        listing.warnings += self.warnings
        return listing
