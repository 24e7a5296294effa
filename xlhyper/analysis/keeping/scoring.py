"""The score of a hand: the mana of the spells that it casts, each weighed by how early it comes.

A spell scores its mana times the turns that are left, its own among them. Say that a deck's spells cost 3 on average.
Its games then last 7 turns, so a two-drop on turn 2 scores 2 × 6, and a five-drop on turn 6 scores 5 × 2.
"""

from collections.abc import Iterable, Sequence
from math import ceil
from typing import NamedTuple

from xlhyper.analysis.chances.castability import refusing_slow_games
from xlhyper.analysis.judging.deck_colors import DeckColors
from xlhyper.analysis.judging.judge import first_turn
from xlhyper.analysis.judging.spells import library_of, row_of
from xlhyper.analysis.judging.wanted import Shortcut, Wanted
from xlhyper.analysis.pasted import Pasted
from xlhyper.lists.model import PLAYED, Card
from xlhyper.odds.mana.costs import Colors, Cost, Traits
from xlhyper.odds.mana.player import whole_games
from xlhyper.odds.mana.player.dealing.cheap_mana import cheap_cost
from xlhyper.odds.mana.player.dealing.deals import DealtCard, Role
from xlhyper.odds.mana.player.dealing.known_hands import KnownHand, Runs, deal_hands
from xlhyper.odds.mana.sources import Land
from xlhyper.odds.mana.spells import Ritual, Spell
from xlhyper.odds.mana.ways import NO_COLORS

_TURNS_PAST_THE_CURVE, _MOST_TURNS = 4, 9
_DEAREST_RAMP, _DEAREST_CANTRIP = 3, 2  # mana. A dearer one is a play in its own right
_MOST_WITH_A_DISCOUNT = 4  # mana
_FIRST_FREE_TURN = 2  # a free spell mostly answers an opponent's


class ScoredDeck:
    """A Magic deck, as its whole games are played. A card of its library is known by its slot."""

    def __init__(self, pasted: Pasted) -> None:
        self.deck = deck = pasted.deck.by_name()
        self.spells = [spell for spell in pasted.spells if spell.card.count and spell.card.zone in PLAYED]
        dealt = _dealt_cards(pasted, deck.played)
        self.cards = [card for card in deck.library for _ in range(card.count)]
        self.slots = [dealt[card] for card in self.cards]
        self.is_land = [isinstance(card.source, Land) for card in self.slots]
        self.costs = [_cost_of(card) for card in self.slots]
        self.colors = [NO_COLORS.union(*card.source.at_most) if card.source else NO_COLORS for card in self.slots]
        """The colors that each card can make or find."""
        self.is_cheap_mana = [bool(cheap_cost(card.source)) for card in self.slots]
        self.commanders = [dealt[card] for card in deck.played if card.zone == "commander"]
        self.worths = [card.role.worth for card in (*self.slots, *self.commanders) if card.role and card.role.worth]
        """The mana of each copy of each spell that scores."""
        self.mean_mana = sum(self.worths) / max(1, len(self.worths))
        self.turns = min(_MOST_TURNS, self.mean_mana + _TURNS_PAST_THE_CURVE)
        """How long its games last. The last turn may count only in part."""

    def colors_of(self, slots: Iterable[int]) -> Colors:
        return NO_COLORS.union(*[self.colors[slot] for slot in slots])

    def has_mana(self, hand: Sequence[int]) -> bool:
        """Whether a hand holds a land, or mana that needs none."""
        if any(self.is_land[slot] for slot in hand):
            return True
        costs = [self.costs[slot] for slot in hand if self.is_cheap_mana[slot]]
        return any(cost and not cost.mana for cost in costs)

    def play(self, hands: Sequence[KnownHand], games_each: int, on_the_play: bool) -> "HandsPlayed":
        """Play so many games from each of these hands."""
        runs = Runs(len(hands), games_each)
        deals = deal_hands(self.slots, self.commanders, hands, runs, self.deck.rules.drawless(on_the_play))
        with refusing_slow_games():
            turns = list(whole_games.playing(deals, ceil(self.turns)))
        scores = [0.0] * len(hands)
        for number, turn in enumerate(turns, 1):
            turns_left = self.turns + 1 - number
            by_hand = zip(*map(runs.sizes_of, turn.worth_cast), strict=True)
            for hand, mana in enumerate(map(sum, by_hand)):
                scores[hand] += turns_left * mana / games_each
        return HandsPlayed(scores, turns)


class HandsPlayed(NamedTuple):
    """Each hand's mean score, and the turns behind them."""

    scores: list[float]
    turns: list[whole_games.TurnPlayed]


def _cost_of(card: DealtCard) -> Cost | None:
    """The cost at which a card is cast or used, if it ever is."""
    source, role = card
    if role:
        return role.cost
    return source.cost if isinstance(source, Spell) and (source.ramps or source.draws) else None


def _dealt_cards(pasted: Pasted, cards: Sequence[Card]) -> dict[Card, DealtCard]:
    """What the player is to know of each card. Those that score have a role."""
    library = library_of(pasted.deck, (True,), ())._replace(rows=tuple(map(row_of, cards)))
    spells = {spell.card: spell for spell in pasted.spells}
    colors = DeckColors(pasted.deck)
    traits = library.traits_that_matter
    dealt = {}
    for card, (_, source) in zip(cards, library.kinds, strict=True):
        spell = spells.get(card)
        role = None
        if spell and _scores(spell):
            role = _role(spell, traits, first_turn(spell, pasted.deck, colors))
        if card.zone == "commander":
            role = (role or Role(frozenset()))._replace(is_commander=True)
            source = None if isinstance(source, Land) else source  # a land is not played from the command zone
        dealt[card] = DealtCard(source, role)
    return dealt


def _scores(spell: Wanted) -> bool:
    """Whether it is cast for its own sake. Cheap ramp, cantrips, rituals and land searches only bring other spells."""
    if not (spell.judged or spell.shortcut):
        return False
    source = spell.card.source
    if not isinstance(source, Spell) or spell.card.zone == "commander":
        return True
    if isinstance(source, Ritual):
        return False
    if source.ramps:
        return spell.mana > _DEAREST_RAMP and spell.shortcut is not Shortcut.FREE
    return spell.mana > _DEAREST_CANTRIP or "creature" in spell.card.traits


def _role(spell: Wanted, traits: Traits, soonest: int) -> Role:
    """The cost at which a spell is cast, and the mana that it counts for. Its cost keeps only these traits."""
    cost = spell.cost.only(traits)._replace(own_card="")
    worth = spell.mana
    if spell.shortcut is Shortcut.FREE:
        return Role(frozenset(), Cost(0), _FIRST_FREE_TURN, worth=1)
    if spell.shortcut is Shortcut.DISCOUNT:
        cost = cost.less(max(0, cost.mana - _MOST_WITH_A_DISCOUNT))
        worth = cost.mana
    return Role(frozenset(), cost, soonest, worth=max(1, worth))
