"""Costs, and the words of `produces`: from a cell's text to a record, and back.

source = face {OR face} | kind cost [THEN cost] ":" effect [AND DRAW draw]
face   = way {"," way}, with any of these after any way:
         TYPED | BASIC | TAPPED | FAST [n] | SLOW [n] | CHECK [colors] | BATTLE [n] | REVEAL | VERGE
         | FROM sought | BOUNCE | SPREADS | one of SORTS
way    = mana [WITH signs {AND signs} | BORROWED | WHEN NEW] [FOR kinds]
effect = as `_SPELLS` has it for each kind
find   = mana [FROM sought] [TAPPED | TO HAND]
sought = ANY | [BASIC] [signs]
kinds  = word {word} {"/" word {word}}
mana   = NONE | colors {"+" colors}

A cost, or a card's words, may end with the card's colors and types in parentheses: "4RR (red creature dragon)".
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from difflib import get_close_matches
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from xlhyper.notation import cells
from xlhyper.notation.errors import VALUE, FormulaError
from xlhyper.odds.mana.costs import (
    COLOR_NAMES,
    FIVE_COLORS,
    LETTERS,
    Colors,
    Cost,
    NotASymbol,
    Traits,
    parse_cost,
    spelled,
    traits_of,
)
from xlhyper.odds.mana.sources import NO_COLORS, SORTS, Face, Find, Land, Mana, Signs, Sought, SpellKinds, Way
from xlhyper.odds.mana.spells import (
    CardDraw,
    Creature,
    Discount,
    ExtraDrops,
    LandSearch,
    Mox,
    Ritual,
    Rock,
    Source,
    Spell,
    Treasures,
)

T = TypeVar("T")

LONGEST = 200
USUAL_LANDS = 2  # for fast, slow and battle

_TOKEN = re.compile(r"[^\W\d]+|[0-9]+|\S")
_COUNTED = ("fast", "slow", "battle")
LAND_WORDS = ("typed", "basic", "tapped", *_COUNTED, "check", "reveal", "verge", "from", "bounce", "spreads", *SORTS)
_TRAITS = re.compile(r"\(([^()]*)\)\s*$")


def split_traits(text: str) -> tuple[str, Traits]:
    """The text before any parentheses at its end, and the words in them."""
    match = _TRAITS.search(text) if ")" in text else None
    if not match:
        return text, frozenset()
    words = set(match[1].lower().split())
    letters = [letter for letter, color in COLOR_NAMES.items() if color in words]
    return text[: match.start()], traits_of(
        letters, words - {*COLOR_NAMES.values(), "colorless"}
    ) if words else frozenset()


def read_cost(cell: object, name: str) -> Cost:
    written, traits = split_traits(cells.text(cell, name))
    try:
        cost = parse_cost(written)
        return cost.paid._replace(traits=traits or traits_of("".join(cost.symbols)))
    except NotASymbol as bad:
        place = f"at character {bad.index + 1} of {name} {cells.show(written)}"
        hint = "a hybrid goes in braces, as in {W/U}" if bad.text == "/" else 'write it like "1RG" or "{1}{R}{G}"'
        raise FormulaError(VALUE, f"{place}: {cells.show(bad.text)} is not a mana symbol; {hint}") from None


def read_source(cell: object, name: str = "produces") -> Source:
    return _parsed(cells.text(cell, name), name)


@lru_cache(maxsize=1024)  # a sheet hands over the same column for every cell
def _parsed(text: str, name: str) -> Source:
    if len("".join(text.split())) > LONGEST:
        raise FormulaError(VALUE, f"{name} {cells.show(text)} is over {LONGEST} characters long")
    return _WordsParser(text, name).source()


class _WordsParser:
    def __init__(self, text: str, name: str) -> None:
        self._text, self._name = text, name
        self._left = [*((match[0], match.start()) for match in _TOKEN.finditer(text)), ("", len(text))][::-1]
        self._kind = "land"

    @property
    def _next(self) -> str:
        return self._left[-1][0].lower()

    def _take(self, *words: str) -> str:
        """The next word, if it is one of these."""
        return self._left.pop()[0].lower() if self._next in words else ""

    def _error(self, cause: str, example: str = "", index: int | None = None) -> FormulaError:
        index = self._left[-1][1] if index is None else index
        where = "the end" if index == len(self._text) else f"character {index + 1}"
        place = f"at {where} of {self._name} {cells.show(self._text)}"
        return FormulaError(VALUE, f'{place}: {cause}; write it like "{example or _EXAMPLES[self._kind]}"')

    def _expected(self, wanted: str, example: str = "") -> FormulaError:
        found = f", not {cells.show(self._left[-1][0])}" if self._next else ""
        return self._error(f"expected {wanted}{found}", example)

    def source(self) -> Source:
        self._kind = self._take(*SPELL_KINDS) or "land"
        source = self._land() if self._kind == "land" else self._spell()
        if self._next:
            raise self._expected("nothing more")
        return source

    def _land(self) -> Land:
        if near := get_close_matches(self._next, SPELL_KINDS, n=1) if ":" in self._text else None:
            raise self._expected(f"one of {', '.join(SPELL_KINDS)}", _EXAMPLES[near[0]])
        faces = [self._face()]
        while self._take("or"):
            faces.append(self._face())
        if self._next:
            near = get_close_matches(self._next, LAND_WORDS, n=1)
            raise self._expected(
                f"one of: {', '.join(word for word in LAND_WORDS if word not in SORTS)}, or",
                f"WU {near[0]}" if near else "",
            )
        return Land(tuple(faces))

    def _face(self) -> Face:
        written, ways, said = self._next.upper(), [self._way()], {}
        own = frozenset(FIVE_COLORS).intersection(Face(ways[0].mana).colors)
        while self._next in (",", *LAND_WORDS):
            if self._take(","):
                ways.append(self._way())
            elif self._next in said:
                raise self._error(f"{self._next} is said twice")
            else:
                word = self._next
                said[word] = self._land_word(ways[0].mana, own)
        mana, others = self._plain_and_others(ways)
        if "verge" in said:
            mana = (mana[0] - {max(own, key=written.index)},)
        typed = said.pop("typed", False) or "basic" in said or "spreads" in said
        sorts = frozenset(sort for sort in SORTS if said.pop(sort, False))
        return Face(mana, own if typed else NO_COLORS, ways=others, fetches=said.pop("from", None), sorts=sorts, **said)

    def _land_word(self, mana: Mana, own: Colors) -> Any:
        word, index = self._next, self._left.pop()[1]
        if word in _COUNTED:
            return self._number() if self._next.isdigit() else USUAL_LANDS
        if word == "check" and self._next not in ("", ",", "or", *LAND_WORDS):
            return self._colors(FIVE_COLORS, "U check RG")
        if word in ("check", "reveal", "spreads") and not own:
            raise self._error(f"{word} needs a land of some color", f"WU {word}", index)
        if word == "verge" and (len(mana) != 1 or len(own) != 2):
            raise self._error("a verge makes one mana, and names two colors", "UB verge", index)
        return self._sought() if word == "from" else own if word in ("check", "reveal", "verge") else True

    def _way(self) -> Way:
        way = Way(self._mana())
        if self._take("with"):
            way = way._replace(beside=tuple(self._list("and", self._signs)))
        elif len(way.mana) == 1 and self._take("borrowed"):
            return way._replace(borrowed=True)
        elif self._kind == "land" and self._take("when"):
            self._need("new")
            return way._replace(new=True)
        return way._replace(only_for=self._kinds())

    def _plain_and_others(self, ways: list[Way]) -> tuple[Mana, tuple[Way, ...]]:
        """The mana that it always makes, and its other ways."""
        first, *others = ways
        return (first.mana, tuple(others)) if first == Way(first.mana) else ((), tuple(ways))

    def _list(self, separator: str, part: Callable[[], T]) -> list[T]:
        parts = [part()]
        while self._next == separator and self._left[-2][0].lower() != "draw":
            self._left.pop()
            parts.append(part())
        return parts

    def _need(self, *words: str) -> str:
        if not (word := self._take(*words)):
            raise self._expected(" or ".join(f'"{word}"' for word in words))
        return word

    def _signs(self) -> Signs:
        def signs() -> Signs:
            word = self._take("basic", *SORTS)
            return frozenset({word}) if word else self._colors(FIVE_COLORS, "C, UB with B")

        return NO_COLORS.union(*self._list("/", signs))

    def _sought(self) -> Sought:
        if self._take("any"):
            return Sought()
        basic = bool(self._take("basic"))
        has_signs = not basic or self._next in SORTS or bool(re.fullmatch("[wubrg]+", self._next))
        return Sought(self._signs() if has_signs else NO_COLORS, basic)

    def _kinds(self) -> SpellKinds:
        def kind() -> Traits:
            words = []
            while self._next.isalpha() and self._next not in ("or", "and", "tapped"):
                words.append(self._take(self._next))
            if not words:
                raise self._expected("a color or a type", "C, any for creature")
            return frozenset(words)

        return tuple(self._list("/", kind)) if self._take("for") else ()

    def _mana(self) -> Mana:
        if self._kind == "land" and self._take("none"):
            return ()
        mana = [self._colors(LETTERS)]
        while self._take("+"):
            mana.append(self._colors(LETTERS))
        return tuple(mana)

    def _colors(self, letters: str, example: str = "") -> Colors:
        word = FIVE_COLORS if self._next == "any" else self._next.upper()
        if not word or not set(word) <= set(letters):
            others = '"any" or "none"' if letters == LETTERS and self._kind == "land" else '"any"'
            raise self._expected(f"letters from {letters}, or {others}", example)
        if len(set(word)) < len(word):
            raise self._error("letters go each once, and + joins two mana", example or "+".join(word[:4]))
        self._left.pop()
        return frozenset(word)

    def _number(self) -> int:
        if not re.fullmatch("[0-9]{1,2}", self._next):
            raise self._expected("a whole number under 100")
        return int(self._left.pop()[0])

    def _spell(self) -> Spell:
        cost, *then = self._costs()
        spell = _SPELLS[self._kind].read(self, cost)
        if then and isinstance(spell, LandSearch):
            spell = replace(spell, then=then[0])
        if not spell.draws and not then and self._take("and"):
            self._need("draw")
            return replace(self._draw(cost), also=spell)
        return spell

    def _rock(self, cost: Cost) -> Spell:
        mana, others = self._plain_and_others(self._list(",", self._way))
        return Rock(cost, mana, bool(self._take("tapped")), others)

    def _creature(self, cost: Cost) -> Spell:
        creature = Creature(cost, *self._plain_and_others(self._list(",", self._way)))
        self._take("tapped")  # as every creature is, in effect
        return creature

    def _once(self, cost: Cost) -> Spell:
        return Ritual(cost, self._mana())

    def _mox(self, cost: Cost) -> Spell:
        mana = self._mana()
        self._need("takes")
        return Mox(cost, mana, self._need("land", "card"))

    def _treasure(self, cost: Cost) -> Spell:
        return Treasures(cost, tuple(self._list("and", self._mana)), bool(self._take("tapped")))

    def _discount(self, cost: Cost) -> Spell:
        return Discount(cost, self._number(), self._kinds())

    def _drop(self, cost: Cost) -> Spell:
        lands, how = self._number(), self._take("each", "tapped")
        return ExtraDrops(cost, lands, how == "each" and bool(self._need("turn")), how == "tapped")

    def _search(self, cost: Cost) -> Spell:
        return LandSearch(cost, tuple(self._list("and", self._find)))

    def _draw(self, cost: Cost) -> CardDraw:
        index = self._left[-1][1]
        takes = self._number()
        looks = self._number() if self._take("of") else takes
        if not 0 < takes <= looks:
            raise self._error("it must take a card, and no more than it looks at", index=index)
        return CardDraw(cost, takes, looks)

    def _costs(self) -> list[Cost]:
        """One, or for a search perhaps a second, for using it."""
        start = self._left[-1][1]
        if self._next in ("", ":") or ":" not in self._text:
            raise self._error(f"{self._kind} needs its cost, and then a colon")
        costs, written = [], self._text[start : self._text.index(":")]
        for part in re.split("(?i)(?<=. )then(?= .)", written, maxsplit=1) if self._kind == "search" else [written]:
            try:
                costs.append(parse_cost(part).paid)
            except NotASymbol as bad:
                raise self._error(f"{cells.show(bad.text)} is not a mana symbol", index=start + bad.index) from None
            start += len(part) + len("then")
        while not self._take(":"):
            self._left.pop()
        return costs

    def _find(self) -> Find:
        mana = self._mana()
        fetches = self._sought() if self._take("from") else None
        while self._take("typed", "basic"):  # true of every land that is found
            pass
        tapped = bool(self._take("tapped"))
        to_hand = not tapped and bool(self._take("to"))
        if to_hand:
            self._need("hand")
        return Find(mana, tapped, to_hand, fetches)


class Words(str):
    """Words that keep the record that they were made from, so that they are never parsed back."""

    source: Source

    def __new__(cls, source: Source) -> Words:
        words = super().__new__(cls, write_source(source))
        words.source = source
        return words

    def __reduce__(self) -> tuple[type[Words], tuple[Source]]:
        return Words, (self.source,)


def write_source(source: Source) -> str:
    """The words that `read_source` reads as this record."""
    if isinstance(source, Land):
        return " or ".join(map(_face_words, source.faces))
    if isinstance(source, CardDraw) and source.also:
        return f"{write_source(replace(source.also, cost=source.cost))} and draw {_draw_words(source)}"
    then = f" then {source.then}" if isinstance(source, LandSearch) and source.then else ""
    return f"{source.word} {source.cost}{then}: {_SPELLS[source.word].write(source)}"


def _draw_words(draw: CardDraw) -> str:
    return str(draw.takes) + f" of {draw.looks}" * (draw.looks > draw.takes)


def _find_words(find: Find) -> str:
    return _mana_words(find.mana) + _sought_words(find.fetches) + " tapped" * find.tapped + " to hand" * find.to_hand


def _sought_words(sought: Sought | None) -> str:
    words = " ".join(filter(None, ("basic" * sought.basic, _sign_words(sought.signs)))) if sought else ""
    return f" from {words or 'any'}" if sought else ""


def _sign_words(signs: Signs) -> str:
    return "/".join(filter(None, (spelled(signs & set(FIVE_COLORS)), *sorted(signs - set(FIVE_COLORS)))))


def _kind_words(kinds: SpellKinds) -> str:
    return f" for {'/'.join(' '.join(sorted(kind)) for kind in kinds)}" * bool(kinds)


def _way_words(mana: Mana, others: Sequence[Way]) -> list[str]:
    return [_mana_words(mana)] * bool(mana or not others) + [
        _mana_words(way.mana)
        + f" with {' and '.join(map(_sign_words, way.beside))}" * bool(way.beside)
        + " borrowed" * way.borrowed
        + " when new" * way.new
        + _kind_words(way.only_for)
        for way in others
    ]


def _mana_words(mana: Mana) -> str:
    return "+".join("any" if colors == set(FIVE_COLORS) else spelled(colors) for colors in mana) or "none"


def _face_words(face: Face) -> str:
    first, *others = _way_words(face.mana, face.ways)
    words = [first + _sought_words(face.fetches)]
    if face.verge:
        always = face.verge & face.mana[0]
        words = [spelled(always) + spelled(face.colors - always), "verge"]
    words += ["basic"] if face.basic else ["spreads"] if face.spreads else ["typed"] if face.types else []
    words += ["tapped"] * face.tapped + ["reveal"] * bool(face.reveal) + ["bounce"] * face.bounce
    for word, lands in zip(_COUNTED, (face.fast, face.slow or None, face.battle or None)):
        if lands is not None:
            words.append(word if lands == USUAL_LANDS else f"{word} {lands}")
    if face.check:
        words.append("check" if face.check == Face(face.mana).colors - set("CS") else f"check {spelled(face.check)}")
    words += [sort for sort in SORTS if sort in face.sorts]
    if " for " in first and len(words) > 1:  # any word after that would be taken for a type
        words[0], others = "none", [first, *others]
    return ", ".join([" ".join(words), *others])


class _SpellWords(NamedTuple):
    """How an effect is written after its cost and colon."""

    example: str
    read: Callable[[_WordsParser, Cost], Spell]
    write: Callable[[Any], str]


_SPELLS = {
    Rock.word: _SpellWords(
        "2: WU",
        _WordsParser._rock,
        lambda rock: ", ".join(_way_words(rock.mana, rock.other_ways)) + " tapped" * rock.tapped,
    ),
    Creature.word: _SpellWords(
        "G: any", _WordsParser._creature, lambda creature: ", ".join(_way_words(creature.mana, creature.other_ways))
    ),
    Ritual.word: _SpellWords("B: B+B+B", _WordsParser._once, lambda ritual: _mana_words(ritual.mana)),
    LandSearch.word: _SpellWords(
        "2G: WG tapped and WG to hand",
        _WordsParser._search,
        lambda search: " and ".join(map(_find_words, search.finds)),
    ),
    CardDraw.word: _SpellWords("U: 1 of 2", _WordsParser._draw, _draw_words),
    Mox.word: _SpellWords(
        "0: any takes land", _WordsParser._mox, lambda mox: f"{_mana_words(mox.mana)} takes {mox.takes}"
    ),
    Treasures.word: _SpellWords(
        "R: any",
        _WordsParser._treasure,
        lambda treasures: " and ".join(map(_mana_words, treasures.each)) + " tapped" * treasures.tapped,
    ),
    Discount.word: _SpellWords(
        "2: 1 for red", _WordsParser._discount, lambda discount: f"{discount.less}{_kind_words(discount.only_for)}"
    ),
    ExtraDrops.word: _SpellWords(
        "G: 1 each turn",
        _WordsParser._drop,
        lambda drops: str(drops.lands) + " each turn" * drops.each_turn + " tapped" * drops.tapped,
    ),
}
SPELL_KINDS = tuple(_SPELLS)
_EXAMPLES = {"land": "WU tapped", **{word: f"{word} {words.example}" for word, words in _SPELLS.items()}}
