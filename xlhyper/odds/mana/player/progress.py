"""How far each game has come towards a goal, and whether that meets it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy

from xlhyper.odds.conditions import AtLeast, Condition, Has, Labels, Not, tests_in
from xlhyper.odds.mana.player.aims import FAR_OFF
from xlhyper.odds.mana.player.dealing.deals import Role
from xlhyper.odds.mana.player.games import Games, but, in_any, join
from xlhyper.odds.mana.player.rules.kinds import Cards
from xlhyper.odds.mana.player.tallies import Arrival, CardTally, Slot, competing

Counting = Callable[[Role, int], Arrival]
"""How a card counts for a tally, if it comes on a turn."""

_Ways = dict[tuple[Slot, ...], Games]
"""For each set of CASTs that a part of a goal may rely on, the games in which all else that it needs holds.

`land>=3 AND (CAST(a) OR CAST(b))` has two ways, (a) and (b), each for the games with three lands.
"""

_NO_LABELS: Labels = frozenset()
_MOST_COPIES = 1_001  # more than any library holds


class GoalProgress:
    """The tallies of one goal. Each test of drawn cards has its own. The CASTs share theirs, as they share cards."""

    def __init__(self, condition: Condition, roles: Iterable[Role], games: Games) -> None:
        self._condition = condition
        self._games = games
        cards = {labels for role in roles for labels in (role.labels, role.when_found)}

        def tallies_for(tests: list[Has]) -> list[CardTally]:
            slots = [slot for test in tests for slot in _slots(test)]
            return [CardTally(group, cards, games) for group in competing(slots, cards)]

        tests = list(tests_in(condition))
        self._drawn = {test: tallies_for([test]) for test in tests if not test.cast}
        self.cast = tallies_for([test for test in tests if test.cast])
        self._seen = _copied(self.cast)  # as if each card were cast as soon as it was drawn
        self._wanted = [test for test in _helpful(condition) if not test.cast]
        self.unwanted = {label for test in _helpful(Not(condition)) for label, _ in test.slots}
        """The labels of which the goal may want few."""

    def copy(self) -> GoalProgress:
        """Progress that can go its own way from here."""
        other = copy(self)
        other._drawn = {test: _copied(tallies) for test, tallies in self._drawn.items()}
        other.cast = _copied(self.cast)
        other._seen = _copied(self._seen)
        return other

    @property
    def to_draw(self) -> list[CardTally]:
        """The tallies of the cards that it helps to draw."""
        return [tally for test in self._wanted for tally in self._drawn[test]]

    @property
    def chased(self) -> list[tuple[CardTally, Counting]]:
        """The tallies that a further card in hand may help, each with the way that a card counts there."""
        drawn: list[tuple[CardTally, Counting]] = [(tally, _when_drawn) for tally in self.to_draw]
        return drawn + [(tally, when_cast) for tally in self._seen]

    def note_drawn(self, cards: Cards, turn: int) -> None:
        """Count cards that have come to the hand."""
        for tallies in self._drawn.values():
            _count(cards, turn, _when_drawn, tallies)
        _count(cards, turn, when_cast, self._seen)

    def note_found(self, cards: Cards, turn: int) -> None:
        """Count lands that a spell has put into play."""
        for tallies in self._drawn.values():
            _count(cards, turn, _when_found, tallies)

    def note_cast(self, cards: Cards, turn: int) -> None:
        """Count spells that have been cast."""
        _count(cards, turn, when_cast, self.cast)

    def met(self) -> Games:
        """The games in which the whole condition holds by now."""
        return self._holding(self._condition)

    def _holding(self, part: Condition) -> Games:
        """The games in which this part of the goal holds."""
        return in_any([_filling(slots, self.cast, games) for slots, games in self._ways(part).items()])

    def _ways(self, part: Condition) -> _Ways:
        """Each set of slots whose spells would make this part hold, with the games in which it would."""
        if isinstance(part, Not):
            return {(): but(self._games, self._holding(part.part))}
        if isinstance(part, AtLeast):
            return self._ways_to_enough(part.count, part.parts)
        if part.cast:
            return {_slots(part): self._games}
        return {(): _filling(_slots(part), self._drawn[part], self._games)}

    def _ways_to_enough(self, needed: int, parts: Sequence[Condition]) -> _Ways:
        """Take the parts one by one, and keep the ways to each number of them that can still become enough."""
        by_number: dict[int, _Ways] = {0: {(): self._games}}
        for done, part in enumerate(parts, 1):
            ways = self._ways(part)
            for number in sorted(by_number, reverse=True):
                if number < needed:
                    _combine(by_number[number], ways, into=by_number.setdefault(number + 1, {}))
            fewest = needed - (len(parts) - done)
            by_number = {number: so_far for number, so_far in by_number.items() if number >= fewest}
        return by_number.get(max(needed, 0), {})


def _combine(ways: _Ways, others: _Ways, into: _Ways) -> None:
    """Add to `into` each way to meet two parts at once."""
    for slots, games in ways.items():
        for other_slots, other_games in others.items():
            join(into, tuple(sorted(slots + other_slots)), games & other_games)


def _filling(slots: Sequence[Slot], tallies: Iterable[CardTally], games: Games) -> Games:
    """The games that have a card for each slot, among these."""
    for tally in tallies:
        games &= tally.filled([slot for slot in slots if slot in tally.slots])
    return games


def _slots(test: Has) -> tuple[Slot, ...]:
    """A slot for each card that a test asks for."""
    turn = FAR_OFF if test.among is None else test.among.stop
    return tuple(Slot(label, turn) for label, copies in test.slots for _ in range(min(copies, _MOST_COPIES)))


def _helpful(part: Condition, helps: bool = True) -> Iterator[Has]:
    """The tests of a goal that it helps to pass: those under no NOT, or under an even number."""
    if isinstance(part, Not):
        yield from _helpful(part.part, not helps)
    elif isinstance(part, AtLeast):
        for inner in part.parts:
            yield from _helpful(inner, helps)
    elif helps:
        yield part


def _copied(tallies: Iterable[CardTally]) -> list[CardTally]:
    return [tally.copy() for tally in tallies]


def _when_drawn(role: Role, turn: int) -> Arrival:
    """What a card counts as once it is drawn. A commander is never drawn."""
    return Arrival(_NO_LABELS if role.is_commander else role.labels, turn)


def _when_found(role: Role, turn: int) -> Arrival:
    """What a land counts as once a search has found it."""
    return Arrival(role.when_found, turn)


def when_cast(role: Role, turn: int) -> Arrival:
    """What a card would count as if it were cast as soon as it may be, from that turn on."""
    return Arrival(role.labels if role.cost else _NO_LABELS, max(turn, role.first_turn))


def _count(cards: Cards, turn: int, counting: Counting, tallies: Iterable[CardTally]) -> None:
    """Add some cards to each of these tallies."""
    arrivals: dict[Arrival, Games] = {}
    for kind, games in cards.items():
        if kind.role:
            join(arrivals, counting(kind.role, turn), games)
    for tally in tallies:
        tally.add(arrivals)
