"""How a function is declared. Every host, the Python API and the reference page are made from these records."""

from __future__ import annotations

from collections.abc import Callable
from textwrap import dedent
from typing import Any, NamedTuple

from xlhyper.notation.cells import is_blank, pass_on_error, show
from xlhyper.notation.errors import CODES, VALUE, FormulaError
from xlhyper.notation.ranges import as_rows, filled_part


class Kind(NamedTuple):
    """What an argument may hold."""

    read: Callable[[Any, str], Any]  # takes a cell, or the rows of a group range
    python_type: str  # of one cell
    is_group: bool = False  # a range that is read whole, and never broadcast
    lowest: float | None = None  # set for kinds of which any whole number from here up is valid
    choices: tuple[str, ...] = ()
    is_measure: bool = False  # not a count, so a plain form keeps its fraction
    is_text: bool = False  # so a 0 can only be a blank that a host has passed as 0
    is_list: bool = False  # may be whole columns, whose blank end is cut off


class Argument(NamedTuple):
    """One argument of a function: how it is read, and what a host shows of it."""

    name: str
    kind: Kind
    help: str
    required: bool = True
    default: float | str | None = None  # as a user would type it; None leaves it to the function
    omitted: Any = None  # the default, checked

    @property
    def tip(self) -> str:
        """The argument's help, for a host that does not show which arguments may be left out."""
        return self.help if self.required else f"Optional. {self.help}"

    def optional(self, default: float | str | None = None, help: str | None = None) -> Argument:
        """This argument, as one that may be left out. Its help ends with any default."""
        help = help or self.help
        if default is None:
            return self._replace(required=False, default=None, omitted=None, help=help)
        help = f"{help} Default: {show(default)}."
        return self._replace(required=False, default=default, omitted=self.read(default), help=help)

    def read(self, value: Any) -> Any:
        """The checked value of one cell, or of a whole group range."""
        if value is None and not self.required:
            return self.omitted
        if self.kind.is_group:
            rows = as_rows(filled_part(value) if self.kind.is_list else value, self.name)
            for row in rows:
                for cell in row:
                    if isinstance(cell, str) and cell in CODES:  # spares a call for each cell
                        pass_on_error(cell, self.name)
            if len(rows) > 1 or len(rows[0]) > 1 or not is_blank(rows[0][0]):
                return self.kind.read(rows, self.name)
        elif not is_blank(value):
            pass_on_error(value, self.name)
            return self.kind.read(value, self.name)
        if self.required:
            raise FormulaError(VALUE, f"{self.name} is blank")
        return self.omitted


class Plain(NamedTuple):
    """A function in built-in formulas. Both parts take each argument as formula text."""

    answer: Callable[..., str]
    possible: Callable[..., list[str]]  # what must hold between the arguments


class Example(NamedTuple):
    """A call that the reference page shows, and that is tested in every host."""

    question: str
    arguments: tuple[Any, ...]


# For a function whose cells share their work: given a grid's checked values, a `compute` that answers each of them.
Together = Callable[[list[tuple[Any, ...]]], Callable[..., Any]]

# For a function with a quicker way to fill some grids: given each checked argument as rows, every answer, or None.
Sweep = Callable[..., list[list[Any]] | None]


class Function(NamedTuple):
    """One spreadsheet function: all that a host needs to list it, check its arguments and call it."""

    name: str
    help: str  # one or two sentences: hosts cut it at 255 characters
    details: str
    arguments: tuple[Argument, ...]
    compute: Callable[..., Any]  # takes the checked values
    returns: str  # "chance", "number", "count", "text" or "table"
    example: Example
    plain: Plain | None = None
    together: Together | None = None
    sweep: Sweep | None = None

    @property
    def required(self) -> int:
        """How many arguments must be given."""
        return len([argument for argument in self.arguments if argument.required])

    @property
    def usage(self) -> str:
        """How it is written, such as LIST_COUNT(list, [label], [game])."""
        names = (arg.name if arg.required else f"[{arg.name}]" for arg in self.arguments)
        return f"{self.name}({', '.join(names)})"

    def check_argument_count(self, given: int) -> None:
        # A parser sees one empty argument in HYPER_WHY().
        if given != len(self.arguments) and not self.required <= given <= max(1, len(self.arguments)):
            amount = "too few" if given < self.required else "too many"
            raise FormulaError(VALUE, f"{amount} arguments for {self.usage}")


class Topic:
    """A section of the catalogue."""

    def __init__(self, title: str) -> None:
        self.title = title
        self.functions: list[Function] = []

    def function(
        self,
        *arguments: Argument,
        example: Example,
        returns: str = "chance",
        plain: Plain | None = None,
        together: Together | None = None,
        sweep: Sweep | None = None,
    ) -> Callable[[Callable[..., Any]], Function]:
        """Declare a function. Its docstring is the help: the first paragraph short, the rest for the manual."""

        def declare(compute: Callable[..., Any]) -> Function:
            summary, _, indented = (compute.__doc__ or "").partition("\n\n")
            details = dedent(indented).rstrip()
            name = compute.__name__.upper()
            help = " ".join(summary.split())
            declared = Function(name, help, details, arguments, compute, returns, example, plain, together, sweep)
            self.functions.append(declared)
            return declared

        return declare
