"""Finding a table's header, and what each column holds."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from xlhyper.cards import table
from xlhyper.cards.names import loose_key, tidy
from xlhyper.lists.headings import is_heading, without_sizes
from xlhyper.lists.listing import NO_NAMES, USUAL_SIZES
from xlhyper.lists.model import DeckError

Row = list[str]

# Where a table has several headers for one role, the earlier word wins.
_HEADERS = {
    "count": "count quantity qty copies amount numberofcopies cardcount quantityx qnty qtd anzahl menge "
    "quantite cantidad quantita quantidade number num no # n x",
    "name": "cardname name card cards cardnames title karte kartenname nom carte nombre carta nome",
    "cost": "manacost cost castingcost",
    "turn": "turn",
    "mana": "mana",
    "land": "land island",  # "Is land?"
    "produces": "colorsmade coloursmade produces",
    "tags": "tags tag categories category",
    "zone": "zone board section",
    "note": "note notes",
    "sideboard": "sideboarded sideboard insideboard issideboard side sb",
    "commander": "commander iscommander",
    "maybeboard": "maybeboard maybe",
    "subtitle": "subtitle",
    "pitch": "pitch",
}
VAGUE_COUNTS = ("number", "num", "no", "#", "n", "x")
HEADER_DEPTH = 60
_LONGEST_CELL = 2_000
ALMOST_NONE = 0.25  # of a list's names. Every game has a few cards that share a name with one of Magic's
_MOST_COPIES = 100  # a column of larger numbers holds ids
_MOST_ROWS = 0.85  # of the cards have a count above 0. Mana values are 0 for all the lands
DECK_SIZES = (*USUAL_SIZES, 75)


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
            return Header(index, columns)
        if "name" in columns and sum(map(bool, row)) > 1 and not any(map(whole_number, row)):
            named.append(Header(index, columns))
    # Two cells, "Name" and something else, are as likely the deck's title.
    return next((header for header in named if _heads_a_table(rows, header)), None)


def header_key(cell: str) -> str:
    """A header without its case, punctuation and remarks in brackets."""
    return loose_key(re.sub(r"\([^()]*\)$", "", cell[:60]).strip())


def role_of(cell: str) -> str | None:
    """What a column under this header holds."""
    return next(iter(_roles([cell])), None)


def column_of(rows: Sequence[Row], column: int) -> list[str]:
    """A column's filled cells."""
    return [row[column] for row in rows if column < len(row) and row[column]]


def magic_share(names: Iterable[str]) -> float:
    """How many of the different names are those of Magic cards, from 0 to 1."""
    some = list(dict.fromkeys(names))[:200]
    return len(table.find(some)) / max(len(some), 1)


def are_codes(cells: Sequence[str]) -> bool:
    """Whether a column is like one of sets, "M19", or of the cards' codes, "LOB-005"."""
    return sum(bool(re.fullmatch(r"\w{1,5}(?:[-_]\w*\d)?", cell)) for cell in cells) > 0.8 * len(cells)


def _roles(row: Row) -> dict[str, int]:
    keys = [header_key(cell) for cell in row]
    columns = {}
    for role, words in _HEADERS.items():
        word = next((word for word in words.split() if word in keys), None)
        if word:
            columns[role] = keys.index(word)
    return columns


def _heads_a_table(rows: Sequence[Row], header: Header) -> bool:
    """Whether most rows below the header have a name in its column: a cell that is filled, and starts with no digit."""
    column = header.columns["name"]
    names = ["".join(row[column : column + 1]) for row in rows[header.row + 1 :] if any(row)]
    return sum(not name or name[0].isdigit() for name in names) * 2 < len(names)


def guess_header(rows: Sequence[Row]) -> Header | None:
    """A header for a table with none: the column of words most like names, and that of numbers most like counts."""
    filled = [row for row in rows if any(row)][:200]
    numbers = []  # the columns that could be counts
    texts = {}  # for each column of words, how many different cells it has
    has_ids = False
    for column in range(min(max(map(len, filled), default=0), 50)):
        cells = column_of(filled, column)
        whole = [number for number in map(whole_number, cells) if number is not None]
        if len(whole) * 2 > len(filled):
            if sum(number > _MOST_COPIES for number in whole) * 2 > len(whole):
                has_ids = True
            if not is_numbering(whole):
                numbers.append(column)
        else:
            words = [cell for cell in cells if any(map(str.isalpha, cell))]
            if len(words) * 2 >= len(filled):
                texts[column] = len(set(words))
    # A column that repeats a few words holds types, sets or finishes.
    if has_ids and max(texts.values(), default=0) * 2 < len(filled):
        raise DeckError(NO_NAMES)
    if not numbers or not texts:
        return None
    varied = [column for column, different in texts.items() if different >= 0.7 * max(texts.values())]
    name = max(varied, key=lambda column: _likeness_to_names(column_of(filled, column)))
    for number, row in enumerate(rows[:HEADER_DEPTH], 1):
        roles = _roles(row)
        head = without_sizes("".join(row[name : name + 1]))
        if "count" in roles and len(roles) > 1 and (len(roles) > 2 or not is_heading(head)):
            raise DeckError(f"row {number} has no column named Name; give the card names that header")
    named = [row for row in filled if row[name:] and row[name]]
    likeness = {column: _likeness_to_counts(named, column) for column in numbers}
    best = [column for column in numbers if likeness[column] == max(likeness.values())]
    if len(best) > 1 and best[0] > name:
        raise DeckError("the table has several columns of numbers; add a header row with Count and Name")
    return Header(-1, {"count": best[0], "name": name})


def _likeness_to_names(cells: Sequence[str]) -> tuple[bool, bool]:
    return magic_share(cells) > 0.5, not are_codes(cells)


def _likeness_to_counts(rows: Sequence[Row], column: int) -> tuple[bool, bool, int]:
    """A rank of how like counts a column is. Counts are small, they add up to a deck, and every card has one."""
    counts = counts_in(rows, column)
    small = sum(count > _MOST_COPIES for count in counts) <= 1
    return small, make_a_deck(counts) and len(counts) >= _MOST_ROWS * len(rows), len(counts)


def counts_in(rows: Sequence[Row], column: int) -> list[int]:
    """A column's whole numbers, but for zeros."""
    return list(filter(None, map(whole_number, column_of(rows, column))))


def make_a_deck(counts: Sequence[int]) -> bool:
    """Whether the counts add up to a deck, with or without a total below them."""
    has_a_total = bool(counts) and counts[-1] == sum(counts[:-1])
    cards = counts[-1] if has_a_total else sum(counts)
    return cards in DECK_SIZES


def is_numbering(numbers: Sequence[int]) -> bool:
    """Whether a column only numbers the rows."""
    return len(numbers) > 4 and list(numbers) == list(range(numbers[0], numbers[0] + len(numbers)))
