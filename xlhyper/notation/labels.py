"""The labels on a deck's rows: names and tags."""

import re
import unicodedata
from collections.abc import Sequence
from difflib import get_close_matches
from typing import NamedTuple

from xlhyper.notation import cells, checks
from xlhyper.notation.errors import VALUE, FormulaError
from xlhyper.notation.ranges import Rows, aligned
from xlhyper.odds.conditions import Cards, Labels

_PLURALS = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"))  # lands, foxes, sorceries, elves


class Named(NamedTuple):
    """A cell or a row of labels."""

    name: str  # the first cell, as typed
    labels: Labels


LabelRows = list[list[Named]]


class LabelledRow(NamedTuple):
    """One row of a deck: some copies of a card, and their labels."""

    name: str
    labels: Labels  # its own label among them
    copies: int
    own_label: str  # tells it from rows with the same tags


def normal(label: str) -> str:
    """A label as it is compared, in any letter case."""
    return unicodedata.normalize("NFC", label.strip().casefold())


def with_singulars(words: str) -> list[str]:
    """Some words, and then what they may be the plural of. Not every guess is a word, so look each one up.

    >>> with_singulars("elves")
    ['elves', 'elve', 'elv', 'elf']
    """
    singulars = [words.removesuffix(ending) + stem for ending, stem in _PLURALS if words.endswith(ending)]
    return [words, *singulars]


def read(rows: Rows, name: str) -> LabelRows:
    """The labels in each cell of a range."""
    return [[_in_cell(cell, name) for cell in row] for row in rows]


def _in_cell(cell: object, name: str) -> Named:
    return named("" if cells.is_blank(cell) else cells.text(cell, name).strip())


def named(typed: str) -> Named:
    """The labels in one cell's text: all of it, and each piece between commas or semicolons."""
    whole = normal(typed)
    pieces = frozenset(piece.strip() for piece in (whole, *re.split("[,;]", whole)))
    return Named(typed, pieces - {""})


def _per_count(table: LabelRows, counts: int) -> list[Named | None]:
    """The labels for each count, or None where blank. A single row of labels may lie along a row of counts."""
    rows = [[cell] for cell in table[0]] if len(table) == 1 and counts > 1 else table
    return [_merged(row) for row in rows]


def _merged(row: list[Named]) -> Named | None:
    """All the labels of a row's cells, under the first name among them."""
    filled = [cell for cell in row if cell.name]
    if not filled:
        return None
    labels = frozenset().union(*(cell.labels for cell in filled))
    return Named(filled[0].name, labels)


class LabelledDeck:
    """A possible deck, as `deck_size`, `counts` and `labels` give it. Queries are read against one."""

    def __init__(self, size: int, counts: Sequence[int | None], table: LabelRows) -> None:
        self.size = size
        self.rows: list[LabelledRow] = []
        self._known: set[str] = set()
        lines = aligned("counts", counts, one_for_all=False, labels=_per_count(table, len(counts)))
        places = (place for place, count in enumerate(counts, 1) if count is not None)
        for (copies, given), place in zip(lines, places):
            own = f"Row {place}"  # no typed label has a capital, once it is normal
            name, labels = given or Named(own, frozenset())
            self.rows.append(LabelledRow(name, labels | {own}, copies, own))
            self._known |= labels
        checks.deck(size)
        checks.fits("the sum of counts", sum(row.copies for row in self.rows), size)
        self.cards: Cards = {row.labels: row.copies for row in self.rows}

    def has(self, label: str) -> bool:
        return label in self._known

    def meant_by(self, typed: str) -> str:
        """The label that a query means, which it may have in the plural."""
        return next(filter(self.has, with_singulars(typed)), typed)

    def check(self, label: str) -> None:
        """Refuse a label that no row has."""
        if not self.has(label):
            nearest = get_close_matches(label, sorted(self._known), n=1, cutoff=0)
            hint = f"; the nearest is {cells.show(nearest[0])}" if nearest else ""
            raise FormulaError(VALUE, f"no row has the label {cells.show(label)}{hint}")
