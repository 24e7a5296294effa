"""Reading the words that lands and spells share: mana, the ways to tap for it, and searches."""

from __future__ import annotations

import re
from collections.abc import Callable, Container
from typing import TypeVar

from xlhyper.notation import cells
from xlhyper.notation.errors import VALUE, FormulaError
from xlhyper.odds.mana.costs import FIVE_COLORS, IDLE, LETTERS, Colors, Cost, NotASymbol, Signs, Traits, parse_cost
from xlhyper.odds.mana.sources import CARD_SORTS, LAND_DROP, SORTS, Find, Sought
from xlhyper.odds.mana.ways import ANY_LAND, NO_COLORS, Among, LandHelp, Mana, SpellKinds, Way, makes

T = TypeVar("T")

A_LAND = "WU tapped"

_TOKEN = re.compile(r"[^\W\d]+|[0-9]+|\S")
_COST = re.compile(r"(?:\{[^{}]*\}|\w)+")
_TYPES = re.compile("[wubrg]+")


class WayReader:
    """Takes the words of one cell, from left to right."""

    def __init__(self, text: str, name: str) -> None:
        self._text = text
        self._name = name
        words = [(match[0], match.start()) for match in _TOKEN.finditer(text)]
        # Each word that is yet to be read, and where it starts. The next one is last, and "" marks the end.
        self._left = [("", len(text)), *reversed(words)]
        self._example = A_LAND

    # Single words

    @property
    def _is_a_land(self) -> bool:
        return self._example == A_LAND

    @property
    def _next(self) -> str:
        return self._left[-1][0].lower()

    @property
    def _after_next(self) -> str:
        return self._left[-2][0].lower() if self._next else ""

    @property
    def _index(self) -> int:
        """Where the next word starts."""
        return self._left[-1][1]

    def _take(self, *words: str) -> str:
        """The next word, if it is one of these."""
        return self._left.pop()[0].lower() if self._next in words else ""

    def _need(self, *words: str) -> str:
        """The next word, which must be one of these."""
        word = self._take(*words)
        if not word:
            raise self._expected(" or ".join(f'"{word}"' for word in words))
        return word

    def _error(self, cause: str, example: str = "", index: int | None = None) -> FormulaError:
        index = self._index if index is None else index
        where = "the end" if index == len(self._text) else f"character {index + 1}"
        place = f"at {where} of {self._name} {cells.show(self._text)}"
        return FormulaError(VALUE, f'{place}: {cause}; write it like "{example or self._example}"')

    def _expected(self, wanted: str, example: str = "") -> FormulaError:
        found = f", not {cells.show(self._left[-1][0])}" if self._next else ""
        return self._error(f"expected {wanted}{found}", example)

    def _list(self, separator: str, part: Callable[[], T]) -> list[T]:
        parts = [part()]
        while self._next == separator and self._after_next not in ("draw", "help"):
            self._left.pop()
            parts.append(part())
        return parts

    def _number(self) -> int:
        if not re.fullmatch("[0-9]{1,2}", self._next):
            raise self._expected("a whole number under 100")
        return int(self._left.pop()[0])

    def _colors(self, letters: str, example: str = "") -> Colors:
        word = FIVE_COLORS if self._next == "any" else self._next.upper()
        if not word or not set(word) <= set(letters):
            others = '"any" or "none"' if letters == LETTERS and self._is_a_land else '"any"'
            raise self._expected(f"letters from {letters}, or {others}", example)
        if len(set(word)) < len(word):
            raise self._error("letters go each once, and + joins two mana", example or "+".join(word[:4]))
        self._left.pop()
        return frozenset(word)

    @property
    def _types_are_next(self) -> bool:
        return bool(_TYPES.fullmatch(self._next))

    def _cost_at(self, written: str, start: int) -> Cost:
        try:
            return parse_cost(written).paid
        except NotASymbol as bad:
            raise self._error(f"{cells.show(bad.text)} is not a mana symbol", index=start + bad.index) from None

    def _cost(self) -> Cost:
        """A cost with no spaces in it."""
        written = _COST.match(self._text, self._index)
        if not written:
            raise self._expected("a cost", "W+U paying 1")
        cost = self._cost_at(written[0], written.start())
        while self._index < written.end():
            self._left.pop()
        return cost._replace(or_two=())

    # Mana

    def _mana(self) -> Mana:
        if self._is_a_land and self._take("none"):
            return ()
        mana = [self._colors(LETTERS)]
        while self._take("+"):
            mana.append(self._colors(LETTERS))
        return tuple(mana)

    def _way(self) -> Way:
        way = Way(self._mana())
        if len(way.mana) == 1 and self._take("borrowed"):
            return way._replace(borrowed=True, beside=(self._signs(),) if self._take("with") else ())
        if self._is_a_land and self._take("when"):
            self._need("new")
            return way._replace(new=True)
        one_color = bool(self._take("alike"))
        chosen = not self._is_a_land and bool(self._take("chosen"))
        way = way._replace(one_color=one_color, chosen=chosen)
        if self._take("each"):
            way = way._replace(each=self._signs())
        way = self._with_what_it_needs(way)
        if self._take("paying"):
            way = way._replace(price=self._cost())
        return self._with_its_uses(way)._replace(only_for=self._only_for())

    def _with_what_it_needs(self, way: Way) -> Way:
        needs = self._list("and", self._among) if self._take("with") else []
        if self._take("tapping"):
            needs.append(Among(frozenset({IDLE[self._need("creature")]})))
        one_land = [need for need in needs if need.cards == 1 and not need.taps and need.signs.isdisjoint(CARD_SORTS)]
        counted = [need for need in needs if need not in one_land]
        return way._replace(beside=tuple(need.signs for need in one_land), among=tuple(counted))

    def _with_its_uses(self, way: Way) -> Way:
        uses = 1 if self._take("once") else 0
        if self._next.isdigit() and self._after_next == "times":
            uses = self._number()
            self._need("times")
        sacrifices = bool(uses and self._is_a_land and self._take("sacrificed"))
        return way._replace(uses=uses, sacrifices=sacrifices)

    def _plain_and_others(self, ways: list[Way]) -> tuple[Mana, tuple[Way, ...]]:
        """The mana that it always makes, and its other ways."""
        first, *others = ways
        return (first.mana, tuple(others)) if first == Way(first.mana) else ((), tuple(ways))

    # Other cards

    def _among(self) -> Among:
        cards = self._number() if self._next.isdigit() else 1
        return Among(self._signs(), cards)

    def _signs(self) -> Signs:
        def signs() -> Signs:
            if self._take("lands"):
                return frozenset({ANY_LAND})
            if self._after_next == "source":
                letters = self._colors(LETTERS)
                self._need("source")
                return frozenset(makes(ANY_LAND, letter) for letter in letters)
            word = self._take("basic", LAND_DROP, *SORTS)
            return frozenset({word}) if word else self._colors(FIVE_COLORS, "C, UB with B")

        return NO_COLORS.union(*self._list("/", signs))

    def _only_for(self) -> SpellKinds:
        return self._kinds() if self._take("for") else ()

    def _kinds(self, ending_at: Container[str] = ()) -> SpellKinds:
        def kind() -> Traits:
            words = []
            while self._next.isalpha() and self._next not in ("or", "and", "tapped") and self._next not in ending_at:
                words.append(self._take(self._next))
            if not words:
                raise self._expected("a color or a type", "C, any for creature")
            return frozenset(words)

        return tuple(self._list("/", kind))

    def _help(self) -> LandHelp:
        sort = self._take(*SORTS)
        if not sort:
            self._need("lands")
            sort = ANY_LAND
        verb = self._need("untap", "make")
        return LandHelp(sort, self._colors(LETTERS) if verb == "make" else NO_COLORS)

    def _sought(self) -> Sought:
        if self._take("any"):
            return Sought()
        if self._take("untapped"):
            return self._sought()._replace(untapped=True)
        basic = self._after_next != "/" and bool(self._take("basic"))
        has_signs = not basic or self._next in SORTS or self._types_are_next
        return Sought(self._signs() if has_signs else NO_COLORS, basic)

    def _find(self) -> Find:
        mana = self._mana()
        alike = bool(self._take("alike"))
        fetches = self._sought() if self._take("from") else None
        while self._take("typed", "basic"):  # true of every land that is found
            pass
        tapped = bool(self._take("tapped"))
        to_hand = not tapped and bool(self._take("to"))
        if to_hand:
            self._need("hand")
        return Find(mana, tapped, to_hand, fetches, alike)
