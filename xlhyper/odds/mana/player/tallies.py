"""Counting the cards that a goal asks for.

A goal has *slots*, each of which takes a card of its own: `DISTINCT(elf, creature)` has two, and so has `land>=2`.
Filling slots with cards is the same problem as paying symbols with mana, so a tally is a pool. Cards that fit the same
slots share a letter, and a slot is the symbol that those letters pay.

Of three games, the first draws an elf and a bear, the second two bears, and the third one elf:

>>> elf = Arrival(frozenset({"elf", "creature"}), turn=1)
>>> bear = Arrival(frozenset({"creature"}), turn=1)
>>> slots = [Slot("elf"), Slot("creature")]
>>> tally = CardTally(slots, [elf.labels, bear.labels], 0b111)
>>> tally.add({elf: 0b101, bear: 0b010})
>>> tally.add({bear: 0b011})
>>> bin(tally.filled(slots)), bin(tally.helped_by(bear)), bin(tally.helped_by(elf))
('0b1', '0b100', '0b110')
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from copy import copy
from functools import cache
from typing import NamedTuple

from xlhyper.odds.conditions import Labels
from xlhyper.odds.mana.player.aims import FAR_OFF
from xlhyper.odds.mana.player.games import Count, Games, but, in_any, join
from xlhyper.odds.mana.player.rules.pools import Letters, Made, ManaChange, Price, empty_pool, unions_of


class Slot(NamedTuple):
    """A place for one card with a label, which must come by a turn. With no turn, it is the goal's last."""

    label: str
    turn: int = FAR_OFF


class Arrival(NamedTuple):
    """A card with these labels, which is drawn or cast on this turn."""

    labels: Labels
    turn: int


class CardTally:
    """The cards that each game has had so far, for some slots."""

    def __init__(self, slots: Sequence[Slot], cards: Collection[Labels], games: Games) -> None:
        self.slots = tuple(slots)
        self._games = games
        self.deadlines = sorted({slot.turn for slot in slots})
        fits = [self._fitting(Arrival(labels, turn)) for labels in cards for turn in self.deadlines]
        self._letters = {fitting: 1 << nth for nth, fitting in enumerate(dict.fromkeys(fits)) if fitting}
        self._symbols = {slot: self._symbol(slot) for slot in slots}
        self._letter = cache(self._work_out_letter)
        self._price = cache(lambda some: Price([self._symbols[slot] for slot in some]))
        lanes = unions_of(self._symbols.values())
        self._pool = empty_pool({lane: self._price(self.slots).symbols_within(lane) + 1 for lane in lanes})
        self._helped: dict[tuple[Letters, int], Games] = {}

    def _fitting(self, card: Arrival) -> frozenset[Slot]:
        """The slots that a card fits."""
        return frozenset([slot for slot in self.slots if slot.label in card.labels and card.turn <= slot.turn])

    def _symbol(self, slot: Slot) -> Letters:
        """The letters of the cards that fit a slot."""
        return in_any([letter for fitting, letter in self._letters.items() if slot in fitting])

    def _work_out_letter(self, card: Arrival) -> Letters:
        return self._letters.get(self._fitting(card), 0)

    def copy(self) -> CardTally:
        """A tally that can go its own way from here."""
        other = copy(self)
        other._helped = self._helped.copy()
        return other

    def add(self, cards: Mapping[Arrival, Games]) -> None:
        """Count one more card in each of these games."""
        made: Made = {}
        for card, games in cards.items():
            letter = self._letter(card)
            if letter:
                join(made, (letter,), games)
        if made:
            self._pool = self._pool.plus(made).worked_out()
            self._helped = {}

    def filled(self, slots: Iterable[Slot]) -> Games:
        """The games that have a card for each of these slots."""
        slots = tuple(slots)
        return self._pool.pays(self._price(slots), self._games) if slots else self._games

    def short(self, slots: Iterable[Slot]) -> Count:
        """How many of these slots each game has no card for."""
        return self._pool.short_by(self._price(tuple(slots)), self._games)

    def helped_by(self, card: Arrival, by_turn: int = FAR_OFF) -> Games:
        """The games in which such a card would fill one more of the slots that are due `by_turn`."""
        letter = self._letter(card)
        if not letter:
            return 0
        if (letter, by_turn) not in self._helped:
            price = self._price(tuple([slot for slot in self.slots if slot.turn <= by_turn]))
            before = self._pool.short_by(price, self._games)
            after = self._pool.short_by(price, self._games, (letter,))
            self._helped[letter, by_turn] = in_any(map(but, before, after))
        return self._helped[letter, by_turn]

    def would_miss(self, card: Arrival) -> Games:
        """The games that would fill one slot fewer without one such card."""
        letter = self._letter(card)
        if not letter:
            return 0
        price = self._price(self.slots)
        without = self._pool.after([ManaChange((letter,), (), self._games)])
        return in_any(map(but, without.short_by(price, self._games), self._pool.short_by(price, self._games)))


def competing(slots: Iterable[Slot], cards: Collection[Labels]) -> list[list[Slot]]:
    """The slots, in groups that no card can serve two of. Small groups keep the lanes few."""
    groups: list[list[Slot]] = []
    for slot in slots:
        rivals = frozenset([slot.label]).union(*(labels for labels in cards if slot.label in labels))
        competitors = [group for group in groups if any(other.label in rivals for other in group)]
        groups = [group for group in groups if group not in competitors]
        groups.append([*(other for group in competitors for other in group), slot])
    return groups
