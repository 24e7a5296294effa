"""References such as B2# to a formula that no longer spills, which become the cells that it filled."""

import re
from collections.abc import Mapping

from xlhyper.errors import XlhyperError
from xlhyper.xlsx.areas import Area, shift
from xlhyper.xlsx.markup import named
from xlhyper.xlsx.syntax import LONGEST, BadFormula, Call, Expression, built_in_name, parse, text
from xlhyper.xlsx.workbook.book import Place, UserBook
from xlhyper.xlsx.workbook.edits import write_formulas
from xlhyper.xlsx.workbook.references import Cells, ResolvedFormula, alone
from xlhyper.xlsx.workbook.sites import cell_formulas, rules

_MAY_REFER_TO_SPILL = re.compile(r"ANCHORARRAY|\w#", re.IGNORECASE)


def end_spills(book: UserBook, ended: Mapping[Place, Area]) -> None:
    """Respell every reference to a spill that has ended. `ended` has the area that each filled, by its cell."""
    package = book.package

    def follow(formula: str, place: Place, where: object) -> str:
        if not _MAY_REFER_TO_SPILL.search(formula):
            return formula
        formula = _without(book, formula, place, ended)
        if len(formula) > LONGEST:
            raise XlhyperError(f"the formula in {where} would be too long for Excel; split it over two cells")
        return formula

    for sheet in book.sheets.values():
        sites = list(cell_formulas(sheet, _MAY_REFER_TO_SPILL.search))
        write_formulas(package, sites, [follow(site.formula, site.place, site.place) for site in sites])
        for rule in rules(sheet):
            formula = follow(rule.formula, rule.place, rule)
            if formula != rule.formula:
                rule.formula = formula
                package.edit(sheet.part, sheet.root)
    others = [(package.workbook, book.root, name.element, Place(name.scope, 1, 1), name.name) for name in book.names]
    others += [
        (table.part, table.root, element, Place(table.area.sheet, table.first_row, table.area.left), table.name)
        for table in book.tables.values()
        for element in named(table.root, "calculatedColumnFormula", "totalsRowFormula")
    ]
    for part, root, element, place, where in others:
        if not element.text:
            continue
        formula = follow(element.text, place, where)
        if formula != element.text:
            element.text = formula
            package.edit(part, root)
    for link in package.links(package.workbook):
        if link.kind == "calcChain":  # it lists the formulas as they were, and Excel makes a new one
            package.drop_part(link.target)


def _without(book: UserBook, formula: str, place: Place, ended: Mapping[Place, Area]) -> str:
    """The formula without its references to ended spills: if B2 filled B2:B4, SUM(B2#) becomes SUM(B2:B4)."""

    def replaced(expression: Expression) -> Expression:
        nodes: Expression = []
        for node in expression:
            if isinstance(node, str):
                cells = filled(node[:-1]) if node.endswith("#") else None
                nodes.append(cells or node)
            else:
                is_spill = built_in_name(node.name) == "ANCHORARRAY"
                cells = filled(text(node.arguments[0])) if is_spill else None
                nodes.append(cells or Call(node.name, [replaced(argument) for argument in node.arguments]))
        return nodes

    def filled(anchor: str) -> str | None:
        cell = alone(ResolvedFormula(book, anchor, place).resolved)
        if not isinstance(cell, Cells) or cell.area.size != 1:
            return None
        area = ended.get(Place(cell.area.sheet, cell.area.top, cell.area.left))
        if area is None:
            return None
        prefix, mark, corner = anchor.strip().rpartition("!")
        if corner.replace("$", "").upper() != cell.area.cells():  # a name
            return area.reference()
        if area.size == 1:
            return anchor.strip()
        # With the $ signs as they were, so that it moves as it did when copied.
        far = shift(corner.replace("$", ""), area.bottom - area.top, area.right - area.left)
        if "$" in corner[1:]:
            far = re.sub(r"(?=[0-9])", "$", far, count=1)
        if corner.startswith("$"):
            far = "$" + far
        return f"{prefix}{mark}{corner}:{far}"

    try:
        return text(replaced(parse(formula)))
    except (BadFormula, RecursionError):
        return formula  # no spreadsheet could read it either
