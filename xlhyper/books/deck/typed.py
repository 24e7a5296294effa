"""The deck workbook's own inputs."""

from dataclasses import replace

from xlhyper.books.kit import inputs
from xlhyper.decks.stored import ANY_GAME
from xlhyper.lists.model import GAMES
from xlhyper.notation import goals
from xlhyper.odds.games import FORMATS, MAGIC_GAMES

GAME_CHOICES = [ANY_GAME, *MAGIC_GAMES, *FORMATS, *(game for game in GAMES if game not in MAGIC_GAMES)]
GAME = replace(inputs.choice("game", "Game", GAME_CHOICES), problem="Choose a game or a format from the list.")
GOING = replace(inputs.GOING, label="Play or draw")
ONLINE = inputs.choice("online", "Look new cards up online, at Scryfall", ["yes", "no"], "That")
TARGET = inputs.target("Your own target", None)
MULLIGANS = inputs.choice("mulligans", "Mulligans, on every sheet", goals.MULLIGANS, "Mulligans")
MULLIGANS_TAKEN = inputs.whole("mulligans_taken", "Mulligans taken already", 0, 0, 4, noun="Mulligans taken")
DOWN_TO = inputs.whole("goal_down_to", "With best, go no lower than", goals.DOWN_TO, 1, 7, noun="That hand")
HAND_SIZE = inputs.whole("hand_size", "Cards in the opening hand", 7, 1, 20, noun="The hand").or_blank()
FIRST_DRAW = inputs.choice("first_turn_draw", "First player draws on turn 1", ["no", "yes"], "First draw").or_blank()

LINES, CORRECTIONS = 300, 60  # rows
ROWS = {"candidates": 5, "locked": 5, "changes": 5, "questions": 8, "hand": 7}
"""The fewest rows of each input that is a column of texts."""
SPARE_ROWS = 3
