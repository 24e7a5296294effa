"""Just enough of the formula grammar to find calls and their arguments, and to write them back unchanged.

openpyxl's tokenizer is too slow for large workbooks, and rejects spill references.
"""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate

from xlhyper.errors import XlhyperError

# Excel's limits on one formula.
LONGEST = 8192
DEEPEST = 64
LONGEST_TEXT = 255
MOST_ARGUMENTS = 255

BRACKETS = r"\[(?:[^\[\]']|'.|\[(?:[^\[\]']|'.)*\])*\]"
STRING = r'"(?:[^"]|"")*"'
QUOTED_SHEET = r"'(?:[^']|'')*'"
_TOKEN = re.compile(
    rf"""{STRING}
    | \{{(?:{STRING}|[^"}}])*\}}
    | (?:[0-9]+\.?[0-9]*|\.[0-9]+)[eE][+-][0-9]+
    | \#(?:DIV/0!|N/A)
    | (?:{QUOTED_SHEET}|{BRACKETS}|[\w.$!:\\?\#])+\(?
    | \s+ | .""",
    re.VERBOSE | re.DOTALL,
)

_ENCLOSED = re.compile(f"{STRING}|{QUOTED_SHEET}|{BRACKETS}")
_NOT_PARENTHESES = bytes(set(range(256)) - set(b"()"))
# What fits between one pair of quotes even if each character counts twice, as emoji do.
_PIECE = re.compile(rf"[^\x00-\x1f]{{1,{LONGEST_TEXT // 2}}}|[\x00-\x1f]")


class BadFormula(XlhyperError):
    """Text that no spreadsheet would take as a formula."""


@dataclass(slots=True)
class Call:
    """A function and its arguments. Bare parentheses have no name."""

    name: str
    arguments: list["Expression"]


# Calls, and between them the tokens as written: operands, operators and white space.
Expression = list[str | Call]


def parse(formula: str) -> Expression:
    """A formula's calls and tokens: 1+F(2,3) gives ["1", "+", Call("F", [["2"], ["3"]])]."""
    whole: Expression = []
    current = whole
    open_calls: list[tuple[Call, Expression]] = []
    for token in _TOKEN.findall(formula):
        if token[-1] == "(":
            call = Call(token[:-1], [[]])
            current.append(call)
            open_calls.append((call, current))
            current = call.arguments[0]
        elif token == "," and open_calls:
            current = []
            open_calls[-1][0].arguments.append(current)
        elif token == ")":
            if not open_calls:
                raise BadFormula("a ) has no ( before it")
            current = open_calls.pop()[1]
        elif token in ('"', "'", "{", "["):
            raise BadFormula(f"a {token} is never closed")
        else:
            current.append(token)
    if open_calls:
        raise BadFormula("a ( is never closed")
    return whole


def text(expression: Expression) -> str:
    """An expression written back as formula text."""
    return "".join(
        node if isinstance(node, str) else f"{node.name}({','.join(map(text, node.arguments))})" for node in expression
    )


def significant(expression: Expression) -> Expression:
    """An expression without its white space."""
    return [node for node in expression if isinstance(node, Call) or not node.isspace()]


def quoted(words: str) -> str:
    """Text as a formula writes it."""
    return '"' + words.replace('"', '""') + '"'


def depth(formula: str) -> int:
    """How deeply a formula's parentheses nest."""
    parentheses = _ENCLOSED.sub("", formula).encode(errors="ignore").translate(None, _NOT_PARENTHESES)
    return _depth(parentheses)


@lru_cache(maxsize=256)  # a filled column has the same parentheses in every cell
def _depth(parentheses: bytes) -> int:
    return max(accumulate(1 if mark == ord("(") else -1 for mark in parentheses), default=0)


def built_in_name(call_name: str) -> str:
    """A function's name in capitals, without the prefixes that a file gives newer functions."""
    return call_name.upper().removeprefix("_XLFN.").removeprefix("_XLWS.")


def literal(value: float | str | bool) -> str:
    """A value as formula text that is safe as an argument."""
    if isinstance(value, bool):
        return str(value).upper()
    if not isinstance(value, str):
        return repr(value).removesuffix(".0").upper()
    pieces = [quoted(piece) if piece >= " " else f"CHAR({ord(piece)})" for piece in _PIECE.findall(value)]
    return "&".join(pieces) or '""'
