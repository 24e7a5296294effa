"""Which cards go to the bottom after a mulligan, by the rules of thumb that players use."""

from collections.abc import Sequence

from xlhyper.analysis.keeping.scoring import ScoredDeck
from xlhyper.odds.mana.costs import Colors
from xlhyper.odds.mana.player.dealing.known_hands import KnownHand
from xlhyper.odds.mana.sources import Land
from xlhyper.odds.mana.spells import Spell

_ENOUGH_LANDS = 3
# A deck whose spells cost less than this on average makes do with a land fewer: always, and in a small hand.
_VERY_CHEAP, _CHEAP = 1.8, 2.8
_SMALL_HAND = 5
_RAMP_FOR_A_LAND = 2


def bottomed(deck: ScoredDeck, dealt: Sequence[int], cards_kept: int) -> KnownHand:
    """The hand that is kept of these slots. Their order has no say."""
    kept = sorted(dealt)
    put_back = []
    while len(kept) > cards_kept:
        lands = [slot for slot in kept if deck.is_land[slot]]
        spells = [slot for slot in kept if not deck.is_land[slot]]
        if not spells or _has_a_land_to_spare(deck, lands, spells, cards_kept):
            worst = _worst_land(deck, lands, spells)
        else:
            worst = _worst_spell(deck, lands, spells)
        kept.remove(worst)
        put_back.append(worst)
    return KnownHand(tuple(kept), tuple(put_back))


def _has_a_land_to_spare(deck: ScoredDeck, lands: list[int], spells: list[int], cards_kept: int) -> bool:
    """Whether a hand has more lands than it needs: three, or two with cheap spells or ramp."""
    is_lean = deck.mean_mana < (_CHEAP if cards_kept <= _SMALL_HAND else _VERY_CHEAP)
    cheap_mana = [deck.slots[slot].source for slot in spells if deck.is_cheap_mana[slot]]
    cheap_ramp = [source for source in cheap_mana if isinstance(source, Spell) and source.ramps]
    enough = _ENOUGH_LANDS - 1 if is_lean or len(cheap_ramp) >= _RAMP_FOR_A_LAND else _ENOUGH_LANDS
    return len(lands) > enough


def _worst_land(deck: ScoredDeck, lands: list[int], spells: list[int]) -> int:
    """The land to put back: the one that the hand's spells miss least.

    Next comes one whose colors the others make, and then a tapped one.
    """
    costs = [deck.costs[slot] for slot in spells]
    symbols = [cost.firm_symbols for cost in costs if cost and cost.symbols]

    def loss(slot: int) -> tuple[int, ...]:
        land = deck.slots[slot].source
        assert isinstance(land, Land)
        others = [deck.colors[other] for other in lands if other != slot]
        unpaid = sum(_unpaid(each, others) for each in symbols)
        own_colors = deck.colors[slot].difference("CS", *others)
        return unpaid, len(own_colors), land.faces[0].most, not land.is_slow, len(deck.colors[slot])

    return min(lands, key=loss)


def _unpaid(symbols: Sequence[Colors], lands: Sequence[Colors]) -> int:
    """Roughly how many of a cost's symbols these lands lack. Each color is taken alone."""
    unpaid = 0
    for symbol in set(symbols):
        sources = len([colors for colors in lands if colors & symbol])
        unpaid += max(0, symbols.count(symbol) - sources)
    return unpaid


def _worst_spell(deck: ScoredDeck, lands: list[int], spells: list[int]) -> int:
    """The spell to put back: the dearest, and first of those that the hand lacks a color for.

    A land-light hand keeps its cheap mana.
    """
    made = deck.colors_of([*lands, *spells])

    def badness(slot: int) -> tuple[int, ...]:
        source, role = deck.slots[slot]
        cost = deck.costs[slot]
        if not cost:
            return (2,)  # it is never cast
        finds_mana = deck.is_cheap_mana[slot] or (isinstance(source, Spell) and source.draws)
        is_spared = len(lands) < _ENOUGH_LANDS and finds_mana
        lacks_a_color = not all(symbol & made for symbol in cost.firm_symbols)
        mana = role.worth if role else cost.mana
        return not is_spared, lacks_a_color, mana, len(cost.symbols)

    return max(spells, key=badness)
