"""The chances that a range of MANA_ cells asks for. Cells of one deck share their games."""

from collections.abc import Collection, Iterable, Mapping
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from xlhyper.notation.errors import NUM, FormulaError
from xlhyper.odds import work
from xlhyper.odds.mana import played
from xlhyper.odds.mana.exact.castable import castable, countable
from xlhyper.odds.mana.library import Library, Question
from xlhyper.odds.mana.player.dealing.deals import SEED
from xlhyper.odds.mana.player.games import BATCH

LAST_PLAYED_TURN = 100


class Run(NamedTuple):
    """Games that several cells can share."""

    library: Library
    games: int = BATCH
    seed: int = SEED


Shares = dict[tuple[Run, Question], float]


def check_played_turn(turn: int) -> None:
    """Refuse a turn that would take too long to reach."""
    if turn > LAST_PLAYED_TURN:
        raise FormulaError(NUM, f"games are played up to turn {LAST_PLAYED_TURN}, not {turn}")


def play(runs: Mapping[Run, Collection[Question]]) -> Shares:
    """The share of each run's games that pays each of its questions."""
    shares: Shares = {}
    parts = sum(played.parts_of_work(run.library, questions, run.games) for run, questions in runs.items())
    try:
        with work.apart(max(1, parts), work.MOST_SAMPLED):
            for run, questions in runs.items():
                figures = played.chances(run.library, questions, run.games, run.seed)
                shares |= {(run, question): figure.value for question, figure in figures.items()}
    except work.TooMuchWork:
        reason = "so many games would take too long; ask for fewer games, fewer decks at once, or earlier turns"
        raise FormulaError(NUM, reason) from None
    return shares


class CellChances:
    """The chances of a range's cells. Each is counted where the lands allow, and otherwise played.

    `asked` has every cell's deck and question, and is read only if some cell must be played.
    """

    def __init__(self, asked: Iterable[tuple[Library, Question]]) -> None:
        self._asked = asked

    def of(self, library: Library, question: Question) -> Fraction | float:
        """The chance of paying a cost on a turn."""
        cost, turn = question
        plain = countable(library)
        if plain is None or not cost.is_fixed:
            check_played_turn(turn)
            if isinstance(self._played, FormulaError):
                raise self._played
            return self._played[Run(library), question]
        try:
            return castable(plain, cost, turn)
        except work.TooMuchWork:
            raise FormulaError(NUM, "this would take too long to count exactly; use MANA_SIMULATE") from None

    @cached_property
    def _played(self) -> Shares | FormulaError:
        """All that the range needs played, or why that cannot be done."""
        runs: dict[Run, set[Question]] = {}
        for library, (cost, turn) in self._asked:
            if turn <= LAST_PLAYED_TURN and (countable(library) is None or not cost.is_fixed):
                runs.setdefault(Run(library), set()).add((cost, turn))
        try:
            return play(runs)
        except FormulaError as error:
            return error
