"""The catalogue as Python functions. Editors and mypy read their types from api.pyi."""

from xlhyper.formulas import in_cells, in_python
from xlhyper.formulas.catalogue import CATALOGUE

_functions = {
    name.lower(): in_python.python_function(function)
    for name, function in CATALOGUE.items()
    if function is not in_cells.hyper_errors
}
globals().update(_functions)
__all__ = list(_functions)
