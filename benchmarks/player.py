"""What a cell waits for, over 66 tournament winners, 12 Commander precons and 12 draft decks.

L is the time that mtgoncurve takes for 38,416 games of Brago, in the same run. It counts no ramp and no tapped land.
Each row of each list has a process of its own, in which that list has been read and nothing has been played.
Commander takes in the six Duel Commander winners.

- **Every spell on time** is `LIST_CASTABLE`.
- **Every tab** is each call of the deck workbook, trades too, and each usual question with mulligans and with none.
- **Curving out** is the goal that the list's workbook asks.
- **Three spells** is a two-drop by turn 4, a three-drop by turn 6 and another spell by turn 8.
- **Nine changes** put one to three basics in place of each of the three most played lands, in one `LIST_CASTABLE`.
- **A verdict** is `LIST_HAND` on a random seven. For a later one, another hand of that list has had its verdict.
- **The singleton decks** are seeded samples of the cards of all those lists, with 38% lands.
"""

import random
from collections.abc import Callable, Iterator
from multiprocessing import get_context
from statistics import median

import xlhyper
from benchmarks import decks, landlord
from benchmarks.measuring import Line, duration, peak_megabytes, skipped, timed
from xlhyper.analysis import pasted
from xlhyper.analysis.advice.lands_to_try import basics
from xlhyper.analysis.chances import casting
from xlhyper.analysis.parts.catalogue import PARTS

THREE_SPELLS = "CAST(2-drop) BY TURN 4 AND CAST(3-drop) BY TURN 6 AND CAST(spell) BY TURN 8"
MOST_MEGABYTES = 200
LANDS = 0.38  # of a singleton deck

Work = Callable[[str], object]


def measure() -> Iterator[Line]:
    if not landlord.is_installed():
        yield skipped("Every row", landlord.NEEDS, "")
        return
    clock = _Clock(landlord.simulated(landlord.COMMANDER, landlord.COMMANDER_GAMES)[0])
    yield Line("L", duration(clock.unit), "", None)
    lists = [text for folder in ("winners", "precons", "drafts") for text in decks.lists_in(folder).values()]
    commanders = [text for text in lists if _read(text).deck.rules.has_commander]
    others = [text for text in lists if text not in commanders]
    brago = (decks.SHARED / landlord.COMMANDER).read_text(encoding="utf-8")
    with_a_curve = [text for text in lists if casting.curve(_read(text).labels)]

    yield clock.line("Every spell on time: 60 cards and drafts", xlhyper.list_castable, others, 0.2, 1)
    yield clock.line("The same in Commander", xlhyper.list_castable, commanders, 1, 4)
    (in_units,) = clock.times(xlhyper.list_castable, [brago])
    yield Line("The same for Brago", f"{in_units:.2g} L", "0.5 L", in_units <= 0.5)
    yield clock.line("Every tab: 60 cards and drafts", every_tab, others, 3, 10)
    yield clock.line("The same in Commander", every_tab, commanders, 8, 20)
    yield clock.line("Curving out", _curving_out, with_a_curve, 0.5, 4)
    yield clock.line("Three spells by turn 8", _three_spells, lists, 0.5, 4)
    yield clock.line("Nine changes: 60 cards and drafts", _nine_changes, others)
    yield clock.line("The first verdict on a list", _first_verdict, lists, 10, 10)
    yield clock.line("A later verdict", _later_verdict, lists, 1, 1, warm_up=_first_verdict)
    yield _large_singleton(clock, lists)
    most = clock.megabytes
    yield Line("The most memory of any of these", f"{most:.0f} MB", f"{MOST_MEGABYTES} MB", most <= MOST_MEGABYTES)


class _Clock:
    """Times work in units of L, and notes the most memory that any took."""

    def __init__(self, unit: float) -> None:
        self.unit = unit
        self.megabytes = 0.0

    def times(self, work: Work, lists: list[str], warm_up: Work = xlhyper.list_cards) -> list[float]:
        with get_context("fork").Pool(1, maxtasksperchild=1) as pool:
            runs = pool.starmap(_run, [(warm_up, work, text) for text in lists], chunksize=1)
        self.megabytes = max(self.megabytes, *(megabytes for _, megabytes in runs))
        return [seconds / self.unit for seconds, _ in runs]

    def line(
        self,
        what: str,
        work: Work,
        lists: list[str],
        usual: float = 0,
        worst: float = 0,
        warm_up: Work = xlhyper.list_cards,
    ) -> Line:
        times = self.times(work, lists, warm_up)
        result = f"median {median(times):.2g} L, worst {max(times):.2g} L"
        if not usual:
            return Line(what, result, "", None)
        over = len([each for each in times if each > worst])
        result += f"; {over} of {len(times)} over {worst} L" if over else ""
        return Line(what, result, f"{usual} L; {worst} L", median(times) <= usual and not over)


def _run(warm_up: Work, work: Work, text: str) -> tuple[float, float]:
    warm_up(text)
    return timed(work, text)[1], peak_megabytes()


def _read(text: str) -> pasted.Pasted:
    return pasted.read(tuple((line,) for line in text.splitlines()), None)


def every_tab(text: str) -> None:
    for name, part in PARTS.items():
        if not part.takes_asked:
            xlhyper.list_report(text, name, on_error="reason")
    for _, goal, *_ in xlhyper.list_report(text, "questions")[1:]:
        for mulligans in ("lands", "none"):
            xlhyper.list_report(text, "goal", asked=goal, mulligans=mulligans)


def _curving_out(text: str) -> object:
    return xlhyper.list_odds(text, casting.curve_goal(casting.curve(_read(text).labels)), keep="usual")


def _three_spells(text: str) -> object:
    return xlhyper.list_odds(text, THREE_SPELLS, keep="usual")


def _first_verdict(text: str, seed: int = 1) -> object:
    cards = [card.name for card in _read(text).deck.library for _ in range(card.count)]
    return xlhyper.list_hand(text, random.Random(seed).sample(cards, 7))


def _later_verdict(text: str) -> object:
    return _first_verdict(text, seed=2)


def _nine_changes(text: str) -> object:
    deck = _read(text).deck
    lands = sorted((card for card in deck.library if card.land), key=lambda card: -card.count)[:3]
    names = [*(card.name for card in basics(deck)), "Wastes"]
    changes = []
    for land in lands:
        basic = next(name for name in names if name != land.name)
        for more in (1, 2, 3):
            copies = min(more, land.count)
            changes.append(f"-{copies} {land.name}, +{copies} {basic}")
    return xlhyper.list_castable(text, changes=changes)


def _large_singleton(clock: _Clock, lists: list[str]) -> Line:
    what, goal = "A singleton deck of 1,000", "10× as long"
    (small,) = clock.times(_singleton_on_time, [_singleton(lists, 100)])
    try:
        (large,) = clock.times(_singleton_on_time, [_singleton(lists, 1_000)])
    except TimeoutError:
        return Line(what, f"refused as too much work; that of 100 {small:.2g} L", goal, False)
    return Line(
        what, f"{large:.2g} L; that of 100 {small:.2g} L: {large / small:.1f}× as long", goal, large <= 10 * small
    )


def _singleton(lists: list[str], size: int) -> str:
    """Basics make up the lands, where there are too few others."""
    cards = {card.name: bool(card.land) for text in lists for card in _read(text).deck.library}
    rng = random.Random(1)
    lands, spells = ([name for name in sorted(cards) if cards[name] is is_land] for is_land in (True, False))
    count = round(LANDS * size)
    names = rng.sample(lands, min(count, len(lands))) + rng.sample(spells, size - count)
    names += rng.choices(["Plains", "Island", "Swamp", "Mountain", "Forest"], k=size - len(names))
    return "\n".join(["Deck", *(f"1 {name}" for name in names)])


def _singleton_on_time(text: str) -> object:
    try:
        return xlhyper.list_castable(text, game="magic")
    except xlhyper.FormulaError as refusal:
        if "too long" in str(refusal):
            raise TimeoutError from refusal
        raise
