"""Tapping for mana, and paying with it. One mana is its letters, and the spells that it is for."""

from functools import cache
from itertools import combinations, product

from tests.support.full_search.table import NOTHING, plus, without
from xlhyper.odds.mana.ways import Way


def suits(only_for, traits):
    return not only_for or ("uncast" not in traits and any(set(kind) <= traits for kind in only_for))


def as_mana(mana, asked, only_for=()):
    """With only the letters that some cost asks for."""
    kinds = tuple(tuple(sorted(kind)) for kind in only_for)
    return [("".join(sorted(colors & asked)), kinds) for colors in mana]


def _ways_of(permanent, table):
    """Its own, and those that other cards give it."""
    printed = permanent.printed
    ways = [way for way in printed.ways if way.new == permanent.is_new]
    for other in without(table.in_play, permanent) if printed.face else ():
        helps = other.printed.helps
        if helps and helps.colors and helps.sort in printed.signs:
            ways.append(Way((helps.colors,)))
    spreading = (each.printed.face for each in table.lands() if printed.face and each.printed.face.spreads)
    return ways + [Way((face.types,)) for face in spreading]


def _made(way, permanent, table):
    """Each run of mana that a way could make now."""
    if way.borrowed:
        lenders = (each.printed for each in table.lands() if not way.beside or each.printed.signs & way.beside[0])
        made = [colors for lender in lenders for own in lender.ways if not own.borrowed for colors in own.mana]
        colors = way.mana[0] & NOTHING.union(*made)
        return [(colors,)] if colors else []
    is_worn_out = way.uses and permanent.times_used >= way.uses
    has_enough = all(_cards(among.signs, table) >= among.cards for among in way.among)
    if is_worn_out or not has_enough or not all(map(table.shows, way.beside)):
        return []
    mana = way.mana * table.counts(way.each) if way.each else way.mana
    if way.one_color:
        return [(frozenset(color),) * len(mana) for color in mana[0] - {"S"}]
    return [mana] if mana else []


def _cards(signs, table):
    return len(table.idle(signs)) if _are_idle(signs) else table.counts(signs)


def _are_idle(signs):
    return any(sign.startswith("idle ") for sign in signs)


def _is_free(way):
    return not (way.price or way.uses or way.only_for or any(_are_idle(among.signs) for among in way.among))


def tappings(permanent, table, asked):
    """Each table that tapping it for mana can leave. All its free ways to make one mana are one choice."""
    options = [(way, mana) for way in _ways_of(permanent, table) for mana in _made(way, permanent, table)]
    singles = [mana[0] for way, mana in options if _is_free(way) and len(mana) == 1]
    options = [(way, mana) for way, mana in options if not (_is_free(way) and len(mana) == 1)]
    if singles:
        options.append((Way(()), (NOTHING.union(*singles),)))
    ends = set()
    for way, mana in options:
        tapped = permanent._replace(untapped=False, times_used=permanent.times_used + bool(way.uses))
        is_gone = way.uses == tapped.times_used > 0 and (
            way.sacrifices or (len(permanent.printed.ways) == 1 and not permanent.printed.face)
        )
        tables = [table.changed(permanent) if is_gone else table.changed(permanent, tapped)]
        for among in way.among:
            if _are_idle(among.signs):
                tables = [
                    each.changed(idle, idle._replace(untapped=False))
                    for each in tables
                    for idle in each.idle(among.signs)
                ]
        for each in tables:
            pools = pools_left(each.pool, way.price.symbols, way.price.generic, NOTHING) if way.price else [each.pool]
            ends |= {each._replace(pool=plus(pool, *as_mana(mana, asked, way.only_for))) for pool in pools}
    return ends


def is_at_its_best(permanent, table, lands_to_come):
    """Whether it has nothing to gain by waiting, and leaves nothing to choose."""
    face, ways = permanent.printed.face, _ways_of(permanent, table)
    if (face and face.search and not face.search.from_hand) or any(way.each or way.among for way in ways):
        return False
    made = [_made(way, permanent, table) for way in ways]
    if lands_to_come and (not all(made) or any(way.borrowed for way in ways)):
        return False
    is_free = all(_is_free(way) for way, runs in zip(ways, made, strict=True) if runs)
    runs = [run for each in made for run in each]
    return bool(runs) and is_free and (len(runs) == 1 or all(len(run) == 1 for run in runs))


@cache
def pools_left(pool, symbols, generic, traits):
    """Each pool that paying can leave."""
    if len(pool) < len(symbols) + generic:
        return frozenset()
    usable = {mana for mana in pool if suits(mana[1], traits)}
    if symbols:
        paying = (mana for mana in usable if symbols[0].intersection(mana[0]))
        return NOTHING.union(*(pools_left(without(pool, mana), symbols[1:], generic, traits) for mana in paying))
    if not generic:
        return frozenset({pool})
    # No mana is spent where a worse one would do.
    worst = (m for m in usable if not any(other[1] == m[1] and set(other[0]) < set(m[0]) for other in usable))
    return NOTHING.union(*(pools_left(without(pool, mana), (), generic - 1, traits) for mana in worst))


def payments(cost, table, is_a_spell=True):
    """Each table that paying a cost from the pool can leave."""
    discounts = [each.printed.discount for each in table.in_play if each.printed.discount and is_a_spell]
    less = sum(len(way.mana) for way in discounts if suits(way.only_for, cost.traits))
    for fed, less_still in _feedings(cost, table):
        for with_two in set(product(*[(False, True)] * len(cost.or_two))):
            symbols = list(cost.symbols)
            for symbol, is_paid_with_two in zip(cost.or_two, with_two, strict=True):
                if is_paid_with_two:
                    symbols.remove(symbol)
            generic = max(0, cost.generic + 2 * sum(with_two) - less - less_still)
            for pool in pools_left(table.pool, tuple(symbols), generic, cost.traits):
                yield fed._replace(pool=pool)


def _feedings(cost, table):
    """Each way in which other cards can help: the table that it leaves, and the mana that it saves."""
    feeding = cost.feeding
    if not feeding:
        yield table, 0
        return
    most = min(cost.generic, feeding.most)
    buried = [card for card in table.graveyard if card in feeding.signs]
    if _are_idle(feeding.signs):
        idle = table.idle(feeding.signs)
        for cards in {some for n in range(min(most, len(idle)) + 1) for some in combinations(idle, n)}:
            fed = table
            for card in cards:
                fed = fed.changed(card, card._replace(untapped=False))
            yield fed, len(cards)
    elif feeding.exiles:
        for n in range(min(most, len(buried)) + 1):
            yield table._replace(graveyard=tuple(buried[n:])), n
    else:
        yield table, min(most, feeding.each * (table.counts(feeding.signs) + len(buried)))
