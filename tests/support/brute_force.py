"""Dealing every hand of a small deck, straight from the rules. It shares no code with the package."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, permutations

KARSTEN = {
    "magic": [[2, 5], [2, 4], [2, 4]],
    "commander": [[3, 5], [2, 5], [2, 4], [2, 4]],
    "brawl": [[3, 5], [2, 5], [2, 4], [2, 4]],
}


def share(outcomes):
    outcomes = list(outcomes)
    return Fraction(sum(outcomes), len(outcomes))


def deals(deck, deadlines):
    """Every deal, as a dict from each deadline to the cards seen by then."""

    def onward(left, seen, deadlines):
        if not deadlines:
            yield {}
            return
        for drawn in combinations(left, deadlines[0] - len(seen)):
            now = [*seen, *(deck[i] for i in drawn)]
            for later in onward([i for i in left if i not in drawn], now, deadlines[1:]):
                yield {deadlines[0]: now, **later}

    return onward(range(len(deck)), [], sorted(set(deadlines)))


def draws_after_the_seven(turn, going, game):
    """One number for each case that is averaged."""
    on_the_play = turn if game == "commander" else max(turn - 1, 0)
    return {"play": [on_the_play], "draw": [turn], "average": [on_the_play, turn]}[going]


def after_bottoming(is_land, to_bottom):
    hand = list(is_land)
    for _ in range(to_bottom):
        hand.remove(sum(hand) > 3 or all(hand))
    return hand


def keep_rule(game, keep):
    """(cards to the bottom, fewest lands, most lands) for each hand, down to the one that is always kept."""
    rows = KARSTEN[game] if keep is None else [] if keep == "none" else keep
    return [
        (max(0, taken - (game != "magic")), low or 0, 7 if high is None else high)
        for taken, (low, high) in enumerate([*rows, [0, 7]])
    ]


def starts(deck, game, keep):
    """Each way to start: (chance, mulligans taken, positions of the seven, lands kept). Spells are None."""
    sevens = list(combinations(range(len(deck)), 7))
    reached = Fraction(1)
    for taken, (to_bottom, fewest, most) in enumerate(keep_rule(game, keep)):
        each = reached / len(sevens)
        for seven in sevens:
            kept = sum(after_bottoming([deck[i] is not None for i in seven], to_bottom))
            if fewest <= kept <= most:
                reached -= each
                yield each, taken, seven, kept


def by_turn(deck, turn, going, game, keep, succeeds):
    """The chance that `succeeds(lands seen, lands held)`."""
    cases = draws_after_the_seven(turn, going, game)
    total = 0
    for chance, _, seven, kept in starts(deck, game, keep):
        library = [card for i, card in enumerate(deck) if i not in seven]
        dealt = [deck[i] for i in seven if deck[i] is not None]
        for draws in cases:
            drawn = ([card for card in cards if card is not None] for cards in combinations(library, draws))
            total += chance * share(succeeds((*dealt, *lands), kept + len(lands)) for lands in drawn)
    return total / len(cases)


def can_fill(cards, slots):
    """Whether each slot can have a card of its own. Both are sets, which match if they share a member."""
    return any(
        all(set(card) & set(slot) for card, slot in zip(chosen, slots, strict=True))
        for chosen in permutations(cards, len(slots))
    )


# For each game: the hand going first and second, and the draws by turn t going first and second.
DEALS = {
    "magic": ((7, 7), lambda t: (t - 1, t)),
    "commander": ((7, 7), lambda t: (t, t)),
    "brawl": ((7, 7), lambda t: (t - 1, t)),
    "pokemon": ((7, 7), lambda t: (t, t)),
    "yugioh": ((5, 5), lambda t: (t - 1, t)),
    "lorcana": ((7, 7), lambda t: (t - 1, t)),
    "hearthstone": ((3, 4), lambda t: (t, t)),
    "onepiece": ((5, 5), lambda t: (t - 1, t)),
    "starwars": ((6, 6), lambda t: (2 * (t - 1), 2 * (t - 1))),
    "riftbound": ((4, 4), lambda t: (t, t)),
    "snap": ((3, 3), lambda t: (t, t)),
}


def hand_and_draws(game, going, turn):
    hands, draws = DEALS[game]
    return hands[going == "draw"], max(0, draws(turn)[going == "draw"])


def without(cards, gone):
    return tuple(sorted((Counter(cards) - Counter(gone)).elements()))


def mean(outcomes, value):
    """Over equally likely outcomes, of which many look alike."""
    alike = Counter(outcomes)
    return Fraction(sum(value(outcome) * times for outcome, times in alike.items()), alike.total())


class Player:
    """Tries every choice about every hand. `meets(held, drawn)` is the goal, and `is_basic` tests a card."""

    def __init__(self, deck, game, going, turn, meets, down_to=4, is_basic=None):
        self.deck, self.game, self.is_basic = tuple(sorted(deck)), game, is_basic
        self.size, draws = hand_and_draws(game, going, turn)
        london = list(range(8 - down_to))
        redeals = {"magic": london, "commander": [0, *london], "brawl": [0, *london]}
        self.bottoms = {**redeals, "onepiece": [0, 0], "starwars": [0, 0]}.get(game, [0])
        self.most_swapped = {"lorcana": 7, "hearthstone": self.size, "riftbound": 2}.get(game, 0)
        meets = cache(meets)
        self.play = cache(lambda held, library: mean(permutations(library, draws), lambda drawn: meets(held, drawn)))

    def hands(self):
        hands = combinations(self.deck, self.size)
        return [hand for hand in hands if self.game != "pokemon" or any(map(self.is_basic, hand))]

    def bottoming(self, hand, back):
        return self.play(without(hand, back), without(self.deck, hand))

    def swapping(self, hand, back):
        def after(new):
            held = tuple(sorted(without(hand, back) + new))
            return self.play(held, without(self.deck, held + back if self.game == "riftbound" else held))

        return mean(combinations(without(self.deck, hand), len(back)), after)

    def keeping(self, hand, taken=0):
        return max(self.bottoming(hand, back) for back in set(combinations(hand, self.bottoms[taken])))

    def best_swap(self, hand):
        sizes = range(1, min(self.most_swapped, len(self.deck) - self.size) + 1)
        return max((self.swapping(hand, back) for n in sizes for back in set(combinations(hand, n))), default=0)

    def first_hand(self):
        return mean(self.hands(), self.keeping)

    def chance(self, taken=0, keeps=None):
        if taken + 1 == len(self.bottoms):
            return mean(self.hands(), lambda hand: max(self.keeping(hand, taken), self.best_swap(hand)))
        onward = self.chance(taken + 1, keeps)
        if keeps:
            return mean(self.hands(), lambda hand: self.keeping(hand, taken) if keeps(hand) else onward)
        return mean(self.hands(), lambda hand: max(self.keeping(hand, taken), onward))
