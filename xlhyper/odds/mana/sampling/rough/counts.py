"""A small number for each game of a batch.

A set of games is an integer, with bit g for game g. A count is a list of such sets: the games that have one or more,
two or more, and so on. Three games that have 2, 0 and 1 are [0b101, 0b001].
"""

from xlhyper.odds.mana.sampling.shuffles import EVERY_GAME

Count = list[int]

_MOST = 16


def at_least(count: Count, number: int) -> int:
    return EVERY_GAME if number <= 0 else count[number - 1] if number <= len(count) else 0


def how_many(games: int) -> int:
    return games.bit_count()


def but(games: int, others: int) -> int:
    return games ^ games & others


def more(count: Count, games: int, times: int = 1, most: int = _MOST) -> Count:
    for _ in range(times if games else 0):
        fewer_had = [games, *[each & games for each in count[: most - 1]]]
        count = [each | new for each, new in zip(count, fewer_had)] + list(filter(None, fewer_had[len(count) :]))
    return count


def fewer(count: Count, games: int, times: int = 1) -> Count:
    if not (games and times):
        return count
    after = [*count[times:], *[0] * times]
    return list(filter(None, [each ^ (each ^ then) & games for each, then in zip(count, after)]))


def plus(count: Count, other: Count, most: int = _MOST) -> Count:
    for games in other:
        count = more(count, games, 1, most)
    return count
