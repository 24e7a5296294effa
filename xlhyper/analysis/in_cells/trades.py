"""The steps to a list's best lands, as a table."""

from collections.abc import Sequence
from textwrap import shorten

from xlhyper.analysis import advice
from xlhyper.analysis.in_cells import castable
from xlhyper.analysis.in_cells.pasted import Pasted
from xlhyper.analysis.spells import library_of, measure_of
from xlhyper.analysis.trades import find_trades
from xlhyper.analysis.wishes import read_wishes
from xlhyper.notation import checks
from xlhyper.odds.games import Going, KeepRule

HEADINGS = ("Out", "In", "Copies", "Gain", "On time")


def table(
    pasted: Pasted, candidates: Sequence[str], locked: Sequence[str], going: Going, keep: KeepRule | None
) -> list[list[str | float]]:
    deck, average = pasted.deck, castable.chance(pasted, None, None, going, keep, None)
    wishes = read_wishes(deck, candidates, locked)
    for _, fault in wishes.faults:
        raise fault
    library = library_of(deck, going, checks.keep_rule(deck.rules, keep))
    trades = find_trades(deck, library, measure_of(pasted.spells, library), wishes)
    rows: list[list[str | float]] = []
    for trade, after in zip(trades.merged, trades.on_time(average), strict=True):
        rows.append([trade.out, trade.into.name, trade.copies, trade.gain.value, after])
        average = after
    rows = rows or [[advice.no_change(deck, pasted.spells).rstrip("."), "", 0, 0, average]]
    rows += [[shorten(advice.why_refused(each, trades), 255), each.name, 0, 0, average] for each in trades.refusals]
    return [list(HEADINGS), *rows]
