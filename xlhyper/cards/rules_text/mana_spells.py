"""Reading a spell that makes mana: a rock, a mana creature, a land aura or a ritual."""

import re
from collections import defaultdict
from collections.abc import Sequence

from xlhyper.cards import caveats
from xlhyper.cards.facts import ANY, BORROWED, CHOSEN, FREE, SpellFacts
from xlhyper.cards.printed import BASIC_TYPES, Side
from xlhyper.cards.rules_text.abilities import Ability, as_snow, plain_mana, read_abilities, with_snow
from xlhyper.cards.rules_text.land_entry import types_named
from xlhyper.cards.rules_text.wording import HAS_A_DRAWBACK, IN_STAGES, NEEDS_A_CARD, NEEDS_A_TARGET
from xlhyper.odds.mana.costs import parse_cost
from xlhyper.odds.mana.spells import Creature, Mox, Ritual, Rock, Spell, Treasures
from xlhyper.odds.mana.ways import Mana, Way

_TYPE = "|".join(BASIC_TYPES)
_ENCHANTED_LAND = re.compile(rf"Whenever enchanted (land|{_TYPE}) is tapped for mana, its controller")
_UNTAPS_A_LAND = re.compile(rf"^\{{T\}}: Untap (?:another )?target (land|permanent|{_TYPE})\.$", re.M)
_KICKED_FOR_MANA = re.compile(r"^Multikicker (\{\d\})\n.*each time it was kicked\.\n\{T\}: Add \{C\} for each charge")
_SUNBURST = re.compile(r"^Sunburst\nRemove a charge counter from ~: Add one mana of any color")

# How the mana comes. A card that has it in several ways is counted by the first.
_TAPS, _AURA, _RITUAL, _FROM_HAND, _SAVED = range(5)


def read_mana_spell(face: Side, text: str) -> SpellFacts | None:
    """The mana that a spell makes, from its plain text, or None if it makes none that can be counted."""
    facts = _mox(text) or _with_counters(text)
    if facts:
        return facts
    if NEEDS_A_CARD.search(text) or IN_STAGES.search(text) or HAS_A_DRAWBACK.search(text):
        return None
    untaps = _UNTAPS_A_LAND.search(text) if "Creature" in face.types else None
    if untaps:
        colors = frozenset({BASIC_TYPES.get(untaps[1], BORROWED)})
        way = Way((colors,), borrowed=True) if BORROWED in colors else Way((colors,), (colors,))
        return SpellFacts(Creature(FREE, (), (way,)))
    abilities = read_abilities(face, text)
    if re.search(r"enters, earthbend \d\.\nWhenever you tap a creature for mana, add an additional", text):
        # The land that it animates is such a creature.
        return SpellFacts(Rock(FREE, abilities[0].way.mana, tapped=True), caveats=(caveats.MAKES_MORE,))
    return _by_its_abilities(abilities, face, text)


def _mox(text: str) -> SpellFacts | None:
    if re.search(r"you may exile a nonartifact, nonland card from your hand\.\n\{T\}: Add one mana of any of", text):
        return SpellFacts(Mox(FREE, (ANY,), "card"))
    if re.search(r"would enter, you may discard a land card instead.*\n\{T\}: Add one mana of any color", text):
        return SpellFacts(Mox(FREE, (ANY,), "land"))
    return None


def _with_counters(text: str) -> SpellFacts | None:
    """A spell whose mana grows with what was paid for it. It is counted at the least."""
    if kicker := _KICKED_FOR_MANA.search(text):
        rock = Rock(parse_cost(kicker[1]).paid, (frozenset("C"),))
        return SpellFacts(rock, is_cast=False, caveats=(caveats.MAKES_MORE,))
    if _SUNBURST.search(text):  # only the first counter is sure, as both mana may be of one color
        return SpellFacts(Treasures(FREE, ((ANY,),)), caveats=(caveats.MAKES_MORE,))
    return None


def _by_its_abilities(abilities: Sequence[Ability], face: Side, text: str) -> SpellFacts | None:
    by_kind = defaultdict(list)
    for ability in abilities:
        kind = _kind(ability, text) if ability.can_be_counted else None
        if kind is not None:
            by_kind[kind].append(ability)
    if not by_kind:
        return None
    kind = min(by_kind)
    counted = by_kind[kind]
    plain = [ability for ability in counted if ability.is_plain and CHOSEN not in ability.way.colors]
    mana, its_caveats = plain_mana(plain)
    others = [ability for ability in counted if ability not in plain and not ability.adds_nothing_to(mana)]
    its_caveats += [caveat for ability in others for caveat in ability.caveats]
    left_out = [ability for ability in abilities if ability not in counted]
    its_caveats += [ability.why_uncounted for ability in left_out if kind != _TAPS or not ability.adds_nothing_to(mana)]
    ways = as_snow([_with_a_named_color(ability.way) for ability in others], face)
    waits = "~ enters tapped" in text
    taps_as_a_creature = "Creature" in face.types and any("{T}" in ability.lead for ability in counted)
    is_summoning_sick = taps_as_a_creature and not re.search(r"^(?:\w+, )*[Hh]aste\b", text, re.M)

    mana = with_snow(mana, face)
    if kind == _TAPS:
        its_caveats += caveats.found_in(text, {": Untap ~": caveats.MAKES_MORE})
        spell: Spell = Creature(FREE, mana, ways) if is_summoning_sick else Rock(FREE, mana, waits, ways)
    elif kind == _AURA:
        its_caveats.append(caveats.FROM_NEXT_TURN)
        spell = _aura(mana, ways, text)
    elif kind == _SAVED:
        its_caveats += caveats.found_in(
            text, {r"Sacrifice ~: Add.* Draw a|graveyard from the battlefield, draw": caveats.ALSO_DRAWS}
        )
        spell = _saved(mana, ways, face, waits or is_summoning_sick)
    else:
        spell = Ritual(FREE, mana)
    return SpellFacts(spell, is_cast=kind != _FROM_HAND, caveats=tuple(its_caveats))


def _kind(ability: Ability, text: str) -> int | None:
    """How the mana comes, or None if it hangs on something else."""
    lead = ability.lead
    if _ENCHANTED_LAND.fullmatch(lead):
        return _AURA
    if lead == "Exile ~ from your hand:":
        return _FROM_HAND if ability.is_plain else None
    if lead in ("", "When ~ enters,", "When ~ enters, if you cast it from your hand,"):
        return _RITUAL if ability.is_plain and (lead or not NEEDS_A_TARGET.search(text)) else None
    if not lead.endswith(":") or '"' in lead:
        return None
    if ability.uses_it_up or "~ doesn't untap during your untap step" in text:
        return _SAVED
    return _TAPS if "{T}" in lead or "-0/-1" in lead or ability.way.price else None


def _with_a_named_color(way: Way) -> Way:
    if CHOSEN not in way.colors:
        return way
    return way._replace(mana=(ANY,) * len(way.mana), chosen=True)


def _aura(mana: Mana, ways: tuple[Way, ...], text: str) -> Spell:
    enchants = types_named(text.partition("\n")[0])
    if not enchants:
        return Rock(FREE, mana, True, ways)
    ways = tuple(way._replace(beside=(enchants,)) for way in ways or (Way(mana),))
    return Rock(FREE, (), True, ways, enchants)


def _saved(mana: Mana, ways: tuple[Way, ...], face: Side, waits: bool) -> Spell:
    """Mana that is used once, on any turn."""
    if not mana:
        return Rock(FREE, (), waits, tuple(way._replace(uses=1) for way in ways))
    if face.cost == "{0}" and not waits:  # it can just as well wait in the hand
        return Ritual(FREE, mana)
    return Treasures(FREE, (mana,), tapped=waits)
