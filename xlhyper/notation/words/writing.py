"""Writing a card's record as words."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from xlhyper.notation.words.lands import COUNTED, USUAL_LANDS
from xlhyper.odds.mana.costs import FIVE_COLORS, LETTERS, Signs, spelled
from xlhyper.odds.mana.sources import SORTS, Face, Find, Land, Sought
from xlhyper.odds.mana.spells import (
    CardDraw,
    Creature,
    Discount,
    ExtraDrops,
    HelpsLands,
    LandSearch,
    Mox,
    Ritual,
    Rock,
    Source,
    Spell,
    Treasures,
)
from xlhyper.odds.mana.ways import ANY_LAND, Among, LandHelp, Mana, SpellKinds, Way, makes


def write_source(source: Source) -> str:
    """The words that are read as this record."""
    if isinstance(source, Land):
        return " or ".join(map(_face, source.faces))
    if isinstance(source, CardDraw | HelpsLands) and source.also:
        return f"{write_source(replace(source.also, cost=source.cost))} and {source.word} {_effect(source)}"
    then = f" then {source.then}" if isinstance(source, LandSearch) and source.then else ""
    return f"{source.word} {source.cost}{then}: {_effect(source)}"


def _joined(*words: object) -> str:
    """These words joined, without the false ones. So `land.tapped and "tapped"` is a word only for a tapped land."""
    return " ".join(str(word) for word in words if word)


def _effect(spell: Spell) -> str:
    match spell:
        case Rock():
            ways = ", ".join(_ways(spell.mana, spell.other_ways))
            return _joined(ways, spell.tapped and "tapped", spell.enchants and f"on {spelled(spell.enchants)}")
        case Creature():
            return ", ".join(_ways(spell.mana, spell.other_ways))
        case Ritual():
            return _mana(spell.mana)
        case Mox():
            return f"{_mana(spell.mana)} takes {spell.takes}"
        case Treasures():
            return _joined(" and ".join(map(_mana, spell.each)), spell.tapped and "tapped")
        case Discount():
            return _joined(f"{spell.less}", _only_for(spell.only_for))
        case ExtraDrops():
            return _joined(f"{spell.lands}", spell.each_turn and "each turn", spell.tapped and "tapped")
        case LandSearch():
            return _joined(_finds(spell.finds), spell.landless and "if landless")
        case HelpsLands():
            return _help(spell.helps)
    assert isinstance(spell, CardDraw)
    looks = spell.looks > spell.takes and f"of {spell.looks}"
    return _joined(spell.takes, looks, spell.discards and f"discard {spell.discards}", _only_for(spell.takes_only))


def _face(face: Face) -> str:
    first, *others = _ways(face.mana, face.ways)
    if face.verge:
        always = face.verge & face.mana[0]
        first = f"{spelled(always)}{spelled(face.colors - always)} verge"
    rest = _joined(_sought(face.fetches), *_how_it_enters(face), *_what_it_is(face), *_its_terms(face))
    if " for " in first and rest:  # any word after that would be taken for a type
        others = [first, *others]
        first = "none"
    if face.discount:
        others.append(_joined(f"{len(face.discount.mana)} less", _only_for(face.discount.only_for)))
    return ", ".join([_joined(first, rest), *others])


def _how_it_enters(face: Face) -> Iterator[object]:
    if face.basic:
        yield "basic"
    elif face.spreads:
        yield "spreads"
    elif face.types:
        yield "typed"
    yield face.tapped and "tapped"
    yield face.reveal and "reveal"
    if face.bounce:
        yield _joined("bounce", face.toll and _joined(face.toll.untapped and "untapped", spelled(face.toll.types)))
    for word, lands in zip(COUNTED, (face.fast, face.slow or None, face.battle or None)):
        if lands is not None:
            yield word if lands == USUAL_LANDS else f"{word} {lands}"
    yield face.early and f"early {face.early}"
    if face.check:
        is_its_own = face.check == Face(face.mana).colors - set("CS")
        yield _joined("check", face.checks > 1 and face.checks, not is_its_own and spelled(face.check))


def _what_it_is(face: Face) -> Iterator[object]:
    yield from (sort for sort in SORTS if sort in face.sorts)
    yield face.legend and "legendary"
    yield face.helps and f"helps {_help(face.helps)}"


def _its_terms(face: Face) -> Iterator[object]:
    toll, search = face.toll, face.search
    yield face.saga and "saga"
    yield face.fleeting and "fleeting"
    yield face.needs and f"needs {_signs(face.needs)}"
    if toll and toll.lands and not face.bounce:
        yield _joined("sacrifices", toll.lands, toll.untapped and "untapped", spelled(toll.types))
    yield toll and toll.mana and f"costs {toll.mana}"
    yield toll and toll.exiles and f"exiles {_kinds(toll.exiles)}"
    yield face.shows and f"shows {_kinds(face.shows)}"
    yield search and f"{'cycles' if search.from_hand else 'search'} {search.cost}: {_finds(search.finds)}"


def _ways(mana: Mana, others: Sequence[Way]) -> list[str]:
    plain = [_mana(mana)] if mana or not others else []
    return [*plain, *map(_way, others)]


def _way(way: Way) -> str:
    needs = [*map(_signs, way.beside), *(_among(among) for among in way.among if not among.taps)]
    return _joined(
        _mana(way.mana),
        way.borrowed and "borrowed",
        way.new and "when new",
        way.one_color and "alike",
        way.chosen and "chosen",
        way.each and f"each {_signs(way.each)}",
        needs and f"with {' and '.join(needs)}",
        any(among.taps for among in way.among) and "tapping creature",
        way.price and f"paying {way.price}",
        "once" if way.uses == 1 else way.uses and f"{way.uses} times",
        way.sacrifices and "sacrificed",
        _only_for(way.only_for),
    )


def _mana(mana: Mana) -> str:
    return "+".join("any" if colors == set(FIVE_COLORS) else spelled(colors) for colors in mana) or "none"


def _among(among: Among) -> str:
    return _joined(among.cards > 1 and among.cards, _signs(among.signs))


def _signs(signs: Signs) -> str:
    special = {ANY_LAND: "lands", **{makes(ANY_LAND, letter): f"{letter} source" for letter in LETTERS}}
    words = [special.get(sign, sign) for sign in sorted(signs - set(FIVE_COLORS))]
    return "/".join(filter(None, (spelled(signs & set(FIVE_COLORS)), *words)))


def _help(helps: LandHelp) -> str:
    effect = f"make {_mana((helps.colors,))}" if helps.colors else "untap"
    return _joined(_signs(frozenset({helps.sort})), effect)


def _finds(finds: Iterable[Find]) -> str:
    return " and ".join(map(_find, finds))


def _find(find: Find) -> str:
    return _joined(
        _mana(find.mana),
        find.alike and "alike",
        _sought(find.fetches),
        find.tapped and "tapped",
        find.to_hand and "to hand",
    )


def _sought(sought: Sought | None) -> str:
    if not sought:
        return ""
    lands = _joined(sought.basic and "basic", _signs(sought.signs)) or "any"
    return _joined("from", sought.untapped and "untapped", lands)


def _kinds(kinds: SpellKinds) -> str:
    return "/".join(" ".join(sorted(kind)) for kind in kinds)


def _only_for(kinds: SpellKinds) -> str:
    return f"for {_kinds(kinds)}" if kinds else ""
