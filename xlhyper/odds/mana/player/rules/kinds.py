"""The records by which the player knows a deck's cards. `views.py` makes them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from xlhyper.odds.mana.costs import FETCHLAND, Signs
from xlhyper.odds.mana.player.dealing.deals import Role
from xlhyper.odds.mana.player.games import Games, in_any
from xlhyper.odds.mana.player.rules.pools import Letters, Made, Manas, Price
from xlhyper.odds.mana.sources import Face, PaidSearch
from xlhyper.odds.mana.spells import Reserve, Step
from xlhyper.odds.mana.ways import Among, SpellKinds


class Tap(NamedTuple):
    """One way to tap a source."""

    mana: Manas
    beside: tuple[Signs, ...] = ()
    """The lands that it needs: for each of these, one that has any of its signs."""
    only_for: SpellKinds = ()
    """Set where this way gives up mana that any spell could use, as Eldrazi Temple's second way does."""


Taps = tuple[Tap, ...]
"""The ways to tap one source. The first is always open."""


def as_sources(made: Made) -> dict[Taps, Games]:
    """Sources that make this mana on every turn."""
    return {(Tap(mana),): games for mana, games in made.items() if mana}


class TapOption(NamedTuple):
    """One way to use a tapper."""

    price: Price
    mana: Manas
    beside: tuple[Signs, ...]
    among: tuple[Among, ...]
    wears: bool
    """Whether it takes one of the tapper's uses."""

    @property
    def gain(self) -> int:
        """What it adds to the mana of the pool."""
        return len(self.mana) - self.price.mana


@dataclass(eq=False)
class Tapper:
    """A source that may be tapped once a turn, in one of these ways: the best first. `tappers.py` says more."""

    options: tuple[TapOption, ...]
    uses: int
    """How many uses are left, or 0 if it never wears out."""
    sacrifices: bool
    """Whether its land is sacrificed with the last use."""
    search: PaidSearch | None
    after_use: Tapper | None
    """The tapper that it becomes, with one use fewer."""

    def __post_init__(self) -> None:
        self.letters = in_any([letters for option in self.options for letters in option.mana])
        self.gain = max((option.gain for option in self.options), default=0)
        self.is_a_filter = any(option.price.mana for option in self.options)
        gaining = [option for option in self.options if option.gain > 0]
        sure = [option for option in gaining if not (option.beside or option.among)]
        self.usual: Manas = _as_if_free(sure)
        """What to expect of it in planning ahead, whatever the other cards. It is no promise."""
        self.at_times = [(option, _as_if_free([*sure, option])) for option in gaining if option not in sure]
        """Each option that needs other cards, with the mana to expect in games that have them."""

    def was(self, other: Tapper | None) -> bool:
        """Whether this is what the other comes to, as it wears out."""
        return other is not None and (other is self or self.was(other.after_use))


def _as_if_free(options: Sequence[TapOption]) -> Manas:
    """The most mana that one of these options gains, in any of their colors.

    A Signet is one mana, of either color.
    """
    letters = in_any([letters for option in options for letters in option.mana])
    return (letters,) * max((option.gain for option in options), default=0)


@dataclass(eq=False)
class LandSide:
    """One face of a land, once it is in play."""

    taps: Taps
    taps_when_new: Taps
    signs: Signs
    terms: Face
    """What it costs to play, and how long it stays."""
    tapper: Tapper | None
    untapped_by: Signs
    """Beside a card with one of these signs, it enters untapped whatever else is said."""
    letters: Letters
    """All that it can make, whatever the other lands."""
    most: int
    """The most mana that it can ever make."""

    @property
    def can_be_given_up(self) -> bool:
        """Whether it may be returned or sacrificed for another land's toll.

        The player keeps a land that had a toll itself, has been wearing out, or the like.
        """
        terms = self.terms
        return not ((self.tapper and self.tapper.uses) or terms.toll or terms.fleeting or terms.discount)


@dataclass(eq=False)
class CardKind:
    """Cards that the player cannot tell apart. One that is neither land nor spell does nothing for mana."""

    role: Role | None = None
    copies: int = 0
    runs_out: bool = False
    """Whether searches could take them all."""
    for_a_mox: Letters = 0
    """What Chrome Mox makes if it takes one."""
    fits: SpellKinds = ()
    """The kinds that it is, of those that other cards look for."""
    twin: CardKind | None = None
    """The same card in its other use. Ash Barrens is in the hand both as a land and as a search."""


@dataclass(eq=False)
class LandKind(CardKind):
    """Lands that play alike."""

    plays: list[LandPlay] = field(default_factory=list)
    types: Signs = frozenset()
    """Those of its basic land types that another land may ask to see."""
    letters: Letters = 0
    """All that it can make or find, whatever the other lands."""
    most: int = 0
    """The most mana that it can ever make."""
    is_slow: bool = False
    """Whether it always enters tapped. This is not the slow lands' condition, which is `Face.slow`."""
    is_settled: bool = False
    """Whether there is only one way to play it. A fetchland or a Pathway is not settled."""


@dataclass(eq=False, kw_only=True)
class SpellKind(CardKind):
    """Ramp or card draw. The mana of its step is given again here, in letters."""

    price: Price
    step: Step
    now: Manas
    later: Manas
    leaves: SpellKind | None
    """An ability, which then waits in the hand as if it were a card."""
    tapper: Tapper | None
    colors_to_name: tuple[Reserve, ...]
    """For a card such as Utopia Sprawl, the source that it becomes with each color that may be named."""
    signs: Signs
    casts_its_role: bool
    """Whether paying `price` is casting the card, as a goal sees it. Cycling Lórien Revealed is not."""


@dataclass(eq=False)
class LandPlay:
    """One way for a land to come into play. A fetchland has one for each land that it can find."""

    land: LandKind
    """The one that ends up in play."""
    side: LandSide
    entries: tuple[Face, ...]
    """It enters untapped if all of these would: a fetchland's own conditions, and then those of the land."""
    is_found: bool
    """Whether the land is taken from the library."""
    to_hand: bool = False
    """Set where a spell finds it, and it waits in the hand to be played."""
    played_from: list[LandKind] = field(default_factory=list)
    """The lands of a hand that can be played so, the least flexible first."""

    @property
    def signs_from_the_hand(self) -> Signs:
        """The signs that playing it shows. A fetchland also shows that one has been used."""
        return self.side.signs | {FETCHLAND} if self.is_found else self.side.signs

    @property
    def is_settled(self) -> bool:
        """Whether it is the only way to play its card."""
        return self.land.is_settled and not self.is_found


Cards = dict[CardKind, Games]
"""At most one card for each game: the games that have each kind."""
