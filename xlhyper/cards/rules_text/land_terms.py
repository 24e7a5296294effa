"""Reading what a land costs to play, how long it stays, and what it does for other cards."""

import re

from xlhyper.cards.facts import ANY, sign_of
from xlhyper.cards.printed import BASIC_TYPES, Side
from xlhyper.cards.rules_text.land_entry import types_named
from xlhyper.cards.rules_text.wording import NUMBER, NUMBERS, kinds_named
from xlhyper.odds.mana.sources import LEGEND, SORTS, Face, Toll
from xlhyper.odds.mana.ways import ANY_LAND, NO_COLORS, LandHelp, Way

_LANDS_LOST = re.compile(
    r"(?:When ~ enters, |If ~ would enter, )(?:sacrifice (?:it|~) unless you )?(?P<how>return|sacrifice) "
    rf"(?P<lands>{NUMBER}) (?P<untapped>untapped )?(?:non-Lair )?(?P<kind>land|{'|'.join(BASIC_TYPES)})"
)
_PAID_FOR = re.compile(r"When ~ enters, sacrifice (?:it|~) unless you (?:pay \{(\d)\}|tap an untapped)")
_DISCOUNT = re.compile(r"^([\w ]+) spells you cast cost \{(\d)\} less to cast\.$", re.M)
_UNTAPS = re.compile(
    r"^(\w+)s you control enter untapped\.|^Whenever a permanent you control enters tapped, untap it", re.M
)
_ANY_COLOR = re.compile(
    r"^(?:Other )?(\w+)s you control "
    r'(?:have "\{T\}(?:, Pay \d life)?: Add one mana of any color\."|are every basic land)',
    re.M,
)


def with_terms(face: Face, side: Side, text: str) -> Face:
    """The face with the terms in a land's plain text: its toll, how long it stays, and what it does for others."""
    needs = re.search(r"if you control no (artifact|creature)s, sacrifice ~", text)
    is_legend = "Legendary" in side.types or "sacrifice each other permanent named ~" in text
    return _with_toll(face, text)._replace(
        legend=LEGEND if is_legend else "",
        saga="Saga" in side.types,
        fleeting="When you play another land, sacrifice ~" in text,
        needs=frozenset({needs[1]}) if needs else NO_COLORS,
        helps=read_help(text),
        discount=_discount(text),
    )


def _with_toll(face: Face, text: str) -> Face:
    if paid := _PAID_FOR.search(text):
        return face._replace(toll=Toll(mana=int(paid[1] or 1)))  # to tap another land is to give up its mana
    lost = _LANDS_LOST.search(text)
    if not lost:
        return face
    toll = Toll(lands=NUMBERS[lost["lands"]], types=types_named(lost["kind"]), untapped=bool(lost["untapped"]))
    if lost["how"] == "return":
        return face._replace(bounce=True, toll=None if toll == Toll(lands=1) else toll)
    return face._replace(toll=toll)


def _discount(text: str) -> Way | None:
    match = _DISCOUNT.search(text)
    kinds = kinds_named(match[1]) if match else None
    return Way((NO_COLORS,) * int(match[2]), only_for=kinds) if match and kinds else None


def read_help(text: str) -> LandHelp | None:
    """What a land or a spell always does for your lands."""
    for pattern, colors in ((_UNTAPS, NO_COLORS), (_ANY_COLOR, ANY)):
        for match in pattern.finditer(text):
            sort = sign_of(match[1] or ANY_LAND)
            if sort == ANY_LAND or (sort in SORTS and sort not in ("artifact", "creature", "enchantment")):
                return LandHelp(sort, colors)
    return None
