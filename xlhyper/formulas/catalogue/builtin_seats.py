"""The pieces of plain forms that depend on the game and on who starts.

A plain form repeats them, so each is spelled both with IFs and as a look-up in a row of digits, and the shorter is
taken. Neither has an array constant, which Excel allows in no conditional format or validation.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from xlhyper.formulas.catalogue.builtin import Choice, plus, times
from xlhyper.odds.games import GAMES, GOINGS, Game, Going


class Seat(NamedTuple):
    """Formula text for the cards that one player sees by a turn."""

    hand: str
    draws: str  # after the opening hand
    seen: str  # both together


def _looked_up(word: Choice, letters: int, digits: list[int], *steps: str) -> list[str]:
    """A formula for the digit at the place of the word's first `letters`, or `steps` further on.

    It comes in a list, which is empty if those letters are ambiguous or a number has two digits.

    For hands of 7 and 7 in Magic, and 3 and 4 in Hearthstone: MID("7734",SEARCH(LEFT(game&"m",2),"mahe")+second,1).
    The "m" stands in for a blank.
    """
    keys = "".join(option[:letters] for option in word.options)
    is_ambiguous = any(keys.find(option[:letters]) != letters * n for n, option in enumerate(word.options))
    if is_ambiguous or max(digits) > 9:
        return []
    place = "+".join([f'SEARCH(LEFT({word}&"{keys[0]}",{letters}),"{keys}")', *steps])
    row_of_digits = "".join(map(str, digits))
    return [f'VALUE(MID("{row_of_digits}",{place},1))']


def _shortest(*spellings: str) -> str:
    return min(spellings, key=len)


def _by_going(going: Choice, rule: Callable[[Going], int]) -> str:
    """A formula for a number that depends on the word for who starts."""
    with_ifs = going.pick(lambda word: rule(GOINGS[word]))
    digits = [rule(GOINGS[word]) for word in going.options]
    return _shortest(with_ifs, *_looked_up(going, 1, digits))


def _seat(turn: str, game: Choice, second: str) -> Seat:
    """The cards that one player sees by a turn.

    `second` is 0 for the player who starts and 1 for the other, or a formula that gives one of those.
    """
    games = [GAMES[name] for name in game.options]
    sides = {"0": [True], "1": [False]}.get(second, [True, False])  # each value that on_the_play may have

    def number(rule: Callable[[Game, bool], int]) -> str:
        """A formula for a number that depends on the game, and perhaps on the side."""
        starts = game.pick(partial(_of, rule, sides[0]))
        follows = game.pick(partial(_of, rule, sides[-1]))
        digits = [rule(rules, side) for rules in games for side in (sides[0], sides[-1])]
        if starts == follows:
            return _shortest(starts, *_looked_up(game, 2, digits))
        return _shortest(f"IF({second},{follows},{starts})", *_looked_up(game, 2, digits, second))

    hand = number(Game.hand)
    drawless = number(Game.drawless)
    draws_a_turn = number(lambda rules, _: rules.draws_a_turn)
    turns = turn if drawless == "0" else f"MAX(0,{turn}-{drawless})"
    draws = turns if draws_a_turn == "1" else f"({draws_a_turn}*{turns})"
    # One look-up can do for two: the cards seen beyond a draw on every turn differ only between turn 0 and the rest.
    # On the play in Magic, they are 7 on turn 0 and 6 after it.
    beyond = []
    for side in sides:
        for rules in games:
            beyond += [rules.seen_by(0, side), rules.seen_by(1, side) - rules.draws_a_turn]
    steps = [f"({turn}>0)"]
    if len(sides) == 2:
        steps.append(f"{2 * len(games)}*{second}")  # past the digits of the player who starts
    in_one = [plus(start, times(draws_a_turn, turn)) for start in _looked_up(game, 2, beyond, *steps)]
    return Seat(hand, draws, _shortest(plus(hand, draws), *in_one))


def _of(rule: Callable[[Game, bool], int], on_the_play: bool, name: str) -> int:
    return rule(GAMES[name], on_the_play)


def first_seat(turn: str, going: Choice, game: Choice) -> Seat:
    """The seat that sees the fewest cards, of those that `going` asks for."""
    second = _by_going(going, lambda sides: 0 if sides[0] else 1)
    return _seat(turn, game, second)


def last_seat(turn: str, going: Choice, game: Choice) -> Seat:
    """The seat that sees the most cards, of those that `going` asks for."""
    second = _by_going(going, lambda sides: 0 if sides[-1] else 1)
    return _seat(turn, game, second)


def shares(turn: str, going: Choice, game: Choice) -> list[tuple[str, Seat]]:
    """One seat, or both where `going` may be "average". Each follows its share of the answer: 1, 0 or a half."""
    first = first_seat(turn, going, game)
    if first == last_seat(turn, going, game):
        return [("1", first)]
    # The shares are counted in halves, so that each is one digit.
    starts = _by_going(going, lambda sides: 2 * sides.count(True) // len(sides))
    follows = _by_going(going, lambda sides: 2 * sides.count(False) // len(sides))
    return [(f"{starts}/2", _seat(turn, game, "0")), (f"{follows}/2", _seat(turn, game, "1"))]


def averaged(turn: str, going: Choice, game: Choice, chance: Callable[[Seat], str]) -> str:
    """A chance, averaged over the seats that `going` asks for.

    `chance` must give a number even for a seat that runs out of cards, as one with no share may.
    """
    return plus(*(times(share, chance(seat)) for share, seat in shares(turn, going, game)))
