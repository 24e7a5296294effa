"""Which format of Magic a list is for: the one that it names, or else the one that its shape tells."""

import re

from xlhyper.cards import table
from xlhyper.cards.names import name_key, quoted
from xlhyper.lists.inferred.commanders import is_singleton
from xlhyper.lists.inferred.games import HOW_TO_CHANGE
from xlhyper.lists.listing import Listing, size
from xlhyper.notation.game_names import usual_name
from xlhyper.odds.games import FORMATS, RULES, Game, game_of

_MAGIC = {name: rules for name, rules in RULES.items() if rules.is_magic and name != "magic"}
# A single word such as Duel or Brawl may just be part of a deck's name.
_IN_A_TITLE = [
    *(row.rules.title for row in FORMATS.values()),
    *(words for rules in _MAGIC.values() for words in rules.nicknames if " " in words),
]
_NEARLY = 2  # cards, such as commanders that are not marked


def magic_format(listing: Listing, chosen: str | None) -> str:
    """The game or format to play a Magic list by, as a key of RULES.

    What is `chosen` beats the list, but the list may say which format of that game it is.
    """
    if chosen in FORMATS:
        return chosen
    stated = _stated(listing)
    in_title = _in_a_title(listing)
    if chosen:
        named = stated or in_title or chosen
        return named if game_of(named) == chosen else chosen
    if stated:
        return stated
    name, why = (in_title, "its title says so") if in_title else _by_its_shape(listing)
    if why:
        title = "multiplayer Commander" if name == "commander" else RULES[name].title
        listing.warnings.append(f"Taken as {title}, since {why}; {HOW_TO_CHANGE}")
    return name


def _stated(listing: Listing) -> str | None:
    """The format that the list states, unless its cards contradict it. Sites give every new deck some format."""
    name = usual_name(listing.format)
    if name not in _MAGIC:
        return None
    if not _could_be(listing, _MAGIC[name]):
        listing.warnings.append(f"The list says {quoted(listing.format)}, but its cards do not fit that format.")
        return None
    return name


def _in_a_title(listing: Listing) -> str | None:
    """The format that a title names and the cards fit. The longest name wins, so "Pauper Commander" is not Pauper."""
    titles = [_spaced(title) for title in listing.titles]
    mentioned = [name for name in _IN_A_TITLE if any(_spaced(name) in title for title in titles)]
    main = size(listing.cards, "main")
    for name in map(usual_name, sorted(mentioned, key=len, reverse=True)):
        rules = _MAGIC[name]
        if _could_be(listing, rules) and any(abs(main - library) <= _NEARLY for library in rules.libraries):
            return name
    return None


def _spaced(text: str) -> str:
    """A text's words in lower case, each with a space on both sides, so that only whole words match."""
    words = re.findall(r"[^\W_]+", name_key(text))
    return f" {' '.join(words)} "


def _could_be(listing: Listing, rules: Game) -> bool:
    if size(listing.cards, "commander"):
        return rules.has_commander
    if rules.has_commander:
        return is_singleton(listing.cards)
    return 100 in rules.libraries or not _is_a_hundred_singles(listing)


def _by_its_shape(listing: Listing) -> tuple[str, str]:
    """The game that its size and commanders point to, with the reason unless that is plain Magic."""
    commanders = [card.name for card in listing.cards if card.zone == "commander"]
    if not commanders:
        is_commander = _is_a_hundred_singles(listing)
        return ("commander", "it has about 100 single cards") if is_commander else ("magic", "")
    if size(listing.cards, "commander") + size(listing.cards, "main") != 60:
        return "commander", "it has a commander"
    if any(card.faces[0].types & {"Instant", "Sorcery"} for card in table.find(commanders).values()):
        return "oathbreaker", "it has a signature spell and 60 cards"
    return "brawl", "it has a commander and 60 cards"


def _is_a_hundred_singles(listing: Listing) -> bool:
    return 98 <= size(listing.cards, "main") <= 100 and is_singleton(listing.cards)
