"""Tables in an Excel workbook."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import openpyxl

from xlhyper.decks import own_workbook
from xlhyper.decks.named_cells import NamedCells, values_of
from xlhyper.decks.sheets import read_sheets
from xlhyper.decks.stored import FORMAT_NAME, Stored
from xlhyper.lists.listing import Listing
from xlhyper.lists.model import DeckError
from xlhyper.lists.ranges import AS_READ, LIST
from xlhyper.lists.tables.columns import Row, cell_text

MAX_UNPACKED = 50 * 1024 * 1024
_MAX_SHEETS = 50


def read_xlsx(data: bytes) -> Listing:
    """The list in a deck workbook of ours, or in any other that holds one."""
    if stored := read_stored(data):
        return stored.listing()
    with _opened(data) as book:
        visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"][:_MAX_SHEETS]
        sheets = {}
        for sheet in visible:
            rows = _rows(sheet)
            if any(map(any, rows)):
                sheets[cell_text(sheet.title)] = rows
    if not sheets:
        raise DeckError("the workbook is empty")
    if any(LIST in row and AS_READ in row for rows in sheets.values() for row in rows):
        raise DeckError("this deck workbook has lost its named cells; copy its list into a new one")
    return read_sheets(sheets)


def read_stored(data: bytes) -> Stored | None:
    """What the user typed in a deck workbook of ours. Any other workbook gives None."""
    with _opened(data) as values:
        if FORMAT_NAME not in values.defined_names:
            return None
        with _opened(data, values=False) as formulas:
            return own_workbook.read(NamedCells(values, formulas))


@contextmanager
def _opened(data: bytes, *, values: bool = True) -> Iterator[openpyxl.Workbook]:
    try:
        _check_package(data)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # they are about styles and extensions, which do not matter
            yield openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=values, keep_links=False)
    except DeckError:
        raise
    except Exception:  # openpyxl lets through whatever its zip and XML readers raise
        raise DeckError("the workbook is damaged; open it and save it again, or save it as CSV") from None


def _rows(sheet: Any) -> list[Row]:
    return [list(map(cell_text, row)) for row in values_of(sheet)]


def _check_package(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as package:
        # zipfile never unpacks more than a part's stated size, so the stated sizes can be trusted.
        if sum(part.file_size for part in package.infolist()) > MAX_UNPACKED:
            raise DeckError("the workbook unpacks to over 50 MB, which is too big for a decklist")
        if not any(name.startswith("xl/") and name.endswith("workbook.xml") for name in package.namelist()):
            raise DeckError("this is a document or an archive, not an .xlsx workbook; save it as .xlsx or CSV")
