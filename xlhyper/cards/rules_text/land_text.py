"""Reading a land's rules text: the ways to play it, what it searches for, and its caveats."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from xlhyper.cards import caveats
from xlhyper.cards.caveats import Caveat
from xlhyper.cards.facts import CHOSEN, LandFacts, Search, sign_of
from xlhyper.cards.printed import Printed, Side
from xlhyper.cards.rules_text.abilities import URZAS_LANDS, Ability, as_snow, plain_mana, read_abilities, with_snow
from xlhyper.cards.rules_text.land_colors import basic_types, read_land_colors
from xlhyper.cards.rules_text.land_entry import read_entry
from xlhyper.cards.rules_text.land_terms import with_terms
from xlhyper.cards.rules_text.searches import read_search
from xlhyper.cards.rules_text.wording import cost_of, plain_text
from xlhyper.odds.mana.costs import FIVE_COLORS, HUGE, Signs
from xlhyper.odds.mana.sources import LAND_DROP, LAND_TYPES, SORTS, Face, Toll
from xlhyper.odds.mana.ways import ANY_LAND, NO_COLORS, Mana, Way, makes

_CAVEATS = {
    r'(?:^As long as.*)lands you control have "\{T\}: Add': caveats.CHANGES_LANDS,
    r"begin the game with ~": caveats.MAKES_MORE,
    r"[Cc]reate [^.]*(?:Treasure|Eldrazi S|Powerstone)": caveats.TOKENS,
    r"put a land card from your hand|Put ~ from your hand onto": caveats.EXTRA_LANDS,
    r"If you do, untap that land": caveats.MAY_BE_UNTAPPED,
    r"as a copy of any land card|becomes a copy of target land": caveats.CONDITIONAL,
    r"^Transmute": caveats.SEARCH,
    r"doesn't untap during your untap step\.": caveats.USED_ONCE,
}
_TAPS = re.compile(r"[^:]*\{T\}[^:]*:(?: Choose a color\.)?$")
_COMES_AND_GOES = re.compile("^(?:Phasing|Cumulative upkeep)", re.M)
_AFTER_A_DROP = re.compile(r"Add \{(.)\}\. If you played a land this turn, add \{(.)\} instead")
_IMPRINT = re.compile(
    r"you may exile a colorless card with mana value 7 or greater from your hand\.\n.*"
    r"If a card is exiled with ~, add ((?:\{C\})+) instead"
)
_TRIBES = re.compile(r"^As ~ enters, choose ((?:[A-Z]\w+, )+or [A-Z]\w+)\.", re.M)
_PERMANENTS = {"Artifact", "Creature", "Enchantment"}
_OTHER_ABILITY = re.compile(
    r"^[^(\n]*: (?!Add |Search )|^Channel|opponents|no maximum hand size"
    r"|^(?:When|At the)[^(\n]*\b(?:target(?! opponent)|create|look at)\b"  # as Bojuka Bog
    r"|mana only to activate",  # as Sunken Citadel, which pays for other lands' abilities
    re.MULTILINE,
)
_GIFT = re.compile(r"\b(?:[Ss]cry|surveil|[Yy]ou gain \d|deals \d damage to target)|[Cc]ycling")
_LIFE = re.compile(r"(?:[Pp]ay|you lose|additional) \d life|deals \d damage to you")

_Faces = tuple[list[Face], list[Caveat]]


def read_land(card: Printed) -> LandFacts:
    """The facts of a card that has `land_faces`."""
    sides = [_read_side(face) for face in card.land_faces]
    colors = read_land_colors(card)
    faces = [face for side in sides for face in side.faces]
    if not any(face.text for face in card.land_faces) and not faces[0].mana and card.produced:  # trimmed data
        faces = [Face((colors.own,))]
    text = "\n".join(map(plain_text, card.land_faces))
    tribes = _TRIBES.search(text)
    return LandFacts(
        tuple(faces),
        tuple(search for side in sides for search in side.searches),
        sides[0].bond,
        tuple(caveat for side in sides for caveat in side.caveats),
        colors,
        does_more=any(_OTHER_ABILITY.search(face.text) or face.types & _PERMANENTS for face in card.land_faces),
        tribes=frozenset(map(str.lower, re.findall(r"[A-Z]\w+", tribes[1] if tribes else ""))),
        has_a_gift=bool(_GIFT.search(text)),
        costs_life=bool(_LIFE.search(text)),
    )


def _read_side(side: Side) -> LandFacts:
    text = plain_text(side)
    entry = read_entry(text)
    plain = with_terms(entry.face, side, text)
    if "Creature" in side.types:  # it cannot tap at once
        plain = plain._replace(tapped=True)
    types = frozenset({CHOSEN}) if "~ is the chosen type" in text else basic_types(side)
    faces, its_caveats = _special_faces(plain, text) or _ways_to_tap(plain, _abilities(side, types, text), text)
    if types or "Basic" in side.types:
        faces = _with_types(faces, types, "Basic" in side.types)
    sorts = _sorts(side.types) | frozenset(LAND_TYPES if "is every nonbasic land type" in text else ())
    spreads = "Each land is a" in text and bool(types)
    faces = [face._replace(mana=with_snow(face.mana, side), ways=as_snow(face.ways, side)) for face in faces]
    faces = [face._replace(sorts=sorts, spreads=spreads) for face in faces]
    searches, of_searches = _searches(text)
    if entry.caveat:
        its_caveats.append(entry.caveat)
    its_caveats += of_searches + caveats.found_in(text, _CAVEATS)
    return LandFacts(tuple(faces), searches, entry.bond, tuple(its_caveats))


def _sorts(types: Iterable[str]) -> Signs:
    return frozenset(map(sign_of, types)).intersection(SORTS)


def _abilities(side: Side, types: frozenset[str], text: str) -> list[Ability]:
    """The mana abilities of a land's text, after any that comes with its land types."""
    abilities = read_abilities(side, text)
    return [Ability("{T}:", Way((types,))), *abilities] if types else abilities


def _special_faces(plain: Face, text: str) -> _Faces | None:
    """The faces of a land that copies another, or whose one ability goes on to say "instead"."""
    colorless = frozenset("C")
    if "as a copy of any land on the battlefield" in text:
        return [_copying(plain, letter) for letter in FIVE_COLORS + "C"], [caveats.COPIES_A_LAND]
    if urzas := URZAS_LANDS.search(text):
        other_two = (_sorts([urzas[1]]), _sorts([urzas[2]]))
        way = Way((colorless,) * urzas[3].count("C"), beside=other_two)
        return [plain._replace(mana=(colorless,), ways=(way,))], []
    if match := _AFTER_A_DROP.search(text):
        usual = (frozenset(match[1]),)
        after = (frozenset(match[2]),)
        ways = (Way(after, beside=(frozenset({LAND_DROP}),)), Way(after, new=True))
        return [plain._replace(mana=usual, ways=ways)], []
    if match := _IMPRINT.search(text):
        toll = Toll(exiles=(frozenset({"colorless", HUGE}),))
        imprinted = plain._replace(mana=(colorless,) * match[1].count("C"), toll=toll)
        return [plain._replace(mana=(colorless,)), imprinted], []
    return None


def _copying(plain: Face, letter: str) -> Face:
    """The land as a copy of one that makes this mana. With none to copy, it is as good as lost."""
    return plain._replace(ways=(Way((frozenset(letter),), borrowed=True),), needs=frozenset({makes(ANY_LAND, letter)}))


def _ways_to_tap(plain: Face, abilities: Sequence[Ability], text: str) -> _Faces:
    """The face with what it always makes, and with its other ways."""
    abilities = [_as_a_land_uses_it(ability, text) for ability in abilities]
    always = [ability for ability in abilities if ability.is_plain and _taps(ability)]
    mana, its_caveats = plain_mana(always)
    face = plain._replace(mana=mana)
    for ability in abilities:
        if ability in always or ability.adds_nothing_to(mana):
            continue
        if with_it := _with_another_way(face, ability):
            face = with_it
            its_caveats += ability.caveats
        else:
            its_caveats.append(ability.why_uncounted)
    return [face], its_caveats


def _as_a_land_uses_it(ability: Ability, text: str) -> Ability:
    """The ability with the limits that the rest of the land's text puts on it."""
    way = ability.way
    if _COMES_AND_GOES.search(text):
        return replace(ability, can_be_counted=False)
    if "~ doesn't untap during your untap step." in text:
        return replace(ability, way=way._replace(uses=1))
    if ability.uses_it_up or caveats.USED_ONCE in ability.caveats:  # it is not there to tap on the next turn
        return replace(ability, way=way._replace(uses=1, sacrifices=True))
    return replace(ability, way=way._replace(sacrifices=bool(way.uses) and "counters on ~, sacrifice it" in text))


def _taps(ability: Ability) -> bool:
    return bool(_TAPS.match(ability.lead)) and not ability.lead.startswith("As long as")


def _with_another_way(face: Face, ability: Ability) -> Face | None:
    """The face with an ability that is not always open, unless the figures cannot tell when it is."""
    way = ability.way
    when_new = Way((way.colors.union(*face.mana),), new=True)
    if ability.lead == "When ~ enters," and ability.is_plain and face.tapped:  # that mana makes up for being tapped
        return face._replace(tapped=False, ways=(*face.ways, Way(way.mana, new=True)))
    if not (_taps(ability) and way.mana):
        return None
    if ability.condition.endswith("entered this turn or if you control a basic land"):
        return face._replace(ways=(*face.ways, Way(way.mana, (frozenset({"basic"}),)), when_new))
    if ability.condition.endswith("if ~ entered this turn"):
        return face._replace(ways=(*face.ways, when_new))
    if not ability.can_be_counted:
        return None
    if _is_a_verge(face.mana, way):
        return face._replace(verge=way.beside[0])
    return face._replace(ways=(*face.ways, way))


def _is_a_verge(always: Mana, way: Way) -> bool:
    colors = way.colors.union(*always)
    return len(always) == 1 and len(colors) == 2 and way == Way(way.mana, (colors,))


def _with_types(faces: list[Face], types: frozenset[str], basic: bool) -> list[Face]:
    """The faces with these basic land types.

    The word `typed` gives a type for each color, so a Forest that also makes white is played as one or the other.
    """
    first = faces[0]
    if NO_COLORS.union(*first.mana, first.verge) - {"C"} == types:
        return [first._replace(types=types, basic=basic), *faces[1:]]
    return [first._replace(mana=(types,), types=types), *faces] if types and first.mana else faces


def _searches(text: str) -> tuple[tuple[Search, ...], list[Caveat]]:
    """The searches that a land's owner can make at will, and their caveats."""
    searches = []
    its_caveats = []
    for line in text.split("\n"):
        search = read_search(line)
        cost = cost_of(line)
        if not (search and search.into_play + search.to_hand and (cost or line.startswith("When ~ enters"))):
            continue
        searches.append(search)
        if "Destroy" in line:
            its_caveats.append(caveats.OPPONENTS_LAND)
        if cost and not re.search("(?:Sacrifice|Discard) ~", cost):  # it can be used again
            its_caveats.append(caveats.FINDS_MORE)
    return tuple(searches), its_caveats
