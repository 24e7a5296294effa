"""The Python that answers Excel: xlwings' COM server, which xlwings' DLL starts and ends.

The add-in's VBA and `xlhyper doctor` start it with the same commands, so what doctor finds holds in Excel.
"""

import ctypes
import os
import struct
import subprocess
from pathlib import Path
from typing import Any

import xlwings

from xlhyper import excel
from xlhyper.errors import XlhyperError
from xlhyper.hosts.windows.python_settings import Python, code_page

XLWINGS_VERSION: str = xlwings.__version__

# The DLL hands on the environment in Windows' code page. That spoils the folders of a user whose name is outside it,
# so Python's own stands in: pywin32 needs a temporary folder, and cards that were looked up need their cache.
_SCRIPT = (
    "import os, sys; "
    "os.environ.update((name, sys.prefix) for name in ('TMP', 'LOCALAPPDATA') "
    "if not os.path.isdir(os.getenv(name, ''))); "
    "import xlwings; xlwings.serve('$(CLSID)')"
)
# The DLL waits two minutes for the server, unless its process ends. So no shell may outlive Python, as xlwings' own
# `cmd /K` does. -P keeps Excel's current folder, which may hold anybody's .py files, off the import path.
COMMAND = f'"{{python}}" -P -c "{_SCRIPT}"'
IN_CONDA = r'''"%ComSpec%" /D /S /C ""{conda}\condabin\conda.bat" activate "{folder}" && {command}"'''
START, STOP = 1, -1  # the DLL's modes
STOPPED = "Python process exited"  # the DLL's words


def dll_name(bits: int) -> str:
    return f"xlwings{bits}-{XLWINGS_VERSION}.dll"


def find_dll(program: Path) -> Path | None:
    """xlwings' DLL for this Python. It is beside python.exe, or one folder up in a venv."""
    bits = 8 * struct.calcsize("P")
    places = (folder / dll_name(bits) for folder in program.parents[:2])
    return next((place for place in places if place.is_file()), None)


def command(python: Python) -> str:
    """The command of the add-in's first start. Its last word counts the starts, and means nothing to Python."""
    direct = f"{COMMAND.format(python=python.program)} 1"
    if not python.conda:
        return direct
    activating = IN_CONDA.replace("%ComSpec%", os.environ["COMSPEC"])
    return activating.format(conda=python.conda, folder=python.program.parent, command=direct)


def call_once(python: Python, function: str, arguments: tuple[Any, ...]) -> Any:
    """Start the server, call one function and end it. Only Windows can."""
    try:
        import pythoncom

        dll = ctypes.WinDLL(str(find_dll(python.program)))  # type: ignore[attr-defined,unused-ignore]
    except (ImportError, OSError) as error:
        raise XlhyperError(f"xlwings cannot be loaded ({error})") from None
    line = command(python)
    try:
        return activate(dll, line, START).CallUDF(excel.__name__, function, arguments)
    except pythoncom.com_error as error:
        # The DLL turns a traceback upside down, so the cause comes first.
        message = error.excepinfo[2] if error.excepinfo else error.strerror
        raise XlhyperError(message.partition("\n")[0]) from None
    except XlhyperError as error:
        reason = _last_words(line) if STOPPED in str(error) else " ".join(str(error).split())
        raise XlhyperError(reason) from None
    finally:
        activate(dll, line, STOP)


class _Variant(ctypes.Structure):
    """COM's VARIANT, in which the DLL gives the server or a message."""

    _fields_ = (("kind", ctypes.c_uint64), ("pointer", ctypes.c_void_p), ("unused", ctypes.c_void_p))


def activate(dll: ctypes.CDLL, line: str, mode: int) -> Any:
    """What the VBA's XLPyDLLActivateAuto does: the running server, or None once it is stopped."""
    import pythoncom
    from win32com.client import dynamic

    result = _Variant()
    if dll.XLPyDLLActivateAuto(ctypes.byref(result), line.encode(code_page(), "replace"), mode):
        raise XlhyperError(ctypes.wstring_at(result.pointer))
    if mode == STOP:
        return None
    return dynamic.DumbDispatch(pythoncom.ObjectFromAddress(result.pointer, pythoncom.IID_IDispatch))


def _last_words(line: str) -> str:
    """The last line that a failing Python prints.

    The DLL hides that, so the command is run again. With no CLSID it cannot stay running.
    """
    done = subprocess.run(line, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    printed = done.stdout.decode(code_page(), "replace").strip()
    return printed.rpartition("\n")[2] or "it stopped, and gave no reason"
