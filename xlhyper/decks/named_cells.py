"""Reading a workbook by its defined names."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from openpyxl import Workbook
from openpyxl.utils import get_column_letter, range_boundaries

from xlhyper.cards.names import listed, quoted
from xlhyper.decks.stored import TEXTS
from xlhyper.lists.model import DeckError
from xlhyper.lists.tables.columns import cell_text
from xlhyper.odds.games import MAGIC_GAMES

Values = list[list[object]]

_MAX_ROWS, _MAX_COLUMNS = 10_000, 100
# Each cell that we fill has one of these inks, so one with any other is the user's.
_INKS = ("1F2933", "5F6B7A", "17375E", "A84300", "FFFFFF", "0B3FA8")


class NamedRange(NamedTuple):
    """Where a name points. Rows and columns count from 0."""

    sheet: str
    rows: range
    columns: range


def values_of(sheet: Any) -> Values:
    """A sheet's saved values. An empty row has no cells."""
    sheet.reset_dimensions()  # some writers state a wrong size
    rows: Values = []
    for number, values in enumerate(sheet.iter_rows(max_col=_MAX_COLUMNS, values_only=True), 1):
        filled = values.count(None) < len(values)
        if number <= _MAX_ROWS:
            rows.append(list(values) if filled else [])
        elif filled or number > 2**20:
            raise DeckError(f"the sheet {quoted(sheet.title)} has too many rows for a decklist")
    return rows


def address(sheet: str, row: int, column: int) -> str:
    """A cell's address, such as Deck!B3. Rows and columns count from 0."""
    return f"{sheet}!{get_column_letter(column + 1)}{row + 1}"


class NamedCells:
    """One workbook, opened once for its saved values and once for its formulas and fonts."""

    def __init__(self, values: Workbook, formulas: Workbook) -> None:
        self._values, self._formulas = values, formulas
        self._sheets: dict[str, Values] = {}

    def constant(self, name: str) -> str | None:
        """The text of a name that holds a constant, or None if there is no such name."""
        defined = self._values.defined_names.get(name)
        return None if defined is None else str(defined.attr_text).strip('"')

    def sheet(self, title: str) -> Values:
        """A sheet's values, with every row as wide as the rest. A missing sheet has none."""
        if title not in self._sheets:
            rows = values_of(self._values[title]) if title in self._values else []
            self._sheets[title] = [row or [None] * _MAX_COLUMNS for row in rows]
        return self._sheets[title]

    def place(self, name: str) -> NamedRange | None:
        """Where a name points, or None if the user has deleted its cells."""
        defined = self._values.defined_names.get(name)
        if defined is None or "#REF!" in defined.attr_text:
            return None
        for sheet, cells in defined.destinations:
            left, top, right, bottom = (edge or 1 for edge in range_boundaries(cells))
            return NamedRange(sheet.replace("''", "'"), range(top - 1, bottom), range(left - 1, right))
        return None

    def rows(self, name: str) -> Values:
        """The values of a name's cells."""
        place = self.place(name)
        if not place:
            return []
        sheet = self.sheet(place.sheet)
        return [[sheet[row][column] if row < len(sheet) else None for column in place.columns] for row in place.rows]

    def value(self, name: str) -> object:
        """The value of a name's first cell."""
        return next((row[0] for row in self.rows(name)), None)

    def texts(self, name: str) -> list[str]:
        """The filled cells of a column."""
        return [" ".join(str(row[0]).split()) for row in self.rows(name) if cell_text(row[0])]

    def has_a_formula(self, name: str) -> bool:
        place = self.place(name)
        if place is None:
            return False
        first = self._formulas[place.sheet].cell(place.rows[0] + 1, place.columns[0] + 1)
        return first.data_type == "f"

    def inputs(self, names: Iterable[str]) -> dict[str, Any]:
        """What is typed in those of these inputs that the workbook has."""
        return {name: self._input(name) for name in names if self.place(name)}

    def _input(self, name: str) -> Any:
        if name in TEXTS:
            return self.texts(name)
        if not name.startswith("keep_"):
            return self.value(name)
        game = MAGIC_GAMES[name.removeprefix("keep_")]
        if [len(row) for row in self.rows(name)] != [2] * len(game.keep):
            raise DeckError(f"the keep rule for {game.title} must have {len(game.keep)} rows of two cells, as it came")
        return self.rows(name)

    def left_behind(self, sheets: Iterable[str], read: Iterable[NamedRange], unread: Iterable[str] = ()) -> list[str]:
        """A warning about what the user added to a workbook of these `sheets`, outside the places that were `read`."""
        sheets = list(dict.fromkeys(sheets))
        read = list(read)
        own = [title for title in self._formulas.sheetnames if title not in sheets]
        places = [f"the sheet {quoted(title)}" for title in own if not self._is_for_workings(title)]
        for title in sheets:
            if title in self._formulas.sheetnames:
                places += self._own_cells(title, [place for place in read if place.sheet == title])
        names = listed([*places, *unread])
        return [f"These are your own, and stay in the original workbook only: {names}."] if names else []

    def _is_for_workings(self, title: str) -> bool:
        return title == "Workings" or title.startswith("xlhyper checks")

    def _own_cells(self, title: str, read: list[NamedRange]) -> Iterator[str]:
        sheet: Any = self._formulas[title]
        sheet.reset_dimensions()
        for cells in sheet.iter_rows(max_row=1_000):
            for cell in cells:
                if cell.value is None or str(getattr(cell.font.color, "rgb", ""))[-6:].upper() in _INKS:
                    continue
                row, column = cell.row - 1, cell.column - 1
                if not any(row in place.rows and column in place.columns for place in read):
                    yield address(title, row, column)


def below(sheet: str, row: int, columns: range = range(_MAX_COLUMNS)) -> NamedRange:
    """The cells from this row to the end of a sheet."""
    return NamedRange(sheet, range(row, _MAX_ROWS), columns)


def own_columns(table: Values, ours: Iterable[int], taken: Iterable[str]) -> dict[str, int]:
    """The columns that the user added to a table, under headers that differ from each other and from those `taken`."""
    ours = set(ours)
    added: dict[str, int] = {}
    for column, cell in enumerate(table[0]):
        if column not in ours and any(cell_text(row[column]) for row in table):
            head = cell_text(cell) or f"Column {get_column_letter(column + 1)}"
            while head.casefold() in map(str.casefold, (*taken, *added)):
                head += " (yours)"
            added[head] = column
    return added
