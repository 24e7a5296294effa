"""What a game has drawn and cast, and whether that meets a goal.

A *tally* is one integer, with a count for each kind of card that the goal can tell apart, drawn or cast. A *history*
has a tally for each of the goal's deadlines: what came after the one before, and by that turn.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from xlhyper.odds.conditions import AtLeast, Condition, Has, Labels, Not, tests_in

History = tuple[int, ...]

_WIDTH = 12
_FULL = (1 << _WIDTH) - 1


class _Tallied(NamedTuple):
    labels: Labels
    cast_from: int  # the first turn on which it may be cast, or 0 for a card that is drawn


class Tallies:
    """For one goal, whose tests' `among` ends at a turn."""

    def __init__(self, goal: Condition, last: int) -> None:
        self._goal, self._last = goal, last
        tests = list(tests_in(goal))
        self._asked = {
            cast: frozenset(label for test in tests if test.cast == cast for label, _ in test.slots)
            for cast in (False, True)
        }
        self._deadlines = sorted(set(map(self._deadline, tests)))
        self.last = self._deadlines[-1]
        self._wanted = list(_wanted(goal))
        self._kinds: dict[_Tallied, int] = {}
        self.met, self._cards = cache(self._met), cache(self._spelled_out)

    def _deadline(self, test: Has) -> int:
        return self._last if test.among is None else test.among.stop

    def one(self, labels: Labels, cast_from: int = 0) -> int:
        """The tally of one such card, or 0 if the goal does not ask for it."""
        asked = labels & self._asked[cast_from > 0]
        return self._kinds.setdefault(_Tallied(asked, cast_from), 1 << _WIDTH * len(self._kinds)) if asked else 0

    def counted_on(self, turn: int) -> int:
        """The bits of the kinds that can still help on this turn, and for which it is not too early."""
        tests = [test for test in tests_in(self._goal) if self._deadline(test) >= turn]
        asked = {(label, test.cast) for test in tests for label, _ in test.slots}
        return sum(
            one * _FULL
            for (labels, cast_from), one in self._kinds.items()
            if cast_from <= turn and any((label, cast_from > 0) in asked for label in labels)
        )

    def periods(self) -> list[int]:
        """For each turn from 0, its place in a history."""
        return [sum(deadline < turn for deadline in self._deadlines) for turn in range(self.last + 1)]

    def _met(self, most: History, least: History, past: int) -> bool:
        """Whether it may be, by a history between these two, where anything may come after the turn `past`."""
        return next(self._ways(self._goal, (), most, least, past), None) is not None

    def _ways(
        self, part: Condition, cast: tuple[Has, ...], most: History, least: History, past: int
    ) -> Iterator[tuple[Has, ...]]:
        """For each way to meet a part: the CASTs that are then relied on, each of which has its own card."""
        if isinstance(part, Not):
            if next(self._ways(part.part, (), least, most, self.last), None) is None:
                yield cast
        elif isinstance(part, Has):
            tests = (*cast, part) if part.cast else (part,)
            if self._deadline(part) > past:
                yield cast
            elif self._filled(tests, most) == sum(count for test in tests for _, count in test.slots):
                yield tests if part.cast else cast
        elif part.count <= 0:
            yield cast
        elif part.count <= len(part.parts):
            for more in self._ways(part.parts[0], cast, most, least, past):
                yield from self._ways(AtLeast(part.count - 1, part.parts[1:]), more, most, least, past)
                if more == cast:  # it took no card, so no other way is better
                    return
            yield from self._ways(AtLeast(part.count, part.parts[1:]), cast, most, least, past)

    def _spelled_out(self, history: History) -> list[tuple[_Tallied, int]]:
        """Each card, with its deadline."""
        return [
            (kind, turn)
            for tally, turn in zip(history, self._deadlines)
            for kind, one in self._kinds.items()
            for _ in range(tally // one & _FULL)
        ]

    def _filled(self, tests: Iterable[Has], history: History) -> int:
        """The most of their slots that can each have a different card."""
        cards = self._cards(history)
        slots = [
            [
                place
                for place, (kind, turn) in enumerate(cards)
                if label in kind.labels and turn <= self._deadline(test) and (kind.cast_from > 0) == test.cast
            ]
            for test in tests
            for label, count in test.slots
            for _ in range(min(count, len(cards)))
        ]
        return _matched(slots)

    def helping(self, held: int, tallies: Sequence[int]) -> frozenset[int]:
        """The places of those that would bring the goal nearer, if every card could be had at once."""
        if self.met((held,), (held,), self.last):
            return frozenset()
        groups = [[test for test in self._wanted if test.cast], *([test] for test in self._wanted if not test.cast)]
        now = [self._filled(tests, (held,)) for tests in groups]
        helps = {one for one in set(tallies) if [self._filled(tests, (held + one,)) for tests in groups] != now}
        return frozenset(place for place, one in enumerate(tallies) if one in helps)


def _wanted(part: Condition, is_wanted: bool = True) -> Iterator[Has]:
    """The tests that it helps to pass."""
    if isinstance(part, Has):
        yield from [part] * is_wanted
    elif isinstance(part, Not):
        yield from _wanted(part.part, not is_wanted)
    else:
        for each in part.parts:
            yield from _wanted(each, is_wanted)


def _matched(slots: Sequence[Sequence[int]]) -> int:
    """Each slot lists the cards that will do. One that finds its card taken asks the holder to move."""
    holder: dict[int, int] = {}

    def fill(slot: int, tried: set[int]) -> bool:
        for card in sorted(slots[slot], key=holder.__contains__):
            if card not in tried:
                tried.add(card)
                if card not in holder or fill(holder[card], tried):
                    holder[card] = slot
                    return True
        return False

    return sum(fill(slot, set()) for slot in range(len(slots)))
