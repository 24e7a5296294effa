"""Turning our calls in a formula into built-in formulas."""

import re
from collections.abc import Callable

from xlhyper.formulas.catalogue import CATALOGUE
from xlhyper.formulas.declarations import Function
from xlhyper.formulas.portable.plain import NoPlainForm, Options, plain_form
from xlhyper.xlsx.syntax import (
    BRACKETS,
    DEEPEST,
    LONGEST,
    QUOTED_SHEET,
    STRING,
    Call,
    Expression,
    built_in_name,
    depth,
    parse,
    significant,
)

# Which of our functions a call's name stands for, if any.
Recognise = Callable[[str], Function | None]

_TOO_DEEP = f"its plain form would nest more than Excel's {DEEPEST} levels deep"
_CELL = re.compile(rf"{STRING}|{QUOTED_SHEET}|{BRACKETS}|(?<![\w.$\\])(\$?[A-Z]{{1,3}}\$?[0-9]+)(?![\w.(!\[\\])")
_STAND_IN = "ZZZ9"  # with a number after it, this reads as a cell, beyond the last column


def by_name(name: str) -> Function | None:
    """The function of ours that has this name, in any letter case."""
    return CATALOGUE.get(name.upper())


def rewrite(formula: str, *, guarded: bool = True, options: Options | None = None) -> str:
    """The formula with every call made plain. The caller answers for each argument being one value.

    Raises NoPlainForm where a function has none, or where the result would break a limit of Excel's.
    """
    return Rewriter(guarded=guarded, options=options).rewrite(formula)


class Rewriter:
    """Rewrites many formulas. Those that differ only in their cells, as in a filled column, are worked out once.

    A formula's shape has a stand-in for each cell: F(A1,B2) has the shape F(ZZZ90,ZZZ91). A template is the plain
    form of a shape, with {0} and {1} where the cells go.
    """

    def __init__(self, *, guarded: bool = True, recognise: Recognise = by_name, options: Options | None = None) -> None:
        self._guarded, self._recognise, self._options = guarded, recognise, options
        self._templates: dict[str, str | None] = {}

    def rewrite(self, formula: str) -> str:
        cells: list[str] = []

        def stand_in(match: re.Match[str]) -> str:
            if not match[1]:
                return match[0]
            cells.append(match[1])
            return f"{_STAND_IN}{len(cells) - 1}"

        shape = _CELL.sub(stand_in, formula)
        if _STAND_IN not in formula:
            if shape not in self._templates:
                self._templates[shape] = None  # a shape met once is not worth a template
            else:
                template = self._templates[shape] or self._template(shape)
                if template:
                    return _within_length(template.format(*cells))
        return self._whole(formula)

    def _template(self, shape: str) -> str | None:
        try:
            plain = self._whole(shape)
        except NoPlainForm:  # perhaps only because stand-ins are longer than most cells
            return None
        self._templates[shape] = re.sub(rf"{_STAND_IN}([0-9]+)", r"{\1}", plain.replace("{", "{{").replace("}", "}}"))
        return self._templates[shape]

    def _whole(self, formula: str) -> str:
        plain = self._expression(parse(formula), 0)
        if plain.count("(") > DEEPEST and depth(plain) > DEEPEST:
            raise NoPlainForm(_TOO_DEEP)
        return plain

    def _expression(self, expression: Expression, level: int) -> str:
        # Checked at every level, as each one multiplies the length.
        pieces = [node if isinstance(node, str) else self._call(node, level + 1) for node in expression]
        return _within_length("".join(pieces))

    def _call(self, call: Call, level: int) -> str:
        if level > DEEPEST:
            raise NoPlainForm(_TOO_DEEP)
        if function := self._recognise(call.name):
            operands = [self._operand(argument, level) for argument in call.arguments]
            return plain_form(function, operands, guarded=self._guarded, options=self._options)
        arguments = ",".join([self._expression(argument, level) for argument in call.arguments])
        return arguments if self._is_at_sign_on_ours(call) else f"{call.name}({arguments})"

    def _operand(self, argument: Expression, level: int) -> str | None:
        """An argument as text that is safe beside any operator, or None if it is omitted."""
        if len(argument) == 1 and isinstance(argument[0], str):
            return argument[0].strip() or None
        node_count = len(significant(argument))
        written = self._expression(argument, level).strip()
        if not node_count:
            return None
        return written if node_count == 1 else f"({written})"

    def _is_at_sign_on_ours(self, call: Call) -> bool:
        """Whether this is an @ before one of our calls, which a file spells as SINGLE(F()).

        It can go, as a plain form is one value already, and older programs lack SINGLE.
        """
        if built_in_name(call.name) != "SINGLE" or len(call.arguments) != 1:
            return False
        nodes = significant(call.arguments[0])
        return len(nodes) == 1 and isinstance(nodes[0], Call) and self._recognise(nodes[0].name) is not None


def _within_length(formula: str) -> str:
    if len(formula) > LONGEST:
        raise NoPlainForm(f"its plain form would be longer than Excel's {LONGEST:,} characters")
    return formula
