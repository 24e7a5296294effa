"""The bodies of the LAMBDAs that have no plain form, as one would type them into Excel.

Two habits keep wrong numbers out. A blank becomes "" before a range is reshaped, which would make it 0.
And whatever sizes an array goes through SUM, MIN or MAX, as SEQUENCE gives only one cell when its size is an array.
"""

from xlhyper.notation.cells import NOISE
from xlhyper.notation.checks import LARGEST_DECK, TIE

# Stands in for the plain forms' cumulative HYPGEOM.DIST, which can be off in the twelfth digit for a large deck.
LOWER_TAIL = """
    LAMBDA(most, seen, wanted, cards, cumulative,
        LET(
            fewest, MAX(0, seen - cards + wanted),
            ways, MAP(SEQUENCE(MAX(most - fewest) + 1, 1, fewest), LAMBDA(found,
                COMBIN(wanted, found) * COMBIN(cards - wanted, seen - found))),
            MIN(1, SUM(ways) / COMBIN(cards, seen))))"""

_HALVINGS = ",".join(str(2**power) for power in reversed(range(LARGEST_DECK.bit_length())))


def fewest(chance: str, rest: str, most: str, target: str) -> str:
    """A body for the smallest `trial`, up to `most`, whose `chance` reaches the target.

    It finds the largest that falls short, by halving, and adds 1. `rest` is 1 less the chance, and more exact near 1.
    """
    return f"""
        LET(
            enough, {target} * (1 - {TIE:.0E}),
            falls_short, LAMBDA(trial,
                IF(trial > {most}, FALSE, IF(enough > 0.5, {rest} > 1 - enough, {chance} < enough))),
            IF(falls_short({most}), #N/A,
                1 + REDUCE(-1, {{{_HALVINGS}}}, LAMBDA(too_few, more,
                    IF(falls_short(too_few + more), too_few + more, too_few)))))"""


def _needed(hand: str) -> str:
    """A body for the fewest copies or draws that reach the target. `hand` has `trial` in place of the one sought."""
    search = fewest(f"HYPER_ATLEAST({hand}, hits)", f"HYPER_ATMOST({hand}, hits - 1)", "deck_size", "target")
    return f"""
        IF(NOT(AND(ISNUMBER(hits), ISNUMBER(target))), #VALUE!,
        IF(OR(target < 0, target > 1), #NUM!, {search}))"""


# Each argument is one value here. They are swept over ranges as the plain forms are.
FOR_ONE_CELL = {
    "HYPER_COPIES_NEEDED": _needed("deck_size, trial, draws"),
    "HYPER_DRAWS_NEEDED": _needed("deck_size, copies, trial"),
}

# Each argument is a value or an array, with "" for whatever is blank or omitted.
FOR_RANGES = {
    "HYPER_TABLE": """
        LET(
            checked, HYPER_MEAN(deck_size, copies, draws),
            IF(ROWS(checked) * COLUMNS(checked) > 1, #VALUE!,
            IF(ISERROR(SUM(checked)), checked,
                LET(
                    hits, SEQUENCE(ROUND(MIN(copies, draws), 0) + 1, 1, 0),
                    VSTACK(
                        {"Hits", "Exactly", "At least", "At most"},
                        HSTACK(
                            hits,
                            HYPER_EXACT(deck_size, copies, draws, hits),
                            HYPER_ATLEAST(deck_size, copies, draws, hits),
                            HYPER_ATMOST(deck_size, copies, draws, hits)))))))""",
    "MULTI_HYPER": """
        LET(
            needed, IF(ROWS(TOCOL(IF(hits = "", 0, 1))) = 1, 1, SUM(IF(copies = "", 0, 1))),
            IF(SUM(IF(hits = "", 0, 1)) < needed, #VALUE!,
                MULTI_HYPER_BETWEEN(deck_size, copies, draws, hits, hits)))""",
    "MULTI_HYPER_ATLEAST": """
        IF(ROWS(TOCOL(IF(hits = "", 0, 1))) = 1,
            MULTI_HYPER_BETWEEN(deck_size, copies, draws, IF(hits = "", 1, hits)),
        IF(SUM(IF(hits = "", 0, 1)) < SUM(IF(copies = "", 0, 1)), #VALUE!,
            MULTI_HYPER_BETWEEN(deck_size, copies, draws, hits)))""",
    # ways holds, for each number of cards, the hands of that size from the groups so far that are within bounds.
    "MULTI_HYPER_BETWEEN": f"""
        LET(
            filled, LAMBDA(cells, TOCOL(IF(cells = "", 0, 1))),
            size_of, LAMBDA(cells, ROWS(filled(cells))),
            whole, LAMBDA(entry,
                IF(ISNUMBER(entry), IF(ABS(entry - ROUND(entry, 0)) <= {NOISE:.0E}, ROUND(entry, 0), #NUM!), #VALUE!)),
            as_column, LAMBDA(cells, when_blank, MAP(TOCOL(IF(cells = "", when_blank, cells)), whole)),
            listed, filled(copies),
            lines_up, LAMBDA(cells,
                IF(size_of(cells) = 1, TRUE,
                IF(OR(MIN(ROWS(cells), COLUMNS(cells)) > 1, size_of(cells) <> size_of(copies)), FALSE,
                    SUM(filled(cells) * (1 - listed)) = 0))),
            IF(NOT(AND(
                    size_of(deck_size) = 1, size_of(draws) = 1, SUM(listed) > 0,
                    lines_up(copies), lines_up(low), lines_up(high))), #VALUE!,
                LET(
                    cards, SUM(as_column(deck_size, "")),
                    seen, SUM(as_column(draws, "")),
                    counts, as_column(copies, 0),
                    lows, as_column(low, 0) * listed,
                    highs, as_column(high, {LARGEST_DECK}) * listed,
                    others, cards - SUM(counts),
                    checked, others + seen + SUM(lows) + SUM(highs),
                    IF(ISERROR(checked), checked,
                    IF(OR(cards > {LARGEST_DECK}, MIN(counts) < 0, others < 0, seen < 0, seen > cards), #NUM!,
                        LET(
                            sizes, MIN(seen, SUM(counts)) + 1,
                            no_groups, MAKEARRAY(sizes, 1, LAMBDA(after, before, IF(after = 1, 1, 0))),
                            ways, REDUCE(no_groups, SEQUENCE(ROWS(counts)), LAMBDA(so_far, place,
                                LET(
                                    members, INDEX(counts, place, 1),
                                    fewest, MAX(0, INDEX(lows, place, 1)),
                                    most, MIN(members, INDEX(highs, place, 1)),
                                    MMULT(
                                        MAKEARRAY(sizes, sizes, LAMBDA(after, before,
                                            IF(OR(after - before < fewest, after - before > most), 0,
                                                COMBIN(members, after - before)))),
                                        so_far)))),
                            fillers, MAP(SEQUENCE(sizes, 1, seen, -1), LAMBDA(room,
                                IF(room > others, 0, COMBIN(others, room)))),
                            SUM(ways * fillers) / COMBIN(cards, seen)))))))""",
}
