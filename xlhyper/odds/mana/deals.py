"""Opening hands with their mulligans, and shuffled libraries that any two decks can share."""

from __future__ import annotations

import struct
from collections import Counter
from collections.abc import Iterable, Sequence
from hashlib import shake_128
from typing import NamedTuple

from xlhyper.odds.games import Game, KeepRule
from xlhyper.odds.mana.positions import Layout, Rows
from xlhyper.odds.mana.sources import Land, Source, Spell
from xlhyper.odds.mulligans import lands_kept


class Kept(NamedTuple):
    """What is left of a hand once cards have gone to the bottom."""

    lands: int
    spells: int


def keeps(game: Game, rule: KeepRule) -> list[list[Kept | None]]:
    """For each hand in turn, by the lands dealt: what is kept, or None for a mulligan."""
    size, hands = game.hand_size, []
    for mulligans, (fewest, most) in enumerate((*rule, (0, size))):
        cards = game.cards_kept(mulligans)
        kept = (lands_kept(dealt, cards, size) for dealt in range(size + 1))
        hands.append([Kept(lands, cards - lands) if fewest <= lands <= most else None for lands in kept])
    return hands


def in_order(rows: Rows) -> list[tuple[int, Source | None]]:
    """One row for each card, whatever order they came in: lands, then spells with the last to be bottomed first."""
    copies: Counter[Source | None] = Counter()
    for count, card in rows:
        copies[card] += count
    return [(copies[card], card) for card in sorted(+copies, key=_rank)]


def _rank(card: Source | None) -> tuple[object, ...]:
    """Cards that do nothing for mana go to the bottom first, then the dearest, then those that give least."""
    if isinstance(card, Spell):
        gives = len(card.finds) + len(card.mana) * (card.kind != "once")
        return 1, card.cost.mana, -gives, card.tapped, _spelled(card)
    return (2,) if card is None else (0, not card.faces[0].basic, _spelled(card))


def _spelled(record: object) -> str:
    """The same in every process, as a set's own text is not."""
    if isinstance(record, frozenset):
        return "".join(sorted(record))
    return f"({','.join(map(_spelled, record))})" if isinstance(record, tuple) else str(record)


def opening_position(layout: Layout, hand: Sequence[int], lands: int, kept: Kept) -> int:
    """For a hand of rows in order, of which the first so many are lands."""
    position = sum(map(layout.cards.__getitem__, hand[: lands + kept.spells]))
    return position - ((lands - kept.lands) << layout.held_at)


class Pile:
    """A library with each card in a numbered slot. A seed and a game's number shuffle the slots, not the cards.

    So two piles that differ in a few slots get the same deals but for those cards, and the difference between
    them is measured far more closely than either.
    """

    def __init__(self, slots: Sequence[tuple[Source | None] | None]) -> None:
        """Each slot holds a card, in a tuple, or nothing. Their number is a power of two."""
        self._slots = slots
        self.rows = in_order([(1, held[0]) for held in slots if held])
        row_of = {card: row for row, (_, card) in enumerate(self.rows)}
        self._rows = [row_of[held[0]] if held else None for held in slots]
        named = bytes(byte % len(slots) for byte in range(256))
        self._byte_to_slot = named, bytes(byte for byte in range(256) if not slots[named[byte]])
        self.size = sum(copies for copies, _ in self.rows)
        self.land_rows = sum(isinstance(card, Land) for _, card in self.rows)

    @classmethod
    def of(cls, rows: Rows) -> Pile:
        """Lands fill the slots from one end and ramp from the other, so that a small change moves few cards."""
        cards = [(card,) for copies, card in in_order(rows) for _ in range(copies)]
        spells = [held for held in cards if isinstance(held[0], Spell)]
        others = [held for held in cards if not isinstance(held[0], Spell)]
        return cls([*others, *[None] * (max(128, 1 << (len(cards) - 1).bit_length()) - len(cards)), *spells])

    def changed_to(self, rows: Rows) -> Pile:
        """Another deck, with every card that the two share left in its slot."""
        wanted = Counter({card: copies for copies, card in in_order(rows)})
        if sum(wanted.values()) > len(self._slots):
            return Pile.of(rows)
        slots, freed = list(self._slots), []
        for slot, held in enumerate(slots):
            if held and wanted[held[0]]:
                wanted[held[0]] -= 1
            elif held:
                slots[slot] = None
                freed.append(slot)
        empty = [slot for slot, held in enumerate(self._slots) if not held]
        for slot, card in zip([*freed, *empty], wanted.elements()):
            slots[slot] = (card,)
        return Pile(slots)

    def differing(self, other: Pile) -> set[int] | None:
        """The slots that hold different cards, or None if the two piles do not share their deals."""
        if len(self._slots) != len(other._slots):
            return None
        return {slot for slot, (one, two) in enumerate(zip(self._slots, other._slots)) if one != two}

    def shuffled(self, key: bytes, cards: int) -> list[int]:
        """At least so many slots from the top, or all. Asking for more never changes the order.

        Slots are named at random until enough different full ones have come up.
        """
        cards, last = min(cards, self.size), len(self._slots) - 1
        numbers = 8 + cards * (last + 1) * 3 // (2 * self.size)
        stream = shake_128(key)
        while True:
            if last < 256:
                slots = list(dict.fromkeys(stream.digest(numbers).translate(*self._byte_to_slot)))
            else:
                named = (number & last for number in struct.unpack(f"<{numbers}H", stream.digest(2 * numbers)))
                slots = list(dict.fromkeys([slot for slot in named if self._rows[slot] is not None]))
            if len(slots) >= cards:
                return slots
            numbers *= 2

    def rows_in(self, slots: Iterable[int]) -> list[int]:
        return list(map(self._rows.__getitem__, slots))  # type: ignore[arg-type]
