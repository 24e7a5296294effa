"""What each spell costs in this deck, when it is wanted, and whether it counts towards the deck's average."""

from dataclasses import replace

from xlhyper.analysis.judging.deck_colors import DeckColors, color_words, may_go_uncast
from xlhyper.analysis.judging.wanted import Shortcut, Wanted
from xlhyper.analysis.judging.ways_to_cast import at_cost, in_this_deck
from xlhyper.cards.names import front_face
from xlhyper.lists.model import PLAYED, Card, Deck
from xlhyper.odds.mana.costs import parse_cost

TOO_DEAR = 7  # a spell of so much mana is put into play, and not cast,
ENOUGH_WAYS_IN = 4  # in a deck with so many cards that can do that


def judge(deck: Deck) -> list[Wanted]:
    """Every card with a cost, in the deck's order. What the user has typed wins."""
    colors = DeckColors(deck)
    spells = [_as_typed(card, deck, colors) for card in deck.cards if card.cost]
    uncastable = {spell for spell in spells if colors.nothing_makes(spell.cost)}
    # A few such cards are there for another use, as Sneaky Snacker is. More mean that the lands are wrong.
    are_few = may_go_uncast(sum(spell.copies for spell in uncastable), deck)
    return [_uncastable(spell, colors, are_few) if spell in uncastable else spell for spell in spells]


def first_turn(spell: Wanted, deck: Deck, colors: DeckColors) -> int:
    """The first turn on which a spell can be had for its cost, given mana enough.

    A later turn that is typed or inferred is only a wish.
    """
    facts = spell.card.printed
    if not (facts and facts.cost):
        return 1
    own = in_this_deck(at_cost(spell.card, parse_cost(facts.cost)), deck, colors)
    must_wait = (own.needs_set_up or facts.needs_a_target) and own.cost.mana == spell.cost.mana
    return min(own.turn, spell.turn) if must_wait else 1


def _cost_is_typed(card: Card) -> bool:
    return bool(card.cost_is_typed or (card.printed and card.cost != card.printed.cost))


def _as_typed(card: Card, deck: Deck, colors: DeckColors) -> Wanted:
    """A card as the deck casts it, with any cost, turn or choice not to judge it that the user has typed."""
    printed = at_cost(card, parse_cost(card.cost or ""))
    if not card.judged:
        return replace(printed, why="your choice", judged=False)
    is_typed = _cost_is_typed(card)
    spell = replace(printed, why="the cost that you typed") if is_typed else in_this_deck(printed, deck, colors)
    if card.turn:
        why = f"{spell.why}; the turn that you typed" if spell.judged and spell.why else "the turn that you typed"
        spell = replace(spell, turn=card.turn, why=why, judged=True, needs_set_up=False, shortcut=None)
    elif not is_typed and spell.judged:
        way_in = _way_in(spell, deck)
        if way_in:
            why = f"put into play by {front_face(way_in.name)}"
            return replace(printed, why=why, judged=False, shortcut=Shortcut.PUT_INTO_PLAY)
        spell = _after_its_oathbreaker(spell, deck)
    return replace(spell, lacks=colors.no_land_makes(spell.cost)) if spell.judged else spell


def _uncastable(spell: Wanted, colors: DeckColors, are_few: bool) -> Wanted:
    """A spell that needs a color which nothing in the deck makes. It counts, at 0, unless such spells are few."""
    card = spell.card
    if not spell.judged or card.turn or _cost_is_typed(card):
        return spell
    has_another_use = card.zone not in PLAYED or (are_few and card.zone == "main")
    if not has_another_use:
        return spell
    return replace(spell, why=f"nothing makes {color_words(colors.nothing_makes(spell.cost))} mana", judged=False)


def _after_its_oathbreaker(spell: Wanted, deck: Deck) -> Wanted:
    """Put a signature spell a turn after its planeswalker, which must be in play for it."""
    if spell.card.zone != "commander" or not spell.card.traits & {"instant", "sorcery"}:
        return spell
    walkers = [card.least_mana for card in deck.played if card.zone == "commander" and "planeswalker" in card.traits]
    if not walkers or spell.turn > min(walkers):
        return spell
    return replace(spell, turn=min(walkers) + 1, why="it needs your oathbreaker", needs_set_up=True)


def _way_in(spell: Wanted, deck: Deck) -> Card | None:
    """The most played of the cards that put it into play for less, if the deck counts on those."""
    if spell.cost.mana < TOO_DEAR or spell.feeding or spell.card.zone == "commander":
        return None
    traits = spell.card.traits
    cheaper = (card for card in deck.played if card.cost and card.least_mana < spell.cost.mana)
    ways = [card for card in cheaper if card.printed and any(kind <= traits for kind in card.printed.puts_into_play)]
    if sum(card.count for card in ways) < ENOUGH_WAYS_IN:
        return None
    return min(ways, key=lambda card: (-card.count, card.name))
