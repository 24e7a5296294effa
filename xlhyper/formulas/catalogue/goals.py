"""Mulligans for a goal, by each game's own rules."""

from collections import Counter

from xlhyper.formulas.arguments import (
    COUNT,
    COUNT_PER_GROUP,
    COUNTS,
    DECK_SIZE,
    DOWN_TO,
    GAME,
    GOING,
    LABELS,
    QUERY,
    TURN,
)
from xlhyper.formulas.catalogue.groups import Line
from xlhyper.formulas.declarations import Argument, Example, Topic
from xlhyper.notation import checks, goals
from xlhyper.notation.cells import show
from xlhyper.notation.errors import NUM, VALUE, FormulaError
from xlhyper.notation.labels import LabelledDeck, LabelledRow, LabelRows
from xlhyper.notation.ranges import aligned
from xlhyper.odds.games import Game, Going, Mulligan
from xlhyper.odds.goals import choices

TOPIC = Topic("Mulligans for a goal")

_GOAL = Argument("goal", QUERY, 'A query, as in DECK_ODDS, such as "land>=2 AND elf BY TURN 1". Put your lands in it.')
_TRON = (60, [4, 4, 4], ["tower", "mine", "plant"], "tower AND mine AND plant", 3)
_NOT_ALLOWED = "Not allowed"


@TOPIC.function(
    DECK_SIZE,
    COUNTS,
    LABELS,
    _GOAL,
    TURN,
    GOING,
    GAME,
    Argument(
        "keep",
        QUERY,
        '"best" to meet the goal most often, "none" to keep the first hand, or a query that a dealt hand must meet.',
    ).optional("best"),
    DOWN_TO,
    example=Example("All three Urza lands by turn 3, down to four cards", _TRON),
)
def mulligan_odds(
    deck_size: int,
    counts: Line,
    label_cells: LabelRows,
    goal: str,
    turn: int,
    going: Going,
    game: Game,
    keep: str,
    down_to: int,
) -> float:
    """The chance that the hand that you keep, with the draws up to a turn, meets a goal. Mulligans follow the
    game's rules.

    A lost card costs only what the goal makes it cost. In Pokémon, give each Basic Pokémon the label `basic`.
    """
    return goals.chance(LabelledDeck(deck_size, counts, label_cells), goal, turn, going, game, keep, down_to)


def _hand(deck: LabelledDeck, counts: Line, in_hand: Line, hand_size: int) -> list[LabelledRow]:
    """The row of each card in the hand, with the unlisted cards last."""
    held = [count or 0 for _, count in aligned("counts", counts, one_for_all=False, in_hand=in_hand)]
    for row, count in zip(deck.rows, held):
        checks.fits(f"in_hand for {show(row.name)}", count, row.copies, "its count")
    checks.fits("the sum of in_hand", sum(held), hand_size, "the opening hand")
    unlisted_copies = deck.size - sum(row.copies for row in deck.rows)
    unlisted_held = hand_size - sum(held)
    if unlisted_held > unlisted_copies:
        reason = f"in_hand has {sum(held)} of the {hand_size} cards dealt, and too few are unlisted to be the rest"
        raise FormulaError(NUM, reason)
    listed = [row for row, count in zip(deck.rows, held) for _ in range(count)]
    unlisted = LabelledRow("unlisted card", frozenset(), unlisted_copies, "")
    return listed + [unlisted] * unlisted_held


def _check_mulligans(mulligans: int, game: Game, down_to: int) -> None:
    """Refuse more mulligans than the game allows."""
    most = len(game.bottoms(down_to)) - 1
    if mulligans > most and game.mulligan is not Mulligan.UNTIL_BASIC:
        limit = f"with down_to {down_to}" if game.mulligan is Mulligan.LONDON else f"in {game.title}"
        raise FormulaError(NUM, f"mulligans ({show(mulligans)}) can be at most {most} {limit}")


@TOPIC.function(
    DECK_SIZE,
    COUNTS,
    LABELS,
    _GOAL,
    TURN,
    Argument(
        "in_hand",
        COUNT_PER_GROUP,
        "Beside counts: the copies in the hand as dealt, before any go back. The rest of the hand is unlisted cards.",
    ),
    GOING.optional("play", '"play" (or "first") or "draw" (or "second").'),
    GAME,
    Argument("mulligans", COUNT, "Mulligans taken before this hand, a free one too.").optional(0),
    DOWN_TO,
    returns="table",
    example=Example("Seven cards with two of the three Urza lands", (*_TRON, [1, 1, 0])),
)
def mulligan_advice(
    deck_size: int,
    counts: Line,
    label_cells: LabelRows,
    goal: str,
    turn: int,
    in_hand: Line,
    going: Going,
    game: Game,
    mulligans: int,
    down_to: int,
) -> list[list[str | float]]:
    """For one dealt hand and a goal, a table: whether to keep, the chance if you keep, the chance if you go on,
    and what to put back. It chases that goal alone: with no lands in the goal, it throws back good hands and keeps
    bad ones.

    For a Magic hand, LIST_ODDS with `hand` and a goal with CAST knows the mana too.
    To go on is to take the best mulligan or swap, and to choose as well afterwards. A tie is a keep.
    """
    if len(going) > 1:
        raise FormulaError(VALUE, 'going cannot be "average" here, as you know who starts when you see your hand')
    deck = LabelledDeck(deck_size, counts, label_cells)
    question = goals.question(deck, goal, turn, going[0], game, down_to)
    _check_mulligans(mulligans, game, down_to)
    hand = _hand(deck, counts, in_hand, question.hand_size)
    advice = choices.advise(question, [row.labels for row in hand], mulligans)
    names = Counter(hand[place].name for place in advice.put_back)
    put_back = "; ".join(f"{count} × {name}" for name, count in names.items()) or "Nothing"
    if advice.keep:
        verdict = "Keep"
    elif game.swaps(going[0]):
        verdict = "Swap"
    else:
        verdict = "Mulligan"
        put_back = "The whole hand"
    chances = (_NOT_ALLOWED if chance is None else float(chance) for chance in (advice.keeping, advice.going_on))
    return [
        ["Advice", "If you keep", "If you go on", "Put back"],
        [verdict, *chances, put_back],
    ]
