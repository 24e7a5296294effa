"""With lands alone, only the last turn needs care.

Lands come at most one a turn, so any of those seen before the last turn could be the ones in play, and they have
all untapped by now. What matters is how the last turn begins, and which land is drawn in it.
Mulligans look at land counts alone, so given those counts, the lands seen are a random few of the deck's.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache, cached_property
from math import comb, lcm
from operator import mul, sub
from typing import NamedTuple

from xlhyper.odds import mulligans, work
from xlhyper.odds.mana.costs import Colors, Cost
from xlhyper.odds.mana.exact.payments import Lands, Paying, sets_that_pay, sets_that_pay_in_time
from xlhyper.odds.mana.sources import Land
from xlhyper.odds.mana.ways import NO_COLORS


class LandsSeen:
    """The count for a deck whose lands all enter untapped.

    All that matters is how many lands have been seen, and that enough were kept.
    """

    def __init__(self, opening: mulligans.Start, draws: Sequence[int], mana: int) -> None:
        cases = [mulligans.lands_seen(opening, count, mana) for count in draws]
        self._most = max(len(games) for games, _ in cases) - 1
        work.spend(self._most * (2 + self._most / 10) * len(cases))
        # The weight of one set of lands of each size, over one denominator.
        sets = [comb(opening.lands, seen) for seen in range(self._most + 1)]
        common = lcm(*(total for _, total in cases)) * lcm(*sets)
        self._weights = [0] * len(sets)
        for games, total in cases:
            for seen, ways in enumerate(games):
                self._weights[seen] += ways * (common // (total * sets[seen]))
        self._denominator = common * len(cases)

    def chance(self, lands: Sequence[Lands], cost: Cost) -> Fraction:
        """The chance that the lands seen can pay a cost."""
        work.spend(self._most * (1 + self._most / 100))
        paying = sets_that_pay(lands, cost, self._most).sets
        return Fraction(sum(map(mul, self._weights, paying)), self._denominator)


class TurnStart(NamedTuple):
    """How the last turn begins, in numbers of lands."""

    seen: int  # those put on the bottom too
    played: int
    in_hand: int  # 2 stands for any more


class LastTurn:
    """The weight of each start, for one set of lands seen: if no land is then drawn, and if one particular land is."""

    def __init__(self, opening: mulligans.Start, turn: int, draws: Sequence[tuple[int, int]], fewest: int) -> None:
        """Weigh the starts in which `fewest` lands or more have been played.

        `draws` has, for each case to average, the draws before the turn and by it.
        """
        library = opening.deck_size - opening.hand_size
        self.most = min(opening.lands, opening.hand_size + max(by for _, by in draws))
        work.spend(len(opening.ways) * len(draws) * self.most * (1 + self.most / 10))
        totals = [comb(library, before) * ((library - before) if by > before else 1) for before, by in draws]
        sets = [comb(opening.lands, seen) for seen in range(self.most + 1)]
        common = lcm(*totals) * lcm(*sets)
        self.denominator = common * opening.deals * len(draws)
        self.no_land: Counter[TurnStart] = Counter()
        self.one_land: Counter[TurnStart] = Counter()
        for (before, by), total in zip(draws, totals):
            games: Counter[tuple[int, int, int]] = Counter()  # by the fields of a TurnStart
            for (dealt, kept), ways in opening.ways.items():
                left = opening.lands - dealt
                for drawn in range(max(0, fewest - kept), min(before, left) + 1):
                    played = min(turn - 1, kept + drawn)
                    hands = comb(left, drawn) * comb(library - left, before - drawn)
                    in_hand = min(2, kept + drawn - played)
                    games[dealt + drawn, played, in_hand] += ways * hands
            for key, ways in games.items():
                start = TurnStart(*key)
                weight = ways * (common // (total * sets[start.seen]))
                if by > before:
                    lands_left = opening.lands - start.seen
                    spells_left = library - before - lands_left
                    self.no_land[start] += weight * spells_left
                    self.one_land[start] += weight
                else:  # this turn has no draw
                    self.no_land[start] += weight


class _ForOneCost(NamedTuple):
    """A land as one cost sees it."""

    makes: Colors
    at_once: Colors  # on the turn that it is played
    tapped: bool


def chance_with_tapped_lands(last: LastTurn, lands: Sequence[tuple[int, Land]], cost: Cost) -> Fraction:
    """The chance of paying a cost with lands that make one mana, and mind at most how many others there are."""
    wanted = NO_COLORS.union(*cost.symbols)
    off_color = frozenset("*") if cost.generic else NO_COLORS

    def useful(colors: Colors) -> Colors:
        """The wanted colors among these, or else "*" for mana that can pay only the generic part."""
        return colors & wanted or (off_color if colors else NO_COLORS)

    @cache
    def kinds_beside(played: int) -> frozenset[tuple[_ForOneCost, int]]:
        """The copies of each kind of land, by how it enters beside so many others."""
        kinds: Counter[_ForOneCost] = Counter()
        for copies, land in lands:
            ready = [face.colors for face in land.faces if not face.tapped_beside(played)]
            kinds[_ForOneCost(useful(land.colors), useful(NO_COLORS.union(*ready)), not ready)] += copies
        return frozenset(kinds.items())

    @cache
    def counts(kinds: frozenset[tuple[_ForOneCost, int]]) -> _Counts:
        return _Counts(Counter(dict(kinds)), cost, last.most)

    ways = 0
    for start, weight in last.no_land.items():
        no_land, one_land = counts(kinds_beside(start.played)).wins(start)
        ways += weight * no_land + last.one_land[start] * one_land
    return Fraction(ways, last.denominator)


class _Counts:
    """Sets of lands by size, for one way that the lands enter.

    With lands to spare in play, the cost is paid if the lands seen can pay it, a tapped last draw left out.
    With one too few in play, the land played last must pay too. Sets that could pay, but not so, are *stuck*.
    """

    def __init__(self, kinds: Counter[_ForOneCost], cost: Cost, most: int) -> None:
        self._kinds, self._cost, self._most = kinds, cost, most
        # The lands that can enter untapped, but not with all their colors.
        self._partial = [kind for kind in kinds if not kind.tapped and kind.at_once != kind.makes]
        self._pay, tapped = self._paying(kinds, lambda kind: kind.tapped)
        tapped_copies = sum(n for kind, n in kinds.items() if kind.tapped)
        self._tapped_draw = _beside(self._pay, tapped, tapped_copies)
        # A set with an untapped last draw is a set of one land more, counted once for each such land in it.
        drawn = _unmarked(self._pay, tapped)
        for kind in self._partial:  # it was counted with all its colors, but has only some on the turn it is drawn
            others = [Lands(n - 1 if other == kind else n, other.makes) for other, n in kinds.items()]
            sooner = sets_that_pay([*others, Lands(1, kind.at_once, marked=True)], cost, most)
            later = sets_that_pay([*others, Lands(1, kind.makes, marked=True)], cost, most)
            drawn = [n + kinds[kind] * (now - then) for n, now, then in zip(drawn, sooner.marked, later.marked)]
        self._untapped_draw = [*drawn[1:], 0]

    def _paying(self, kinds: Counter[_ForOneCost], marked: Callable[[_ForOneCost], bool]) -> Paying:
        return sets_that_pay([Lands(n, kind.makes, marked(kind)) for kind, n in kinds.items()], self._cost, self._most)

    def wins(self, start: TurnStart) -> tuple[int, int]:
        """The sets that win if no land is drawn, and the pairs of a set and a drawn land that win."""
        seen = start.seen
        pay = self._pay[seen]
        untapped_draw = self._untapped_draw[seen]
        tapped_draw = self._tapped_draw[seen]
        if start.played >= self._cost.mana:
            return pay, untapped_draw + tapped_draw
        stuck, beside_tapped, beside_useless = (counts[seen] for counts in self._stuck)
        if not start.in_hand:
            return 0, untapped_draw - beside_useless
        return pay - stuck, untapped_draw - beside_useless + tapped_draw - beside_tapped

    @cached_property
    def _stuck(self) -> tuple[list[int], list[int], list[int]]:
        """The stuck sets; their pairs with a tapped land; and their pairs with an untapped one that pays nothing."""
        slow = Counter({kind: n for kind, n in self._kinds.items() if not kind.at_once or kind in self._partial})
        if not any(kind.at_once for kind in slow):
            stuck, tapped = self._paying(slow, lambda kind: kind.tapped)
            useless = _unmarked(stuck, tapped)
            tapped_copies = sum(n for kind, n in slow.items() if kind.tapped)
            useless_copies = slow.total() - tapped_copies
            return stuck, _beside(stuck, tapped, tapped_copies), _beside(stuck, useless, useless_copies)
        pairs = {is_tapped: [0] * (self._most + 1) for is_tapped in (True, False)}
        for kind in slow:
            if not kind.at_once:
                without = self._stuck_among(slow - Counter([kind]))
                pairs[kind.tapped] = [n + slow[kind] * sets for n, sets in zip(pairs[kind.tapped], without)]
        return self._stuck_among(slow), pairs[True], pairs[False]

    def _stuck_among(self, kinds: Counter[_ForOneCost]) -> list[int]:
        """The sets of these lands that could pay, but not with one of them paying as it enters."""
        lands = [(n, kind.makes, kind.at_once) for kind, n in kinds.items()]
        in_time = sets_that_pay_in_time(lands, self._cost, self._most)
        paying = self._paying(kinds, lambda _: False).sets
        return list(map(sub, paying, in_time))


def _unmarked(sets: Sequence[int], marked: Sequence[int]) -> list[int]:
    """The lands that are not marked, added up over the sets of each size."""
    return [size * count - inside for size, (count, inside) in enumerate(zip(sets, marked))]


def _beside(sets: Sequence[int], marked: Sequence[int], copies: int) -> list[int]:
    """Pairs of a set and one of the marked lands that it lacks."""
    return [copies * count - inside for count, inside in zip(sets, marked)]
