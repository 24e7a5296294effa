"""What lies on the table in one game."""

from dataclasses import dataclass
from functools import cache
from itertools import count
from typing import NamedTuple

from xlhyper.odds.mana.sources import Face, Land
from xlhyper.odds.mana.ways import LandHelp, Way

NOTHING = frozenset()
_numbers = count()


@dataclass(frozen=True, eq=False)
class Printed:
    """A land's face or a spell, as it is in play."""

    ways: tuple[Way, ...]
    signs: frozenset
    face: Face | None = None
    card: Land | None = None
    """That a land is in the hand."""
    helps: LandHelp | None = None
    discount: Way | None = None
    drops: int = 0

    def __post_init__(self):
        object.__setattr__(self, "number", next(_numbers))

    def __lt__(self, other):
        return self.number < other.number


class Permanent(NamedTuple):
    printed: Printed
    untapped: bool
    is_new: bool = False
    times_used: int = 0
    turns: int = 0  # of a Saga


class Table(NamedTuple):
    hand: tuple  # numbers of cards
    library: tuple  # only those that a search could take
    in_play: tuple = ()
    graveyard: tuple = ()  # "instant", "sorcery" or "fetchland" for each card
    pool: tuple = ()
    drops: tuple = ()  # "turn", "extra" or "tapped"
    has_dropped: bool = False
    turn: int = 0

    def lands(self):
        return [each for each in self.in_play if each.printed.face]

    def changed(self, permanent, *to):
        """With others in place of one permanent."""
        return self._replace(in_play=plus(without(self.in_play, permanent), *to))

    def counts(self, signs):
        return len([each for each in self.in_play if each.printed.signs & signs])

    def shows(self, signs):
        """Whether you have a card with one of these signs."""
        return bool(self.counts(signs)) or ("drop" in signs and self.has_dropped)

    def idle(self, signs):
        """The untapped cards that make no mana, and that are of a kind which these signs name."""
        kinds = {sign.removeprefix("idle ") for sign in signs}
        idle = (each for each in self.in_play if each.untapped and not (each.printed.ways or each.printed.face))
        return [each for each in idle if each.printed.signs & kinds]


def plus(things, *more):
    return tuple(sorted((*things, *more)))


def without(things, thing):
    at = things.index(thing)
    return things[:at] + things[at + 1 :]


@cache
def printed_land(card, face):
    signs = {"land", *face.types, *face.sorts, *["basic"] * face.basic, *[face.legend] * bool(face.legend)}
    ways = [Way(face.mana)] if face.mana else []
    made = [*face.mana, face.verge, *(colors for way in face.ways if not way.borrowed for colors in way.mana)]
    signs |= {f"land makes {letter}" for letter in NOTHING.union(*made)}
    if face.verge:
        ways.append(Way((face.verge | face.mana[0],), (face.verge,)))
    return Printed((*ways, *face.ways), frozenset(signs), face, card, face.helps, face.discount)


printed_spell = cache(Printed)
