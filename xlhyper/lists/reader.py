"""Telling a list's format, from its text or its rows."""

import re
from collections.abc import Sequence

from xlhyper.cards.names import unescaped
from xlhyper.lists.exports.hearthstone import DECK_CODE, read_hearthstone
from xlhyper.lists.exports.json import read_json
from xlhyper.lists.exports.xml import read_xml
from xlhyper.lists.exports.ydk import is_ydk, read_ydk, read_ydke
from xlhyper.lists.listing import NO_NAMES, Listing, is_number
from xlhyper.lists.model import DeckError, TooBig
from xlhyper.lists.tables.beside_lines import read_beside_lines
from xlhyper.lists.tables.columns import Row, cell_text, find_header, guess_header, whole_number
from xlhyper.lists.tables.csv import read_csv
from xlhyper.lists.tables.rows import Guessed, read_table
from xlhyper.lists.tables.side_by_side import read_stacked
from xlhyper.lists.text.reader import read_text

MAX_LINES = 50_000
LINE_BREAK = re.compile(r"\r{0,2}\n|[\r\u2028\u2029\x85]")
# Perhaps under a comment or in a code fence.
_JSON = re.compile(r'((?:\s*(?:```|//|#).*\n)*\s*)(?:\[\s*)?[{\[]\s*"')


def read_rows(rows: Sequence[Row]) -> Listing:
    """A table, or a text list that was pasted into cells."""
    header = find_header(rows)
    rows = [list(map(unescaped, row)) for row in rows]
    has_a_count_column = header and "count" in header.columns
    listing = None if has_a_count_column else read_beside_lines(rows)
    if listing:
        return listing
    header = header or guess_header(rows)
    if header:
        return read_table(rows, header)
    listing = read_stacked(rows) or read_text([" ".join(row) for row in rows])
    return Guessed(**vars(listing))


def read_cells(cells: Sequence[Sequence[object]]) -> Listing:
    """A range: the whole text in one cell, a line in each cell of a column or a row, or a table."""
    first_row = list(map(cell_text, cells[0]))
    if len(cells) == 1 and (is_ydk(first_row) or not any(map(whole_number, first_row))):
        cells = [[cell] for cell in cells[0]]
    filled = {column for row in cells for column, cell in enumerate(row) if cell is not None and cell != ""}
    if len(filled) > 1:
        return read_rows([list(map(cell_text, row)) for row in cells])
    lines = (row[column] for column in filled for row in cells)
    return read_pasted("\n".join(line if isinstance(line, str) else cell_text(line) for line in lines))


def read_pasted(text: str) -> Listing:
    """The list in a text of any format."""
    text = text.lstrip("\ufeff")
    content = text.strip()
    if not content:
        raise DeckError("the list is empty")
    if re.match(r"<[?!a-zA-Z]", content):
        return read_xml(text)
    if start := _JSON.match(text):
        blank_lines = "\n" * start[1].count("\n")  # so that an error has the right line number
        return read_json(blank_lines + text[start.end(1) :].rstrip().removesuffix("```"))
    if DECK_CODE.fullmatch(content):
        raise DeckError("this deck code holds no card names; use the whole text that the game or the site exports")
    if re.fullmatch(r"https?://\S+", content):
        raise DeckError("this is a link to a deck; export the deck itself and use that file")
    texts = list(map(unescaped, LINE_BREAK.split(text.rstrip(), MAX_LINES)))
    if len(texts) > MAX_LINES:
        raise TooBig("there are too many lines for a decklist; a deck may have at most 1,000 cards")
    if is_number(" ".join(content.split())) and not re.match(r"\d \d{6}", content):  # "3 89631139" is a passcode
        raise DeckError(NO_NAMES)
    if is_ydk(texts):
        return read_ydk(texts)
    return read_ydke(text) or read_hearthstone(texts) or read_csv(texts) or read_text(texts)
