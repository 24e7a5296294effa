"""What a hand still needs for a goal, and how often the library supplies it.

The best mulligan weighs every way to keep every hand, which is too many to count one by one. But most of them need
the same things, and a need depends on only a few of the library's cards, so each answer is counted once and shared.

Say that we want a land and an elf from 3 lands, 2 elves and 5 other cards, in a hand of two and one draw.

>>> land, elf = frozenset({"land"}), frozenset({"elf"})
>>> both = conditions.all_of(conditions.Has((("land", 1),)), conditions.Has((("elf", 1),)))
>>> needs = Needs(10, {land: 3, elf: 2}, both, hand_size=2, draws=1)
>>> LAND, ELF, OTHER = map(needs.kind, (land, elf, frozenset()))

Two lands need just what one does: an elf, which is 2 of the 8 cards left.

>>> needs.after((LAND, LAND)) is needs.after((LAND, OTHER))
True
>>> needs.wins(needs.after((LAND, OTHER)), needs.library((LAND, OTHER)))
2
"""

from __future__ import annotations

from collections import Counter
from math import comb

from xlhyper.odds import conditions, work
from xlhyper.odds.conditions import Cards, Condition, Labels
from xlhyper.odds.dealing import moved

Hand = tuple[int, ...]  # the kind of each card, in order

# Cards in no order, in one integer: how many in all, and then a field for each kind but the last, the other cards.
Pile = int

_MOST_SEEN = 300  # `wins` calls itself once for each card


class Need:
    """What is still wanted at one place in the deal. Hands that every draw would treat alike share one."""

    __slots__ = ("after", "known", "matters", "place", "steps")

    def __init__(self, place: int, after: tuple[Need, ...], matters: int, known: dict[Pile, int]) -> None:
        self.place = place
        self.after = after  # by the kind of the next card
        self.matters = matters  # the fields of a pile that can change the answer
        self.known = known  # wins, by those fields
        self.steps: list[tuple[int, Pile, Need]] = []  # each kind that matters: its field, one card, the need after


class Needs:
    """Every need of one goal in one deck. Cards are of one kind if no label in the goal or in `also` parts them."""

    def __init__(
        self, deck_size: int, cards: Cards, goal: Condition, hand_size: int, draws: int, also: Labels = frozenset()
    ) -> None:
        if hand_size + draws > _MOST_SEEN:
            raise work.TooMuchWork
        self.deck_size, self.hand_size, self.draws = deck_size, hand_size, draws
        self._used = conditions.labels_in(goal) | also
        by_labels: Counter[Labels] = Counter()
        for labels, copies in cards.items():
            if copies and labels & self._used:
                by_labels[labels & self._used] += copies
        self._labels: list[Labels] = [*by_labels, frozenset()]
        self._copies = [*by_labels.values(), deck_size - sum(by_labels.values())]
        self.other = len(by_labels)  # the last kind

        width = deck_size.bit_length()
        self._field = (1 << width) - 1
        self._shifts = [width * (kind + 1) for kind in range(self.other)]
        self._one = [*(1 + (1 << shift) for shift in self._shifts), 1]  # a pile of one card, for each kind
        self._deck = sum(one * copies for one, copies in zip(self._one, self._copies))
        self._aside = width * (self.other + 1)  # where a second pile begins
        self._cards = dict(by_labels)
        self._enough = self._most_useful(goal)
        self._after: dict[Hand, Need] = {(): self._first_need(goal, hand_size + draws)}

    def _most_useful(self, goal: Condition) -> list[int] | None:
        """The most copies of each kind that a test can use. None if it can hurt to hold a card."""
        if conditions.wants_absence(goal):
            return None
        tests = [has.slots for has in conditions.tests_in(goal)]
        work.spend(len(self._labels) * len(tests))
        return [
            max([sum(count for label, count in slots if label in labels) for slots in tests], default=0)
            for labels in self._labels
        ]

    def worth_keeping(self, hand: Hand) -> Hand:
        """The hand without the cards that can go to the bottom at no cost."""
        enough = self._enough
        if enough is None:
            return hand
        return tuple([kind for place, kind in enumerate(hand) if place - hand.index(kind) < enough[kind]])

    def kind(self, labels: Labels) -> int:
        """The number by which hands know a card with these labels."""
        return self._labels.index(labels & self._used)

    def kinds_with(self, label: str) -> set[int]:
        return {kind for kind, labels in enumerate(self._labels) if label in labels}

    def hands(self) -> list[tuple[Hand, int]]:
        """Each opening hand, and the ways to deal it."""
        hands: list[tuple[Hand, int]] = [((), 1)]
        for kind, copies in enumerate(self._copies):
            work.spend(len(hands) * 2)
            hands = [
                (hand + (kind,) * count, ways * comb(copies, count))
                for hand, ways in hands
                for count in range(min(copies, self.hand_size - len(hand)) + 1)
                if kind != self.other or len(hand) + count == self.hand_size
            ]
        return hands

    def meeting(self, rule: Condition, hands: list[Hand]) -> set[Hand]:
        """The opening hands that meet a condition on the labels of `also`."""
        first = self._first_need(rule, self.hand_size)
        met = set()
        work.spend(len(hands))
        for hand in hands:
            need = first
            for kind in hand:
                need = need.after[kind]
            if need.known[0]:
                met.add(hand)
        return met

    def after(self, held: Hand) -> Need:
        """What is still needed once these cards are held."""
        need = self._after.get(held)
        if need is None:
            need = self._after[held] = self.after(held[:-1]).after[held[-1]]
        return need

    def pile(self, cards: Hand) -> Pile:
        return sum([self._one[kind] for kind in cards])

    def library(self, dealt: Hand) -> Pile:
        """The cards that are left once these have been dealt."""
        return self._deck - self.pile(dealt)

    def set_aside(self, cards: Pile) -> Pile:
        """A second pile to add to a library, whose cards are shuffled in once the hand is full."""
        return cards << self._aside if self.draws else 0

    def wins(self, need: Need, library: Pile) -> int:
        """The orders of the cards still to come that meet the goal."""
        library &= need.matters
        wins = need.known.get(library)
        if wins is not None:
            return wins
        work.spend(1.8 + len(need.steps) * (0.4 + self.draws / 300))
        aside = library >> self._aside if need.place == self.hand_size else 0
        if aside:  # the hand is full, so the second pile joins the first
            wins = self.wins(need, library - (aside << self._aside) + aside)
        else:
            field = self._field
            wins = 0
            others = library & field
            for shift, one, after in need.steps:
                copies = (library >> shift) & field
                if copies:
                    others -= copies
                    known = after.known.get((library - one) & after.matters)  # spares most of the calls
                    wins += copies * (self.wins(after, library - one) if known is None else known)
            if others:
                wins += others * self.wins(need.after[-1], library - 1)
        need.known[library] = wins
        return wins

    def _first_need(self, goal: Condition, seen: int) -> Need:
        """The need before any card is dealt, from which all the others are reached.

        Every card is played forward through the goal's tallies, and the states are merged backward from the verdicts.
        """
        board = conditions.Board(self._cards, goal, seen)
        test = board.test(goal)
        places: list[dict[int, list[int]]] = []  # for each state, the next by kind
        states = {board.empty}
        for place in range(seen):
            work.spend(len(self._labels) * (2 + len(board.tallies) / 4))
            moves = [board.moves(labels, place) for labels in self._labels]
            work.spend(len(states) * (1 + 0.25 * (len(moves) + sum(map(len, moves)))) * (1 + board.width / 1000))
            places.append({state: [moved(state, move) for move in moves] for state in states})
            states = {state for following in places[-1].values() for state in following}
        work.spend(len(states) * conditions.size(test) / 2)
        lost = Need(seen, (), 0, {0: 0})
        won = Need(seen, (), 0, {0: 1})
        needs = {state: won if conditions.holds(test, state) else lost for state in states}
        for place in reversed(range(seen)):
            options = {state: tuple([needs[then] for then in after]) for state, after in places.pop().items()}
            different = set(options.values())
            work.spend(len(different) * (2 + len(self._labels) / 2))
            merged = {after: self._need(place, after) for after in different}
            needs = {state: merged[after] for state, after in options.items()}
        return needs[board.empty]

    def _need(self, place: int, after: tuple[Need, ...]) -> Need:
        """The need at a place, given what is needed `after` each kind of card."""
        if all(need.known.get(0) == 0 for need in after):
            return Need(place, after, 0, {0: 0})  # lost, whatever comes
        matters = self._field | after[-1].matters
        for need, shift in zip(after, self._shifts):
            matters |= need.matters | (0 if need is after[-1] else self._field << shift)
        matters &= (1 << self._aside) - 1
        need = Need(place, after, matters | matters << self._aside, {})
        need.steps = [step for step in zip(self._shifts, self._one, after) if matters >> step[0] & 1]
        return need
