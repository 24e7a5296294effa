"""Finding a table's header, and what each column holds."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from xlhyper.decks.model import DeckError
from xlhyper.decks.names import loose_key, tidy

Row = list[str]

# Where a table has several headers for one role, the earlier word wins.
_HEADERS = {
    "count": "count quantity qty copies amount numberofcopies cardcount quantityx qnty qtd anzahl menge "
    "quantite cantidad quantita quantidade number num no # n x",
    "name": "cardname name card cards cardnames title karte kartenname nom carte nombre carta nome",
    "cost": "manacost cost castingcost",
    "land": "land island",  # "Is land?"
    "produces": "colorsmade coloursmade produces",
    "tags": "tags tag categories category",
    "zone": "zone board section",
    "note": "note notes",
    "sideboard": "sideboarded sideboard",
    "commander": "commander iscommander",
    "maybeboard": "maybeboard",
}
VAGUE_COUNTS = ("number", "num", "no", "#", "n", "x")
HEADER_DEPTH = 60
_LONGEST_CELL = 2_000


@dataclass(frozen=True)
class Header:
    """The header's index among the rows, and the column of each role."""

    row: int
    columns: dict[str, int]


def cell_text(value: object) -> str:
    """A cell as its owner sees it."""
    if isinstance(value, float) and abs(value) < 1e15 and abs(value - round(value)) < 1e-9:
        value = round(value)
    return "" if value is None or value == "" else tidy(str(value)[:_LONGEST_CELL])


def whole_number(text: str) -> int | None:
    """A count as people and spreadsheets write it: 4, 4x, x4, 4.0. "1,000" is not 1."""
    match = re.fullmatch(r"['+]?[xX×]? ?(\d{1,9}(?:[.,]\d{1,2})?|\d(?:[.,]\d{1,9})?[eE]\+?0?\d) ?[xX×]?", text)
    number = float(match[1].replace(",", ".")) if match else None
    return int(number) if number is not None and number.is_integer() else None


def find_header(rows: Sequence[Row]) -> Header | None:
    """The first row that names a column of cards and one of counts, or failing that, of cards."""
    named = []
    for index, row in enumerate(rows[:HEADER_DEPTH]):
        columns = _roles(row)
        if "name" in columns and "count" in columns:
            keys = [header_key(cell) for cell in row]
            if any(keys.count(keys[columns[role]]) > 1 for role in ("name", "count")):
                raise DeckError(
                    f"row {index + 1} has two columns of names or of counts; "
                    "put all the cards in one table, with a Zone column for the sideboard"
                )
            return Header(index, columns)
        if "name" in columns and sum(map(bool, row)) > 1 and not any(map(whole_number, row)):
            named.append(Header(index, columns))
    # Two cells, "Name" and something else, are as likely the deck's title.
    return next((header for header in named if _heads_a_table(rows, header)), None)


def header_key(cell: str) -> str:
    """A header without its case, punctuation and remarks in brackets."""
    return loose_key(re.sub(r"\([^()]*\)$", "", cell[:60]).strip())


def _roles(row: Row) -> dict[str, int]:
    keys = [header_key(cell) for cell in row]
    columns = {}
    for role, words in _HEADERS.items():
        if word := next((word for word in words.split() if word in keys), None):
            columns[role] = keys.index(word)
    return columns


def _heads_a_table(rows: Sequence[Row], header: Header) -> bool:
    below = [row[header.columns["name"] :][:1] for row in rows[header.row + 1 :] if any(row)]
    return bool(below) and sum(not cell or not cell[0] or cell[0][0].isdigit() for cell in below) * 2 < len(below)


def guess_header(rows: Sequence[Row]) -> Header | None:
    """For a table with no header: its one column of counts, and the first of text."""
    filled = [row for row in rows if any(row)][:200]
    numbers, texts = [], []
    for column in range(min(max(map(len, filled), default=0), 50)):
        cells = [row[column] for row in filled if column < len(row) and row[column]]
        whole = [number for number in map(whole_number, cells) if number is not None]
        if len(whole) * 2 > len(filled):
            if not is_numbering(whole):
                numbers.append(column)
        elif len(cells) * 2 > len(filled):
            texts.append(column)
    if not numbers or not texts:
        return None
    for number, row in enumerate(rows[:HEADER_DEPTH], 1):
        if "count" in (roles := _roles(row)) and len(roles) > 1:
            raise DeckError(f"row {number} has no column named Name; give the card names that header")
    if len(numbers) > 1 and numbers[0] > texts[0]:
        raise DeckError("the table has several columns of numbers; add a header row with Count and Name")

    return Header(-1, {"count": numbers[0], "name": texts[0]})


def is_numbering(numbers: Sequence[int]) -> bool:
    """Whether a column only numbers the rows."""
    return len(numbers) > 4 and list(numbers) == list(range(numbers[0], numbers[0] + len(numbers)))
