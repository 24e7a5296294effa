"""Costs, and the words of `produces`: from a cell's text to a record, and back. `words/` has their grammar.

A cost, or a card's words, may end with the card's colors and types in parentheses: "4RR (red creature dragon)".
"""

from __future__ import annotations

import re
from functools import lru_cache

from xlhyper.notation import cells
from xlhyper.notation.errors import VALUE, FormulaError
from xlhyper.notation.words.spells import SpellReader
from xlhyper.notation.words.writing import write_source
from xlhyper.odds.mana.costs import COLOR_NAMES, Cost, NotASymbol, Traits, parse_cost, traits_of
from xlhyper.odds.mana.spells import Source

LONGEST = 400

_TRAITS = re.compile(r"\(([^()]*)\)\s*$")


def split_traits(text: str) -> tuple[str, Traits]:
    """The text before any parentheses at its end, and the words in them."""
    match = _TRAITS.search(text) if ")" in text else None
    if not match:
        return text, frozenset()
    words = set(match[1].lower().split())
    letters = [letter for letter, color in COLOR_NAMES.items() if color in words]
    types = words - {*COLOR_NAMES.values(), "colorless"}
    traits = traits_of(letters, types) if words else frozenset()
    return text[: match.start()], traits


def read_cost(cell: object, name: str) -> Cost:
    """The cost in a cell, with the card's traits. `name` is what an error calls the cell."""
    written, traits = split_traits(cells.text(cell, name))
    try:
        cost = parse_cost(written)
        return cost.paid._replace(traits=traits or traits_of("".join(cost.symbols)))
    except NotASymbol as bad:
        place = f"at character {bad.index + 1} of {name} {cells.show(written)}"
        hint = "a hybrid goes in braces, as in {W/U}" if bad.text == "/" else 'write it like "1RG" or "{1}{R}{G}"'
        raise FormulaError(VALUE, f"{place}: {cells.show(bad.text)} is not a mana symbol; {hint}") from None


def read_source(cell: object, name: str = "produces") -> Source:
    """The land or the spell that a cell's words describe. `name` is what an error calls the cell."""
    return _parsed(cells.text(cell, name), name)


@lru_cache(maxsize=1024)  # a sheet hands over the same column for every cell
def _parsed(text: str, name: str) -> Source:
    if len("".join(text.split())) > LONGEST:
        raise FormulaError(VALUE, f"{name} {cells.show(text)} is over {LONGEST} characters long")
    return SpellReader(text, name).source()


class Words(str):
    """Words that keep the record that they were made from, so that they are never parsed back."""

    source: Source

    def __new__(cls, source: Source) -> Words:
        words = super().__new__(cls, write_source(source))
        words.source = source
        return words

    def __reduce__(self) -> tuple[type[Words], tuple[Source]]:
        return Words, (self.source,)
