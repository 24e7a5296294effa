"""Sampled chances: the plain share of so many games, or an estimate from as many as a margin needs.

For an estimate, the rough player plays 131,072 games, and the search plays the first few of them again. That shows how
often the rough player is wrong each way. If it wins 80%, and the search wins 99 in 100 of those and 5 in 100 of the
others, the chance is 80.2%. The fewer its mistakes, the fewer games are searched.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import count

from xlhyper.odds import work
from xlhyper.odds.mana.library import Library, Question
from xlhyper.odds.mana.sampling.both_players import USUAL_GAMES, BothPlayers
from xlhyper.odds.mana.sampling.deals import Pile
from xlhyper.odds.mana.sampling.figures import DOUBT, SEED, Figure, margin_of
from xlhyper.odds.mana.sampling.rough.counts import how_many
from xlhyper.odds.mana.sampling.sampler import Sampler
from xlhyper.odds.mana.sampling.shuffles import BATCH

_BATCHES = 4
_ROUND = 256  # games between looks at the margins


@dataclass
class _Checked:
    """One question, in the games that both have played."""

    games: int = 0
    rough: int = 0
    both: int = 0
    search_alone: int = 0

    def figure(self, share: float) -> Figure:
        """From the rough player's share of all its games."""
        lost = self.games - self.rough
        upheld, overturned = self.both / self.rough if self.rough else 1, self.search_alone / lost if lost else 0
        mistakes = self.both * (1 - upheld) + self.search_alone * (1 - overturned) + DOUBT
        luck = (upheld - overturned) ** 2 * share * (1 - share) / (_BATCHES * BATCH)
        variance = mistakes / self.games**2 + luck
        return Figure(share * upheld + (1 - share) * overturned, margin_of(variance))


def shares_won(library: Library, games: int, seed: int, questions: Iterable[Question]) -> dict[Question, float]:
    """Each game is played from each seat."""
    sampler = Sampler(Pile.of(library.kinds), questions, library.game, library.keep, seed)
    outcomes = Counter(won for _, won in sampler.games(range(games), library.seats))
    work.spend(len(outcomes) * len(sampler.bits) / 15)
    played = games * len(library.seats)
    return {asked: sum([n for won, n in outcomes.items() if won & bit]) / played for asked, bit in sampler.bits.items()}


@work.apart(USUAL_GAMES, work.MOST_SAMPLED)
def sampled(library: Library, margins: Mapping[Question, float], seed: int = SEED) -> dict[Question, Figure]:
    """For one seat, each within its margin. A figure does not depend on what else is asked."""
    if not margins:
        return {}
    players = BothPlayers(library, Pile.of(library.kinds), list(margins), seed)
    # The search goes first, so that a deck that is too slow is refused at once.
    share = cache(lambda asked: sum(how_many(players.rough(n)[asked]) for n in range(_BATCHES)) / _BATCHES / BATCH)
    unsure = {asked: _Checked() for asked in margins}
    figures: dict[Question, Figure] = {}
    for first in count(0, _ROUND):
        for asked, won in players.searched(range(first, first + _ROUND), list(unsure)).items():
            checked, roughly = unsure[asked], players.rough(first // BATCH)[asked] >> first % BATCH & (1 << _ROUND) - 1
            checked.games += _ROUND
            checked.rough += how_many(roughly)
            checked.both += how_many(won & roughly)
            checked.search_alone += how_many(won & ~roughly)
            if (figure := checked.figure(share(asked))).margin <= margins[asked]:
                figures[asked] = figure
                del unsure[asked]
        if not unsure:
            break
    return figures
