"""The advice on one opening hand."""

from collections.abc import Sequence
from functools import lru_cache
from statistics import fmean
from typing import NamedTuple

from xlhyper.analysis.keeping.bottoming import bottomed
from xlhyper.analysis.keeping.facts import HandFacts
from xlhyper.analysis.keeping.mulligans import SMALLEST_HAND, mulligans_of
from xlhyper.analysis.keeping.off_curve import why_no_verdict
from xlhyper.analysis.keeping.scoring import ScoredDeck
from xlhyper.lists.model import Card
from xlhyper.notation.errors import NUM, FormulaError
from xlhyper.odds.games import Game, Going

KEEP, CLOSE, MULLIGAN, NO_VERDICT = "Keep", "Close", "Mulligan", "No verdict"
# Points above and below a mulligan. The score knows nothing of what a spell does, so between these a strong player
# may go either way.
KEEP_ABOVE, MULLIGAN_BELOW = 5, 10

_GAMES = 4_096  # whose mean score is good to about a point


class Verdict(NamedTuple):
    """What to do with a hand. Its points are on the scale where the average seven has 100."""

    advice: str
    why: str
    points: int | None = None
    after_a_mulligan: int | None = None
    put_back: tuple[Card, ...] = ()


@lru_cache(maxsize=64)
def verdict_on(deck: ScoredDeck, hand: tuple[Card, ...], going: Going, mulligans: int) -> Verdict:
    """The verdict on a hand as it was dealt, after so many mulligans."""
    game = deck.deck.rules
    _check(game, len(hand), mulligans)
    reason = why_no_verdict(deck)
    if reason:
        return Verdict(NO_VERDICT, reason)
    known = bottomed(deck, _slots_of(deck, hand), game.cards_kept(mulligans))
    points, if_thrown_back, turns = [], [], []
    for on_the_play in going:
        others = mulligans_of(deck, on_the_play)
        played = deck.play([known], _GAMES, on_the_play)
        points.append(others.points(played.scores[0], len(known.put_back)))
        if_thrown_back.append(others.after(mulligans + 1))
        turns.append(played.turns)
    keeping = round(fmean(points))
    going_on = round(fmean(if_thrown_back))
    why = HandFacts(deck, known.kept, turns, _GAMES).in_words()
    advice = _advice(keeping - going_on, deck.has_mana(known.kept))
    return Verdict(advice, why, keeping, going_on, tuple(deck.cards[slot] for slot in known.put_back))


def _check(game: Game, cards: int, mulligans: int) -> None:
    """Refuse a hand that was not named whole, or one too small to have a mulligan to weigh it against."""
    if cards != game.hand_size:
        reason = f"a verdict needs all {game.hand_size} cards as they were dealt, and this hand has {cards}"
        raise FormulaError(NUM, reason)
    if game.cards_kept(mulligans) <= SMALLEST_HAND:
        most = game.hand_size + game.free_mulligans - SMALLEST_HAND - 1
        reason = f"mulligans ({mulligans}) must be from 0 to {most}, which leaves {game.cards_kept(most)} cards"
        raise FormulaError(NUM, reason)


def _slots_of(deck: ScoredDeck, hand: Sequence[Card]) -> list[int]:
    """A slot for each card. The copies of a card lie side by side."""
    return [deck.cards.index(card) + hand[:place].count(card) for place, card in enumerate(hand)]


def _advice(lead: int, has_mana: bool) -> str:
    """The advice for a hand that is so many points ahead of a mulligan.

    A hand with no mana is a gamble, however well it scores when the lands come.
    """
    if lead >= KEEP_ABOVE and has_mana:
        return KEEP
    return MULLIGAN if lead <= -MULLIGAN_BELOW else CLOSE
