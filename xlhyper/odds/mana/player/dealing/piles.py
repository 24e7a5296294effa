"""Laying a library's cards in slots, so that two decks which are nearly alike get nearly the same games."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import fields, is_dataclass
from typing import TypeVar

from xlhyper.odds.mana.library import Kinds
from xlhyper.odds.mana.spells import PlainCard, Source, Spell

T = TypeVar("T", bound=Hashable)

Pile = tuple[Source | None, ...]
"""What the card in each slot does for mana.

A seed shuffles the slots, not the cards. So two piles that differ in a few slots get the same deals but for those
cards, and the difference between them is measured far more closely than either.
"""

_LAND, _SPELL, _COLORED_CARD, _BLANK = range(4)


def pile_of(kinds: Kinds) -> Pile:
    """The pile of these cards, whatever order they come in.

    Lands fill it from one end, and ramp from the other. Card draw comes next to the ramp, so adding some moves no ramp.
    """
    copies: Counter[Source | None] = Counter()
    for count, card in kinds:
        copies[card] += count
    in_order = sorted(copies, key=rank)
    spells = [card for card in in_order if isinstance(card, Spell)]
    others = [card for card in in_order if not isinstance(card, Spell)]
    spells.sort(key=lambda spell: spell.ramps)
    return tuple(card for card in (*others, *spells) for _ in range(copies[card]))


def changed_pile(pile: Pile, kinds: Kinds) -> Pile:
    """The pile of a changed deck, with each card that it still has in the same slot."""
    return tuple(in_the_same_slots(pile, pile_of(kinds)))


def in_the_same_slots(before: Sequence[T], after: Sequence[T]) -> list[T]:
    """The cards of `after`, with each that the two share left where it was.

    >>> "".join(in_the_same_slots("abbc", "aabc"))
    'abac'
    """
    unplaced = Counter(after)
    slots = list(before[: len(after)])
    freed = []
    for slot, card in enumerate(slots):
        if unplaced[card]:
            unplaced[card] -= 1
        else:
            freed.append(slot)
    newcomers = list(unplaced.elements())
    for slot, card in zip(freed, newcomers):
        slots[slot] = card
    return slots + newcomers[len(freed) :]


def rank(card: Source | None) -> tuple[object, ...]:
    """A key that sorts lands first, and then spells in the order in which a mulligan would keep them.

    That is the cheapest first, then those that give most. Cards that do nothing for mana come last.
    """
    if card is None:
        return (_BLANK,)
    if isinstance(card, PlainCard):
        return _COLORED_CARD, _spelled(card)
    if isinstance(card, Spell):
        step = card.step
        is_late = bool(step.later) and not step.now
        ramp = step._replace(takes=0, looks=0)
        return _SPELL, card.cost.mana, -card.gives, is_late, not card.ramps, _spelled(ramp), _spelled(card)
    return _LAND, not card.faces[0].basic, _spelled(card)


def _spelled(record: object) -> str:
    """A record as text that is the same in every process, as a set's own text is not."""
    if is_dataclass(record):
        record = tuple(getattr(record, field.name) for field in fields(record))
    if isinstance(record, frozenset):
        return "".join(sorted(record))
    if isinstance(record, tuple):
        return f"({','.join(map(_spelled, record))})"
    return str(record)
