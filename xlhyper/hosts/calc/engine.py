"""Working out an argument in Calc itself, for `share` inside LibreOffice."""

from functools import cached_property
from typing import Any

from com.sun.star.sheet import AddressConvention, FormulaLanguage, FormulaMapGroup, FormulaResult
from com.sun.star.util import NumberFormat

from xlhyper.hosts.calc.window import Window
from xlhyper.xlsx.areas import Area, Position
from xlhyper.xlsx.share.calculator import Needed
from xlhyper.xlsx.unchanged import AnError, Held
from xlhyper.xlsx.workbook.sheets import Missing, Value

_AS_FORMULAS = {True: "=TRUE()", False: "=FALSE()", AnError.NA: "=NA()", AnError.OTHER: '=VALUE("x")'}


class CalcEngine:
    """A hidden workbook with one formula, and the values that formulas have needed so far. The caller closes it."""

    def __init__(self, window: Window) -> None:
        self._workbook = window.hidden_workbook()
        self._cell = self._workbook.Sheets.getByIndex(0).getCellByPosition(0, 0)
        self._copied: set[Area] = set()

    def close(self) -> None:
        self._workbook.close(True)

    @cached_property
    def _parser(self) -> Any:
        """What reads a formula as Excel spells it."""
        mapper = self._workbook.createInstance("com.sun.star.sheet.FormulaOpCodeMapper")
        parser = self._workbook.createInstance("com.sun.star.sheet.FormulaParser")
        parser.CompileEnglish = True
        parser.FormulaConvention = AddressConvention.XL_A1
        parser.OpCodeMap = mapper.getAvailableMappings(FormulaLanguage.XL_ENGLISH, FormulaMapGroup.ALL_EXCEPT_SPECIAL)
        return parser

    def work_out(self, formula: str, needed: Needed) -> Value:
        """The formula's value, or Missing if that is an error."""
        for area, values in needed.items():
            if area not in self._copied:
                self._copy(area, values)
        cell = self._cell
        cell.NumberFormat = 0  # only the format that a result takes on tells TRUE from 1
        cell.Tokens = self._parser.parseFormula(formula.replace("_xlfn.", ""), cell.CellAddress)
        if cell.getError():
            return Missing.VALUE
        if cell.FormulaResultType2 == FormulaResult.STRING:
            return str(cell.String)
        is_logical = self._workbook.NumberFormats.getByKey(cell.NumberFormat).Type == NumberFormat.LOGICAL
        return bool(cell.Value) if is_logical else float(cell.Value)

    def _copy(self, area: Area, values: dict[Position, Held]) -> None:
        """Write an area's values into the hidden workbook, on a sheet of the same name."""
        sheets = self._workbook.Sheets
        if not sheets.hasByName(area.sheet):
            sheets.insertNewByName(area.sheet, sheets.Count)
        sheet = sheets.getByName(area.sheet)
        for (row, column), value in values.items():
            cell = sheet.getCellByPosition(column - 1, row - 1)
            if isinstance(value, bool | AnError):
                cell.Formula = _AS_FORMULAS[value]
            elif isinstance(value, str):
                cell.String = value
            else:
                cell.Value = value
        self._copied.add(area)
