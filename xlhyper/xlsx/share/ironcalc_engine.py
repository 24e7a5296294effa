"""Working out an argument in IronCalc, for `share` wherever that is installed."""

import ironcalc

from xlhyper.xlsx.areas import Area, Position
from xlhyper.xlsx.share.calculator import Needed
from xlhyper.xlsx.unchanged import AnError, Held
from xlhyper.xlsx.workbook.sheets import Missing, Value

_MOST_CLUTTER = 200


class IronCalcEngine:
    """An IronCalc workbook with one formula, and the values that formulas have needed so far."""

    def __init__(self) -> None:
        self._start_afresh()

    def _start_afresh(self) -> None:
        self._model = ironcalc.create("scratch", "en", "UTC")
        self._tabs: dict[str, int] = {}
        self._copied: dict[Area, int] = {}  # how many values each has
        self._load = 0  # the values and formulas that it has been given

    def work_out(self, formula: str, needed: Needed) -> Value:
        """The formula's value, or Missing if that is an error."""
        # IronCalc goes over the whole workbook each time, so old values and formulas would slow it.
        clutter = self._load - 2 * sum(self._copied.get(area, 0) for area in needed)
        if clutter > _MOST_CLUTTER:
            self._start_afresh()
        self._load += 1
        try:
            for area, values in needed.items():
                if area not in self._copied:
                    self._copy(area, values)
            self._model.update_cell_with_formula(0, 1, 1, "=" + formula)
            self._model.evaluate()
        except ironcalc.WorkbookError:
            return Missing.VALUE
        if self._model.get_cell_type(0, 1, 1) == ironcalc.CellType.ErrorValue:
            return Missing.VALUE
        answer: Value = self._model.get_cell_value(0, 1, 1)
        return answer

    def _copy(self, area: Area, values: dict[Position, Held]) -> None:
        if area.sheet not in self._tabs:
            self._tabs[area.sheet] = len(self._tabs) + 1
            self._model.add_sheet(area.sheet)
        tab = self._tabs[area.sheet]
        for position, value in values.items():
            if isinstance(value, AnError):
                self._model.set_user_input(tab, *position, value.value)
            elif isinstance(value, bool):
                self._model.update_cell_with_bool(tab, *position, value)
            elif isinstance(value, str):
                self._model.update_cell_with_text(tab, *position, value)
            else:
                self._model.update_cell_with_number(tab, *position, value)
        self._copied[area] = len(values)
        self._load += len(values)
