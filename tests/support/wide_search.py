"""Every line of play with the effects that are only sampled, straight from docs/mana.md. It shares no code with the
package, has no bounds on a game, and keeps each card and each mana apart. No card is on the bottom.

A card is its `produces` words, and a spell's end with its traits in parentheses.
"""

import re
from collections import Counter
from functools import cache
from typing import NamedTuple

from tests.support.plain_search import mana_of, plus, symbols_of, without

COLORS = dict(zip(("white", "blue", "black", "red", "green"), "WUBRG", strict=True))


class State(NamedTuple):
    hand: tuple
    library: tuple  # its lands
    lands: tuple = ()
    lasting: tuple = ()  # the words of each rock, creature, Treasure, discount and extra drop in play
    untapped: tuple = ()
    pool: tuple = ()
    drops: tuple = ()  # "turn", "extra" or "tapped"


def is_land(card):
    return ":" not in card and "(" not in card


def traits_of(card):
    return frozenset(card.partition("(")[2].rstrip(")").split())


def colors_of(text):
    return set(text.split()[0].rstrip(",").replace("any", "WUBRG").replace("none", "")) - {"+"}


@cache
def signs_of(land):
    first = land.split(", ")[0].split()
    types = colors_of(land) & set("WUBRG") if {"typed", "basic", "spreads"} & set(first) else set()
    return types | set(first) & {"basic", "tower", "mine", "plant"}


def suits(words, traits):
    kinds = words.partition(" for ")[2]
    return not kinds or any(set(kind.split()) <= traits for kind in kinds.split("/"))


@cache
def ways_to_tap(source, lands, traits):
    """Each is its mana, and whether that is for certain spells only."""
    signs, found = set().union(*map(signs_of, lands)), []
    for way in source.removeprefix("land ").removeprefix("treasure ").split(", "):
        mana = mana_of(way.split()[0])
        needs = way.partition(" with ")[2].split(" and ") if " with " in way else []
        if "borrowed" in way:
            made = [colors_of(each) for land in lands for each in land.split(", ") if "borrowed" not in each]
            mana = tuple(filter(None, ["".join(sorted(colors_of(way) & set().union(*made)))]))
        if "verge" in way and not signs & colors_of(way):
            mana = (way[0],)
        if (
            "when new" not in way
            and suits(way, traits)
            and all(signs & ({n} if n.islower() else set(n)) for n in needs)
        ):
            found.append((mana, " for " in way))
    spread = [land[0] for land in lands if "spreads" in land and source.startswith("land ")]
    return [way for way in found if way[0]] + [((color,), False) for color in spread]


def payments(symbols, state, traits, spare=()):
    """Each state that paying can leave. `spare` is mana that only this spell can use."""
    if not symbols:
        yield state
        return
    first, rest = set(symbols[0]), symbols[1:]
    each = (max((len(mana) for mana, _ in ways_to_tap(s, state.lands, traits)), default=0) for s in state.untapped)
    if len(state.pool) + len(spare) + sum(each) < len(symbols):
        return
    for mana in set(state.pool):
        if first & set(mana):
            yield from payments(rest, state._replace(pool=without(state.pool, mana)), traits, spare)
    for mana in set(spare):
        if first & set(mana):
            yield from payments(rest, state, traits, without(spare, mana))
    for source in set(state.untapped):
        tapped = state._replace(untapped=without(state.untapped, source))
        if source.startswith("treasure "):
            tapped = tapped._replace(lasting=without(state.lasting, source))
        for made, is_limited in ways_to_tap(source, state.lands, traits):
            for mana in {mana for mana in made if first & set(mana)}:
                left = without(made, mana)
                after = tapped if is_limited else tapped._replace(pool=plus(state.pool, *left))
                yield from payments(rest, after, traits, plus(spare, *left) if is_limited else spare)


def after_paying(cost, state, traits):
    symbols = symbols_of(cost)
    less = sum(int(each.split()[1]) for each in state.lasting if each.startswith("discount") and suits(each, traits))
    generic = [symbol for symbol in symbols if len(symbol) > 5]
    return payments((*(s for s in symbols if len(s) <= 5), *generic[less:]), state, traits)


def pays(spell, state):
    return any(after_paying(spell.split()[0], state, traits_of(spell)))


def findable(words, library):
    colors, sought = colors_of(words), re.search(r"from (basic)? ?(any|[WUBRG]*)", words)
    for land in set(library):
        is_typed = sought[2] in ("", "any") or (set(sought[2]) & signs_of(land) and "spreads" not in land)
        makes = set().union(*map(colors_of, land.split(", "))) & set("WUBRG")
        if is_typed and (not sought[1] or "basic" in signs_of(land)) and "from" not in land and makes <= colors:
            yield land


def worth(land):
    return max(len(mana_of(way.split()[0])) for way in land.split(", ")), "tapped" in land


def enter(state, land, tapped):
    """Each state once it is in play."""
    first, signs = land.split(", ")[0], set().union(*map(signs_of, state.lands))
    tapped = tapped or "tapped" in first or ("fast" in first and len(state.lands) > 2)
    tapped = tapped or ("check" in first and not signs & colors_of(land))
    if "from" in land:
        found = findable(land, state.library)
        return [
            end for it in found for end in enter(state._replace(library=without(state.library, it)), it, tapped)
        ] or [state]
    state = state._replace(lands=plus(state.lands, land))
    if not tapped:
        new = re.search(r"(\w+) when new", land)
        state = state._replace(untapped=plus(state.untapped, new[1] if new else f"land {land}"))
    if "bounce" not in land:
        return [state]
    ends = []
    for back in {each for each in state.lands if worth(each) == min(map(worth, state.lands))}:
        end = state._replace(lands=without(state.lands, back), hand=plus(state.hand, back))
        ends.append(end)
        if f"land {back}" in state.untapped:  # it is tapped for mana first
            ways = ", ".join("+".join(mana) for mana, _ in ways_to_tap(f"land {back}", state.lands, frozenset()))
            ends[-1] = end._replace(untapped=plus(without(state.untapped, f"land {back}"), *filter(None, [ways])))
    return ends


def resolve(state, kind, effect):
    def lasting(state, *sources, at_once=True):
        return state._replace(lasting=plus(state.lasting, *sources), untapped=plus(state.untapped, *sources * at_once))

    at_once, bare = kind != "creature" and "tapped" not in effect, effect.removesuffix(" tapped")
    if kind in ("rock", "creature"):
        return [lasting(state, bare, at_once=at_once)]
    if kind == "once":
        return [state._replace(pool=plus(state.pool, *mana_of(effect)))]
    if kind == "treasure":
        return [lasting(state, *(f"treasure {mana}" for mana in bare.split(" and ")), at_once=at_once)]
    if kind == "discount":
        return [lasting(state, f"discount {effect}", at_once=False)]
    if kind == "drop":
        state = lasting(state, "drop", at_once=False) if "each" in effect else state
        return [state._replace(drops=plus(state.drops, "extra" if at_once else "tapped"))]
    if kind == "mox" and "land" in effect:
        return [lasting(state._replace(hand=without(state.hand, card)), "any") for card in state.hand if is_land(card)]
    if kind == "mox":
        colors = {card: "".join(COLORS.get(word, "") for word in sorted(traits_of(card))) for card in state.hand}
        taken = [card for card in colors if colors[card] and "artifact" not in traits_of(card)]
        return [lasting(state._replace(hand=without(state.hand, card)), colors[card]) for card in taken]
    states = [state]
    for find in effect.split(" and "):
        before, states = states, []
        for each in before:
            for land in (found := list(findable(find, each.library))):
                taken = each._replace(library=without(each.library, land))
                states += (
                    [taken._replace(hand=plus(each.hand, land))]
                    if "hand" in find
                    else enter(taken, land, "tapped" in find)
                )
            states += [] if found else [each]
    return states


def moves(state, only=None):
    for card in [only] if only else set(state.hand):
        rest = state._replace(hand=without(state.hand, card))
        if is_land(card):
            for drop in set(state.drops) - ({"extra"} if "turn" in state.drops else set()):
                yield from enter(rest._replace(drops=without(state.drops, drop)), card, drop == "tapped")
        elif ":" in card:
            kind, cost, then, effect = re.match(r"(\w+) (\w+)(?: then (\w+))?: ([^(]*)", card).groups()
            for paid in set(after_paying(cost, rest, traits_of(card))):
                later = [paid._replace(hand=plus(paid.hand, f"search {then}: {effect}"))]
                yield from later if then else resolve(paid, kind, effect.strip())


def untapped(state, card):
    """After the turn's draw. A card that was searched out is drawn as a blank."""
    if card and is_land(card):
        left = card in state.library
        state = state._replace(hand=plus(state.hand, card), library=without(state.library, card)) if left else state
    elif card:
        state = state._replace(hand=plus(state.hand, card))
    sources = [each for each in state.lasting if not each.startswith(("discount", "drop"))]
    ready = plus((), *sources, *(f"land {land}" for land in state.lands))
    return state._replace(untapped=ready, drops=plus(("turn",), *["extra"] * state.lasting.count("drop")))


@cache
def play_turn(state, card):
    """Every moment at which the turn may end."""
    waiting = [untapped(state, card)]
    seen = set(waiting)
    while waiting:
        new = set(moves(waiting.pop())) - seen
        seen |= new
        waiting += new
    return [each for each in seen if "turn" not in each.drops or not any(map(is_land, each.hand))]


def wins(deck, hand, draws, spells):
    """For each turn in order: those of the spells, each a cost and its traits, that some line pays then."""
    library = Counter({card: count for card, count in deck.items() if is_land(card)}) - Counter(hand)
    states, won = {State(plus((), *hand), plus((), *library.elements()))}, []
    for card in draws:
        ends = {end for state in states for end in play_turn(state, card)}
        boards = {end._replace(hand=(), library=(), drops=()) for end in ends}
        won.append({spell for spell in spells if any(pays(spell, end) for end in boards)})
        states = {end._replace(untapped=(), pool=(), drops=()) for end in ends}
    return won
