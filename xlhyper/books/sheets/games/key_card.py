"""The chance of one or more copies of a key card, under any game's mulligan, in built-in formulas.

It is MULLIGAN_ODDS for a goal of one label, derived again since that has no plain form. The best play is simple: keep
a hand that has the card, and otherwise take every redeal or swap there is. So a game misses only if its start misses
and then its draws do.
"""

from dataclasses import dataclass

from xlhyper.odds.games import Game, Mulligan


@dataclass(frozen=True)
class Opening:
    """How one player's game starts. Each field is formula text, safe as an operand. The defaults are no mulligan."""

    deck: str
    hand: str
    hands: str = "1"  # whole hands that may be seen
    swaps: str = "0"  # the most cards that may be swapped
    buried: str = "0"  # those of them that stay on the bottom

    @property
    def library(self) -> str:
        """The cards that the draws come from."""
        return f"({self.deck}-{self.hand}-{self.buried})"

    def misses(self, copies: str) -> str:
        """The chance that no copy is in the hand that is kept."""
        left = f"({self.deck}-{self.hand})"
        swapped = _none(left, copies, f"MIN({self.swaps},{left})")
        return f"{_none(self.deck, copies, self.hand)}^{self.hands}*{swapped}"

    def misses_with_a_basic(self, copies: str, basics: str, either: str) -> str:
        """The chance that no copy is in a kept hand that must have a Basic.

        `either` counts the cards that are a copy, a Basic or both.
        """
        no_copy, no_basic, neither = (_none(self.deck, cards, self.hand) for cards in (copies, basics, either))
        return f"({no_copy}-{neither})/(1-{no_basic})"

    def chance(self, copies: str, misses: str, draws: str) -> str:
        """The chance of a copy after `draws`, or a dash if the deck runs out.

        `misses` is a cell with the chance that the kept hand has none.
        """
        return f'IF({draws}>{self.library},"–",1-{misses}*{_none(self.library, copies, draws)})'


def _none(cards: str, copies: str, draws: str) -> str:
    # Where the copies outnumber the cards left, the hand cannot have missed, so any number will do.
    return f"IF({copies}>{cards},0,HYPER_EXACT({cards},{copies},{draws},0))"


def hands(game: Game, down_to: str) -> str:
    """Formula text for the most whole hands that a player may see, as `Opening.hands` takes it."""
    most = len(game.bottoms(1))
    return f"({most + 1}-{down_to})" if game.mulligan is Mulligan.LONDON else str(most)
