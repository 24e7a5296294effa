"""A deck's goals by turn, with no mulligan and with the best ones: MULLIGAN_ODDS over its names and labels.

A goal with CAST is LIST_ODDS, and mulligans by the keep rule. So is any that was typed as a question about a list,
where Forest is a type as well as a name, or that needs a label of a list's, such as 2-drop.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from statistics import fmean
from typing import Any, NamedTuple

from xlhyper.analysis.advice.wishes import typed
from xlhyper.analysis.chances import casting
from xlhyper.analysis.judging.spells import wanted_spells
from xlhyper.analysis.labels import NO_BASICS, ListLabels, with_brackets
from xlhyper.analysis.settings import seat_in_words, stored_settings
from xlhyper.errors import XlhyperError
from xlhyper.lists.model import Deck, DeckError
from xlhyper.lists.start import usual_start
from xlhyper.notation import labels, queries
from xlhyper.notation.cells import percent, show
from xlhyper.notation.checks import LARGEST_DECK
from xlhyper.notation.errors import FormulaError
from xlhyper.notation.goals import DOWN_TO, chance
from xlhyper.odds import work
from xlhyper.odds.games import BASIC, GAMES, GOINGS, Game, KeepRule, Mulligan

TURNS = range(9)
HEADLINE_TURNS = (*TURNS[3:], *reversed(TURNS[:3]))  # a goal is told by the first of these that has a figure

AS_LIST_ODDS = "questions"  # the input whose goals are all read as LIST_ODDS reads them

TOO_MUCH_WORK = "Too much work to count for every turn. Ask about fewer kinds of card."
SAMPLED = "Sampled, to within 1 point. Mulligans go by your keep rule for lands."
NO_RULES = "A goal needs a game's rules. Choose one with --game."
HOUSE_RULES = "Goals need the game's own hand and first draw, which are changed on the Tags sheet."

Chances = tuple[float | None, ...]  # by turn
_NO_CHANCES: Chances = (None,) * len(TURNS)


@dataclass(frozen=True)
class GoalOdds:
    """One goal's chances. A turn has none before a BY TURN, after the deck runs out, or as `note` says."""

    goal: str
    no_mulligan: Chances = _NO_CHANCES
    best: Chances = _NO_CHANCES
    note: str = ""
    by_lands: Chances = _NO_CHANCES
    """In place of `best`, for a goal with CAST."""
    margin: float = 0

    @property
    def with_mulligans(self) -> Chances:
        return self.by_lands if self.margin else self.best


class _LabelledCards(NamedTuple):
    """A library, as the key of a cache."""

    counts: tuple[int, ...]
    rows: tuple[tuple[labels.Named, ...], ...]

    @classmethod
    def of(cls, deck: Deck) -> "_LabelledCards":
        drawn = [card for card in deck.library if card.count]
        rows = ((labels.named(card.name), labels.named(", ".join(card.labels))) for card in drawn)
        return cls(tuple(card.count for card in drawn), tuple(rows))

    @classmethod
    def of_list(cls, deck: Deck, asked: Iterable[str]) -> "_LabelledCards":
        """The labels `asked` are known, even if no card has them."""
        of = ListLabels(deck, wanted_spells(deck)).of
        rows = (*(labels.Named(card.name, of[card]) for card in deck.library), labels.Named("none", frozenset(asked)))
        return cls((*(card.count for card in deck.library), 0), tuple((row,) for row in rows))

    def labelled(self) -> labels.LabelledDeck:
        return labels.LabelledDeck(sum(self.counts), self.counts, list(map(list, self.rows)))


def listed(values: Mapping[str, Any], added: Iterable[str] = ()) -> list[str]:
    """The goals among a workbook's inputs, and then those added, each once."""
    return typed(values, "goals" if "goals" in values else AS_LIST_ODDS, added)


def is_for_list_odds(deck: Deck, goal: str, values: Mapping[str, Any]) -> bool:
    if AS_LIST_ODDS in values or queries.casts(goal):
        return True
    if not deck.main or _wording_fault(goal, deck.rules):
        return False
    plain = _LabelledCards.of(deck).labelled()
    lacking = [label for label in _labels_asked(goal, deck.rules) if not plain.has(label)]
    return bool(lacking) and all(map(ListLabels(deck, wanted_spells(deck)).copies, lacking))


def has_a_choice(game: Game) -> bool:
    """Whether the best mulligans can differ from none."""
    return game.mulligan not in (Mulligan.NONE, Mulligan.UNTIL_BASIC)


def down_to(values: Mapping[str, Any]) -> int:
    given = values.get("goal_down_to", DOWN_TO)
    return int(given) if given in range(1, GAMES["magic"].hand_size + 1) else DOWN_TO


def check_wording(deck: Deck, goals: Iterable[str], values: Mapping[str, Any]) -> None:
    """Refuse a goal that no card data could mend, so that nobody waits for a look-up first."""
    for goal in goals:
        if deck.game not in GAMES:
            raise XlhyperError(f"a goal needs a game's rules, so give --game with one of {', '.join(GAMES)}")
        if fault := _wording_fault(_bracketed(deck, goal, values), deck.rules):
            raise XlhyperError(f"--goal {show(goal)}: {fault}")


def check_labels(deck: Deck, goals: Iterable[str], values: Mapping[str, Any]) -> None:
    """Refuse a goal about a card or tag that the library lacks. The deck needs its card data."""
    for goal in goals:
        if fault := _fault(deck, goal, values):
            raise XlhyperError(f"--goal {show(goal)}: {fault}")


def _bracketed(deck: Deck, goal: str, values: Mapping[str, Any]) -> str:
    """Only LIST_ODDS takes a name with a comma bare."""
    return with_brackets(goal, deck) if AS_LIST_ODDS in values or queries.casts(goal) else goal


def _labels_asked(goal: str, game: Game, turn: int = TURNS[-1]) -> list[str]:
    work.start()
    return queries.labels_asked(goal, game, turn)


def _wording_fault(goal: str, game: Game) -> str:
    try:
        _labels_asked(goal, game, LARGEST_DECK)
    except FormulaError as error:
        return str(error)
    return "" if _can_ask(goal, game, TURNS[-1]) else f"a deck's goals go up to turn {TURNS[-1]}"


def _fault(deck: Deck, goal: str, values: Mapping[str, Any]) -> str:
    if fault := _wording_fault(_bracketed(deck, goal, values), deck.rules):
        return fault
    if not deck.main:
        return "the library has no cards"
    try:
        if queries.casts(goal):
            casting.check(ListLabels(deck, wanted_spells(deck)), goal)
            return ""
        if is_for_list_odds(deck, goal, values):
            cards = ListLabels(deck, wanted_spells(deck))
            for label in _labels_asked(_bracketed(deck, goal, values), deck.rules):
                cards.check_drawn(label)
                cards.check(label)
            return ""
        library = _LabelledCards.of(deck).labelled()
        elsewhere = {labels.normal(text) for card in deck.cards for text in (card.name, *card.labels)}
        for label in _labels_asked(goal, deck.rules):
            if label in elsewhere and not library.has(label):
                return f"{show(label)} is not in the library, so it is never drawn"
            if label != BASIC or deck.rules.mulligan is not Mulligan.UNTIL_BASIC:  # the workbook asks for that tag
                library.check(label)
    except (FormulaError, DeckError) as error:
        return str(error)
    return ""


def work_out(deck: Deck, values: Mapping[str, Any], progress: Callable[[str], None] | None = None) -> list[GoalOdds]:
    """`values` are a workbook's inputs: the goals, and `going` and the like where they are set."""
    goals, found = listed(values), []
    for number, goal in enumerate(goals, 1):
        if progress:
            progress(f"Counting goal {number} of {len(goals)}")
        found.append(_goal_odds(deck, goal, values))
    return found


def _going(values: Mapping[str, Any]) -> str:
    going = str(values.get("going")).lower()
    return going if going in ("draw", "average") else "play"


def _goal_odds(deck: Deck, goal: str, values: Mapping[str, Any]) -> GoalOdds:
    game = deck.rules
    if deck.game not in GAMES:
        return GoalOdds(goal, note=NO_RULES)
    if fault := _fault(deck, goal, values):
        return GoalOdds(goal, note=_sentence(fault))
    if queries.casts(goal):
        return _cast(deck, goal, _going(values), stored_settings(deck, values)[1])
    worded = _bracketed(deck, goal, values)
    if is_for_list_odds(deck, goal, values):
        library = _LabelledCards.of_list(deck, _labels_asked(worded, game))
    else:
        library = _LabelledCards.of(deck)
    if game.mulligan is Mulligan.UNTIL_BASIC and not library.labelled().has(BASIC):
        return GoalOdds(goal, note=NO_BASICS)
    usual = {} if deck.is_magic else usual_start(game)
    if any(str(values.get(name, rule)).lower() != str(rule) for name, rule in usual.items()):
        return GoalOdds(goal, note=HOUSE_RULES)
    seats_alike = all(game.seen_by(turn, True) == game.seen_by(turn, False) for turn in TURNS)
    seats = [
        _in_one_seat(library, worded, deck.game, on_the_play or seats_alike, down_to(values))
        for on_the_play in GOINGS[_going(values)]
    ]
    no_mulligan, best = _mean([seat.no_mulligan for seat in seats]), _mean([seat.best for seat in seats])
    return GoalOdds(goal, no_mulligan, best, max(seat.note for seat in seats) or _doubt(deck, worded))


def _sentence(fault: str) -> str:
    return f"{fault[0].upper()}{fault[1:]}."


def _cast(deck: Deck, goal: str, going: str, keep: KeepRule) -> GoalOdds:
    cards, note = ListLabels(deck, wanted_spells(deck)), SAMPLED
    turns = TURNS[max(1, queries.latest_turn(goal)) :]
    while turns:
        try:
            work.start()
            seats = [[casting.chances(cards, goal, turns, (on,), rule) for on in GOINGS[going]] for rule in ((), keep)]
        except FormulaError as error:  # fewer turns may do
            note, turns = _sentence(str(error)), turns[: len(turns) // 2]
            continue
        margin = max(figure.margin for by_rule in seats for seat in by_rule for figure in seat)
        none, kept = (
            _mean([tuple(seat[turns.index(turn)].value if turn in turns else None for turn in TURNS) for seat in each])
            for each in seats
        )
        return GoalOdds(goal, none, note=note, by_lands=kept, margin=margin)
    return GoalOdds(goal, note=note)


def _doubt(deck: Deck, goal: str) -> str:
    """A card that nothing is known about may be one of the lands, or the like, that a goal asks for."""
    unknown = sum(card.count for card in deck.library if card.land is None)
    worked_out = {labels.normal(label) for card in deck.library for label in card.labels if label not in card.tags}
    doubtful = unknown and worked_out.intersection(_labels_asked(goal, deck.rules))
    return f"It may be wrong: cards not yet known ({unknown}) have no type." if doubtful else ""


def _mean(seats: Sequence[Chances]) -> Chances:
    return tuple(None if None in turn else fmean(each or 0 for each in turn) for turn in zip(*seats, strict=True))


@lru_cache(maxsize=256)  # the console and the workbook ask for the same figures
def _in_one_seat(library: _LabelledCards, goal: str, game: str, on_the_play: bool, smallest_hand: int) -> GoalOdds:
    rules, deck = GAMES[game], library.labelled()
    drawable = deck.size - rules.buried(on_the_play)
    turns = [turn for turn in TURNS if rules.seen_by(turn, on_the_play) <= drawable and _can_ask(goal, rules, turn)]

    def by_turn(keep: str) -> dict[int, float]:
        chances = {}
        for turn in turns:
            try:
                work.start()
                chances[turn] = chance(deck, goal, turn, (on_the_play,), rules, keep, smallest_hand)
            except (FormulaError, work.TooMuchWork):  # all else has been checked, and later turns are more work
                break
        return chances

    none = by_turn("none")
    best = by_turn("best") if has_a_choice(rules) else none
    note = TOO_MUCH_WORK if min(len(none), len(best)) < len(turns) else "" if turns else "The deck runs out too soon."
    return GoalOdds(goal, tuple(map(none.get, TURNS)), tuple(map(best.get, TURNS)), note)


def _can_ask(goal: str, game: Game, turn: int) -> bool:
    """Whether every BY TURN in a well-worded goal has come."""
    try:
        _labels_asked(goal, game, turn)
    except FormulaError:
        return False
    return True


def as_json(deck: Deck, values: Mapping[str, Any]) -> list[dict[str, Any]]:
    """Each list of chances is by turn, from the opening hand."""
    return [
        {
            "goal": odds.goal,
            "going": _going(values),
            "no_mulligan": list(odds.no_mulligan),
            "best": list(odds.best),
            "by_lands": list(odds.by_lands),
            "margin": odds.margin,
            "note": odds.note,
        }
        for odds in work_out(deck, values)
    ]


def lines(deck: Deck, values: Mapping[str, Any]) -> list[str]:
    """For the console: a line for each goal."""
    seat = seat_in_words(_going(values))
    told = []
    for odds in work_out(deck, values):
        figures = ""
        turns = (
            turn for row in (odds.with_mulligans, odds.no_mulligan) for turn in HEADLINE_TURNS if row[turn] is not None
        )
        if (turn := next(turns, None)) is not None:
            none, best = odds.no_mulligan[turn], odds.with_mulligans[turn]
            ways = [] if none is None else [percent(none)]
            if has_a_choice(deck.rules):
                ways = [f"{way} with no mulligan" for way in ways]
                how = "mulligans" if odds.margin else "the best mulligans"
                ways += [] if best is None else [f"{percent(best)} with {how}"]
            figures = f"by turn {turn} {seat}, {', '.join(ways)}. "
        told.append(f"Goal {odds.goal}: {figures}{odds.note}".rstrip())
    return told
