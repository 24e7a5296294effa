"""What a deck's cards ask of each other. Most decks ask nothing, and their other cards are then all alike."""

from collections.abc import Iterable
from typing import NamedTuple

from xlhyper.odds.mana.costs import COLOR_NAMES, IDLE, TRINKET, Signs, Traits
from xlhyper.odds.mana.sources import Land
from xlhyper.odds.mana.spells import Source, Spell
from xlhyper.odds.mana.ways import SpellKinds


class Noticed(NamedTuple):
    """The cards that others look for."""

    kinds: SpellKinds
    """The kinds of card that are shown or exiled from the hand, or taken from the library."""
    counted: frozenset[Signs]
    """The groups of signs that are counted. A card that is played counts for each group of which it has a sign."""
    has_mox: bool
    """Whether the deck has a Chrome Mox, which takes a colored card that is no artifact."""

    @property
    def in_hand(self) -> Traits:
        """The traits that matter of a card that is never cast."""
        for_a_mox = {*COLOR_NAMES.values(), "artifact"} if self.has_mox else set()
        return frozenset(for_a_mox).union(*self.kinds)

    @property
    def once_played(self) -> Traits:
        """The traits that make a card worth casting."""
        signs = frozenset().union(*self.counted)
        return signs | {kind for kind, sign in IDLE.items() if sign in signs}

    @property
    def traits(self) -> Traits:
        """All the traits that matter."""
        return self.in_hand | self.once_played | ({"instant", "sorcery"} if self.counted else set())

    def fits(self, traits: Traits) -> bool:
        """Whether a card with these traits is of a kind that is looked for."""
        return any(kind <= traits for kind in self.kinds)


def noticed_by(sources: Iterable[Source], feeds: Signs = frozenset()) -> Noticed:
    """What these cards look for. Cards with the signs in `feeds` make some spell cheaper."""
    sources = list(sources)
    faces = [face for card in sources if isinstance(card, Land) for face in card.faces]
    steps = [card.step for card in sources if isinstance(card, Spell)]
    ways = [way for card in sources for way in card.ways]

    kinds = [kind for face in faces for kind in face.shows]
    kinds += [kind for face in faces if face.toll for kind in face.toll.exiles]
    kinds += [frozenset({TRINKET}) for face in faces if face.saga]
    kinds += [kind for step in steps for kind in step.takes_only]

    counted = [feeds, *(way.each for way in ways), *(among.signs for way in ways for among in way.among)]
    counted += [face.needs for face in faces]
    # The copies of a land that gives others a color give it to each other too.
    counted += [frozenset({face.helps.sign}) for face in faces if face.helps and face.helps.colors]
    has_mox = any(step.gives_up == "card" for step in steps)
    return Noticed(tuple(dict.fromkeys(kinds)), frozenset(filter(None, counted)), has_mox)


def signs_asked_by(card: Source) -> Signs:
    """Every sign that one card looks for, on lands in play or in the library."""
    asked = [*noticed_by([card]).counted, *(signs for way in card.ways for signs in way.beside)]
    asked += [sought.signs for sought, _ in card.searches]
    helps = [face.helps for face in card.faces] if isinstance(card, Land) else [card.step.helps]
    return frozenset(land_help.sort for land_help in helps if land_help).union(*asked)
