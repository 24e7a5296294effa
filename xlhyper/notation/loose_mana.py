"""Costs and lists of colors as people and sites type them, tidied into what the formulas take."""

import re
from collections.abc import Iterable

from xlhyper.odds.mana.costs import FIVE_COLORS, NotASymbol, parse_cost, spelled

_DEAREST = 99  # a larger number is a price or an id
_BARE_HYBRID = re.compile(r"\{[^{}]*\}|([2A-Z](?:/[A-Z])+)")
_WORDS = {"WHITE": "W", "BLUE": "U", "BLACK": "B", "RED": "R", "GREEN": "G", "COLORLESS": "C"}
_WORDS |= {"COLOURLESS": "C", "SNOW": "S", "ANY": FIVE_COLORS, "AND": "", "OR": ""}


def tidy_cost(text: str) -> str | None:
    """Turn "1rg" into "{1}{R}{G}". None if the text is no cost."""
    packed = text.upper().replace(" ", "")
    braced = _BARE_HYBRID.sub(lambda match: f"{{{match[1]}}}" if match[1] else match[0], packed)  # W/U is {W/U}
    try:
        cost = parse_cost(braced)
    except NotASymbol:
        return None
    return str(cost) if cost.symbols and cost.paid.generic <= _DEAREST else None


def read_colors(text: str) -> str | None:
    """Turn "g, r" or "red/green" into "RG". None if the text names no colors."""
    words = re.sub(r"[\s,;/{}+&]+", " ", text.upper()).split()
    if words == ["NONE"]:
        return "none"
    letters = "".join(_WORDS.get(word, word) for word in words)
    return spell_colors(letters) if re.fullmatch("[WUBRGCS]*[WUBRGC][WUBRGCS]*", letters) else None


def spell_colors(letters: Iterable[str]) -> str:
    """The letters in Magic's order, or "none". Snow is a quality of mana, so alone it is nothing."""
    word = spelled(letters)
    return "none" if word in ("", "S") else word
