"""Of all the ways to cast a card, the one that a deck would use."""

from collections.abc import Iterator
from dataclasses import replace

from xlhyper.analysis.judging.deck_colors import DeckColors, color_words
from xlhyper.analysis.judging.wanted import Shortcut, Wanted
from xlhyper.cards.facts import CardFacts, Cheaper, Domain, Extra, Fed, Free, OtherCost
from xlhyper.lists.model import Card, Deck
from xlhyper.notation.loose_mana import tidy_cost
from xlhyper.odds.mana.costs import FETCHLAND, IDLE, Feeding, PrintedCost, parse_cost
from xlhyper.odds.mana.sources import Face, Land
from xlhyper.odds.mana.ways import NO_COLORS

SET_UP = 2  # the first turn for a spell that needs another card first

_LONGEST_WAIT = 4  # turns, for the cards that a spell needs. By then the mana that stands in for them is there
_TWO_HALVES = ("split", "adventure", "modal_dfc")  # the layouts whose second face can be cast from the hand


def at_cost(card: Card, cost: PrintedCost, why: str = "") -> Wanted:
    """The card on curve for this cost, with a value chosen for any X."""
    whole = cost.with_x_chosen
    for_x = whole.paid.mana - cost.paid.mana
    if for_x:
        why = f"{why}; {for_x} mana for X" if why else f"{for_x} mana for X"
    return Wanted(card, whole, whole.paid.on_curve, why)


def in_this_deck(printed: Wanted, deck: Deck, colors: DeckColors) -> Wanted:
    """The soonest way to cast it that the deck's lands serve."""
    facts = printed.card.printed
    if not facts:
        return printed
    free = next((way for way in facts.other_costs if isinstance(way, Free)), None)
    if free:
        return replace(printed, why=free.how, judged=False, shortcut=Shortcut.FREE)
    in_full = _fed(_with_extras(printed, facts, deck), facts.fed, deck)
    other_ways = [_cast_by(way, in_full, deck) for way in facts.other_costs]
    cheaper = sorted(filter(None, other_ways), key=_soonest)
    spell = _best_served([*cheaper, in_full, *_other_halves(printed.card, facts)], colors)
    if spell.judged and _is_for_its_missing_half(spell, facts, colors):
        return replace(printed, why="your lands suit its other half, which the card data lacks", judged=False)
    # Where no land makes the color of {2/W}, it takes two mana.
    unmade = [symbol for symbol in spell.cost.or_two if not colors.sources(symbol)]
    if spell.judged and unmade:
        return replace(
            spell,
            turn=spell.turn + len(unmade),
            why=f"two mana for each {color_words(NO_COLORS.union(*unmade))} symbol",
        )
    if spell.judged and facts.needs_a_target and spell.turn < SET_UP:
        return replace(spell, turn=SET_UP, why="it needs a target")
    return spell


def _fed(spell: Wanted, fed: Fed | None, deck: Deck) -> Wanted:
    """The spell with the discount that this deck's other cards give it. Its turn is still that of its whole cost."""
    if not (fed and spell.cost.generic and any(_feeds(card, fed.feeding) for card in deck.library if card.count)):
        return spell
    why = f"made cheaper by {fed.how}"
    if spell.why not in ("", fed.how):
        why = f"{spell.why}; {why}"
    return replace(spell, feeding=fed.feeding, why=why)


def _feeds(card: Card, feeding: Feeding) -> bool:
    """Whether playing this card can make the spell cheaper."""
    if isinstance(card.source, Land):
        fills_the_graveyard = card.source.fetches and FETCHLAND in feeding.signs
        return fills_the_graveyard or any(feeding.signs & face.signs for face in card.source.faces)
    idle = {sign for kind, sign in IDLE.items() if kind in card.traits}
    return bool(feeding.signs & (card.traits | idle)) and bool(card.source or card.cost_to_feed)


def _soonest(way: Wanted) -> tuple[bool, int, int, int]:
    """A sort key for the ways to cast a card. A discount that cannot be estimated comes after every other way."""
    return not way.judged, way.turn, way.cost.mana, len(way.cost.symbols)


def _best_served(ways: list[Wanted], colors: DeckColors) -> Wanted:
    """The first way that the lands serve well, or else the first that they can pay for at all."""
    served = (way for way in ways if colors.serve(way.cost.symbols))
    payable = (way for way in ways if not colors.no_land_makes(way.cost))
    return next(served, None) or next(payable, ways[0])


def _other_halves(card: Card, facts: CardFacts) -> Iterator[Wanted]:
    """The card as each of its halves that can be cast from the hand for another cost."""
    if facts.layout not in _TWO_HALVES:
        return
    for half in facts.faces:
        cost = tidy_cost(half.cost)
        if cost and cost != facts.cost:
            spell = at_cost(card, parse_cost(cost), f"as {half.name}")
            # The card's traits are its front's, so mana for spells of that kind must not pay for this.
            yield replace(spell, is_cast=half is facts.faces[0])


def _is_for_its_missing_half(spell: Wanted, facts: CardFacts, colors: DeckColors) -> bool:
    """Whether the lands suit a half that the card data lacks. The card's color identity gives its colors away."""
    if not facts.lacks_a_face or colors.serve(spell.cost.symbols):
        return False
    other_colors = frozenset(facts.identity).difference(*spell.cost.symbols)
    if colors.no_land_makes(spell.cost):
        return bool(colors.sources(other_colors))
    return colors.serve([other_colors])


def _with_extras(printed: Wanted, facts: CardFacts, deck: Deck) -> Wanted:
    """The spell at its cheapest whole cost that this deck can pay."""
    ways = filter(None, (_with_extra(extra, printed, deck) for extra in facts.extras))
    return min(ways, key=_soonest, default=printed)


def _with_extra(extra: Extra, printed: Wanted, deck: Deck) -> Wanted | None:
    """The spell with this extra paid, or None if the deck does not usually have the cards for it."""
    if extra.mana:
        whole = at_cost(printed.card, printed.written.plus(parse_cost(extra.mana)), extra.how)
        return whole if whole.cost != printed.cost else printed
    soonest = printed.turn if extra.from_hand else max(printed.turn, SET_UP)
    if not extra.company:
        return printed if soonest == printed.turn else replace(printed, turn=soonest, why=extra.how, needs_set_up=True)
    for turn in range(soonest, soonest + _LONGEST_WAIT + 1):
        if _usually_there(extra, printed.card, deck, turn) >= extra.company.cards:
            return replace(printed, turn=turn, why=extra.how, needs_set_up=True)
    return None


def _usually_there(extra: Extra, card: Card, deck: Deck, turn: int) -> float:
    """How many of the cards that an extra takes are at hand on that turn. The spell itself is not one of them."""
    assert extra.company
    kinds = extra.company.kinds
    if not extra.from_hand:
        return deck.usual_count(kinds, turn)
    fitting = [other for other in deck.library if any(kind <= other.traits for kind in kinds)]
    copies = sum(other.count for other in fitting)
    return (copies - 1 if card in fitting else copies) * deck.share_seen(turn)


def _cast_by(way: OtherCost, in_full: Wanted, deck: Deck) -> Wanted | None:
    """The spell as it is cast in this other way, or None if that saves nothing in this deck."""
    if isinstance(way, Cheaper):
        spell = at_cost(in_full.card, parse_cost(way.cost), way.how)
        turn = max(spell.turn, SET_UP) if way.needs_a_turn else spell.turn
        return replace(spell, turn=turn, is_cast=way.is_cast, needs_set_up=way.needs_a_turn)
    if isinstance(way, Domain):
        return _with_domain(in_full, way, deck)
    if isinstance(way, Fed):  # `in_full` has that discount already
        return None
    # A discount on X alone only makes X larger.
    is_on_its_fixed_cost = parse_cost(in_full.card.cost or "").paid.generic > 0
    if not is_on_its_fixed_cost:
        return None
    return replace(in_full, why="its discount cannot be estimated", judged=False, shortcut=Shortcut.DISCOUNT)


def _with_domain(in_full: Wanted, domain: Domain, deck: Deck) -> Wanted | None:
    """The spell with a discount for each land type of the deck, or None if it has none."""
    types = NO_COLORS.union(*(face.types for card in deck.library for face in _faces(card)))
    less = domain.each * len(types)
    if not less:
        return None
    cost = in_full.written.less(less)
    turn = max(SET_UP, cost.paid.on_curve)
    return replace(in_full, written=cost, turn=turn, why=f"domain, with {len(types)} land types", needs_set_up=True)


def _faces(card: Card) -> tuple[Face, ...]:
    return card.source.faces if card.count and isinstance(card.source, Land) else ()
