"""The add-in that runs inside LibreOffice's own Python, where the extension's builder copies it."""

import struct
from collections.abc import Callable
from typing import Any

import unohelper
from com.sun.star.lang import XServiceInfo, XServiceName
from org.xlhyper import XFunctions

from xlhyper import system_certificates
from xlhyper.formulas import in_cells
from xlhyper.formulas.catalogue import CATALOGUE
from xlhyper.formulas.declarations import Function
from xlhyper.hosts.calc.blanks import with_blanks
from xlhyper.hosts.calc.names import IMPLEMENTATION, method_name
from xlhyper.notation.errors import CODES, VALUE, FormulaError

_SERVICES = (IMPLEMENTATION, "com.sun.star.sheet.AddIn")
_ERROR_NUMBERS = {"#NUM!": 503, VALUE: 519, "#NULL!": 521, "#REF!": 524, "#NAME?": 525, "#DIV/0!": 532, "#N/A": 32767}
_NAN = 0x7FF8000000000000


def _for_calc(cell: Any) -> float | str:
    """One cell of an answer, as Calc takes it."""
    if not isinstance(cell, str):
        return float(cell)
    if cell not in CODES:
        return cell
    # Calc keeps an error as a NaN that carries its number.
    number = _ERROR_NUMBERS.get(cell, _ERROR_NUMBERS[VALUE])
    bits = struct.pack("Q", _NAN | number)
    error: float = struct.unpack("d", bits)[0]
    return error


def _method(function: Function) -> Callable[..., Any]:
    """The add-in's method for a function, as `declared.interface` declares it."""

    def method(_addin: object, document: Any, *values: Any) -> object:
        try:
            answer = in_cells.call(function, with_blanks(function, values, document))
        except FormulaError as error:
            in_cells.remember(function, error)
            answer = error.code
        if function.returns == "text":
            return _for_calc(answer)
        rows = answer if isinstance(answer, list) else [[answer]]
        return tuple(tuple(map(_for_calc, row)) for row in rows)

    return method


# Not XAddIn: Calc would ask that for help, and ignore the help in CalcAddIns.xcu.
class AddIn(unohelper.Base, XFunctions, XServiceName, XServiceInfo):  # type: ignore[misc]
    """What LibreOffice loads. It is given a method for each function of the catalogue."""

    def __init__(self, _context: object) -> None:
        pass

    def getServiceName(self) -> str:
        return IMPLEMENTATION

    def getImplementationName(self) -> str:
        return IMPLEMENTATION

    def getSupportedServiceNames(self) -> tuple[str, ...]:
        return _SERVICES

    def supportsService(self, name: str) -> bool:
        return name in _SERVICES


system_certificates.use()

for _name, _function in CATALOGUE.items():
    setattr(AddIn, method_name(_name), _method(_function))

g_ImplementationHelper = unohelper.ImplementationHelper()  # the name that LibreOffice looks for
g_ImplementationHelper.addImplementation(AddIn, IMPLEMENTATION, _SERVICES)
