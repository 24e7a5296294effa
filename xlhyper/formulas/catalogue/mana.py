"""Paying for spells."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple, Union

from xlhyper.formulas.arguments import (
    COUNT,
    COUNT_PER_GROUP,
    DECK_SIZE,
    GOING,
    KEEP,
    LANDS,
    MAGIC_GAME,
    MEASURE,
    TARGET,
    TURN,
    WHOLE,
)
from xlhyper.formulas.catalogue.builtin import Choice
from xlhyper.formulas.catalogue.groups import Line
from xlhyper.formulas.catalogue.mulligans import opening
from xlhyper.formulas.declarations import Argument, Example, Kind, Plain, Topic
from xlhyper.formulas.list_arguments import with_cards
from xlhyper.notation import cells, checks, ranges
from xlhyper.notation.errors import NUM, VALUE, FormulaError
from xlhyper.notation.game_names import usual_game
from xlhyper.notation.sources_needed import fewest_sources, never_enough
from xlhyper.odds import work
from xlhyper.odds.games import GAMES, Game, Going, KeepRule
from xlhyper.odds.mana import karsten
from xlhyper.odds.mana.costs import Cost
from xlhyper.odds.mana.sources import Land

if TYPE_CHECKING:
    from xlhyper.odds.mana.library import Library, Question, Row

TOPIC = Topic("Mana")


def _read_cost(cell: object, name: str) -> Cost:
    from xlhyper.notation import mana_words  # here and below, so that a sheet with no mana never waits for these

    return mana_words.read_cost(cell, name)


class _CardName(NamedTuple):
    """A cell of `produces` that is not mana words, and so may be a card's name."""

    name: str
    why_not_words: FormulaError


def _read_produce(cell: object, name: str) -> Row | _CardName:
    """One cell of `produces`: a row with no copies yet, or else a name to look up."""
    from xlhyper.notation import mana_words
    from xlhyper.odds.mana.library import Row

    words, traits = mana_words.split_traits(cells.text(cell, name))
    try:
        return Row(0, mana_words.read_source(words, name) if words.strip() else None, "", traits)
    except FormulaError as error:
        if not isinstance(cell, str) or len(cell) > mana_words.LONGEST:
            raise
        return _CardName(cell.strip(), error.with_traceback(None))


def _rows(listed: Sequence[tuple[int, Row | _CardName | None]], game: Game) -> list[Row]:
    """The library's rows, from each count and its cell of `produces`.

    What a named card does may depend on the other rows, as with a fetchland.
    """
    from xlhyper.odds.mana.library import Row

    if not any(isinstance(card, _CardName) for _, card in listed):
        # As `_replace(copies=count)`, but quicker.
        return [Row(count, *card[1:]) if card else Row(count, None) for count, card in listed]
    with with_cards():
        from xlhyper.analysis.judging.spells import row_of
        from xlhyper.analysis.parts.understood import fitted
        from xlhyper.cards.table import nearest
        from xlhyper.lists.model import Card

    cards = []
    for count, typed in listed:
        if isinstance(typed, _CardName):
            cards.append(Card(typed.name, count))
        else:
            cards.append(Card("", count).making(typed.source if typed else None))
    rows = []
    for (count, typed), card in zip(listed, fitted(cards, usual_game(game.title))):
        if not isinstance(typed, _CardName):
            rows.append((typed or Row(0, None))._replace(copies=count))
        elif card.printed:
            rows.append(row_of(card))
        else:
            near = nearest(typed.name)
            hint = f", such as {near}" if near else ""
            raise FormulaError(VALUE, f"{typed.why_not_words}, or name a card{hint}")
    return rows


_SPELL = (
    Argument("cost", Kind(_read_cost, "str | int"), 'The mana cost: "1RG" or "{1}{R}{G}". Hybrid is {W/U}. X is 0.'),
    TURN.optional(help="The turn to cast it. Default: the mana needed, and at least 1."),
    GOING,
    MAGIC_GAME,
    KEEP,
)
_MANA_BASE = (
    DECK_SIZE,
    Argument("counts", COUNT_PER_GROUP, "A range with the copies of each card. Whole decklist columns will do."),
    Argument(
        "produces",
        Kind(partial(ranges.line, _read_produce), "str", is_group=True),
        'Each card\'s name, or what it does for mana: a land such as "RG", "WU tapped" or "any", or a spell such as '
        '"rock 2: C". A blank does nothing for mana.',
    ),
)

Produces = Sequence[Union["Row", _CardName, None]]

_MOST_GAMES = 1_000_000


def _asked(
    deck_size: int,
    counts: Line,
    produces: Produces,
    cost: Cost,
    turn: int | None,
    going: Going,
    game: Game,
    keep: KeepRule | None,
) -> tuple[Library, Question]:
    """The checked deck, and the question about it."""
    from xlhyper.odds.mana.library import Library, Row

    rows = _rows(list(ranges.aligned("counts", counts, one_for_all=False, produces=produces)), game)
    listed = sum(row.copies for row in rows)
    checks.fits("the sum of counts", listed, deck_size)
    faces = [face for row in rows if isinstance(row.source, Land) for face in row.source.faces]
    if any(face.needs_types for face in faces) and not any(face.types or face.basic for face in faces):
        raise FormulaError(
            VALUE,
            'produces has a check, battle, reveal or verge land, but no "typed" or "basic" one; '
            'write a Plains as "W basic", and a Hallowed Fountain as "WU typed"',
        )
    turn = cost.on_curve if turn is None else turn
    checks.opening_hand(deck_size, game)
    rule = checks.keep_rule(game, keep)
    checks.draws_by_turn(deck_size, turn, going, game)
    return Library((*rows, Row(deck_size - listed, None)), going, game, rule), (cost, turn)


def _each_asked(calls: list[tuple[Any, ...]]) -> Iterator[tuple[Library, Question]]:
    """The deck and the question of each cell that has them."""
    for cell in calls:
        with suppress(FormulaError):  # raised again for its own cell
            yield _asked(*cell)


def _castable_together(calls: list[tuple[Any, ...]]) -> Callable[..., float]:
    """MANA_CASTABLE for the cells of one range, which share their games."""
    from xlhyper.formulas.mana_cells import CellChances

    chances = CellChances(_each_asked(calls))
    return lambda *arguments: float(chances.of(*_asked(*arguments)))


def _colors_together(calls: list[tuple[Any, ...]]) -> Callable[..., float]:
    """MANA_COLORS for the cells of one range. Each asks for its cost, and for as much generic mana."""
    from xlhyper.formulas.mana_cells import CellChances

    def both_questions() -> Iterator[tuple[Library, Question]]:
        for library, (cost, turn) in _each_asked(calls):
            yield library, (cost, turn)
            yield library, (_all_generic(cost), turn)

    chances = CellChances(both_questions())

    def answer(*arguments: Any) -> float:
        library, (cost, turn) = _asked(*arguments)
        enough = chances.of(library, (_all_generic(cost), turn))
        if not enough:
            raise never_enough(cost.mana, turn)
        return min(1.0, float(chances.of(library, (cost, turn)) / enough))

    return answer


def _all_generic(cost: Cost) -> Cost:
    """As much mana of any color, for the same kind of spell."""
    return Cost(cost.mana, (), cost.traits)


@TOPIC.function(
    *_MANA_BASE,
    *_SPELL,
    example=Example(
        "1RG on turn 3 from 4 tapped duals, 10 Mountains and 10 Forests",
        (60, [4, 10, 10], ["RG tapped", "R", "G"], "1RG"),
    ),
    together=_castable_together,
)
def mana_castable(*arguments: Any) -> float:
    """The chance of being able to pay a cost on its turn, after mulligans, with tapped lands, ramp and card draw.

    It is exact for lands that are plain, tapped, fast, slow or a choice. Any other deck is played, to within 0.5
    points. Nobody interferes, and the spell itself need not be drawn.
    """
    return _castable_together([arguments])(*arguments)


@TOPIC.function(
    *_MANA_BASE,
    *_SPELL,
    example=Example("2RR from 16 red sources in 25 lands, given four lands", (60, [16, 9], ["R", "G"], "2RR")),
    together=_colors_together,
)
def mana_colors(*arguments: Any) -> float:
    """The chance of having the right colors, given enough mana: color trouble alone.

    It is MANA_CASTABLE, divided by the same for that much generic mana, and #N/A where there can never be enough.
    With "average", it divides the two averages.
    """
    return _colors_together([arguments])(*arguments)


def _simulated_together(calls: list[tuple[Any, ...]]) -> Callable[..., float]:
    """MANA_SIMULATE for the cells of one range. Those that differ only in cost and turn share their games."""
    from xlhyper.formulas.mana_cells import Run, check_played_turn, play

    def checked(*arguments: Any) -> tuple[Run, Question]:
        *spell, games, seed = arguments
        library, (cost, turn) = _asked(*spell)
        check_played_turn(turn)
        if games > _MOST_GAMES:
            raise FormulaError(NUM, f"games is over the limit of {_MOST_GAMES:,}; ask for fewer games")
        if not games:
            raise FormulaError(NUM, "games must be 1 or more")
        return Run(library, games, seed), (cost, turn)

    runs: dict[Run, set[Question]] = {}
    for cell in calls:
        with suppress(FormulaError):  # raised again for its own cell
            run, question = checked(*cell)
            runs.setdefault(run, set()).add(question)
        work.advance()
    shares = play(runs)
    work.start(max(1, len(calls)))
    return lambda *arguments: shares[checked(*arguments)]


@TOPIC.function(
    *_MANA_BASE,
    *_SPELL,
    Argument(
        "games", COUNT, "Games to deal. 10,000 are within 1 point, and 40,000 within 0.5, 19 times in 20."
    ).optional(10000),
    Argument("seed", WHOLE, "Another whole number deals other games.").optional(0),
    example=Example(
        "1UU on turn 3 from 20 Islands and 8 Opts, in 2,000 games",
        (60, [20, 8], ["U", "draw U: 1 of 2"], "1UU", 3, "play", "magic", "none", 2000),
    ),
    together=_simulated_together,
)
def mana_simulate(*arguments: Any) -> float:
    """The share of played games that pay a cost. It is MANA_CASTABLE, from as many games as you ask for.

    A range of costs or turns is answered from one set of games. A seed deals the same games every time, within one
    release.
    """
    return _simulated_together([arguments])(*arguments)


@TOPIC.function(
    DECK_SIZE,
    LANDS,
    *_SPELL,
    TARGET.optional(help="The chance that you want. Default: 89% plus a point for each mana, up to 99%."),
    returns="count",
    example=Example("Red sources for 1RR, with 25 lands in 60", (60, 25, "1RR")),
)
def sources_needed(
    deck_size: int,
    lands: int,
    cost: Cost,
    turn: int | None,
    going: Going,
    game: Game,
    keep: KeepRule | None,
    target: float | None,
) -> int:
    """The fewest lands that must make a cost's one color for MANA_COLORS to reach the target.

    A cost with two colors or a hybrid is #VALUE!. A cost with no color needs 0.
    """
    start = opening(deck_size, lands, game, keep)
    turn = cost.on_curve if turn is None else turn
    return fewest_sources(start, deck_size, lands, cost, turn, going, game, target)


def _plain_suggested(deck: str, average: str, cheap: str, game: Choice, companion: str) -> str:
    companions = game.pick(lambda name: 1 if GAMES[name].has_commander else companion)
    in_60 = f"{karsten.BASE}+{karsten.PER_MANA}*{average}+{karsten.PER_COMPANION}*{companions}"
    allowance = game.pick(lambda name: karsten.allowance(GAMES[name]))
    return f"({deck}/{karsten.FITTED_DECK}*({in_60})-{karsten.PER_CHEAP}*{cheap}-{allowance})"


def _possible_suggested(deck: str, _average: str, cheap: str, _game: Choice, companion: str) -> list[str]:
    return [f"{deck}<={checks.LARGEST_DECK}", f"{cheap}<={deck}", f"{companion}<=1"]


@TOPIC.function(
    DECK_SIZE,
    Argument("average_mana", MEASURE, "The average mana value of the cards that are not lands."),
    Argument("cheap", MEASURE, "Card draw and ramp of mana value 2 or less.").optional(0),
    MAGIC_GAME,
    Argument("companion", COUNT, "1 if the deck has a companion. A commander always counts as one.").optional(0),
    returns="number",
    example=Example("Lands for 60 cards that average 2.5 mana, with four cantrips", (60, 2.5, 4)),
    plain=Plain(_plain_suggested, _possible_suggested),
)
def lands_suggested(deck_size: int, average_mana: Fraction, cheap: Fraction, game: Game, companion: int) -> float:
    """The lands that winning decks of this curve play, by Frank Karsten's fit of 2022. It is not rounded.

    The fit is loose, typically 2.75 lands off, and was only scaled to other sizes than 60. So it is not the best
    count for your deck. He counts a spell with a land on its back as 0.38 of a land, or 0.74 if it can enter untapped.
    """
    checks.deck(deck_size)
    checks.fits("cheap", cheap, deck_size)
    if companion > 1:
        raise FormulaError(NUM, "companion must be 0 or 1")
    return float(karsten.lands_suggested(deck_size, average_mana, cheap, game, companion))
