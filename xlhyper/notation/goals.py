"""A typed goal and way to mulligan, as a question for `odds/goals`."""

from fractions import Fraction

from xlhyper.notation import checks, queries
from xlhyper.notation.cells import show
from xlhyper.notation.errors import NUM, VALUE, FormulaError
from xlhyper.notation.labels import LabelledDeck
from xlhyper.odds.conditions import last_place
from xlhyper.odds.games import BASIC, Game, Going, Mulligan
from xlhyper.odds.goals import choices

DOWN_TO = 4
MULLIGANS = ("lands", "none", "best")  # the ways to mulligan that a word will do for
USUAL = "usual"  # and for a list: by lands and cheap mana


def chance(deck: LabelledDeck, goal: str, turn: int, going: Going, game: Game, keep: str, down_to: int) -> float:
    """The chance of meeting a goal by a turn, averaged over the seats. `keep` is "best", "none" or a query."""
    seats = [question(deck, goal, turn, on_the_play, game, down_to) for on_the_play in going]
    return float(sum(_chance(deck, asked, keep) for asked in seats) / len(seats))


def question(deck: LabelledDeck, goal: str, turn: int, on_the_play: bool, game: Game, down_to: int) -> choices.Question:
    """A goal from one seat, once it has been checked against the deck and the game."""
    condition = queries.goal(goal, deck, game, on_the_play, turn)
    checks.draws_by_turn(deck.size, turn, (on_the_play,), game, game.buried(on_the_play))
    checks.fits("the number of cards drawn and prized", last_place(condition), deck.size)
    if game.mulligan is Mulligan.LONDON and not 1 <= down_to <= game.hand_size:
        raise FormulaError(NUM, f"down_to ({show(down_to)}) must be from 1 to {game.hand_size}")
    if game.mulligan is Mulligan.UNTIL_BASIC and not any(BASIC in row.labels and row.copies for row in deck.rows):
        reason = f'{game.title} redeals a hand with no Basic, so give each Basic {game.title} the label "{BASIC}"'
        raise FormulaError(NUM if deck.has(BASIC) else VALUE, reason)
    return choices.Question(deck.size, deck.cards, condition, turn, game, on_the_play, down_to)


def _chance(deck: LabelledDeck, asked: choices.Question, keep: str) -> Fraction:
    word = keep.strip().lower()
    if word == "best":
        return choices.best(asked)
    if word == "none":
        return choices.first_hand(asked)
    game = asked.game
    if game.mulligan not in (Mulligan.LONDON, Mulligan.REDEAL_ONCE):
        raise FormulaError(VALUE, f'keep must be "best" or "none" in {game.title}, where you cannot choose a new hand')
    return choices.by_rule(asked, queries.about_a_hand(keep, "keep", deck))
