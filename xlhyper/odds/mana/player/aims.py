"""What a player is trying to do, and the habits by which it goes about that."""

from collections.abc import Iterable
from typing import NamedTuple, Protocol

from xlhyper.odds.mana.player.games import Games, Preference, but, in_any
from xlhyper.odds.mana.player.rules.kinds import CardKind, Cards, SpellKind
from xlhyper.odds.mana.player.rules.pools import Price
from xlhyper.odds.mana.player.rules.positions import Position
from xlhyper.odds.mana.player.rules.views import DeckView

FAR_OFF = 10_000  # a turn that never comes


class Want(NamedTuple):
    """A price that some games want to pay by a turn. It is *due* on that turn."""

    price: Price
    turn: int
    games: Games
    card: CardKind | None = None
    """The card of the hand to cast. With none, it is enough to be able to pay on that very turn."""

    @property
    def spell(self) -> SpellKind | None:
        """The ramp or card draw that paying this brings about, if any."""
        card = self.card
        return card if isinstance(card, SpellKind) and card.price is self.price else None

    def only(self, games: Games) -> "Want":
        """This want, kept to these games."""
        return Want(self.price, self.turn, self.games & games, self.card)

    def without(self, games: Games) -> "Want":
        """This want, with these games left out."""
        return Want(self.price, self.turn, but(self.games, games), self.card)


def wanting(wants: Iterable[Want]) -> Games:
    """The games that have any of these wants."""
    return in_any([want.games for want in wants])


def wants_of(games: Games, wants: Iterable[Want]) -> list[Want]:
    """The wants that some of these games have. A choice that few games face need not weigh the others."""
    return [want.only(games) for want in wants if want.games & games]


def price_to_cast(kind: CardKind, view: DeckView) -> Price:
    """What a card with a role is cast for. Where that brings about its ramp or card draw, it is that very price."""
    assert kind.role and kind.role.cost
    if isinstance(kind, SpellKind) and kind.casts_its_role:
        return kind.price
    return view.alphabet.prices[kind.role.cost]


def by_colors(wants: Iterable[Want]) -> list[Want]:
    """The wants, with those that have the same colored symbols merged: all their games, and the rest of the first."""
    merged: dict[tuple[int, ...], Want] = {}
    for want in wants:
        colors = (want.price.anything, *want.price.symbols)
        first = merged.setdefault(colors, want)
        if first is not want:
            merged[colors] = first._replace(games=first.games | want.games)
    return list(merged.values())


class Aim(Protocol):
    """What a batch of games is played for. The player asks it what to go after, and tells it what has happened."""

    def wants(self, position: Position) -> list[Want]:
        """What the games would like to pay for, with the first to cast first."""

    def unmet(self, turn: int) -> Games:
        """The games that have something still to do on this turn."""

    def going_on(self, turn: int) -> Games:
        """The games for which a later turn matters."""

    def lacks(self, kind: CardKind, turn: int) -> Games:
        """The games that would like to draw such a card for its own sake."""
        return 0

    def needs(self, kind: CardKind, position: Position) -> Games:
        """The games that hold such a card, and must cast it. It is then a pity to use it for mana in another way."""
        return 0

    def has_several(self, turn: int) -> Games:
        """The games that have more than one spell still to cast by that turn."""
        return 0

    def to_bottom(self, position: Position) -> list[Preference[CardKind]]:
        """The preferences by which the games put cards of their opening hands on the bottom."""
        return []

    def note_cast(self, cast: list[Want], turn: int) -> None:
        """Hear of wants that have been paid for, and of ramp and card draw that has been cast."""

    def note_drawn(self, cards: Cards, turn: int) -> None:
        """Hear of cards that have come to the hand from the library."""
        return

    def note_found(self, cards: Cards, turn: int) -> None:
        """Hear of lands that a spell has searched for, and put into play."""
        return


class Style(NamedTuple):
    """The habits of one line of play. No habit suits every game, so a hard question is played in more than one way."""

    colors_first: bool = False
    """It plays the lands of the colors that it lacks, even where a tapped land could go first."""
    tapped_first: bool = False
    """It plays its tapped lands, even where an untapped one would pay for ramp."""
    gambles: bool = False
    """It spends rituals and Treasures on ramp, waits to search for one of Urza's lands, and gives any card for a first
    land."""
    casts_before_the_land: bool = False
    """It casts what it can of a turn's spells, and then chooses the land for the rest."""
    holds_nothing_back: bool = False
    """It uses a card for mana even if a goal will want it cast later, and taps Eldrazi Temple for an early spell."""


USUAL = Style()
COLORS_FIRST = Style(colors_first=True, gambles=True, casts_before_the_land=True)
TAPPED_FIRST = Style(tapped_first=True, casts_before_the_land=True, holds_nothing_back=True)
