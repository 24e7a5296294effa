"""Save a copy for friends: `share`, on the workbook as it is on the screen."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from xlhyper.books.kit.book import WORKINGS
from xlhyper.decks.stored import FORMAT, FORMAT_NAME
from xlhyper.errors import XlhyperError
from xlhyper.files import is_same_file, lock_on, write_file
from xlhyper.xlsx import fonts
from xlhyper.xlsx.package import MAIN, Package
from xlhyper.xlsx.share import Outcome, share
from xlhyper.xlsx.share.calculator import Engine

_PLACES_TO_NAME = 6  # for each reason, so that the message fits its box
_ABOUT_A_DECK = (
    "Your friend sees every figure, with nothing installed. In a Magic deck, the tables by land count stay live. "
    "The other figures are frozen, and give way to a sentence if their inputs change."
)


class Destination(NamedTuple):
    """Where the copy is to go."""

    path: Path
    question: str = ""
    """To be answered with Yes first, if there is one."""


def name_for_the_copy(name: str, ending: str) -> str:
    """The name to offer, for a workbook of this name without its ending."""
    return f"{name} for friends{ending}"


def destination(chosen: Path, ending: str, original: Path | None) -> Destination:
    """The file that was chosen, with the ending that the copy must have. `original` is the workbook's own file."""
    path = chosen if chosen.suffix.lower() == ending else chosen.with_name(chosen.name + ending)
    if is_same_file(path, original):
        raise XlhyperError("that is the workbook's own file, which is never changed; choose another name")
    if lock_on(path):
        raise XlhyperError(f"the file {path.name} is open; close it, or choose another name")
    return Destination(path, f"There is already a file {path.name}. Replace it?" if path.is_file() else "")


def save_copy(content: bytes, path: Path, engine: Engine) -> str:
    """Write the copy to its `destination`, and give the message that says what was frozen."""
    package = Package(content)
    outcome = share(package, engine)
    fonts.put_in_order(package)
    write_file(path, package.to_bytes(), force=True)
    lines = _about_a_deck(outcome) if _is_a_deck_workbook(package) else outcome.lines(_PLACES_TO_NAME)
    return "\n".join([f"Saved {path}", "", *lines])


def _is_a_deck_workbook(package: Package) -> bool:
    names = package.read(package.workbook).iter(MAIN + "definedName")
    return any(name.get("name") == FORMAT_NAME and name.text == FORMAT for name in names)


def _about_a_deck(outcome: Outcome) -> Iterator[str]:
    """The message for a deck workbook. Only calls that the user added are named, as its own are on a hidden sheet."""
    yield _ABOUT_A_DECK
    own = [frozen for frozen in outcome.frozen if frozen.area.sheet != WORKINGS]
    yield from replace(outcome, frozen=own).losses(_PLACES_TO_NAME)
