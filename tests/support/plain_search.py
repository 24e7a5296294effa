"""Every line of play of a dealt game, straight from docs/mana.md, with no bounds. It shares no code with the package.

Cards are their `produces` words, spelled in full and with single spaces. "" does nothing for mana.
"""

import re
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement
from math import comb, perm, prod

from tests.support.brute_force import after_bottoming, draws_after_the_seven, keep_rule

GENERIC = "WUBRGCS"


def is_land(card):
    return bool(card) and ":" not in card


def mana_of(text):
    return () if text == "none" else tuple(text.replace("any", "WUBRG").split("+"))


@cache
def symbols_of(cost):
    found = re.findall(r"\{(.*?)\}|(\d+)|(\w)", cost)
    each = ([GENERIC] * int(number) if number else [(hybrid or one).replace("/", "")] for hybrid, number, one in found)
    return tuple(sorted((symbol for symbols in each for symbol in symbols), key=len))


@cache
def types_of(face):
    return set(face.split()[0].replace("any", "WUBRG")) & set("WUBRG") if re.search("typed|basic", face) else set()


@cache
def enters_tapped(face, lands, hand):
    own = face.split()[0].replace("any", "WUBRG")

    def number(word):
        return int(re.search(rf"{word} ?(\d*)", face)[1] or 2)

    def typed(cards, colors):
        return any(types_of(side) & set(colors) for card in cards for side in card.split(" or "))

    return (
        "tapped" in face
        or ("fast" in face and len(lands) > number("fast"))
        or ("slow" in face and len(lands) < number("slow"))
        or ("battle" in face and sum("basic" in land for land in lands) < number("battle"))
        or ("check" in face and not typed(lands, re.search("check ?([WUBRG]*)", face)[1] or own))
        or ("reveal" in face and not typed(filter(is_land, hand), own))
    )


@cache
def made_by(face):
    """A verge's mana is marked, as its colors are known only when it is spent."""
    mana = mana_of(face.split()[0])
    return ("verge " + mana[0],) if "verge" in face else mana


@cache
def after_paying(symbols, pool, lands):
    """Each pool that paying can leave."""
    if not symbols:
        return {pool}
    pools = set()
    for mana in set(pool):
        colors = mana.removeprefix("verge ")
        if colors != mana and not any(types_of(land) & set(colors) for land in lands):
            colors = colors[0]
        if set(colors) & set(symbols[0]):
            pools |= after_paying(symbols[1:], without(pool, mana), lands)
    return pools


def without(cards, card):
    at = cards.index(card)
    return cards[:at] + cards[at + 1 :]


def plus(cards, *more):
    return tuple(sorted((*cards, *more)))


def moments(lands, rocks, hand, held, drawn):
    """Every moment of a turn at which it may end: (lands, other lasting mana, hand, lands held, pool)."""
    waiting = [(lands, rocks, hand, held, plus(rocks, *(mana for land in lands for mana in made_by(land))), False)]
    seen = set(waiting)
    while waiting:
        lands, rocks, hand, held, pool, dropped = waiting.pop()
        after = []
        for card in set(hand):
            rest = without(hand, card)
            if is_land(card):
                if dropped or not held:
                    continue
                shown = rest if held > 1 else ()
                slowed = held == 1 and drawn and all(enters_tapped(face, lands, ()) for face in drawn.split(" or "))
                for face in card.split(" or "):
                    mana = () if slowed or enters_tapped(face, lands, shown) else made_by(face)
                    after.append((plus(lands, face), rocks, rest, held - 1, plus(pool, *mana), True))
                continue
            kind, cost, effect = re.fullmatch(r"(\w+) (.*): (.*)", card).groups()
            new_lands, new_hand, now, lasting = lands, rest, (), ()
            for part in effect.split(" and "):
                mana = mana_of(part.split()[0])
                if "hand" in part:
                    new_hand = plus(new_hand, part.split()[0] + " basic")
                    continue
                if kind == "search":
                    new_lands = plus(new_lands, part.split()[0] + " basic")
                elif kind != "once":
                    lasting = mana
                now += () if kind == "creature" or "tapped" in part else mana
            more_held = held + len(new_hand) - len(rest)
            for left in after_paying(symbols_of(cost), pool, lands):
                after.append((new_lands, plus(rocks, *lasting), new_hand, more_held, plus(left, *now), dropped))
        if dropped or not held:
            yield lands, rocks, hand, held, pool
        waiting += set(after) - seen
        seen.update(after)


@cache
def play_turn(position, card):
    """From a position, with this draw or "": the positions that the turn can end in, and its pools with their lands."""
    lands, rocks, hand, held = position
    only_land = card if is_land(card) and not held else ""
    ends = list(moments(lands, rocks, plus(hand, card) if card else hand, held + is_land(card), only_land))
    return {end[:4] for end in ends}, {(pool, lands) for lands, _, _, _, pool in ends}


def start(hand, held):
    return (), (), plus((), *filter(None, hand)), held


def wins(position, draws, cost):
    """`draws` has a card for each turn."""
    positions, pools = {position}, {((), ())}
    for card in draws:
        played = [play_turn(position, card) for position in positions]
        positions, pools = (set().union(*part) for part in zip(*played, strict=True))
    return any(after_paying(symbols_of(cost), pool, lands) for pool, lands in pools)


def kept(seven, to_bottom):
    """The hand, with every land dealt, and how many lands it really has. Spells must differ in price."""
    lands = sum(after_bottoming([is_land(card) for card in seven], to_bottom))
    spells = (card for card in seven if not is_land(card))
    cheapest = sorted(spells, key=lambda card: len(symbols_of(card.split()[1].rstrip(":"))) if card else 99)
    return (*filter(is_land, seven), *cheapest[: 7 - to_bottom - lands]), lands


def castable(deck, cost, turn, going, game, keep):
    """Over every deal. `deck` gives the copies of each card."""

    @cache
    def won(position, draws):
        if not draws:
            return not symbols_of(cost)
        if len(draws) == 1:
            return wins(position, draws, cost)
        return any(won(end, draws[1:]) for end in play_turn(position, draws[0])[0])

    def onward(position, library, draws, left):
        """The orders of the next draws that win."""
        if not left:
            return won(position, ("",) * (turn - len(draws)) + draws)
        each = ((n, {**library, card: n - 1}, (*draws, card)) for card, n in library.items() if n)
        return sum(n * onward(position, rest, more, left - 1) for n, rest, more in each)

    deck, cases = Counter(deck), draws_after_the_seven(turn, going, game)
    total, reached = Fraction(0), Fraction(1)
    for to_bottom, fewest, most in keep_rule(game, keep):
        each = reached / comb(deck.total(), 7)
        for seven in combinations_with_replacement(deck, 7):
            ways = prod(comb(deck[card], count) for card, count in Counter(seven).items())
            if ways and each and fewest <= (hand := kept(seven, to_bottom))[1] <= most:
                reached -= each * ways
                for draws in cases:
                    orders = onward(start(*hand), deck - Counter(seven), (), draws)
                    total += each * ways * orders / perm(deck.total() - 7, draws)
    return total / len(cases)
