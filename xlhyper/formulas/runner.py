"""Running a function on raw arguments: checking them, and broadcasting ranges into a grid."""

from collections.abc import Iterable, Sequence
from itertools import repeat, zip_longest
from typing import Any, NamedTuple

from xlhyper.formulas import misplaced
from xlhyper.formulas.arguments import ON_ERROR
from xlhyper.formulas.declarations import Argument, Function
from xlhyper.notation import checks
from xlhyper.notation.cells import PassedOn, as_sentence
from xlhyper.notation.errors import NA, NUM, VALUE, FormulaError
from xlhyper.notation.ranges import SINGLE, Rows, as_rows
from xlhyper.odds import work


class Grid(NamedTuple):
    """An answer or a FormulaError for each cell."""

    rows: list[list[Any]]
    errors: list[FormulaError]


def run(function: Function, values: Sequence[Any]) -> Any:
    """One answer, a table, or a Grid. An omitted argument is None, or is left off the end."""
    function.check_argument_count(len(values))
    try:
        checked = [_read(argument, value) for argument, value in zip_longest(function.arguments, values) if argument]
        height = max(map(len, checked), default=1)
        width = max([len(rows[0]) for rows in checked], default=1)
        if height == width == 1:
            cell = [rows[0][0] for rows in checked]
            if error := _first_error(cell):
                raise error
            work.start()
            return function.compute(*cell)
        if function.returns == "table":
            raise FormulaError(VALUE, f"{function.name} gives one table, so it takes single values, not a range")
        checks.table_size(height * width)
        return _with_texts_placed(_grid(function, checked, height, width), function, values)
    except work.TooMuchWork:
        failure = too_much_work()
    except FormulaError as raised:
        failure = misplaced.explained(raised, function, values)
    if _asks_for_the_reason(function, values):
        return [[as_sentence(str(failure))]]
    raise failure


def _with_texts_placed(grid: Grid, function: Function, values: Sequence[Any]) -> Grid:
    """A grid whose reasons say where a misplaced text belongs. Such a text gives every cell the same reason."""
    if len(set(map(str, grid.errors))) != 1:
        return grid
    explained = misplaced.explained(grid.errors[0], function, values)
    return grid._replace(errors=[explained] * len(grid.errors))


def _asks_for_the_reason(function: Function, values: Sequence[Any]) -> bool:
    """Whether a call gave `on_error`. HYPER_WHY cannot serve a host that makes its calls in any order."""
    given = (value for argument, value in zip(function.arguments, values) if argument is ON_ERROR)
    return any(_read(ON_ERROR, value)[0][0] == "reason" for value in given)


def too_much_work() -> FormulaError:
    return FormulaError(NUM, "this would take too long to count exactly; ask for less at once")


def _read(argument: Argument, value: Any) -> Rows:
    """The argument's checked values as a rectangle, with an error in place of each bad one."""
    if argument.kind.is_group or type(value) in SINGLE:
        return ((_read_one(argument, value),),)
    rows = as_rows(value, argument.name)
    checks.table_size(len(rows) * len(rows[0]))
    return [[_read_one(argument, cell) for cell in row] for row in rows]


def _read_one(argument: Argument, cell: Any) -> Any:
    try:
        return argument.read(cell)
    except FormulaError as error:
        return error.with_traceback(None)


def _first_error(cell: Iterable[Any]) -> FormulaError | None:
    """The error that a call's checked values give it. One that was already in the sheet comes first."""
    errors = [value for value in cell if isinstance(value, FormulaError)]
    if not errors:
        return None
    return next((error for error in errors if isinstance(error, PassedOn)), errors[0])


def _grid(function: Function, checked: list[Rows], height: int, width: int) -> Grid:
    """A function's answer for each cell of the ranges that it was given."""
    compute = function.compute
    is_clean = all(
        len(rows) in (1, height) and len(rows[0]) in (1, width) and not any(map(_first_error, rows)) for rows in checked
    )
    work.start(height * width)
    swept = function.sweep(*checked) if is_clean and function.sweep else None
    if swept:
        return Grid(swept, [])
    cells: Iterable[tuple[Any, ...]] = zip(*(_stretched(rows, height, width) for rows in checked))
    if function.together:
        cells = list(cells)
        compute = function.together([cell for cell in cells if is_clean or not _first_error(cell)])
    answers: list[Any] = []
    errors: list[FormulaError] = []
    for cell in cells:
        error = None if is_clean else _first_error(cell)
        if error is None:
            try:
                answers.append(compute(*cell))
            except FormulaError as raised:
                error = raised.with_traceback(None)
        if error is not None:
            answers.append(error)
            errors.append(error)
        work.advance()
    return Grid([answers[start : start + width] for start in range(0, len(answers), width)], errors)


def _stretched(rows: Rows, height: int, width: int) -> Iterable[Any]:
    """An argument's value for each cell. As in Excel, one row or column repeats, and a short range ends in #N/A."""
    if len(rows) == len(rows[0]) == 1:
        return repeat(rows[0][0])
    missing = [FormulaError(NA, "the ranges differ in size, and this cell lies beyond one of them")]
    cells: list[Any] = []
    for row in rows:
        cells += [row[0]] * width if len(row) == 1 else [*row, *missing * (width - len(row))]
    return cells * height if len(rows) == 1 else cells + missing * (height * width - len(cells))
