"""How the arguments of a formula on a decklist are read, and those that several such formulas share."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from xlhyper.formulas.declarations import Argument, Kind
from xlhyper.notation import cells, keep_rules, ranges
from xlhyper.notation.errors import NUM, VALUE, FormulaError
from xlhyper.notation.goals import MULLIGANS, USUAL
from xlhyper.odds.games import KeepRule

if TYPE_CHECKING:
    from xlhyper.analysis.pasted import Given

_TRUTHS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


@contextmanager
def with_cards() -> Iterator[None]:
    """Turn a DeckError into a cell's error.

    It goes around all code that knows cards. That code is imported on first use, so other formulas never wait for it.
    """
    from xlhyper.lists.model import DeckError, TooBig

    try:
        yield
    except DeckError as error:
        raise FormulaError(NUM if isinstance(error, TooBig) else VALUE, str(error)) from None


def _read_list(rows: ranges.Rows, name: str) -> Given:
    """A list that has been read already, or cells that can be the key of a cache."""
    with with_cards():
        from xlhyper.analysis.pasted import Pasted
        from xlhyper.lists.model import Deck

    if isinstance(rows[0][0], Deck | Pasted):
        return rows[0][0]
    if len(rows) > ranges.MOST_ROWS:
        raise FormulaError(NUM, f"{name} has something below its row {ranges.MOST_ROWS:,}, which is too far for a list")
    given = tuple(map(_read_row, rows))
    characters = sum(len(cell) for row in given for cell in row if isinstance(cell, str))
    if characters > ranges.MOST_TEXT:
        raise FormulaError(NUM, f"{name} has over {ranges.MOST_TEXT:,} characters, which is too many for a decklist")
    return given


def _read_row(row: Sequence[object]) -> tuple[object, ...]:
    """One row of a list. A row of zeros is a blank one, as some builds of Excel hand that to xlwings Lite."""
    if row[0] == 0 and not any(row):
        return (None,) * len(row)
    return tuple(cell if type(cell) in ranges.SINGLE else str(cell) for cell in row)


def _read_keep(rows: ranges.Rows, name: str) -> str | KeepRule:
    """A way to mulligan: one cell with a word, or a keep rule."""
    if len(rows) == len(rows[0]) == 1:
        words = sorted((*MULLIGANS, USUAL))
        return cells.choice({word: word for word in words}, rows[0][0], name)
    return keep_rules.read(rows, name)


def _read_rule(rows: ranges.Rows, name: str) -> KeepRule | None:
    """A keep rule, or None for the usual mulligans."""
    is_usual = all(str(cell).strip().lower() == USUAL for row in rows for cell in row)
    return None if is_usual else keep_rules.read(rows, name)


def _read_names(rows: ranges.Rows, name: str) -> list[str]:
    return [cells.text(cell, name).strip() for row in rows for cell in row if not cells.is_blank(cell)]


def _read_yes_or_no(cell: object, name: str) -> bool:
    word = cells.show(cell).strip('"').lower()
    if word not in _TRUTHS:
        raise FormulaError(VALUE, f"{name} must be TRUE or FALSE, not {cells.show(cell)}")
    return _TRUTHS[word]


TEXT = Kind(cells.text, "str", is_text=True)
NAMES = Kind(_read_names, "str", is_group=True, is_text=True)
YES_OR_NO = Kind(_read_yes_or_no, "bool")
KEEP_FOR_A_GOAL = Kind(_read_keep, "float | str", is_group=True)

LIST = Argument(
    "list",
    Kind(_read_list, "str | float | Deck", is_group=True, is_text=True, is_list=True),
    "A decklist: a column of pasted lines, one cell with the whole text, or a table of counts and names.",
)
CHANGES = Argument(
    "changes", TEXT, 'A change to try, such as "-2 Forest, +2 Stomping Ground". The library keeps its size.'
)
SPELL = Argument("card", TEXT, "A spell of the list. Default: the average of its spells.").optional()
HAND = Argument(
    "hand", NAMES, "Your opening hand: four or more names, in a range or with commas. The rest went to the bottom."
).optional()
WISHES = (
    Argument("candidates", NAMES, "Further lands that may come in: a name, or a range of them.").optional(),
    Argument("locked", NAMES, "Lands that must stay: a name, or a range of them.").optional(),
)
KEEP_OF_A_LIST = Argument(
    "keep",
    Kind(_read_rule, "float | str", is_group=True),
    "Two columns, the fewest and most lands to keep after bottoming, with a row for each hand in turn. "
    '"none" keeps the first hand. Default: "usual", which is Frank Karsten\'s rule with cheap mana counted as lands.',
).optional()
