"""Going through a workbook's formulas, and keeping each live, freezing it, or stopping."""

import re
from functools import partial
from itertools import islice
from xml.etree.ElementTree import Element

from xlhyper.errors import XlhyperError
from xlhyper.notation.errors import CODES
from xlhyper.xlsx.areas import Area, shift
from xlhyper.xlsx.embed import lambdas
from xlhyper.xlsx.lite.traces import remove_idle_lite
from xlhyper.xlsx.markup import named
from xlhyper.xlsx.package import MAIN, Package
from xlhyper.xlsx.rewriter import Rewriter
from xlhyper.xlsx.share.calculator import Calculator, Engine
from xlhyper.xlsx.share.faults import agree, fault_in_form, fault_in_values
from xlhyper.xlsx.share.freezer import Freezer, switched_off
from xlhyper.xlsx.share.one_value import is_one_value
from xlhyper.xlsx.share.outcome import Frozen, Outcome
from xlhyper.xlsx.share.precedents import CannotFreeze
from xlhyper.xlsx.share.spills import end_spills
from xlhyper.xlsx.share.stale_notes import StaleNotes
from xlhyper.xlsx.syntax import BadFormula
from xlhyper.xlsx.unchanged import AnError, Held
from xlhyper.xlsx.workbook.book import Name, Place, UserBook
from xlhyper.xlsx.workbook.edits import unset, write_formulas, write_frozen
from xlhyper.xlsx.workbook.links import remove_our_links
from xlhyper.xlsx.workbook.references import Applied, ResolvedFormula, walk
from xlhyper.xlsx.workbook.sheets import VALUE, Sheet
from xlhyper.xlsx.workbook.sites import CellFormula, Rule, caller_check, cell_formulas, rules
from xlhyper.xlsx.workbook.spellings import is_a_namesake
from xlhyper.xlsx.workbook.tables import NamedTable

_MOST_RULE_CELLS = 10_000  # whose values are looked at, for one conditional format or validation


def share(package: Package, engine: Engine, *, strict: bool = False) -> Outcome:
    """Edit the package so that it needs no add-in. After an XlhyperError it is half done, and must not be saved."""
    return _Sharer(package, engine, strict).run()


class _Sharer:
    """One run of `share` over one workbook."""

    def __init__(self, package: Package, engine: Engine, strict: bool) -> None:
        self.package, self.strict = package, strict
        self.book = UserBook(package)
        self.calculator = Calculator(self.book, engine)
        self.freezer = Freezer(self.book, self.calculator)
        scopes = {*self.book.sheets, *(name.scope for name in self.book.names)}
        self.rewriters = {scope: Rewriter(recognise=partial(self.book.function, scope=scope)) for scope in scopes}
        self.outcome = Outcome()
        self.lost_names: dict[Name, str] = {}
        self.ended_arrays: dict[Place, Area] = {}
        self.frozen: list[tuple[Element, str, Held]] = []
        self.may_call = caller_check(self.book)

    def run(self) -> Outcome:
        for name in self.book.names:
            if not name.embedded and self.may_call(name.formula):
                self._name(name)
        for sheet in self.book.sheets.values():
            for rule in rules(sheet):
                if self.may_call(rule.formula):
                    self._rule(sheet, rule)
        # Cells are written last, so that each is judged and frozen against the workbook as it came.
        sites = [site for sheet in self.book.sheets.values() for site in cell_formulas(sheet, self.may_call)]
        texts = [self._cell(site) for site in sites]
        for table in self.book.tables.values():
            self._table(table)
        on_show = [frozen.area for frozen in self.outcome.frozen if not self.book.is_hidden(frozen.area.sheet)]
        notes = StaleNotes(self.book) if on_show else None
        write_formulas(self.package, sites, texts, self.ended_arrays)
        for cell, text, value in self.frozen:
            write_frozen(cell, text, value)
        if notes:
            notes.add(on_show)
        if self.ended_arrays:
            end_spills(self.book, self.ended_arrays)
        self._remove_lambdas()
        remove_idle_lite(self.package)
        self.freezer.check_sheet.save()
        if remove_our_links(self.package):
            self._warn("Something other than xlhyper's functions uses the link to the add-in, so the link stays.")
        return self.outcome

    def _resolve(self, text: str, place: Place, where: object, *, fills_range: bool = False) -> ResolvedFormula:
        try:
            formula = ResolvedFormula(self.book, text, place, fills_range=fills_range)
        except BadFormula as error:
            raise XlhyperError(f"the formula in {where} cannot be read: {error}") from None
        if not formula.calls or "!" in text or "_xldudf_" in text.lower():
            for node in walk(formula.resolved):
                if isinstance(node, Applied) and is_a_namesake(node.name):
                    self._warn(f"{node.name} belongs to another file or add-in, so it was left as it is.")
        return formula

    def _warn(self, warning: str) -> None:
        if warning not in self.outcome.warnings:
            self.outcome.warnings.append(warning)

    def _plain(self, text: str, formula: ResolvedFormula) -> tuple[str, str | None]:
        """Make a formula plain, without regard to what its cells hold.

        Gives the plain text and None, or else the text as it was and the reason why it cannot be plain.
        """
        of_lost_names = filter(None, map(self.lost_names.get, formula.names))
        reason = fault_in_form(formula) or next(of_lost_names, None)
        if reason:
            return text, reason
        try:
            return self.rewriters[formula.place.sheet].rewrite(text), None
        except XlhyperError as error:
            return text, str(error)

    def _refuse_if_strict(self, where: object, reason: str) -> None:
        if self.strict:
            raise XlhyperError(f"{where} cannot stay live, and --strict freezes nothing: {reason}")

    def _name(self, name: Name) -> None:
        """Make a name plain, or else switch it off, as it has no value to freeze. Cells that use it are then frozen."""
        where = f"the name {name.scope}!{name.name}" if name.scope else f"the name {name.name}"
        formula = self._resolve(name.formula, Place(name.scope, 1, 1), where)
        if not formula.calls:
            return
        plain, reason = self._plain(name.formula, formula)
        if self._is_charted(name):
            fault = reason or fault_in_values(formula, self.calculator)
            if fault:
                raise XlhyperError(f"a chart uses {where}, which cannot stay live ({fault}); chart cells that hold it")
        if reason:
            self._refuse_if_strict(where, reason)
            self.lost_names[name] = reason
            self.outcome.switched_off[where] = reason
            plain = switched_off(reason)
        if plain != name.formula:
            if not reason:
                self.outcome.live_others += 1
            name.element.text = plain
            self.package.edit(self.package.workbook, self.book.root)

    def _is_charted(self, name: Name) -> bool:
        charts = (part for part in self.package.parts if re.search(r"charts/[^/]+\.xml$", part))
        series = (f.text or "" for part in charts for f in named(self.package.read(part), "f"))
        return any(reference.lower().rpartition("!")[2] == name.name.lower() for reference in series)

    def _rule(self, sheet: Sheet, rule: Rule) -> None:
        """Make a conditional format or a validation plain. It cannot be frozen, so any fault stops `share`."""
        text, origin = rule.formula, rule.place
        formula = self._resolve(text, origin, rule)
        if not formula.calls:
            return
        plain, reason = self._plain(text, formula)
        if plain.count("{") > text.count("{"):
            reason = "its plain form has an array constant, which Excel allows in no rule"
        for place in islice(rule.places(sheet), _MOST_RULE_CELLS):
            if reason:
                break
            moved = self._resolve(shift(text, place.row - origin.row, place.column - origin.column), place, rule)
            reason = fault_in_values(moved, self.calculator, in_rule=True)
        if reason:
            raise XlhyperError(
                f"{rule} cannot stay live ({reason}) and cannot be frozen; put the call in a cell, and refer to that"
            )
        if plain != text:
            self.outcome.live_others += 1
            rule.formula = plain
            self.package.edit(sheet.part, sheet.root)

    def _cell(self, site: CellFormula) -> str | None:
        """A cell's new formula, or None if the cell is frozen."""
        place = site.place
        formula = self._resolve(site.formula, place, place, fills_range=site.filled.size > 1)
        if not formula.calls:
            return site.formula
        plain, reason = self._plain(site.formula, formula)
        if not reason:
            fault = fault_in_values(formula, self.calculator)
            if fault and not self._shows_same(site, formula):
                reason = fault
        if not reason:
            self.outcome.live_cells += site.filled.size
            if site.element.get("t") == "array" and site.filled.size == 1 and _needs_no_array(formula):
                self.ended_arrays[place] = site.filled
            return plain
        self._refuse_if_strict(place, reason)
        try:
            frozen = self.freezer.freeze(formula, site.filled, reason)
        except (CannotFreeze, BadFormula) as error:
            raise XlhyperError(f"{place} cannot stay live ({reason}), nor be frozen: it {error}") from None
        self.frozen += [(site.sheet.cells[position], *result) for position, result in frozen.items()]
        self.outcome.frozen.append(Frozen(site.filled, reason))
        if site.element.get("t") == "array":
            self.ended_arrays[place] = site.filled
        return None

    def _shows_same(self, site: CellFormula, formula: ResolvedFormula) -> bool:
        """Whether a cell would show the same once it is plain, in spite of an awkward argument.

        That does no harm where the user saw an error too, or where an IF skips the call.
        """
        if site.filled.size > 1:
            return False
        held = site.sheet.value(site.place.position)
        if isinstance(held, AnError) or held in CODES:
            return site.cell.findtext(VALUE) != "#NAME?"  # that one says only that the add-in was absent
        return agree(self.calculator.value(formula.resolved), held)

    def _table(self, table: NamedTable) -> None:
        """Make plain the formulas that a table gives a new row. Where one cannot be plain, a new row stays empty."""
        for number, column in enumerate(table.columns, table.area.left):
            for tag, row in (("calculatedColumnFormula", table.first_row), ("totalsRowFormula", table.area.bottom)):
                element = column.find(MAIN + tag)
                if element is None or not element.text or not self.may_call(element.text):
                    continue
                where = f"the column {table.name}[{column.get('name')}]"
                formula = self._resolve(element.text, Place(table.area.sheet, row, number), where)
                plain, reason = self._plain(element.text, formula)
                if reason:
                    self._refuse_if_strict(where, reason)
                    column.remove(element)
                    if tag == "totalsRowFormula":
                        unset(column, "totalsRowFunction")
                elif plain == element.text:
                    continue
                else:
                    self.outcome.live_others += 1
                    element.text = plain
                    if _needs_no_array(formula):
                        unset(element, "array")
                self.package.edit(table.part, table.root)

    def _remove_lambdas(self) -> None:
        if any(name.embedded for name in self.book.names):
            self.package.edit(self.package.workbook, self.book.root)
            lambdas.remove(self.package)


def _needs_no_array(formula: ResolvedFormula) -> bool:
    """Whether a formula has single values all through, so that it need not be an array formula.

    Excel marks any call of a LAMBDA as one, which older programs show in braces.
    """
    return is_one_value(formula.resolved) and all(
        is_one_value([node]) for node in walk(formula.resolved) if not isinstance(node, Applied) or node.name
    )
