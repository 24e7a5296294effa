"""Reading a land's rules text: the ways to play it, what it searches for, and its catches."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from xlhyper.cards import caveats
from xlhyper.cards.caveats import Caveat
from xlhyper.cards.facts import ANY, BORROWED, CHOSEN, LandFacts, Search
from xlhyper.cards.printed import Printed, Side
from xlhyper.cards.rules_text.abilities import (
    URZAS_LANDS,
    Ability,
    best_of,
    read_abilities,
    ways_of,
    why_uncounted,
    with_snow,
)
from xlhyper.cards.rules_text.land_colors import basic_types, land_searches, read_land_colors
from xlhyper.cards.rules_text.land_entry import read_entry
from xlhyper.cards.rules_text.searches import read_search
from xlhyper.cards.rules_text.wording import NUMBER, NUMBERS, plain_text
from xlhyper.odds.mana.sources import SORTS, Face, Mana, Signs, Way

_CATCHES = {
    r"sacrifice (?:it|~) unless you (?:pay|tap)|Cumulative upkeep": caveats.MUST_BE_PAID_FOR,
    r"~ doesn't untap during your untap step|Phasing": caveats.NOT_EVERY_TURN,
    r"(?:you play another land|you control no \w+), sacrifice ~|This Saga": caveats.MAY_NOT_STAY,
    r'[Ll]ands you control (?:have "\{T\}: Add|enter untapped)': caveats.CHANGES_LANDS,
    r"begin the game with ~": caveats.MAKES_MORE,
    r"[Cc]reate [^.]*(?:Treasure|Eldrazi S|Powerstone)": caveats.TOKENS,
    r"spells you cast cost \S+ less": caveats.DISCOUNT,
    r"put a land card from your hand": caveats.EXTRA_LANDS,
}
_LANDS_LOST = re.compile(
    rf"(?:When ~ enters, |If ~ would enter, )(?:sacrifice (?:it|~) unless you )?(return|sacrifice) ({NUMBER}) "
)
_TAPS = re.compile(r"[^:]*\{T\}[^:]*:(?: Choose a color\.)?$")
_PERMANENTS = {"Artifact", "Creature", "Enchantment"}
_OTHER_ABILITY = re.compile(r"^[^(\n]*: (?!Add |Search )|^Channel|opponents", re.MULTILINE)
_GIFT = re.compile(r"\b(?:[Ss]cry|surveil|[Yy]ou gain \d|deals \d damage to target)|[Cc]ycling")
_LIFE = re.compile(r"(?:[Pp]ay|you lose|additional) \d life|deals \d damage to you")


def read_land(card: Printed) -> LandFacts:
    """For a card with `land_faces`."""
    sides, colors = [_read_side(face) for face in card.land_faces], read_land_colors(card)
    faces = [face for side in sides for face in side.faces]
    found = [caveat for side in sides for caveat in side.caveats]
    if not any(face.text for face in card.land_faces) and not faces[0].mana and card.produced:  # trimmed data
        faces = [Face((colors.own,))]
    if "Land" not in card.faces[0].types:
        found.append(caveats.ALSO_A_SPELL)
    searches = tuple(search for side in sides for search in side.searches)
    does_more = any(_OTHER_ABILITY.search(face.text) or face.types & _PERMANENTS for face in card.land_faces)
    if card.name == "River of Tears":  # no pattern reads it as it is played
        faces, found = [Face((frozenset("UB"),), ways=(Way((frozenset("B"),), new=True),))], [caveats.NEEDS_A_DROP]
    facts = LandFacts(tuple(faces), searches, sides[0].bond, tuple(found), colors, does_more, sides[0].in_company)
    text = "\n".join(map(plain_text, card.land_faces))
    return replace(facts, has_a_gift=bool(_GIFT.search(text)), costs_life=bool(_LIFE.search(text)))


def _read_side(side: Side) -> LandFacts:
    text = plain_text(side)
    entry = read_entry(text)
    abilities = read_abilities(side, text)
    # A creature cannot tap at once. A land that adds mana as it enters makes up for being tapped.
    at_once = any(ability.lead == "When ~ enters," for ability in abilities)
    plain = entry.face._replace(tapped=(entry.face.tapped and not at_once) or "Creature" in side.types)
    types = frozenset({CHOSEN}) if "~ is the chosen type" in text else basic_types(side)
    faces, found = _ways_to_tap(plain, _implied(types, text) + abilities, side)
    if urzas := URZAS_LANDS.search(text):
        way = Way((frozenset("C"),) * urzas[3].count("C"), (_sorts([urzas[1]]), _sorts([urzas[2]])))
        faces = [face._replace(ways=(way,)) for face in faces]
    if re.search(r"When ~ enters, (?:sacrifice it unless you )?return a (?:non-Lair )?land you control", text):
        faces = [face._replace(bounce=True) for face in faces]
    elif lost := _LANDS_LOST.search(text):
        faces, caveat = _less_lands(faces, NUMBERS[lost[2]], returned=lost[1] == "return")
        found = [*(each for each in found if each != caveats.ONE_COLOR), caveat]
    if types or "Basic" in side.types:
        faces = _with_types(faces, types, "Basic" in side.types)
    sorts = frozenset(SORTS) if "is every nonbasic land type" in text else _sorts(side.types)
    spreads = "Each land is a" in text and bool(types)
    faces = [face._replace(mana=with_snow(face.mana, side), sorts=sorts, spreads=spreads) for face in faces]
    helped = (ability for ability in abilities if _is_usable(ability) and not ability.price and len(ability.mana) == 1)
    in_company = [
        (each.company, faces[0]._replace(mana=(faces[0].colors | each.colors,))) for each in helped if each.company
    ]
    searches, of_searches = _searches(text, plain.tapped, makes_mana=any(face.mana for face in faces))
    found += [*filter(None, [entry.caveat]), *of_searches, *caveats.found_in(text, _CATCHES)]
    return LandFacts(tuple(faces), searches, entry.bond, tuple(found), in_company=next(iter(in_company), None))


def _sorts(types: Iterable[str]) -> Signs:
    return frozenset(kind.lower().removeprefix("power-") for kind in types).intersection(SORTS)


def _implied(types: frozenset[str], text: str) -> list[Ability]:
    """The ability that comes with its land types, or with the land that it copies."""
    if "as a copy of any land on the battlefield" in text:
        return [Ability((frozenset({BORROWED}),), "{T}:", 0, False, "", False, ())]
    return [Ability((types,), "{T}:", 0, False, "", False, ())] if types else []


def _ways_to_tap(plain: Face, abilities: list[Ability], side: Side) -> tuple[list[Face], list[Caveat]]:
    """A face for what it always makes, and one more for each ability that needs other lands."""
    usable = [ability for ability in abilities if _is_usable(ability)]
    always = [ability for ability in usable if not (ability.price or ability.condition or ability.uses_it_up)]
    always = [ability for ability in always if not (ability.way or ability.company)]
    mana, found = best_of([ability for ability in always if ability.mana])
    faces = [plain._replace(mana=mana)] if mana else []
    ways: list[Way] = []
    if caveats.GROWS in found and any(ability.grows and ability.mana for ability in always):
        found = [caveats.LAND_SET if caveat == caveats.GROWS else caveat for caveat in found]  # Cloudpost
    for ability in abilities:
        if ability in always and ability.mana:
            continue
        if ability in usable and (more := _other_ways(mana, ability, side)):
            ways += more
            found += ability.caveats
            continue
        way = _beside_lands(plain, mana, ability) if ability in usable else None
        if way is None and not mana and ability in always and ability.grows and ability.lead == "{T}:":
            # Gaea's Cradle has nothing to count on the first turn.
            colors = ANY.intersection(re.findall(r"Add \{(.)\} for each", side.text))
            way = (plain._replace(mana=(colors,), slow=1), caveats.GROWS) if colors else None
        if way is None:
            found.append(why_uncounted(ability))
            continue
        face, caveat = way
        faces = [face] if face.verge else [*faces, face]
        found += [*ability.caveats, *filter(None, [caveat])]
    first, *others = faces or [plain]
    return [first._replace(ways=tuple(ways)), *others], found


def _other_ways(always: Mana, ability: Ability, side: Side) -> Sequence[Way]:
    """Those of an ability that other lands, or the kind of spell, switch on. A verge has a word of its own."""
    if not ability.mana or ability.uses_it_up or ability.price or _is_a_verge(always, ability):
        return ()
    if ability.condition.endswith("entered this turn or if you control a basic land"):
        return Way(ability.mana, (frozenset({"basic"}),)), Way((ability.colors.union(*always),), new=True)
    return ways_of([ability], side)


def _is_a_verge(always: Mana, ability: Ability) -> bool:
    colors = ability.colors.union(*always)
    return len(always) == 1 and len(colors) == 2 and ability.way == Way(ability.mana, (colors,))


def _is_usable(ability: Ability) -> bool:
    return bool(_TAPS.match(ability.lead)) and not ability.extra_cost and not ability.lead.startswith("As long as")


def _beside_lands(plain: Face, always: Mana, ability: Ability) -> tuple[Face, Caveat | None] | None:
    """An ability that other lands switch on, in the nearest words that there are."""
    if not ability.mana or ability.uses_it_up or len(always) > 1:
        return None
    colors = ability.colors.union(*always)
    if ability.price:
        filters = ability.price == ability.gain == 1 and not ability.condition and (colors,) != always
        return (plain._replace(mana=(colors,), slow=max(plain.slow, 1)), caveats.FILTERS) if filters else None
    if _is_a_verge(always, ability):
        return plain._replace(mana=always, verge=colors), None
    if not always and (match := re.search(f"you control ({NUMBER}) or more lands", ability.condition)):
        # A tapped land works from the next turn, so its full mana would come far too early.
        return plain._replace(mana=(colors,), slow=NUMBERS[match[1]] - 1), caveats.LATE_LAND
    return None


def _less_lands(faces: list[Face], lost: int, returned: bool) -> tuple[list[Face], Caveat]:
    """A bounce land makes two mana and costs a land, which comes to one mana."""
    bounces = returned and len(faces[0].mana) > lost
    net = [face._replace(mana=(face.colors,) * max(1, len(face.mana) - lost)) if face.mana else face for face in faces]
    return net, caveats.BOUNCES if bounces else caveats.COSTS_A_LAND


def _with_types(faces: list[Face], types: frozenset[str], basic: bool) -> list[Face]:
    """The word `typed` gives a type for each color, so a Forest that also makes white is one or the other."""
    first = faces[0]
    if Face(first.mana, verge=first.verge).colors - {"C"} == types:
        return [first._replace(types=types, basic=basic), *faces[1:]]
    return [first._replace(mana=(types,), types=types), *faces] if types else faces


def _searches(text: str, tapped: bool, makes_mana: bool) -> tuple[tuple[Search, ...], list[Caveat]]:
    """A search that costs one mana sets you back about as far as a tapped land does. A dearer one is left out."""
    counted = [search for search in land_searches(text) if search.price <= 1 or not makes_mana]
    found = [caveats.PAID_SEARCH for search in counted if search.price]
    if not counted and any(read_search(line) and "estroy" not in line and ":" in line for line in text.split("\n")):
        found.append(caveats.SEARCH)
    return tuple(replace(search, tapped=search.tapped or tapped or search.price > 0) for search in counted), found
