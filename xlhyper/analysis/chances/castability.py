"""Each cost's chance by turn, and where the rest of its games go."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

from xlhyper.analysis.judging.spells import lasts
from xlhyper.notation.errors import NUM, FormulaError
from xlhyper.odds import work
from xlhyper.odds.mana.costs import Cost
from xlhyper.odds.mana.exact.castable import counted
from xlhyper.odds.mana.exact.simpler_lands import SimplerLands, at_once, lands_alone, untapped
from xlhyper.odds.mana.library import Library, Question
from xlhyper.odds.mana.sampling.estimates import Progress, sampled
from xlhyper.odds.mana.sampling.figures import WIDEST_MARGIN, Figure, mean

LATENESS = (-1, 0, 1, 2)  # turns

# Units of work to spend on counting, before what is left is sampled.
_ON_TIME_WORK, _OTHER_WORK, _RAMP_WORK = 500_000, 300_000, 100_000
_LOOSE_MARGIN = 0.01  # for all but a spell on time


@dataclass(frozen=True)
class Timing:
    """One cost, wanted on one turn. Each step towards the deck as played is kept, so that the split adds up."""

    by_lateness: Mapping[int, Figure]  # lacks a turn that the game does not have
    enough_lands: float  # whatever their colors
    right_colors: Figure  # if every land entered untapped
    lands_alone: Figure

    @property
    def on_time(self) -> Figure:
        return self.by_lateness[0]

    @property
    def wrong_colors(self) -> float:
        return self.enough_lands - self.right_colors.value

    @property
    def tapped_lands(self) -> float:
        return self.right_colors.value - self.lands_alone.value

    @property
    def margin(self) -> float:
        return self.on_time.margin


def counting_work(library: Library) -> int:
    """For the spells on time."""
    return _RAMP_WORK if library.spells else _ON_TIME_WORK


@contextmanager
def refusing_slow_games() -> Iterator[None]:
    try:
        yield
    except work.TooMuchWork:
        reason = "this deck's ramp and searches give it too many lines of play, so its games would take too long"
        raise FormulaError(NUM, reason) from None


@refusing_slow_games()
def chances(
    library: Library,
    on_time: Collection[Question],
    others: Collection[Question],
    tell: Progress | None = None,
    *,
    only: Collection[Question] = (),
    margin: float = WIDEST_MARGIN,
) -> dict[Question, Figure]:
    """For one seat. The `on_time` figures are the same whatever the others are, and if `only` some are wanted."""
    # Spells of one cost are one question, unless some mana is for only one of them.
    plain = {(cost, turn): (cost.only(library.asks), turn) for cost, turn in (*on_time, *others)}
    first = {plain[question] for question in on_time}
    exact = counted(library, first, counting_work(library))
    exact |= counted(library, set(plain.values()) - first, _RAMP_WORK if library.spells else _OTHER_WORK)
    plain = {question: plain[question] for question in only or plain}
    left = {asked: margin if asked in first else _LOOSE_MARGIN for asked in plain.values() if asked not in exact}
    figures = {question: Figure(chance) for question, chance in exact.items()} | sampled(library, left, tell)
    return {question: figures[asked] for question, asked in plain.items()}


def on_time_chances(
    library: Library, questions: Sequence[Question], tell: Progress | None = None, only: Sequence[Question] = ()
) -> dict[Question, Figure]:
    """Averaged over the library's seats."""
    by_seat = [chances(library._replace(going=(seat,)), questions, (), tell, only=only) for seat in library.seats]
    return over_seats(by_seat, only or questions)


def over_seats(by_seat: Sequence[Mapping[Question, Figure]], questions: Iterable[Question]) -> dict[Question, Figure]:
    return {question: mean((1, each[question]) for each in by_seat) or Figure(0) for question in questions}


def timings(
    library: Library, spells: Sequence[Question], others: Sequence[Question], tell: Progress | None
) -> dict[Question, Timing]:
    """For one seat. The `others` are not asked about any later turn."""
    spells, others = ([question for question in asked if lasts(library, question[1])] for asked in (spells, others))
    shifted = [(cost, turn + late) for cost, turn in spells for late in LATENESS]
    shifted += [(cost, turn + late) for cost, turn in others for late in LATENESS if late <= 0]
    shifted = [question for question in shifted if lasts(library, question[1])]
    return split(library, chances(library, spells, shifted, tell), spells, others, tell)


def split(
    library: Library,
    played: Mapping[Question, Figure],
    spells: Sequence[Question],
    others: Sequence[Question] = (),
    tell: Progress | None = None,
) -> dict[Question, Timing]:
    """For one seat: where each one's games go, given its chances as `played`."""
    every, plain = list(dict.fromkeys([*spells, *others])), lands_alone(library)
    loosely = partial(chances, on_time=spells, others=others, tell=tell, margin=_LOOSE_MARGIN)
    alone = played if plain.lands == library.lands and not library.spells else loosely(plain)
    colors, none_tapped = SimplerLands(library, untapped).chance, lands_alone(plain, at_once)
    right: Mapping[Question, Figure]
    if not any(face.verge or not face.can_be_counted for _, land in plain.lands for face in land.faces):
        right = {(cost, turn): Figure(colors(cost.only(frozenset()), turn)) for cost, turn in every}
    else:  # some lands' colors hang on the others
        right = alone if none_tapped.lands == plain.lands else loosely(none_tapped)
    made = {}
    for cost, turn in every:
        by_lateness = {late: played[cost, turn + late] for late in LATENESS if (cost, turn + late) in played}
        enough, last = colors(Cost(cost.mana), turn), alone[cost, turn]
        # Each step can only lose games, whatever the luck of a sample.
        middle = right[cost, turn]._replace(value=max(last.value, min(enough, right[cost, turn].value)))
        made[cost, turn] = Timing(by_lateness, enough, middle, last)
    return made


def mean_timing(weighted: Iterable[tuple[float, Timing]]) -> Timing | None:
    """Over spells, or over seats. It has the turns that all of them have."""
    pairs = [(weight, timing) for weight, timing in weighted if weight]
    if not pairs:
        return None

    def over(figures: Iterable[Figure]) -> Figure:
        return mean(zip((weight for weight, _ in pairs), figures, strict=True)) or Figure(0)

    each = [timing for _, timing in pairs]
    turns = [late for late in LATENESS if all(late in timing.by_lateness for timing in each)]
    return Timing(
        {late: over(timing.by_lateness[late] for timing in each) for late in turns},
        over(Figure(timing.enough_lands) for timing in each).value,
        over(timing.right_colors for timing in each),
        over(timing.lands_alone for timing in each),
    )
