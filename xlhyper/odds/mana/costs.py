"""Mana costs: the one parser, a cost as it is printed, and the mana that is paid for it."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

FIVE_COLORS = "WUBRG"
COLOR_NAMES = dict(zip(FIVE_COLORS, ("white", "blue", "black", "red", "green")))
LETTERS = FIVE_COLORS + "CS"  # C is colorless, and S marks snow

# The letters that one mana can be, or that can pay one symbol.
Colors = frozenset[str]

# A card's colors and types, in lower case: red, creature, dragon.
Traits = frozenset[str]

# Two more traits: a mana value of seven or more, and an artifact that costs {0} or {1}.
HUGE, TRINKET = "huge", "trinket"
UNCAST = "uncast"  # the trait of a card that is used from the hand, so that mana for spells of its kind cannot pay

# What other cards notice of a card that has been played: a land's basic land types by their colors, "basic", "land" and
# its sorts, or a spell's traits.
Signs = frozenset[str]

# A permanent that makes no mana has such a sign too, as it is free to be tapped for another card.
IDLE = {"artifact": "idle artifact", "creature": "idle creature"}
FETCHLAND = "fetchland"  # the sign of one that has gone to the graveyard

_PERMANENTS = {"artifact", "battle", "creature", "enchantment", "land", "planeswalker"}

_SYMBOL = re.compile(r"\{([^{}]*)\}|([0-9]+|\S)")
_GENERIC = re.compile("[0-9]{1,7}")
_COLORED = re.compile("(?:2/)?([WUBRG])|([CS])|([WUBRGC])/([WUBRGC])")
_PHYREXIAN = re.compile("(?:[WUBRGC]/){1,2}P")
_CHOSEN = ("X", "Y", "Z")
_SPENT_ON_X = 2  # mana


class Feeding(NamedTuple):
    """Your cards with any of these signs each take generic mana off a cost, as with affinity."""

    signs: Signs
    each: int = 1
    exiles: bool = False  # as delve does
    most: int = 99  # mana in all


class Cost(NamedTuple):
    """The mana that is paid, and for what kind of spell."""

    generic: int
    symbols: tuple[Colors, ...] = ()
    traits: Traits = frozenset()
    or_two: tuple[Colors, ...] = ()  # those of its symbols that any two mana pay too, as in {2/W}
    feeding: Feeding | None = None
    own_card: str = ""  # the name of the card that is cast, if a copy of it in the library could help to pay

    @property
    def mana(self) -> int:
        return self.generic + len(self.symbols)

    def less(self, generic: int) -> Cost:
        """The cost with so much generic mana off."""
        return self._replace(generic=max(0, self.generic - generic))

    def only(self, traits: Traits) -> Cost:
        """The cost with no traits but these."""
        return self._replace(traits=self.traits & traits) if self.traits else self

    @property
    def is_fixed(self) -> bool:
        """Whether it takes the same amount of mana in every game."""
        return not (self.or_two or self.feeding)

    @property
    def firm_symbols(self) -> tuple[Colors, ...]:
        """The symbols that only their colors can pay: all but the like of {2/W}."""
        return tuple((Counter(self.symbols) - Counter(self.or_two)).elements())

    def usual_on(self, turn: int) -> Cost:
        """A fixed cost to stand for one that other cards make cheaper: just cheap enough to be on curve that turn."""
        if not self.feeding:
            return self
        discount = max(0, self.mana - turn)
        return self.less(discount)._replace(feeding=None)

    @property
    def on_curve(self) -> int:
        """The first turn on which lands alone could pay it."""
        return max(1, self.mana)

    def __str__(self) -> str:
        """The cost as players write it: 1WW."""
        firm = self.firm_symbols if self.or_two else self.symbols
        colored = [f"{{2/{spelled(symbol)}}}" for symbol in self.or_two]
        colored += [spelled(symbol) if len(symbol) == 1 else f"{{{'/'.join(spelled(symbol))}}}" for symbol in firm]
        generic = str(self.generic) if self.generic or not self.symbols else ""
        return generic + "".join(colored)


class PrintedCost(NamedTuple):
    """A cost as it stands on the card. Dismember's {1}{B/P}{B/P} has a `value` of 3, and one mana is `paid`."""

    symbols: tuple[str, ...]

    @property
    def paid(self) -> Cost:
        """The mana that is paid. X is 0, and Phyrexian mana is paid with life."""
        return _paid(self.symbols)

    @property
    def with_x_chosen(self) -> PrintedCost:
        """The cost at which a player first casts it: with two mana spent on X, or X = 1 if that is more.

        XR is 2R, and XXX is 3.
        """
        fixed = tuple(symbol for symbol in self.symbols if symbol not in _CHOSEN)
        chosen = len(self.symbols) - len(fixed)
        return PrintedCost((str(max(_SPENT_ON_X, chosen)), *fixed)) if chosen else self

    def plus(self, more: PrintedCost) -> PrintedCost:
        """The cost with an additional one."""
        return PrintedCost(self.symbols + tuple(symbol for symbol in more.symbols if symbol != "0"))

    def less(self, generic: int) -> PrintedCost:
        """The cost with so much generic mana off."""
        left = max(0, self.paid.generic - generic)
        others = tuple(symbol for symbol in self.symbols if not symbol.isdigit())
        return PrintedCost((str(left), *others) if left or not others else others)

    @property
    def value(self) -> int:
        """The mana value, by the game's rules."""
        numbers = (symbol.partition("/")[0] for symbol in self.symbols if symbol not in _CHOSEN)
        return sum(int(number) if number.isdigit() else 1 for number in numbers)

    def __str__(self) -> str:
        """The cost in braces, with X first and one number: {X}{2}{R}."""
        chosen = ["X" for symbol in self.symbols if symbol in _CHOSEN]
        generic = [str(self.paid.generic)] if any(map(str.isdigit, self.symbols)) else []
        rest = [symbol for symbol in self.symbols if symbol not in _CHOSEN and not symbol.isdigit()]
        return "".join(f"{{{symbol}}}" for symbol in (*chosen, *generic, *rest))


@lru_cache(maxsize=4096)
def _paid(symbols: tuple[str, ...]) -> Cost:
    matches = filter(None, map(_COLORED.fullmatch, symbols))
    colored = tuple(frozenset(filter(None, match.groups())) for match in matches)
    generic = sum(int(symbol) for symbol in symbols if symbol.isdigit())
    or_two = tuple(frozenset(symbol[-1]) for symbol in symbols if symbol.startswith("2/"))
    return Cost(generic, colored, or_two=or_two)


class NotASymbol(ValueError):
    """A cost cannot be read, because the `text` at that `index` is no mana symbol."""

    def __init__(self, text: str, index: int) -> None:
        super().__init__(text, index)
        self.text, self.index = text, index


def parse_cost(written: str) -> PrintedCost:
    """Read "1RG" or "{1}{R}{G}", in any letter case."""
    symbols = []
    for match in _SYMBOL.finditer(written):
        symbol = (match[2] or match[1]).strip().upper()
        if symbol not in _CHOSEN and not any(kind.fullmatch(symbol) for kind in (_GENERIC, _COLORED, _PHYREXIAN)):
            raise NotASymbol(match[0], match.start())
        symbols.append(symbol)
    return PrintedCost(tuple(symbols))


def traits_of(letters: Iterable[str], types: Iterable[str] = ()) -> Traits:
    """The traits of a card of these colors and types, with the words that rules text has for groups of them."""
    colors = {COLOR_NAMES[letter] for letter in letters if letter in COLOR_NAMES}
    kinds = set(map(str.lower, types))
    groups = {
        "colorless": not colors,
        "monocolored": len(colors) == 1,
        "multicolored": len(colors) > 1,
        "noncreature": kinds and "creature" not in kinds,
        "historic": kinds & {"legendary", "artifact", "saga"},
        "permanent": kinds & _PERMANENTS,
    }
    return frozenset({*colors, *kinds, *(word for word, holds in groups.items() if holds)})


def spelled(letters: Iterable[str]) -> str:
    """Letters as one word, in Magic's order: "WUG" for green, white and blue."""
    return "".join(sorted(set(letters), key=LETTERS.index))
