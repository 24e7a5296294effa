"""The pieces of plain forms that depend on the game and on who starts.

A plain form repeats them, so each is spelled both with IFs and as a look-up in a row of digits, and the shorter is
taken. Neither has an array constant, which Excel allows in no conditional format or validation.
"""

from collections.abc import Callable
from functools import partial
from itertools import product
from typing import NamedTuple

from xlhyper.formulas.catalogue.builtin import Choice, plus, times
from xlhyper.odds.games import GAMES, GOINGS, Game, Going


class Seat(NamedTuple):
    """Formula text for the cards that one player sees by a turn."""

    hand: str
    draws: str  # after the opening hand
    seen: str  # both together


def _looked_up(word: Choice, letters: int, digits: list[int], *steps: str) -> list[str]:
    """The digit at the place of the word's first `letters`, or `steps` further on. Nothing, if they are ambiguous.

    For hands of 7 and 7 in Magic, and 3 and 4 in Hearthstone: MID("7734",SEARCH(LEFT(game&"m",2),"mahe")+second,1).
    The "m" stands in for a blank.
    """
    keys = "".join(option[:letters] for option in word.options)
    if max(digits) > 9 or any(keys.find(option[:letters]) != letters * n for n, option in enumerate(word.options)):
        return []
    place = "+".join([f'SEARCH(LEFT({word}&"{keys[0]}",{letters}),"{keys}")', *steps])
    return [f'VALUE(MID("{"".join(map(str, digits))}",{place},1))']


def _by_going(going: Choice, rule: Callable[[Going], int]) -> str:
    digits = [rule(GOINGS[word]) for word in going.options]
    return min([going.pick(lambda word: rule(GOINGS[word])), *_looked_up(going, 1, digits)], key=len)


def _seat(turn: str, game: Choice, second: str) -> Seat:
    """`second` is 0 for the player who starts and 1 for the other, or a formula that gives one of those."""
    games = [GAMES[name] for name in game.options]
    sides = {"0": [True], "1": [False]}.get(second, [True, False])

    def number(rule: Callable[[Game, bool], int]) -> str:
        starts, follows = (game.pick(partial(_of, rule, side)) for side in (sides[0], sides[-1]))
        digits = [rule(rules, side) for rules in games for side in (sides[0], sides[-1])]
        if starts == follows:
            return min([starts, *_looked_up(game, 2, digits)], key=len)
        return min([f"IF({second},{follows},{starts})", *_looked_up(game, 2, digits, second)], key=len)

    hand, drawless, each = number(Game.hand), number(Game.drawless), number(lambda rules, _: rules.draws_a_turn)
    turns = turn if drawless == "0" else f"MAX(0,{turn}-{drawless})"
    draws = turns if each == "1" else f"({each}*{turns})"
    # One look-up can do for two: the cards seen beyond a draw on every turn differ only between turn 0 and the rest.
    beyond = [rules.seen_by(t, side) - t * rules.draws_a_turn for side, rules, t in product(sides, games, (0, 1))]
    steps = [f"({turn}>0)", f"{2 * len(games)}*{second}"][: len(sides)]
    in_one = [plus(start, times(each, turn)) for start in _looked_up(game, 2, beyond, *steps)]
    return Seat(hand, draws, min([plus(hand, draws), *in_one], key=len))


def _of(rule: Callable[[Game, bool], int], on_the_play: bool, name: str) -> int:
    return rule(GAMES[name], on_the_play)


def first_seat(turn: str, going: Choice, game: Choice) -> Seat:
    """Of the seats that `going` asks for, the one that sees the fewest cards."""
    return _seat(turn, game, _by_going(going, lambda sides: int(not sides[0])))


def last_seat(turn: str, going: Choice, game: Choice) -> Seat:
    """Of the seats that `going` asks for, the one that sees the most cards."""
    return _seat(turn, game, _by_going(going, lambda sides: int(not sides[-1])))


def shares(turn: str, going: Choice, game: Choice) -> list[tuple[str, Seat]]:
    """One seat, or both where `going` may be "average". Each follows its share of the answer: 1, 0 or a half."""
    if (only := first_seat(turn, going, game)) == last_seat(turn, going, game):
        return [("1", only)]
    starts = _by_going(going, lambda sides: 2 * sides.count(True) // len(sides))
    follows = _by_going(going, lambda sides: 2 * sides.count(False) // len(sides))
    return [(f"{starts}/2", _seat(turn, game, "0")), (f"{follows}/2", _seat(turn, game, "1"))]


def averaged(turn: str, going: Choice, game: Choice, chance: Callable[[Seat], str]) -> str:
    """`chance` must give a number even for a seat that runs out of cards, as one with no share may."""
    return plus(*(times(share, chance(seat)) for share, seat in shares(turn, going, game)))
