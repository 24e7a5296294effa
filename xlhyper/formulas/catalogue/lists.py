"""Formulas on a decklist. Each imports what knows cards only once it is called, inside `with_cards`."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable
from functools import partial
from typing import TYPE_CHECKING, Any

from xlhyper.formulas.arguments import COUNT, DOWN_TO, GAME_OF_A_LIST, GOING, ON_ERROR, QUERY, TARGET, TURN
from xlhyper.formulas.declarations import Argument, Example, Kind, Topic
from xlhyper.formulas.list_arguments import (
    CHANGES,
    HAND,
    KEEP_FOR_A_GOAL,
    KEEP_OF_A_LIST,
    LIST,
    NAMES,
    SPELL,
    TEXT,
    WISHES,
    YES_OR_NO,
    with_cards,
)
from xlhyper.notation import cells, queries
from xlhyper.notation.errors import NUM, VALUE, FormulaError
from xlhyper.notation.goals import MULLIGANS, USUAL
from xlhyper.odds.games import Going, KeepRule

if TYPE_CHECKING:
    from xlhyper.analysis.pasted import Given

TOPIC = Topic("Decklists")

MOST_SAMPLED = 100  # changes, or goals with CAST, in one call, as each may take seconds
_FACTS = ("name", "cost", "mana value", "type", "mana")
_PARTS = (
    *("summary", "curve", "counts", "colors", "spells", "trades", "wishes", "what-if", "land counts", "list"),
    *("lines", "notes", "names", "corrections", "cards", "questions", "goal", "hand", "each card"),
    *("verdict", "sevens", "land costs", "glance"),
)
_GRUUL = ["4 Goldspan Dragon", "32 Grizzly Bears", "14 Forest", "10 Mountain"]


@TOPIC.function(
    LIST,
    Argument(
        "label", TEXT, 'A name, tag or type, or such as "land", "2-drop" or "red source". Default: every card.'
    ).optional(),
    GAME_OF_A_LIST,
    returns="count",
    example=Example("The lands in a list", (_GRUUL, "land")),
)
def list_count(given: Given, label: str | None, game: str | None) -> int:
    """The copies in a list's library that have a label, or all of them."""
    with with_cards():
        from xlhyper.analysis import pasted
        from xlhyper.analysis.chances import drawing

        return drawing.count(pasted.read(given, game).sound(), label)


def _odds_together(calls: list[tuple[Any, ...]]) -> Callable[..., float]:
    """LIST_ODDS for the cells of one range. They share their games, and all their changes are answered in one way."""
    sampled = 0
    turns = set()
    table = set()
    for _, goal, turn, _, _, keep, changes, _, _, played in calls:
        if played or keep == USUAL or queries.casts(goal):
            sampled += 1
        turns.add(turn)
        table.add(changes)
    if sampled > MOST_SAMPLED:
        raise FormulaError(NUM, f"over {MOST_SAMPLED} of these cells have CAST or are played; ask for fewer at once")
    return partial(list_odds.compute, other_turns=turns - {None}, table=table - {None})


@TOPIC.function(
    LIST,
    Argument(
        "goal",
        QUERY._replace(is_text=True),
        'What you want to have drawn or cast, such as "land>=3 AND Goldspan Dragon" or "CAST(2-drop) BY TURN 2".',
    ),
    TURN.optional(help="Your turn, after its draw. Default: the latest BY TURN in the goal, or else the opening hand."),
    GOING,
    GAME_OF_A_LIST,
    Argument(
        "keep",
        KEEP_FOR_A_GOAL,
        '"none" keeps the first hand, and "best" mulligans for the goal. In Magic, "lands" or a keep rule '
        'mulligans by the number of lands, and "usual" counts cheap mana too, as LIST_CASTABLE does.',
    ).optional("none"),
    CHANGES.optional(),
    HAND,
    DOWN_TO,
    Argument(
        "played",
        YES_OR_NO,
        "TRUE plays a Magic list out, so that the cards which its card draw and land searches bring count too.",
    ).optional(False),
    example=Example("Three lands and the Dragon by turn 5", (_GRUUL, "land>=3 AND Goldspan Dragon", 5)),
    together=_odds_together,
)
def list_odds(
    given: Given,
    goal: str,
    turn: int | None,
    going: Going,
    game: str | None,
    keep: str | KeepRule,
    changes: str | None,
    hand: list[str] | None,
    down_to: int,
    played: bool,
    *,
    other_turns: Collection[int] = (),
    table: Collection[str] = (),
) -> float:
    """The chance of meeting a goal by a turn, from a decklist of any of the games. Cards drawn are counted exactly.
    A Magic goal that has CAST, such as CAST(Goldspan Dragon), or that is played, is sampled to within 0.5 points.

    In Pokémon, a hand with no Basic is always dealt again.
    """
    with with_cards():
        from xlhyper.analysis import pasted
        from xlhyper.analysis.chances import drawing

        listed = pasted.read(given, game).sound()
        return drawing.chance(
            listed, goal, turn, going, keep, changes, hand, down_to, other_turns, played=played, table=table
        )


def _table_of(changes: Iterable[str | None]) -> set[str]:
    """The different changes in a range."""
    table = {change for change in changes if change}
    if len(table) > MOST_SAMPLED:
        raise FormulaError(NUM, f"changes has over {MOST_SAMPLED} different cells; ask for fewer at once")
    return table


def _castable_together(calls: list[tuple[Any, ...]]) -> Callable[..., float]:
    """LIST_CASTABLE for the cells of one range, whose changes are all answered in one way."""
    return partial(list_castable.compute, table=_table_of(changes for *_, changes in calls))


@TOPIC.function(
    LIST,
    SPELL,
    TURN.optional(help="The turn to cast it. Default: its own turn, as LIST_CARDS shows it."),
    GOING,
    GAME_OF_A_LIST,
    KEEP_OF_A_LIST,
    CHANGES.optional(),
    example=Example("The Dragon on turn 5", (_GRUUL, "Goldspan Dragon")),
    together=_castable_together,
)
def list_castable(
    given: Given,
    card: str | None,
    turn: int | None,
    going: Going,
    game: str | None,
    keep: KeepRule | None,
    changes: str | None,
    *,
    table: Collection[str] = (),
) -> float:
    """The chance of being able to pay for a spell of a Magic list on time, after mulligans, or the average of them
    all. It is counted where the lands allow, and otherwise sampled to within 0.5 points.

    These are the figures of `xlhyper deck`. The spell itself need not be drawn.
    """
    with with_cards():
        from xlhyper.analysis import pasted
        from xlhyper.analysis.chances import castable

        return castable.chance(pasted.read(given, game).sound(), card, turn, going, keep, changes, table)


def _try_together(calls: list[tuple[Any, ...]]) -> Callable[..., float]:
    """LIST_TRY for the cells of one range, whose changes are all answered in one way."""
    return partial(list_try.compute, table=_table_of(changes for _, changes, *_ in calls))


@TOPIC.function(
    LIST,
    CHANGES,
    SPELL,
    GOING,
    example=Example("Two more red sources, for the Dragon", (_GRUUL, "-2 Forest, +2 Mountain", "Goldspan Dragon")),
    together=_try_together,
)
def list_try(given: Given, changes: str, card: str | None, going: Going, *, table: Collection[str] = ()) -> float:
    """What LIST_CASTABLE would be after some changes to a Magic list: for one spell, or the average of them all.

    The list itself is left as it is. Give a range of changes to compare them.
    """
    chance: float = list_castable.compute(given, card, None, going, None, None, changes, table=table)
    return chance


@TOPIC.function(
    LIST,
    *WISHES,
    GOING,
    GAME_OF_A_LIST,
    KEEP_OF_A_LIST,
    returns="table",
    example=Example("The lands to change", (_GRUUL,)),
)
def list_trades(
    given: Given,
    candidates: list[str] | None,
    locked: list[str] | None,
    going: Going,
    game: str | None,
    keep: KeepRule | None,
) -> list[list[str | float]]:
    """The steps to the best lands for a Magic list, under Out, In, Copies, Gain and On time. The gains add up.

    Only basics, more copies of the list's own lands, your candidates and, in Commander, a few duals come in. It does
    not count the life that a land costs. A sampled gain is within about 0.2 points for each copy. A draft's 20 to 25
    spells are filled to 40 cards with basics, in rows with nothing under Out.
    """
    with with_cards():
        from xlhyper.analysis import pasted
        from xlhyper.analysis.parts import lands
        from xlhyper.analysis.report import Report
        from xlhyper.analysis.settings import Settings

        settings = Settings(going, keep=keep, candidates=tuple(candidates or ()), locked=tuple(locked or ()))
        return lands.trades_table(Report(pasted.read(given, game).sound(), settings))


@TOPIC.function(
    LIST,
    Argument("hand", NAMES, "The seven cards as they were dealt: a range of names, or one text with commas."),
    GOING,
    Argument("mulligans", COUNT, "How many you have taken already, a free one too.").optional(0),
    GAME_OF_A_LIST,
    returns="table",
    example=Example("Keep or mulligan", (_GRUUL, "2 Forest, Mountain, 3 Grizzly Bears, Goldspan Dragon")),
)
def list_hand(given: Given, hand: list[str], going: Going, mulligans: int, game: str | None) -> list[list[str | float]]:
    """Whether to keep an opening hand of a Magic list, under Advice, Score, After a mulligan, Put back and Why.

    Advice is Keep, Close or Mulligan. A deck that does not win by casting spells on curve gets No verdict. Score is
    for the mana that the hand spends, and how early. The average seven scores 100.
    """
    with with_cards():
        from xlhyper.analysis import pasted
        from xlhyper.analysis.parts import catalogue
        from xlhyper.analysis.report import Report
        from xlhyper.analysis.settings import Settings

        if not hand:
            raise FormulaError(VALUE, "hand is blank")
        settings = Settings(going, hand=tuple(hand), mulligans_taken=mulligans)
        return catalogue.table(Report(pasted.read(given, game), settings), "verdict", None, None)


@TOPIC.function(
    LIST,
    GAME_OF_A_LIST,
    Argument("online", YES_OR_NO, "TRUE asks Scryfall for the cards that are unknown. Default: FALSE.").optional(),
    returns="table",
    example=Example("A list as it was understood", (_GRUUL,)),
)
def list_cards(given: Given, game: str | None, online: bool | None) -> list[list[str | int]]:
    """A list as it was understood: each card's Count, Name, Type, Cost, Turn, Mana, Tags, Zone and Note.

    The table is itself a list, and gives the same figures.
    """
    with with_cards():
        from xlhyper.analysis import pasted
        from xlhyper.analysis.parts import understood

        trouble = pasted.look_up(pasted.read(given, game).deck) if online else ""
        listed = pasted.read(given, game)  # afresh, with any cards that were just found
        return understood.cards(listed, trouble)


@TOPIC.function(LIST, GAME_OF_A_LIST, returns="table", example=Example("What to know about a list", (_GRUUL,)))
def list_notes(given: Given, game: str | None) -> list[list[str]]:
    """A column of sentences about a list: its game and totals, and all that was guessed, not understood or not
    counted."""
    with with_cards():
        from xlhyper.analysis import pasted
        from xlhyper.analysis.parts import understood

        return understood.notes(pasted.read(given, game))


@TOPIC.function(
    LIST,
    Argument(
        "part",
        Kind(partial(cells.choice, {part: part for part in _PARTS}), "str", choices=_PARTS),
        f"One of: {', '.join(_PARTS)}.",
    ).optional("summary"),
    GOING,
    GAME_OF_A_LIST,
    KEEP_OF_A_LIST,
    *WISHES,
    Argument(
        "rows", COUNT, "Fills the table up to this many rows with blanks, for a range of a fixed size."
    ).optional(),
    HAND,
    Argument("asked", TEXT, 'For the part "goal", a goal as in LIST_ODDS. For "what-if", the changes.').optional(),
    Argument(
        "mulligans",
        Kind(partial(cells.choice, {way: way for way in MULLIGANS}), "str", choices=MULLIGANS),
        '"lands" goes by keep, and "none" keeps every hand. "best" also mulligans for a goal.',
    ).optional("lands"),
    DOWN_TO,
    TARGET.optional(help='For "colors", as in SOURCES_NEEDED.'),
    Argument("hand_size", COUNT, "For house rules, in a game other than Magic: the cards in a hand.").optional(),
    Argument("first_turn_draw", YES_OR_NO, "For the same: whether the first player draws on turn 1.").optional(),
    ON_ERROR,
    Argument("mulligans_taken", COUNT, "For a hand of seven: how many came before it.").optional(0),
    returns="table",
    example=Example("The headline, and the change to make", (_GRUUL,)),
)
def list_report(
    given: Given,
    part: str,
    going: Going,
    game: str | None,
    keep: KeepRule | None,
    candidates: list[str] | None,
    locked: list[str] | None,
    rows: int | None,
    hand: list[str] | None,
    asked: str | None,
    mulligans: str,
    down_to: int,
    target: float | None,
    hand_size: int | None,
    first_turn_draw: bool | None,
    _on_error: str | None,  # the runner sees to it, as reading an argument can fail too
    mulligans_taken: int,
) -> list[list[str | float]]:
    """One of the tables that the deck workbook shows of a list, such as its summary or why each spell is late.

    Each has a row of headings. Its sentences are for reading, and their words may change.
    """
    with with_cards():
        from xlhyper.analysis import pasted
        from xlhyper.analysis.parts import catalogue
        from xlhyper.analysis.report import Report
        from xlhyper.analysis.settings import Settings

        settings = Settings(
            going=going,
            mulligans=mulligans,
            keep=keep,
            down_to=down_to,
            candidates=tuple(candidates or ()),
            locked=tuple(locked or ()),
            hand=tuple(hand or ()),
            mulligans_taken=mulligans_taken,
            target=target,
            hand_size=hand_size,
            first_turn_draw=first_turn_draw,
        )
        return catalogue.table(Report(pasted.read(given, game), settings), part, rows, asked)


@TOPIC.function(
    Argument("name", TEXT, "The name of a Magic card."),
    Argument(
        "fact",
        Kind(partial(cells.choice, {fact: fact for fact in _FACTS}), "str", choices=_FACTS),
        '"name", "cost", "mana value", "type", or "mana" for what it does for mana beside the five basic lands.',
    ),
    returns="text",
    example=Example("What Steam Vents does for mana", ("Steam Vents", "mana")),
)
def card_fact(name: str, fact: str) -> str | int:
    """One fact about a Magic card, with no need to be online. An unknown card is #N/A."""
    with with_cards():
        from xlhyper.analysis.parts import understood

        return understood.fact(name, fact)
