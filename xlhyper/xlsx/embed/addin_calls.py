"""Pointing calls that were typed with an add-in at the workbook's own LAMBDAs."""

from collections.abc import Iterator
from contextlib import suppress
from xml.etree.ElementTree import Element

from xlhyper.formulas.portable.lambdas import LAMBDAS
from xlhyper.xlsx.markup import named
from xlhyper.xlsx.package import Package
from xlhyper.xlsx.syntax import BadFormula, Call, Expression, parse, text
from xlhyper.xlsx.workbook.links import FORMULA_TAGS, outside_links, remove_our_links
from xlhyper.xlsx.workbook.spellings import ANY_NAME, function_spelled, mentions

_may_call = mentions(ANY_NAME)


def call_the_lambdas(package: Package) -> list[str]:
    """Respell each call of the add-in to reach its LAMBDA. Gives the functions that have none, and so still need it.

    Excel saves a call to the add-in as [1]!NAME, which would not find a LAMBDA of that name.
    """
    other_links = {link.number for link in outside_links(package) if not link.is_ours}
    without_lambda = set()
    for part, root, element, formula in _formulas(package):
        respelled = False
        for call in _calls(formula):
            function = function_spelled(call.name, other_links)
            if function and function.name not in LAMBDAS:
                without_lambda.add(function.name)
            elif function and call.name.upper() != function.name:
                call.name = function.name
                respelled = True
        if respelled:
            element.text = text(formula)
            package.edit(part, root)
    if not without_lambda:
        remove_our_links(package)
    return sorted(without_lambda)


def _formulas(package: Package) -> Iterator[tuple[str, Element, Element, Expression]]:
    """Each formula that may call one of ours: its part, that part's root, its element, and itself parsed."""
    sheets = package.sheets().values()
    tables = [link.target for sheet in sheets for link in package.links(sheet) if link.kind == "table"]
    for part in (package.workbook, *sheets, *tables):
        root = package.read(part)
        for element in named(root, *FORMULA_TAGS):
            if element.text and _may_call(element.text):
                with suppress(BadFormula):  # not ours to mend
                    yield part, root, element, parse(element.text)


def _calls(formula: Expression) -> Iterator[Call]:
    waiting = [formula]
    while waiting:
        for node in waiting.pop():
            if isinstance(node, Call):
                yield node
                waiting += node.arguments
