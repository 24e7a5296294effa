"""Reading a land's rules text: the mana that it makes, what it searches for, and its catches."""

import re
from dataclasses import dataclass, field

from xlhyper.decks.printed import BASIC_TYPES, Face, Printed
from xlhyper.odds.mana.costs import FIVE_COLORS, parse_cost

TAPPED = "enters tapped"
_DEAREST_ABILITY = 2  # a dearer one does not help to cast a spell on curve

_REMINDER = re.compile(r" ?\([^()]*\)")
_SEARCH = re.compile(r"[Ss]earch your library for (.{1,80}?), (?:put|reveal)")
_LAND_WORDS = re.compile(rf"\b(?:land|{'|'.join(BASIC_TYPES)}|Gate|Desert|Cave|Town|Sphere|Lair|Locus)\b")
_BORROWED = re.compile(r"that an? (\w+) you control could produce")
_ANY_COLOR = re.compile(r"\bcolors?\b")
_CATCHES = {
    r"Spend this mana only|can't be spent": "some of its mana is only for certain spells",
    r"Activate only|As long as|If [^.]*, (?:instead add|add [^.]* instead)|\bamong\b|exiled cards|"
    r"unless any player|color of a permanent|Add (?:X|an amount)|Add [^.]* for each": "has a condition",
    r"opponent controls could produce": "depends on your opponents' lands",
    r"chosen color|circled colors|color chosen": "one color is chosen for good",
    r"doesn't untap|depletion counter|return \S+ to its owner's hand|gains control": "not usable every turn",
}
_ENTRY_CATCHES = {
    r"pay \d life\. If you don't, (?:it|~) enters tapped": f"{TAPPED} unless you pay life",
    r"~ enters tapped unless|If [^.]*, (?:it|~) enters tapped": "may enter tapped",
    r"~ enters tapped|~ enter tapped as a copy": TAPPED,
}
_OTHER_CATCHES = {
    r"When ~ enters, (?:return an? [^.]*|sacrifice (?:a|two) lands?)|If ~ would enter, sacrifice|"
    r"sacrifice (?:it|~) unless you (?:return|sacrifice)": "costs you another land",
    r"sacrifice (?:it|~) unless you (?:pay|tap)|Cumulative upkeep": "must be paid for",
    r"~ doesn't untap during your untap step|Phasing": "not usable every turn",
    r"you play another land, sacrifice ~|sacrifice ~\.$|This Saga": "may not stay in play",
}


@dataclass(frozen=True)
class Search:
    """What a fetchland may find."""

    kinds: frozenset[str]
    """Land types, any of which will do. Empty for any land."""
    basic: bool = False

    def finds(self, types: set[str]) -> bool:
        """Whether it finds a card with these types."""
        return "Land" in types and (not self.basic or "Basic" in types) and (not self.kinds or bool(self.kinds & types))


@dataclass
class LandText:
    """A land apart from any deck."""

    colors: set[str] = field(default_factory=set)
    snow: bool = False
    searches: list[Search] = field(default_factory=list)
    borrows: list[Search] = field(default_factory=list)
    """It makes what these other lands of yours make."""
    follows_commander: bool = False
    caveats: list[str] = field(default_factory=list)


def read_land(card: Printed) -> LandText:
    """The text is read first: `produced_mana` is missing from old data, and counts Treasures and backs."""
    land = LandText()
    for face in card.land_faces:
        _read_face(face, land)
    if not (land.colors or land.searches or land.borrows or land.follows_commander) and card.produced:
        land.colors = set(card.produced) & set("WUBRGC")
        if any(face.text for face in card.land_faces):
            land.caveats.append("has a condition")
    if len(card.land_faces) > 1:
        land.caveats.append("one side is chosen for good")
    elif card.layout != "adventure" and "Land" not in card.faces[0].types:
        land.caveats.append("counted as a land, though you may cast it")
    return land


def _read_face(face: Face, land: LandText) -> None:
    text = _plain_text(face)
    land.snow |= "Snow" in face.types
    land.colors |= {color for kind, color in BASIC_TYPES.items() if kind in face.types}
    land.colors |= {color for kind, color in BASIC_TYPES.items() if f"Each land is a {kind}" in text}
    land.caveats += _catches(_ENTRY_CATCHES, text)[:1]
    if "Creature" in face.types:
        land.caveats.append("cannot tap on the turn it enters")
    if "~ is the chosen type" in text:
        land.colors |= set(FIVE_COLORS)
        land.caveats.append("one color is chosen for good")
    if "as a copy of any land" in text:
        land.borrows.append(Search(frozenset()))
        land.caveats.append("needs a land to copy")
    abilities = [(line, *_mana_ability(line)) for line in text.split("\n")]
    # Plain abilities first: a catch matters only where it is the price of a new color.
    for line, colors, caveats in sorted(abilities, key=lambda ability: len(ability[2])):
        if _price(line) > _DEAREST_ABILITY:
            continue
        if "commander's color identity" in line:
            land.follows_commander = True
        elif match := _BORROWED.search(line):
            land.borrows.append(Search(frozenset({match[1]} - {"land"})))
            caveats = ["needs another land of that color"]
        elif not colors <= land.colors:
            land.colors |= colors
        else:
            _read_search(line, land)
            continue
        land.caveats += caveats
    land.caveats += _catches(_OTHER_CATCHES, text)


def _plain_text(face: Face) -> str:
    """The text with "~" for the land itself, in today's wording, without reminders."""
    text = face.text.replace("enters the battlefield", "enters").replace("enter the battlefield", "enter")
    for name in filter(None, (face.name, face.name.partition(",")[0], "This land", "this land")):
        if "Basic" not in face.types:
            text = text.replace(name, "~")
    # Landcycling explains itself only in its reminder.
    lines = [line if "andcycling" in line else _REMINDER.sub("", line) for line in text.split("\n")]
    return "\n".join(lines)


def _cost(line: str) -> str:
    before, colon, _ = line.partition(":")
    return before.rpartition('"')[2].rpartition("(")[2] if colon else ""


def _price(line: str) -> int:
    """The mana that an ability costs."""
    return parse_cost("".join(re.findall(r"\{[\dWUBRGCS/]+\}", _cost(line)))).value


def _mana_ability(line: str) -> tuple[set[str], list[str]]:
    """The colors that a line adds, and its catches."""
    if '"' in line and not re.search(r'(?:(?<!graveyard, )lands you control have|This Saga gains) "', line):
        line = line.partition('"')[0]  # the ability of a token or of other lands
    added = " ".join(re.findall(r"\b[Aa]dd ([^.]*)", line))
    colors = set(re.findall(r"\{([WUBRGC])\}", added))
    if _ANY_COLOR.search(added):
        colors |= set(FIVE_COLORS)
    # "Add {C}. If …, add {C}{C} instead" makes its one mana whatever happens.
    caveats = _catches(_CATCHES, line.partition(". If")[0] if colors == {"C"} else line)
    if _price(line):
        caveats.append("needs other mana to make some colors")
    if re.search(r"Sacrifice|Remove|Tap an|Exile|\{E\}", _cost(line)):
        caveats.append("some colors have an extra cost")
    if line.startswith("When"):
        caveats.append("some colors come only once")
    return colors, caveats


def _read_search(line: str, land: LandText) -> None:
    match = _SEARCH.search(line)
    # Flagstones of Trokair and Field of Ruin search, but not at their owner's whim.
    if not match or "Destroy" in line or not (_cost(line) or line.startswith("When ~ enters")):
        return
    if kinds := set(_LAND_WORDS.findall(match[1])):
        land.searches.append(Search(frozenset(kinds - {"land"}), "basic" in match[1]))
        if "onto the battlefield tapped" in line:
            land.caveats.append(f"the land that it finds {TAPPED}")
        if _price(line):
            land.caveats.append("costs mana to search")


def _catches(catches: dict[str, str], text: str) -> list[str]:
    return [caveat for pattern, caveat in catches.items() if re.search(pattern, text, re.M)]
