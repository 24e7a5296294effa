"""Editing a deck workbook as a user does: by the headers and names that they see."""

from openpyxl.utils import get_column_letter

from tests.support.books import cached


def deck_cells(book):
    """A function from a card's name and a header to its cell in the Deck table. A new name gets the first spare row."""
    rows = cached(book)["Deck"]
    top = next(n for n, row in enumerate(rows) if "Count" in row and "Name" in row)
    names = [row[rows[top].index("Name")] for row in rows[top + 1 :]]

    def cell(name, head):
        place = names.index(name) if name in names else max(n for n, listed in enumerate(names) if listed) + 1
        return f"Deck!{get_column_letter(rows[top].index(head) + 1)}{top + 2 + place}"

    return cell


def swapped_rows(book, one, other):
    """What to type so that two cards change places, as sorting would have it."""
    sheets, cell = cached(book), deck_cells(book)
    heads = next(row for row in sheets["Deck"] if "Count" in row and "Name" in row)
    return {
        cell(here, head): None if (value := sheets.cell(cell(there, head))) == "" else value
        for here, there in ((one, other), (other, one))
        for head in filter(None, heads)
    }


def figures(rows):
    """Every chance on a sheet."""
    return [cell for row in rows for cell in row if isinstance(cell, float) and cell % 1]
