"""Tables saved as text, with any of the usual separators."""

import csv
import re
from collections.abc import Iterator

from xlhyper.lists.listing import Listing
from xlhyper.lists.model import DeckError
from xlhyper.lists.tables.columns import (
    HEADER_DEPTH,
    Header,
    Row,
    cell_text,
    find_header,
    guess_header,
    whole_number,
)
from xlhyper.lists.tables.rows import read_table
from xlhyper.lists.tables.side_by_side import read_stacked
from xlhyper.lists.text.run_on import has_cards_under_a_label

_SEPARATORS = ",;\t|"


def read_csv(texts: list[str]) -> Listing | None:
    """The table in these lines, or None if they are not a table."""
    # Excel's "sep=;" line adds nothing, since every separator is tried.
    texts = ["" if re.fullmatch(r'"?sep=."?[,;]*\s*', text) else text for text in texts]
    samples = {separator: _sample(texts, separator) for separator in _SEPARATORS}
    for find in (find_header, guess_header):
        for separator, sample in samples.items():
            header = find(sample)
            if header and not _is_text_list(sample, header, separator):
                return read_table(_rows(texts, separator, header), header)
    if any(map(has_cards_under_a_label, texts[:HEADER_DEPTH])):
        return None
    stacked = (read_stacked(_sample(texts, separator, None)) for separator in ",;\t")
    return next(filter(None, stacked), None)


def _is_text_list(sample: list[Row], header: Header, separator: str) -> bool:
    """Whether the table is only a count, a tab and a name. The text reader knows its blank lines and printings."""
    if header.row >= 0:
        return False
    counts_first = sum(bool(re.match(r"\d+x? \D", row[0])) for row in sample if row) * 2 > sum(map(any, sample))
    two_cells = all(sum(map(bool, row)) <= 2 for row in sample)
    if separator == "|" and any(len(row) == 2 for row in sample) and header.columns == {"count": 0, "name": 1}:
        return True  # "3 | Name | Subtitle", where only some cards have a subtitle
    return counts_first or (separator == "\t" and two_cells and header.columns["count"] < header.columns["name"])


def _split(texts: list[str], separator: str) -> Iterator[list[str]]:
    return csv.reader((f"{text}\n" for text in texts), delimiter=separator, skipinitialspace=True)


def _sample(texts: list[str], separator: str, depth: int | None = 4 * HEADER_DEPTH) -> list[Row]:
    try:
        return [list(map(cell_text, row[:100])) for row in _split(texts[:depth], separator)]
    except csv.Error:
        return []


def _rows(texts: list[str], separator: str, header: Header) -> list[Row]:
    rows: list[Row] = []
    try:
        for row in _split(texts, separator):
            if any(_holds_rows(cell, separator, header) for cell in row):
                raise DeckError(f"row {len(rows) + 1} opens a quotation mark that it does not close")
            rows.append(list(map(cell_text, row)))
    except csv.Error as error:
        raise DeckError(f"row {len(rows) + 1} of the table cannot be read: {error}") from None
    if separator == ",":
        _rejoin_names(rows, header)
    return rows


def _holds_rows(cell: str, separator: str, header: Header) -> bool:
    """Whether a cell holds the rows below it. An open quote swallows those, and the csv module says nothing."""
    column = header.columns.get("count", 0)
    below = [line.split(separator) for line in cell.split("\n")[1:]]
    return any(len(row) > max(column, 1) and whole_number(row[column].strip('" ')) for row in below)


def _rejoin_names(rows: list[Row], header: Header) -> None:
    """Rejoin each name that was split at its comma. Typed with no quotes, it makes its row wider than the header."""
    if header.row >= 0:
        width = len(rows[header.row])
    else:
        widths = [len(row) for row in rows if any(row)]
        width = max(set(widths), key=lambda width: (widths.count(width), -width))
    name = header.columns["name"]
    for number, row in enumerate(rows[header.row + 1 :], header.row + 2):
        if not any(row[width:]):
            continue
        if width > 2:
            raise DeckError(
                f"row {number} has more cells than the table has columns; "
                "put quotation marks around a name or tags with a comma"
            )
        end = name + len(row) - width + 1
        row[name:end] = [", ".join(filter(None, row[name:end]))]
