"""Whether the lands drawn can pay a cost, each land paying once."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from math import comb, lcm
from operator import mul
from typing import NamedTuple

from xlhyper.odds import mulligans, work
from xlhyper.odds.dealing import Dealer, Tally, combine
from xlhyper.odds.mana.costs import Colors, Cost


class Land(NamedTuple):
    copies: int
    makes: Colors


class LandsSeen:
    """The chance of having seen each number of lands, while holding enough for the cost.

    Mulligans look at land counts alone, so given that number, the lands seen are a random few of the deck's.
    """

    def __init__(self, opening: mulligans.Start, draws: Sequence[int], mana: int) -> None:
        cases = [mulligans.lands_seen(opening, count, mana) for count in draws]
        self.most = max(len(games) for games, _ in cases) - 1
        work.spend(self.most * (2 + self.most / 10) * len(cases))
        # The weight of one set of lands of each size, over one denominator.
        sets = [comb(opening.lands, seen) for seen in range(self.most + 1)]
        common = lcm(*(total for _, total in cases)) * lcm(*sets)
        self._weights = [0] * len(sets)
        for games, total in cases:
            for seen, ways in enumerate(games):
                self._weights[seen] += ways * (common // (total * sets[seen]))
        self._denominator = common * len(cases)

    def chance(self, paying: Sequence[int]) -> Fraction:
        """Given how many sets of 0, 1, 2… lands can pay."""
        work.spend(self.most * (1 + self.most / 100))
        return Fraction(sum(map(mul, self._weights, paying)), self._denominator)


def sets_that_pay(lands: Sequence[Land], cost: Cost, most: int) -> list[int]:
    """How many sets of 0, 1, … `most` of these lands can pay the cost."""
    if cost.mana > most:
        return [0] * (most + 1)
    symbols = Counter(cost.symbols)
    tally = Tally(list(symbols.values()))
    # Lands that can pay the same symbols are one kind here.
    kinds: Counter[tuple[int, ...]] = Counter()
    for copies, makes in lands:
        if makes:
            kinds[tuple(i for i, symbol in enumerate(symbols) if symbol & makes)] += copies
    off_color = kinds.pop((), 0)
    dealer = Dealer(sum(land.copies for land in lands), [most])
    hands = {tally.empty: 1}
    # Taking the kinds in order leaves later symbols untouched for longest, so there are fewer states.
    for pays in sorted(kinds, key=lambda pays: pays[::-1]):
        hands = dealer.deal(hands, kinds[pays], [combine(tally.moves[i] for i in pays)])
    paid = dealer.deal_blanks(hands.get(tally.bits, 0), off_color)
    paid = dealer.from_cards(paid, cost.mana)
    return dealer.by_cards(dealer.deal_blanks(paid, sum(copies for copies, makes in lands if not makes)))
