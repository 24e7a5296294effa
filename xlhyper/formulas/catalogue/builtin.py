"""The pieces of plain forms: formula text that uses only functions that Excel 2010 has.

Every piece takes text that is safe as an operand, such as `B2`, `7` or `(B2+1)`.
Excel and IronCalc refuse HYPGEOM.DIST outside its support, so each tail settles those cases first.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from xlhyper.formulas.checks import LARGEST_DECK
from xlhyper.odds.games import GAMES, GOINGS, Game


class Choice(str):
    """Formula text for a word, which knows the `options` that it can be. A blank is the first of them."""

    options: tuple[str, ...]

    def __new__(cls, text: str, options: Iterable[str]) -> Choice:
        choice = super().__new__(cls, text)
        choice.options = tuple(options)
        return choice

    def pick(self, formula: Callable[[str], object]) -> str:
        """Each option's formula, in as few IFs as will do."""
        by_formula: dict[str, list[str]] = {}
        for option in self.options:
            by_formula.setdefault(str(formula(option)), []).append(option)
        picked, *others = by_formula
        for other in others:
            picked = f"IF({any_equal((self, option) for option in by_formula[other])},{other},{picked})"
        return picked


def possible_deck(deck: str, copies: str, draws: str, *_: str | None) -> list[str]:
    return [f"{deck}<={LARGEST_DECK}", f"{copies}<={deck}", f"{draws}<={deck}"]


def exactly(deck: str, copies: str, draws: str, hits: str) -> str:
    return (
        f"IF(OR({hits}<MAX(0,{draws}-{deck}+{copies}),{hits}>MIN({copies},{draws})),0,"
        f"COMBIN({copies},{hits})*COMBIN({deck}-{copies},{draws}-{hits})/COMBIN({deck},{draws}))"
    )


def at_least(deck: str, copies: str, draws: str, hits: str) -> str:
    # Counting the misses keeps a small tail accurate, where 1 minus the other tail would lose it.
    return (
        f"IF({hits}<=MAX(0,{draws}-{deck}+{copies}),1,IF({hits}>MIN({copies},{draws}),0,"
        f"_xlfn.HYPGEOM.DIST({draws}-{hits},{draws},{deck}-{copies},{deck},TRUE)))"
    )


def at_most(deck: str, copies: str, draws: str, hits: str) -> str:
    return (
        f"IF({hits}<MAX(0,{draws}-{deck}+{copies}),0,IF({hits}>=MIN({copies},{draws}),1,"
        f"_xlfn.HYPGEOM.DIST({hits},{draws},{copies},{deck},TRUE)))"
    )


def between(deck: str, copies: str, draws: str, low: str, high: str | None) -> str:
    if high is None:
        return at_least(deck, copies, draws, low)
    # Subtract the two smaller tails, for the same reason.
    upper = f"{at_least(deck, copies, draws, low)}-{at_least(deck, copies, draws, f'({high}+1)')}"
    lower = f"{at_most(deck, copies, draws, high)}-{at_most(deck, copies, draws, f'({low}-1)')}"
    return f"IF({low}>{high},0,IF({low}*{deck}>{draws}*{copies},{upper},{lower}))"


def any_equal(pairs: Iterable[tuple[str, str]]) -> str:
    """Whether any word equals its option. Quoted words are settled here, so this may be TRUE or FALSE outright."""
    pairs = [(word, f'"{option}"') for word, option in pairs]
    if any(word == option for word, option in pairs):
        return "TRUE"
    tests = [f"{word}={option}" for word, option in pairs if not word.startswith('"')]
    return f"OR({','.join(tests)})" if len(tests) > 1 else tests[0] if tests else "FALSE"


class Seat(NamedTuple):
    """Formula text for one player's opening hand, and the cards drawn after it."""

    hand: str
    draws: str


def seats(turn: str, going: Choice, game: Choice) -> list[Seat]:
    """One seat, or two where `going` may be "average". The last sees the most cards."""

    def seat(case: int) -> Seat:
        rule = partial(_by_seat, going, game, case)
        drawless, each = rule(Game.drawless), rule(lambda rules, _: rules.draws_a_turn)
        turns = turn if drawless == "0" else f"MAX(0,{turn}-{drawless})"
        return Seat(rule(Game.hand), turns if each == "1" else f"({each}*{turns})")

    return list(dict.fromkeys(map(seat, (0, -1))))


def _by_seat(going: Choice, game: Choice, case: int, rule: Callable[[Game, bool], int]) -> str:
    """A small number from the table of games. A plain form repeats it, so the shorter of two spellings is taken.

    One is a chain of IFs. The other reads a digit for each game and seat: were there only Magic and Hearthstone,
    the hand would be MID("7734",SEARCH(LEFT(game&"ma",2),"mahe")+second,1), where "ma" stands in for a blank.
    """
    spellings = [going.pick(lambda word: game.pick(lambda name: rule(GAMES[name], GOINGS[word][case])))]
    keys = "".join(name[:2] for name in game.options)
    digits = "".join(str(rule(GAMES[name], first)) for name in game.options for first in (True, False))
    if len(digits) == len(keys) and all(keys.find(name[:2]) == 2 * n for n, name in enumerate(game.options)):
        place = plus(
            f'SEARCH(LEFT({game}&"{keys[:2]}",2),"{keys}")', going.pick(lambda word: int(not GOINGS[word][case]))
        )
        spellings.append(f'VALUE(MID("{digits}",{place},1))')
    return min(spellings, key=len)


def mean(terms: list[str]) -> str:
    return terms[0] if len(terms) == 1 else f"(({'+'.join(terms)})/{len(terms)})"


def plus(*terms: str) -> str:
    kept = [term for term in terms if term != "0"] or ["0"]
    return kept[0] if len(kept) == 1 else f"({'+'.join(kept)})"
