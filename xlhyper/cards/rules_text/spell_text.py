"""Reading a spell's rules text: its ramp or card draw, and what it does for mana that is not counted."""

import re
from dataclasses import replace

from xlhyper.cards import caveats
from xlhyper.cards.caveats import Caveat
from xlhyper.cards.facts import ANY, FREE, TRIBE, Search, SpellFacts
from xlhyper.cards.printed import BASIC_TYPES, Printed, Side
from xlhyper.cards.rules_text.abilities import (
    read_abilities,
)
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
    """What the card does, if it has a cost that can be paid, and if that is low enough for card draw to count."""
    if not any(_MAY_MATTER.search(face.text.lower()) for face in card.faces):
        return SpellFacts()
    halves = (face for face in card.faces if card.layout == "split" and face.cost == card.printed_cost)
    face = next(halves, card.faces[0])
    text = plain_text(face)
    or_mana = _OR_MANA.search(text)
    text = _OR_MANA.sub("", text)
    readings = [read_mana_spell(face, text), _searches(face, text), _cycles(text)]
    readings += [*(read(face, text) for read in (_treasures, _discount, _extra_drops)), _search_on_the_side(card)]
    read = next((read for read in readings if read and (castable or not read.is_cast)), SpellFacts())
    if castable and read.is_cast:
        read = _with_its_help(read, text)
    if castable and cheap and not or_mana:
        read = _with_its_draw(read, _draws(face, text))
    if or_mana and read.spell and read.is_cast:
        dearer = replace(read.spell, cost=parse_cost(or_mana[1]).paid)
        read = replace(read, spell=dearer, caveats=(*read.caveats, caveats.PAID_IN_FULL))
    return replace(read, caveats=(*read.caveats, *_not_counted(card, face, read)))


def _with_its_help(read: SpellFacts, text: str) -> SpellFacts:
    """With what it does for your lands, once it is in play."""
    helps = read_help(text)
    if not helps or read.search or NEEDS_A_CARD.search(text) or IN_STAGES.search(text):
        return read
    found = caveats.found_in(text, {"tapped, untap it": caveats.UNTAPS_ONCE, "begin the game": caveats.MAKES_MORE})
    return replace(read, spell=HelpsLands(FREE, helps, read.spell), caveats=(*read.caveats, *found))


def _with_its_draw(read: SpellFacts, draws: SpellFacts | None) -> SpellFacts:
    if not (draws and isinstance(draws.spell, CardDraw)):
        return read
    if not isinstance(read.spell, Rock | Treasures | ExtraDrops | None):
        return replace(read, caveats=(*read.caveats, caveats.ALSO_DRAWS))
    return replace(read, spell=replace(draws.spell, also=read.spell), caveats=(*draws.caveats, *read.caveats))


def _effects(face: Side, text: str) -> list[str]:
    """What is sure to happen when it is cast. A spell with modes has one of these for each."""
    lines = [re.sub(r'"[^"]*"', "another ability.", line) for line in text.split("\n") if line]
    if not {"Instant", "Sorcery"} & face.types:
        first_chapter = [line[4:] for line in lines if line.startswith("I — ")]
        return first_chapter + [match[1] for match in map(_ARRIVES.match, lines) if match]
    if modes := [line[2:] for line in lines if line.startswith("• ")]:
        return modes if re.search("^Choose one", text, re.M) else []
    effect = " ".join(line for line in lines if line.endswith(".") and not re.search(r":|^\+|^When|^\S+—", line))
    return [_IF_MORE_IS_PAID.sub("", effect).strip()]


def _surely(face: Side, text: str, pattern: str) -> re.Match[str] | None:
    """The pattern, where casting it does that with no condition and no target."""
    if NEEDS_A_CARD.search(text.replace(_COSTS_A_CARD, "")) or re.search("^Enchant (?!land)", text, re.M):
        return None
    for effect in _effects(face, text):
        match = None if NEEDS_A_TARGET.search(effect) else re.search(pattern, effect)
        if match and not _HANGS_ON.search(
            effect[: match.start()].rpartition(". ")[2] + effect[match.end() :].partition(".")[0]
        ):
            return match
    return None


def _treasures(face: Side, text: str) -> SpellFacts | None:
    tokens = _surely(
        face, text, rf"[Cc]reate ({NUMBER}) (tapped )?(?:(Treasure|Gold)|\d/\d colorless Eldrazi S\w+ creature) token"
    )
    if not tokens:
        return None
    each = ((ANY if tokens[3] else frozenset("C"),),) * NUMBERS[tokens[1]]
    return SpellFacts(Treasures(FREE, each, tapped=bool(tokens[2])))


def _discount(face: Side, text: str) -> SpellFacts | None:
    """One that always works, once its card is in play."""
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
    for side in card.faces[1:] if card.layout == "adventure" else ():
        if (read := _searches(side, plain_text(side))) and read.spell and "X" not in side.cost:
            return replace(read, spell=replace(read.spell, cost=parse_cost(side.cost).paid), is_cast=False)
    return None


def _searches(face: Side, text: str) -> SpellFacts | None:
    """Rampant Growth, Wood Elves, and cards that are sacrificed to search."""
    lost = _COSTS_A_LAND in text or bool(re.match(r"Sacrifice a land\. Search", text))
    if NEEDS_A_CARD.search(text.replace(_COSTS_A_LAND, "")):
        return None
    for effect in _effects(face, text):
        before = re.split("[Ss]earch your library", effect)[0].replace(_COSTS_A_LAND, "")
        sure = not re.search(r"\b(?:[Ii]f|unless|[Ww]hen\w*|[Ff]or each)\b[^.]*$|[Ss]acrifice (?!a land\. $)", before)
        if sure and not NEEDS_A_TARGET.search(effect) and (search := read_search(effect)):
            search = replace(search, into_play=search.into_play - lost)
            if search.into_play >= 0 and search.into_play + search.to_hand:
                if text.startswith("If you have no land cards in hand, you may reveal your hand rather than pay"):
                    free = LandSearch(FREE, (), landless=True)
                    return SpellFacts(free, search, is_cast=False, caveats=(caveats.WHEN_FREE,))
                found = caveats.found_in(text, {_MAY_FIND_MORE: caveats.FINDS_MORE})
                return SpellFacts(LandSearch(FREE, ()), search, caveats=(caveats.MAKES_MORE,) if lost else tuple(found))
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
        if not NEEDS_A_TARGET.search(effect) and (drawn := read_draw(effect)):
            return SpellFacts(drawn[0], caveats=tuple(drawn[1]))
    return None


def _not_counted(card: Printed, read_face: Side, read: SpellFacts) -> list[Caveat]:
    """Whatever else touches mana, on any face."""
    found: list[Caveat] = []
    effects = read.spell.effects if read.spell else []
    for face in card.faces:
        text = plain_text(face)
        found += caveats.found_in(text, _NOT_COUNTED)
        if _GIVES_MANA.search(text) and (caveats.TOKENS not in found or 'you control have "' in text):
            found.append(caveats.CHANGES_LANDS if re.search(r'[Ll]ands? [^".]*"', text) else caveats.CONDITIONAL)
        if not (face is read_face and any(isinstance(effect, MakesMana | Treasures) for effect in effects)):
            found += [ability.why_uncounted for ability in read_abilities(face, text)]
        if not (read.search and (face is read_face or not read.is_cast)) and _MAY_FIND_A_LAND.search(text):
            found.append(caveats.SEARCH)
    if not read.spell:  # then it is no ramp at all, or has another caveat
        found = [caveat for caveat in found if caveat != caveats.MORE_LANDS]
    counted = [_COUNTED_BY[type(effect)] for effect in effects if type(effect) in _COUNTED_BY]
    counted += [caveats.EXTRA_LANDS] if read.search or caveats.SEARCH in found or isinstance(read.spell, Mox) else []
    return [caveat for caveat in found if caveat not in counted]
