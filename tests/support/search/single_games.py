"""The games of a batch, taken apart so that they can be searched one by one."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from xlhyper.odds.mana.player.dealing.piles import rank
from xlhyper.odds.mana.sources import Land
from xlhyper.odds.mulligans import lands_kept

Drawn = Sequence[int | None]  # each turn's card, if it has one


class Kept(NamedTuple):
    """What is left of a hand once cards have gone to the bottom."""

    lands: int
    spells: int


class Deal(NamedTuple):
    """One game's hand, as rows in order. So its `lands` come first."""

    hand: list[int]
    lands: int
    kept: Kept


def rows_of(deals):
    """The copies and the source of each row."""
    return [(copies, card.source) for copies, card in zip(deals.copies, deals.cards, strict=True)]


def numbers_in(games):
    """The number of each game in a set."""
    return [number for number, bit in enumerate(reversed(f"{games:b}")) if bit == "1"]


def one_by_one(deals, last_turn):
    """Each game's deal, and its draws. The games must be the first ones of their batch."""
    draws = max(0, last_turn - deals.drawless_turns)
    cards = [[] for _ in range(deals.games.bit_length())]
    for place in [*range(deals.hand_size), *deals.places_in_library[:draws]]:
        for row, games in deals.rows_at(place).items():
            for number in numbers_in(games):
                cards[number].append(row)
    lands_out, spells_out = (
        Counter(number for games in count for number in numbers_in(games & deals.games))
        for count in (deals.lands_to_bottom, deals.spells_to_bottom)
    )
    for number, rows in enumerate(cards):
        hand = sorted(rows[: deals.hand_size])
        lands = sum(isinstance(deals.cards[row].source, Land) for row in hand)
        kept = Kept(lands - lands_out[number], len(hand) - lands - spells_out[number])
        drawn = [None] * deals.drawless_turns + rows[deals.hand_size :]
        yield Deal(hand, lands, kept), drawn[:last_turn]


def keeps(game, rule):
    """For each hand in turn, by the lands dealt: what is kept, or None for a mulligan."""
    size, hands = game.hand_size, []
    for mulligans, (fewest, most) in enumerate((*rule, (0, size))):
        cards = game.cards_kept(mulligans)
        kept = (lands_kept(dealt, cards, size) for dealt in range(size + 1))
        hands.append([Kept(lands, cards - lands) if fewest <= lands <= most else None for lands in kept])
    return hands


def in_order(rows):
    """One row for each card, with the last to go to the bottom first."""
    copies = Counter()
    for count, card in rows:
        copies[card] += count
    return [(copies[card], card) for card in sorted(+copies, key=rank)]


def opening_position(layout, hand, lands, kept):
    """For a hand of rows in order, of which the first so many are lands."""
    position = sum(map(layout.cards.__getitem__, hand[: lands + kept.spells]))
    return position - ((lands - kept.lands) << layout.to_play_at)
