"""Every way in which a card is left out or approximated, in words for players."""

import re
from dataclasses import dataclass
from enum import Enum, auto


class Bias(Enum):
    """Which way a caveat bends the deck's figures. None may flatter."""

    ASSUMED = auto()  # it hangs on an opponent, or on a commander that is not known
    UNDERSTATES = auto()
    UNDERSTATES_GREATLY = auto()  # decks are built around what is missing, as with Gaea's Cradle


@dataclass(frozen=True)
class Caveat:
    """One way in which the figures differ from what a card really does."""

    phrase: str
    effect: Bias


def _assumed(phrase: str) -> Caveat:
    return Caveat(phrase, Bias.ASSUMED)


def _understates(phrase: str) -> Caveat:
    return Caveat(phrase, Bias.UNDERSTATES)


# What is assumed.
OPPONENTS_COLORS = _assumed("counted as any color, though that depends on your opponents' lands")
OPPONENTS_LAND = _assumed("its search is counted, though an opponent must have a land to destroy")
GUESSED_COLORS = _assumed("the commander's colors are a guess")

# How a land enters, and whether it stays.
MAY_BE_UNTAPPED = _understates("counted as tapped, though it may not be")
USED_ONCE = _understates("counted as making that mana once, though it can again on a later turn")

# Which mana it makes.
FEW_TRIBES = _understates("counted as naming only your commonest creature types")
COPIES_A_LAND = _understates("counted as copying one color of one of your lands")
FIXING = _understates("colors that cost extra mana are not counted")
CHANGES_LANDS = _understates("what it does for your other lands is not counted")
UNTAPS_ONCE = _understates("counted as untapping each land once, however many copies you have")

# How much.
COUNTS_CARDS = Caveat("makes more than is counted, as tokens and the like are left out", Bias.UNDERSTATES_GREATLY)
NO_TOKENS = _understates("counted with the cards that you cast, but not with tokens")
GROWS = _understates("counted as one mana, though it makes more with your other cards")
MAKES_MORE = _understates("can make more mana than is counted")
CONDITIONAL = _understates("mana with a condition or an extra cost is not counted")
FROM_NEXT_TURN = _understates("counted from the next turn, though it may work at once")
TOKENS = _understates("its Treasures or other mana tokens are not counted")
DISCOUNT = _understates("making spells cheaper is not counted")
EXTRA_LANDS = _understates("putting extra lands into play is not counted")
MORE_LANDS = _understates("can put more lands into play than is counted")
UNTAPS = _understates("untapping lands or other sources is not counted")
NO_COLORS = _understates("makes no mana in this deck")
PAID_IN_FULL = _understates("counted with its additional cost paid in mana, though it may be cheaper")

# The caveats by which a deck has more mana than is counted.
MORE_MANA = (COUNTS_CARDS, GROWS, MAKES_MORE, CONDITIONAL, TOKENS, DISCOUNT, EXTRA_LANDS, UNTAPS)

# Searches, card draw and mulligans.
SEARCH = _understates("its search for a land is not counted")
FINDS_MORE = _understates("counted at its plainest, though it can find more, or for less")
WHEN_FREE = _understates("counted only while it is free, with no land in your hand")
NOTHING_TO_FIND = _understates("has no land to find in this deck")
ONLY_BASICS = _understates("counted as finding only basic lands, as this deck has too many others to try")
ALSO_DRAWS = _understates("its card draw is not counted")
SEES_MORE = _understates("digs a little deeper than is counted")
MULLIGANS = _understates("the free mulligans that it gives are not counted")


def found_in(text: str, by_pattern: dict[str, Caveat]) -> list[Caveat]:
    """The caveats whose patterns are in the text."""
    return [caveat for pattern, caveat in by_pattern.items() if re.search(pattern, text, re.M)]
