"""How each host spells one of our calls in a file."""

import re
from collections.abc import Callable, Collection
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from xlhyper.formulas.catalogue import CATALOGUE
from xlhyper.formulas.declarations import Function
from xlhyper.xlsx.areas import split_sheet

# Matches inside every spelling, so a formula without it needs no closer look.
ANY_NAME = "|".join(name.replace("_", "_?") for name in CATALOGUE)

# Ends the comment of each LAMBDA that we embed. Every release must go on recognising it.
_MARKER = re.compile(r"\(xlhyper [^()\s]+\)\s*$")
_ADD_IN = re.compile(r"(?:^|[/\\\[:])xlhyper[^/\\]*\.xlam\]?$", re.IGNORECASE)
# An Office add-in's namespace is optional, and MULTI is never one: MULTI_HYPER_ATLEAST is a function.
_PREFIXED = re.compile(rf"(?:_XLUDF\.|_XLL\.|_XLDUDF_(?:XLWINGS_LITE_|[A-Z0-9]+_)??)({'|'.join(CATALOGUE)})")
_NAMESAKE = re.compile(rf"(?:.*!|_XLDUDF_.*_)(?:{'|'.join(CATALOGUE)})")
_LIBREOFFICE: dict[str, Function] = {
    f"ORG.XLHYPER.ADDIN.{name.replace('_', '')}": function for name, function in CATALOGUE.items()
}


def is_ours(defined_name: Element) -> bool:
    """Whether some release of xlhyper embedded this name. Excel respells a definition, but keeps its comment."""
    return bool(_MARKER.search(defined_name.get("comment", "")))


def is_our_add_in(address: str) -> bool:
    return bool(_ADD_IN.search(unquote(address)))


def is_a_namesake(name: str) -> bool:
    """Whether a call that is not ours, in capitals, has one of our names behind some other source."""
    return bool(_NAMESAKE.fullmatch(name))


def function_spelled(name: str, other_links: Collection[int]) -> Function | None:
    """The function that a call's name stands for. `other_links` numbers the links to files that are not ours."""
    source, name = split_sheet(name.upper())
    if source is not None:
        link = re.fullmatch(r"\[([1-9][0-9]{0,5})\]", source)
        is_foreign = int(link[1]) in other_links if link else not is_our_add_in(source)
        if is_foreign:
            return None
    if prefixed := _PREFIXED.fullmatch(name):
        name = prefixed[1]
    return CATALOGUE.get(name) or _LIBREOFFICE.get(name.removeprefix("_XLUDF."))


def mentions(capitals: str) -> Callable[[str], bool]:
    """A test of whether a formula has this pattern, which is in capitals, in any letter case.

    IGNORECASE would take 25 times as long, which is over a second for a deck workbook.
    """
    pattern = re.compile(capitals)
    return lambda formula: bool(pattern.search(formula.upper()))
