"""Counting a list's cards, and the chance of drawing them."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial

from xlhyper.analysis.chances import casting
from xlhyper.analysis.chances.hands import read_hand
from xlhyper.analysis.judging.spells import has_cheap_mana, too_few_others
from xlhyper.analysis.labels import ListLabels
from xlhyper.analysis.pasted import Pasted
from xlhyper.lists.model import Card, Deck, DeckError
from xlhyper.notation import checks, goals, queries
from xlhyper.notation.errors import VALUE, FormulaError
from xlhyper.notation.labels import LabelledDeck, Named, normal
from xlhyper.odds.conditions import Labels
from xlhyper.odds.games import BASIC, GAMES, LAND, Game, Going, KeepRule, Mulligan
from xlhyper.odds.goals import choices


def count(pasted: Pasted, label: str | None) -> int:
    """The copies in a list's library that have a label, or all of them."""
    if label is None:
        return pasted.deck.main
    labels = pasted.labels
    meant = labels.meant_by(normal(label))
    labels.check(meant)
    return labels.copies(meant)


def chance(
    pasted: Pasted,
    goal: str,
    turn: int | None,
    going: Going,
    keep: str | KeepRule,
    changes: str | None,
    hand: Sequence[str] | None,
    down_to: int = goals.DOWN_TO,
    other_turns: Collection[int] = (),
    house_rules: Game | None = None,
    *,
    played: bool = False,
    table: Collection[str] = (),
) -> float:
    """The chance of meeting a goal by a turn.

    `keep` is "none", "best", "lands", "usual", or a keep rule. A goal with CAST is played out, and so is any that
    `is_played`. Those games are played for the `other_turns` too. `table` has the changes of the other
    rows that this one will be compared with.
    """
    game, now = house_rules or pasted.deck.rules, pasted.with_changes(changes)
    if pasted.deck.game not in GAMES and not house_rules:
        raise FormulaError(VALUE, f"a goal needs a game's rules, so give game as one of: {', '.join(GAMES)}")
    rule = _keep_rule(game, keep, hand)
    played = played or keep == goals.USUAL  # which are the mulligans of the deck as it is played
    labels = now.labels
    goal = labels.respelled(goal)
    casts = game.is_magic and queries.casts(goal)
    if casts and turn is None and not queries.latest_turn(goal):
        raise FormulaError(VALUE, "nothing is cast in the opening hand, so give a turn, or BY TURN after CAST")
    turn = queries.latest_turn(goal) if turn is None else turn
    if casts or any(is_played(deck, keep, counts_card_draw=played) for deck in _versions(pasted, [changes, *table])):
        if keep == "best":
            which = "with CAST" if casts else "that is played out"
            raise FormulaError(VALUE, f'the best mulligans cannot be found for a goal {which}; give keep as "lands"')
        in_hand = read_hand(now.deck, hand or (), game)
        mulligans = None if keep == goals.USUAL else rule or ()
        by_turn = partial(casting.chances, labels, goal, going=going, keep=mulligans, unchanged=pasted.labels)
        turns = sorted({turn, *(other for other in other_turns if other >= queries.latest_turn(goal))})
        with suppress(FormulaError):  # which may be another turn's
            return by_turn(turns, hand=in_hand)[turns.index(turn)].value
        return by_turn([turn], hand=in_hand)[0].value
    asked = queries.labels_asked(goal, game)
    for label in asked:
        labels.check_drawn(label)
    for_mulligans = [LAND] if rule is not None else [BASIC] if game.mulligan is Mulligan.UNTIL_BASIC else []
    for label in asked + for_mulligans:
        labels.check(label)
    matter = frozenset(asked + for_mulligans)
    in_hand = read_hand(now.deck, hand or (), game)
    library = _library(now.deck, labels, matter, pasted.deck.main, asked, in_hand)
    if rule is None and not hand:
        return goals.chance(library, goal, turn, going, game, str(keep), down_to)
    seats = [goals.question(library, goal, turn, seat, game, goals.DOWN_TO) for seat in going]
    dealt = [labels.of[card] & matter for card in in_hand]
    return float(
        sum(_from_hand(seat, dealt) if rule is None else choices.by_lands(seat, rule) for seat in seats) / len(seats)
    )


def is_played(deck: Deck, keep: str | KeepRule, *, counts_card_draw: bool) -> bool:
    """Whether a goal about cards drawn cannot be counted: for the list's card draw, or for its cheap mana."""
    if counts_card_draw and casting.finds_cards(deck):
        return True
    return keep == goals.USUAL and has_cheap_mana(deck)


def _versions(pasted: Pasted, table: Iterable[str | None]) -> Iterator[Deck]:
    """The deck after each of these changes. One that cannot be made has its own row's error."""
    for changes in table:
        with suppress(FormulaError, DeckError):
            yield pasted.with_changes(changes).deck


def _keep_rule(game: Game, keep: str | KeepRule, hand: Sequence[str] | None) -> KeepRule | None:
    if hand and keep != "none":
        raise FormulaError(VALUE, "hand is the hand that you kept, so it cannot go with a keep")
    if keep in ("none", "best"):
        return None
    if not game.is_magic:
        raise FormulaError(VALUE, f'{game.title} has no lands to keep by, so keep must be "none" or "best"')
    return checks.keep_rule(game, None if isinstance(keep, str) else keep)


def _library(
    deck: Deck, labels: ListLabels, matter: Labels, size: int, asked: list[str], hand: list[Card]
) -> LabelledDeck:
    """Of this size. Only the cards that matter have rows, so it is the others that make up the number."""
    rows = [(card.count, Named(card.name, own)) for card in deck.library if (own := labels.of[card] & matter)]
    if sum(copies for copies, _ in rows) + sum(not labels.of[card] & matter for card in hand) > size:
        raise too_few_others(size)
    rows.append((0, Named("none", frozenset(asked))))  # a label that no card has is no slip here
    return LabelledDeck(size, [copies for copies, _ in rows], [[named] for _, named in rows])


def _from_hand(question: choices.Question, hand: list[Labels]) -> Fraction:
    checks.fits("the number of cards in hand", len(hand), question.hand_size, "an opening hand")
    if question.game.mulligan is Mulligan.UNTIL_BASIC and not any(BASIC in card for card in hand):
        raise DeckError("this hand has no Basic, so it would be dealt again")
    return choices.from_hand(question, hand)
