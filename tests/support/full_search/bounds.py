"""A quick way to tell that no line pays a cost: not even with every card that the game sees in play, at its best."""

from tests.support.full_search.table import NOTHING
from xlhyper.odds.mana.sources import Land
from xlhyper.odds.mana.spells import Spell

_COUNTLESS = 99  # mana


def within_reach(seen, deck):
    """These cards, and those of the deck that they could find."""
    lands = [card for card in deck if isinstance(card, Land)]
    found = [land for card in seen for sought, colors in card.searches for land in sought.among(lands, colors)]
    if any(isinstance(card, Land) and card.faces[0].saga for card in (*seen, *found)):
        trinkets = [card for card in deck if isinstance(card, Spell) and "trinket" in card.cost.traits]
        found += trinkets + (lands if any(card.searches for card in trinkets) else [])
    return [*seen, *found]


def may_pay(cost, seen, deck):
    """False only if the game surely cannot."""
    met = within_reach(seen, deck)
    faces = [face for card in met if isinstance(card, Land) for face in card.faces]
    helps = [*(face.helps for face in faces), *(card.step.helps for card in met if isinstance(card, Spell))]
    colors = NOTHING.union(
        *(mana for card in met for mana in card.at_most), *(given.colors for given in helps if given)
    )
    if not all(symbol & colors for symbol in cost.firm_symbols):
        return False
    if any(face.saga or face.bounce for face in faces):
        return True
    has_any_land = any(face.spreads for face in faces) or any(given and given.colors for given in helps)
    discount = cost.feeding.each * len(seen) if cost.feeding else 0
    return discount + sum(_most(card, deck, met, has_any_land) for card in seen) >= cost.mana


def _most(card, deck, met, has_any_land):
    """No less than a card can add to one turn."""
    if any(way.each for way in card.ways):
        return _COUNTLESS
    if isinstance(card, Land):
        own = max(_of_a_face(face, met, has_any_land) for face in card.faces)
        finds = max(len(face.search.finds) if face.search else bool(face.fetches) for face in card.faces)
    else:
        step = card.step
        own = len(step.now or step.later) + sum(max(way.gain for way in each.ways) for each in step.reserves)
        finds = len((step.leaves or card).step.finds)
    found = [
        _most(land._replace(faces=tuple(face._replace(search=None) for face in land.faces)), deck, met, has_any_land)
        for land in within_reach([card], deck)[1:]
    ]
    return max(own, finds * max(found, default=1)) if isinstance(card, Land) else own + finds * max(found, default=1)


def _of_a_face(face, met, has_any_land):
    signs = NOTHING.union(*(side.signs for card in met if isinstance(card, Land) for side in card.faces))
    ways = [way for way in face.ways if way.borrowed or all(needed & signs for needed in way.beside)]
    discount = len(face.discount.mana) if face.discount else 0
    return discount + max([has_any_land, len(face.mana), *(way.gain for way in ways)])
