"""Formulas that show the value that the file holds, say why, and turn to #N/A once what was read changes."""

import re

from xlhyper.notation.errors import CODES
from xlhyper.xlsx.areas import Area, Position
from xlhyper.xlsx.share.calculator import Calculator
from xlhyper.xlsx.share.check_sheet import CheckSheet
from xlhyper.xlsx.share.precedents import CannotFreeze, Watcher
from xlhyper.xlsx.syntax import LONGEST, LONGEST_TEXT, STRING, literal, quoted
from xlhyper.xlsx.unchanged import AnError, Held, all_hold, tests
from xlhyper.xlsx.workbook.book import Place, UserBook
from xlhyper.xlsx.workbook.references import Cells, ResolvedFormula
from xlhyper.xlsx.workbook.sheets import VALUE, Missing
from xlhyper.xlsx.workbook.tables import is_this_row

_RECALCULATE = "open the workbook where xlhyper works, recalculate and save it"
_CONSTANT = re.compile(rf"-?[0-9.]+|{STRING}|TRUE|FALSE")


def _note(words: str) -> str:
    """A condition that is always TRUE, as a way to put words in a formula."""
    return f"ISTEXT({quoted(words[:LONGEST_TEXT])})"


def switched_off(reason: str) -> str:
    """The formula for a name that cannot stay live: #N/A, with the reason in its text."""
    return f"IF({_note(f'Switched off by xlhyper share: {reason}.')},NA())"


class Freezer:
    """Makes the formula that stands in for one that cannot stay live."""

    def __init__(self, book: UserBook, calculator: Calculator) -> None:
        self._book, self._calculator = book, calculator
        self.check_sheet = CheckSheet(book)
        self._tests: dict[tuple[str, Area, str | None], list[str]] = {}

    def freeze(self, formula: ResolvedFormula, area: Area, reason: str) -> dict[Position, tuple[str, Held]]:
        """A formula and its value for each cell that `formula` fills. Only the first checks the inputs."""
        (anchor, value), *spilled = self._shown(area).items()
        assert not isinstance(value, AnError)
        note = _note(f"Frozen by xlhyper share: {reason}. It shows #N/A once a cell that it read changes.")
        frozen: dict[Position, tuple[str, Held]] = {anchor: (self._watching(formula, area, note, value), value)}
        first = Place(area.sheet, *anchor).area
        follows_first = all_hold([note, *tests(first.cells("$"), first, {anchor: value})])
        for position, shown in spilled:
            text = "NA()" if isinstance(shown, AnError) else f"IF({follows_first},{literal(shown)},NA())"
            frozen[position] = text, shown
        if any(len(text) > LONGEST for text, _ in frozen.values()):
            raise CannotFreeze("holds more text than a formula can")
        return frozen

    def _shown(self, area: Area) -> dict[Position, Held]:
        """The values that the file holds for a formula's cells. Raises CannotFreeze if any is missing or an error."""
        if self._book.values.out_of_date:
            raise CannotFreeze(f"was saved before it was recalculated; {_RECALCULATE}")
        sheet = self._book.sheets[area.sheet]
        shown: dict[Position, Held] = {}
        for position in area.positions():
            value = sheet.value(position)
            where = f" at {Place(area.sheet, *position).area.cells()}" if area.size > 1 else ""
            if value is None or isinstance(value, Missing):
                raise CannotFreeze(f"has no value in the file{where}; {_RECALCULATE}")
            if value is AnError.NA and shown:  # an array formula was given more cells than its answer has
                shown[position] = value
                continue
            if isinstance(value, AnError) or value in CODES:  # by xlwings' own import, an error is text
                code = value if isinstance(value, str) else sheet.cells[position].findtext(VALUE, "").strip()
                raise CannotFreeze(f"holds the error {code}{where}; put that right and save the workbook")
            shown[position] = value
        if self._book.values.zero_is_a_placeholder and area.size > 1:
            _, *spilled = shown.values()
            if set(spilled) == {0}:
                raise CannotFreeze(f"has no values in the file for the cells that it fills; {_RECALCULATE}")
        return shown

    def _watching(self, formula: ResolvedFormula, filled: Area, note: str, value: float | str | bool) -> str:
        """A formula that gives `value` while all that `formula` reads is unchanged, and otherwise #N/A."""
        watcher = Watcher(formula, self._calculator)
        read = watcher.read
        if any(cells.area.sheet == filled.sheet and _overlap(cells.area, filled) for cells in read):
            raise CannotFreeze("reads a range that it is part of, so no check of that range can be made")
        fixed = [note]
        for name, as_written in formula.names.items():
            if _CONSTANT.fullmatch(name.formula):
                fixed.append(f"{as_written}={name.formula}")
        fixed += [f"SUBTOTAL(103,{cells.written})=COUNTA({cells.written})" for cells in watcher.unhidden]
        checks = [self._check(cells.written, cells.area, filled.sheet) for cells in read]

        def assembled() -> str:
            conditions = dict.fromkeys([*fixed, *(condition for check in checks for condition in check)])
            return f"IF({all_hold(list(conditions))},{literal(value)},NA())"

        # Until the formula fits, its checks move to the check sheet.
        longest_first = sorted(range(len(read)), key=lambda index: -sum(map(len, checks[index])))
        for index in longest_first:
            if len(assembled()) <= LONGEST:
                return assembled()
            checks[index] = [self.check_sheet.hold(self._check_from_anywhere(read[index]))]
        if len(assembled()) > LONGEST:  # hundreds of separate references
            checks = [[self.check_sheet.hold([condition for check in checks for condition in check])]]
        return assembled()

    def _check_from_anywhere(self, cells: Cells) -> list[str]:
        follows_table = "[" in cells.written and not is_this_row(cells.written)
        return self._check(cells.written if follows_table else cells.area.reference(), cells.area, None)

    def _check(self, written: str, area: Area, seen_from: str | None) -> list[str]:
        """The conditions that are all TRUE only while an area holds what it does now."""
        if (written, area, seen_from) not in self._tests:
            held: dict[Position, Held] = {}
            for position, value in self._book.sheets[area.sheet].values_in(area).items():
                if isinstance(value, Missing):
                    empty = Place(area.sheet, *position)
                    raise CannotFreeze(f"reads {empty}, which has no value in the file; {_RECALCULATE}")
                held[position] = value
            self._tests[written, area, seen_from] = tests(written, area, held, seen_from)
        return self._tests[written, area, seen_from]


def _overlap(one: Area, other: Area) -> bool:
    return one.top <= other.bottom and other.top <= one.bottom and one.left <= other.right and other.left <= one.right
