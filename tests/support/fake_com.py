"""xlwings' real Windows code, with only Excel's COM objects faked, and pywin32 too off Windows.

It changes xlwings for the whole process. It cannot show what VBA, xlwings' DLL or Excel itself would do.
"""

import atexit
import ctypes
import datetime
import importlib
import sys
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

MODULE = "xlhyper.excel"
OMITTED = -2147352572
ERRORS = {
    code: number - 2146828288
    for code, number in {
        "#NULL!": 2000,
        "#DIV/0!": 2007,
        "#VALUE!": 2015,
        "#REF!": 2023,
        "#NAME?": 2029,
        "#NUM!": 2036,
        "#N/A": 2042,
        "#SPILL!": 2045,
        "#CALC!": 2050,
    }.items()
}


@cache
def install():
    if sys.platform != "win32":
        _fake_pywin32()
    udfs, server = (importlib.import_module(f"xlwings.{name}") for name in ("udfs", "com_server"))
    udfs.get_udf_module(MODULE, None)
    return udfs, server


def _fake_pywin32():
    import xlwings

    for name in ("pythoncom", "pywintypes", "win32api", "win32con", "win32event", "win32gui", "win32process"):
        sys.modules[name] = mock.MagicMock(name=name)
    sys.modules["win32timezone"] = mock.MagicMock()
    win32com = sys.modules["win32com"] = mock.MagicMock(name="win32com")
    sys.modules.update({"win32com.client": win32com.client, "win32com.server": win32com.server})
    for part in ("util", "policy", "dispatcher"):
        sys.modules[f"win32com.server.{part}"] = getattr(win32com.server, part)
    sys.modules["pythoncom"].__file__ = "pythoncom.dll"
    sys.modules["pywintypes"].configure_mock(TimeType=datetime.datetime, IID=str, com_error=OSError)
    win32com.client.configure_mock(
        Dispatch=lambda target, *_, **__: target,
        CDispatch=type("CDispatch", (), {}),
        DispatchBaseClass=type("DispatchBaseClass", (), {}),
    )
    win32com.server.util.unwrap = mock.Mock(side_effect=ValueError)
    libraries = {name: mock.MagicMock() for name in ("oledll", "windll", "PyDLL")}
    with mock.patch.multiple(ctypes, create=True, **libraries):
        windows, udfs, _ = (importlib.import_module(f"xlwings.{m}") for m in ("_xlwindows", "udfs", "com_server"))
    atexit.unregister(windows.cleanup)  # it would run Windows' tasklist
    xlwings.engines.add(xlwings.Engine(impl=windows.engine))
    xlwings.func, xlwings.arg, xlwings.ret = udfs.xlfunc, udfs.xlarg, udfs.xlret
    importlib.reload(importlib.import_module(MODULE))


def com_value(value):
    """A constant as COM delivers it: numbers are floats, errors are integers, and arrays are tuples of rows."""
    if isinstance(value, list):
        return tuple(map(com_value, value))
    if isinstance(value, str):
        return ERRORS.get(value, value)
    return float(value) if type(value) is int else value


def com_range(value):
    """A reference to one cell, or to rows of cells."""
    height, width = (len(value), len(value[0])) if isinstance(value, list) else (1, 1)
    type_info = mock.Mock()
    install()
    iid = sys.modules["pywintypes"].IID
    type_info.GetTypeAttr().iid = iid("{00020846-0000-0000-C000-000000000046}")  # Excel's Range interface
    return SimpleNamespace(
        _oleobj_=SimpleNamespace(GetTypeInfo=lambda: type_info),
        Value=com_value(value),
        Row=1,
        Column=1,
        Count=height * width,
        Rows=SimpleNamespace(Count=height),
        Columns=SimpleNamespace(Count=width),
        Worksheet=SimpleNamespace(Parent=SimpleNamespace(Application=SimpleNamespace(Hwnd=1))),
    )


def call_udf(name, *arguments, module=MODULE):
    """What a VBA wrapper gets back from XLPy.CallUDF."""
    return install()[1].XLPython().CallUDF(module, name, arguments)


def import_functions():
    """Press the ribbon's Import Functions. Gives the VBA text, and the options registered for each function."""
    modules = []
    book = mock.MagicMock(Name="Deck.xlsm")
    book.Application.Version = "16.0"
    book.VBProject.VBComponents.Import = lambda path: modules.append(Path(path).read_text())
    install()[0].import_udfs(MODULE, book)
    return modules[0], book.Application.MacroOptions.call_args_list
