"""Each cost's chance by turn, and where the rest of its games go."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

from xlhyper.notation.errors import NUM, FormulaError
from xlhyper.odds import work
from xlhyper.odds.mana.costs import Cost
from xlhyper.odds.mana.exact.castable import counted
from xlhyper.odds.mana.exact.simpler_lands import SimplerLands, at_once, lands_alone, untapped
from xlhyper.odds.mana.library import Library, Question
from xlhyper.odds.mana.sampling.estimates import sampled
from xlhyper.odds.mana.sampling.figures import WIDEST_MARGIN, Figure, mean

# Units of work to spend on counting, before what is left is sampled.
_ON_TIME_WORK, _OTHER_WORK, _RAMP_WORK = 500_000, 300_000, 100_000
_LOOSE_MARGIN = 0.01  # for all but a spell on time


@dataclass(frozen=True)
class Timing:
    """One cost, wanted on one turn. Each step towards the deck as played is kept, so that the split adds up."""

    on_time: Figure
    enough_lands: float  # whatever their colors
    right_colors: Figure  # if every land entered untapped
    lands_alone: Figure

    @property
    def wrong_colors(self) -> float:
        return self.enough_lands - self.right_colors.value

    @property
    def tapped_lands(self) -> float:
        return self.right_colors.value - self.lands_alone.value

    @property
    def loss(self) -> float:
        """What the choice of lands costs it."""
        return self.wrong_colors + self.tapped_lands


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
    figures = {question: Figure(chance) for question, chance in exact.items()} | sampled(library, left)
    return {question: figures[asked] for question, asked in plain.items()}


def on_time_chances(
    library: Library, questions: Sequence[Question], only: Sequence[Question] = ()
) -> dict[Question, Figure]:
    """Averaged over the library's seats."""
    by_seat = [chances(library._replace(going=(seat,)), questions, (), only=only) for seat in library.seats]
    return over_seats(by_seat, only or questions)


def loose_chances(library: Library, questions: Sequence[Question]) -> dict[Question, Figure]:
    """Averaged over the library's seats, and to within 1 point where they are sampled."""
    by_seat = [chances(library._replace(going=(seat,)), (), questions) for seat in library.seats]
    return over_seats(by_seat, questions)


def over_seats(by_seat: Sequence[Mapping[Question, Figure]], questions: Iterable[Question]) -> dict[Question, Figure]:
    return {question: mean((1, each[question]) for each in by_seat) or Figure(0) for question in questions}


def split(library: Library, played: Mapping[Question, Figure], spells: Sequence[Question]) -> dict[Question, Timing]:
    """For one seat: where each spell's games go, given its chance as `played`."""
    plain = lands_alone(library)
    loosely = partial(chances, on_time=spells, others=(), margin=_LOOSE_MARGIN)
    alone = played if plain.lands == library.lands and not library.spells else loosely(plain)
    colors, none_tapped = SimplerLands(library, untapped).chance, lands_alone(plain, at_once)
    right: Mapping[Question, Figure]
    if not any(face.verge or not face.can_be_counted for _, land in plain.lands for face in land.faces):
        right = {(cost, turn): Figure(colors(cost.only(frozenset()), turn)) for cost, turn in spells}
    else:  # some lands' colors hang on the others
        right = alone if none_tapped.lands == plain.lands else loosely(none_tapped)
    made = {}
    for cost, turn in spells:
        enough, last = colors(Cost(cost.mana), turn), alone[cost, turn]
        # Each step can only lose games, whatever the luck of a sample.
        middle = right[cost, turn]._replace(value=max(last.value, min(enough, right[cost, turn].value)))
        made[cost, turn] = Timing(played[cost, turn], enough, middle, last)
    return made


def mean_timing(weighted: Iterable[tuple[float, Timing]]) -> Timing | None:
    """The average of some timings, over spells or over seats."""
    pairs = [(weight, timing) for weight, timing in weighted if weight]
    if not pairs:
        return None

    def over(figures: Iterable[Figure]) -> Figure:
        return mean(zip((weight for weight, _ in pairs), figures, strict=True)) or Figure(0)

    each = [timing for _, timing in pairs]
    return Timing(
        over(timing.on_time for timing in each),
        over(Figure(timing.enough_lands) for timing in each).value,
        over(timing.right_colors for timing in each),
        over(timing.lands_alone for timing in each),
    )
