"""Rules text in one wording, and the parts of a line of it."""

import re

from xlhyper.cards.printed import CARD_TYPES, Side
from xlhyper.odds.mana.costs import COLOR_NAMES, FETCHLAND, PrintedCost, parse_cost
from xlhyper.odds.mana.ways import SpellKinds

NUMBERS = {"a": 1, "an": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7}
NUMBER = f"(?:{'|'.join(NUMBERS)})"
MANA = r"((?:\{[\dWUBRGCXP/]+\})+)"
GRAVEYARD_FILLERS: SpellKinds = tuple(frozenset({kind}) for kind in ("instant", "sorcery", FETCHLAND))
NEEDS_A_TARGET = re.compile(r"(?<!up to one )(?<!up to two )\b[Tt]arget (?!player|opponent)|^Enchant (?!land)", re.M)
NEEDS_A_CARD = re.compile(
    r"As an additional cost to cast this spell, (?!you may)|"
    r"If ~ would enter|When ~ enters, (?:sacrifice|return \w+ lands? you)|Cast this spell only"
)
# A permanent that does not stay, or that takes back what it gives.
HAS_A_DRAWBACK = re.compile(
    r"^(?:Cumulative upkeep|Echo|Vanishing|Fading|You can't cast)|sacrifice ~ unless|upkeep, sacrifice ~|"
    r"end step, return a land",
    re.M,
)
IN_STAGES = re.compile("^(?:STATION|LEVEL|.*: Level 2)", re.M)

_TRAITS = {*map(str.lower, CARD_TYPES), *COLOR_NAMES.values(), "legendary", "snow"}
_TRAITS |= {"colorless", "monocolored", "multicolored", "noncreature", "historic", "permanent"}
_REMINDER = re.compile(r" ?\([^()]*\)")
_ITSELF = re.compile(r"\b[Tt]his (?:land|artifact|creature|enchantment|Aura|Equipment|Vehicle|permanent|card)\b")
# Such as Landfall. A Saga's chapter is not one, and nor are those three, which are conditions.
_ABILITY_WORD = re.compile(r"^(?!Max speed|Solved|Exhaust)[A-Z][a-z][\w' -]* — (?=.)", re.M)
# An ability in quotes that the card itself gets too.
_OWN_QUOTE = re.compile(r'(?:(?<!graveyard, )lands you control have|This Saga gains) "')


def plain_text(face: Side) -> str:
    """The text with "~" for the card itself, in today's wording, without reminders."""
    text = face.text.replace("enters the battlefield", "enters").replace("enter the battlefield", "enter")
    if "Basic" not in face.types:
        for name in (face.name, face.name.partition(",")[0]):
            if name and name in text:
                text = re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", "~", text)
    # Landcycling explains itself only in its reminder.
    lines = [line if re.search(r"\wcycling", line) else _REMINDER.sub("", line) for line in text.split("\n")]
    return _ABILITY_WORD.sub("", _ITSELF.sub("~", "\n".join(lines)))


def own_part(line: str) -> str:
    """The line without an ability that it gives to a token or to other cards."""
    return line if _OWN_QUOTE.search(line) else line.partition('"')[0]


def cost_of(line: str) -> str:
    """All that stands before an ability's colon."""
    before, colon, _ = line.partition(":")
    return before.rpartition('"')[2].rpartition("(")[2] if colon else ""


def price_of(line: str) -> PrintedCost:
    """The mana that an ability costs."""
    return parse_cost("".join(re.findall(r"\{(?:\d{1,2}|[WUBRGCS]|[WUBRG]/[WUBRG])\}", cost_of(line))))


def kinds_named(words: str) -> SpellKinds | None:
    """The kinds of card in "instant and sorcery" or "colorless Eldrazi". None if no card's traits can say that."""
    kinds = [part.split() for part in re.split(r",? (?:and/or|and|or) |, ", words)]
    kinds = [[word for word in kind if word not in ("a", "an", "spell", "spells", "card", "cards")] for kind in kinds]
    if not all(word.lower() in _TRAITS or (word.istitle() and word.isalpha()) for kind in kinds for word in kind):
        return None
    return tuple(frozenset(map(str.lower, kind)) for kind in kinds if kind)
