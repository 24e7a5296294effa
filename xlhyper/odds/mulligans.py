"""London mulligans, decided by the number of lands."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from math import comb
from typing import NamedTuple

from xlhyper.odds import work
from xlhyper.odds.games import Game, KeepRule

LANDS_WORTH_KEEPING = 3


class Hand(NamedTuple):
    """One hand in a run of mulligans."""

    cards: int
    keep: Fraction  # the chance of keeping it, once it is reached
    start: Fraction  # the chance that the game starts with it


class Start(NamedTuple):
    """How a game can start: `ways[dealt, kept]` of `deals` have that many lands dealt and kept."""

    deck_size: int
    lands: int
    hands: list[tuple[int, int, int]]  # cards, sevens kept, and deals that start the game here
    ways: dict[tuple[int, int], int]
    sevens: int
    deals: int
    hand_size: int


def lands_kept(dealt: int, cards: int, hand_size: int) -> int:
    """The lands that are left in a hand of so many `cards`, of those `dealt`.

    Lands beyond the third go to the bottom first, then spells, then the other lands.
    """
    on_the_bottom = hand_size - cards
    worth_keeping = min(dealt, LANDS_WORTH_KEEPING)
    return min(cards, max(dealt - on_the_bottom, worth_keeping))


@lru_cache(maxsize=256)
def _keeps(cards: int, hand_size: int, fewest: int, most: int) -> tuple[tuple[int, int], ...]:
    """The lands dealt and the lands kept, for each hand of that size that a row of the rule keeps."""
    every = ((dealt, lands_kept(dealt, cards, hand_size)) for dealt in range(hand_size + 1))
    return tuple((dealt, kept) for dealt, kept in every if fewest <= kept <= most)


def start(deck_size: int, lands: int, game: Game, keep: KeepRule) -> Start:
    """Count the ways that a game can start, when hands are kept by this rule."""
    work.spend(15 * (len(keep) + 1))
    size = game.hand_size
    by_lands = [comb(lands, dealt) * comb(deck_size - lands, size - dealt) for dealt in range(size + 1)]
    sevens = comb(deck_size, size)
    deals = sevens ** (len(keep) + 1)
    reaching = deals  # those that have kept no hand yet
    hands = []
    ways: dict[tuple[int, int], int] = {}
    for mulligans, (fewest, most) in enumerate((*keep, (0, size))):
        cards = game.cards_kept(mulligans)
        per_seven = reaching // sevens
        keepers = 0
        for lands_of_hand in _keeps(cards, size, fewest, most):
            dealt, _ = lands_of_hand
            count = by_lands[dealt]
            if count:
                keepers += count
                ways[lands_of_hand] = ways.get(lands_of_hand, 0) + count * per_seven
        hands.append((cards, keepers, keepers * per_seven))
        reaching -= keepers * per_seven
    return Start(deck_size, lands, hands, ways, sevens, deals, size)


def hands(opening: Start) -> list[Hand]:
    """Each hand in turn, with its chances."""
    return [
        Hand(cards, Fraction(keepers, opening.sevens), Fraction(starts, opening.deals))
        for cards, keepers, starts in opening.hands
    ]


def lands_seen(opening: Start, draws: int, wanted: int) -> tuple[list[int], int]:
    """Games that hold `wanted` lands or more after `draws`, by lands seen (bottomed ones too), and all games."""
    library = opening.deck_size - opening.hand_size
    work.spend(len(opening.ways) * (draws + 1) * (0.5 + draws / 25))
    games = [0] * (min(opening.lands, opening.hand_size + draws) + 1)
    for (dealt, kept), ways in opening.ways.items():
        left = opening.lands - dealt
        for drawn in range(max(0, wanted - kept), min(draws, left) + 1):
            games[dealt + drawn] += ways * comb(left, drawn) * comb(library - left, draws - drawn)
    return games, opening.deals * comb(library, draws)


def land_drops(opening: Start, draws: Sequence[int], wanted: int) -> Fraction:
    """The chance of holding `wanted` lands or more, averaged over each number of `draws`."""
    cases = [lands_seen(opening, count, wanted) for count in draws]
    return sum((Fraction(sum(games), total) for games, total in cases), Fraction(0)) / len(cases)


def find(in_one_hand: Fraction, cards_needed: int, down_to: int, game: Game) -> Fraction:
    """The chance that some hand, no smaller than `down_to`, holds and has room for what is wanted."""
    work.spend(10)
    smallest = max(down_to, cards_needed)
    tries = game.hand_size - smallest + 1 + game.free_mulligans if smallest <= game.hand_size else 0
    return 1 - (1 - in_one_hand) ** tries


class Offer(NamedTuple):
    """One hand in a run of mulligans, whatever the deck: its size, and the lands dealt that make it a keep."""

    cards: int
    keeps: range


def offers(game: Game, keep: KeepRule) -> list[Offer]:
    """Each hand in turn. Dealing more lands never leaves fewer kept, so the keeps are one run of numbers."""
    size = game.hand_size
    found = []
    for mulligans, (fewest, most) in enumerate((*keep, (0, size))):
        cards = game.cards_kept(mulligans)
        dealt = [lands for lands, _ in _keeps(cards, size, fewest, most)]
        found.append(Offer(cards, range(dealt[0], dealt[-1] + 1) if dealt else range(0)))
    return found
