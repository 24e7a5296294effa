"""Which game a list is for."""

import re
from dataclasses import replace

from xlhyper.decks.lists.listing import Listing, size
from xlhyper.decks.model import GAMES, RULES, Card, DeckError
from xlhyper.decks.names import loose_key, quoted
from xlhyper.decks.printed import basic_land

_POKEMON_PRINTING = re.compile(
    r"(?: [A-Z][A-Z0-9]{1,4}(?:-[A-Z]+)?|(?<= Energy)(?: Energy)?) [A-Z]{0,4}\d+[a-z]?(?: PH)?$"
)
_POKEMON_ENERGY = re.compile(
    r"(?:Basic )?(?:\{\w\}|Grass|Fire|Water|Lightning|Psychic|Fighting|Darkness|Metal|Fairy) Energy\b"
)
_LORCANA_VERSION = re.compile(r"\S [-–] [A-Z\"“]")
_OTHER_NAMES = {loose_key(other): name for name, game in RULES.items() for other in (game.title, *game.nicknames)}


def game_named(text: str) -> str:
    """The game that the user asked for."""
    game = _OTHER_NAMES.get(loose_key(text), loose_key(text))
    if game not in GAMES:
        raise DeckError(f"{quoted(text)} is not a game; choose from {', '.join(GAMES)}")
    return game


def guess_game(listing: Listing) -> str:
    """The game by the format or the look of the names. Commander and Brawl are "magic" here."""
    cards = listing.cards
    if any(card.land or card.zone == "commander" or basic_land(card.name) for card in cards):
        return "magic"
    if listing.game:
        return listing.game
    if any(_POKEMON_ENERGY.match(card.name) for card in cards):
        game = "pokemon"
    elif sum(bool(_LORCANA_VERSION.search(card.name)) for card in cards) * 5 > len(cards) * 2:
        game = "lorcana"
    else:
        return "magic"
    listing.warnings.append(f"Taken as a {RULES[game].title} deck by the look of its names; --game changes that.")
    return game


def magic_format(listing: Listing) -> str:
    """A list with a commander is Commander, or Brawl at 60 cards."""
    commanders = size(listing.cards, "commander")
    if not commanders:
        return "magic"
    if commanders + size(listing.cards, "main") == 60:
        listing.warnings.append("Taken as Brawl, since it has a commander and 60 cards; --game changes that.")
        return "brawl"
    listing.warnings.append("Taken as Commander, since it has a commander; --game changes that.")
    return "commander"


def outside_magic(card: Card, game: str, *, as_written: bool = False) -> Card:
    """A card of a game with no lands. Printings of a Pokémon card are one card."""
    name = _POKEMON_PRINTING.sub("", card.name) if game == "pokemon" and not as_written else card.name
    return replace(card, name=name, cost=None, land=False, produces="", caveat=card.caveat if as_written else "")
