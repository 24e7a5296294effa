"""Breaking a printed sheet between its sections, so that no chart or table is cut in two."""

from openpyxl.worksheet.pagebreak import Break

from xlhyper.books.kit.page import Page

# What the margins leave of a sheet of paper, in points. A4 is the narrower, and Letter the shorter.
_WIDEST, _SHORTEST = 554, 725
_POINTS_A_CHARACTER = 5.25


def break_between_sections(page: Page) -> None:
    """Start a new page at each section that would not fit on the last. The sheet is scaled to one page wide."""
    sheet = page.sheet
    if sheet.page_setup.fitToHeight:
        return
    shrunk_by = max(1, _POINTS_A_CHARACTER * sum(page.widths) / _WIDEST)
    room = _SHORTEST * shrunk_by
    last = page.last_printed or page.row
    starts = sorted({1, *(row for row in page.sections if row < last)})
    used = 0.0
    for start, end in zip(starts, [*starts[1:], last], strict=True):
        height = sum(_height(page, row) for row in range(start, end))
        if used and used + height > room:
            sheet.row_breaks.append(Break(id=start - 1))
            used = 0
        used += height


def _height(page: Page, row: int) -> float:
    own = page.sheet.row_dimensions.get(row)
    if own and own.hidden:
        return 0
    return (own and own.height) or page.sheet.sheet_format.defaultRowHeight
