"""Which game a list is for."""

import re
from collections.abc import Sequence
from dataclasses import replace

from xlhyper.cards import game_tables
from xlhyper.cards.names import quoted
from xlhyper.cards.printed import basic_land
from xlhyper.lists.card_kinds import cards_for
from xlhyper.lists.inferred.card_names import magic_name
from xlhyper.lists.inferred.other_games import RUNE, copies_of, outside_magic
from xlhyper.lists.listing import Entry, Listing, size
from xlhyper.lists.model import GAMES, DeckError
from xlhyper.lists.tables.columns import ALMOST_NONE, magic_share
from xlhyper.lists.text.card_lines import PITCH
from xlhyper.notation.game_names import usual_name
from xlhyper.odds.games import RULES
from xlhyper.odds.mana.costs import parse_cost

HOW_TO_CHANGE = "a Game cell, a formula's game or --game changes that."
_ONE_PIECE_CODE = r"(?i)\b(?:OP|EB|PRB)\d\d-\d{3}"
_STAR_WARS_NAME = r"\S \| \S|^[A-Z]{3}_\d{3}$"
_FEWEST_NAMES = 8  # to tell that a list is not Magic
_MOST_TRIED = 200  # of a list's cards, in each game's table
_ENOUGH_KNOWN = 1 / 3  # of a list's names. The rest may be newer than the game's table


def game_named(text: str) -> str:
    """The game or format that the user asked for."""
    game = usual_name(text)
    if game not in RULES:
        raise DeckError(f"{quoted(text)} is not a game; choose from {', '.join(GAMES)}, or a format such as Modern")
    return game


def check_is_magic(listing: Listing, format: str) -> None:
    """Refuse a format for another game's list. Pokémon has a Standard too, and must not get Magic's draws."""
    game = guess_game(replace(listing, warnings=[]))
    if game not in ("magic", "other"):
        ours, theirs = RULES[format].title, RULES[game].title
        raise DeckError(f"{ours} is taken as a format of Magic, but this looks like {theirs}; choose {game} or magic")


def guess_game(listing: Listing) -> str:
    """The game by the format, the names, the headings or the look of the list. Commander and Brawl are "magic" here."""
    cards = listing.cards
    if listing.game:
        return listing.game
    groups = {group for card in cards for group in card.groups}
    has_magic_traits = any(
        card.land or card.mana or parse_cost(card.cost or "").paid.symbols or card.zone == "commander" for card in cards
    )
    if has_magic_traits or groups & {"creature", "land", "sorcery"}:
        return "magic"
    # Yu-Gi-Oh! has a Forest and a Mountain too.
    basics = sum(card.count for card in cards if basic_land(magic_name(card.name)))
    if basics > (3 if _is_built_of_threes(cards) else 0):
        return "magic"
    if "pokemon" in groups:
        return "pokemon"
    known = magic_share(magic_name(card.name) for card in cards)
    if known > 0.5:
        return "magic"
    game = _by_its_cards(cards)
    if game:
        return game
    game = _by_its_look(cards, groups)
    if game:
        title = "another game, such as Flesh and Blood" if game == "other" else RULES[game].title
        listing.warnings.append(f"Taken as {title}, by the look of the list; {HOW_TO_CHANGE}")
    elif known <= ALMOST_NONE and not _could_be_magic(cards):
        game = "other"
        listing.warnings.append(f"Taken as another game, since almost no name is that of a Magic card; {HOW_TO_CHANGE}")
    return game or "magic"


def _by_its_cards(cards: Sequence[Entry]) -> str | None:
    """The first game whose table has enough of the list's names."""
    for game in game_tables.GAMES:
        names = {outside_magic(card, game).name for card in cards[:_MOST_TRIED]}
        known = [name for name in names if cards_for(name, game)]
        if len(known) >= _ENOUGH_KNOWN * len(names):
            return game
    return None


def _by_its_look(cards: Sequence[Entry], groups: set[str]) -> str | None:
    """The first game whose sign the list shows. The surest signs come first."""

    def share(pattern: str | re.Pattern[str]) -> float:
        return sum(bool(re.search(pattern, card.name)) for card in cards) / len(cards)

    copies = list(copies_of(cards).values())
    most = max(copies)
    main = size(cards, "main")
    threes = _is_built_of_threes(cards)
    signs = [
        ("pokemon", "basicpokemon" in groups or groups >= {"trainer", "energy"}),
        ("riftbound", share(RUNE) or ("legend" in groups and groups & {"battlefield", "rune", "champion"})),
        ("onepiece", share(_ONE_PIECE_CODE)),
        ("other", (share(PITCH) > 0.4 and most <= 3) or share(PITCH) > 0.7),
        ("starwars", groups >= {"leader", "base"} or (most <= 3 and share(_STAR_WARS_NAME))),
        ("starwars", threes and main == 52 and copies[:2] == [1, 1]),
        ("onepiece", "leader" in groups and (main in (50, 51) or "character" in groups)),
        ("onepiece", share(r"\b(?:ST\d\d|P)-\d{3}") == 1),
        ("other", "hero" in groups and groups & {"weapon", "equipment", "arenacard"} and most <= 3),
        ("yugioh", "extradeck" in groups or (most <= 3 and groups & {"monster", "trap", "sidedeck"})),
        ("hearthstone", most == 2 and main in RULES["hearthstone"].libraries),
    ]
    return next((game for game, shown in signs if shown), None)


def _is_built_of_threes(cards: Sequence[Entry]) -> bool:
    """Whether it has up to three of a card, and the size of a Yu-Gi-Oh! deck whose other zones may be unmarked."""
    return max(copies_of(cards).values()) == 3 and 40 <= size(cards, "main") <= 90


def _could_be_magic(cards: Sequence[Entry]) -> bool:
    """Whether names that are new, or in another language, are too few to tell, or come in Magic's own sizes."""
    copies = copies_of(cards).values()
    total = size(cards, "main") + size(cards, "sideboard")
    return len(copies) < _FEWEST_NAMES or (max(copies) == 1 and total >= 60) or (max(copies), total) == (4, 75)
