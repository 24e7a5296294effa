"""The kinds of argument, and the arguments that several topics share."""

from collections.abc import Collection
from functools import partial
from math import inf

from xlhyper.formulas.declarations import Argument, Kind
from xlhyper.notation import cells, goals, keep_rules, labels, queries, ranges
from xlhyper.notation.errors import VALUE, FormulaError
from xlhyper.notation.game_names import usual_name
from xlhyper.odds.games import GAMES, GOINGS, MAGIC_GAMES, RULES, Game, game_of


def _game_name(games: Collection[str], cell: object, name: str) -> str:
    """The usual name of what a cell names, which must be one of these games or a format of Magic."""
    chosen = usual_name(cell) if isinstance(cell, str) else ""
    if game_of(chosen) not in games:
        choices = cells.one_of(map(cells.show, games))
        raise FormulaError(VALUE, f'{name} must be {choices}, or a format such as "Modern", not {cells.show(cell)}')
    return chosen


def _game(cell: object, name: str) -> Game:
    return RULES[_game_name(GAMES, cell, name)]


def _magic_game(cell: object, name: str) -> Game:
    game = GAMES.get(usual_name(str(cell)))
    if game and not game.is_magic:
        instead = "MULLIGAN_ODDS, or HYPER_BY_TURN for no mulligan"
        raise FormulaError(VALUE, f"this function follows Magic's rules; for {game.title}, use {instead}")
    return RULES[_game_name(MAGIC_GAMES, cell, name)]


COUNT = Kind(cells.count, "float", lowest=0)
WHOLE = Kind(cells.whole, "float", lowest=-inf)
AMOUNT = Kind(cells.amount, "float", lowest=0)
MEASURE = Kind(cells.amount, "float", lowest=0, is_measure=True)
CHANCE = Kind(cells.chance, "float")
COUNT_PER_GROUP = Kind(partial(ranges.line, cells.count), "float", is_group=True)
WHOLE_PER_GROUP = Kind(partial(ranges.line, cells.whole), "float", is_group=True)
QUERY = Kind(queries.read, "str")

DECK_SIZE = Argument("deck_size", COUNT, "Cards in the deck before any is drawn: 60, or 99 in Commander.")
COPIES = Argument("copies", COUNT, "Cards in the deck that count as a hit.")
DRAWS = Argument("draws", COUNT, "Cards seen: 7 for an opening hand in Magic.")
HITS = Argument("hits", WHOLE, "How many of those cards you want.")
LANDS = Argument("lands", COUNT, "Lands in the deck.")
TARGET = Argument("target", CHANCE, "The chance that you want, such as 0.9 or 90%.")
TURN = Argument("turn", COUNT, "Your turn, after its draw. Turn 0 is the opening hand.")
GOING = Argument(
    "going",
    Kind(partial(cells.choice, GOINGS), "str", choices=tuple(GOINGS)),
    '"play" (or "first"), "draw" (or "second"), or "average" for the mean of the two.',
).optional("play")
GAME = Argument(
    "game", Kind(_game, "str", choices=tuple(GAMES)), f"One of: {', '.join(GAMES)}. Or a Magic format, such as Modern."
).optional("magic")
GAME_OF_A_LIST = Argument(
    "game",
    Kind(partial(_game_name, (*GAMES, "other")), "str", choices=tuple(GAMES)),
    "Its game or format, such as Pokémon or Duel Commander. Default: told from the list.",
).optional()
MAGIC_GAME = Argument(
    "game",
    Kind(_magic_game, "str", choices=tuple(MAGIC_GAMES)),
    '"magic", "commander" (everyone draws on turn 1, and one mulligan is free), "brawl" (one mulligan is free), '
    'or a format such as "Modern" or "Duel Commander".',
).optional("magic")
KEEP = Argument(
    "keep",
    Kind(keep_rules.read, "float | str", is_group=True),
    "Two columns, the fewest and most lands to keep after bottoming, with a row for each hand in turn. "
    '"none" keeps the first hand. Default: Frank Karsten\'s 2022 rule.',
).optional()
COUNTS = Argument("counts", COUNT_PER_GROUP, "A range with the copies of each card. Unlisted cards have no label.")
LABELS = Argument(
    "labels",
    Kind(labels.read, "str | float", is_group=True),
    "A row for each count, in any number of columns: names, or tags between commas or semicolons.",
)
GROUP_COPIES = Argument("copies", COUNT_PER_GROUP, "A range with the copies in each group. Groups must not overlap.")
GROUP_HITS = Argument("hits", WHOLE_PER_GROUP, "How many you want: one number for each group, or one for all.")
DOWN_TO = Argument(
    "down_to", COUNT, "The smallest hand that you would go to in Magic, which is always kept. Other games ignore it."
).optional(goals.DOWN_TO)
ON_ERROR = Argument(
    "on_error",
    Kind(partial(cells.choice, {"reason": "reason"}), "str", choices=("reason",)),
    '"reason" gives a sentence in place of an error, in the first cell.',
).optional()
