"""Typing into Calc's cells and reading them. It runs in the Python that has `uno`."""

from com.sun.star.beans import PropertyValue

ERRORS = {503: "#NUM!", 502: "#NUM!", 519: "#VALUE!", 524: "#REF!", 525: "#NAME?", 532: "#DIV/0!", 32767: "#N/A"}
FILTERS = {".xlsx": "Calc MS Excel 2007 XML", ".pdf": "calc_pdf_Export", ".ods": "calc8", ".xls": "MS Excel 97"}
NEW = "private:factory/scalc"
ERROR_RESULTS = 4
CONTENTS = 1 | 2 | 4 | 16  # values, dates, text and formulas


def options(**values):
    return tuple(PropertyValue(Name=name, Value=value) for name, value in values.items())


def find(book, place):
    if book.NamedRanges.hasByName(place):
        return book.NamedRanges.getByName(place).ReferredCells
    sheet, _, cells = place.rpartition("!")
    return (book.Sheets.getByName(sheet) if sheet else book.Sheets.getByIndex(0)).getCellRangeByName(cells)


def type_into(cells, value):
    if isinstance(value, list):
        for row, values in enumerate(value):
            for column, one in enumerate(values):
                type_into(cells.getCellByPosition(column, row), one)
    elif isinstance(value, str) and value.startswith("{="):
        cells.setArrayFormula(value[1:-1])
    elif value is None:
        cells.clearContents(CONTENTS)
    elif isinstance(value, bool):
        cells.getCellByPosition(0, 0).setFormula(f"={str(value).upper()}()")
    elif isinstance(value, str):
        cell = cells.getCellByPosition(0, 0)
        cell.setFormula(value) if value.startswith("=") else cell.setString(value)
    else:
        cells.getCellByPosition(0, 0).setValue(value)


def values(sheet):
    cursor = sheet.createCursor()
    cursor.gotoEndOfUsedArea(False)
    used = sheet.getCellRangeByPosition(0, 0, cursor.RangeAddress.EndColumn, cursor.RangeAddress.EndRow)
    rows = [list(row) for row in used.getDataArray()]
    for area in used.queryFormulaCells(ERROR_RESULTS).RangeAddresses:
        for row in range(area.StartRow, area.EndRow + 1):
            for column in range(area.StartColumn, area.EndColumn + 1):
                code = sheet.getCellByPosition(column, row).getError()
                rows[row][column] = ERRORS.get(code, f"#Err:{code}")
    return rows
