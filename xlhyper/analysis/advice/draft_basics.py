"""A drafted deck's best basics. They follow from its spells and its other lands, whatever basics it came with."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from xlhyper.analysis.advice.climb import Climb
from xlhyper.analysis.advice.lands_to_try import basics, basics_by_color, colors_played, is_basic
from xlhyper.analysis.advice.swaps import Swap, with_copies, with_rows_for
from xlhyper.analysis.advice.wishes import Wishes
from xlhyper.analysis.chances import castability, gains
from xlhyper.analysis.judging.deck_colors import fewest_sources
from xlhyper.analysis.judging.spells import library_of, measure_of, paid_needs, sources, splashes, wanted_spells
from xlhyper.analysis.judging.wanted import Wanted
from xlhyper.analysis.unknown import unknown_cards
from xlhyper.lists.model import Deck
from xlhyper.odds.mana.costs import Colors
from xlhyper.odds.mana.figures import Figure
from xlhyper.odds.mana.library import Library

DECK_SIZE = 40
USUAL_SPELLS = range(20, 26)

_ANY_GAIN = 0.0002


class Filling(NamedTuple):
    """The basics that make a whole deck of a draft's spells, and that deck."""

    copies: Mapping[str, int]
    deck: Deck
    on_time: Figure


class SplashCost(NamedTuple):
    """How much less often a deck's other spells are on time, for the basics that it gives to these colors."""

    colors: Colors
    basics: tuple[str, ...]
    loss: Figure


def lacks_its_basics(deck: Deck) -> bool:
    """Whether a list has a draft's number of spells, and too few lands to make a deck."""
    spells = deck.main - deck.lands
    is_short = deck.main < DECK_SIZE and spells in USUAL_SPELLS
    return is_short and not (deck.commanders or unknown_cards(deck)) and bool(basics(deck))


def filling(deck: Deck, library: Library, wishes: Wishes) -> Filling:
    """The basics to add to a list that `lacks_its_basics`. Its own basics stay."""
    best = _with_the_best_basics(deck, library, DECK_SIZE, wishes.locked)
    # Where the list has too many of one basic, the swaps that follow take those out.
    own = _basics_of(deck)
    wanting = _basics_of(best) - own
    added = _shared_out(DECK_SIZE - deck.main, wanting, first=set(wanting) - set(own))
    filled = with_copies(with_rows_for(deck, basics(deck)), added)
    whole = library_of(filled, library.going, library.keep)
    on_time = castability.average(whole, measure_of(wanted_spells(filled), whole))
    return Filling(dict(added.most_common()), filled, on_time)


def swaps_to_the_best(deck: Deck, library: Library, wishes: Wishes) -> list[Swap]:
    """The swaps from a whole deck's basics to the best ones, with like swaps together."""
    if not basics(deck):
        return []
    now = _basics_of(deck)
    best = _basics_of(_with_the_best_basics(deck, library, deck.main, wishes.locked))
    outs = _each_copy(now - best)
    ins = _each_copy(best - now)
    return list(zip(outs, ins, strict=True))


def _each_copy(lands: Counter[str]) -> list[str]:
    """A name for each copy, from the land with most copies to that with fewest."""
    return [name for name, copies in lands.most_common() for _ in range(copies)]


def splash_cost(deck: Deck, library: Library) -> SplashCost | None:
    """What a splash costs, beside the same deck with its main colors' basics in place of the splash's.

    It is None for a deck with no basics for a splash.
    """
    spells = wanted_spells(deck)
    splashed = splashes(deck, spells)
    own = [card for card in deck.library if card.count and is_basic(card)]
    for_the_splash = Counter({card.name: card.count for card in own if splashed.intersection(card.produces)})
    main = _basics_of(deck) - for_the_splash
    before = library_of(deck, library.going, library.keep)
    others = measure_of([spell for spell in spells if not spell.splashed], before)
    if not (for_the_splash and main and others):
        return None
    change = _shared_out(for_the_splash.total(), main)
    change.subtract(for_the_splash)
    after = library_of(with_copies(deck, change), library.going, library.keep)
    loss = gains.gain(before, after, others, gains.can_all_be_counted([before, after]))
    return SplashCost(splashed, tuple(for_the_splash), loss)


def _basics_of(deck: Deck) -> Counter[str]:
    """The copies of each basic that the library has any of."""
    return +Counter({card.name: card.count for card in deck.library if is_basic(card)})


def _with_the_best_basics(deck: Deck, library: Library, size: int, locked: frozenset[str]) -> Deck:
    """The deck, filled to a size with the best basics.

    Its spells make a first guess at them, and they are then swapped while that gains.
    """
    bare = _without_basics(deck, locked)
    # Which cost a spell is cast at hangs on the lands, so it is judged beside as many of every color.
    even_split = _shared_out(size - bare.main, {card.name: 1 for card in basics(bare)})
    guess = _first_guess(bare, size, wanted_spells(with_copies(bare, even_split)))
    climb = Climb(guess, library_of(guess, library.going, library.keep), Wishes(locked=locked), _ANY_GAIN)
    while climb.step(basics_only=True):
        pass
    return climb.deck


def _without_basics(deck: Deck, locked: frozenset[str]) -> Deck:
    """The deck with a row for a basic of each of its colors, and with no copies of any that is free to go.

    A second name for one color, as of a few snow basics, is there on purpose.
    """
    usual = {card.name for card in basics(deck)}
    played = set(colors_played(deck))
    own = [card for card in deck.library if is_basic(card) and card.name not in locked]
    free = [card for card in own if card.name in usual or played.isdisjoint(card.produces)]
    return with_copies(with_rows_for(deck, basics(deck)), {card.name: -card.count for card in free})


def _first_guess(bare: Deck, size: int, spells: Sequence[Wanted]) -> Deck:
    """Fill a deck with basics, by the spells that need each color, and so that every spell can be cast."""
    needed = paid_needs(spells)
    made = sources(bare)
    weights: Counter[str] = Counter()
    fewest: Counter[str] = Counter()
    for color, basic in basics_by_color(bare).items():
        weights[basic.name] = needed[color]
        fewest[basic.name] = fewest_sources(bare, spells, color) - made[color]
    needed_basics = Counter({name: weight for name, weight in weights.items() if weight > 0})
    weights = needed_basics or Counter(dict.fromkeys(weights, 1))  # hybrid spells alone need no one color
    return with_copies(bare, _shared_out(size - bare.main, weights, first=fewest.elements()))


def _shared_out(lands: int, weights: Mapping[str, int], first: Iterable[str] = ()) -> Counter[str]:
    """Share out some lands in proportion to these weights, with the `first` among them.

    >>> dict(_shared_out(17, {"Plains": 14, "Forest": 10, "Mountain": 1}, first=["Mountain"]))
    {'Mountain': 1, 'Plains': 9, 'Forest': 7}
    """
    shares = Counter(sorted(first)[:lands])
    for _ in range(lands - shares.total()):
        most_due = max(weights, key=lambda name: weights[name] / (shares[name] + 1))
        shares[most_due] += 1
    return shares
