"""The menu in Calc: each command hands the workbook or the clipboard to `hosts.menu`, and shows what comes back."""

from contextlib import closing
from typing import Any

from xlhyper.decks.stored import FORMAT_NAME, PASTED_CELLS
from xlhyper.errors import XlhyperError
from xlhyper.hosts.calc.engine import CalcEngine
from xlhyper.hosts.calc.undoable import write_lines
from xlhyper.hosts.calc.window import Window, path_of
from xlhyper.hosts.menu import entries, opening, pasting, saving
from xlhyper.lists.reader import MAX_LINES

_ENDING = ".xlsx"


def run(name: str, window: Window, url: str | None) -> tuple[bool, str]:
    """Run a command, and show its message. Gives whether it worked, and that message.

    A macro may give the `url` to save a copy to, in place of the dialog.
    """
    commands = {
        entries.NEW.name: lambda: _new(window),
        entries.PASTE.name: lambda: _paste(window),
        entries.SHARE.name: lambda: _share(window, url),
        entries.UPDATE.name: lambda: _update(window),
    }
    try:
        message = commands[name]()
        worked = True
    except Exception as error:  # LibreOffice would swallow it, and the click would seem to do nothing
        message = entries.why_it_failed(error)
        worked = False
    if message:
        window.tell(message, is_trouble=not worked)
    return worked, message


def _new(window: Window) -> str:
    with window.busy("Making a deck workbook"):
        deck = opening.new_deck()
    window.open(deck.content, "Deck")
    return deck.message


def _update(window: Window) -> str:
    title = f"{_name_of(window.workbook())} updated"
    with window.busy("Updating"):
        deck = opening.updated(window.content())
    workbook = window.open(deck.content, title)
    workbook.Modified = True  # or Calc would close it without asking
    return deck.message


def _share(window: Window, url: str | None) -> str:
    workbook = window.workbook()
    original = path_of(workbook.URL)
    name = saving.name_for_the_copy(_name_of(workbook), _ENDING)
    address = url or window.choose_file(name, original.parent if original else None)
    if not address:
        return ""
    chosen = path_of(address)
    if not chosen:
        raise XlhyperError("the copy must be saved in a folder on this computer")
    path, question = saving.destination(chosen, _ENDING, original)
    was_asked = not url and path == chosen  # by the dialog itself
    if question and not was_asked and not window.confirms(question):
        return ""
    with window.busy("Making the copy"), closing(CalcEngine(window)) as engine:
        return saving.save_copy(window.content(), path, engine)


def _name_of(workbook: Any) -> str:
    file = path_of(workbook.URL)
    return file.stem if file else str(workbook.Title)


def _paste(window: Window) -> str:
    workbook = window.workbook()
    if workbook.NamedRanges.hasByName(FORMAT_NAME):
        cells, paste = _for_the_deck(workbook, window.clipboard())
    else:
        cells, paste = _for_a_column(workbook, window.clipboard())
    if not paste.question or window.confirms(paste.question):
        write_lines(workbook, _block(cells, len(paste.lines)), paste.lines)
        workbook.CurrentController.ActiveSheet = cells.Spreadsheet
    return ""


def _for_the_deck(workbook: Any, clipboard: str) -> tuple[Any, pasting.Paste]:
    """The cells of the list, and the paste for them."""
    names = workbook.NamedRanges
    cells = names.getByName(PASTED_CELLS).ReferredCells if names.hasByName(PASTED_CELLS) else None
    room = cells.Rows.Count if cells else 0
    used_rows = _used_rows(cells) if cells else 0
    return cells, pasting.in_the_deck(clipboard, names.getByName(FORMAT_NAME).Content, room, used_rows)


def _for_a_column(workbook: Any, clipboard: str) -> tuple[Any, pasting.Paste]:
    """The first selected cell, and the paste for its column."""
    selection = workbook.CurrentSelection
    if not selection.supportsService("com.sun.star.sheet.SheetCellRange"):
        raise XlhyperError(entries.NO_CELL)
    cell = selection.getCellByPosition(0, 0)
    column = _block(cell, min(_used_rows(cell), MAX_LINES))
    filled = [bool(entry) for (entry,) in column.FormulaArray]
    first = cell.CellAddress.Row + 1, cell.CellAddress.Column + 1
    return cell, pasting.in_a_column(clipboard, first, filled)


def _used_rows(cells: Any) -> int:
    """How many rows the sheet uses, from the top of these cells. It is at least one."""
    cursor = cells.Spreadsheet.createCursor()
    cursor.gotoEndOfUsedArea(False)
    return max(1, int(cursor.RangeAddress.EndRow - cells.RangeAddress.StartRow + 1))


def _block(cells: Any, height: int) -> Any:
    """A block of cells that starts at the top of these, in their columns, and has this height."""
    at = cells.RangeAddress
    return cells.Spreadsheet.getCellRangeByPosition(at.StartColumn, at.StartRow, at.EndColumn, at.StartRow + height - 1)
