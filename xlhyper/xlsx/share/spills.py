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
    """`ended` has the area that each such formula filled, by its cell."""
    package = book.package

    def follow(formula: str, place: Place, where: object) -> str:
        if _MAY_REFER_TO_SPILL.search(formula) and len(formula := _without(book, formula, place, ended)) > LONGEST:
            raise XlhyperError(f"the formula in {where} would be too long for Excel; split it over two cells")
        return formula

    for sheet in book.sheets.values():
        sites = list(cell_formulas(sheet, _MAY_REFER_TO_SPILL.search))
        write_formulas(package, sites, [follow(site.formula, site.place, site.place) for site in sites])
        for rule in rules(sheet):
            if (formula := follow(rule.formula, rule.place, rule)) != rule.formula:
                rule.formula = formula
                package.edit(sheet.part, sheet.root)
    others = [(package.workbook, book.root, name.element, Place(name.scope, 1, 1), name.name) for name in book.names]
    others += [
        (table.part, table.root, element, Place(table.area.sheet, table.first_row, table.area.left), table.name)
        for table in book.tables.values()
        for element in named(table.root, "calculatedColumnFormula", "totalsRowFormula")
    ]
    for part, root, element, place, where in others:
        if element.text and (formula := follow(element.text, place, where)) != element.text:
            element.text = formula
            package.edit(part, root)
    for link in package.links(package.workbook):
        if link.kind == "calcChain":  # it lists the formulas as they were, and Excel makes a new one
            package.drop_part(link.target)


def _without(book: UserBook, formula: str, place: Place, ended: Mapping[Place, Area]) -> str:
    def replaced(expression: Expression) -> Expression:
        nodes: Expression = []
        for node in expression:
            if isinstance(node, str):
                nodes.append((node.endswith("#") and filled(node[:-1])) or node)
            elif built_in_name(node.name) == "ANCHORARRAY" and (area := filled(text(node.arguments[0]))):
                nodes.append(area)
            else:
                nodes.append(Call(node.name, [replaced(argument) for argument in node.arguments]))
        return nodes

    def filled(anchor: str) -> str | None:
        cell = alone(ResolvedFormula(book, anchor, place).resolved)
        area = ended.get(Place(*cell.area[:3])) if isinstance(cell, Cells) and cell.area.size == 1 else None
        if area is None or not isinstance(cell, Cells):
            return None
        prefix, mark, corner = anchor.strip().rpartition("!")
        if corner.replace("$", "").upper() != cell.area.cells():  # a name
            return area.reference()
        # With the $ signs as they were, so that it moves as it did when copied.
        far = shift(corner.replace("$", ""), area.bottom - area.top, area.right - area.left)
        far = re.sub(r"(?=[0-9])", "$", far, count=1) if "$" in corner[1:] else far
        return anchor.strip() if area.size == 1 else f"{prefix}{mark}{corner}:{'$' * corner.startswith('$')}{far}"

    try:
        return text(replaced(parse(formula)))
    except (BadFormula, RecursionError):
        return formula  # no spreadsheet could read it either
