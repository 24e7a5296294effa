"""What a card does for mana, as a player would say it: "red or green; tapped unless you have a basic"."""

from collections.abc import Iterator

from xlhyper.analysis.judging.deck_colors import color_words
from xlhyper.cards.printed import BASIC_COLORS
from xlhyper.notation.cells import one_of
from xlhyper.odds.mana.costs import FIVE_COLORS, Colors
from xlhyper.odds.mana.sources import Face, Land
from xlhyper.odds.mana.spells import MakesMana, Source
from xlhyper.odds.mana.ways import NO_COLORS, Mana


def in_words(source: Source) -> str:
    if isinstance(source, Land):
        return " / ".join(dict.fromkeys(map(_face, source.faces)))
    if isinstance(source, MakesMana):
        return f"makes {_mana(source.mana)}"
    if source.ramps and source.draws:
        return "ramp and card draw"
    return "ramp" if source.ramps else "card draw"


def _mana(mana: Mana) -> str:
    colors = NO_COLORS.union(*mana) - {"S"}
    if not colors:
        return "no mana"
    words = "any color" if colors >= set(FIVE_COLORS) else color_words(colors)
    return words if len(mana) == 1 else f"{len(mana)} mana, {words}"


def _face(face: Face) -> str:
    made = f"finds {_mana(face.mana)}" if face.fetches else _mana(face.mana)
    return "; ".join([made, *_catches(face)])


def _catches(face: Face) -> Iterator[str]:
    if face.verge:
        yield f"{color_words(face.verge)} beside {_land_types(face.verge)}"
    if face.ways:
        yield "at times " + " or ".join(dict.fromkeys(_mana(way.mana) for way in face.ways))
    if face.tapped:
        yield "tapped"
    if face.fast is not None:
        yield f"tapped after {face.fast + 1} lands"
    if face.slow:
        yield "tapped as your first land" if face.slow == 1 else f"tapped until you have {face.slow} lands"
    if face.check:
        yield f"tapped unless you have {_land_types(face.check)}"
    if face.battle:
        yield "tapped unless you have " + ("a basic" if face.battle == 1 else f"{face.battle} basics")
    if face.reveal:
        yield f"tapped unless you show {_land_types(face.reveal)}"
    if face.bounce:
        yield "returns a land"


def _land_types(colors: Colors) -> str:
    kinds = one_of(kind for kind, color in BASIC_COLORS.items() if color in colors)
    return f"an {kinds}" if kinds.startswith("I") else f"a {kinds}"
