"""Every line of play for a goal that casts spells, on the rules of `wide_search`. It shares no code with the package.

A spell is "word cost: effect (traits)" or "plain cost: (traits)". A goal is a function of what was drawn and cast.
"""

from collections import Counter
from itertools import permutations

from tests.support.plain_search import plus, without
from tests.support.wide_search import State, after_paying, is_land, moves, traits_of, untapped


def _moves(state, cast, turn, named):
    """With the spells cast so far, each beside its turn."""
    for card in set(state.hand):
        if card.startswith("plain") and card not in named:
            continue
        if card.startswith("plain"):
            rest = state._replace(hand=without(state.hand, card))
            for paid in set(after_paying(card.split()[1].rstrip(":"), rest, traits_of(card))):
                yield paid, plus(cast, (card, turn))
            continue
        for after in moves(state, only=card):
            yield after, plus(cast, (card, turn)) if card in named else cast


def lines(deck, hand, draws, named):
    """Which of the named spells each line has cast in the end. A turn with no draw has None."""
    library = Counter({card: count for card, count in deck.items() if is_land(card)}) - Counter(hand)
    states = {(State(plus((), *hand), plus((), *library.elements())), ())}
    for turn, card in enumerate(draws, 1):
        waiting = [(untapped(state, card), cast) for state, cast in states]
        seen = set(waiting)
        while waiting:
            new = set(_moves(*waiting.pop(), turn, named)) - seen
            seen |= new
            waiting += new
        states = {
            (end._replace(untapped=(), pool=(), drops=()), cast)
            for end, cast in seen
            if "turn" not in end.drops or not any(map(is_land, end.hand))
        }
    return {cast for _, cast in states}


def has_cast(cast, wanted):
    """Whether each of the wanted, a set of cards and a turn, can have a spell of its own."""
    return any(
        all(card in cards and turn <= by for (card, turn), (cards, by) in zip(order, wanted, strict=True))
        for order in permutations(cast, len(wanted))
    )
