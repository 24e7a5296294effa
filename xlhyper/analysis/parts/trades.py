"""The steps to a list's best lands, as a table."""

from collections.abc import Sequence
from functools import lru_cache

from xlhyper.analysis import sentences
from xlhyper.analysis.advice.trades import Trades, find_trades
from xlhyper.analysis.advice.wishes import NO_WISHES, Wishes, read_wishes
from xlhyper.analysis.chances import castable
from xlhyper.analysis.pasted import Pasted
from xlhyper.odds.games import Going, KeepRule
from xlhyper.odds.mana.library import Library

HEADINGS = ("Out", "In", "Copies", "Gain", "On time")


def table(
    pasted: Pasted, candidates: Sequence[str], locked: Sequence[str], going: Going, keep: KeepRule | None
) -> list[list[str | float]]:
    wishes = read_wishes(pasted.deck, candidates, locked) if pasted.deck.is_magic else NO_WISHES
    library = castable.playable(pasted, going, keep)
    for _, fault in wishes.faults:
        raise fault
    deck, average = pasted.deck, castable.chance(pasted, None, None, going, keep, None)
    trades = found(pasted, library, wishes)
    rows: list[list[str | float]] = []
    for trade, after in zip(trades.merged, trades.on_time(average), strict=True):
        rows.append([trade.out, trade.into.name, trade.copies, trade.gain.value, after])
        average = after
    rows = rows or [[sentences.no_change(deck, pasted.spells).rstrip("."), "", 0, 0, average]]
    rows += [[sentences.why_refused(each, trades), each.name, 0, 0, average] for each in trades.refusals]
    return [list(HEADINGS), *rows]


@lru_cache(maxsize=8)
def found(pasted: Pasted, library: Library, wishes: Wishes) -> Trades:
    return find_trades(pasted.deck, library, wishes)
