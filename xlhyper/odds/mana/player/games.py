"""Sets of games, a small number for each game, and the one way in which every game makes its own choice.

Bit 0 is the first game, so a set is read from the right. Here five games hold 2, 0, 1, 3 and 1 lands:

>>> lands = [0b11101, 0b01001, 0b01000]
>>> bin(at_least(lands, 2))
'0b1001'

The first two games draw one more, and now hold 3 and 1:

>>> [bin(games) for games in one_more(lands, 0b00011)]
['0b11111', '0b1001', '0b1001']
"""

from collections.abc import Callable, Iterable, Mapping
from itertools import pairwise
from typing import TypeVar

T = TypeVar("T")

Games = int
"""A set of games, with a bit for each. So `a & b` is the games in both, and `a | b` is those in either."""

Count = list[Games]
"""A number for each game: the games that have one or more, two or more, and so on. It is never changed in place."""

Preference = Callable[[T], Games]
"""For an option, the games that like it."""

BATCH = 38_416  # games, whose share of wins is within 0.5 points of the true chance, 19 times in 20
EVERY_GAME = (1 << BATCH) - 1
"""Functions pass this very object on where they can, since `is` then spares an operation on a long integer."""
UNLIMITED = 10_000


def first_games(number: int) -> Games:
    """The set of the first so many games."""
    return EVERY_GAME if number == BATCH else (1 << number) - 1


def all_or_none(holds: object) -> Games:
    """Every game if something holds that is the same in all of them, and otherwise none."""
    return EVERY_GAME if holds else 0


def nowhere(_option: object) -> Games:
    """The preference that no game has."""
    return 0


def avoiding(preference: Preference[T]) -> Preference[T]:
    """The opposite preference."""
    return lambda option: but(EVERY_GAME, preference(option))


def both(games: Games, others: Games) -> Games:
    """The games that are in both sets. It is `games & others`, but costs nothing where one is every game."""
    if games is EVERY_GAME:
        return others
    return games if others is EVERY_GAME else games & others


def but(games: Games, others: Games) -> Games:
    """The games that are not among the others. It is `games & ~others`, which is slower in Python."""
    return games ^ (games & others) if others else games


def in_any(sets: Iterable[Games]) -> Games:
    """The games that are in any of these sets."""
    union = 0
    for games in sets:
        if games:
            union = union | games if union else games
    return union


def join(sets: dict[T, Games], key: T, games: Games) -> None:
    """Add some games to the set that a key has."""
    if games:
        sets[key] = sets[key] | games if key in sets else games


def at_least(count: Count, number: int) -> Games:
    """The games that have so many, or more."""
    if number <= 0:
        return EVERY_GAME
    return count[number - 1] if number <= len(count) else 0


def count_of(numbers: Iterable[tuple[int, Games]]) -> Count:
    """The count in which each of these sets of games has its number. No game is in two of them."""
    count: Count = []
    for number, games in numbers:
        count += [0] * (number - len(count))
        for level in range(number):
            count[level] |= games
    return count


def one_more(count: Count, games: Games, most: int = UNLIMITED) -> Count:
    """The count once these games have gained one. It stops at `most`."""
    raised: Count = []
    rising = games  # those that now reach this level
    for level in count:
        if not rising:
            return raised + count[len(raised) :]
        raised.append(level | rising)
        rising = level & games
    if rising and len(raised) < most:
        raised.append(rising)
    return raised


def total_of(sets: Iterable[Games]) -> Count:
    """How many of these sets each game is in."""
    count: Count = []
    for games in sets:
        count = one_more(count, games)
    return count


def one_fewer(count: Count, games: Games) -> Count:
    """The count once these games have lost one."""
    if not (games and count):
        return count
    others = count[0] ^ (count[0] & games)
    lowered = [(level & others) | above for level, above in pairwise(count)]
    top = count[-1] & others
    if top:
        lowered.append(top)
    return lowered


def choose(options: Mapping[T, Games], preferences: Iterable[Preference[T]] = ()) -> dict[T, Games]:
    """Let each game take one of the options that it has, and give the games that took each.

    Each preference in turn narrows a game's options to those that it likes, unless it likes none of them.
    The game then takes the first that is left.

    The first game has a Forest, the second an Island, and the other three have both. The last two need blue:

    >>> lands = {"Forest": 0b11101, "Island": 0b11110}
    >>> chosen = choose(lands, [lambda land: 0b11000 if land == "Island" else 0])
    >>> {land: bin(games) for land, games in chosen.items()}
    {'Forest': '0b101', 'Island': '0b11010'}
    """
    left = {option: games for option, games in options.items() if games}
    if len(left) < 2:
        return left
    undecided = in_any(left.values())
    for preference in preferences:
        left = _narrowed(left, preference, undecided)
        if len(left) < 2:
            return left
    chosen = {}
    for option, games in left.items():
        taking = games & undecided
        if taking:
            chosen[option] = taking
            undecided ^= taking
    return chosen


def _narrowed(options: dict[T, Games], preference: Preference[T], choosing: Games) -> dict[T, Games]:
    """The options that are left after one preference. A game that likes none of its own keeps them all."""
    liked = {}
    for option, games in options.items():
        liking = preference(option)
        if liking is EVERY_GAME:
            liked[option] = games
        elif liking:
            liked[option] = games & liking
    if not liked or liked == options:
        return options
    pleased = in_any(liked.values())
    indifferent = choosing ^ pleased
    narrowed = {}
    for option, games in options.items():
        liking = liked.get(option, 0)
        if liking is not games:
            games &= indifferent
            if liking:
                games |= liking
        if games:
            narrowed[option] = games
    return narrowed
