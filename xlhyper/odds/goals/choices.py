"""Each kind of mulligan, played so as to meet a goal most often. A game's row says which kind it has."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from itertools import combinations, product
from math import ceil, comb, lcm, perm
from typing import NamedTuple

from xlhyper.odds import conditions, work
from xlhyper.odds.conditions import Cards, Condition, Has, Labels
from xlhyper.odds.games import BASIC, LAND, Game, KeepRule, Mulligan
from xlhyper.odds.goals.needs import Hand, Need, Needs, Pile
from xlhyper.odds.mulligans import lands_kept


class Question(NamedTuple):
    """One player's deck, seat and goal."""

    deck_size: int
    cards: Cards
    goal: Condition
    turn: int
    game: Game
    on_the_play: bool
    down_to: int

    @property
    def hand_size(self) -> int:
        return self.game.hand(self.on_the_play)

    def needs(self, also: Labels = frozenset()) -> Needs:
        """The needs of this goal, with the cards told apart by the labels of `also` too."""
        with_prizes = conditions.last_place(self.goal) - self.hand_size
        draws = max(self.game.draws_by(self.turn, self.on_the_play), with_prizes)
        return Needs(self.deck_size, self.cards, self.goal, self.hand_size, draws, also)


class Advice(NamedTuple):
    """The chance after each choice about one hand, or None where the rules forbid that choice."""

    keeping: Fraction | None
    going_on: Fraction | None
    put_back: list[int]  # places in the hand: the bottoms if it is kept, or the best cards to swap

    @property
    def keep(self) -> bool:
        return self.going_on is None or (self.keeping is not None and self.keeping >= self.going_on)


def first_hand(question: Question) -> Fraction:
    """The chance with no mulligan but those that the rules force."""
    size, cards, goal, game = question.deck_size, question.cards, question.goal, question.game
    seen = game.seen_by(question.turn, question.on_the_play)
    if game.mulligan is not Mulligan.UNTIL_BASIC:
        return conditions.chance(size, cards, goal, seen)
    # Prizes are set aside unseen, so they change no draw's odds.
    legal = Has(((BASIC, 1),), range(question.hand_size))
    both = conditions.all_of(legal, goal)
    return conditions.chance(size, cards, both, seen) / conditions.chance(size, cards, legal, seen)


def best(question: Question) -> Fraction:
    """The chance if every mulligan is chosen for the goal's sake."""
    bottoms = question.game.bottoms(question.down_to)
    if question.game.swaps(question.on_the_play):
        return _Swaps(question).chance()
    return _Redeals(question.needs()).chance(bottoms) if len(bottoms) > 1 else first_hand(question)


def by_rule(question: Question, keep: Condition) -> Fraction:
    """The chance if whole hands are redealt until one meets `keep`."""
    redeals = _Redeals(question.needs(conditions.labels_in(keep)))
    return redeals.chance(question.game.bottoms(question.down_to), keep)


def by_lands(question: Question, rule: KeepRule) -> Fraction:
    """The chance if hands are kept, and lands put on the bottom, by their number. The goal chooses which cards go."""
    return _Redeals(question.needs(frozenset({LAND}))).by_lands(question.game, rule)


def from_hand(question: Question, hand: Sequence[Labels]) -> Fraction:
    """The chance with this hand. What it lacks of a whole one is on the bottom, and could be any cards."""
    # Extra blanks fill the gaps, so that the library is all but the hand.
    gaps = question.hand_size - len(hand)
    needs = question._replace(deck_size=question.deck_size + gaps).needs()
    kinds = [needs.kind(labels) for labels in hand]
    kinds += [needs.other] * gaps
    chance, _ = _Redeals(needs).advise(tuple(sorted(kinds)), bottoms=0)
    return chance


def advise(question: Question, held: Sequence[Labels], mulligans: int) -> Advice:
    """Whether to keep a hand after so many mulligans, and which cards to put back.

    Where the choice makes no difference, the last cards of `held` are the first to go back.
    """
    game = question.game
    if game.swaps(question.on_the_play):
        swaps = _Swaps(question)
        kinds = [swaps.needs.kind(labels) for labels in held]
        keeping, going_on, kept = swaps.advise(tuple(sorted(kinds)))
        return Advice(keeping, going_on, _left_out(kinds, kept))
    forced = game.mulligan is Mulligan.UNTIL_BASIC
    if forced and not any(BASIC in labels for labels in held):
        return Advice(None, first_hand(question), [])
    needs = question.needs()
    redeals = _Redeals(needs)
    kinds = [needs.kind(labels) for labels in held]
    bottoms, *later = game.bottoms(question.down_to)[0 if forced else mulligans :]
    keeping, kept = redeals.advise(tuple(sorted(kinds)), bottoms)
    return Advice(keeping, redeals.chance(later) if later else None, _left_out(kinds, kept))


def _left_out(kinds: list[int], kept: Hand) -> list[int]:
    """The places of a hand whose cards are not kept. Of cards that are alike, the first are kept."""
    room = Counter(kept)
    places = []
    for place, kind in enumerate(kinds):
        room[kind] -= 1
        if room[kind] < 0:
            places.append(place)
    return places


class _Redeals:
    """Mulligans that deal a whole new hand, of which some cards may have to go on the bottom."""

    def __init__(self, needs: Needs) -> None:
        self._needs = needs
        self._orders = perm(needs.deck_size - needs.hand_size, needs.draws)

    def chance(self, bottoms: Sequence[int], keep: Condition | None = None) -> Fraction:
        """The chance over a run of hands, each of which puts so many cards on the bottom.

        It is worked from the last hand back, which is always kept. An earlier one is kept if it meets `keep`, or with
        no such rule, if it beats going on.
        """
        hands = self._needs.hands()
        keepers = None if keep is None else self._needs.meeting(keep, [hand for hand, _ in hands])
        deals = comb(self._needs.deck_size, self._needs.hand_size)
        # Spent first, so that a refusal comes at once.
        work.spend(len(hands) * sum(3 + comb(self._needs.hand_size, count) * 0.25 for count in set(bottoms)))
        dealt = [(self._needs.worth_keeping(hand), self._needs.library(hand)) for hand, _ in hands]
        wins = {count: self._best_wins(dealt, count) for count in set(bottoms)}
        onward = None
        for count in reversed(bottoms):
            enough = 0 if onward is None else ceil(onward * self._orders)
            allowed = None if onward is None else keepers  # no rule holds for the last hand
            won = thrown = 0
            for (hand, ways), hand_wins in zip(hands, wins[count]):
                is_kept = hand_wins >= enough if allowed is None else hand in allowed
                if is_kept:
                    won += ways * hand_wins
                else:
                    thrown += ways
            onward = (Fraction(won, self._orders) + thrown * (onward or 0)) / deals
        return onward or Fraction(0)

    def by_lands(self, game: Game, rule: KeepRule) -> Fraction:
        """The chance if hands are kept by their lands. The goal chooses which lands and which spells stay."""
        needs = self._needs
        size = needs.hand_size
        hands = needs.hands()
        deals = comb(needs.deck_size, size)
        land_kinds = needs.kinds_with(LAND)
        work.spend(len(hands) * (len(rule) + 1) * 12)
        total = Fraction(0)
        reached = Fraction(1)
        for mulligans, (fewest, most) in enumerate((*rule, (0, size))):
            cards = game.cards_kept(mulligans)
            won = thrown = 0
            for hand, ways in hands:
                lands = [kind for kind in hand if kind in land_kinds]
                spells = [kind for kind in hand if kind not in land_kinds]
                kept = lands_kept(len(lands), cards, size)
                if not fewest <= kept <= most:
                    thrown += ways
                    continue
                keeps = product(set(combinations(lands, kept)), set(combinations(spells, cards - kept)))
                left = {needs.after(tuple(sorted(one + other)) + self._gaps(size - cards)) for one, other in keeps}
                library = needs.library(hand)
                won += ways * max(needs.wins(need, library) for need in left)
            total += reached * Fraction(won, self._orders * deals)
            reached *= Fraction(thrown, deals)
        return total

    def _best_wins(self, dealt: list[tuple[Hand, Pile]], bottoms: int) -> list[int]:
        """The wins of each hand after its best choice of bottoms. `dealt` has its cards worth keeping, and library."""
        needs = self._needs
        room = needs.hand_size - bottoms

        @cache
        def need_after(kept: Hand) -> Need:
            return needs.after(kept + self._gaps(needs.hand_size - len(kept)))

        @cache
        def options(cards: Hand) -> tuple[Need, ...]:
            """The different needs that the ways to keep these cards leave."""
            keeps = combinations(cards, min(room, len(cards)))
            return tuple(set(map(need_after, keeps)))

        best_wins = []
        for cards, library in dealt:
            left = options(cards)
            if len(left) == 1:  # as it is for most hands, and this is quicker
                best_wins.append(needs.wins(left[0], library))
            else:
                best_wins.append(max([needs.wins(need, library) for need in left]))
        return best_wins

    def _gaps(self, bottoms: int) -> Hand:
        """Cards with no label, to stand for those on the bottom. To a goal they are the same."""
        return (self._needs.other,) * bottoms

    def advise(self, hand: Hand, bottoms: int) -> tuple[Fraction, Hand]:
        """The chance if the hand is kept, and the cards to keep. On a tie, other cards go to the bottom first."""
        needs = self._needs
        library = needs.library(hand)
        wins = {
            kept: needs.wins(needs.after(kept + self._gaps(bottoms)), library)
            for kept in combinations(hand, len(hand) - bottoms)
        }
        kept = max(wins, key=lambda kept: (wins[kept], -kept.count(needs.other)))
        return Fraction(wins[kept], self._orders), kept


class _Swaps:
    """A mulligan that replaces some cards, once. They cannot be their own replacements."""

    def __init__(self, question: Question) -> None:
        self.needs = needs = question.needs()
        self._come_back = question.game.mulligan is Mulligan.SWAP
        left = needs.deck_size - needs.hand_size
        orders = [
            perm(left, swapped) * perm(left if self._come_back else left - swapped, needs.draws)
            for swapped in range(min(question.game.swaps(question.on_the_play), left) + 1)
        ]
        self._orders = lcm(*orders)
        self._scales = [self._orders // count for count in orders]  # by cards swapped
        self._piles: dict[Hand, Pile] = {}

    def _wins(self, hand: Hand) -> dict[Hand, int]:
        """The wins after each choice of cards to keep, from the most cards to the fewest."""
        needs, piles = self.needs, self._piles
        library = needs.library(hand)
        whole = needs.pile(hand)
        wins = {}
        for swapped, scale in enumerate(self._scales):
            for kept in dict.fromkeys(combinations(hand, len(hand) - swapped)):
                if kept not in piles:
                    piles[kept] = needs.pile(kept)
                aside = needs.set_aside(whole - piles[kept]) if self._come_back else 0
                wins[kept] = scale * needs.wins(needs.after(kept), library + aside)
        work.spend(5 + 4 * len(self._scales) + 2.5 * len(wins))
        return wins

    def chance(self) -> Fraction:
        """The chance if each hand makes its best swap."""
        won = sum(ways * max(self._wins(hand).values()) for hand, ways in self.needs.hands())
        return Fraction(won, self._orders * comb(self.needs.deck_size, self.needs.hand_size))

    def advise(self, hand: Hand) -> tuple[Fraction, Fraction | None, Hand]:
        """The chance with no swap and with the best one, and the cards that it keeps. On a tie, it swaps fewer."""
        wins = self._wins(hand)
        keeping = Fraction(wins.pop(hand), self._orders)
        if not wins:
            return keeping, None, hand
        kept = max(wins, key=wins.__getitem__)
        swapping = Fraction(wins[kept], self._orders)
        return keeping, swapping, kept if swapping > keeping else hand
