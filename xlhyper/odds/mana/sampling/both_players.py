"""One deck's games from one seat, as the search plays them and as the rough player does."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, cached_property

from xlhyper.odds import work
from xlhyper.odds.mana.library import Library, Question
from xlhyper.odds.mana.sampling.deals import Pile
from xlhyper.odds.mana.sampling.rough.batches import Batch, batch
from xlhyper.odds.mana.sampling.rough.player import RoughDeck
from xlhyper.odds.mana.sampling.sampler import Sampler

# The work of a deck's figures is limited as if they took so many games, so one that is far too slow is refused soon.
USUAL_GAMES = 2_000

Won = dict[Question, int]  # bit g is set if game g pays


class BothPlayers:
    """Each rough batch is played once."""

    def __init__(self, library: Library, pile: Pile, questions: Sequence[Question], seed: int) -> None:
        (self._on_the_play,) = library.seats
        self.library, self.pile, self.questions, self.seed = library, pile, questions, seed
        self._rough = RoughDeck(pile, library.game, self._on_the_play)
        self.rough = cache(self._roughly)

    @cached_property
    def sampler(self) -> Sampler:
        return Sampler(self.pile, self.questions, self.library.game, self.library.keep, self.seed)

    def batch(self, number: int) -> Batch:
        lands = self.pile.land_rows
        is_land = tuple(row < lands for row in self.pile.slots)
        return batch(is_land, self.library.game, self.library.keep, self.seed, number)

    def _roughly(self, number: int) -> Won:
        return self._rough.play(self.batch(number), self.questions)

    def outcome(self, number: int) -> int:
        won = self.sampler.outcome(self.sampler.deal(number), self._on_the_play)
        work.advance()
        return won

    def searched(self, numbers: Iterable[int], questions: Sequence[Question]) -> Won:
        """Bit 0 is the first of these games."""
        self.sampler.ask_only(questions)
        games: dict[int, int] = defaultdict(int)
        for place, number in enumerate(numbers):
            games[self.outcome(number)] |= 1 << place
        bits = self.sampler.bits
        return {asked: sum([each for won, each in games.items() if won & bits[asked]]) for asked in questions}
