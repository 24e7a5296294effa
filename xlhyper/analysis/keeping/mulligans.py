"""What a deck's random hands score: its sevens, and what is left after each mulligan.

Hands are sampled for each number of lands apart, and weighed by how often that number is dealt. So a rare number has
hands enough to chart, and the luck of the sample in lands is gone.
"""

from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache
from math import ceil, comb, sqrt
from random import Random
from typing import NamedTuple

from xlhyper.analysis.keeping.bottoming import bottomed
from xlhyper.analysis.keeping.scoring import ScoredDeck
from xlhyper.odds.mana.figures import Figure, share_of

PRICE_OF_A_CARD = 4  # points, for each on the bottom. Better bottoming would need a higher price
SMALLEST_HAND = 3  # it is always kept

# The hands to sample, by the cards on the bottom. Each set fills one batch of games.
_FOR_AVERAGES, _GAMES_FOR_AVERAGES = {0: 900, 1: 800, 2: 400, 3: 200, 4: 60}, 16
_FOR_THE_CHART, _GAMES_FOR_THE_CHART = {0: 750}, 48  # which must tell of each hand whether it is a keep
_LEAST_SHARE = 0.12  # a number of lands gets hands by the root of its chance, but no fewer than for this


class SampledHand(NamedTuple):
    """One random hand, and the share of all deals that it stands for."""

    lands: int
    weight: float
    score: float


class Mulligans:
    """One deck's random hands, from one seat. A score is in points, where the average seven has 100."""

    def __init__(self, deck: ScoredDeck, on_the_play: bool) -> None:
        self.deck = deck
        self.on_the_play = on_the_play
        self._game = deck.deck.rules
        self._hands = self._sampled(_FOR_AVERAGES, _GAMES_FOR_AVERAGES)
        self.average_seven = sum(hand.weight * hand.score for hand in self._hands[0])

    def points(self, score: float, on_the_bottom: int) -> float:
        """A hand's score on that scale, less the price of its mulligans."""
        scaled = 100 * score / self.average_seven if self.average_seven else 0
        return scaled - PRICE_OF_A_CARD * on_the_bottom

    def after(self, mulligans: int) -> float:
        """The points to expect after so many mulligans, if each later hand is kept only where that is better."""
        on_the_bottom = self._game.hand_size - self._game.cards_kept(mulligans)
        hands = self._hands[on_the_bottom]
        points = [self.points(hand.score, on_the_bottom) for hand in hands]
        if on_the_bottom + 1 in self._hands:
            going_on = self.after(mulligans + 1)
            points = [max(keeping, going_on) for keeping in points]
        return sum(hand.weight * each for hand, each in zip(hands, points, strict=True))

    @cached_property
    def _sevens_to_chart(self) -> list[SampledHand]:
        return self._sampled(_FOR_THE_CHART, _GAMES_FOR_THE_CHART)[0]

    def kept_by_lands(self) -> dict[int, Figure]:
        """For each number of lands that can be dealt, the share of first sevens that beat a mulligan."""
        mulligan = self.after(1)
        shares = {}
        for lands in lands_dealt(self.deck):
            points = [self.points(hand.score, 0) for hand in self._sevens_to_chart if hand.lands == lands]
            keeps = [each for each in points if each >= mulligan]
            shares[lands] = share_of(len(keeps), len(points))
        return shares

    @cached_property
    def thrown_back(self) -> float:
        """The share of first sevens that are below a mulligan. It reads a point or two high, as their games are few."""
        mulligan = self.after(1)
        return sum(hand.weight for hand in self._hands[0] if self.points(hand.score, 0) < mulligan)

    def _sampled(self, numbers: Mapping[int, int], games_each: int) -> dict[int, list[SampledHand]]:
        """About so many hands with each number of cards on the bottom, all played in one batch."""
        sevens = {on_the_bottom: list(_sevens(self.deck, number)) for on_the_bottom, number in numbers.items()}
        hands = []
        for on_the_bottom, dealt in sevens.items():
            cards_kept = self._game.hand_size - on_the_bottom
            hands += [bottomed(self.deck, slots, cards_kept) for slots, _, _ in dealt]
        scores = iter(self.deck.play(hands, games_each, self.on_the_play).scores)
        sampled = {}
        for on_the_bottom, dealt in sevens.items():
            sampled[on_the_bottom] = [SampledHand(lands, weight, next(scores)) for _, lands, weight in dealt]
        return sampled


def mulligans_of(deck: ScoredDeck, on_the_play: bool) -> Mulligans:
    """They are kept for the next hand. Where both players draw on turn 1, the two seats share them."""
    game = deck.deck.rules
    return _mulligans_of(deck, on_the_play or game.drawless(True) == game.drawless(False))


_mulligans_of = lru_cache(maxsize=16)(Mulligans)


def lands_dealt(deck: ScoredDeck) -> dict[int, float]:
    """The chance of each number of lands that a hand can have."""
    size, lands, hand = deck.deck.main, deck.deck.lands, deck.deck.rules.hand_size
    ways = {dealt: comb(lands, dealt) * comb(size - lands, hand - dealt) for dealt in range(hand + 1)}
    return {dealt: hands / comb(size, hand) for dealt, hands in ways.items() if hands}


def _sevens(deck: ScoredDeck, about: int) -> Iterator[tuple[list[int], int, float]]:
    """About so many random hands, each with its lands and its weight. A smaller sample is part of a larger one."""
    lands = [slot for slot in range(len(deck.slots)) if deck.is_land(slot)]
    spells = [slot for slot in range(len(deck.slots)) if not deck.is_land(slot)]
    chances = lands_dealt(deck)
    shares = {dealt: max(_LEAST_SHARE, sqrt(chance)) for dealt, chance in chances.items()}
    for dealt, chance in chances.items():
        random = Random(dealt)
        hands = ceil(about * shares[dealt] / sum(shares.values()))
        for _ in range(hands):
            slots = random.sample(lands, dealt) + random.sample(spells, deck.deck.rules.hand_size - dealt)
            yield slots, dealt, chance / hands
