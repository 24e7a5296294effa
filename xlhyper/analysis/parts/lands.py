"""Which lands to play: the steps to the best ones, and the user's own ideas."""

from collections import Counter
from collections.abc import Sequence

from xlhyper.analysis import sentences
from xlhyper.analysis.advice.draft_basics import lacks_its_basics
from xlhyper.analysis.advice.lands_to_try import costs_life, does_more, has_a_gift
from xlhyper.analysis.advice.wishes import read_wishes
from xlhyper.analysis.chances import castable
from xlhyper.analysis.parts.overview import check_judged
from xlhyper.analysis.parts.reading import Rows
from xlhyper.analysis.report import Report
from xlhyper.cards.caveats import Bias
from xlhyper.cards.names import front_face
from xlhyper.cards.printed import basic_land
from xlhyper.lists.model import Card
from xlhyper.notation.cells import as_sentence

_MORE_LANDS = range(-3, 4)


def steps(report: Report) -> Rows:
    """The basics to add, with nothing under Out, and then the swaps."""
    check_judged(report)
    trades, average = report.trades, report.average
    assert trades and average
    first, *after_each = trades.on_time(average.value)
    added = trades.filling.copies if trades.filling else {}
    rows: Rows = [["", basic, copies, "", first, "", ""] for basic, copies in added.items()]
    for trade, after in zip(trades.merged, after_each, strict=True):
        rows.append([trade.out, trade.into.name, trade.copies, trade.gain.value, after, trade.gain.margin, trade.note])
    return rows


def trades_table(report: Report) -> Rows:
    """LIST_TRADES: the steps, and then a row for each land to try that stays out, and for what a splash costs."""
    castable.playable(report.pasted, report.settings.going, report.settings.keep)
    if report.wishes.faults:
        _, fault = report.wishes.faults[0]
        raise fault
    heads: list[str | float] = ["Out", "In", "Copies", "Gain", "On time"]
    rows = [row[: len(heads)] for row in steps(report)]
    trades, average = report.trades, report.average
    assert trades and average
    if not rows:
        no_change = sentences.no_change(report.deck, report.spells).rstrip(".")
        rows.append([no_change, "", 0, 0, average.value])
    on_time = rows[-1][-1]  # after the last step
    for refusal in trades.refusals:
        rows.append([sentences.why_refused(refusal, trades), refusal.name, 0, 0, on_time])
    if trades.splash:
        cost = sentences.splash_cost(trades.splash).rstrip(".")
        rows.append([cost, "; ".join(trades.splash.basics), 0, 0, on_time])
    return [heads, *rows]


def costs(report: Report) -> Rows:
    """Every land beside the best basic, the worst first. A deck that is not yet whole has none."""
    check_judged(report)
    if lacks_its_basics(report.deck):
        return []
    return [
        [front_face(land.name), basic, land.count, cost.value, cost.margin, _what_the_cost_misses(land)]
        for land, basic, cost in report.land_costs
    ]


def _what_the_cost_misses(land: Card) -> str:
    if any(caveat.effect is not Bias.ASSUMED for caveat in land.caveats):
        return "part of its mana is not counted"
    if land.cost:
        return "it is also a spell"
    if does_more(land) or has_a_gift(land):
        return "it does more than make mana"
    return "it costs life" if costs_life(land) else ""


def answers(report: Report) -> Rows:
    """An answer for each land to try, and for each locked one that will not do."""
    check_judged(report)
    trades = report.trades
    assert trades
    refused = {refusal.name: sentences.why_refused(refusal, trades) for refusal in trades.refusals}
    no_change = sentences.no_change(report.deck, report.spells)
    said = {}
    for text in report.settings.candidates:
        for land in read_wishes(report.pasted, [text], ()).candidates:
            said[text] = refused.get(land.name, "It comes in" if trades.swaps else no_change)
    said |= {text: str(fault) for text, fault in report.wishes.faults}
    return [[text, as_sentence(words)] for text, words in said.items()]


def what_if(report: Report, changes: str) -> Rows:
    """The average spell's chance after some changes, what they gain, and the lands that the deck then has."""
    check_judged(report)
    assert report.average
    after = report.what_if(changes)
    return [[after, after - report.average.value, report.pasted.with_changes(changes).deck.lands]]


def land_counts(report: Report) -> Rows:
    """What-ifs for a few lands more and fewer. Basics come and go in the proportion that the list has them."""
    report.check_playable()
    deck = report.deck
    lands = [card for card in deck.by_name().library if card.land]
    basics = [card for card in lands if basic_land(card.name)]
    basic_copies = sum(card.count for card in basics)
    rows: Rows = []
    for more in _MORE_LANDS:
        has_enough_basics = basic_copies >= max(1, -more)
        shares = _in_proportion(more, basics if has_enough_basics else lands)
        changes = ", ".join(f"{copies:+} {card.name}" for card, copies in shares.items())
        count = deck.lands + more
        rows.append([count, changes] if lands and 0 <= count <= deck.main else [])
    return rows


def _in_proportion(more: int, cards: Sequence[Card]) -> Counter[Card]:
    """The copies of each card to add, or to cut if `more` is negative, in proportion to their counts.

    Three more of 11 Forests and 5 Mountains are two Forests and a Mountain.
    """
    step = 1 if more > 0 else -1
    shares: Counter[Card] = Counter()
    for _ in range(abs(more)):
        can_change = [card for card in cards if more > 0 or card.count + shares[card] > 0]
        if can_change:
            most_due = max(can_change, key=lambda card: card.count / (abs(shares[card]) + 0.5))
            shares[most_due] += step
    return shares
