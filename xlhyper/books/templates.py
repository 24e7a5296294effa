"""Which sheets make which template."""

from collections.abc import Callable, Mapping
from typing import Any

from xlhyper.books.kit.book import Book
from xlhyper.books.kit.editions import finish
from xlhyper.books.sheets import about, calculator, colors, combo, lands, mulligans, poker, self_check, turns
from xlhyper.errors import XlhyperError
from xlhyper.formulas.cells import show
from xlhyper.xlsx.embed.lambdas import embed

_TEMPLATES: dict[str, tuple[str, tuple[Callable[[Book], object], ...]]] = {
    "lands": ("Land counts", (lands.add,)),
    "mulligans": ("Mulligans", (mulligans.add,)),
    "colors": ("Colored sources", (colors.add,)),
    "calculator": ("Draw calculator", (calculator.add, turns.add, combo.add)),
    "poker": ("Poker outs", (poker.add,)),
    "formulas": ("The formulas", (self_check.add,)),
}


def build(template: str, values: Mapping[str, Any] | None = None, *, portable: bool = True) -> bytes:
    """A template's file. `values` are for its named inputs, and are refused if the sheet itself would refuse them."""
    title, sheets = _TEMPLATES[template]
    book = Book(title, values or {}, portable=portable)
    for add in sheets:
        add(book)
    about.add(book)
    for name in book.values:
        if name not in book.checks:
            raise XlhyperError(f"the {template} template has no input for {name.replace('_', ' ')}")
    content, calculation = finish(book, embed if template == "formulas" and portable else None)
    for name, check in book.checks.items():
        (problem,) = calculation.values(check)
        if problem:
            value = show(calculation.values(book.names[name].all)[0])
            raise XlhyperError(f"{name.replace('_', ' ')} cannot be {value} in the {template} template. {problem}")
    return content
