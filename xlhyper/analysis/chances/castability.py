"""Each cost's chance by turn, and where the rest of its games go."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import lru_cache

from xlhyper.notation.errors import NUM, FormulaError
from xlhyper.odds import work
from xlhyper.odds.mana import played
from xlhyper.odds.mana.costs import Cost
from xlhyper.odds.mana.exact.castable import counted
from xlhyper.odds.mana.exact.simpler_lands import SimplerLands, at_once, lands_alone, untapped
from xlhyper.odds.mana.figures import Figure, mean
from xlhyper.odds.mana.library import Library, Question, by_library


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


@contextmanager
def refusing_slow_games(parts: int = 1) -> Iterator[None]:
    """Play games within a limit on their work, and give the reason where they pass it."""
    try:
        with work.apart(parts, work.MOST_PLAYED):
            yield
    except work.TooMuchWork:
        reason = "this deck's games would take too long to play; ask about one card, or an earlier turn"
        raise FormulaError(NUM, reason) from None


def chances(library: Library, questions: Collection[Question]) -> dict[Question, Figure]:
    """The chance of paying each cost on its turn: counted where the lands allow, and otherwise played.

    Each is kept for the next cell that asks. Asking for many at once is quicker, and changes none of them.
    """
    # Spells of one cost are one question, unless some mana is for only one of them.
    asks = library.asks
    plain = {(cost, turn): (cost.only(asks), turn) for cost, turn in questions}
    known = _known_chances(library)
    new = [question for question in dict.fromkeys(plain.values()) if question not in known]
    if new:
        known |= {question: Figure(chance) for question, chance in counted(library, new).items()}
    to_play = [question for question in new if question not in known]
    with refusing_slow_games(max(1, played.parts_of_work(library, to_play))):
        for paying, asked in by_library(library, to_play).items():
            figures = played.chances(paying, asked.values())
            known |= {question: figures[there] for question, there in asked.items()}
    return {question: known[plain[question]] for question in questions}


def average(library: Library, measure: Mapping[Question, float]) -> Figure:
    """The sum of some chances, each times its weight."""
    figures = chances(library, measure)
    return mean((weight, figures[question]) for question, weight in measure.items()) or Figure(0)


@lru_cache(maxsize=64)
def _known_chances(_library: Library) -> dict[Question, Figure]:
    return {}


def split(library: Library, spells: Sequence[Question]) -> dict[Question, Timing]:
    """Where each spell's games go."""
    on_time = chances(library, spells)
    timings: dict[Question, Timing] = {}
    for paying, asked in by_library(library, spells).items():
        usual = {question: (cost.usual_on(turn), turn) for question, (cost, turn) in asked.items()}
        by_lands = _by_lands_alone(paying, list(usual.values()))
        timings |= {question: _as_played(by_lands[there], on_time[question]) for question, there in usual.items()}
    return timings


def _by_lands_alone(library: Library, spells: Sequence[Question]) -> dict[Question, Timing]:
    """Each timing, as if there were no ramp."""
    plain = lands_alone(library)
    has_no_ramp = plain.lands == library.lands and not library.spells
    alone = chances(library if has_no_ramp else plain, spells)  # the library's own are known already
    none_tapped = lands_alone(plain, at_once)
    right = alone if none_tapped.lands == plain.lands else chances(none_tapped, spells)
    any_color = SimplerLands(library, untapped)
    timings = {}
    for question in spells:
        cost, turn = question
        enough = any_color.chance(Cost(cost.mana), turn)
        # Each step can only lose games, whatever the luck of a sample.
        between = max(alone[question].value, min(enough, right[question].value))
        timings[question] = Timing(alone[question], enough, right[question]._replace(value=between), alone[question])
    return timings


def _as_played(by_lands: Timing, on_time: Figure) -> Timing:
    """A timing by lands alone, completed with the deck's own figure.

    Where that is clearly lower, as when too few cards feed a spell, mana was short.
    """
    alone = by_lands.lands_alone
    if on_time.value >= alone.value - alone.margin - on_time.margin:
        return replace(by_lands, on_time=on_time)
    lost = alone.value - on_time.value
    right = by_lands.right_colors._replace(value=by_lands.right_colors.value - lost)
    return Timing(on_time, by_lands.enough_lands - lost, right, on_time)


def mean_timing(weighted: Iterable[tuple[float, Timing]]) -> Timing | None:
    """The average of some timings, over spells."""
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
