"""A formula with its names, LET variables and table references replaced by what they stand for."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from xlhyper.formulas.declarations import Function
from xlhyper.xlsx.areas import Area, read_area, read_position, shift, split_sheet
from xlhyper.xlsx.syntax import (
    BRACKETS,
    QUOTED_SHEET,
    BadFormula,
    Call,
    Expression,
    built_in_name,
    parse,
    significant,
)
from xlhyper.xlsx.workbook.book import Name, Place, UserBook
from xlhyper.xlsx.workbook.tables import is_this_row

# Names built of names can double at every step.
_MOST_NODES = 50_000
_DEEPEST = 150

_CONSTANT = re.compile(r"""["{].*|[0-9.]+(?:E[+-]?[0-9]+)?|TRUE|FALSE|(?:.*!)?\#[A-Z].*|\s+|\W""", re.I | re.S)
_PIECE = re.compile(rf"(?:{QUOTED_SHEET}|{BRACKETS}|[^:])+|:")
_TABLE = re.compile(rf"(?:\[0\]!|[^\[\]]*!)?([^\[\]!]*)({BRACKETS})?")


@dataclass(slots=True)
class Cells:
    """A reference to cells of this workbook."""

    written: str  # refers to the area from where the formula stands
    area: Area
    may_grow: bool = False  # a table's column or a spill, which is a range even while it has one cell


@dataclass(slots=True)
class Unknown:
    """What cannot be told from this file: a LAMBDA's parameter, a name that is not defined, another workbook."""

    written: str
    is_outside: bool = False


@dataclass(slots=True)
class Applied:
    """A call. Parentheses and the definitions of names have no name."""

    name: str
    arguments: list["Resolved"]
    function: Function | None = None  # set if it is ours


Node = str | Cells | Unknown | Applied  # a str is a constant, an operator or white space
Resolved = list[Node]
_Variables = Mapping[str, tuple[Node, int]]  # each with its size in nodes


class ResolvedFormula:
    """One formula, resolved at one place."""

    def __init__(self, book: UserBook, formula: str, place: Place, *, fills_range: bool = False) -> None:
        self.book, self.place = book, place
        self.calls: list[Applied] = []  # ours, those inside the names that it uses too
        self.names: dict[Name, str] = {}  # the defined names that it uses, each as written
        self._fills_range = fills_range
        self._open_names: list[Name] = []
        self._nodes = self._level = 0
        self.resolved = self._expression(parse(formula), {})

    def _expression(self, expression: Expression, variables: _Variables) -> Resolved:
        self._nodes += len(expression)
        self._level += 1
        if self._nodes > _MOST_NODES or self._level > _DEEPEST:
            raise BadFormula("it is nested too deeply, with the names that it uses")
        resolved: Resolved = []
        for node in expression:
            resolved += self._call(node, variables) if isinstance(node, Call) else self._token(node, variables)
        self._level -= 1
        return resolved

    @property
    def _scope(self) -> str:
        return self._open_names[-1].scope if self._open_names else self.place.sheet

    def _token(self, token: str, variables: _Variables) -> Resolved:
        if token.isdecimal():
            return [token]
        position = read_position(token)
        if position:
            return [Cells(token, Area(self.place.sheet, *position, *position))]
        if _CONSTANT.fullmatch(token):
            return [token]
        if variables and token.lower() in variables:
            node, size = variables[token.lower()]
            self._nodes += size
            return [node]
        meaning = self._reference(token) or self._name(token) or self._table(token)
        if meaning:
            return [meaning]
        if token.endswith("#"):
            return [self._spill(self._token(token[:-1], variables))]
        pieces = _PIECE.findall(token)
        if len(pieces) > 1:
            return [node for piece in pieces for node in self._token(piece, variables)]
        if function := self.book.function(token.removeprefix("_xleta."), self._scope):
            return [self._handed_over(function)]
        return [Unknown(token, is_outside="[" in (split_sheet(token)[0] or ""))]

    def _reference(self, token: str) -> Node | None:
        prefix, cells = split_sheet(token)
        sheet = self.book.sheet_named(prefix) if prefix else self.place.sheet
        if sheet is not None:
            area = read_area(sheet, cells)
            return Cells(token.removeprefix("!"), area) if area else None
        # Several sheets, as in First:Last!A1.
        first, _, last = map(self.book.sheet_named, (prefix or "").partition(":"))
        if not (first and last):
            return None
        area = read_area("", cells)
        if not area:
            return None
        tabs = list(self.book.sheets)
        start, end = sorted((tabs.index(first), tabs.index(last)))
        layers = [area._replace(sheet=tab) for tab in tabs[start : end + 1]]
        return Applied("", [[Cells(layer.reference(), layer)] for layer in layers])

    def _name(self, token: str) -> Node | None:
        name = self.book.name(token, self._scope)
        if name is None or self.book.function(token, self._scope):
            return None
        if name in self._open_names:  # a LAMBDA that calls itself
            return Unknown(token)
        self.names.setdefault(name, token)
        self._open_names.append(name)
        # A name's relative references are stored as seen from A1.
        moved = shift(name.formula, self.place.row - 1, self.place.column - 1)
        inner = self._expression(significant(parse(moved)), {})
        self._open_names.pop()
        if len(inner) == 1 and isinstance(inner[0], Cells):
            keeps_meaning = not self._open_names and not inner[0].may_grow
            return Cells(token, inner[0].area) if keeps_meaning else inner[0]
        return Applied("", [inner])

    def _table(self, token: str) -> Node | None:
        match = _TABLE.fullmatch(token)
        if not match:
            return None
        table = self.book.tables.get(match[1].lower()) if match[1] else self.book.table_at(self.place)
        area = table.select(match[2] or "[]", self.place.row) if table else None
        if table is None or area is None:
            return None
        if is_this_row(token):  # relative, so that it moves with the formula when the table is sorted
            return Cells(area.cells() if area.sheet == self.place.sheet else token, area)
        may_grow = not re.search("#headers|#totals", token, re.IGNORECASE) or "#data" in token.lower()
        return Cells(table.name + (match[2] or "[]"), area, may_grow)

    def _spill(self, anchor: Resolved) -> Node:
        if len(anchor) != 1 or not isinstance(anchor[0], Cells) or anchor[0].area.sheet not in self.book.sheets:
            return Applied("ANCHORARRAY", [anchor])
        cell = anchor[0].area
        area = self.book.sheets[cell.sheet].arrays.get((cell.top, cell.left), cell)
        return Cells(area.reference(self.place.sheet), area, may_grow=True)

    def _handed_over(self, function: Function) -> Applied:
        """A call with unknown arguments, for a function given to another by name, as in MAP(A1:A9,POKER_OUTS)."""
        arguments: list[Resolved] = [[Unknown(argument.name)] for argument in function.arguments]
        self.calls.append(Applied(function.name, arguments, function))
        return self.calls[-1]

    def _call(self, call: Call, variables: _Variables) -> Resolved:
        if ":" in call.name:
            pieces = _PIECE.findall(call.name)
            if len(pieces) > 1:  # as in A1:INDEX(…)
                start = self._token("".join(pieces[:-2]), variables) if len(pieces) > 2 else []
                return [*start, ":", *self._call(Call(pieces[-1], call.arguments), variables)]
        name = built_in_name(call.name)
        if name in ("LET", "LAMBDA"):
            return [self._binding(name, call.arguments, variables)]
        arguments = [self._expression(argument, variables) for argument in call.arguments]
        if call.name.lower() in variables:
            return [Applied("LAMBDA", [self._token(call.name, variables), *arguments])]
        if function := self.book.function(call.name, self._scope):
            self.calls.append(Applied(function.name, arguments, function))
            return [self.calls[-1]]
        if name == "ANCHORARRAY":
            return [self._spill(arguments[0])]
        if name in ("ROW", "COLUMN") and not any(arguments):
            number = str(self.place.row if name == "ROW" else self.place.column)
            return [Unknown(f"{name}()") if self._fills_range else Applied("", [[number]])]
        if self._is_own_function(call.name):
            definition = self._name(call.name)
            if definition:
                return [Applied("LAMBDA", [[definition], *arguments])]
        return [Applied(name, arguments)]

    def _is_own_function(self, written: str) -> bool:
        """Whether a name is the user's LAMBDA, or their other name for a function.

        A name such as "sum" for a cell does not hide the built-in.
        """
        own = self.book.name(written, self._scope)
        if own is None:
            return False
        is_alias = self.book.name(own.formula, own.scope) or self.book.function(own.formula, own.scope)
        return bool(is_alias) or "LAMBDA(" in own.formula.upper()

    def _binding(self, name: str, arguments: list[Expression], outer: _Variables) -> Applied:
        """A LET or a LAMBDA, with each of its variables replaced by what it stands for."""
        variables = dict(outer)
        values = []
        for index in range(0, len(arguments) - 1, 2 if name == "LET" else 1):
            written = "".join(node for node in significant(arguments[index]) if isinstance(node, str))
            variable = written.lower().replace("_xlop.", "_xlpm.")
            if name == "LET":
                before = self._nodes
                values.append(self._expression(arguments[index + 1], variables))
                variables[variable] = Applied("", [values[-1]]), self._nodes - before
            else:
                variables[variable] = Unknown(written), 0
        return Applied(name, [*values, self._expression(arguments[-1], variables)])


def walk(resolved: Resolved) -> Iterator[Node]:
    """Every node of an expression, and of the arguments inside it."""
    for node in resolved:
        yield node
        if isinstance(node, Applied):
            for argument in node.arguments:
                yield from walk(argument)


def alone(resolved: Resolved) -> Node | None:
    """The one thing that an expression comes to, inside any parentheses and names."""
    nodes = resolved
    if len(nodes) != 1:
        nodes = [node for node in nodes if not (isinstance(node, str) and node.isspace())]
    if len(nodes) != 1:
        return None
    node = nodes[0]
    if isinstance(node, Applied) and not node.name and len(node.arguments) == 1:
        return alone(node.arguments[0])
    return node
