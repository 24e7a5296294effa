"""Keeping each conditional format to its own sheet. Google Sheets drops one that reads another, even by a name."""

import re
from collections.abc import Mapping

from openpyxl.utils import get_column_letter

from xlhyper.books.kit.cells import Block
from xlhyper.books.kit.page import Formula, Page
from xlhyper.xlsx.syntax import QUOTED_SHEET, STRING

_OPERAND = re.compile(rf"{STRING}|(?:{QUOTED_SHEET}|\w+)![$:\w]+|\w+\(?")
_FIXED_CELL = re.compile(r".+!\$[A-Z]+\$[0-9]+")


def keep_to_own_sheet(page: Page, names: Mapping[str, Block]) -> None:
    """Spell out each name. A cell of another sheet is read through a copy, in a hidden column of row 1."""
    copies: dict[str, str] = {}
    first = max(page.right, page.sheet.max_column) + 1

    def local(match: re.Match[str]) -> str:
        operand = match[0]
        if operand.startswith('"'):
            return operand
        reference = page.local(names[operand].all if operand in names else operand)
        if "!" not in reference:
            return reference
        assert _FIXED_CELL.fullmatch(reference), f"a format on {page.name} reads more than one cell of {reference}"
        if operand not in copies:
            copy = page.put(1, first + len(copies), Formula(f'IFERROR(IF({operand}="","",{operand}),"")'), "note")
            page.sheet.column_dimensions[get_column_letter(copy.left)].hidden = True
            copies[operand] = page.local(copy.all)
        return copies[operand]

    for formats in page.sheet.conditional_formatting:
        for rule in formats.rules:
            rule.formula = [_OPERAND.sub(local, formula) for formula in rule.formula]
