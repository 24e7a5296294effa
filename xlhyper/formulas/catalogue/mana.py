"""Colored mana."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from functools import partial

from xlhyper.formulas import checks, mana_words, ranges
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
)
from xlhyper.formulas.catalogue.builtin import Choice
from xlhyper.formulas.catalogue.groups import Line
from xlhyper.formulas.catalogue.mulligans import opening
from xlhyper.formulas.declarations import Argument, Example, Kind, Plain, Topic
from xlhyper.formulas.errors import NA, NUM, VALUE, FormulaError
from xlhyper.odds.games import GAMES, Game, Going, KeepRule
from xlhyper.odds.mana import karsten
from xlhyper.odds.mana.costs import FIVE_COLORS, Colors, Cost
from xlhyper.odds.mana.payments import Land, LandsSeen, sets_that_pay
from xlhyper.odds.mana.sources import Face
from xlhyper.odds.mana.sources import Land as LandSource

TOPIC = Topic("Colored mana")


def _read_colors(cell: object, name: str) -> Colors:
    source = mana_words.read_source(cell, name)
    if not isinstance(source, LandSource) or source.faces != (Face(source.faces[0].mana[:1]),):
        raise FormulaError(VALUE, f'{name} must be letters from WUBRGCS, or "any" or "none"')
    return source.faces[0].colors


_SPELL = (
    Argument(
        "cost", Kind(mana_words.read_cost, "str | int"), 'The mana cost: "1RG" or "{1}{R}{G}". Hybrid is {W/U}. X is 0.'
    ),
    TURN.optional(help="The turn to cast it. Default: the mana needed, and at least 1."),
    GOING,
    MAGIC_GAME,
    KEEP,
)
_MANA_BASE = (
    DECK_SIZE,
    Argument("counts", COUNT_PER_GROUP, "A range with the copies of each land. Whole decklist columns will do."),
    Argument(
        "produces",
        Kind(partial(ranges.line, _read_colors), "str", is_group=True),
        'What each land makes: letters such as "RG" (C is colorless, S marks snow), "any" or "none". '
        "A blank is not a land.",
    ),
)


def _lands(deck_size: int, counts: Line, produces: Sequence[Colors | None]) -> list[Land]:
    rows = list(ranges.aligned("counts", counts, one_for_all=False, produces=produces))
    checks.fits("the sum of counts", sum(count for count, _ in rows), deck_size)
    return [Land(count, makes) for count, makes in rows if makes is not None]


class _Casting:
    """A spell's cost and turn, in a deck with so many lands."""

    def __init__(
        self,
        deck_size: int,
        lands: int,
        cost: Cost,
        turn: int | None,
        going: Going,
        game: Game,
        keep: KeepRule | None,
    ) -> None:
        turn = max(1, cost.mana) if turn is None else turn
        start = opening(deck_size, lands, game, keep)
        self._seen = LandsSeen(start, checks.draws_by_turn(deck_size, turn, going, game), cost.mana)
        self._cost, self._too_early = cost, turn < cost.mana

    def chance(self, lands: Sequence[Land], cost: Cost) -> Fraction:
        return Fraction(0) if self._too_early else self._seen.chance(sets_that_pay(lands, cost, self._seen.most))

    def enough_mana(self, lands: Sequence[Land]) -> Fraction:
        """The chance of enough mana in any colors, which must be possible."""
        enough = self.chance(lands, Cost(self._cost.mana, ()))
        if not enough:
            cause = "that turn is too early" if self._too_early else "too few lands make mana"
            raise FormulaError(NA, f"there can never be {self._cost.mana} mana: {cause}")
        return enough


@TOPIC.function(
    *_MANA_BASE,
    *_SPELL,
    example=Example(
        "1RG on turn 3 from 4 duals, 10 Mountains and 10 Forests", (60, [4, 10, 10], ["RG", "R", "G"], "1RG")
    ),
)
def mana_castable(
    deck_size: int,
    counts: Line,
    produces: Sequence[Colors | None],
    cost: Cost,
    turn: int | None,
    going: Going,
    game: Game,
    keep: KeepRule | None,
) -> float:
    """The chance that your lands can pay a cost on its turn, after mulligans, each land paying once.

    A turn earlier than the mana needed gives 0.
    """
    lands = _lands(deck_size, counts, produces)
    casting = _Casting(deck_size, sum(land.copies for land in lands), cost, turn, going, game, keep)
    return float(casting.chance(lands, cost))


@TOPIC.function(
    *_MANA_BASE,
    *_SPELL,
    example=Example("2RR from 16 red sources in 25 lands, given four lands", (60, [16, 9], ["R", "G"], "2RR")),
)
def mana_colors(
    deck_size: int,
    counts: Line,
    produces: Sequence[Colors | None],
    cost: Cost,
    turn: int | None,
    going: Going,
    game: Game,
    keep: KeepRule | None,
) -> float:
    """The chance of having the right colors, given enough mana: color trouble alone.

    It is #N/A where there can never be enough mana. With "average", it divides the two averages.
    """
    lands = _lands(deck_size, counts, produces)
    casting = _Casting(deck_size, sum(land.copies for land in lands), cost, turn, going, game, keep)
    enough = casting.enough_mana(lands)
    return float(casting.chance(lands, cost) / enough)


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
    color: Colors = frozenset().union(*cost.symbols)
    if len(color) > 1:
        raise FormulaError(VALUE, "cost must have one color and no hybrid; use MANA_COLORS for more")
    casting = _Casting(deck_size, lands, cost, turn, going, game, keep)
    if not color:
        return 0
    enough = casting.enough_mana([Land(lands, color)])
    other = frozenset(FIVE_COLORS) - color
    return checks.fewest(
        lambda sources: float(casting.chance([Land(sources, color), Land(lands - sources, other)], cost) / enough),
        karsten.default_target(cost.mana) if target is None else target,
        lands,
        "no number of sources reaches the target",
    )


def _plain_suggested(deck: str, average: str, cheap: str, game: Choice, companion: str) -> str:
    companions = game.pick(lambda name: 1 if GAMES[name].has_commander else companion)
    in_60 = f"{karsten.BASE}+{karsten.PER_MANA}*{average}+{karsten.PER_COMPANION}*{companions}"
    allowance = game.pick(lambda name: karsten.allowance(GAMES[name]))
    return f"({deck}/{karsten.FITTED_DECK}*({in_60})-{karsten.PER_CHEAP}*{cheap}-{allowance})"


@TOPIC.function(
    DECK_SIZE,
    Argument("average_mana", MEASURE, "The average mana value of the cards that are not lands."),
    Argument("cheap", MEASURE, "Card draw and ramp of mana value 2 or less.").optional(0),
    MAGIC_GAME,
    Argument("companion", COUNT, "1 if the deck has a companion. A commander always counts as one.").optional(0),
    returns="number",
    example=Example("Lands for 60 cards that average 2.5 mana, with four cantrips", (60, 2.5, 4)),
    plain=Plain(
        _plain_suggested,
        lambda deck, _, cheap, __, companion: [f"{deck}<={checks.LARGEST_DECK}", f"{cheap}<={deck}", f"{companion}<=1"],
    ),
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
