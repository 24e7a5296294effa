"""The bodies of the LAMBDAs that follow a keep rule, which may be a range. They have the habits of `lambda_bodies`.

MULLIGAN_TABLE checks the deck, the game and the rule for all of them.
"""

from xlhyper.formulas.catalogue import builtin
from xlhyper.formulas.catalogue.builtin_mulligans import HAND, NO_MULLIGANS
from xlhyper.formulas.portable.lambda_bodies import fewest
from xlhyper.notation.cells import NOISE
from xlhyper.notation.checks import NO_LIMIT
from xlhyper.odds.games import MAGIC_GAMES, KeepRule
from xlhyper.odds.mana import karsten
from xlhyper.odds.mana.costs import FIVE_COLORS, LETTERS
from xlhyper.odds.mulligans import LANDS_WORTH_KEEPING

_GAME = builtin.Choice("TRIM(game)", MAGIC_GAMES)
_FREE = _GAME.pick(lambda name: MAGIC_GAMES[name].free_mulligans)
_DEALT = builtin.row(range(HAND + 1))


def _with_last_hand(rule: KeepRule) -> str:
    return "{" + ";".join(f"{low},{high}" for low, high in (*rule, (0, HAND))) + "}"


def _letters(letters: str) -> str:
    return "{" + ",".join(f'"{letter}"' for letter in letters) + "}"


# `kept` and `keeps` have a row for each hand in turn, and a column for each number of lands dealt, as `deals` has.
_RULE = f"""
    rule, IF(COLUMNS(keep) = 2, VSTACK(keep, {_with_last_hand(())}),
          IF(AND(TRIM(keep) = ""), {_GAME.pick(lambda name: _with_last_hand(MAGIC_GAMES[name].keep))},
              {_with_last_hand(())})),
    size_of, LAMBDA(hand, {HAND} - MAX(0, hand - 1 - {_FREE})),
    bound, LAMBDA(hand, side, LET(entry, INDEX(rule, hand, side),
        IF(entry = "", (side - 1) * {NO_LIMIT}, ROUND(entry, 0)))),
    kept, MAKEARRAY(ROWS(rule), {HAND + 1}, LAMBDA(hand, place,
        MIN(size_of(hand), MAX(place + size_of(hand) - {HAND + 1}, MIN(place - 1, {LANDS_WORTH_KEEPING}))))),
    keeps, MAKEARRAY(ROWS(rule), {HAND + 1}, LAMBDA(hand, place,
        (INDEX(kept, hand, place) >= bound(hand, 1)) * (INDEX(kept, hand, place) <= bound(hand, 2)))),
    deals, HYPER_EXACT(deck_size, lands, {HAND}, {_DEALT})"""

_TABLE = f"""
    IF(OR(
            ROWS(deck_size) * COLUMNS(deck_size) * ROWS(lands) * COLUMNS(lands) * ROWS(game) * COLUMNS(game) > 1,
            NOT({_GAME.is_valid()}),
            IF(COLUMNS(keep) = 2, FALSE,
            IF(ROWS(keep) * COLUMNS(keep) > 1, TRUE,
                NOT({builtin.Choice("TRIM(keep)", [NO_MULLIGANS]).is_valid()})))), #VALUE!,
        LET(
            {_RULE},
            hands, SEQUENCE(ROWS(rule)),
            checked, SUM(deals) + SUM(MAP(rule, LAMBDA(entry,
                IF(entry = "", 0,
                IF(NOT(ISNUMBER(entry)), #VALUE!,
                IF(OR(ROUND(entry, 0) < 0, ABS(entry - ROUND(entry, 0)) > {NOISE:.0E}), #NUM!, 0)))))),
            IF(ISERROR(checked), checked,
            IF(MIN(MAP(hands, LAMBDA(hand, MIN(bound(hand, 2) - bound(hand, 1), size_of(hand) - 1)))) < 0, #NUM!,
                LET(
                    stays, MAP(hands, LAMBDA(hand, MIN(1, SUM((hands = hand) * keeps * deals)))),
                    starts, stays * SCAN(1, hands, LAMBDA(reached, hand,
                        IF(hand = 1, 1, reached * SUM((hands = hand - 1) * (1 - keeps) * deals)))),
                    VSTACK(
                        {{"Cards kept", "Keep once reached", "Start with it", "Running total"}},
                        HSTACK(
                            MAP(hands, size_of),
                            stays,
                            starts,
                            SCAN(0, starts, LAMBDA(total, more, MIN(1, total + more))))))))))"""

_HAND_SIZE = """
    LET(
        table, MULLIGAN_TABLE(deck_size, lands, game, keep),
        SUM(MAP(SEQUENCE(ROWS(table) - 1, 1, 2), LAMBDA(hand, INDEX(table, hand, 1) * INDEX(table, hand, 3)))))"""


def _by_turn(turn: str, wanted: str, answer: str) -> str:
    """A body that gives `answer` for the games that hold the `wanted` lands by `turn`, after mulligans.

    `answer` may use `games`: the chance of each number of lands `seen` by the turn, while holding those wanted.
    """
    drawing = builtin.exactly("library", "left_in", "draws", "found")
    return f"""
        LET(
            table, MULLIGAN_TABLE(deck_size, lands, game, keep),
            draws_on, LAMBDA(side, CARDS_SEEN({turn}, IF(LOWER(TRIM(going)) = "average", side, going), game) - {HAND}),
            sooner, SUM(draws_on("play")),
            later, SUM(draws_on("draw")),
            library, ROUND(deck_size, 0) - {HAND},
            IF(later + 0 * INDEX(table, 2, 1) > library, #NUM!,
                LET(
                    {_RULE},
                    starts, keeps * deals * MAP(SEQUENCE(ROWS(rule), 1, 2), LAMBDA(hand,
                        IF(INDEX(table, hand, 2) = 0, 0, INDEX(table, hand, 3) / INDEX(table, hand, 2)))),
                    drawing, LAMBDA(left_in, draws, found, {drawing}),
                    seen, SEQUENCE(MIN(ROUND(lands, 0), {HAND} + later) + 1, 1, 0),
                    games, MAP(seen, LAMBDA(total,
                        SUM(starts * (kept + total - {_DEALT} >= {wanted}) * MAP({_DEALT}, LAMBDA(dealt,
                            drawing(ROUND(lands, 0) - dealt, sooner, total - dealt)
                            + drawing(ROUND(lands, 0) - dealt, later, total - dealt)))) / 2)),
                    {answer})))"""


_LAND_DROPS = f"""
    LET(
        asked, IF(wanted = "", turn, wanted),
        IF(NOT(ISNUMBER(asked)), #VALUE!,
        IF(ABS(asked - ROUND(asked, 0)) > {NOISE:.0E}, #NUM!,
            {_by_turn("turn", "ROUND(asked, 0)", "MIN(1, SUM(games))")})))"""


def _colors(tail: str, symbols: str) -> str:
    return f"SUM(games * {tail}(lands, trial, seen, {symbols})) / SUM(games)"


_USUAL_TARGETS = builtin.row(round(100 * karsten.default_target(mana)) for mana in range(11))
_SEARCH = fewest(_colors("HYPER_ATLEAST", "symbols"), _colors("HYPER_ATMOST", "symbols - 1"), "ROUND(lands, 0)", "bar")
_SOURCES = f"IF(symbols = 0, 0, IF(OR(ROUND(when, 0) < mana, SUM(games) = 0), #N/A, {_SEARCH}))"

# "{2}{R}{R/P}" is `bare` as "{2} R", and its `generic` part is "{2}". Whatever else is left there is an error.
_SOURCES_NEEDED = f"""
    LET(
        bare, REDUCE(UPPER(cost), {_letters(LETTERS + "XYZ")}, LAMBDA(rest, letter,
            SUBSTITUTE(
                IF(ISERROR(FIND(letter, "{FIVE_COLORS}")), rest,
                    SUBSTITUTE(SUBSTITUTE(rest, "{{" & letter & "/P}}", " "), "{{2/" & letter & "}}", " " & letter)),
                "{{" & letter & "}}", " " & letter))),
        counts, MAP({_letters(LETTERS)}, LAMBDA(letter, LEN(bare) - LEN(SUBSTITUTE(bare, letter, "")))),
        symbols, SUM(counts),
        generic, TRIM(REDUCE(bare, {_letters(LETTERS + "XYZ")}, LAMBDA(rest, letter, SUBSTITUTE(rest, letter, " ")))),
        number, MOD(INT(VALUE("0" & SUBSTITUTE(SUBSTITUTE(generic, "{{", ""), "}}", ""))), 10 ^ 7),
        mana, number + symbols,
        when, IF(turn = "", MAX(1, mana), turn),
        bar, IF(target = "", INDEX({_USUAL_TARGETS}, 1, MIN(mana, 10) + 1) / 100, target),
        IF(OR(
                TRIM(cost) = "", MAX(counts) < symbols, NOT(ISNUMBER(bar)),
                NOT(OR(generic = "", generic = number & "", generic = "{{" & number & "}}"))), #VALUE!,
        IF(OR(bar < 0, bar > 1), #NUM!,
            {_by_turn("when", "mana", _SOURCES)})))"""

FOR_ONE_CELL = {"MULLIGAN_HAND_SIZE": _HAND_SIZE, "LAND_DROPS": _LAND_DROPS, "SOURCES_NEEDED": _SOURCES_NEEDED}
FOR_RANGES = {"MULLIGAN_TABLE": _TABLE}
