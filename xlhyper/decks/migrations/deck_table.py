"""The Deck table of formats 1 and 2: a row for each card, under headers, on the sheet that holds `deck_name`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from xlhyper.cards.names import listed, quoted
from xlhyper.decks.as_stored import Listed, with_cards
from xlhyper.decks.named_cells import NamedCells, address, below, own_columns
from xlhyper.decks.stored import NOTE, STATUS, CorrectionRow, Stored
from xlhyper.lists.headings import format_line, is_heading, zone_named
from xlhyper.lists.listing import Listing
from xlhyper.lists.model import Card, DeckError
from xlhyper.lists.ranges import CORRECTIONS
from xlhyper.lists.tables.columns import cell_text, find_header, whole_number
from xlhyper.lists.tables.statements import label_columns, placed, with_labels, with_statements
from xlhyper.odds.games import RULES

SHEETS = (
    *("Deck", "Summary", "Castability", "Trades", "Versions", "Goals", "Lands", "Mulligans", "Colors", "Chances"),
    *("Tags", "Prizes", "Keep rule", "About", "Spells", "Questions", "Mana", "Ramp", "Swaps"),
)
"""The sheets of every earlier format."""
TAKEN = (*CORRECTIONS, STATUS, NOTE)

_PLAIN_COLUMNS = ("Count", "Name", "Tags", "Zone", "Note")  # all that a game other than Magic has
_PLAYED_AS = "xlhyper_played_as"  # a defined name with the deck's format, such as "duel commander"


@dataclass(frozen=True)
class TableRow:
    """One card, and its row's cells by header."""

    number: int
    card: Card
    cells: dict[str, str]
    own: CorrectionRow

    def listed(self, corrections: CorrectionRow, more_tags: Sequence[str] = ()) -> Listed:
        """The card with these corrections. One that cannot be read stops the migration, so that it is not lost."""
        trial = Listing()
        by_role = {head.lower(): cell_text(cell) for head, cell in corrections.items()}
        with_statements(self.card, by_role, f"Row {self.number}", trial)
        if trial.ignored:
            fault, *_ = trial.ignored.values()
            raise DeckError(f"mend the Deck table first. {fault.replace('was ignored', 'cannot be read')}")
        return Listed(replace(self.card, tags=(*self.card.tags, *more_tags)), corrections | self.own)


class DeckTable:
    """A table whose own headers, for Magic, are `columns`."""

    def __init__(self, stored: Stored, book: NamedCells, columns: Sequence[str]) -> None:
        self._stored = stored
        self._book = book
        self.is_magic = stored.game is None or RULES[stored.game].is_magic
        self._ours = columns if self.is_magic else _PLAIN_COLUMNS
        title = book.place("deck_name")
        self._sheet = title.sheet if title else "Deck"
        values = book.sheet(self._sheet)
        header = find_header([list(map(cell_text, row)) for row in values])
        if header is None or "count" not in header.columns:
            raise DeckError("the Deck sheet, or its header row with Count and Name, is missing from this deck workbook")

        self._top = header.row
        self._values = values[header.row :]
        self._texts = [list(map(cell_text, row)) for row in self._values]
        heads = self._texts[0]
        self._columns = {head: heads.index(head) for head in self._ours if head in heads}
        self._columns |= {"Count": header.columns["count"], "Name": header.columns["name"]}
        self._own = own_columns(self._values, self._columns.values(), TAKEN)

    @cached_property
    def cells(self) -> dict[int, dict[str, str]]:
        """Our own columns of each row, by its number on the sheet."""
        rows = enumerate(self._texts[1:], self._top + 2)
        return {number: {head: row[column] for head, column in self._columns.items()} for number, row in rows}

    @cached_property
    def rows(self) -> list[TableRow]:
        """The rows that have a card. A heading such as Sideboard, alone in its row, places those below it."""
        own_heads = ["" if head in self._ours else head for head in self._texts[0]]
        labelling = label_columns(own_heads, self._texts[1:], self._columns)
        rows = []
        zone = "main"
        for number, cells in self.cells.items():
            plain = [cells[head] for head in _PLAIN_COLUMNS if cells.get(head)]
            if len(plain) == 1 and is_heading(plain[0]):
                zone = zone_named(plain[0]) or zone
            elif plain:
                at = number - self._top - 1
                card = with_labels(_card(number, cells, zone), self._texts[at], labelling)
                card = replace(card, tags=(*card.tags, *card.columns.labels))
                own: CorrectionRow = {head: self._values[at][column] for head, column in self._own.items()}
                rows.append(TableRow(number, card, cells, own))
        return rows

    def stored(self, cards: Sequence[Listed], warnings: Sequence[str] = ()) -> Stored:
        """The workbook with these cards as its list."""
        played_as = self._book.constant(_PLAYED_AS)
        stored = with_cards(self._stored, cards, format_line(played_as) if played_as else "")
        missing = listed(head for head in self._ours if head not in self._columns)
        if missing:
            lacking = f"These columns of the Deck table are missing or renamed, so they were read as blank: {missing}."
            warnings = [lacking, *warnings]
        behind = self._book.left_behind([*SHEETS, self._sheet], [below(self._sheet, self._top)], self._beside_no_card())
        return replace(stored, warnings=[*warnings, *behind])

    def _beside_no_card(self) -> list[str]:
        typed_in = [column for head, column in self._columns.items() if head not in (*_PLAIN_COLUMNS, "As written")]
        empty = self.cells.keys() - {row.number for row in self.rows}
        return [
            address(self._sheet, number - 1, column)
            for number in sorted(empty)
            for column in sorted([*typed_in, *self._own.values()])
            if self._texts[number - self._top - 1][column]
        ]


def _card(number: int, cells: dict[str, str], zone: str) -> Card:
    count = whole_number(cells["Count"])
    if not cells["Name"]:
        why = "it has no card name"
    elif count is None:
        why = "its count is not a whole number" if cells["Count"] else "it has no count"
    elif cells.get("Zone") and not is_heading(cells["Zone"]):
        why = f"its zone {quoted(cells['Zone'])} is not known"
    else:
        return placed(Card(cells["Name"], count, zone), {"tags": cells.get("Tags", ""), "zone": cells.get("Zone", "")})
    raise DeckError(f"mend the Deck table first. Row {number} cannot be read because {why}")
