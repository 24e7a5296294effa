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
    game = house_rules or pasted.deck.rules
    changed = pasted.with_changes(changes)
    if pasted.deck.game not in GAMES and not house_rules:
        raise FormulaError(VALUE, f"a goal needs a game's rules, so give game as one of: {', '.join(GAMES)}")
    rule = _keep_rule(game, keep, hand)
    played = played or keep == goals.USUAL  # which are the mulligans of the deck as it is played
    labels = changed.labels
    goal = labels.respelled(goal)
    casts = game.is_magic and queries.casts(goal)
    if casts and turn is None and not queries.latest_turn(goal):
        raise FormulaError(VALUE, "nothing is cast in the opening hand, so give a turn, or BY TURN after CAST")
    turn = queries.latest_turn(goal) if turn is None else turn
    versions = _versions(pasted, [changes, *table])
    if casts or any(is_played(deck, keep, counts_card_draw=played) for deck in versions):
        if keep == "best":
            which = "with CAST" if casts else "that is played out"
            raise FormulaError(VALUE, f'the best mulligans cannot be found for a goal {which}; give keep as "lands"')
        in_hand = read_hand(changed.deck, hand or (), game)
        mulligans = None if keep == goals.USUAL else rule or ()
        return _played_chance(labels, pasted.labels, goal, turn, other_turns, going, mulligans, in_hand)
    asked = queries.labels_asked(goal, game)
    matter = _labels_that_matter(labels, asked, game, rule)
    in_hand = read_hand(changed.deck, hand or (), game)
    library = _library(changed.deck, labels, matter, pasted.deck.main, asked, in_hand)
    if rule is None and not hand:
        return goals.chance(library, goal, turn, going, game, str(keep), down_to)
    seats = [goals.question(library, goal, turn, seat, game, goals.DOWN_TO) for seat in going]
    if rule is None:
        dealt = [labels.of[card] & matter for card in in_hand]
        by_seat = [_from_hand(seat, dealt) for seat in seats]
    else:
        by_seat = [choices.by_lands(seat, rule) for seat in seats]
    return float(sum(by_seat) / len(seats))


def _played_chance(
    labels: ListLabels,
    unchanged: ListLabels,
    goal: str,
    turn: int,
    other_turns: Collection[int],
    going: Going,
    keep: KeepRule | None,
    hand: list[Card],
) -> float:
    """A goal's chance from played games, which are kept for the cells that ask for the other turns."""
    by_turn = partial(casting.chances, labels, goal, going=going, keep=keep, unchanged=unchanged, hand=hand)
    earliest = queries.latest_turn(goal)
    turns = sorted({turn, *(other for other in other_turns if other >= earliest)})
    with suppress(FormulaError):  # which may be another turn's
        return by_turn(turns)[turns.index(turn)].value
    return by_turn([turn])[0].value


def _labels_that_matter(labels: ListLabels, asked: list[str], game: Game, rule: KeepRule | None) -> Labels:
    """The labels of a goal and the one that its mulligans go by, once they have been checked against the list."""
    for label in asked:
        labels.check_drawn(label)
    matter = list(asked)
    if rule is not None:
        matter.append(LAND)
    elif game.mulligan is Mulligan.UNTIL_BASIC:
        matter.append(BASIC)
    for label in matter:
        labels.check(label)
    return frozenset(matter)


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
    """The rule to keep by, or None where mulligans do not go by lands."""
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
    """A list's library, at a size. Only the cards that matter have rows, so the others make up the number."""
    counts = []
    rows = []
    for card in deck.library:
        own = labels.of[card] & matter
        if own:
            counts.append(card.count)
            rows.append([Named(card.name, own)])
    others_in_hand = [card for card in hand if not labels.of[card] & matter]
    if sum(counts) + len(others_in_hand) > size:
        raise too_few_others(size)
    no_card = Named("none", frozenset(asked))  # a label that no card has is no slip here
    return LabelledDeck(size, [*counts, 0], [*rows, [no_card]])


def _from_hand(question: choices.Question, hand: list[Labels]) -> Fraction:
    checks.fits("the number of cards in hand", len(hand), question.hand_size, "an opening hand")
    if question.game.mulligan is Mulligan.UNTIL_BASIC and not any(BASIC in card for card in hand):
        raise DeckError("this hand has no Basic, so it would be dealt again")
    return choices.from_hand(question, hand)
