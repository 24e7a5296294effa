"""Reading a spell's rules text: its ramp or card draw, and what it does for mana that is not counted."""

import re
from dataclasses import replace

from xlhyper.cards import caveats
from xlhyper.cards.caveats import Caveat
from xlhyper.cards.facts import ANY, FREE, TRIBE, Search, SpellFacts
from xlhyper.cards.printed import BASIC_TYPES, Printed, Side
from xlhyper.cards.rules_text.abilities import read_abilities
from xlhyper.cards.rules_text.draw_text import read_draw
from xlhyper.cards.rules_text.land_terms import read_help
from xlhyper.cards.rules_text.mana_spells import read_mana_spell
from xlhyper.cards.rules_text.searches import read_search
from xlhyper.cards.rules_text.wording import (
    HAS_A_DRAWBACK,
    IN_STAGES,
    MANA,
    NEEDS_A_CARD,
    NEEDS_A_TARGET,
    NUMBER,
    NUMBERS,
    cost_of,
    kinds_named,
    plain_text,
)
from xlhyper.odds.mana.costs import parse_cost
from xlhyper.odds.mana.spells import (
    CardDraw,
    Creature,
    Discount,
    ExtraDrops,
    HelpsLands,
    LandSearch,
    MakesMana,
    Mox,
    Rock,
    Treasures,
)

_TYPE = "|".join(BASIC_TYPES)
_ARRIVES = re.compile(r"When (?:~ enters|you cast this spell)(?: or [\w ~]+| and when(?:ever)? [^,]+)?, (?!if )(.*)")
_COSTS_A_LAND = "As an additional cost to cast this spell, sacrifice a land."
_COSTS_A_CARD = "As an additional cost to cast this spell, discard a card."
_OR_MANA = re.compile(rf"As an additional cost to cast this spell, [^.\n]* or pay {MANA}\.")
_IF_MORE_IS_PAID = re.compile(r"(?:^| )If (?:this spell was \w+|the gift was promised), (?![^.]*instead)[^.]*\.")
_MAY_FIND_MORE = r"instead|Suspend|rather than pay|an additional \w+ card|library for an? \w+ card, an? "
_HANGS_ON = re.compile(r"\b(?:[Ii]f|unless|[Ww]hen\w*|[Ff]or each|instead|[Aa]t the beginning|[Ss]acrifice|opponent)\b")
_ALWAYS_CHEAPER = re.compile(
    r"^(?:(?P<kinds>[\w, ]*?) ?[Ss]pells(?: you cast)?(?P<tribe> of the chosen type)? cost|"
    r"Each spell you cast that's (?P<colors>[\w ]+) costs) \{(?P<less>\d)\} less to cast\.$",
    re.M,
)
_NOT_COUNTED = {
    r"(?:[Cc]reate|(?:Target|[Ee]ach) player creates) [^.]*"
    r"(?:[Tt]reasure|Gold token|Powerstone|Lander|Eldrazi (?:Spawn|Scion))": caveats.TOKENS,
    r"(?<!his spell )(?<!~ )(?<!also )\bcosts? (?:up to )?\S+ less to cast|"
    r"[Ss]pells you cast have (?:convoke|affinity|improvise|delve)": caveats.DISCOUNT,
    r"play (?:an|two|up to \w+|any number of|X) (?:additional )?lands?|"
    r"(?:[Pp]ut|[Rr]eturn) [^.]*\bland cards? [^.]*(?:onto|to) the battlefield|"
    r"^(?![^\n]*(?:[Cc]ontroller|other player))[^\n]*\bland cards?\b[^\n]*onto the battlefield": caveats.EXTRA_LANDS,
    rf"(?<!n't )[Uu]ntaps? (?!step|during)[^.]*?\b(?:land|permanent|artifact|{_TYPE})s?\b(?! creature)|"
    r": Untap (?:another )?target (?:creature|Elf)\.": caveats.UNTAPS,
    r"[Ll]ands you control (?:are every basic|enter untapped)|Each land is an? |"
    r"tapped, untap it": caveats.CHANGES_LANDS,
    r"you could mulligan": caveats.MULLIGANS,
    r"[Yy]ou may play lands from|repeat this process|enters, if that player controls more lands": caveats.MORE_LANDS,
    r"unspent (?:\w+ )?mana|produces (?:twice|three times) as much|\b[Ff]irebending": caveats.CONDITIONAL,
}
# By kind of spell, the caveat that it does not need, since that very effect is counted.
_COUNTED_BY = {
    Creature: caveats.UNTAPS,
    Treasures: caveats.TOKENS,
    Discount: caveats.DISCOUNT,
    ExtraDrops: caveats.EXTRA_LANDS,
    HelpsLands: caveats.CHANGES_LANDS,
}
_MAY_FIND_A_LAND = re.compile(
    rf"(?:[Ss]earch your|(?:[Ee]ach|[Tt]arget) player (?:may )?search(?:es)? their) library for [^.]*"
    rf"\b(?:land|{_TYPE}|Gate|Desert)\b"
)
_MAY_MATTER = re.compile(  # most cards have none of these words, and need no closer reading
    f"add|land|mana|draw|library|mulligan|less to cast|spells you cast|untap|"
    f"treasure|gold|powerstone|eldrazi|firebend|{_TYPE.lower()}"
)
_GIVES_MANA = re.compile(r'"[^"\n]*\b[Aa]dds? (?:\{|\w+ mana|that much)')


def read_spell(card: Printed, *, castable: bool = True, cheap: bool = False) -> SpellFacts:
    """What a spell does for mana.

    It is `castable` if it has a cost that can be paid, and `cheap` if that cost is low enough for card draw to count.
    """
    if not any(_MAY_MATTER.search(face.text.lower()) for face in card.faces):
        return SpellFacts()
    halves = (face for face in card.faces if card.layout == "split" and face.cost == card.printed_cost)
    face = next(halves, card.faces[0])
    text = plain_text(face)
    or_mana = _OR_MANA.search(text)
    text = _OR_MANA.sub("", text)
    readings = [
        read_mana_spell(face, text),
        _searches(face, text),
        _cycles(text),
        _treasures(face, text),
        _discount(face, text),
        _extra_drops(face, text),
        _search_on_the_side(card),
    ]
    facts = next((reading for reading in readings if reading and (castable or not reading.is_cast)), SpellFacts())
    if castable and facts.is_cast:
        facts = _with_its_help(facts, text)
    if castable and cheap and not or_mana:
        facts = _with_its_draw(facts, _draws(face, text))
    if or_mana and facts.spell and facts.is_cast:
        dearer = replace(facts.spell, cost=parse_cost(or_mana[1]).paid)
        facts = replace(facts, spell=dearer, caveats=(*facts.caveats, caveats.PAID_IN_FULL))
    return replace(facts, caveats=(*facts.caveats, *_not_counted(card, face, facts)))


def _with_its_help(facts: SpellFacts, text: str) -> SpellFacts:
    """The facts with what the spell does for your lands, once it is in play."""
    helps = read_help(text)
    if not helps or facts.search or NEEDS_A_CARD.search(text) or IN_STAGES.search(text):
        return facts
    its_caveats = caveats.found_in(
        text, {"tapped, untap it": caveats.UNTAPS_ONCE, "begin the game": caveats.MAKES_MORE}
    )
    return replace(facts, spell=HelpsLands(FREE, helps, facts.spell), caveats=(*facts.caveats, *its_caveats))


def _with_its_draw(facts: SpellFacts, draws: SpellFacts | None) -> SpellFacts:
    if not (draws and isinstance(draws.spell, CardDraw)):
        return facts
    if not isinstance(facts.spell, Rock | Treasures | ExtraDrops | None):
        return replace(facts, caveats=(*facts.caveats, caveats.ALSO_DRAWS))
    return replace(facts, spell=replace(draws.spell, also=facts.spell), caveats=(*draws.caveats, *facts.caveats))


def _effects(face: Side, text: str) -> list[str]:
    """What is sure to happen when it is cast. A spell with modes has one of these for each."""
    lines = [re.sub(r'"[^"]*"', "another ability.", line) for line in text.split("\n") if line]
    if not {"Instant", "Sorcery"} & face.types:
        first_chapter = [line.removeprefix("I — ") for line in lines if line.startswith("I — ")]
        return first_chapter + [match[1] for match in map(_ARRIVES.match, lines) if match]
    modes = [line.removeprefix("• ") for line in lines if line.startswith("• ")]
    if modes:
        return modes if re.search("^Choose one", text, re.M) else []
    effect = " ".join(line for line in lines if line.endswith(".") and not re.search(r":|^\+|^When|^\S+—", line))
    return [_IF_MORE_IS_PAID.sub("", effect).strip()]


def _surely(face: Side, text: str, pattern: str) -> re.Match[str] | None:
    """The pattern's match, where casting the spell does that with no condition and no target."""
    if NEEDS_A_CARD.search(text.replace(_COSTS_A_CARD, "")) or re.search("^Enchant (?!land)", text, re.M):
        return None
    for effect in _effects(face, text):
        match = None if NEEDS_A_TARGET.search(effect) else re.search(pattern, effect)
        if match:
            sentence_before = effect[: match.start()].rpartition(". ")[2]
            sentence_after = effect[match.end() :].partition(".")[0]
            if not _HANGS_ON.search(sentence_before + sentence_after):
                return match
    return None


def _treasures(face: Side, text: str) -> SpellFacts | None:
    tokens = _surely(
        face, text, rf"[Cc]reate ({NUMBER}) (tapped )?(?:(Treasure|Gold)|\d/\d colorless Eldrazi S\w+ creature) token"
    )
    if not tokens:
        return None
    number, tapped, is_any_color = tokens.groups()
    mana = (ANY if is_any_color else frozenset("C"),)
    return SpellFacts(Treasures(FREE, (mana,) * NUMBERS[number], tapped=bool(tapped)))


def _discount(face: Side, text: str) -> SpellFacts | None:
    """A discount that always works, once its card is in play."""
    match = _ALWAYS_CHEAPER.search(text)
    kinds = kinds_named(match["kinds"] or match["colors"] or "") if match else None
    if not match or kinds is None or any(catch.search(text) for catch in (NEEDS_A_CARD, IN_STAGES, HAS_A_DRAWBACK)):
        return None
    if match["tribe"]:
        if "choose a creature type" not in text:
            return None
        kinds = tuple(kind | {TRIBE} for kind in kinds or (frozenset(),))
    return SpellFacts(Discount(FREE, int(match["less"]), kinds))


def _extra_drops(face: Side, text: str) -> SpellFacts | None:
    always = re.search(
        rf"^(?:You|Each player) may play ({NUMBER}) additional lands? on each of \w+ turns\.", text, re.M
    )
    if always and not (IN_STAGES.search(text) or HAS_A_DRAWBACK.search(text)):
        return SpellFacts(ExtraDrops(FREE, NUMBERS[always[1]], each_turn=True))
    if once := _surely(face, text, rf"may play (?:up to )?({NUMBER}) additional lands? this turn"):
        return SpellFacts(ExtraDrops(FREE, NUMBERS[once[1]]))
    put = _surely(face, text, rf"put (?:up to )?({NUMBER}) land cards? from your hand onto the battlefield( tapped)?")
    return SpellFacts(ExtraDrops(FREE, NUMBERS[put[1]], tapped=bool(put[2]))) if put else None


def _search_on_the_side(card: Printed) -> SpellFacts | None:
    """An adventure or an omen that finds a land."""
    if card.layout != "adventure":
        return None
    for side in card.faces[1:]:
        facts = _searches(side, plain_text(side))
        if facts and facts.spell and "X" not in side.cost:
            return replace(facts, spell=replace(facts.spell, cost=parse_cost(side.cost).paid), is_cast=False)
    return None


def _searches(face: Side, text: str) -> SpellFacts | None:
    """A spell's search for lands, if it needs no other card but a land to sacrifice."""
    if NEEDS_A_CARD.search(text.replace(_COSTS_A_LAND, "")):
        return None
    return _search_when_cast(face, text) or _search_when_sacrificed(face, text)


def _search_when_cast(face: Side, text: str) -> SpellFacts | None:
    """The search of a card such as Rampant Growth or Wood Elves."""
    costs_a_land = _COSTS_A_LAND in text or re.match(r"Sacrifice a land\. Search", text)
    for effect in _effects(face, text):
        before = re.split("[Ss]earch your library", effect)[0].replace(_COSTS_A_LAND, "")
        sure = not re.search(r"\b(?:[Ii]f|unless|[Ww]hen\w*|[Ff]or each)\b[^.]*$|[Ss]acrifice (?!a land\. $)", before)
        search = read_search(effect) if sure and not NEEDS_A_TARGET.search(effect) else None
        if not search:
            continue
        if costs_a_land:  # one of the lands found only makes up for it
            search = replace(search, into_play=search.into_play - 1)
        if search.into_play < 0 or search.into_play + search.to_hand == 0:
            continue
        if text.startswith("If you have no land cards in hand, you may reveal your hand rather than pay"):
            free = LandSearch(FREE, (), landless=True)
            return SpellFacts(free, search, is_cast=False, caveats=(caveats.WHEN_FREE,))
        its_caveats = (
            [caveats.MAKES_MORE] if costs_a_land else caveats.found_in(text, {_MAY_FIND_MORE: caveats.FINDS_MORE})
        )
        return SpellFacts(LandSearch(FREE, ()), search, caveats=tuple(its_caveats))
    return None


def _search_when_sacrificed(face: Side, text: str) -> SpellFacts | None:
    """The search of a card such as Sakura-Tribe Elder, if it can be made on the turn that the card is cast."""
    for line in text.split("\n"):
        alone = re.fullmatch(r"(?:(?:\{[\dWUBRGC]\})+, )?(\{T\}, )?Sacrifice ~", cost_of(line))
        if not alone or (alone[1] and ("Creature" in face.types or "~ enters tapped" in text)):
            continue
        search = read_search(line) if ": Search" in line and "Activate only if" not in line else None
        if search and search.into_play + search.to_hand:
            return SpellFacts(LandSearch(FREE, (), search.price if search.price.mana else None), search)
    return None


def _cycles(text: str) -> SpellFacts | None:
    """A landcycler. One with two kinds of landcycling finds either."""
    cycles = re.findall(rf"(Basic land|[Ll]and|(?i:{_TYPE}))cycling ((?:\{{[\dWUBRGC]\}})+)", text)
    if not cycles:
        return None
    kinds = frozenset(kind.title() for kind, _ in cycles).intersection(BASIC_TYPES)
    search = Search(kinds, basic=cycles[0][0] == "Basic land", to_hand=1)
    return SpellFacts(LandSearch(parse_cost(cycles[0][1]).paid, ()), search, is_cast=False)


def _draws(face: Side, text: str) -> SpellFacts | None:
    if NEEDS_A_CARD.search(text) or re.search("^Enchant (?!land)", text, re.M):
        return None
    for effect in _effects(face, text):
        drawn = None if NEEDS_A_TARGET.search(effect) else read_draw(effect)
        if drawn:
            draw, its_caveats = drawn
            return SpellFacts(draw, caveats=tuple(its_caveats))
    return None


def _not_counted(card: Printed, read_face: Side, facts: SpellFacts) -> list[Caveat]:
    """A caveat for whatever touches mana on any face, and is not among the `facts` of `read_face`."""
    its_caveats: list[Caveat] = []
    effects = facts.spell.effects if facts.spell else []
    for face in card.faces:
        text = plain_text(face)
        its_caveats += caveats.found_in(text, _NOT_COUNTED)
        if _GIVES_MANA.search(text) and (caveats.TOKENS not in its_caveats or 'you control have "' in text):
            its_caveats.append(caveats.CHANGES_LANDS if re.search(r'[Ll]ands? [^".]*"', text) else caveats.CONDITIONAL)
        if not (face is read_face and any(isinstance(effect, MakesMana | Treasures) for effect in effects)):
            its_caveats += [ability.why_uncounted for ability in read_abilities(face, text)]
        if not (facts.search and (face is read_face or not facts.is_cast)) and _MAY_FIND_A_LAND.search(text):
            its_caveats.append(caveats.SEARCH)
    if not facts.spell:  # then it is no ramp at all, or has another caveat
        its_caveats = [caveat for caveat in its_caveats if caveat != caveats.MORE_LANDS]
    counted = [_COUNTED_BY[type(effect)] for effect in effects if type(effect) in _COUNTED_BY]
    if facts.search or caveats.SEARCH in its_caveats or isinstance(facts.spell, Mox):
        counted.append(caveats.EXTRA_LANDS)
    return [caveat for caveat in its_caveats if caveat not in counted]
