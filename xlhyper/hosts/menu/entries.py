"""What the menu shows, and what it says when a command fails."""

from typing import NamedTuple

from xlhyper.errors import XlhyperError
from xlhyper.files import why_writing_failed
from xlhyper.notation.cells import as_sentence

TITLE = "xlhyper"


class MenuEntry(NamedTuple):
    """One command, as a player sees it."""

    name: str
    label: str
    tip: str


NEW = MenuEntry("new", "New deck workbook", "Open a deck workbook, to paste your list into.")
PASTE = MenuEntry("paste", "Paste list", "Replace the whole list with the one that you have copied.")
SHARE = MenuEntry("share", "Save a copy for friends", "Save a copy of this workbook that needs no add-in.")
UPDATE = MenuEntry("update", "Update this workbook", "Open an older deck workbook, or a friend's copy, as a live one.")
ENTRIES = (NEW, PASTE, SHARE, UPDATE)

NO_WORKBOOK = "Open a workbook first, and enable editing if you are asked to."
NO_CELL = "Select the cell where the list is to start."
LOCKED_CELLS = "Those cells cannot be changed: they are read-only, protected, or part of an array formula."


def why_it_failed(error: Exception) -> str:
    """The one sentence that a failed command shows."""
    if cause := why_writing_failed(error):
        return f"Writing failed part-way ({cause}); check the space on your disk."
    if isinstance(error, XlhyperError):
        return as_sentence(str(error))
    first_line = str(error).strip().partition("\n")[0]
    return f"That did not work, and nothing was changed ({first_line or type(error).__name__})."
