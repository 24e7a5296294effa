"""A block's formula as one array formula, so that a grid is one call of the add-in and not one for each cell."""

import re
from collections.abc import Iterable

from xlhyper.books.kit.cells import Block
from xlhyper.books.kit.page import Page
from xlhyper.xlsx.areas import shift
from xlhyper.xlsx.rewriter import by_name
from xlhyper.xlsx.syntax import QUOTED_SHEET, STRING, Call, Expression, parse, text

_REFERENCE = re.compile(
    rf"{STRING}|{QUOTED_SHEET}|(?<![\w.$])(\$?[A-Z]{{1,3}}\$?[0-9]+)(:\$?[A-Z]{{1,3}}\$?[0-9]+)?(?![\w.(!])"
)

# The built-ins that answer for each cell of a range. AND, MAX and the like would give one answer for them all.
_CELL_BY_CELL = {"", "IF", "IFERROR", "ISNUMBER", "NOT", "ABS", "INT", "MOD", "ROUND", "ROUNDUP"}


def calls_saved(pages: Iterable[Page]) -> int:
    """How many calls fewer these pages make, once their `one_call` blocks are array formulas."""
    saved = 0
    for page in pages:
        for block in page.one_call:
            called = re.findall(r"(\w+)\(", str(page.sheet.cell(block.top, block.left).value))
            saved += (block.height * block.width - 1) * sum(by_name(name) is not None for name in called)
    return saved


def over_ranges(formula: str, block: Block) -> str:
    """Stretch each reference of the first cell's formula over the cells that filling the block would reach.

    In C5:E9, HYPER_EXACT(60,$B5,7,C$4) becomes HYPER_EXACT(60,$B5:$B9,7,C$4:E$4).
    """
    _check(parse(formula))

    def stretched(match: re.Match[str]) -> str:
        first = match[0]
        last = shift(first, block.height - 1, block.width - 1) if match[1] else first
        if last == first:
            return first
        assert not match[2], f"{first} moves, so one call cannot take it"
        return f"{first}:{last}"

    return _REFERENCE.sub(stretched, formula)


def _check(expression: Expression) -> None:
    for call in (node for node in expression if isinstance(node, Call)):
        if call.name in _CELL_BY_CELL or by_name(call.name):
            for argument in call.arguments:
                _check(argument)
        else:
            written = text([call])
            assert shift(written, 1, 1) == written, f"{written} would not work cell by cell in one call"
