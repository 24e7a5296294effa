"""New deck workbook, and Update this workbook: each gives a file for the host to open, untitled, and work out."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from xlhyper.books.deck.workbook import book_of, with_example
from xlhyper.books.kit.editions import uncalculated
from xlhyper.decks.stored import PORTABLE, Stored
from xlhyper.decks.xlsx import read_stored
from xlhyper.errors import XlhyperError
from xlhyper.hosts.menu.entries import NEW
from xlhyper.xlsx.package import Package

READY_MADE = Path(__file__).with_name("new_deck.xlsx")


class ToOpen(NamedTuple):
    """A live deck workbook, and what to say once it is on the screen."""

    content: bytes
    message: str = ""


def new_deck() -> ToOpen:
    """The deck workbook, with its example list. It is always the same, so it comes ready made."""
    return ToOpen(READY_MADE.read_bytes())


def make_new_deck() -> bytes:
    """The file that `python -m tools.rebuild` keeps at READY_MADE."""
    return _live(with_example({}))


def updated(content: bytes) -> ToOpen:
    """Today's deck workbook, with all that was typed in the one on the screen."""
    Package(content)  # which names the cause, if this is no .xlsx file
    stored = read_stored(content)
    if stored is None:
        raise XlhyperError(f"this is not a deck workbook, so there is nothing to update; choose {NEW.label}")
    done = "This is a new, live workbook. The old one is unchanged, so save this one under a name of its own."
    return ToOpen(_live(stored), "\n\n".join([done, *stored.warnings]))


def _live(stored: Stored) -> bytes:
    # It is marked as the download is, so `xlhyper deck` makes a copy for friends of it.
    stored = replace(stored, edition=PORTABLE, warnings=[])
    return uncalculated(book_of(stored, for_friends=False))
