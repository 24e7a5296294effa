"""Proving that an argument is one steady value. A plain form repeats it, and its MIN and MAX would swallow a range."""

from xlhyper.xlsx.workbook.references import Applied, Cells, Resolved, alone, walk


def _names(words: str) -> frozenset[str]:
    return frozenset(words.split())


_VOLATILE = _names("RAND RANDBETWEEN RANDARRAY NOW TODAY OFFSET INDIRECT CELL INFO")

# One value, whatever they are given.
_SUMMARIES = _names(
    """SUM SUMSQ SUMPRODUCT PRODUCT COUNT COUNTA COUNTBLANK MIN MINA MAX MAXA AVERAGE AVERAGEA MEDIAN MODE MODE.SNGL
    STDEV STDEVP STDEV.S STDEV.P VAR VARP VAR.S VAR.P GCD LCM AND OR XOR ROWS COLUMNS AREAS CONCAT TEXTJOIN SINGLE
    DSUM DCOUNT DCOUNTA DGET DMAX DMIN"""
)

# One value, if every argument is.
_ONE_FOR_ONE = _names(
    """IF IFS IFERROR IFNA SWITCH CHOOSE NOT TRUE FALSE NA N T ABS SIGN INT TRUNC ROUND ROUNDUP ROUNDDOWN MROUND
    CEILING CEILING.MATH CEILING.PRECISE FLOOR FLOOR.MATH FLOOR.PRECISE EVEN ODD MOD QUOTIENT POWER SQRT EXP LN LOG
    LOG10 PI FACT COMBIN PERMUT HYPGEOMDIST HYPGEOM.DIST BINOMDIST BINOM.DIST VALUE NUMBERVALUE TEXT LEN LEFT RIGHT MID
    TRIM CLEAN LOWER UPPER PROPER SUBSTITUTE REPLACE REPT CONCATENATE FIND SEARCH EXACT CHAR CODE ROW COLUMN
    ISBLANK ISNUMBER ISTEXT ISNONTEXT ISLOGICAL ISERROR ISERR ISNA ISEVEN ISODD"""
)

# One value, if the arguments other than these ranges are.
_RANGES_AT = {
    **dict.fromkeys(("VLOOKUP", "HLOOKUP", "MATCH", "XMATCH", "RANK", "RANK.EQ"), (1,)),
    **dict.fromkeys(("LARGE", "SMALL", "PERCENTILE", "QUARTILE"), (0,)),
    **dict.fromkeys(("COUNTIF", "COUNTIFS", "SUMIF", "AVERAGEIF"), range(0, 255, 2)),
    **dict.fromkeys(("SUMIFS", "AVERAGEIFS", "MAXIFS", "MINIFS"), (0, *range(1, 255, 2))),
    **dict.fromkeys(("LOOKUP", "XLOOKUP"), (1, 2)),
    "SUBTOTAL": range(1, 255),
    "INDEX": (0,),
}


def volatile_in(resolved: Resolved) -> str | None:
    """A function in it that may answer differently each time."""
    return next((node.name for node in walk(resolved) if isinstance(node, Applied) and node.name in _VOLATILE), None)


def is_one_value(resolved: Resolved) -> bool:
    """Whether an expression is sure to give one value, and never a range or an array."""
    for node in resolved:
        if isinstance(node, str):
            proven = node != ":" and node[0] != "{"
        elif isinstance(node, Cells):
            proven = node.area.size == 1 and not node.may_grow
        else:
            proven = isinstance(node, Applied) and _gives_one_value(node)
        if not proven:
            return False
    return True


def _gives_one_value(call: Applied) -> bool:
    name, arguments = call.name, call.arguments
    if call.function:
        pairs = zip(call.function.arguments, arguments, strict=False)
        if call.function.returns == "table":
            return False
        return all(argument.kind.is_group or is_one_value(operand) for argument, operand in pairs)
    if not name:
        return len(arguments) == 1 and is_one_value(arguments[0])
    if name == "LET":
        return is_one_value(arguments[-1])
    if name in _ONE_FOR_ONE:
        return all(map(is_one_value, arguments))
    if name not in _RANGES_AT:
        return name in _SUMMARIES
    if not all(is_one_value(argument) for at, argument in enumerate(arguments) if at not in _RANGES_AT[name]):
        return False
    if name == "INDEX":  # an index of 0, or none, gives a whole row or column
        indexes = arguments[1:3]
        needed = 1 if _direction(arguments[0]) else 2
        return len(indexes) >= needed and all(map(_is_never_zero, indexes))
    if name == "XLOOKUP":  # it gives a whole row of a wider range
        if len(arguments) <= 2:
            return False
        direction = _direction(arguments[1])
        return direction is not None and direction == _direction(arguments[2])
    return True


def _is_never_zero(index: Resolved) -> bool:
    node = alone(index)
    if isinstance(node, Applied):
        return node.name in ("MATCH", "XMATCH", "ROW", "COLUMN", "ROWS", "COLUMNS")
    return isinstance(node, str) and node.isdecimal() and bool(node.strip("0"))


def _direction(resolved: Resolved) -> str | None:
    """Which way a range of one row or one column runs."""
    node = alone(resolved)
    if not isinstance(node, Cells):
        return None
    if node.area.left == node.area.right:
        return "down"
    return "across" if node.area.top == node.area.bottom and not node.may_grow else None
