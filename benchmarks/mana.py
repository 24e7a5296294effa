"""Mana as it is played: its budgets, and its speed beside a plain search."""

import math
import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations
from statistics import fmean

import xlhyper
from benchmarks import decks
from benchmarks.measuring import Line, against, in_turns, near, seconds_each, skipped, timed, within
from tests.support import plain_search
from tests.support.brute_force import keep_rule
from xlhyper.odds.mana.costs import parse_cost

LANDS = ["".join(colors) for size in (1, 2, 3) for colors in combinations("WUBRG", size)]
TAPPED = {"W": 4, "U": 4, "B": 4, "WU tapped": 4, "UB tapped": 4, "WUB tapped": 4}

SEARCHED_GAMES = 100


def budgets() -> Iterator[Line]:
    rng = random.Random(1)
    for what, cost, budget in (("WUBRG, 25 kinds of land", "WUBRG", 0.015), ("WWUUBRG, the same", "WWUUBRG", 0.05)):
        cases = [(99, [rng.randint(1, 2) for _ in LANDS], LANDS, cost, None, "play", "commander") for _ in range(10)]
        yield within(what, seconds_each(xlhyper.mana_castable, cases), budget)

    def cast(produces: list[str]) -> object:
        return lambda cost: xlhyper.mana_castable(60, list(TAPPED.values()), produces, cost)

    costs = [(cost,) for cost in ("W", "1U", "UU", "WUB", "1UB", "2WW", "1WUB", "3BB", "2WUUB")]
    tapped, untapped = in_turns(cast(list(TAPPED)), cast([words.split()[0] for words in TAPPED]), costs, 15)
    yield near("Tapped lands", tapped, "untapped", untapped, 3)

    base, every = decks.commander()
    yield within(
        f"All {len(every)} costs of the five-color deck, ±0.5 points", timed(decks.every_cost, base, every)[1], 10
    )
    yield _brago()
    yield _progenitus()


def _brago() -> Line:
    what = "The same for a real two-color Commander deck"
    if not decks.SHARED.is_dir():
        return skipped(what, decks.OUTSIDE_DATA, "10 s")
    return within(what, timed(decks.every_cost, *decks.real("decklists/mtgo_commander_brago.txt"))[1], 10)


def _progenitus() -> Line:
    what = "WWUUBBRRGG from 37 different lands, exactly"
    if not decks.SHARED.is_dir():
        return skipped(what, decks.OUTSIDE_DATA, "5 s")
    lands = decks.real("advice/progenitus.txt")[0].plainly_without(":")
    return within(what, timed(xlhyper.mana_castable, *lands, "WWUUBBRRGG", None, "play", "commander")[1], 5)


def peers() -> Iterator[Line]:
    yield _every_cost()
    yield _every_deal()


def _every_cost() -> Line:
    base, costs = decks.commander()
    base = base.plainly_without("draw")  # which the plain search does not play
    shares, ours = timed(decks.every_cost, base, costs)
    cards = [words for count, words in zip(*base[1:], strict=True) for _ in range(count)]
    due = defaultdict(list)
    for cost in (parse_cost(written).paid for written in costs):
        due[cost.on_curve].append(str(cost))
    rng = random.Random(1)
    # The search remembers its turns, so the first half of the games only warms it up.
    games = [timed(_searched, rng, cards, due) for _ in range(2 * SEARCHED_GAMES)]
    _forget()
    assert abs(fmean(won for won, _ in games) / len(costs) - fmean(shares)) < 1 / math.sqrt(len(games))
    theirs = fmean(seconds for _, seconds in games[SEARCHED_GAMES:]) * decks.GAMES
    return against("Every cost of a Commander deck with ramp, ±0.5 points", ours, "a plain search", theirs, 25)


def _searched(rng: random.Random, cards: list[str], due: dict[int, list[str]]) -> int:
    """How many of the costs one dealt game pays on their turns, all from one search."""
    for to_bottom, fewest, most in keep_rule("commander", None):
        dealt = rng.sample(cards, 7 + max(due))
        hand, lands = plain_search.kept(dealt[:7], to_bottom)
        if fewest <= lands <= most:
            break
    positions, won = {plain_search.start(hand, lands)}, 0
    for turn, card in enumerate(dealt[7:], 1):
        played = [plain_search.play_turn(position, card) for position in positions]
        positions, pools = (set().union(*part) for part in zip(*played, strict=True))
        for symbols in map(plain_search.symbols_of, due.get(turn, ())):
            won += any(plain_search.after_paying(symbols, *pool) for pool in pools)
    return won


def _every_deal() -> Line:
    asked = ("WUB", 3, "play", "magic", None)
    call = (60, list(TAPPED.values()), list(TAPPED), *asked)
    chance, theirs = timed(plain_search.castable, Counter({**TAPPED, "": 60 - sum(TAPPED.values())}), *asked)
    _forget()
    assert float(chance) == xlhyper.mana_castable(*call)
    ours = seconds_each(xlhyper.mana_castable, [call], 20)
    return against("A three-color cost with tapped lands, exactly", ours, "searching every deal", theirs, 1000)


def _forget() -> None:
    """What the search remembers would slow the collector of garbage for every later row."""
    for remembering in (plain_search.play_turn, plain_search.after_paying, plain_search.enters_tapped):
        remembering.cache_clear()
