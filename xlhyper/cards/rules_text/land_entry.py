"""Reading whether a land enters untapped."""

import re
from typing import NamedTuple

from xlhyper.cards import caveats
from xlhyper.cards.caveats import Caveat
from xlhyper.cards.printed import BASIC_TYPES
from xlhyper.cards.rules_text.wording import NUMBER, NUMBERS, cost_of, kinds_named
from xlhyper.odds.mana.costs import Colors
from xlhyper.odds.mana.sources import Face

_TYPE = f"(?:{'|'.join(BASIC_TYPES)})"
A_BASIC_TYPE = rf"an? {_TYPE}(?: or (?:an? )?{_TYPE})?"
_ENTERS_TAPPED = re.compile(r"(?:~|it|^(?:[A-Z]\w+ )*[A-Z]\w+) enters? tapped")


class HowItEnters(NamedTuple):
    """How a land enters."""

    face: Face = Face(())
    """Its conditions, with no mana yet."""
    caveat: Caveat | None = None
    bond: bool = False
    """Untapped only with two or more opponents."""


def read_entry(text: str) -> HowItEnters:
    """How a land enters, from its plain text."""
    lines = (line for line in text.split("\n") if _ENTERS_TAPPED.search(line) and not cost_of(line))
    line = next(lines, "")
    if not line or re.search(r"pay \d life\. If you don't", line):
        return HowItEnters()
    if line.startswith("You may have"):
        return HowItEnters(Face((), tapped="any land on the battlefield" in line))
    if match := re.search(rf"unless you control ({NUMBER}) or fewer other lands", line):
        return HowItEnters(Face((), fast=NUMBERS[match[1]]))
    if match := re.search(rf"If you control ({NUMBER}) or more other lands", line):
        return HowItEnters(Face((), fast=NUMBERS[match[1]] - 1))
    if "unless it's your first, second, or third turn" in line:
        return HowItEnters(Face((), early=3))
    if match := re.search(rf"unless you control ({NUMBER}) or more other lands", line):
        return HowItEnters(Face((), slow=NUMBERS[match[1]]))
    if match := re.search(rf"unless you control ({NUMBER}) (?:or more )?basic land", line):
        return HowItEnters(Face((), battle=NUMBERS[match[1]]))
    if match := re.search(rf"unless you control ({A_BASIC_TYPE})\.", line):
        return HowItEnters(Face((), check=types_named(match[1])))
    if match := re.search(rf"unless you control ({NUMBER}) or more other ({_TYPE})", line):
        return HowItEnters(Face((), check=types_named(match[2]), checks=NUMBERS[match[1]]))
    if match := re.search(rf"may reveal ({A_BASIC_TYPE}) card", line):
        return HowItEnters(Face((), reveal=types_named(match[1])))
    match = re.search(r"may reveal an? (\w+) card", line)
    kinds = kinds_named(match[1]) if match else None
    if kinds:
        return HowItEnters(Face((), shows=kinds), caveats.MAY_BE_UNTAPPED if "or you control" in line else None)
    if "unless you have two or more opponents" in line:
        return HowItEnters(bond=True)
    has_a_condition = re.search(r"\b(?:unless|[Ii]f)\b", line)
    return HowItEnters(Face((), tapped=True), caveats.MAY_BE_UNTAPPED if has_a_condition else None)


def types_named(words: str) -> Colors:
    """The basic land types in these words, by their colors."""
    return frozenset(color for kind, color in BASIC_TYPES.items() if kind in words)
