"""Games and formats, by any of the names that players use: Pokémon, Yu-Gi-Oh!, EDH, Duel Commander."""

import unicodedata

from xlhyper.odds.games import RULES, game_of


def _key(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text))).casefold()


_NAMES = {_key(other): name for name, game in RULES.items() for other in (name, game.title, *game.nicknames)}


def usual_name(text: str) -> str:
    """A game's or format's name in the table of rules, or the text itself if it names neither."""
    return text if text in RULES else _NAMES.get(_key(text), text)


def usual_game(text: str) -> str:
    """The usual name of a game, or of the game that a format deals as: "magic" for Modern."""
    return game_of(usual_name(text))
