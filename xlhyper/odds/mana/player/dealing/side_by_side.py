"""Several versions of a deck in one batch. A line of play takes nearly as long for a few games as for all of them."""

from collections.abc import Sequence
from functools import cache
from itertools import zip_longest

from xlhyper.odds.mana.player.dealing.deals import Deals
from xlhyper.odds.mana.player.dealing.piles import rank
from xlhyper.odds.mana.player.games import BATCH, EVERY_GAME, Count, Games, in_any, join


@cache
def shares(versions: int) -> list[Games]:
    """The games of each version. They take turns, so that each has its share of any run of games.

    >>> [bin(games & 0b111111) for games in shares(3)]
    ['0b1001', '0b10010', '0b100100']
    """
    first = int("1".zfill(versions) * BATCH, 2)
    return [first << version & EVERY_GAME for version in range(versions)]


def side_by_side(versions: Sequence[Deals]) -> Deals:
    """One batch, from the deals of libraries of one size. Each version was dealt only its own `shares`."""
    copies_by_card = [dict(zip(version.cards, version.copies)) for version in versions]
    cards = sorted({card: None for own in copies_by_card for card in own}, key=lambda card: rank(card.source))
    copies = [max(own.get(card, 0) for own in copies_by_card) for card in cards]
    rows_here = [[cards.index(card) for card in version.cards] for version in versions]
    absent = []
    for version, own in zip(versions, copies_by_card):
        for row, card in enumerate(cards):
            absent += [(row, version.games)] * (copies[row] - own.get(card, 0))

    @cache
    def rows_at(place: int) -> dict[int, Games]:
        games_by_row: dict[int, Games] = {}
        for version, rows in zip(versions, rows_here):
            for row, games in version.rows_at(place).items():
                join(games_by_row, rows[row], games)
        return games_by_row

    def in_their_own_games(counts: Sequence[Sequence[Games]]) -> Count:
        own = [[level & version.games for level in count] for version, count in zip(versions, counts)]
        return [in_any(level) for level in zip_longest(*own, fillvalue=0)]

    return versions[0]._replace(
        cards=cards,
        copies=copies,
        rows_at=rows_at,
        games=EVERY_GAME,
        lands_to_bottom=in_their_own_games([version.lands_to_bottom for version in versions]),
        spells_to_bottom=in_their_own_games([version.spells_to_bottom for version in versions]),
        absent=absent,
    )
