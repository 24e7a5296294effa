"""Each game's rules, one row to a game. The formulas, the deck reader and the workbooks all read this table."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

# The fewest and most lands to keep, for each hand in turn. The hand after the last is always kept.
KeepRule = tuple[tuple[int, int], ...]

# Who starts, in each of the cases to average: True is on the play.
Going = tuple[bool, ...]


class Mulligan(Enum):
    """What a player may do about a bad opening hand."""

    NONE = auto()
    LONDON = auto()  # deal again, and put one more card on the bottom each time
    UNTIL_BASIC = auto()  # deal again until the hand has a Basic, whether you like it or not
    REDEAL_ONCE = auto()
    SWAP = auto()  # any cards, once; they are shuffled back after the new ones are drawn
    SWAP_TO_BOTTOM = auto()  # once, and they are never drawn


# The label of the cards that end an UNTIL_BASIC mulligan.
BASIC = "basic"
# The label of the cards that a keep rule counts.
LAND = "land"


class Game(NamedTuple):
    """How a game deals and draws. Turn 0 is the opening hand."""

    title: str
    libraries: Sequence[int]  # the sizes that it is played at
    hand_size: int
    mulligan: Mulligan = Mulligan.NONE
    drawless_turns: tuple[int, int] = (1, 0)  # going first, and second
    draws_a_turn: int = 1
    extra_card: int = 0  # in the second player's hand
    free_mulligans: int = 0
    keep: KeepRule = ()
    has_commander: bool = False
    nicknames: tuple[str, ...] = ()
    most_swapped: int | None = None  # None is the whole hand
    prizes: int = 0  # set aside unseen, after the opening hand
    key_turn: int = 3  # the turn that its players ask about first
    last_turn: int = 8  # and the last that they ask about

    @property
    def is_magic(self) -> bool:
        """Whether it has lands, and so a rule for how many to keep."""
        return bool(self.keep)

    def hand(self, on_the_play: bool) -> int:
        """Cards in the opening hand."""
        return self.hand_size + (0 if on_the_play else self.extra_card)

    def drawless(self, on_the_play: bool) -> int:
        """Turns that pass before the first draw."""
        going_first, going_second = self.drawless_turns
        return going_first if on_the_play else going_second

    def draws_by(self, turn: int, on_the_play: bool) -> int:
        """Cards drawn after the opening hand."""
        return self.draws_a_turn * max(0, turn - self.drawless(on_the_play))

    def seen_by(self, turn: int, on_the_play: bool) -> int:
        """Cards seen in all: the opening hand and the draws."""
        return self.hand(on_the_play) + self.draws_by(turn, on_the_play)

    def cards_kept(self, mulligans: int) -> int:
        """The size of the hand after so many London mulligans."""
        return self.hand_size - max(0, mulligans - self.free_mulligans)

    def bottoms(self, down_to: int) -> list[int]:
        """The cards to put on the bottom, for each whole hand in turn that a player may choose to see."""
        if self.mulligan is Mulligan.LONDON:
            return [0] * self.free_mulligans + list(range(self.hand_size - down_to + 1))
        return [0, 0] if self.mulligan is Mulligan.REDEAL_ONCE else [0]

    def swaps(self, on_the_play: bool) -> int:
        """The most cards that may be swapped."""
        if self.mulligan not in (Mulligan.SWAP, Mulligan.SWAP_TO_BOTTOM):
            return 0
        return self.hand(on_the_play) if self.most_swapped is None else self.most_swapped

    def buried(self, on_the_play: bool) -> int:
        """The most cards that swapping puts on the bottom for good."""
        return self.swaps(on_the_play) if self.mulligan is Mulligan.SWAP_TO_BOTTOM else 0


# Frank Karsten's 2022 keep rules.
_KEEP = ((2, 5), (2, 4), (2, 4))
_KEEP_WITH_FREE_MULLIGAN = ((3, 5), *_KEEP)

_BOTH_DRAW = (0, 0)

GAMES = {
    "magic": Game("Magic", (60, 40, 80), 7, Mulligan.LONDON, keep=_KEEP, nicknames=("mtg", "Magic: The Gathering")),
    "commander": Game(
        "Commander",
        (99, 98),
        7,
        Mulligan.LONDON,
        _BOTH_DRAW,
        free_mulligans=1,
        keep=_KEEP_WITH_FREE_MULLIGAN,
        has_commander=True,
        nicknames=("edh", "cedh", "Pauper Commander", "Pauper EDH"),
    ),
    "brawl": Game(
        "Brawl",
        (59, 58, 99, 98),
        7,
        Mulligan.LONDON,
        free_mulligans=1,
        keep=_KEEP_WITH_FREE_MULLIGAN,
        has_commander=True,
        nicknames=("Standard Brawl", "Historic Brawl"),
    ),
    "pokemon": Game(
        "Pokémon",
        (60,),
        7,
        Mulligan.UNTIL_BASIC,
        _BOTH_DRAW,
        nicknames=("ptcg", "Pokémon TCG"),
        prizes=6,
        key_turn=1,
        last_turn=4,
    ),
    "yugioh": Game("Yu-Gi-Oh!", range(40, 61), 5, nicknames=("ygo",), key_turn=1, last_turn=3),
    "lorcana": Game("Lorcana", (60,), 7, Mulligan.SWAP, nicknames=("Disney Lorcana",)),
    "hearthstone": Game("Hearthstone", (30,), 3, Mulligan.SWAP, _BOTH_DRAW, extra_card=1),
    "onepiece": Game("One Piece", (50,), 5, Mulligan.REDEAL_ONCE),
    "starwars": Game("Star Wars Unlimited", (50,), 6, Mulligan.REDEAL_ONCE, (1, 1), draws_a_turn=2, nicknames=("swu",)),
    "riftbound": Game("Riftbound", (39,), 4, Mulligan.SWAP_TO_BOTTOM, _BOTH_DRAW, most_swapped=2),
    "snap": Game("Marvel Snap", (12,), 3, Mulligan.NONE, _BOTH_DRAW, last_turn=6),
}
MAGIC_GAMES = {name: game for name, game in GAMES.items() if game.is_magic}


class Format(NamedTuple):
    """A way to play Magic that has a name and a deck size of its own, and deals as one of the GAMES does."""

    game: str
    rules: Game


def _format(
    title: str, game: str, libraries: Sequence[int], *nicknames: str, has_commander: bool = False
) -> tuple[str, Format]:
    rules = GAMES[game]._replace(title=title, libraries=libraries, nicknames=nicknames, has_commander=has_commander)
    return title.lower(), Format(game, rules)


_CONSTRUCTED = ("Standard", "Pioneer", "Modern", "Legacy", "Vintage", "Pauper", "Premodern", "Historic", "Timeless")
FORMATS = dict(
    [
        _format("Duel Commander", "magic", (99, 98), "Duel", "French Commander", "1v1 Commander", has_commander=True),
        _format("Oathbreaker", "commander", (58, 56), has_commander=True),
        *(_format(title, "magic", (60, 80)) for title in _CONSTRUCTED),
        *(_format(title, "magic", (40,)) for title in ("Limited", "Draft", "Sealed")),
        _format("Canadian Highlander", "magic", (100,), "Highlander", "Gladiator"),
    ]
)

# What a decklist is played by when its game has no row. The formulas do not take it.
OTHER_GAME = Game("Another game", (), 7, nicknames=("Flesh and Blood", "fab"))

# All that a user may choose, as a game.
RULES = {**GAMES, **{name: row.rules for name, row in FORMATS.items()}, "other": OTHER_GAME}


def game_of(name: str) -> str:
    """The game that a format deals as. Any other name stays as it is."""
    return FORMATS[name].game if name in FORMATS else name


GOINGS: dict[str, Going] = {
    "play": (True,),
    "draw": (False,),
    "average": (True, False),
    "first": (True,),
    "second": (False,),
}
