"""The steps from a deck's lands to the best that it may have."""

from dataclasses import dataclass, replace
from itertools import accumulate, groupby

from xlhyper.analysis.advice import draft_basics
from xlhyper.analysis.advice.climb import Climb, Refusal, Trade, total_gain
from xlhyper.analysis.advice.draft_basics import Filling, SplashCost
from xlhyper.analysis.advice.wishes import Wishes
from xlhyper.analysis.judging.spells import library_of
from xlhyper.cards.lookup import Progress
from xlhyper.lists.model import Deck
from xlhyper.odds.mana.library import Library

WORTHWHILE, WORTHWHILE_IN_COMMANDER = 0.005, 0.002  # for each swap
MOST_SWAPS = 40


@dataclass(frozen=True)
class Trades:
    """The advice on a deck's lands. Its swaps are in order, so their gains add up."""

    swaps: tuple[Trade, ...] = ()
    refusals: tuple[Refusal, ...] = ()
    filling: Filling | None = None
    """The basics that a draft's spells lack. The swaps come after those."""
    splash: SplashCost | None = None
    """What a drafted deck's splash costs, once the advice has been followed."""

    @property
    def merged(self) -> list[Trade]:
        """The swaps, with each run of like ones as one. Their order stays, as each gain hangs on those before."""
        rows = []
        for _, run in groupby(self.swaps, key=lambda swap: (swap.out, swap.into.name)):
            like = list(run)
            rows.append(replace(like[0], copies=len(like), gain=total_gain(*(swap.gain for swap in like))))
        return rows

    def on_time(self, average: float) -> list[float]:
        """The deck's average before the first of the merged trades, and after each."""
        first = self.filling.on_time.value if self.filling else average
        return [min(1, share) for share in accumulate((row.gain.value for row in self.merged), initial=first)]


def find_trades(deck: Deck, library: Library, wishes: Wishes, tell: Progress | None = None) -> Trades:
    """A drafted deck's best basics, the swaps that bring in each missing color, and then all that are worth making."""
    deck = deck.by_name()
    filling = None
    if draft_basics.lacks_its_basics(deck):
        filling = draft_basics.filling(deck, library, wishes)
        deck = filling.deck
        library = library_of(deck, library.going, library.keep)
    worthwhile = WORTHWHILE_IN_COMMANDER if deck.rules.has_commander else WORTHWHILE
    climb = Climb(deck, library, wishes, worthwhile)
    if deck.is_drafted:
        climb.make_all_or_none(draft_basics.swaps_to_the_best(deck, library, wishes))
    while len(climb.made) < MOST_SWAPS and (climb.bring_in_a_color() or climb.step()):
        if tell:
            tell(f"Weighing trades of lands: {len(climb.made)} so far")
    used = {swap.into.name for swap in climb.made}
    refusals = [climb.refusal(card.name) for card in wishes.candidates if card.name not in used]
    splash = draft_basics.splash_cost(climb.deck, library) if deck.is_drafted else None
    return Trades(tuple(climb.made), tuple(refusals), filling, splash)
