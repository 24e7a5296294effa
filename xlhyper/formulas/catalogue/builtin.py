"""The pieces of plain forms: formula text that uses only functions that Excel 2010 has.

Every piece takes text that is safe as an operand, such as `B2`, `7` or `(B2+1)`.
Excel and IronCalc refuse HYPGEOM.DIST outside its support, so each tail settles those cases first.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

from xlhyper.notation.checks import LARGEST_DECK


class Choice(str):
    """Formula text for a word, which knows the `options` that it can be. A blank is the first of them."""

    options: tuple[str, ...]

    def __new__(cls, text: str, options: Iterable[str]) -> Choice:
        choice = super().__new__(cls, text)
        choice.options = tuple(options)
        return choice

    def is_valid(self) -> str:
        """A test that is an error unless the word is blank or an option.

        The options stand two spaces apart. TRIM leaves no two spaces together, so no word can span two options.
        """
        listed = "  ".join(dict.fromkeys(("", *self.options)))
        return f'FIND("  "&LOWER({self})&"  ","  {listed}  ")'

    def pick(self, formula: Callable[[str], object]) -> str:
        """Each option's formula, in as few IFs as will do."""
        by_formula: dict[str, list[str]] = {}
        for option in self.options:
            by_formula.setdefault(str(formula(option)), []).append(option)
        picked, *others = by_formula
        for other in others:
            picked = f"IF({self.is_among(by_formula[other])},{other},{picked})"
        return picked

    def is_among(self, words: Sequence[str]) -> str:
        return any_equal((f"LOWER({self})", word) for word in words)


def possible_deck(deck: str, copies: str, draws: str, *_: str | None) -> list[str]:
    """The tests that a deck must pass. Any further arguments of the function are ignored."""
    return [f"{deck}<={LARGEST_DECK}", f"{copies}<={deck}", f"{draws}<={deck}"]


def exactly(deck: str, copies: str, draws: str, hits: str) -> str:
    return (
        f"IF(OR({hits}<MAX(0,{draws}-{deck}+{copies}),{hits}>MIN({copies},{draws})),0,"
        f"COMBIN({copies},{hits})*COMBIN({deck}-{copies},{draws}-{hits})/COMBIN({deck},{draws}))"
    )


def at_least(deck: str, copies: str, draws: str, hits: str) -> str:
    # Counting the misses keeps a small tail accurate, where 1 minus the other tail would lose it.
    return (
        f"IF({hits}<=MAX(0,{draws}-{deck}+{copies}),1,IF({hits}>MIN({copies},{draws}),0,"
        f"_xlfn.HYPGEOM.DIST({draws}-{hits},{draws},{deck}-{copies},{deck},TRUE)))"
    )


def at_most(deck: str, copies: str, draws: str, hits: str) -> str:
    return (
        f"IF({hits}<MAX(0,{draws}-{deck}+{copies}),0,IF({hits}>=MIN({copies},{draws}),1,"
        f"_xlfn.HYPGEOM.DIST({hits},{draws},{copies},{deck},TRUE)))"
    )


def between(deck: str, copies: str, draws: str, low: str, high: str | None) -> str:
    if high is None:
        return at_least(deck, copies, draws, low)
    # Subtract the two smaller tails, for the same reason.
    upper = f"{at_least(deck, copies, draws, low)}-{at_least(deck, copies, draws, f'({high}+1)')}"
    lower = f"{at_most(deck, copies, draws, high)}-{at_most(deck, copies, draws, f'({low}-1)')}"
    return f"IF({low}>{high},0,IF({low}*{deck}>{draws}*{copies},{upper},{lower}))"


def at_least_in_brief(deck: str, copies: str, draws: str, undrawn: str, hits: str) -> str:
    """The shorter of two spellings: `at_least`, or the chance that few enough copies lie among the undrawn cards."""
    by_undrawn = (
        f"IF({hits}<=MAX(0,{copies}-{undrawn}),1,IF({hits}>MIN({copies},{draws}),0,"
        f"_xlfn.HYPGEOM.DIST({copies}-{hits},{copies},{undrawn},{deck},TRUE)))"
    )
    return min(at_least(deck, copies, draws, hits), by_undrawn, key=len)


def any_equal(pairs: Iterable[tuple[str, str]]) -> str:
    """Whether any word equals its option."""
    tests = [f'{word}="{option}"' for word, option in pairs]
    return f"OR({','.join(tests)})" if len(tests) > 1 else tests[0]


def plus(*terms: str) -> str:
    """A sum without its zeros, which is safe as an operand."""
    kept = [term for term in terms if term != "0"] or ["0"]
    return kept[0] if len(kept) == 1 else f"({'+'.join(kept)})"


def times(*factors: str) -> str:
    """A product, which is safe beside + and * only."""
    if "0" in factors:
        return "0"
    kept = [factor for factor in factors if factor != "1"] or ["1"]
    return "*".join(kept)


def row(numbers: Iterable[int]) -> str:
    """An array constant of one row, such as {1,2,3}."""
    return f"{{{','.join(map(str, numbers))}}}"
