"""A batch of dealt games: the cards of a deck, and which of them each game finds at each place."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from xlhyper.odds.conditions import Labels
from xlhyper.odds.mana.costs import Cost
from xlhyper.odds.mana.library import Library
from xlhyper.odds.mana.player.dealing.cheap_mana import by_lands_alone, with_cheap_mana
from xlhyper.odds.mana.player.dealing.keeps import kept_hands
from xlhyper.odds.mana.player.dealing.piles import Pile, rank
from xlhyper.odds.mana.player.dealing.shuffles import held_in
from xlhyper.odds.mana.player.games import EVERY_GAME, Games
from xlhyper.odds.mana.spells import Source

SEED = 0
_USUAL_DRAWS = 8


class Role(NamedTuple):
    """What a goal knows of a card that it names, or a whole game of a spell that it casts."""

    labels: Labels
    cost: Cost | None = None
    """What this deck pays for it, if a CAST names it."""
    first_turn: int = 1
    """The first turn on which it has that cost."""
    when_found: Labels = frozenset()
    """The labels that it keeps if a spell searches for it, and puts it into play."""
    is_commander: bool = False
    worth: int = 0
    """The mana that casting it counts for, in a whole game."""


class DealtCard(NamedTuple):
    """What a card does for mana, and anything more that a goal knows of it."""

    source: Source | None
    role: Role | None = None


class Deals(NamedTuple):
    """Some games of one deck, from one seat, once their hands have been kept."""

    cards: Sequence[DealtCard]
    """Each different card, in the order of `rank`. A card is known by its row here."""
    copies: Sequence[int]
    """How many of each were shuffled."""
    rows_at: Callable[[int], dict[int, Games]]
    """For a place in the shuffle, the games that have each row there."""
    games: Games
    hand_size: int
    drawless_turns: int
    lands_to_bottom: Sequence[Games] = ()
    spells_to_bottom: Sequence[Games] = ()
    given: Sequence[int] = ()
    """Rows that every game starts with, beside the hand that it is dealt: a commander, or a known hand."""
    absent: Sequence[tuple[int, Games]] = ()
    """With several versions of a deck: for each copy that some games lack, its row and those games."""

    @property
    def places_in_library(self) -> list[int]:
        """The places after the hand, from the top of the library to its bottom.

        Any order of them is a fair shuffle. Games read from both ends, and a late place takes longer to work out,
        so this order has the early ones at the ends.
        """
        lacking = [row for row, games in self.absent if games & 1]  # in the first game, and as many in any other
        places = range(self.hand_size, sum(self.copies) - len(lacking))
        early, late = places[:_USUAL_DRAWS], places[_USUAL_DRAWS:]
        return [*early, *late[1::2], *reversed(late[::2])]


def deal_pile(library: Library, pile: Pile, seed: int = SEED, batch: int = 0, games: Games = EVERY_GAME) -> Deals:
    """Deal a pile by the rules of a library that has one seat."""
    return deal(library, [DealtCard(source) for source in pile], (), seed, batch, games)


def deal(
    library: Library,
    slots: Sequence[DealtCard],
    given: Sequence[DealtCard] = (),
    seed: int = SEED,
    batch: int = 0,
    games: Games = EVERY_GAME,
) -> Deals:
    """Deal the cards of these slots by the rules of a library that has one seat. Its own cards are not looked at."""
    (on_the_play,) = library.seats
    cards, copies, row_of = in_rows(slots, given)
    rows = [row_of[card] for card in slots]
    as_the_rule_sees = with_cheap_mana if library.keep is None else by_lands_alone
    kept = kept_hands(as_the_rule_sees([card.source for card in slots]), library.game, library.rule, seed, batch)
    return Deals(
        cards,
        copies,
        cache(lambda place: held_in(kept.shuffles.slot(place), rows, games)),
        games,
        library.game.hand_size,
        library.game.drawless(on_the_play),
        kept.lands_to_bottom,
        kept.spells_to_bottom,
        [row_of[card] for card in given],
    )


def in_rows(
    slots: Sequence[DealtCard], given: Sequence[DealtCard]
) -> tuple[list[DealtCard], list[int], dict[DealtCard, int]]:
    """Each different card, how many of it are shuffled, and its row."""
    copies = Counter(slots)
    cards = sorted(dict.fromkeys([*copies, *given]), key=lambda card: rank(card.source))
    return cards, [copies[card] for card in cards], {card: row for row, card in enumerate(cards)}
