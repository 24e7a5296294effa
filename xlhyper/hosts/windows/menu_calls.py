"""The menu in Excel, on Python's side: what the add-in's VBA calls, through xlwings' server.

Each call gives a row of texts. The first says why it failed, and is blank if it did not. These are no worksheet
functions, so they are kept out of `xlhyper.excel`.
"""

import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import xlwings as xw

from xlhyper.errors import XlhyperError
from xlhyper.hosts.menu import opening, pasting, saving
from xlhyper.hosts.menu.entries import why_it_failed
from xlhyper.hosts.menu.opening import ToOpen
from xlhyper.xlsx.share.ironcalc_engine import IronCalcEngine

# Excel copies a workbook in its own format, and refuses a file whose ending does not match that.
_OWN_ENDINGS = (".xlsm", ".xltx", ".xltm")

_scratch: list[tempfile.TemporaryDirectory[str]] = []


def _reply(work: Callable[[], Sequence[str]]) -> list[str]:
    try:
        return ["", *work()]
    except Exception as error:  # xlwings would send back a traceback
        return [why_it_failed(error), ""]


def _called_from_vba(function: Callable[..., Sequence[str]]) -> Any:
    """Make a function of texts and numbers one that xlwings can call. An empty text arrives as None."""

    def called(*arguments):  # type: ignore[no-untyped-def]  # xlwings would take type hints for converters
        return _reply(lambda: function(*("" if argument is None else argument for argument in arguments)))

    called.__name__ = function.__name__
    return xw.func(called)


def _scratch_file(name: str) -> Path:
    _scratch.append(tempfile.TemporaryDirectory(prefix="xlhyper-", ignore_cleanup_errors=True))
    return Path(_scratch[-1].name, name)


@_called_from_vba
def place_for_handing_over() -> list[str]:
    """A file for Excel to copy the workbook to."""
    return [str(_scratch_file("workbook.xlsx"))]


@_called_from_vba
def tidy_up() -> list[str]:
    """Delete the files that a command needed."""
    while _scratch:
        _scratch.pop().cleanup()
    return [""]


@_called_from_vba
def new_deck() -> list[str]:
    """A file for Excel to open as a template, and a message."""
    return _as_a_template(opening.new_deck(), "Deck")


@_called_from_vba
def update(handed_over: str, name: str) -> list[str]:
    """An updated copy of the workbook of this name, for Excel to open as a template, and a message."""
    return _as_a_template(opening.updated(Path(handed_over).read_bytes()), f"{Path(name).stem} updated")


def _as_a_template(deck: ToOpen, title: str) -> list[str]:
    path = _scratch_file(f"{title}.xlsx")
    path.write_bytes(deck.content)
    return [str(path), deck.message]


def _ending_for(original: Path) -> str:
    ending = original.suffix.lower()
    return ending if ending in _OWN_ENDINGS else ".xlsx"


@_called_from_vba
def offer_a_name(full_name: str) -> list[str]:
    """The name and the filter for the Save dialog. A workbook that is new, or in the cloud, offers no folder."""
    original = Path(full_name)
    ending = _ending_for(original)
    name = saving.name_for_the_copy(original.stem, ending)
    offered = original.with_name(name) if original.is_absolute() else name
    return [str(offered), f"Excel workbook (*{ending}),*{ending}"]


@_called_from_vba
def destination(chosen: str, full_name: str) -> list[str]:
    """The file to save to, and any question to ask first."""
    original = Path(full_name)
    path, question = saving.destination(Path(chosen), _ending_for(original), original)
    return [str(path), question]


@_called_from_vba
def save_copy(handed_over: str, path: str) -> list[str]:
    """Save the copy for friends, and give the message to show."""
    return [saving.save_copy(Path(handed_over).read_bytes(), Path(path), IronCalcEngine())]


@_called_from_vba
def paste_in_the_deck(refers_to: str, room: float, used_rows: float) -> list[str]:
    """Any question to ask first, and then the lines. `refers_to` is the format's name's formula, such as =4."""
    paste = pasting.in_the_deck(_clipboard(), refers_to.removeprefix("="), int(room), int(used_rows))
    return [paste.question, *paste.lines]


@_called_from_vba
def paste_in_a_column(row: float, column: float, marks: str) -> list[str]:
    """Any question to ask first, and then the lines to write from this cell down.

    `marks` has an x for each filled cell, and a dot for each empty one.
    """
    paste = pasting.in_a_column(_clipboard(), (int(row), int(column)), [mark == "x" for mark in marks])
    return [paste.question, *paste.lines]


def _clipboard() -> str:
    import win32clipboard as clipboard

    try:
        clipboard.OpenClipboard()
    except clipboard.error:
        raise XlhyperError("another program is using the clipboard, so nothing was pasted; try again") from None
    try:
        has_text = clipboard.IsClipboardFormatAvailable(clipboard.CF_UNICODETEXT)
        return str(clipboard.GetClipboardData(clipboard.CF_UNICODETEXT)) if has_text else ""
    finally:
        clipboard.CloseClipboard()
