"""Goals that are played out: those that cast spells, and those to which a list's card draw matters."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from xlhyper.analysis.judging.deck_colors import DeckColors
from xlhyper.analysis.judging.judge import first_turn
from xlhyper.analysis.judging.spells import library_of, row_of, too_few_others
from xlhyper.analysis.labels import ListLabels
from xlhyper.analysis.unknown import check_known
from xlhyper.cards.names import name_key
from xlhyper.lists.model import Card, Deck
from xlhyper.notation import checks, queries
from xlhyper.notation.errors import NUM, FormulaError
from xlhyper.notation.labels import LabelledDeck, Named
from xlhyper.odds import work
from xlhyper.odds.conditions import Condition, Has, labels_in, tests_in
from xlhyper.odds.games import LAND, Going, KeepRule
from xlhyper.odds.mana.figures import Figure, over_seats, share_of
from xlhyper.odds.mana.library import Library
from xlhyper.odds.mana.player import goals
from xlhyper.odds.mana.player.dealing.deals import Deals, DealtCard, Role, deal
from xlhyper.odds.mana.player.dealing.piles import in_the_same_slots
from xlhyper.odds.mana.player.games import BATCH, EVERY_GAME, Games
from xlhyper.odds.mana.sources import Land
from xlhyper.odds.mana.spells import PlainCard, Spell

LAST_TURN = 15
MOST_CASTS = 12
TOO_MUCH_WORK = "this goal would take too long to play out; ask about an earlier turn, or about fewer labels"

# The shares of the library that must cost as much as a turn, for a curve to start on that turn and to go on to it.
_TO_START = 6 / 60
_TO_GO_ON = 4 / 60

_CURVE_TURNS = 3
_BLANK = DealtCard(None)


class PlayedGoal(NamedTuple):
    """A goal, and the cards to play it with. A card's place in `slots` is fixed, so two lists can share their deals."""

    rules: Library
    """The game, the seats and the mulligans, as a library with no cards."""
    slots: tuple[DealtCard, ...]
    given: tuple[DealtCard, ...]
    """The commanders that are to be cast, and the hand if it is known."""
    condition: Condition

    def deals(self, on_the_play: bool, games: Games = EVERY_GAME) -> Deals:
        """The games to play from one seat."""
        return deal(self.rules._replace(going=(on_the_play,)), self.slots, self.given, games=games)


def finds_cards(deck: Deck) -> bool:
    """Whether a Magic list has card draw or land searches, so that a game sees more cards than its turns draw."""
    spells = [card.source for card in deck.library if card.count and isinstance(card.source, Spell)]
    return deck.is_magic and any(spell.draws or _finds_lands(spell) for spell in spells)


def _finds_lands(spell: Spell) -> bool:
    """Whether a spell searches for lands, or the ability that it leaves in play does."""
    searcher = spell.step.leaves or spell
    return bool(searcher.step.finds)


def chances(
    labels: ListLabels,
    goal: str,
    turns: Sequence[int],
    going: Going,
    keep: KeepRule | None,
    *,
    unchanged: ListLabels | None = None,
    hand: Sequence[Card] = (),
) -> list[Figure]:
    """The chance of a goal by each of these turns, which are in order.

    The library has the size and the deals of the `unchanged` list.
    """
    played = read(labels, goal, turns[0], going, keep, unchanged=unchanged, hand=tuple(hand))
    # Where every test has its BY TURN, later turns change nothing.
    tests = list(tests_in(played.condition))
    last_turns = [max(_due_by(test, turn) for test in tests) for turn in turns]
    if last_turns[-1] > LAST_TURN:
        raise FormulaError(NUM, f"a goal that is played out goes up to turn {LAST_TURN}, not {last_turns[-1]}")
    checks.draws_by_turn((unchanged or labels).deck.main, last_turns[-1], going, labels.deck.rules)
    figures = _chances(played, tuple(dict.fromkeys(last_turns)))
    if figures is None:
        raise FormulaError(NUM, TOO_MUCH_WORK)
    return [figures[last] for last in last_turns]


def _due_by(test: Has, turn: int) -> int:
    """A test's own BY TURN, or else the turn that is asked about."""
    return turn if test.among is None else test.among.stop


@lru_cache(maxsize=256)
def _chances(played: PlayedGoal, turns: tuple[int, ...]) -> dict[int, Figure] | None:
    """The chance by each turn, or None if that is too much work. So a refusal is kept for the next cell too."""
    try:
        with work.apart(most=work.MOST_PLAYED):
            by_seat = [goals.meeting(played.deals(seat), played.condition, turns) for seat in played.rules.seats]
    except work.TooMuchWork:
        return None
    figures = {}
    for turn, *won in zip(turns, *by_seat, strict=True):
        figures[turn] = over_seats(share_of(games.bit_count(), BATCH) for games in won)
    return figures


@lru_cache(maxsize=16)
def read(
    labels: ListLabels,
    goal: str,
    turn: int,
    going: Going,
    keep: KeepRule | None,
    *,
    unchanged: ListLabels | None = None,
    hand: tuple[Card, ...] = (),
) -> PlayedGoal:
    """A goal as the player takes it."""
    deck = labels.deck
    before = (unchanged or labels).deck
    if queries.casts(goal):
        check_known(deck.played)
    if keep != ():
        labels.check(LAND)
    checks.opening_hand(before.main, deck.rules)
    checks.fits("the number of cards in hand", len(hand), deck.rules.hand_size, "an opening hand")
    condition = _condition(labels, labels.respelled(goal), turn)
    rules = library_of(deck, going, keep)
    cards = _dealt_cards(labels, condition, rules)
    commanders = [dealt for card, dealt in cards.items() if card.zone == "commander" and dealt.role and dealt.role.cost]
    if hand:  # it is given, so none is dealt
        rules = rules._replace(game=rules.game._replace(hand_size=0), keep=())
    slots = _slots(before, deck, {card.name: cards[card] for card in deck.library}, hand)
    in_hand = [cards[card] for card in hand]
    return PlayedGoal(rules._replace(rows=()), slots, (*commanders, *in_hand), condition)


def _slots(before: Deck, deck: Deck, cards: dict[str, DealtCard], hand: Sequence[Card]) -> tuple[DealtCard, ...]:
    """The library without the hand. It has the size that it had `before` any changes, and few cards move."""
    old = _names_left(before, hand)
    new = _names_left(deck, hand)
    too_many = max(0, len(new) - len(old))
    spare = [name for name in new if not cards[name].role and isinstance(cards[name].source, PlainCard | None)]
    if too_many > len(spare):
        raise too_few_others(before.main)
    for name in spare[:too_many]:
        new.remove(name)
    new += [""] * (len(old) - len(new))
    return tuple(cards.get(name, _BLANK) for name in in_the_same_slots(old, new))


def _names_left(deck: Deck, hand: Sequence[Card]) -> list[str]:
    """A name for each card of the library, once the hand is out of it."""
    names = sorted((card.name for card in deck.library for _ in range(card.count)), key=name_key)
    for card in hand:
        names.remove(card.name if card.name in names else names[-1])
    return names


def _listed(deck: Deck) -> list[Card]:
    """The cards that a goal can ask for: the library, and the commanders."""
    return [*deck.library, *(card for card in deck.played if card.zone == "commander")]


def _condition(labels: ListLabels, goal: str, turn: int) -> Condition:
    """The goal's condition, once its labels have been checked against the list."""
    deck = labels.deck
    tests = list(tests_in(queries.casting_goal(goal, turn)))
    if len([test for test in tests if test.cast]) > MOST_CASTS:
        raise FormulaError(NUM, f"a goal may have up to {MOST_CASTS} CASTs")
    asked = queries.labels_asked(goal, deck.rules)
    for label in asked:
        labels.check(label)
    for test in tests:
        check = labels.check_cast if test.cast else labels.check_drawn
        for label, _ in test.slots:
            check(label)
    return queries.casting_goal(goal, turn, _labelled(labels, asked))


def _labelled(labels: ListLabels, asked: Sequence[str]) -> LabelledDeck:
    """A row for each listed card, and a last with no copies, so that a label which no card has is no slip."""
    deck = labels.deck
    named = [[Named(card.name, labels.of[card])] for card in _listed(deck)]
    named.append([Named("none", frozenset(asked))])
    copies = [card.count if card.zone == "main" else 0 for card in _listed(deck)]
    return LabelledDeck(max(1, deck.main), [*copies, 0], named)


def _dealt_cards(labels: ListLabels, condition: Condition, library: Library) -> dict[Card, DealtCard]:
    """What the player is to know of each card."""
    deck = labels.deck
    listed = _listed(deck)
    library = library._replace(rows=tuple(row_of(card)._replace(copies=max(1, card.count)) for card in listed))
    named = labels_in(condition)
    to_cast = {label for test in tests_in(condition) if test.cast for label, _ in test.slots}
    spells = {spell.card: spell for spell in labels.spells}
    colors = DeckColors(deck)
    traits = library.traits_that_matter
    cards = {}
    for card, row, (_, source) in zip(listed, _labelled(labels, ()).rows, library.kinds, strict=False):
        own = row.labels & named
        # A land that a spell puts into play is no land drop, so it counts only if it is asked for by name.
        when_found = own & labels.names(card) if "basic" not in row.labels else frozenset()
        role = Role(own, when_found=when_found, is_commander=card.zone == "commander")
        if card in spells and own & to_cast:
            spell = spells[card]
            cost = spell.cost.only(traits)._replace(own_card="")
            role = role._replace(cost=cost, first_turn=first_turn(spell, deck, colors))
        if role.is_commander and isinstance(source, Land):  # a land is not played from the command zone
            source = None
        cards[card] = DealtCard(source, role if own else None)
    return cards


def curve_goal(turns: Sequence[int]) -> str:
    """The goal of casting a spell of each of these costs on its turn."""
    return " AND ".join(f"CAST({turn}-drop) BY TURN {turn}" for turn in turns)


def curve(labels: ListLabels) -> tuple[int, ...]:
    """The two or three turns in a row for which the deck has enough spells, if it has such."""
    deck = labels.deck
    colors = DeckColors(deck)

    def share(turn: int) -> float:
        """The share of the library that is a play for this turn. A commander is always there."""
        plays = [spell for spell in labels.spells if spell.copies and spell.mana == turn]
        plays = [spell for spell in plays if first_turn(spell, deck, colors) <= turn]
        has_commander = any(spell.card.zone == "commander" for spell in plays)
        return 1 if has_commander else sum(spell.copies for spell in plays) / max(1, deck.main)

    for first in range(1, 5):
        if share(first) >= _TO_START and share(first + 1) >= _TO_GO_ON:
            turns = range(first, first + _CURVE_TURNS)
            return tuple(takewhile(lambda turn: share(turn) >= _TO_GO_ON, turns))
    return ()
