"""What each spell costs in this deck, when it is wanted, and whether it counts towards the deck's average."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from xlhyper.cards.facts import ANY, Cheaper, Domain, Fed, Free, OtherCost
from xlhyper.cards.names import front_face
from xlhyper.lists.model import PLAYED, Card, Deck
from xlhyper.odds.mana.costs import COLOR_NAMES, Colors, Cost, PrintedCost, parse_cost, spelled
from xlhyper.odds.mana.library import Question
from xlhyper.odds.mana.sources import NO_COLORS, Face, Land

SET_UP = 2  # the first turn for a spell that needs another card first
TOO_DEAR, ENOUGH_WAYS_IN = 7, 4  # a spell of so much mana is not cast, in a deck with so many other ways to get it in


@dataclass(frozen=True)
class Wanted:
    """A card with a cost, as this deck casts it."""

    card: Card
    written: PrintedCost
    turn: int
    why: str = ""
    """In a few words, unless it is simply cast for its cost on curve."""
    judged: bool = True
    is_cast: bool = True
    """False for cycling and the like, which mana for spells of its kind cannot pay."""
    needs_set_up: bool = False
    """So it has no such cost a turn early."""
    splashed: bool = False
    """The turn was put later for that reason."""
    lacks: Colors = NO_COLORS
    """The colors that it needs, and that no land makes."""

    @property
    def cost(self) -> Cost:
        return self.written.paid._replace(traits=self.card.traits if self.is_cast else frozenset())

    @property
    def question(self) -> Question:
        return self.cost, self.turn

    @property
    def copies(self) -> int:
        """Those that the measure counts."""
        return self.card.count if self.judged and self.card.zone in PLAYED else 0

    @property
    def reason(self) -> str:
        return self.why if self.judged else f"not judged: {self.why}"

    def on_turn(self, turn: int | None) -> "Wanted":
        return replace(self, turn=turn) if turn else self


def judge(deck: Deck) -> list[Wanted]:
    """Every card with a cost, in the deck's order. What the user has typed wins."""
    made = _colors_made(deck.played), _colors_made(card for card in deck.played if card.land is not False)
    return [_as_typed(card, deck, *made) for card in deck.cards if card.cost]


def first_turn(spell: Wanted, deck: Deck) -> int:
    """On which it can be had for its cost, with mana enough. A later turn that is typed or inferred is only a wish."""
    facts = spell.card.printed
    if not (facts and facts.cost):
        return 1
    written = parse_cost(facts.cost)
    own = _in_this_deck(Wanted(spell.card, written, written.paid.on_curve), deck)
    must_wait = (own.needs_set_up or facts.needs_a_target) and own.cost.mana == spell.cost.mana
    return min(own.turn, spell.turn) if must_wait else 1


def _as_typed(card: Card, deck: Deck, made: Colors, by_lands: Colors) -> Wanted:
    written = parse_cost(card.cost or "")
    printed = Wanted(card, written, written.paid.on_curve)
    is_typed = card.cost_is_typed or (card.printed and card.cost != card.printed.cost)
    if not card.judged:
        return replace(printed, why="your choice", judged=False)
    spell = replace(printed, why="the cost that you typed") if is_typed else _in_this_deck(printed, deck)
    if card.turn:
        why = "; ".join(filter(None, (spell.why * spell.judged, "the turn that you typed")))
        spell = replace(spell, turn=card.turn, why=why, judged=True, needs_set_up=False)
    elif not is_typed and spell.judged:
        if way_in := _way_in(spell, deck):
            return replace(printed, why=f"put into play by {front_face(way_in.name)}", judged=False)
        if lacking := _unpayable(spell.cost, made):
            why = f"nothing makes {color_words(lacking)} mana"
            return replace(printed, why=why, judged=False, lacks=_unpayable(spell.cost, by_lands))
    return replace(spell, lacks=_unpayable(spell.cost, by_lands)) if spell.judged else spell


def _in_this_deck(printed: Wanted, deck: Deck) -> Wanted:
    facts = printed.card.printed
    if not facts:
        return printed
    if free := next((way for way in facts.other_costs if isinstance(way, Free)), None):
        return replace(printed, why=free.how, judged=False)
    ways = [spell for way in facts.other_costs if (spell := _by(way, printed, deck))]
    # The soonest. A discount that cannot be estimated matters only where there is no other way.
    spell = min(ways, key=lambda way: (not way.judged, way.turn, way.cost.mana), default=printed)
    if spell.judged and facts.needs_a_target and spell.turn < SET_UP:
        return replace(spell, turn=SET_UP, why="it needs a target")
    return spell


def _by(way: OtherCost, printed: Wanted, deck: Deck) -> Wanted | None:
    """None if that way saves nothing in this deck."""
    generic = printed.cost.generic
    if isinstance(way, Cheaper):
        cost = parse_cost(way.cost)
        turn = max(cost.paid.on_curve, SET_UP * way.needs_a_turn)
        return replace(
            printed, written=cost, turn=turn, why=way.how, is_cast=way.is_cast, needs_set_up=way.needs_a_turn
        )
    if isinstance(way, Domain):
        types = NO_COLORS.union(*(face.types for card in deck.library for face in _faces(card)))
        return _discounted(printed, way.each * len(types), SET_UP, f"domain, with {len(types)} land types")
    if isinstance(way, Fed):
        for turn in range(SET_UP, printed.turn):
            less = min(generic, way.each * round(deck.usual_count(way.kinds, turn)))
            if printed.cost.mana - less <= turn:
                return _discounted(printed, less, turn, f"{way.how}, usually {less} less")
        return None
    return replace(printed, why="its discount cannot be estimated", judged=False) if generic else None


def _discounted(printed: Wanted, less: int, earliest: int, why: str) -> Wanted | None:
    cost = printed.written.less(less)
    turn = max(earliest, cost.paid.on_curve)
    return replace(printed, written=cost, turn=turn, why=why, needs_set_up=True) if less else None


def _way_in(spell: Wanted, deck: Deck) -> Card | None:
    """The most played of the cards that put it into play for less, if the deck counts on those."""
    if spell.cost.mana < TOO_DEAR or spell.card.zone == "commander":
        return None
    traits = spell.card.traits
    cheaper = (card for card in deck.played if card.cost and card.least_mana < spell.cost.mana)
    ways = [card for card in cheaper if card.printed and any(kind <= traits for kind in card.printed.puts_into_play)]
    return max(ways, key=lambda card: card.count) if sum(card.count for card in ways) >= ENOUGH_WAYS_IN else None


def _faces(card: Card) -> tuple[Face, ...]:
    return card.source.faces if card.count and isinstance(card.source, Land) else ()


def _colors_made(cards: Iterable[Card]) -> Colors:
    """A card that is not known may make any."""
    made = (
        ANY | {"C", "S"} if card.is_unknown else NO_COLORS.union(*card.source.at_most) if card.source else ()
        for card in cards
    )
    return NO_COLORS.union(*made)


def _unpayable(cost: Cost, made: Colors) -> Colors:
    return NO_COLORS.union(*(symbol for symbol in cost.symbols if not symbol & made))


def color_words(letters: Colors) -> str:
    names = {**COLOR_NAMES, "C": "colorless", "S": "snow"}
    return " or ".join(map(names.__getitem__, spelled(letters)))
