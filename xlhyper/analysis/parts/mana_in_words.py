"""What a card does for mana, as a player would say it: "red or green; tapped unless you have a basic"."""

from collections.abc import Iterator, Sequence

from xlhyper.analysis.judging.deck_colors import color_words
from xlhyper.cards.printed import BASIC_COLORS
from xlhyper.notation.cells import one_of
from xlhyper.odds.mana.costs import FIVE_COLORS, Colors
from xlhyper.odds.mana.sources import Face, Land, Toll
from xlhyper.odds.mana.spells import Creature, HelpsLands, MakesMana, Rock, Source
from xlhyper.odds.mana.ways import NO_COLORS, Mana, Way


def in_words(source: Source) -> str:
    """What a land or a spell does for mana. A slash stands between a land's faces."""
    if isinstance(source, Land):
        return " / ".join(dict.fromkeys(map(_face, source.faces)))
    if isinstance(source, MakesMana):
        ways = source.other_ways if isinstance(source, Rock | Creature) else ()
        return f"makes {'; '.join(_all_it_makes(source.mana, ways))}"
    if isinstance(source, HelpsLands) and not source.also:
        return "helps your lands"
    if source.ramps and source.draws:
        return "ramp and card draw"
    return "ramp" if source.ramps else "card draw"


def _mana(mana: Mana) -> str:
    colors = NO_COLORS.union(*mana) - {"S"}
    if not colors:
        return "no mana"
    is_one_of_each = len(mana) == len(set(mana)) == 2 and all(len(each) == 1 for each in mana)  # as a Signet makes
    if is_one_of_each:
        return " and ".join(map(color_words, mana))
    words = "any color" if colors >= set(FIVE_COLORS) else color_words(colors)
    return words if len(mana) == 1 else f"{len(mana)} mana, {words}"


def _all_it_makes(mana: Mana, ways: Sequence[Way]) -> list[str]:
    """Words for a source's plain mana, and then for each of its other ways to make some."""
    others = list(dict.fromkeys(map(_way, ways)))
    return [_mana(mana), *others] if mana or not others else others


def _way(way: Way) -> str:
    mana = _mana(way.mana)
    if way.each:
        return f"{mana} for each {_card_kinds(way.each)}"
    if way.price:
        return f"{mana} for {way.price}"
    if way.uses:
        return f"{mana}, " + ("once" if way.uses == 1 else f"{way.uses} times")
    always_works = way == Way(way.mana, one_color=way.one_color, chosen=way.chosen)
    return mana if always_works else f"at times {mana}"


def _face(face: Face) -> str:
    made = [f"finds {_mana(face.mana)}"] if face.fetches else _all_it_makes(face.mana, face.ways)
    return "; ".join([*made, *_how_it_enters(face), *_its_terms(face)])


def _how_it_enters(face: Face) -> Iterator[str]:
    if face.verge:
        yield f"{color_words(face.verge)} beside {_land_types(face.verge)}"
    if face.tapped:
        yield "tapped"
    if face.fast is not None:
        yield f"tapped after {face.fast + 1} lands"
    if face.early:
        yield f"tapped after turn {face.early}"
    if face.slow:
        yield "tapped as your first land" if face.slow == 1 else f"tapped until you have {face.slow} lands"
    if face.check:
        lands = _land_types(face.check) if face.checks == 1 else f"{face.checks} of type {_card_kinds(face.check)}"
        yield f"tapped unless you have {lands}"
    if face.battle:
        yield "tapped unless you have " + ("a basic" if face.battle == 1 else f"{face.battle} basics")
    if face.reveal:
        yield f"tapped unless you show {_land_types(face.reveal)}"
    if face.shows:
        yield f"tapped unless you show {_with_an_article(_card_kinds(face.shows[0]))}"


def _its_terms(face: Face) -> Iterator[str]:
    """What else a land costs, or does."""
    toll = face.toll or Toll()
    if face.bounce:
        yield "returns a land"
    elif toll.lands:
        yield "costs a land" if toll.lands == 1 else f"costs {toll.lands} lands"
    if toll.mana:
        yield f"costs {toll.mana} to play"
    if toll.exiles:
        yield "exiles a card"
    if face.saga or face.fleeting:
        yield "lasts three turns" if face.saga else "lasts until your next land"
    if face.search:
        yield f"finds {_mana(face.search.finds[0].mana)} for {face.search.cost}"
    if face.helps:
        yield "helps other lands"
    if face.discount:
        yield "makes some spells cheaper"


def _card_kinds(signs: frozenset[str]) -> str:
    """Words for some kinds of card, such as "Island or Swamp", or "Locus"."""
    basics = [kind for kind, color in BASIC_COLORS.items() if color in signs]
    return one_of(basics or sorted(sign.title() for sign in signs))


def _land_types(colors: Colors) -> str:
    return _with_an_article(_card_kinds(colors))


def _with_an_article(kinds: str) -> str:
    return f"an {kinds}" if kinds.startswith(("A", "E", "I", "O")) else f"a {kinds}"
