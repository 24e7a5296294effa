"""Excel's side of the add-in: its VBA, read back from the built file and run by pyOpenVBA's interpreter.

What Windows would do is left to a `system`: FakeWindows here, or the real one in test_real_server.py.
"""

import ntpath
import re
import tempfile
from contextlib import nullcontext
from functools import cache
from pathlib import Path
from types import SimpleNamespace

from pyopenvba import ExcelFile
from pyopenvba.exceptions import VBARuntimeError
from pyopenvba.interpreter import (
    EMPTY,
    MISSING,
    NULL,
    HostBridge,
    Interpreter,
    VBAArray,
    VBAErrorValue,
    VBAObject,
    member,
    method,
    setter,
)

from tests.support import fake_com
from xlhyper.errors import XlhyperError
from xlhyper.hosts.windows import server, xlam
from xlhyper.notation.ranges import as_rows, is_range

COM_ERROR = -2146828288
NUM, VALUE, NA, DIV0, SPILL = map(VBAErrorValue, (2036, 2015, 2042, 2007, 2045))

# pyOpenVBA cannot call a Declare, so these take their place.
_DECLARED = """
Function LoadLibraryA(ByVal fileName As String) As Long
    LoadLibraryA = Application.LoadLibrary(fileName)
End Function

Function XLPyDLLActivateAuto(result, ByVal launch As String, ByVal mode As Long) As Long
    Dim refusal As String
    refusal = Application.ActivatePython(launch, mode)
    If refusal = "" Then Set result = Application.Python Else result = refusal
    XLPyDLLActivateAuto = Len(refusal)
End Function

Function FindWindowExA(ByVal parent As Long, ByVal after As Long, ByVal className, ByVal title) As Long
    FindWindowExA = Application.FindWindow(parent, after, className)
End Function
"""


@cache
def built_addin():
    return xlam.build()


@cache
def built_modules():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "xlhyper.xlam")
        path.write_bytes(built_addin())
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


class Formula:
    """A cell with a formula. With no result, Excel has not yet calculated it."""

    def __init__(self, result=None):
        self.result = result


class Counted(VBAObject):
    """Some rows from the top of a sheet, or the sheet that uses just those."""

    def __init__(self, count):
        self.count = count

    def vba_get(self, name, args=(), named=None):
        return {"count": self.count, "row": 1}.get(name.lower(), self)


class Range(VBAObject):
    def __init__(self, value, areas=1, used_rows=1_048_576):
        self.used_rows = used_rows
        self.rows, self.areas = as_rows(value, "a range") if is_range(value) else [[value]], areas

    @member
    def Value2(self):
        rows = [[cell.result if isinstance(cell, Formula) else cell for cell in row] for row in self.rows]
        return to_vba(rows if len(rows) > 1 or len(rows[0]) > 1 else rows[0][0])

    @member
    def HasFormula(self):
        found = {isinstance(cell, Formula) for row in self.rows for cell in row}
        return found.pop() if len(found) == 1 else NULL

    @member
    def Cells(self, down, across):
        return Range(self.rows[int(down) - 1][int(across) - 1])

    @member
    def Row(self):
        return 1

    @member
    def Rows(self):
        return Counted(len(self.rows))

    @member
    def Worksheet(self):
        return Counted(self.used_rows)

    @member
    def Resize(self, height):
        return Range(self.rows[: int(height)])

    @member
    def Areas(self):
        return self

    @member
    def Count(self):
        return self.areas


class Late(VBAObject):
    """Any object of Python's or of COM's, as VBA's `Object`."""

    def __init__(self, target):
        self.target = target

    def vba_get(self, name, args=(), named=None):
        found = getattr(self.target, name)
        found = found(*args) if callable(found) else found
        if isinstance(found, str):
            return found.removesuffix("\0")  # Wine 8's ExpandEnvironmentStrings counts the terminator as a letter
        return found if isinstance(found, bool) else Late(found)


class Server(VBAObject):
    """xlwings' COM server, behind the conversions that COM makes."""

    def __init__(self, system, python):
        self.system, self.python = system, python

    @method
    def Module(self, name):
        with self.system.errors_for_vba():
            self.python.Module(name)
        return EMPTY

    @method
    def CallUDF(self, module, name, arguments):
        with self.system.errors_for_vba():
            return to_vba(self.python.CallUDF(module, name, tuples(from_vba(arguments, through_com))))


class Excel(VBAObject, HostBridge):
    """Application and ThisWorkbook in one."""

    vba_type_name = "Workbook"

    def __init__(self, system):
        self.system, self.launches, self.full_calculations = system, [], 0
        self.has_window, self.saved, self.described = False, True, []
        self.can_start_a_workbook, self.dialogs = True, []  # each dialog is the classes of its children
        self.vba = Interpreter(host=self)
        self.vba.add_module(_DECLARED, name="declared")
        for name, source in built_modules().items():
            if name.startswith("xl"):
                undeclared = re.sub(r"(?m)^Private Declare .*", "", source)
                self.vba.add_module(undeclared.replace("LongPtr", "Long"), name=name)  # a type that pyOpenVBA lacks
        self.vba.add_module(without_events(built_modules()["ThisWorkbook"]), name="ThisWorkbook", kind="document")
        self.vba.bind_document("ThisWorkbook", self)

    def global_object(self, name):
        return self if name.lower() in ("application", "thisworkbook") else super().global_object(name)

    def create(self, name):
        return Late(self.system.create(name))

    def formula(self, name, *arguments):
        return from_vba(self.vba.run(name, [to_vba(argument) for argument in arguments]))

    @method
    def LoadLibrary(self, path):
        return self.system.load(path)

    @method
    def ActivatePython(self, launch, mode):
        if mode == server.START:
            self.launches.append(launch)
        try:
            self.python = Server(self.system, self.system.activate(launch, int(mode)))
        except XlhyperError as refusal:
            return str(refusal)
        return ""

    @method
    def FindWindow(self, parent, after, class_name):
        """A dialog's handle is its place in `dialogs`, from 1."""
        if parent:
            return int(class_name in self.dialogs[int(parent) - 1])
        return int(after) + 1 if class_name == "bosa_sdm_XL9" and int(after) < len(self.dialogs) else 0

    @member
    def CommandBars(self, name):
        assert name == "Standard"
        return Late(SimpleNamespace(Controls=lambda _: SimpleNamespace(Enabled=self.can_start_a_workbook)))

    @member
    def Python(self):
        return self.python

    @method
    def CalculateFull(self):
        self.full_calculations += 1

    @method
    def MacroOptions(self, Macro, Description, Category, ArgumentDescriptions):
        if not self.has_window:
            raise VBARuntimeError(1004, "Cannot edit a macro on a hidden workbook")
        self.saved = False
        self.described.append((Macro, Description, Category, from_vba(ArgumentDescriptions)))

    @member
    def Name(self):
        return "xlhyper.xlam"

    @setter("Saved")
    def set_saved(self, value):
        self.saved = value


class _Stream:
    def __init__(self, text):
        self.lines = text.splitlines()

    AtEndOfStream = property(lambda self: not self.lines)

    def ReadLine(self):
        return self.lines.pop(0)

    def Close(self):
        assert not self.lines


class FakeWindows:
    """The files of one install, the scripting objects and xlwings' DLL. Its server is xlwings' own code."""

    SETTINGS = r"C:\Users\遊戯\.xlhyper\xlhyper.conf"
    PYTHON = r"C:\Cards, Zoë's\Scripts\python.exe"
    DLL = rf"C:\Cards, Zoë's\{server.dll_name(64)}"

    errors_for_vba = nullcontext
    GetParentFolderName = staticmethod(ntpath.dirname)
    BuildPath = staticmethod(ntpath.join)

    def __init__(self):
        self.files = {self.SETTINGS: f'"INTERPRETER_WIN","{self.PYTHON}"\r\n', self.PYTHON: "", self.DLL: ""}
        self.running, self.calls = False, 0
        self.refusal = self.import_error = self.call_error = None

    def create(self, name):
        assert name in ("Scripting.FileSystemObject", "WScript.Shell")
        return self

    def load(self, path):
        return int(path in self.files)

    def activate(self, launch, mode):
        if self.refusal and mode == server.START:
            raise XlhyperError(self.refusal)
        self.running = mode == 1
        return self

    def FileExists(self, path):
        return path in self.files

    def OpenTextFile(self, path):
        return _Stream(self.files[path])

    def ExpandEnvironmentStrings(self, words):
        return words.replace("%USERPROFILE%", r"C:\Users\遊戯").replace("%ComSpec%", r"C:\Windows\cmd.exe")

    def Module(self, name):
        assert name == fake_com.MODULE
        self._must_be_running()
        if self.import_error:
            raise VBARuntimeError(-2147467259, self.import_error)

    def CallUDF(self, module, name, arguments):
        self.calls += 1
        self._must_be_running()
        if self.call_error:
            raise VBARuntimeError(-2147467259, self.call_error)
        return fake_com.call_udf(name, *arguments, module=module)

    def _must_be_running(self):
        if not self.running:
            raise VBARuntimeError(462, "The remote server machine does not exist or is unavailable")
