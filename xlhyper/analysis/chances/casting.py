"""Goals that cast spells, asked of a list. Curving out is one."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import takewhile

from xlhyper.analysis.judging.deck_colors import DeckColors
from xlhyper.analysis.judging.judge import first_turn
from xlhyper.analysis.judging.spells import library_of, too_few_others
from xlhyper.analysis.labels import ListLabels, with_brackets
from xlhyper.analysis.unknown import check_known
from xlhyper.cards.names import name_key
from xlhyper.lists.model import Card
from xlhyper.notation import checks, queries
from xlhyper.notation.errors import NUM, FormulaError
from xlhyper.notation.labels import LabelledDeck, Named
from xlhyper.odds import work
from xlhyper.odds.conditions import Condition, labels_in, tests_in
from xlhyper.odds.games import Going, KeepRule
from xlhyper.odds.mana.goals import games
from xlhyper.odds.mana.goals.cards import GoalCard
from xlhyper.odds.mana.library import Row
from xlhyper.odds.mana.sampling.deals import in_the_same_slots
from xlhyper.odds.mana.sampling.figures import Figure

LAST_TURN, MOST_CASTS = 15, 12
TOO_MUCH_WORK = "this goal has too many lines of play to search; ask about an earlier turn, or about fewer spells"

# The shares of the library that must cost as much as a turn, for a curve to start on that turn and to go on to it.
_TO_START, _TO_GO_ON, _CURVE_TURNS = 6 / 60, 4 / 60, 3
_BLANK = GoalCard(Row(1, None))


def chances(
    labels: ListLabels,
    goal: str,
    turns: Sequence[int],
    going: Going,
    keep: KeepRule,
    *,
    unchanged: ListLabels | None = None,
    hand: Sequence[Card] = (),
) -> list[Figure]:
    """By each of these turns, which are in order. The library has the size and the deals of the `unchanged` list."""
    deck, before = labels.deck, (unchanged or labels).deck
    check_known(deck.played)
    checks.opening_hand(before.main, deck.rules)
    checks.fits("the number of cards in hand", len(hand), deck.rules.hand_size, "an opening hand")
    condition, cards = _read(labels, goal, turns[0])
    # Where every test has its BY TURN, later turns change nothing.
    lasts = [max(turn if test.among is None else test.among.stop for test in tests_in(condition)) for turn in turns]
    if (last := lasts[-1]) > LAST_TURN:
        raise FormulaError(NUM, f"a goal with CAST goes up to turn {LAST_TURN}, not {last}")
    checks.draws_by_turn(before.main, last, going, deck.rules)
    by_name = {card.name: cards[card] for card in deck.library}
    old, new = (
        sorted((card.name for card in each.library for _ in range(card.count)), key=name_key) for each in (before, deck)
    )
    size = len(old) - len(hand)
    for names in (old, new):
        for card in hand:
            names.remove(card.name if card.name in names else names[-1])
    spare = [name for name in new if not (by_name[name].row.source or by_name[name].labels)]
    if len(new) - size > len(spare):
        raise too_few_others(before.main)
    for name in spare[: max(0, len(new) - size)]:
        new.remove(name)
    slots = in_the_same_slots(old, [*new, *[""] * (size - len(new))])
    question = games.GoalQuestion(
        library_of(deck, going, keep)._replace(rows=()),
        tuple(by_name.get(name, _BLANK) for name in slots),
        tuple(cards[card] for card in deck.played if card.zone == "commander"),
        tuple(map(cards.__getitem__, hand)),
        condition,
    )
    if figures := _chances(question, tuple(dict.fromkeys(lasts))):
        return list(map(figures.__getitem__, lasts))
    raise FormulaError(NUM, TOO_MUCH_WORK)


@lru_cache(maxsize=256)
def _chances(question: games.GoalQuestion, turns: tuple[int, ...]) -> dict[int, Figure] | None:
    try:
        return dict(zip(turns, games.chances(question, turns), strict=True))
    except work.TooMuchWork:
        return None


def _read(labels: ListLabels, goal: str, turn: int) -> tuple[Condition, dict[Card, GoalCard]]:
    deck, goal = labels.deck, with_brackets(goal, labels.deck)
    tests = list(tests_in(queries.casting_goal(goal, turn)))
    if sum(test.cast for test in tests) > MOST_CASTS:
        raise FormulaError(NUM, f"a goal may have up to {MOST_CASTS} CASTs")
    asked = queries.labels_asked(goal, deck.rules)
    for label in asked:
        labels.check(label)
    for test in tests:
        for label, _ in test.slots:
            (labels.check_cast if test.cast else labels.check_drawn)(label)
    listed = [*deck.library, *(card for card in deck.played if card.zone == "commander")]
    named = [[Named(card.name, labels.of[card])] for card in listed] + [[Named("none", frozenset(asked))]]
    copies = [card.count * (card.zone == "main") for card in listed]
    library = LabelledDeck(max(1, deck.main), [*copies, 0], named)
    condition = queries.casting_goal(goal, turn, library)
    matter, spells = labels_in(condition), {spell.card: spell for spell in labels.spells}
    cards, colors = {}, DeckColors(deck)
    for card, row in zip(listed, library.rows, strict=False):
        own, spell = row.labels & matter, spells.get(card)
        # A search that finds a basic has not made a land drop, so only a land that is asked for by name counts.
        found = own & labels.names(card) if "basic" not in row.labels else frozenset()
        cost, first = (spell.cost, first_turn(spell, deck, colors)) if spell and own else (None, 1)
        cards[card] = GoalCard(Row(1, card.source, card.name, card.traits), own, cost, first, found)
    return condition, cards


def curve_goal(turns: Sequence[int]) -> str:
    return " AND ".join(f"CAST({turn}-drop) BY TURN {turn}" for turn in turns)


def curve(labels: ListLabels) -> tuple[int, ...]:
    """The two or three turns in a row for which the deck has enough spells, if it has such."""
    deck, colors = labels.deck, DeckColors(labels.deck)

    def share(turn: int) -> float:
        plays = [spell for spell in labels.spells if spell.copies and spell.cost.mana == turn]
        plays = [spell for spell in plays if first_turn(spell, deck, colors) <= turn]
        has_commander = any(spell.card.zone == "commander" for spell in plays)
        return 1 if has_commander else sum(spell.copies for spell in plays) / max(1, deck.main)

    first = next((turn for turn in range(1, 5) if share(turn) >= _TO_START and share(turn + 1) >= _TO_GO_ON), None)
    turns = () if first is None else range(first, first + _CURVE_TURNS)
    return tuple(takewhile(lambda turn: share(turn) >= _TO_GO_ON, turns))
