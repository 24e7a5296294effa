"""Reading a search of your own library for lands."""

import re

from xlhyper.cards.facts import Search
from xlhyper.cards.printed import BASIC_TYPES, Printed
from xlhyper.cards.rules_text.wording import NUMBER, NUMBERS, price_of

# A sentence may stand between the search and what becomes of the card, to say what else it could have found.
_SEARCH = re.compile(
    r"(?:[Ss]earch your|Each player searches their) library for (?P<sought>[^.]{1,90}?)"
    r"(?:,| and|\.(?: If [^.]*instead[^.]*\.)?) (?:[Pp]uts?|[Rr]eveal)\b(?P<rest>.*)"
)
_KINDS = (*BASIC_TYPES, "Gate", "Desert", "Cave", "Town", "Sphere", "Lair", "Locus")
_KIND = re.compile(rf"\b(?:{'|'.join(_KINDS)})\b|\b(?:snow|artifact)(?= land)")
_A_LAND = re.compile(rf"\b(?:land|{'|'.join(_KINDS)})\b")
# Any other word would narrow the lands in a way that cannot be counted, as "legendary land" does.
_NARROWED = re.compile(
    r"\b(?!basic|snow|artifact|an?\b|or\b|"
    + NUMBER
    + r"\b)\w+ land|land cards? (?:with|that (?!share a land type$))|different names"
)
_ANY_SEARCH = re.compile(r"[Ss]earch(?:es)? (?:your|their) library[\w /]*? for ([^.]*?)(?:\b(?:put|reveal|exile)|\.)")
_CYCLING = re.compile(r"((?:[Bb]asic )?\w+)cycling")
_UNTAPS = re.compile(rf"if you control ({NUMBER}) or more lands, untap that land")


def read_search(line: str) -> Search | None:
    """The search in a line. None if it searches for no land, or for one that cannot be told from others."""
    match = _SEARCH.search(line)
    if not match or not _A_LAND.search(match["sought"]) or _NARROWED.search(match["sought"]):
        return None
    sought = match["sought"]
    fate = match["rest"].partition(". ")[0]
    kinds, basic = _kinds(sought)
    number = re.match(rf"(?:up to )?({NUMBER}) ", sought)
    one_of_each = len(kinds) == 2 and bool(re.search(r"card and an? ", sought))
    lands = NUMBERS[number[1]] if number else 0
    if one_of_each:
        lands = 2
    to_hand = lands if "into your hand" in fate else 0
    into_play = lands if "onto the battlefield" in fate else 0
    if into_play and to_hand:  # Cultivate
        into_play, to_hand = (1, 1) if lands > 1 else (0, 1)
    untaps = _UNTAPS.search(line)
    slow = NUMBERS[untaps[1]] - 1 if untaps else 0
    tapped = "onto the battlefield tapped" in fate and not slow
    alike = "share a land type" in sought
    return Search(kinds, basic, into_play, to_hand, tapped, slow, price_of(line).paid, one_of_each, alike)


def lands_sought(card: Printed) -> tuple[Search, ...]:
    """Which lands each search of a card may take, whatever it costs and whoever sets it off.

    Path to Exile and Field of Ruin are among them, as players aim those at their own cards too.
    """
    text = "\n".join(face.text for face in card.faces)
    cycled = [kind.title() if kind.title() in _KINDS else kind.lower() for kind in _CYCLING.findall(text)]
    wordings = [*_ANY_SEARCH.findall(text), *cycled]
    wanted = [_kinds(sought) for sought in wordings if _A_LAND.search(sought)]
    return tuple(Search(kinds, basic) for kinds, basic in dict.fromkeys(wanted))


def _kinds(sought: str) -> tuple[frozenset[str], bool]:
    """The kinds of land that will do, and whether it must be basic too. "A basic land or a Gate" is two kinds."""
    kinds = frozenset(kind.title() for kind in _KIND.findall(sought))
    if "basic land" in sought and kinds:
        return kinds | {"Basic"}, False
    return kinds, "basic" in sought
