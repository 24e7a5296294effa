"""What a decklist says, once it has been read."""

from collections import Counter
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import NamedTuple

from xlhyper.cards.caveats import Caveat
from xlhyper.cards.facts import CardFacts, Cheaper, Free
from xlhyper.cards.mana_base import Reading
from xlhyper.cards.names import name_key
from xlhyper.cards.printed import CARD_TYPES
from xlhyper.errors import XlhyperError
from xlhyper.notation.errors import FormulaError
from xlhyper.notation.loose_mana import spell_colors
from xlhyper.notation.mana_words import Words, read_source
from xlhyper.odds import games
from xlhyper.odds.mana.costs import FETCHLAND, HUGE, TRINKET, Cost, Traits, parse_cost, traits_of
from xlhyper.odds.mana.sources import Land
from xlhyper.odds.mana.spells import Source, Spell
from xlhyper.odds.mana.ways import SpellKinds

GAMES = (*games.GAMES, "other")
ZONES = ("main", "commander", "companion", "sideboard", "maybeboard", "extra")
PLAYED = ("main", "commander")  # the zones of the cards that a game is played with
NOT_JUDGED = "-"  # as a card's Turn
NO_MANA = "-"  # as a card's `mana`: the user says that it does nothing for mana, whatever its text

_DEAREST_FEEDER = 4  # mana, for a card that is cast so that affinity or the like can count it
_HUGE = 7  # the least mana value of a card that Ugin's Labyrinth can exile
_SMALLEST_CONSTRUCTED = 50  # cards


class DeckError(XlhyperError):
    """A decklist or a file of card data that cannot be read."""

    def __init__(self, message: str) -> None:
        # Messages quote file names and other libraries' errors, which may hold line breaks.
        super().__init__(" ".join(message.split()))


class TooBig(DeckError):
    """A list past one of the limits."""


class Columns(NamedTuple):
    """What the further columns of a user's own table say of a card."""

    labels: tuple[str, ...] = ()
    """Such as "Inkable" or "2-drop"."""
    is_land: bool | None = None
    colors_made: str = ""


class Identity(NamedTuple):
    """What a card is, in a game other than Magic whose cards we have a table of."""

    labels: tuple[str, ...]
    """Such as "Basic", "Inkable" or "Trap"."""
    in_doubt: frozenset[str]
    """The labels that it may or may not have."""
    names: tuple[str, ...]
    """Its name alone, and any passcode or printing."""


@dataclass(frozen=True)
class Card:
    """Every copy of one card in one zone: what the user typed, the card's facts, and what it does for mana."""

    # What the user typed. Card data fills in a blank `cost` or `mana`.
    name: str
    count: int
    zone: str = "main"
    """"main" (the library), "commander", "companion", "sideboard", "maybeboard" or "extra"."""
    tags: tuple[str, ...] = ()
    cost: str | None = None
    """Like "{1}{R}{G}". None for a plain land, a card with no mana cost, and an unknown card."""
    cost_is_typed: bool = False
    """Whether the user means to pay `cost` even though it is the printed one. Any other cost is always paid."""
    turn: int | None = None
    """The turn on which the user means to cast it, if not as soon as the lands allow."""
    judged: bool = True
    """False if the user has left it out of the deck's average. With a `turn` or a typed cost, it is always in."""
    mana: str = ""
    """What it does for mana in this deck, as MANA_CASTABLE's `produces`: "WU tapped", "rock 2: C", or nothing."""
    note: str = ""
    columns: Columns = field(default=Columns(), repr=False)

    printed: CardFacts | None = field(default=None, repr=False)
    """Its facts, if card data has them."""
    reading: Reading | None = field(default=None, repr=False)
    """What those facts come to beside the deck's other cards."""
    kind: Identity | None = field(default=None, repr=False)

    def __hash__(self) -> int:
        return hash((self.name, self.zone))

    @property
    def has_typed_mana(self) -> bool:
        """Whether `mana` is the user's. Our own words are Words."""
        return bool(self.mana) and not isinstance(self.mana, Words)

    @property
    def from_card_data(self) -> bool:
        """Whether card data says what it does for mana, so that this is worked out afresh when the deck changes."""
        if self.printed is None or self.has_typed_mana:
            return False
        return bool(self.printed.land) or not self.columns.is_land

    @property
    def words(self) -> str:
        """The card's `mana`, with nothing for a dash."""
        return "" if self.mana == NO_MANA else self.mana

    @property
    def source(self) -> Source | None:
        """The record of its `words`. Only those that a user typed are parsed, and if they cannot be, it has none."""
        if isinstance(self.mana, Words):
            return self.mana.source
        try:
            return read_source(self.words) if self.words else None
        except FormulaError:
            return None

    @property
    def land(self) -> bool | None:
        """Whether it is played as a land. None for a Magic card that nothing is known about."""
        if self.mana:
            return isinstance(self.source, Land)
        if self.printed and self.from_card_data:
            return bool(self.printed.land)
        if self.columns.is_land is None and self.cost:
            return False
        return self.columns.is_land

    @property
    def produces(self) -> str:
        """The colors that a land makes in this deck: "none", or letters from WUBRGC and S for snow."""
        if self.reading and self.from_card_data:
            return self.reading.produces
        if not self.land:
            return ""
        return spell_colors(self.source.colors if isinstance(self.source, Land) else ())

    @property
    def caveats(self) -> tuple[Caveat, ...]:
        """What the figures leave out or approximate."""
        return self.reading.caveats if self.reading and self.from_card_data else ()

    @property
    def caveat(self) -> str:
        """The `note` and then the `caveats`, for players to read."""
        phrases = [caveat.phrase for caveat in self.caveats if caveat.phrase not in self.note]
        return "; ".join(filter(None, [self.note, *phrases]))

    @property
    def types(self) -> tuple[str, ...]:
        """The card's types, such as ("Creature", "Artifact"). With no card data, they are those among its tags."""
        if self.printed:
            return tuple(self.printed.card_types)
        return tuple(tag for tag in (*self.tags, *self.columns.labels) if tag in CARD_TYPES)

    @property
    def traits(self) -> Traits:
        """The card's colors, types and subtypes, in lower case."""
        if not self.printed:
            return traits_of(self.cost or "", self.types)
        return _traits(self.printed)

    @property
    def least_mana(self) -> int:
        """The least mana that it can be played for, with no help from other cards."""
        ways = self.printed.other_costs if self.printed else ()
        if any(isinstance(way, Free) for way in ways):
            return 0
        costs = [self.cost or "", *(way.cost for way in ways if isinstance(way, Cheaper))]
        return min(parse_cost(cost).with_x_chosen.paid.mana for cost in costs)

    @property
    def cost_to_feed(self) -> Cost | None:
        """The cost at which it is cast for another card to count, as for affinity. None if it is not cheap."""
        facts = self.printed
        if not (self.cost and facts) or facts.extras or facts.needs_a_target:
            return None
        # A typed cost may be that of cycling or warp, which leaves nothing in play.
        other_ways = [parse_cost(way.cost).paid for way in facts.other_costs if isinstance(way, Cheaper)]
        is_another_way = parse_cost(self.cost).paid in other_ways
        cost = parse_cost((facts.cost or "") if is_another_way else self.cost).with_x_chosen.paid
        if facts.fed and self.cost == facts.cost and not facts.fed.feeding.exiles:
            return cost._replace(feeding=facts.fed.feeding)
        return cost if cost.mana <= _DEAREST_FEEDER else None

    def making(self, source: Source | None) -> "Card":
        """The card with this as its `mana`."""
        return replace(self, mana=Words(source) if source else "")

    @property
    def is_unknown(self) -> bool:
        """Whether the user has yet to say what it is, or what it makes."""
        if self.land:
            return not (self.mana or self.from_card_data)
        return self.land is None

    @property
    def labels(self) -> tuple[str, ...]:
        """What it answers to besides its name: its tags and types, and "land", "ramp" or "draw"."""
        labels = [*self.tags, *self.types]
        source = self.source
        if self.land:
            labels.append("land")
        if isinstance(source, Spell):
            labels.append("ramp" if source.ramps else "draw")
        return tuple(labels)

    @property
    def left_out(self) -> bool:
        """Whether none of what it does for mana is counted. Any other card with `caveats` is approximated."""
        source = self.source
        does_nothing = not source or (isinstance(source, Land) and not (source.at_most or source.searches))
        return bool(self.caveats) and does_nothing


@lru_cache(maxsize=4096)
def _traits(card: CardFacts) -> Traits:
    front = card.faces[0]
    special_traits = {
        FETCHLAND: card.land and any(not search.price.mana for search in card.land.searches),
        HUGE: parse_cost(card.cost or "").value >= _HUGE,
        TRINKET: "Artifact" in front.types and front.cost in ("{0}", "{1}"),
    }
    types = front.types - {"—"} | {trait for trait, holds in special_traits.items() if holds}
    return traits_of("" if card.is_devoid else card.cost or "", types)


@dataclass(frozen=True)
class Deck:
    """A decklist, with all that was inferred or not understood in `warnings`."""

    name: str
    game: str
    cards: tuple[Card, ...]
    warnings: tuple[str, ...] = ()
    format: str = ""
    """A key of `games.FORMATS`, such as "duel commander", where one is known. It has the rules of `game`."""
    online: bool = field(default=True, compare=False)
    """False if it came from a workbook that forbids looking cards up."""

    def played_as(self, name: str) -> "Deck":
        """The deck under the rules of this game or format."""
        return replace(self, game=games.game_of(name), format=name if name in games.FORMATS else "")

    def by_name(self) -> "Deck":
        """The deck with its cards sorted by name, so that ties are broken alike whatever the order of the list."""
        return replace(self, cards=tuple(sorted(self.cards, key=lambda card: (name_key(card.name), card.zone))))

    @property
    def library(self) -> tuple[Card, ...]:
        """The cards that are shuffled and drawn from."""
        return tuple(card for card in self.cards if card.zone == "main")

    @property
    def played(self) -> list[Card]:
        """The cards that a game starts with, so none from the sideboard or the maybeboard."""
        return [card for card in self.cards if card.zone in PLAYED and card.count]

    def share_seen(self, turn: int) -> float:
        """The part of the library that has been drawn by that turn, on the play."""
        return min(1, self.rules.seen_by(turn, on_the_play=True) / max(1, self.main))

    def usual_count(self, kinds: SpellKinds, turn: int) -> float:
        """How many cards of these kinds have been played before a spell of this turn, in the usual game.

        They are the lands, and the spells that can cost less than the turn, in the part of the library seen by then.
        """
        seen = self.share_seen(turn)
        early = (card for card in self.played if card.land or (card.cost and card.least_mana < turn))
        fitting = (card for card in early if any(kind <= card.traits for kind in kinds))
        return sum(card.count * (seen if card.zone == "main" else 1) for card in fitting)

    @property
    def main(self) -> int:
        """The size of the library."""
        return sum(card.count for card in self.library)

    @property
    def lands(self) -> int:
        """The number of lands in the library."""
        return sum(card.count for card in self.library if card.land)

    @property
    def copies_by_tag(self) -> Counter[str]:
        """The number of cards in the library that have each tag."""
        copies: Counter[str] = Counter()
        for card in self.library:
            copies.update(dict.fromkeys(card.tags, card.count))
        return copies

    @property
    def sideboard(self) -> int:
        """The size of the sideboard, of which a companion is part."""
        return sum(card.count for card in self.cards if card.zone in ("sideboard", "companion"))

    @property
    def commanders(self) -> int:
        """The number of commanders."""
        return sum(card.count for card in self.cards if card.zone == "commander")

    @property
    def is_drafted(self) -> bool:
        """Whether its library is too small for anything but a draft or a sealed deck."""
        return self.main < _SMALLEST_CONSTRUCTED

    @property
    def is_magic(self) -> bool:
        """Whether the cards have mana costs and lands."""
        return self.rules.is_magic

    @property
    def rules(self) -> games.Game:
        """The rules of its format, or else of its game."""
        return games.RULES[self.format or self.game]
