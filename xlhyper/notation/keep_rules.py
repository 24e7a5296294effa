"""A rule for how many lands to keep, from a range of cells."""

from xlhyper.notation import cells, ranges
from xlhyper.notation.checks import NO_LIMIT
from xlhyper.notation.errors import NUM, VALUE, FormulaError
from xlhyper.odds.games import KeepRule


def read(rows: ranges.Rows, name: str) -> KeepRule:
    """The fewest and most lands to keep, for each hand in turn. "none" is the empty rule, and a blank is no bound."""
    if len(rows) == len(rows[0]) == 1 and str(rows[0][0]).strip().lower() == "none":
        return ()
    if len(rows[0]) != 2:
        raise FormulaError(VALUE, f'{name} must be "none", or two columns: the fewest and most lands to keep')
    rule = []
    for row, (low, high) in enumerate(rows, 1):
        fewest = 0 if cells.is_blank(low) else cells.count(low, name)
        most = max(fewest, NO_LIMIT) if cells.is_blank(high) else cells.count(high, name)
        if fewest > most:
            reason = f"fewest lands ({cells.show(fewest)}) is more than most ({cells.show(most)})"
            raise FormulaError(NUM, f"in row {row} of {name}, {reason}")
        rule.append((fewest, most))
    return tuple(rule)
