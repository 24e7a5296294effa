"""The add-in's VBA, read back from the built file and run by pyOpenVBA, calling xlwings' real Windows code.

xlwings' DLL and Excel itself are stood in for.
"""

import re
from math import comb

import pytest
import xlwings
from pyopenvba import ExcelFile
from pyopenvba.exceptions import VBARuntimeError
from pyopenvba.interpreter import (
    EMPTY,
    MISSING,
    HostBridge,
    Interpreter,
    VBAArray,
    VBAErrorValue,
    VBAObject,
    member,
    method,
    parse_module,
    setter,
)

from tests.support import fake_com
from xlhyper.errors import XlhyperError
from xlhyper.formulas import in_cells
from xlhyper.formulas.catalogue import CATALOGUE
from xlhyper.formulas.ranges import as_rows, is_range
from xlhyper.hosts import xlam

COM_ERROR = -2146828288
NUM, VALUE, NA, DIV0, SPILL = map(VBAErrorValue, (2036, 2015, 2042, 2007, 2045))
ONE_LAND = pytest.approx(1 - comb(36, 7) / comb(60, 7))


@pytest.fixture(scope="module")
def modules(tmp_path_factory):
    path = tmp_path_factory.mktemp("addin") / "xlhyper.xlam"
    path.write_bytes(xlam.build())
    with ExcelFile(path) as addin:
        assert addin.validate() == []
        return {name: addin.get_module(name) for name in addin.module_names()}


def to_vba(value):
    if not is_range(value):
        return EMPTY if value is None else float(value) if type(value) is int else value
    if not is_range(value[0]):
        return VBAArray([(0, len(value) - 1)], items=list(map(to_vba, value)))
    down_each_column = [to_vba(cell) for column in zip(*value, strict=True) for cell in column]
    return VBAArray([(1, len(value)), (1, len(value[0]))], items=down_each_column)


def from_vba(value, convert=lambda cell: cell):
    if not isinstance(value, VBAArray):
        return convert(value)
    spans = [range(low, high + 1) for low, high in value.bounds]
    if len(spans) == 1:
        return [from_vba(value.get([i]), convert) for i in spans[0]]
    return [[convert(value.get([r, c])) for c in spans[1]] for r in spans[0]]


def through_com(cell):
    if isinstance(cell, VBAErrorValue):
        return COM_ERROR + cell.number
    return fake_com.OMITTED if cell is MISSING else None if cell is EMPTY else cell


def tuples(value):
    return tuple(map(tuples, value)) if isinstance(value, list) else value


def without_events(source):
    """pyOpenVBA does not know WithEvents, so the tests call the handlers themselves."""
    return source.replace("Private WithEvents host As Application", "Private host As Object")


class Range(VBAObject):
    def __init__(self, value, areas=1):
        self.value, self.areas = value, areas

    @member
    def Value2(self):
        return to_vba(as_rows(self.value, "a range") if is_range(self.value) else self.value)

    @member
    def Areas(self):
        return self

    @member
    def Count(self):
        return self.areas


class Excel(VBAObject, HostBridge):
    """Application, ThisWorkbook and the Python server in one."""

    vba_type_name = "Workbook"

    def __init__(self, modules):
        self.starts, self.running, self.can_start = 0, False, True
        self.has_window, self.saved, self.described = False, True, []
        self.vba = Interpreter(host=self)
        self.vba.add_module("Function XLPy()\nSet XLPy = Application.StartPython()\nEnd Function", name="xlwings")
        for name in ("xlhyper_functions", "xlhyper_calling", "xlhyper_help"):
            self.vba.add_module(modules[name], name=name)
        self.vba.add_module(without_events(modules["ThisWorkbook"]), name="ThisWorkbook", kind="document")
        self.vba.bind_document("ThisWorkbook", self)

    def global_object(self, name):
        return self if name.lower() in ("application", "thisworkbook") else super().global_object(name)

    def formula(self, name, *arguments):
        return from_vba(self.vba.run(name, [to_vba(argument) for argument in arguments]))

    @method
    def StartPython(self):
        if not self.can_start:
            raise VBARuntimeError(1000, "Could not load the DLL")
        self.starts, self.running = self.starts + 1, True
        return self

    @method
    def CallUDF(self, module, name, arguments, workbook, caller):
        if not self.running:
            raise VBARuntimeError(462, "The remote server machine does not exist or is unavailable")
        assert module == fake_com.MODULE
        return to_vba(fake_com.call_udf(name, *tuples(from_vba(arguments, through_com))))

    @method
    def MacroOptions(self, Macro, Description, Category, ArgumentDescriptions):
        if not self.has_window:
            raise VBARuntimeError(1004, "Cannot edit a macro on a hidden workbook")
        self.saved = False
        self.described.append((Macro, Description, Category, from_vba(ArgumentDescriptions)))

    @member
    def Caller(self):
        return Range(None)

    @member
    def Name(self):
        return "xlhyper.xlam"

    @setter("Saved")
    def set_saved(self, value):
        self.saved = value


@pytest.fixture
def excel(modules):
    return Excel(modules)


@pytest.mark.parametrize("name", [name for name in CATALOGUE if name != "HYPER_ERRORS"])
def test_each_wrapper_gives_pythons_answer_or_a_real_error(excel, name):
    first, *others = values = CATALOGUE[name].example.arguments
    expected = in_cells.call(CATALOGUE[name], values)
    assert excel.formula(name, *values) == expected
    assert excel.formula(name, *map(Range, values)) == expected
    assert excel.formula(name, -first, *others) == NUM
    assert excel.formula(name, Range(None), *others) == VALUE
    assert excel.formula(name, Range(DIV0), *others) == DIV0


def test_errors_are_real_inside_rows_columns_and_grids(excel):
    assert excel.formula("HYPER_ATLEAST", 60, Range([[24, 70, "x"]]), 7) == [ONE_LAND, NUM, VALUE]
    assert excel.formula("HYPER_ATLEAST", 60, [24, 70], 7) == [ONE_LAND, NUM]
    assert excel.formula("HYPER_ATLEAST", 60, Range([[24], [SPILL]]), 7) == [[ONE_LAND], [SPILL]]
    assert excel.formula("HYPER_COPIES_NEEDED", 60, Range([[1], [61]]), Range([[1, 2]]), 0.5) == [[30, NA], [NUM, NUM]]


def test_a_blank_or_skipped_argument_is_the_default(excel):
    assert excel.formula("HYPER_ATLEAST", 60, 24, 7, Range(None)) == ONE_LAND
    assert excel.formula("CARDS_SEEN", 3, MISSING, "commander") == 10


def test_a_range_of_several_areas_is_refused(excel):
    assert excel.formula("MULTI_HYPER_ATLEAST", 60, Range(4, areas=2), 7) == VALUE


def test_the_list_of_errors_stays_text(excel):
    excel.formula("HYPER_COPIES_NEEDED", 60, 1, 2, 0.5)
    assert excel.formula("HYPER_ERRORS")[1][:2] == ["HYPER_COPIES_NEEDED", "N/A"]


def test_python_starts_once_and_again_after_it_is_closed(excel):
    assert [excel.formula("CARDS_SEEN", turn) for turn in (1, 2, 3)] == [7, 8, 9]
    assert excel.starts == 1
    excel.running = False
    assert (excel.formula("CARDS_SEEN", 3), excel.starts) == (9, 2)


def test_a_python_that_cannot_start_is_an_error_with_a_reason(excel):
    excel.can_start = False
    assert excel.formula("CARDS_SEEN", 3) == VALUE
    assert excel.formula("HYPER_ERRORS") == "Python did not answer. Run xlhyper doctor. Could not load the DLL"


def test_help_is_registered_once_a_workbook_shows(excel):
    excel.vba.run("Workbook_Open", module="ThisWorkbook")
    assert excel.described == []
    excel.has_window = True
    for _ in range(2):
        excel.vba.run("host_WorkbookActivate", [excel], module="ThisWorkbook")
    assert excel.described == [
        (f"'xlhyper.xlam'!{name}", function.help, "xlhyper", [argument.help for argument in function.arguments])
        for name, function in CATALOGUE.items()
    ]
    assert all(len(text) <= 255 for _, summary, _, arguments in excel.described for text in (summary, *arguments))
    assert excel.saved  # or Excel would ask whether to save the add-in


def test_the_source_keeps_vbas_rules(modules):
    assert "Module1" not in modules
    for name, source in modules.items():
        # pyOpenVBA cannot read the comments that xlwings puts after its directives.
        parse_module(re.sub(r"(?m)^( *#[^'\n]*)'.*", r"\1", without_events(source)), name=name)
        assert max(map(len, source.splitlines())) <= 1023
        assert not re.search(r"(.* _\r?\n){25}", source)
        assert source.startswith(f'Attribute VB_Name = "{name}"')


def test_it_uses_this_xlwings_and_takes_no_orders_from_a_workbook(modules):
    source = modules["xlwings"]
    assert f'Lib "xlwings64-{xlwings.__version__}.dll"' in source
    assert "BSD 3-clause license" in source
    assert 'PROJECT_NAME As String = "xlhyper"' in source
    assert re.search(r'Function GetConfig\(.*source As String = "user"\)', source)
    assert not re.search(r"Function (Run|Execute|SaveConfig)", source)
    assert "ActiveWorkbook" not in re.search(r"Function XLPyCommand.*?End Function", source, re.DOTALL)[0]


def test_an_xlwings_with_other_vba_is_refused(tmp_path, monkeypatch):
    with ExcelFile(xlam._TEMPLATE) as template:
        template.set_module("xlwings", template.get_module("xlwings").replace("PROJECT_NAME", "ADDIN_NAME"))
        template.save(tmp_path / "future.xlam")
    monkeypatch.setattr(xlam, "_TEMPLATE", tmp_path / "future.xlam")
    with pytest.raises(XlhyperError, match="cannot build the add-in from xlwings"):
        xlam.build()
