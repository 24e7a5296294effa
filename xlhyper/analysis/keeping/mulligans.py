"""What a deck's random hands score: its sevens, and what is left after each mulligan.

Hands are sampled for each number of lands apart, and weighed by how often that number is dealt. So a rare number has
hands enough to chart, and the luck of the sample in lands is gone.
"""

from functools import cached_property, lru_cache
from math import ceil, comb, hypot, inf, sqrt
from random import Random
from typing import NamedTuple

from xlhyper.analysis.keeping.bottoming import bottomed
from xlhyper.analysis.keeping.scoring import ScoredDeck
from xlhyper.odds.mana.figures import Figure, share_of
from xlhyper.odds.mana.player.dealing.known_hands import KnownHand

PRICE_OF_A_CARD = 4  # points, for each on the bottom. Better bottoming would need a higher price
SMALLEST_HAND = 3  # it is always kept

# The hands to sample, by the cards on the bottom. Those that are seldom reached need fewer. They fill one batch.
_HANDS = {0: 640, 1: 320, 2: 130, 3: 50, 4: 20}
_GAMES_EACH = 32
_LEAST_SHARE = 0.12  # a number of lands gets hands by the root of its chance, but no fewer than for this


class SampledHand(NamedTuple):
    """One random hand, and the share of all deals that it stands for."""

    cards: KnownHand
    lands: int
    """The lands that were dealt, those put back among them."""
    weight: float


class Mulligans:
    """One deck's random hands, from one seat. A score is in points, where the average seven has 100."""

    def __init__(self, deck: ScoredDeck, on_the_play: bool) -> None:
        self.deck = deck
        self.on_the_play = on_the_play
        self._game = deck.deck.rules
        sample = _sample_of(deck)
        scores = deck.play([hand.cards for hand in sample], _GAMES_EACH, on_the_play).scores
        self._hands: dict[int, list[tuple[SampledHand, float]]] = {on_the_bottom: [] for on_the_bottom in _HANDS}
        for hand, score in zip(sample, scores, strict=True):
            self._hands[len(hand.cards.put_back)].append((hand, score))
        self.average_seven = sum(hand.weight * score for hand, score in self._hands[0])

    def points(self, score: float, on_the_bottom: int) -> float:
        """A hand's score on that scale, less the price of its mulligans."""
        scaled = 100 * score / self.average_seven if self.average_seven else 0
        return scaled - PRICE_OF_A_CARD * on_the_bottom

    def after(self, mulligans: int) -> float:
        """The points to expect after so many mulligans, if each later hand is kept only where that is better."""
        on_the_bottom = self._game.hand_size - self._game.cards_kept(mulligans)
        going_on = self.after(mulligans + 1) if on_the_bottom + 1 in self._hands else -inf
        hands = self._hands[on_the_bottom]
        return sum(hand.weight * max(self.points(score, on_the_bottom), going_on) for hand, score in hands)

    @cached_property
    def kept_by_lands(self) -> dict[int, Figure]:
        """The share of first sevens that have mana and beat a mulligan, for each number of lands that can be dealt."""
        mulligan = self.after(1)
        shares = {}
        for lands in lands_dealt(self.deck):
            sevens = [(hand.cards.kept, score) for hand, score in self._hands[0] if hand.lands == lands]
            with_mana = [score for cards, score in sevens if self.deck.has_mana(cards)]
            keeps = [score for score in with_mana if self.points(score, 0) >= mulligan]
            shares[lands] = share_of(len(keeps), len(sevens))
        return shares

    @property
    def thrown_back(self) -> Figure:
        """The share of first sevens that are below a mulligan."""
        by_lands = [(chance, self.kept_by_lands[lands]) for lands, chance in lands_dealt(self.deck).items()]
        share = sum(chance * (1 - kept.value) for chance, kept in by_lands)
        return Figure(share, hypot(*(chance * kept.margin for chance, kept in by_lands)))


def mulligans_of(deck: ScoredDeck, on_the_play: bool) -> Mulligans:
    """A deck's random hands, cached for the next verdict. Where the two seats draw alike, they share them."""
    game = deck.deck.rules
    return _mulligans_of(deck, on_the_play or game.drawless(True) == game.drawless(False))


_mulligans_of = lru_cache(maxsize=16)(Mulligans)


def lands_dealt(deck: ScoredDeck) -> dict[int, float]:
    """The chance of each number of lands that a hand can have."""
    size = deck.deck.main
    lands = deck.deck.lands
    hand = deck.deck.rules.hand_size
    ways = {dealt: comb(lands, dealt) * comb(size - lands, hand - dealt) for dealt in range(hand + 1)}
    return {dealt: hands / comb(size, hand) for dealt, hands in ways.items() if hands}


@lru_cache(maxsize=2)  # for the other seat
def _sample_of(deck: ScoredDeck) -> list[SampledHand]:
    """Random hands of each size. The smaller ones come from the same sevens, which steadies a comparison."""
    hand_size = deck.deck.rules.hand_size
    lands = [slot for slot in range(len(deck.slots)) if deck.is_land[slot]]
    spells = [slot for slot in range(len(deck.slots)) if not deck.is_land[slot]]
    chances = lands_dealt(deck)
    shares = {dealt: max(_LEAST_SHARE, sqrt(chance)) for dealt, chance in chances.items()}
    sample = []
    for dealt, chance in chances.items():
        random = Random(dealt)
        share = shares[dealt] / sum(shares.values())
        sevens = [
            random.sample(lands, dealt) + random.sample(spells, hand_size - dealt)
            for _ in range(ceil(share * _HANDS[0]))
        ]
        for on_the_bottom, in_all in _HANDS.items():
            some = sevens[: ceil(share * in_all)]
            sample += [
                SampledHand(bottomed(deck, slots, hand_size - on_the_bottom), dealt, chance / len(some))
                for slots in some
            ]
    return sample
