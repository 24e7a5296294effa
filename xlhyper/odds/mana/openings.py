"""Opening hands: which are kept, and which of their cards go to the bottom."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import fields, is_dataclass
from typing import NamedTuple

from xlhyper.odds.games import Game, KeepRule
from xlhyper.odds.mana.library import Kinds
from xlhyper.odds.mana.positions import Layout
from xlhyper.odds.mana.spells import PlainCard, Source, Spell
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


def in_order(rows: Kinds) -> list[tuple[int, Source | None]]:
    """One row for each card, whatever order they came in: lands, then spells with the last to be bottomed first."""
    copies: Counter[Source | None] = Counter()
    for count, card in rows:
        copies[card] += count
    return [(copies[card], card) for card in sorted(+copies, key=rank)]


def rank(card: Source | None) -> tuple[object, ...]:
    """Cards that do nothing for mana go to the bottom first, then the dearest, then those that give least."""
    if isinstance(card, PlainCard):
        return 2, _spelled(card)
    if isinstance(card, Spell):
        is_late = bool(card.step.later) and not card.step.now
        return 1, card.cost.mana, -card.gives, is_late, card.word, _spelled(card)
    return (3,) if card is None else (0, not card.faces[0].basic, _spelled(card))


def _spelled(record: object) -> str:
    """The same in every process, as a set's own text is not."""
    if is_dataclass(record):
        record = tuple(getattr(record, field.name) for field in fields(record))
    if isinstance(record, frozenset):
        return "".join(sorted(record))
    return f"({','.join(map(_spelled, record))})" if isinstance(record, tuple) else str(record)


def opening_position(layout: Layout, hand: Sequence[int], lands: int, kept: Kept) -> int:
    """For a hand of rows in order, of which the first so many are lands."""
    position = sum(map(layout.cards.__getitem__, hand[: lands + kept.spells]))
    return position - ((lands - kept.lands) << layout.to_play_at)
