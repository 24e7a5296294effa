"""Whether a formula can stay live, and in a player's words why not."""

import math

from xlhyper.formulas.arguments import AMOUNT
from xlhyper.formulas.declarations import Argument
from xlhyper.formulas.portable.plain import words_for
from xlhyper.notation import cells
from xlhyper.notation.checks import LARGEST_DECK
from xlhyper.notation.errors import FormulaError
from xlhyper.notation.game_names import usual_game
from xlhyper.xlsx.share.calculator import Calculator
from xlhyper.xlsx.share.one_value import is_one_value, volatile_in
from xlhyper.xlsx.workbook.references import Cells, ResolvedFormula, alone, walk
from xlhyper.xlsx.workbook.sheets import Value

_DECKS = ("deck_size", "unseen")


def fault_in_form(formula: ResolvedFormula) -> str | None:
    """What rules out a plain form, whatever the cells hold."""
    for call in formula.calls:
        if call.function and call.function.plain is None:
            return f"{call.name} needs the add-in"
    for call in formula.calls:
        assert call.function
        for argument, operand in zip(call.function.arguments, call.arguments, strict=False):
            if len(operand) == 1 and isinstance(operand[0], str | Cells) and is_one_value(operand):
                continue
            if volatile := volatile_in(operand):
                return f"{argument.name} in {call.name} uses {volatile}, which is volatile"
            if not is_one_value(operand):
                verb = "is" if isinstance(alone(operand), Cells | str) else "may be"
                return f"{argument.name} in {call.name} {verb} a range, not one value"
    return None


def fault_in_values(formula: ResolvedFormula, calculator: Calculator, *, in_rule: bool = False) -> str | None:
    """An argument that the add-in takes, but that a plain form refuses or reads in another way.

    A conditional format or validation is meant to cover cells that are still blank.
    """
    for call in formula.calls:
        assert call.function
        for argument, operand in zip(call.function.arguments, call.arguments, strict=False):
            if not operand:
                continue
            value = calculator.value(operand)
            fault = _fault(argument, value)
            if formula.book.saved_by_libreoffice and not words_for(argument) and not in_rule:
                if value is None and any(isinstance(node, Cells) for node in walk(operand)):
                    fault = "is a blank cell, which LibreOffice may have read as 0"
                elif isinstance(value, bool):
                    fault = "is TRUE or FALSE, which LibreOffice read as a number"
            if fault:
                return f"{argument.name} in {call.name} {fault}"
    return None


def _fault(argument: Argument, value: Value) -> str | None:
    if isinstance(value, str):
        if words := words_for(argument):
            if value.strip().lower() not in words:
                usual = usual_game(value)
                if usual in words:
                    return f'is not spelled "{usual}"'
            # TRIM removes only ordinary spaces.
            return "has a tab, line break or hard space in it" if value.strip() != value.strip(" ") else None
        if value.isspace():
            return None if argument.required else "holds only spaces"
        try:
            cells.number(value, argument.name)
        except FormulaError:
            return None
        return "is a number stored as text"
    if isinstance(value, float):
        if argument.kind is AMOUNT and value > 0 and abs(value - round(value)) > cells.NOISE:
            return "is not a whole number"
        if argument.name in _DECKS and value > LARGEST_DECK + cells.NOISE:
            return f"is above {LARGEST_DECK:,}"
    return None


def agree(worked_out: Value, held: Value) -> bool:
    """Whether a value that was worked out is the one that the file holds, but for rounding."""
    if isinstance(worked_out, float) and isinstance(held, float):
        return math.isclose(worked_out, held, rel_tol=1e-9)
    return isinstance(held, str | bool) and worked_out == held
