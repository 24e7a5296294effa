"""Paste list: from the clipboard's text to the lines that a host writes down a column, as text."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from xlhyper.decks import migrations
from xlhyper.decks.stored import FORMAT
from xlhyper.errors import XlhyperError
from xlhyper.hosts.menu.entries import NEW, UPDATE
from xlhyper.lists.reader import LINE_BREAK, MAX_LINES
from xlhyper.xlsx.areas import LAST_ROW, Area, Position

_LONGEST_LINE = 8000  # Excel takes little more in an array of texts
_UNSEEN = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufeff]")  # no cell can hold these, and tabs stay
_COUNT_AND_NAME = re.compile(r"\d+x?\t[^\t]+")


class Paste(NamedTuple):
    """What to write. It ends with a blank for each old line that would be left below."""

    lines: list[str]
    question: str = ""
    """To be answered with Yes first, if there is one."""


def in_the_deck(clipboard: str, deck_format: str, room: int, used_rows: int) -> Paste:
    """The paste for a deck workbook whose list has `room` rows. From its top, the sheet uses `used_rows`."""
    if deck_format in migrations.FORMATS:
        # Its corrections belong to rows, so they would pass to other cards.
        raise XlhyperError(f"this deck workbook is from an earlier release; choose {UPDATE.label} first")
    if deck_format != FORMAT:
        raise XlhyperError("this deck workbook is from a newer xlhyper; upgrade xlhyper to paste into it")
    if not room:
        raise XlhyperError(f"the cells of the list have been deleted from this workbook; choose {NEW.label}")
    return Paste(_with_blanks(_lines(clipboard, room), min(used_rows, MAX_LINES)))


def in_a_column(clipboard: str, first: Position, filled: Sequence[bool]) -> Paste:
    """The paste for any other workbook. `filled` tells which cells hold something, from the `first` one down."""
    top, column = first
    lines = _lines(clipboard, min(MAX_LINES, LAST_ROW - top + 1))
    if not any(filled[: len(lines)]):
        return Paste(lines)
    height = _end_of_old_list(filled, len(lines))
    cells = Area("", top, column, top + height - 1, column).cells()
    return Paste(_with_blanks(lines, height), f"Replace what is in {cells} with your list?")


def _lines(clipboard: str, room: int) -> list[str]:
    """The clipboard's lines. Blank ones stay between cards, where they may set off a sideboard."""
    text = _UNSEEN.sub("", clipboard).rstrip()
    if not text:
        raise XlhyperError("the clipboard holds no text, so nothing was pasted; copy your list first")
    lines = [line.rstrip() for line in LINE_BREAK.split(text)]
    first = next(number for number, line in enumerate(lines) if line)
    lines = lines[first:]
    if len(lines) > room:
        raise XlhyperError(f"the list has {len(lines):,} lines and there is room for {room:,}, so nothing was pasted")
    if max(map(len, lines)) > _LONGEST_LINE:
        raise XlhyperError(
            f"a line has over {_LONGEST_LINE:,} characters, so nothing was pasted; copy the list as text"
        )
    return _with_tabs_shown(lines)


def _with_tabs_shown(lines: list[str]) -> list[str]:
    """The lines with spaces for tabs, if their only tabs stand between a count and a name.

    A cell shows a tab as nothing, but a wider table needs its tabs.
    """
    if all(_COUNT_AND_NAME.fullmatch(line) for line in lines if "\t" in line):
        return [line.replace("\t", " ") for line in lines]
    return lines


def _with_blanks(lines: list[str], height: int) -> list[str]:
    return lines + [""] * (height - len(lines))


def _end_of_old_list(filled: Sequence[bool], new_lines: int) -> int:
    """How many rows to write over, so that no old line is left. Two blank rows end a list, and one does not.

    With x for a filled cell, two new lines over `xxx.x..x` take five rows.
    """
    last = max(row for row, is_filled in enumerate(filled[:new_lines]) if is_filled)
    while any(filled[last + 1 : last + 3]):
        last += 1 if filled[last + 1] else 2
    return max(new_lines, last + 1)
