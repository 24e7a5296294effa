"""Frank Karsten's rules of thumb of 2022: how reliable colors should be, and how many lands winning decks play."""

from fractions import Fraction

from xlhyper.odds.games import Game

# His fit to 95,143 winning decks, as lands in 60 cards.
FITTED_DECK = 60
BASE, PER_MANA, PER_COMPANION, PER_CHEAP = "19.59", "1.90", "0.27", "0.28"
USUAL_MISS = 2  # lands in 60, either way

CHEAP_MANA = 2  # the dearest card draw or ramp that stands in for lands


def default_target(mana: int) -> float:
    """His bar for casting a spell consistently."""
    return min(89 + mana, 99) / 100


def allowance(game: Game) -> str:
    """The lands that he takes off in Commander, for its free mulligan and its first draw."""
    return "1.35" if game.free_mulligans and not game.drawless(on_the_play=True) else "0"


def lands_suggested(
    deck_size: int, average_mana: Fraction | int, cheap: Fraction | int, game: Game, companion: int
) -> Fraction:
    """The lands that his fit gives a deck. A commander counts as a companion."""
    companions = companion or (1 if game.has_commander else 0)
    in_60 = Fraction(BASE) + Fraction(PER_MANA) * average_mana + Fraction(PER_COMPANION) * companions
    return in_60 * deck_size / FITTED_DECK - Fraction(PER_CHEAP) * cheap - Fraction(allowance(game))
