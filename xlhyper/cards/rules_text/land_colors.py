"""Every color that a land can make, whatever the catch. These are the letters of `Card.produces`.

Migrations tell what a user corrected by comparing with these letters, so they must not change.
"""

import re

from xlhyper.cards.facts import LandColors, Search
from xlhyper.cards.printed import BASIC_TYPES, Printed, Side
from xlhyper.cards.rules_text.searches import read_search
from xlhyper.cards.rules_text.wording import cost_of, own_part, plain_text, price_of
from xlhyper.odds.mana.costs import FIVE_COLORS, Colors

DEAREST_ABILITY = 2  # a dearer one does not help to cast a spell on curve

_BORROWED = re.compile(r"that an? (\w+) you control could produce")


def read_land_colors(card: Printed) -> LandColors:
    """Where a land's colors come from.

    The text is read first: `produced_mana` is missing from old data, and counts Treasures and backs.
    """
    colors: set[str] = set()
    searches: list[Search] = []
    borrows: list[Search] = []
    follows_commander = False
    for face in card.land_faces:
        text = plain_text(face)
        colors |= basic_types(face)
        if "~ is the chosen type" in text:
            colors.update(FIVE_COLORS)
        searches += land_searches(text)
        if "as a copy of any land" in text:
            borrows.append(Search())
        for line in text.split("\n"):
            if price_of(line).value > DEAREST_ABILITY:
                continue
            if "commander's color identity" in line:
                follows_commander = True
            elif match := _BORROWED.search(line):
                borrows.append(Search(frozenset({match[1]} - {"land"})))
            else:
                colors |= _added(line)
    if not (colors or searches or borrows or follows_commander):
        colors = set(card.produced) & set("WUBRGC")
    if any("Snow" in face.types for face in card.land_faces):
        colors.add("S")
    return LandColors(frozenset(colors), tuple(searches), tuple(borrows), follows_commander)


def basic_types(face: Side) -> Colors:
    """A land's basic land types in play, by their colors."""
    return frozenset(
        color for kind, color in BASIC_TYPES.items() if kind in face.types or f"Each land is a {kind}" in face.text
    )


def land_searches(text: str) -> list[Search]:
    """The cheap searches that a land's owner can make at will.

    Flagstones of Trokair and Field of Ruin search, but not at their owner's whim. Nor does a Plainscycling land.
    """
    lines = [line for line in text.split("\n") if cost_of(line) or line.startswith("When ~ enters")]
    lines = [line for line in lines if "Destroy" not in line and not re.search(r"\w(?<!land)cycling", line)]
    return [search for search in map(read_search, lines) if search and search.price.mana <= DEAREST_ABILITY]


def _added(line: str) -> set[str]:
    added = " ".join(re.findall(r"\b[Aa]dd ([^.]*)", own_part(line)))
    return set(re.findall(r"\{([WUBRGC])\}", added)) | set(FIVE_COLORS if re.search(r"\bcolors?\b", added) else "")
