"""Formulas that are TRUE for as long as some cells hold what they held. They need nothing newer than Excel 2010."""

import re
from collections.abc import Iterator, Mapping, Sequence
from enum import Enum

from xlhyper.xlsx.areas import Area, Position, around
from xlhyper.xlsx.syntax import LONGEST_TEXT, MOST_ARGUMENTS, literal


class AnError(Enum):
    """An error in a cell, as opposed to text that looks like one. Programs agree only on which are #N/A."""

    NA = "#N/A"
    OTHER = "#VALUE!"


Held = float | str | bool | AnError  # what a cell that is not blank holds

# Another program, or a plain form in place of the add-in, works out the same fraction to about 12 digits.
_TOLERANCE = "1E-11"
_LONGEST_ARRAY = 4000
# Text that EXACT cannot tell from a number, TRUE or a blank, or that some program misreads in an array constant.
_AWKWARD_TEXT = re.compile(rf'[-+.,0-9E]*|TRUE|FALSE|.{{{LONGEST_TEXT // 2 + 1},}}|.*[\x00-\x1f"].*', re.DOTALL)


def all_hold(conditions: Sequence[str]) -> str:
    """TRUE if every condition is, and FALSE otherwise, even where one of them is an error."""
    while len(conditions) > MOST_ARGUMENTS:
        starts = range(0, len(conditions), MOST_ARGUMENTS)
        conditions = [f"AND({','.join(conditions[start : start + MOST_ARGUMENTS])})" for start in starts]
    return f"IFERROR(AND({','.join(conditions)}),FALSE)"


def tests(written: str, area: Area, held: Mapping[Position, Held], seen_from: str | None = None) -> list[str]:
    """Conditions that are all TRUE only while an area holds just what it does now.

    `written` refers to the area in any way, and `held` has its cells that are not blank.
    """
    if area.size == 1 and held and "[" not in written:  # a table's column may grow
        return _one_cell(written, *held.values())
    # The blocks check each value as text. The two counts check the blanks, and which values are numbers.
    conditions = [f"COUNTA({written})={len(held)}"]
    for block, values in _blocks(area.sheet, held):
        reference = written if block == area else block.reference(seen_from)
        conditions += _block(reference, block, values) if block.size > 1 else _one_cell(reference, *values.values())
    # LibreOffice counts TRUE as a number, and Excel does not.
    has_logical = any(isinstance(value, bool) for value in held.values())
    counted = _blocks(area.sheet, held) if has_logical else [(area, held)]
    for block, values in counted:
        if block.size == 1:
            continue
        numbers = sum(map(_is_number, values.values()))
        if numbers:
            reference = written if block == area else block.reference(seen_from)
            conditions.append(f"COUNT({reference})={numbers}")
    return conditions


def _one_cell(cell: str, value: Held) -> list[str]:
    if isinstance(value, AnError):
        return [f"ISNA({cell})" if value is AnError.NA else f"ISERR({cell})"]
    if isinstance(value, str):
        return [f"ISTEXT({cell})", f"EXACT({cell},{literal(value)})"]
    if isinstance(value, bool):
        return [f"ISLOGICAL({cell})", cell if value else f"NOT({cell})"]
    same = f"{cell}={literal(value)}" if _is_whole(value) else _near(cell, literal(value))
    return [f"ISNUMBER({cell})", same]


def _block(reference: str, block: Area, held: Mapping[Position, Held]) -> list[str]:
    array = _array(block, held)
    # Without the &"", IronCalc takes one cell of the range.
    same = f'EXACT({reference}&"",{array})' if all(map(_is_exact, held.values())) else f"({_near(reference, array)})"
    return [f"SUMPRODUCT(--{same})={block.size}"]


def _near(reference: str, expected: str) -> str:
    return f"ABS({reference}/{expected}-1)<={_TOLERANCE}"


def _array(block: Area, held: Mapping[Position, Held]) -> str:
    def item(position: Position) -> str:
        value = held.get(position, "")
        assert not isinstance(value, AnError)
        return literal(value)

    columns = range(block.left, block.right + 1)
    rows = (",".join(item((row, column)) for column in columns) for row in range(block.top, block.bottom + 1))
    return "{" + ";".join(rows) + "}"


def _blocks(sheet: str, held: Mapping[Position, Held]) -> Iterator[tuple[Area, Mapping[Position, Held]]]:
    """Rectangles that cover what is held, each a single cell or fit to compare with one array constant."""
    if not held:
        return
    block = around(sheet, held)
    if block.size == 1 or _fits_one_array(block, held):
        yield block, held
        return
    # Halve it between columns first, as a column tends to hold one kind of value. `axis` indexes a Position.
    if block.left < block.right:
        axis = 1
        middle = (block.left + block.right) // 2
    else:
        axis = 0
        middle = (block.top + block.bottom) // 2
    yield from _blocks(sheet, {at: value for at, value in held.items() if at[axis] <= middle})
    yield from _blocks(sheet, {at: value for at, value in held.items() if at[axis] > middle})


def _fits_one_array(block: Area, held: Mapping[Position, Held]) -> bool:
    if block.size > min(_LONGEST_ARRAY // 2, 10 * len(held)):
        return False
    can_divide = len(held) == block.size and all(_is_number(value) and value for value in held.values())
    return (can_divide or all(map(_is_exact, held.values()))) and len(_array(block, held)) <= _LONGEST_ARRAY


def _is_number(value: Held) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def _is_whole(number: float) -> bool:
    return abs(number) < 1e15 and number == int(number)


def _is_exact(value: Held) -> bool:
    """Whether every program writes it as the same text, and no other value as that text."""
    if isinstance(value, str):
        return not _AWKWARD_TEXT.fullmatch(value)
    return not isinstance(value, AnError | bool) and _is_whole(value) and abs(value) < 1e9
