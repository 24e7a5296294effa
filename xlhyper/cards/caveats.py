"""Every way in which a card is left out or approximated, in words for players."""

import re
from dataclasses import dataclass
from enum import Enum, auto


class Bias(Enum):
    """Which way a caveat bends the deck's figures."""

    FLATTERS = auto()
    UNDERSTATES = auto()
    UNDERSTATES_GREATLY = auto()  # decks are built around what is missing, as with Cloudpost


@dataclass(frozen=True)
class Caveat:
    """One way in which the figures differ from what a card really does."""

    phrase: str
    effect: Bias


def _flatters(phrase: str) -> Caveat:
    return Caveat(phrase, Bias.FLATTERS)


def _understates(phrase: str) -> Caveat:
    return Caveat(phrase, Bias.UNDERSTATES)


# How a land enters, and whether it stays.
MAY_BE_UNTAPPED = _understates("counted as tapped, though it may not be")
NEEDS_A_CARD_SHOWN = _flatters("counted as untapped, though you need a card to reveal")
NEEDS_MORE_OF_A_TYPE = _flatters("may enter tapped more often than is counted")
ALSO_A_SPELL = _flatters("counted as a land, though you may cast it")
BOUNCES = _understates("counted as one land, though it gives you back another to play")
COSTS_A_LAND = _flatters("costs you another land")
MUST_BE_PAID_FOR = _flatters("must be paid for")
NOT_EVERY_TURN = _flatters("not usable every turn")
MAY_NOT_STAY = _flatters("may not stay in play")

# Which mana it makes.
RESTRICTED = _flatters("counted for every spell, though some of its mana is only for certain ones")
OPPONENTS_COLORS = _flatters("counted as any color, though that depends on your opponents' lands")
CHOSEN_TYPE = _flatters("counted for every creature, though you choose one type for good")
IN_COMPANY = _flatters("counted as working from turn 2, as this deck usually has the other cards that it needs")
GUESSED_COLORS = _flatters("the commander's colors are a guess")
CHOSEN_COLOR = _flatters("counted as any color, though you choose one for good")
ONE_COLOR = _flatters("its mana must all be of one color")
FILTERS = _flatters("needs other mana to make its colors")
NEEDS_A_DROP = _flatters("counted as making black even on a turn with no land drop")
RUNS_OUT = _flatters("some of its mana runs out")
LATE_LAND = _flatters("counted as one mana, though it makes none early and more later")
FIXING = _understates("colors that cost extra mana are not counted")
CHANGES_LANDS = _understates("what it does for your other lands is not counted")

# How much.
LAND_SET = Caveat("counted as one mana, though it makes more with the rest of its set", Bias.UNDERSTATES_GREATLY)
LANDS_AT_ONCE = Caveat("your tapped lands are still counted as tapped", Bias.UNDERSTATES_GREATLY)
GROWS = _understates("counted as one mana, though that depends on your other cards")
MAKES_MORE = _understates("can make more mana than is counted")
CONDITIONAL = _understates("mana with a condition or an extra cost is not counted")
FROM_NEXT_TURN = _understates("counted from the next turn, though it may work at once")
TOKENS = _understates("its Treasures or other mana tokens are not counted")
DISCOUNT = _understates("making spells cheaper is not counted")
EXTRA_LANDS = _understates("putting extra lands into play is not counted")
UNTAPS = _understates("untapping lands or other sources is not counted")
NO_COLORS = _understates("makes no mana in this deck")

# Those by which a deck has more mana than is counted.
MORE_MANA = (LAND_SET, GROWS, MAKES_MORE, CONDITIONAL, TOKENS, DISCOUNT, EXTRA_LANDS, UNTAPS)

# Searches and card draw.
PAID_SEARCH = _flatters("counted as a tapped land, though its search costs mana")
SEARCH = _understates("its search for a land is not counted")
NOTHING_TO_FIND = _understates("has no land to find in this deck")
ONLY_BASICS = _understates("counted as finding only basic lands, as this deck has too many others to try")
DISCARDS = _flatters("what you discard is not counted")
TAKES_SOME_CARDS = _flatters("counted as taking any card, though it takes only some")
ALSO_DRAWS = _understates("its card draw is not counted")
SEES_MORE = _understates("digs a little deeper than is counted")


def found_in(text: str, catches: dict[str, Caveat]) -> list[Caveat]:
    """The caveats whose patterns are in the text."""
    return [caveat for pattern, caveat in catches.items() if re.search(pattern, text, re.M)]
